// Results as text: for each model its rules, what could not be checked and its entries, with those
// that fail last; then a verdict. It is written at the most detailed level that fits a screen or
// two.
#include "reports/entries.h"
#include "reports/phrases.h"
#include "reports/text/text.h"

#include <inttypes.h>

enum {
    LINES_MAX = 72,
    FAILURES_SHOWN = 5
};

#define ALL UINT32_MAX

// How many of each thing are shown for one model.
typedef struct Level {
    uint32_t failing_in_full;
    uint32_t others_in_full;
    uint32_t others_in_short; // With their explanation and command.
    uint32_t others_named;
    uint32_t witness_lines;
    uint32_t urgent_notes; // Of each kind.
    uint32_t other_notes;
    uint32_t unreached_scripts;
    uint32_t unreached_items; // In each script.
    bool lists_all;           // Every rule, and every finding of an entry.
} Level;

// What fails is the last to be cut.
static const Level levels[] = {{ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, true},
                               {ALL, ALL, ALL, ALL, 24, 10, 10, 10, 6, true},
                               {5, 0, 4, 10, 12, 2, 1, 3, 3, false},
                               {5, 0, 1, 6, 12, 1, 0, 0, 0, false},
                               {5, 0, 0, 3, 8, 0, 0, 0, 0, false},
                               {3, 0, 0, 3, 8, 0, 0, 0, 0, false},
                               {2, 0, 0, 3, 8, 0, 0, 0, 0, false},
                               {1, 0, 0, 3, 8, 0, 0, 0, 0, false}};

typedef struct Summary {
    UsPage page;
    UsArena *arena;
    const UsResults *results;
    const Level *level;
} Summary;

static const UsColour verdict_colours[US_VERDICT_COUNT] = {
    US_RED, US_YELLOW, US_YELLOW, US_YELLOW, US_YELLOW, US_YELLOW, US_GREEN};

static void add_line(Summary *summary, UsColour colour, const char *indent, const char *text) {
    us_page_add(&summary->page, colour, "%s%s", indent, text);
    us_page_end_line(&summary->page);
}

static void add_paragraph(Summary *summary, uint32_t indent, UsColour colour, const char *text) {
    us_page_add_paragraph(&summary->page, indent, colour, text);
}

static void add_property_row(Summary *summary, const UsPropertyResult *property) {
    UsPage *page = &summary->page;
    us_page_add(page, verdict_colours[property->verdict], "  %-12s",
                us_verdict_words[property->verdict]);
    us_page_add(page, US_PLAIN, "%-30s ", property->name);
    add_line(summary, US_DIM, "", us_evidence_phrase(summary->arena, property));
}

static void add_headlines(Summary *summary, const UsModelResult *model) {
    const UsPropertyResults headlines = us_headlines(summary->arena, model);
    for (uint32_t i = 0; i < headlines.count; i++) {
        add_property_row(summary, headlines.items[i]);
        add_paragraph(summary, 14, US_DIM, headlines.items[i]->contrast);
    }
}

static UsStrings other_names(Summary *summary, const UsModelResult *model, UsVerdict verdict,
                             bool of_situations) {
    UsStrings names = {0};
    for (uint32_t i = 0; i < model->properties.count; i++) {
        const UsPropertyResult *property = &model->properties.items[i];
        if (property->verdict == verdict && property->headline == 0 &&
            (verdict != US_VERDICT_HELD || (property->kind == US_SOMETIMES) == of_situations)) {
            US_PUSH(summary->arena, names, property->name);
        }
    }
    return names;
}

static void add_names(Summary *summary, UsColour colour, const char *word, UsStrings names) {
    enum {
        NAMES_ON_A_LINE = 3
    };
    if (names.count > 0 && summary->level->lists_all) {
        add_line(summary, colour, "  ", word);
        add_paragraph(summary, 4, US_PLAIN, us_joined(summary->arena, &names, ", "));
    } else if (names.count > 0) {
        us_page_add(&summary->page, colour, "  %-12s", word);
        add_line(summary, US_PLAIN, "", us_first_of(summary->arena, names, NAMES_ON_A_LINE, ", "));
    }
}

static void add_properties(Summary *summary, const UsModelResult *model) {
    add_headlines(summary, model);
    for (UsVerdict verdict = 0; verdict < US_VERDICT_HELD; verdict++) {
        const UsPropertyResults list = us_properties_with(summary->arena, model, verdict);
        for (uint32_t i = 0; summary->level->lists_all && i < list.count; i++) {
            if (list.items[i]->headline == 0) {
                add_property_row(summary, list.items[i]);
            }
        }
        if (!summary->level->lists_all) {
            add_names(summary, verdict_colours[verdict], us_verdict_words[verdict],
                      other_names(summary, model, verdict, false));
        }
    }
    add_names(summary, US_GREEN, "held", other_names(summary, model, US_VERDICT_HELD, false));
    add_names(summary, US_GREEN, "reached", other_names(summary, model, US_VERDICT_HELD, true));
}

