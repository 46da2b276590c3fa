// A button that counts everyone's clicks. Written the usual way it loses some; with the setting
// `ask-owner` on, it does not.
#include <udonsim/model.h>

enum {
    COUNT
}; // Synced fields.
enum {
    ADD_ONE
}; // Methods.
enum {
    ASK_OWNER
}; // Settings.
enum {
    NO_CLICK_LOST
}; // Properties.

// The script, as it would be in Udon.

static void add_one(UsBehaviour *self, const UsCall *call) {
    (void)call;
    us_set_field(self, COUNT, us_int((int32_t)self->fields[COUNT].integer + 1));
    us_request_serialization(self);
}

static void click(UsClient *client, const UsArg *args) {
    (void)args;
    UsBehaviour *self = us_behaviour(client, 0);
    if (self->settings[ASK_OWNER] != 0) {
        us_send_event(self, US_TO_OWNER, ADD_ONE, NULL, 0);
    } else {
        us_set_owner(client, self->object, us_local_player(client));
        us_call(self, ADD_ONE, NULL, 0);
    }
}

static UsValue count(UsClient *client, const UsArg *args) {
    (void)args;
    return us_behaviour(client, 0)->fields[COUNT];
}

// The checker, which sees only observations.

typedef struct Clicks {
    UsJudge *judge;
    int32_t made;
    bool someone_went_away; // They may have taken a click with them, whatever the script does.
} Clicks;

static void *begin(UsJudge *judge) {
    return us_copy(judge->arena, &(Clicks){.judge = judge}, sizeof(Clicks));
}

static void observe(void *state, const UsObservation *seen) {
    Clicks *clicks = state;
    clicks->made += seen->kind == US_SEEN_ACTION && seen->what == US_MODEL_ACTION(0);
    clicks->someone_went_away |= seen->kind == US_SEEN_GONE || seen->kind == US_SEEN_SUSPENDED;
    if (seen->kind == US_SEEN_FINAL && seen->owner == seen->player && !clicks->someone_went_away) {
        const int32_t counted = (int32_t)seen->fields[COUNT].integer;
        US_CHECK(clicks->judge, NO_CLICK_LOST, counted == clicks->made,
                 "There were %d clicks, but the owner counts %d.", clicks->made, counted);
    }
}

// The tables.

static const UsField fields[] = {[COUNT] = {"count", {.type = US_INT32}}};
static const UsMethod methods[] = {[ADD_ONE] = {"AddOne", add_one, .rate = US_DEFAULT_RATE}};
static const UsScript script = {"Counter", US_SYNC_MANUAL,
                                fields,    US_COUNT(fields),
                                methods,   .method_count = US_COUNT(methods)};
static const UsObject object = {"counter", .behaviour_count = 1};
static const UsPlacement placement = {.script = &script};
static const UsLayout layout = {&object, 1, &placement, .behaviour_count = 1};

static const UsAction actions[] = {
    {"click", .perform = click, .weight = 1, .about = "Press the button"}};
static const UsObservable observables[] = {
    {"count", .value = US_INT_VALUE, count, .about = "The count that this player sees"}};
static const UsSetting settings[] = {[ASK_OWNER] = {"ask-owner", US_SETTING_SWITCH, .max = 1,
                                                    .about = "Let the owner do the adding"}};
static const UsProperty properties[] = {
    [NO_CLICK_LOST] = {"no-click-lost", US_EVENTUALLY,
                       .sentence = "If nobody leaves or sleeps, the owner counts every click."}};

const UsModel counter_model = {
    .name = "counter",
    .about = "A shared click counter",
    .layout = &layout,
    .actions = actions,
    .action_count = US_COUNT(actions),
    .observables = observables,
    .observable_count = US_COUNT(observables),
    .settings = settings,
    .setting_count = US_COUNT(settings),
    .properties = properties,
    .property_count = US_COUNT(properties),
    .checker = {begin, observe},
};
