// The parts of the HTML pages.
#ifndef REPORTS_DOCUMENTS_HTML_H
#define REPORTS_DOCUMENTS_HTML_H

#include "reports/documents/documents.h"

// html_page.c

void html_begin_page(UsText *html, const char *title);
const char *html_end_page(UsText *html);
void html_add_diagram(UsText *html, const UsDiagram *diagram);

// html_findings.c

// A property that is broken or known to be, with its findings folded inside.
void html_add_card(UsText *html, const UsReport *report, const UsPropertyResult *property,
                   const char *id, bool is_open);

// html_coverage.c

void html_add_notes(UsText *html, const UsModelResult *model, UsNoteKind kind);
void html_add_unreached(UsText *html, const UsModelResult *model, bool is_open);
void html_add_coverage(UsText *html, const UsReport *report, const UsModelResult *model);

#endif
