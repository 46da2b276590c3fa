// What a replay was asked to do and did not: lines that were skipped, and scripts that are absent.
#ifndef CLI_UNTRIED_H
#define CLI_UNTRIED_H

#include <udonsim/run.h>

typedef struct SkippedLine {
    bool is_expect;
    const char *text; // Its place, and why.
} SkippedLine;

typedef US_LIST(SkippedLine) SkippedLines;

// The lines of a file that are not among those of its outcome.
SkippedLines us_find_skipped_lines(UsArena *arena, const UsScenario *asked,
                                   const UsOutcome *outcome, bool ignores_expects);

// Whether a line or a rule names the note's object, or one above or under it.
bool us_names_subject_of(const UsScenario *scenario, const UsNote *note);
// Whether the lines that act on objects made any difference to which scripts ran.
bool us_actions_reach_a_script(UsArena *arena, const UsOutcome *outcome);

#endif
