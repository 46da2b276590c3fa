// Sets the stage for an experiment: a route as far as one of its steps, and then what the property
// is about, such as a race or a departure. The run is judged like any other that is disturbed.
#include "fuzz/draw.h"
#include "fuzz/explore/trip.h"

#include <string.h>

enum {
    NEIGHBOURS = 8,
    LONE_ODDS = 5, // One action may race with what the scripts do by themselves.
    SWAP_ODDS = 4,
    PLAY_ON_ODDS = 3,
    DEPARTURE_ODDS = 6, // Where the property does not ask for one.
    EXTRA_ACTIONS_MAX = 3,
    CONDITIONS_ODDS = 3
};

#define ENDING_TIME_MAX ((EXTRA_ACTIONS_MAX + 1) * US_SECOND)

typedef struct Stage {
    const Atlas *atlas;
    Trip *trip;
    UsScenario header;
    UsDrawer drawer;
    UsLines route;
    uint32_t step; // The route's line that the ending turns on, or its length.
    UsPlay *play;
} Stage;

static uint32_t below(Stage *stage, uint32_t bound) {
    return us_draw_below(&stage->drawer, bound);
}

// In the first passes along a scenario of the user's, each step gets only its likeliest ending.
static bool is_plain(const Stage *stage) {
    return stage->trip->pass > 0 && stage->trip->pass <= PLAIN_PASSES;
}

// One drawn at random, or the count of names if no other is awake.
static uint32_t awake_player(Stage *stage, uint32_t except) {
    uint32_t chosen = stage->header.names.count;
    for (uint32_t player = 0, seen = 0; player < stage->header.names.count; player++) {
        if (player != except && us_presence(stage->play, player) == US_BY_AWAKE &&
            below(stage, ++seen) == 0) {
            chosen = player;
        }
    }
    return chosen;
}

static const char *last_name(const UsAct *act) {
    const char *path = act->args[0].text != NULL ? act->args[0].text : "";
    return strrchr(path, '/') != NULL ? strrchr(path, '/') : path;
}

// `b` may be null.
static bool is_near(const UsAct *a, const UsAct *b) {
    if (b == NULL || a->action != b->action) {
        return false;
    }
    const int64_t apart = a->args[0].number - b->args[0].number;
    return apart >= -NEIGHBOURS && apart <= NEIGHBOURS;
}

// The player's nearest action in the route, before the step or from it on.
static const UsAct *own_action(const Stage *stage, uint32_t player, int32_t direction) {
    for (int64_t i = (int64_t)stage->step - (direction < 0); i >= 0 && i < stage->route.count;
         i += direction) {
        const UsLine *line = &stage->route.items[i];
        if (line->player == player && line->act.action >= US_MODEL_ACTION(0)) {
            return &line->act;
        }
    }
    return NULL;
}

// Two actions race when they are on one thing, and so mostly have one name or lie side by side.
// Either may be at a place of the player's own, near what they last did or will do next.
static uint64_t weigh_rival(const UsAct *act, const UsAct *other, const UsAct *last,
                            const UsAct *next) {
    const bool is_namesake =
        other != NULL && act->action == other->action && us_same(last_name(act), last_name(other));
    return (is_namesake ? UINT64_C(64) : 1) * (is_near(act, other) ? 8 : 1) *
           (is_near(act, last) ? 8 : 1) * (is_near(act, next) ? 8 : 1);
}

static bool choose_act(Stage *stage, uint32_t player, const UsAct *other, UsAct *act) {
    const Moves *moves = &stage->atlas->moves;
    const UsAct *last = own_action(stage, player, -1);
    const UsAct *next = own_action(stage, player, 1);
    bool *is_enabled = US_NEW(stage->trip->arena, bool, moves->acts.count);
    us_find_enabled(stage->play, player, &moves->acts, is_enabled);
    uint64_t total = 0;
    for (uint32_t move = 0; move < moves->acts.count; move++) {
        const uint64_t weight = !is_enabled[move]
                                    ? 0
                                    : (uint64_t)(1 + us_earlier(moves->records[move].gains, 7)) *
                                          weigh_rival(&moves->acts.items[move], other, last, next);
        total += weight;
        if (weight > 0 && us_random_bits(stage->drawer.draw.random) % total < weight) {
            *act = moves->acts.items[move];
        }
    }
    return total > 0;
}

