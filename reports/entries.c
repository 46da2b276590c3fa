#include "reports/entries.h"

#include "reports/phrases.h"

#include <assert.h>
#include <string.h>

enum {
    SUBJECTS_IN_TITLE = 4
};

static bool is_doubted(const UsFinding *finding) {
    return finding->standing == US_STANDING_DOUBTED;
}

static bool are_of_one_subject(const UsFinding *a, const UsFinding *b) {
    return us_same(a->subject, b->subject) && is_doubted(a) == is_doubted(b);
}

// All the findings of one subject. The weakest leads, unless only another fails.
static UsEntry gather_subject(UsArena *arena, const UsResults *results, UsEntry entry,
                              const UsFinding *first) {
    const UsFindings *all = &entry.property->findings;
    US_PUSH(arena, entry.findings, first);
    entry.fails = us_finding_fails(results, first);
    for (const UsFinding *finding = first + 1; finding < all->items + all->count; finding++) {
        if (!are_of_one_subject(first, finding)) {
            continue;
        }
        US_PUSH(arena, entry.findings, finding);
        if (!entry.fails && us_finding_fails(results, finding)) {
            entry.fails = true;
            entry.findings.items[entry.findings.count - 1] = entry.findings.items[0];
            entry.findings.items[0] = finding;
        }
    }
    entry.verdict = us_verdict_of_finding(entry.findings.items[0]);
    return entry;
}

// The length of the "Script: " that a subject may share with others of the same bug, or 0. Such a
// subject is "Script: variable", or "Script: symptom" for an `eventually` property. In any other,
// the words after the colon name a place in the code, and each place is a bug of its own.
static size_t script_length(const UsPropertyResult *property, const char *subject) {
    const char *colon = strstr(subject, ": ");
    return colon != NULL && (property->kind == US_EVENTUALLY || strchr(colon + 2, ' ') == NULL)
               ? (size_t)(colon + 2 - subject)
               : 0;
}

static bool has(const UsStrings *list, const char *text) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (us_same(list->items[i], text)) {
            return true;
        }
    }
    return false;
}

// What players use in a witness. Numbers are left out, so that seat 2 is like seat 5.
static UsStrings controls_used(UsArena *arena, const UsFinding *finding) {
    static const char *const others[] = {"join", "leave", "crash", "suspend", "wake",
                                         "lag",  "miss",  "slip",  "wait"};
    const UsStrings lines = us_witness_lines(arena, finding);
    UsStrings controls = {0};
    for (uint32_t i = 0; i < lines.count; i++) {
        const char *action = us_action_of_line(lines.items[i]);
        bool is_control = action != NULL;
        for (uint32_t j = 0; is_control && j < US_COUNT(others); j++) {
            is_control = !us_starts_with(action, others[j]);
        }
        UsText plain = {.arena = arena};
        for (; is_control && *action != '\0'; action++) {
            us_text_add_chars(&plain, action, strchr("0123456789 ()[]\"", *action) == NULL);
        }
        if (is_control) {
            US_PUSH(arena, controls, us_text_string(&plain));
        }
    }
    return controls;
}

static bool share_a_control(UsArena *arena, const UsFinding *a, const UsFinding *b) {
    const UsStrings of_a = controls_used(arena, a);
    const UsStrings of_b = controls_used(arena, b);
    bool shares = of_a.count + of_b.count == 0;
    for (uint32_t i = 0; i < of_a.count; i++) {
        shares |= has(&of_b, of_a.items[i]);
    }
    return shares;
}

// A witness that was not shrunk has assumptions that it does not need.
static bool assumes_the_same(const UsFinding *lead, const UsFinding *other) {
    bool same = lead->assumptions.count == other->assumptions.count ||
                (lead->assumptions.count > 0 && !other->is_shrunk);
    for (uint32_t i = 0; i < lead->assumptions.count; i++) {
        same &= has(&other->assumptions, lead->assumptions.items[i]);
    }
    return same;
}

static bool fail_on_one_line(const UsFinding *a, const UsFinding *b) {
    const UsCodePlace *of_a = us_main_place(a);
    const UsCodePlace *of_b = us_main_place(b);
    return of_a != NULL && of_b != NULL && of_a->role == US_CODE_FAULT &&
           of_b->role == US_CODE_FAULT && of_a->line > 0 && of_a->line == of_b->line &&
           us_same(of_a->file, of_b->file);
}

static bool are_written_together(const UsFinding *a, const UsFinding *b) {
    const UsCodePlace *of_a = us_main_place(a);
    const UsCodePlace *of_b = us_main_place(b);
    return of_a != NULL && of_b != NULL && of_a->method[0] != '\0' &&
           us_same(of_a->file, of_b->file) && us_same(of_a->method, of_b->method);
}

