#include "tests/model/udon/load/fixture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

UsArena arena;
UsError error;
WorldBuilder world;

void fixture_start(void) {
    world = (WorldBuilder){.arena = &arena};
}

const char *in_project(const char *path) {
    return us_format(&arena, BINARY_DIR "/udon-load-%" PRIu64 "/%s", us_process_id(), path);
}

const char *in_worlds(const char *path) {
    const char *folder = getenv("UDONSIM_WORLDS");
    if (folder == NULL) {
        fputs("Skipped a test of public projects: UDONSIM_WORLDS names no folder.\n", stderr);
        cr_skip_test("UDONSIM_WORLDS is not set");
    }
    return us_path_join(&arena, folder, path);
}

static void remove_tree(const char *path) {
    UsStrings names = {0};
    if (us_file_info(path).is_folder && us_list_folder(&arena, path, &names, &error)) {
        for (uint32_t i = 0; i < names.count; i++) {
            remove_tree(us_path_join(&arena, path, names.items[i]));
        }
    }
    remove(path);
}

void fixture_finish(void) {
    remove_tree(in_project(""));
    us_arena_free(&arena);
}

void add_behaviour(const char *name, const char *assembly) {
    cr_assert(world_add_behaviour(&world, name, assembly, &error), "%s", error.message);
}

void add_yaml(const char *path, const char *documents) {
    world_add_file(&world, path, us_format(&arena, "%s%s", WORLD_YAML_START, documents));
}

UnityProject *open_project(void) {
    cr_assert(world_write(&world, in_project(""), &error), "%s", error.message);
    world.files.count = 0;
    UnityProject *project = unity_project_open(&arena, in_project(""), &error);
    cr_assert_not_null(project, "%s", error.message);
    return project;
}

const UdonProgram *load_program(const char *name) {
    return udon_program_load(open_project(), in_project(world_compiled_path(&arena, name)));
}

const UdonScene *try_scene(const char *path) {
    return udon_scene_load(&arena, open_project(), in_project(path), &error);
}

const UdonScene *load_scene(const char *path) {
    const UdonScene *scene = try_scene(path);
    cr_assert_not_null(scene, "%s", error.message);
    return scene;
}

void expect_words(const char *message, const char *words) {
    cr_expect(message != NULL && strstr(message, words) != NULL, "\"%s\" lacks \"%s\"",
              message != NULL ? message : "", words);
}
