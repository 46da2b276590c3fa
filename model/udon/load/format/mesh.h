// The box around a mesh, as six floats: its centre, then its extents.
#ifndef MODEL_UDON_LOAD_FORMAT_MESH_H
#define MODEL_UDON_LOAD_FORMAT_MESH_H

#include <udonsim/arena.h>

// Of a mesh that Unity has saved as a text asset; null for any other file, such as a model.
const float *unity_mesh_bounds(UsArena *arena, const char *path);
// Of Unity's own cube, sphere and so on; null for any other asset.
const float *unity_built_in_mesh_bounds(const char *guid, int64_t file_id);

#endif
