// A run-time value is its type and sixteen bytes, so that a heap copies with memcpy and no vector,
// quaternion or token is ever allocated. A zeroed value is null. Bytes that a value does not use
// are zero, which lets memcmp tell whether two values are the same object: make values with the
// functions here, or start from `{.type = type}`.
#ifndef MODEL_UDON_VM_VALUE_H
#define MODEL_UDON_VM_VALUE_H

#include "model/udon/vm/type.h"

#include <string.h>

// UTF-16 and immutable, so a substring shares its characters.
typedef struct UdonString {
    const uint16_t *chars;
    int64_t length;
} UdonString;

// Elements lie packed and little-endian if their type has a packed size, else as UdonValues.
// `items` is the array's identity.
typedef struct UdonArray {
    void *items;
    int64_t length;
} UdonArray;

// The host says what these mean. Two handles are the same object if all three are equal.
typedef struct UdonHandle {
    uint32_t kind;
    uint32_t index;
    void *pointer;
} UdonHandle;

typedef struct UdonTime {
    int64_t ticks; // Of 100ns. For a DateTimeOffset, in UTC.
    int64_t zone;  // A DateTime's DateTimeKind; a DateTimeOffset's offset in ticks.
} UdonTime;

typedef US_LIST(uint16_t) UdonBuilder;

typedef struct UdonRandom {
    bool seeded; // If not, it takes a seed from the client's stream when first used.
    uint32_t next;
    int32_t state[56];
} UdonRandom;

typedef struct UdonStopwatch {
    bool running;
    int64_t started_ticks;
    int64_t elapsed_ticks;
} UdonStopwatch;

typedef struct UdonKeyframe {
    float time;
    float value;
    float slope_in;
    float slope_out;
} UdonKeyframe;

// An AnimationCurve with unweighted keys in order of time, which clamps at both ends.
typedef struct UdonCurve {
    const UdonKeyframe *keys;
    int64_t count;
} UdonCurve;

typedef struct UdonValue {
    const UdonType *type;
    union {
        uint64_t bits[2];
        int64_t integer;
        float single;
        double real;
        float floats[4];
        int32_t ints[4];
        uint32_t words[4];
        uint16_t units[8];
        uint8_t bytes[16];
        UdonTime time;
        DataToken token;
        const float *boxed;
        UdonString string;
        UdonArray array;
        const UdonType *described;
        DataList *list;
        DataDict *dict;
        UdonBuilder *builder;
        UdonRandom *random;
        UdonStopwatch *stopwatch;
        UdonCurve curve;
        const void *object;
        UdonHandle handle;
    };
} UdonValue;

static inline UdonKind udon_kind(UdonValue value) {
    return value.type != NULL ? value.type->kind : UDON_NULL;
}

static inline UdonValue udon_null(void) {
    return (UdonValue){.type = NULL};
}

static inline UdonValue udon_bits(UdonKind kind, uint64_t low, uint64_t high) {
    return (UdonValue){.type = &udon_builtin[kind], .bits = {low, high}};
}

// For the kinds whose value is one pointer.
static inline UdonValue udon_pointer(UdonKind kind, const void *pointer) {
    UdonValue value = udon_bits(kind, 0, 0);
    value.object = pointer;
    return value;
}

// Two with one identity are one object.
static inline UdonValue udon_opaque(const UdonType *type, uint64_t identity) {
    UdonValue value = udon_pointer(UDON_OPAQUE, type);
    value.bits[1] = identity;
    return value;
}

static inline UdonValue udon_bool(bool truth) {
    return udon_bits(UDON_BOOLEAN, truth, 0);
}

// Wraps around.
static inline UdonValue udon_int(int64_t number) {
    return udon_bits(UDON_INT32, (uint64_t)(int32_t)number, 0);
}

// Rounds; every NaN becomes .NET's, because processors make different ones.
static inline float udon_round(double number) {
    const union {
        uint32_t word;
        float single;
    } nan = {0xffc00000};
    return number == number ? (float)number : nan.single;
}

static inline UdonValue udon_single(double number) {
    const union {
        float single;
        uint32_t word;
    } rounded = {udon_round(number)};
    return udon_bits(UDON_SINGLE, rounded.word, 0);
}

