// The interpreter. Decoding has checked every slot and every direct jump. A program that breaks
// the machine's own rules is `unsupported`, not a halt: compilers do not write such code, so the
// likelier cause is a value that the simulator loaded or made wrongly.
#include "model/udon/vm/instruction.h"

static _Noreturn void refuse_value(UdonCall *call, UdonValue value, const UdonType *wanted) {
    const UdonType *type = udon_kind(value) == UDON_OPAQUE ? value.described : value.type;
    udon_unsupported(call, "a slot holds %s where the simulator needs %s", type->name,
                     wanted->name);
}

static void fit_input(UdonCall *call, uint32_t index) {
    const UdonParameter *input = &call->external->inputs[index];
    UdonValue *value = &call->args[index];
    if (!udon_fit(input->type, value)) {
        if (!input->by_reference) {
            refuse_value(call, *value, input->type);
        }
        *value = udon_default(input->type);
    }
    if (value->type == NULL && index == 0 && call->external->has_instance &&
        input->type->kind != UDON_NAMED) {
        udon_throw_null_reference(call);
    }
}

static void call_extern(UdonCall *call, const UdonExtern *external, const uint32_t *slots) {
    UdonValue *heap = call->heap;
    const uint32_t count = external->input_count;
    call->external = external;
    if (external->function == NULL) {
        udon_unsupported(call, "the simulator does not have this extern");
    }
    call->machine->traits |= external->traits;
    call->variant = external->variant;
    call->count = count;
    call->slots = slots;
    for (uint32_t i = 0; i < count; i++) {
        call->args[i] = heap[slots[i]];
        if (heap[slots[i]].type != external->inputs[i].type) {
            fit_input(call, i);
        }
    }
    const UdonValue result = external->function(call);
    if (external->result != NULL) {
        heap[slots[count]] = result;
    }
    if (call->machine->arena->bytes_handed > call->machine->bytes_max) {
        udon_reserve(call, 0);
    }
    call->external = NULL;
}

static int64_t read_integer(UdonCall *call, uint32_t slot, UdonKind kind) {
    const UdonValue *value = &call->heap[slot];
    if (value->type != &udon_builtin[kind] && value->type != NULL) {
        refuse_value(call, *value, &udon_builtin[kind]);
    }
    return value->integer;
}

static const UdonInstruction *find_address(const UdonCode *code, uint32_t address) {
    static const UdonInstruction misaligned = {.operation = UDON_OP_OPERAND};
    if (address / 4 >= code->word_count) {
        return &code->instructions[code->word_count];
    }
    return address % 4 == 0 ? &code->instructions[address / 4] : &misaligned;
}

static void push(UdonCall *call, uint32_t slot) {
    UdonMachine *machine = call->machine;
    if (machine->stack.count == machine->stack.capacity) {
        udon_reserve(call, 2 * (int64_t)machine->stack.count * (int64_t)sizeof slot);
    }
    US_PUSH(machine->arena, machine->stack, slot);
}

// Copies them, because a nested run reuses the stack.
static const uint32_t *pop(UdonCall *call, uint32_t stack_base, uint32_t count, uint32_t *slots) {
    UdonMachine *machine = call->machine;
    if (machine->stack.count - stack_base < count) {
        udon_unsupported(call, "the program takes more from its stack than it put there");
    }
    while (count > 0) {
        slots[--count] = machine->stack.items[--machine->stack.count];
    }
    return slots;
}

static void interpret(UdonCall *call, const UdonCode *code, uint32_t address) {
    UdonMachine *machine = call->machine;
    const uint32_t stack_base = machine->stack.count;
    uint32_t popped[UDON_OPERANDS_MAX] = {0};
    for (const UdonInstruction *next = find_address(code, address);;) {
        const UdonInstruction *now = next;
        if (now->operation == UDON_OP_OPERAND) {
            udon_unsupported(call, "a jump lands inside an instruction");
        }
        next += now->words;
        call->outcome.address = 4 * (uint32_t)(now - code->instructions);
        machine->steps_left -= now->steps;
        if (machine->steps_left < 0) {
            udon_charge(call, 0);
        }
        const uint32_t *slots =
            now->slots != NULL ? now->slots : pop(call, stack_base, now->slot_count, popped);
        switch (now->operation) {
        case UDON_OP_EXTERN: call_extern(call, code->externs.items[now->operand], slots); break;
        case UDON_OP_COPY: call->heap[slots[1]] = call->heap[slots[0]]; break;
        case UDON_OP_PUSH: push(call, now->operand); break;
        case UDON_OP_JUMP: next = &code->instructions[now->operand]; break;
        case UDON_OP_JUMP_IF_FALSE:
            if (!read_integer(call, slots[0], UDON_BOOLEAN)) {
                next = &code->instructions[now->operand];
            }
            break;
        case UDON_OP_JUMP_INDIRECT:
            next = find_address(code, (uint32_t)read_integer(call, now->operand, UDON_UINT32));
            break;
        case UDON_OP_END: return;
        default: break;
        }
    }
}

// Holds no variable that a longjmp could lose.
static void interpret_until_stopped(UdonCall *call, const UdonCode *code, uint32_t address) {
    if (setjmp(call->exit) == 0) {
        interpret(call, code, address);
    }
}

UdonOutcome udon_run(UdonMachine *machine, const UdonCode *code, UdonValue *heap, uint32_t address,
                     void *self) {
    if (machine->depth == 0) {
        machine->steps_left = machine->steps_max;
        machine->too_deep = false;
    } else if (machine->depth == UDON_NESTING_MAX) {
        machine->steps_left = -1;
        machine->too_deep = true;
    }
    UdonCall call; // Mostly scratch space, which is too large to clear for every event.
    call.machine = machine;
    call.self = self;
    call.external = NULL;
    call.heap = heap;
    call.outcome = (UdonOutcome){.status = UDON_FINISHED};
    const uint32_t stack_count = machine->stack.count;
    machine->depth++;
    interpret_until_stopped(&call, code, address);
    machine->depth--;
    machine->stack.count = stack_count;
    return call.outcome;
}
