// Results and traces for a terminal.
#ifndef REPORTS_TEXT_TEXT_H
#define REPORTS_TEXT_TEXT_H

#include "reports/results/results.h"
#include "reports/trace/trace.h"

typedef enum UsColour {
    US_PLAIN,
    US_BOLD,
    US_DIM,
    US_RED,
    US_GREEN,
    US_YELLOW
} UsColour;

typedef struct UsPage {
    UsText text;
    bool has_colour;
    const char *program; // How the reader runs udonsim.
} UsPage;

// page.c

// Control characters are spelled out, so that users' text cannot steer the terminal.
void us_page_add(UsPage *page, UsColour colour, const char *format, ...) US_PRINTF(3);
void us_page_end_line(UsPage *page);
// Breaks it into lines of a readable length, each indented and ended. Its own line ends are kept.
void us_page_add_paragraph(UsPage *page, uint32_t indent, UsColour colour, const char *paragraph);
const char *us_with_commas(UsArena *arena, uint64_t number);
// 1 run, 2,000 runs.
const char *us_counted(UsArena *arena, uint64_t number, const char *noun);

// shell.c

// Quoted if this system's shells would otherwise read anything into it.
const char *us_shell_word(UsArena *arena, const char *word);
const char *us_shell_path(UsArena *arena, const char *path);
const char *us_shell_program(UsArena *arena, const char *program); // To begin a command with.
// The same for cmd and PowerShell, on any system; and what such a word means once it has arrived.
const char *us_windows_word(UsArena *arena, const char *word);
const char *us_windows_program(UsArena *arena, const char *program);
const char *us_read_windows_word(UsArena *arena, const char *word);

// code.c

// `project` is the folder that their files are named from.
void us_page_add_places(UsPage *page, uint32_t indent, const char *project,
                        const UsCodePlaces *places);
// One line, or none if the finding is null or has no file.
void us_page_add_main_place(UsPage *page, uint32_t indent, const char *project,
                            const UsFinding *finding);

// summary.c

// `folder` is where they were saved.
void us_page_add_results(UsPage *page, const UsResults *results, const char *folder,
                         bool is_verbose);

// steps.c

#define US_EVERY_LANE UINT32_MAX

typedef struct UsTraceView {
    FILE *stream;
    bool has_colour;
    const UsStrings *names; // By seat.
    uint32_t lane;          // The one to show, or US_EVERY_LANE.
    bool is_full;
    // Unless it is full, it tells what led to these and to so many unmet `expect` lines, and stops.
    UsViolations violations;
    uint32_t unmet_count;
} UsTraceView;

// Runs a scenario that has run before, and prints each step as it happens.
bool us_print_trace(const UsScenario *scenario, UsRunOptions options, const UsTraceView *view,
                    UsError *error);

#endif
