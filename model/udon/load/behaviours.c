// Gives each UdonBehaviour of a scene its proxy, program, inspector values and way of syncing. A
// behaviour has either a program or a problem, never both.
#include "model/udon/load/behaviours.h"

#include "model/udon/load/assignment.h"
#include "model/udon/load/format/encoding.h"
#include "model/udon/load/problems.h"

#include <assert.h>
#include <string.h>

typedef struct Loader {
    UsArena *arena;
    UnityProject *project;
    UdonScene *scene;
    UdonProblemLog problems;
    UdonSourceSync *source_syncs; // By behaviour.
    UnityIndex tables;            // By the address of their text, which a prefab's instances share.
} Loader;

typedef struct Table {
    UdonSceneVariables variables;
    const char *problem;
} Table;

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
                   unity_project_relative(loader->project, loader->scene->path),
                   loader->scene->objects.items[behaviour->object].name, table->problem);
}

static int64_t marker(const SavedBehaviour *behaviour, const char *name) {
    for (uint32_t i = 0; i < behaviour->variables.count; i++) {
        const UdonSceneVariable *variable = &behaviour->variables.items[i];
        if (us_same(variable->name, name) && variable->value->kind == UDON_ODIN_INTEGER) {
            return variable->value->integer;
        }
    }
    return 0;
}

