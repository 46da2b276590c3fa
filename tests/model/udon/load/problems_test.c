// What is absent from a project, told by its root cause.
#include "tests/model/udon/load/fixture.h"

#define MAIN "Assets/Main.unity"
#define DOOR "Assets/Prefabs/Door.prefab"
#define VRC_WORLD "8894fa7e4588a5c4fab98453e558847d"
#define INTERACT_TOGGLE "75f3b7bb830f4324a8b2f49814f3493a"

#define BEHAVIOUR(id, object, source)                                                              \
    SCRIPT(id, object, "45115577ef41a5b4ca741ed302693907")                                         \
    "  programSource: {fileID: 11400000, guid: " source ", type: 2}\n"
#define SDK_INSTANCE(id)                                                                           \
    "--- !u!1001 &" #id "\nPrefabInstance:\n"                                                      \
    "  m_SourcePrefab: {fileID: 100100000, guid: " VRC_WORLD ", type: 3}\n"                        \
    "  m_Modification:\n    m_TransformParent: {fileID: 0}\n    m_Modifications:\n"

TestSuite(problems, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

static const UdonSceneProblem *problem_of(const UdonScene *scene, uint32_t behaviour) {
    return &scene->problems.items[scene->behaviours.items[behaviour].problem];
}

// clang-format off
Test(problems, an_absent_prefab_is_one_problem_whoever_holds_it) {
    add_yaml("Assets/Hall.prefab", OBJECT(1, 2, "Hall", 0, "") INSTANCE(8, "Assets/Gone.prefab", 2));
    add_yaml(MAIN,
        INSTANCE(100, "Assets/Gone.prefab", 0) CHANGE(5, "m_Name", "Jukebox (12)", 0)
        INSTANCE(200, "Assets/Hall.prefab", 0)
        ALIAS(1, 101, 100, 77));
    const UdonScene *scene = load_scene(MAIN);
    cr_assert_eq(scene->problems.count, 1);
    const UdonSceneProblem *problem = scene->problems.items;
    cr_expect_str_eq(problem->key, world_guid(&arena, "Assets/Gone.prefab"));
    cr_expect_str_eq(problem->name, "Jukebox");
    cr_expect_eq(problem->count, 2);
    expect_words(problem->message, "Creator Companion");
    cr_expect_eq(scene->placeholder_count, 3); // Two instances, and a part of the first.
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const SavedObject *object = &scene->objects.items[i];
        cr_expect_eq(object->problem, object->is_placeholder ? 0 : UNITY_NONE);
    }
}

Test(problems, the_sdks_prefab_is_a_gap_only_if_given_another_program) {
    add_yaml(MAIN,
        SDK_INSTANCE(100) CHANGE(5, "m_Name", "Spawn", 0)
        SDK_INSTANCE(200)
        "    - target: {fileID: 6, guid: 0a}\n      propertyPath: programSource\n"
        "      objectReference: {fileID: 11400000, guid: ${Assets/Mine.asset}}\n");
    const UdonScene *scene = load_scene(MAIN);
    cr_assert_eq(scene->problems.count, 2);
    cr_expect_str_eq(scene->objects.items[0].name, "Spawn");
    cr_expect_eq(scene->problems.items[0].kind, UDON_SCENE_SDK_ASSET);
    cr_expect_str_eq(scene->problems.items[0].name, "VRCWorld");
    cr_expect_eq(scene->problems.items[1].kind, UDON_SCENE_MISSING_PREFAB);
}

Test(problems, a_behaviour_with_no_program_tells_what_its_source_does) {
    add_yaml("Assets/Lamp.asset", "--- !u!114 &1\nMonoBehaviour:\n  sourceCsScript: {fileID: 0}\n"
                                  "  behaviourSyncMode: 1\n  scriptID: -42\n");
    world_add_file(&world, "Assets/Quiz.cs", "");
    add_yaml(MAIN, OBJECT(1, 2, "Table", 0, "")
        BEHAVIOUR(10, 1, "${Assets/Lamp.asset}")
        BEHAVIOUR(11, 1, "${Assets/Lamp.asset}")
        BEHAVIOUR(12, 1, "${Assets/Quiz.asset}")
        BEHAVIOUR(13, 1, INTERACT_TOGGLE)
        BEHAVIOUR(14, 1, "${Assets/Other.asset}") "  _syncMethod: 1\n"
        SCRIPT(15, 1, "${Assets/Quiz.cs}") "  _udonSharpBackingUdonBehaviour: {fileID: 12}\n");
    const UdonScene *scene = load_scene(MAIN);
    const SavedBehaviour *behaviours = scene->behaviours.items;
    cr_assert_eq(scene->problems.count, 4);
    cr_expect_eq(problem_of(scene, 0)->count, 2);
    cr_expect_str_eq(problem_of(scene, 0)->key, world_guid(&arena, "Assets/Lamp.asset"));
    cr_expect_str_eq(behaviours[0].script_name, "Lamp");
    cr_expect(behaviours[0].has_script_id && behaviours[0].script_id == -42);
    cr_expect_not(behaviours[0].may_be_networked);
    cr_expect_str_eq(problem_of(scene, 2)->name, "Quiz");
    cr_expect(behaviours[2].may_be_networked && !behaviours[2].has_script_id);
    cr_expect_eq(problem_of(scene, 3)->kind, UDON_SCENE_SDK_ASSET);
    cr_expect_not(behaviours[3].may_be_networked);
    cr_expect_str_eq(problem_of(scene, 4)->name, "program on Table");
    cr_expect_not(behaviours[4].may_be_networked);
}

