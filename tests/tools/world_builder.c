#include "tests/tools/world_builder.h"

#include <udonsim/file.h>

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    SOURCE_SIZE_MAX = 1 << 20,
    FIRST_CHILD_ID = 101, // Within a prefab. Each child takes two ids.
    FIRST_INSTANCE_ID = 1001
};

const char *world_guid(UsArena *arena, const char *path) {
    const uint64_t high = us_hash_bytes(path, strlen(path));
    const uint64_t low = us_hash_bytes(path, strlen(path) + 1);
    return us_format(arena, "%016" PRIx64 "%016" PRIx64, high, low);
}

static const char *source_path(UsArena *arena, const char *name) {
    return us_format(arena, "Assets/Programs/%s.asset", name);
}

const char *world_compiled_path(UsArena *arena, const char *name) {
    return us_format(arena, "Assets/SerializedUdonPrograms/%s.asset",
                     world_guid(arena, source_path(arena, name)));
}

// Writes the bits of `bytes` in groups, the last one filled with zeros.
static UsText digits(UsArena *arena, const uint8_t *bytes, size_t size, const char *alphabet,
                     uint32_t digit_bits) {
    UsText text = {.arena = arena};
    for (size_t bit = 0; bit < size * 8; bit += digit_bits) {
        const size_t at = bit / 8;
        const uint32_t pair = (uint32_t)bytes[at] << 8 | (at + 1 < size ? bytes[at + 1] : 0U);
        us_text_add_char(&text,
                         alphabet[pair >> (16 - digit_bits - bit % 8) & ((1U << digit_bits) - 1)]);
    }
    return text;
}

const char *world_gzip_hex(UsArena *arena, const void *bytes, size_t size) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, size);
    uint8_t *packed = us_alloc_raw(arena, stream.avail_out);
    stream.next_out = packed;
    const int status = deflate(&stream, Z_FINISH);
    assert(status == Z_STREAM_END);
    const UsText hex = digits(arena, packed, stream.total_out, "0123456789abcdef", 4);
    deflateEnd(&stream);
    return us_text_string(&hex);
}

