// The value on the right of a comparison. It stays text, and is read by the type of what it meets.
#ifndef SIM_SCENARIO_COMPARAND_H
#define SIM_SCENARIO_COMPARAND_H

#include <udonsim/scenario.h>

typedef enum Order {
    ORDER_NONE, // One of the two is not a number.
    ORDER_LESS,
    ORDER_EQUAL,
    ORDER_GREATER
} Order;

bool us_is_number(UsValue value);
Order us_order_of(UsValue actual, const char *expected);
// Whether `expected` says the same as `spelled`, the text of `actual`. Within an array or a vector,
// spaces and the form of a number make no difference.
bool us_same_spelling(UsValue actual, const char *spelled, const char *expected);

// Refuses a comparison whose answer would be the same for every value of the type.
bool us_check_comparand(UsValue type, const UsCondition *condition, UsError *error);

#endif
