#include "tests/sim/probe.h"

#include "model/props/hand.h"
#include "sim/platform/state.h"

enum {
    BOX,
    DIAL,
    CUP
};

enum {
    VALUE,
    BYTES
};

typedef struct ProbeState {
    bool refuses;
    bool resends;
    int64_t updates_wanted;
    const char *note;
    const UsAct *on_tick;
    const UsAct *before_send; // Only the next.
} ProbeState;

static ProbeState *state_of(UsClient *client, int64_t object) {
    return us_behaviour(client, (uint32_t)object)->state;
}

// The script.

static void ignore_call(UsBehaviour *self, const UsCall *call) {
    (void)self;
    (void)call;
}

static void ignore(UsBehaviour *self) {
    (void)self;
}

static void ignore_player(UsBehaviour *self, UsPlayer player) {
    (void)self;
    (void)player;
}

static void ignore_field(UsBehaviour *self, uint32_t field, UsValue old) {
    (void)self;
    (void)field;
    (void)old;
}

static void tick(UsBehaviour *self, const UsCall *call) {
    (void)call;
    const ProbeState *state = self->state;
    if (state->on_tick != NULL) {
        us_perform(self->client, state->on_tick);
    }
}

static void recurse(UsBehaviour *self, const UsCall *call) {
    us_send_event(self, US_TO_SELF, call->method, NULL, 0);
    us_call(self, call->method, NULL, 0);
}

static void echo_twice(UsBehaviour *self, const UsCall *call) {
    us_send_event(self, US_TO_OTHERS, call->method, NULL, 0);
    us_send_event(self, US_TO_OTHERS, call->method, NULL, 0);
}

static void repeat(UsBehaviour *self, const UsCall *call) {
    us_call_delayed(self, call->method, US_SECOND);
}

static void multiply(UsBehaviour *self, const UsCall *call) {
    for (uint32_t i = 0; i < 1100; i++) {
        repeat(self, call);
    }
}

static void update(UsBehaviour *self) {
    ProbeState *state = self->state;
    if (--state->updates_wanted > 0) {
        us_request_update(self);
    }
}

static bool approve(UsBehaviour *self, UsPlayer requester, UsPlayer new_owner) {
    (void)requester;
    (void)new_owner;
    return !state_of(self->client, self->object)->refuses;
}

static void before_sending(UsBehaviour *self) {
    ProbeState *state = self->state;
    const UsAct *act = state->before_send;
    state->before_send = NULL;
    if (act != NULL) {
        us_perform(self->client, act);
    }
}

static void after_sending(UsBehaviour *self, bool success, uint64_t byte_count) {
    (void)success;
    (void)byte_count;
    if (state_of(self->client, self->object)->resends) {
        us_request_serialization(self);
    }
}

static const char *const method_words[] = {"A",       "B",    "Fast",   "Quick",    "Tick",
                                           "Recurse", "Echo", "Repeat", "Multiply", NULL};
static const UsMethod methods[] = {
    {"A", ignore_call, .rate = 3},
    {"B", ignore_call, .rate = US_DEFAULT_RATE},
    {"Fast", ignore_call, .rate = 100},
    {"Quick", ignore_call, .rate = 100},
    {"Tick", .run = tick},
    {"Recurse", recurse, .rate = 1},
    {"Echo", echo_twice, .rate = 1},
    {"Repeat", .run = repeat},
    {"Multiply", .run = multiply},
};

static const UsField fields[] = {{"value", {.type = US_INT32}},
                                 {"bytes", {US_UINT8, true, .data = ""}}};

#define SCRIPT(mode)                                                                               \
    "Probe", (mode), fields, US_COUNT(fields), methods, US_COUNT(methods), sizeof(ProbeState),     \
        .update = update, .on_ownership_request = approve,                                         \
        .on_ownership_transferred = ignore_player, .on_pre_serialization = before_sending,         \
        .on_post_serialization = after_sending, .on_field_changed = ignore_field,                  \
        .on_deserialization = ignore, .on_pickup = ignore, .on_drop = ignore,                      \
        .on_pickup_use_down = ignore, .on_pickup_use_up = ignore

