#include "fuzz/generate.h"

#include "fuzz/draw.h"

enum {
    LINES_MIN = 6,
    LINES_MAX = 70,
    ECHO_ODDS = 8
};

static UsOdds draw_pace(UsRandom *random, uint32_t totals[US_GAP_SCALE_COUNT]) {
    static const uint8_t weights[US_GAP_SCALE_COUNT] = {2, 2, 4, 3, 2};
    static const uint8_t factors[] = {1, 4, 4, 16};
    uint32_t total = 0;
    for (uint32_t scale = 0; scale < US_GAP_SCALE_COUNT; scale++) {
        total += (uint32_t)(weights[scale] * factors[us_random_below(random, US_COUNT(factors))]);
        totals[scale] = total;
    }
    return (UsOdds){totals, US_GAP_SCALE_COUNT};
}

// Another player does the same thing a moment later: the shape of most races.
static void echo(UsDrawer *drawer, const UsLine *previous, UsLine *line, UsGapScale *scale) {
    line->act = previous->act;
    line->aim = US_AIM_ABLE;
    line->player = us_random_below(drawer->draw.random, drawer->scenario->names.count);
    *scale = us_random_below(drawer->draw.random, US_GAP_LATENCY + 1);
}

static bool draw_line(UsDrawer *drawer, const UsLine *previous, UsLine *line, UsGapScale *scale) {
    UsRandom *random = drawer->draw.random;
    const uint32_t last = previous != NULL ? previous->act.action : US_JOIN;
    if (last >= US_MODEL_ACTION(0) && us_random_one_in(random, ECHO_ODDS)) {
        echo(drawer, previous, line, scale);
        return true;
    }
    // A platform action is undone at once less often, so that things happen in between.
    const uint32_t follow_odds = last >= US_MODEL_ACTION(0) ? 2 : 8;
    if (drawer->space->next[last] != last && us_random_one_in(random, follow_odds)) {
        line->aim = US_AIM_PREVIOUS;
        return us_draw_act(drawer, drawer->space->next[last], &line->act);
    }
    if (!us_draw_act(drawer, us_pick(&drawer->actions, 0, random), &line->act)) {
        return false;
    }
    us_draw_actor(drawer, line);
    return true;
}

UsScenario us_generate(UsArena *arena, const UsSpace *space, uint64_t seed) {
    UsRandom random = {us_mix(seed)};
    UsScenario draft;
    UsDrawer drawer = us_new_drawer(arena, space, &draft, &random);
    us_draw_header(&drawer);
    us_weigh_actions(&drawer, true);

    uint32_t pace_totals[US_GAP_SCALE_COUNT];
    const UsOdds pace = draw_pace(&random, pace_totals);
    const uint32_t attempts = (uint32_t)us_random_between(&random, LINES_MIN, LINES_MAX);
    UsLines *lines = &draft.lines;
    *lines = (UsLines){us_alloc_raw(arena, attempts * sizeof(UsLine)), 0, attempts};
    for (uint32_t i = 0; i < attempts; i++) {
        UsLine *line = &lines->items[lines->count];
        const UsLine *previous = lines->count > 0 ? line - 1 : NULL;
        UsGapScale scale = us_pick(&pace, 0, &random);
        *line = (UsLine){0};
        if (draw_line(&drawer, previous, line, &scale)) {
            line->time = (previous != NULL ? previous->time : 0) + us_draw_gap(&drawer, scale);
            lines->count++;
        }
    }
    return draft;
}
