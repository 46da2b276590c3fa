#include "model/udon/engine/trail.h"

#include "model/udon/link/wire.h"
#include "model/udon/source/source.h"

static uint32_t method_at(const LinkedProgram *program, uint32_t address) {
    uint32_t method = 0;
    while (method + 1 < program->methods.count &&
           program->methods.items[method].address != address) {
        method++;
    }
    return method;
}

// A return address goes on the VM's stack before the call's arguments are worked out. So an address
// whose call has yet to be made is passed over. If it is met again further down, that is a
// recursive call that was made, and so is a frame.
static void read_frames(const UdonCall *call, uint32_t top, CallStack *stack) {
    const LinkedProgram *program = ((const Behaviour *)call->self)->program;
    const Steps *steps = &program->map->steps;
    uint32_t address = call->outcome.address;
    uint32_t pending = 0; // The latest call that was passed over, in this frame.
    for (uint32_t at = top; at > call->stack_base && stack->count < FRAMES_MAX; at--) {
        const uint32_t site =
            steps_call_returning_through(steps, call->machine->stack.items[at - 1]);
        const uint32_t step = steps_at(steps, address);
        if (site == STEP_NONE) {
            continue;
        }
        if (steps->list.items[site].opening <= step && step < site && site > pending) {
            pending = site;
            continue;
        }
        stack->frames[stack->count++] = (CallFrame){program, address, UNITY_NONE};
        address = 4 * steps->list.items[site].last;
        pending = 0;
    }
    if (stack->count < FRAMES_MAX) {
        stack->frames[stack->count++] =
            (CallFrame){program, address, method_at(program, call->entry)};
    }
}

CallStack trail_read_stack(const UdonCall *call) {
    CallStack stack = {0};
    for (uint32_t top = call->machine->stack.count; call != NULL && stack.count < FRAMES_MAX;
         call = call->outer) {
        read_frames(call, top, &stack);
        top = call->stack_base;
    }
    return stack;
}

void trail_show_fault(const Behaviour *behaviour, const CallStack *stack) {
    us_show_code(behaviour_voice(behaviour), &(ShownCode){CODE_FAULT, .stack = *stack});
}

void trail_show_request(const UdonCall *call, const Behaviour *target) {
    if (call->machine->is_followed) {
        us_show_code(target->placed, &(ShownCode){CODE_REQUEST, .stack = trail_read_stack(call)});
    }
}

static uint32_t synced_count(const Behaviour *behaviour) {
    return behaviour->placed != NULL && behaviour->program != NULL
               ? behaviour->engine->world->layout.behaviours[behaviour->placed->index]
                     .script->field_count
               : 0;
}

static uint32_t field_in(const Behaviour *behaviour, uint32_t slot) {
    for (uint32_t field = 0; field < synced_count(behaviour); field++) {
        if (behaviour->program->synced.items[field]->slot == slot) {
            return field;
        }
    }
    return UNITY_NONE;
}

static void show_write(const UdonCall *call, const Behaviour *target, CodeKind kind,
                       uint32_t field) {
    us_show_code(target->placed, &(ShownCode){kind, field, trail_read_stack(call)});
}

static void note_write(const UdonCall *call, const Behaviour *target, CodeKind kind,
                       uint32_t field) {
    if (field != UNITY_NONE) {
        memset((void *)target->engine->calls.unsynced_arrays, 0,
               sizeof target->engine->calls.unsynced_arrays);
        show_write(call, target, kind, field);
    }
}

void trail_show_write(const UdonCall *call, const Behaviour *target, uint32_t slot) {
    if (call->machine->is_followed) {
        note_write(call, target, CODE_WRITE, field_in(target, slot));
    }
}

// A packet's change callback passes the value through the variable's setter.
static bool is_echo(const UdonCall *call, uint32_t field, UdonValue value) {
    const Behaviour *self = call->self;
    const LinkedVariable *variable = self->program->synced.items[field];
    return call->outer == NULL && variable->on_change != UNITY_NONE &&
           self->program->methods.items[variable->on_change].address == call->entry &&
           wire_is_current(variable->type, value, self->placed->fields[field]);
}

// Any behaviour's synced variable may hold the array, whatever it is called here.
static void note_array_write(const UdonCall *call, UdonValue array) {
    Engine *engine = caller_engine(call);
    const void **known =
        &engine->calls.unsynced_arrays[us_mix((uintptr_t)array.array.items) % UNSYNCED_ARRAY_COUNT];
    bool is_synced = false;
    if (*known == array.array.items) {
        return;
    }
    for (uint32_t i = 0; i < engine->behaviours.count; i++) {
        const Behaviour *holder = engine->behaviours.items[i];
        for (uint32_t field = 0; holder->heap.values != NULL && field < synced_count(holder);
             field++) {
            if (udon_identical(holder->heap.values[holder->program->synced.items[field]->slot],
                               array)) {
                show_write(call, holder, CODE_WRITE, field);
                is_synced = true;
            }
        }
    }
    *known = is_synced ? NULL : array.array.items;
}

// An extern that copies writes to its last array, and any other to its first.
static void note_contents(const UdonCall *call, const UdonExtern *external, const uint32_t *slots,
                          uint32_t count) {
    const bool copies = strstr(external->method, "Copy") != NULL;
    for (uint32_t i = 0; i < count; i++) {
        const UdonValue operand = call->heap.values[slots[copies ? count - 1 - i : i]];
        if (udon_kind(operand) == UDON_ARRAY) {
            note_array_write(call, operand);
            return;
        }
    }
}

void trail_note_step(UdonCall *call, const UdonExtern *external, const uint32_t *slots,
                     uint32_t count) {
    const Behaviour *self = call->self;
    if (external == NULL) {
        const uint32_t field = field_in(self, slots[1]);
        const bool echoes =
            field != UNITY_NONE && is_echo(call, field, call->heap.values[slots[0]]);
        note_write(call, self, echoes ? CODE_ECHO : CODE_WRITE, field);
        return;
    }
    const uint32_t input_count = count - (external->result != NULL);
    for (uint32_t i = 0; i < count; i++) {
        // With no row, a call site may have an instance that the extern's inputs lack.
        const uint32_t from_end = input_count - i;
        const bool is_instance =
            i == 0 && (external->has_instance || input_count > external->input_count);
        if (i == input_count ||
            (is_instance ? external->result == NULL && udon_is_value_type(external->owner)
                         : external->inputs[external->input_count - from_end].by_reference)) {
            note_write(call, self, CODE_WRITE, field_in(self, slots[i]));
        }
    }
    if ((external->effects & (UDON_WRITES | UDON_SETS)) != 0 &&
        (external->owner->kind == UDON_ARRAY || external->role != UDON_SETTER)) {
        note_contents(call, external, slots, input_count);
    }
}
