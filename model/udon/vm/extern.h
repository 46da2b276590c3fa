// How to write externs. Each is one row of a table, which binds a parsed signature to a function.
// The VM hands that function copies of its operands, already fitted to the declared types
// (udon_fit), stores what it returns, and carries the operands' marks to the result. A function may
// leave by longjmp, so it must own nothing but arena memory.
#ifndef MODEL_UDON_VM_EXTERN_H
#define MODEL_UDON_VM_EXTERN_H

#include "model/udon/vm/vm.h"

#include <setjmp.h>

enum {
    UDON_PARAMETERS_MAX = 20,
    UDON_OPERANDS_MAX = UDON_PARAMETERS_MAX + 3,
    UDON_STEPS_IN_A_SLICE = 1000000
};

// What it returns is ignored if the extern has no result.
typedef UdonValue UdonFunction(UdonCall *call);

// What an extern may do, beside computing a result from the values in its slots. Sleeping Updates
// and the marks of doubt both go by these.
typedef enum UdonEffect {
    // Its result depends on what is inside an operand (a container, a component) or in the scene.
    UDON_READS = 1,
    // It changes an operand's contents, or a random stream.
    UDON_WRITES = 2,
    // It changes its instance, and itself says if that made a difference: see watch.h.
    UDON_SETS = 4,
    // It has the engine or the platform do something that any script might notice. Running other
    // scripts needs no effect, since their externs have their own.
    UDON_CALLS = 8,
    // No call of it may be skipped: its result changes by itself, as a clock's does, or it sends,
    // logs or sets a timer.
    UDON_POLLS = 16,
    // Though it is the host's, nothing in the scene can change what it does, short of an object's
    // being destroyed or news of players and owners.
    UDON_STABLE = 32
} UdonEffect;

typedef enum UdonFidelity {
    UDON_EXACT,
    UDON_APPROXIMATE,
    UDON_INERT,   // It only affects sight or sound, and so does nothing here.
    UDON_STAND_IN // Of an extern with no row.
} UdonFidelity;

// How a row falls short of VRChat. Rows that fall short in one way share one.
typedef struct UdonCaveat {
    UdonFidelity fidelity;
    const char *subject; // For the report, such as "physics". Null if it needs no note.
    const char *text;
    bool is_plausible; // As in UdonCauseRow, for a row that calls udon_guess().
} UdonCaveat;

// One member of a class, with those of its overloads that one function serves.
//
// `shapes` are between bars. A shape is `.` if there is an instance, then a letter for each
// parameter, then optionally `>` and a letter for the result:
//   b Boolean   y Byte     c Char     i Int32    l Int64    f Single   d Double   m Decimal
//   s String    t DataToken           w DateTime u TimeSpan T Type     L DataList D DataDictionary
//   2 3 4 Vector2, 3, 4    q Quaternion          k Color    r Ray      P Plane
//   Y C I F S O  arrays of Byte, Char, Int32, Single, String, Object   a any array
//   n any number or Char   z any integer         e any NAMED type      p a format provider
//   @ the owner            o anything
// `&` after a letter is by reference, parameters after `?` may be left off from the end, and `*`
// stands for all the rest.
typedef struct UdonRow {
    const char *name;
    const char *shapes;
    UdonFunction *run;
    int32_t variant;          // A named constant, where several rows share `run`.
    uint32_t effects;         // UdonEffect bits.
    const UdonCaveat *caveat; // Null if it is exact.
    uint32_t needs;   // Bits of the host's: what must be prepared for a program that calls it.
    const void *data; // For `run`.
} UdonRow;

// The rows of one class, or of several that have them in common.
typedef struct UdonTable {
    // Type names, between spaces. A class also has the rows of those that it derives from.
    const char *owners;
    const UdonRow *rows;
    uint32_t row_count;
    // In place of `owners`, for what a whole kind of type has. May be null.
    bool (*covers)(const UdonExtern *external);
} UdonTable;

#define UDON_ROWS(array) .rows = (array), .row_count = US_COUNT(array)

typedef struct UdonParameter {
    const UdonType *type;
    bool by_reference; // `ref`, `in` or `out`.
} UdonParameter;

// What a method's name says of it, by .NET's and Unity's conventions. Only stand-ins go by this.
typedef enum UdonRole {
    UDON_METHOD,
    UDON_GETTER,
    UDON_SETTER,
    UDON_CONSTRUCTOR,
    UDON_SEARCH // Find, or GetComponent and its kin.
} UdonRole;

struct UdonExtern {
    // From the signature.
    const char *signature;
    const UdonType *owner; // Null if the signature is malformed.
    const char *method;
    const char *title; // As an author would write it: "VRCPlayerApi.displayName".
    UdonRole role;
    uint64_t method_key; // Hashes of the method's name, and of its property's.
    uint64_t property_key;
    UdonCause cause;
    UdonParameter parameters[UDON_PARAMETERS_MAX];
    uint32_t parameter_count;
    const UdonType *result; // Null for none. T and TArray are a NAMED type and its array.
    bool takes_type;        // A generic's T is passed after the parameters.
    UdonTypes *types;       // For a family that names other types while it binds.

