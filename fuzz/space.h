// The scenarios that a search may try: one model, with whatever the user has pinned.
#ifndef FUZZ_SPACE_H
#define FUZZ_SPACE_H

#include <udonsim/run.h>

typedef struct UsSpaceOptions {
    UsOverrides overrides;
    uint32_t players;       // 0 lets each scenario draw its own.
    const char *rules_path; // May be null.
} UsSpaceOptions;

typedef struct UsSpace {
    UsScenario base; // The model, the pinned conditions, the rules, and a name for every seat.
    UsPinned pinned;
    uint32_t players;
    UsSet drawn_assumptions;        // Those neither pinned nor idle in this model.
    const UsAction *const *actions; // From us_list_actions().
    const uint32_t *next; // By action: the one that tends to follow it, or itself if none.
} UsSpace;

bool us_open_space(UsArena *arena, const UsModel *model, const UsSpaceOptions *options,
                   UsSpace *space, UsError *error);

// Adds the rules in a file to the scenario's.
bool us_read_rules(UsArena *arena, const char *path, UsScenario *base, UsError *error);

// A, B, ... Z, AA, AB, ...
const char *us_standard_name(UsArena *arena, uint32_t seat);

#endif
