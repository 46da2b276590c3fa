// The words that a scenario has for Memory.
#ifndef MODEL_MEMORY_VOCABULARY_H
#define MODEL_MEMORY_VOCABULARY_H

#include <udonsim/model.h>

typedef enum MemoryAction {
    MEMORY_DO_REGISTER,
    MEMORY_DO_SET,
    MEMORY_DO_ADD,
    MEMORY_DO_REMOVE,
    MEMORY_DO_CLEAR,
    MEMORY_DO_READ,
    MEMORY_DO_INCREMENT,
    MEMORY_DO_WATCH,
    MEMORY_DO_PUBLISH_RAW,
    MEMORY_ACTION_COUNT
} MemoryAction;

// The last word of `register`.
typedef enum MemoryFlags {
    MEMORY_FLAG_SYNCED,
    MEMORY_FLAG_PERSISTENT,
    MEMORY_FLAGS_BOTH,
    MEMORY_FLAGS_NEITHER,
    MEMORY_FLAGS_COUNT
} MemoryFlags;

enum {
    MEMORY_OBSERVABLE_COUNT = 6
};

extern const UsAction memory_actions[MEMORY_ACTION_COUNT];
extern const UsObservable memory_observables[MEMORY_OBSERVABLE_COUNT];

void memory_show_state(UsClient *client, UsStateRows *rows);

// draw.c
extern const char *const memory_key_samples[];
extern const char *const memory_value_samples[];
extern const char *const memory_text_samples[];

bool memory_draw_key(const UsDraw *draw, UsArg *args);
bool memory_draw_key_and_flags(const UsDraw *draw, UsArg *args);
bool memory_draw_key_and_value(const UsDraw *draw, UsArg *args);
bool memory_draw_key_and_type(const UsDraw *draw, UsArg *args);
void memory_draw_startup(const UsDraw *draw, UsActs *startup);

#define MEMORY_KEY_PARAM                                                                           \
    { "KEY", US_PARAM_TEXT, .words = memory_key_samples }

// small_cases.c
extern const char *const memory_small_startup[];
extern const char *const memory_small_acts[];

#endif