static void add_unreached(Summary *summary, const UsModelResult *model) {
    const Level *level = summary->level;
    const UsUnreachedList list = us_list_unreached(summary->arena, model);
    if (list.count == 0 || level->unreached_scripts == 0) {
        return;
    }
    add_line(summary, US_YELLOW, "  ", "never reached");
    for (uint32_t i = 0; i < list.count; i++) {
        // The last is always shown, since it may be the controls.
        if (i < level->unreached_scripts || i + 1 == list.count) {
            add_paragraph(summary, 4, US_PLAIN,
                          us_format(summary->arena, "%s: %s", list.items[i].heading,
                                    us_first_of(summary->arena, list.items[i].items,
                                                level->unreached_items, "; ")));
        } else if (i == level->unreached_scripts) {
            add_paragraph(summary, 4, US_DIM,
                          us_format(summary->arena, "(and %s in the report)",
                                    us_counted(summary->arena, list.count - 1 - i, "more script")));
        }
    }
}

static void add_notes(Summary *summary, const UsModelResult *model, UsNoteKind kind) {
    UsArena *arena = summary->arena;
    const UsNoteGroups groups = us_group_notes(arena, model, kind);
    const uint32_t max =
        us_is_urgent(kind) ? summary->level->urgent_notes : summary->level->other_notes;
    for (uint32_t i = 0; i < groups.count && i < max; i++) {
        add_paragraph(summary, 2, us_is_urgent(kind) ? US_YELLOW : US_DIM,
                      us_format(arena, "%s: %s: %s", us_note_words[kind],
                                us_first_of(arena, groups.items[i].subjects, max, ", "),
                                groups.items[i].text));
    }
    if (groups.count > max && max > 0) {
        add_line(summary, US_DIM, "  ",
                 us_format(arena, "(and %" PRIu32 " more in the report)", groups.count - max));
    }
}

static void add_stand_ins(Summary *summary, const UsModelResult *model) {
    const UsStrings names = us_stand_in_names(summary->arena, model);
    const uint32_t max = summary->level->other_notes;
    if (names.count > 0 && max > 0) {
        add_paragraph(summary, 2, US_DIM,
                      us_format(summary->arena, "stand-ins: %s",
                                us_first_of(summary->arena, names, max, ", ")));
    }
}

static void add_witness(Summary *summary, const UsFinding *finding) {
    const uint32_t max = summary->level->witness_lines;
    UsStrings lines = us_witness_lines(summary->arena, finding);
    if (lines.count > max) {
        lines.items[max - 1] =
            us_format(summary->arena, "# and %" PRIu32 " more lines", lines.count - max + 1);
        lines.count = max;
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        add_line(summary, US_BOLD, "      ", lines.items[i]);
    }
}

static const char *command_for(const Summary *summary, const UsFinding *finding) {
    return us_command_to_replay(summary->arena, summary->page.program, finding);
}

static void add_failure(Summary *summary, const UsEntry *entry, const UsFinding *finding) {
    add_paragraph(summary, 4, US_PLAIN, finding->explanation);
    us_page_add_places(&summary->page, 4, entry->model->project, &finding->places);
}

static void add_caveats(Summary *summary, const UsFinding *finding) {
    const UsStrings caveats = us_caveats(summary->arena, finding);
    for (uint32_t i = 0; i < caveats.count; i++) {
        add_paragraph(summary, 4, US_YELLOW, caveats.items[i]);
    }
}

static void add_further_finding(Summary *summary, const UsEntry *entry, uint32_t index) {
    const UsFinding *finding = entry->findings.items[index];
    if (us_entry_opens_subject(entry, index)) {
        add_failure(summary, entry, finding);
        add_caveats(summary, finding);
    }
    us_page_add(&summary->page, US_DIM, "    %s", command_for(summary, finding));
    add_line(summary, US_DIM, finding->assumptions.count > 0 ? "  # with " : "",
             us_joined(summary->arena, &finding->assumptions, " "));
}

static void add_title(Summary *summary, const UsEntry *entry) {
    const UsFinding *lead = us_entry_lead(entry);
    us_page_add(&summary->page, verdict_colours[entry->verdict], "  %s ", us_entry_word(entry));
    us_page_add(&summary->page, US_BOLD, "%s", us_entry_title(summary->arena, entry));
    const bool says_when = !summary->level->lists_all && lead->assumptions.count > 0;
    add_line(summary, US_DIM, says_when ? ", " : "",
             says_when ? us_condition_phrase(summary->arena, lead) : "");
}

