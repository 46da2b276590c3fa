// The files in assets/, built into the program so that every page stands alone.
#ifndef REPORTS_ASSETS_H
#define REPORTS_ASSETS_H

extern const char us_code_css[];
extern const char us_diagram_css[];
extern const char us_page_css[];
extern const char us_page_js[];

#endif
