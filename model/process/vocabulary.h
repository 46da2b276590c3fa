#ifndef MODEL_PROCESS_VOCABULARY_H
#define MODEL_PROCESS_VOCABULARY_H

#include <udonsim/model.h>

enum {
    PROCESS_ACTION_COUNT = 10,
    PROCESS_OBSERVABLE_COUNT = 12
};

extern const UsAction process_actions[PROCESS_ACTION_COUNT];
extern const UsObservable process_observables[PROCESS_OBSERVABLE_COUNT];
// In the order of the hooks' methods.
extern const char *const process_hook_words[];
extern const char *const process_small_acts[];

#endif
