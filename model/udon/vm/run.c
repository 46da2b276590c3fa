// The interpreter. Loading has checked every slot and every direct jump.
//
// Marks ride along with values: an unmarked instruction only clears its destination's. While the
// arms of a marked branch are apart, `call->rejoin` is where they meet, and the machine's `control`
// is set, for nested runs too. A marked branch within those arms adds nothing, since all that it
// could write has been marked already.
#include "model/udon/vm/arms.h"
#include "model/udon/vm/stand_in.h"

#include <assert.h>

#define RARELY(condition) __builtin_expect((condition) != 0, 0)
#define INLINED __attribute__((always_inline)) inline

// Word by word, as the value was just written: a wider load would have to wait for those stores.
static INLINED void copy_value(UdonValue *to, const volatile UdonValue *from) {
    to->type = from->type;
    to->bits[0] = from->bits[0];
    to->bits[1] = from->bits[1];
}

static bool takes_any_object(const UdonType *type) {
    return type->kind == UDON_OBJECT || (type->kind == UDON_NAMED && !type->is_enum);
}

static void fit_input(UdonCall *call, uint32_t index) {
    const UdonParameter *input = &call->external->inputs[index];
    UdonValue *value = &call->args[index];
    if (!udon_fit(input->type, value)) {
        if (!input->by_reference && call->mark == 0 && udon_is_mismatch(input->type, *value)) {
            udon_throw(call, "HeapTypeMismatchException", "a %s is read as a %s", value->type->name,
                       input->type->name);
        }
        if (!input->by_reference) {
            udon_cannot_answer(call, "it is given a value that the simulator could not read");
        }
        *value = udon_default(input->type);
    }
    if (value->type == NULL && index == 0 && call->external->has_instance &&
        input->type->kind != UDON_NAMED) {
        udon_throw_null_reference(call);
    }
}

static void add_contents_marks(UdonCall *call) {
    for (uint32_t i = 0; i < call->count; i++) {
        if (udon_has_contents(call->args[i])) {
            call->mark = udon_merge_marks(
                call->mark, udon_contents_mark(&call->machine->marked, call->args[i]));
        }
    }
}

static void heed_effects(UdonCall *call) {
    const uint32_t effects = call->external->effects;
    if ((effects & UDON_READS) != 0 && call->machine->marked.count > 0) {
        add_contents_marks(call);
    }
    if ((effects & (UDON_CALLS | UDON_POLLS)) != 0 ||
        (effects & (UDON_WRITES | UDON_SETS)) == UDON_WRITES) {
        udon_note_effects(call);
    }
}

static INLINED bool read_operands(UdonCall *call, const UdonExtern *external, UdonHeap heap,
                                  const uint32_t *slots) {
    const UdonParameter *inputs = external->inputs;
    UdonMark any = 0;
    uintptr_t misfit = 0;
    for (size_t i = 0, count = external->input_count; i < count; i++) {
        const UdonValue *value = &heap.values[slots[i]];
        any |= heap.marks[slots[i]];
        misfit |= (uintptr_t)value->type ^ (uintptr_t)inputs[i].type;
        copy_value(&call->args[i], value);
    }
    call->mark = RARELY(any) ? udon_operands_mark(call) : 0;
    return misfit == 0;
}

// A named type with no known base may be a struct, whose default the simulator holds as null.
static bool is_class(const UdonType *type) {
    return type->kind == UDON_NAMED ? type->base != NULL : !udon_is_value_type(type);
}

// Whatever the call does, it throws if it has no object to do it to.
static void call_without_row(UdonCall *call, uint32_t slot_count) {
    if (call->external->owner == NULL) {
        udon_stop(call, UDON_DAMAGED, "the name of an extern is malformed");
    }
    call->count = slot_count - (call->external->result != NULL);
    call->mark = udon_operands_mark(call);
    if (udon_has_instance(call) && call->heap.values[call->slots[0]].type == NULL &&
        is_class(call->external->owner)) {
        udon_throw_null_reference(call);
    }
    udon_cannot_answer(call, "the simulator does not have this call");
}

