// Splits assembly into lines of words, and expands `.include` and `.define`. See assembler.h.
#ifndef TESTS_TOOLS_WORDS_H
#define TESTS_TOOLS_WORDS_H

#include <udonsim/system.h>

// It has at least one word. A word of quoted text keeps only its opening quote.
typedef struct WordLine {
    UsStrings words;
    uint32_t number; // Of the source's line that it came from, or that included it.
} WordLine;

typedef US_LIST(WordLine) WordLines;

// Takes one line, without its ending, off the front of `*text`.
const char *words_take_line(UsArena *arena, const char **text);
UsStrings words_split(UsArena *arena, const char *line);
UsStrings words_from(UsStrings words, uint32_t first);

// `folder` is where the search for an included file starts.
bool words_read(UsArena *arena, const char *source, const char *folder, WordLines *lines,
                UsError *error);

#endif
