// A witness as a reader sees it. Results keep only its text, so its lines are told by their start.
#include "reports/phrases.h"

#include <string.h>

bool us_is_for_readers(const char *line) {
    static const char *const skipped[] = {"udonsim ", "model ", "scene ", "finds ", "about ", "#"};
    bool is_shown = line[0] != '\0';
    for (uint32_t i = 0; i < US_COUNT(skipped); i++) {
        is_shown &= !us_starts_with(line, skipped[i]);
    }
    return is_shown;
}

UsStrings us_witness_lines(UsArena *arena, const UsFinding *finding) {
    UsStrings lines = {0};
    for (const char *text = finding->text; *text != '\0';) {
        const size_t length = strcspn(text, "\n");
        const char *line = us_copy_chars(arena, text, length);
        if (us_is_for_readers(line)) {
            US_PUSH(arena, lines, line);
        }
        text += length + (text[length] == '\n');
    }
    return lines;
}

const char *us_action_of_line(const char *line) {
    if (line[0] < '0' || line[0] > '9') {
        return NULL;
    }
    for (uint32_t words = 0; words < 2; words++) {
        line += strcspn(line, " ");
        line += strspn(line, " ");
    }
    return line;
}
