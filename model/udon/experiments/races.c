// `races-are-orderly`. The scenario's last two actions are played again from just before them: at
// once, one after the other in each order, each alone, and not at all. All end at one time. The
// race must end as one of the two orders does.
//
// Clocks, dice and the gap between two presses all differ between those plays, through no fault.
// So the race and both orders are repeated later, closer together and with other luck, and whatever
// that changes is masked.
#include "model/udon/experiments/view.h"

#include <assert.h>
#include <math.h>

enum {
    LUCKY_REPEATS = 4 // A coin's toss escapes three plays so many times over once in 4,096.
};

#define EXTRA_GAP (1400 * US_MS)
#define TIME_TO_END (2 * US_SECOND)
#define TIME_TO_SAVE (11 * US_SECOND) // Many worlds write PlayerData only every ten seconds.

typedef enum Order {
    FIRST_THEN_SECOND,
    SECOND_THEN_FIRST,
    AT_ONCE,
    FIRST_ALONE,
    SECOND_ALONE,
    NEITHER,
    ORDER_COUNT
} Order;

// Each player's view, and last that of the synced variables.
typedef const View *Ending;

typedef struct Race {
    UsExperiment *experiment;
    const UsLine *lines; // The two.
    uint32_t player_count;
    UsTime own_gap;
    UsTime ends_at;
    UsTime gap; // Between two actions that do not race.
    uint32_t halts_before;
    uint64_t draws_before;
    bool has_new_halt; // Then the halt is the finding.
    bool has_drawn;
    Ending endings[ORDER_COUNT];
    UnityIndex masked;
    uint32_t group; // If not UNITY_NONE, only its behaviours are compared.
} Race;

// How the race's ending differs from another, which is on the right.
typedef struct Contrast {
    uint32_t lasting_count; // In synced variables and PlayerData.
    uint32_t passing_count;
    Difference first; // A lasting one, if there is one.
    uint32_t player;  // Whose view has it.
} Contrast;

// Null unless the scenario ends with one of the model's actions.
static const UsLine *find_last_action(const UsLines *lines) {
    uint32_t end = lines->count;
    while (end > 0 && lines->items[end - 1].act.action == US_WAIT) {
        end--;
    }
    return end > 0 && lines->items[end - 1].act.action >= US_MODEL_ACTION(0)
               ? &lines->items[end - 1]
               : NULL;
}

static bool races_with(const UsLine *first, const UsLine *second) {
    return first->act.action >= US_MODEL_ACTION(0) && first->player != second->player &&
           second->time - first->time <= US_RACE_GAP_MAX;
}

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
    race->has_new_halt |= view_count_halts(experiment) > race->halts_before;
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
    static const char *const words[] = {"time", "Time", "TIME", "stamp", "Stamp", "STAMP"};
    const UsValue value = facet->value;
    const char *colon = value.type == US_STRING && !value.is_array && value.text != NULL
                            ? strchr(value.text, ':')
                            : NULL;
    bool is_one = colon != NULL && colon > value.text && is_digit(colon[-1]) &&
                  is_digit(colon[1]) && is_digit(colon[2]);
    for (uint32_t i = 0; !is_visible(facet) && i < US_COUNT(words); i++) {
        is_one |= strstr(facet->name, words[i]) != NULL;
    }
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

