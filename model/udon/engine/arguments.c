#include "model/udon/engine/arguments.h"

#include "model/udon/engine/host.h"

UdonValue api_handle(UdonCall *call, uint32_t index) {
    const UdonValue value = call->args[index];
    const HandleKind kind = handle_kind(value);
    if (value.type == NULL) {
        udon_throw_null_reference(call);
    }
    if (kind == HANDLE_NONE || kind == HANDLE_THIS) {
        udon_unsupported(call, "the simulator does not know what is in this object");
    }
    if (kind != HANDLE_PLAYER && !engine_is_valid(caller_engine(call), value)) {
        udon_throw(call, "NullReferenceException", "the object has been destroyed");
    }
    return value;
}

static _Noreturn void refuse(UdonCall *call, UdonValue value) {
    if (handle_kind(value) == HANDLE_MISSING) {
        udon_unsupported(call, "it refers into %s, a prefab or model that could not be read",
                         engine_object(caller_engine(call), value.handle.index)->path);
    }
    udon_unsupported(call, "it refers to an asset that the simulator has not loaded");
}

uint32_t api_component(UdonCall *call, uint32_t index) {
    const UdonValue value = api_handle(call, index);
    if (value.handle.kind != HANDLE_COMPONENT) {
        refuse(call, value);
    }
    return value.handle.index;
}

uint32_t api_component_of_kind(UdonCall *call, uint32_t index, UnityComponentKind kind) {
    const uint32_t component = api_component(call, index);
    const SavedComponent *saved = engine_component(caller_engine(call), component)->saved;
    if (saved->kind != kind) {
        udon_unsupported(call, "it is given a %s, which the simulator did not expect", saved->type);
    }
    return component;
}

uint32_t api_object(UdonCall *call, uint32_t index) {
    const UdonValue value = api_handle(call, index);
    return value.handle.kind == HANDLE_OBJECT
               ? value.handle.index
               : engine_component(caller_engine(call), api_component(call, index))->object;
}

uint32_t api_object_or_none(UdonCall *call, uint32_t index) {
    return engine_is_valid(caller_engine(call), call->args[index]) ? api_object(call, index)
                                                                   : UNITY_NONE;
}

UsPlayer api_player_or_nobody(UdonCall *call, uint32_t index) {
    const UdonValue value = call->args[index];
    return handle_kind(value) == HANDLE_PLAYER && engine_is_valid(caller_engine(call), value)
               ? value.handle.index
               : US_NOBODY;
}

UsPlayer api_player(UdonCall *call, uint32_t index) {
    const UsPlayer player = api_player_or_nobody(call, index);
    if (player == US_NOBODY) {
        udon_throw(call, "NullReferenceException", "the player %s",
                   call->args[index].type == NULL ? "is null" : "has left");
    }
    return player;
}

const char *api_text(UdonCall *call, uint32_t index) {
    const UdonValue value = call->args[index];
    return udon_kind(value) == UDON_STRING ? udon_to_utf8(call->machine->arena, value) : "";
}

UsTime api_delay(float seconds) {
    const double delay_us = (double)seconds * US_SECOND + 0.5;
    return !(delay_us > 0) ? 0 : delay_us < US_DAY ? (UsTime)delay_us : US_DAY;
}

UdonValue api_resume(UdonCall *call) {
    if (actor_is_left_out(api_caller(call))) {
        udon_unsupported(call, "it depends on a behaviour that is left out");
    }
    return udon_null();
}

UdonValue api_do_nothing(UdonCall *call) {
    if (call->external->has_instance && udon_kind(call->args[0]) != UDON_OPAQUE &&
        !us_ends_with(call->external->owner->name, "Module")) {
        api_handle(call, 0);
    }
    return udon_null();
}

UdonValue api_default(UdonCall *call) {
    api_do_nothing(call);
    return call->external->result != NULL ? udon_default(call->external->result) : udon_null();
}

UdonValue api_new_thing(UdonCall *call) {
    return engine_new_thing(caller_engine(call), call->external->result);
}
