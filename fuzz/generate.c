#include "fuzz/generate.h"

#include "fuzz/draw.h"

enum {
    LINES_MIN = 6,
    LINES_MAX = 70,
    // In eighths of the lines that could be so. A platform action is undone at once less often, so
    // that things happen in between.
    ECHO_SHARE = 1,
    FOLLOW_SHARE_OWN = 4,
    FOLLOW_SHARE_PLATFORM = 1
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
static void echo(UsDrawer *drawer, UsDice dice, UsLine *line, UsGapScale *scale) {
    line->act = line[-1].act;
    line->aim = US_AIM_ABLE;
    line->player = us_roll(&dice, 16, drawer->scenario->names.count);
    *scale = us_roll(&dice, 16, US_GAP_LATENCY + 1);
}

// `last` is the action of the line before. The shares are multiplied by their conditions, since a
// branch on those would be mispredicted.
static bool draw_line(UsDrawer *drawer, uint32_t last, UsLine *line, UsGapScale *scale) {
    UsDice dice = us_draw_dice(drawer);
    const uint32_t is_own = last >= US_MODEL_ACTION(0);
    if (us_roll(&dice, 3, 8) < is_own * ECHO_SHARE) {
        echo(drawer, dice, line, scale);
        return true;
    }
    const uint32_t next = drawer->space->next[last];
    const uint32_t follow_share = is_own ? FOLLOW_SHARE_OWN : FOLLOW_SHARE_PLATFORM;
    if (us_roll(&dice, 3, 8) < (next != last) * follow_share) {
        line->aim = US_AIM_PREVIOUS;
        return us_draw_act(drawer, next, &line->act);
    }
    const uint32_t action = us_pick_at(&drawer->actions, us_roll(&dice, 32, drawer->actions.sum));
    if (!us_draw_act(drawer, action, &line->act)) {
        return false;
    }
    us_roll_actor(drawer, &dice, line);
    return true;
}

static UsLines draw_lines(UsDrawer *drawer) {
    const Pace pace = draw_pace(drawer);
    const uint32_t attempts = LINES_MIN + us_draw_below(drawer, LINES_MAX - LINES_MIN + 1);
    UsLine *const first = us_alloc_raw(drawer->draw.arena, attempts * sizeof(UsLine));
    UsLine *line = first;
    uint32_t last = US_JOIN;
    UsTime time = 0;
    for (uint32_t i = 0; i < attempts; i++) {
        UsDice dice = us_draw_dice(drawer);
        UsGapScale scale = us_pick_at(&pace.scales, us_roll(&dice, 32, pace.scales.sum));
        line->player = line->number = 0; // Its act is large, and is cleared as it is drawn.
        line->expect = NULL;
        if (draw_line(drawer, last, line, &scale)) {
            time += US_MS * us_roll(&dice, 32, pace.gap_counts[scale]);
            line->time = time;
            last = line->act.action;
            line++;
        }
    }
    return (UsLines){first, (uint32_t)(line - first), attempts};
}

UsScenario us_generate(UsArena *arena, const UsSpace *space, uint64_t seed) {
    UsRandom random = {us_mix(seed)};
    UsScenario draft;
    UsDrawer drawer = us_new_drawer(arena, space, &draft, &random);
    us_draw_header(&drawer);
    us_weigh_actions(&drawer, true);
    draft.lines = draw_lines(&drawer);
    return draft;
}
