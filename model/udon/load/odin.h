// Odin's binary format, in which Udon saves programs and inspector values, as a generic tree.
//
// A class instance that is saved twice is one node, so the "tree" can share nodes and hold cycles:
// a walk needs a depth limit, or a table keyed by `id`. How common values look:
//   array of a primitive     an object with `bytes`, `length` elements of `element_size` bytes
//   any other array, a list  an object whose entries are the elements, unnamed
//   Vector3, Color and kin   an object whose entries are the components, in order
//   enum                     an integer; inside an object[], an object around one integer
//   System.Type              a UDON_ODIN_TYPE
//   "this"                   an object of type UDON_ODIN_THIS around the wanted System.Type
#ifndef MODEL_UDON_LOAD_ODIN_H
#define MODEL_UDON_LOAD_ODIN_H

#include <udonsim/error.h>

#define UDON_ODIN_THIS "VRC.Udon.Common.UdonGameObjectComponentHeapReference"

typedef enum UdonOdinKind {
    UDON_ODIN_NULL,
    UDON_ODIN_INTEGER,  // `integer`: any integer (a ulong keeps its bits), bool or char.
    UDON_ODIN_REAL,     // `real`: a float or a double.
    UDON_ODIN_STRING,   // `text`; from a stream, also `length` units of `element_size` `bytes`.
    UDON_ODIN_BYTES,    // The 16 `bytes` of a decimal or a Guid.
    UDON_ODIN_TYPE,     // `text` names the type.
    UDON_ODIN_EXTERNAL, // `integer` indexes the list of Unity objects saved beside the stream.
    UDON_ODIN_UNREAD,   // An entry of a list of nodes that is of no kind above.
    UDON_ODIN_OBJECT    // A class instance, a struct or an array.
} UdonOdinKind;

typedef struct UdonOdin UdonOdin;

typedef struct UdonOdinEntry {
    const char *name; // Empty if it has none.
    const UdonOdin *value;
} UdonOdinEntry;

struct UdonOdin {
    UdonOdinKind kind;
    uint32_t id; // Unique within one stream, and small enough to index a table.
    // The .NET name without assemblies: "System.Int32[]", "List`1[[System.String]]". Primitives
    // have theirs too, which tells what an object[] element holds. Empty if the stream gives none.
    const char *type;
    union {
        int64_t integer;
        double real;
        const char *text; // UTF-8, with U+FFFD for a lone surrogate.
        const UdonOdinEntry *entries;
    };
    uint32_t count; // Of `entries`; 0 for anything but an object.
    uint32_t length;
    uint32_t element_size;
    const uint8_t *bytes; // Little-endian and unaligned.
};

// The root, or null with a message that names no file. The tree points into `bytes`.
const UdonOdin *udon_odin_parse(UsArena *arena, const uint8_t *bytes, size_t size, UsError *error);
// The same for a run of named values with no node around them, as an object. Null if damaged.
const UdonOdin *udon_odin_parse_fields(UsArena *arena, const uint8_t *bytes, size_t size);
// The entry of that name among an object's first 64. If there is none, a UDON_ODIN_NULL node, so
// that calls can be chained.
const UdonOdin *udon_odin_field(const UdonOdin *object, const char *name);
// The text of a string or type that is short enough to be a name; otherwise null.
const char *udon_odin_name(const UdonOdin *node);

// For readers of Odin's formats: a type's name as nodes have it, and the last step of an object,
// which turns one that describes a type into a UDON_ODIN_TYPE.
char *udon_odin_bare_type(UsArena *arena, const char *type);
void udon_odin_finish_object(UsArena *arena, UdonOdin *node);

#endif
