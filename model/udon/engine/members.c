#include "model/udon/engine/members.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/link/convert.h"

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
    {"fieldOfView", "field of engine"},
    {"nearClipPlane", "near clip plane"},
    {"farClipPlane", "far clip plane"},
    {"InteractionText", "interactText"},
};

// Never saved, and zero until set: bodies are at rest, and what plays is over at once.
static const char at_first_zero[] =
    "velocity angularVelocity DisableInteractive isPlaying time timeSamples particleCount "
    "isFocused hasChanged";

static Members *list_of(Engine *engine, UdonValue handle) {
    if (handle.handle.kind == HANDLE_COMPONENT) {
        return &engine_part(engine, handle.handle.index)->stored;
    }
    if (handle.handle.kind == HANDLE_RUNTIME) {
        return &((RuntimeObject *)handle.handle.pointer)->stored;
    }
    const uint64_t key = (uint64_t)handle.handle.kind << 32 | handle.handle.index;
    if (unity_index_get(&engine->assets, key) == NULL) {
        unity_index_add(engine->arena, &engine->assets, key, US_NEW(engine->arena, Members, 1));
    }
    return unity_index_get(&engine->assets, key);
}

static Member *find(const Members *list, uint64_t key) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].key == key) {
            return &list->items[i];
        }
    }
    return NULL;
}

void member_set(Engine *engine, UdonValue handle, uint64_t key, UdonValue value) {
    Members *list = list_of(engine, handle);
    Member *stored = find(list, key);
    if (stored != NULL && is_same_value(stored->value, value)) {
        return;
    }
    if (stored != NULL) {
        stored->value = value;
    } else {
        US_PUSH(engine->arena, *list, ((Member){key, value}));
    }
    engine_stir(engine);
}

const UdonValue *member_find(Engine *engine, UdonValue handle, uint64_t key) {
    const Member *stored = find(list_of(engine, handle), key);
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

UdonValue member_convert(Engine *engine, uint32_t component, const UdonType *type,
                         const UnityProperty *saved) {
    const Component *part = engine->parts.items[component];
    Converter converter = {.arena = engine->arena,
                           .world = engine->world,
                           .file = engine_component(engine, component)->file,
                           .origin = unity_index_key(saved->key) + component};
    return graph_remap(part != NULL ? part->remap : NULL, convert_saved(&converter, type, saved));
}

bool member_get(Engine *engine, UdonValue handle, const char *name, const UdonType *type,
                UdonValue *value) {
    const uint64_t key = member_key(name);
    const UdonValue *set = member_find(engine, handle, key);
    if (set != NULL) {
        *value = *set;
        return udon_fit(type, value);
    }
    const uint32_t index = handle.handle.index;
    const UnityProperty *saved =
        handle.handle.kind == HANDLE_COMPONENT
            ? find_saved(engine_component(engine, index)->saved->properties, name)
            : NULL;
    if (saved == NULL && udon_word_index(at_first_zero, name) < 0) {
        return false;
    }
    *value = saved != NULL ? member_convert(engine, index, type, saved) : udon_default(type);
    if (udon_kind(*value) != UDON_ARRAY) {
        Members *list = list_of(engine, handle);
        US_PUSH(engine->arena, *list, ((Member){key, *value}));
    }
    return true;
}

UdonValue member_value(Engine *engine, uint32_t component, const char *name, UdonKind kind) {
    UdonValue value;
    const bool found =
        member_get(engine, component_handle(component), name, &udon_builtin[kind], &value);
    return found && udon_kind(value) == kind ? value : udon_default(&udon_builtin[kind]);
}

LineRenderer *stored_line(Engine *engine, uint32_t component) {
    Component *part = engine_part(engine, component);
    if (part->line == NULL) {
        const UnityProperty *saved = unity_get(part->component.saved->properties, "m_Positions");
        part->line = US_NEW(engine->arena, LineRenderer, 1);
        line_resize(engine->arena, part->line, unity_count(saved));
        for (uint32_t i = 0; i < part->line->count; i++) {
            const UnityProperty *at = &saved->items[i];
            const UsVector3 point = {unity_float(at, "x"), unity_float(at, "y"),
                                     unity_float(at, "z")};
            line_write(engine->arena, part->line, i, &point, 1);
        }
    }
    return part->line;
}
