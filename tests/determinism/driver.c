// Prints the digest that `udonsim check MODEL --seeds N` would, with no library but xxHash's
// header, so that it can be built statically for another machine.
#include "fuzz/sweep.h"
#include "model/pen/pen.h"
#include "model/process/process.h"

#include <inttypes.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    const UsModel *const models[] = {&process_model, &pen_model};
    UsArena arena = {0};
    UsSpace space;
    UsError error;
    for (uint32_t i = 0; i < US_COUNT(models) && argc == 2; i++) {
        us_open_space(&arena, models[i], &(UsSpaceOptions){0}, &space, &error);
        UsTally tally =
            us_sweep(&space, &(UsSweep){.seed_count = strtoull(argv[1], NULL, 10), .jobs = 2});
        printf("%016" PRIx64 "\n", tally.digest);
        us_arena_free(&tally.arena);
    }
    us_arena_free(&arena);
    return argc == 2 ? 0 : 2;
}
