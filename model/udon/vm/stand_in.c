#include "model/udon/vm/stand_in.h"

#include <assert.h>

enum {
    MANY = 64,
    NESTED_ARRAYS_MAX = 2 // Deeper ones are empty, or 64 of 64 of 64 would be asked for.
};

typedef struct Remembered {
    UdonValue value;
    UdonMark mark;
} Remembered;

static int64_t number_of(const UdonMachine *machine) {
    return machine->answers == UDON_ANSWER_ONE    ? 1
           : machine->answers == UDON_ANSWER_MANY ? MANY
                                                  : 0;
}

static UdonValue struct_value(UdonMachine *machine, const UdonType *type) {
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const int64_t number = number_of(machine);
    const double real = (double)number;
    if (type->kind == UDON_QUATERNION) {
        return udon_vector(UDON_QUATERNION, 0, number != 0, 0, number == 0);
    }
    if (type->kind >= UDON_VECTOR2 && type->kind <= UDON_PLANE) {
        return udon_vector(type->kind, real, real, real, real);
    }
    switch (type->kind) {
    case UDON_SINGLE: return udon_single(real);
    case UDON_DOUBLE: return udon_double(real);
    case UDON_TOKEN: return udon_token(number != 0 ? data_double(real) : data_null());
    case UDON_MATRIX: return udon_pointer(UDON_MATRIX, identity);
    case UDON_NAMED: return udon_enum(type, number);
    default:
        return udon_is_primitive(type->kind) ? udon_integer(type->kind, number)
                                             : udon_default(type);
    }
}

static UdonValue text_value(const UdonMachine *machine, const UdonType *type) {
    static const uint16_t digits[] = {'1', '6', '4'};
    const int64_t number = number_of(machine);
    UdonValue text = udon_string(digits + (number == MANY), number == MANY ? 2 : number);
    text.type = type;
    return text;
}

static UdonValue container_value(UdonMachine *machine, UdonKind kind) {
    UsArena *arena = machine->arena;
    const UdonValue container =
        udon_from_token(arena, kind == UDON_LIST ? data_new_list(arena) : data_new_dict(arena));
    const DataToken item = data_double((double)number_of(machine));
    for (int64_t i = 0; i < number_of(machine); i++) {
        if (kind == UDON_LIST) {
            data_list_add(arena, container.list, item);
        } else {
            data_dict_set(arena, container.dict, udon_to_token(arena, udon_int(i)), item);
        }
    }
    return container;
}

static UdonValue value_at_depth(UdonMachine *machine, const UdonType *type, uint64_t identity,
                                uint32_t depth);

static UdonValue array_value(UdonMachine *machine, const UdonType *type, uint64_t identity,
                             uint32_t depth) {
    const UdonValue array =
        udon_array(machine->arena, type, depth < NESTED_ARRAYS_MAX ? number_of(machine) : 0);
    for (int64_t i = 0; i < array.array.length; i++) {
        udon_array_set(
            array, i,
            value_at_depth(machine, type->element, us_mix(identity + (uint64_t)i), depth + 1));
    }
    return array;
}

static UdonValue value_at_depth(UdonMachine *machine, const UdonType *type, uint64_t identity,
                                uint32_t depth) {
    if (udon_is_value_type(type)) {
        return struct_value(machine, type);
    }
    if (machine->answers == UDON_ANSWER_NULL) {
        return udon_null();
    }
    switch (type->kind) {
    case UDON_STRING:
    case UDON_URL: return text_value(machine, type);
    case UDON_LIST:
    case UDON_DICT: return container_value(machine, type->kind);
    case UDON_ARRAY: return array_value(machine, type, identity, depth);
    case UDON_ANY_ARRAY:
        return array_value(machine, udon_builtin[UDON_OBJECT].array, identity, depth);
    default: return udon_opaque(type, identity);
    }
}

static Remembered *remember(UdonMachine *machine, uint64_t key, Remembered remembered) {
    Remembered *kept = us_copy(machine->arena, &remembered, sizeof remembered);
    unity_index_add(machine->arena, &machine->remembered, key, kept);
    return kept;
}

// A container is made once, or an Update that asks for one would fill the run's memory.
UdonValue udon_stand_in_value(UdonMachine *machine, const UdonType *type, uint64_t identity) {
    const uint64_t key = us_mix(identity + (uintptr_t)type);
    const Remembered *earlier = unity_index_get(&machine->remembered, key);
    if (earlier != NULL) {
        return earlier->value;
    }
    const UdonValue value = value_at_depth(machine, type, identity, 0);
    if (udon_has_contents(value)) {
        remember(machine, key, (Remembered){value, 0});
    }
    return value;
}

bool udon_is_first_use(UdonMachine *machine, UdonCause cause) {
    assert(cause != 0);
    const bool is_first = unity_index_get(&machine->noted, us_mix(cause)) == NULL;
    if (is_first) {
        unity_index_add(machine->arena, &machine->noted, us_mix(cause), machine);
    }
    return is_first;
}

void udon_note_cause(UdonCall *call, UdonCause cause, const char *reason) {
    const UdonHost *host = call->machine->host;
    if (udon_is_first_use(call->machine, cause) && host != NULL && host->note_stand_in != NULL) {
        host->note_stand_in(call, cause, reason);
    }
}

static UdonValue operand(const UdonCall *call, uint32_t index) {
    return call->heap.values[call->slots[index]];
}