static Contrast contrast(Race *race, Order left, Order right) {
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

static bool is_match(Contrast found) {
    return found.lasting_count + found.passing_count == 0;
}

static bool is_orderly(Race *race) {
    return is_match(contrast(race, AT_ONCE, FIRST_THEN_SECOND)) ||
           is_match(contrast(race, AT_ONCE, SECOND_THEN_FIRST)) || race->has_new_halt ||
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

// Returns whether the race is still not orderly.
static bool mask_chance(Race *race, uint32_t repeat) {
    for (Order order = 0; order <= AT_ONCE && !is_orderly(race); order++) {
        mask_changes(race, ending_of(race, order), play(race, order, repeat), false);
    }
    if (repeat == 1 && !is_orderly(race)) {
        mask_motion(race);
    }
    return !is_orderly(race);
}

typedef enum Fault {
    TORN,
    TORN_IN_SIGHT,
    ERASED,
    LOST
} Fault;

static const struct {
    const char *name;
    const char *warning;
} faults[] = {[TORN] = {"torn", NULL},
              [TORN_IN_SIGHT] = {"looks torn", "only positions or what players see are wrong"},
              [ERASED] = {"erased", CAN_TRY_AGAIN},
              [LOST] = {"counted once", CAN_TRY_AGAIN}};

typedef struct Diagnosis {
    Fault fault;
    Contrast orderly; // With the nearer of the two orders.
    Order partial;    // The nearest of the rest.
    Contrast with_partial;
    const char *subject;
} Diagnosis;

static bool is_nearer(Contrast a, Contrast b) {
    return a.lasting_count != b.lasting_count ? a.lasting_count < b.lasting_count
                                              : a.passing_count < b.passing_count;
}

static Order nearest(Race *race, Order first, Order last, Contrast *found) {
    Order best = first;
    *found = contrast(race, AT_ONCE, first);
    for (Order order = first + 1; order <= last; order++) {
        const Contrast other = contrast(race, AT_ONCE, order);
        if (is_nearer(other, *found)) {
            *found = other;
            best = order;
        }
    }
    return best;
}

// Such as a serial number, which went up for both actions while their one effect was lost.
static bool is_mere_bookkeeping(const Diagnosis *found) {
    const Difference *only = &found->with_partial.first;
    return found->with_partial.lasting_count == 1 && found->with_partial.passing_count == 0 &&
           found->orderly.lasting_count == 1 && only->facet->kind == FACET_SYNCED &&
           only->facet->key != found->orderly.first.facet->key &&
           only->facet->behaviour == found->orderly.first.facet->behaviour &&
           !only->left.is_array && only->left.type >= US_INT8 && only->left.type <= US_UINT64 &&
           only->left.integer == only->right.integer + 1;
}

// What an action does elsewhere in the world, as when its player walks through a trigger, does not
// make it half done. So each alone is compared only within the group where the race went wrong.
static Diagnosis diagnose(Race *race) {
    Diagnosis found;
    nearest(race, FIRST_THEN_SECOND, SECOND_THEN_FIRST, &found.orderly);
    const Facet *facet = found.orderly.first.facet;
    assert(facet != NULL);
    race->group = group_of(experiment_world(race->experiment), facet->behaviour);
    found.partial = nearest(race, FIRST_ALONE, NEITHER, &found.with_partial);
    if (found.orderly.lasting_count > 0 && found.with_partial.lasting_count > 0 &&
        !is_mere_bookkeeping(&found)) {
        found.fault = TORN;
    } else if (found.orderly.lasting_count == 0 && !is_match(found.with_partial)) {
        found.fault = TORN_IN_SIGHT;
    } else {
        const Contrast between = contrast(race, FIRST_ALONE, SECOND_ALONE);
        const bool are_alike =
            found.orderly.lasting_count > 0 ? between.lasting_count == 0 : is_match(between);
        found.fault = are_alike && found.partial != NEITHER ? LOST : ERASED;
    }
    race->group = UNITY_NONE;
    found.subject = us_format(race->experiment->judge.arena, "%s: %s",
                              script_name(experiment_world(race->experiment), facet->behaviour),
                              faults[found.fault].name);
    return found;
}

static const char *name_of(const Race *race, uint32_t player) {
    return race->experiment->scenario->names.items[player];
}

static Wording word_contrast(const Race *race, const Contrast *found) {
    UsArena *arena = &race->experiment->scratch;
    Wording wording = word_difference(arena, experiment_world(race->experiment), &found->first);
    if (found->player < race->player_count) {
        const char *name = name_of(race, found->player);
        wording.what = is_visible(found->first.facet)
                           ? us_format(arena, "%s, as %s sees it,", wording.what, name)
                           : us_format(arena, "%s's %s", name, wording.what);
    }
    return wording;
}

static const char *word_partial(const Race *race, Order order) {
    return order == NEITHER ? "neither had acted"
                            : us_format(&race->experiment->scratch, "only %s had acted",
                                        name_of(race, race->lines[order == SECOND_ALONE].player));
}

static const char *word_consequence(const Race *race, const Diagnosis *found) {
    UsArena *arena = &race->experiment->scratch;
    if (found->fault == LOST) {
        return ": the two count as one.";
    }
    if (found->fault == ERASED) {
        return us_format(arena, ", as if %s.", word_partial(race, found->partial));
    }
    if (found->fault == TORN_IN_SIGHT) {
        return ", which neither order gives.";
    }
    const Contrast *other = &found->with_partial;
    const Wording yet = word_contrast(race, other);
    if (other->first.facet->key == found->orderly.first.facet->key &&
        other->player == found->orderly.player) {
        return ", which neither order gives, nor either action alone.";
    }
    return us_format(arena, ". Nor is it as if %s, for then %s would be %s, and it is %s.",
                     word_partial(race, found->partial), yet.what, yet.right, yet.left);
}

static void report(Race *race, const Diagnosis *found) {
    UsExperiment *experiment = race->experiment;
    const Wording wording = word_contrast(race, &found->orderly);
    UsViolation violation = {WORLD_RACES_ARE_ORDERLY, found->subject,
                             .warning = faults[found->fault].warning};
    point_at(experiment, found->orderly.first.facet, &violation);
    us_report(
        &experiment->judge, violation,
        "%s and %s act %s apart. One after the other, %s ends as %s. Together, it ends as %s%s",
        name_of(race, race->lines[0].player), name_of(race, race->lines[1].player),
        word_duration(&experiment->scratch, race->lines[1].time - race->lines[0].time),
        wording.what, wording.right, wording.left, word_consequence(race, found));
}

static void experiment_with_pair(UsExperiment *experiment, const UsLine *pair) {
    const UsScenario *scenario = experiment->scenario;
    Race race = {experiment,
                 pair,
                 scenario->names.count,
                 pair[1].time - pair[0].time,
                 .gap = time_to_be_heard(experiment) + EXTRA_GAP,
                 .group = UNITY_NONE};
    race.ends_at = pair->time + 2 * race.gap + time_to_be_heard(experiment) + TIME_TO_END;
    if (!us_begin_side_play(experiment, (UsSideCast){0},
                            (uint32_t)(race.lines - scenario->lines.items), race.lines[0].time)) {
        return;
    }
    us_side_end_lags(experiment);
    us_set_fork(experiment);
    race.halts_before = view_count_halts(experiment);
    race.draws_before = set_luck(&race, 0);
    experiment->judge.checks[WORLD_RACES_ARE_ORDERLY]++;
    if (scenario->model->layout->uses_player_data && !is_orderly(&race)) {
        race.ends_at += TIME_TO_SAVE;
        memset((void *)race.endings, 0, sizeof race.endings);
    }
    for (uint32_t repeat = 1; mask_chance(&race, repeat); repeat++) {
        const Diagnosis found = diagnose(&race);
        if (race.has_new_halt || !us_is_sought(experiment, found.subject, found.fault != TORN)) {
            return;
        }
        if (!race.has_drawn ||
            repeat >= (found.fault == TORN ? LUCKY_REPEATS : LUCKY_REPEATS / 2)) {
            report(&race, &found);
            return;
        }
    }
}

void experiment_with_race(UsExperiment *experiment) {
    const UsLines *lines = &experiment->scenario->lines;
    const UsLine *last = find_last_action(lines);
    if (last != NULL && last > lines->items && races_with(last - 1, last)) {
        experiment_with_pair(experiment, last - 1);
    } else if (last != NULL) {
        experiment_with_lone_action(experiment, last);
    }
}
