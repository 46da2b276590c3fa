// What --known accepts: a finding or a gap with the same key as one of the earlier search, and
// coverage that is no worse. Everything that is needed of the earlier search is copied into the
// results, so that `report` comes to the same verdict without it.
#include "reports/results/results.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum {
    RISE_FACTOR_MIN = 3,
    RISE_RUNS_MIN = 10,
    RISE_DEVIATIONS_MIN = 4 // So that chance alone all but never makes one.
};

static bool mentions(const char *text, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = strstr(text, name); at != NULL && length > 0; at = strstr(at + 1, name)) {
        if ((at == text || !isalnum((uint8_t)at[-1])) && !isalnum((uint8_t)at[length])) {
            return true;
        }
    }
    return false;
}

// `name` is the subject that the earlier lead has today.
static void note_subject(UsArena *arena, UsPropertyResult *property, const UsPropertyResult *known,
                         const UsFinding *lead, const char *name) {
    UsSubject *subject = us_subject_named(arena, property, name);
    subject->was_violated |= lead->standing == US_STANDING_VIOLATED;
    subject->known_runs = known->violations; // At most, where subjects were not counted apart.
    for (uint32_t i = 0; i < known->subjects.count; i++) {
        if (us_same(known->subjects.items[i].subject, lead->subject)) {
            subject->known_runs = known->subjects.items[i].runs;
        }
    }
}

static const char *compiled_subject(const UsFinding *finding) {
    return finding->compiled_subject != NULL ? finding->compiled_subject : finding->subject;
}

// A subject may have a private method's name, which older results lack and which a rename or a
// missing source changes. So an earlier lead whose subject is gone goes by its compiled one.
static bool is_same_failure(const UsPropertyResult *property, const UsFinding *earlier,
                            const UsFinding *lead) {
    bool is_still_there = false;
    for (uint32_t i = 0; i < property->leads.count; i++) {
        is_still_there |= us_same(property->leads.items[i].subject, earlier->subject);
    }
    return us_same(earlier->subject, lead->subject) ||
           ((!is_still_there || earlier->compiled_subject == NULL) &&
            us_same(compiled_subject(earlier), compiled_subject(lead)));
}

// What was only doubted or a warning then is new once it is graver.
static void accept_leads(UsArena *arena, UsPropertyResult *property,
                         const UsPropertyResult *known) {
    for (uint32_t j = 0; j < known->leads.count; j++) {
        UsFinding earlier = known->leads.items[j];
        for (uint32_t i = 0; i < property->leads.count; i++) {
            UsFinding *lead = &property->leads.items[i];
            if (is_same_failure(property, &known->leads.items[j], lead)) {
                earlier.subject = lead->subject;
                lead->accepted |= lead->standing == US_STANDING_DOUBTED ||
                                  ((earlier.standing < US_STANDING_WARNING ||
                                    earlier.standing == lead->standing) &&
                                   us_needs_no_more(&earlier, lead));
            }
        }
        note_subject(arena, property, known, &known->leads.items[j], earlier.subject);
    }
}

// Version 0.1.0 did not run a behaviour that called something unknown: it was a gap, under its
// label.
static void accept_former_gap(UsPropertyResult *property, const UsNote *gap) {
    for (uint32_t i = 0; i < property->leads.count; i++) {
        UsFinding *lead = &property->leads.items[i];
        lead->accepted |=
            lead->standing == US_STANDING_DOUBTED && mentions(lead->explanation, gap->subject);
    }
}

// Version 0.1.0 kept no keys, but its text names the GUID or file, and a stale program was a
// warning.
static bool is_former_note_of(const UsNote *former, const UsNote *note) {
    const char *guid = strstr(former->text, "GUID ");
    const bool was_stale =
        former->kind == US_NOTE_WARNING && strstr(former->text, "compiled") != NULL;
    if (note->kind == US_NOTE_GAP ? former->kind != US_NOTE_GAP : !was_stale) {
        return false;
    }
    if (guid != NULL) {
        char digits[33] = "";
        sscanf(guid, "GUID %32[0-9a-f]", digits);
        return mentions(us_note_key(note), digits) || mentions(note->text, digits);
    }
    return us_same(former->subject, note->subject) || mentions(former->text, us_note_key(note)) ||
           mentions(former->text, note->subject);
}

static bool covers(const UsModelResult *known, const UsNote *earlier, const UsNote *note) {
    if (note->kind != US_NOTE_GAP && note->kind != US_NOTE_STALE) {
        return false;
    }
    return known->has_former_keys
               ? is_former_note_of(earlier, note)
               : earlier->kind == note->kind && us_same(us_note_key(earlier), us_note_key(note)) &&
                     note->count <= earlier->count;
}

static bool is_only_among(const UsStrings *options, const char *object) {
    for (uint32_t i = 1; i < options->count; i++) {
        if (us_same(options->items[i - 1], "--only") && us_same(options->items[i], object)) {
            return true;
        }
    }
    return false;
}

