// The language of rules and `expect` lines: C# expressions over what a client holds. One is checked
// for types as it is read, and never changes afterwards, so threads and snapshots share it.
#ifndef SIM_EXPRESSION_EXPRESSION_H
#define SIM_EXPRESSION_EXPRESSION_H

#include "sim/scenario/phrases.h"

enum {
    EXPRESSION_TOKENS_MAX = 1000,
    EXPRESSION_BYTES_MAX = 10000, // Not counting the spaces between tokens.
    EXPRESSION_NESTING_MAX = 32,
    EXPRESSION_STEPS_MAX = 100000 // For one evaluation.
};

// Whether the word is one of the language's own, such as PlayerCount.
bool us_is_expression_word(const char *word);
// Uses up the row, and fills in the condition's `expression`, `objects` and `text`. The text is
// spaced in one standard way, and reads back as the same expression.
bool us_read_expression(Reader *reader, Row *row, UsCondition *condition);

typedef enum ExpressionEnding {
    ENDED_WITH_VALUE,
    ENDED_BY_THROWING, // Where C# would.
    ENDED_UNKNOWN,     // It names something that is not there to be judged just now.
    ENDED_OUT_OF_STEPS
} ExpressionEnding;

typedef struct Question {
    UsClient *client;
    UsArena *scratch;     // Holds the answer, and whatever was made on the way.
    bool needs_all_awake; // For a sum over players, since a sleeper's copy may be out of date.
    bool explains;
} Question;

typedef struct Answer {
    ExpressionEnding ending;
    UsValue value;
    uint32_t steps;
    // These two only if the question asks to explain.
    const char *cause; // Why it has no value: "Table.seats is null".
    const char *parts; // The values that decided it: "id is 3, PlayerCount is 2". May be empty.
} Answer;

// Always ends, runs no script code, and changes nothing that a script could notice.
Answer us_evaluate(const UsExpression *expression, Question question);

#endif
