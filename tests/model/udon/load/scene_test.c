// Scenes and prefabs: what they flatten to, and how bad ones are refused.
#include "tests/model/udon/load/fixture.h"

#include <string.h>

#define DOOR "Assets/Prefabs/Door.prefab"
#define MAIN "Assets/Main.unity"

TestSuite(scene, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

// A house is a door with a proxy added, and a porch. Within it, id N of the door is N ^ 64.
// clang-format off
static const char house[] =
    OBJECT(10, 11, "House", 0, "{fileID: 13}, {fileID: 66}")
    INSTANCE(64, DOOR, 11)
        CHANGE(1, "m_Name", "Front", 0)
        CHANGE(4, "_syncMethod", "2", 0)
        CHANGE(2, "m_LocalPosition.x", "1.5", 0)
        CHANGE(999, "m_Name", "Gone", 0)
        "    m_RemovedComponents:\n    - {fileID: 3, guid: 0a, type: 3}\n"
    ALIAS(1, 65, 64, 1) ALIAS(4, 66, 64, 2) ALIAS(114, 68, 64, 4)
    OBJECT(12, 13, "Porch", 11, "")
    SCRIPT(14, 65, "${Assets/Door.cs}")
        "  _udonSharpBackingUdonBehaviour: {fileID: 68}\n"
        "  codes: 01000000feffffff\n"
        "  lamps:\n  - {fileID: 12}\n"
        "  template: {fileID: 4, guid: ${" DOOR "}, type: 3}\n";

static const char street[] =
    INSTANCE(100, "Assets/House.prefab", 0)
        CHANGE(66, "m_LocalPosition.x", "-4", 0)
        CHANGE(68, "m_Enabled", "0", 0)
        CHANGE(14, "codes.Array.data[2]", "9", 0)
        CHANGE(14, "codes.Array.size", "3", 0)
        CHANGE(14, "lamps.Array.size", "2", 0)
        CHANGE(14, "lamps.Array.data[1]", "", 20)
        CHANGE(14, "lamps.Array.data[7]", "", 20)
        CHANGE(14, "added.later", "'yes: it is'", 0)
    INSTANCE(200, "Assets/House.prefab", 0)
        CHANGE(10, "m_Name", "Ruin", 0)
        "    m_RemovedGameObjects:\n    - {fileID: 12, guid: 0a, type: 3}\n"
    ALIAS(4, 101, 100, 11) ALIAS(114, 102, 100, 68)
    OBJECT(20, 21, "Bell", 101, "")
    SCRIPT(22, 20, "4e29b1a8efbd4b44bb3f3716e73f07ff")
        "  m_OnClick:\n    m_PersistentCalls:\n      m_Calls:\n"
        "      - m_Target: {fileID: 102}\n        m_MethodName: SendCustomEvent\n"
        "        m_Arguments:\n          m_StringArgument: Ring\n"
    "--- !u!1660057539 &9\nSceneRoots:\n  m_Roots:\n  - {fileID: 200}\n  - {fileID: 100}\n";

static const char ruins[] =
    INSTANCE(100, "Assets/Absent.prefab", 0) CHANGE(5, "m_Name", "Statue", 0)
    INSTANCE(200, "Assets/Absent.prefab", 0)
    INSTANCE(300, "Assets/Tree.fbx", 0)
    INSTANCE(400, "Assets/Pointer.prefab", 0)
    INSTANCE(500, DOOR, 0)
    ALIAS(114, 101, 100, 6) ALIAS(1, 301, 300, 919132149155446097) ALIAS(1, 501, 500, 77)
    OBJECT(20, 21, "User", 0, "")
    SCRIPT(22, 20, "0b")
        "  statue: {fileID: 101}\n  tree: {fileID: 301}\n  deleted: {fileID: 501}\n";
// clang-format on

static const UdonScene *load_street(void) {
    add_behaviour("Door", "speed: %System.Single, 0\n.inspector speed, 2.5\n"
                          "hinge: %UnityEngine.Transform, null\n.inspector hinge, &2\n");
    world_add_file(&world, "Assets/Door.cs", "");
    add_yaml("Assets/House.prefab", house);
    add_yaml(MAIN, street);
    return load_scene(MAIN);
}

// Each object as PARENT:NAME(COMPONENTS).
static const char *outline(const UdonScene *scene) {
    UsText text = {.arena = &arena};
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const SavedObject *object = &scene->objects.items[i];
        us_text_format(&text, "%d:%s(", (int32_t)object->parent, object->name);
        for (uint32_t c = 1; c < object->components.count; c++) {
            us_text_format(&text, c > 1 ? " %s" : "%s",
                           scene->components.items[object->components.items[c]].name);
        }
        us_text_add(&text, ") ");
    }
    return us_text_string(&text);
}