// In the first pass, the route's next step comes too early.
static bool choose_rival(Stage *stage, UsLine *lines) {
    const UsLine *next =
        stage->step + 1 < stage->route.count ? &stage->route.items[stage->step + 1] : NULL;
    if (stage->trip->pass == 1 && next != NULL && next->player != lines[0].player &&
        next->act.action >= US_MODEL_ACTION(0)) {
        lines[1] = *next;
        return true;
    }
    return choose_act(stage, lines[1].player, &lines[0].act, &lines[1].act);
}

static void end_with_race(Stage *stage, UsTime time) {
    us_play_until(stage->play, time);
    const uint32_t nobody = stage->header.names.count;
    const bool has_step = stage->step < stage->route.count &&
                          stage->route.items[stage->step].act.action >= US_MODEL_ACTION(0);
    UsLine lines[2] = {has_step ? stage->route.items[stage->step]
                                : (UsLine){.player = awake_player(stage, nobody)}};
    lines[1].player = awake_player(stage, lines[0].player);
    if (lines[1].player == nobody ||
        (!has_step && !choose_act(stage, lines[0].player, NULL, &lines[0].act)) ||
        !choose_rival(stage, lines)) {
        return;
    }
    const uint32_t first = below(stage, 2);
    const uint32_t spread_ms = (uint32_t)((US_RACE_GAP_MAX - US_RACE_GAP_MIN) / US_MS) >>
                               (is_plain(stage) ? 2 : below(stage, 3));
    lines[first].time = time;
    lines[!first].time = time + US_RACE_GAP_MIN + US_MS * below(stage, spread_ms + 1);
    us_play_line(stage->play, &lines[first]);
    if (is_plain(stage) || below(stage, LONE_ODDS) > 0) {
        us_play_line(stage->play, &lines[!first]);
    }
}

// Whoever has just acted, the owner of what they acted on, the first master, or anybody.
static void end_with_departure(Stage *stage, UsTime time) {
    static const UsActionId ways[] = {US_LEAVE, US_LEAVE, US_LEAVE, US_LEAVE,
                                      US_LEAVE, US_LEAVE, US_CRASH, US_SUSPEND};
    const uint32_t roll = is_plain(stage) ? 4 * (stage->trip->pass - 1) : below(stage, 8);
    const uint32_t actor = stage->step < stage->route.count ? stage->route.items[stage->step].player
                                                            : stage->trip->place->attention.actor;
    const uint32_t other = awake_player(stage, actor);
    const uint32_t way = is_plain(stage) ? US_LEAVE : ways[below(stage, US_COUNT(ways))];
    if (other != stage->header.names.count) {
        us_play_line(stage->play,
                     &(UsLine){time,
                               roll < 4   ? actor
                               : roll < 6 ? other
                                          : 0,
                               roll == 7 ? US_AIM_OWNER : US_AIM_NAMED, .act.action = way});
    }
}

static bool draw_bearing_assumption(Stage *stage) {
    const UsSpace *space = stage->atlas->space;
    const UsSet open =
        us_property(space->base.model, stage->trip->property)->bearing & space->drawn_assumptions;
    uint32_t chosen = 0;
    for (uint32_t id = 0, seen = 0; id < US_ASSUMPTION_COUNT; id++) {
        chosen = (open & US_BIT(id)) != 0 && below(stage, ++seen) == 0 ? id : chosen;
    }
    if (open != 0) {
        us_draw_assumption(&stage->drawer, chosen);
    }
    return open != 0;
}

// A lost snapshot is `fields-agree`'s finding, whatever else it leads to.
static void draw_conditions(Stage *stage) {
    if (below(stage, 2) == 0 && draw_bearing_assumption(stage)) {
        return;
    }
    for (uint32_t id = 0; id < US_PLATFORM_SETTING_COUNT; id++) {
        us_draw_setting(&stage->drawer, id);
    }
    us_draw_assumptions(&stage->drawer);
    us_drop_assumptions(&stage->header.config,
                        US_BIT(US_JOIN_SNAPSHOT_LOST) & stage->atlas->space->drawn_assumptions);
}

