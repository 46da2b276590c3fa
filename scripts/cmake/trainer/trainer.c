// The work that udonsim is tuned for (see ../tuning.cmake). It is seeded and on one thread, so
// every build gets the same profile.
#include "fuzz/exhaust.h"
#include "model/memory/memory.h"
#include "model/pen/pen.h"
#include "model/process/process.h"

#define FIRST_SEED (UINT64_C(1) << 40) // Far from those that are measured.

static bool train(UsArena *arena, const UsModel *model, uint64_t seeds, UsError *error) {
    UsSpace space;
    UsAlphabet alphabet;
    if (!us_open_space(arena, model, &(UsSpaceOptions){0}, &space, error) ||
        !us_make_alphabet(arena, &space, &alphabet, error)) {
        return false;
    }
    const UsSweep sweep = {FIRST_SEED, seeds, .jobs = 1};
    UsTally tally = us_sweep(&space, &sweep);
    UsExhausted done = us_exhaust(&alphabet, &(UsExhaustPlan){2, 0, 8, .sweep = &sweep});
    us_arena_free(&tally.arena);
    us_arena_free(&done.tally.arena);
    return true;
}

int main(void) {
    UsArena arena = {0};
    UsError error;
    const bool is_trained = train(&arena, &process_model, 6000, &error) &&
                            train(&arena, &memory_model, 1000, &error) &&
                            train(&arena, &pen_model, 1000, &error);
    if (!is_trained) {
        fprintf(stderr, "udonsim-trainer: %s\n", error.message);
    }
    us_arena_free(&arena);
    return !is_trained;
}