const char *world_base64(UsArena *arena, const void *bytes, size_t size) {
    UsText text = digits(arena, bytes, size,
                         "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 6);
    while (text.length % 4 != 0) {
        us_text_add_char(&text, '=');
    }
    return us_text_string(&text);
}

void world_add_file(WorldBuilder *world, const char *path, const char *text) {
    UsArena *arena = world->arena;
    UsText filled = {.arena = arena};
    for (const char *mark = strstr(text, "${"); mark != NULL; mark = strstr(text, "${")) {
        const size_t length = strcspn(mark + 2, "}");
        us_text_add_chars(&filled, text, (size_t)(mark - text));
        us_text_add(&filled, world_guid(arena, us_copy_chars(arena, mark + 2, length)));
        text = mark + 2 + length + (mark[2 + length] == '}');
    }
    us_text_add(&filled, text);
    const WorldFile file = {path, us_text_string(&filled)};
    const WorldFile meta = {
        us_format(arena, "%s.meta", path),
        us_format(arena, "fileFormatVersion: 2\nguid: %s\n", world_guid(arena, path))};
    US_PUSH(arena, world->files, file);
    US_PUSH(arena, world->files, meta);
}

static void add_header(UsText *yaml, uint32_t class_id, uint32_t file_id, const char *class_name) {
    us_text_format(yaml,
                   "--- !u!%u &%u\n%s:\n"
                   "  m_ObjectHideFlags: 0\n"
                   "  m_CorrespondingSourceObject: {fileID: 0}\n"
                   "  m_PrefabInstance: {fileID: 0}\n"
                   "  m_PrefabAsset: {fileID: 0}\n",
                   class_id, file_id, class_name);
}

static void add_script(UsText *yaml, uint32_t file_id, uint32_t object, const char *script,
                       const char *name) {
    add_header(yaml, 114, file_id, "MonoBehaviour");
    us_text_format(yaml,
                   "  m_GameObject: {fileID: %u}\n"
                   "  m_Enabled: 1\n"
                   "  m_Script: {fileID: %s, type: 3}\n"
                   "  m_Name:%s%s\n",
                   object, script, *name != '\0' ? " " : "", name);
}

typedef struct Kin {
    uint32_t parent_transform_id;
    uint32_t child_count;
} Kin;

static uint32_t child_id(uint32_t index) {
    return FIRST_CHILD_ID + 2 * index;
}

// An object whose components have the file ids that follow its own, the transform first.
static void add_object(UsText *yaml, uint32_t file_id, const char *name, uint32_t component_count,
                       Kin kin) {
    add_header(yaml, 1, file_id, "GameObject");
    us_text_add(yaml, "  serializedVersion: 6\n  m_Component:\n");
    for (uint32_t i = 1; i <= component_count; i++) {
        us_text_format(yaml, "  - component: {fileID: %u}\n", file_id + i);
    }
    us_text_format(yaml, "  m_Layer: 0\n  m_Name: %s\n  m_TagString: Untagged\n  m_IsActive: 1\n",
                   name);
    add_header(yaml, 4, file_id + 1, "Transform");
    us_text_format(yaml,
                   "  m_GameObject: {fileID: %u}\n"
                   "  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}\n"
                   "  m_LocalPosition: {x: 0, y: 0, z: 0}\n"
                   "  m_LocalScale: {x: 1, y: 1, z: 1}\n"
                   "  m_Children:%s\n",
                   file_id, kin.child_count == 0 ? " []" : "");
    for (uint32_t i = 0; i < kin.child_count; i++) {
        us_text_format(yaml, "  - {fileID: %u}\n", child_id(i) + 1);
    }
    us_text_format(yaml, "  m_Father: {fileID: %u}\n", kin.parent_transform_id);
}

static UsText start_file(UsArena *arena) {
    UsText yaml = {.arena = arena};
    us_text_add(&yaml, WORLD_YAML_START);
    return yaml;
}

// `script` is the path of its C# file, or null for a program that is only assembly.
static void add_program_files(WorldBuilder *world, const char *name, const Assembled *assembled,
                              const char *script) {
    UsArena *arena = world->arena;
    const char *path = source_path(arena, name);
    UsText source = start_file(arena);
    add_script(&source, 11400000, 0,
               script != NULL ? "11500000, guid: c333ccfdd0cbdbc4ca30cef2dd6e6b9b"
                              : "11500000, guid: 22203902d63dec94194fefc3e155c43b",
               name);
    us_text_format(&source,
                   "  serializedUdonProgramAsset: {fileID: 11400000, guid: ${%s},\n    type: 2}\n"
                   "  udonAssembly:\n",
                   world_compiled_path(arena, name));
    if (script != NULL) {
        us_text_format(&source, "  sourceCsScript: {fileID: 11500000, guid: ${%s}, type: 3}\n",
                       script);
    }
    world_add_file(world, path, us_text_string(&source));

    const UsText *stream = &assembled->program.stream;
    UsText compiled = start_file(arena);
    add_script(&compiled, 11400000, 0, "11500000, guid: bf61d954ecb803046953c666facfb904",
               world_guid(arena, path));
    us_text_format(&compiled,
                   "  serializedProgramCompressedBytes: %s\n"
                   "  serializedProgramBytesString:\n"
                   "  programUnityEngineObjects: []\n"
                   "  networkCallingEntrypointMetadata:%s\n"
                   "  serializationDataFormat: 0\n",
                   world_gzip_hex(arena, stream->chars, stream->length),
                   assembled->callables.length > 0 ? assembled->callables.chars : " []");
    world_add_file(world, world_compiled_path(arena, name), us_text_string(&compiled));
}

void world_add_behaviour_fields(UsText *yaml, const char *name, const Assembled *assembled) {
    UsArena *arena = yaml->arena;
    const OdinWriter *table = &assembled->variables;
    us_text_format(yaml,
                   "  interactText: Use\n"
                   "  proximity: 2\n"
                   "  _syncMethod: %u\n"
                   "  serializedProgramAsset: {fileID: 11400000, guid: ${%s},\n    type: 2}\n"
                   "  programSource: {fileID: 11400000, guid: ${%s}, type: 2}\n"
                   "  serializedPublicVariablesBytesString: %s\n"
                   "  publicVariablesUnityEngineObjects:%s\n",
                   assembled->sync_method, world_compiled_path(arena, name),
                   source_path(arena, name),
                   world_base64(arena, table->stream.chars, table->stream.length),
                   table->externals.count == 0 ? " []" : "");
    for (uint32_t i = 0; i < table->externals.count; i++) {
        us_text_format(yaml, "  - {fileID: %s}\n", table->externals.items[i]);
    }
    us_text_add(yaml, "  publicVariablesSerializationDataFormat: 0\n");
}

// Turns each reference that is a name into the id of a child, and returns those names.
static UsStrings number_children(UsArena *arena, const UsStrings *references) {
    UsStrings children = {0};
    for (uint32_t i = 0; i < references->count; i++) {
        const char *reference = references->items[i];
        if (*reference >= 'A') {
            references->items[i] = us_format(arena, "%u", child_id(children.count));
            US_PUSH(arena, children, reference);
        }
    }
    return children;
}

static void add_prefab(WorldBuilder *world, const char *name, const Assembled *assembled) {
    UsArena *arena = world->arena;
    UsText yaml = start_file(arena);
    const UsStrings children = number_children(arena, &assembled->variables.externals);
    add_object(&yaml, 1, name, 3, (Kin){.child_count = children.count});
    add_header(&yaml, 65, 3, "BoxCollider");
    us_text_add(&yaml, "  m_GameObject: {fileID: 1}\n"
                       "  m_IsTrigger: 0\n"
                       "  m_Enabled: 1\n"
                       "  m_Size: {x: 1, y: 1, z: 1}\n"
                       "  m_Center: {x: 0, y: 0, z: 0}\n");
    add_script(&yaml, 4, 1, "11500000, guid: 45115577ef41a5b4ca741ed302693907", "");
    world_add_behaviour_fields(&yaml, name, assembled);
    for (uint32_t i = 0; i < children.count; i++) {
        add_object(&yaml, child_id(i), children.items[i], 1, (Kin){.parent_transform_id = 2});
    }
    world_add_file(world, us_format(arena, "Assets/Prefabs/%s.prefab", name),
                   us_text_string(&yaml));
}

void world_add_assembled(WorldBuilder *world, const char *name, const Assembled *assembled) {
    add_program_files(world, name, assembled, NULL);
    add_prefab(world, name, assembled);
}

bool world_add_behaviour(WorldBuilder *world, const char *name, const char *assembly,
                         UsError *error) {
    Assembled assembled;
    if (!assemble(world->arena, assembly, &assembled, error)) {
        return us_fail_within(error, "%s: ", name);
    }
    world_add_assembled(world, name, &assembled);
    US_PUSH(world->arena, world->behaviours, name);
    return true;
}

void world_add_scene(WorldBuilder *world, const char *path, const char *more_documents) {
    UsText yaml = start_file(world->arena);
    add_object(&yaml, 901, "VRCWorld", 2, (Kin){0});
    add_script(&yaml, 903, 901, "-17141911, guid: 661092b4961be7145bfbe56e1e62337b", "");
    us_text_add(&yaml, "  spawns:\n  - {fileID: 902}\n");
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const char *name = world->behaviours.items[i];
        us_text_format(
            &yaml,
            "--- !u!1001 &%u\nPrefabInstance:\n"
            "  m_ObjectHideFlags: 0\n"
            "  serializedVersion: 2\n"
            "  m_Modification:\n"
            "    m_TransformParent: {fileID: 0}\n"
            "    m_Modifications:\n"
            "    - target: {fileID: 2, guid: ${Assets/Prefabs/%s.prefab}, type: 3}\n"
            "      propertyPath: m_LocalPosition.x\n"
            "      value: %u\n"
            "      objectReference: {fileID: 0}\n"
            "    m_RemovedComponents: []\n"
            "  m_SourcePrefab: {fileID: 100100000, guid: ${Assets/Prefabs/%s.prefab}, type: 3}\n",
            FIRST_INSTANCE_ID + i, name, 2 * (i + 1), name);
    }
    us_text_add(&yaml, more_documents);
    world_add_file(world, path, us_text_string(&yaml));
}

