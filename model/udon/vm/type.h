// Types, each described once, so that equal types are equal pointers. Those that the VM knows the
// inside of are constants, as are arrays of them. Every other is interned by name while programs
// load; after that the table is only read, and threads share it.
#ifndef MODEL_UDON_VM_TYPE_H
#define MODEL_UDON_VM_TYPE_H

#include "model/data/data.h"

// Says which member of UdonValue is in use. The first twelve have DataType's numbers.
typedef enum UdonKind {
    UDON_NULL, // As a type, System.Void.
    // `integer`, always within the type's range; a UInt64 by its bits.
    UDON_BOOLEAN,
    UDON_SBYTE,
    UDON_BYTE,
    UDON_INT16,
    UDON_UINT16,
    UDON_INT32,
    UDON_UINT32,
    UDON_INT64,
    UDON_UINT64,
    UDON_SINGLE,  // `single`
    UDON_DOUBLE,  // `real`
    UDON_CHAR,    // `integer`
    UDON_DECIMAL, // `words`: low, middle, high, then sign and scale, as from Decimal.GetBits.
    // `floats`
    UDON_VECTOR2,
    UDON_VECTOR3,
    UDON_VECTOR4,
    UDON_QUATERNION,
    UDON_COLOR,
    UDON_RECT,
    UDON_PLANE,
    // `ints`
    UDON_VECTOR2INT,
    UDON_VECTOR3INT,
    UDON_LAYER_MASK,
    // `bytes`
    UDON_COLOR32,
    UDON_GUID,
    // `time`
    UDON_TIME_SPAN,
    UDON_DATE_TIME,
    UDON_DATE_TIME_OFFSET,
    UDON_TOKEN, // `token`. A REFERENCE token points at a UdonValue.
    // `boxed`: sixteen immutable floats.
    UDON_MATRIX, // By column.
    UDON_BOUNDS, // Centre, extents.
    UDON_RAY,    // Origin, direction.
    // From here on a value can be null.
    UDON_STRING,    // `string`
    UDON_URL,       // `string`
    UDON_TYPE,      // `described`
    UDON_LIST,      // `list`
    UDON_DICT,      // `dict`
    UDON_BUILDER,   // `builder`
    UDON_RANDOM,    // `random`
    UDON_STOPWATCH, // `stopwatch`
    UDON_ENCODING,  // `integer`: the code page.
    UDON_CULTURE,
    // `object`, which is immutable and private to the family that makes it.
    UDON_REGEX,
    UDON_MATCH,
    UDON_GROUP,
    UDON_GROUPS,
    UDON_MATCHES,
    UDON_CURVE,  // `curve`
    UDON_HANDLE, // `handle`: something of the host's.
    UDON_OPAQUE, // `described` is its type. It can be passed around but not looked into.
    // These two are only ever declared: no value has them.
    UDON_OBJECT,
    UDON_ANY_ARRAY,
    UDON_BUILTIN_COUNT,
    UDON_ARRAY = UDON_BUILTIN_COUNT, // `array`
    UDON_NAMED // Any other type. A value that has one is an enum, in `integer`.
} UdonKind;

typedef struct UdonType UdonType;

struct UdonType {
    UdonKind kind;
    uint8_t packed_size; // Bytes as an array's element; 0 where an element is a whole UdonValue.
    bool is_enum;
    const char *name;      // As in extern signatures: "SystemInt32Array".
    const char *full_name; // "System.Int32[]"; null if only `name` was ever seen.
    const UdonType *element;
    const UdonType *array; // Never null, unless this is itself an array.
    const UdonType *base;  // Of a class of the host's; null if it has none, or that is not known.
};

extern const UdonType udon_builtin[UDON_BUILTIN_COUNT];

// Start with `UdonTypes types = {.arena = arena}`.
typedef struct UdonTypes {
    UsArena *arena;
    DataDict by_name;
} UdonTypes;

// Takes either form of name, without an assembly. Null for a name past 1,000 characters.
const UdonType *udon_type(UdonTypes *types, const char *name);
// The same, for a type that the caller knows to be an enum.
const UdonType *udon_enum_type(UdonTypes *types, const char *name);

static inline bool udon_is_integer(UdonKind kind) {
    return (kind >= UDON_SBYTE && kind <= UDON_UINT64) || kind == UDON_CHAR;
}

static inline bool udon_is_signed(UdonKind kind) {
    return kind == UDON_SBYTE || kind == UDON_INT16 || kind == UDON_INT32 || kind == UDON_INT64;
}

static inline bool udon_is_real(UdonKind kind) {
    return kind == UDON_SINGLE || kind == UDON_DOUBLE;
}

// Boolean, Char, and every number but Decimal.
static inline bool udon_is_primitive(UdonKind kind) {
    return kind >= UDON_BOOLEAN && kind <= UDON_CHAR;
}

static inline bool udon_is_value_type(const UdonType *type) {
    return (type->kind > UDON_NULL && type->kind < UDON_STRING) || type->is_enum;
}

// T and TArray, as a generic extern's signature has them.
bool udon_is_generic(const UdonType *type);
// True of a type and itself.
bool udon_derives(const UdonType *type, const UdonType *base);
bool udon_derives_from(const UdonType *type, const char *base_name);

// Where `word` stands among `words`, which are between single spaces; -1 if it is not there.
int32_t udon_word_index(const char *words, const char *word);

#endif
