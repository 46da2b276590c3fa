#include "fuzz/generate.h"

#include "fuzz/draw.h"

enum {
    LINES_MIN = 6,
    LINES_MAX = 70,
    ECHO_ODDS = 8
};

// How often one scenario's gaps are on each scale, and how long they can be there.
typedef struct Pace {
    UsOdds scales;
    uint32_t gap_counts[US_GAP_SCALE_COUNT];
} Pace;

static Pace draw_pace(UsDrawer *drawer) {
    static const uint8_t factors[] = {1, 4, 4, 16};
    uint32_t weights[US_GAP_SCALE_COUNT] = {2, 2, 4, 3, 2};
    Pace pace;
    for (UsGapScale scale = 0; scale < US_GAP_SCALE_COUNT; scale++) {
        weights[scale] *= factors[us_draw_below(drawer, US_COUNT(factors))];
        pace.gap_counts[scale] = us_count_gaps(drawer, scale);
    }
    pace.scales = us_new_odds(drawer->draw.arena, weights, US_GAP_SCALE_COUNT);
    return pace;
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

    const Pace pace = draw_pace(&drawer);
    const uint32_t attempts = (uint32_t)us_random_between(&random, LINES_MIN, LINES_MAX);
    UsLines *lines = &draft.lines;
    *lines = (UsLines){us_alloc_raw(arena, attempts * sizeof(UsLine)), 0, attempts};
    UsTime time = 0;
    for (uint32_t i = 0; i < attempts; i++) {
        UsLine *line = &lines->items[lines->count];
        const UsLine *previous = lines->count > 0 ? line - 1 : NULL;
        UsGapScale scale = us_pick(&pace.scales, 0, &random);
        line->player = line->number = 0; // Not all of it is cleared, since its act is large.
        line->expect = NULL;
        if (draw_line(&drawer, previous, line, &scale)) {
            time += US_MS * us_random_below(&random, pace.gap_counts[scale]);
            line->time = time;
            lines->count++;
        }
    }
    return draft;
}
