// UdonBehaviour: calling another's events, near and far, and reading and writing its variables.
#include "model/udon/engine/arguments.h"

#include "model/udon/engine/callbacks.h"
#include "model/udon/link/wire.h"

enum {
    PARAMETERS_MAX = 8
};

static Actor *target_of(UdonCall *call) {
    return engine_actor(caller_engine(call),
                        api_component_of_kind(call, 0, UNITY_KIND_UDON_BEHAVIOUR));
}

// Most names are constants, so the engine remembers what each string's characters were found to
// mean.
static const KnownName *look_up(const Actor *target, UdonValue name) {
    static const KnownName nothing = {.method = UNITY_NONE};
    const LinkedProgram *program = target->program;
    if (program == NULL || name.type == NULL) {
        return &nothing;
    }
    const uint64_t hash = us_mix((uintptr_t)name.string.chars + (uintptr_t)program);
    KnownName *known = &target->engine->known_names[hash % ENGINE_KNOWN_NAMES];
    if (known->program != program || known->name.chars != name.string.chars ||
        known->name.length != name.string.length) {
        *known = (KnownName){program, name.string, program_variable(program, name),
                             program_method(program, name)};
    }
    return known;
}

static uint32_t method_named(const Actor *target, UdonValue name) {
    return look_up(target, name)->method;
}

static UdonValue send_custom_event(UdonCall *call) {
    Actor *target = target_of(call);
    const uint32_t method = method_named(target, call->args[1]);
    if (call->machine->depth >= UDON_NESTING_MAX / 2) {
        udon_stop(call, UDON_TOO_DEEP, "events call each other without end");
    }
    if (method != UNITY_NONE) {
        gaps_guess(target, actor_guess(api_caller(call)));
        actor_call(target, method);
    }
    return api_resume(call);
}

static UdonValue send_delayed(UdonCall *call) {
    Actor *target = target_of(call);
    const uint32_t method = method_named(target, call->args[1]);
    const UsTime delay = udon_kind(call->args[2]) == UDON_SINGLE
                             ? api_delay(call->args[2].single)
                             : call->args[2].integer * us_frame_period(target->engine->client);
    if (method != UNITY_NONE && actor_can_run(target)) {
        actor_call_later(target, method, delay);
    }
    return udon_null();
}

static UdonValue interact(UdonCall *call) {
    actor_raise(target_of(call), EVENT_INTERACT, udon_null());
    return api_resume(call);
}

static const LinkedVariable *variable_named(const Actor *target, UdonValue name) {
    return look_up(target, name)->variable;
}

static _Noreturn void depend_on(UdonCall *call, const Actor *target) {
    udon_unsupported(call, "it depends on %s, which is left out", actor_behaviour(target)->label);
}

// UdonSharp finds a script's class through constants, which hold even for one that is left out.
static UdonValue get_variable(UdonCall *call) {
    Actor *target = target_of(call);
    const LinkedVariable *variable = variable_named(target, call->args[1]);
    const bool wants_type = call->variant == 1;
    if (actor_is_left_out(target) &&
        (variable != NULL ? !wants_type && !us_starts_with(variable->name, "__refl_")
                          : target->program == NULL)) {
        depend_on(call, target);
    }
    if (variable == NULL) {
        return udon_null();
    }
    if (actor_guess(target) != NULL && !us_starts_with(variable->name, "__refl_")) {
        gaps_guess(api_caller(call), actor_guess(target));
    }
    return wants_type ? udon_pointer(UDON_TYPE, variable->type)
                      : actor_heap(target)[variable->slot];
}

static UdonValue set_variable(UdonCall *call) {
    Actor *target = target_of(call);
    const LinkedVariable *variable = variable_named(target, call->args[1]);
    UdonValue value = call->args[2];
    if (actor_is_left_out(target)) {
        gaps_hand_over(target, value);
    } else if (variable != NULL) {
        if (!udon_fit(variable->type, &value) && udon_kind(value) != UDON_OPAQUE) {
            udon_unsupported(call, "%s is a %s, and is given a %s", variable->name,
                             variable->type->name, value.type->name);
        }
        gaps_guess(target, actor_guess(api_caller(call)));
        actor_set(target, variable, value);
    }
    return api_resume(call);
}

static UdonValue request_serialization(UdonCall *call) {
    const Actor *target = target_of(call);
    if (target->placed != NULL) {
        us_request_serialization(target->placed);
    }
    return udon_null();
}

static void refuse_event(UdonCall *call, const Actor *target, const char *why) {
    const Actor *caller = api_caller(call);
    UsArena *arena = caller->engine->arena;
    const char *name = api_text(call, 2);
    actor_show(caller, SHOWN_BAD_EVENT,
               us_format(arena, "%s: %s", caller->program->source->name, name),
               us_format(arena, "%s sends the network event \"%s\" to %s, but %s",
                         actor_behaviour(caller)->label, name,
                         target == caller ? "itself" : actor_behaviour(target)->label, why));
    us_log_error(caller->placed != NULL ? caller->placed : caller->engine->director, why);
}

