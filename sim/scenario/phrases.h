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
bool us_read_condition(Reader *reader, Row *row, UsRuleKind kind, UsCondition *condition);
bool us_read_args(Reader *reader, Row *row, const char *name, const UsParam *params, UsArg *args);
bool us_find_observable(const UsModel *model, const char *name, uint32_t *id);
// Whether the observable can be read with these arguments, of which the first is an object.
bool us_suits_observable(Reader *reader, const UsObservable *observable, UsArg *args);
bool us_find_object(Reader *reader, UsArg *arg); // Sets `number` from `text`.
// The index of the player, who is added to the scenario's names if new.
bool us_read_player(Reader *reader, const char *word, uint32_t *index);
bool us_read_arg(Reader *reader, const char *word, const UsParam *param, UsArg *arg);

// patterns.c: a name with `*` in it, unless an object has just that name.
bool us_is_pattern(Reader *reader, const char *word);
// Fills in the condition's objects: those that its first argument matches, and that it can read.
bool us_match_objects(Reader *reader, UsCondition *condition);

// print.c
void us_text_add_args(UsText *text, const UsModel *model, const char *const *names,
                      const UsParam *params, const UsArg *args);

// How many objects a scenario can name, scenery included.
static inline uint32_t named_count(const UsLayout *layout) {
    return layout->object_count + layout->scenery_count;
}

#endif
