#include "model/udon/load/prefab/override.h"

#include <stdlib.h>
#include <string.h>

enum {
    PATH_DEPTH_MAX = 64
};

static const char size_step[] = "Array.size";
static const char element_step[] = "Array.data[";
static const UnityProperty blank = {.key = "", .text = ""};

bool unity_spend(UnityEditor *editor, uint64_t cost) {
    editor->budget = editor->budget >= 0 ? editor->budget - (int64_t)cost : -1;
    return editor->budget >= 0;
}

// The copy is completed even if it overdraws the budget: it is no larger than what already exists.
void unity_detach(UnityEditor *editor, UnityProperty *property) {
    if (property->kind == UNITY_PROPERTY_REFERENCE) {
        unity_spend(editor, sizeof(UnityReference));
        property->reference = us_copy(editor->arena, property->reference, sizeof(UnityReference));
    } else if (property->count > 0) {
        const size_t size = property->count * sizeof(UnityProperty);
        unity_spend(editor, size);
        property->items = us_copy(editor->arena, property->items, size);
        for (uint32_t i = 0; i < property->count; i++) {
            unity_detach(editor, &property->items[i]);
        }
    }
}

static bool resize(UnityEditor *editor, UnityProperty *parent, uint32_t count,
                   UnityProperty filler) {
    if (count > parent->count) {
        if (!unity_spend(editor, (uint64_t)count * sizeof(UnityProperty))) {
            return false;
        }
        UnityProperty *items = US_NEW(editor->arena, UnityProperty, count);
        for (uint32_t i = 0; i < count && editor->budget >= 0; i++) {
            items[i] = i < parent->count ? parent->items[i] : filler;
            if (i >= parent->count) {
                unity_detach(editor, &items[i]);
            }
        }
        if (editor->budget < 0) {
            return false;
        }
        parent->items = items;
    }
    parent->count = count;
    return true;
}

static UnityProperty *append(UnityEditor *editor, UnityProperty *parent, const char *key,
                             size_t length) {
    const UnityProperty item = {.key = us_copy_chars(editor->arena, key, length), .text = ""};
    return resize(editor, parent, parent->count + 1, item) ? &parent->items[parent->count - 1]
                                                           : NULL;
}

// A field or element that an override has just made takes the shape that the path asks for.
static bool has_shape(UnityProperty *property, UnityPropertyKind kind) {
    if (property->kind == UNITY_PROPERTY_TEXT && property->text[0] == '\0' &&
        property->count == 0) {
        property->kind = kind;
    }
    return property->kind == kind;
}

static UnityProperty *field(UnityEditor *editor, UnityProperty *map, const char *key,
                            size_t length) {
    if (!has_shape(map, UNITY_PROPERTY_MAP) || !unity_spend(editor, map->count)) {
        return NULL;
    }
    for (uint32_t i = 0; i < map->count; i++) {
        if (strncmp(map->items[i].key, key, length) == 0 && map->items[i].key[length] == '\0') {
            return &map->items[i];
        }
    }
    return append(editor, map, key, length);
}

// A string of hex cannot be split without its element's size, so the change waits for unity_array.
static void defer(UnityEditor *editor, UnityProperty *packed, const char *key, size_t length,
                  const char *value) {
    UnityProperty *change =
        packed->kind == UNITY_PROPERTY_TEXT ? append(editor, packed, key, length) : NULL;
    if (change != NULL) {
        change->text = value;
    }
}

static void set_size(UnityEditor *editor, UnityProperty *array, const char *value) {
    const uint64_t count = strtoull(value, NULL, 10);
    if (count > INT32_MAX) {
        return;
    }
    if (has_shape(array, UNITY_PROPERTY_LIST)) {
        // Unity fills a grown array with copies of its last element.
        resize(editor, array, (uint32_t)count,
               array->count > 0 ? array->items[array->count - 1] : blank);
    } else if (unity_spend(editor, count * sizeof(UnityProperty))) {
        defer(editor, array, "size", strlen("size"), value);
    }
}

static void set_value(UnityEditor *editor, UnityProperty *property, const char *value,
                      UnityReference reference) {
    if (property->kind == UNITY_PROPERTY_REFERENCE) {
        *property->reference = reference;
    } else if (reference.kind != UNITY_REFERENCE_NULL &&
               has_shape(property, UNITY_PROPERTY_REFERENCE)) {
        property->reference = us_copy(editor->arena, &reference, sizeof reference);
    } else if (property->kind == UNITY_PROPERTY_TEXT) {
        property->text = value;
    }
}

static UnityProperty *element(UnityEditor *editor, UnityProperty *array, const char *digits,
                              const char *value) {
    if (has_shape(array, UNITY_PROPERTY_LIST)) {
        const uint64_t index = strtoull(digits, NULL, 10);
        return index < array->count ? &array->items[index] : NULL;
    }
    defer(editor, array, digits, strspn(digits, "0123456789"), value);
    return NULL;
}

void unity_override(UnityEditor *editor, UnityProperty *fields, const char *path, const char *value,
                    UnityReference reference) {
    UnityProperty *property = fields;
    for (uint32_t depth = 0; property != NULL && depth < PATH_DEPTH_MAX; depth++) {
        if (*path == '\0') {
            set_value(editor, property, value, reference);
            return;
        }
        if (us_same(path, size_step)) {
            set_size(editor, property, value);
            return;
        }
        const bool is_element = us_starts_with(path, element_step);
        path += is_element ? strlen(element_step) : 0;
        const size_t length = strcspn(path, ".");
        property = is_element ? element(editor, property, path, value)
                              : field(editor, property, path, length);
        path += length + (path[length] == '.');
    }
}
