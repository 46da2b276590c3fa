// What the hardened Memory is not held to. It must keep every property that is not listed.
#include "model/memory/hardened/hardened.h"
#include "model/memory/properties.h"

const char *const memory_design_words[] = {[MEMORY_ORIGINAL] = "off",
                                           [MEMORY_ALL_CURES] = "on",
                                           [WITHOUT_MERGE] = "without-merge",
                                           [WITHOUT_COUNTERS] = "without-counters",
                                           [WITHOUT_REPAIR] = "without-repair",
                                           [WITHOUT_REPEAT] = "without-repeat",
                                           [WITHOUT_NAN_FILTER] = "without-nan-filter",
                                           [WITHOUT_SAVED_TYPE] = "without-saved-type",
                                           NULL};

#define MERGES "a packet is merged into the store, which may hold newer values than it does"
#define SAVES_TYPE "a value is saved with its type in a second entry, and restored by that type"
#define NOBODY_SENDS "Only an owner can send, and nobody can get the object while its owner sleeps."
#define WAITS .known_under = US_BIT(US_SLEEPER_CLAIM_WAITS)

static const UsRuling rulings[MEMORY_PROPERTY_COUNT] = {
    [REGISTER_MOVES_NOTHING] = {.cannot_apply = MERGES},
    [WRITE_PUBLISHES_STORE] = {.cannot_apply = MERGES},
    [PACKET_REPLACES_STORE] = {.cannot_apply = MERGES},
    [SET_SAVES] = {.cannot_apply = SAVES_TYPE},
    [RESTORE_BY_TYPE] = {.cannot_apply = SAVES_TYPE},
    [NO_LOST_WRITE] = {NOBODY_SENDS, WAITS},
    [INCREMENTS_ADD_UP] = {NOBODY_SENDS, WAITS},
    [STORES_AGREE] = {NOBODY_SENDS, WAITS},
    [LONE_WRITE_ARRIVES] = {NOBODY_SENDS, WAITS},
};

// It has no network events or pickups.
const UsVariant memory_hardened = {MEMORY_HARDENED, rulings,
                                   US_BIT(US_SLEEPER_EVENTS_DROPPED) |
                                       US_BIT(US_OWNER_TARGET_SENDER) | US_BIT(US_THEFT_SILENT)};
