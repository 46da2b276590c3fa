// Passes that remove timed lines, or put them in another order.
#include "fuzz/shrink/shrinker.h"

enum {
    LINES_TRIED_IN_PAIRS_MAX = 20,
    LAST_LINES_KEPT = 2
};

static bool try_without(Shrinker *shrinker, uint32_t first, uint32_t count, bool closes_gap) {
    us_remove_lines(us_propose(shrinker), first, count, closes_gap);
    return us_try_proposal(shrinker);
}

// From the end, since what comes after a violation never matters.
static void remove_stretches(Shrinker *shrinker, uint32_t length) {
    for (uint32_t end = shrinker->best.lines.count; end > 0 && has_budget(shrinker);) {
        const uint32_t first = end > length ? end - length : 0;
        if (!try_without(shrinker, first, end - first, false) && length == 1) {
            try_without(shrinker, first, 1, true);
        }
        end = first < shrinker->best.lines.count ? first : shrinker->best.lines.count;
    }
}

// Lines that have something in common, which a long route interleaves with all the rest.
typedef bool Kinship(const UsLine *a, const UsLine *b);

static bool have_one_action(const UsLine *a, const UsLine *b) {
    return a->act.action == b->act.action;
}

static bool have_one_player(const UsLine *a, const UsLine *b) {
    return a->player == b->player;
}

static bool have_one_target(const UsLine *a, const UsLine *b) {
    return have_one_action(a, b) && a->act.args[0].number == b->act.args[0].number;
}

// The last lines stay, since a failure mostly needs them whatever their kind.
static void remove_kin(Shrinker *shrinker, Kinship *are_kin) {
    for (uint32_t i = 0;
         i + LAST_LINES_KEPT < shrinker->best.lines.count && has_budget(shrinker);) {
        const UsLines *best = &shrinker->best.lines;
        UsLines *lines = &us_propose(shrinker)->lines;
        bool is_first = true;
        lines->count = 0;
        for (uint32_t j = 0; j < best->count; j++) {
            const bool goes =
                j + LAST_LINES_KEPT < best->count && are_kin(&best->items[i], &best->items[j]);
            is_first &= !goes || j >= i;
            lines->items[lines->count] = lines->items[j];
            lines->count += !goes;
        }
        i += !(is_first && lines->count + 1 < best->count && us_try_proposal(shrinker));
    }
}

void us_shrink_kinds_of_line(Shrinker *shrinker) {
    static Kinship *const kinships[] = {have_one_player, have_one_action, have_one_target};
    for (uint32_t i = 0; i < US_COUNT(kinships); i++) {
        remove_kin(shrinker, kinships[i]);
    }
}

// A route often ends with minutes of waiting, which every other trial would pay for.
void us_shrink_lines(Shrinker *shrinker) {
    const UsLines *lines = &shrinker->best.lines;
    if (lines->count > 0 && lines->items[lines->count - 1].act.action == US_WAIT) {
        try_without(shrinker, lines->count - 1, 1, false);
    }
    for (uint32_t length = shrinker->best.lines.count / 2; length > 1; length /= 2) {
        remove_stretches(shrinker, length);
    }
    remove_stretches(shrinker, 1);
}

// For actions that undo each other, such as a start and a stop.
void us_shrink_line_pairs(Shrinker *shrinker) {
    const uint32_t count = shrinker->best.lines.count;
    for (uint32_t second = 1; second < count && count <= LINES_TRIED_IN_PAIRS_MAX; second++) {
        for (uint32_t first = 0; first < second; first++) {
            UsScenario *proposal = us_propose(shrinker);
            us_remove_lines(proposal, second, 1, false);
            us_remove_lines(proposal, first, 1, false);
            if (us_try_proposal(shrinker)) {
                return;
            }
        }
    }
}

// Moves a line's player and action to another place, leaving the times as they are.
static void move_line(UsScenario *scenario, uint32_t from, uint32_t to) {
    for (uint32_t at = from; at > to; at--) {
        us_swap_with_next(scenario, at - 1);
    }
    for (uint32_t at = from; at < to; at++) {
        us_swap_with_next(scenario, at);
    }
}

void us_shrink_order(Shrinker *shrinker) {
    const uint32_t count = shrinker->best.lines.count;
    for (uint32_t from = 0; from < count && count <= LINES_TRIED_IN_PAIRS_MAX; from++) {
        for (uint32_t to = 0; to < count; to++) {
            move_line(us_propose(shrinker), from, to);
            if (us_try_proposal(shrinker)) {
                return;
            }
        }
    }
}
