// The actions and observables that every model has.
#ifndef SIM_PLATFORM_VOCABULARY_H
#define SIM_PLATFORM_VOCABULARY_H

#include <udonsim/vocabulary.h>

enum {
    US_PLATFORM_OBSERVABLE_COUNT = 7
};

extern const UsAction us_platform_actions[US_PLATFORM_ACTION_COUNT];
extern const UsObservable us_platform_observables[US_PLATFORM_OBSERVABLE_COUNT];

#endif
