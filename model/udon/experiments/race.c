#include "model/udon/experiments/race.h"

#include <math.h>

#define EXTRA_GAP (1400 * US_MS)
#define TIME_TO_END (2 * US_SECOND)
#define TIME_TO_SAVE (11 * US_SECOND) // Many worlds write PlayerData only every ten seconds.

static uint64_t set_luck(const Race *race, uint32_t luck) {
    uint64_t draws = 0;
    for (uint32_t player = 0; player < race->player_count; player++) {
        const UsClient *client = us_side_client(race->experiment, player);
        if (client != NULL) {
            engine_of(client)->machine.luck = luck;
            draws += engine_of(client)->machine.draw_count;
        }
    }
    return draws;
}

static void act_in_order(const Race *race, Order order, UsTime gap) {
    const UsLine *first = &race->lines[order == SECOND_THEN_FIRST || order == SECOND_ALONE];
    const UsLine *second = &race->lines[first == race->lines];
    if (order != NEITHER) {
        us_side_act(race->experiment, first->player, first->act);
    }
    if (order <= AT_ONCE) {
        us_side_wait(race->experiment, gap);
        us_side_act(race->experiment, second->player, second->act);
    }
}

static Ending take_views(const Race *race) {
    UsExperiment *experiment = race->experiment;
    View *views = US_NEW(&experiment->scratch, View, race->player_count + 1);
    for (uint32_t player = 0; player < race->player_count; player++) {
        views[player] = view_sight(&experiment->scratch, us_side_client(experiment, player));
    }
    views[race->player_count] = view_synced(experiment, 0, race->player_count);
    return views;
}

// A repeat is put off by the whole gap, so that each action is made as late as in any order.
static Ending play(Race *race, Order order, uint32_t repeat) {
    UsExperiment *experiment = race->experiment;
    us_back_to_fork(experiment);
    set_luck(race, repeat);
    us_side_wait(experiment,
                 repeat == 0 ? 0 : race->gap - (repeat - 1) * EXTRA_GAP / LUCKY_REPEATS);
    act_in_order(race, order,
                 order == AT_ONCE ? race->own_gap
                                  : race->gap - (repeat == 0 ? 0 : EXTRA_GAP / repeat));
    us_side_wait_until(experiment, race->ends_at);
    race->has_halt |= view_count_halts(experiment) > race->halts_before;
    race->has_drawn |= set_luck(race, 0) > race->draws_before;
    return take_views(race);
}

static Ending ending_of(Race *race, Order order) {
    if (race->endings[order] == NULL) {
        race->endings[order] = play(race, order, 0);
    }
    return race->endings[order];
}