static INLINED void call_extern(UdonCall *call, UdonMachine *machine, UdonHeap heap,
                                const UdonExtern *external, const uint32_t *slots) {
    call->variant = external->variant;
    call->count = external->input_count;
    const bool all_fit = read_operands(call, external, heap, slots);
    if (RARELY(external->effects & ~(uint32_t)UDON_STABLE)) {
        heed_effects(call);
    }
    for (uint32_t i = 0; !all_fit && i < call->count; i++) {
        const UdonType *type = call->args[i].type;
        if (type != external->inputs[i].type &&
            (type == NULL || !takes_any_object(external->inputs[i].type))) {
            fit_input(call, i);
        }
    }
    const UdonValue result = external->function(call);
    UdonMark mark = call->mark | machine->control;
    if (RARELY(mark)) {
        mark = udon_merge_marks(call->mark, machine->control);
        if ((external->effects & (UDON_WRITES | UDON_SETS)) != 0) {
            udon_mark_operands(call, true);
        }
    }
    if (external->result != NULL) {
        const uint32_t slot = slots[external->input_count];
        copy_value(&heap.values[slot], &result);
        heap.marks[slot] = mark;
    }
}

// A stand-in for an `object` learns what it should be when it is first put in a slot with a type.
static void copy_marked(UdonCall *call, uint32_t from, uint32_t to) {
    const UdonHeap heap = call->heap;
    const UdonType *const *declared = call->code->slots.types;
    const UdonValue value = heap.values[from];
    const bool is_shapeless =
        udon_kind(value) == UDON_OPAQUE && declared != NULL && value.described->kind == UDON_OBJECT;
    heap.values[to] =
        is_shapeless ? udon_stand_in_value(call->machine, declared[to], value.bits[1]) : value;
    heap.marks[to] = udon_merge_marks(heap.marks[from], call->machine->control);
}

static INLINED void copy(UdonCall *call, const UdonMachine *machine, UdonHeap heap,
                         const uint32_t *slots) {
    if (RARELY(heap.marks[slots[0]] | machine->control)) {
        copy_marked(call, slots[0], slots[1]);
    } else {
        copy_value(&heap.values[slots[1]], &heap.values[slots[0]]);
        heap.marks[slots[1]] = 0;
    }
}

static void note_use(UdonCall *call, uint32_t slot, UdonUse use) {
    const UdonWatchedHeap watched = {call->heap, call->uses, call->self};
    udon_note_use(call->machine->arena, &call->machine->watch, &watched, slot, use);
}

// Before the instruction runs.
static void note_uses(UdonCall *call, const UdonInstruction *now, const uint32_t *slots) {
    const UdonExtern *external =
        now->opcode == UDON_EXTERN ? call->code->externs.items[now->operand] : NULL;
    const bool writes_last = now->opcode == UDON_COPY ||
                             (external != NULL && now->slot_count > 0 && external->result != NULL);
    const uint32_t read_count =
        now->opcode == UDON_POP ? 0 : (uint32_t)now->slot_count - writes_last;
    for (uint32_t i = 0; i < read_count; i++) {
        note_use(call, slots[i], UDON_USE_READ);
    }
    if (writes_last) {
        note_use(call, slots[read_count], UDON_USE_WRITE);
    }
    if (external != NULL && now->action == UDON_EXTERN) {
        udon_depend_on_call(&call->machine->watch, external, call->heap, slots, read_count);
    } else if (now->opcode == UDON_JUMP_INDIRECT) {
        note_use(call, now->operand, UDON_USE_READ);
    }
}

static INLINED void watch_instruction(UdonCall *call, const UdonInstruction *now,
                                      const uint32_t *slots) {
    if (call->uses != NULL) {
        note_uses(call, now, slots);
    }
    if (RARELY(call->machine->is_followed) &&
        (now->opcode == UDON_COPY || now->opcode == UDON_EXTERN)) {
        call->machine->host->note_step(
            call, now->opcode == UDON_EXTERN ? call->code->externs.items[now->operand] : NULL,
            slots, now->slot_count);
    }
}