static inline UdonValue udon_double(double number) {
    const union {
        double real;
        uint64_t bits;
    } exact = {number};
    return udon_bits(UDON_DOUBLE, number == number ? exact.bits : UINT64_C(0xfff8) << 48, 0);
}

// Any integer kind, Char or Boolean. Wraps around.
UdonValue udon_integer(UdonKind kind, int64_t number);
// Any kind that uses `floats`, from as many components as it has.
UdonValue udon_vector(UdonKind kind, double x, double y, double z, double w);
// For a kind that uses `boxed`; the rest of the sixteen are zero.
UdonValue udon_box(UsArena *arena, UdonKind kind, const float *floats, uint32_t count);
UdonValue udon_enum(const UdonType *type, int64_t number); // An Int32 if the type is not NAMED.
UdonValue udon_handle(uint32_t kind, uint32_t index, void *pointer);
UdonValue udon_token(DataToken token);
UdonValue udon_string(const uint16_t *chars, int64_t length); // Not copied.
UdonValue udon_default(const UdonType *type);

// Of any primitive.
static inline double udon_real_of(UdonValue number) {
    switch (udon_kind(number)) {
    case UDON_SINGLE: return number.single;
    case UDON_DOUBLE: return number.real;
    case UDON_UINT64: return (double)number.bits[0];
    default: return (double)number.integer;
    }
}

// A cast from a float as x64 does it: the least Int32 for whatever does not fit.
int32_t udon_truncate(double number);

// Whether the value can stand where `type` is declared; if so it is converted, as null is to zero
// and an enum is to its number. Anything fits a NAMED type that is not known to be an enum.
bool udon_fit(const UdonType *type, UdonValue *value);
// Whether reading the value as that type is certain to throw. Only numbers, simple structs and
// strings count: of other types the simulator may not know all that they derive from.
bool udon_is_mismatch(const UdonType *type, UdonValue value);

// The same object, or a struct with the same bits.
static inline bool udon_identical(UdonValue a, UdonValue b) {
    return a.type == b.type && a.bits[0] == b.bits[0] && a.bits[1] == b.bits[1];
}

static inline size_t udon_element_size(const UdonType *element) {
    return element->packed_size > 0 ? element->packed_size : sizeof(UdonValue);
}

// `type` is the array's type, not its element's. Filled with the default.
UdonValue udon_array(UsArena *arena, const UdonType *type, int64_t length);
UdonValue udon_unpack(const UdonType *element, const void *bytes); // One packed element.

// This and the next need an index within the array.
static inline UdonValue udon_array_get(UdonValue array, int64_t index) {
    const UdonType *element = array.type->element;
    if (element->packed_size == 0) {
        const UdonValue *item = &((const UdonValue *)array.array.items)[index];
        return item->type != NULL ? *item : udon_default(element);
    }
    const uint8_t *bytes =
        (const uint8_t *)array.array.items + (size_t)index * element->packed_size;
    if (element->kind != UDON_INT32 && element->kind != UDON_SINGLE) {
        return udon_unpack(element, bytes);
    }
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return element->kind == UDON_INT32 ? udon_int(word) : udon_bits(UDON_SINGLE, word, 0);
}

// Fails if the item does not fit.
bool udon_array_set(UdonValue array, int64_t index, UdonValue item);

// To and from UTF-8 in which U+0000 is C0 80 and a lone surrogate has its own three bytes, so that
// nothing is lost. Null gives null.
UdonValue udon_from_utf8(UsArena *arena, const char *text);
const char *udon_to_utf8(UsArena *arena, UdonValue string);
// These return the units written. `lossless` chooses the form above; without it they follow .NET,
// where what is ill-formed becomes U+FFFD. `out` needs room for `size`, or three times the length.
size_t udon_decode_utf8(const uint8_t *bytes, size_t size, bool lossless, uint16_t *out);
size_t udon_encode_utf8(UdonString string, bool lossless, uint8_t *out);

static inline bool udon_same_string(UdonString a, UdonString b) {
    return a.length == b.length &&
           (a.length == 0 || memcmp(a.chars, b.chars, (size_t)a.length * sizeof *a.chars) == 0);
}

// What `new DataToken(value)` makes, and the value that a token holds (null for an error).
DataToken udon_to_token(UsArena *arena, UdonValue value);
DataToken udon_reference_token(UsArena *arena, UdonValue value);
UdonValue udon_from_token(UsArena *arena, DataToken token);

#endif