static bool names_no_other_object(const UsStrings *options, const UsStrings *others) {
    for (uint32_t i = 1; i < options->count; i++) {
        if (us_same(options->items[i - 1], "--only") && !is_only_among(others, options->items[i])) {
            return false;
        }
    }
    return true;
}

// Only runs that were drawn blind are a fair sample, and only they count towards a subject's.
static uint64_t sampled_runs(const UsModelResult *model) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < model->seeds.count; i++) {
        count += model->seeds.items[i].last - model->seeds.items[i].first + 1;
    }
    return count > 0 ? count : model->runs;
}

// The next option from `at` on that has a bearing on blind seeds.
static uint32_t skip_exploring(const UsStrings *options, uint32_t at) {
    while (at + 1 < options->count &&
           (us_same(options->items[at], "--from") || us_same(options->items[at], "--search"))) {
        at += 2;
    }
    return at;
}

static bool draw_alike(const UsStrings *ours, const UsStrings *theirs) {
    uint32_t i = skip_exploring(ours, 0);
    uint32_t j = skip_exploring(theirs, 0);
    while (i < ours->count && j < theirs->count && us_same(ours->items[i], theirs->items[j])) {
        i = skip_exploring(ours, i + 1);
        j = skip_exploring(theirs, j + 1);
    }
    return i == ours->count && j == theirs->count;
}

// The reach in one part of a world says nothing of another.
static UsBaseline baseline_of(const UsModelResult *model, const UsModelResult *known) {
    const UsReach reach = us_measure_reach(known);
    const bool has_same_scope = names_no_other_object(&model->options, &known->options) &&
                                names_no_other_object(&known->options, &model->options);
    const UsShare share = known->has_former_keys
                              ? reach.events
                              : (UsShare){reach.calls.reached, reach.calls_with_caller};
    return (UsBaseline){.runs = sampled_runs(known),
                        .has_same_options = draw_alike(&model->options, &known->options) &&
                                            model->seeds.count > 0 && known->seeds.count > 0,
                        .had_no_company = reach.runs_with_company == 0,
                        .had_nothing_in_scope = has_same_scope && reach.has_nothing_in_scope,
                        .counts_events = known->has_former_keys,
                        .reach = has_same_scope ? share : (UsShare){0}};
}

static void accept_model(UsArena *arena, UsModelResult *model, const UsModelResult *known) {
    for (uint32_t i = 0; i < model->properties.count; i++) {
        UsPropertyResult *property = &model->properties.items[i];
        for (uint32_t j = 0; j < known->properties.count; j++) {
            if (us_same(property->name, known->properties.items[j].name)) {
                accept_leads(arena, property, &known->properties.items[j]);
            }
        }
        for (uint32_t j = 0; known->has_former_keys && j < known->notes.count; j++) {
            if (known->notes.items[j].note.kind == US_NOTE_GAP) {
                accept_former_gap(property, &known->notes.items[j].note);
            }
        }
    }
    for (uint32_t i = 0; i < model->notes.count; i++) {
        UsNoteResult *ours = &model->notes.items[i];
        for (uint32_t j = 0; j < known->notes.count; j++) {
            ours->accepted |= covers(known, &known->notes.items[j].note, &ours->note);
        }
    }
    model->baseline = baseline_of(model, known);
}

void us_accept_known(UsArena *arena, UsResults *results, const UsResults *known) {
    for (uint32_t i = 0; i < results->models.count; i++) {
        for (uint32_t j = 0; j < known->models.count; j++) {
            if (us_are_counterparts(results, &results->models.items[i], known,
                                    &known->models.items[j])) {
                accept_model(arena, &results->models.items[i], &known->models.items[j]);
            }
        }
    }
}

// Were the rate unchanged, each broken run would fall in this search with the chance `share`.
const char *us_describe_rise(UsArena *arena, const UsModelResult *model, const UsSubject *subject) {
    if (!model->baseline.has_same_options || subject->known_runs == 0 ||
        subject->runs < RISE_RUNS_MIN) {
        return NULL;
    }
    const double runs = (double)sampled_runs(model);
    const double known_runs = (double)model->baseline.runs;
    const double factor = (double)subject->runs * known_runs / ((double)subject->known_runs * runs);
    const double share = runs / (runs + known_runs);
    const double broken = (double)subject->runs + (double)subject->known_runs;
    const double excess = (double)subject->runs - broken * share;
    const double variance = broken * share * (1 - share);
    if (factor >= RISE_FACTOR_MIN &&
        excess * excess >= RISE_DEVIATIONS_MIN * RISE_DEVIATIONS_MIN * variance) {
        return us_format(arena,
                         "It has become %.0f times as frequent: it broke %" PRIu64 " of %" PRIu64
                         " runs, and %" PRIu64 " of %" PRIu64 " in the results given to --known.",
                         factor, subject->runs, sampled_runs(model), subject->known_runs,
                         model->baseline.runs);
    }
    return NULL;
}
