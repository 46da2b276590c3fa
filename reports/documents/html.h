// The parts of the HTML pages.
#ifndef REPORTS_DOCUMENTS_HTML_H
#define REPORTS_DOCUMENTS_HTML_H

#include "reports/documents/documents.h"

// html_page.c

void html_begin_page(UsText *html, const char *title);
const char *html_end_page(UsText *html);
void html_add_diagram(UsText *html, const UsDiagram *diagram);
// Text that page.js gives a Copy button.
void html_add_command(UsText *html, const char *command);

// html_links.c. An id is made only of what identifies its thing from one check to the next. Each is
// the id of something wider, a dot and a further part, so page.js can fall back on the wider one.

const char *html_model_id(UsArena *arena, const UsModelResult *model);
const char *html_rule_id(UsArena *arena, const UsModelResult *model,
                         const UsPropertyResult *property);
// That of its rule, for the first finding of a rule that has no subjects.
const char *html_finding_id(UsArena *arena, const UsEntry *entry, const UsFinding *finding);
const char *html_entry_id(UsArena *arena, const UsEntry *entry);
void html_add_own_link(UsText *html, const char *id);

// html_opening.c

// The first screen: the verdict, what to do first, and how much was reached.
void html_add_opening(UsText *html, const UsReport *report);

// html_findings.c

void html_add_card(UsText *html, const UsReport *report, const UsEntry *entry, bool is_open);

// html_code.c

void html_add_places(UsText *html, const UsModelResult *model, const UsFinding *finding);
void html_add_listings(UsText *html, const UsModelResult *model);

// html_coverage.c

void html_add_notes(UsText *html, const UsModelResult *model, UsNoteKind kind);
void html_add_coverage(UsText *html, const UsReport *report, const UsModelResult *model);

#endif
