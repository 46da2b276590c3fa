// The small worlds of tests/worlds, for tests that hold all of them to one rule.
#ifndef TESTS_MODEL_UDON_WORLD_CASES_H
#define TESTS_MODEL_UDON_WORLD_CASES_H

#include "tests/model/udon/world/worlds.h"
#include "tests/tools/case_builder.h"

#include <glob.h>

// Builds each case's project, and returns the paths of their scenes. The faults are left out, since
// their endless loops take too long.
static inline UsStrings build_case_scenes(void) {
    UsStrings scenes = {0};
    glob_t folders;
    cr_assert_eq(glob(SOURCE_DIR "/tests/worlds/*/*/", 0, NULL, &folders), 0);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const char *folder = folders.gl_pathv[i];
        if (strstr(folder, "/faults/") != NULL) {
            continue;
        }
        const char *project = in_project(folder + strlen(SOURCE_DIR "/tests/worlds/"));
        WorldBuilder builder = {.arena = &arena};
        cr_assert(world_add_case(&builder, folder, &error) &&
                      world_write(&builder, project, &error),
                  "%s", error.message);
        US_PUSH(&arena, scenes, us_format(&arena, "%s/Assets/Scenes/Main.unity", project));
    }
    globfree(&folders);
    return scenes;
}

#endif