static void part_arms(UdonCall *call, const UdonInstruction *after, UdonMark mark) {
    const UdonCode *code = call->code;
    const UdonArms *arms = code->arms[after - code->instructions];
    if (arms == NULL || call->rejoin != NULL) {
        return;
    }
    const UdonMark control = udon_control_mark(udon_any_cause(mark));
    udon_note_cause(call, udon_any_cause(mark), NULL);
    for (uint32_t word = 0; word < (code->slots.count + 63) / 64; word++) {
        for (uint64_t bits = arms->written[word]; bits != 0; bits &= bits - 1) {
            const uint32_t slot = 64 * word + (uint32_t)__builtin_ctzll(bits);
            if (call->uses != NULL) {
                note_use(call, slot, UDON_USE_MARK);
            }
            call->heap.marks[slot] = udon_merge_marks(call->heap.marks[slot], control);
        }
    }
    call->rejoin = &code->instructions[arms->rejoin];
    call->rejoin_depth = call->machine->stack.count;
    call->machine->control = udon_merge_marks(call->machine->control, control);
}

static void rejoin_arms(UdonCall *call) {
    call->rejoin = NULL;
    call->machine->control = call->outer_control;
}

// A slot that holds what the simulator could not read is taken to hold a stand-in.
static INLINED bool is_true(UdonCall *call, uint32_t slot) {
    const UdonValue *value = &call->heap.values[slot];
    if (RARELY(value->type != &udon_builtin[UDON_BOOLEAN]) && value->type != NULL) {
        if (udon_kind(*value) != UDON_OPAQUE && call->heap.marks[slot] == 0) {
            udon_stop(call, UDON_DAMAGED, "a branch tests what is no Boolean");
        }
        return udon_stand_in_value(call->machine, &udon_builtin[UDON_BOOLEAN], 0).integer != 0;
    }
    return value->integer != 0;
}

// An address that a stand-in gave leads nowhere, so the event ends there.
static const UdonInstruction *find_address(UdonCall *call, uint64_t address, bool is_made_up) {
    const UdonCode *code = call->code;
    if (address / 4 >= code->word_count) {
        return &code->instructions[code->word_count];
    }
    if (address % 4 == 0 && code->instructions[address / 4].opcode != UDON_OPERAND) {
        return &code->instructions[address / 4];
    }
    if (!is_made_up) {
        udon_stop(call, UDON_DAMAGED, "a jump lands inside an instruction");
    }
    return &code->instructions[code->word_count];
}

static INLINED const UdonInstruction *jump_indirectly(UdonCall *call, const UdonInstruction *jump) {
    const UdonValue *target = &call->heap.values[jump->operand];
    const UdonMark mark = call->heap.marks[jump->operand];
    if (target->type != &udon_builtin[UDON_UINT32] && target->type != NULL) {
        udon_stop(call, UDON_DAMAGED, "a jump goes to what is no address");
    }
    if (call->rejoin != NULL && call->machine->stack.count < call->rejoin_depth) {
        rejoin_arms(call); // The method that branched has returned.
    } else if (mark != 0) {
        part_arms(call, jump + jump->words, mark);
    }
    return find_address(call, target->bits[0], udon_data_cause(mark) != 0);
}

static INLINED void push(UdonCall *call, uint32_t slot) {
    UdonMachine *machine = call->machine;
    if (machine->stack.count == machine->stack.capacity) {
        udon_reserve(call, 2 * (int64_t)machine->stack.count * (int64_t)sizeof slot);
    }
    US_PUSH(machine->arena, machine->stack, slot);
}

// Copies them, because a nested run reuses the stack.
static const uint32_t *pop(UdonCall *call, uint32_t count) {
    UdonMachine *machine = call->machine;
    if (machine->stack.count - call->stack_base < count) {
        udon_stop(call, UDON_DAMAGED, "it takes more from its stack than it put there");
    }
    while (count > 0) {
        call->popped[--count] = machine->stack.items[--machine->stack.count];
    }
    return call->popped;
}

static INLINED void run_extern(UdonCall *call, UdonMachine *machine, UdonHeap heap,
                               const UdonInstruction *now, const uint32_t *slots) {
    const UdonExtern *external = call->code->externs.items[now->operand];
    call->external = external;
    call->slots = slots;
    if (RARELY(external->function == NULL)) {
        call_without_row(call, now->slot_count);
    }
    call_extern(call, machine, heap, external, slots);
    call->external = NULL;
    if (RARELY(machine->arena->bytes_handed > machine->bytes_max)) {
        udon_reserve(call, 0);
    }
}

static const UdonInstruction *take_edge(const UdonCall *call, const UdonInstruction *to) {
    uint64_t *edges = call->machine->edges;
    if (edges != NULL) {
        const size_t edge = call->code->first_edge + (size_t)(to - call->code->instructions);
        edges[edge / 64] |= UINT64_C(1) << edge % 64;
    }
    return to;
}

