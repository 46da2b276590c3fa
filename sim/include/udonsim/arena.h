// A bump allocator. Everything that a run makes lives in one arena, which is reset between runs
// and keeps its memory, so a warm run never calls malloc. A zeroed UsArena is empty and ready.
#ifndef UDONSIM_ARENA_H
#define UDONSIM_ARENA_H

#include <stddef.h>
#include <stdint.h>

#define US_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

typedef struct UsArenaBlock UsArenaBlock;

typedef struct UsArena {
    UsArenaBlock *first;
    UsArenaBlock *current;
    size_t offset;       // Into the current block.
    size_t bytes_handed; // Since the last reset, for callers that keep a budget.
} UsArena;

// These align to 8 bytes and never return null: running out of memory ends the process.
void *us_alloc(UsArena *arena, size_t size); // Zeroed.
void *us_alloc_raw(UsArena *arena, size_t size);
void *us_copy(UsArena *arena, const void *bytes, size_t size);
char *us_copy_string(UsArena *arena, const char *text);
char *us_copy_chars(UsArena *arena, const char *chars, size_t length); // Adds the terminator.

#define US_NEW(arena, Type, count) ((Type *)us_alloc((arena), sizeof(Type) * (size_t)(count)))

// Returns `items`, or a larger copy if its `count` items have filled `*capacity`.
void *us_make_room(UsArena *arena, void *items, uint32_t count, uint32_t *capacity,
                   size_t item_size);

// A growing array in an arena; zeroed, it is empty. A push may move the items.
#define US_LIST(Type)                                                                              \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }
#define US_PUSH(arena, list, item)                                                                 \
    do {                                                                                           \
        if ((list).count == (list).capacity) {                                                     \
            (list).items = us_make_room((arena), (void *)(list).items, (list).count,               \
                                        &(list).capacity, sizeof *(list).items);                   \
        }                                                                                          \
        (list).items[(list).count] = (item);                                                       \
        (list).count++;                                                                            \
    } while (0)

void us_arena_reset(UsArena *arena);
void us_arena_free(UsArena *arena);

// What an arena held at one moment. It can be put back any number of times, unless the arena has
// been reset or put back to an earlier moment since.
typedef struct UsArenaCopy {
    UsArena arena;
    const uint8_t *bytes; // Of its blocks, one after another.
} UsArenaCopy;

UsArenaCopy us_copy_arena(UsArena *keeper, const UsArena *arena);
void us_put_arena_back(UsArena *arena, const UsArenaCopy *copy);

// For snapshot.h: an empty arena is given one large block, which then stays where it is.
void us_arena_reserve(UsArena *arena, size_t size);
// A reset that costs nothing under a sanitizer either. An empty arena gets a block for a play.
void us_arena_rewind(UsArena *arena);
uint8_t *us_arena_bytes(UsArena *arena); // The `offset` bytes that it has handed out of that block.
void *us_malloc(size_t size);            // Never null.

#endif
