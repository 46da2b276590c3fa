#include "model/udon/engine/arguments.h"

#include "model/udon/engine/host.h"
#include "model/udon/engine/members.h"
#include "model/udon/link/assets.h"

const UdonCaveat only_seen_or_heard = {.fidelity = UDON_INERT};

static const char unread[] = "it is given an object that the simulator could not read";

// Returns whether anything is known of its inside.
static bool must_exist(UdonCall *call, uint32_t index) {
    const UdonValue value = call->args[index];
    const HandleKind kind = handle_kind(value);
    if (value.type == NULL) {
        udon_throw_null_reference(call);
    }
    if (kind != HANDLE_PLAYER && !engine_is_valid(caller_engine(call), value)) {
        udon_throw(call, "NullReferenceException", "the object has been destroyed");
    }
    return kind != HANDLE_NONE && kind != HANDLE_THIS && kind != HANDLE_MISSING;
}

UdonValue arg_handle(UdonCall *call, uint32_t index) {
    const UdonValue value = call->args[index];
    if (must_exist(call, index)) {
        return value;
    }
    if (handle_kind(value) == HANDLE_MISSING) {
        udon_cannot_answer_for(call,
                               engine_object(caller_engine(call), value.handle.index)->absence);
    }
    udon_cannot_answer(call, unread);
}

uint32_t arg_component(UdonCall *call, uint32_t index) {
    const UdonValue value = arg_handle(call, index);
    if (value.handle.kind != HANDLE_COMPONENT) {
        udon_cannot_answer(call, unread);
    }
    return value.handle.index;
}

uint32_t arg_component_of_kind(UdonCall *call, uint32_t index, UnityComponentKind kind) {
    const uint32_t component = arg_component(call, index);
    if (engine_component(caller_engine(call), component)->saved->kind != kind) {
        udon_cannot_answer(call, "it is given a component of an unexpected class");
    }
    return component;
}

uint32_t arg_object(UdonCall *call, uint32_t index) {
    const UdonValue value = arg_handle(call, index);
    return value.handle.kind == HANDLE_OBJECT
               ? value.handle.index
               : engine_component(caller_engine(call), arg_component(call, index))->object;
}

uint32_t arg_object_or_none(UdonCall *call, uint32_t index) {
    return engine_is_valid(caller_engine(call), call->args[index]) ? arg_object(call, index)
                                                                   : UNITY_NONE;
}

UsPlayer arg_player_or_nobody(UdonCall *call, uint32_t index) {
    const UdonValue value = call->args[index];
    if (udon_kind(value) == UDON_OPAQUE) {
        udon_cannot_answer(call, unread);
    }
    return handle_kind(value) == HANDLE_PLAYER && engine_is_valid(caller_engine(call), value)
               ? value.handle.index
               : US_NOBODY;
}

UsPlayer arg_player(UdonCall *call, uint32_t index) {
    const UsPlayer player = arg_player_or_nobody(call, index);
    if (player != US_NOBODY) {
        return player;
    }
    if (index == 0 && call->args[0].type == NULL) {
        udon_throw_null_reference(call);
    }
    udon_throw(call, "NullReferenceException", "the player %s",
               call->args[index].type == NULL ? "is null" : "has left");
}

const char *arg_text(UdonCall *call, uint32_t index) {
    const UdonValue value = call->args[index];
    return udon_kind(value) == UDON_STRING ? udon_to_utf8(call->machine->arena, value) : "";
}

int32_t arg_name_id(UdonCall *call, uint32_t index) {
    const UdonValue name = call->args[index];
    return udon_kind(name) == UDON_INT32 ? (int32_t)name.integer : name_id(arg_text(call, index));
}

UdonValue name_to_id(UdonCall *call) {
    return udon_int(arg_name_id(call, 0));
}

UsTime delay_of(float seconds) {
    const double delay_us = (double)seconds * US_SECOND + 0.5;
    return !(delay_us > 0) ? 0 : delay_us < US_DAY ? (UsTime)delay_us : US_DAY;
}

UdonValue number_result(const UdonCall *call, double number) {
    const UdonKind kind = call->external->result->kind;
    return kind == UDON_DOUBLE   ? udon_double(number)
           : kind == UDON_SINGLE ? udon_single(number)
                                 : udon_integer(kind, udon_truncate(number));
}

UdonValue do_nothing(UdonCall *call) {
    if (call->external->has_instance) {
        must_exist(call, 0);
    }
    return udon_null();
}

UdonValue give_default(UdonCall *call) {
    do_nothing(call);
    return call->external->result != NULL ? udon_default(call->external->result) : udon_null();
}

UdonValue construct(UdonCall *call) {
    return engine_new_object(caller_engine(call), call->external->result, NULL, 0);
}

static UdonValue holder_of(UdonCall *call) {
    const UdonValue holder = arg_handle(call, 0);
    if (holder.handle.kind == HANDLE_OBJECT) {
        udon_cannot_answer(call, "a GameObject has no such member");
    }
    return holder;
}

// Unity's properties copy an array on the way in and on the way out.
static UdonValue own_copy(UdonCall *call, UdonValue value) {
    if (udon_kind(value) != UDON_ARRAY) {
        return value;
    }
    udon_reserve(call, value.array.length * (int64_t)udon_element_size(value.type->element));
    return udon_clone(&(UdonCloner){.arena = call->machine->arena}, value);
}

UdonValue store_member(UdonCall *call, uint64_t key, UdonValue value) {
    const UdonValue holder = holder_of(call);
    member_set(caller_engine(call), holder, key, own_copy(call, value));
    return udon_null();
}

UdonValue set_member(UdonCall *call) {
    return store_member(call, call->external->property_key, call->args[1]);
}

UdonValue get_member(UdonCall *call) {
    const UdonExtern *external = call->external;
    const MemberName name = {udon_property_name(external), external->property_key,
                             external->row->data};
    UdonValue value;
    if (member_get(caller_engine(call), holder_of(call), name, external->result, &value)) {
        return own_copy(call, value);
    }
    if (call->variant != AT_ZERO) {
        udon_cannot_answer(call, "its value is not saved in the scene, and no script has set it");
    }
    return udon_default(external->result);
}

UdonValue get_struct_member(UdonCall *call) {
    if (udon_kind(call->args[0]) == UDON_OPAQUE && udon_data_cause(call->mark) != 0) {
        udon_cannot_answer(call, unread);
    }
    const UdonValue *member =
        handle_kind(call->args[0]) == HANDLE_RUNTIME
            ? member_find(caller_engine(call), call->args[0], call->external->property_key)
            : NULL;
    UdonValue value = member != NULL ? *member : udon_null();
    return udon_fit(call->external->result, &value) ? value : udon_default(call->external->result);
}