static INLINED UdonValue shortcut_result(UdonShortcut shortcut, const UdonValue *a,
                                         const UdonValue *b) {
    switch (shortcut) {
    case UDON_INT_ADD: return udon_int((int64_t)(a->bits[0] + b->bits[0]));
    case UDON_INT_SUBTRACT: return udon_int((int64_t)(a->bits[0] - b->bits[0]));
    case UDON_INT_MULTIPLY: return udon_int((int64_t)(a->bits[0] * b->bits[0]));
    case UDON_INT_EQUAL: return udon_bool(a->integer == b->integer);
    case UDON_INT_UNEQUAL: return udon_bool(a->integer != b->integer);
    case UDON_INT_LESS: return udon_bool(a->integer < b->integer);
    case UDON_INT_AT_MOST: return udon_bool(a->integer <= b->integer);
    case UDON_INT_GREATER: return udon_bool(a->integer > b->integer);
    case UDON_INT_AT_LEAST: return udon_bool(a->integer >= b->integer);
    case UDON_SINGLE_ADD: return udon_single((double)a->single + b->single);
    case UDON_SINGLE_SUBTRACT: return udon_single((double)a->single - b->single);
    case UDON_SINGLE_MULTIPLY: return udon_single((double)a->single * b->single);
    case UDON_SINGLE_DIVIDE: return udon_single((double)a->single / b->single);
    case UDON_SINGLE_LESS: return udon_bool(a->single < b->single);
    case UDON_SINGLE_GREATER: return udon_bool(a->single > b->single);
    default: return udon_bool(a->integer == 0);
    }
}

// False if the extern must be called after all.
static INLINED bool take_shortcut(const UdonMachine *machine, UdonHeap heap, const uint32_t *slots,
                                  UdonShortcut shortcut) {
    const uint32_t last = shortcut != UDON_BOOLEAN_NOT;
    const UdonType *type = &udon_builtin[shortcut == UDON_BOOLEAN_NOT  ? UDON_BOOLEAN
                                         : shortcut >= UDON_SINGLE_ADD ? UDON_SINGLE
                                                                       : UDON_INT32];
    const UdonValue *a = &heap.values[slots[0]];
    const UdonValue *b = &heap.values[slots[last]];
    if (RARELY(a->type != type || b->type != type)) {
        return false;
    }
    const UdonMark first = heap.marks[slots[0]];
    const UdonMark second = heap.marks[slots[last]];
    const UdonMark others = second | machine->control;
    heap.values[slots[last + 1]] = shortcut_result(shortcut, a, b);
    heap.marks[slots[last + 1]] =
        RARELY(others) ? udon_merge_marks(udon_merge_marks(first, second), machine->control)
                       : first;
    return true;
}

// A case apiece, so that each is compiled for its own operator.
#define SHORTCUT(shortcut)                                                                         \
    case shortcut:                                                                                 \
        if (take_shortcut(machine, heap, slots, shortcut)) {                                       \
            continue;                                                                              \
        }                                                                                          \
        break

