// Reads actions and conditions from the words of a row, by the model's tables.
#ifndef SIM_SCENARIO_PHRASES_H
#define SIM_SCENARIO_PHRASES_H

#include "sim/scenario/lexer.h"

typedef struct Reader {
    UsArena *arena;
    UsScenario *scenario;
    const UsLayout *layout;
    UsError *error;
} Reader;

// Each uses up the rest of the row. A `first_action` past the platform's leaves those out.
bool us_read_act(Reader *reader, Row *row, uint32_t first_action, UsAct *act);
bool us_read_condition(Reader *reader, Row *row, bool has_value, UsCondition *condition);
// The index of the player, who is added to the scenario's names if new.
bool us_read_player(Reader *reader, const char *word, uint32_t *index);
bool us_read_arg(Reader *reader, const char *word, const UsParam *param, UsArg *arg);

// print.c
void us_text_add_args(UsText *text, const UsModel *model, const char *const *names,
                      const UsParam *params, const UsArg *args);
extern const char *const us_comparison_words[];

#endif
