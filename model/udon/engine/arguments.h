// For the externs that need a scene: reading their arguments, and the functions that many rows
// share.
#ifndef MODEL_UDON_ENGINE_ARGUMENTS_H
#define MODEL_UDON_ENGINE_ARGUMENTS_H

#include "model/udon/engine/behaviour.h"

static inline Behaviour *caller(const UdonCall *call) {
    return call->self;
}

// These take an argument's index. They throw on null or a destroyed object, and cannot answer for a
// dummy or for what is inside something absent.
UdonValue arg_handle(UdonCall *call, uint32_t index);
uint32_t arg_component(UdonCall *call, uint32_t index);
uint32_t arg_component_of_kind(UdonCall *call, uint32_t index, UnityComponentKind kind);
uint32_t arg_object(UdonCall *call, uint32_t index); // Or a component's.
uint32_t arg_object_or_none(UdonCall *call, uint32_t index);
UsPlayer arg_player(UdonCall *call, uint32_t index); // Throws on one who has left, too.
UsPlayer arg_player_or_nobody(UdonCall *call, uint32_t index);
const char *arg_text(UdonCall *call, uint32_t index); // "" for null.
// The name of a shader's property or an animator's parameter, given as text or as its id.
int32_t arg_name_id(UdonCall *call, uint32_t index);
UdonValue name_to_id(UdonCall *call);

UsTime delay_of(float seconds); // From 0 to a day.
// As the extern's result, whichever kind of number that is.
UdonValue number_result(const UdonCall *call, double number);

// Their instance must still exist.
UdonValue do_nothing(UdonCall *call);
UdonValue give_default(UdonCall *call); // Zero, false or null.
UdonValue construct(UdonCall *call);    // An object with no members yet.

typedef enum FirstValue {
    AS_SAVED, // Under the property's name, or at the path that is the row's `data`.
    AT_ZERO   // Unity does not save it.
} FirstValue;

// A property that only holds what a script last set, or else its FirstValue.
UdonValue get_member(UdonCall *call);
UdonValue set_member(UdonCall *call);
// Stores a value on the call's instance, as set_member does.
UdonValue store_member(UdonCall *call, uint64_t key, UdonValue value);
// A member of a struct that the engine made. One that was never filled in is all zero.
UdonValue get_struct_member(UdonCall *call);

extern const UdonCaveat only_seen_or_heard;

// A property's two rows, and the row of a method that only affects sight or sound.
// clang-format off
#define GETTER_ROW(name, ...) {"get_" name, ".>o", .run = get_member, .effects = UDON_READS, __VA_ARGS__}
#define SETTER_ROW(name) {"set_" name, ".o", .run = set_member, .effects = UDON_SETS}
#define PROPERTY_ROWS(name) GETTER_ROW(name, .variant = AS_SAVED), SETTER_ROW(name)
#define PROPERTY_ROWS_WITH(name, ...) GETTER_ROW(name, __VA_ARGS__), SETTER_ROW(name)
#define STRUCT_ROW(name) {"get_" name, ".>o", .run = get_struct_member}
#define INERT_ROW(name, shapes) {name, shapes, .run = do_nothing, .caveat = &only_seen_or_heard}
// clang-format on

#endif
