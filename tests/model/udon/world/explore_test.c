// A world's whole state must be in its run's arena, or a snapshot would lose some of it.
#include "tests/support/exploring.h"

#include "tests/model/udon/world/worlds.h"
#include "tests/tools/case_builder.h"

#include <glob.h>

TestSuite(restored, .init = fixture_start, .fini = fixture_finish, .timeout = 280);

Test(restored, runs_of_the_test_worlds_replay_from_the_start) {
    glob_t scenes;
    cr_assert_eq(glob(SOURCE_DIR "/tests/worlds/*/*/", 0, NULL, &scenes), 0);
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        const char *folder = scenes.gl_pathv[i];
        const char *project = in_project(folder + strlen(SOURCE_DIR "/tests/worlds/"));
        WorldBuilder builder = {.arena = &arena};
        if (strstr(folder, "/faults/") != NULL) { // Their endless loops take too long.
            continue;
        }
        cr_assert(world_add_case(&builder, folder, &error) &&
                      world_write(&builder, project, &error),
                  "%s", error.message);
        const UsSpace space =
            space_with(load_world(us_format(&arena, "%s/Assets/Scenes/Main.unity", project), NULL),
                       (UsOverrides){0});
        expect_restored_runs_replay(&space, 15, SIZE_MAX);
    }
    globfree(&scenes);
}

Test(restored, runs_of_real_scenes_replay_from_the_start) {
    static const char *const paths[] = {
        "Squid-Trials/Assets/Scenes/VRCDefaultWorldScene.unity",
        "Udon_Knucklebones/Assets/Scenes/VRCDefaultWorldScene.unity",
        "Casino-Project/Assets/Scenes/v202604090321.unity",
        "WouldYouRatherBlueprint/Assets/RatherGame/RatherGame.unity"};
    for (uint32_t i = 0; i < US_COUNT(paths); i++) {
        const UsSpace space = space_with(load_world(in_worlds(paths[i]), NULL), (UsOverrides){0});
        expect_restored_runs_replay(&space, 40, 50 << 20);
    }
}
