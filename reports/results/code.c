// Places and listings in the author's code.
#include "reports/results/results.h"

const char *const us_role_words[] = {
    [US_CODE_FAULT] = "fault", [US_CODE_CALLER] = "caller", [US_CODE_WRITE] = "write",
    [US_CODE_SEND] = "send",   [US_CODE_UNSENT] = "unsent", [US_CODE_ROLE_COUNT] = NULL};

const UsCodePlace *us_main_place(const UsFinding *finding) {
    for (uint32_t i = 0; i < finding->places.count; i++) {
        if (finding->places.items[i].file[0] != '\0') {
            return &finding->places.items[i];
        }
    }
    return NULL;
}

UsShare us_lines_run(const UsListing *listing) {
    UsShare share = {0};
    for (uint32_t i = 0; i < listing->lines.count; i++) {
        share.reached += listing->marks[i] == US_LINE_RAN;
        share.all += listing->marks[i] == US_LINE_RAN || listing->marks[i] == US_LINE_NEVER_RAN;
    }
    return share;
}

static bool have_same_text(const UsListing *a, const UsListing *b) {
    bool same = us_same(a->file, b->file) && a->lines.count == b->lines.count;
    for (uint32_t i = 0; same && i < a->lines.count; i++) {
        same = us_same(a->lines.items[i], b->lines.items[i]);
    }
    return same;
}

static UsListing merge_marks(UsArena *arena, UsListing ours, const UsListing *theirs) {
    ours.marks = us_copy(arena, ours.marks, ours.lines.count);
    for (uint32_t i = 0; i < ours.lines.count; i++) {
        ours.marks[i] = theirs->marks[i] > ours.marks[i] ? theirs->marks[i] : ours.marks[i];
    }
    return ours;
}

void us_merge_listings(UsArena *arena, UsListings *into, const UsListings *from) {
    UsListings merged = {0};
    for (uint32_t i = 0; i < into->count; i++) {
        for (uint32_t j = 0; j < from->count; j++) {
            if (have_same_text(&into->items[i], &from->items[j])) {
                US_PUSH(arena, merged, merge_marks(arena, into->items[i], &from->items[j]));
                break;
            }
        }
    }
    *into = merged;
}
