// build-world FOLDER: writes FOLDER/Assets from the assembly in FOLDER/source.
#include "tests/tools/world_builder.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: build-world examples/world\n", stderr);
        return 2;
    }
    UsArena arena = {0};
    UsError error;
    WorldBuilder world = {.arena = &arena};
    const bool built =
        world_add_sources(&world, argv[1], &error) && world_write(&world, argv[1], &error);
    if (!built) {
        fprintf(stderr, "build-world: %s\n", error.message);
    }
    us_arena_free(&arena);
    return built ? 0 : 1;
}
