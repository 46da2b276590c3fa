#include "fuzz/tally.h"

#include <string.h>

UsTally us_new_tally(const UsSpace *space) {
    const UsModel *model = space->base.model;
    UsTally tally = {.space = space};
    tally.properties = US_NEW(&tally.arena, UsPropertyTally, us_property_count(model));
    tally.actions_by_id = US_NEW(&tally.arena, uint64_t, us_action_count(model));
    tally.probes = US_NEW(&tally.arena, uint64_t, model->probe_count);
    return tally;
}

// Of two texts for one note, the first in byte order stays.
void us_tally_note(UsTally *tally, const UsNote *note) {
    uint32_t at = 0;
    while (at < tally->notes.count && (tally->notes.items[at].kind != note->kind ||
                                       !us_same(tally->notes.items[at].subject, note->subject))) {
        at++;
    }
    if (at == tally->notes.count) {
        const UsNote copy = {note->kind, us_copy_string(&tally->arena, note->subject),
                             .text = NULL};
        US_PUSH(&tally->arena, tally->notes, copy);
    }
    UsNote *kept = &tally->notes.items[at];
    if (kept->text == NULL || strcmp(note->text, kept->text) < 0) {
        kept->text = us_copy_string(&tally->arena, note->text);
    }
}

static void add_notes(UsTally *tally, const UsNotes *notes) {
    for (uint32_t i = 0; i < notes->count; i++) {
        us_tally_note(tally, &notes->items[i]);
    }
}

static void count_broken(UsTally *tally, const UsViolations *violations) {
    for (uint32_t i = 0; i < violations->count; i++) {
        const UsViolation *violation = &violations->items[i];
        const bool is_first = us_find_violation(violations, violation->property, NULL) == violation;
        tally->properties[violation->property].broken_runs += is_first;
    }
}

static void count_coverage(UsTally *tally, const UsScenario *scenario) {
    tally->runs_by_players[scenario->names.count]++;
    tally->plain_runs += us_assumed_set(&scenario->config) == 0;
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        tally->runs_by_assumption[id] += scenario->config.assumed[id] != 0;
    }
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        tally->actions_by_id[scenario->lines.items[i].act.action]++;
    }
}

void us_tally_run(UsTally *tally, const UsOutcome *outcome) {
    const UsModel *model = outcome->scenario.model;
    const uint32_t property_count = us_property_count(model);
    tally->runs++;
    tally->actions += outcome->actions;
    tally->events += outcome->events;
    tally->simulated_us += (uint64_t)outcome->duration;
    tally->digest += outcome->digest;
    for (uint32_t id = 0; id < property_count; id++) {
        tally->properties[id].checks += outcome->checks[id];
    }
    for (uint32_t id = 0; id < model->probe_count; id++) {
        tally->probes[id] += outcome->probes[id];
    }
    count_broken(tally, &outcome->violations);
    count_coverage(tally, &outcome->scenario);
    add_notes(tally, &outcome->notes);
}

static UsLeads *leads_for(UsTally *tally, uint32_t property, const char *subject) {
    UsPropertyTally *row = &tally->properties[property];
    for (uint32_t i = 0; i < row->leads.count; i++) {
        if (us_same(row->leads.items[i].subject, subject)) {
            return &row->leads.items[i];
        }
    }
    US_PUSH(&tally->arena, row->leads,
            (UsLeads){.subject = us_copy_string(&tally->arena, subject)});
    return &row->leads.items[row->leads.count - 1];
}

static bool lacks(const UsLeads *leads, uint32_t kind) {
    return (leads->kinds & US_BIT(kind)) == 0;
}

static void offer(UsLeads *leads, uint32_t kind, uint64_t seed) {
    if (lacks(leads, kind) || seed < leads->seeds[kind]) {
        leads->kinds |= US_BIT(kind);
        leads->seeds[kind] = seed;
    }
}

static uint32_t sole_member(UsSet set) {
    uint32_t id = 0;
    while (id < US_ASSUMPTION_COUNT && set != US_BIT(id)) {
        id++;
    }
    return id;
}

void us_tally_leads(UsTally *tally, UsArena *arena, uint64_t seed, const UsOutcome *outcome) {
    const UsScenario *scenario = &outcome->scenario;
    const UsSet pinned = tally->space->pinned.assumptions;
    const UsSet drawn = us_assumed_set(&scenario->config) & ~pinned;
    const uint32_t sole = sole_member(drawn);
    UsOutcome without = {0};
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        const UsViolation *violation = &outcome->violations.items[i];
        UsLeads *leads = leads_for(tally, violation->property, violation->subject);
        offer(leads, US_LEAD_ANY, seed);
        if (drawn == 0) {
            offer(leads, US_LEAD_PLAIN, seed);
        }
        if (lacks(leads, US_LEAD_UNEXCUSED) &&
            us_tested_standing(arena, scenario, violation, pinned) == US_STANDING_VIOLATED) {
            offer(leads, US_LEAD_UNEXCUSED, seed);
        }
        if (sole == US_ASSUMPTION_COUNT || !lacks(leads, sole)) {
            continue;
        }
        if (without.checks == NULL) {
            UsScenario milder = *scenario;
            us_drop_assumptions(&milder.config, drawn);
            without = us_run_draft(arena, &milder);
        }
        if (!us_find_violation(&without.violations, violation->property, violation->subject)) {
            offer(leads, sole, seed);
        }
    }
}

static void add_counts(uint64_t *into, const uint64_t *from, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        into[i] += from[i];
    }
}

static void merge_property(UsTally *into, uint32_t property, const UsPropertyTally *from) {
    into->properties[property].checks += from->checks;
    into->properties[property].broken_runs += from->broken_runs;
    for (uint32_t i = 0; i < from->leads.count; i++) {
        const UsLeads *theirs = &from->leads.items[i];
        UsLeads *ours = leads_for(into, property, theirs->subject);
        for (uint32_t kind = 0; kind < US_LEAD_KIND_COUNT; kind++) {
            if (!lacks(theirs, kind)) {
                offer(ours, kind, theirs->seeds[kind]);
            }
        }
    }
}

void us_merge_tallies(UsTally *into, const UsTally *from) {
    const UsModel *model = into->space->base.model;
    into->runs += from->runs;
    into->actions += from->actions;
    into->events += from->events;
    into->simulated_us += from->simulated_us;
    into->digest += from->digest;
    into->plain_runs += from->plain_runs;
    add_counts(into->actions_by_id, from->actions_by_id, us_action_count(model));
    add_counts(into->probes, from->probes, model->probe_count);
    add_counts(into->runs_by_players, from->runs_by_players, US_PLAYERS_MAX + 1);
    add_counts(into->runs_by_assumption, from->runs_by_assumption, US_ASSUMPTION_COUNT);
    for (uint32_t property = 0; property < us_property_count(model); property++) {
        merge_property(into, property, &from->properties[property]);
    }
    add_notes(into, &from->notes);
}