// A race takes the place of the step. Anything else follows it, mostly at a human pace.
static UsTime draw_ending_time(Stage *stage, UsOccasion occasion) {
    if (stage->step == stage->route.count) {
        return stage->trip->place->time + US_SECOND;
    }
    const UsTime time = stage->route.items[stage->step].time;
    if (occasion == US_AFTER_A_RACE) {
        return time;
    }
    if (is_plain(stage)) {
        return time + US_SECOND;
    }
    return time +
           100 * US_MS * (below(stage, 6) == 0 ? 1 + below(stage, 9) : 10 + 5 * below(stage, 3));
}

// The first player is master and owns everything, so the same steps go another way for the second.
static void swap_first_players(UsLines *route) {
    for (uint32_t i = 0; i < route->count; i++) {
        route->items[i].player ^= route->items[i].player < 2;
    }
}

// Routes are kept only for what is new in them, which in a simple world is next to nothing.
static UsTime play_on(Stage *stage, UsTime time) {
    for (uint32_t left = 1 + below(stage, EXTRA_ACTIONS_MAX); left > 0; left--) {
        us_play_until(stage->play, time);
        UsLine line = {time, .player = awake_player(stage, stage->header.names.count)};
        if (line.player < stage->header.names.count &&
            choose_act(stage, line.player, NULL, &line.act)) {
            us_play_line(stage->play, &line);
            time += US_SECOND;
        }
    }
    return time;
}

// Plays the route as far as the ending, which comes at `time`.
static void play_route(Stage *stage, Rider *rider, UsOccasion occasion, UsTime time) {
    Trip *trip = stage->trip;
    const uint32_t line_count =
        stage->step + (stage->step < stage->route.count && occasion != US_AFTER_A_RACE);
    const bool swaps =
        occasion == US_AFTER_ANYTHING && stage->header.present_count > 1 &&
        (is_plain(stage) ? trip->pass == PLAIN_PASSES : below(stage, SWAP_ODDS) == 0);
    if (swaps) {
        swap_first_players(&stage->route);
    }
    if (occasion != US_AFTER_A_RACE && !is_plain(stage) && below(stage, CONDITIONS_ODDS) == 0) {
        draw_conditions(stage);
    }
    if (!swaps && us_same_config(&stage->header.config, &trip->place->header->config)) {
        trip->parting = us_place_before(trip->place, line_count, time);
    }
    stage->play = trip->parting != NULL ? us_ride_to(rider, trip->parting)
                                        : us_ride_afresh(rider, &stage->header);
    for (uint32_t i = trip->parting != NULL ? trip->parting->depth : 0; i < line_count; i++) {
        us_play_line(stage->play, &stage->route.items[i]);
    }
}

static void play_ending(Stage *stage, UsOccasion occasion, UsTime time) {
    if (occasion == US_AFTER_A_RACE) {
        end_with_race(stage, time);
        return;
    }
    const bool is_mishap = occasion == US_AFTER_A_MISHAP;
    const bool departs =
        occasion == US_AFTER_A_DEPARTURE ||
        (is_mishap ? below(stage, 2) == 0 : !is_plain(stage) && below(stage, DEPARTURE_ODDS) == 0);
    if ((is_mishap && !departs) || (!is_plain(stage) && below(stage, PLAY_ON_ODDS) == 0)) {
        time = play_on(stage, time);
    }
    if (departs) {
        end_with_departure(stage, time);
    } else if (stage->step == stage->route.count) {
        us_play_until(stage->play, time);
    }
}

bool us_stage(const Atlas *atlas, Rider *rider, Trip *trip, UsOutcome *outcome) {
    const UsOccasion occasion = us_property(atlas->space->base.model, trip->property)->occasion;
    UsRandom random = {trip->seed};
    Stage *stage = US_NEW(trip->arena, Stage, 1); // A play reads its header from it.
    *stage = (Stage){atlas, trip, .route = us_route_to(trip->arena, trip->place)};
    stage->drawer = us_new_drawer(trip->arena, atlas->space, &stage->header, &random);
    stage->header = *trip->place->header;
    stage->step =
        trip->step != ANY_STEP ? trip->step : us_draw_step(&random, trip->place, &stage->route);
    const UsTime time = draw_ending_time(stage, occasion);
    play_route(stage, rider, occasion, time);
    if (time < US_SCENARIO_TIME_MAX - ENDING_TIME_MAX) {
        play_ending(stage, occasion, time);
    }
    *outcome = us_finish_play(stage->play);
    return true;
}
