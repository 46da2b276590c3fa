// Unity's saved fields as run-time values: an UdonSharp script's inspector values, and the
// properties of any component. The text does not say what it is, so the wanted type decides.
#include "model/udon/link/convert.h"

#include "model/udon/link/assets.h"

static UdonValue asset_value(Converter *converter, const UdonType *type, UnityReference asset) {
    World *growing = converter->growing;
    const LinkedFile *prefab = growing != NULL ? link_prefab(growing, asset.guid) : NULL;
    if (prefab != NULL) {
        Converter inner = *converter;
        inner.file = prefab;
        const UnityReference target = udon_scene_target(prefab->scene, asset);
        return target.kind == UNITY_REFERENCE_NULL ? convert_opaque(converter, type)
                                                   : convert_reference(&inner, type, target);
    }
    if (growing != NULL) {
        link_add_asset(growing, asset);
    }
    return asset_handle(asset);
}

// A model holds no scripts, so its placeholder can serve for it. A missing prefab might.
static UdonValue missing_value(const Converter *converter, const UdonType *type, uint32_t object) {
    const World *world = converter->world;
    if (!world->objects.items[object].may_hide_scripts &&
        us_same(type->name, "UnityEngineGameObject")) {
        return object_handle(object);
    }
    return udon_handle(HANDLE_MISSING, object, NULL);
}

UdonValue convert_reference(Converter *converter, const UdonType *type, UnityReference reference) {
    const LinkedFile *file = converter->file;
    switch (reference.kind) {
    case UNITY_REFERENCE_OBJECT: return object_handle(in_world(file->objects, reference.index));
    case UNITY_REFERENCE_ASSET: return asset_value(converter, type, reference);
    case UNITY_REFERENCE_MISSING:
        return missing_value(converter, type, in_world(file->objects, reference.index));
    case UNITY_REFERENCE_COMPONENT:
        return component_handle(linked_component(file, reference.index));
    default: return udon_null();
    }
}

static UdonValue array_value(Converter *converter, const UdonType *type,
                             const UnityProperty *property) {
    const UdonType *element = type->element;
    if (property->kind == UNITY_PROPERTY_TEXT) {
        const uint32_t size = element->packed_size;
        property = unity_array(converter->arena, property, size >= 1 && size <= 8 ? size : 4,
                               udon_is_signed(element->kind) || size == 0);
    }
    const UdonValue array = udon_array(converter->arena, type, unity_count(property));
    for (uint32_t i = 0; i < array.array.length; i++) {
        if (!udon_array_set(array, i, convert_saved(converter, element, &property->items[i]))) {
            return convert_opaque(converter, type);
        }
    }
    return array;
}

static UdonValue floats_value(UdonKind kind, const UnityProperty *map, const char *const *keys) {
    return udon_vector(kind, unity_float(map, keys[0]), unity_float(map, keys[1]),
                       unity_float(map, keys[2]), unity_float(map, keys[3]));
}

static UdonValue curve_value(Converter *converter, const UnityProperty *map) {
    const UnityProperty *list = unity_get(map, "m_Curve");
    UdonKeyframe *keys = US_NEW(converter->arena, UdonKeyframe, unity_count(list) + 1);
    for (uint32_t i = 0; i < unity_count(list); i++) {
        const UnityProperty *key = &list->items[i];
        if (unity_integer(key, "weightedMode") != 0) {
            return convert_opaque(converter, &udon_builtin[UDON_CURVE]);
        }
        keys[i] = (UdonKeyframe){unity_float(key, "time"), unity_float(key, "value"),
                                 unity_float(key, "inSlope"), unity_float(key, "outSlope")};
    }
    return (UdonValue){.type = &udon_builtin[UDON_CURVE], .curve = {keys, unity_count(list)}};
}

// How Unity spells a container's tokens is not known, so only an empty one can be read.
static UdonValue container_value(Converter *converter, const UdonType *type,
                                 const UnityProperty *map) {
    for (uint32_t i = 0; map != NULL && i < map->count; i++) {
        if (map->items[i].count > 0) {
            return convert_opaque(converter, type);
        }
    }
    UsArena *arena = converter->arena;
    return udon_from_token(arena,
                           type->kind == UDON_LIST ? data_new_list(arena) : data_new_dict(arena));
}

