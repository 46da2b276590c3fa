#include "fuzz/space.h"

#include <udonsim/file.h>

const char *us_standard_name(UsArena *arena, uint32_t seat) {
    const char letters[] = {(char)('A' + seat / 26 - 1), (char)('A' + seat % 26), '\0'};
    return us_copy_string(arena, seat < 26 ? letters + 1 : letters);
}

static const uint32_t *find_followers(UsArena *arena, const UsModel *model) {
    uint32_t *next = US_NEW(arena, uint32_t, us_action_count(model));
    for (uint32_t id = 0; id < us_action_count(model); id++) {
        const char *name = us_action(model, id)->next;
        next[id] = id;
        for (uint32_t other = 0; name != NULL && other < us_action_count(model); other++) {
            next[id] = us_same(us_action(model, other)->name, name) ? other : next[id];
        }
    }
    return next;
}

bool us_read_rules(UsArena *arena, const char *path, UsScenario *base, UsError *error) {
    UsSource source = {.path = path};
    source.text = us_read_file(arena, path, US_SCENARIO_BYTES_MAX, &source.size, error);
    return source.text != NULL && us_parse_rules(arena, source, base, error);
}

bool us_open_space(UsArena *arena, const UsModel *model, const UsSpaceOptions *options,
                   UsSpace *space, UsError *error) {
    if (!us_has_seats_for(model, options->players)) {
        model = model->load_wider(arena, model, options->players, error);
    }
    if (model == NULL) {
        return false;
    }
    *space = (UsSpace){.base = {.model = model, .config = us_default_config(model)},
                       .players = options->players,
                       .actions = us_list_actions(arena, model),
                       .next = find_followers(arena, model)};
    for (uint32_t seat = 0; seat < US_PLAYERS_MAX; seat++) {
        US_PUSH(arena, space->base.names, us_standard_name(arena, seat));
    }
    if (!us_apply_overrides(model, &options->overrides, &space->base.config, &space->pinned,
                            error)) {
        return false;
    }
    space->drawn_assumptions =
        us_open_assumptions(model, &space->base.config) & ~space->pinned.assumptions;
    return options->rules_path == NULL ||
           us_read_rules(arena, options->rules_path, &space->base, error);
}
