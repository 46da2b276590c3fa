#include "fuzz/tally.h"

UsTally us_new_tally(const UsSpace *space) {
    const UsModel *model = space->base.model;
    UsTally tally = {.space = space};
    tally.properties = US_NEW(&tally.arena, UsPropertyTally, us_property_count(model));
    tally.actions_by_id = US_NEW(&tally.arena, uint64_t, us_action_count(model));
    tally.probes = US_NEW(&tally.arena, uint64_t, model->probe_count);
    tally.edges = US_NEW(&tally.arena, uint64_t, model->edge_words);
    tally.rule_checks = US_NEW(&tally.arena, uint64_t, space->base.rules.count);
    return tally;
}

static bool has_same_key(const UsNote *a, const UsNote *b) {
    return a->kind == b->kind && us_same(us_note_key(a), us_note_key(b));
}

UsNote us_copy_note(UsArena *arena, const UsNote *note) {
    return (UsNote){note->kind, us_copy_string(arena, note->subject),
                    us_copy_string(arena, note->text), us_copy_string(arena, us_note_key(note)),
                    .count = note->count};
}

// Of two notes with one key, the one that would be listed first stays.
void us_tally_note(UsTally *tally, const UsNote *note) {
    uint32_t at = 0;
    while (at < tally->notes.count && !has_same_key(&tally->notes.items[at], note)) {
        at++;
    }
    if (at == tally->notes.count) {
        US_PUSH(&tally->arena, tally->notes, us_copy_note(&tally->arena, note));
    } else if (us_compare_notes(note, &tally->notes.items[at]) < 0) {
        tally->notes.items[at] = us_copy_note(&tally->arena, note);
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

// By its words, since a fuzzer's input may bring other rules than the space's.
static void count_rule(UsTally *tally, const UsCondition *rule, uint32_t checks) {
    const UsRules *rules = &tally->space->base.rules;
    for (uint32_t i = 0; i < rules->count; i++) {
        const UsCondition *own = &rules->items[i];
        tally->rule_checks[i] +=
            own->kind == rule->kind && us_same(own->text, rule->text) ? checks : 0;
    }
}

void us_tally_checks(UsTally *tally, const UsOutcome *outcome) {
    const UsModel *model = outcome->scenario.model;
    const uint32_t property_count = us_property_count(model);
    tally->events += outcome->events;
    for (uint32_t id = 0; id < property_count; id++) {
        tally->properties[id].checks += outcome->checks[id];
    }
    for (uint32_t id = 0; id < model->probe_count; id++) {
        tally->probes[id] += outcome->probes[id];
    }
    for (uint32_t i = 0; i < outcome->scenario.rules.count; i++) {
        count_rule(tally, &outcome->scenario.rules.items[i], outcome->rule_checks[i]);
    }
}

static void add_edges(UsTally *tally, const uint64_t *edges) {
    for (uint32_t i = 0, count = tally->space->base.model->edge_words; i < count; i++) {
        tally->edges[i] |= edges[i];
    }
}

void us_tally_run(UsTally *tally, const UsOutcome *outcome) {
    tally->runs++;
    tally->actions += outcome->actions;
    tally->simulated_us += (uint64_t)outcome->duration;
    tally->digest += outcome->digest;
    us_tally_checks(tally, outcome);
    for (uint32_t i = 0; i < outcome->stand_ins.count; i++) {
        us_tally_note(tally, &(UsNote){US_NOTE_STAND_IN, outcome->stand_ins.items[i], .text = ""});
    }
    if (outcome->edges != NULL) {
        tally->tracked_runs++;
        add_edges(tally, outcome->edges);
    }
    count_broken(tally, &outcome->violations);
    count_coverage(tally, &outcome->scenario);
    add_notes(tally, &outcome->notes);
}

static void add_counts(uint64_t *into, const uint64_t *from, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        into[i] += from[i];
    }
}

void us_add_counts(UsTally *into, const UsTally *from) {
    const UsModel *model = into->space->base.model;
    into->runs += from->runs;
    into->explored_runs += from->explored_runs;
    into->disturbed_runs += from->disturbed_runs;
    into->actions += from->actions;
    into->events += from->events;
    into->simulated_us += from->simulated_us;
    into->digest += from->digest;
    into->plain_runs += from->plain_runs;
    into->tracked_runs += from->tracked_runs;
    add_edges(into, from->edges);
    add_counts(into->actions_by_id, from->actions_by_id, us_action_count(model));
    add_counts(into->probes, from->probes, model->probe_count);
    add_counts(into->rule_checks, from->rule_checks, into->space->base.rules.count);
    add_counts(into->runs_by_players, from->runs_by_players, US_PLAYERS_MAX + 1);
    add_counts(into->runs_by_assumption, from->runs_by_assumption, US_ASSUMPTION_COUNT);
    for (uint32_t property = 0; property < us_property_count(model); property++) {
        into->properties[property].checks += from->properties[property].checks;
        into->properties[property].broken_runs += from->properties[property].broken_runs;
    }
}

void us_merge_tallies(UsTally *into, const UsTally *from) {
    us_add_counts(into, from);
    for (uint32_t property = 0; property < us_property_count(into->space->base.model); property++) {
        for (uint32_t i = 0; i < from->properties[property].leads.count; i++) {
            us_merge_leads(into, property, &from->properties[property].leads.items[i]);
        }
    }
    add_notes(into, &from->notes);
    for (uint32_t i = 0; i < from->skipped.count; i++) {
        US_PUSH(&into->arena, into->skipped, from->skipped.items[i]);
    }
}
