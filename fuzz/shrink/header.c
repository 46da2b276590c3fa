// The pass that takes assumptions, settings, startup actions and rules out of the header.
#include "fuzz/shrink/shrinker.h"

#include <string.h>

void us_reset_setting(UsScenario *scenario, uint32_t id) {
    scenario->config.settings[id] = us_setting(scenario->model, id)->standard;
    if (id == US_JITTER) {
        us_reset_setting(scenario, US_JITTER_SEED);
    }
}

static void drop_assumptions(Shrinker *shrinker) {
    us_drop_assumptions(&us_propose(shrinker)->config, ~(UsSet)0);
    us_try_proposal(shrinker);
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        if (shrinker->best.config.assumed[id] != 0) {
            us_drop_assumptions(&us_propose(shrinker)->config, US_BIT(id));
            us_try_proposal(shrinker);
        }
    }
}

// A race that a slow network opened is often still there on a quick one, if the players keep pace.
static void scale_to_standard_latency(Shrinker *shrinker) {
    UsScenario *proposal = us_propose(shrinker);
    const int64_t *settings = proposal->config.settings;
    const UsTime usual_ms = (settings[US_LATENCY] + settings[US_JITTER] / 2) / US_MS;
    const UsTime standard_ms = us_platform_settings[US_LATENCY].standard / US_MS;
    for (uint32_t i = 0; usual_ms > 0 && i < proposal->lines.count; i++) {
        const UsTime gap_ms = us_gap_before(proposal, i) / US_MS;
        us_set_gap(proposal, i, gap_ms * standard_ms / usual_ms * US_MS);
    }
    us_reset_setting(proposal, US_LATENCY);
    us_reset_setting(proposal, US_JITTER);
    us_try_proposal(shrinker);
}

static void trade_jitter_for_latency(Shrinker *shrinker) {
    for (int64_t quarters = 1; quarters <= 4; quarters++) {
        UsScenario *proposal = us_propose(shrinker);
        int64_t *settings = proposal->config.settings;
        settings[US_LATENCY] = us_earlier(settings[US_LATENCY] + settings[US_JITTER] * quarters / 4,
                                          us_platform_settings[US_LATENCY].max);
        us_reset_setting(proposal, US_JITTER);
        us_try_proposal(shrinker);
    }
}

static void reset_settings(Shrinker *shrinker) {
    for (uint32_t id = 0; id < us_setting_count(shrinker->best.model); id++) {
        us_reset_setting(us_propose(shrinker), id);
        us_try_proposal(shrinker);
    }
    scale_to_standard_latency(shrinker);
    trade_jitter_for_latency(shrinker);
}

#define REMOVE_ITEM(list, index)                                                                   \
    memmove(&(list).items[index], &(list).items[(index) + 1],                                      \
            (--(list).count - (index)) * sizeof *(list).items)

static void remove_phrases(Shrinker *shrinker) {
    for (uint32_t i = shrinker->best.startup.count; i-- > 0 && has_budget(shrinker);) {
        UsScenario *proposal = us_propose(shrinker);
        REMOVE_ITEM(proposal->startup, i);
        us_try_proposal(shrinker);
    }
    for (uint32_t i = shrinker->best.rules.count; i-- > 0 && has_budget(shrinker);) {
        UsScenario *proposal = us_propose(shrinker);
        REMOVE_ITEM(proposal->rules, i);
        us_try_proposal(shrinker);
    }
}

void us_shrink_header(Shrinker *shrinker) {
    drop_assumptions(shrinker);
    reset_settings(shrinker);
    remove_phrases(shrinker);
}
