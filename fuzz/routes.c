#include "fuzz/routes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char route_start[] = "\nudonsim ";

bool us_parse_in_space(UsArena *arena, const UsSpace *space, UsSource source,
                       const UsOverrides *overrides, UsScenario *scenario, UsError *error) {
    const UsModel *model = space->base.model;
    UsCatalog catalog = {.models = &model, .model_count = 1};
    return us_parse_scenario(arena, &catalog, source, overrides, scenario, error) &&
           (scenario->model == model ||
            us_fail(
                error,
                "%s: it has more players than the search has seats for; give --players %" PRIu32,
                source.path, scenario->names.count));
}

// Makes a comment of the line that a message "route:LINE: ..." names, if it is a timed one.
static bool strike_out(char *text, const char *message) {
    const char *colon = strchr(message, ':');
    for (uint64_t line = colon != NULL ? strtoull(colon + 1, NULL, 10) : 0;
         line > 1 && text != NULL; line--) {
        text = strchr(text, '\n');
        text = text != NULL ? text + 1 : NULL;
    }
    if (text == NULL || *text < '0' || *text > '9') {
        return false;
    }
    *text = '#';
    return true;
}

// What the earlier check pinned is no part of this one. A route depends on its frame rate and on
// the model's own settings, such as what its dice will show, so it keeps those.
static void take_conditions(const UsConfig *ours, UsConfig *config) {
    for (uint32_t id = 0; id < US_PLATFORM_SETTING_COUNT; id++) {
        if (id != US_IDLE_FRAME) {
            config->settings[id] = ours->settings[id];
        }
    }
    memcpy(config->assumed, ours->assumed, sizeof config->assumed);
    config->mutant = ours->mutant;
}

static void add_route(UsArena *arena, const UsSpace *space, char *text,
                      const UsOverrides *overrides, UsStarts *starts) {
    const UsSource source = {"route", text, strlen(text)};
    UsArena scratch = {0};
    UsStart start = {0};
    UsError error;
    bool fits = false;
    do {
        us_arena_reset(&scratch);
        fits = us_parse_in_space(&scratch, space, source, overrides, &start.scenario, &error);
    } while (!fits && strike_out(text, error.message));
    us_arena_free(&scratch);
    if (fits && us_parse_in_space(arena, space, source, overrides, &start.scenario, &error) &&
        start.scenario.lines.count > 0 &&
        (space->players == 0 || start.scenario.names.count == space->players)) {
        take_conditions(&space->base.config, &start.scenario.config);
        US_PUSH(arena, *starts, start);
    }
}

void us_parse_routes(UsArena *arena, const UsSpace *space, const char *text,
                     const UsOverrides *overrides, UsStarts *starts) {
    for (const char *at = strstr(text, route_start); at != NULL;) {
        const char *next = strstr(at + 1, route_start);
        const size_t length = next != NULL ? (size_t)(next - at) : strlen(at + 1);
        add_route(arena, space, us_copy_chars(arena, at + 1, length), overrides, starts);
        at = next;
    }
}
