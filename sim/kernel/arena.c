// An arena is a chain of blocks. Those after `current` are spare ones, left from before a reset.
// A reserved block grows where it is: its `size` is the part that has been committed so far.
#include <udonsim/arena.h>

#include <udonsim/system.h>

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ASan cannot see inside a block unless it is told what has been handed out.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UNDER_ASAN
#endif
#endif
#if defined(UNDER_ASAN) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum {
    GUARD_SIZE = 8
};
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) ((void)0)
enum {
    GUARD_SIZE = 0
};
#endif

enum {
    ALIGNMENT = 8,
    BLOCK_SIZE = 128 * 1024
};

// Only what is used of it takes up memory. A play that outgrows it runs on, but cannot be saved.
#define PLAY_BYTES ((size_t)256 * 1024 * 1024)

struct UsArenaBlock {
    UsArenaBlock *next;
    size_t size;
    size_t reserved; // What `size` can grow to; 0 in an ordinary block.
    _Alignas(ALIGNMENT) uint8_t bytes[];
};

static void need_memory(bool has_it) {
    if (!has_it) {
        fputs("udonsim: out of memory\n", stderr);
        abort();
    }
}

void *us_malloc(size_t size) {
    void *bytes = size < SIZE_MAX / 2 ? malloc(size) : NULL;
    need_memory(bytes != NULL);
    return bytes;
}

static UsArenaBlock *new_block(size_t size) {
    UsArenaBlock *block = us_malloc(size < SIZE_MAX / 2 ? sizeof *block + size : size);
    *block = (UsArenaBlock){.size = size};
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    return block;
}

static void free_block(UsArenaBlock *block) {
    if (block != NULL && block->reserved > 0) {
        us_release_memory(block);
    } else {
        free(block);
    }
}

// Returns whether the block now has room for `size` bytes after `offset`.
static bool grow_block(UsArenaBlock *block, size_t offset, size_t size) {
    if (block == NULL || block->reserved == 0 || size > block->reserved - offset) {
        return false;
    }
    const size_t wanted = offset + size + block->size / 2 + BLOCK_SIZE;
    const size_t grown = wanted < block->reserved ? wanted : block->reserved;
    assert(offset <= block->size && block->size < grown);
    need_memory(us_commit_memory(block, sizeof *block + grown));
    ASAN_POISON_MEMORY_REGION(block->bytes + block->size, grown - block->size);
    block->size = grown;
    return true;
}

// A spare block that is too small is replaced, so that many runs cannot pile up large ones.
static void move_to_next_block(UsArena *arena, size_t size) {
    UsArenaBlock **link = arena->current != NULL ? &arena->current->next : &arena->first;
    UsArenaBlock *spare = *link;
    if (spare == NULL || (spare->size < size && !grow_block(spare, 0, size))) {
        *link = new_block(size > BLOCK_SIZE ? size : BLOCK_SIZE);
        (*link)->next = spare != NULL ? spare->next : NULL;
        free_block(spare);
    }
    arena->current = *link;
    arena->offset = 0;
}

void *us_alloc_raw(UsArena *arena, size_t size) {
    const size_t padded = (size + GUARD_SIZE + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (arena->current == NULL || (padded > arena->current->size - arena->offset &&
                                   !grow_block(arena->current, arena->offset, padded))) {
        move_to_next_block(arena, padded);
    }
    void *bytes = arena->current->bytes + arena->offset;
    arena->offset += padded;
    arena->bytes_handed += size;
    ASAN_UNPOISON_MEMORY_REGION(bytes, size);
    return bytes;
}

void *us_alloc(UsArena *arena, size_t size) {
    return memset(us_alloc_raw(arena, size), 0, size);
}

void *us_copy(UsArena *arena, const void *bytes, size_t size) {
    void *copy = us_alloc_raw(arena, size);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

char *us_copy_chars(UsArena *arena, const char *chars, size_t length) {
    char *copy = us_alloc_raw(arena, length + 1);
    if (length > 0) {
        memcpy(copy, chars, length);
    }
    copy[length] = '\0';
    return copy;
}

char *us_copy_string(UsArena *arena, const char *text) {
    return us_copy_chars(arena, text, strlen(text));
}

void *us_make_room(UsArena *arena, void *items, uint32_t count, uint32_t *capacity,
                   size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = count < 4 ? 8 : count * 2;
    void *larger = us_alloc_raw(arena, *capacity * item_size);
    return count > 0 ? memcpy(larger, items, count * item_size) : larger;
}

// Where an earlier block's use ended is not kept, so all of it counts.
static size_t bytes_in_use(const UsArena *arena, UsArenaBlock *block) {
    const size_t size = block == arena->current ? arena->offset : block->size;
    ASAN_UNPOISON_MEMORY_REGION(block->bytes, size);
    return size;
}

UsArenaCopy us_copy_arena(UsArena *keeper, const UsArena *arena) {
    assert(arena->current != NULL && keeper != arena);
    size_t total = 0;
    for (UsArenaBlock *block = arena->first; block != arena->current->next; block = block->next) {
        total += bytes_in_use(arena, block);
    }
    uint8_t *bytes = us_alloc_raw(keeper, total);
    const UsArenaCopy copy = {*arena, bytes};
    for (UsArenaBlock *block = arena->first; block != arena->current->next; block = block->next) {
        memcpy(bytes, block->bytes, bytes_in_use(arena, block));
        bytes += bytes_in_use(arena, block);
    }
    return copy;
}

void us_put_arena_back(UsArena *arena, const UsArenaCopy *copy) {
    assert(copy->bytes != NULL && arena->first == copy->arena.first);
    const uint8_t *bytes = copy->bytes;
    *arena = copy->arena;
    for (UsArenaBlock *block = arena->first; block != arena->current->next; block = block->next) {
        memcpy(block->bytes, bytes, bytes_in_use(arena, block));
        bytes += bytes_in_use(arena, block);
    }
}

void us_arena_reserve(UsArena *arena, size_t size) {
    assert(arena->first == NULL && size > 0);
    UsArenaBlock *block = us_reserve_memory(sizeof *block + size);
    need_memory(block != NULL && us_commit_memory(block, sizeof *block));
    *block = (UsArenaBlock){.reserved = size};
    arena->first = arena->current = block;
}

uint8_t *us_arena_bytes(UsArena *arena) {
    assert(arena->first != NULL && arena->current == arena->first);
    ASAN_UNPOISON_MEMORY_REGION(arena->first->bytes, arena->offset);
    return arena->first->bytes;
}

void us_arena_rewind(UsArena *arena) {
    if (arena->first == NULL) {
        us_arena_reserve(arena, PLAY_BYTES);
    }
    *arena = (UsArena){arena->first, arena->first, 0, 0};
}

void us_arena_reset(UsArena *arena) {
    for (UsArenaBlock *block = arena->first; block != NULL; block = block->next) {
        ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
    }
    *arena = (UsArena){.first = arena->first};
}

void us_arena_free(UsArena *arena) {
    for (UsArenaBlock *block = arena->first; block != NULL;) {
        UsArenaBlock *next = block->next;
        free_block(block);
        block = next;
    }
    *arena = (UsArena){0};
}
