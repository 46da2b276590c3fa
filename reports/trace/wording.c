// One observation as one line, in Udon's own words where Udon has any.
#include "reports/trace/trace.h"

#include <udonsim/words.h>

#include <inttypes.h>
#include <string.h>

// How much a brief line shows.
enum {
    NUMBERS_SHOWN = 12,
    VECTORS_SHOWN = 2,
    CHANGED_ELEMENTS_SHOWN = 4,
    FIELDS_SHOWN = 4
};

static const UsScript *script_of(const UsJudge *judge, uint32_t behaviour) {
    return judge->layout->behaviours[behaviour].script;
}

static const char *object_name(const UsJudge *judge, uint32_t object) {
    return judge->layout->objects[object].name;
}

static const char *behaviour_name(const UsJudge *judge, uint32_t behaviour) {
    return object_name(judge, judge->layout->behaviours[behaviour].object);
}

static const char *method_name(const UsJudge *judge, uint32_t behaviour, uint32_t method) {
    return script_of(judge, behaviour)->methods[method].name;
}

void us_text_add_state(UsText *text, UsValue value, uint32_t elements_max) {
    if (value.type == US_STRING && !value.is_array && value.text != NULL && value.text[0] == '{') {
        us_text_add(text, value.text);
    } else {
        us_text_add_value(text, value, elements_max);
    }
}

static uint32_t elements_shown(UsValue value, UsWording wording) {
    const bool is_vector = value.type >= US_VECTOR2 && value.type <= US_COLOR;
    return wording.is_full ? UINT32_MAX : is_vector ? VECTORS_SHOWN : NUMBERS_SHOWN;
}

static bool has_changed_at(const UsChange *change, uint32_t index) {
    return !us_value_equal(us_value_element(change->before, index),
                           us_value_element(change->value, index));
}

static bool changes_few_elements(const UsChange *change) {
    const uint32_t count = change->value.count;
    if (!change->value.is_array || !change->before.is_array || change->before.count != count) {
        return false;
    }
    uint32_t changed = 0;
    for (uint32_t i = 0; i < count && changed <= CHANGED_ELEMENTS_SHOWN; i++) {
        changed += has_changed_at(change, i);
    }
    return changed > 0 && changed <= CHANGED_ELEMENTS_SHOWN && changed < count;
}

void us_text_add_change(UsText *text, const UsChange *change, UsWording wording) {
    if (!changes_few_elements(change)) {
        us_text_format(text, "%s = ", change->name);
        us_text_add_state(text, change->value, elements_shown(change->value, wording));
        return;
    }
    const char *separator = "";
    for (uint32_t i = 0; i < change->value.count; i++) {
        if (has_changed_at(change, i)) {
            us_text_format(text, "%s%s[%" PRIu32 "] = ", separator, change->name, i);
            us_text_add_state(text, us_value_element(change->value, i), 0);
            separator = ", ";
        }
    }
}

static void add_values(UsText *text, const char *first, const UsObservation *seen,
                       UsWording wording) {
    for (uint32_t i = 0; i < seen->value_count; i++) {
        us_text_add(text, i > 0 ? ", " : first);
        us_text_add_value(text, seen->values[i], elements_shown(seen->values[i], wording));
    }
}

static void add_packet(UsText *text, const UsScript *script, const UsObservation *seen,
                       UsWording wording) {
    const bool shows_all = wording.is_full || seen->value_count <= FIELDS_SHOWN;
    const char *separator = shows_all ? ": " : ", with ";
    us_text_add(text, "sends a packet");
    if (!shows_all) {
        us_text_format(text, " of %" PRIu32 " variables", seen->value_count);
    }
    for (uint32_t i = 0; i < seen->value_count; i++) {
        const char *name = i < script->field_count ? script->fields[i].name : "position";
        if (shows_all || (wording.focus != NULL && us_names_variable(wording.focus, name))) {
            us_text_format(text, "%s%s = ", separator, name);
            us_text_add_state(text, seen->values[i], elements_shown(seen->values[i], wording));
            separator = ", ";
        }
    }
}

