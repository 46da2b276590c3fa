// Picks the seeds that are worth shrinking: for each property and subject, the lowest of each kind.
//
// A seed's kinds depend on the seed alone. Finding them out can take further runs, so a test is
// skipped where this tally already has a lower seed of the kind. That cannot change the lowest, so
// it does not matter how the seeds were dealt out to threads or shards.
#include "fuzz/tally.h"

#include "fuzz/second_run.h"

#include <assert.h>

UsLeads *us_find_leads(const UsTally *tally, uint32_t property, const char *subject) {
    const UsPropertyTally *row = &tally->properties[property];
    for (uint32_t i = 0; i < row->leads.count; i++) {
        if (us_same(row->leads.items[i].subject, subject)) {
            return &row->leads.items[i];
        }
    }
    return NULL;
}

static bool comes_before(const UsLeads *a, const UsLeads *b, uint32_t kind) {
    const UsSet bit = US_BIT(kind);
    if ((a->kinds & bit) == 0 || (b->kinds & bit) == 0) {
        return (a->kinds & bit) != 0;
    }
    return ((a->unseeded ^ b->unseeded) & bit) != 0 ? (b->unseeded & bit) != 0
                                                    : a->seeds[kind] < b->seeds[kind];
}

void us_merge_leads(UsTally *into, uint32_t property, const UsLeads *from) {
    UsLeads *ours = us_find_leads(into, property, from->subject);
    if (ours == NULL) {
        UsPropertyTally *row = &into->properties[property];
        US_PUSH(&into->arena, row->leads,
                (UsLeads){.subject = us_copy_string(&into->arena, from->subject)});
        ours = &row->leads.items[row->leads.count - 1];
    }
    ours->runs += from->runs;
    for (uint32_t kind = 0; (from->kinds >> kind) != 0; kind++) {
        if (comes_before(from, ours, kind)) {
            const UsWitness kept = us_keep_witness(&into->arena, from->witnesses[kind]);
            ours->kinds |= US_BIT(kind);
            ours->unseeded = (ours->unseeded & ~US_BIT(kind)) | (from->unseeded & US_BIT(kind));
            ours->seeds[kind] = from->seeds[kind];
            ours->witnesses[kind] = us_copy(&into->arena, &kept, sizeof kept);
        }
    }
    assert((ours->unseeded & ~ours->kinds) == 0);
}

// A run, and the reruns that have been made to test its failures.
typedef struct Hearing {
    UsInquiry inquiry;
    UsSecondRun without_drawn; // It lacks every assumption that the user did not pin.
} Hearing;

static bool needs_drawn_assumptions(Hearing *hearing, const UsViolation *violation) {
    UsInquiry *inquiry = &hearing->inquiry;
    const UsModel *model = inquiry->outcome.scenario.model;
    if (model->checker_ignores_assumptions && violation->time < inquiry->outcome.assumed_since) {
        return false;
    }
    if (model->has_dear_runs || us_property(model, violation->property)->experiment != NULL) {
        UsInquiry *rerun = us_rerun_without(inquiry, hearing->without_drawn.dropped);
        return us_recurrence(rerun, violation) == NULL;
    }
    return !us_recurs_in(&hearing->without_drawn, violation);
}