static const UsScript manual = {SCRIPT(US_SYNC_MANUAL),
                                .start = ignore,
                                .on_player_joined = ignore_player,
                                .on_player_left = ignore_player,
                                .on_player_suspend_changed = ignore_player,
                                .on_master_transferred = ignore_player};
static const UsScript continuous = {SCRIPT(US_SYNC_CONTINUOUS)};

static const UsObject objects[] = {{"room/box", BOX, 1, US_NOT_A_PICKUP},
                                   {"room/dial", DIAL, 1, US_NOT_A_PICKUP},
                                   {"room/cup", CUP, 1, US_SYNCED_PICKUP}};
static const UsPlacement placements[] = {
    {&manual, .object = BOX}, {&continuous, .object = DIAL}, {&continuous, .object = CUP}};
static const UsLayout layout = {objects, 3, placements, .behaviour_count = 3};

// The vocabulary.

static UsValue bytes(UsClient *client, int64_t count) {
    return count < 0 ? (UsValue){US_UINT8, true, .data = NULL}
                     : (UsValue){US_UINT8, true, .count = (uint32_t)count,
                                 .data = us_alloc(us_arena(client), (size_t)count)};
}

static void send(UsClient *client, const UsArg *args) {
    const UsValue payload = bytes(client, args[3].number);
    for (int64_t i = 0; i < (args[2].given ? args[2].number : 1); i++) {
        us_send_event(us_behaviour(client, BOX), (UsEventTarget)args[1].number,
                      (uint32_t)args[0].number, &payload, 1);
    }
}

static void after(UsClient *client, const UsArg *args) {
    us_call_delayed(us_behaviour(client, BOX), (uint32_t)args[1].number, args[0].number);
}

static void publish(UsClient *client, int64_t object, uint32_t field, UsValue value) {
    UsBehaviour *self = us_behaviour(client, (uint32_t)object);
    us_set_field(self, field, value);
    if (object == BOX) {
        us_request_serialization(self);
    }
}

static void write_value(UsClient *client, const UsArg *args) {
    publish(client, args[0].number, VALUE, us_int((int32_t)args[1].number));
}

static void fill(UsClient *client, const UsArg *args) {
    publish(client, args[0].number, BYTES, bytes(client, args[1].number));
}

static void claim(UsClient *client, const UsArg *args) {
    us_set_owner(client, (uint32_t)args[0].number,
                 args[1].given ? us_player_in_seat(client, (uint32_t)args[1].number)
                               : us_local_player(client));
}

static void refuse(UsClient *client, const UsArg *args) {
    state_of(client, args[0].number)->refuses = true;
}

static void resend(UsClient *client, const UsArg *args) {
    state_of(client, args[0].number)->resends = true;
}

static void halt(UsClient *client, const UsArg *args) {
    us_halt(us_behaviour(client, (uint32_t)args[0].number), "told to");
}

static void want_updates(UsClient *client, const UsArg *args) {
    state_of(client, BOX)->updates_wanted = args[0].number;
    us_request_update(us_behaviour(client, BOX));
}

static void take_note(UsClient *client, const UsArg *args) {
    state_of(client, BOX)->note = args[0].text;
}

static void on_tick(UsClient *client, const UsArg *args) {
    state_of(client, BOX)->on_tick = args[0].data;
}

static void before_send(UsClient *client, const UsArg *args) {
    state_of(client, args[0].number)->before_send = args[1].data;
}

static void grab(UsClient *client, const UsArg *args) {
    (void)args;
    us_grab(client, CUP);
}

// No script can make the platform inconsistent, so this reaches inside it.
static const char *const fault_words[] = {"belief", "request", "master", "ask", "record", NULL};

