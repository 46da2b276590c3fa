// A program's two files: the compiled asset, and the source asset whose GUID is its file name.
#include "model/udon/load/program.h"

#include "model/udon/load/format/csharp.h"
#include "model/udon/load/format/encoding.h"
#include "model/udon/load/format/yaml.h"
#include "model/udon/load/hooks.h"
#include "model/udon/load/source_asset.h"
#include "model/udon/load/stale.h"

#include <udonsim/file.h>

#include <string.h>

enum {
    STREAM_SIZE_MAX = 32 << 20
};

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
    const UnityProperty *asset = unity_first_script(&documents);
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

// A program runs without its source, so one that is absent only costs the name.
static void describe_source(UnityProject *project, const UdonSourceAsset *source,
                            UdonProgram *program) {
    program->name = source->name != NULL ? source->name : program->name;
    program->source_path = source->text_path;
    program->source_sync = source->sync;
    if (source->text_path != NULL) {
        program->has_build_hook = unity_has_build_hook(project, source->text_path);
    }
}

static void compare_with_source(UsArena *arena, UsArena *scratch, const UdonSourceAsset *source,
                                UdonProgram *program) {
    UsError ignored;
    size_t size = 0;
    const char *script =
        source->is_udon_sharp && source->text_path != NULL
            ? us_read_file(scratch, source->text_path, UNITY_SCRIPT_SIZE_MAX, &size, &ignored)
            : NULL;
    const char *difference = source->assembly != NULL
                                 ? udon_graph_difference(scratch, program, source->assembly)
                             : script != NULL ? udon_script_difference(scratch, program, script)
                                              : NULL;
    program->is_stale = difference != NULL;
    program->stale_reason = program->is_stale ? us_copy_string(arena, difference) : NULL;
    if (script != NULL && strstr(script, "UNITY_EDITOR") != NULL) {
        const CsharpTokens tokens = csharp_scan(scratch, script);
        program->depends_on_editor = csharp_depends_on_editor(&tokens);
    }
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
    program->name = unity_asset_name(project->arena, path);
    const UdonSourceAsset *source = udon_source_asset(project, program->name);
    describe_source(project, source, program);
    if (source->conflict != NULL) {
        us_fail(&error, "%s", source->conflict);
        program->status = UDON_PROGRAM_UNREADABLE;
    } else {
        program->status = read_compiled(project->arena, &scratch, program, &error);
    }
    if (program->status == UDON_PROGRAM_LOADED) {
        name_after_class(program);
        compare_with_source(project->arena, &scratch, source, program);
    } else {
        program->problem = us_copy_string(project->arena, error.message);
    }
    us_arena_free(&scratch);
    return program;
}
