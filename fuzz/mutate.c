#include "fuzz/mutate.h"

#include "fuzz/draw.h"
#include "fuzz/edit.h"
#include "fuzz/generate.h"

enum {
    EDITS_MAX = 3,
    PLAYERS_MAX = 6
};

static UsTime some_gap(UsDrawer *drawer) {
    return us_draw_gap(drawer, us_draw_below(drawer, US_GAP_SCALE_COUNT));
}

static void retime(UsDrawer *drawer, uint32_t index) {
    us_set_gap(drawer->scenario, index, some_gap(drawer));
}

static void insert_after(UsDrawer *drawer, uint32_t index, UsLine line) {
    const uint32_t place = index + us_draw_below(drawer, 2);
    us_insert_line(drawer->draw.arena, drawer->scenario, place, line, some_gap(drawer));
}

// Half the time by the same player, and then with what that player tends to do next.
static void insert_new(UsDrawer *drawer, uint32_t index) {
    UsLine line = drawer->scenario->lines.items[index];
    uint32_t action = us_pick(&drawer->actions, 0, drawer->draw.random);
    if (us_draw_below(drawer, 2) == 0) {
        line.player = us_draw_below(drawer, drawer->scenario->names.count);
    } else if (drawer->space->next[line.act.action] != line.act.action &&
               us_draw_below(drawer, 2) == 0) {
        action = drawer->space->next[line.act.action];
    }
    if (us_draw_act(drawer, action, &line.act)) {
        insert_after(drawer, index, line);
    }
}

static void insert_echo(UsDrawer *drawer, uint32_t index) {
    UsLine line = drawer->scenario->lines.items[index];
    line.player = us_draw_below(drawer, drawer->scenario->names.count);
    insert_after(drawer, index, line);
}

static void delete_line(UsDrawer *drawer, uint32_t index) {
    if (drawer->scenario->lines.count > 1) {
        us_remove_lines(drawer->scenario, index, 1, us_draw_below(drawer, 2) == 0);
    }
}

static void change_player(UsDrawer *drawer, uint32_t index) {
    drawer->scenario->lines.items[index].player =
        us_draw_below(drawer, drawer->scenario->names.count);
}

static void change_arguments(UsDrawer *drawer, uint32_t index) {
    UsAct *act = &drawer->scenario->lines.items[index].act;
    UsAct redrawn;
    if (us_draw_act(drawer, act->action, &redrawn)) {
        *act = redrawn;
    }
}

static void flip_assumption(UsDrawer *drawer, uint32_t index) {
    (void)index;
    const uint32_t id = us_draw_below(drawer, US_ASSUMPTION_COUNT);
    UsConfig *config = &drawer->scenario->config;
    if (us_draw_below(drawer, 3) == 0) {
        us_drop_assumptions(config, drawer->space->drawn_assumptions);
    } else if (config->assumed[id] != 0) {
        us_drop_assumptions(config, drawer->space->drawn_assumptions & US_BIT(id));
    } else if ((drawer->space->drawn_assumptions & US_BIT(id)) != 0) {
        us_draw_assumption(drawer, id);
    }
}

static void change_setting(UsDrawer *drawer, uint32_t index) {
    (void)index;
    us_draw_setting(drawer, us_draw_below(drawer, us_setting_count(drawer->draw.model)));
}

static void add_joiner(UsDrawer *drawer, uint32_t index) {
    const uint32_t seat = drawer->scenario->names.count;
    if (drawer->space->players == 0 && seat < PLAYERS_MAX &&
        us_add_player(drawer->draw.arena, drawer->scenario)) {
        insert_after(drawer, index, (UsLine){.player = seat, .act.action = US_JOIN});
    }
}

typedef void Edit(UsDrawer *drawer, uint32_t index);

static Edit *const edits[] = {insert_new,     insert_new,       insert_new,      insert_new,
                              insert_echo,    delete_line,      delete_line,     retime,
                              retime,         retime,           change_player,   change_player,
                              change_setting, change_arguments, flip_assumption, add_joiner};

// The parser refuses a line by a player who has not joined, and an heir who never does.
static UsScenario made_printable(UsScenario scenario) {
    bool has_joined[US_PLAYERS_MAX] = {0};
    uint32_t to[US_PLAYERS_MAX];
    const uint32_t kept_max =
        scenario.model->is_authors_world ? US_FUZZED_ROUTE_LINES_MAX : US_FUZZED_LINES_MAX;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scenario.lines.count && kept < kept_max; i++) {
        const UsLine *line = &scenario.lines.items[i];
        has_joined[line->player] |=
            line->player < scenario.present_count || line->act.action == US_JOIN;
        if (has_joined[line->player]) {
            scenario.lines.items[kept++] = *line;
        }
    }
    scenario.lines.count = kept;
    for (uint32_t i = 0; i < scenario.names.count; i++) {
        to[i] = i < scenario.present_count || has_joined[i] ? i : 0;
    }
    us_map_players(&scenario, to);
    return scenario;
}

UsScenario us_mutate(UsArena *arena, const UsSpace *space, const UsScenario *draft,
                     UsRandom *random) {
    if (draft->lines.count == 0) {
        return *draft;
    }
    UsScenario edited;
    UsDrawer drawer = us_new_drawer(arena, space, &edited, random);
    edited = us_copy_scenario(arena, draft);
    us_weigh_actions(&drawer, false);
    for (uint32_t left = 1 + us_draw_below(&drawer, EDITS_MAX); left > 0; left--) {
        Edit *edit = edits[us_draw_below(&drawer, US_COUNT(edits))];
        edit(&drawer, us_draw_below(&drawer, edited.lines.count));
    }
    return made_printable(edited);
}
