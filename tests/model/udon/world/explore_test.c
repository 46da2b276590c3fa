// A world's whole state must be in its run's arena, or a snapshot would lose some of it.
#include "tests/support/exploring.h"

#include "tests/model/udon/world/cases.h"

TestSuite(restored, .init = fixture_start, .fini = fixture_finish, .timeout = 280);

Test(restored, runs_of_the_test_worlds_replay_from_the_start) {
    const UsStrings scenes = build_case_scenes();
    for (uint32_t i = 0; i < scenes.count; i++) {
        const UsSpace space = space_with(load_world(scenes.items[i], NULL), (UsOverrides){0});
        expect_restored_runs_replay(&space, 15, SIZE_MAX);
    }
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
