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

void us_page_add_main_place(UsPage *page, uint32_t indent, const char *project,
                            const UsFinding *finding) {
    UsArena *arena = page->text.arena;
    const UsCodePlace *place = finding != NULL ? us_main_place(finding) : NULL;
    if (place != NULL) {
        us_page_add(page, US_PLAIN, "%*s%s: in %s", (int)indent, "",
                    us_place_address(arena, project, place), place->method);
        us_page_end_line(page);
    }
}
