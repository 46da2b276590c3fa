// From leads and counts to findings, verdicts and an exit code.
#include "reports/results/results.h"

#include <udonsim/file.h>

#include <stdlib.h>
#include <string.h>

const char *const us_verdict_words[] = {"violated",    "known", "conditional", "warning",
                                        "unexercised", "held",  NULL};
const char *const us_standing_words[] = {"violated", "known", "conditional", "warning", NULL};
const char *const us_kind_words[] = {"always", "eventually", "sometimes", NULL};
const char *const us_note_words[] = {"gap",      "stale",         "absent", "warning",
                                     "stand-in", "approximation", "remark", NULL};

const char *us_model_title(const UsModelResult *model) {
    return model->source[0] != '\0' ? us_path_name(model->source) : model->name;
}

static bool has_plain_lead(const UsPropertyResult *property, const char *subject) {
    for (uint32_t i = 0; i < property->leads.count; i++) {
        const UsFinding *lead = &property->leads.items[i];
        if (us_same(lead->origin, "plain") && us_same(lead->subject, subject)) {
            return true;
        }
    }
    return false;
}

// A declared finding may have further causes that need an assumption. Anything else that breaks
// with no assumption is one bug, however many assumptions also let it through.
void us_prune_leads(const UsModelResult *model, UsPropertyResult *property) {
    const bool may_have_more_causes = property->cause[0] != '\0' && model->source[0] == '\0';
    UsFindings *leads = &property->leads;
    for (uint32_t i = leads->count; i-- > 0;) {
        const UsFinding *lead = &leads->items[i];
        const bool stays = us_same(lead->origin, "plain") ||
                           (may_have_more_causes && !us_same(lead->origin, "any"));
        if (!stays && has_plain_lead(property, lead->subject)) {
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
    const int orders[] = {compare_numbers(a->assumptions.count, b->assumptions.count),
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

static bool needs_no_more(const UsFinding *a, const UsFinding *b) {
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
        if (needs_no_more(finding, lead) && finding->standing <= lead->standing &&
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

static void conclude_property(UsArena *arena, UsPropertyResult *property) {
    sort(property->leads.items, property->leads.count, sizeof(UsFinding), compare_leads);
    property->findings = (UsFindings){0};
    for (uint32_t i = 0; i < property->leads.count; i++) {
        if (!repeats_a_finding(&property->findings, &property->leads.items[i])) {
            US_PUSH(arena, property->findings, property->leads.items[i]);
        }
    }
    property->verdict = verdict_of(property);
}

static int compare_notes(const void *left, const void *right) {
    const UsNote *a = &((const UsNoteResult *)left)->note;
    const UsNote *b = &((const UsNoteResult *)right)->note;
    const int by_subject = strcmp(a->subject, b->subject);
    return a->kind != b->kind ? compare_numbers(a->kind, b->kind)
           : by_subject != 0  ? by_subject
                              : strcmp(a->text, b->text);
}

static void conclude_notes(UsModelResult *model) {
    UsNoteResult *notes = model->notes.items;
    uint32_t kept = 0;
    sort(notes, model->notes.count, sizeof *notes, compare_notes);
    for (uint32_t i = 0; i < model->notes.count; i++) {
        if (kept == 0 || notes[i].note.kind != notes[kept - 1].note.kind ||
            !us_same(notes[i].note.subject, notes[kept - 1].note.subject)) {
            notes[kept++] = notes[i];
        }
    }
    model->notes.count = kept;
}

void us_conclude(UsArena *arena, UsResults *results) {
    for (uint32_t m = 0; m < results->models.count; m++) {
        UsModelResult *model = &results->models.items[m];
        for (uint32_t p = 0; p < model->properties.count; p++) {
            us_prune_leads(model, &model->properties.items[p]);
            conclude_property(arena, &model->properties.items[p]);
        }
        conclude_notes(model);
    }
}

static void accept_leads(UsPropertyResult *property, const UsPropertyResult *known) {
    for (uint32_t i = 0; i < property->leads.count; i++) {
        for (uint32_t j = 0; j < known->leads.count; j++) {
            UsFinding *lead = &property->leads.items[i];
            lead->accepted |= needs_no_more(&known->leads.items[j], lead);
        }
    }
}

static void accept_model(UsModelResult *model, const UsModelResult *known) {
    for (uint32_t i = 0; i < model->properties.count; i++) {
        for (uint32_t j = 0; j < known->properties.count; j++) {
            if (us_same(model->properties.items[i].name, known->properties.items[j].name)) {
                accept_leads(&model->properties.items[i], &known->properties.items[j]);
            }
        }
    }
    for (uint32_t i = 0; i < model->notes.count; i++) {
        for (uint32_t j = 0; j < known->notes.count; j++) {
            UsNoteResult *ours = &model->notes.items[i];
            const UsNote *theirs = &known->notes.items[j].note;
            ours->accepted |= theirs->kind == US_NOTE_GAP && ours->note.kind == US_NOTE_GAP &&
                              us_same(ours->note.subject, theirs->subject);
        }
    }
}

void us_accept_known(UsResults *results, const UsResults *known) {
    for (uint32_t i = 0; i < results->models.count; i++) {
        for (uint32_t j = 0; j < known->models.count; j++) {
            if (us_same(us_model_title(&results->models.items[i]),
                        us_model_title(&known->models.items[j]))) {
                accept_model(&results->models.items[i], &known->models.items[j]);
            }
        }
    }
}

bool us_property_fails(const UsResults *results, const UsPropertyResult *property) {
    bool all_accepted = property->findings.count > 0;
    for (uint32_t i = 0; i < property->findings.count; i++) {
        all_accepted &= property->findings.items[i].accepted;
    }
    return property->verdict == US_VERDICT_VIOLATED ||
           (results->strict && property->verdict <= US_VERDICT_WARNING && !all_accepted);
}

bool us_model_is_inconclusive(const UsModelResult *model) {
    bool has_gap = false;
    for (uint32_t i = 0; i < model->notes.count; i++) {
        has_gap |=
            model->notes.items[i].note.kind == US_NOTE_GAP && !model->notes.items[i].accepted;
    }
    return has_gap || model->runs == 0;
}

UsExit us_exit_code(const UsResults *results) {
    UsExit code = US_EXIT_PASSED;
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsModelResult *model = &results->models.items[m];
        for (uint32_t p = 0; p < model->properties.count; p++) {
            if (us_property_fails(results, &model->properties.items[p])) {
                return US_EXIT_FAILED;
            }
        }
        code = us_model_is_inconclusive(model) ? US_EXIT_INCONCLUSIVE : code;
    }
    return code;
}
