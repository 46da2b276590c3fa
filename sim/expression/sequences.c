// Arrays, and LINQ's methods on them. Operand 0 is the array and operand 1 the argument or the
// lambda's body, if there is one. A method that gives a sequence makes all of it at once.
#include "sim/expression/evaluation.h"

#include <udonsim/random.h>

#include <inttypes.h>
#include <math.h>

static UsValue receiver(Evaluation *evaluation, const Node *node) {
    return us_non_null(evaluation, node->operands[0]);
}

UsValue us_run_index(Evaluation *evaluation, const Node *node) {
    const UsValue array = receiver(evaluation, node);
    const UsValue index = operand(evaluation, node, 1);
    if (has_ended(evaluation) || (uint64_t)index.integer >= array.count) {
        return us_give_up(evaluation, ENDED_BY_THROWING, node,
                          "is out of range, since the length is %" PRIu32, array.count);
    }
    return us_value_element(array, (uint32_t)index.integer);
}

UsValue us_run_length(Evaluation *evaluation, const Node *node) {
    return us_int((int32_t)receiver(evaluation, node).count);
}

// A pass over an array. Of the parts that rest on an element, only the latest element's are kept.
typedef struct Walk {
    Evaluation *evaluation;
    const Node *node;
    UsValue array;
    uint32_t first_part;
    uint32_t next;
    UsValue element;
    UsValue result; // The lambda's, or `true` if there is none.
} Walk;

static Walk begin_walk(Evaluation *evaluation, const Node *node) {
    const UsValue array = receiver(evaluation, node);
    return (Walk){evaluation, node, array, .first_part = evaluation->parts.count};
}

static bool step(Walk *walk) {
    Evaluation *evaluation = walk->evaluation;
    const Node *node = walk->node;
    if (!us_spend(evaluation, 1)) {
        return false;
    }
    if (node->operands[1] != NULL) {
        us_drop_parts_of_lambda(evaluation, walk->first_part, node->number);
    }
    if (walk->next == walk->array.count) {
        return false;
    }
    walk->element = us_value_element(walk->array, walk->next);
    walk->result = us_bool(true);
    if (node->operands[1] != NULL) {
        evaluation->parameters[node->number] = walk->element;
        evaluation->parameters[node->number + 1] = us_int((int32_t)walk->next);
        walk->result = operand(evaluation, node, 1);
    }
    walk->next++;
    return !has_ended(evaluation);
}

static bool has_result(Evaluation *evaluation, const Node *node, bool wanted) {
    for (Walk walk = begin_walk(evaluation, node); step(&walk);) {
        if ((walk.result.integer != 0) == wanted) {
            return true;
        }
    }
    return false;
}

UsValue us_run_all(Evaluation *evaluation, const Node *node) {
    return us_bool(!has_result(evaluation, node, false));
}

UsValue us_run_any(Evaluation *evaluation, const Node *node) {
    return us_bool(has_result(evaluation, node, true));
}

UsValue us_run_count(Evaluation *evaluation, const Node *node) {
    int32_t count = 0;
    for (Walk walk = begin_walk(evaluation, node); step(&walk);) {
        count += walk.result.integer != 0;
    }
    return us_int(count);
}

typedef US_LIST(UsValue) Values;

static UsValue pack(Evaluation *evaluation, const Node *node, Values values) {
    return us_array_of_values(evaluation->question.scratch, node->type.element, values.items,
                              values.count);
}

UsValue us_run_where(Evaluation *evaluation, const Node *node) {
    Values kept = {0};
    for (Walk walk = begin_walk(evaluation, node); step(&walk);) {
        if (walk.result.integer != 0) {
            US_PUSH(evaluation->question.scratch, kept, walk.element);
        }
    }
    return pack(evaluation, node, kept);
}

UsValue us_run_select(Evaluation *evaluation, const Node *node) {
    Values results = {0};
    for (Walk walk = begin_walk(evaluation, node); step(&walk);) {
        US_PUSH(evaluation->question.scratch, results, walk.result);
    }
    return pack(evaluation, node, results);
}

UsValue us_run_sum(Evaluation *evaluation, const Node *node) {
    UsValue total = us_empty_total(node);
    for (Walk walk = begin_walk(evaluation, node); step(&walk);) {
        total = us_add_to_total(evaluation, node, total,
                                node->operands[1] != NULL ? walk.result : walk.element);
    }
    return us_convert_number(total, node->type.element);
}

// Distinct and Contains go by Equals, for which NaN is NaN and 0 is -0. This gives such values the
// same bits, and pays for looking through a string.
static UsValue as_key(Evaluation *evaluation, UsValue value) {
    if (is_real(type_of_value(value))) {
        value.real = isnan(value.real) ? (double)NAN : value.real + 0.0;
    }
    value.type = (uint8_t)type_of_value(value).element;
    us_spend(evaluation, 1 + us_value_argument_size(value) / BYTES_PER_STEP);
    return value;
}

UsValue us_run_distinct(Evaluation *evaluation, const Node *node) {
    const UsValue array = receiver(evaluation, node);
    Values kept = {0};
    if (!us_spend(evaluation, array.count)) {
        return array;
    }
    // An open hash table of places in `kept`, counted from 1. It is never more than half full.
    const uint32_t size = 2 * array.count + 1;
    uint32_t *table = US_NEW(evaluation->question.scratch, uint32_t, size);
    for (uint32_t i = 0; i < array.count && !has_ended(evaluation); i++) {
        const UsValue key = as_key(evaluation, us_value_element(array, i));
        uint32_t slot = (uint32_t)(us_mix(us_value_hash(key)) % size);
        while (table[slot] != 0 && !us_value_equal(kept.items[table[slot] - 1], key)) {
            slot = (slot + 1) % size;
        }
        if (table[slot] == 0) {
            US_PUSH(evaluation->question.scratch, kept, key);
            table[slot] = kept.count;
        }
    }
    return pack(evaluation, node, kept);
}

UsValue us_run_contains(Evaluation *evaluation, const Node *node) {
    const UsValue array = receiver(evaluation, node);
    const UsValue wanted = as_key(evaluation, operand(evaluation, node, 1));
    for (uint32_t i = 0; i < array.count && !has_ended(evaluation); i++) {
        UsValue element = us_value_element(array, i);
        if (is_numeric(node->operands[1]->type)) {
            element = us_convert_number(element, wanted.type);
        }
        element = as_key(evaluation, element);
        if (us_are_equal(element, wanted) || us_value_equal(element, wanted)) {
            return us_bool(true);
        }
    }
    return us_bool(false);
}
