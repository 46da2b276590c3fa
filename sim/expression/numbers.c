// Arithmetic as in unchecked C#. An integer is held in 64 bits, always within its type's range, and
// a float in a double that it fits exactly. Integers are worked on unsigned, where C defines
// overflow.
#include "sim/expression/evaluation.h"

#include <math.h>

static UsValue wrap(UsType type, uint64_t bits) {
    static const uint8_t widths[US_UINT64 + 1] = {
        [US_BOOL] = 1,    [US_CHAR] = 16,  [US_INT8] = 8,    [US_UINT8] = 8,  [US_INT16] = 16,
        [US_UINT16] = 16, [US_INT32] = 32, [US_UINT32] = 32, [US_INT64] = 64, [US_UINT64] = 64};
    const bool is_signed = type == US_INT8 || type == US_INT16 || type == US_INT32;
    const uint64_t top = UINT64_C(1) << (widths[type] - 1);
    bits &= top | (top - 1);
    return (UsValue){.type = (uint8_t)type,
                     .integer = (int64_t)(is_signed ? (bits ^ top) - top : bits)};
}

// With one NaN, since processors make different ones.
static UsValue rounded(UsType type, double number) {
    number = isnan(number) ? (double)NAN : number;
    return type == US_FLOAT ? us_float((float)number) : us_double(number);
}

static bool holds_real(UsValue number) {
    return is_real(type_of_value(number));
}

static double real_of(UsValue number) {
    return holds_real(number)         ? number.real
           : number.type == US_UINT64 ? (double)(uint64_t)number.integer
                                      : (double)number.integer;
}

// C# leaves it open what becomes of a number that does not fit. As on x64, it is the least one.
static uint64_t truncated(double number, UsType type) {
    if (type == US_UINT64 && number >= 0x1p63 && number < 0x1p64) {
        return (uint64_t)number;
    }
    const double bound = type >= US_UINT32 ? 0x1p63 : 0x1p31;
    return (uint64_t)(int64_t)(number > -bound && number < bound ? number : -bound);
}

UsValue us_convert_number(UsValue number, UsType type) {
    if (is_real(scalar(type))) {
        return rounded(type, real_of(number));
    }
    return wrap(type, holds_real(number) ? truncated(number.real, type) : (uint64_t)number.integer);
}

UsValue us_run_conversion(Evaluation *evaluation, const Node *node) {
    const UsValue value = operand(evaluation, node, 0);
    const Type held = type_of_value(value);
    if (is_type(node->type, US_BOOL) ? !is_type(held, US_BOOL) : !is_numeric(held)) {
        return us_give_up(evaluation, ENDED_BY_THROWING, node, "is an invalid cast");
    }
    return us_convert_number(value, node->type.element);
}

UsValue us_negate_number(UsValue number, UsType type) {
    return is_real(scalar(type)) ? rounded(type, -number.real)
                                 : wrap(type, 0 - (uint64_t)number.integer);
}

UsValue us_run_negation(Evaluation *evaluation, const Node *node) {
    return us_negate_number(operand(evaluation, node, 0), node->type.element);
}

UsValue us_run_complement(Evaluation *evaluation, const Node *node) {
    return wrap(node->type.element, ~(uint64_t)operand(evaluation, node, 0).integer);
}

static double work_on_reals(Operator op, double left, double right) {
    switch (op) {
    case OP_ADD: return left + right;
    case OP_SUBTRACT: return left - right;
    case OP_MULTIPLY: return left * right;
    case OP_DIVIDE: return right != 0 ? left / right : left * copysign((double)INFINITY, right);
    default: return fmod(left, right);
    }
}

static bool is_least(UsValue number) {
    return (number.type == US_INT32 && number.integer == INT32_MIN) ||
           (number.type == US_INT64 && number.integer == INT64_MIN);
}

static UsValue overflow(Evaluation *evaluation, const Node *node) {
    return us_give_up(evaluation, ENDED_BY_THROWING, node, "overflows");
}

static UsValue divide(Evaluation *evaluation, const Node *node, UsValue left, UsValue right) {
    const UsType type = node->type.element;
    const bool is_quotient = node->number == OP_DIVIDE;
    if (right.integer == 0) {
        return us_give_up(evaluation, ENDED_BY_THROWING, node, "divides by zero");
    }
    if (type == US_UINT64) {
        const uint64_t a = (uint64_t)left.integer;
        const uint64_t b = (uint64_t)right.integer;
        return wrap(type, is_quotient ? a / b : a % b);
    }
    if (is_least(left) && right.integer == -1) {
        return overflow(evaluation, node);
    }
    return wrap(type, (uint64_t)(is_quotient ? left.integer / right.integer
                                             : left.integer % right.integer));
}

