// What a running extern can ask of the VM.
#include "model/udon/vm/instruction.h"
#include "model/udon/vm/stand_in.h"

#include <udonsim/system.h>

#include <assert.h>

enum {
    ELEMENTS_PER_STEP = 16,
    // A loop whose condition rests on a stand-in often never ends, so it is not waited for as long.
    SLICES_UNDER_CONTROL_MAX = 10
};

uint32_t udon_call_site(const UdonCall *call) {
    const UdonInstruction *instruction = &call->code->instructions[call->outcome.address / 4];
    return call->outcome.address + 4 * (instruction->words - udon_instruction_words(UDON_EXTERN));
}

const UdonParameter *udon_input(const UdonCall *call, uint32_t index) {
    const UdonExtern *external = call->external;
    const uint32_t extra = call->count - external->input_count;
    assert(index < call->count && extra <= 1);
    return index < extra ? &external->instance : &external->inputs[index - extra];
}

UdonValue udon_set(UdonCall *call, uint32_t index, UdonValue value) {
    call->heap.values[call->slots[index]] = value;
    call->heap.marks[call->slots[index]] = udon_merge_marks(call->mark, call->machine->control);
    return udon_null();
}

// A signature does not tell `out` from `ref`, and nearly all are `out`, whose old mark is stale.
UdonMark udon_operands_mark(const UdonCall *call) {
    UdonMark mark = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        if (!udon_input(call, i)->by_reference) {
            mark = udon_merge_marks(mark, udon_mark_of(call, i));
        }
    }
    return mark;
}

void udon_mark_operands(UdonCall *call, bool with_instance) {
    UdonMachine *machine = call->machine;
    const UdonMark mark = udon_merge_marks(call->mark, machine->control);
    for (uint32_t i = 0; i < call->count; i++) {
        const UdonValue value = call->heap.values[call->slots[i]];
        if (!udon_has_contents(value)) {
            continue;
        }
        const bool is_instance = i == 0 && udon_has_instance(call);
        if (udon_kind(value) == UDON_HANDLE ? is_instance && with_instance
                                            : !udon_input(call, i)->by_reference) {
            if (udon_mark_contents(machine->arena, &machine->marked, value, mark)) {
                udon_change(&machine->watch, udon_contents_topic(value));
            }
        }
    }
}

void udon_stop(UdonCall *call, UdonStatus status, const char *message) {
    assert(status != UDON_FINISHED);
    call->outcome.status = status;
    call->outcome.message = message;
    call->outcome.external = call->external;
    longjmp(call->exit, UDON_EXIT_STOPPED);
}

void udon_cannot_answer_for(UdonCall *call, UdonCause cause) {
    udon_stand_in(call, cause, NULL);
    longjmp(call->exit, UDON_EXIT_ANSWERED);
}

// Where an operand is itself a stand-in, that is the cause to name.
static UdonCause root_cause(const UdonCall *call) {
    const UdonCause inherited = udon_data_cause(call->mark);
    return inherited != 0 ? inherited : call->external->cause;
}

void udon_cannot_answer(UdonCall *call, const char *reason) {
    udon_stand_in(call, root_cause(call), reason);
    longjmp(call->exit, UDON_EXIT_ANSWERED);
}

void udon_guess_for(UdonCall *call, UdonCause cause) {
    if (call->machine->answers != UDON_ANSWER_ZERO) {
        udon_cannot_answer_for(call, cause);
    }
    udon_note_cause(call, cause, NULL);
    call->mark = udon_merge_marks(call->mark, udon_data_mark(cause));
}

void udon_guess(UdonCall *call, const char *reason) {
    udon_note_cause(call, call->external->cause, reason);
    udon_guess_for(call, call->external->cause);
}

// The marks of those operands that can have caused an exception. Nothing but the instance makes it
// null, and what an array holds, or is given to hold, does not put an index out of range.
static UdonMark blame(const UdonCall *call) {
    const UdonExtern *external = call->external;
    if (call->outcome.has_null_instance) {
        return udon_mark_of(call, 0);
    }
    if (external->owner->kind == UDON_ARRAY && external->has_instance && call->count > 1) {
        return udon_merge_marks(udon_mark_of(call, 0), udon_mark_of(call, 1));
    }
    UdonMark mark = call->mark;
    for (uint32_t i = 0; i < call->count; i++) {
        const UdonValue operand = call->heap.values[call->slots[i]]; // An extern may reuse `args`.
        mark = udon_merge_marks(mark, udon_contents_mark(&call->machine->marked, operand));
    }
    return mark;
}

