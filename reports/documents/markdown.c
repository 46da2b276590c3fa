// report.md, for a pull request or a CI summary: what fails is told first and in full, and the rest
// is folded. GitHub takes 65,536 characters in a comment, so details stop at a budget.
#include "reports/documents/documents.h"
#include "reports/places.h"
#include "reports/text/text.h"

#include <string.h>

enum {
    SHORTFALL_BYTES_MAX = 8000,
    FAILURE_BYTES_MAX = 24000,
    DETAIL_BYTES_MAX = 52000,
    FURTHER_FINDINGS_MAX = 8,
    SCENARIO_LINES_MAX = 30,
    NOTES_MAX = 8,
    TEXT_COLUMNS = 400
};

typedef struct Page {
    UsText text;
    const UsReport *report;
    bool is_cut_short;
} Page;

static bool has_room(Page *page, size_t budget) {
    page->is_cut_short |= page->text.length >= budget;
    return page->text.length < budget;
}

static const char *clipped(const Page *page, const char *text) {
    return us_clipped(page->report->arena, text, TEXT_COLUMNS);
}

static void add_shortfalls(Page *page) {
    const UsResults *results = page->report->results;
    UsArena *arena = page->report->arena;
    for (uint32_t i = 0; i < results->shortfalls.count && has_room(page, SHORTFALL_BYTES_MAX);
         i++) {
        const char *sentence = us_shortfall_sentence(arena, results, &results->shortfalls.items[i]);
        const char *cause = us_largest_cause(arena, &results->shortfalls.items[i]);
        us_markdown(&page->text, "- **Not checked:** %s%s%s\n",
                    us_clipped(arena, sentence, 2 * TEXT_COLUMNS), cause != NULL ? " " : "",
                    cause != NULL ? us_clipped(arena, cause, 2 * TEXT_COLUMNS) : "");
    }
    us_text_add(&page->text, results->shortfalls.count > 0 ? "\n" : "");
}

static void add_overview(Page *page) {
    const UsResults *results = page->report->results;
    UsArena *arena = page->report->arena;
    UsText *text = &page->text;
    us_markdown(text, "# udonsim: %s\n\n%s\n\n", us_outcome_word(results),
                us_outcome_sentence(arena, results));
    add_shortfalls(page);
    us_markdown(text, "| Model | Result | Search |\n|---|---|---|\n");
    for (uint32_t i = 0; i < results->models.count; i++) {
        const UsModelResult *model = &results->models.items[i];
        const char *separator = "";
        us_markdown(text, "| %s | ", us_model_title(model));
        for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
            const uint32_t count = us_properties_with(arena, model, verdict).count;
            if (count > 0) {
                us_markdown(text, "%s%u %s", separator, count, us_verdict_words[verdict]);
                separator = ", ";
            }
        }
        us_markdown(text, "%s | %s |\n",
                    us_model_is_inconclusive(results, model) ? "; inconclusive" : "",
                    us_effort_phrase(arena, model));
    }
    us_markdown(text, "\n%s\n\n", us_method_paragraph);
}

static void add_scenario(Page *page, const UsFinding *finding) {
    UsArena *arena = page->report->arena;
    UsStrings lines = us_witness_lines(arena, finding);
    if (lines.count > SCENARIO_LINES_MAX) {
        lines.count = SCENARIO_LINES_MAX;
        lines.items[SCENARIO_LINES_MAX - 1] = "# and so on";
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        lines.items[i] = us_clipped(arena, lines.items[i], TEXT_COLUMNS / 2);
    }
    us_markdown_code(&page->text, us_joined(arena, &lines, "\n"));
}

// Lines after the first, such as the values in an author's rule, keep their layout.
static void add_explanation(Page *page, const char *explanation) {
    UsArena *arena = page->report->arena;
    const size_t length = strcspn(explanation, "\n");
    us_markdown(&page->text, "**What goes wrong:** %s\n\n",
                us_clipped(arena, us_copy_chars(arena, explanation, length), 2 * TEXT_COLUMNS));
    if (explanation[length] != '\0') {
        const char *rest = explanation + length + 1;
        us_markdown_code(&page->text,
                         us_copy_chars(arena, rest, us_fitting_length(rest, 4 * TEXT_COLUMNS)));
    }
}

static void add_finding(Page *page, const UsFinding *finding) {
    const UsReport *report = page->report;
    const UsFigure *figure = us_figure_of(report, finding);
    UsText *text = &page->text;
    add_scenario(page, finding);
    add_explanation(page, finding->explanation);
    const UsStrings places = us_place_lines(report->arena, NULL, &finding->places);
    if (places.count > 0) {
        us_markdown_code(text, us_joined(report->arena, &places, "\n"));
    }
    const UsStrings caveats = us_caveats(report->arena, finding);
    for (uint32_t i = 0; i < caveats.count; i++) {
        us_markdown(text, "**Note:** %s\n\n", clipped(page, caveats.items[i]));
    }
    for (uint32_t i = 0; i < finding->assumptions.count && i < US_ASSUMPTION_COUNT; i++) {
        const char *assumption = finding->assumptions.items[i];
        us_markdown(text, "**Assumes** %s: %s\n\n", clipped(page, assumption),
                    us_assumption_meaning(report->arena, assumption));
    }
    if (figure->file != NULL) {
        us_markdown(text, "![Sequence diagram](%s)\n\n", figure->file);
    } else if (figure->excuse != NULL) {
        us_markdown(text, "No diagram: %s\n\n", clipped(page, figure->excuse));
    }
    us_markdown_code(text, us_command_to_replay(report->arena, report->program, finding));
}