static bool add_source(WorldBuilder *world, const char *folder, const char *path, UsError *error) {
    UsArena *arena = world->arena;
    const char *file = us_path_name(path);
    const char *name = us_copy_chars(arena, file, strlen(file) - strlen(".uasm"));
    size_t size = 0;
    const char *assembly = us_read_file(arena, path, SOURCE_SIZE_MAX, &size, error);
    Assembled assembled;
    if (assembly == NULL ||
        !assemble_in(arena, us_path_join(arena, folder, "source"), assembly, &assembled, error)) {
        return us_fail_within(error, "%s: ", name);
    }
    const char *script = us_format(arena, "Assets/Scripts/%s.cs", name);
    const char *script_path = us_path_join(arena, folder, script);
    const bool has_script = us_file_info(script_path).exists;
    if (has_script) {
        const char *text = us_read_file(arena, script_path, SOURCE_SIZE_MAX, &size, error);
        if (text == NULL) {
            return false;
        }
        world_add_file(world, script, text);
    }
    add_program_files(world, name, &assembled, has_script ? script : NULL);
    add_prefab(world, name, &assembled);
    US_PUSH(arena, world->behaviours, name);
    return true;
}

bool world_add_sources(WorldBuilder *world, const char *folder, UsError *error) {
    UsArena *arena = world->arena;
    UsStrings paths = {0};
    if (!us_find_files(arena, us_path_join(arena, folder, "source"), ".uasm", &paths, error)) {
        return false;
    }
    for (uint32_t i = 0; i < paths.count; i++) {
        if (!add_source(world, folder, paths.items[i], error)) {
            return false;
        }
    }
    world_add_scene(world, "Assets/Scenes/Main.unity", "");
    return true;
}

bool world_write(const WorldBuilder *world, const char *folder, UsError *error) {
    for (uint32_t i = 0; i < world->files.count; i++) {
        const WorldFile *file = &world->files.items[i];
        if (!us_write_file(us_path_join(world->arena, folder, file->path), file->text,
                           strlen(file->text), error)) {
            return false;
        }
    }
    return true;
}
