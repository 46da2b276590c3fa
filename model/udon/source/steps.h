// A program's code as steps and bodies, told from the code alone.
//
// A step is one instruction with the PUSHes before it. A body is the steps of one method. Both
// cover the code without gap or overlap, in the order of their addresses. Udon has no call
// instruction: UdonSharp pushes a constant that holds the return address and jumps, and a method
// returns by copying that to a slot and jumping through it.
#ifndef MODEL_UDON_SOURCE_STEPS_H
#define MODEL_UDON_SOURCE_STEPS_H

#include "model/udon/load/program.h"

enum {
    STEP_NONE = INT32_MAX
};

typedef enum StepKind {
    STEP_OTHER,
    STEP_EXTERN,
    STEP_COPY,
    STEP_BRANCH,
    STEP_JUMP,
    STEP_SWITCH, // A jump through a table.
    STEP_CALL,
    STEP_TAIL_CALL, // What an optimiser makes of a call and the return after it.
    STEP_RETURN     // With the COPY that takes its address from the stack.
} StepKind;

typedef struct Step {
    StepKind kind;
    uint32_t first; // Its words.
    uint32_t last;  // Where its last instruction begins.
    uint32_t body;
    uint32_t target; // The step that a call or a direct jump leads to; else STEP_NONE.
    // Of a STEP_CALL, the step that pushes its return address. Its arguments are worked out from
    // there on.
    uint32_t opening;
} Step;

typedef struct Body {
    uint32_t first; // Its steps.
    uint32_t end;
    const char *entry; // The entry point that it has; null if none.
} Body;

typedef enum Dialect {
    DIALECT_GRAPH, // Or assembly.
    DIALECT_UDON_SHARP_0,
    DIALECT_UDON_SHARP_1
} Dialect;

typedef struct Steps {
    const UdonProgram *program;
    Dialect dialect;
    bool is_optimised; // An add-on has rewritten it, so some locals, calls and returns are gone.
    const char *const *symbols; // By slot; "" for one that has none.
    US_LIST(Step) list;
    US_LIST(Body) bodies;
} Steps;

Steps steps_read(UsArena *arena, const UdonProgram *program);
uint32_t steps_at(const Steps *steps, uint32_t address); // STEP_NONE if it is outside the code.
// If the slot holds the return address of a call, that call's step; else STEP_NONE.
uint32_t steps_call_returning_through(const Steps *steps, uint32_t slot);

// The slots that it pushes. Its instruction takes the last of them; any before are for a later one.
static inline uint32_t step_slot_count(const Step *step) {
    return (step->last - step->first) / 2;
}

static inline uint32_t step_slot(const Steps *steps, const Step *step, uint32_t index) {
    return steps->program->code.words[step->first + 2 * index + 1];
}

// `back` is 1 for the last. STEP_NONE if it pushes fewer.
static inline uint32_t step_slot_from_end(const Steps *steps, const Step *step, uint32_t back) {
    const uint32_t count = step_slot_count(step);
    return back <= count ? step_slot(steps, step, count - back) : STEP_NONE;
}

const char *step_signature(const Steps *steps, const Step *step); // Of a STEP_EXTERN.
// The slot that a COPY or an extern puts its result in; else STEP_NONE.
uint32_t step_result(const Steps *steps, const Step *step);

#endif
