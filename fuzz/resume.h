// Runs drafts that begin alike without playing their common beginning each time.
//
// A resumer keeps one scenario, and stops along it in order of time. A stop is a snapshot of the
// play when so many of the kept lines had been played and the clock stood at some time. It serves
// any draft with the same header and those same lines, whose next line is not before that time. So
// stops make a run quicker, and never change its outcome.
#ifndef FUZZ_RESUME_H
#define FUZZ_RESUME_H

#include <udonsim/play.h>
#include <udonsim/snapshot.h>

typedef struct UsStop {
    UsSnapshot *snapshot;
    uint32_t lines_played;
    UsTime time;
    uint64_t work; // That it took to get there.
} UsStop;

// Start with zeros.
typedef struct UsResumer {
    UsArena arena; // The play's that the stops are of.
    UsPlay *play;
    UsArena header_arena;
    UsArena lines_arena;
    UsScenario kept; // The play reads its header from here.
    UsSnapshotStore store;
    US_LIST(UsStop) stops; // In `header_arena`.
    UsArena aside;         // For runs that share nothing.
    uint64_t work_spared;  // So far, by starting from stops.
} UsResumer;

// The outcome of us_run_draft(), which lasts until the next call. Later drafts are expected to
// resemble `like`, so stops are made only as far as this one does. The text of a draft's names,
// rules and arguments must stay where it is until the resumer is freed.
UsOutcome us_resume(UsResumer *resumer, const UsScenario *draft, const UsScenario *like);
void us_free_resumer(UsResumer *resumer);

#endif