static const UnityProperty *properties_of(const UdonScene *scene, uint32_t object, uint32_t nth) {
    return scene->components.items[scene->objects.items[object].components.items[nth]].properties;
}

static void expect_refused(const char *text, const char *cause) {
    world_add_file(&world, MAIN, text);
    cr_expect_null(try_scene(MAIN));
    expect_words(error.message, MAIN);
    expect_words(error.message, cause);
}

Test(scene, nested_prefabs_flatten_and_the_outermost_override_wins) {
    const UdonScene *scene = load_street();
    cr_assert_str_eq(outline(scene), "-1:Ruin() 0:Front(UdonBehaviour Door) -1:House() 2:Porch() "
                                     "2:Front(UdonBehaviour Door) 2:Bell(Button) ");
    cr_expect_eq(scene->problems.count, 0);
    cr_expect_eq(unity_float(properties_of(scene, 1, 0), "m_LocalPosition.x"), 1.5);
    cr_expect_eq(unity_real(properties_of(scene, 4, 0), "m_LocalPosition.x"), -4);
    const SavedBehaviour *doors = scene->behaviours.items;
    cr_expect_eq(doors[0].program, doors[1].program);
    cr_expect_eq(doors[1].sync, UDON_SCENE_SYNC_CONTINUOUS);
    cr_expect(scene->components.items[doors[0].component].is_enabled);
    cr_expect_not(scene->components.items[doors[1].component].is_enabled);
}

Test(scene, a_variable_table_refers_into_its_own_instance) {
    const UdonScene *scene = load_street();
    for (uint32_t i = 0; i < 2; i++) {
        const SavedBehaviour *door = &scene->behaviours.items[i];
        cr_assert_eq(door->variables.count, 2);
        cr_expect_str_eq(door->variables.items[0].name, "speed");
        cr_expect_str_eq(door->variables.items[0].type, "System.Single");
        cr_expect_eq(door->variables.items[0].value->real, 2.5);
        const UnityReference hinge =
            udon_listed_external(unity_get(scene->components.items[door->component].properties,
                                           "publicVariablesUnityEngineObjects"),
                                 door->variables.items[1].value);
        cr_expect_eq(hinge.kind, UNITY_REFERENCE_COMPONENT);
        cr_expect_eq(hinge.index, scene->objects.items[door->object].transform);
    }
}

Test(scene, a_proxy_holds_overridden_fields_and_arrays) {
    const UdonScene *scene = load_street();
    const SavedComponent *proxy = &scene->components.items[scene->behaviours.items[1].proxy];
    cr_expect_eq(proxy->kind, UNITY_KIND_UDON_SHARP_PROXY);
    cr_expect_eq(proxy->behaviour, 1);
    cr_expect_str_eq(unity_text(proxy->properties, "added.later"), "yes: it is");
    const UnityProperty *codes =
        unity_array(&arena, unity_get(proxy->properties, "codes"), 4, true);
    cr_assert_eq(unity_count(codes), 3);
    cr_expect_eq(unity_integer(&codes->items[1], ""), -2);
    cr_expect_eq(unity_integer(&codes->items[2], ""), 9);
    const UnityProperty *lamps = unity_get(proxy->properties, "lamps");
    cr_assert_eq(unity_count(lamps), 2);
    cr_expect_eq(unity_reference(&lamps->items[0], "").index, 3);
    cr_expect_eq(unity_reference(&lamps->items[1], "").index, 5);
    const UnityProperty *removed = unity_get(properties_of(scene, 1, 2), "lamps");
    cr_expect_eq(unity_reference(&removed->items[0], "").kind, UNITY_REFERENCE_NULL);
}

