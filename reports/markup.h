// Writing HTML, XML and Markdown so that users' text stays text: the format is markup, and every
// string put into it is escaped.
#ifndef REPORTS_MARKUP_H
#define REPORTS_MARKUP_H

#include <udonsim/text.h>

// A format may hold %s, %d, %u and %%. Attributes must be in double quotes.
void us_markup(UsText *text, const char *format, ...) US_PRINTF(2);
// For running text and table cells. No %s may begin a line.
void us_markdown(UsText *text, const char *format, ...) US_PRINTF(2);
void us_markdown_code(UsText *text, const char *code);

// Spells out control characters, line ends too, and replaces bytes that are not UTF-8.
const char *us_printable(UsArena *arena, const char *text);

// Text is measured in columns; a character of East Asian scripts takes two.
uint32_t us_columns(const char *text);
// The bytes of the longest start that fits.
size_t us_fitting_length(const char *text, uint32_t columns);
// Printable, and ending in an ellipsis if it had to be cut.
const char *us_clipped(UsArena *arena, const char *text, uint32_t columns);

#endif