static void add_labelled(Page *page, const char *label, const char *text) {
    if (text[0] != '\0') {
        us_markdown(&page->text, "**%s:** %s\n\n", label, clipped(page, text));
    }
}

static void add_entry(Page *page, const UsEntry *entry) {
    const uint32_t count = entry->findings.count;
    add_labelled(page, "The rule", entry->property->sentence);
    add_labelled(page, "Note", entry->property->contrast);
    add_labelled(page, "Known cause", entry->property->cause);
    add_labelled(page, "What to look for", entry->fails ? entry->property->advice : "");
    if (count > 0) {
        add_finding(page, us_entry_lead(entry));
    }
    for (uint32_t i = 1; i < count && i <= FURTHER_FINDINGS_MAX; i++) {
        const UsFinding *finding = entry->findings.items[i];
        us_markdown(&page->text, "- Also %s%s%s%s%s\n",
                    clipped(page, us_condition_phrase(page->report->arena, finding)),
                    finding->subject[0] != '\0' ? ": " : "", clipped(page, finding->subject),
                    finding->rise != NULL ? ". " : "", finding->rise != NULL ? finding->rise : "");
    }
    if (count > FURTHER_FINDINGS_MAX + 1) {
        us_markdown(&page->text, "- And %u more\n", count - FURTHER_FINDINGS_MAX - 1);
    }
    us_text_add(&page->text, count > 1 ? "\n" : "");
}

static void add_failures(Page *page) {
    UsArena *arena = page->report->arena;
    const UsEntries failing = us_list_failing_entries(arena, page->report->results);
    for (uint32_t i = 0; i < failing.count && has_room(page, FAILURE_BYTES_MAX); i++) {
        const UsEntry *entry = &failing.items[i];
        us_markdown(&page->text, "## Fails: %s in %s\n\n",
                    clipped(page, us_entry_title(arena, entry)), us_model_title(entry->model));
        add_entry(page, entry);
    }
    if (failing.count > 0) {
        us_markdown(&page->text, "To accept what is intended, keep these results, and give them to "
                                 "later checks with `--known`.\n\n");
    }
}

static void add_heading(Page *page, UsVerdict verdict) {
    us_markdown(&page->text, "### %s\n\n%s\n\n", us_verdict_phrases[verdict].heading,
                us_verdict_phrases[verdict].meaning);
}

// Those that do not fail, folded, under their verdicts.
static void add_other_entries(Page *page, const UsModelResult *model) {
    UsArena *arena = page->report->arena;
    const UsEntries entries = us_list_entries(arena, page->report->results, model);
    for (uint32_t i = 0; i < entries.count && has_room(page, DETAIL_BYTES_MAX); i++) {
        const UsEntry *entry = &entries.items[i];
        const UsFinding *lead = us_entry_lead(entry);
        if (entry->fails) {
            continue;
        }
        const bool is_first = i == 0 || entry[-1].fails || entry[-1].verdict != entry->verdict;
        const bool is_drawn = lead != NULL && us_figure_of(page->report, lead)->file != NULL;
        const bool has_subject = lead != NULL && lead->subject[0] != '\0';
        if (is_first) {
            add_heading(page, entry->verdict);
        }
        us_markup(&page->text, "<details%s><summary><b>%s</b>: %s</summary>\n\n",
                  is_first && is_drawn ? " open" : "", entry->property->name,
                  has_subject ? clipped(page, us_entry_subjects(arena, entry))
                              : us_evidence_phrase(arena, entry->property));
        add_entry(page, entry);
        us_markup(&page->text, "</details>\n\n");
    }
}

static void add_table(Page *page, const UsPropertyResults *list, bool is_folded) {
    UsText *text = &page->text;
    if (is_folded) {
        us_markup(text, "<details><summary>All %u</summary>\n\n", list->count);
    }
    us_markdown(text, "| Property | Rule or situation | Evidence |\n|---|---|---|\n");
    for (uint32_t i = 0; i < list->count && has_room(page, DETAIL_BYTES_MAX); i++) {
        const UsPropertyResult *property = list->items[i];
        us_markdown(text, "| %s | %s | %s |\n", property->name, clipped(page, property->sentence),
                    us_evidence_phrase(text->arena, property));
    }
    us_text_add(text, is_folded ? "\n</details>\n\n" : "\n");
}

static void add_unbroken(Page *page, const UsModelResult *model, UsVerdict verdict) {
    const UsPropertyResults list = us_properties_with(page->report->arena, model, verdict);
    if (list.count > 0) {
        add_heading(page, verdict);
        add_table(page, &list, verdict == US_VERDICT_HELD);
    }
}

