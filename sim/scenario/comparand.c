// A comparand is a number, a word, or a list of those in brackets. The check and the comparisons
// read it with the same functions, so whatever the check lets through can be compared.
#include "sim/scenario/comparand.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " ,()[]"

bool us_is_number(UsValue value) {
    return !value.is_array && value.type > US_BOOL && value.type <= US_DOUBLE &&
           value.type != US_COLOR32;
}

static bool is_whole(UsType type) {
    return type <= US_COLOR32;
}

// Reads a number, with any suffix that C# allows, up to a separator. Returns where it ends, or
// null. One that meets a float is read as a float, or 0.1 would never equal 0.1.
static const char *read_number(UsType type, const char *text, double *number) {
    static const char *const suffixes[] = {"", "f", "d", "m", "u", "l", "ul", "lu"};
    char *end = NULL;
    *number = is_whole(type) || type == US_DOUBLE ? strtod(text, &end) : strtof(text, &end);
    const size_t length = strcspn(end, SEPARATORS);
    char suffix[3] = {0};
    if (end == text || length >= sizeof suffix) {
        return NULL;
    }
    memcpy(suffix, end, length);
    for (uint32_t i = 0; i < US_COUNT(suffixes); i++) {
        if (us_same_word(suffix, suffixes[i])) {
            return end + length;
        }
    }
    return NULL;
}

static bool read_lone_number(UsType type, const char *text, double *number) {
    const char *end = read_number(type, text, number);
    return end != NULL && *end == '\0';
}

// NaN equals itself here, so that `!= NaN` can be broken.
static Order order(double left, double right) {
    if (left == right || (isnan(left) && isnan(right))) {
        return ORDER_EQUAL;
    }
    return left < right ? ORDER_LESS : left > right ? ORDER_GREATER : ORDER_NONE;
}

Order us_order_of(UsValue actual, const char *expected) {
    double right = 0;
    if (!us_is_number(actual) || !read_lone_number(actual.type, expected, &right)) {
        return ORDER_NONE;
    }
    const double left = actual.type >= US_FLOAT    ? actual.real
                        : actual.type == US_UINT64 ? (double)(uint64_t)actual.integer
                                                   : (double)actual.integer;
    return order(left, right);
}

// Takes the next element off a list. False at its end, or at something that is no such element.
static bool take_element(UsType type, const char **list, double *number) {
    *list += strspn(*list, SEPARATORS);
    const char *end = NULL;
    if (type != US_BOOL) {
        end = read_number(type, *list, number);
    } else if (us_starts_with(*list, "true") || us_starts_with(*list, "false")) {
        *number = **list == 't';
        end = *list + strlen(us_bool_words[**list == 't']);
    }
    *list = end != NULL ? end : *list;
    return end != NULL;
}

bool us_same_spelling(UsValue actual, const char *spelled, const char *expected) {
    if (actual.type >= US_STRING || spelled[0] != expected[0] || us_same(spelled, "null")) {
        return us_same(spelled, expected);
    }
    double left = 0;
    double right = 0;
    while (take_element(actual.type, &spelled, &left)) {
        if (!take_element(actual.type, &expected, &right) || order(left, right) != ORDER_EQUAL) {
            return false;
        }
    }
    return expected[strspn(expected, SEPARATORS)] == '\0';
}

static uint32_t component_count(UsType type) {
    switch (type) {
    case US_VECTOR2: return 2;
    case US_VECTOR3: return 3;
    case US_VECTOR4:
    case US_QUATERNION:
    case US_COLOR:
    case US_COLOR32: return 4;
    default: return 1;
    }
}

static bool is_list_of(UsValue type, const char *text) {
    if (text[0] != (type.is_array ? '[' : '(') || !us_ends_with(text, type.is_array ? "]" : ")")) {
        return false;
    }
    if (type.type >= US_STRING) {
        return text[1] == ']' || text[1] == '"' || us_starts_with(text + 1, "null");
    }
    uint32_t count = 0;
    for (double number = 0; take_element(type.type, &text, &number);) {
        count++;
    }
    const uint32_t size = component_count(type.type);
    return *text == '\0' && (type.is_array ? count % size == 0 : count == size);
}

static bool check_number(UsType type, const UsCondition *condition, UsError *error) {
    const bool is_ordering = condition->comparison > US_UNEQUAL;
    double number = 0;
    if (!read_lone_number(type, condition->value.text, &number) || (is_ordering && isnan(number))) {
        return us_fail(error, "it is a number, and \"%.200s\" is not", condition->value.text);
    }
    return is_ordering || !is_whole(type) || (isfinite(number) && number == floor(number)) ||
           us_fail(error, "it is a whole number, and %.200s is not", condition->value.text);
}

bool us_check_comparand(UsValue type, const UsCondition *condition, UsError *error) {
    const char *text = condition->value.text;
    const uint32_t size = component_count(type.type);
    if (type.type == US_NOTHING) {
        return true;
    }
    if (us_is_number(type)) {
        return check_number(type.type, condition, error);
    }
    if (condition->comparison > US_UNEQUAL) {
        return us_fail(error, "it is %s, not a number; compare it with = or !=",
                       type.is_array          ? "an array"
                       : size > 1             ? "a vector"
                       : type.type == US_BOOL ? "true or false"
                                              : "text");
    }
    if (type.is_array) {
        return us_same(text, "null") || is_list_of(type, text) ||
               us_fail(error, "it is an array; write null, or its elements as in \"[a, b]\"");
    }
    if (size > 1) {
        return is_list_of(type, text) ||
               us_fail(error, "it is a vector; write its %u numbers as in \"(1, 2%s)\"", size,
                       size == 2   ? ""
                       : size == 3 ? ", 3"
                                   : ", 3, 4");
    }
    return type.type != US_BOOL || us_same_word(text, "true") || us_same_word(text, "false") ||
           us_fail(error, "it is true or false, and \"%.200s\" is neither", text);
}
