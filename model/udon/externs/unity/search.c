// Finding things: GetComponent and its kin, GameObject.Find and Transform.Find. A search gives what
// is known, and null if that is nothing. If it passed something unreadable, and might have ended
// there, its answer is only a guess.
#include "model/udon/externs/scene.h"

typedef enum Scope {
    ONE_OBJECT,
    WITH_CHILDREN,
    WITH_PARENTS
} Scope;

enum {
    MISSES_KEPT = 32
};

typedef struct Search {
    UdonCall *call;
    const Engine *engine;
    const UdonType *type; // Null when searching by `name`.
    const char *name;
    bool includes_inactive;
    bool wants_all;
    UnityIndexes found;
    const UdonType *misses[MISSES_KEPT]; // Types that do not derive from `type`, by hash.
} Search;

static bool is_done(const Search *search) {
    return !search->wants_all && search->found.count > 0;
}

// A model has meshes, renderers, transforms and an animator, but no scripts.
static bool could_hide(const Search *search, const LinkedObject *placeholder) {
    return placeholder->may_hide_scripts || search->type == NULL ||
           !udon_derives_from(search->type, "UnityEngineMonoBehaviour");
}

static bool has_wanted_type(Search *search, const UdonType *type) {
    const UdonType **miss = &search->misses[us_mix((uintptr_t)type) % MISSES_KEPT];
    if (*miss != type && udon_derives(type, search->type)) {
        return true;
    }
    *miss = type;
    return false;
}

static void search_object(Search *search, uint32_t index) {
    const Engine *engine = search->engine;
    const LinkedObject *object = engine_object(engine, index);
    const bool minds_strangers = search->type == NULL || search->type->base == NULL;
    bool has_stranger = false;
    udon_charge(search->call, 16 * (int64_t)object->components.count);
    for (uint32_t i = 0; i < object->components.count && !is_done(search); i++) {
        const LinkedComponent *component = engine_component(engine, object->components.items[i]);
        const bool matches = search->type != NULL
                                 ? has_wanted_type(search, component->type)
                                 : us_same(component->saved->name, search->name) ||
                                       us_same(component->saved->type, search->name);
        has_stranger |= minds_strangers && us_same(component->saved->name, "MonoBehaviour");
        if (matches && !engine_is_destroyed(engine, object->components.items[i])) {
            US_PUSH(engine->arena, search->found, object->components.items[i]);
        }
    }
    if (object->absence != 0 && !is_done(search) && could_hide(search, object)) {
        udon_guess_for(search->call, object->absence);
    }
    if (has_stranger && !is_done(search)) {
        udon_guess(search->call, "it passes a script that the simulator cannot name");
    }
}

static void search_down(Search *search, uint32_t index) {
    const UnityIndexes *children = &engine_object(search->engine, index)->children;
    search_object(search, index);
    for (uint32_t i = 0; i < children->count && !is_done(search); i++) {
        if (search->includes_inactive ||
            engine_object(search->engine, children->items[i])->is_active) {
            search_down(search, children->items[i]);
        }
    }
}

static void search_up(Search *search, uint32_t start) {
    for (uint32_t index = start; index != UNITY_NONE && !is_done(search);
         index = engine_object(search->engine, index)->parent) {
        if (index == start || search->includes_inactive ||
            engine_is_active(search->engine, index)) {
            search_object(search, index);
        }
    }
}

static Search read_search(UdonCall *call) {
    Search search = {.call = call,
                     .engine = caller_engine(call),
                     .wants_all = call->external->result->kind == UDON_ARRAY};
    for (uint32_t i = 1; i < call->count; i++) {
        const UdonValue argument = call->args[i];
        if (udon_kind(argument) == UDON_BOOLEAN) {
            search.includes_inactive = argument.integer != 0;
        } else if (udon_kind(udon_required(call, i)) == UDON_TYPE) {
            search.type = argument.described;
        } else {
            search.name = arg_text(call, i);
        }
    }
    if (search.type == NULL && search.name == NULL) {
        udon_cannot_answer(call, "it does not say what to look for");
    }
    return search;
}

// UNITY_NONE where nothing is known of the instance, and so of what is on it.
static uint32_t start_of_search(UdonCall *call) {
    const UdonValue start = call->args[0];
    if (handle_kind(start) != HANDLE_MISSING) {
        return arg_object(call, 0);
    }
    udon_guess_for(call, engine_object(caller_engine(call), start.handle.index)->absence);
    return UNITY_NONE;
}

