// From leads and counts to findings, verdicts and an exit code.
#include "reports/results/results.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static_assert((int)US_VERDICT_DOUBTED == (int)US_STANDING_DOUBTED, "a standing is also a verdict");
static_assert((int)US_COVERS_RULE == (int)US_PROBE_KIND_COUNT, "a probe is also a row of coverage");

const char *const us_verdict_words[] = {"violated", "known",       "conditional", "warning",
                                        "doubted",  "unexercised", "held",        NULL};
const char *const us_standing_words[] = {"violated", "known",   "conditional",
                                         "warning",  "doubted", NULL};
const char *const us_kind_words[] = {"always", "eventually", "sometimes", NULL};
const char *const us_note_words[] = {"unreliable", "gap",           "stale",  "absent", "warning",
                                     "stand-in",   "approximation", "remark", NULL};
const char *const us_coverage_words[] = {"event", "network-call", "control",
                                         "rule",  "search",       NULL};

bool us_has_option(const UsModelResult *model, const char *name) {
    for (uint32_t i = 0; i < model->options.count; i++) {
        if (us_same(model->options.items[i], name)) {
            return true;
        }
    }
    return false;
}

bool us_have_same_options(const UsModelResult *a, const UsModelResult *b) {
    bool same = a->options.count == b->options.count;
    for (uint32_t i = 0; same && i < a->options.count; i++) {
        same = us_same(a->options.items[i], b->options.items[i]);
    }
    return same;
}

UsSubject *us_subject_named(UsArena *arena, UsPropertyResult *property, const char *subject) {
    for (uint32_t i = 0; i < property->subjects.count; i++) {
        if (us_same(property->subjects.items[i].subject, subject)) {
            return &property->subjects.items[i];
        }
    }
    US_PUSH(arena, property->subjects, (UsSubject){.subject = subject});
    return &property->subjects.items[property->subjects.count - 1];
}

// Whether the subject has a lead of this origin. Null stands for any but "doubted" and "mild".
static bool has_lead(const UsPropertyResult *property, const char *subject, const char *origin) {
    for (uint32_t i = 0; i < property->leads.count; i++) {
        const UsFinding *lead = &property->leads.items[i];
        if ((origin != NULL
                 ? us_same(lead->origin, origin)
                 : !us_same(lead->origin, "doubted") && !us_same(lead->origin, "mild")) &&
            us_same(lead->subject, subject)) {
            return true;
        }
    }
    return false;
}

// A declared finding may have further causes that need an assumption. Anything else that breaks
// with no assumption is one bug, however many assumptions also let it through.
void us_prune_leads(const UsModelResult *model, UsPropertyResult *property) {
    const bool may_have_more_causes = property->cause[0] != '\0' && !model->is_world;
    UsFindings *leads = &property->leads;
    for (uint32_t i = leads->count; i-- > 0;) {
        const UsFinding *lead = &leads->items[i];
        const bool stays = us_same(lead->origin, "plain") ||
                           (may_have_more_causes && !us_same(lead->origin, "any") &&
                            !us_starts_with(lead->origin, "doubted"));
        if (!stays &&
            has_lead(property, lead->subject, us_same(lead->origin, "doubted") ? NULL : "plain")) {
            leads->items[i] = leads->items[--leads->count];
        }
    }
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_leads(const void *left, const void *right) {
    const UsFinding *a = left;
    const UsFinding *b = right;
    const int orders[] = {
        compare_numbers(a->standing == US_STANDING_DOUBTED, b->standing == US_STANDING_DOUBTED),
        compare_numbers(a->assumptions.count, b->assumptions.count),
        compare_numbers(a->standing, b->standing),
        strcmp(a->subject, b->subject),
        compare_numbers(b->has_seed, a->has_seed),
        compare_numbers(a->seed, b->seed),
        strcmp(a->origin, b->origin),
        compare_numbers(a->actions, b->actions),
        strcmp(a->text, b->text)};
    for (uint32_t i = 0; i < US_COUNT(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return 0;
}

bool us_needs_no_more(const UsFinding *a, const UsFinding *b) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < a->assumptions.count; i++) {
        for (uint32_t j = 0; j < b->assumptions.count; j++) {
            shared += us_same(a->assumptions.items[i], b->assumptions.items[j]);
        }
    }
    return shared == a->assumptions.count && us_same(a->subject, b->subject);
}

// One assumption can be a cause of its own; several that include another finding's are not.
static bool repeats_a_finding(const UsFindings *findings, const UsFinding *lead) {
    for (uint32_t i = 0; i < findings->count; i++) {
        const UsFinding *finding = &findings->items[i];
        // A warning must not hide a doubted halt, which makes the check inconclusive.
        const bool would_hide_doubt = finding->standing == US_STANDING_WARNING &&
                                      lead->standing == US_STANDING_DOUBTED &&
                                      lead->stops_networked;
        if (!would_hide_doubt && us_needs_no_more(finding, lead) &&
            finding->standing <= lead->standing &&
            (lead->assumptions.count != 1 || finding->assumptions.count == 1)) {
            return true;
        }
    }
    return false;
}

static UsVerdict verdict_of(const UsPropertyResult *property) {
    UsVerdict verdict = property->cause[0] != '\0' ? US_VERDICT_KNOWN
                        : property->checks > 0     ? US_VERDICT_HELD
                                                   : US_VERDICT_UNEXERCISED;
    for (uint32_t i = 0; i < property->findings.count; i++) {
        const UsFinding *finding = &property->findings.items[i];
        const bool is_excused = finding->accepted && finding->standing == US_STANDING_VIOLATED;
        const UsVerdict own = is_excused ? US_VERDICT_KNOWN : (UsVerdict)finding->standing;
        verdict = own < verdict ? own : verdict;
    }
    return verdict;
}

static void sort(void *items, uint32_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, size, compare);
    }
}

