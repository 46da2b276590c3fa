#include "model/udon/load/hooks.h"

#include "model/udon/load/format/csharp.h"

#include <udonsim/file.h>

#include <string.h>

// The hooks of Unity, the SDK, UdonSharp and ClientSim do nothing that is not simulated. Before the
// SDK came as packages, it lay in Assets.
static bool is_platform_script(const char *relative) {
    static const char *const folders[] = {"/com.unity.",
                                          "/com.vrchat.",
                                          "/VRCSDK/",
                                          "/ClientSim/",
                                          "/Udon/Editor/UdonEditorManager.cs",
                                          "/UdonSharp/Editor/"};
    for (uint32_t i = 0; i < US_COUNT(folders); i++) {
        if (strstr(relative, folders[i]) != NULL) {
            return true;
        }
    }
    return false;
}

static bool declares_hook(UsArena *scratch, const char *path) {
    static const char *const words[] = {"IProcessSceneWithReport", "PostProcessScene",
                                        "PostProcessSceneAttribute",
                                        "IVRCSDKBuildRequestedCallback"};
    UsError ignored;
    size_t size = 0;
    const char *text = us_read_file(scratch, path, UNITY_SCRIPT_SIZE_MAX, &size, &ignored);
    for (uint32_t i = 0; text != NULL && i < US_COUNT(words); i++) {
        if (strstr(text, words[i]) != NULL) { // Few scripts are worth scanning.
            const CsharpTokens tokens = csharp_scan(scratch, text);
            if (csharp_has_word(&tokens, words[i])) {
                return true;
            }
        }
    }
    return false;
}

// The folder with the nearest package.json; else the one that holds the hook's Editor folder, or
// the hook itself. A folder called Scripts is only part of a package.
static const char *package_of(const UnityProject *project, UsArena *arena, const char *hook) {
    const char *package = us_path_folder(arena, hook);
    for (const char *folder = package; us_starts_with(folder, project->root);
         folder = us_path_folder(arena, folder)) {
        if (us_file_info(us_path_join(arena, folder, "package.json")).is_regular &&
            (project->is_bare || !us_same(folder, project->root))) {
            return folder;
        }
        if (us_same(folder, project->root)) {
            break;
        }
        if (us_same(us_path_name(folder), "Editor")) {
            package = us_path_folder(arena, folder);
        }
    }
    const char *above = us_path_folder(arena, package);
    const bool is_part = us_same(us_path_name(package), "Scripts") &&
                         strlen(above) > strlen(project->root) &&
                         !us_same(us_path_name(above), "Assets");
    return is_part ? above : package;
}

static void find_hooks(UnityProject *project) {
    UsArena scratch = {0};
    for (uint32_t i = 0; i < project->script_paths.count; i++) {
        const char *path = project->script_paths.items[i];
        if (!is_platform_script(path + strlen(project->root)) && declares_hook(&scratch, path)) {
            US_PUSH(project->arena, project->hooked_folders,
                    us_format(project->arena, "%s/", package_of(project, &scratch, path)));
        }
        us_arena_reset(&scratch);
    }
    us_arena_free(&scratch);
    project->knows_hooks = true;
}

bool unity_has_build_hook(UnityProject *project, const char *path) {
    if (!project->knows_hooks) {
        find_hooks(project);
    }
    for (uint32_t i = 0; i < project->hooked_folders.count; i++) {
        if (us_starts_with(path, project->hooked_folders.items[i])) {
            return true;
        }
    }
    return false;
}
