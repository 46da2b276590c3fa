// What steers libFuzzer in a world, in place of the simulator's own branches. The counters are in
// stretches of one length, a stretch for each kind of feature. An index wraps within its stretch,
// so a very large scene only blurs some features of one kind together.
#include "fuzz/libfuzzer/target.h"

#include <udonsim/play.h>

#include <assert.h>

typedef enum FeatureKind {
    FEATURE_PROBE, // An event that has no branch shows only here.
    FEATURE_EDGE,
    FEATURE_STATE,
    FEATURE_KIND_COUNT
} FeatureKind;

static void count(FeatureKind kind, uint64_t index) {
    const uint32_t length = us_counter_count / FEATURE_KIND_COUNT;
    assert(length > 0);
    us_counters[(uint64_t)kind * length + index % length] = 1;
}

static void count_states(UsArena *arena, const UsPlay *play, UsSyncedStates *states) {
    us_list_synced_states(play, arena, states);
    for (uint32_t i = 0; i < states->count; i++) {
        count(FEATURE_STATE, us_mix(states->items[i].values + states->items[i].count));
    }
}

static void count_code(const UsOutcome *outcome) {
    const UsModel *model = outcome->scenario.model;
    count(FEATURE_PROBE, model->probe_count); // libFuzzer gives up if its first run has no feature.
    for (uint32_t id = 0; id < model->probe_count; id++) {
        if (outcome->probes[id] > 0) {
            count(FEATURE_PROBE, id);
        }
    }
    for (uint32_t word = 0; word < model->edge_words; word++) {
        for (uint64_t bits = outcome->edges[word]; bits != 0; bits &= bits - 1) {
            count(FEATURE_EDGE, UINT64_C(64) * word + (uint64_t)__builtin_ctzll(bits));
        }
    }
}

// States are read at each line and at the end.
UsOutcome us_run_counting(UsArena *arena, const UsScenario *draft) {
    assert(us_count_actions(draft) == draft->lines.count);
    UsPlay *play = us_begin_play(arena, draft, (UsRunOptions){.tracks_edges = true});
    UsSyncedStates states = {0};
    uint32_t played = 0;
    for (; played + 1 < draft->lines.count; played++) {
        us_play_line(play, &draft->lines.items[played]);
        count_states(arena, play, &states);
    }
    const UsOutcome outcome = us_play_rest_of_draft(play, played);
    count_states(arena, play, &states);
    count_code(&outcome);
    return outcome;
}
