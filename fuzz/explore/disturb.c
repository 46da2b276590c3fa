// Plays a route again with something in its way at one step: the races that a quiet exploration
// never meets. The new lines are settled before anything runs, so it starts from the last place
// before them; or from the beginning, if it also draws other conditions.
#include "fuzz/draw.h"
#include "fuzz/explore/trip.h"

enum {
    RECENT_STEPS = 4,
    STEPS_AFTER_MAX = 8, // Of a route of the search's own.
    NEIGHBOURS = 8
};

#define AIMLESS_DELAY_MAX (2 * US_SECOND)
#define SLEEP_MAX (20 * US_SECOND)

typedef struct Plot {
    const Atlas *atlas;
    UsArena *arena;
    UsScenario draft;
    UsDrawer drawer;
    UsLine pivot;
    UsTime until;        // The route goes on so long.
    UsTime changed_from; // Before this, the draft is still the route.
} Plot;

static uint32_t below(Plot *plot, uint32_t bound) {
    return us_draw_below(&plot->drawer, bound);
}

static UsTime up_to(Plot *plot, UsTime longest) {
    return US_MS * below(plot, (uint32_t)(us_earlier(longest, 300 * US_SECOND) / US_MS) + 1);
}

static void insert(Plot *plot, UsLine line) {
    UsLines *lines = &plot->draft.lines;
    line.time = us_earlier(us_later(line.time, 0), US_SCENARIO_TIME_MAX);
    US_PUSH(plot->arena, *lines, line);
    uint32_t at = lines->count - 1;
    for (; at > 0 && lines->items[at - 1].time > line.time; at--) {
        lines->items[at] = lines->items[at - 1];
    }
    lines->items[at] = line;
    plot->changed_from = us_earlier(plot->changed_from, line.time);
}

// Mostly while the step's messages are on their way, and else while what it started goes on.
static UsTime draw_moment(Plot *plot) {
    const UsTime delay = below(plot, 3) == 0
                             ? up_to(plot, AIMLESS_DELAY_MAX)
                             : us_draw_gap(&plot->drawer, below(plot, US_GAP_LATENCY + 1));
    return plot->pivot.time + (below(plot, 4) == 0 ? -delay : delay);
}

static uint32_t another_player(Plot *plot) {
    const uint32_t count = plot->draft.present_count;
    return count > 1 ? (plot->pivot.player + 1 + below(plot, count - 1)) % count
                     : plot->draft.names.count - 1;
}

// The actor, the owner of what was acted on, the first master, or anybody.
static UsLine draw_victim(Plot *plot, uint32_t action) {
    const uint32_t roll = below(plot, 8);
    const UsTime time = draw_moment(plot);
    return (UsLine){time,
                    roll < 4   ? plot->pivot.player
                    : roll < 7 ? 0
                               : another_player(plot),
                    roll == 4 ? US_AIM_OWNER : US_AIM_NAMED, .act.action = action};
}

// The others may carry on with what the victim would have done.
static void remove_victim(Plot *plot, uint32_t action) {
    const UsLine victim = draw_victim(plot, action);
    const bool others_carry_on = below(plot, 2) == 0;
    for (uint32_t i = 0; others_carry_on && i < plot->draft.lines.count; i++) {
        UsLine *line = &plot->draft.lines.items[i];
        if (line->time > victim.time && line->act.action >= US_MODEL_ACTION(0)) {
            line->aim = US_AIM_ABLE;
        }
    }
    insert(plot, victim);
    if (below(plot, 4) < (action == US_SUSPEND ? 3 : 1)) {
        const UsTime time = victim.time + US_SECOND + up_to(plot, SLEEP_MAX);
        insert(plot, (UsLine){time, victim.player, US_AIM_ABLE,
                              .act.action = action == US_SUSPEND ? US_WAKE : US_JOIN});
    }
}

static void let_join(Plot *plot) {
    const UsTime early = below(plot, 2) * 2 * plot->draft.config.settings[US_LATENCY];
    const UsTime time = draw_moment(plot) - early;
    insert(plot, (UsLine){time, plot->draft.names.count - 1, US_AIM_ABLE, .act.action = US_JOIN});
}

static UsAct neighbour_of(Plot *plot, const UsAct *act) {
    const UsActs *acts = &plot->atlas->moves.acts;
    uint32_t at = 0;
    while (at < acts->count && (acts->items[at].action != act->action ||
                                acts->items[at].args[0].number < act->args[0].number)) {
        at++;
    }
    const int64_t near = (int64_t)at + below(plot, 2 * NEIGHBOURS + 1) - NEIGHBOURS;
    return acts->count > 0 ? acts->items[us_later(0, us_earlier(near, acts->count - 1))] : *act;
}

// Either something near by, or a step of the route that comes soon after, made too early.
static void race(Plot *plot, uint32_t step, bool is_echo) {
    const UsLines *lines = &plot->draft.lines;
    UsLine line = plot->pivot;
    is_echo &= line.act.action >= US_MODEL_ACTION(0);
    if (!is_echo && step + 1 < lines->count && below(plot, 2) == 0) {
        line = lines->items[us_earlier(step + 1 + below(plot, 2), lines->count - 1)];
    } else if (!is_echo) {
        line.act = step > 0 && below(plot, 3) == 0 ? lines->items[below(plot, step)].act
                                                   : neighbour_of(plot, &line.act);
    }
    const bool is_double_click = is_echo && below(plot, 6) == 0;
    line.player = is_double_click ? plot->pivot.player : another_player(plot);
    line.aim = US_AIM_ABLE;
    line.time = draw_moment(plot);
    insert(plot, line);
}

