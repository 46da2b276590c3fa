// Udon's virtual machine. Link a program once, and share the code between threads; give each client
// a machine, and each behaviour on it a heap (heap.h); then run entry points.
//
// A call that the simulator cannot answer never ends a run: it gets a stand-in (stand_in.h), and
// whatever may rest on that is marked (marks.h).
#ifndef MODEL_UDON_VM_VM_H
#define MODEL_UDON_VM_VM_H

#include "model/udon/vm/flow.h"
#include "model/udon/vm/watch.h"

#include <udonsim/random.h>

enum {
    UDON_NESTING_MAX = 999 // VRChat halts the thousandth.
};

typedef struct UdonArms UdonArms;
typedef struct UdonCall UdonCall;
typedef struct UdonExtern UdonExtern;
typedef struct UdonInstruction UdonInstruction;

// Finds the extern's row, usually with udon_bind_tables (extern.h), or returns false.
typedef bool UdonFamily(UdonExtern *external);

// Something that a stand-in can be made for: an extern, an absent program, an empty field.
typedef struct UdonCauseRow {
    const char *name;
    const char *reason; // Null for an extern, which gives its reason as it fails.
    // Its first answer is one that VRChat too could give, as when a ray hits nothing. An exception
    // that follows from it is stepped over like any other, but worth telling the author of.
    bool is_plausible;
} UdonCauseRow;

// Resolves each signature once for all programs. Fill in the first two.
typedef struct UdonLinker {
    UdonTypes *types; // Its arena holds the code too.
    UdonFamily *family;
    DataDict resolved;
    US_LIST(UdonCauseRow) causes;
    DataDict causes_by_name;
    uint32_t edge_count; // One for each word of all that it has linked.
} UdonLinker;

// One name is one cause. Past 65,535 of them, the rest share the last.
UdonCause udon_add_cause(UdonLinker *linker, UdonCauseRow row);
const UdonCauseRow *udon_cause_row(const UdonLinker *linker, UdonCause cause);

// A program's heap before anything has run.
typedef struct UdonSlots {
    const UdonValue *values;      // They hold the externs' signatures.
    const UdonType *const *types; // As declared. May be null, for all Object.
    uint32_t count;
} UdonSlots;

struct UdonCode {
    const UdonInstruction *instructions;
    const UdonArms *const *arms; // Of each branch, by the word that follows it.
    uint32_t word_count;
    uint32_t first_edge;
    UdonBlocks blocks;
    UdonSlots slots;
    US_LIST(const UdonExtern *) externs; // Each once.
};

UdonCode udon_link(UdonLinker *linker, const UdonBytecode *bytecode, UdonSlots slots);

// What the VM and the pure externs need from outside. Any may be null; what needs it then gets a
// stand-in.
typedef struct UdonHost {
    // This client's clock, as DateTime.UtcNow.Ticks. Local time is UTC.
    int64_t (*utc_ticks)(UdonCall *call);
    // Time.deltaTime, for the SmoothDamp overloads that leave it out.
    float (*delta_time)(UdonCall *call);
    // False for a destroyed object or a departed player.
    bool (*is_valid)(UdonCall *call, UdonHandle handle);
    // handle.Equals(other), asked only when they are not identical. If null, they then differ.
    bool (*equals)(UdonCall *call, UdonHandle handle, UdonValue other);
    const char *(*to_string)(UdonCall *call, UdonHandle handle);
    const UdonType *(*type_of)(UdonCall *call, UdonHandle handle);
    // The project's name for a layer from 0 to 31, or "". If null, layers are VRChat's own.
    const char *(*layer_name)(UdonCall *call, uint32_t layer);
    // What the scene saved under a property's name: a better first answer than zero.
    bool (*saved_member)(UdonCall *call, UdonHandle handle, const char *name, UdonValue *value);
    // This client has used a stand-in for that cause, for the first time.
    void (*note_stand_in)(UdonCall *call, UdonCause cause, const char *reason);
    // The exception in the call's outcome follows from a plausible answer, and is stepped over.
    void (*note_stepping_over)(UdonCall *call);
    // The run is ending unfinished, and its stack is still there.
    void (*note_stop)(UdonCall *call);
    // If the machine is followed: an extern, or with none a COPY, is about to run on these slots.
    void (*note_step)(UdonCall *call, const UdonExtern *external, const uint32_t *slots,
                      uint32_t count);
} UdonHost;