static UdonValue struct_value(Converter *converter, const UdonType *type,
                              const UnityProperty *map) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    static const char *const channels[] = {"r", "g", "b", "a"};
    static const char *const sides[] = {"x", "y", "width", "height"};
    UdonValue value = {.type = type};
    switch (type->kind) {
    case UDON_VECTOR2:
    case UDON_VECTOR3:
    case UDON_QUATERNION: return floats_value(type->kind, map, axes);
    case UDON_VECTOR4: // A material saves its vectors as colours.
        return floats_value(type->kind, map, unity_get(map, "r") != NULL ? channels : axes);
    case UDON_COLOR: return floats_value(type->kind, map, channels);
    case UDON_RECT: return floats_value(type->kind, map, sides);
    case UDON_COLOR32: value.words[0] = (uint32_t)unity_integer(map, "rgba"); return value;
    case UDON_LAYER_MASK: value.words[0] = (uint32_t)unity_integer(map, "m_Bits"); return value;
    case UDON_VECTOR2INT:
    case UDON_VECTOR3INT:
        for (uint32_t i = 0; i < type->packed_size / 4U; i++) {
            value.ints[i] = (int32_t)unity_integer(map, axes[i]);
        }
        return value;
    case UDON_URL:
        value = udon_from_utf8(converter->arena, unity_text(map, "url"));
        value.type = type;
        return value;
    case UDON_LIST:
    case UDON_DICT: return container_value(converter, type, map);
    case UDON_CURVE: return curve_value(converter, map);
    default: return convert_opaque(converter, type);
    }
}

static UdonValue scalar_value(Converter *converter, const UdonType *type,
                              const UnityProperty *text) {
    switch (type->kind) {
    case UDON_STRING: return udon_from_utf8(converter->arena, text->text);
    case UDON_SINGLE: return udon_single(unity_float(text, ""));
    case UDON_DOUBLE: return udon_double(unity_real(text, ""));
    case UDON_NAMED:
        return text->text[0] == '\0' ? udon_null() : udon_enum(type, unity_integer(text, ""));
    default:
        return udon_is_primitive(type->kind) ? udon_integer(type->kind, unity_integer(text, ""))
               : text->text[0] == '\0'       ? struct_value(converter, type, NULL)
                                             : convert_opaque(converter, type);
    }
}

// Unity saves its own classes and enums, and plain data. The rest is left to Odin.
static bool unity_saves(const UdonType *type) {
    switch (type->kind) {
    case UDON_NAMED:
        return !us_starts_with(type->name, "System") &&
               !us_same(type->name, "VRCSDKBaseVRCPlayerApi") &&
               !us_same(type->name, "UnityEngineRaycastHit");
    case UDON_DECIMAL:
    case UDON_PLANE: return false;
    case UDON_TOKEN:
    case UDON_MATRIX:
    case UDON_BOUNDS:
    case UDON_STRING:
    case UDON_URL:
    case UDON_LIST:
    case UDON_DICT:
    case UDON_CURVE: return true;
    default: return type->kind <= UDON_COLOR32;
    }
}

UdonValue convert_unsaved(Converter *converter, const UdonType *type) {
    switch (type->kind) {
    case UDON_ARRAY:
        return unity_saves(type->element) ? udon_array(converter->arena, type, 0) : udon_null();
    case UDON_STRING: return udon_from_utf8(converter->arena, "");
    case UDON_URL:
    case UDON_LIST:
    case UDON_DICT:
    case UDON_CURVE: return struct_value(converter, type, NULL);
    default: return udon_null();
    }
}

UdonValue convert_saved(Converter *converter, const UdonType *type, const UnityProperty *property) {
    if (type->kind == UDON_ARRAY) {
        return array_value(converter, type, property);
    }
    switch (property->kind) {
    case UNITY_PROPERTY_TEXT: return scalar_value(converter, type, property);
    case UNITY_PROPERTY_MAP: return struct_value(converter, type, property);
    case UNITY_PROPERTY_REFERENCE: return convert_reference(converter, type, *property->reference);
    default: return convert_opaque(converter, type);
    }
}
