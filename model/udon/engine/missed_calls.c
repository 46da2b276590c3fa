#include "model/udon/engine/missed_calls.h"

static UdonCause first_absence(const World *world) {
    UdonCause cause = 0;
    for (uint32_t i = 0; i < world->behaviours.count && cause == 0; i++) {
        cause = world->behaviours.items[i].absence;
    }
    return cause;
}

// The VM marks the constant that names a call, if that is stepped over or under a marked branch.
static UdonCause marked_name_in(const Behaviour *caller, const LinkedProgram *callee,
                                uint32_t method) {
    for (uint32_t slot = 0; caller->heap.values != NULL && slot < caller->program->code.slots.count;
         slot++) {
        const UdonValue name = caller->program->code.slots.values[slot];
        if (caller->heap.marks[slot] != 0 && udon_kind(name) == UDON_STRING &&
            program_method(callee, name) == method) {
            return udon_any_cause(caller->heap.marks[slot]);
        }
    }
    return 0;
}

static UdonCause why_missed(const Behaviour *behaviour, uint32_t method) {
    const Engine *engine = behaviour->engine;
    UdonCause cause =
        behaviour->program->methods.items[method].has_caller ? 0 : first_absence(engine->world);
    for (uint32_t i = 0; i < engine->behaviours.count && cause == 0; i++) {
        cause = marked_name_in(engine->behaviours.items[i], behaviour->program, method);
    }
    return cause;
}

static UdonCause why_unset(const Behaviour *behaviour, uint32_t slot) {
    const LinkedProgram *program = behaviour->program;
    UdonCause cause = 0;
    for (uint32_t i = 0; i < program->code.blocks.count && cause == 0; i++) {
        const UdonIndexes *written = &program->code.blocks.items[i].written;
        const uint32_t method = program->block_owners[i].method;
        for (uint32_t at = 0; at < written->count && method != UNITY_NONE && cause == 0; at++) {
            cause = written->items[at] == slot ? why_missed(behaviour, method) : 0;
        }
    }
    return cause;
}

// A property's value reaches the call through a slot of the compiler's.
UdonCause find_missed_call(const Behaviour *behaviour, uint32_t null_slot) {
    const LinkedProgram *program = behaviour->program;
    const bool is_variable = program_slot_name(program, null_slot) != NULL;
    UdonCause cause = is_variable ? why_unset(behaviour, null_slot) : 0;
    for (uint32_t i = 0; !is_variable && i < program->source->symbols.count && cause == 0; i++) {
        const LinkedVariable *variable = &program->variables[i];
        if (strstr(variable->name, "BackingField") != NULL &&
            behaviour->heap.values[variable->slot].type == NULL &&
            variable->type == program->code.slots.types[null_slot]) {
            cause = why_unset(behaviour, variable->slot);
        }
    }
    return cause;
}
