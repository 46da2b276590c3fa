// TsVRC's Process: networked work that one player, the owner, runs at a time.
#ifndef MODEL_PROCESS_PROCESS_H
#define MODEL_PROCESS_PROCESS_H

#include <udonsim/model.h>

extern const UsModel process_model;

// What can be seen of it from outside, and so all that its checkers may know.

typedef enum ProcessField {
    PROCESS_RUNNING,
    PROCESS_WANTS_UPDATE,
    PROCESS_RUN,
    PROCESS_TOKEN // The subclass's: unique to each start, and 0 after cleanup.
} ProcessField;

typedef enum ProcessMethod {
    PROCESS_START,
    PROCESS_STOP,
    PROCESS_COMPLETE,
    PROCESS_SET_OWNER,
    PROCESS_REQUEST_START,
    PROCESS_REQUEST_STOP,
    PROCESS_REQUEST_COMPLETE,
    PROCESS_TICK,
    PROCESS_STARTED, // The hooks, to PROCESS_TAKEOVER.
    PROCESS_STOPPED,
    PROCESS_COMPLETED,
    PROCESS_CLEANUP,
    PROCESS_UPDATE,
    PROCESS_TAKEOVER,
    PROCESS_ANNOUNCED, // The subclass's own network event.
    PROCESS_METHOD_COUNT
} ProcessMethod;

// A design may relay a request by an event of its own, whose last argument is then a ticket: a
// number from us_unique_number(). Whoever calls the request's method gives that as a second
// argument.
enum {
    PROCESS_RELAY = PROCESS_METHOD_COUNT
};

#define PROCESS_TICK_PERIOD (500 * US_MS)
#define PROCESS_HEARTBEAT_PERIOD (5 * US_SECOND)

typedef enum ProcessSetting {
    PROCESS_TAKEOVER_FIX,
    PROCESS_HARDENED
} ProcessSetting;

#endif
