// One bug is one entry of a report, however many findings it caused.
//
// Every finding of a model is in exactly one entry, and so is every known flaw that the search did
// not hit. An entry's findings are all of one property; the first is the one to tell, and the entry
// fails the check exactly when that one does.
#ifndef REPORTS_ENTRIES_H
#define REPORTS_ENTRIES_H

#include "reports/results/results.h"

typedef struct UsEntry {
    const UsModelResult *model;
    const UsPropertyResult *property;
    US_LIST(const UsFinding *) findings; // Those of one subject lie side by side.
    UsVerdict verdict;
    bool fails;
} UsEntry;

typedef US_LIST(UsEntry) UsEntries;

// Those that fail come first, and then the rest by verdict.
UsEntries us_list_entries(UsArena *arena, const UsResults *results, const UsModelResult *model);
UsEntries us_list_failing_entries(UsArena *arena, const UsResults *results); // Of every model.

// Null for a known flaw that the search did not hit.
static inline const UsFinding *us_entry_lead(const UsEntry *entry) {
    return entry->findings.count > 0 ? entry->findings.items[0] : NULL;
}

// Whether that finding is the first of its subject in the entry.
bool us_entry_opens_subject(const UsEntry *entry, uint32_t index);
// "Table: seats, bets"; "" if it has no subject.
const char *us_entry_subjects(UsArena *arena, const UsEntry *entry);
// "fields-agree: Table: seats, bets"
const char *us_entry_title(UsArena *arena, const UsEntry *entry);
const char *us_entry_word(const UsEntry *entry); // Its verdict, or "accepted".

#endif
