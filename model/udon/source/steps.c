#include "model/udon/source/steps.h"

#include "model/udon/load/format/encoding.h"

#include <assert.h>
#include <string.h>

uint32_t steps_at(const Steps *steps, uint32_t address) {
    if (address / 4 >= steps->program->code.count) {
        return STEP_NONE;
    }
    uint32_t low = 0;
    uint32_t high = steps->list.count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(steps->list.items[middle].first <= address / 4 ? &low : &high) = middle;
    }
    return low;
}

const char *step_signature(const Steps *steps, const Step *step) {
    const UdonProgram *program = steps->program;
    assert(step->kind == STEP_EXTERN);
    return program->slots.items[program->code.words[step->last + 1]].value->text;
}

// A field's setter names only its parameter, where any other signature ends with its result.
uint32_t step_result(const Steps *steps, const Step *step) {
    const char *signature = step->kind == STEP_EXTERN ? step_signature(steps, step) : NULL;
    const bool has_result = signature != NULL ? !us_ends_with(signature, "__SystemVoid") &&
                                                    strstr(signature, ".__set_") == NULL
                                              : step->kind == STEP_COPY;
    return has_result ? step_slot_from_end(steps, step, 1) : STEP_NONE;
}

// The step that ends where the slot's constant says, if that can be a return address.
static uint32_t step_before_constant(const Steps *steps, uint32_t slot) {
    const UdonProgramSlot *held = &steps->program->slots.items[slot];
    if (held->value->kind != UDON_ODIN_INTEGER || !us_same(held->type, "System.UInt32") ||
        us_starts_with(steps->symbols[slot], "__const_") || held->value->integer < 8) {
        return STEP_NONE;
    }
    const uint32_t address = (uint32_t)held->value->integer - 8;
    const uint32_t step = steps_at(steps, address);
    return step != STEP_NONE && 4 * steps->list.items[step].last == address ? step : STEP_NONE;
}

uint32_t steps_call_returning_through(const Steps *steps, uint32_t slot) {
    const uint32_t step = step_before_constant(steps, slot);
    return step != STEP_NONE && steps->list.items[step].kind == STEP_CALL ? step : STEP_NONE;
}

static bool is_return_at(const UdonBytecode *code, uint32_t copy) {
    return code->opcodes[copy] == UDON_COPY && copy >= 2 && copy + 1 < code->count &&
           code->opcodes[copy - 2] == UDON_PUSH && code->opcodes[copy + 1] == UDON_JUMP_INDIRECT &&
           code->words[copy - 1] == code->words[copy + 2];
}

static void cut_steps(UsArena *arena, Steps *steps) {
    static const StepKind kinds[UDON_OPCODE_COUNT] = {[UDON_EXTERN] = STEP_EXTERN,
                                                      [UDON_COPY] = STEP_COPY,
                                                      [UDON_JUMP_IF_FALSE] = STEP_BRANCH,
                                                      [UDON_JUMP] = STEP_JUMP,
                                                      [UDON_JUMP_INDIRECT] = STEP_SWITCH};
    const UdonBytecode *code = &steps->program->code;
    for (uint32_t first = 0, at = 0; at < code->count;) {
        const uint32_t last = at;
        const bool returns = is_return_at(code, at);
        at += returns ? 3 : udon_instruction_words(code->opcodes[at]);
        if (code->opcodes[last] != UDON_PUSH || at >= code->count) {
            const Step step = {returns ? STEP_RETURN : kinds[code->opcodes[last]], first, last,
                               .target = STEP_NONE};
            US_PUSH(arena, steps->list, step);
            first = at;
        }
    }
}

static void find_calls(Steps *steps) {
    for (uint32_t i = 0; i < steps->list.count; i++) {
        Step *step = &steps->list.items[i];
        if (step->kind == STEP_JUMP || step->kind == STEP_BRANCH) {
            step->target = steps_at(steps, steps->program->code.words[step->last + 1]);
        }
    }
    for (uint32_t i = 0; i < steps->list.count; i++) {
        for (uint32_t j = 0; j < step_slot_count(&steps->list.items[i]); j++) {
            const uint32_t index =
                step_before_constant(steps, step_slot(steps, &steps->list.items[i], j));
            Step *jump = index != STEP_NONE && index >= i ? &steps->list.items[index] : NULL;
            if (jump != NULL && jump->kind == STEP_JUMP && jump->target != STEP_NONE) {
                jump->kind = STEP_CALL;
                jump->opening = i;
            }
        }
    }
}

// An entry point begins so, and so does a method that an optimiser has made a tail call to.
static bool pushes_last_address(const Steps *steps, const Step *step) {
    const UdonOdin *first = step_slot_count(step) > 0
                                ? steps->program->slots.items[step_slot(steps, step, 0)].value
                                : NULL;
    return first != NULL && first->kind == UDON_ODIN_INTEGER && first->integer == UINT32_MAX;
}

// By step: an entry point or a call shows that a method begins there.
static bool *find_starts(UsArena *arena, const Steps *steps) {
    bool *starts = US_NEW(arena, bool, steps->list.count + 1);
    for (uint32_t i = 0; i < steps->program->entries.count; i++) {
        const uint32_t step = steps_at(steps, steps->program->entries.items[i].address);
        starts[step != STEP_NONE ? step : steps->list.count] |=
            steps->program->entries.items[i].is_exported;
    }
    for (uint32_t i = 0; i < steps->list.count; i++) {
        starts[i] |= steps->is_optimised && pushes_last_address(steps, &steps->list.items[i]);
        if (steps->list.items[i].kind == STEP_CALL) {
            starts[steps->list.items[i].target] = true;
        }
    }
    return starts;
}

