// Walks the tree, counting steps. To explain, it keeps a list of the parts' values as it goes, and
// drops those that turn out not to have decided anything.
#include "sim/expression/evaluation.h"

#include <assert.h>
#include <string.h>

enum {
    PARTS_SHOWN_MAX = 10,
    ELEMENTS_SHOWN_MAX = 16
};

static const char *spell(const Evaluation *evaluation, const Node *node) {
    return us_copy_chars(evaluation->question.scratch, evaluation->text + node->start,
                         node->end - node->start);
}

UsValue us_give_up(Evaluation *evaluation, ExpressionEnding ending, const Node *node,
                   const char *format, ...) {
    if (!has_ended(evaluation) && evaluation->question.explains) {
        UsText cause = {.arena = evaluation->question.scratch};
        va_list arguments;
        va_start(arguments, format);
        us_text_format(&cause, "%s ", spell(evaluation, node));
        us_text_vformat(&cause, format, arguments);
        va_end(arguments);
        evaluation->answer.cause = cause.chars;
    }
    evaluation->answer.ending = has_ended(evaluation) ? evaluation->answer.ending : ending;
    return (UsValue){0};
}

bool us_spend(Evaluation *evaluation, uint64_t steps) {
    Answer *answer = &evaluation->answer;
    if (steps <= EXPRESSION_STEPS_MAX - answer->steps) {
        answer->steps += (uint32_t)steps;
    } else if (!has_ended(evaluation)) {
        answer->ending = ENDED_OUT_OF_STEPS;
        answer->cause = us_format(evaluation->question.scratch, "it is past the limit of %d steps",
                                  EXPRESSION_STEPS_MAX);
    }
    return !has_ended(evaluation);
}

const char *us_show_part(Evaluation *evaluation, UsValue value) {
    UsText text = {.arena = evaluation->question.scratch};
    if (value.type == US_NOTHING) {
        return "not null";
    }
    us_text_add_value(&text, value, ELEMENTS_SHOWN_MAX);
    return text.chars;
}

static bool are_spelled_alike(const Evaluation *evaluation, const Node *a, const Node *b) {
    return a->end - a->start == b->end - b->start &&
           memcmp(evaluation->text + a->start, evaluation->text + b->start, a->end - a->start) == 0;
}

static bool wants_part(const Evaluation *evaluation, const Node *node) {
    bool wants = evaluation->question.explains && !has_ended(evaluation);
    for (uint32_t i = 0; wants && i < evaluation->parts.count; i++) {
        wants = !are_spelled_alike(evaluation, evaluation->parts.items[i].node, node);
    }
    return wants;
}

void us_add_part(Evaluation *evaluation, const Node *node, const char *value) {
    if (wants_part(evaluation, node)) {
        US_PUSH(evaluation->question.scratch, evaluation->parts, ((Part){node, value}));
    }
}

void us_drop_parts_of_lambda(Evaluation *evaluation, uint32_t first, uint32_t parameter) {
    uint32_t kept = first;
    for (uint32_t i = first; i < evaluation->parts.count; i++) {
        if (evaluation->parts.items[i].node->parameters >> parameter == 0) {
            evaluation->parts.items[kept++] = evaluation->parts.items[i];
        }
    }
    evaluation->parts.count = kept;
}

// A string is paid for by its length wherever it turns up, which covers all that is done with it.
UsValue us_value_of(Evaluation *evaluation, const Node *node) {
    if (!us_spend(evaluation, 1)) {
        return (UsValue){0};
    }
    const UsValue value = node->run(evaluation, node);
    if (value.type >= US_STRING && !value.is_array && value.text != NULL) {
        us_spend(evaluation, strlen(value.text) / BYTES_PER_STEP);
    }
    if (node->is_shown && wants_part(evaluation, node)) {
        us_add_part(evaluation, node, us_show_part(evaluation, value));
    }
    return has_ended(evaluation) ? (UsValue){0} : value;
}

UsValue us_non_null(Evaluation *evaluation, const Node *node) {
    const uint32_t part_count = evaluation->parts.count;
    const UsValue value = us_value_of(evaluation, node);
    if (!is_null(value)) {
        return value;
    }
    // The cause says all that its own part would.
    evaluation->parts.count -= evaluation->parts.count > part_count && node->is_shown;
    return us_give_up(evaluation, ENDED_BY_THROWING, node, "is null");
}

UsValue us_run_constant(Evaluation *evaluation, const Node *node) {
    (void)evaluation;
    return node->constant;
}

UsValue us_run_parameter(Evaluation *evaluation, const Node *node) {
    return evaluation->parameters[node->number];
}

UsValue us_run_not(Evaluation *evaluation, const Node *node) {
    return us_bool(operand(evaluation, node, 0).integer == 0);
}

UsValue us_run_logic(Evaluation *evaluation, const Node *node) {
    const UsValue left = operand(evaluation, node, 0);
    return (left.integer != 0) == (node->number == OP_OR) ? left : operand(evaluation, node, 1);
}

UsValue us_run_conditional(Evaluation *evaluation, const Node *node) {
    return operand(evaluation, node, operand(evaluation, node, 0).integer != 0 ? 1 : 2);
}

UsValue us_run_coalesce(Evaluation *evaluation, const Node *node) {
    const UsValue left = operand(evaluation, node, 0);
    return is_null(left) ? operand(evaluation, node, 1) : left;
}

static const char *list_parts(const Evaluation *evaluation, const Node *root) {
    UsText text = {.arena = evaluation->question.scratch};
    // The last to be worked out are the ones that decided it.
    const uint32_t count = evaluation->parts.count;
    for (uint32_t i = count > PARTS_SHOWN_MAX ? count - PARTS_SHOWN_MAX : 0; i < count; i++) {
        const Part *part = &evaluation->parts.items[i];
        if (part->node != root) {
            us_text_format(&text, "%s%s is %s", text.length > 0 ? "; " : "",
                           spell(evaluation, part->node), part->value);
        }
    }
    return us_text_string(&text);
}

Answer us_evaluate(const UsExpression *expression, Question question) {
    Evaluation evaluation; // Its parameters are each set before they are read.
    evaluation.question = question;
    evaluation.text = expression->text;
    evaluation.answer = (Answer){0};
    memset(&evaluation.parts, 0, sizeof evaluation.parts);
    const UsValue value = us_value_of(&evaluation, expression->root);
    assert(evaluation.answer.steps <= EXPRESSION_STEPS_MAX);
    evaluation.answer.value = value;
    evaluation.answer.parts = question.explains ? list_parts(&evaluation, expression->root) : NULL;
    return evaluation.answer;
}