Test(scene, a_button_and_a_template_resolve) {
    const UdonScene *scene = load_street();
    const UnityProperty *call =
        unity_get(properties_of(scene, 5, 1), "m_OnClick.m_PersistentCalls.m_Calls")->items;
    cr_expect_eq(unity_reference(call, "m_Target").index, scene->behaviours.items[1].component);
    cr_expect_str_eq(unity_text(call, "m_Arguments.m_StringArgument"), "Ring");

    const UnityReference asset = unity_reference(properties_of(scene, 4, 2), "template");
    cr_assert_eq(asset.kind, UNITY_REFERENCE_ASSET);
    UnityProject *project = open_project();
    const UdonScene *prefab =
        udon_scene_load(&arena, project, unity_project_path(project, asset.guid), &error);
    cr_expect_eq(udon_scene_target(prefab, asset).index, prefab->behaviours.items[0].component);
}

Test(scene, crlf_and_a_byte_order_mark_change_nothing) {
    const char *clean = outline(load_street());
    UsStrings paths = {0};
    cr_assert(us_find_files(&arena, in_project(""), "", &paths, &error));
    for (uint32_t i = 0; i < paths.count; i++) {
        size_t size = 0;
        const char *text = us_read_file(&arena, paths.items[i], 1 << 20, &size, &error);
        UsText saved = {.arena = &arena};
        us_text_add(&saved, "\xef\xbb\xbf");
        for (size_t c = 0; c < size; c++) {
            us_text_add(&saved, text[c] == '\n' ? "\r" : "");
            us_text_add_char(&saved, text[c]);
        }
        cr_assert(us_write_file(paths.items[i], saved.chars, saved.length, &error));
    }
    const UdonScene *scene = load_scene(MAIN);
    cr_expect_str_eq(outline(scene), clean);
    cr_expect_eq(scene->problems.count, 0);
    cr_expect_eq(scene->behaviours.items[0].variables.count, 2);
}

Test(scene, text_with_an_emoji_loads_in_either_of_unitys_spellings) {
    add_yaml(MAIN, OBJECT(1, 2, "\"\\uD83D\\uDE00 \\U0001F600 \\\\uD83D\"", 0, ""));
    cr_expect_str_eq(load_scene(MAIN)->objects.items[0].name,
                     "\xf0\x9f\x98\x80 \xf0\x9f\x98\x80 \\uD83D");
}

Test(scene, what_is_absent_is_reported_and_never_taken_for_null) {
    add_behaviour("Door", "");
    world_add_file(&world, "Assets/Tree.fbx", "");
    world_add_file(&world, "Assets/Pointer.prefab", "version https://git-lfs.github.com/spec/v1\n");
    add_yaml(MAIN, ruins);
    open_project();
    cr_assert_eq(remove(in_project(world_compiled_path(&arena, "Door"))), 0);
    const UdonScene *scene = load_scene(MAIN);
    cr_assert_str_eq(outline(scene), "-1:User(MonoBehaviour) -1:Statue() -1:Missing Prefab() "
                                     "-1:Tree() -1:Pointer() -1:Door(BoxCollider UdonBehaviour) ");
    const UnityProperty *user = properties_of(scene, 0, 1);
    cr_expect_eq(unity_reference(user, "statue").kind, UNITY_REFERENCE_MISSING);
    cr_expect_eq(unity_reference(user, "tree").kind, UNITY_REFERENCE_OBJECT);
    cr_expect_eq(unity_reference(user, "deleted").kind, UNITY_REFERENCE_NULL);
    cr_assert_eq(scene->problems.count, 4);
    cr_expect_eq(scene->problems.items[0].count, 2);
    expect_words(scene->problems.items[0].message, "is not in the project");
    cr_expect_eq(scene->problems.items[1].kind, UDON_SCENE_UNREAD_MODEL);
    expect_words(scene->problems.items[2].message, "Pointer.prefab: this is a Git LFS pointer");
    cr_expect_null(scene->behaviours.items[0].program);
    expect_words(scene->problems.items[scene->behaviours.items[0].problem].message,
                 "Door.asset: it has never been compiled");
}

Test(scene, a_damaged_variable_table_takes_only_its_behaviour_out) {
    add_behaviour("Door", "");
    world_add_scene(&world, MAIN,
                    INSTANCE(7, DOOR, 0)
                        CHANGE(4, "serializedPublicVariablesBytesString", "Ai8A", 0));
    const UdonScene *scene = load_scene(MAIN);
    cr_expect_not_null(scene->behaviours.items[0].program);
    cr_expect_null(scene->behaviours.items[1].program);
    expect_words(scene->problems.items[scene->behaviours.items[1].problem].message,
                 "variables on \"Door\" cannot be read");
}

