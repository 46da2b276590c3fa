#include "model/udon/source/family.h"

enum {
    GENERATIONS_MAX = 16
};

static Outline read_outline(Family *family, const SourceFile *file, const char *name) {
    return outline_class(family->arena,
                         syntax_read(family->arena, file, &family->defined, &family->tested), name);
}

static Outline read_all_parts(Family *family, const SourceFile *file, const char *name) {
    Outline whole = read_outline(family, file, name);
    const SourceFiles parts = whole.is_partial
                                  ? shelf_other_parts(family->shelf, family->arena, name, file)
                                  : (SourceFiles){0};
    for (uint32_t i = 0; i < parts.count; i++) {
        const Outline part = read_outline(family, parts.items[i], name);
        whole.base = whole.base != NULL ? whole.base : part.base;
        for (uint32_t j = 0; j < part.methods.count; j++) {
            US_PUSH(family->arena, whole.methods, part.methods.items[j]);
        }
    }
    return whole;
}

// The class, from the nearest file of its name, which becomes `*file`; or else from `*file` itself.
static Outline find_class(Family *family, const SourceFile **file, const char *name) {
    const SourceFiles files = shelf_files_named(family->shelf, family->arena, name, *file);
    family->has_namesakes |= files.count > 1;
    for (uint32_t i = 0; i < files.count; i++) {
        const Outline outline = read_all_parts(family, files.items[i], name);
        if (outline.exists) {
            *file = files.items[i];
            return outline;
        }
    }
    return read_all_parts(family, *file, name);
}

static bool overrides(const Method *method, const Method *earlier) {
    return method->is_override && method->syntax != earlier->syntax &&
           method->kind == earlier->kind && method->parameter_count == earlier->parameter_count &&
           us_same(method->name, earlier->name);
}

static void add_method(Family *family, const Method *method) {
    if (method->is_static) {
        US_PUSH(family->arena, family->others, *method);
        return;
    }
    for (uint32_t i = 0; method->is_override && i < family->ordered.count; i++) {
        if (overrides(method, &family->ordered.items[i])) {
            US_PUSH(family->arena, family->others, family->ordered.items[i]);
            family->ordered.items[i] = *method;
            return;
        }
    }
    US_PUSH(family->arena, family->ordered, *method);
}

void family_read(Family *family, const SourceFile *file, const char *class_name) {
    Outline generations[GENERATIONS_MAX] = {read_all_parts(family, file, class_name)};
    uint32_t count = 1;
    unity_index_add(family->arena, &family->classes_read, unity_index_key(class_name), family);
    for (const char *base = generations[0].base;
         count < GENERATIONS_MAX && base != NULL && !us_same(base, "UdonSharpBehaviour") &&
         unity_index_get(&family->classes_read, unity_index_key(base)) == NULL;
         base = generations[count++].base) {
        unity_index_add(family->arena, &family->classes_read, unity_index_key(base), family);
        generations[count] = find_class(family, &file, base);
    }
    while (count-- > 0) {
        for (uint32_t i = 0; i < generations[count].methods.count; i++) {
            add_method(family, &generations[count].methods.items[i]);
        }
    }
}

void family_add_helper(Family *family, const char *class_name, const SourceFile *near) {
    if (unity_index_get(&family->classes_read, unity_index_key(class_name)) != NULL) {
        return;
    }
    unity_index_add(family->arena, &family->classes_read, unity_index_key(class_name), family);
    const SourceFiles files = shelf_files_named(family->shelf, family->arena, class_name, near);
    const Outline outline =
        files.count > 0 ? read_all_parts(family, files.items[0], class_name) : (Outline){0};
    for (uint32_t i = 0; i < outline.methods.count; i++) {
        if (outline.methods.items[i].is_static) {
            US_PUSH(family->arena, family->others, outline.methods.items[i]);
        }
    }
}
