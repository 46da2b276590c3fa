// Copies of an arena, from which it can be put back as it was. What is in an arena points into it,
// so a snapshot fits only the arena that it was taken of, and only while that is one block.
//
// A snapshot is a list of pages. It shares each page that is unchanged with the snapshot that it
// was compared with, so a step of a large run costs little to keep.
#ifndef UDONSIM_SNAPSHOT_H
#define UDONSIM_SNAPSHOT_H

#include <udonsim/arena.h>

typedef struct UsSnapshot UsSnapshot;

// Counts the memory that one arena's snapshots hold. Start it at zero.
typedef struct UsSnapshotStore {
    size_t bytes;
} UsSnapshotStore;

// Null if the arena has outgrown the block that us_arena_reserve() gave it. `like` may be null.
UsSnapshot *us_save_arena(UsSnapshotStore *store, UsArena *arena, const UsSnapshot *like);
void us_restore_arena(UsArena *arena, const UsSnapshot *snapshot);
void us_drop_snapshot(UsSnapshotStore *store, UsSnapshot *snapshot);

#endif