    // From its row, if it has one.
    const UdonRow *row;
    UdonFunction *function;
    bool has_instance;
    int32_t variant;
    uint32_t effects;
    bool sees_scene;  // It depends on UDON_TOPIC_SCENE.
    const void *data; // The family's.

    // The instance, the parameters, then T. With no row, only a call site shows whether there is an
    // instance, so that is kept apart.
    UdonParameter inputs[UDON_OPERANDS_MAX];
    uint32_t input_count;
    UdonParameter instance;
};

static inline UdonFidelity udon_fidelity(const UdonExtern *external) {
    return external->row == NULL           ? UDON_STAND_IN
           : external->row->caveat == NULL ? UDON_EXACT
                                           : external->row->caveat->fidelity;
}

// Of a getter or a setter.
static inline const char *udon_property_name(const UdonExtern *external) {
    return external->method + strlen("get_");
}

// Never null.
const UdonExtern *udon_resolve(UdonLinker *linker, const char *signature);

// Binds to the first row that matches. `tables` end with one that has no rows.
bool udon_bind_tables(UdonExtern *external, const UdonTable *tables);
// For a family that finds its row by itself.
bool udon_bind_row(UdonExtern *external, const UdonRow *row);

struct UdonCall {
    UdonMachine *machine;
    void *self;
    const UdonExtern *external;
    int32_t variant;
    uint32_t count; // Of `args`.
    // As `external->inputs`. The instance is not null, unless its type is NAMED.
    UdonValue args[UDON_OPERANDS_MAX];

    // Goes on all that the call writes. It starts as its operands' marks, and may be added to.
    UdonMark mark;

    // The VM's own.
    UdonCall *outer; // The run whose extern began this one, or null.
    uint32_t entry;  // The address at which it began.
    const UdonCode *code;
    UdonHeap heap;
    uint8_t *uses; // Null unless the run is watched.
    const uint32_t *slots;
    uint32_t popped[UDON_OPERANDS_MAX];
    uint32_t stack_base;
    const UdonInstruction *rejoin; // Null unless the arms of a marked branch are apart.
    uint32_t rejoin_depth;         // Of the stack at that branch, which tells recursion apart.
    UdonMark outer_control;
    UdonOutcome outcome;
    jmp_buf exit;
};

enum {
    UDON_EXIT_STOPPED = 1,
    UDON_EXIT_ANSWERED
};

// Its operand after the instance names a method of that behaviour.
static inline bool udon_calls_by_name(const UdonExtern *external) {
    return external->has_instance && external->input_count == 2 &&
           us_same(external->method, "SendCustomEvent");
}

static inline bool udon_has_instance(const UdonCall *call) {
    return call->external->has_instance || call->count > call->external->input_count;
}

static inline UdonMark udon_mark_of(const UdonCall *call, uint32_t index) {
    return call->heap.marks[call->slots[index]];
}

// The address of the EXTERN itself, whether or not its pushes were fused with it.
uint32_t udon_call_site(const UdonCall *call);
const UdonParameter *udon_input(const UdonCall *call, uint32_t index);
UdonMark udon_operands_mark(const UdonCall *call);
// Puts the call's mark inside its containers and, if asked, inside the object that is its instance.
void udon_mark_operands(UdonCall *call, bool with_instance);

// For watch.h: what a call changes by its effects, and what it may read beside its `count` slots.
void udon_note_effects(const UdonCall *call);
void udon_depend_on_call(UdonWatch *watch, const UdonExtern *external, UdonHeap heap,
                         const uint32_t *slots, uint32_t count);

// Writes to the slot of `args[index]`: a parameter by reference, or a struct that a method changes.
// Returns null, which suits a function with no result.
UdonValue udon_set(UdonCall *call, uint32_t index, UdonValue value);

// These end the run, unless a stand-in is to blame. `exception` has no namespace.
_Noreturn void udon_throw(UdonCall *call, const char *exception, const char *format, ...)
    US_PRINTF(3);
_Noreturn void udon_throw_null_reference(UdonCall *call);
_Noreturn void udon_stop(UdonCall *call, UdonStatus status, const char *message);

// The script runs on with a stand-in. `reason` is a constant, and completes "because ...".
_Noreturn void udon_cannot_answer(UdonCall *call, const char *reason);
// The answer about to be given is only plausible. It is marked as a stand-in would be, and a replay
// that tries other answers does not come back from here.
void udon_guess(UdonCall *call, const char *reason);
// The same two, where the cause is not the extern but something absent.
_Noreturn void udon_cannot_answer_for(UdonCall *call, UdonCause cause);
void udon_guess_for(UdonCall *call, UdonCause cause);

// Moves steps from the machine's reserve to `steps_left`.
void udon_take_slice(UdonMachine *machine);
// Work that grows with its input is charged before it is done: some sixteen elements to a step.
void udon_charge(UdonCall *call, int64_t elements);
// Ends the run unless this many more bytes fit the budget, and charges for filling them.
void udon_reserve(UdonCall *call, int64_t bytes);
// As udon_array, within the budget. Throws on a negative length.
UdonValue udon_new_array(UdonCall *call, const UdonType *type, int64_t length);

// `args[index]`; throws ArgumentNullException if that is null.
UdonValue udon_required(UdonCall *call, uint32_t index);

#endif
