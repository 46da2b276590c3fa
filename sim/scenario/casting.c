#include "sim/scenario/casting.h"

// For a player who has none yet, the seat that is next to be taken.
static uint32_t find_seat(const Cast *cast, uint32_t player) {
    const uint32_t seat = cast->seat_of[player];
    return seat < cast->names.count && cast->player_in[seat] == player ? seat : cast->names.count;
}

UsClient *us_cast_client(const Cast *cast, uint32_t player) {
    return cast->sim->seats[find_seat(cast, player)].client;
}

static uint32_t take_seat(Cast *cast, uint32_t player) {
    const uint32_t seat = find_seat(cast, player);
    if (seat == cast->names.count) {
        cast->player_in[seat] = (uint8_t)player;
        cast->seat_of[player] = (uint8_t)seat;
        cast->names.items[cast->names.count++] = cast->sim->scenario->names.items[player];
    }
    return seat;
}

bool us_names_heir(const UsAct *act) {
    return (act->action == US_LEAVE || act->action == US_CRASH) && act->args[0].given;
}

bool us_ever_joins(const UsScenario *scenario, uint32_t player) {
    for (uint32_t i = 0; player >= scenario->present_count && i < scenario->lines.count; i++) {
        const UsLine *line = &scenario->lines.items[i];
        if (line->player == player && line->expect == NULL && line->act.action == US_JOIN &&
            (line->aim == US_AIM_NAMED || line->aim == US_AIM_ABLE)) {
            return true;
        }
    }
    return player < scenario->present_count;
}

Cast us_new_cast(Sim *sim) {
    const UsScenario *scenario = sim->scenario;
    Cast cast = {.sim = sim,
                 .names = {US_NEW(sim->arena, const char *, sim->seat_count),
                           scenario->present_count, sim->seat_count}};
    for (uint32_t seat = 0; seat < scenario->present_count; seat++) {
        cast.player_in[seat] = cast.seat_of[seat] = (uint8_t)seat;
        cast.names.items[seat] = scenario->names.items[seat];
    }
    return cast;
}

void us_seat_act(Cast *cast, UsAct *act) {
    const UsParam *params = us_action(cast->sim->scenario->model, act->action)->params;
    for (uint32_t i = 0; i < US_ARGS_MAX && params[i].type != US_PARAM_END; i++) {
        UsArg *arg = &act->args[i];
        if (params[i].type == US_PARAM_PLAYER && arg->given) {
            arg->number = take_seat(cast, (uint32_t)arg->number);
        } else if (params[i].type == US_PARAM_ACTION && arg->given) {
            UsAct *nested = us_copy(cast->sim->arena, arg->data, sizeof(UsAct));
            us_seat_act(cast, nested);
            arg->data = nested;
        }
    }
}

void us_seat_line(Cast *cast, UsLine *line) {
    line->player = take_seat(cast, line->player);
    line->aim = US_AIM_NAMED;
    if (line->expect == NULL) {
        us_seat_act(cast, &line->act);
    }
}

static const char *presence_obstacle(UsActor presence, uint32_t allowed) {
    if ((presence & allowed) != 0) {
        return NULL;
    }
    switch (presence) {
    case US_BY_ABSENT: return "they are not in the instance";
    case US_BY_JOINER: return "they are still joining, and have not run Start";
    case US_BY_SLEEPER: return "they are suspended";
    default: return allowed == US_BY_ABSENT ? "they are already here" : "they are not suspended";
    }
}

static const char *assumption_obstacle(const Sim *sim, UsSet needs) {
    for (uint32_t i = 0; (needs >> i) != 0; i++) {
        if ((needs & US_BIT(i)) != 0 && !assumes(sim, i)) {
            return us_format(sim->arena, "it needs \"assume %s %s\" in the header",
                             us_assumptions[i].name, us_assumptions[i].values[1]);
        }
    }
    return NULL;
}

// An heir who never joins changes nothing, and in a file would be taken for a mistyped name.
static void drop_unknown_heir(const Cast *cast, UsAct *act) {
    if (us_names_heir(act)) {
        const uint32_t heir = (uint32_t)act->args[0].number;
        act->args[0].given = us_cast_client(cast, heir)->player != US_NOBODY ||
                             us_ever_joins(cast->sim->scenario, heir);
    }
}

static void seat_for(Cast *cast, UsLine *line, uint32_t player) {
    line->player = player;
    if (line->expect == NULL) {
        drop_unknown_heir(cast, &line->act);
    }
    us_seat_line(cast, line);
}

// An obstacle is asked with the arguments seated, so that is done on a copy.
static const char *ask_obstacle(Cast *cast, const UsAction *action, UsLine line, uint32_t player) {
    const uint32_t seats_before = cast->names.count;
    UsClient *client = us_cast_client(cast, player);
    seat_for(cast, &line, player);
    const char *obstacle = action->obstacle(client, line.act.args);
    cast->names.count = seats_before;
    return obstacle;
}

static const char *try_player(Cast *cast, const UsAction *action, UsLine *line, uint32_t player) {
    const uint32_t allowed = line->expect != NULL  ? US_BY_AWAKE | US_BY_SLEEPER
                             : action->actors != 0 ? action->actors
                                                   : US_BY_AWAKE;
    const char *obstacle = presence_obstacle(us_cast_client(cast, player)->presence, allowed);
    if (obstacle == NULL && line->expect == NULL && action->obstacle != NULL) {
        obstacle = ask_obstacle(cast, action, *line, player);
    }
    if (obstacle == NULL) {
        seat_for(cast, line, player);
        cast->previous_player = player;
    }
    return obstacle;
}

// By a table, since a draft's aims are random and a branch on them would be mispredicted.
static uint32_t first_choice(const Cast *cast, const UsLine *line) {
    const Sim *sim = cast->sim;
    const bool has_owner = sim->layout->object_count > 0 && sim->server.records != NULL;
    const uint32_t players[] = {
        [US_AIM_NAMED] = line->player,
        [US_AIM_ABLE] = line->player,
        [US_AIM_OWNER] =
            has_owner ? cast->player_in[us_seat(sim->server.records[cast->last_object].owner)]
                      : line->player,
        [US_AIM_PREVIOUS] = cast->previous_player};
    return players[line->aim];
}

const char *us_cast_line(Cast *cast, UsLine *line) {
    const Sim *sim = cast->sim;
    const UsAction *action = us_action(sim->scenario->model, line->act.action);
    if (line->expect == NULL) {
        const char *obstacle = assumption_obstacle(sim, action->needs);
        if (obstacle != NULL) {
            return obstacle;
        }
        if (action->params[0].type == US_PARAM_OBJECT &&
            line->act.args[0].number < sim->layout->object_count) {
            cast->last_object = (uint32_t)line->act.args[0].number;
        }
    }
    uint32_t player = first_choice(cast, line);
    for (uint32_t tried = 1;; tried++) {
        const char *obstacle = try_player(cast, action, line, player);
        if (obstacle == NULL || line->aim != US_AIM_ABLE || tried == sim->seat_count) {
            return obstacle;
        }
        player = player + 1 < sim->seat_count ? player + 1 : 0;
    }
}
