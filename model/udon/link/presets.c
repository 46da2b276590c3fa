#include "model/udon/link/presets.h"

#include "model/udon/link/assets.h"
#include "model/udon/load/format/clip.h"
#include "model/udon/load/format/mesh.h"
#include "model/udon/load/format/yaml.h"

enum {
    MESH_FILE_ID = 4300000,
    CLIP_FILE_ID = 8300000,
    CONTROLLER_FILE_ID = 9100000
};

typedef struct Preset {
    double length; // 0 if it is not known.
    const UnityProperty *parameters;
    const float *bounds;
} Preset;

static const UnityProperty *read_parameters(UsArena *arena, const char *path) {
    UnityDocuments documents;
    UsError error;
    const bool is_read = unity_read_documents(arena, path, &documents, &error);
    for (uint32_t i = 0; is_read && i < documents.count; i++) {
        if (documents.items[i].file_id == CONTROLLER_FILE_ID) {
            return unity_get(documents.items[i].fields, "m_AnimatorParameters");
        }
    }
    return NULL;
}

static const Preset *preset_of(const World *world, UdonValue asset) {
    return handle_kind(asset) == HANDLE_ASSET ? unity_index_get(&world->presets, asset.handle.index)
                                              : NULL;
}

static Preset read_preset(const World *world, UnityReference reference) {
    const char *path = unity_project_path(world->project, reference.guid);
    Preset preset = {0};
    if (path == NULL) {
        preset.bounds = unity_built_in_mesh_bounds(reference.guid, reference.file_id);
    } else if (reference.file_id == CLIP_FILE_ID && (world->needs & NEEDS_CLIPS) != 0) {
        preset.length = unity_clip_length(path);
    } else if (reference.file_id == CONTROLLER_FILE_ID && (world->needs & NEEDS_CONTROLLERS) != 0) {
        preset.parameters = read_parameters(world->arena, path);
    } else if (reference.file_id == MESH_FILE_ID && (world->needs & NEEDS_MESHES) != 0) {
        preset.bounds = unity_mesh_bounds(world->arena, path);
    }
    return preset;
}

static void read_asset(World *world, UnityReference reference) {
    if (preset_of(world, asset_handle(reference)) == NULL) {
        const Preset preset = read_preset(world, reference);
        unity_index_add(world->arena, &world->presets, asset_handle(reference).handle.index,
                        us_copy(world->arena, &preset, sizeof preset));
    }
}

static void read_within(World *world, const UnityProperty *property) {
    if (property->kind == UNITY_PROPERTY_REFERENCE) {
        if (property->reference->kind == UNITY_REFERENCE_ASSET) {
            read_asset(world, *property->reference);
        }
    } else {
        for (uint32_t i = 0; i < property->count; i++) {
            read_within(world, &property->items[i]);
        }
    }
}

void presets_read(World *world) {
    const bool is_wanted = (world->needs & (NEEDS_CLIPS | NEEDS_CONTROLLERS | NEEDS_MESHES)) != 0;
    for (uint32_t i = 0; i < world->components.count; i++) {
        const UnityProperty *properties = world->components.items[i].saved->properties;
        if (properties != NULL && is_wanted) {
            read_within(world, properties);
        }
    }
}

const double *presets_clip_length(const World *world, UdonValue clip) {
    const Preset *preset = preset_of(world, clip);
    return preset != NULL && preset->length > 0 ? &preset->length : NULL;
}

const UnityProperty *presets_parameters(const World *world, UdonValue controller) {
    const Preset *preset = preset_of(world, controller);
    return preset != NULL ? preset->parameters : NULL;
}

const float *presets_mesh_bounds(const World *world, UdonValue mesh) {
    const Preset *preset = preset_of(world, mesh);
    return preset != NULL ? preset->bounds : NULL;
}
