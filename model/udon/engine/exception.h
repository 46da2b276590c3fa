// An exception in its author's words.
#ifndef MODEL_UDON_ENGINE_EXCEPTION_H
#define MODEL_UDON_ENGINE_EXCEPTION_H

#include "model/udon/engine/behaviour.h"

typedef struct ExceptionWords {
    // One place in the code has one subject, whichever event led there and whatever its line:
    // "Door: Text.text on sign in Open".
    const char *subject;
    const char *compiled_subject; // As in UsViolation.
    // "in Open, during Interact, `sign.text` threw NullReferenceException: sign is null".
    const char *reason;
} ExceptionWords;

// `method` is the exported one that is running.
ExceptionWords exception_words(const Behaviour *behaviour, uint32_t method,
                               const UdonOutcome *outcome, const CallStack *stack);

#endif
