// Results as text: for each model its rules, what could not be checked and its entries, with those
// that fail last; then a verdict. A Level says how much of each is shown. The whole summary is
// written at one level after another, until it fits a screen or two.
#ifndef REPORTS_TEXT_SUMMARY_H
#define REPORTS_TEXT_SUMMARY_H

#include "reports/entries.h"
#include "reports/phrases.h"
#include "reports/text/text.h"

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

typedef struct Summary {
    UsPage page;
    UsArena *arena;
    const UsResults *results;
    const Level *level;
} Summary;

extern const UsColour summary_colours[US_VERDICT_COUNT];

void summary_add_entries(Summary *summary, const UsEntries *entries);
void summary_add_verdict(Summary *summary, const char *folder); // Where the results were saved.

static inline void add_line(Summary *summary, UsColour colour, const char *indent,
                            const char *text) {
    us_page_add(&summary->page, colour, "%s%s", indent, text);
    us_page_end_line(&summary->page);
}

static inline void add_paragraph(Summary *summary, uint32_t indent, UsColour colour,
                                 const char *text) {
    us_page_add_paragraph(&summary->page, indent, colour, text);
}

static inline const char *command_for(const Summary *summary, const UsFinding *finding) {
    return us_command_to_replay(summary->arena, summary->page.program, finding);
}

#endif
