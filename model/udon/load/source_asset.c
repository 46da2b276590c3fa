#include "model/udon/load/source_asset.h"

#include "model/udon/load/format/yaml.h"

#include <udonsim/file.h>

#include <string.h>

static void read_fields(const UnityProject *project, const UnityProperty *fields,
                        UdonSourceAsset *source) {
    source->is_udon_sharp = unity_get(fields, "sourceCsScript") != NULL;
    source->script_id = unity_integer(fields, "scriptID");
    const int64_t mode = unity_integer(fields, "behaviourSyncMode");
    if (mode >= 0 && mode <= UDON_SOURCE_SYNC_MANUAL) {
        source->sync = (UdonSourceSync)mode;
    }
    const char *assembly = unity_text(fields, "udonAssembly");
    if (source->is_udon_sharp) {
        source->text_path =
            unity_project_path(project, unity_reference(fields, "sourceCsScript").guid);
    } else if (*assembly != '\0' && *unity_text(fields, "assemblyError") == '\0') {
        source->assembly = us_copy_string(project->arena, assembly);
    }
}

static void read_asset(const UnityProject *project, UsArena *scratch, UdonSourceAsset *source) {
    source->name = unity_asset_name(project->arena, source->path);
    source->text_path = source->path;
    UsError error;
    size_t size = 0;
    const char *text = us_read_file(scratch, source->path, UNITY_FILE_SIZE_MAX, &size, &error);
    UnityDocuments documents;
    if (text != NULL && !unity_check_merged(source->path, text, &error)) {
        source->conflict = us_copy_string(project->arena, error.message);
    } else if (text != NULL &&
               unity_parse_documents(scratch, source->path, text, size, &documents, &error)) {
        read_fields(project, unity_first_script(&documents), source);
    }
}

const char *udon_whole_script(UsArena *arena, const char *text_path) {
    UsError ignored;
    size_t size = 0;
    const char *text = text_path != NULL && us_ends_with(text_path, ".cs")
                           ? us_read_file(arena, text_path, UNITY_SCRIPT_SIZE_MAX, &size, &ignored)
                           : NULL;
    return text != NULL && strstr(text, ": UdonSharpBehaviour") != NULL &&
                   strstr(text, "partial class") == NULL
               ? text
               : NULL;
}

const UdonSourceAsset *udon_source_asset(UnityProject *project, const char *guid) {
    UdonSourceAsset *source = unity_index_get(&project->source_cache, unity_index_key(guid));
    if (source != NULL) {
        return source;
    }
    source = US_NEW(project->arena, UdonSourceAsset, 1);
    source->path = unity_project_path(project, guid);
    unity_index_add(project->arena, &project->source_cache, unity_index_key(guid), source);
    if (source->path != NULL) {
        UsArena scratch = {0};
        read_asset(project, &scratch, source);
        us_arena_free(&scratch);
    }
    return source;
}
