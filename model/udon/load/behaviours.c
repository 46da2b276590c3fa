#include "model/udon/load/behaviours.h"

#include "model/udon/load/format/encoding.h"
#include "model/udon/load/problems.h"

#include <string.h>

typedef struct Loader {
    UsArena *arena;
    UnityProject *project;
    UdonScene *scene;
    UdonProblemLog problems;
    UnityIndex tables; // By the address of their text, which a prefab's instances share.
} Loader;

typedef struct Table {
    UdonSceneVariables variables;
    const char *problem;
} Table;

// The link to the compiled asset goes stale whenever that is regenerated; its file name does not.
static const UdonProgram *find_program(const Loader *loader, const UnityProperty *fields,
                                       SavedBehaviour *behaviour, UsError *error) {
    const char *source = unity_reference(fields, "programSource").guid;
    const char *link = unity_reference(fields, "serializedProgramAsset").guid;
    const char *path = unity_project_compiled_path(loader->project, source);
    path = path != NULL ? path : unity_project_path(loader->project, link);
    if (path != NULL) {
        const UdonProgram *program = udon_program_load(loader->project, path);
        if (program->status == UDON_PROGRAM_LOADED) {
            return program;
        }
        us_fail(error, "%s", program->problem);
        return NULL;
    }
    const char *source_path = unity_project_path(loader->project, source);
    behaviour->has_no_source = *source == '\0' && *link == '\0';
    if (behaviour->has_no_source) {
        us_fail(error, "%s: an Udon Behaviour has no program source; give it one, or remove it",
                loader->scene->path);
    } else if (source_path != NULL) {
        us_fail(error,
                "%s: it has never been compiled here (there is no SerializedUdonPrograms/%s.asset);"
                " open the project in Unity and save",
                source_path, source);
    } else {
        us_fail(error,
                "%s: the program with GUID %.32s is not in the project; add the package that has "
                "it, then open the project in Unity and save",
                loader->scene->path, *source != '\0' ? source : link);
    }
    return NULL;
}

// The T of "UdonVariable`1[[T]]", or null. Each is copied once, however many variables have it.
static const char *variable_type(UsArena *arena, UnityIndex *types, const char *type) {
    const char *open = strstr(type, "[[");
    if (unity_index_get(types, (uintptr_t)type) == NULL && open != NULL &&
        us_ends_with(open + 2, "]]")) {
        unity_index_add(arena, types, (uintptr_t)type,
                        us_copy_chars(arena, open + 2, strlen(open) - 4));
    }
    return unity_index_get(types, (uintptr_t)type);
}

static bool decode_table(UsArena *arena, const char *text, UdonSceneVariables *variables,
                         UsError *error) {
    UnityBytes stream;
    if (!unity_decode_base64(arena, text, &stream)) {
        return us_fail(error, "its base64 text is damaged");
    }
    const UdonOdin *root = udon_odin_parse(arena, stream.bytes, stream.size, error);
    if (root == NULL) {
        return false;
    }
    const UdonOdin *list = udon_odin_field(root, "Variables");
    UnityIndex types = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        const UdonOdin *item = list->entries[i].value;
        const UdonSceneVariable variable = {udon_odin_name(udon_odin_field(item, "SymbolName")),
                                            variable_type(arena, &types, item->type),
                                            udon_odin_field(item, "Value")};
        if (variable.name != NULL && variable.type != NULL) {
            US_PUSH(arena, *variables, variable);
        }
    }
    return true;
}

static bool read_variables(Loader *loader, const UnityProperty *fields, SavedBehaviour *behaviour,
                           UsError *error) {
    const char *text = unity_text(fields, "serializedPublicVariablesBytesString");
    Table *table = unity_index_get(&loader->tables, (uintptr_t)text);
    if (table == NULL) {
        table = US_NEW(loader->arena, Table, 1);
        unity_index_add(loader->arena, &loader->tables, (uintptr_t)text, table);
        if (*text != '\0' && !decode_table(loader->arena, text, &table->variables, error)) {
            table->problem = us_copy_string(loader->arena, error->message);
        }
    }
    behaviour->variables = table->variables;
    return table->problem == NULL ||
           us_fail(error,
                   "%s: the table of public variables on \"%.200s\" cannot be read (%s); set them "
                   "again in Unity and save",
                   loader->scene->path, loader->scene->objects.items[behaviour->object].name,
                   table->problem);
}

static UdonSourceSync source_sync(const SavedBehaviour *behaviour) {
    return behaviour->program != NULL ? behaviour->program->source_sync : UDON_SOURCE_SYNC_ANY;
}

