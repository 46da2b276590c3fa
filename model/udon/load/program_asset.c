// A program's two files: the compiled asset, and the source asset whose GUID is its file name.
#include "model/udon/load/program.h"

#include "model/udon/load/format/encoding.h"
#include "model/udon/load/format/yaml.h"

#include <string.h>

enum {
    STREAM_SIZE_MAX = 32 << 20,
    // A checkout writes a source and its compiled asset moments apart, in either order.
    STALE_AFTER_S = 60
};

static const UnityProperty *first_script(const UnityDocuments *documents) {
    for (uint32_t i = 0; i < documents->count; i++) {
        if (documents->items[i].class_id == UNITY_CLASS_MONO_BEHAVIOUR) {
            return documents->items[i].fields;
        }
    }
    return NULL;
}

static bool unpack(UsArena *arena, UsArena *scratch, const UnityProperty *asset, UnityBytes *stream,
                   UsError *error) {
    const char *hex = unity_text(asset, "serializedProgramCompressedBytes");
    const char *base64 = unity_text(asset, "serializedProgramBytesString");
    if (unity_get(asset, "serializedProgramBytesString") == NULL && *hex == '\0') {
        return us_fail(error, "it is cut short, or is not a compiled program");
    }
    if (*hex == '\0') {
        return (strlen(base64) / 4 * 3 <= STREAM_SIZE_MAX &&
                unity_decode_base64(arena, base64, stream)) ||
               us_fail(error, "its base64 text is damaged, or holds more than 32 MB");
    }
    UnityBytes packed;
    if (!unity_decode_hex(scratch, hex, &packed)) {
        return us_fail(error, "its compressed data is damaged or cut short");
    }
    return unity_gunzip(arena, packed, STREAM_SIZE_MAX, stream, error);
}

static bool read_callable(UsArena *arena, const UnityProperty *item, UdonProgram *program,
                          UsError *error) {
    const char *name = unity_text(item, "_name");
    UdonProgramCallable callable = {.entry = udon_program_entry(program, name),
                                    .events_per_second_max =
                                        (uint32_t)unity_integer(item, "_maxEventsPerSecond")};
    if (callable.entry == NULL) {
        return us_fail(error, "the network-callable method %.200s has no code", name);
    }
    const UnityProperty *parameters = unity_get(item, "_parameters");
    for (uint32_t i = 0; i < unity_count(parameters); i++) {
        const UdonProgramSymbol *symbol =
            udon_program_symbol(program, unity_text(&parameters->items[i], "_name"));
        if (symbol == NULL) {
            return us_fail(error, "parameter %u of %.200s has no variable", i + 1, name);
        }
        US_PUSH(arena, callable.parameters, symbol);
    }
    US_PUSH(arena, program->callables, callable);
    program->is_networked = true;
    return true;
}

static bool read_callables(UsArena *arena, const UnityProperty *asset, UdonProgram *program,
                           UsError *error) {
    const UnityProperty *list = unity_get(asset, "networkCallingEntrypointMetadata");
    for (uint32_t i = 0; i < unity_count(list); i++) {
        if (!read_callable(arena, &list->items[i], program, error)) {
            return false;
        }
    }
    return true;
}

static UdonProgramStatus read_compiled(UsArena *arena, UsArena *scratch, UdonProgram *program,
                                       UsError *error) {
    UnityDocuments documents;
    if (!unity_read_documents(scratch, program->path, &documents, error)) {
        return UDON_PROGRAM_UNREADABLE;
    }
    const UnityProperty *asset = first_script(&documents);
    UnityBytes stream = {0};
    const bool unpacked = unpack(arena, scratch, asset, &stream, error);
    if (unpacked && stream.size == 0) {
        us_fail(error,
                "%s: %s has never been compiled; open the project in Unity, fix any compile "
                "errors and save",
                program->path, program->name);
        return UDON_PROGRAM_NOT_COMPILED;
    }
    if (unpacked && udon_program_decode(arena, stream.bytes, stream.size, program, error) &&
        read_callables(arena, asset, program, error)) {
        return UDON_PROGRAM_LOADED;
    }
    const UsError cause = *error;
    us_fail(error,
            "%s: %s; recompile it in Unity (VRChat SDK > Utilities > Re-compile All Program "
            "Sources)",
            program->path, cause.message);
    return UDON_PROGRAM_UNREADABLE;
}

// A program runs without its source, so one that cannot be read only costs the name.
static void read_source(const UnityProject *project, UsArena *scratch, UdonProgram *program) {
    program->name = unity_asset_name(project->arena, program->path);
    program->source_path = unity_project_path(project, program->name);
    if (program->source_path == NULL) {
        return;
    }
    program->name = unity_asset_name(project->arena, program->source_path);
    UnityDocuments documents;
    UsError ignored;
    const UnityProperty *source =
        unity_read_documents(scratch, program->source_path, &documents, &ignored)
            ? first_script(&documents)
            : NULL;
    if (unity_get(source, "sourceCsScript") != NULL) {
        program->source_path =
            unity_project_path(project, unity_reference(source, "sourceCsScript").guid);
    }
    const int64_t mode = unity_integer(source, "behaviourSyncMode");
    if (mode >= 0 && mode <= UDON_SOURCE_SYNC_MANUAL) {
        program->source_sync = (UdonSourceSync)mode;
    }
    program->is_source_newer =
        program->source_path != NULL && us_file_info(program->source_path).modified_s >
                                            us_file_info(program->path).modified_s + STALE_AFTER_S;
}

// UdonSharp 1.x and 0.x each compile the class's name into a constant.
static void name_after_class(UdonProgram *program) {
    static const char *const constants[] = {"__refl_typename", "__refl_const_intnl_udonTypeName"};
    for (uint32_t i = 0; i < US_COUNT(constants); i++) {
        const UdonProgramSymbol *symbol = udon_program_symbol(program, constants[i]);
        const char *name =
            symbol != NULL ? udon_odin_name(program->slots.items[symbol->address].value) : NULL;
        if (name != NULL) {
            const char *dot = strrchr(name, '.');
            program->name = dot != NULL ? dot + 1 : name;
        }
    }
}

const UdonProgram *udon_program_load(UnityProject *project, const char *path) {
    UdonProgram *program = unity_index_get(&project->program_cache, unity_index_key(path));
    if (program != NULL) {
        return program;
    }
    program = US_NEW(project->arena, UdonProgram, 1);
    program->path = us_copy_string(project->arena, path);
    unity_index_add(project->arena, &project->program_cache, unity_index_key(path), program);
    UsArena scratch = {0};
    UsError error;
    read_source(project, &scratch, program);
    program->status = read_compiled(project->arena, &scratch, program, &error);
    if (program->status == UDON_PROGRAM_LOADED) {
        name_after_class(program);
    } else {
        program->problem = us_copy_string(project->arena, error.message);
    }
    us_arena_free(&scratch);
    return program;
}
