#include "fuzz/explore/lookout.h"

#include <string.h>

enum {
    FRESH_FOR_ACTIONS = 3
};

typedef enum FeatureKind {
    FEATURE_EDGE = 1,
    FEATURE_PROBE,
    FEATURE_PROPERTY,
    FEATURE_MOVE,
    FEATURE_STEP
} FeatureKind;

static uint64_t key_of(FeatureKind kind, uint64_t number) {
    return us_mix(us_mix(kind) + number);
}

static void offer(Lookout *lookout, Features *found, uint64_t key, uint64_t shelf) {
    const Atlas *atlas = lookout->atlas;
    UsArena *arena = lookout->trip->arena;
    if (us_has_room_on(shelf, atlas->places.count) && us_table_get(&atlas->features, key) == 0 &&
        us_table_add(arena, &lookout->features_seen, key, 1) == 0) {
        US_PUSH(arena, *found, ((Feature){key, shelf}));
    }
}

static void offer_edges(Lookout *lookout, Features *found, const UsOutcome *outcome) {
    for (uint32_t word = 0; word < outcome->scenario.model->edge_words; word++) {
        uint64_t bits = outcome->edges[word] & ~lookout->edges_seen[word];
        lookout->edges_seen[word] |= bits;
        for (; bits != 0; bits &= bits - 1) {
            const uint64_t edge = UINT64_C(64) * word + (uint64_t)__builtin_ctzll(bits);
            offer(lookout, found, key_of(FEATURE_EDGE, edge), SHELF_OF_CODE);
        }
    }
}

// These are all that a model without edges has.
static void offer_counts(Lookout *lookout, Features *found, const UsOutcome *outcome) {
    const UsModel *model = outcome->scenario.model;
    for (uint32_t id = 0; id < model->probe_count; id++) {
        if (outcome->probes[id] > 0) {
            offer(lookout, found, key_of(FEATURE_PROBE, id),
                  model->probes[id].kind == US_PROBE_NETWORK_CALL ? SHELF_OF_CALLS
                                                                  : SHELF_OF_PROBES);
        }
    }
    for (uint32_t id = 0; id < model->property_count; id++) {
        if (outcome->checks[id] > 0) {
            offer(lookout, found, key_of(FEATURE_PROPERTY, id), SHELF_OF_CODE);
        }
    }
}

static uint32_t count_present(const Lookout *lookout) {
    uint32_t count = 0;
    for (uint32_t player = 0; player < lookout->trip->place->header->names.count; player++) {
        count += us_presence(lookout->play, player) != US_BY_ABSENT;
    }
    return count;
}

// A state that two players have reached is new again to four, who may be needed for what follows.
static void offer_states(Lookout *lookout, Features *found) {
    const uint64_t company = count_present(lookout);
    us_list_synced_states(lookout->play, lookout->trip->arena, &lookout->states);
    for (uint32_t i = 0; i < lookout->states.count; i++) {
        const UsSyncedState *state = &lookout->states.items[i];
        offer(lookout, found, us_mix(state->values + (company << 32 | state->count)),
              state->script);
    }
}

static void list_moves(Lookout *lookout) {
    const UsActs *acts = &lookout->atlas->moves.acts;
    bool *before = lookout->is_enabled;
    lookout->is_enabled = lookout->was_enabled;
    lookout->was_enabled = before;
    us_find_enabled(lookout->play, lookout->actor, acts, lookout->is_enabled);
    for (uint32_t move = 0; move < acts->count; move++) {
        if (lookout->is_enabled[move] && !before[move]) {
            lookout->freshness[move] = FRESH_FOR_ACTIONS;
        }
    }
}

static void offer_moves(Lookout *lookout, Features *found) {
    for (uint32_t move = 0; move < lookout->atlas->moves.acts.count; move++) {
        if (lookout->freshness[move] == FRESH_FOR_ACTIONS) {
            offer(lookout, found, key_of(FEATURE_MOVE, move), SHELF_OF_CODE);
        }
    }
}

