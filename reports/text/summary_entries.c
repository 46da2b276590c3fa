// A model's entries in the summary: each in full, in short or by its title, as the level allows.
#include "reports/text/summary.h"

#include <inttypes.h>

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
    us_page_add(&summary->page, summary_colours[entry->verdict], "  %s ", us_entry_word(entry));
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

void summary_add_entries(Summary *summary, const UsEntries *entries) {
    add_other_entries(summary, entries);
    add_failing_entries(summary, entries);
}