// On opening a scene, UdonSharp 1.x copies a table of 0.x into the proxy. It does so again for an
// instance that overrides the table's references, if its prefab was upgraded and the scene was not.
static bool awaits_upgrade(const SavedBehaviour *behaviour, const SavedComponent *component) {
    enum {
        VERSION_1 = 2
    };
    return marker(behaviour, "___UdonSharpBehaviourVersion___") < VERSION_1 ||
           (component->has_table_override &&
            marker(behaviour, "___UdonSharpBehaviourPersistDataFromUpgrade___") != 0 &&
            marker(behaviour, "___UdonSharpBehaviourHasDoneSceneUpgrade___") == 0);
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

// UdonSharp 1.x and 0.x each compile the id into a constant.
static int64_t script_id(const UdonAssignment *found) {
    static const char *const constants[] = {"__refl_typeid", "__refl_const_intnl_udonTypeID"};
    for (uint32_t i = 0; found->program != NULL && i < US_COUNT(constants); i++) {
        const UdonProgramSymbol *symbol = udon_program_symbol(found->program, constants[i]);
        const UdonOdin *id =
            symbol != NULL ? found->program->slots.items[symbol->address].value : NULL;
        if (id != NULL && id->kind == UDON_ODIN_INTEGER) {
            return id->integer;
        }
    }
    return found->source->script_id;
}

static void log_staleness(Loader *loader, const UdonAssignment *found, uint32_t object) {
    const UdonProgram *program = found->program;
    if (!program->is_stale) {
        return;
    }
    UsError text;
    UdonSceneProblem problem = found->problem;
    problem.kind = UDON_SCENE_STALE_PROGRAM;
    problem.message = text.message;
    us_fail(&text, UDON_STALE_MESSAGE,
            unity_project_relative(loader->project, program->source_path), program->stale_reason);
    udon_log_problem(&loader->problems, problem, object);
}

static void give_program(Loader *loader, const UdonAssignment *found, SavedBehaviour *behaviour) {
    const SavedComponent *component = &loader->scene->components.items[behaviour->component];
    UdonSceneProblem problem = found->problem;
    UsError damage;
    if (found->program != NULL) {
        log_staleness(loader, found, behaviour->object);
        if (read_variables(loader, component->properties, behaviour, &damage)) {
            behaviour->program = found->program;
            behaviour->awaits_upgrade =
                behaviour->proxy != UNITY_NONE && awaits_upgrade(behaviour, component);
            return;
        }
        problem.message = damage.message; // The program is whole, so the cause is this object.
        problem.key = us_format(loader->arena, "%s %s", problem.key,
                                loader->scene->objects.items[behaviour->object].name);
    }
    behaviour->problem = udon_log_problem(&loader->problems, problem, behaviour->object);
}

static void complete(Loader *loader, uint32_t index) {
    SavedBehaviour *behaviour = &loader->scene->behaviours.items[index];
    const UdonAssignment found =
        udon_find_assignment(loader->arena, loader->project, loader->scene, behaviour);
    give_program(loader, &found, behaviour);
    assert((behaviour->program == NULL) != (behaviour->problem == UNITY_NONE));
    loader->source_syncs[index] =
        found.program != NULL ? found.program->source_sync : found.source->sync;
    behaviour->sync = own_sync(loader->scene->components.items[behaviour->component].properties,
                               loader->source_syncs[index]);
    behaviour->has_no_source = found.problem.kind == UDON_SCENE_NO_SOURCE;
    behaviour->script_name = found.problem.name;
    behaviour->source_path = found.source->text_path;
    behaviour->script_id = script_id(&found);
    behaviour->has_script_id = behaviour->script_id != 0;
    behaviour->may_be_networked = found.problem.kind == UDON_SCENE_NO_PROGRAM &&
                                  (behaviour->sync != UDON_SCENE_SYNC_NONE ||
                                   loader->source_syncs[index] == UDON_SOURCE_SYNC_NO_VARIABLES);
}

static void add_behaviour(UsArena *arena, UdonScene *scene, uint32_t index) {
    SavedComponent *component = &scene->components.items[index];
    const SavedBehaviour behaviour = {.object = component->object,
                                      .component = index,
                                      .problem = UNITY_NONE,
                                      .proxy = UNITY_NONE};
    component->behaviour = scene->behaviours.count;
    US_PUSH(arena, scene->behaviours, behaviour);
}

// Of two proxies for one behaviour, UdonSharp takes the first on the behaviour's own object.
static void link_proxy(UdonScene *scene, uint32_t index) {
    SavedComponent *proxy = &scene->components.items[index];
    const UnityReference backing =
        unity_reference(proxy->properties, "_udonSharpBackingUdonBehaviour");
    if (backing.kind == UNITY_REFERENCE_COMPONENT &&
        scene->components.items[backing.index].kind == UNITY_KIND_UDON_BEHAVIOUR) {
        proxy->behaviour = scene->components.items[backing.index].behaviour;
        SavedBehaviour *behaviour = &scene->behaviours.items[proxy->behaviour];
        const bool is_first =
            behaviour->proxy == UNITY_NONE ||
            (proxy->object == behaviour->object &&
             scene->components.items[behaviour->proxy].object != behaviour->object);
        behaviour->proxy = is_first ? index : behaviour->proxy;
    }
}

static SavedBehaviour *behaviour_of(const UdonScene *scene, uint32_t component) {
    const SavedComponent *found = &scene->components.items[component];
    return found->kind == UNITY_KIND_UDON_BEHAVIOUR ? &scene->behaviours.items[found->behaviour]
                                                    : NULL;
}

static bool only_sends_events(const Loader *loader, const SavedBehaviour *behaviour) {
    return loader->source_syncs[behaviour - loader->scene->behaviours.items] ==
           UDON_SOURCE_SYNC_NO_VARIABLES;
}

// A script with no variable sync still sends events, by the method of the rest of its object.
static void follow_siblings(const Loader *loader, const UnityIndexes *components) {
    const UdonScene *scene = loader->scene;
    bool used[UDON_SCENE_SYNC_MANUAL + 1] = {0};
    for (uint32_t i = 0; i < components->count; i++) {
        const SavedBehaviour *behaviour = behaviour_of(scene, components->items[i]);
        if (behaviour != NULL && !only_sends_events(loader, behaviour)) {
            used[behaviour->sync] = true;
        }
        used[UDON_SCENE_SYNC_CONTINUOUS] |=
            scene->components.items[components->items[i]].kind == UNITY_KIND_OBJECT_SYNC;
    }
    const bool is_continuous = used[UDON_SCENE_SYNC_CONTINUOUS] && !used[UDON_SCENE_SYNC_MANUAL];
    for (uint32_t i = 0; i < components->count; i++) {
        SavedBehaviour *behaviour = behaviour_of(scene, components->items[i]);
        if (behaviour != NULL && only_sends_events(loader, behaviour)) {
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
            add_behaviour(arena, scene, i);
        }
    }
    for (uint32_t i = 0; i < scene->components.count; i++) {
        if (scene->components.items[i].kind == UNITY_KIND_UDON_SHARP_PROXY) {
            link_proxy(scene, i);
        }
    }
    loader.source_syncs = US_NEW(arena, UdonSourceSync, scene->behaviours.count + 1);
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        complete(&loader, i);
    }
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        follow_siblings(&loader, &scene->objects.items[i].components);
    }
}
