// Cuts a file into rows of words. A word runs to the next space outside quotes, and `#` outside
// quotes starts a comment. Rows with no words are left out.
#ifndef SIM_SCENARIO_LEXER_H
#define SIM_SCENARIO_LEXER_H

#include <udonsim/scenario.h>

// The words of one line that have not been read yet, exactly as typed.
typedef struct Row {
    const char *const *words;
    uint32_t count;
    uint32_t number;
} Row;

typedef US_LIST(Row) Rows;

bool us_cut_rows(UsArena *arena, UsSource source, Rows *rows, UsError *error);
// What a word means: the string inside it if it is quoted, else itself.
bool us_unquote(UsArena *arena, const char *word, const char **text, UsError *error);

static inline const char *row_take(Row *row) {
    row->count--;
    return *row->words++;
}

static inline bool row_starts_with(const Row *row, const char *keyword) {
    return row->count > 0 && us_same_word(row->words[0], keyword);
}

#endif
