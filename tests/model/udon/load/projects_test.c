// Whole projects: the example world, and public ones from the folder that UDONSIM_WORLDS names.
#include "model/udon/load/format/encoding.h"
#include "tests/model/udon/load/fixture.h"

#include <string.h>

#define EXAMPLE SOURCE_DIR "/examples/world"

TestSuite(projects, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

// Versions of zlib compress differently, so a program is compared unpacked.
static const char *unpacked(const char *text) {
    const char *field = strstr(text, "CompressedBytes: ");
    if (field == NULL) {
        return text;
    }
    const char *hex = strchr(field, ' ') + 1;
    const char *rest = strchr(hex, '\n');
    UnityBytes packed;
    UnityBytes stream;
    cr_assert(unity_decode_hex(&arena, us_copy_chars(&arena, hex, (size_t)(rest - hex)), &packed));
    cr_assert(unity_gunzip(&arena, packed, 1 << 20, &stream, &error));
    return us_format(&arena, "%.*s%s%s", (int)(hex - text), text,
                     world_base64(&arena, stream.bytes, stream.size), rest);
}

static void expect_as_built(const char *folder) {
    cr_assert(world_add_sources(&world, folder, &error), "%s", error.message);
    UsStrings committed = {0};
    cr_assert(
        us_find_files(&arena, us_path_join(&arena, folder, "Assets"), "", &committed, &error));
    cr_expect_eq(committed.count, world.files.count);
    for (uint32_t i = 0; i < world.files.count; i++) {
        size_t size = 0;
        const char *path = us_path_join(&arena, folder, world.files.items[i].path);
        const char *text = us_read_file(&arena, path, 1 << 20, &size, &error);
        cr_expect(text != NULL && us_same(unpacked(text), unpacked(world.files.items[i].text)),
                  "%s is out of date: run build-world %s", path, folder);
    }
}

Test(projects, the_example_is_what_its_sources_build) {
    expect_as_built(EXAMPLE);
}

Test(projects, the_mended_example_is_what_its_sources_build) {
    expect_as_built(SOURCE_DIR "/examples/mended");
}

static UnityProject *open_path(const char *path) {
    UnityProject *project = unity_project_open(&arena, path, &error);
    cr_assert_not_null(project, "%s", error.message);
    return project;
}

static const UdonScene *load_path(const char *path) {
    const UdonScene *scene = udon_scene_load(&arena, open_path(path), path, &error);
    cr_assert_not_null(scene, "%s", error.message);
    return scene;
}

Test(projects, the_example_loads) {
    const UdonScene *scene = load_path(EXAMPLE "/Assets/Scenes/Main.unity");
    cr_expect_eq(scene->components.items[1].kind, UNITY_KIND_SCENE_DESCRIPTOR);
    cr_assert_eq(scene->behaviours.count, 9);
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        const SavedBehaviour *behaviour = &scene->behaviours.items[i];
        cr_assert_not_null(behaviour->program, "%s", behaviour->script_name);
        cr_expect_str_eq(behaviour->program->name, scene->objects.items[behaviour->object].name);
        cr_expect(udon_program_entry(behaviour->program, "_interact")->is_exported);
    }
}

Test(projects, every_public_program_loads) {
    static const struct {
        const char *name;
        uint32_t programs;
        uint32_t networked;
    } expected[] = {
        {"ClientSim-Enhanced", 68, 22},
        {"WouldYouRatherBlueprint", 57, 21},
        {"UdonSharp-Simple-to-Synced", 57, 14},
        {"Squid-Trials", 136, 42},
        {"Shuriken-Showdown", 66, 17},
        {"QvPen", 14, 8},
        {"bumpnbash", 149, 33},
        {"SmartObjectSync", 89, 30},
    };
    for (uint32_t i = 0; i < US_COUNT(expected); i++) {
        UnityProject *project = open_path(in_worlds(expected[i].name));
        uint32_t programs = 0;
        uint32_t networked = 0;
        for (uint32_t p = 0; p < project->program_paths.count; p++) {
            const UdonProgram *program =
                udon_program_load(project, project->program_paths.items[p]);
            cr_expect_neq(program->status, UDON_PROGRAM_UNREADABLE, "%s", program->problem);
            programs += program->status == UDON_PROGRAM_LOADED;
            networked += program->is_networked;
        }
        cr_expect_eq(programs, expected[i].programs, "%s: %u", expected[i].name, programs);
        cr_expect_eq(networked, expected[i].networked, "%s: %u", expected[i].name, networked);
        us_arena_reset(&arena);
    }
}

static uint32_t affected(const UdonScene *scene, UdonSceneProblemKind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->problems.count; i++) {
        count += scene->problems.items[i].kind == kind ? scene->problems.items[i].count : 0;
    }
    return count;
}

// The reference counts are of everything that Unity saves as an object: GameObjects, components,
// and a scene's settings and embedded assets, which the loader leaves out.
Test(projects, public_scenes_have_their_known_counts) {
    static const struct {
        const char *path;
        uint32_t saved; // 0 where there is no reference count.
        uint32_t settings;
        uint32_t behaviours;
        uint32_t without_program;
        uint32_t missing_prefabs;
    } expected[] = {
        {"WouldYouRatherBlueprint/Assets/VRChat Examples/UdonExampleScene.unity", 0, 0, 57, 0, 0},
        {"UdonSharp-Simple-to-Synced/Assets/Scenes/DemoScene.unity", 335, 5, 26, 0, 0},
        {"Squid-Trials/Assets/Scenes/VRCDefaultWorldScene.unity", 4069, 10, 199, 0, 0},
        {"Shuriken-Showdown/Assets/Scenes/VRCDefaultWorldScene.unity", 0, 0, 99, 1, 523},
        {"QvPen/Assets/QvPen/QvPen.unity", 4117, 6, 220, 1, 0},
    };
    for (uint32_t i = 0; i < US_COUNT(expected); i++) {
        const UdonScene *scene = load_path(in_worlds(expected[i].path));
        const uint32_t saved = scene->objects.count + scene->components.count -
                               2 * scene->placeholder_count + expected[i].settings;
        cr_expect(expected[i].saved == 0 || saved == expected[i].saved, "%s: %u", scene->path,
                  saved);
        cr_expect_eq(scene->behaviours.count, expected[i].behaviours);
        uint32_t without_program = 0;
        for (uint32_t b = 0; b < scene->behaviours.count; b++) {
            without_program += scene->behaviours.items[b].program == NULL;
        }
        cr_expect_eq(without_program, expected[i].without_program);
        cr_expect_eq(affected(scene, UDON_SCENE_MISSING_PREFAB), expected[i].missing_prefabs);
        us_arena_reset(&arena);
    }
}
