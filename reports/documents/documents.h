// The reports that are written to files. Each is a function of the results, and of the diagrams
// that replaying their witnesses gives.
#ifndef REPORTS_DOCUMENTS_DOCUMENTS_H
#define REPORTS_DOCUMENTS_DOCUMENTS_H

#include "reports/diagram/diagram.h"
#include "reports/entries.h"
#include "reports/markup.h"
#include "reports/phrases.h"

typedef struct UsTerm {
    const char *word;
    const char *meaning;
} UsTerm;

typedef US_LIST(UsTerm) UsTerms;

typedef struct UsFigure {
    const UsFinding *finding;
    const char *excuse; // Why it has no diagram; null if it has one.
    UsDiagram diagram;
    const char *file; // Where report.md wants its SVG, from the report's folder. Often null.
    UsTerms terms;    // Of its witness; none if its model is not available.
} UsFigure;

typedef struct UsReport {
    UsArena *arena;
    const UsResults *results; // Concluded, with their witnesses placed.
    const char *program;      // How the reader runs udonsim.
    const char *folder;       // Where it is written.
    US_LIST(UsFigure) figures;
} UsReport;

// figures.c

// Gives every finding a figure. A model or scene that cannot be had only costs its diagrams; with
// no catalog, nothing is run and there are none.
void us_draw_figures(UsReport *report, UsCatalog *catalog);
const UsFigure *us_figure_of(const UsReport *report, const UsFinding *finding);

// terms.c

UsTerms us_terms_of_finding(UsArena *arena, const UsPropertyResult *property,
                            const UsFinding *finding);
// The settings and actions that it uses.
UsTerms us_terms_of_witness(UsArena *arena, const UsModel *model, const UsFinding *finding);

// html.c, markdown.c, junit.c, sarif.c

const char *us_report_html(const UsReport *report);
const char *us_report_markdown(const UsReport *report);
const char *us_report_junit(const UsReport *report);
const char *us_report_sarif(const UsReport *report);

// html_page.c

// A page for one run. `outcome` says how it ended.
const char *us_replay_html(UsArena *arena, const char *title, const char *outcome,
                           const char *scenario, const UsDiagram *diagram);

#endif