static void add_notes(Page *page, const UsModelResult *model, UsNoteKind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->notes.count; i++) {
        const UsNote *note = &model->notes.items[i].note;
        if (note->kind == kind && count++ < NOTES_MAX && has_room(page, DETAIL_BYTES_MAX)) {
            if (count == 1) {
                us_markdown(&page->text, "### %s\n\n| What | Why |\n|---|---|\n",
                            us_note_headings[kind]);
            }
            us_markdown(&page->text, "| %s | %s |\n", clipped(page, note->subject),
                        clipped(page, us_note_phrase(page->report->arena, &model->notes.items[i])));
        }
    }
    if (count > NOTES_MAX) {
        us_markdown(&page->text, "\nAnd %u more, in report.html.\n", count - NOTES_MAX);
    }
    us_text_add(&page->text, count > 0 ? "\n" : "");
}

static void add_stand_ins(Page *page, const UsModelResult *model) {
    UsArena *arena = page->report->arena;
    const UsStrings names = us_stand_in_names(arena, model);
    if (names.count > 0) {
        us_markdown(&page->text, "**%s:** %s\n\n", us_note_headings[US_NOTE_STAND_IN],
                    clipped(page, us_first_of(arena, names, NOTES_MAX, ", ")));
    }
}

static void add_unreached(Page *page, const UsModelResult *model) {
    UsArena *arena = page->report->arena;
    const UsUnreachedList list = us_list_unreached(arena, model);
    if (list.count == 0) {
        return;
    }
    us_markdown(&page->text, "### Never reached\n\n| Where | What |\n|---|---|\n");
    for (uint32_t i = 0; i < list.count && has_room(page, DETAIL_BYTES_MAX); i++) {
        us_markdown(&page->text, "| %s | %s |\n", clipped(page, list.items[i].heading),
                    us_clipped(arena, us_first_of(arena, list.items[i].items, NOTES_MAX, "; "),
                               2 * TEXT_COLUMNS));
    }
    us_text_add(&page->text, "\n");
}

static void add_coverage(Page *page, const UsModelResult *model) {
    UsArena *arena = page->report->arena;
    const char *events = us_events_phrase(arena, model);
    const char *command =
        us_command_to_repeat(arena, page->report->program, page->report->folder, model);
    us_markdown(&page->text, "### What the search covered\n\n");
    if (model->exhaustion.lines > 0) {
        us_markdown(&page->text, "%s\n\n", us_exhaustion_paragraph(arena, model));
    }
    for (uint32_t g = 0; g < US_COVERAGE_GROUP_COUNT; g++) {
        UsStrings parts = {0};
        for (uint32_t i = 0; i < model->coverage.count; i++) {
            const UsCoverage *row = &model->coverage.items[i];
            if (row->kind == US_COVERS_SEARCH && us_same(row->group, us_coverage_groups[g].name)) {
                US_PUSH(arena, parts,
                        us_format(arena, "%s (%s)", row->name, us_with_commas(arena, row->count)));
            }
        }
        us_markdown(&page->text, "- **%s:** %s\n", us_coverage_groups[g].heading,
                    us_clipped(arena, us_joined(arena, &parts, ", "), 2 * TEXT_COLUMNS));
    }
    if (events != NULL) {
        us_markdown(&page->text, "- %s\n", events);
    }
    us_text_add(&page->text, "\n");
    if (command != NULL) {
        us_markdown_code(&page->text, command);
    }
}

static void add_model(Page *page, const UsModelResult *model) {
    us_markdown(&page->text, "## %s\n\n**What it is:** %s\n\n", us_model_title(model),
                clipped(page, model->about));
    const char *share = us_reach_phrase(page->report->arena, model);
    if (share != NULL) {
        us_markdown(&page->text, "%s.\n\n", share);
    }
    for (UsNoteKind kind = 0; kind <= US_NOTE_STALE; kind++) {
        add_notes(page, model, kind);
    }
    add_other_entries(page, model);
    add_unbroken(page, model, US_VERDICT_UNEXERCISED);
    add_unbroken(page, model, US_VERDICT_HELD);
    add_unreached(page, model);
    for (UsNoteKind kind = US_NOTE_STALE + 1; kind < US_NOTE_KIND_COUNT; kind++) {
        if (kind == US_NOTE_STAND_IN) {
            add_stand_ins(page, model);
        } else {
            add_notes(page, model, kind);
        }
    }
    add_coverage(page, model);
}

const char *us_report_markdown(const UsReport *report) {
    const UsResults *results = report->results;
    Page page = {.text.arena = report->arena, .report = report};
    add_overview(&page);
    add_failures(&page);
    for (uint32_t i = 0; i < results->models.count && has_room(&page, DETAIL_BYTES_MAX); i++) {
        add_model(&page, &results->models.items[i]);
    }
    us_markdown(&page.text, "%sreport.html has every finding, with a diagram to step through.\n",
                page.is_cut_short ? "This summary was cut short. " : "");
    return page.text.chars;
}