// Where too many are fresh, an even sample of them.
static const Attention *note_attention(const Lookout *lookout) {
    const uint32_t move_count = lookout->atlas->moves.acts.count;
    Attention *attention = US_NEW(lookout->trip->arena, Attention, 1);
    *attention = (Attention){.actor = lookout->actor, .last_move = lookout->last_move};
    uint32_t fresh_count = 0;
    for (uint32_t move = 0; move < move_count; move++) {
        fresh_count += lookout->freshness[move] > 0;
    }
    const uint32_t stride = 1 + fresh_count / FRESH_MOVES_MAX;
    for (uint32_t move = 0, seen = 0; move < move_count; move++) {
        if (lookout->freshness[move] > 0 && seen++ % stride == 0) {
            attention->fresh[attention->fresh_count++] = move;
        }
    }
    return attention;
}

Lookout us_begin_lookout(const Atlas *atlas, Rider *rider, Trip *trip) {
    const Place *place = trip->place;
    const uint32_t move_count = atlas->moves.acts.count;
    Lookout lookout = {atlas,
                       trip,
                       us_ride_to(rider, place),
                       place->time,
                       .actor = place->attention.actor,
                       .last_move = place->attention.last_move,
                       .is_enabled = US_NEW(trip->arena, bool, move_count),
                       .was_enabled = US_NEW(trip->arena, bool, move_count),
                       .freshness = US_NEW(trip->arena, uint8_t, move_count),
                       .edges_seen =
                           US_NEW(trip->arena, uint64_t, place->header->model->edge_words)};
    lookout.violations_before =
        place->parent != NULL ? us_play_so_far(lookout.play).violations.count : 0;
    us_find_enabled(lookout.play, lookout.actor, &atlas->moves.acts, lookout.is_enabled);
    for (uint32_t i = 0; i < place->attention.fresh_count; i++) {
        lookout.freshness[place->attention.fresh[i]] = FRESH_FOR_ACTIONS - 1;
    }
    return lookout;
}

bool us_take_step(Lookout *lookout, const UsLine *line, uint32_t move) {
    Trip *trip = lookout->trip;
    lookout->now = line->time;
    if (us_play_line(lookout->play, line) != NULL) {
        return false;
    }
    US_PUSH(trip->arena, trip->log,
            ((LogEntry){us_copy(trip->arena, line, sizeof *line), .move = move}));
    lookout->last_move = move;
    for (uint32_t i = 0; i < lookout->atlas->moves.acts.count; i++) {
        lookout->freshness[i] =
            lookout->freshness[i] > 0 && i != move ? (uint8_t)(lookout->freshness[i] - 1) : 0;
    }
    return true;
}

void us_attend_to(Lookout *lookout, uint32_t actor) {
    if (actor != lookout->actor) {
        lookout->actor = actor;
        list_moves(lookout);
    }
}

void us_look_at(Lookout *lookout, UsTime time, bool always) {
    Trip *trip = lookout->trip;
    Features found = {0};
    lookout->now = time;
    us_play_until(lookout->play, time);
    if (us_is_cut_off(lookout->play)) {
        return;
    }
    const UsOutcome outcome = us_play_so_far(lookout->play);
    list_moves(lookout);
    offer_edges(lookout, &found, &outcome);
    offer_counts(lookout, &found, &outcome);
    offer_states(lookout, &found);
    offer_moves(lookout, &found);
    if (always) {
        offer(lookout, &found, key_of(FEATURE_STEP, us_mix(trip->number) + trip->log.count),
              trip->keeps_every_step ? SHELF_OF_GIVEN : SHELF_OF_CODE);
    }
    if (found.count > 0) {
        trip->finds++;
        US_PUSH(trip->arena, trip->log,
                ((LogEntry){NULL, NO_MOVE, time, outcome.work, found, note_attention(lookout)}));
    }
}

uint64_t us_work_so_far(const Lookout *lookout) {
    return us_play_so_far(lookout->play).work;
}

static bool found_more_than_states(const Log *log) {
    bool has_some = false;
    for (uint32_t i = 0; i < log->count; i++) {
        for (uint32_t j = 0; j < log->items[i].features.count; j++) {
            has_some |= log->items[i].features.items[j].shelf <= SHELF_OF_GIVEN;
        }
    }
    return has_some;
}

// Code counts as reached only in a run that is judged. Settling is dear, so a new state alone waits
// to be disturbed.
bool us_end_lookout(Lookout *lookout, UsOutcome *outcome) {
    *outcome = us_play_so_far(lookout->play);
    const bool is_judged = outcome->violations.count > lookout->violations_before ||
                           found_more_than_states(&lookout->trip->log);
    if (is_judged) {
        *outcome = us_finish_play(lookout->play);
    }
    return is_judged;
}