// See us_show().
static void add_shown(UsText *text, const UsObservation *seen, UsWording wording) {
    bool has_places = false;
    for (const char *c = seen->text; *c != '\0'; c++) {
        const uint32_t place =
            c[0] == '{' && c[1] != '\0' && c[2] == '}' ? (uint32_t)(c[1] - '0') : UINT32_MAX;
        if (place < seen->value_count && seen->values[place].type == US_STRING &&
            seen->values[place].text != NULL) {
            us_text_add(text, seen->values[place].text);
            has_places = true;
            c += 2;
        } else {
            us_text_add_char(text, *c);
        }
    }
    if (!has_places) {
        add_values(text, " ", seen, wording);
    }
}

static void add_call(UsText *text, const UsJudge *judge, const UsObservation *seen,
                     UsWording wording) {
    const UsScript *script = script_of(judge, seen->target);
    us_text_format(text, "%s(", us_call_name(script, seen->what));
    if (seen->what == US_ON_FIELD_CHANGED) {
        us_text_add(text, script->fields[seen->values[0].integer].name);
    } else if (seen->what < US_CALLBACK_COUNT && seen->other != US_NOBODY) {
        us_text_add(text, us_name(judge, seen->other));
    } else {
        add_values(text, "", seen, wording);
    }
    us_text_add(text, seen->number == US_CAUSE_EARLY_TIMER ? "), fired early" : ")");
}

static void add_event_call(UsText *text, const UsJudge *judge, const UsObservation *seen,
                           UsWording wording) {
    static const char *const targets[] = {"All", "Owner", "Others", "Self"};
    us_text_format(text, "SendCustomNetworkEvent(%s, %s", targets[seen->number],
                   method_name(judge, seen->target, seen->what));
    add_values(text, ", ", seen, wording);
    us_text_add_char(text, ')');
}

static void add_on_behaviour(UsText *text, const UsJudge *judge, const UsObservation *seen,
                             UsWording wording) {
    switch (seen->kind) {
    case US_SEEN_ENTER: add_call(text, judge, seen, wording); break;
    case US_SEEN_EVENT_CALLED: add_event_call(text, judge, seen, wording); break;
    case US_SEEN_WARNING: us_text_format(text, "warning: %s", seen->text); break;
    case US_SEEN_ERROR: us_text_format(text, "error: %s", seen->text); break;
    case US_SEEN_HALT: us_text_format(text, "halts: %s", seen->text); break;
    case US_SEEN_SEND_FAILED: us_text_format(text, "cannot send: %s", seen->text); break;
    case US_SEEN_SHOW: add_shown(text, seen, wording); break;
    case US_SEEN_TIMER_SET:
        us_text_format(text, "SendCustomEventDelayedSeconds(%s, ",
                       method_name(judge, seen->target, seen->what));
        us_text_add_seconds(text, seen->number);
        us_text_add_char(text, ')');
        break;
    case US_SEEN_SEND_REQUESTED:
        us_text_format(text, "RequestSerialization()%s",
                       seen->owner == seen->player ? "" : ", which does nothing: not the owner");
        break;
    case US_SEEN_EVENT_QUEUED:
        us_text_format(text, "%s waits in the rate-limit queue",
                       method_name(judge, seen->target, seen->what));
        break;
    case US_SEEN_PACKET_SENT:
        add_packet(text, script_of(judge, seen->target), seen, wording);
        break;
    case US_SEEN_PACKET_SKIPPED: us_text_add(text, "skips it, having unsent data as owner"); break;
    case US_SEEN_PACKET_REFUSED:
        us_text_add(text, "refuses it: its sender was not the owner");
        break;
    case US_SEEN_SEND_HELD: us_text_add(text, "holds its packet until its claim is settled"); break;
    default: us_text_add(text, "drops its unsent data"); break;
    }
}

