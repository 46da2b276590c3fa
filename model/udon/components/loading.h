// What videos and downloads share: how long a load takes on this client, and whether it fails. Both
// follow from the scenario's settings and from how many loads the client has begun.
#ifndef MODEL_UDON_COMPONENTS_LOADING_H
#define MODEL_UDON_COMPONENTS_LOADING_H

#include "model/udon/engine/engine.h"

// VRChat lets a player load one video in this time, and likewise one string and one image.
#define LOAD_INTERVAL (5 * US_SECOND)

// The setting `failed-loads`. The host is the player who opened the instance.
typedef enum FailedLoads {
    FAIL_NONE,
    FAIL_FIRST, // Each player's first of each kind.
    FAIL_GUESTS,
    FAIL_HOST,
    FAIL_ALL
} FailedLoads;

typedef struct Load {
    UsTime duration;
    bool fails;
} Load;

// `ordinal` counts this client's loads of one kind from 0.
Load loading_outcome(const Engine *engine, uint32_t ordinal);

static inline bool is_empty_url(UdonValue url) {
    return udon_kind(url) != UDON_URL || url.string.length == 0;
}

#endif
