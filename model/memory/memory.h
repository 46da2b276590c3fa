// TsVRC's TsvrcMemory: a key-value store whose keys are ephemeral, persistent or synced.
#ifndef MODEL_MEMORY_MEMORY_H
#define MODEL_MEMORY_MEMORY_H

#include <udonsim/model.h>

extern const UsModel memory_model;

// What can be seen of it from outside, and so all that its checkers may know.

typedef enum MemoryField {
    MEMORY_JSON
} MemoryField;

typedef enum MemoryTier {
    MEMORY_EPHEMERAL,
    MEMORY_PERSISTENT,
    MEMORY_SYNCED,
    MEMORY_TIER_COUNT
} MemoryTier;

typedef enum MemorySetting {
    MEMORY_HARDENED
} MemorySetting;

// Each method before MEMORY_CLEAR takes a key first.
typedef enum MemoryMethod {
    MEMORY_REGISTER, // Then whether it persists, and whether it is synced.
    MEMORY_SET,      // These two then take a value: see values.h.
    MEMORY_ADD,
    MEMORY_REMOVE,
    MEMORY_GET_STRING,
    MEMORY_GET_INT,
    MEMORY_GET_FLOAT,
    MEMORY_GET_BOOL,
    MEMORY_GET_DICT,
    MEMORY_GET_LIST,
    MEMORY_INCREMENT, // These two are the user's script's.
    MEMORY_WATCH,
    MEMORY_CLEAR,
    MEMORY_PUBLISH_RAW,
    MEMORY_SYNCED_CHANGED, // The subscriber's callback.
    MEMORY_METHOD_COUNT
} MemoryMethod;

// The first three are shown when Get or IsPlayerRestored starts to give another answer.
typedef enum MemoryShown {
    MEMORY_SHOWN_HOLDS,    // A key and its value.
    MEMORY_SHOWN_LACKS,    // A key.
    MEMORY_SHOWN_RESTORED, // A flag.
    MEMORY_SHOWN_RESULT    // What a typed getter returned.
} MemoryShown;

#endif
