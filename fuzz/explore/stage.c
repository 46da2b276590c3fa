// Sets the stage for an experiment: a route as far as one of its steps, and then what the property
// is about, such as a race or a departure. The run is judged like any other that is disturbed.
#include "fuzz/draw.h"
#include "fuzz/explore/trip.h"

#include <string.h>

enum {
    NEIGHBOURS = 8,
    LONE_ODDS = 5, // One action may race with what the scripts do by themselves.
    CONDITIONS_ODDS = 3
};

#define FIRST_ACTION_AT (3 * US_SECOND)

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

static bool is_plain(const Stage *stage) {
    return stage->trip->pass > 0 && stage->trip->pass <= PLAIN_PASSES;
}

UsPlay *us_ride_along(Rider *rider, const Place *place, uint32_t line_count, UsTime time) {
    while (place->parent != NULL && (place->depth > line_count || place->time > time)) {
        place = place->parent;
    }
    return us_ride_to(rider, place);
}

// Any of them, or the count of names if there is none.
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

static bool is_near(const UsAct *a, const UsAct *b) {
    const int64_t apart = a->args[0].number - b->args[0].number;
    return b != NULL && a->action == b->action && apart >= -NEIGHBOURS && apart <= NEIGHBOURS;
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
    return (is_namesake ? UINT64_C(64) : 1) * (other != NULL && is_near(act, other) ? 8 : 1) *
           (last != NULL && is_near(act, last) ? 8 : 1) *
           (next != NULL && is_near(act, next) ? 8 : 1);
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

// It may lead to a state that no route does, as when it changes nothing synced.
static void end_with_action(Stage *stage, UsTime time) {
    us_play_until(stage->play, time);
    UsLine line = {time, .player = awake_player(stage, stage->header.names.count)};
    if (line.player != stage->header.names.count &&
        choose_act(stage, line.player, NULL, &line.act)) {
        us_play_line(stage->play, &line);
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
        return us_later(stage->trip->place->time, FIRST_ACTION_AT) + US_SECOND;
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

bool us_stage(const Atlas *atlas, Rider *rider, Trip *trip, UsOutcome *outcome) {
    const UsOccasion occasion = us_property(atlas->space->base.model, trip->property)->occasion;
    UsRandom random = {trip->seed};
    Stage *stage = US_NEW(trip->arena, Stage, 1); // A play reads its header from it.
    *stage = (Stage){atlas, trip, .route = us_route_to(trip->arena, trip->place)};
    stage->drawer = us_new_drawer(trip->arena, atlas->space, &stage->header, &random);
    stage->header = *trip->place->header;
    stage->step =
        trip->step != ANY_STEP ? trip->step : us_draw_step(&random, trip->place, &stage->route);
    const UsTime time =
        us_earlier(draw_ending_time(stage, occasion), US_SCENARIO_TIME_MAX - US_SECOND);
    const uint32_t line_count =
        stage->step + (stage->step < stage->route.count && occasion != US_AFTER_A_RACE);
    if (occasion != US_AFTER_A_RACE && !is_plain(stage) && below(stage, CONDITIONS_ODDS) == 0) {
        draw_conditions(stage);
    }
    stage->play = us_same_config(&stage->header.config, &trip->place->header->config)
                      ? us_ride_along(rider, trip->place, line_count, time)
                      : us_ride_afresh(rider, &stage->header);
    for (uint32_t i = us_play_so_far(stage->play).scenario.lines.count; i < line_count; i++) {
        us_play_line(stage->play, &stage->route.items[i]);
    }
    if (occasion == US_AFTER_A_RACE) {
        us_play_until(stage->play, time);
        end_with_race(stage, time);
    } else if (occasion == US_AFTER_A_MISHAP) {
        (below(stage, 2) == 0 ? end_with_departure : end_with_action)(stage, time);
    } else if (occasion == US_AFTER_A_DEPARTURE || below(stage, 6) == 0) {
        end_with_departure(stage, time);
    } else if (line_count == stage->step) {
        us_play_until(stage->play, trip->place->time);
    }
    *outcome = us_finish_play(stage->play);
    return true;
}
