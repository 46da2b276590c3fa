// Typed reads of a property tree.
#include "model/udon/load/property.h"

#include "model/udon/load/format/encoding.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const UnityProperty *field(const UnityProperty *map, const char *key, size_t length) {
    for (uint32_t i = 0; map->kind == UNITY_PROPERTY_MAP && i < map->count; i++) {
        if (strncmp(map->items[i].key, key, length) == 0 && map->items[i].key[length] == '\0') {
            return &map->items[i];
        }
    }
    return NULL;
}

const UnityProperty *unity_get(const UnityProperty *map, const char *path) {
    while (map != NULL && *path != '\0') {
        const size_t length = strcspn(path, ".");
        map = field(map, path, length);
        path += length + (path[length] == '.');
    }
    return map;
}

uint32_t unity_count(const UnityProperty *list) {
    return list != NULL && list->kind == UNITY_PROPERTY_LIST ? list->count : 0;
}

const char *unity_text(const UnityProperty *property, const char *path) {
    const UnityProperty *found = unity_get(property, path);
    return found != NULL && found->kind == UNITY_PROPERTY_TEXT ? found->text : "";
}

int64_t unity_integer(const UnityProperty *property, const char *path) {
    return (int64_t)strtoull(unity_text(property, path), NULL, 10);
}

double unity_real(const UnityProperty *property, const char *path) {
    return strtod(unity_text(property, path), NULL);
}

float unity_float(const UnityProperty *property, const char *path) {
    return strtof(unity_text(property, path), NULL);
}

bool unity_flag(const UnityProperty *property, const char *path) {
    return unity_integer(property, path) != 0;
}

UnityReference unity_reference(const UnityProperty *property, const char *path) {
    const UnityProperty *found = unity_get(property, path);
    if (found != NULL && found->kind == UNITY_PROPERTY_REFERENCE) {
        return *found->reference;
    }
    return (UnityReference){.index = UNITY_NONE, .guid = ""};
}

static const char *element_text(UsArena *arena, const uint8_t *bytes, uint32_t size,
                                bool is_signed) {
    return is_signed ? us_format(arena, "%" PRId64, unity_signed_at(bytes, size))
                     : us_format(arena, "%" PRIu64, unity_unsigned_at(bytes, size));
}

// Unity fills a grown array with copies of its last element.
static void resize(UsArena *arena, UnityProperty *list, uint32_t count) {
    const UnityProperty filler =
        list->count > 0 ? list->items[list->count - 1] : (UnityProperty){.key = "", .text = "0"};
    UnityProperty *items = US_NEW(arena, UnityProperty, count);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = i < list->count ? list->items[i] : filler;
    }
    list->items = items;
    list->count = count;
}

static void apply_overrides(UsArena *arena, UnityProperty *list, const UnityProperty *packed) {
    for (uint32_t i = 0; i < packed->count; i++) {
        const UnityProperty *change = &packed->items[i];
        const uint64_t index = strtoull(change->key, NULL, 10);
        if (us_same(change->key, "size")) {
            resize(arena, list, (uint32_t)unity_integer(change, ""));
        } else if (index < list->count) {
            list->items[index].text = change->text;
        }
    }
}

const UnityProperty *unity_array(UsArena *arena, const UnityProperty *property,
                                 uint32_t element_size, bool is_signed) {
    if (property != NULL && property->kind == UNITY_PROPERTY_LIST) {
        return property;
    }
    UnityProperty *list = US_NEW(arena, UnityProperty, 1);
    *list = (UnityProperty){.kind = UNITY_PROPERTY_LIST, .key = ""};
    UnityBytes packed;
    if (property == NULL || property->kind != UNITY_PROPERTY_TEXT ||
        !unity_decode_hex(arena, property->text, &packed)) {
        return list;
    }
    resize(arena, list, (uint32_t)(packed.size / element_size));
    for (uint32_t i = 0; i < list->count; i++) {
        list->items[i].text =
            element_text(arena, packed.bytes + i * element_size, element_size, is_signed);
    }
    apply_overrides(arena, list, property);
    return list;
}
