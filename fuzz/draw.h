// Draws the parts of a scenario. The generator, the byte decoder and the mutator differ only in how
// they put the parts together.
#ifndef FUZZ_DRAW_H
#define FUZZ_DRAW_H

#include "fuzz/odds.h"
#include "fuzz/space.h"

// The scales on which the gap between two actions matters.
typedef enum UsGapScale {
    US_GAP_NONE,
    US_GAP_FRAME,
    US_GAP_LATENCY,
    US_GAP_TICK,
    US_GAP_SECONDS,
    US_GAP_SCALE_COUNT
} UsGapScale;

typedef struct UsDrawer {
    const UsSpace *space;
    UsScenario *scenario;
    UsDraw draw;
    UsOdds actions; // By action id.
} UsDrawer;

// One draw, which is cut up for several small choices. It has 64 bits to give.
typedef struct UsDice {
    uint64_t bits;
} UsDice;

// From 0 to bound - 1, using up `width` bits: at most 32. It is even only if they have exactly
// `bound` values, or far more.
static inline uint32_t us_roll(UsDice *dice, uint32_t width, uint32_t bound) {
    const uint64_t fraction = dice->bits & ((UINT64_C(1) << width) - 1);
    dice->bits >>= width;
    return (uint32_t)(fraction * bound >> width);
}

static inline UsDice us_draw_dice(UsDrawer *drawer) {
    return (UsDice){us_random_bits(drawer->draw.random)};
}

static inline uint32_t us_draw_below(UsDrawer *drawer, uint32_t bound) {
    return us_random_below(drawer->draw.random, bound);
}

// Starts `scenario` as the space's base, with no players or lines yet.
UsDrawer us_new_drawer(UsArena *arena, const UsSpace *space, UsScenario *scenario,
                       UsRandom *random);
void us_draw_players(UsDrawer *drawer);
void us_draw_setting(UsDrawer *drawer, uint32_t id); // Leaves a pinned one alone.
void us_draw_assumption(UsDrawer *drawer, uint32_t id);
void us_draw_assumptions(UsDrawer *drawer); // None, one or several.
// Players, settings, assumptions and startup actions.
void us_draw_header(UsDrawer *drawer);
// Weighs the actions that the scenario's assumptions allow: all of them, or a subset of its own.
void us_weigh_actions(UsDrawer *drawer, bool as_subset);

bool us_draw_act(UsDrawer *drawer, uint32_t action, UsAct *act); // False if there is none to draw.
void us_roll_actor(const UsDrawer *drawer, UsDice *dice, UsLine *line); // Uses 19 bits.
// A gap is a whole number of milliseconds below this.
uint32_t us_count_gaps(const UsDrawer *drawer, UsGapScale scale);
UsTime us_draw_gap(UsDrawer *drawer, UsGapScale scale);

#endif