static void send_with_parameters(UdonCall *call, Actor *target, uint32_t method) {
    const LinkedProgram *program = target->program;
    const UdonProgramCallable *callable = program->methods.items[method].callable;
    const uint32_t count = call->count - 3;
    UsValue args[PARAMETERS_MAX];
    if (count != callable->parameters.count || count > PARAMETERS_MAX) {
        refuse_event(call, target, "the method takes another number of parameters");
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const UdonType *type =
            program->variables[callable->parameters.items[i] - program->source->symbols.items].type;
        UdonValue value = call->args[3 + i];
        if (wire_type(type) == US_NOTHING || udon_kind(value) == UDON_OPAQUE) {
            udon_unsupported(call, "the simulator cannot send a %s", type->name);
        }
        if (!udon_fit(type, &value)) {
            refuse_event(call, target, "an argument is not of its parameter's type");
            return;
        }
        args[i] = to_wire(target->engine->arena, type, value);
    }
    us_send_event(target->placed, (UsEventTarget)call->args[1].integer, method, args, count);
}

// A method without [NetworkCallable] is called on every behaviour of the object that has it.
static bool send_legacy(UdonCall *call, const Actor *target) {
    const Engine *engine = target->engine;
    const UnityIndexes components = engine_object(engine, target->object)->components;
    bool is_taken = false;
    for (uint32_t i = 0; i < components.count; i++) {
        const Actor *actor = engine_actor(engine, components.items[i]);
        const uint32_t method = actor != NULL ? method_named(actor, call->args[2]) : UNITY_NONE;
        is_taken |= actor != NULL && actor_is_left_out(actor);
        if (method != UNITY_NONE && actor->placed != NULL &&
            actor_behaviour(actor)->saved->sync != UDON_SCENE_SYNC_NONE &&
            actor->program->methods.items[method].callable == NULL &&
            method_rate(&actor->program->methods.items[method]) > 0) {
            is_taken = true;
            us_send_event(actor->placed, (UsEventTarget)call->args[1].integer, method, NULL, 0);
        }
    }
    return is_taken;
}

static UdonValue send_network_event(UdonCall *call) {
    Actor *target = target_of(call);
    const uint32_t method = method_named(target, call->args[2]);
    if (actor_is_left_out(target) || target->program == NULL) {
        return udon_null();
    }
    if (target->placed == NULL || (uint64_t)call->args[1].integer > US_TO_SELF) {
        udon_unsupported(call, "what VRChat does with an event for this target is not known");
    }
    if (actor_behaviour(target)->saved->sync == UDON_SCENE_SYNC_NONE) {
        refuse_event(call, target, "a behaviour whose sync mode is None takes no network events");
    } else if (method != UNITY_NONE && target->program->methods.items[method].callable != NULL) {
        send_with_parameters(call, target, method);
    } else if (call->count > 3) {
        refuse_event(call, target, "no method of that name is marked [NetworkCallable]");
    } else if (!send_legacy(call, target)) {
        refuse_event(call, target,
                     method == UNITY_NONE
                         ? "there is no public method of that name"
                         : "a name that starts with an underscore needs [NetworkCallable]");
    }
    return api_resume(call);
}

static UdonValue calling_player(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsPlayer player =
        engine->held_caller != US_NOBODY ? engine->held_caller : us_calling_player(engine->client);
    return call->variant == 0 ? player_handle(player) : udon_bool(player != US_NOBODY);
}

static UdonValue queued_events(UdonCall *call) {
    if (call->count == 0) {
        return udon_int(us_all_queued_events(caller_engine(call)->client));
    }
    const Actor *target = target_of(call);
    const uint32_t method = method_named(target, call->args[1]);
    return udon_int(target->placed != NULL && method != UNITY_NONE
                        ? us_queued_events(target->placed, method)
                        : 0);
}

bool api_behaviours(UdonExtern *external) {
    static const UdonMethod own[] = {
        {"SendCustomEvent", ".s", send_custom_event},
        {"SendCustomEventDelayedSeconds", ".sf?e", send_delayed},
        {"SendCustomEventDelayedFrames", ".si?e", send_delayed},
        {"SendCustomNetworkEvent", ".es*", send_network_event},
        {"GetProgramVariable GetProgramVariableType", ".s", get_variable},
        {"SetProgramVariable", ".so", set_variable},
        {"RequestSerialization", ".", request_serialization},
        {"Interact", ".", interact}};
    static const UdonMethod calling[] = {
        {"SendCustomNetworkEvent", "ees*", send_network_event},
        {"get_CallingPlayer get_InNetworkCall", "", calling_player},
        {"GetQueuedEvents GetAllQueuedEvents", "es|", queued_events}};
    if (api_owner_is(external, "VRCSDK3UdonNetworkCallingNetworkCalling")) {
        return UDON_BIND(external, calling);
    }
    return api_owner_is(external,
                        "VRCUdonCommonInterfacesIUdonEventReceiver VRCUdonUdonBehaviour") &&
           UDON_BIND(external, own);
}
