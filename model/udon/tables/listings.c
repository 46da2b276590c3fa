// The files of a world's networked scripts, with the lines that ran. A base class's lines count
// whichever of its subclasses ran them.
#include "model/udon/tables/tables.h"

#include "model/udon/source/reached.h"
#include "model/udon/source/source.h"

#include <stdlib.h>

typedef struct Lister {
    UsArena *arena;
    UnityIndex by_file; // Of UsListings.
    US_LIST(UsListing *) listings;
} Lister;

static bool is_networked(const World *world, const LinkedProgram *program) {
    bool is = false;
    for (uint32_t i = 0; i < world->scene_behaviour_count; i++) {
        is |= world->behaviours.items[i].program == program &&
              world->behaviours.items[i].is_networked;
    }
    return is;
}

static void add_files(Lister *lister, const SourceMap *map) {
    for (uint32_t i = 0; i < map->steps.list.count; i++) {
        const SourceFile *file = source_origin(map, i)->file;
        if (map->spots[i].line > 0 && unity_index_get(&lister->by_file, (uintptr_t)file) == NULL) {
            UsListing *listing = US_NEW(lister->arena, UsListing, 1);
            *listing = (UsListing){us_copy_string(lister->arena, file->name),
                                   .lines = source_lines(lister->arena, file)};
            listing->marks = US_NEW(lister->arena, uint8_t, listing->lines.count);
            unity_index_add(lister->arena, &lister->by_file, (uintptr_t)file, listing);
            US_PUSH(lister->arena, lister->listings, listing);
        }
    }
}

static void mark_lines(Lister *lister, const LinkedProgram *program, const uint64_t *edges) {
    const SourceMap *map = program->map;
    const uint8_t *marks =
        reached_steps(lister->arena, &map->steps, (Edges){edges, program->code.first_edge});
    for (uint32_t i = 0; i < map->steps.list.count; i++) {
        const UsListing *listing =
            unity_index_get(&lister->by_file, (uintptr_t)source_origin(map, i)->file);
        const uint32_t line = map->spots[i].line;
        if (listing != NULL && line > 0 && marks[i] > listing->marks[line - 1]) {
            listing->marks[line - 1] = marks[i];
        }
    }
}

static int compare_files(const void *a, const void *b) {
    return strcmp(((const UsListing *)a)->file, ((const UsListing *)b)->file);
}

UsListings world_list_code(UsArena *arena, const UsModel *model, const uint64_t *edges) {
    const World *world = model->data;
    Lister lister = {.arena = arena};
    UsListings listings = {0};
    for (uint32_t i = 0; i < world->programs.count; i++) {
        if (is_networked(world, world->programs.items[i])) {
            add_files(&lister, world->programs.items[i]->map);
        }
    }
    for (uint32_t i = 0; i < world->programs.count; i++) {
        mark_lines(&lister, world->programs.items[i], edges);
    }
    for (uint32_t i = 0; i < lister.listings.count; i++) {
        US_PUSH(arena, listings, *lister.listings.items[i]);
    }
    if (listings.count > 0) {
        qsort(listings.items, listings.count, sizeof *listings.items, compare_files);
    }
    return listings;
}
