// The last resort. When nothing can go by itself, something often can once the rest has moved: so
// take one thing away, and shake the timing, order and casting of what is left. This is also how a
// finding is tried without an assumption that it seemed to need.
#include "fuzz/shrink/shrinker.h"

enum {
    SHAKES = 600
};

static void drop_some_assumption(UsScenario *scenario, UsRandom *random) {
    const uint32_t first = us_random_below(random, US_ASSUMPTION_COUNT);
    for (uint32_t i = 0; i < US_ASSUMPTION_COUNT; i++) {
        uint8_t *assumed = &scenario->config.assumed[(first + i) % US_ASSUMPTION_COUNT];
        if (*assumed != 0) {
            *assumed = 0;
            return;
        }
    }
}

static void reset_some_settings(UsScenario *scenario, UsRandom *random) {
    for (uint32_t id = 0; id < us_setting_count(scenario->model); id++) {
        if (us_random_one_in(random, 2)) {
            us_reset_setting(scenario, id);
        }
    }
}

static void take_something_away(UsScenario *scenario, UsRandom *random) {
    const uint32_t count = scenario->names.count;
    const uint32_t choice = us_random_below(random, 8);
    if (choice < 3 && us_assumed_set(&scenario->config) != 0) {
        drop_some_assumption(scenario, random);
    } else if (choice == 3 && count > 1) {
        const uint32_t player = 1 + us_random_below(random, count - 1);
        us_remove_player(scenario, player, us_random_below(random, player));
    } else if (choice < 6) {
        reset_some_settings(scenario, random);
        return;
    }
    for (uint32_t i = 5; i < choice && scenario->lines.count > 1; i++) {
        us_remove_lines(scenario, us_random_below(random, scenario->lines.count), 1, false);
    }
}

static void shake(UsScenario *scenario, UsRandom *random) {
    const uint32_t index = us_random_below(random, scenario->lines.count);
    UsLine *line = &scenario->lines.items[index];
    const uint32_t choice = us_random_below(random, 8);
    if (choice < 5) {
        us_set_gap(scenario, index, us_round_times[us_random_below(random, us_round_time_count)]);
    } else if (choice < 7) {
        line->player = us_random_below(random, scenario->names.count);
    } else if (index + 1 < scenario->lines.count) {
        us_swap_with_next(scenario, index);
    }
}

void us_shrink_by_shaking(Shrinker *shrinker) {
    UsRandom *random = &shrinker->random;
    for (uint32_t i = 0; i < SHAKES && shrinker->best.lines.count > 0 && has_budget(shrinker);
         i++) {
        UsScenario *proposal = us_propose(shrinker);
        take_something_away(proposal, random);
        for (uint32_t left = 1 + us_random_below(random, 4); left > 0; left--) {
            shake(proposal, random);
        }
        if (us_try_proposal(shrinker)) {
            return;
        }
    }
}
