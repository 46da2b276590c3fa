// What a running extern can ask of the VM.
#include "model/udon/vm/extern.h"

enum {
    ELEMENTS_PER_STEP = 16
};

UdonValue udon_set(UdonCall *call, uint32_t index, UdonValue value) {
    call->heap[call->slots[index]] = value;
    return udon_null();
}

void udon_stop(UdonCall *call, UdonStatus status, const char *message) {
    call->outcome.status = status;
    call->outcome.message = message;
    call->outcome.signature = call->external != NULL ? call->external->signature : NULL;
    longjmp(call->exit, 1);
}

void udon_throw(UdonCall *call, const char *exception, const char *format, ...) {
    UsText message = {.arena = call->machine->arena};
    va_list arguments;
    va_start(arguments, format);
    us_text_vformat(&message, format, arguments);
    va_end(arguments);
    call->outcome.exception = exception;
    udon_stop(call, UDON_THREW, us_text_string(&message));
}

void udon_unsupported(UdonCall *call, const char *format, ...) {
    UsText message = {.arena = call->machine->arena};
    va_list arguments;
    va_start(arguments, format);
    us_text_vformat(&message, format, arguments);
    va_end(arguments);
    udon_stop(call, UDON_UNSUPPORTED, us_text_string(&message));
}

void udon_cannot_answer(UdonCall *call, const char *reason) {
    udon_stop(call, UDON_UNSUPPORTED, reason);
}

void udon_guess(UdonCall *call, const char *reason) {
    const UdonHost *host = call->machine->host;
    if (host == NULL || host->note_guess == NULL) {
        udon_cannot_answer(call, reason);
    }
    host->note_guess(call, reason);
}

void udon_throw_null_reference(UdonCall *call) {
    if (call->external->has_instance && call->heap[call->slots[0]].type == NULL) {
        call->outcome.has_null_instance = true;
        call->outcome.null_slot = call->slots[0];
    }
    udon_throw(call, "NullReferenceException", "the object is null");
}

void udon_charge(UdonCall *call, int64_t elements) {
    UdonMachine *machine = call->machine;
    machine->steps_left -= (elements + ELEMENTS_PER_STEP - 1) / ELEMENTS_PER_STEP;
    if (machine->too_deep) {
        udon_stop(call, UDON_TOO_DEEP, "events call each other without end");
    }
    if (machine->steps_left < 0) {
        udon_stop(call, UDON_OUT_OF_STEPS, "the event does not end");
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
