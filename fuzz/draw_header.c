// Draws a scenario's conditions.
#include "fuzz/draw.h"

enum {
    // Requests for one object are answered in turn, so with more players than this, who may all
    // claim at once, the longest answers would add up to more than a run waits for.
    PLAYERS_AT_FULL_ACK_DELAY = 8
};

UsDrawer us_new_drawer(UsArena *arena, const UsSpace *space, UsScenario *scenario,
                       UsRandom *random) {
    *scenario = space->base;
    if (scenario->model->has_dear_runs && (space->pinned.settings & US_BIT(US_IDLE_FRAME)) == 0) {
        scenario->config.settings[US_IDLE_FRAME] = US_IDLE_FRAME_MAX;
    }
    return (UsDrawer){.space = space,
                      .scenario = scenario,
                      .draw = {.model = scenario->model,
                               .config = &scenario->config,
                               .arena = arena,
                               .random = random,
                               .focus = us_random_bits(random)}};
}

void us_draw_players(UsDrawer *drawer) {
    static const uint8_t present[] = {1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5};
    UsScenario *scenario = drawer->scenario;
    const uint32_t pinned = drawer->space->players;
    const uint32_t drawn = present[us_random_below(drawer->draw.random, US_COUNT(present))];
    const uint32_t latecomers = us_random_below(drawer->draw.random, 2) + (drawn == 1);
    scenario->present_count = pinned != 0 ? pinned : drawn;
    scenario->names.count = pinned != 0 ? pinned : drawn + latecomers;
}

// Half the time the default. Otherwise evenly from the range, or from its lowest quarter.
void us_draw_setting(UsDrawer *drawer, uint32_t id) {
    const UsSetting *setting = us_setting(drawer->draw.model, id);
    UsScenario *scenario = drawer->scenario;
    if (setting->drawn_max == 0 || (drawer->space->pinned.settings & US_BIT(id)) != 0) {
        return;
    }
    const int64_t step = setting->type == US_SETTING_DURATION ? US_MS : 1;
    const uint32_t mode = us_random_below(drawer->draw.random, 4);
    int64_t span = (setting->drawn_max - setting->drawn_min) / step / (mode == 0 ? 4 : 1);
    if (id == US_ACK_DELAY && scenario->names.count > PLAYERS_AT_FULL_ACK_DELAY) {
        span = span * PLAYERS_AT_FULL_ACK_DELAY / scenario->names.count / 2;
    }
    const int64_t drawn = us_random_between(drawer->draw.random, 0, span) * step;
    const bool has_no_effect = id == US_JITTER_SEED && scenario->config.settings[US_JITTER] == 0;
    scenario->config.settings[id] =
        mode < 2 && !has_no_effect ? setting->drawn_min + drawn : setting->standard;
}

void us_draw_assumption(UsDrawer *drawer, uint32_t id) {
    const uint32_t harsher_count = us_word_count(us_assumptions[id].values) - 1;
    drawer->scenario->config.assumed[id] =
        (uint8_t)(1 + us_random_below(drawer->draw.random, harsher_count));
}

// Half of all scenarios have none, and a quarter just one, to which a finding can be put down.
void us_draw_assumptions(UsDrawer *drawer) {
    UsRandom *random = drawer->draw.random;
    uint32_t open[US_ASSUMPTION_COUNT];
    uint32_t open_count = 0;
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        open[open_count] = id;
        open_count += (drawer->space->drawn_assumptions & US_BIT(id)) != 0;
    }
    const uint32_t mode = us_random_below(random, 4);
    if (mode < 2 || open_count == 0) {
        return;
    }
    us_draw_assumption(drawer, open[us_random_below(random, open_count)]);
    for (uint32_t i = 0; mode == 3 && i < open_count; i++) {
        if (us_random_one_in(random, 3)) {
            us_draw_assumption(drawer, open[i]);
        }
    }
}

void us_draw_header(UsDrawer *drawer) {
    const UsModel *model = drawer->draw.model;
    us_draw_players(drawer);
    for (uint32_t id = 0; id < us_setting_count(model); id++) {
        us_draw_setting(drawer, id);
    }
    us_draw_assumptions(drawer);
    if (model->draw_startup != NULL) {
        model->draw_startup(&drawer->draw, &drawer->scenario->startup);
    }
}
