#include "tests/tools/outline.h"

#include "tests/tools/words.h"

#include <string.h>

enum {
    FIRST_ID = 10000,
    IDS_PER_OBJECT = 100
};

static const OutlineObject *find_object(const Outline *outline, const char *path, size_t length) {
    for (uint32_t i = 0; i < outline->objects.count; i++) {
        const OutlineObject *object = &outline->objects.items[i];
        if (strlen(object->path) == length && strncmp(object->path, path, length) == 0) {
            return object;
        }
    }
    return NULL;
}

static bool read_traits(OutlineObject *object, UsStrings words, UsError *error) {
    for (uint32_t i = 1; i < words.count; i++) {
        if (us_same(words.items[i], "inactive")) {
            object->is_inactive = true;
        } else if (us_same(words.items[i], "at") && i + 3 < words.count) {
            memcpy((void *)object->position, (const void *)&words.items[i + 1],
                   sizeof object->position);
            i += 3;
        } else if (us_same(words.items[i], "prefab") && i == 1 && words.count == 3) {
            object->prefab = words.items[++i];
        } else {
            return us_fail(error, "expected `inactive` and `at X Y Z`, or `prefab NAME` alone");
        }
    }
    return true;
}

static bool add_object(Outline *outline, UsStrings words, UsError *error) {
    OutlineObject object = {.path = words.items[0] + (words.items[0][0] == '"'),
                            .id = FIRST_ID + IDS_PER_OBJECT * outline->objects.count,
                            .position = {"0", "0", "0"}};
    const char *slash = strrchr(object.path, '/');
    if (find_object(outline, object.path, strlen(object.path)) != NULL) {
        return us_fail(error, "%s is there twice: number them, as in Door[0]", object.path);
    }
    if (slash != NULL) {
        const OutlineObject *parent =
            find_object(outline, object.path, (size_t)(slash - object.path));
        if (parent == NULL || parent->prefab != NULL) {
            return us_fail(error, "%s must follow a parent that is no prefab", object.path);
        }
        object.parent_transform_id = parent->id + 1;
    }
    const bool is_valid = read_traits(&object, words, error);
    US_PUSH(outline->arena, outline->objects, object);
    return is_valid;
}

static bool add_component(UsArena *arena, OutlineObject *object, const char *line, UsError *error) {
    const size_t length = strcspn(line, " ");
    const char *rest = line + length + strspn(line + length, " ");
    OutlineComponent component = {.kind =
                                      component_kind(us_copy_chars(arena, line, length), error)};
    if (component.kind == NULL) {
        return false;
    }
    if (us_same(component.kind->name, "Udon")) {
        component.program = rest;
    } else if (*rest != '\0') {
        US_PUSH(arena, component.lines, rest);
    }
    US_PUSH(arena, object->components, component);
    return object->components.count + 2 <= IDS_PER_OBJECT ||
           us_fail(error, "%s has too many components", object->path);
}

static bool read_line(Outline *outline, const char *line, UsError *error) {
    const size_t indent = strspn(line, " ");
    if (line[indent] == '\0' || line[indent] == '#') {
        return true;
    }
    if (indent == 0) {
        return add_object(outline, words_split(outline->arena, line), error);
    }
    OutlineObject *object =
        outline->objects.count > 0 ? &outline->objects.items[outline->objects.count - 1] : NULL;
    if (object == NULL || object->prefab != NULL) {
        return us_fail(error, "a component must follow an object that is no prefab");
    }
    if (indent == 2) {
        return add_component(outline->arena, object, line + 2, error);
    }
    if (indent < 4 || object->components.count == 0) {
        return us_fail(error, "indent a component by two spaces, and its fields by four");
    }
    US_PUSH(outline->arena, object->components.items[object->components.count - 1].lines, line + 4);
    return true;
}

bool outline_parse(Outline *outline, const char *text, UsError *error) {
    for (uint32_t number = 1; *text != '\0'; number++) {
        if (!read_line(outline, words_take_line(outline->arena, &text), error)) {
            return us_fail_within(error, "line %u: ", number);
        }
    }
    return true;
}

static uint32_t component_id(const OutlineObject *object, const char *name) {
    for (uint32_t i = 0; i < object->components.count; i++) {
        const OutlineComponent *component = &object->components.items[i];
        if (us_same(component->kind->name, name) ||
            (component->program != NULL && us_same(component->program, name))) {
            return object->id + 2 + i;
        }
    }
    return 0;
}

bool outline_uses(const Outline *outline, const char *program) {
    for (uint32_t i = 0; i < outline->objects.count; i++) {
        const OutlineObject *object = &outline->objects.items[i];
        if (object->prefab != NULL && us_same(object->prefab, program)) {
            return true;
        }
        for (uint32_t j = 0; j < object->components.count; j++) {
            const char *used = object->components.items[j].program;
            if (used != NULL && us_same(used, program)) {
                return true;
            }
        }
    }
    return false;
}

uint32_t outline_find(const Outline *outline, const char *reference, UsError *error) {
    const size_t length = strcspn(reference, ".");
    const OutlineObject *object = find_object(outline, reference, length);
    uint32_t id = 0;
    if (object != NULL && object->prefab == NULL) {
        id = reference[length] == '\0' ? object->id
             : us_same(reference + length, ".Transform")
                 ? object->id + 1
                 : component_id(object, reference + length + 1);
    }
    if (id == 0) {
        us_fail(error, "&%s names nothing in the scene", reference);
    }
    return id;
}
