// Udon's virtual machine. Decode a program once, and share the code between threads; give each
// client a machine, and each behaviour on it a heap (heap.h); then run entry points.
#ifndef MODEL_UDON_VM_VM_H
#define MODEL_UDON_VM_VM_H

#include "model/udon/vm/value.h"

#include <udonsim/error.h>
#include <udonsim/random.h>

enum {
    UDON_NESTING_MAX = 1000
};

typedef struct UdonCall UdonCall;
typedef struct UdonExtern UdonExtern;
typedef struct UdonInstruction UdonInstruction;

// Implements the extern, usually with udon_bind (extern.h), or returns false.
typedef bool UdonFamily(UdonExtern *external);

// Resolves each signature once for all programs. Fill in the first three.
typedef struct UdonLinker {
    UdonTypes *types;            // Its arena holds the code too.
    UdonFamily *const *families; // Asked in order.
    uint32_t family_count;
    DataDict resolved;
} UdonLinker;

typedef struct UdonCode {
    const UdonInstruction *instructions;
    uint32_t word_count;
    uint32_t heap_count;
    // The externs that the program names. One that no family has is `unsupported` if reached.
    US_LIST(const UdonExtern *) externs;
} UdonCode;

// `heap` is the initial heap, which holds the externs' signatures. Fails on an unknown opcode, a
// slot outside the heap or a jump into an instruction.
bool udon_decode(UdonLinker *linker, const uint8_t *bytes, size_t size, const UdonValue *heap,
                 uint32_t heap_count, UdonCode *code, UsError *error);

// What pure externs need from outside. Any may be null, which makes its use `unsupported`.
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
    // Whether a value of one NAMED type is also of another.
    bool (*derives)(UdonCall *call, const UdonType *type, const UdonType *base);
    // The project's name for a layer from 0 to 31, or "". If null, layers are VRChat's own.
    const char *(*layer_name)(UdonCall *call, uint32_t layer);
    // An extern is about to give an answer that is only plausible, and names it.
    void (*note_guess)(UdonCall *call, const char *guess);
} UdonHost;

// One client. Fill in the first six and zero the rest.
typedef struct UdonMachine {
    UsArena *arena;
    const UdonHost *host;
    void *context;     // The host's.
    UsRandom random;   // Seeds whatever is random on this client.
    int64_t steps_max; // Instructions for an outermost run, with all that nests in it.
    size_t bytes_max;  // For `arena->bytes_handed`.

    int64_t steps_left;
    uint32_t depth;
    bool too_deep;
    uint32_t traits; // Of the externs called since the host last cleared this.
    US_LIST(uint32_t) stack;
    struct RegexEngine *regex_engine; // Null until first used.
    uint32_t unity_random[4];         // All zero until first used.
} UdonMachine;

typedef enum UdonStatus {
    UDON_FINISHED,
    UDON_THREW,         // VRChat would halt the behaviour.
    UDON_OUT_OF_STEPS,  // This and the next end every enclosing run too.
    UDON_TOO_DEEP,      // Past UDON_NESTING_MAX.
    UDON_OUT_OF_MEMORY, // The simulator's budget, which says nothing of VRChat.
    UDON_UNSUPPORTED    // The simulator cannot tell what VRChat would do.
} UdonStatus;

// The rest is set unless the run finished; text lasts as long as the machine's arena.
typedef struct UdonOutcome {
    UdonStatus status;
    uint32_t address;      // Of the instruction, or of the first PUSH of its operands.
    const char *signature; // Null outside an extern.
    const char *exception; // Such as "NullReferenceException"; only for UDON_THREW.
    const char *message;
    bool has_null_instance; // It threw for that, and `null_slot` is where the null was.
    uint32_t null_slot;
} UdonOutcome;

// Runs from a byte address until the program leaves its code. `heap` has `code->heap_count` values,
// and `self` is the host's, for its externs. An extern may call this again, on any heap.
UdonOutcome udon_run(UdonMachine *machine, const UdonCode *code, UdonValue *heap, uint32_t address,
                     void *self);

#endif