Test(problems, a_link_to_another_sources_program_is_not_followed) {
    add_behaviour("Door", "");
    add_yaml("Assets/Lamp.asset", "--- !u!114 &1\nMonoBehaviour:\n  m_Name: Lamp\n");
    add_yaml(MAIN, INSTANCE(7, DOOR, 0)
        "    - target: {fileID: 4, guid: 0a}\n      propertyPath: programSource\n"
        "      objectReference: {fileID: 11400000, guid: ${Assets/Lamp.asset}}\n");
    const UdonScene *scene = load_scene(MAIN);
    cr_assert_null(scene->behaviours.items[0].program);
    expect_words(problem_of(scene, 0)->message, "Assets/Lamp.asset: it has never been compiled");
}

Test(problems, only_an_instance_that_overrides_an_old_table_is_upgraded_again) {
    add_behaviour("Door",
        "___UdonSharpBehaviourVersion___: %System.Int32, 0\n"
        ".inspector ___UdonSharpBehaviourVersion___, 2\n"
        "___UdonSharpBehaviourPersistDataFromUpgrade___: %System.Boolean, false\n"
        ".inspector ___UdonSharpBehaviourPersistDataFromUpgrade___, true\n");
    add_yaml("Assets/Sharp.prefab", INSTANCE(64, DOOR, 0) ALIAS(1, 65, 64, 1) ALIAS(114, 68, 64, 4)
        SCRIPT(14, 65, "0b") "  _udonSharpBackingUdonBehaviour: {fileID: 68}\n");
    add_yaml(MAIN, INSTANCE(100, "Assets/Sharp.prefab", 0) INSTANCE(200, "Assets/Sharp.prefab", 0)
        CHANGE(68, "publicVariablesUnityEngineObjects.Array.size", "1", 0));
    const UdonScene *scene = load_scene(MAIN);
    cr_expect_not(scene->behaviours.items[0].awaits_upgrade);
    cr_expect(scene->behaviours.items[1].awaits_upgrade);
}
// clang-format on

Test(problems, a_meta_file_names_what_is_lost) {
    world_add_file(&world, "Assets/Tree.fbx", "");
    add_yaml(MAIN, INSTANCE(7, "Assets/Tree.fbx", 0));
    open_project();
    cr_assert_eq(remove(in_project("Assets/Tree.fbx")), 0);
    const UdonSceneProblem *problem = load_scene(MAIN)->problems.items;
    cr_expect_eq(problem->kind, UDON_SCENE_MISSING_MODEL);
    expect_words(problem->message, "Assets/Tree.fbx: only its .meta file is here");
}

Test(problems, merge_conflicts_are_named_with_their_line) {
    static const char conflict[] = "--- !u!29 &1\nSettings:\n<<<<<<< HEAD\r\n  a: 1\n=======\n"
                                   "  a: 2\n>>>>>>> theirs\n" OBJECT(2, 3, "Box", 0, "");
    add_behaviour("Door", "");
    add_yaml("Assets/Programs/Door.asset", conflict);
    add_yaml("Assets/Box.prefab", conflict);
    world_add_scene(&world, MAIN, INSTANCE(7, "Assets/Box.prefab", 0));
    const UdonScene *scene = load_scene(MAIN);
    cr_assert_eq(scene->problems.count, 2);
    expect_words(scene->problems.items[0].message, "Box.prefab:5: the file has merge-conflict");
    expect_words(scene->problems.items[1].message, "Door.asset:5: the file has merge-conflict");
    add_yaml(MAIN, conflict);
    cr_expect_null(try_scene(MAIN));
    expect_words(error.message, "Main.unity:5: the file has merge-conflict");
}
