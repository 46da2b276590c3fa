// build-world FOLDER: writes FOLDER/Assets from the assembly in FOLDER/source.
// build-world CASE PROJECT: writes PROJECT/Assets from a case's folder (see tests/worlds/).
#include "tests/tools/case_builder.h"

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3) {
        fputs("usage: build-world examples/world\n       build-world CASE PROJECT\n", stderr);
        return 2;
    }
    UsArena arena = {0};
    UsError error;
    WorldBuilder world = {.arena = &arena};
    const bool built = (argc == 2 ? world_add_sources : world_add_case)(&world, argv[1], &error) &&
                       world_write(&world, argv[argc - 1], &error);
    if (!built) {
        fprintf(stderr, "build-world: %s: %s\n", argv[1], error.message);
    }
    us_arena_free(&arena);
    return built ? 0 : 1;
}
