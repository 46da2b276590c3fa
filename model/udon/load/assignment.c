#include "model/udon/load/assignment.h"

#include "model/udon/load/problems.h"
#include "model/udon/load/sdk.h"

// The link to the compiled asset goes stale whenever that is regenerated; its file name does not.
// So the link is the second choice, and none at all if it leads to another source's program.
static const char *find_compiled(UsArena *arena, const UnityProject *project, const char *source,
                                 const char *link) {
    const char *named = unity_project_compiled_path(project, source);
    const char *linked = unity_project_path(project, link);
    if (named != NULL || linked == NULL) {
        return named;
    }
    const bool is_anothers = unity_project_path(project, source) != NULL &&
                             unity_project_path(project, unity_asset_name(arena, linked)) != NULL;
    return is_anothers ? NULL : linked;
}

// Null if neither the source nor the proxy's script is in the project.
static const char *known_name(const UdonScene *scene, const SavedBehaviour *behaviour,
                              const UdonSourceAsset *source) {
    const char *proxy =
        behaviour->proxy != UNITY_NONE ? scene->components.items[behaviour->proxy].name : NULL;
    return source->name != NULL                                ? source->name
           : proxy != NULL && !us_same(proxy, "MonoBehaviour") ? proxy
                                                               : NULL;
}

static void explain_absence(UsArena *arena, const UnityProject *project, const char *object,
                            UdonAssignment *found) {
    UdonSceneProblem *problem = &found->problem;
    const char *sample = udon_sdk_local_asset(problem->key);
    if (*problem->key == '\0') {
        problem->kind = UDON_SCENE_NO_SOURCE;
        problem->name = "no program";
        problem->message = "an Udon Behaviour has no program source; give it one, or remove it";
    } else if (found->source->conflict != NULL) {
        problem->message = unity_project_relative(project, found->source->conflict);
    } else if (found->source->path != NULL) {
        problem->message =
            us_format(arena,
                      "%s: it has never been compiled here; open the project in Unity, let it "
                      "compile and save (which writes Assets/SerializedUdonPrograms/%s.asset)",
                      unity_project_relative(project, found->source->path), problem->key);
    } else if (sample != NULL) {
        problem->kind = UDON_SCENE_SDK_ASSET;
        problem->name = sample;
        problem->message = us_format(
            arena, "the SDK's program %s is not in the project; it is not networked", sample);
    } else {
        problem->message = us_format(
            arena,
            "the program on \"%.200s\" (GUID %.32s) is not in the project; " UDON_RESTORE_ADVICE
            ", then open the project in Unity and save",
            object, problem->key);
    }
}

UdonAssignment udon_find_assignment(UsArena *arena, UnityProject *project, const UdonScene *scene,
                                    const SavedBehaviour *behaviour) {
    const UnityProperty *fields = scene->components.items[behaviour->component].properties;
    const char *object = scene->objects.items[behaviour->object].name;
    const char *source = unity_reference(fields, "programSource").guid;
    const char *link = unity_reference(fields, "serializedProgramAsset").guid;
    UdonAssignment found = {
        .source = udon_source_asset(project, source),
        .problem = {.kind = UDON_SCENE_NO_PROGRAM, .key = *source != '\0' ? source : link}};
    found.problem.name = known_name(scene, behaviour, found.source);
    const char *path = find_compiled(arena, project, source, link);
    const UdonProgram *program = path != NULL ? udon_program_load(project, path) : NULL;
    if (program == NULL) {
        explain_absence(arena, project, object, &found);
    } else if (program->status == UDON_PROGRAM_LOADED) {
        found.program = program;
        found.problem.name = program->name;
    } else {
        found.problem.message = unity_project_relative(project, program->problem);
    }
    if (found.problem.name == NULL) {
        found.problem.name = us_format(arena, "program on %.200s", object);
    }
    return found;
}
