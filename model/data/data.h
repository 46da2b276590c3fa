// VRChat's data containers: DataToken, DataList and DataDictionary. A token is a 16-byte value,
// and a zeroed one is null. Strings are immutable; lists and dictionaries are shared by reference
// and grow in the arena that is passed to each call.
#ifndef MODEL_DATA_DATA_H
#define MODEL_DATA_DATA_H

#include <udonsim/arena.h>

#include <stdbool.h>

// What walks a whole value gives up past these, which also stops it on a cycle.
enum {
    DATA_DEPTH_MAX = 128,
    DATA_ITEMS_MAX = 1000 * 1000
};

// Numbered as VRChat's TokenType.
typedef enum DataType {
    DATA_NULL,
    DATA_BOOL,
    DATA_SBYTE,
    DATA_BYTE,
    DATA_SHORT,
    DATA_USHORT,
    DATA_INT,
    DATA_UINT,
    DATA_LONG,
    DATA_ULONG,
    DATA_FLOAT,
    DATA_DOUBLE,
    DATA_STRING,
    DATA_LIST,
    DATA_DICT,
    DATA_REFERENCE,
    DATA_ERROR
} DataType;

// Numbered as VRChat's DataError.
typedef enum DataError {
    DATA_ERROR_NONE,
    DATA_KEY_DOES_NOT_EXIST,
    DATA_TYPE_MISMATCH,
    DATA_TYPE_UNSUPPORTED,
    DATA_VALUE_UNSUPPORTED,
    DATA_UNABLE_TO_PARSE,
    DATA_INDEX_OUT_OF_RANGE
} DataError;

typedef struct DataList DataList;
typedef struct DataDict DataDict;

typedef struct DataToken {
    DataType type;
    union {
        DataError error;
        uint32_t reference_size;
    };
    union {
        bool boolean;
        int64_t integer;    // Every integer type; a ULONG by its bits.
        double real;        // FLOAT and DOUBLE.
        const char *string; // UTF-8, with U+0000 as C0 80; may be null. Also an ERROR's message.
        DataList *list;
        DataDict *dict;
        const void *reference; // Bytes that identify the object: equal bytes, same object.
    };
} DataToken;

// Zeroed, it is empty.
struct DataList {
    DataToken *items;
    uint32_t count;
    uint32_t capacity;
    uint32_t shown_capacity; // What Udon's Capacity gives, which only its externs keep.
};

typedef struct DataEntry {
    DataToken key;
    DataToken value;
    bool removed;
} DataEntry;

// Zeroed, it is empty. Read `count`; leave the rest to the functions below.
struct DataDict {
    uint32_t count;
    US_LIST(DataEntry) entries;
    uint32_t *index;
    uint32_t index_size;
    US_LIST(uint32_t) vacant; // Entries that new keys will take, the last first.
    uint32_t stale_cells; // At most this many in the index are left from a vacant entry's old key.
    // What Udon's GetKeys and GetValues last gave, which only its externs keep.
    DataList *keys;
    DataList *values;
};

DataToken data_null(void);
DataToken data_bool(bool boolean);
DataToken data_int(int32_t integer);
DataToken data_float(float real);
DataToken data_double(double real);
DataToken data_string(const char *string); // Not copied.
DataToken data_error(DataError error, const char *message);
DataToken data_new_list(UsArena *arena);
DataToken data_new_dict(UsArena *arena);

bool data_is_number(DataToken token);
double data_number(DataToken token); // Of any number.

// DataToken.Equals, and what makes two keys one: the same type and value, containers by identity.
// NaN equals NaN, here and in the two below.
bool data_same(DataToken a, DataToken b);
// By content, with types; the order of a dictionary's keys does not matter. False past the limits.
bool data_equal(DataToken a, DataToken b);
// Likewise, but numbers go by the value that their JSON text has: 0.1f equals 0.1, and 7 is 7.0.
bool data_equal_as_json(DataToken a, DataToken b);

// Copies nested containers too; strings and references are shared. An ERROR past the limits.
DataToken data_deep_clone(UsArena *arena, DataToken token);

void data_list_add(UsArena *arena, DataList *list, DataToken item);
// These two need a range that is inside the list, and `items` that are not.
void data_list_insert(UsArena *arena, DataList *list, uint32_t at, const DataToken *items,
                      uint32_t count);
void data_list_remove(DataList *list, uint32_t at, uint32_t count);

// Null if the key is absent; valid until the dictionary next changes.
DataToken *data_dict_find(const DataDict *dict, DataToken key);
// A key that is already there keeps its place in the order.
void data_dict_set(UsArena *arena, DataDict *dict, DataToken key, DataToken value);
bool data_dict_remove(DataDict *dict, DataToken key);
// The same, but the next new key takes this one's place in the order, as in .NET's Dictionary.
bool data_dict_vacate(UsArena *arena, DataDict *dict, DataToken key);
void data_dict_clear(DataDict *dict);
// In order of insertion, but for vacated places: start `*cursor` at 0; null after the last.
const DataEntry *data_dict_next(const DataDict *dict, uint32_t *cursor);

#endif