static int compare_subjects(const void *left, const void *right) {
    return strcmp(((const UsSubject *)left)->subject, ((const UsSubject *)right)->subject);
}

static void find_rises(UsArena *arena, const UsModelResult *model, UsPropertyResult *property) {
    for (uint32_t s = 0; s < property->subjects.count; s++) {
        const UsSubject *subject = &property->subjects.items[s];
        const char *rise = us_describe_rise(arena, model, subject);
        for (uint32_t i = 0; rise != NULL && i < property->findings.count; i++) {
            UsFinding *finding = &property->findings.items[i];
            if (finding->standing != US_STANDING_DOUBTED &&
                us_same(finding->subject, subject->subject)) {
                finding->rise = rise;
            }
        }
    }
}

static void conclude_property(UsArena *arena, const UsModelResult *model,
                              UsPropertyResult *property) {
    us_prune_leads(model, property);
    sort(property->subjects.items, property->subjects.count, sizeof(UsSubject), compare_subjects);
    sort(property->leads.items, property->leads.count, sizeof(UsFinding), compare_leads);
    property->findings = (UsFindings){0};
    for (uint32_t i = 0; i < property->leads.count; i++) {
        if (!repeats_a_finding(&property->findings, &property->leads.items[i])) {
            US_PUSH(arena, property->findings, property->leads.items[i]);
        }
    }
    find_rises(arena, model, property);
    property->verdict = verdict_of(property);
}

static int compare_notes(const void *left, const void *right) {
    return us_compare_notes(&((const UsNoteResult *)left)->note,
                            &((const UsNoteResult *)right)->note);
}

static int compare_keys(const UsNote *a, const UsNote *b) {
    return a->kind != b->kind ? compare_numbers(a->kind, b->kind)
                              : strcmp(us_note_key(a), us_note_key(b));
}

static int compare_notes_by_key(const void *left, const void *right) {
    const UsNoteResult *a = left;
    const UsNoteResult *b = right;
    const int by_key = compare_keys(&a->note, &b->note);
    const int order = by_key != 0 ? by_key : compare_notes(a, b);
    return order != 0 ? order : compare_numbers(b->accepted, a->accepted);
}

// One of each kind and key stays.
static void conclude_notes(UsModelResult *model) {
    UsNoteResult *notes = model->notes.items;
    uint32_t kept = 0;
    sort(notes, model->notes.count, sizeof *notes, compare_notes_by_key);
    for (uint32_t i = 0; i < model->notes.count; i++) {
        if (kept == 0 || compare_keys(&notes[i].note, &notes[kept - 1].note) != 0) {
            notes[kept++] = notes[i];
        }
    }
    model->notes.count = kept;
    sort(notes, kept, sizeof *notes, compare_notes);
}

void us_conclude(UsArena *arena, UsResults *results) {
    us_give_titles(results);
    for (uint32_t m = 0; m < results->models.count; m++) {
        UsModelResult *model = &results->models.items[m];
        for (uint32_t p = 0; p < model->properties.count; p++) {
            conclude_property(arena, model, &model->properties.items[p]);
        }
        conclude_notes(model);
    }
    us_find_shortfalls(arena, results);
}

bool us_property_fails(const UsResults *results, const UsPropertyResult *property) {
    uint32_t undoubted = 0;
    uint32_t accepted = 0;
    for (uint32_t i = 0; i < property->findings.count; i++) {
        const UsFinding *finding = &property->findings.items[i];
        if (finding->standing != US_STANDING_DOUBTED) {
            undoubted++;
            accepted += finding->accepted && finding->rise == NULL;
        }
    }
    const bool are_all_accepted = undoubted > 0 && accepted == undoubted;
    return property->verdict == US_VERDICT_VIOLATED ||
           (results->strict && property->verdict <= US_VERDICT_WARNING && !are_all_accepted);
}

UsExit us_exit_code(const UsResults *results) {
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsModelResult *model = &results->models.items[m];
        for (uint32_t p = 0; p < model->properties.count; p++) {
            if (us_property_fails(results, &model->properties.items[p])) {
                return US_EXIT_FAILED;
            }
        }
    }
    return results->shortfalls.count > 0 ? US_EXIT_INCONCLUSIVE : US_EXIT_PASSED;
}