static void corrupt(UsClient *client, const UsArg *args) {
    Record *record = &client->sim->server.records[BOX];
    switch (args[0].number) {
    case 0: client->beliefs[BOX].owner = client->player; break;
    case 1: client->beliefs[BOX].open_requests++; break;
    case 2: client->master = client->player; break;
    case 3: record->open_ask = 1; break;
    default: record->owner = client->sim->visits.items[0]->player; break;
    }
}

static const char *const target_words[] = {"all", "owner", "others", "self", NULL};

// clang-format off
#define OBJECT {"OBJECT", .type = US_PARAM_OBJECT}
#define METHOD {"METHOD", US_PARAM_CHOICE, .words = method_words}
#define OPTION(word) {"N", US_PARAM_INT, .optional = true, .keyword = (word)}
// clang-format on

static const UsAction actions[] = {
    {"send",
     {METHOD, {"TO", US_PARAM_CHOICE, .words = target_words}, OPTION("times"), OPTION("bytes")},
     .perform = send},
    {"after", {{"DURATION", .type = US_PARAM_DURATION}, METHOD}, .perform = after},
    {"write", {OBJECT, US_INT_VALUE}, .perform = write_value},
    {"fill", {OBJECT, US_INT_VALUE}, .perform = fill}, // -1 for a null array.
    {"claim", {OBJECT, {"PLAYER", US_PARAM_PLAYER, true, .keyword = "for"}}, .perform = claim},
    {"refuse", {OBJECT}, .perform = refuse},
    {"resend", {OBJECT}, .perform = resend},
    {"halt", {OBJECT}, .perform = halt},
    {"updates", {US_INT_VALUE}, .perform = want_updates},
    {"note", {{"TEXT", .type = US_PARAM_TEXT}}, .perform = take_note},
    {"on-tick", {{"ACTION", .type = US_PARAM_ACTION}}, .perform = on_tick},
    {"before-send", {OBJECT, {"ACTION", .type = US_PARAM_ACTION}}, .perform = before_send},
    {"corrupt", {{"WHAT", US_PARAM_CHOICE, .words = fault_words}}, .perform = corrupt},
    {"grab", .perform = grab, .obstacle = hand_must_be_empty},
    HAND_ACTIONS(false),
};

static UsValue value(UsClient *client, const UsArg *args) {
    return us_behaviour(client, (uint32_t)args[0].number)->fields[VALUE];
}

static UsValue cup_x(UsClient *client, const UsArg *args) {
    (void)args;
    return us_float(us_pickup_position(client, CUP).x);
}

static UsValue clogged(UsClient *client, const UsArg *args) {
    (void)args;
    return us_bool(us_is_clogged(client));
}

static UsValue queued(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int((int32_t)us_all_queued_events(client));
}

static UsValue id(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int((int32_t)us_player_id(client, us_local_player(client)));
}

static UsValue note(UsClient *client, const UsArg *args) {
    (void)args;
    return us_string(state_of(client, BOX)->note);
}

static const UsObservable observables[] = {
    {"value", {OBJECT}, US_INT_VALUE, .read = value},
    {"x", .value = {"X", .type = US_PARAM_FLOAT}, .read = cup_x},
    {"clogged", .value = US_BOOL_VALUE, .read = clogged},
    {"queued", .value = US_INT_VALUE, .read = queued},
    {"id", .value = US_INT_VALUE, .read = id},
    {"note", .value = {"TEXT", .type = US_PARAM_TEXT}, .read = note},
};

static void *begin_checks(UsJudge *judge) {
    return judge;
}

static void check_nothing(void *state, const UsObservation *seen) {
    (void)state;
    (void)seen;
}

const UsModel probe_model = {.name = "probe",
                             .layout = &layout,
                             .actions = actions,
                             .action_count = US_COUNT(actions),
                             .observables = observables,
                             .observable_count = US_COUNT(observables),
                             .checker = {begin_checks, check_nothing}};
