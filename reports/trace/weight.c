// What an observation concerns, and how much it adds to the story of a run.
#include "reports/trace/trace.h"

#include <udonsim/random.h>

#include <string.h>

bool us_is_small_talk(const UsMessage *message) {
    return message->kind == US_UP_RESTORED || message->kind == US_DOWN_RESTORED ||
           message->kind == US_DOWN_DATA;
}

static UsWeight weigh_call(const UsLayout *layout, const UsObservation *seen) {
    const UsScript *script = layout->behaviours[seen->target].script;
    if (seen->what >= US_CALLBACK_COUNT &&
        script->methods[seen->what - US_CALLBACK_COUNT].is_hook) {
        return US_HOOK;
    }
    return seen->number == US_CAUSE_EARLY_TIMER ? US_SETBACK : US_DETAIL;
}

UsWeight us_weigh(const UsLayout *layout, const UsObservation *seen) {
    switch (seen->kind) {
    case US_SEEN_ENTER: return weigh_call(layout, seen);
    case US_SEEN_VIOLATION: return US_FAILURE;
    case US_SEEN_EXPECT: return seen->number == 0 ? US_FAILURE : US_DETAIL;
    case US_SEEN_SEND_REQUESTED: return seen->owner == seen->player ? US_DETAIL : US_SETBACK;
    case US_SEEN_DROPPED: return seen->number != 0 ? US_SETBACK : US_DETAIL;
    case US_SEEN_RECEIVED:
        return us_is_small_talk(seen->message) || seen->message->kind == US_UP_DATA ? US_DETAIL
               : seen->what == US_LOST                                              ? US_SETBACK
                                                                                    : US_NOTABLE;
    case US_SEEN_WARNING:
    case US_SEEN_ERROR:
    case US_SEEN_HALT:
    case US_SEEN_EVENT_QUEUED:
    case US_SEEN_SEND_FAILED:
    case US_SEEN_PACKET_SKIPPED:
    case US_SEEN_PACKET_REFUSED:
    case US_SEEN_MARK_DROPPED:
    case US_SEEN_DATA_REFUSED: return US_SETBACK;
    case US_SEEN_RUN:
    case US_SEEN_SHOW:
    case US_SEEN_TIMER_SET:
    case US_SEEN_STARTED:
    case US_SEEN_DATA_RESTORED:
    case US_SEEN_TIMERS_STOPPED: return US_DETAIL;
    default: return US_NOTABLE;
    }
}

uint32_t us_object_of_message(const UsLayout *layout, const UsMessage *message) {
    switch (message->kind) {
    case US_UP_EVENT:
    case US_UP_PACKET:
    case US_DOWN_EVENT:
    case US_DOWN_PACKET: return layout->behaviours[message->target].object;
    case US_UP_REQUEST:
    case US_UP_ANSWER:
    case US_DOWN_ASK:
    case US_DOWN_VERDICT: return message->target;
    default: return US_NO_OBJECT;
    }
}

uint32_t us_object_seen(const UsLayout *layout, const UsObservation *seen) {
    const bool has_message = seen->kind == US_SEEN_SENT || seen->kind == US_SEEN_RECEIVED;
    if (seen->kind == US_SEEN_RUN && seen->values[0].text != NULL) {
        return US_UNPLACED_OBJECT;
    }
    const bool on_behaviour = seen->kind <= US_SEEN_FINAL || seen->kind == US_SEEN_RUN;
    return on_behaviour                  ? layout->behaviours[seen->target].object
           : seen->kind <= US_SEEN_MOVED ? seen->target
           : has_message                 ? us_object_of_message(layout, seen->message)
                                         : US_NO_OBJECT;
}

uint32_t us_shape_of(const UsObservation *seen) {
    uint64_t shape = us_mix((uint64_t)seen->kind << 32 | seen->target) + seen->what;
    if (seen->kind == US_SEEN_RUN || seen->kind == US_SEEN_DATA_WRITTEN) {
        shape += us_hash_bytes(seen->text, strlen(seen->text));
    } else if (seen->kind == US_SEEN_RECEIVED) {
        const UsMessage *message = seen->message;
        const bool is_event = message->kind == US_UP_EVENT || message->kind == US_DOWN_EVENT;
        shape = us_mix(shape + ((uint64_t)message->kind << 32 | message->target));
        shape = us_mix(shape + ((uint64_t)message->sender << 32 | message->subject));
        shape += is_event ? message->detail : 0;
    }
    return (uint32_t)us_mix(shape + ((uint64_t)seen->other << 32));
}