// Those of the `wanted` kinds that the failure is of.
static UsSet find_kinds(Hearing *hearing, const UsViolation *violation, UsSet pinned,
                        UsSet wanted) {
    UsInquiry *inquiry = &hearing->inquiry;
    const UsSet drawn = hearing->without_drawn.dropped;
    const bool drew_just_one = drawn != 0 && (drawn & (drawn - 1)) == 0;
    UsSet kinds = wanted & (US_BIT(US_LEAD_ANY) | (drawn == 0 ? US_BIT(US_LEAD_PLAIN) : 0));
    if (kinds != 0 && us_find_doubt(inquiry, violation) != NULL) {
        return wanted & US_BIT(drawn == 0 ? US_LEAD_DOUBTED_PLAIN : US_LEAD_DOUBTED);
    }
    if (wanted != 0 && us_is_mild(inquiry, violation)) {
        const bool is_wanted = (wanted & US_BIT(US_LEAD_MILD)) != 0;
        return is_wanted && us_find_doubt(inquiry, violation) == NULL ? US_BIT(US_LEAD_MILD) : 0;
    }
    if ((wanted & US_BIT(US_LEAD_UNEXCUSED)) != 0 && us_is_unexcused(inquiry, violation, pinned)) {
        kinds |= US_BIT(US_LEAD_UNEXCUSED);
    }
    if (drew_just_one && (wanted & drawn) != 0 && violation->doubt == NULL &&
        needs_drawn_assumptions(hearing, violation) && us_find_doubt(inquiry, violation) == NULL) {
        kinds |= drawn;
    }
    return kinds;
}

// In an author's world, what breaks with no assumption is one bug, and needs no other lead.
static UsSet wanted_kinds(const UsTally *tally, const UsViolation *violation) {
    const UsLeads *leads = us_find_leads(tally, violation->property, violation->subject);
    const UsSet held = leads != NULL ? leads->kinds : 0;
    return tally->space->base.model->is_authors_world && (held & US_BIT(US_LEAD_PLAIN)) != 0
               ? 0
               : ~held;
}

static UsLeads examine(const UsTally *tally, Hearing *hearing, const UsViolation *violation,
                       uint64_t seed) {
    UsInquiry *inquiry = &hearing->inquiry;
    const UsSet pinned = tally->space->pinned.assumptions;
    UsLeads leads = {.subject = violation->subject,
                     .kinds =
                         find_kinds(hearing, violation, pinned, wanted_kinds(tally, violation))};
    if (leads.kinds != 0) {
        const UsWitness made = us_make_witness(inquiry, violation, pinned);
        const UsWitness *witness = us_copy(inquiry->arena, &made, sizeof made);
        for (uint32_t kind = 0; kind < US_LEAD_KIND_COUNT; kind++) {
            leads.seeds[kind] = seed;
            leads.witnesses[kind] = witness;
        }
    }
    return leads;
}

// `passes_over` is null for a seed.
static bool add_leads(UsTally *tally, UsArena *arena, uint64_t seed, const UsOutcome *outcome,
                      const bool *passes_over) {
    const UsViolations *violations = &outcome->violations;
    if (violations->count == 0) {
        return true;
    }
    const UsSet drawn =
        us_assumed_set(&outcome->scenario.config) & ~tally->space->pinned.assumptions;
    Hearing hearing = {{arena, .outcome = *outcome}, {arena, &outcome->scenario, .dropped = drawn}};
    UsLeads *found = us_alloc_raw(arena, violations->count * sizeof *found);
    for (uint32_t i = 0; i < violations->count; i++) {
        found[i] = passes_over != NULL && passes_over[i]
                       ? (UsLeads){.subject = violations->items[i].subject}
                       : examine(tally, &hearing, &violations->items[i], seed);
        found[i].runs = passes_over == NULL;
        found[i].unseeded = passes_over != NULL ? found[i].kinds : 0;
    }
    if (us_runs_are_abandoned()) {
        return false;
    }
    for (uint32_t i = 0; i < violations->count; i++) {
        us_merge_leads(tally, violations->items[i].property, &found[i]);
    }
    return true;
}

bool us_tally_leads(UsTally *tally, UsArena *arena, uint64_t seed, const UsOutcome *outcome) {
    return add_leads(tally, arena, seed, outcome, NULL);
}

bool us_tally_unseeded_leads(UsTally *tally, UsArena *arena, uint64_t number,
                             const UsOutcome *outcome, const bool *passes_over) {
    assert(passes_over != NULL);
    return add_leads(tally, arena, number, outcome, passes_over);
}
