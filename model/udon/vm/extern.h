// How to write externs. A family looks at a parsed signature and binds it to a function. The VM
// hands that function copies of its operands, already fitted to the declared types (udon_fit), and
// stores what it returns. A function ends a run by longjmp, so it must own nothing but arena
// memory.
#ifndef MODEL_UDON_VM_EXTERN_H
#define MODEL_UDON_VM_EXTERN_H

#include "model/udon/vm/vm.h"

#include <setjmp.h>

enum {
    UDON_PARAMETERS_MAX = 20,
    UDON_OPERANDS_MAX = UDON_PARAMETERS_MAX + 3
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
    // It changes its instance in the scene, and tells the engine itself if that made a difference.
    UDON_SETS = 4,
    // It runs other scripts, or has the platform do something.
    UDON_CALLS = 8,
    // Its result may change though no script has run, as a clock's does.
    UDON_POLLS = 16
} UdonEffect;

typedef enum UdonFidelity {
    UDON_EXACT,
    UDON_APPROXIMATE,
    UDON_INERT,    // It only affects sight or sound, and so does nothing here.
    UDON_STAND_IN, // Of an extern with no row.
    UDON_FIDELITY_COUNT
} UdonFidelity;

// How a row falls short of VRChat. Rows that fall short in one way share one.
typedef struct UdonCaveat {
    UdonFidelity fidelity;
    const char *subject; // For the report, such as "physics". Null if it needs no note.
    const char *text;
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

struct UdonExtern {
    // From the signature.
    const char *signature;
    const UdonType *owner; // Null if the signature is malformed.
    const char *method;
    UdonParameter parameters[UDON_PARAMETERS_MAX];
    uint32_t parameter_count;
    const UdonType *result; // Null for none. T and TArray are a NAMED type and its array.
    bool takes_type;        // A generic's T is passed after the parameters.
    UdonTypes *types;       // For a family that names other types while it binds.

    // From the family.
    UdonFunction *function; // Null if no family has it.
    const UdonRow *row;
    bool has_instance;
    int32_t variant;
    const void *data;
    uint32_t traits; // Bits of the host's, which each call adds to the machine's.

    // The instance, the parameters, then T.
    UdonParameter inputs[UDON_OPERANDS_MAX];
    uint32_t input_count;
};

// Never null.
const UdonExtern *udon_resolve(UdonLinker *linker, const char *signature);

// One row serves several methods and overloads. `names` are between spaces, and the place of the
// one that matched becomes `variant`. `shapes` are between bars. A shape is `.` if there is an
// instance, then a letter for each parameter, then optionally `>` and a letter for the result:
//   b Boolean   y Byte     c Char     i Int32    l Int64    f Single   d Double   m Decimal
//   s String    t DataToken           w DateTime u TimeSpan T Type     L DataList D DataDictionary
//   2 3 4 Vector2, 3, 4    q Quaternion          k Color    r Ray      P Plane
//   Y C I F S O  arrays of Byte, Char, Int32, Single, String, Object   a any array
//   n any number or Char   z any integer         e any NAMED type      p a format provider
//   @ the owner            o anything
// `&` after a letter is by reference, parameters after `?` may be left off from the end, and `*`
// stands for all the rest.
typedef struct UdonMethod {
    const char *names;
    const char *shapes;
    UdonFunction *function;
} UdonMethod;

// Binds to the first row that matches. `tables` end with one that has no rows.
bool udon_bind_tables(UdonExtern *external, const UdonTable *tables);
// For a family that finds its row by itself.
bool udon_bind_row(UdonExtern *external, const UdonRow *row);

// Binds to the first row that matches.
bool udon_bind(UdonExtern *external, const UdonMethod *methods, uint32_t count);
#define UDON_BIND(external, methods) udon_bind((external), (methods), US_COUNT(methods))

struct UdonCall {
    UdonMachine *machine;
    void *self;
    const UdonExtern *external;
    int32_t variant;
    uint32_t count; // Of `args`.
    // As `external->inputs`. The instance is not null, unless its type is NAMED.
    UdonValue args[UDON_OPERANDS_MAX];

    // The VM's own.
    UdonValue *heap;
    const uint32_t *slots;
    UdonOutcome outcome;
    jmp_buf exit;
};

// Writes to the slot of `args[index]`: a parameter by reference, or a struct that a method changes.
// Returns null, which suits a function with no result.
UdonValue udon_set(UdonCall *call, uint32_t index, UdonValue value);

// These end the run. `exception` has no namespace.
_Noreturn void udon_throw(UdonCall *call, const char *exception, const char *format, ...)
    US_PRINTF(3);
_Noreturn void udon_unsupported(UdonCall *call, const char *format, ...) US_PRINTF(2);
// The script runs on with a stand-in. `reason` is a constant, and completes "because ...".
_Noreturn void udon_cannot_answer(UdonCall *call, const char *reason);
_Noreturn void udon_stop(UdonCall *call, UdonStatus status, const char *message);
_Noreturn void udon_throw_null_reference(UdonCall *call);

// The answer about to be given is only plausible. It is marked as a stand-in would be, and a replay
// that tries other answers does not come back from here.
void udon_guess(UdonCall *call, const char *reason);

// Work that grows with its input is charged before it is done: some sixteen elements to a step.
void udon_charge(UdonCall *call, int64_t elements);
// Ends the run unless this many more bytes fit the budget, and charges for filling them.
void udon_reserve(UdonCall *call, int64_t bytes);
// As udon_array, within the budget. Throws on a negative length.
UdonValue udon_new_array(UdonCall *call, const UdonType *type, int64_t length);

// `args[index]`; throws ArgumentNullException if that is null.
UdonValue udon_required(UdonCall *call, uint32_t index);

#endif