static UdonSceneSync own_sync(const UnityProperty *fields, UdonSourceSync source) {
    const int64_t method = unity_integer(fields, "_syncMethod");
    switch (source) {
    case UDON_SOURCE_SYNC_NONE: return UDON_SCENE_SYNC_NONE;
    case UDON_SOURCE_SYNC_CONTINUOUS: return UDON_SCENE_SYNC_CONTINUOUS;
    case UDON_SOURCE_SYNC_MANUAL: return UDON_SCENE_SYNC_MANUAL;
    default: break;
    }
    if (method >= UDON_SCENE_SYNC_NONE && method <= UDON_SCENE_SYNC_MANUAL) {
        return (UdonSceneSync)method;
    }
    return unity_flag(fields, "Reliable") ? UDON_SCENE_SYNC_MANUAL : UDON_SCENE_SYNC_CONTINUOUS;
}

static void add_behaviour(Loader *loader, uint32_t index) {
    SavedComponent *component = &loader->scene->components.items[index];
    SavedBehaviour behaviour = {.object = component->object,
                                .component = index,
                                .problem = UNITY_NONE,
                                .proxy = UNITY_NONE};
    UsError problem;
    const UdonProgram *program = find_program(loader, component->properties, &behaviour, &problem);
    const char *key = unity_reference(component->properties, "programSource").guid;
    behaviour.script_name = program != NULL ? program->name : key;
    UdonSceneProblem cause = {
        .key = key, .name = behaviour.script_name, .message = problem.message};
    if (program != NULL && read_variables(loader, component->properties, &behaviour, &problem)) {
        behaviour.program = program;
    } else {
        cause.kind = behaviour.has_no_source ? UDON_SCENE_NO_SOURCE : UDON_SCENE_NO_PROGRAM;
        behaviour.problem = udon_log_problem(&loader->problems, cause, behaviour.object);
    }
    if (program != NULL && program->is_source_newer) {
        us_fail(&problem, "%s: it is newer than its compiled program; recompile in Unity and save",
                program->source_path);
        cause.kind = UDON_SCENE_NEWER_SOURCE;
        udon_log_problem(&loader->problems, cause, behaviour.object);
    }
    behaviour.sync = own_sync(component->properties, source_sync(&behaviour));
    behaviour.may_be_networked = behaviour.sync != UDON_SCENE_SYNC_NONE;
    component->behaviour = loader->scene->behaviours.count;
    US_PUSH(loader->arena, loader->scene->behaviours, behaviour);
}

static void link_proxy(UdonScene *scene, uint32_t index) {
    SavedComponent *proxy = &scene->components.items[index];
    const UnityReference backing =
        unity_reference(proxy->properties, "_udonSharpBackingUdonBehaviour");
    if (backing.kind == UNITY_REFERENCE_COMPONENT &&
        scene->components.items[backing.index].kind == UNITY_KIND_UDON_BEHAVIOUR) {
        proxy->behaviour = scene->components.items[backing.index].behaviour;
        scene->behaviours.items[proxy->behaviour].proxy = index;
    }
}

static SavedBehaviour *behaviour_of(const UdonScene *scene, uint32_t component) {
    const SavedComponent *found = &scene->components.items[component];
    return found->kind == UNITY_KIND_UDON_BEHAVIOUR ? &scene->behaviours.items[found->behaviour]
                                                    : NULL;
}

// A script with no variable sync still sends events, by the method of the rest of its object.
static void follow_siblings(const UdonScene *scene, const UnityIndexes *components) {
    bool used[UDON_SCENE_SYNC_MANUAL + 1] = {0};
    for (uint32_t i = 0; i < components->count; i++) {
        const SavedBehaviour *behaviour = behaviour_of(scene, components->items[i]);
        if (behaviour != NULL && source_sync(behaviour) != UDON_SOURCE_SYNC_NO_VARIABLES) {
            used[behaviour->sync] = true;
        }
        used[UDON_SCENE_SYNC_CONTINUOUS] |=
            scene->components.items[components->items[i]].kind == UNITY_KIND_OBJECT_SYNC;
    }
    const bool is_continuous = used[UDON_SCENE_SYNC_CONTINUOUS] && !used[UDON_SCENE_SYNC_MANUAL];
    for (uint32_t i = 0; i < components->count; i++) {
        SavedBehaviour *behaviour = behaviour_of(scene, components->items[i]);
        if (behaviour != NULL && source_sync(behaviour) == UDON_SOURCE_SYNC_NO_VARIABLES) {
            behaviour->sync = is_continuous ? UDON_SCENE_SYNC_CONTINUOUS : UDON_SCENE_SYNC_MANUAL;
        }
    }
}

void udon_load_behaviours(UsArena *arena, UnityProject *project, UdonScene *scene) {
    Loader loader = {.arena = arena,
                     .project = project,
                     .scene = scene,
                     .problems = {.arena = arena, .scene = scene}};
    for (uint32_t i = 0; i < scene->components.count; i++) {
        if (scene->components.items[i].kind == UNITY_KIND_UDON_BEHAVIOUR) {
            add_behaviour(&loader, i);
        }
    }
    for (uint32_t i = 0; i < scene->components.count; i++) {
        if (scene->components.items[i].kind == UNITY_KIND_UDON_SHARP_PROXY) {
            link_proxy(scene, i);
        }
    }
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        follow_siblings(scene, &scene->objects.items[i].components);
    }
}