// Variables of one script go wrong for one cause if they need the same assumptions; or if they need
// none, and follow from the same control or were written by the same method.
static bool have_one_cause(UsArena *arena, const UsPropertyResult *property, const UsFinding *lead,
                           const UsFinding *other) {
    const size_t length = script_length(property, lead->subject);
    const bool of_one_script = length > 0 && length == script_length(property, other->subject) &&
                               strncmp(lead->subject, other->subject, length) == 0;
    return fail_on_one_line(lead, other) ||
           (of_one_script && assumes_the_same(lead, other) &&
            (lead->assumptions.count > 0 || are_written_together(lead, other) ||
             share_a_control(arena, lead, other)));
}

// The entries from `first` on are this property's.
static void add_subject(UsArena *arena, UsEntries *entries, uint32_t first, UsEntry subject) {
    for (uint32_t i = first; i < entries->count; i++) {
        UsEntry *entry = &entries->items[i];
        if (entry->verdict == subject.verdict && entry->fails == subject.fails &&
            us_entry_lead(entry)->accepted == us_entry_lead(&subject)->accepted &&
            have_one_cause(arena, entry->property, us_entry_lead(entry), us_entry_lead(&subject))) {
            for (uint32_t j = 0; j < subject.findings.count; j++) {
                US_PUSH(arena, entry->findings, subject.findings.items[j]);
            }
            return;
        }
    }
    US_PUSH(arena, *entries, subject);
}

static void add_property(UsArena *arena, const UsResults *results, UsEntries *entries,
                         UsEntry blank) {
    const UsFindings *findings = &blank.property->findings;
    const uint32_t first_entry = entries->count;
    const bool was_hit = findings->count > 0 && !is_doubted(&findings->items[0]);
    if (!was_hit && blank.property->verdict == US_VERDICT_KNOWN) {
        UsEntry unseen = blank;
        unseen.verdict = US_VERDICT_KNOWN;
        unseen.fails = us_property_fails(results, blank.property);
        US_PUSH(arena, *entries, unseen);
    }
    for (uint32_t i = 0; i < findings->count; i++) {
        uint32_t first = 0;
        while (!are_of_one_subject(&findings->items[first], &findings->items[i])) {
            first++;
        }
        if (first == i) {
            add_subject(arena, entries, first_entry,
                        gather_subject(arena, results, blank, &findings->items[i]));
        }
    }
}

static uint64_t length_of(const UsEntry *entry) {
    return entry->findings.count > 0 ? us_entry_lead(entry)->actions : UINT64_MAX;
}

// Among the entries of one property, the easiest to follow comes first.
static bool comes_before(const UsEntry *a, const UsEntry *b) {
    return a->fails != b->fails         ? a->fails
           : a->verdict != b->verdict   ? a->verdict < b->verdict
           : a->property != b->property ? us_is_told_before(a->property, b->property)
                                        : length_of(a) < length_of(b);
}

UsEntries us_list_entries(UsArena *arena, const UsResults *results, const UsModelResult *model) {
    UsEntries entries = {0};
    for (uint32_t i = 0; i < model->properties.count; i++) {
        add_property(arena, results, &entries,
                     (UsEntry){model, .property = &model->properties.items[i]});
    }
    for (uint32_t i = 1; i < entries.count; i++) {
        const UsEntry entry = entries.items[i];
        uint32_t at = i;
        for (; at > 0 && comes_before(&entry, &entries.items[at - 1]); at--) {
            entries.items[at] = entries.items[at - 1];
        }
        entries.items[at] = entry;
    }
    return entries;
}

UsEntries us_list_failing_entries(UsArena *arena, const UsResults *results) {
    UsEntries failing = {0};
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsEntries entries = us_list_entries(arena, results, &results->models.items[m]);
        for (uint32_t i = 0; i < entries.count && entries.items[i].fails; i++) {
            US_PUSH(arena, failing, entries.items[i]);
        }
    }
    assert((failing.count > 0) == (us_exit_code(results) == US_EXIT_FAILED));
    return failing;
}

bool us_entry_opens_subject(const UsEntry *entry, uint32_t index) {
    return index == 0 || !us_same(entry->findings.items[index]->subject,
                                  entry->findings.items[index - 1]->subject);
}

const char *us_entry_subjects(UsArena *arena, const UsEntry *entry) {
    UsStrings names = {0};
    for (uint32_t i = 0; i < entry->findings.count; i++) {
        const char *subject = entry->findings.items[i]->subject;
        const char *first = entry->findings.items[0]->subject;
        const size_t shared = i > 0 ? script_length(entry->property, first) : 0;
        if (us_entry_opens_subject(entry, i)) {
            US_PUSH(arena, names, subject + (strncmp(subject, first, shared) == 0 ? shared : 0));
        }
    }
    return us_first_of(arena, names, SUBJECTS_IN_TITLE, ", ");
}

const char *us_entry_title(UsArena *arena, const UsEntry *entry) {
    const char *subjects = us_entry_subjects(arena, entry);
    return us_format(arena, "%s%s%s", entry->property->name, subjects[0] != '\0' ? ": " : "",
                     subjects);
}

const char *us_entry_word(const UsEntry *entry) {
    const UsFinding *lead = us_entry_lead(entry);
    return lead != NULL && lead->accepted ? "accepted" : us_verdict_words[entry->verdict];
}
