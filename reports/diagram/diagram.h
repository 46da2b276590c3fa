// A run as a sequence diagram. Time runs down the page in rows, each a step that matters or a fold
// of those that do not. The lanes on the left carry marks, bands and arrows; the words stand in a
// column to their right, where no arrow can cross them.
#ifndef REPORTS_DIAGRAM_DIAGRAM_H
#define REPORTS_DIAGRAM_DIAGRAM_H

#include "reports/trace/trace.h"

typedef struct UsDiagramRequest {
    const UsTrace *trace;
    const UsStrings *names; // By seat.
    const char *title;
    const char *subtitle;
    // The violation to end on. With no property, the whole run is drawn.
    const char *property;
    const char *subject;
} UsDiagramRequest;

typedef struct UsDiagram {
    const char *html;  // Its key and its sheet, for a page that has both style sheets.
    const char *file;  // An SVG document of its own.
    const char *steps; // JSON for page.js: what each row did, and every client's state.
} UsDiagram;

// False if the run has no such violation. `arena` gets only the result; the trace's gets the rest.
bool us_draw_diagram(UsArena *arena, const UsDiagramRequest *request, UsDiagram *diagram);

#endif