static void add_at_server(UsText *text, const UsJudge *judge, const UsMessage *message) {
    const char *sender = us_name(judge, message->sender);
    switch (message->kind) {
    case US_UP_JOIN: us_text_format(text, "admits %s", sender); break;
    case US_UP_LEAVE: us_text_format(text, "hears that %s left", sender); break;
    case US_UP_CRASH: us_text_format(text, "notices that %s is gone", sender); break;
    case US_UP_SUSPEND: us_text_format(text, "hears that %s is suspended", sender); break;
    case US_UP_WAKE: us_text_format(text, "hears that %s is awake", sender); break;
    case US_UP_RESTORED: us_text_format(text, "hears that %s is restored", sender); break;
    case US_UP_DATA: us_text_format(text, "saves %s's PlayerData", sender); break;
    case US_UP_EVENT:
        us_text_format(text, "routes %s's event %s", sender,
                       method_name(judge, message->target, message->detail));
        break;
    case US_UP_PACKET:
        us_text_format(text, "gets %s's packet for %s", sender,
                       behaviour_name(judge, message->target));
        break;
    case US_UP_REQUEST:
        us_text_format(text, "gets %s's request that %s own %s", sender,
                       us_name(judge, message->subject), object_name(judge, message->target));
        break;
    default:
        us_text_format(text, "hears %s %s hand over %s", sender,
                       message->extra != 0 ? "agree to" : "refuse to",
                       object_name(judge, message->target));
        break;
    }
}

static void add_news(UsText *text, const UsJudge *judge, const UsMessage *message) {
    const char *sender = us_name(judge, message->sender);
    const char *subject = us_name(judge, message->subject);
    switch (message->kind) {
    case US_DOWN_WELCOME: us_text_add(text, "the welcome"); break;
    case US_DOWN_JOINED: us_text_format(text, "news that %s joined", subject); break;
    case US_DOWN_LEFT: us_text_format(text, "news that %s left", subject); break;
    case US_DOWN_RESTORED: us_text_format(text, "news that %s is restored", subject); break;
    case US_DOWN_DATA: us_text_format(text, "%s's PlayerData", subject); break;
    case US_DOWN_SUSPEND_CHANGED:
        us_text_format(text, "news that %s is %s", subject,
                       message->extra != 0 ? "suspended" : "awake");
        break;
    case US_DOWN_EVENT:
        us_text_format(text, "%s's event %s", sender,
                       method_name(judge, message->target, message->detail));
        break;
    case US_DOWN_PACKET:
        us_text_format(text, "%s's packet for %s", sender, behaviour_name(judge, message->target));
        break;
    case US_DOWN_ASK:
        us_text_format(text, "a request to hand %s to %s", object_name(judge, message->target),
                       subject);
        break;
    default:
        us_text_format(text, "the verdict on %s's request: %s, %s owns %s", sender,
                       message->extra != 0 ? "granted" : "refused", subject,
                       object_name(judge, message->target));
        break;
    }
}

static void add_arrival(UsText *text, const UsJudge *judge, const UsObservation *seen) {
    static const char *const verbs[] = {"gets ", "sleeps through ", "misses "};
    if (seen->player == US_NOBODY) {
        add_at_server(text, judge, seen->message);
    } else {
        us_text_add(text, verbs[seen->what]);
        add_news(text, judge, seen->message);
    }
}

static void add_on_object(UsText *text, const UsJudge *judge, const UsObservation *seen) {
    const char *object = object_name(judge, seen->target);
    const char *other = us_name(judge, seen->other);
    switch (seen->kind) {
    case US_SEEN_SET_OWNER: us_text_format(text, "SetOwner(%s, %s)", other, object); break;
    case US_SEEN_BELIEF: us_text_format(text, "now believes that %s owns %s", other, object); break;
    case US_SEEN_RECORD:
        us_text_format(text, "records %s as the owner of %s", other, object);
        break;
    case US_SEEN_DROPPED:
        us_text_format(text, "%s %s", seen->number != 0 ? "is robbed of" : "lets go of", object);
        break;
    default: break;
    }
}

