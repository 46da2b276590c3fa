// The events that the simulator raises on a behaviour.
#ifndef MODEL_UDON_LINK_EVENTS_H
#define MODEL_UDON_LINK_EVENTS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum EventId {
    EVENT_FIXED_UPDATE, // These four make up a frame, in this order.
    EVENT_UPDATE,
    EVENT_LATE_UPDATE,
    EVENT_POST_LATE_UPDATE,
    EVENT_START,
    EVENT_ENABLE,
    EVENT_DISABLE,
    EVENT_DESTROY,
    EVENT_INTERACT,
    EVENT_PLAYER_JOINED,
    EVENT_PLAYER_LEFT,
    EVENT_PLAYER_SUSPEND_CHANGED,
    EVENT_PLAYER_RESTORED,
    EVENT_PLAYER_DATA_UPDATED,
    EVENT_MASTER_TRANSFERRED,
    EVENT_OWNERSHIP_REQUEST,
    EVENT_OWNERSHIP_TRANSFERRED,
    EVENT_PRE_SERIALIZATION,
    EVENT_POST_SERIALIZATION,
    EVENT_DESERIALIZATION,
    EVENT_VIDEO_READY,
    EVENT_VIDEO_START,
    EVENT_VIDEO_PLAY,
    EVENT_VIDEO_PAUSE,
    EVENT_VIDEO_END,
    EVENT_VIDEO_LOOP,
    EVENT_VIDEO_ERROR,
    EVENT_STRING_LOADED,
    EVENT_STRING_FAILED,
    EVENT_IMAGE_LOADED,
    EVENT_IMAGE_FAILED,
    EVENT_PICKUP,
    EVENT_DROP,
    EVENT_PICKUP_USE_DOWN,
    EVENT_PICKUP_USE_UP,
    EVENT_LANGUAGE_CHANGED,
    EVENT_AVATAR_CHANGED,
    EVENT_EYE_HEIGHT_CHANGED,
    EVENT_PLAYER_RESPAWN,
    EVENT_TRIGGER_ENTER,
    EVENT_TRIGGER_STAY,
    EVENT_TRIGGER_EXIT,
    EVENT_BODY_TRIGGER_ENTER,
    EVENT_BODY_TRIGGER_STAY,
    EVENT_BODY_TRIGGER_EXIT,
    EVENT_COLLISION_ENTER,
    EVENT_COLLISION_STAY,
    EVENT_COLLISION_EXIT,
    EVENT_CONTACT_ENTER,
    EVENT_CONTACT_EXIT,
    EVENT_STATION_ENTERED,
    EVENT_STATION_EXITED,
    EVENT_COUNT
} EventId;

typedef uint64_t EventSet;
#define EVENT_BIT(event) (UINT64_C(1) << (event))

enum {
    EVENT_ARGUMENTS_MAX = 2
};

typedef struct EventNames {
    const char *entry;
    const char *arguments[EVENT_ARGUMENTS_MAX]; // The variables that receive them.
} EventNames;

extern const EventNames event_names[EVENT_COUNT];

// InputJump and its kin have no EventId, and are raised by name.
typedef enum InputKind {
    INPUT_NONE,
    INPUT_BUTTON,
    INPUT_AXIS
} InputKind;

InputKind event_input_kind(const char *entry);
// Whether Unity or VRChat would call an entry point of that name, even if the simulator does not.
bool event_is_built_in(const char *entry);
bool event_is_raised(const char *entry); // By the simulator; change callbacks too.

#endif
