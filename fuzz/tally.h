// What many runs add up to. Every part is a sum, a least or a union, so the order in which runs or
// tallies are added cannot change the result.
#ifndef FUZZ_TALLY_H
#define FUZZ_TALLY_H

#include "fuzz/space.h"
#include "fuzz/witness.h"

// Why a seed is worth shrinking. Below US_ASSUMPTION_COUNT: it drew just that assumption, and does
// not break the property without it. Only the last three kinds are for failures that are mild or
// doubted, so such a one never takes the place of a graver one.
typedef enum UsLeadKind {
    US_LEAD_PLAIN = US_ASSUMPTION_COUNT, // It drew no assumption.
    US_LEAD_UNEXCUSED,                   // No assumption or declaration accounts for it.
    US_LEAD_ANY,
    US_LEAD_MILD,          // See us_is_mild(). The lowest only if there is no plain lead.
    US_LEAD_DOUBTED_PLAIN, // The lowest only if there is no plain lead, since nobody looks further.
    US_LEAD_DOUBTED,       // The lowest only if there is no other lead.
    US_LEAD_KIND_COUNT
} UsLeadKind;

_Static_assert(US_LEAD_KIND_COUNT <= 32, "a UsSet has a bit for each assumption and kind of lead");

// The lowest seed of each kind that broke one property, for one subject; or failing that, the
// earliest run that has no seed.
typedef struct UsLeads {
    const char *subject;
    uint64_t runs; // The seeds that broke it.
    UsSet kinds;
    UsSet unseeded; // Those whose `seeds` are only the numbers of runs.
    uint64_t seeds[US_LEAD_KIND_COUNT];
    const UsWitness *witnesses[US_LEAD_KIND_COUNT]; // Not shrunk.
} UsLeads;

typedef struct UsPropertyTally {
    uint64_t checks;
    uint64_t broken_runs;
    US_LIST(UsLeads) leads;
} UsPropertyTally;

typedef US_LIST(uint64_t) UsSeeds;

typedef struct UsTally {
    UsArena arena;
    const UsSpace *space;
    uint64_t runs;
    uint64_t explored_runs; // These two are among the runs, and have no seed.
    uint64_t disturbed_runs;
    uint64_t actions;
    uint64_t events;
    uint64_t simulated_us;
    uint64_t digest; // The wrapping sum of the runs' digests.
    UsPropertyTally *properties;
    uint64_t *actions_by_id;
    uint64_t *probes;
    uint64_t *edges; // The union of those of the runs that tracked them.
    uint64_t tracked_runs;
    uint64_t *rule_checks;
    uint64_t runs_by_players[US_PLAYERS_MAX + 1];
    uint64_t runs_by_assumption[US_ASSUMPTION_COUNT];
    uint64_t plain_runs;
    UsNotes notes;
    UsSeeds skipped; // Seeds that a sweep began, or took for a batch, and did not finish.
} UsTally;

UsTally us_new_tally(const UsSpace *space); // Free its arena afterwards.
void us_tally_run(UsTally *tally, const UsOutcome *outcome);
void us_tally_checks(UsTally *tally, const UsOutcome *outcome); // And events; it counts no run.
void us_merge_tallies(UsTally *into, const UsTally *from);
void us_add_counts(UsTally *into, const UsTally *from); // Without the leads and notes.
void us_tally_note(UsTally *tally, const UsNote *note);
UsNote us_copy_note(UsArena *arena, const UsNote *note);

static inline uint64_t us_count_seeds(const UsTally *tally) {
    return tally->runs - tally->explored_runs - tally->disturbed_runs;
}

// tally_leads.c

// A tally's seeds must come in rising order. May run the scenario again, in `arena`; if those runs
// are abandoned it adds nothing, and returns false.
bool us_tally_leads(UsTally *tally, UsArena *arena, uint64_t seed, const UsOutcome *outcome);
// The same for a tally of runs that have numbers and no seeds. A failure that is passed over, by
// its index, is not tested: some tally that this one is merged with must have a lead for it.
bool us_tally_unseeded_leads(UsTally *tally, UsArena *arena, uint64_t number,
                             const UsOutcome *outcome, const bool *passes_over);
// Null if the tally has seen no failure of that property and subject.
UsLeads *us_find_leads(const UsTally *tally, uint32_t property, const char *subject);
void us_merge_leads(UsTally *into, uint32_t property, const UsLeads *from);

// tally_file.c: how a fuzz target hands its counts to `udonsim fuzz`. Leads are left out, and only
// the same build on the same space can read the file.
bool us_save_tally(const UsTally *tally, const char *path, UsError *error);
bool us_load_tally(UsTally *fresh, const char *path, UsError *error);

#endif