// What stand-ins are made of. A failure that stands under all four does not rest on them.
typedef enum UdonAnswers {
    UDON_ANSWER_ZERO, // Zero, false, empty, or a dummy object; or a better guess if there is one.
    UDON_ANSWER_ONE,  // 1, true, one element.
    UDON_ANSWER_NULL, // Null wherever a value can be.
    UDON_ANSWER_MANY  // 64, true, 64 elements.
} UdonAnswers;

// One client. Fill in the first ten and zero the rest.
typedef struct UdonMachine {
    UsArena *arena;
    const UdonLinker *linker;
    const UdonHost *host;
    void *context;   // The host's.
    UsRandom random; // Seeds whatever is random on this client.
    UdonAnswers answers;
    int64_t steps_max; // Instructions for an outermost run, with all that nests in it.
    size_t bytes_max;  // For `arena->bytes_handed`.
    // A bit is set for each word that an event or a branch leads to, and for the last word of each
    // extern that halts. May be null.
    uint64_t *edges;
    bool is_followed; // See note_step().

    // The budget is handed out in slices, so that counting it down is the loop's only test.
    int64_t steps_left;
    int64_t steps_in_reserve;
    uint32_t slices_under_control;
    uint32_t depth;
    UdonCall *innermost; // Null between runs.
    bool too_deep;
    US_LIST(uint32_t) stack;
    struct RegexEngine *regex_engine; // Null until first used.
    uint32_t unity_random[4];         // All zero until first used.
    // If not 0, it changes every draw from then on, alike on all clients that have the same.
    uint32_t luck;
    uint64_t draw_count;

    UdonMark control;      // On all that is written, while the arms of a marked branch are apart.
    UnityIndex marked;     // See udon_contents_mark().
    UnityIndex remembered; // Stand-ins that must be given again, and what setters stored.
    UnityIndex noted;      // Causes that the host has been told of.
    uint64_t dummy_count;
    UdonWatch watch;
} UdonMachine;

typedef enum UdonStatus {
    UDON_FINISHED,
    UDON_THREW,         // VRChat would halt the behaviour.
    UDON_OUT_OF_STEPS,  // This and the next end every enclosing run too.
    UDON_TOO_DEEP,      // Past UDON_NESTING_MAX.
    UDON_OUT_OF_MEMORY, // The simulator's budget, which says nothing of VRChat.
    UDON_DAMAGED        // The code broke the machine's own rules, as no compiler's does.
} UdonStatus;

// The rest is set unless the run finished; text lasts as long as the machine's arena.
typedef struct UdonOutcome {
    UdonStatus status;
    uint32_t address;           // Of the instruction, or of the first PUSH of its operands.
    const UdonExtern *external; // Null outside an extern.
    const char *exception;      // Such as "NullReferenceException"; only for UDON_THREW.
    const char *message;
    bool has_null_instance; // It threw for that, and `null_slot` is where the null was.
    uint32_t null_slot;
    UdonCause doubt; // The stand-in on which this ending may rest, if a mark shows one.
} UdonOutcome;

// Runs from a byte address until the program leaves its code. `self` is the host's, for its
// externs. An extern may call this again, on any heap.
UdonOutcome udon_run(UdonMachine *machine, const UdonCode *code, UdonHeap heap, uint32_t address,
                     void *self);

// Every random number that a script gets goes through this.
static inline uint32_t udon_with_luck(UdonMachine *machine, uint32_t drawn) {
    machine->draw_count++;
    return machine->luck == 0 ? drawn : (uint32_t)us_mix((uint64_t)machine->luck << 32 | drawn);
}

// Of the latest outermost run.
static inline int64_t udon_steps_taken(const UdonMachine *machine) {
    return machine->steps_max - machine->steps_in_reserve - machine->steps_left;
}

#endif