static uint64_t work_on_bits(Operator op, UsType type, uint64_t left, uint64_t right) {
    const uint64_t shift = right & (type >= US_INT64 ? 63U : 31U);
    const bool is_negative = type != US_UINT64 && (int64_t)left < 0;
    switch (op) {
    case OP_ADD: return left + right;
    case OP_SUBTRACT: return left - right;
    case OP_MULTIPLY: return left * right;
    case OP_BIT_AND: return left & right;
    case OP_BIT_OR: return left | right;
    case OP_BIT_XOR: return left ^ right;
    case OP_SHIFT_LEFT: return left << shift;
    default: return is_negative ? ~(~left >> shift) : left >> shift;
    }
}

UsValue us_run_arithmetic(Evaluation *evaluation, const Node *node) {
    const UsValue left = operand(evaluation, node, 0);
    const UsValue right = operand(evaluation, node, 1);
    const UsType type = node->type.element;
    const Operator op = node->number;
    if (is_real(node->type)) {
        return rounded(type, work_on_reals(op, left.real, right.real));
    }
    return op == OP_DIVIDE || op == OP_REMAINDER
               ? divide(evaluation, node, left, right)
               : wrap(type,
                      work_on_bits(op, type, (uint64_t)left.integer, (uint64_t)right.integer));
}

// Both are of one type.
static bool is_less(UsValue a, UsValue b) {
    return holds_real(a)         ? a.real < b.real
           : a.type == US_UINT64 ? (uint64_t)a.integer < (uint64_t)b.integer
                                 : a.integer < b.integer;
}

// Their types differ only if one is an `object` or null.
bool us_are_equal(UsValue a, UsValue b) {
    if (is_null(a) || is_null(b)) {
        return is_null(a) && is_null(b);
    }
    if (is_numeric(type_of_value(a)) && is_numeric(type_of_value(b))) {
        return holds_real(a) || holds_real(b) ? real_of(a) == real_of(b) : a.integer == b.integer;
    }
    a.type = (uint8_t)type_of_value(a).element;
    b.type = (uint8_t)type_of_value(b).element;
    return a.type != US_NOTHING && !a.is_array && us_value_equal(a, b);
}

UsValue us_run_ordering(Evaluation *evaluation, const Node *node) {
    const UsValue left = operand(evaluation, node, 0);
    const UsValue right = operand(evaluation, node, 1);
    const Operator op = node->number;
    return us_bool((op <= OP_AT_MOST ? is_less(left, right) : is_less(right, left)) ||
                   ((op == OP_AT_MOST || op == OP_AT_LEAST) && us_are_equal(left, right)));
}

UsValue us_run_equality(Evaluation *evaluation, const Node *node) {
    const UsValue left = operand(evaluation, node, 0);
    const UsValue right = operand(evaluation, node, 1);
    return us_bool(us_are_equal(left, right) == (node->number == OP_EQUAL));
}

UsValue us_run_abs(Evaluation *evaluation, const Node *node) {
    const UsValue number = operand(evaluation, node, 0);
    if (is_least(number)) {
        return overflow(evaluation, node);
    }
    return is_less(number, (UsValue){.type = number.type})
               ? us_negate_number(number, node->type.element)
               : number;
}

UsValue us_run_min(Evaluation *evaluation, const Node *node) {
    const UsValue left = operand(evaluation, node, 0);
    const UsValue right = operand(evaluation, node, 1);
    return is_less(left, right) ? left : right;
}

UsValue us_run_max(Evaluation *evaluation, const Node *node) {
    const UsValue left = operand(evaluation, node, 0);
    const UsValue right = operand(evaluation, node, 1);
    return is_less(right, left) ? left : right;
}

UsValue us_run_component(Evaluation *evaluation, const Node *node) {
    const UsValue vector = operand(evaluation, node, 0);
    if (has_ended(evaluation) || vector.type == US_COLOR32) {
        return wrap(US_UINT8, (uint64_t)vector.integer >> (8 * node->number));
    }
    return us_float(((const float *)vector.data)[node->number]);
}

UsValue us_empty_total(const Node *sum) {
    return is_real(sum->type) ? us_double(0) : wrap(sum->type.element, 0);
}

UsValue us_add_to_total(Evaluation *evaluation, const Node *sum, UsValue total, UsValue number) {
    if (is_real(sum->type)) {
        return us_double(total.real + real_of(number));
    }
    const UsValue addend = wrap(sum->type.element, (uint64_t)number.integer);
    const UsValue next =
        wrap(sum->type.element, (uint64_t)total.integer + (uint64_t)addend.integer);
    const bool should_fall = is_less(addend, us_empty_total(sum));
    return is_less(next, total) == should_fall ? next : overflow(evaluation, sum);
}
