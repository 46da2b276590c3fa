// The pass that makes do with fewer players, and gives the first parts to the first of them.
#include "fuzz/shrink/shrinker.h"

#include <string.h>

enum {
    RIVALS_TRIED_MAX = 6 // With a crowd, trying every pair would use up the budget.
};

static void keep_places(uint32_t to[US_PLAYERS_MAX]) {
    for (uint32_t i = 0; i < US_PLAYERS_MAX; i++) {
        to[i] = i;
    }
}

// The substitute takes over the player's lines.
void us_remove_player(UsScenario *scenario, uint32_t player, uint32_t substitute) {
    UsStrings *names = &scenario->names;
    uint32_t to[US_PLAYERS_MAX];
    for (uint32_t i = 0; i < US_PLAYERS_MAX; i++) {
        const uint32_t kept = i == player ? substitute : i;
        to[i] = kept - (kept > player);
    }
    us_map_players(scenario, to);
    names->count--;
    memmove((void *)&names->items[player], (const void *)&names->items[player + 1],
            (names->count - player) * sizeof *names->items);
    scenario->present_count -= player < scenario->present_count;
}

// Of those before line `end`.
static void remove_lines_of(UsScenario *scenario, uint32_t player, uint32_t end) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        if (scenario->lines.items[i].player != player || i >= end) {
            scenario->lines.items[kept++] = scenario->lines.items[i];
        }
    }
    scenario->lines.count = kept;
}

static bool try_without(Shrinker *shrinker, uint32_t player, uint32_t substitute,
                        bool keeps_lines) {
    UsScenario *proposal = us_propose(shrinker);
    if (!keeps_lines) {
        remove_lines_of(proposal, player, proposal->lines.count);
    }
    us_remove_player(proposal, player, substitute);
    proposal->present_count += proposal->present_count == 0;
    return us_try_proposal(shrinker);
}

static void remove_player(Shrinker *shrinker, uint32_t player) {
    const uint32_t count = shrinker->best.names.count;
    if (try_without(shrinker, player, player == 0, false)) {
        return;
    }
    for (uint32_t substitute = 0; substitute < count && substitute < RIVALS_TRIED_MAX;
         substitute++) {
        if (substitute != player && try_without(shrinker, player, substitute, true)) {
            return;
        }
    }
}

static void swap_players(UsScenario *scenario, uint32_t a, uint32_t b) {
    uint32_t to[US_PLAYERS_MAX];
    keep_places(to);
    to[a] = b;
    to[b] = a;
    us_map_players(scenario, to);
}

// A player who was there all along needs no line to join.
static void seat_from_the_start(Shrinker *shrinker) {
    for (uint32_t i = 0; i < shrinker->best.lines.count && has_budget(shrinker); i++) {
        const UsLine line = shrinker->best.lines.items[i];
        if (line.act.action == US_JOIN && line.player >= shrinker->best.present_count) {
            UsScenario *proposal = us_propose(shrinker);
            us_remove_lines(proposal, i, 1, false);
            swap_players(proposal, line.player, proposal->present_count++);
            us_try_proposal(shrinker);
        }
    }
}

// One who leaves and comes back may be needed only as the last to have come.
static void skip_earlier_visits(Shrinker *shrinker) {
    for (uint32_t i = 0; i < shrinker->best.lines.count && has_budget(shrinker); i++) {
        const UsLine line = shrinker->best.lines.items[i];
        if (line.act.action == US_JOIN && line.player + 1 < shrinker->best.present_count) {
            UsScenario *proposal = us_propose(shrinker);
            remove_lines_of(proposal, line.player, i + 1);
            for (uint32_t place = line.player; place + 1 < proposal->present_count; place++) {
                swap_players(proposal, place, place + 1);
            }
            us_try_proposal(shrinker);
        }
    }
}

static void recast(Shrinker *shrinker) {
    for (uint32_t b = 1; b < shrinker->best.names.count && b < RIVALS_TRIED_MAX; b++) {
        for (uint32_t a = 0; a < b && b < shrinker->best.names.count; a++) {
            swap_players(us_propose(shrinker), a, b);
            us_try_proposal(shrinker);
        }
    }
    for (uint32_t i = 0; i < shrinker->best.lines.count && has_budget(shrinker); i++) {
        for (uint32_t player = 0; player < RIVALS_TRIED_MAX && i < shrinker->best.lines.count &&
                                  player < shrinker->best.lines.items[i].player;
             player++) {
            us_propose(shrinker)->lines.items[i].player = player;
            us_try_proposal(shrinker);
        }
    }
}

void us_shrink_players(Shrinker *shrinker) {
    for (uint32_t player = shrinker->best.names.count; player-- > 0;) {
        if (shrinker->best.names.count > 1 && player < shrinker->best.names.count) {
            remove_player(shrinker, player);
        }
    }
    seat_from_the_start(shrinker);
    skip_earlier_visits(shrinker);
    recast(shrinker);
}
