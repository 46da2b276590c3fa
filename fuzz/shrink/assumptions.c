// The pass that looks for a way to do without an assumption that cannot simply be dropped: with one
// line given to another player, or moved in time.
#include "fuzz/shrink/shrinker.h"

enum {
    LINES_TRIED_MAX = 12,
    PLAYERS_TRIED_MAX = 4,
    GAPS_TRIED = 6
};

static UsScenario *propose_without(Shrinker *shrinker, uint32_t id) {
    UsScenario *proposal = us_propose(shrinker);
    us_drop_assumptions(&proposal->config, US_BIT(id));
    return proposal;
}

// The player after the last is a new one, there from the start.
static bool try_player(Shrinker *shrinker, uint32_t id, uint32_t index, uint32_t player) {
    UsScenario *proposal = propose_without(shrinker, id);
    if (player == proposal->names.count) {
        if (proposal->present_count < player || !us_add_player(shrinker->arena, proposal)) {
            return false;
        }
        proposal->present_count++;
    }
    proposal->lines.items[index].player = player;
    return us_try_proposal(shrinker);
}

static bool try_line(Shrinker *shrinker, uint32_t id, uint32_t index) {
    for (uint32_t player = 0; player <= shrinker->best.names.count && player < PLAYERS_TRIED_MAX;
         player++) {
        if (try_player(shrinker, id, index, player)) {
            return true;
        }
    }
    for (uint32_t rank = 0; rank < GAPS_TRIED; rank++) {
        us_set_gap(propose_without(shrinker, id), index, us_round_times[rank]);
        if (us_try_proposal(shrinker)) {
            return true;
        }
    }
    return false;
}

void us_shrink_assumptions(Shrinker *shrinker) {
    const uint32_t count = shrinker->best.lines.count;
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT && count <= LINES_TRIED_MAX; id++) {
        for (uint32_t index = 0; index < count && shrinker->best.config.assumed[id] != 0; index++) {
            if (try_line(shrinker, id, index)) {
                return;
            }
        }
    }
}
