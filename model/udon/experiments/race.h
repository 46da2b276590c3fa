// A race and the plays that it is compared with. The scenario's last two actions are played again
// from just before them: at once, one after the other in each order, each alone, and not at all.
// All end at one time. The race must end as one of the two orders does.
//
// Clocks, dice and the gap between two presses all differ between those plays, through no fault.
// So the race and both orders are repeated later, closer together and with other luck, and whatever
// that changes is masked.
#ifndef MODEL_UDON_EXPERIMENTS_RACE_H
#define MODEL_UDON_EXPERIMENTS_RACE_H

#include "model/udon/experiments/view.h"

enum {
    LUCKY_REPEATS = 4 // A coin's toss escapes three plays so many times over once in 4,096.
};

typedef enum Order {
    FIRST_THEN_SECOND,
    SECOND_THEN_FIRST,
    AT_ONCE,
    FIRST_ALONE,
    SECOND_ALONE,
    NEITHER,
    ORDER_COUNT
} Order;

// Each player's view, and last that of the synced variables.
typedef const View *Ending;

typedef struct Race {
    UsExperiment *experiment;
    const UsLine *lines; // The two.
    uint32_t player_count;
    UsTime own_gap;
    UsTime ends_at;
    UsTime gap; // Between two actions that do not race.
    uint32_t halts_before;
    uint64_t draws_before;
    bool has_halt; // Then the halt is the finding.
    bool has_drawn;
    Ending endings[ORDER_COUNT];
    UnityIndex masked;
    uint32_t group; // If not UNITY_NONE, only its behaviours are compared.
} Race;

// How the race's ending differs from another, which is on the right.
typedef struct Contrast {
    uint32_t lasting_count; // In synced variables and PlayerData.
    uint32_t passing_count;
    Difference first; // A lasting one, if there is one.
    uint32_t player;  // Whose view has it.
} Contrast;

static inline bool is_match(Contrast found) {
    return found.lasting_count + found.passing_count == 0;
}

// False if the world has too few seats. Plays are made when first needed.
bool race_begin(Race *race, UsExperiment *experiment, const UsLine *pair);
Contrast race_contrast(Race *race, Order left, Order right);
// One round of repeats, from 1. Returns whether the race still ends as neither order does.
bool race_mask_chance(Race *race, uint32_t repeat);

#endif
