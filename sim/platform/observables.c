// What can be seen of any client in any model.
#include "sim/platform/platform.h"
#include "sim/platform/vocabulary.h"

UsArena *us_observing_arena(const UsClient *client) {
    return client->sim->observing_arena != NULL ? client->sim->observing_arena : client->sim->arena;
}

UsValue us_read_observable(UsClient *client, const UsObservable *observable, const UsArg *args,
                           UsArena *scratch) {
    Sim *sim = client->sim;
    const size_t bytes_handed = sim->arena->bytes_handed;
    sim->observing_arena = scratch;
    const UsValue value = observable->read(client, args);
    sim->observing_arena = NULL;
    sim->arena->bytes_handed = bytes_handed;
    return value;
}

static UsValue owner(UsClient *client, const UsArg *args) {
    return us_string(us_player_name(client, us_owner(client, (uint32_t)args[0].number)));
}

static UsValue master(UsClient *client, const UsArg *args) {
    (void)args;
    return us_string(us_player_name(client, client->master));
}

static UsValue warnings(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int((int32_t)client->warnings);
}

static UsValue errors(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int((int32_t)client->errors);
}

static UsValue halted(UsClient *client, const UsArg *args) {
    const BehaviourSpan behaviours =
        args[0].given ? behaviours_on(client, (uint32_t)args[0].number) : all_behaviours(client);
    bool any = false;
    for (const SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end;
         behaviour++) {
        any |= behaviour->self.halted;
    }
    return us_bool(any);
}

static UsValue packets_sent(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int((int32_t)client->packets_sent);
}

static UsValue packets_received(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int((int32_t)client->packets_received);
}

#define ANY_OBJECT                                                                                 \
    { "OBJECT", US_PARAM_OBJECT, .optional = true }
#define PLAYER_VALUE                                                                               \
    { "PLAYER", .type = US_PARAM_PLAYER }

const UsObservable us_platform_observables[US_PLATFORM_OBSERVABLE_COUNT] = {
    {"owner",
     {ANY_OBJECT},
     PLAYER_VALUE,
     owner,
     .about = "Whom this player believes the owner; of the first object if none is named"},
    {"master", .value = PLAYER_VALUE, master, .about = "Whom this player believes the master"},
    {"warnings", .value = US_INT_VALUE, warnings, .about = "Warnings logged since joining"},
    {"errors", .value = US_INT_VALUE, errors, .about = "Errors logged; a halt is not one"},
    {"halted",
     {ANY_OBJECT},
     US_BOOL_VALUE,
     halted,
     .about = "Whether a behaviour has halted, on that object or on any"},
    {"packets-sent", .value = US_INT_VALUE, packets_sent,
     .about = "Packets sent, whether or not the server took them"},
    {"packets-received", .value = US_INT_VALUE, packets_received, .about = "Packets applied"},
};