// Of a property, whichever class's name it is reached by.
static uint64_t property_key(const UdonCall *call) {
    return us_mix(call->external->property_key +
                  (udon_has_instance(call) ? udon_identity(operand(call, 0)) : 0));
}

static UdonTopic property_topic(const UdonCall *call) {
    const bool is_of_handle = udon_has_instance(call) && udon_kind(operand(call, 0)) == UDON_HANDLE;
    return udon_hashed_topic(call->external->property_key +
                             (is_of_handle ? operand(call, 0).handle.index : 0));
}

// The same for the same instance, member and arguments; but every constructor makes a new object.
static uint64_t question_key(const UdonCall *call) {
    const UdonExtern *external = call->external;
    uint64_t key = external->role == UDON_CONSTRUCTOR ? ++call->machine->dummy_count : 0;
    key = us_mix(key + external->method_key);
    for (uint32_t i = 0; i < call->count; i++) {
        key =
            udon_input(call, i)->by_reference ? key : us_mix(key + udon_identity(operand(call, i)));
    }
    return key;
}

static void store_property(UdonCall *call) {
    UdonMachine *machine = call->machine;
    const uint32_t slot = call->slots[call->count - 1];
    const Remembered given = {call->heap.values[slot],
                              udon_merge_marks(call->heap.marks[slot], machine->control)};
    Remembered *kept = unity_index_get(&machine->remembered, property_key(call));
    if (kept == NULL || !udon_identical(kept->value, given.value) || kept->mark != given.mark) {
        udon_change(&machine->watch, property_topic(call));
    }
    *(kept != NULL ? kept : remember(machine, property_key(call), given)) = given;
}

static bool give_stored_property(UdonCall *call) {
    udon_depend(&call->machine->watch, property_topic(call));
    const Remembered *kept = unity_index_get(&call->machine->remembered, property_key(call));
    UdonValue value = kept != NULL ? kept->value : udon_null();
    if (kept == NULL || !udon_fit(call->external->result, &value)) {
        return false;
    }
    call->mark = udon_merge_marks(kept->mark, udon_operands_mark(call));
    udon_set(call, call->count, value);
    return true;
}

// For `object` and T, the slot that takes the value says what is wanted.
static const UdonType *wanted_type(const UdonCall *call, const UdonType *type, uint32_t index) {
    const UdonType *const *declared = call->code->slots.types;
    const bool is_open = type->kind == UDON_OBJECT || udon_is_generic(type);
    const UdonType *wanted = is_open && declared != NULL ? declared[call->slots[index]] : type;
    return type->kind == UDON_ARRAY && wanted->kind != UDON_ARRAY ? type : wanted;
}

static UdonValue result_of(UdonCall *call, uint64_t identity) {
    UdonMachine *machine = call->machine;
    const UdonExtern *external = call->external;
    const UdonType *type = wanted_type(call, external->result, call->count);
    const bool is_first_answer = machine->answers == UDON_ANSWER_ZERO;
    UdonValue saved;
    if (is_first_answer && external->role == UDON_GETTER && udon_has_instance(call) &&
        udon_kind(operand(call, 0)) == UDON_HANDLE && machine->host != NULL &&
        machine->host->saved_member != NULL &&
        machine->host->saved_member(call, operand(call, 0).handle, udon_property_name(external),
                                    &saved)) {
        return saved;
    }
    // Scripts test what a search gives, and would take a dummy for the thing that they sought.
    if (is_first_answer && external->role == UDON_SEARCH && type->kind != UDON_ARRAY) {
        return udon_default(type);
    }
    if (external->role == UDON_CONSTRUCTOR) {
        return value_at_depth(machine, type, identity, 0);
    }
    return udon_stand_in_value(machine, type, identity);
}

// A call that gives nothing back is there to change something. It may be any of its operands.
static void mark_what_may_change(UdonCall *call) {
    const UdonExtern *external = call->external;
    const bool may_change = external->row != NULL
                                ? (external->effects & (UDON_WRITES | UDON_SETS)) != 0
                                : external->role != UDON_GETTER;
    if (may_change) {
        udon_mark_operands(call, external->row != NULL || external->result == NULL);
    }
    if (udon_has_instance(call) && external->result == NULL &&
        udon_is_value_type(external->owner)) {
        udon_set(call, 0, operand(call, 0));
    }
}

void udon_stand_in(UdonCall *call, UdonCause cause, const char *reason) {
    const UdonExtern *external = call->external;
    if (external->role == UDON_GETTER && give_stored_property(call)) {
        return;
    }
    udon_note_cause(call, cause, reason);
    if (external->role == UDON_SETTER) {
        store_property(call);
    }
    const uint64_t identity = question_key(call);
    call->mark = udon_merge_marks(udon_data_mark(cause), call->mark);
    mark_what_may_change(call);
    if (udon_calls_by_name(external)) {
        UdonMark *name = &call->heap.marks[call->slots[1]];
        *name = udon_merge_marks(*name, udon_control_mark(cause));
    }
    const UdonValue result = external->result != NULL ? result_of(call, identity) : udon_null();
    for (uint32_t i = 0; i < call->count; i++) {
        const UdonParameter *input = udon_input(call, i);
        if (input->by_reference) {
            udon_set(call, i,
                     udon_stand_in_value(call->machine, wanted_type(call, input->type, i),
                                         identity + i + 1));
        }
    }
    if (external->result != NULL) {
        udon_set(call, call->count, result);
    }
}