Test(scene, a_package_with_its_own_assets_folder_is_not_the_project) {
    world_add_file(&world, "ProjectSettings/ProjectVersion.txt", "");
    add_behaviour("Door", "");
    world_add_scene(&world, "Packages/kit/Assets/Demo.unity", "");
    const char *root = open_project()->root;
    const char *path = in_project("Packages/kit/Assets/Demo.unity");
    cr_expect_str_eq(unity_project_open(&arena, path, &error)->root, root);
    cr_expect_null(unity_project_open(&arena, in_project("Nowhere.unity"), &error));
    expect_words(error.message, "Nowhere.unity: there is no such file");
}

Test(scene, unreadable_files_say_what_to_do) {
    expect_refused("version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
    expect_refused("", "not a whole Unity scene");
    expect_refused(WORLD_YAML_START "--- !u!1 &1\nGameObject:\n  m_Name: a\n  b: {fileID: 1",
                   "the file is damaged");
    expect_refused(WORLD_YAML_START "--- !u!1 &1\nGameObject:\n  m_Name: a\n  b: c: d\n",
                   "Main.unity:6: ");
    expect_refused(WORLD_YAML_START OBJECT(1, 2, "Orphan", 8, ""), "cut short or badly merged");
    expect_refused(WORLD_YAML_START OBJECT(1, 2, "Loop", 2, ""), "form a cycle");
    cr_assert(us_write_file(in_project(MAIN), "\0\0\0\x16\0\0\0\0", 8, &error));
    cr_expect_null(try_scene(MAIN));
    expect_words(error.message, "Force Text");
}

Test(scene, deep_nesting_and_huge_arrays_are_refused) {
    const size_t depth = 100000;
    char *brackets = memset(us_alloc(&arena, depth + 1), '[', depth);
    expect_refused(us_format(&arena, "%s--- !u!1 &1\nGameObject: %s", WORLD_YAML_START, brackets),
                   "nested more than 64 deep");
    add_behaviour("Door", "");
    expect_refused(WORLD_YAML_START INSTANCE(7, DOOR, 0)
                       CHANGE(4, "list.Array.size", "2000000000", 0),
                   "huge array size");
}

Test(scene, a_cycle_of_prefabs_is_refused) {
    add_yaml("Assets/A.prefab", OBJECT(1, 2, "A", 0, "") INSTANCE(8, "Assets/B.prefab", 2));
    add_yaml("Assets/B.prefab", OBJECT(1, 2, "B", 0, "") INSTANCE(8, "Assets/A.prefab", 2));
    cr_expect_null(try_scene("Assets/A.prefab"));
    expect_words(error.message, "B.prefab: the prefab contains itself, by way of");
}

static void add_nest(uint32_t depth, uint32_t width) {
    for (uint32_t level = 0; level <= depth; level++) {
        UsText yaml = {.arena = &arena};
        us_text_add(&yaml, OBJECT(1, 2, "Box", 0, ""));
        for (uint32_t i = 1; level < depth && i <= width; i++) {
            us_text_format(&yaml,
                           "--- !u!1001 &%u\nPrefabInstance:\n"
                           "  m_Modification: {m_TransformParent: {fileID: 2}}\n"
                           "  m_SourcePrefab: {fileID: 1, guid: ${Assets/%u.prefab}}\n",
                           100 + i, level + 1);
        }
        add_yaml(us_format(&arena, "Assets/%u.prefab", level), us_text_string(&yaml));
    }
}

Test(scene, exponential_and_endless_nests_are_refused_unexpanded) {
    add_nest(3, 4);
    cr_expect_eq(load_scene("Assets/0.prefab")->objects.count, 1 + 4 + 16 + 64);
    add_nest(40, 4);
    cr_expect_null(try_scene("Assets/0.prefab"));
    expect_words(error.message, "over a million objects");
    add_nest(70, 1);
    cr_expect_null(try_scene("Assets/0.prefab"));
    expect_words(error.message, "nested more than 64 deep");
    cr_expect_lt(arena.bytes_handed, 16 << 20);
}
