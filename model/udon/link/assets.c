#include "model/udon/link/assets.h"

#include "model/udon/load/format/yaml.h"

#include <udonsim/file.h>
#include <udonsim/words.h>

enum {
    TEXT_BYTES_MAX = 4 * 1024 * 1024
};

UdonValue asset_handle(UnityReference reference) {
    const uint64_t key = us_mix(unity_index_key(reference.guid) + (uint64_t)reference.file_id);
    return udon_handle(HANDLE_ASSET, (uint32_t)key, NULL);
}

const LinkedAsset *world_asset(const World *world, UdonValue handle) {
    return handle_kind(handle) == HANDLE_ASSET
               ? unity_index_get(&world->assets, handle.handle.index)
               : NULL;
}

static const UnityProperty *read_material(UsArena *arena, const char *path, int64_t file_id) {
    UnityDocuments documents;
    UsError error;
    if (unity_read_documents(arena, path, &documents, &error)) {
        for (uint32_t i = 0; i < documents.count; i++) {
            if (documents.items[i].file_id == file_id) {
                return documents.items[i].fields;
            }
        }
    }
    return NULL;
}

static const char *read_text(UsArena *arena, const char *path) {
    UsError error;
    size_t size = 0;
    const char *text = us_read_file(arena, path, TEXT_BYTES_MAX, &size, &error);
    if (text == NULL || strlen(text) != size || !us_is_utf8(text) ||
        us_starts_with(text, "version https://git-lfs")) {
        return NULL;
    }
    return text + (us_starts_with(text, "\xef\xbb\xbf") ? 3 : 0);
}

// It is the first quoted text after the keyword.
static const char *shader_name(UsArena *arena, const char *text) {
    const char *start = text != NULL ? strstr(text, "Shader \"") : NULL;
    start = start != NULL ? start + strlen("Shader \"") : NULL;
    return start != NULL ? us_copy_chars(arena, start, strcspn(start, "\"")) : NULL;
}

static void add_asset(World *world, UnityReference reference, uint32_t depth) {
    enum {
        TEXT_ASSET_ID = 4900000
    };
    const UdonValue handle = asset_handle(reference);
    const char *path = unity_project_path(world->project, reference.guid);
    if (path == NULL || world_asset(world, handle) != NULL) {
        return;
    }
    LinkedAsset *asset = US_NEW(world->arena, LinkedAsset, 1);
    unity_index_add(world->arena, &world->assets, handle.handle.index, asset);
    // Only a file's main asset has the file's name, and its id is its class's times this.
    if (reference.file_id % 100000 == 0 && reference.file_id > 0 && reference.file_id < INT32_MAX) {
        asset->name = unity_asset_name(world->arena, path);
    }
    if (us_ends_with(path, ".mat")) {
        asset->material = read_material(world->arena, path, reference.file_id);
        if (unity_reference(asset->material, "m_Shader").kind == UNITY_REFERENCE_ASSET &&
            depth == 0) {
            add_asset(world, unity_reference(asset->material, "m_Shader"), depth + 1);
        }
    } else if (us_ends_with(path, ".shader")) {
        asset->name = shader_name(world->arena, read_text(world->arena, path));
    } else if (reference.file_id == TEXT_ASSET_ID) {
        asset->text = read_text(world->arena, path);
    }
}

void link_add_asset(World *world, UnityReference reference) {
    add_asset(world, reference, 0);
}

void link_add_renderers_materials(World *world) {
    const bool is_wanted = (world->needs & NEEDS_MATERIALS) != 0;
    for (uint32_t i = 0; is_wanted && i < world->components.count; i++) {
        const UnityProperty *list =
            unity_get(world->components.items[i].saved->properties, "m_Materials");
        for (uint32_t j = 0; j < unity_count(list); j++) {
            if (unity_reference(&list->items[j], "").kind == UNITY_REFERENCE_ASSET) {
                link_add_asset(world, unity_reference(&list->items[j], ""));
            }
        }
    }
}

int32_t name_id(const char *name) {
    return (int32_t)unity_index_key(name);
}

const UnityProperty *material_property(const LinkedAsset *asset, int32_t id) {
    const UnityProperty *lists =
        asset != NULL ? unity_get(asset->material, "m_SavedProperties") : NULL;
    for (uint32_t i = 0; lists != NULL && lists->kind == UNITY_PROPERTY_MAP && i < lists->count;
         i++) {
        for (uint32_t j = 0; j < unity_count(&lists->items[i]); j++) {
            const UnityProperty *pair = &lists->items[i].items[j];
            if (pair->kind == UNITY_PROPERTY_MAP && pair->count == 1 &&
                name_id(pair->items[0].key) == id) {
                const UnityProperty *texture = unity_get(&pair->items[0], "m_Texture");
                return texture != NULL ? texture : &pair->items[0];
            }
        }
    }
    return NULL;
}
