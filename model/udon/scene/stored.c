#include "model/udon/scene/stored.h"

#include "model/udon/scene/graph.h"
#include "model/udon/stage/convert.h"

// Where Unity saves a property under a name that does not follow from its own.
static const struct {
    const char *name;
    const char *path;
} aliases[] = {
    {"color", "m_fontColor"},
    {"alpha", "m_fontColor.a"},
    {"fontSize", "m_FontData.m_FontSize"},
    {"image", "m_TargetGraphic"},
    {"clip", "m_audioClip"},
    {"runtimeAnimatorController", "m_Controller"},
    {"spatialize", "Spatialize"},
    {"sharedMesh", "m_Mesh"},
    {"widthMultiplier", "m_Parameters.widthMultiplier"},
    {"collisionDetectionMode", "m_CollisionDetection"},
    {"orthographicSize", "orthographic size"},
    {"fieldOfView", "field of view"},
    {"nearClipPlane", "near clip plane"},
    {"farClipPlane", "far clip plane"},
    {"InteractionText", "interactText"},
};

// Never saved, and zero until set: bodies are at rest, and what plays is over at once.
static const char at_first_zero[] =
    "velocity angularVelocity DisableInteractive isPlaying time timeSamples particleCount "
    "isFocused hasChanged";

static StoredList *list_of(View *view, UdonValue handle) {
    if (handle.handle.kind == HANDLE_COMPONENT) {
        return &view_part(view, handle.handle.index)->stored;
    }
    if (handle.handle.kind == HANDLE_THING) {
        return &((Thing *)handle.handle.pointer)->stored;
    }
    const uint64_t key = (uint64_t)handle.handle.kind << 32 | handle.handle.index;
    if (unity_index_get(&view->assets, key) == NULL) {
        unity_index_add(view->arena, &view->assets, key, US_NEW(view->arena, StoredList, 1));
    }
    return unity_index_get(&view->assets, key);
}

static Stored *find(const StoredList *list, uint64_t key) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].key == key) {
            return &list->items[i];
        }
    }
    return NULL;
}

void stored_set(View *view, UdonValue handle, uint64_t key, UdonValue value) {
    StoredList *list = list_of(view, handle);
    Stored *stored = find(list, key);
    if (stored != NULL && is_same_value(stored->value, value)) {
        return;
    }
    if (stored != NULL) {
        stored->value = value;
    } else {
        US_PUSH(view->arena, *list, ((Stored){key, value}));
    }
    view_stir(view);
}

const UdonValue *stored_find(View *view, UdonValue handle, uint64_t key) {
    const Stored *stored = find(list_of(view, handle), key);
    return stored != NULL ? &stored->value : NULL;
}

static const UnityProperty *find_saved(const UnityProperty *fields, const char *name) {
    for (uint32_t i = 0; i < US_COUNT(aliases); i++) {
        if (us_same(aliases[i].name, name) && unity_get(fields, aliases[i].path) != NULL) {
            return unity_get(fields, aliases[i].path);
        }
    }
    for (uint32_t i = 0; i < fields->count; i++) {
        const char *key = fields->items[i].key;
        if (us_same_word(key + (us_starts_with(key, "m_") ? 2 : 0), name)) {
            return &fields->items[i];
        }
    }
    return NULL;
}

UdonValue stored_convert(View *view, uint32_t component, const UdonType *type,
                         const UnityProperty *saved) {
    const Part *part = view->parts.items[component];
    Converter converter = {
        .arena = view->arena, .stage = view->stage, .file = view_component(view, component)->file};
    return graph_remap(part != NULL ? part->remap : NULL, convert_saved(&converter, type, saved));
}

bool stored_get(View *view, UdonValue handle, const char *name, const UdonType *type,
                UdonValue *value) {
    const uint64_t key = stored_key(name);
    const UdonValue *set = stored_find(view, handle, key);
    if (set != NULL) {
        *value = *set;
        return udon_fit(type, value);
    }
    const uint32_t index = handle.handle.index;
    const UnityProperty *saved =
        handle.handle.kind == HANDLE_COMPONENT
            ? find_saved(view_component(view, index)->saved->properties, name)
            : NULL;
    if (saved == NULL && udon_word_index(at_first_zero, name) < 0) {
        return false;
    }
    *value = saved != NULL ? stored_convert(view, index, type, saved) : udon_default(type);
    if (udon_kind(*value) != UDON_ARRAY) {
        StoredList *list = list_of(view, handle);
        US_PUSH(view->arena, *list, ((Stored){key, *value}));
    }
    return true;
}

UdonValue stored_value(View *view, uint32_t component, const char *name, UdonKind kind) {
    UdonValue value;
    const bool found =
        stored_get(view, component_handle(component), name, &udon_builtin[kind], &value);
    return found && udon_kind(value) == kind ? value : udon_default(&udon_builtin[kind]);
}

LineRenderer *stored_line(View *view, uint32_t component) {
    Part *part = view_part(view, component);
    if (part->line == NULL) {
        const UnityProperty *saved = unity_get(part->component.saved->properties, "m_Positions");
        part->line = US_NEW(view->arena, LineRenderer, 1);
        line_resize(view->arena, part->line, unity_count(saved));
        for (uint32_t i = 0; i < part->line->count; i++) {
            const UnityProperty *at = &saved->items[i];
            const UsVector3 point = {unity_float(at, "x"), unity_float(at, "y"),
                                     unity_float(at, "z")};
            line_write(view->arena, part->line, i, &point, 1);
        }
    }
    return part->line;
}
