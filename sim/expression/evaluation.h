// What the parts that work out a value share. The first failure ends an evaluation: from then on
// every operand is a zeroed value, which each function must put up with, and no result is used.
#ifndef SIM_EXPRESSION_EVALUATION_H
#define SIM_EXPRESSION_EVALUATION_H

#include "sim/expression/expression.h"
#include "sim/expression/tree.h"

enum {
    BYTES_PER_STEP = 16 // Of a string.
};

// A value that helps to explain the answer.
typedef struct Part {
    const Node *node;
    const char *value;
} Part;

struct Evaluation {
    Question question; // Its client changes within a sum over players.
    const char *text;
    Answer answer;
    UsValue parameters[PARAMETERS_MAX];
    US_LIST(Part) parts; // Empty unless it explains.
};

// evaluation.c
UsValue us_value_of(Evaluation *evaluation, const Node *node);
bool us_spend(Evaluation *evaluation, uint64_t steps); // False once the evaluation has ended.
// Ends it, with the cause "NODE WHAT".
UsValue us_give_up(Evaluation *evaluation, ExpressionEnding ending, const Node *node,
                   const char *format, ...) US_PRINTF(4);
UsValue us_non_null(Evaluation *evaluation, const Node *node); // Its value; throws on null.
const char *us_show_part(Evaluation *evaluation, UsValue value);
void us_add_part(Evaluation *evaluation, const Node *node, const char *value);
// Drops the parts from `first` on that rest on `parameter` or a later one.
void us_drop_parts_of_lambda(Evaluation *evaluation, uint32_t first, uint32_t parameter);
Work us_run_constant, us_run_parameter, us_run_not, us_run_logic, us_run_conditional,
    us_run_coalesce;

// numbers.c
UsValue us_convert_number(UsValue number, UsType type);
UsValue us_negate_number(UsValue number, UsType type);
bool us_are_equal(UsValue a, UsValue b); // As by ==.
Work us_run_conversion, us_run_negation, us_run_complement, us_run_arithmetic, us_run_ordering,
    us_run_equality, us_run_abs, us_run_min, us_run_max, us_run_component;

// sequences.c
Work us_run_index, us_run_length, us_run_all, us_run_any, us_run_count, us_run_where, us_run_select,
    us_run_sum, us_run_distinct, us_run_contains;

// strings.c
Work us_run_chars, us_run_concatenation, us_run_has_text, us_run_starts_with, us_run_ends_with,
    us_run_is_null_or_empty;

// world.c
Work us_run_observable, us_run_owner, us_run_is_present, us_run_player_count, us_run_local_id,
    us_run_master_id, us_run_sum_over_players;

static inline bool has_ended(const Evaluation *evaluation) {
    return evaluation->answer.ending != ENDED_WITH_VALUE;
}

static inline UsValue operand(Evaluation *evaluation, const Node *node, uint32_t index) {
    return us_value_of(evaluation, node->operands[index]);
}

// A total as LINQ keeps one: of floats in a double, and of integers with a check for overflow.
UsValue us_empty_total(const Node *sum);
UsValue us_add_to_total(Evaluation *evaluation, const Node *sum, UsValue total, UsValue number);

#endif
