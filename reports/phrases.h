// The words and the order that every form of report shares.
#ifndef REPORTS_PHRASES_H
#define REPORTS_PHRASES_H

#include "reports/results/results.h"

typedef struct UsVerdictPhrases {
    const char *label;
    const char *heading; // Over the properties that have it.
    const char *meaning;
} UsVerdictPhrases;

extern const UsVerdictPhrases us_verdict_phrases[US_VERDICT_COUNT];
extern const char us_method_paragraph[];

// order.c

typedef US_LIST(const UsPropertyResult *) UsPropertyResults;

// Headline properties come first, in their order.
bool us_is_told_before(const UsPropertyResult *a, const UsPropertyResult *b);
UsPropertyResults us_properties_with(UsArena *arena, const UsModelResult *model, UsVerdict verdict);

UsPropertyResults us_headlines(UsArena *arena, const UsModelResult *model); // In their order.
bool us_finding_fails(const UsResults *results, const UsFinding *finding);
// An accepted finding counts as known, unless it is doubted.
UsVerdict us_verdict_of_finding(const UsFinding *finding);

// exhaustion.c: what an exhaustive search covered, in one sentence and with all its bounds.

bool us_is_exhausted(const UsModelResult *model); // With every part of every shard done.
const char *us_exhaustion_headline(UsArena *arena, const UsModelResult *model);
const char *us_exhaustion_paragraph(UsArena *arena, const UsModelResult *model);

// phrases.c

const char *us_outcome_word(const UsResults *results); // Passed, Failed or Inconclusive.
const char *us_model_titles(UsArena *arena, const UsResults *results);
const char *us_outcome_sentence(UsArena *arena, const UsResults *results);
// 20,000 runs, 480,000 actions, 91 simulated hours
const char *us_effort_phrase(UsArena *arena, const UsModelResult *model);
// broken in 12 runs; tested 81,234 times
const char *us_evidence_phrase(UsArena *arena, const UsPropertyResult *property);
// with no assumption; if set-owner=confirmed
const char *us_condition_phrase(UsArena *arena, const UsFinding *finding);
// What NAME=VALUE supposes of VRChat; "" if this version does not know it.
const char *us_assumption_meaning(UsArena *arena, const char *assumption);
const char *us_joined(UsArena *arena, const UsStrings *parts, const char *separator);
// At most `max` of them, and then how many more there are.
const char *us_first_of(UsArena *arena, UsStrings items, uint32_t max, const char *separator);

// The groups of coverage that every search has.
typedef struct UsCoverageGroup {
    const char *name;
    const char *heading;
} UsCoverageGroup;

enum {
    US_COVERAGE_GROUP_COUNT = 4
};

extern const UsCoverageGroup us_coverage_groups[US_COVERAGE_GROUP_COUNT];

// What a reader should know beside a finding's explanation, as sentences: its doubt, its rise, and
// whether its witness is longer than it need be.
UsStrings us_caveats(UsArena *arena, const UsFinding *finding);
const char *us_shortfall_sentence(UsArena *arena, const UsResults *results,
                                  const UsShortfall *shortfall);

// witness_lines.c

// A witness without the lines that only a program needs.
UsStrings us_witness_lines(UsArena *arena, const UsFinding *finding);
bool us_is_for_readers(const char *line);        // Whether us_witness_lines() keeps it.
const char *us_action_of_line(const char *line); // What follows its time and player; else null.

// note_phrases.c

extern const char *const us_note_headings[US_NOTE_KIND_COUNT];
extern const char *const us_note_meanings[US_NOTE_KIND_COUNT];

// A note's text, with how much it covers and whether --known accepted it.
const char *us_note_phrase(UsArena *arena, const UsNoteResult *result);
bool us_is_urgent(UsNoteKind kind); // Such notes come before the findings.

// Notes of one kind that say the same of several subjects.
typedef struct UsNoteGroup {
    UsStrings subjects;
    const char *text;
} UsNoteGroup;

typedef US_LIST(UsNoteGroup) UsNoteGroups;

UsNoteGroups us_group_notes(UsArena *arena, const UsModelResult *model, UsNoteKind kind);
// The calls that got a stand-in.
UsStrings us_stand_in_names(UsArena *arena, const UsModelResult *model);

// advice.c

// `program` is how the reader runs udonsim.
const char *us_command_to_replay(UsArena *arena, const char *program, const UsFinding *finding);
// Null unless one command runs the same seeds again.
const char *us_command_to_repeat(UsArena *arena, const char *program, const char *folder,
                                 const UsModelResult *model);

// What accounts for most of a shortfall, with its remedy; null if its own text has said all.
const char *us_largest_cause(UsArena *arena, const UsShortfall *shortfall);

typedef struct UsAcceptance {
    const char *command; // Keeps the results.
    const char *option;  // Makes a later check accept what they hold.
} UsAcceptance;

UsAcceptance us_how_to_accept(UsArena *arena, const char *program, const char *folder);

// reach_phrases.c

// 29 of 34 network calls reached (85%); 9 of 9 networked behaviours ran. Null if not a world.
const char *us_reach_phrase(UsArena *arena, const UsModelResult *model);
// 12 of 15 entry points ran; null if the model has none.
const char *us_events_phrase(UsArena *arena, const UsModelResult *model);

// What was never reached in one script, or the controls that were never used.
typedef struct UsUnreached {
    const char *heading;
    UsStrings items; // Each with why, where that is known.
} UsUnreached;

typedef US_LIST(UsUnreached) UsUnreachedList;

// The script with the most comes first, and the controls last.
UsUnreachedList us_list_unreached(UsArena *arena, const UsModelResult *model);

#endif
