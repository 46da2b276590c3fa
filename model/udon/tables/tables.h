// What model `world` tells the rest of udonsim about a linked world.
#ifndef MODEL_UDON_TABLES_TABLES_H
#define MODEL_UDON_TABLES_TABLES_H

#include "model/udon/checks/checks.h"
#include "model/udon/link/world.h"

enum {
    WORLD_OBSERVABLE_COUNT = 4
};

// properties.c
extern const UsProperty world_properties[WORLD_PROPERTY_COUNT];

// observables.c
extern const UsObservable world_observables[WORLD_OBSERVABLE_COUNT];
void world_show_state(UsClient *client, UsStateRows *rows);

// gaps.c: one note for each thing that is absent or stale, however many objects that affects.
void world_add_gaps(const World *world, UsNotes *notes);
// notes.c: those, and all else that a reader should know before anything has run.
UsNotes world_notes(const World *world);

// fingerprint.c: differs if the programs, the hierarchy or the inspector's plain values do.
uint64_t world_fingerprint(const World *world);

// listings.c
UsListings world_list_code(UsArena *arena, const UsModel *model, const uint64_t *edges);

// inspect.c
void world_inspect_scene(const UsModel *model, UsInspection *inspection);
void world_inspect_project(World *empty, UsInspection *inspection);

#endif