static UdonValue get_components(UdonCall *call) {
    static void (*const ways[])(Search *, uint32_t) = {
        [ONE_OBJECT] = search_object, [WITH_CHILDREN] = search_down, [WITH_PARENTS] = search_up};
    Search search = read_search(call);
    const uint32_t object = start_of_search(call);
    if (object != UNITY_NONE) {
        ways[call->variant](&search, object);
    }
    if (!search.wants_all) {
        return component_handle(search.found.count > 0 ? search.found.items[0] : UNITY_NONE);
    }
    const bool is_typed =
        search.type != NULL && search.type->kind == UDON_NAMED && call->external->takes_type;
    const UdonValue array = udon_new_array(
        call, is_typed ? search.type->array : call->external->result, search.found.count);
    for (uint32_t i = 0; i < search.found.count; i++) {
        udon_array_set(array, i, component_handle(search.found.items[i]));
    }
    return array;
}

// `path` starts with the name that the object must have. UNITY_NONE if it leads nowhere.
static uint32_t follow(UdonCall *call, uint32_t index, const char *path);

static uint32_t follow_children(UdonCall *call, uint32_t index, const char *path) {
    const LinkedObject *object = engine_object(caller_engine(call), index);
    for (uint32_t i = 0; i < object->children.count; i++) {
        const uint32_t found = follow(call, object->children.items[i], path);
        if (found != UNITY_NONE) {
            return found;
        }
    }
    if (object->absence != 0) {
        udon_guess_for(call, object->absence);
    }
    return UNITY_NONE;
}

static uint32_t follow(UdonCall *call, uint32_t index, const char *path) {
    const char *name = engine_object(caller_engine(call), index)->name;
    const char *rest = path + (us_starts_with(path, name) ? strlen(name) : 0);
    if (rest == path || (*rest != '\0' && *rest != '/')) {
        return UNITY_NONE;
    }
    return *rest == '\0' ? index : follow_children(call, index, rest + 1);
}

static UdonValue find_child(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    uint32_t start = start_of_search(call);
    const char *path = arg_text(call, 1);
    for (; us_starts_with(path, "../") && start != UNITY_NONE; path += strlen("../")) {
        start = engine_object(engine, start)->parent;
    }
    const uint32_t found =
        *path == '\0' || start == UNITY_NONE ? start : follow_children(call, start, path);
    return component_handle(found != UNITY_NONE ? engine_object(engine, found)->transform
                                                : UNITY_NONE);
}

static UdonValue find_anywhere(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const char *path = arg_text(call, 0);
    const bool is_rooted = *path == '/';
    udon_charge(call, engine->objects.count);
    for (uint32_t i = 0; i < engine->objects.count; i++) {
        const uint32_t found = is_rooted && engine_object(engine, i)->parent != UNITY_NONE
                                   ? UNITY_NONE
                                   : follow(call, i, path + is_rooted);
        if (found != UNITY_NONE && engine_is_active(engine, found)) {
            return object_handle(found);
        }
    }
    const UdonScene *scene = engine->world->files.items[0]->scene;
    if (scene->placeholder_count > 0 || !us_ends_with(scene->path, ".unity")) {
        udon_guess(call, "what it seeks may be in a part of the world that was not loaded");
    }
    return udon_null();
}

static bool gives_a_known_type(const UdonExtern *external) {
    return is_any_host_class(external) && external->result != NULL &&
           external->result->kind != UDON_ANY_ARRAY;
}

static const UdonRow component_rows[] = {
    {"GetComponent", ".>e|.T>e|.s>e", get_components, .variant = ONE_OBJECT},
    {"GetComponents", ".>a|.T>a", get_components, .variant = ONE_OBJECT},
    {"GetComponentInChildren", ".?b>e|.T?b>e", get_components, .variant = WITH_CHILDREN},
    {"GetComponentsInChildren", ".?b>a|.T?b>a", get_components, .variant = WITH_CHILDREN},
    {"GetComponentInParent", ".?b>e|.T?b>e", get_components, .variant = WITH_PARENTS},
    {"GetComponentsInParent", ".?b>a|.T?b>a", get_components, .variant = WITH_PARENTS},
};

static const UdonRow object_rows[] = {{"Find", "s", .run = find_anywhere}};
static const UdonRow transform_rows[] = {{"Find", ".s", .run = find_child}};

const UdonTable search_tables[] = {{UDON_ROWS(component_rows), .covers = gives_a_known_type},
                                   {"UnityEngineGameObject", UDON_ROWS(object_rows)},
                                   {"UnityEngineTransform", UDON_ROWS(transform_rows)},
                                   {0}};
