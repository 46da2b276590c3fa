#include "model/udon/link/presets.h"

#include "model/udon/engine/layout.h"
#include "model/udon/link/assets.h"
#include "model/udon/load/format/clip.h"
#include "model/udon/load/format/yaml.h"

enum {
    CLIP_FILE_ID = 8300000,
    CONTROLLER_FILE_ID = 9100000
};

typedef struct Preset {
    double length; // 0 if it is not known.
    const UnityProperty *parameters;
} Preset;

typedef struct Reader {
    World *world;
    bool wants_clips;
    bool wants_controllers;
} Reader;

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

static void read_asset(const Reader *reader, UnityReference reference) {
    World *world = reader->world;
    const bool is_clip = reader->wants_clips && reference.file_id == CLIP_FILE_ID;
    if (!is_clip && !(reader->wants_controllers && reference.file_id == CONTROLLER_FILE_ID)) {
        return;
    }
    const char *path = unity_project_path(world->project, reference.guid);
    if (path != NULL && preset_of(world, asset_handle(reference)) == NULL) {
        const Preset preset = {is_clip ? unity_clip_length(path) : 0,
                               is_clip ? NULL : read_parameters(world->arena, path)};
        unity_index_add(world->arena, &world->presets, asset_handle(reference).handle.index,
                        us_copy(world->arena, &preset, sizeof preset));
    }
}

static void read_within(const Reader *reader, const UnityProperty *property) {
    if (property->kind == UNITY_PROPERTY_REFERENCE) {
        if (property->reference->kind == UNITY_REFERENCE_ASSET) {
            read_asset(reader, *property->reference);
        }
    } else {
        for (uint32_t i = 0; i < property->count; i++) {
            read_within(reader, &property->items[i]);
        }
    }
}

void presets_read(World *world) {
    const Reader reader = {world, layout_any_calls(world, "UnityEngineAudioClip.__get_length"),
                           layout_any_calls(world, "UnityEngineAnimator.__Get")};
    for (uint32_t i = 0; i < world->components.count; i++) {
        const UnityProperty *properties = world->components.items[i].saved->properties;
        if (properties != NULL && (reader.wants_clips || reader.wants_controllers)) {
            read_within(&reader, properties);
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
