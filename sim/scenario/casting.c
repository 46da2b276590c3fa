#include "sim/scenario/casting.h"

// For a player who has none yet, the seat that is next to be taken.
static uint32_t find_seat(const Cast *cast, uint32_t player) {
    const uint32_t seat = cast->seat_of[player];
    return seat < cast->names.count && cast->player_in[seat] == player ? seat : cast->names.count;
}

UsClient *us_cast_client(const Cast *cast, uint32_t player) {
    // Every seat that nobody has taken holds the same absent client.
    return cast->sim->seats[cast->is_shuffled ? find_seat(cast, player) : player].client;
}

static uint32_t take_seat(Cast *cast, uint32_t player) {
    const uint32_t seat = find_seat(cast, player);
    if (seat == cast->names.count) {
        cast->player_in[seat] = (uint8_t)player;
        cast->seat_of[player] = (uint8_t)seat;
        cast->is_shuffled |= seat != player;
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
                 .actions = us_list_actions(sim->arena, scenario->model),
                 .names = {US_NEW(sim->arena, const char *, sim->seat_count),
                           scenario->present_count, sim->seat_count}};
    for (uint32_t seat = 0; seat < scenario->present_count; seat++) {
        cast.player_in[seat] = cast.seat_of[seat] = (uint8_t)seat;
        cast.names.items[seat] = scenario->names.items[seat];
    }
    return cast;
}

void us_seat_act(Cast *cast, UsAct *act) {
    const UsParam *params = cast->actions[act->action]->params;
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

// As for most lines of most runs: everyone has a seat, and it is their index.
static bool is_seated_in_order(const Cast *cast) {
    return cast->names.count == cast->names.capacity && !cast->is_shuffled;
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

void us_seat_line(Cast *cast, UsLine *line, uint32_t player) {
    line->player = player;
    line->aim = US_AIM_NAMED;
    if (line->expect == NULL) {
        drop_unknown_heir(cast, &line->act);
    }
    if (is_seated_in_order(cast)) {
        return;
    }
    line->player = take_seat(cast, player);
    if (line->expect == NULL) {
        us_seat_act(cast, &line->act);
    }
}

// An obstacle is asked with the arguments seated, so that is done on a copy.
static const char *ask_obstacle(Cast *cast, const UsLine *line, uint32_t player) {
    const UsAction *action = cast->actions[line->act.action];
    const uint32_t seats_before = cast->names.count;
    UsClient *client = us_cast_client(cast, player);
    UsLine seated = *line;
    us_seat_line(cast, &seated, player);
    const char *obstacle = action->obstacle(client, seated.act.args);
    cast->names.count = seats_before;
    return obstacle;
}

static const char *presence_obstacle(UsActor presence, uint32_t allowed) {
    static const char *const obstacles[] = {
        [US_BY_AWAKE] = "they are not suspended",
        [US_BY_SLEEPER] = "they are suspended",
        [US_BY_JOINER] = "they are still joining, and have not run Start",
        [US_BY_ABSENT] = "they are not in the instance",
    };
    const char *obstacle = obstacles[presence];
    return allowed == US_BY_ABSENT && presence == US_BY_AWAKE ? "they are already here" : obstacle;
}

static uint32_t allowed_actors(const Cast *cast, const UsLine *line) {
    const uint32_t actors = cast->actions[line->act.action]->actors;
    return line->expect != NULL ? US_BY_AWAKE | US_BY_SLEEPER : actors != 0 ? actors : US_BY_AWAKE;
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

static const char *find_able(Cast *cast, const UsLine *line, uint32_t *player) {
    const uint32_t seat_count = cast->sim->seat_count;
    const uint32_t allowed = allowed_actors(cast, line);
    const bool must_ask = line->expect == NULL && cast->actions[line->act.action]->obstacle != NULL;
    uint32_t tries_left = line->aim == US_AIM_ABLE ? seat_count : 1;
    uint32_t tried = first_choice(cast, line);
    for (;; tried = tried + 1 < seat_count ? tried + 1 : 0) {
        const UsActor presence = us_cast_client(cast, tried)->presence;
        const char *obstacle = (presence & allowed) == 0 ? presence_obstacle(presence, allowed)
                               : must_ask                ? ask_obstacle(cast, line, tried)
                                                         : NULL;
        if (obstacle == NULL) {
            *player = cast->previous_player = tried;
        }
        if (obstacle == NULL || --tries_left == 0) {
            return obstacle;
        }
    }
}

const char *us_choose_actor(Cast *cast, const UsLine *line, uint32_t *player) {
    const Sim *sim = cast->sim;
    const UsAction *action = cast->actions[line->act.action];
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
    return find_able(cast, line, player);
}

// Only the network can start a joiner, or remove a sleeper. Any other change takes a line.
static uint32_t possible_presences(const Cast *cast, uint32_t player, UsTime until) {
    const UsActor presence = us_cast_client(cast, player)->presence;
    return presence | (presence == US_BY_JOINER ? US_BY_AWAKE : 0) |
           (until >= US_SLEEPER_REMOVED_AFTER ? US_BY_ABSENT : 0);
}

bool us_is_hopeless(const Cast *cast, const UsLine *line) {
    uint32_t presences = 0;
    if (line->aim == US_AIM_NAMED || line->aim == US_AIM_PREVIOUS) {
        presences = possible_presences(cast, first_choice(cast, line), line->time);
    } else {
        for (uint32_t player = 0; player < cast->sim->seat_count; player++) {
            presences |= possible_presences(cast, player, line->time);
        }
    }
    return line->expect == NULL && (presences & allowed_actors(cast, line)) == 0;
}
