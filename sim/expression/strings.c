// Strings, which are compared by their characters whatever the culture.
#include "sim/expression/evaluation.h"
#include "sim/expression/tokens.h"

#include <string.h>

// Never null, even once the evaluation has ended.
static const char *text_operand(Evaluation *evaluation, const Node *node, uint32_t index) {
    const char *text = us_non_null(evaluation, node->operands[index]).text;
    return text != NULL ? text : "";
}

UsValue us_run_chars(Evaluation *evaluation, const Node *node) {
    return us_chars_of(evaluation->question.scratch, text_operand(evaluation, node, 0));
}

static void add_as_text(UsText *text, UsValue value) {
    if (value.type == US_BOOL) {
        us_text_add(text, value.integer != 0 ? "True" : "False");
    } else if (value.type == US_CHAR && value.integer == 0) {
        us_text_add(text, "\xc0\x80"); // As a world's own strings hold it.
    } else if (value.type == US_CHAR) {
        us_text_add_code_point(text, (uint32_t)value.integer);
    } else if (is_integer(type_of_value(value))) {
        us_text_add_value(text, value, 0);
    } else if (value.text != NULL) {
        us_text_add(text, value.text);
    }
}

UsValue us_run_concatenation(Evaluation *evaluation, const Node *node) {
    UsText text = {.arena = evaluation->question.scratch};
    add_as_text(&text, operand(evaluation, node, 0));
    add_as_text(&text, operand(evaluation, node, 1));
    return us_string(us_text_string(&text));
}

UsValue us_run_has_text(Evaluation *evaluation, const Node *node) {
    const char *text = text_operand(evaluation, node, 0);
    return us_bool(strstr(text, text_operand(evaluation, node, 1)) != NULL);
}

UsValue us_run_starts_with(Evaluation *evaluation, const Node *node) {
    const char *text = text_operand(evaluation, node, 0);
    return us_bool(us_starts_with(text, text_operand(evaluation, node, 1)));
}

UsValue us_run_ends_with(Evaluation *evaluation, const Node *node) {
    const char *text = text_operand(evaluation, node, 0);
    return us_bool(us_ends_with(text, text_operand(evaluation, node, 1)));
}

UsValue us_run_is_null_or_empty(Evaluation *evaluation, const Node *node) {
    const char *text = operand(evaluation, node, 0).text;
    return us_bool(text == NULL || text[0] == '\0');
}
