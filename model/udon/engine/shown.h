// What the engine tells checkers and traces with us_show(). It is all that they learn of a
// behaviour beyond what the platform sees.
#ifndef MODEL_UDON_ENGINE_SHOWN_H
#define MODEL_UDON_ENGINE_SHOWN_H

#include "model/udon/link/methods.h"

typedef enum Shown {
    SHOWN_HALT,         // An exception has stopped the behaviour.
    SHOWN_BAD_EVENT,    // A network event names a method that cannot take it.
    SHOWN_STAND_IN,     // The first on this client for one cause, which is the subject.
    SHOWN_STEPPED_OVER, // An exception followed from a plausible answer. The behaviour runs on.
    SHOWN_RUNAWAY,      // An endless event, which is doubted, has stopped the behaviour.
    SHOWN_DAMAGE        // The program, which is the subject, broke the machine's rules.
} Shown;

// The values, all strings. The first two are always there; a missing or null one does not apply.
typedef enum ShownValue {
    SHOWN_SUBJECT,
    SHOWN_SENTENCE,
    SHOWN_DOUBT,
    SHOWN_FORMER_SUBJECT,
    SHOWN_COMPILED_SUBJECT,
    SHOWN_VALUE_COUNT
} ShownValue;

typedef enum CodeKind {
    CODE_FAULT,   // The failure that is shown next happened here.
    CODE_REQUEST, // RequestSerialization is about to be called.
    CODE_WRITE,   // The field, or an element of it, is being written.
    CODE_ECHO     // A packet's change callback is writing back the value that came.
} CodeKind;

// What us_show_code() is given. Unless the run locates, there are only faults.
typedef struct ShownCode {
    CodeKind kind;
    uint32_t field;
    CallStack stack;
} ShownCode;

#endif