static uint64_t mask_key(const Difference *difference, uint32_t view) {
    return us_mix(difference->facet->key) + view;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// A time that is kept to the second, or saved now and then, can come out the same in a repeat.
static bool is_a_time(const Facet *facet) {
    static const char *const words[] = {"time", "timer", "stamp", "timestamp", NULL};
    const UsValue value = facet->value;
    const char *colon = value.type == US_STRING && !value.is_array && value.text != NULL
                            ? strchr(value.text, ':')
                            : NULL;
    bool is_one = colon != NULL && colon > value.text && is_digit(colon[-1]) &&
                  is_digit(colon[1]) && is_digit(colon[2]);
    is_one |= !is_visible(facet) && has_word(facet->name, words);
    return is_one && value.type != US_BOOL;
}

static bool is_a_measure(UsValue value) {
    return (value.type >= US_VECTOR2 && value.type <= US_COLOR) ||
           ((value.type == US_FLOAT || value.type == US_DOUBLE) && !value.is_array &&
            value.real != floor(value.real));
}

// A position or a fraction never makes a race torn. It follows where a player has walked to, for
// one.
static bool is_lasting(const Difference *difference) {
    return !is_visible(difference->facet) && !is_a_measure(difference->left) &&
           !is_a_measure(difference->right);
}

// What follows a player about is elsewhere for one who has walked over to act.
static bool counts(const Race *race, const Difference *difference, uint32_t view) {
    const bool is_actors = view == race->lines[0].player || view == race->lines[1].player;
    const Facet *facet = difference->facet;
    return facet->behaviour != UNITY_NONE && !is_a_time(facet) &&
           !(is_actors && facet->kind == FACET_POSE) &&
           (facet->kind != FACET_PLAYER_DATA || is_lasting(difference)) &&
           (race->group == UNITY_NONE ||
            group_of(experiment_world(race->experiment), facet->behaviour) == race->group) &&
           unity_index_get(&race->masked, mask_key(difference, view)) == NULL;
}

Contrast race_contrast(Race *race, Order left, Order right) {
    const Ending endings[] = {ending_of(race, left), ending_of(race, right)};
    Contrast found = {0};
    for (uint32_t view = race->player_count + 1; view-- > 0;) {
        const Differences differences =
            view_compare(&race->experiment->scratch, &endings[0][view], &endings[1][view]);
        for (uint32_t i = 0; i < differences.count; i++) {
            const Difference *difference = &differences.items[i];
            if (!counts(race, difference, view)) {
                continue;
            }
            if (found.lasting_count == 0 && (is_lasting(difference) || found.passing_count == 0)) {
                found.first = *difference;
                found.player = view;
            }
            ++*(is_lasting(difference) ? &found.lasting_count : &found.passing_count);
        }
    }
    return found;
}

static bool is_orderly(Race *race) {
    return is_match(race_contrast(race, AT_ONCE, FIRST_THEN_SECOND)) ||
           is_match(race_contrast(race, AT_ONCE, SECOND_THEN_FIRST)) || race->has_halt ||
           race->experiment->is_spoilt;
}

static void mask_changes(Race *race, Ending before, Ending after, bool only_measures) {
    UsArena *arena = &race->experiment->scratch;
    for (uint32_t view = 0; view <= race->player_count; view++) {
        const Differences changed = view_compare(arena, &before[view], &after[view]);
        for (uint32_t i = 0; i < changed.count; i++) {
            if (!only_measures || is_a_measure(changed.items[i].left)) {
                unity_index_add(arena, &race->masked, mask_key(&changed.items[i], view), race);
            }
        }
    }
}

// A measure may hang on the gap, such as how far a hand had moved; for anything else, that is the
// race itself. And a clock may run on regardless, a tick ahead in one play.
static void mask_motion(Race *race) {
    const UsTime nudge = 2 * race->experiment->scenario->config.settings[US_FRAME];
    race->own_gap += nudge;
    const Ending nudged = play(race, AT_ONCE, 0);
    race->own_gap -= nudge;
    mask_changes(race, race->endings[AT_ONCE], nudged, true);
    us_side_wait(race->experiment, EXTRA_GAP);
    mask_changes(race, nudged, take_views(race), false);
}

bool race_mask_chance(Race *race, uint32_t repeat) {
    for (Order order = 0; order <= AT_ONCE && !is_orderly(race); order++) {
        mask_changes(race, ending_of(race, order), play(race, order, repeat), false);
    }
    if (repeat == 1 && !is_orderly(race)) {
        mask_motion(race);
    }
    return !is_orderly(race);
}

bool race_begin(Race *race, UsExperiment *experiment, const UsLine *pair) {
    const UsScenario *scenario = experiment->scenario;
    *race = (Race){experiment,
                   pair,
                   scenario->names.count,
                   pair[1].time - pair[0].time,
                   .gap = time_to_be_heard(experiment) + EXTRA_GAP,
                   .group = UNITY_NONE};
    race->ends_at = pair->time + 2 * race->gap + time_to_be_heard(experiment) + TIME_TO_END;
    if (!us_begin_side_play(experiment, (UsSideCast){0},
                            (uint32_t)(race->lines - scenario->lines.items), race->lines[0].time)) {
        return false;
    }
    us_side_end_lags(experiment);
    us_set_fork(experiment);
    race->halts_before = view_count_halts(experiment);
    race->draws_before = set_luck(race, 0);
    experiment->judge.checks[WORLD_RACES_ARE_ORDERLY]++;
    if (scenario->model->layout->uses_player_data && !is_orderly(race)) {
        race->ends_at += TIME_TO_SAVE;
        memset((void *)race->endings, 0, sizeof race->endings);
    }
    return true;
}