static void add_other(UsText *text, const UsJudge *judge, const UsObservation *seen,
                      UsWording wording) {
    switch (seen->kind) {
    case US_SEEN_ACTION:
        us_text_add(text, "> ");
        us_text_add_act(text, judge->model, judge->names, seen->act);
        break;
    case US_SEEN_STARTED:
        us_text_format(text, "enters the world; %s is master", us_name(judge, seen->other));
        break;
    case US_SEEN_GONE:
        us_text_add(text, seen->what == US_REMOVED ? "is removed for sleeping too long" : "");
        break;
    case US_SEEN_DATA_WRITTEN:
        us_text_add(text, "PlayerData.Set(");
        us_text_add_quoted(text, seen->text);
        add_values(text, ", ", seen, wording);
        us_text_add_char(text, ')');
        break;
    case US_SEEN_DATA_SENT: us_text_add(text, "sends its PlayerData"); break;
    case US_SEEN_DATA_REFUSED: us_text_add(text, "error: PlayerData is over 100 KB"); break;
    case US_SEEN_DATA_RESTORED: us_text_add(text, "has its PlayerData restored"); break;
    case US_SEEN_TIMERS_STOPPED: us_text_add(text, "all is quiet; timers stop"); break;
    case US_SEEN_RECEIVED: add_arrival(text, judge, seen); break;
    case US_SEEN_EXPECT:
        us_text_format(text, "%s %s", seen->number != 0 ? "as expected," : "EXPECTED", seen->text);
        break;
    case US_SEEN_VIOLATION:
        us_text_format(text, "BREAKS %s: %s", us_property(judge->model, seen->what)->name,
                       seen->text);
        break;
    default: break;
    }
}

// A show with no label is meant for checkers alone.
static bool goes_without_saying(const UsObservation *seen) {
    return seen->kind == US_SEEN_EXIT || seen->kind == US_SEEN_PACKET_APPLIED ||
           seen->kind == US_SEEN_FINAL || (seen->kind == US_SEEN_SHOW && seen->text == NULL);
}

static bool is_engine_routine(const UsJudge *judge, const UsObservation *seen) {
    return (seen->kind == US_SEEN_TIMER_SET ||
            (seen->kind == US_SEEN_ENTER && seen->number != US_CAUSE_NETWORK)) &&
           script_of(judge, seen->target)->is_engine;
}

// An event's title may be a phrase, such as "the change callback of score".
static void add_run(UsText *text, const UsJudge *judge, const UsObservation *seen) {
    const char *object = seen->values[0].text;
    us_text_format(text, "%s: %s%s", object != NULL ? object : behaviour_name(judge, seen->target),
                   seen->text, strchr(seen->text, ' ') == NULL ? "()" : "");
}

const char *us_describe_as(const UsJudge *judge, const UsObservation *seen, UsWording wording) {
    UsText text = {.arena = judge->arena};
    if (goes_without_saying(seen) || is_engine_routine(judge, seen)) {
        return NULL;
    }
    if (seen->kind <= US_SEEN_FINAL) {
        if (judge->layout->behaviour_count > 1 && seen->kind != US_SEEN_PACKET_REFUSED) {
            us_text_format(&text, "%s: ", behaviour_name(judge, seen->target));
        }
        add_on_behaviour(&text, judge, seen, wording);
    } else if (seen->kind == US_SEEN_RUN) {
        add_run(&text, judge, seen);
    } else if (seen->kind <= US_SEEN_MOVED) {
        add_on_object(&text, judge, seen);
    } else {
        add_other(&text, judge, seen, wording);
    }
    return text.length > 0 ? text.chars : NULL;
}

const char *us_describe(const UsJudge *judge, const UsObservation *seen) {
    return us_describe_as(judge, seen, (UsWording){0});
}

const char *us_describe_release(const UsJudge *judge, const UsMessage *event) {
    return us_format(judge->arena, "%s leaves the rate-limit queue",
                     method_name(judge, event->target, event->detail));
}
