#include "fuzz/input.h"

#include "fuzz/edit.h"
#include "fuzz/generate.h"
#include "fuzz/routes.h"

static void apply_pins(const UsSpace *space, UsScenario *scenario) {
    const UsConfig *pins = &space->base.config;
    for (uint32_t id = 0; id < US_SETTINGS_MAX; id++) {
        if ((space->pinned.settings & US_BIT(id)) != 0) {
            scenario->config.settings[id] = pins->settings[id];
        }
    }
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        if ((space->pinned.assumptions & US_BIT(id)) != 0) {
            scenario->config.assumed[id] = pins->assumed[id];
        }
    }
    scenario->config.mutant = pins->mutant != 0 ? pins->mutant : scenario->config.mutant;
    scenario->rules = space->base.rules.count > 0 ? space->base.rules : scenario->rules;
    scenario->finds.count = 0;
}

static bool read_text(UsArena *arena, const UsSpace *space, UsSource source, UsScenario *scenario) {
    UsError error;
    return us_parse_in_space(arena, space, source, NULL, scenario, &error) &&
           (space->players == 0 || scenario->names.count == space->players);
}

UsScenario us_read_input(UsArena *arena, const UsSpace *space, const uint8_t *bytes, size_t size) {
    UsScenario scenario;
    if (size == 0 ||
        !read_text(arena, space, (UsSource){"input", (const char *)bytes, size}, &scenario)) {
        return us_decode(arena, space, bytes, size);
    }
    apply_pins(space, &scenario);
    return us_copy_scenario(arena, &scenario);
}

const char *us_print_input(UsArena *arena, const UsScenario *draft, const char *folder) {
    UsText text = {.arena = arena};
    us_text_add(&text, US_DRAFT_MARK);
    us_text_add(&text, us_print_scenario(arena, draft, folder));
    return text.chars;
}