// No jump within a method passes the start of another. One to its own start is a loop.
static void find_tail_calls(UsArena *arena, Steps *steps, bool *starts) {
    uint32_t *starts_so_far = US_NEW(arena, uint32_t, steps->list.count);
    for (uint32_t i = 0, count = 0; i < steps->list.count; i++) {
        starts_so_far[i] = count += starts[i];
    }
    for (uint32_t i = 0; i < steps->list.count; i++) {
        Step *step = &steps->list.items[i];
        if (step->kind == STEP_JUMP && step->target != STEP_NONE &&
            starts_so_far[step->target] != starts_so_far[i]) {
            step->kind = STEP_TAIL_CALL;
            starts[step->target] = true;
        }
    }
}

// The furthest step that the table, read by the step before, leads to.
static uint32_t reach_of_switch(const Steps *steps, uint32_t index) {
    const uint32_t slot =
        index > 0 ? step_slot_from_end(steps, &steps->list.items[index - 1], 3) : STEP_NONE;
    const UdonOdin *table = slot != STEP_NONE ? steps->program->slots.items[slot].value : NULL;
    uint32_t reach = 0;
    for (uint32_t i = 0; table != NULL && table->kind == UDON_ODIN_OBJECT &&
                         table->element_size == 4 && i < table->length;
         i++) {
        const uint32_t address = (uint32_t)unity_unsigned_at(table->bytes + 4 * (size_t)i, 4);
        const uint32_t step = steps_at(steps, address);
        reach = step != STEP_NONE && step > reach ? step : reach;
    }
    return reach;
}

static uint32_t reach_of(const Steps *steps, uint32_t index) {
    const Step *step = &steps->list.items[index];
    const bool is_local = step->kind == STEP_JUMP || step->kind == STEP_BRANCH;
    return step->kind == STEP_SWITCH               ? reach_of_switch(steps, index)
           : is_local && step->target != STEP_NONE ? step->target
                                                   : 0;
}

// After a return, a compiler still emits the jump that ends a loop or an arm, and the method's own
// last return. Other code that nothing leads to is a method that nothing calls.
static bool begins_body(const Steps *steps, uint32_t index, bool is_start, uint32_t reach) {
    const StepKind before = steps->list.items[index - 1].kind;
    const StepKind kind = steps->list.items[index].kind;
    const bool has_returned = before == STEP_RETURN || before == STEP_TAIL_CALL;
    return is_start ? has_returned || before == STEP_JUMP
                    : has_returned && reach < index && kind != STEP_RETURN && kind != STEP_JUMP;
}

static void cut_bodies(UsArena *arena, Steps *steps, const bool *starts) {
    for (uint32_t i = 0, first = 0, reach = 0; i < steps->list.count; i++) {
        const uint32_t own = reach_of(steps, i);
        reach = own > reach ? own : reach;
        steps->list.items[i].body = steps->bodies.count;
        if (i + 1 == steps->list.count || begins_body(steps, i + 1, starts[i + 1], reach)) {
            US_PUSH(arena, steps->bodies, ((Body){first, .end = i + 1}));
            first = i + 1;
        }
    }
}

// A change callback is a few steps that fall into a setter, whose own name is the better.
static void name_bodies(Steps *steps) {
    for (uint32_t i = 0; steps->list.count > 0 && i < steps->program->entries.count; i++) {
        const UdonProgramSymbol *entry = &steps->program->entries.items[i];
        const uint32_t step = steps_at(steps, entry->address);
        Body *body = step != STEP_NONE ? &steps->bodies.items[steps->list.items[step].body] : NULL;
        if (body != NULL && entry->is_exported &&
            (body->entry == NULL || us_starts_with(body->entry, "_onVarChange_"))) {
            body->entry = entry->name;
        }
    }
}

static Dialect dialect_of(const UdonProgram *program) {
    return udon_program_symbol(program, "__intnl_returnJump_SystemUInt32_0") != NULL
               ? DIALECT_UDON_SHARP_1
           : udon_program_symbol(program, "__0_intnl_returnTarget_UInt32") != NULL
               ? DIALECT_UDON_SHARP_0
               : DIALECT_GRAPH;
}

Steps steps_read(UsArena *arena, const UdonProgram *program) {
    const char **symbols = US_NEW(arena, const char *, program->slots.count);
    for (uint32_t i = 0; i < program->slots.count; i++) {
        symbols[i] = "";
    }
    Steps steps = {program, dialect_of(program), .symbols = symbols};
    for (uint32_t i = 0; i < program->symbols.count; i++) {
        symbols[program->symbols.items[i].address] = program->symbols.items[i].name;
        steps.is_optimised |= us_starts_with(program->symbols.items[i].name, "__temp_");
    }
    UsArena scratch = {0};
    cut_steps(arena, &steps);
    find_calls(&steps);
    bool *starts = find_starts(&scratch, &steps);
    if (steps.dialect == DIALECT_UDON_SHARP_1) {
        find_tail_calls(&scratch, &steps, starts);
    }
    cut_bodies(arena, &steps, starts);
    name_bodies(&steps);
    us_arena_free(&scratch);
    assert((steps.bodies.count > 0) == (program->code.count > 0));
    return steps;
}
