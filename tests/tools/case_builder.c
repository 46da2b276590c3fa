// Writes an outline as the documents of a Unity scene. The whole outline is read first, so a
// reference may name an object that comes later.
#include "tests/tools/case_builder.h"

#include "tests/tools/outline.h"
#include "tests/tools/words.h"

#include <udonsim/file.h>

#include <string.h>

enum {
    FILE_SIZE_MAX = 1 << 20
};

typedef struct Case {
    WorldBuilder *world;
    UsArena *arena;
    const char *folder;
    Outline outline;
    UsText yaml;
    UsError *error;
} Case;

static const char *read_file(Case *c, const char *name) {
    size_t size = 0;
    return us_read_file(c->arena, us_path_join(c->arena, c->folder, name), FILE_SIZE_MAX, &size,
                        c->error);
}

static const char *read_if_there(Case *c, const char *name) {
    return us_file_info(us_path_join(c->arena, c->folder, name)).exists ? read_file(c, name) : "";
}

static bool add_reference(Case *c, const char *reference) {
    const uint32_t id = outline_find(&c->outline, reference, c->error);
    us_text_format(&c->yaml, "{fileID: %u}", id);
    return id != 0;
}

static bool add_saved_call(Case *c, const char *arguments) {
    const UsStrings words = words_split(c->arena, arguments);
    if (words.count != 2) {
        return us_fail(c->error, "write send(OBJECT, EVENT)");
    }
    const char *target = words.items[0];
    us_text_add(&c->yaml, "{m_PersistentCalls: {m_Calls: [{m_Target: ");
    const bool is_found =
        add_reference(c, strchr(target, '.') ? target : us_format(c->arena, "%s.Udon", target));
    us_text_format(&c->yaml,
                   ", m_MethodName: SendCustomEvent, m_Mode: 5, m_CallState: 2, "
                   "m_Arguments: {m_StringArgument: %s}}]}}",
                   words.items[1]);
    return is_found;
}

// The bracket that closes a list is no part of the name, but the one in "Door[1]" is.
static size_t reference_length(const char *text) {
    size_t length = 0;
    for (int32_t depth = 0; strchr(" ,}\n", text[length]) == NULL; length++) {
        depth += (text[length] == '[') - (text[length] == ']');
        if (depth < 0) {
            break;
        }
    }
    return length;
}

// Replaces &NAME and send(OBJECT, EVENT). A number after "&" is YAML's own anchor.
static bool add_yaml(Case *c, const char *text) {
    bool is_valid = true;
    while (is_valid && *text != '\0') {
        size_t length = 1;
        if (text[0] == '&' && text[1] >= 'A') {
            length += reference_length(text + 1);
            is_valid = add_reference(c, us_copy_chars(c->arena, text + 1, length - 1));
        } else if (us_starts_with(text, "send(") && strchr(text, ')') != NULL) {
            length += strcspn(text, ")");
            is_valid = add_saved_call(c, us_copy_chars(c->arena, text + 5, length - 6));
        } else {
            us_text_add_char(&c->yaml, *text);
        }
        text += length;
    }
    return is_valid;
}

static void add_defaults(Case *c, const OutlineComponent *component) {
    for (const char *rest = us_format(c->arena, "m_Enabled: 1\n%s", component->kind->defaults);
         *rest != '\0';) {
        const char *field = words_take_line(c->arena, &rest);
        bool is_given = false;
        for (uint32_t i = 0; i < component->lines.count; i++) {
            is_given |= strncmp(component->lines.items[i], field, strcspn(field, ":") + 1) == 0;
        }
        if (!is_given) {
            us_text_format(&c->yaml, "  %s\n", field);
        }
    }
}

// The program is assembled again with this component's own directives, for its inspector values.
static bool add_behaviour_fields(Case *c, const char *program, const char *directives) {
    const char *source = read_file(c, us_format(c->arena, "%s.uasm", program));
    Assembled assembled;
    if (source == NULL ||
        !assemble_in(c->arena, c->folder, us_format(c->arena, "%s\n%s", source, directives),
                     &assembled, c->error)) {
        return false;
    }
    UsStrings *externals = &assembled.variables.externals;
    for (uint32_t i = 0; i < externals->count; i++) {
        const uint32_t id = outline_find(&c->outline, externals->items[i], c->error);
        if (id == 0) {
            return false;
        }
        externals->items[i] = us_format(c->arena, "%u", id);
    }
    world_add_behaviour_fields(&c->yaml, program, &assembled);
    return true;
}

static bool add_component(Case *c, const OutlineObject *object, uint32_t index) {
    const OutlineComponent *component = &object->components.items[index];
    const ComponentKind *kind = component->kind;
    UsText directives = {.arena = c->arena};
    us_text_format(&c->yaml, "--- !u!%u &%u\n%s:\n  m_GameObject: {fileID: %u}\n", kind->class_id,
                   object->id + 2 + index, kind->script != NULL ? "MonoBehaviour" : kind->name,
                   object->id);
    if (kind->script != NULL) {
        us_text_format(&c->yaml, "  m_Script: {fileID: %s, type: 3}\n", kind->script);
    }
    add_defaults(c, component);
    for (uint32_t i = 0; i < component->lines.count; i++) {
        const char *line = component->lines.items[i];
        if (component->program != NULL && line[0] == '.') {
            us_text_format(&directives, "%s\n", line);
        } else if (!add_yaml(c, us_format(c->arena, "  %s\n", line))) {
            return false;
        }
    }
    return component->program == NULL ||
           add_behaviour_fields(c, component->program, us_text_string(&directives));
}