// Lag, or a fault that needs one of the assumptions that were drawn.
static void hinder(Plot *plot) {
    const UsSet assumed = us_assumed_set(&plot->draft.config);
    const uint32_t drawn = US_LAG + below(plot, US_WAIT - US_LAG);
    const bool is_allowed = (us_action(plot->draft.model, drawn)->needs & ~assumed) == 0;
    UsLine line = draw_victim(plot, US_LAG);
    line.time = plot->pivot.time - US_MS - up_to(plot, 100 * US_MS);
    if (us_draw_act(&plot->drawer, is_allowed ? drawn : US_LAG, &line.act)) {
        insert(plot, line);
    }
}

static void disturb(Plot *plot, Disturbance disturbance, uint32_t step) {
    switch (disturbance) {
    case DISTURB_BY_LEAVING: remove_victim(plot, US_LEAVE); break;
    case DISTURB_BY_CRASHING: remove_victim(plot, US_CRASH); break;
    case DISTURB_BY_SLEEPING: remove_victim(plot, US_SUSPEND); break;
    case DISTURB_BY_JOINING: let_join(plot); break;
    case DISTURB_BY_ECHOING: race(plot, step, true); break;
    case DISTURB_BY_RACING: race(plot, step, false); break;
    default: hinder(plot); break;
    }
}

static void disturb_anyhow(Plot *plot, uint32_t step) {
    static const Disturbance kinds[] = {
        DISTURB_BY_LEAVING, DISTURB_BY_LEAVING, DISTURB_BY_CRASHING, DISTURB_BY_SLEEPING,
        DISTURB_BY_JOINING, DISTURB_BY_JOINING, DISTURB_BY_ECHOING,  DISTURB_BY_ECHOING,
        DISTURB_BY_ECHOING, DISTURB_BY_RACING,  DISTURB_BY_RACING,   DISTURB_BY_LAGGING};
    for (uint32_t left = 1 + (below(plot, 3) == 0); left > 0; left--) {
        disturb(plot, kinds[below(plot, US_COUNT(kinds))], step);
    }
}

// The route depends on the model's own settings, such as what its dice will show.
static void draw_conditions(Plot *plot) {
    for (uint32_t id = 0; id < US_PLATFORM_SETTING_COUNT; id++) {
        us_draw_setting(&plot->drawer, id);
    }
    us_draw_assumptions(&plot->drawer);
    plot->changed_from = -1;
}

// A place's own news is in its last few steps.
uint32_t us_draw_step(UsRandom *random, const Place *place, const UsLines *route) {
    const bool has_waited =
        place->depth == 0 || route->items[place->depth - 1].time + AIMLESS_DELAY_MAX < place->time;
    const uint32_t count = place->depth + has_waited;
    const uint32_t reach =
        count > RECENT_STEPS && us_random_below(random, 4) > 0 ? RECENT_STEPS : count;
    return count - 1 - (us_random_below(random, 2) == 0 ? 0 : us_random_below(random, reach));
}

// One run in four. Those must start from the beginning, so a long route gets fewer.
static bool draws_conditions(Plot *plot, const Place *place) {
    const uint64_t usual_work = us_usual_work(plot->atlas);
    return below(plot, 4 + (uint32_t)us_earlier((int64_t)(place->route_work / usual_work), 60)) ==
           0;
}

static void make_plot(Plot *plot, const Trip *trip) {
    const Place *place = trip->place;
    const uint32_t step = trip->step != ANY_STEP
                              ? trip->step
                              : us_draw_step(plot->drawer.draw.random, place, &plot->draft.lines);
    UsLines *lines = &plot->draft.lines;
    plot->pivot = step < lines->count
                      ? lines->items[step]
                      : (UsLine){place->time, place->attention.actor, .act.action = US_WAIT};
    plot->until = place->time;
    if (trip->step == ANY_STEP && step + STEPS_AFTER_MAX < lines->count) {
        lines->count = step + STEPS_AFTER_MAX;
        plot->until = 0;
    }
    if (trip->disturbance != DISTURB_ANYHOW) {
        disturb(plot, trip->disturbance, step);
        return;
    }
    if (draws_conditions(plot, place)) {
        draw_conditions(plot);
    }
    disturb_anyhow(plot, step);
}

bool us_disturb(const Atlas *atlas, Rider *rider, Trip *trip, UsOutcome *outcome) {
    UsRandom random = {trip->seed};
    Plot plot = {atlas, trip->arena, .changed_from = US_NEVER};
    plot.drawer = us_new_drawer(trip->arena, atlas->space, &plot.draft, &random);
    plot.draft = *trip->place->header;
    plot.draft.lines = us_route_to(trip->arena, trip->place);
    make_plot(&plot, trip);
    const Place *start = trip->place;
    while (start->parent != NULL &&
           (start->time >= plot.changed_from || start->time >= plot.pivot.time)) {
        start = start->parent;
    }
    UsPlay *play = plot.changed_from < 0
                       ? us_ride_afresh(rider, us_copy(trip->arena, &plot.draft, sizeof plot.draft))
                       : us_ride_to(rider, start);
    for (uint32_t i = start->depth; i < plot.draft.lines.count; i++) {
        us_play_line(play, &plot.draft.lines.items[i]);
    }
    // Settling gets there by itself, unless the way is long.
    if (plot.until > us_play_so_far(play).duration + plot.draft.config.settings[US_SETTLE] / 2) {
        us_play_until(play, plot.until);
    }
    *outcome = us_finish_play(play);
    return true;
}
