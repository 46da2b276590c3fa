// What a behaviour asks of the network: sends of its variables, and network events.
#include "model/udon/externs/scene.h"

#include "model/udon/engine/callbacks.h"
#include "model/udon/engine/trail.h"
#include "model/udon/link/wire.h"

#include <assert.h>

enum {
    PARAMETERS_MAX = 8
};

void count_network_call(UdonCall *call) {
    const LinkedProgram *program = caller(call)->program;
    uint32_t index = 0;
    while (program->network_calls.items[index] != udon_call_site(call)) {
        index++;
        assert(index < program->network_calls.count);
    }
    if (program->first_call_probe != UNITY_NONE) {
        us_count_probe(caller_engine(call)->client, program->first_call_probe + index);
    }
}

static UdonValue request_serialization(UdonCall *call) {
    count_network_call(call);
    const Behaviour *target = arg_callee(call);
    if (target->placed != NULL) {
        trail_show_request(call, target);
        us_request_serialization(target->placed);
    }
    return udon_null();
}

static void show_bad_event(UdonCall *call, const Behaviour *target, const char *why) {
    const Behaviour *sender = caller(call);
    UsArena *arena = sender->engine->arena;
    const char *name = arg_text(call, 2);
    const UdonCause doubt = udon_data_cause(call->mark);
    if (doubt != 0) {
        udon_cannot_answer_for(call, doubt);
    }
    const char *const texts[] = {
        us_format(arena, "%s: %s", sender->program->source->name, name),
        us_format(arena, "%s sends the network event \"%s\" to %s, but %s",
                  behaviour_linked(sender)->label, name,
                  target == sender ? "itself" : behaviour_linked(target)->label, why)};
    const CallStack stack = trail_read_stack(call);
    trail_show_fault(sender, &stack);
    behaviour_show(sender, SHOWN_BAD_EVENT, texts, US_COUNT(texts));
}

static void refuse_event(UdonCall *call, const Behaviour *target, const char *why) {
    show_bad_event(call, target, why);
    us_log_error(behaviour_voice(caller(call)), why);
}

_Noreturn static void refuse_arguments(UdonCall *call, const Behaviour *target, const char *why) {
    show_bad_event(call, target, why);
    udon_throw(call, "ArgumentException", "%s", why);
}

static void send_with_parameters(UdonCall *call, Behaviour *target, uint32_t method) {
    const LinkedProgram *program = target->program;
    const UdonProgramCallable *callable = program->methods.items[method].callable;
    const uint32_t count = call->count - 3;
    UsValue args[PARAMETERS_MAX];
    if (count != callable->parameters.count || count > PARAMETERS_MAX) {
        refuse_arguments(call, target, "the method takes another number of parameters");
    }
    for (uint32_t i = 0; i < count; i++) {
        const UdonType *type =
            program->variables[callable->parameters.items[i] - program->source->symbols.items].type;
        UdonValue value = call->args[3 + i];
        if (wire_type(type) == US_NOTHING || udon_kind(value) == UDON_OPAQUE) {
            udon_cannot_answer(call, "an argument is of a type that the simulator cannot send");
        }
        if (!udon_fit(type, &value)) {
            refuse_arguments(call, target, "an argument is not of its parameter's type");
        }
        args[i] = to_wire(target->engine->arena, type, value);
        args[i].tag = udon_data_cause(behaviour_mark(caller(call), call->slots[3 + i]));
    }
    us_send_event(target->placed, (UsEventTarget)call->args[1].integer, method, args, count);
}

// A method without [NetworkCallable] is called on every behaviour of the object that has it.
static void send_legacy(UdonCall *call, const Behaviour *target) {
    const Engine *engine = target->engine;
    const UnityIndexes components = engine_object(engine, target->object)->components;
    for (uint32_t i = 0; i < components.count; i++) {
        const Behaviour *behaviour = engine_behaviour(engine, components.items[i]);
        const uint32_t method =
            behaviour != NULL ? look_up_name(behaviour, call->args[2])->method : UNITY_NONE;
        if (method != UNITY_NONE && behaviour->placed != NULL &&
            behaviour_linked(behaviour)->saved->sync != UDON_SCENE_SYNC_NONE &&
            behaviour->program->methods.items[method].callable == NULL &&
            method_rate(&behaviour->program->methods.items[method]) > 0) {
            us_send_event(behaviour->placed, (UsEventTarget)call->args[1].integer, method, NULL, 0);
        }
    }
}

static UdonValue send_network_event(UdonCall *call) {
    count_network_call(call);
    Behaviour *target = arg_callee(call);
    const uint32_t method = look_up_name(target, call->args[2])->method;
    if (target->program == NULL) {
        return udon_null();
    }
    if (target->placed == NULL || (uint64_t)call->args[1].integer > US_TO_SELF) {
        udon_cannot_answer(call, "what VRChat does with an event for this target is not known");
    }
    if (behaviour_linked(target)->saved->sync == UDON_SCENE_SYNC_NONE) {
        refuse_event(call, target, "a behaviour whose sync mode is None takes no network events");
    } else if (method == UNITY_NONE) {
        refuse_event(call, target, "there is no public method of that name");
    } else if (target->program->methods.items[method].callable != NULL) {
        send_with_parameters(call, target, method);
    } else if (method_rate(&target->program->methods.items[method]) == 0) {
        refuse_event(call, target, "a name that starts with an underscore needs [NetworkCallable]");
    } else if (call->count > 3) {
        refuse_arguments(call, target, "no method of that name is marked [NetworkCallable]");
    } else {
        send_legacy(call, target);
    }
    return udon_null();
}

static UsPlayer network_caller(const UdonCall *call) {
    return us_calling_player(caller_engine(call)->client);
}

static UdonValue calling_player(UdonCall *call) {
    return player_handle(network_caller(call));
}

static UdonValue in_network_call(UdonCall *call) {
    return udon_bool(network_caller(call) != US_NOBODY);
}

static UdonValue queued_events(UdonCall *call) {
    if (call->count == 0) {
        return udon_int(us_all_queued_events(caller_engine(call)->client));
    }
    const Behaviour *target = arg_callee(call);
    const uint32_t method = look_up_name(target, call->args[1])->method;
    return udon_int(target->placed != NULL && method != UNITY_NONE
                        ? us_queued_events(target->placed, method)
                        : 0);
}

#define SENDS .effects = UDON_POLLS, .needs = NEEDS_PROBE

static const UdonRow behaviour_rows[] = {
    {"RequestSerialization", ".", .run = request_serialization, SENDS},
    {"SendCustomNetworkEvent", ".es*", .run = send_network_event, SENDS},
};

static const UdonRow calling_rows[] = {
    {"SendCustomNetworkEvent", "ees*", .run = send_network_event, SENDS},
    {"get_CallingPlayer", "", .run = calling_player},
    {"get_InNetworkCall", "", .run = in_network_call},
    {"GetQueuedEvents", "es", .run = queued_events, .effects = UDON_POLLS},
    {"GetAllQueuedEvents", "", .run = queued_events, .effects = UDON_POLLS},
};

const UdonTable network_event_tables[] = {
    {"VRCUdonCommonInterfacesIUdonEventReceiver", UDON_ROWS(behaviour_rows)},
    {"VRCSDK3UdonNetworkCallingNetworkCalling", UDON_ROWS(calling_rows)},
    {0}};