// Compiled twice, so that a run pays nothing for the watch unless it is watched.
static INLINED void interpret_as(UdonCall *call, const UdonInstruction *next, bool is_watched) {
    UdonMachine *machine = call->machine;
    const UdonInstruction *const instructions = call->code->instructions;
    const UdonHeap heap = call->heap;
    for (;;) {
        const UdonInstruction *now = next;
        next += now->words;
        call->outcome.address = 4 * (uint32_t)(now - instructions);
        machine->steps_left -= udon_steps_of(now);
        if (RARELY(machine->steps_left < 0)) {
            udon_charge(call, 0);
        }
        if (RARELY(now == call->rejoin) && machine->stack.count <= call->rejoin_depth) {
            rejoin_arms(call);
        }
        const uint32_t *slots = now->slots != NULL ? now->slots : pop(call, now->slot_count);
        if (is_watched) {
            watch_instruction(call, now, slots);
        }
        switch (now->action) {
            SHORTCUT(UDON_INT_ADD);
            SHORTCUT(UDON_INT_SUBTRACT);
            SHORTCUT(UDON_INT_MULTIPLY);
            SHORTCUT(UDON_INT_EQUAL);
            SHORTCUT(UDON_INT_UNEQUAL);
            SHORTCUT(UDON_INT_LESS);
            SHORTCUT(UDON_INT_AT_MOST);
            SHORTCUT(UDON_INT_GREATER);
            SHORTCUT(UDON_INT_AT_LEAST);
            SHORTCUT(UDON_SINGLE_ADD);
            SHORTCUT(UDON_SINGLE_SUBTRACT);
            SHORTCUT(UDON_SINGLE_MULTIPLY);
            SHORTCUT(UDON_SINGLE_DIVIDE);
            SHORTCUT(UDON_SINGLE_LESS);
            SHORTCUT(UDON_SINGLE_GREATER);
            SHORTCUT(UDON_BOOLEAN_NOT);
        case UDON_EXTERN: break;
        case UDON_COPY: copy(call, machine, heap, slots); continue;
        case UDON_PUSH: push(call, now->operand); continue;
        case UDON_JUMP: next = &instructions[now->operand]; continue;
        case UDON_JUMP_IF_FALSE:
            if (RARELY(heap.marks[slots[0]])) {
                part_arms(call, next, heap.marks[slots[0]]);
            }
            next = take_edge(call, is_true(call, slots[0]) ? next : &instructions[now->operand]);
            continue;
        case UDON_JUMP_INDIRECT: next = take_edge(call, jump_indirectly(call, now)); continue;
        case UDON_END: return;
        default: continue;
        }
        run_extern(call, machine, heap, now, slots);
    }
}

__attribute__((noinline)) static void interpret(UdonCall *call, const UdonInstruction *next) {
    if (call->uses != NULL || call->machine->is_followed) {
        interpret_as(call, next, true);
    } else {
        interpret_as(call, next, false);
    }
}

// An extern leaves by longjmp, to stop the run or because it has been answered for. This function
// holds no variable that such a jump could lose.
static void interpret_until_stopped(UdonCall *call) {
    const UdonInstruction *last = NULL;
    switch (setjmp(call->exit)) {
    case UDON_EXIT_STOPPED: break;
    case UDON_EXIT_ANSWERED:
        call->external = NULL;
        udon_reserve(call, 0);
        last = &call->code->instructions[call->outcome.address / 4];
        interpret(call, last + last->words);
        break;
    default:
        interpret(call, take_edge(call, find_address(call, call->outcome.address, false)));
        break;
    }
}

static void begin_budget(UdonMachine *machine) {
    if (machine->depth == 0) {
        assert(machine->control == 0 && machine->stack.count == 0);
        machine->steps_in_reserve = machine->steps_max;
        machine->steps_left = 0;
        machine->slices_under_control = 0;
        machine->too_deep = false;
        udon_take_slice(machine);
    } else if (machine->depth == UDON_NESTING_MAX) {
        machine->steps_left = -1;
        machine->too_deep = true;
    }
}

static void note_stop(UdonCall *call) {
    const UdonHost *host = call->machine->host;
    if (call->outcome.status == UDON_THREW) {
        take_edge(call, &call->code->instructions[udon_call_site(call) / 4 + 1]);
    }
    if (host != NULL && host->note_stop != NULL) {
        host->note_stop(call);
    }
}

UdonOutcome udon_run(UdonMachine *machine, const UdonCode *code, UdonHeap heap, uint32_t address,
                     void *self) {
    begin_budget(machine);
    UdonCall call; // Mostly scratch space, which is too large to clear for every event.
    call.machine = machine;
    call.self = self;
    call.external = NULL;
    call.code = code;
    call.heap = heap;
    call.uses = machine->watch.is_on ? machine->watch.uses : NULL;
    call.stack_base = machine->stack.count;
    call.outer_control = machine->control;
    call.rejoin = NULL;
    call.outcome = (UdonOutcome){.status = UDON_FINISHED, .address = address};
    call.entry = address;
    call.outer = machine->innermost;
    machine->innermost = &call;
    machine->depth++;
    interpret_until_stopped(&call);
    if (RARELY(call.outcome.status != UDON_FINISHED)) {
        note_stop(&call);
    }
    machine->innermost = call.outer;
    machine->depth--;
    machine->stack.count = call.stack_base;
    machine->control = call.outer_control;
    return call.outcome;
}
