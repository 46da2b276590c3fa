// Places in an author's code. Each line begins with "file:line:", which editors and terminals link.
#include "reports/places.h"
#include "reports/text/text.h"

void us_page_add_places(UsPage *page, uint32_t indent, const char *project,
                        const UsCodePlaces *places) {
    const UsStrings lines = us_place_lines(page->text.arena, project, places);
    for (uint32_t i = 0; i < lines.count; i++) {
        const bool is_source = lines.items[i][0] == ' ';
        us_page_add(page, is_source ? US_BOLD : US_PLAIN, "%*s%s", (int)indent, "", lines.items[i]);
        us_page_end_line(page);
    }
}
