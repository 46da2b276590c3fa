#include "model/udon/load/format/mesh.h"

#include "model/udon/load/format/yaml.h"

#include <udonsim/file.h>

#include <string.h>

enum {
    FILE_BYTES_MAX = 64 * 1024 * 1024,
    BOX_LINES = 3 // The key's, the centre's and the extents'.
};

// A mesh's vertices can run to megabytes, so only the lines of its box are parsed.
static const UnityProperty *parse_box(UsArena *scratch, const char *path, const char *text) {
    const char *start = strstr(text, "\n  m_LocalAABB:");
    const char *end = start;
    for (uint32_t i = 0; end != NULL && i < BOX_LINES; i++) {
        end = strchr(end + 1, '\n');
    }
    if (end == NULL) {
        return NULL;
    }
    const char *document = us_format(scratch, "%%YAML 1.1\n--- !u!%d &1\nMesh:%.*s\n",
                                     UNITY_CLASS_MONO_BEHAVIOUR, (int)(end - start), start);
    UnityDocuments documents;
    UsError error;
    return unity_parse_documents(scratch, path, document, strlen(document), &documents, &error) &&
                   documents.count == 1
               ? unity_get(documents.items[0].fields, "m_LocalAABB")
               : NULL;
}

const float *unity_mesh_bounds(UsArena *arena, const char *path) {
    static const char *const keys[] = {"m_Center.x", "m_Center.y", "m_Center.z",
                                       "m_Extent.x", "m_Extent.y", "m_Extent.z"};
    UsArena scratch = {0};
    UsError error;
    size_t size = 0;
    const char *text = us_ends_with(path, ".asset") || us_ends_with(path, ".mesh")
                           ? us_read_file(&scratch, path, FILE_BYTES_MAX, &size, &error)
                           : NULL;
    const UnityProperty *box = text != NULL ? parse_box(&scratch, path, text) : NULL;
    float *bounds = box != NULL ? US_NEW(arena, float, US_COUNT(keys)) : NULL;
    for (uint32_t i = 0; bounds != NULL && i < US_COUNT(keys); i++) {
        bounds[i] = unity_float(box, keys[i]);
    }
    us_arena_free(&scratch);
    return bounds;
}

const float *unity_built_in_mesh_bounds(const char *guid, int64_t file_id) {
    static const struct {
        int64_t file_id;
        float bounds[6];
    } meshes[] = {{10202, {0, 0, 0, 0.5F, 0.5F, 0.5F}}, // Cube
                  {10206, {0, 0, 0, 0.5F, 1, 0.5F}},    // Cylinder
                  {10207, {0, 0, 0, 0.5F, 0.5F, 0.5F}}, // Sphere
                  {10208, {0, 0, 0, 0.5F, 1, 0.5F}},    // Capsule
                  {10209, {0, 0, 0, 5, 0, 5}},          // Plane
                  {10210, {0, 0, 0, 0.5F, 0.5F, 0}}};   // Quad
    for (uint32_t i = 0; i < US_COUNT(meshes); i++) {
        if (meshes[i].file_id == file_id && us_same(guid, "0000000000000000e000000000000000")) {
            return meshes[i].bounds;
        }
    }
    return NULL;
}
