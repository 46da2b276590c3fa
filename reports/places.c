#include "reports/places.h"

#include "reports/markup.h"

#include <udonsim/file.h>

enum {
    TEXT_COLUMNS = 120
};

const char *us_place_address(UsArena *arena, const char *project, const UsCodePlace *place) {
    if (place->file[0] == '\0') {
        return "";
    }
    const char *path = project == NULL || us_same(project, ".")
                           ? place->file
                           : us_path_join(arena, project, place->file);
    return place->line > 0 ? us_format(arena, "%s:%u", path, place->line) : path;
}

const char *us_place_phrase(UsArena *arena, const UsCodePlace *place) {
    UsText text = {.arena = arena};
    if (place->method[0] != '\0') {
        us_text_format(&text, "%s %s", place->role == US_CODE_CALLER ? "called from" : "in",
                       place->method);
    }
    if (place->file[0] == '\0' && place->script[0] != '\0') {
        us_text_format(&text, " of %s", place->script);
    }
    if (place->line == 0 && place->text[0] != '\0') {
        us_text_format(&text, ", at %s", place->text);
    }
    if (place->remark[0] != '\0') {
        us_text_format(&text, "%s%s", text.length > 0 ? ": " : "", place->remark);
    }
    return us_text_string(&text);
}

UsStrings us_place_lines(UsArena *arena, const char *project, const UsCodePlaces *places) {
    UsStrings lines = {0};
    for (uint32_t i = 0; i < places->count; i++) {
        const UsCodePlace *place = &places->items[i];
        const char *address = us_place_address(arena, project, place);
        US_PUSH(arena, lines,
                us_format(arena, "%s%s%s", address, *address != '\0' ? ": " : "",
                          us_place_phrase(arena, place)));
        if (place->line > 0 && place->role != US_CODE_CALLER) {
            US_PUSH(arena, lines,
                    us_format(arena, "    %s", us_clipped(arena, place->text, TEXT_COLUMNS)));
        }
    }
    return lines;
}