static void add_labelled(Summary *summary, const char *label, const char *text) {
    if (text[0] != '\0') {
        add_paragraph(summary, 4, US_PLAIN, us_format(summary->arena, "%s: %s", label, text));
    }
}

// What is said of its rule is not repeated from the entry before.
static void add_in_full(Summary *summary, const UsEntry *entry, bool has_new_rule) {
    const UsFinding *lead = us_entry_lead(entry);
    add_title(summary, entry);
    add_labelled(summary, "Rule", has_new_rule ? entry->property->sentence : "");
    add_labelled(summary, "Cause",
                 lead->standing == US_STANDING_KNOWN ? entry->property->cause : "");
    add_witness(summary, lead);
    add_failure(summary, entry, lead);
    add_caveats(summary, lead);
    add_labelled(summary, "What to look for",
                 entry->fails && has_new_rule ? entry->property->advice : "");
    add_line(summary, US_DIM, "    ", command_for(summary, lead));
    for (uint32_t i = 1; summary->level->lists_all && i < entry->findings.count; i++) {
        add_further_finding(summary, entry, i);
    }
}

static void add_in_short(Summary *summary, const UsEntry *entry) {
    add_title(summary, entry);
    add_paragraph(summary, 4, US_PLAIN, us_entry_lead(entry)->explanation);
    us_page_add_main_place(&summary->page, 4, entry->model->project, us_entry_lead(entry));
    add_line(summary, US_DIM, "    ", command_for(summary, us_entry_lead(entry)));
}

static void add_heading(Summary *summary, UsColour colour, const char *heading) {
    us_page_end_line(&summary->page);
    add_line(summary, colour, "  ", heading);
}

// An entry with no subject has had its line among the rules.
static void add_other_entries(Summary *summary, const UsEntries *entries) {
    const Level *level = summary->level;
    uint32_t count = 0;
    uint32_t untold = 0;
    for (uint32_t i = 0; i < entries->count; i++) {
        const UsEntry *entry = &entries->items[i];
        const UsFinding *lead = us_entry_lead(entry);
        if (entry->fails || lead == NULL ||
            (count >= level->others_in_short && lead->subject[0] == '\0')) {
            continue;
        }
        if (count == 0) {
            add_heading(summary, US_YELLOW, "These do not fail the check:");
        }
        if (count < level->others_in_full) {
            us_text_add(&summary->page.text, count > 0 ? "\n" : "");
            add_in_full(summary, entry, count == 0 || entry[-1].property != entry->property);
        } else if (count < level->others_in_short) {
            add_in_short(summary, entry);
        } else if (count < level->others_named) {
            add_title(summary, entry);
        } else {
            untold++;
        }
        count++;
    }
    if (untold > 0) {
        add_line(summary, US_DIM, "  ",
                 us_format(summary->arena, "(and %" PRIu32 " more in the report)", untold));
    }
}

// The verdict names those that are left out here.
static void add_failing_entries(Summary *summary, const UsEntries *entries) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < entries->count && count < summary->level->failing_in_full; i++) {
        if (!entries->items[i].fails || us_entry_lead(&entries->items[i]) == NULL) {
            continue;
        }
        if (count++ == 0) {
            add_heading(summary, US_RED, "These fail the check:");
        } else {
            us_page_end_line(&summary->page);
        }
        add_in_full(summary, &entries->items[i],
                    count == 1 || entries->items[i - 1].property != entries->items[i].property);
    }
}

static void add_model(Summary *summary, const UsModelResult *model) {
    UsArena *arena = summary->arena;
    const UsEntries entries = us_list_entries(arena, summary->results, model);
    us_page_add(&summary->page, US_BOLD, "%s", us_model_title(model));
    us_page_add(&summary->page, US_PLAIN, ": %s, %s, %s, digest %016" PRIx64,
                us_counted(arena, model->runs, "run"), us_counted(arena, model->actions, "action"),
                us_counted(arena, model->events, "event"), model->digest);
    us_page_end_line(&summary->page);
    if (model->exhaustion.lines > 0) {
        add_paragraph(summary, 2, US_PLAIN, us_exhaustion_paragraph(arena, model));
    }
    add_properties(summary, model);
    add_unreached(summary, model);
    for (UsNoteKind kind = 0; kind < US_NOTE_KIND_COUNT; kind++) {
        if (kind == US_NOTE_STAND_IN) {
            add_stand_ins(summary, model);
        } else {
            add_notes(summary, model, kind);
        }
    }
    add_other_entries(summary, &entries);
    add_failing_entries(summary, &entries);
    us_page_end_line(&summary->page);
}

