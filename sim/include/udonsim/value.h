// What can cross the network: a synced field, an event's argument or an entry of PlayerData.
// Values are immutable, so copies share whatever they point to, which must outlive the run.
#ifndef UDONSIM_VALUE_H
#define UDONSIM_VALUE_H

#include <udonsim/text.h>

typedef enum UsType {
    US_NOTHING,
    US_BOOL, // From here to US_COLOR32 (bytes r, g, b, a from the lowest), in `integer`.
    US_CHAR,
    US_INT8,
    US_UINT8,
    US_INT16,
    US_UINT16,
    US_INT32,
    US_UINT32,
    US_INT64,
    US_UINT64,
    US_COLOR32,
    US_FLOAT, // These two in `real`.
    US_DOUBLE,
    US_VECTOR2, // From here to US_COLOR, `data` points to floats.
    US_VECTOR3,
    US_VECTOR4,
    US_QUATERNION,
    US_COLOR,
    US_STRING, // These two in `text`, as UTF-8 or null.
    US_URL,
    US_TYPE_COUNT
} UsType;

typedef struct UsValue {
    uint8_t type; // A UsType.
    bool is_array;
    uint16_t tag;   // The model's own. It travels with the value, and is no part of it.
    uint32_t count; // Of an array's elements.
    union {
        int64_t integer;
        double real;
        const char *text;
        // An array's elements: packed at their nominal size, or pointers for strings. Null for a
        // null array, so an empty one must point somewhere.
        const void *data;
    };
} UsValue;

typedef struct UsVector3 {
    float x;
    float y;
    float z;
} UsVector3;

// Whether all of it is in `integer` or `real`.
static inline bool us_value_is_inline(UsValue value) {
    return !value.is_array && value.type <= US_DOUBLE;
}

static inline UsValue us_bool(bool flag) {
    return (UsValue){.type = US_BOOL, .integer = flag};
}

static inline UsValue us_int(int32_t number) {
    return (UsValue){.type = US_INT32, .integer = number};
}

static inline UsValue us_float(float number) {
    return (UsValue){.type = US_FLOAT, .real = number};
}

static inline UsValue us_double(double number) {
    return (UsValue){.type = US_DOUBLE, .real = number};
}

static inline UsValue us_string(const char *text) {
    return (UsValue){.type = US_STRING, .text = text};
}

// These three copy what they are given.
UsValue us_vector3(UsArena *arena, UsVector3 vector);
UsValue us_array(UsArena *arena, UsType type, const void *elements, uint32_t count);
UsValue us_array_of_values(UsArena *arena, UsType type, const UsValue *elements, uint32_t count);

UsValue us_value_element(UsValue array, uint32_t index);
// Arrays by element, floats by their bits.
bool us_value_equal(UsValue a, UsValue b);
uint64_t us_value_hash(UsValue value);
// Nominal sizes in bytes. A string costs two per UTF-16 unit as a field, and its UTF-8 length as
// an argument.
uint64_t us_value_field_size(UsValue value);
uint64_t us_value_argument_size(UsValue value);

// Writes the value for people, with at most `elements_max` elements of an array.
void us_text_add_value(UsText *text, UsValue value, uint32_t elements_max);

#endif