static bool is_worth_telling(const UdonCall *call, UdonCause cause) {
    const UdonMachine *machine = call->machine;
    return udon_cause_row(machine->linker, cause)->is_plausible &&
           machine->answers == UDON_ANSWER_ZERO && machine->host != NULL &&
           machine->host->note_stepping_over != NULL;
}

void udon_throw(UdonCall *call, const char *exception, const char *format, ...) {
    const UdonMark mark = blame(call);
    const UdonCause cause = udon_data_cause(mark);
    if (cause == 0 || is_worth_telling(call, cause)) {
        UsText message = {.arena = call->machine->arena};
        va_list arguments;
        va_start(arguments, format);
        us_text_vformat(&message, format, arguments);
        va_end(arguments);
        call->outcome.exception = exception;
        call->outcome.message = us_text_string(&message);
        call->outcome.external = call->external;
        call->outcome.doubt = udon_any_cause(mark);
        if (cause == 0) {
            udon_stop(call, UDON_THREW, call->outcome.message);
        }
        call->machine->host->note_stepping_over(call);
    }
    call->outcome = (UdonOutcome){.address = call->outcome.address};
    udon_cannot_answer_for(call, cause);
}

void udon_throw_null_reference(UdonCall *call) {
    if (udon_has_instance(call) && call->heap.values[call->slots[0]].type == NULL) {
        call->outcome.has_null_instance = true;
        call->outcome.null_slot = call->slots[0];
    }
    udon_throw(call, "NullReferenceException", "the object is null");
}

void udon_take_slice(UdonMachine *machine) {
    const int64_t wanted = UDON_STEPS_IN_A_SLICE - machine->steps_left;
    const int64_t taken = wanted < machine->steps_in_reserve ? wanted : machine->steps_in_reserve;
    machine->steps_in_reserve -= taken;
    machine->steps_left += taken;
}

void udon_charge(UdonCall *call, int64_t elements) {
    UdonMachine *machine = call->machine;
    machine->steps_left -= (elements + ELEMENTS_PER_STEP - 1) / ELEMENTS_PER_STEP;
    if (machine->steps_left >= 0) {
        return;
    }
    machine->slices_under_control = machine->control != 0 ? machine->slices_under_control + 1 : 0;
    if (machine->too_deep || machine->slices_under_control > SLICES_UNDER_CONTROL_MAX ||
        us_runs_are_abandoned()) {
        machine->steps_in_reserve = 0;
    }
    udon_take_slice(machine);
    if (machine->steps_left < 0) {
        call->outcome.doubt = udon_control_cause(machine->control);
        udon_stop(call, machine->too_deep ? UDON_TOO_DEEP : UDON_OUT_OF_STEPS,
                  machine->too_deep ? "events call each other without end"
                                    : "the event does not end");
    }
}

void udon_reserve(UdonCall *call, int64_t bytes) {
    if (call->machine->arena->bytes_handed + (size_t)bytes > call->machine->bytes_max) {
        udon_stop(call, UDON_OUT_OF_MEMORY, "the run needs more memory than the simulator allows");
    }
    udon_charge(call, bytes / 8);
}

UdonValue udon_new_array(UdonCall *call, const UdonType *type, int64_t length) {
    if (length < 0 || length > INT32_MAX) {
        udon_throw(call, "OverflowException", "an array cannot have %lld elements",
                   (long long)length);
    }
    udon_reserve(call, length * (int64_t)udon_element_size(type->element));
    return udon_array(call->machine->arena, type, length);
}

UdonValue udon_required(UdonCall *call, uint32_t index) {
    if (call->args[index].type == NULL) {
        udon_throw(call, "ArgumentNullException", "argument %u is null",
                   index + !call->external->has_instance);
    }
    return call->args[index];
}
