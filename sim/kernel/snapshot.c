#include <udonsim/snapshot.h>

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE_SIZE = 1024
};

typedef struct Page {
    size_t sharers;
    uint8_t bytes[PAGE_SIZE];
} Page;

struct UsSnapshot {
    UsArena arena;
    size_t page_count;
    Page *pages[];
};

static size_t size_of(size_t page_count) {
    return sizeof(UsSnapshot) + page_count * sizeof(Page *);
}

// The last page is only as long as what was handed out.
static size_t length_of(const UsArena *arena, size_t page) {
    const size_t left = arena->offset - page * PAGE_SIZE;
    return left < PAGE_SIZE ? left : PAGE_SIZE;
}

static Page *new_page(UsSnapshotStore *store, const uint8_t *bytes, size_t length) {
    Page *page = us_malloc(sizeof *page);
    page->sharers = 0;
    memcpy(page->bytes, bytes, length);
    memset(page->bytes + length, 0, PAGE_SIZE - length);
    store->bytes += sizeof *page;
    return page;
}

UsSnapshot *us_save_arena(UsSnapshotStore *store, UsArena *arena, const UsSnapshot *like) {
    if (arena->current != arena->first) {
        return NULL;
    }
    const uint8_t *bytes = us_arena_bytes(arena);
    const size_t count = (arena->offset + PAGE_SIZE - 1) / PAGE_SIZE;
    UsSnapshot *snapshot = us_malloc(size_of(count));
    *snapshot = (UsSnapshot){*arena, count};
    store->bytes += size_of(count);
    for (size_t i = 0; i < count; i++, bytes += PAGE_SIZE) {
        Page *page = like != NULL && i < like->page_count ? like->pages[i] : NULL;
        if (page == NULL || memcmp(page->bytes, bytes, length_of(arena, i)) != 0) {
            page = new_page(store, bytes, length_of(arena, i));
        }
        page->sharers++;
        snapshot->pages[i] = page;
    }
    return snapshot;
}

// Most pages are as they were, and reading one is cheaper than writing it.
void us_restore_arena(UsArena *arena, const UsSnapshot *snapshot) {
    assert(arena->first == snapshot->arena.first);
    *arena = snapshot->arena;
    uint8_t *bytes = us_arena_bytes(arena);
    for (size_t i = 0; i < snapshot->page_count; i++, bytes += PAGE_SIZE) {
        if (memcmp(bytes, snapshot->pages[i]->bytes, length_of(arena, i)) != 0) {
            memcpy(bytes, snapshot->pages[i]->bytes, length_of(arena, i));
        }
    }
}

void us_drop_snapshot(UsSnapshotStore *store, UsSnapshot *snapshot) {
    for (size_t i = 0; i < snapshot->page_count; i++) {
        assert(snapshot->pages[i]->sharers > 0);
        if (--snapshot->pages[i]->sharers == 0) {
            free(snapshot->pages[i]);
            store->bytes -= sizeof(Page);
        }
    }
    store->bytes -= size_of(snapshot->page_count);
    free(snapshot);
}