static const char *object_name(const Case *c, const OutlineObject *object) {
    const char *name = us_path_name(object->path);
    return us_copy_chars(c->arena, name, strcspn(name, "["));
}

static void add_instance(Case *c, const OutlineObject *object) {
    const char *guid = us_format(c->arena, "guid: ${Assets/Prefabs/%s.prefab}", object->prefab);
    us_text_format(&c->yaml,
                   "--- !u!1001 &%u\nPrefabInstance:\n"
                   "  m_Modification:\n"
                   "    m_TransformParent: {fileID: %u}\n"
                   "    m_Modifications:\n"
                   "    - target: {fileID: 1, %s, type: 3}\n"
                   "      propertyPath: m_Name\n"
                   "      value: %s\n"
                   "      objectReference: {fileID: 0}\n"
                   "  m_SourcePrefab: {fileID: 100100000, %s, type: 3}\n",
                   object->id, object->parent_transform_id, guid, object_name(c, object), guid);
}

static void add_transform(Case *c, const OutlineObject *object) {
    us_text_format(&c->yaml,
                   "--- !u!4 &%u\nTransform:\n"
                   "  m_GameObject: {fileID: %u}\n"
                   "  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}\n"
                   "  m_LocalPosition: {x: %s, y: %s, z: %s}\n"
                   "  m_LocalScale: {x: 1, y: 1, z: 1}\n"
                   "  m_Father: {fileID: %u}\n"
                   "  m_Children:\n",
                   object->id + 1, object->id, object->position[0], object->position[1],
                   object->position[2], object->parent_transform_id);
    for (uint32_t i = 0; i < c->outline.objects.count; i++) {
        const OutlineObject *other = &c->outline.objects.items[i];
        if (other->parent_transform_id == object->id + 1 && other->prefab == NULL) {
            us_text_format(&c->yaml, "  - {fileID: %u}\n", other->id + 1);
        }
    }
}

static bool add_object(Case *c, const OutlineObject *object) {
    us_text_format(&c->yaml,
                   "--- !u!1 &%u\nGameObject:\n"
                   "  m_Layer: 0\n  m_Name: %s\n  m_TagString: Untagged\n  m_IsActive: %d\n"
                   "  m_Component:\n",
                   object->id, object_name(c, object), !object->is_inactive);
    for (uint32_t i = 0; i <= object->components.count; i++) {
        us_text_format(&c->yaml, "  - component: {fileID: %u}\n", object->id + 1 + i);
    }
    add_transform(c, object);
    for (uint32_t i = 0; i < object->components.count; i++) {
        if (!add_component(c, object, i)) {
            return us_fail_within(c->error, "on %s: ", object->path);
        }
    }
    return true;
}

// A behaviour that the outline does not place gets an object of its own name, to interact with.
static bool add_program(Case *c, const char *file) {
    const char *name = us_copy_chars(c->arena, file, strlen(file) - strlen(".uasm"));
    const char *source = read_file(c, file);
    Assembled assembled;
    if (source == NULL || !assemble_in(c->arena, c->folder, source, &assembled, c->error)) {
        return us_fail_within(c->error, "%s: ", file);
    }
    // What the source refers to is in the scene, where a prefab cannot reach.
    for (uint32_t i = 0; i < assembled.variables.externals.count; i++) {
        assembled.variables.externals.items[i] = "0";
    }
    world_add_assembled(c->world, name, &assembled);
    return outline_uses(&c->outline, name) ||
           outline_parse(&c->outline,
                         us_format(c->arena, "%s\n  BoxCollider\n  Udon %s\n", name, name),
                         c->error);
}

static bool add_programs(Case *c) {
    UsStrings names = {0};
    bool is_valid = us_list_folder(c->arena, c->folder, &names, c->error);
    for (uint32_t i = 0; is_valid && i < names.count; i++) {
        is_valid = !us_ends_with(names.items[i], ".uasm") || add_program(c, names.items[i]);
    }
    return is_valid;
}

static bool add_assets(Case *c) {
    const char *folder = us_path_join(c->arena, c->folder, "Assets");
    UsStrings names = {0};
    if (us_file_info(folder).exists && !us_list_folder(c->arena, folder, &names, c->error)) {
        return false;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = us_path_join(c->arena, "Assets", names.items[i]);
        const char *text = read_file(c, path);
        if (text == NULL) {
            return false;
        }
        world_add_file(c->world, path, text);
    }
    return true;
}

static bool add_scene(Case *c) {
    for (uint32_t i = 0; i < c->outline.objects.count; i++) {
        const OutlineObject *object = &c->outline.objects.items[i];
        if (object->prefab != NULL) {
            add_instance(c, object);
        } else if (!add_object(c, object)) {
            return false;
        }
    }
    const char *extra = read_if_there(c, "extra.yaml");
    if (extra == NULL || !add_yaml(c, extra)) {
        return us_fail_within(c->error, "extra.yaml: ");
    }
    world_add_scene(c->world, "Assets/Scenes/Main.unity", us_text_string(&c->yaml));
    return true;
}

bool world_add_case(WorldBuilder *world, const char *folder, UsError *error) {
    UsArena *arena = world->arena;
    Case c = {world, arena, folder, {.arena = arena}, {.arena = arena}, error};
    const char *outline = read_if_there(&c, "scene.txt");
    if (outline == NULL || !outline_parse(&c.outline, outline, error)) {
        return us_fail_within(error, "scene.txt: ");
    }
    return add_programs(&c) && add_assets(&c) && add_scene(&c);
}
