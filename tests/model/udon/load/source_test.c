// What a program's source tells: whether the program is stale, and whether a build hook is near.
#include "model/udon/load/hooks.h"
#include "tests/model/udon/load/fixture.h"

TestSuite(source, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

#define WAIT "UnityEngineTime.__get_time__SystemSingle"

static const char compiled[] = "score: %System.Int32, 0\n.sync score, none\n"
                               "speed: %System.Single, 0\n.export speed\n"
                               ".export _start\n_start:\nEXTERN, \"" WAIT "\", speed\n"
                               ".export __0_Add\n__0_Add:\nJUMP, 0xFFFFFFFC\n";

static void expect_difference(const char *source, const char *words) {
    const UdonProgram *program = load_program("Door");
    cr_assert_eq(program->status, UDON_PROGRAM_LOADED);
    cr_expect_eq(program->is_stale, words != NULL, "%s: %s", source,
                 program->is_stale ? program->stale_reason : "it is taken for fresh");
    if (words != NULL) {
        expect_words(program->stale_reason, words);
    }
}

#define SCORE "[UdonSynced] int score; "
#define REST "public float speed = 1f; void Start() {} public void Add(int n) { score += n; } "
#define CLASS(members) "class Door : UdonSharpBehaviour { " members "}"

Test(source, a_script_is_stale_only_if_its_declarations_differ) {
    static const char *const cases[][2] = {
        {CLASS(SCORE REST), NULL},
        {CLASS(SCORE REST "int[] added = {1, 2}; "), "lacks the field added"},
        {CLASS(SCORE REST "public override void Interact() {} "), "lacks the method Interact"},
        {CLASS("int score; " REST), "script does not sync score"},
        {CLASS(SCORE "[UdonSynced] " REST), "program does not sync speed"},
        {CLASS(SCORE "public void Add(int n) {} "), "no longer has speed"},
        {CLASS(SCORE "float speed; "), "no longer has Add"},
        {CLASS(SCORE REST "const int a = 1; static int b; int C => 1; int D { get; set; } "), NULL},
        {CLASS(SCORE REST "enum E { F } void Hidden() { int local; } "), NULL},
        {CLASS(SCORE REST "\n#if UNITY_EDITOR\nint gizmo;\n#endif\n"), NULL},
        {CLASS(SCORE REST "// int a;\n/* int b; */ "), NULL},
        {CLASS("void F() { G(\"}\\\"\", '}', @\"\\\", $\"{H(\"}\")}\"); } int z; " SCORE REST),
         "lacks the field z"},
        {"class Door : Base { }", NULL},
        {"partial " CLASS(""), NULL},
        {"class Helper { int other; } " CLASS(SCORE REST), NULL},
        {"class Door : UdonSharpBehaviour { int cut", NULL},
    };
    add_behaviour("Door", compiled);
    add_yaml("Assets/Programs/Door.asset",
             "--- !u!114 &1\nMonoBehaviour:\n"
             "  sourceCsScript: {fileID: 11500000, guid: ${Assets/Door.cs}, type: 3}\n");
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        world_add_file(&world, "Assets/Door.cs", cases[i][0]);
        expect_difference(cases[i][0], cases[i][1]);
    }
}

#define EVENTS ".export _start .export __0_Add "
#define SYNC ".sync score, none "

Test(source, a_graph_is_stale_only_if_its_events_calls_or_synced_variables_differ) {
    static const char *const cases[][2] = {
        {EVENTS SYNC "PUSH, other COPY EXTERN, \"" WAIT "\"", NULL},
        {"", NULL},
        {EVENTS SYNC ".export _interact", "lacks _interact"},
        {SYNC ".export _start", "graph has no event __0_Add"},
        {EVENTS, "graph does not sync score"},
        {EVENTS SYNC ".sync speed, none", "program does not sync speed"},
        {EVENTS SYNC "EXTERN, \"A.__B__C\"", "never calls A.__B__C"},
    };
    add_behaviour("Door", compiled);
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        add_yaml("Assets/Programs/Door.asset",
                 us_format(&arena, "--- !u!114 &1\nMonoBehaviour:\n  udonAssembly: '%s'\n",
                           cases[i][0]));
        expect_difference(cases[i][0], cases[i][1]);
    }
    world_add_scene(&world, "Assets/Main.unity", "");
    cr_expect_eq(load_scene("Assets/Main.unity")->problems.items[0].kind, UDON_SCENE_STALE_PROGRAM);
}

Test(source, a_build_hook_covers_its_own_package) {
    static const struct {
        const char *path;
        const char *text;
        bool is_covered;
    } files[] = {
        {"Packages/kit/package.json", "{}", true},
        {"Packages/kit/Tools/Editor/Hook.cs", "class H : IProcessSceneWithReport {}", true},
        {"Packages/kit/Runtime/Door.cs", "", true},
        {"Packages/kit-two/Door.cs", "// [PostProcessScene]\nvoid OnPostProcessScene();", false},
        {"Packages/com.vrchat.worlds/Hook.cs", "[PostProcessScene]", false},
        {"Assets/UdonSharp/Editor/Hook.cs", ": IVRCSDKBuildRequestedCallback", false},
        {"Assets/Tv/Scripts/Editor/Deep/Hook.cs", "[PostProcessScene(1)]", true},
        {"Assets/Tv/Graphs/Remote.asset", "", true},
        {"Assets/Programs/Editor/Hook.cs", ": IVRCSDKBuildRequestedCallback", true},
        {"Assets/Scripts/Mine.cs", "", false},
    };
    for (uint32_t i = 0; i < US_COUNT(files); i++) {
        world_add_file(&world, files[i].path, files[i].text);
    }
    add_behaviour("Door", "");
    UnityProject *project = open_project();
    for (uint32_t i = 0; i < US_COUNT(files); i++) {
        const char *path = us_path_join(&arena, project->root, files[i].path);
        cr_expect_eq(unity_has_build_hook(project, path), files[i].is_covered, "%s", path);
    }
    cr_expect(load_program("Door")->has_build_hook);
}
