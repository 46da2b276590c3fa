// What many runs add up to. Every part is a sum, a least or a union, so the order in which runs or
// tallies are added cannot change the result.
#ifndef FUZZ_TALLY_H
#define FUZZ_TALLY_H

#include "fuzz/space.h"

// Why a seed is worth shrinking. Below US_ASSUMPTION_COUNT: it drew just that assumption, and does
// not break the property without it.
typedef enum UsLeadKind {
    US_LEAD_PLAIN = US_ASSUMPTION_COUNT, // It drew no assumption.
    US_LEAD_UNEXCUSED,                   // No assumption or declaration accounts for it.
    US_LEAD_ANY,
    US_LEAD_KIND_COUNT
} UsLeadKind;

// The lowest seed of each kind that broke one property, for one subject.
typedef struct UsLeads {
    const char *subject;
    UsSet kinds;
    uint64_t seeds[US_LEAD_KIND_COUNT];
} UsLeads;

typedef struct UsPropertyTally {
    uint64_t checks;
    uint64_t broken_runs;
    US_LIST(UsLeads) leads;
} UsPropertyTally;

typedef struct UsTally {
    UsArena arena;
    const UsSpace *space;
    uint64_t runs;
    uint64_t actions;
    uint64_t events;
    uint64_t simulated_us;
    uint64_t digest; // The wrapping sum of the runs' digests.
    UsPropertyTally *properties;
    uint64_t *actions_by_id;
    uint64_t *probes;
    uint64_t runs_by_players[US_PLAYERS_MAX + 1];
    uint64_t runs_by_assumption[US_ASSUMPTION_COUNT];
    uint64_t plain_runs;
    UsNotes notes;
} UsTally;

UsTally us_new_tally(const UsSpace *space); // Free its arena afterwards.
void us_tally_run(UsTally *tally, const UsOutcome *outcome);
// A tally's seeds must come in rising order. May run the scenario again, in `arena`.
void us_tally_leads(UsTally *tally, UsArena *arena, uint64_t seed, const UsOutcome *outcome);
void us_merge_tallies(UsTally *into, const UsTally *from);
void us_tally_note(UsTally *tally, const UsNote *note);

// tally_file.c: how a fuzz target hands its counts to `udonsim fuzz`. Leads are left out, and only
// the same build on the same space can read the file.
bool us_save_tally(const UsTally *tally, const char *path, UsError *error);
bool us_load_tally(UsTally *fresh, const char *path, UsError *error);

#endif
