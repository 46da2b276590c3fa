#include "model/udon/scene/presets.h"

#include "model/udon/binding/layout.h"
#include "model/udon/load/format/yaml.h"
#include "model/udon/stage/assets.h"

#include <udonsim/file.h>

enum {
    CLIP_FILE_ID = 8300000,
    CONTROLLER_FILE_ID = 9100000,
    CLIP_BYTES_MAX = 128 * 1024 * 1024
};

typedef struct Preset {
    double length; // 0 if it is not known.
    const UnityProperty *parameters;
} Preset;

typedef struct Reader {
    Stage *stage;
    bool wants_clips;
    bool wants_controllers;
} Reader;

static uint64_t little_endian(const uint8_t *bytes, uint32_t size) {
    uint64_t number = 0;
    while (size > 0) {
        number = number << 8 | bytes[--size];
    }
    return number;
}

// Each chunk is a name, a size and contents. The format's has the bytes per second.
static double wave_length(const uint8_t *bytes, size_t size) {
    uint64_t rate = 0;
    for (uint64_t at = 12; at + 20 <= size;) {
        const uint64_t chunk_size = little_endian(bytes + at + 4, 4);
        if (memcmp(bytes + at, "fmt ", 4) == 0) {
            rate = little_endian(bytes + at + 16, 4);
        } else if (memcmp(bytes + at, "data", 4) == 0 && rate > 0 && chunk_size <= size) {
            return (double)chunk_size / (double)rate;
        }
        at += 8 + chunk_size + chunk_size % 2;
    }
    return 0;
}

// The first page has the samples per second, and the last how many samples there are.
static double vorbis_length(const uint8_t *bytes, size_t size) {
    if (size < 44 || memcmp(bytes + 28, "\1vorbis", 7) != 0) {
        return 0;
    }
    const uint64_t rate = little_endian(bytes + 40, 4);
    for (size_t at = size - 14; at > 0 && rate > 0; at--) {
        if (memcmp(bytes + at, "OggS", 5) == 0) {
            return (double)little_endian(bytes + at + 6, 8) / (double)rate;
        }
    }
    return 0;
}

static double read_length(const char *path) {
    UsArena scratch = {0};
    UsError error;
    size_t size = 0;
    const uint8_t *bytes = (uint8_t *)us_read_file(&scratch, path, CLIP_BYTES_MAX, &size, &error);
    const double length = bytes == NULL || size < 4       ? 0
                          : memcmp(bytes, "RIFF", 4) == 0 ? wave_length(bytes, size)
                                                          : vorbis_length(bytes, size);
    us_arena_free(&scratch);
    return length;
}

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

static const Preset *preset_of(const Stage *stage, UdonValue asset) {
    return handle_kind(asset) == HANDLE_ASSET ? unity_index_get(&stage->presets, asset.handle.index)
                                              : NULL;
}

static void read_asset(const Reader *reader, UnityReference reference) {
    Stage *stage = reader->stage;
    const bool is_clip = reader->wants_clips && reference.file_id == CLIP_FILE_ID;
    if (!is_clip && !(reader->wants_controllers && reference.file_id == CONTROLLER_FILE_ID)) {
        return;
    }
    const char *path = unity_project_path(stage->project, reference.guid);
    if (path != NULL && preset_of(stage, asset_handle(reference)) == NULL) {
        const Preset preset = {is_clip ? read_length(path) : 0,
                               is_clip ? NULL : read_parameters(stage->arena, path)};
        unity_index_add(stage->arena, &stage->presets, asset_handle(reference).handle.index,
                        us_copy(stage->arena, &preset, sizeof preset));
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

void presets_read(Stage *stage) {
    const Reader reader = {stage, layout_any_calls(stage, "UnityEngineAudioClip.__get_length"),
                           layout_any_calls(stage, "UnityEngineAnimator.__Get")};
    for (uint32_t i = 0; i < stage->components.count; i++) {
        const UnityProperty *properties = stage->components.items[i].saved->properties;
        if (properties != NULL && (reader.wants_clips || reader.wants_controllers)) {
            read_within(&reader, properties);
        }
    }
}

const double *presets_clip_length(const Stage *stage, UdonValue clip) {
    const Preset *preset = preset_of(stage, clip);
    return preset != NULL && preset->length > 0 ? &preset->length : NULL;
}

const UnityProperty *presets_parameters(const Stage *stage, UdonValue controller) {
    const Preset *preset = preset_of(stage, controller);
    return preset != NULL ? preset->parameters : NULL;
}