static void add_model_verdict(Summary *summary, const UsModelResult *model) {
    UsPage *page = &summary->page;
    us_page_add(page, US_PLAIN, "%s: %s", us_model_title(model),
                us_counted(summary->arena, model->runs, "run"));
    for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
        const uint32_t count = us_properties_with(summary->arena, model, verdict).count;
        if (count > 0) {
            us_page_add(page, US_PLAIN, ", ");
            us_page_add(page, verdict_colours[verdict], "%" PRIu32 " %s", count,
                        us_verdict_words[verdict]);
        }
    }
    us_page_end_line(page);
    if (model->exhaustion.lines > 0) {
        add_paragraph(summary, 2, US_PLAIN, us_exhaustion_headline(summary->arena, model));
    }
    const char *share = us_reach_phrase(summary->arena, model);
    if (share != NULL) {
        add_paragraph(summary, 2, US_PLAIN, share);
    }
}

static void add_shortfalls(Summary *summary) {
    const UsResults *results = summary->results;
    for (uint32_t i = 0; i < results->shortfalls.count; i++) {
        const UsShortfall *shortfall = &results->shortfalls.items[i];
        const bool comes_first = i == 0 && us_exit_code(results) == US_EXIT_INCONCLUSIVE;
        const char *cause = comes_first ? us_largest_cause(summary->arena, shortfall) : NULL;
        add_paragraph(summary, 2, US_YELLOW,
                      us_shortfall_sentence(summary->arena, results, shortfall));
        add_paragraph(summary, 4, US_PLAIN, cause != NULL ? cause : "");
    }
}

static void add_failures(Summary *summary, const char *folder) {
    UsArena *arena = summary->arena;
    const UsEntries failing = us_list_failing_entries(arena, summary->results);
    for (uint32_t i = 0; i < failing.count && i < FAILURES_SHOWN; i++) {
        const UsEntry *entry = &failing.items[i];
        us_page_add(&summary->page, US_RED, "  %s: ", us_model_title(entry->model));
        add_line(summary, US_RED, "", us_entry_title(arena, entry));
        us_page_add_main_place(&summary->page, 4, entry->model->project, us_entry_lead(entry));
        if (us_entry_lead(entry) != NULL) {
            add_line(summary, US_DIM, "    ", command_for(summary, us_entry_lead(entry)));
        }
    }
    if (failing.count > FAILURES_SHOWN) {
        add_line(summary, US_DIM, "  ",
                 us_format(arena, "(and %" PRIu32 " more)", failing.count - FAILURES_SHOWN));
    }
    if (failing.count > 0 && us_entry_lead(&failing.items[0]) != NULL) {
        const UsAcceptance acceptance = us_how_to_accept(arena, summary->page.program, folder);
        add_line(summary, US_PLAIN, "  ",
                 "To accept all that is left as intended, keep these results:");
        const char *then = us_format(arena, "then check with %s", acceptance.option);
        if (US_ON_WINDOWS) { // cmd has no comments at the end of a line.
            add_line(summary, US_DIM, "    ", acceptance.command);
            add_line(summary, US_PLAIN, "  ", then);
        } else {
            add_line(summary, US_DIM, "    ",
                     us_format(arena, "%s  # %s", acceptance.command, then));
        }
    }
}

static void add_all(Summary *summary, const char *folder) {
    const UsResults *results = summary->results;
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_model(summary, &results->models.items[i]);
    }
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_model_verdict(summary, &results->models.items[i]);
    }
    us_page_add(&summary->page, us_exit_code(results) == US_EXIT_PASSED ? US_GREEN : US_RED, "%s. ",
                us_outcome_word(results));
    add_line(summary, US_PLAIN, "", us_outcome_sentence(summary->arena, results));
    add_shortfalls(summary);
    add_failures(summary, folder);
    if (!summary->level->lists_all) {
        add_line(summary, US_DIM, "", "The report has more, and so does --verbose.");
    }
}

static uint32_t count_lines(const UsText *text) {
    uint32_t count = 0;
    for (size_t i = 0; i < text->length; i++) {
        count += text->chars[i] == '\n';
    }
    return count;
}

void us_page_add_results(UsPage *page, const UsResults *results, const char *folder,
                         bool is_verbose) {
    Summary summary = {*page, page->text.arena, results, &levels[is_verbose ? 0 : 1]};
    for (;; summary.level++) {
        summary.page.text = (UsText){.arena = summary.arena};
        add_all(&summary, folder);
        if (is_verbose || count_lines(&summary.page.text) <= LINES_MAX ||
            summary.level == &levels[US_COUNT(levels) - 1]) {
            break;
        }
    }
    us_text_add(&page->text, us_text_string(&summary.page.text));
}
