#include "reports/text/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    LINE_WIDTH = 96
};

void us_page_add(UsPage *page, UsColour colour, const char *format, ...) {
    static const char *const codes[] = {"0", "1", "2", "1;31", "32", "33"};
    const bool is_coloured = page->has_colour && colour != US_PLAIN;
    UsText content = {.arena = page->text.arena};
    va_list arguments;
    va_start(arguments, format);
    us_text_vformat(&content, format, arguments);
    va_end(arguments);
    if (is_coloured) {
        us_text_format(&page->text, "\x1b[%sm", codes[colour]);
    }
    for (const char *c = content.chars; *c != '\0'; c++) {
        if ((uint8_t)*c < 0x20 || *c == 0x7f) {
            us_text_format(&page->text, "\\u%04x", (uint8_t)*c);
        } else {
            us_text_add_char(&page->text, *c);
        }
    }
    us_text_add(&page->text, is_coloured ? "\x1b[0m" : "");
}

void us_page_end_line(UsPage *page) {
    us_text_add_char(&page->text, '\n');
}

void us_page_add_paragraph(UsPage *page, uint32_t indent, UsColour colour, const char *paragraph) {
    while (*paragraph != '\0') {
        size_t length = strcspn(paragraph, " \n");
        while (paragraph[length] == ' ' &&
               indent + length + 1 + strcspn(paragraph + length + 1, " \n") <= LINE_WIDTH) {
            length += 1 + strcspn(paragraph + length + 1, " \n");
        }
        us_page_add(page, colour, "%*s%.*s", (int)indent, "", (int)length, paragraph);
        us_page_end_line(page);
        paragraph += length + (paragraph[length] != '\0');
    }
}

const char *us_with_commas(UsArena *arena, uint64_t number) {
    return number < 1000 ? us_format(arena, "%" PRIu64, number)
                         : us_format(arena, "%s,%03" PRIu64, us_with_commas(arena, number / 1000),
                                     number % 1000);
}

const char *us_counted(UsArena *arena, uint64_t number, const char *noun) {
    return us_format(arena, "%s %s%s", us_with_commas(arena, number), noun, number == 1 ? "" : "s");
}
