// A compiled Udon program, decoded and checked. In a loaded program every symbol is a slot, every
// EXTERN operand is a slot that holds a string, and every entry point is a place to jump to.
#ifndef MODEL_UDON_LOAD_PROGRAM_H
#define MODEL_UDON_LOAD_PROGRAM_H

#include "model/udon/load/bytecode.h"
#include "model/udon/load/odin.h"
#include "model/udon/load/project.h"

typedef struct UdonProgramSlot {
    const char *type; // As in UdonOdin. If it is UDON_ODIN_THIS, `value` holds the real type.
    const UdonOdin *value;
} UdonProgramSlot;

typedef struct UdonProgramSymbol {
    const char *name;
    const char *type; // As declared. Empty for an entry point.
    uint32_t address; // A variable's slot, or an entry point's offset in the code, in bytes.
    bool is_exported; // A variable that the inspector sets; an entry point that is an event.
} UdonProgramSymbol;

typedef US_LIST(UdonProgramSymbol) UdonProgramSymbols;

typedef enum UdonProgramInterpolation {
    UDON_PROGRAM_INTERPOLATION_NONE,
    UDON_PROGRAM_INTERPOLATION_LINEAR,
    UDON_PROGRAM_INTERPOLATION_SMOOTH
} UdonProgramInterpolation;

typedef struct UdonProgramSynced {
    const UdonProgramSymbol *symbol;
    UdonProgramInterpolation interpolation;
} UdonProgramSynced;

// A method marked [NetworkCallable].
typedef struct UdonProgramCallable {
    const UdonProgramSymbol *entry;
    uint32_t events_per_second_max;
    US_LIST(const UdonProgramSymbol *) parameters; // The variables to fill in before it runs.
} UdonProgramCallable;

// UdonSharp's BehaviourSyncMode. Any other program has "any".
typedef enum UdonSourceSync {
    UDON_SOURCE_SYNC_ANY,
    UDON_SOURCE_SYNC_NONE,
    UDON_SOURCE_SYNC_NO_VARIABLES,
    UDON_SOURCE_SYNC_CONTINUOUS,
    UDON_SOURCE_SYNC_MANUAL
} UdonSourceSync;

typedef enum UdonProgramStatus {
    UDON_PROGRAM_LOADED,
    UDON_PROGRAM_NOT_COMPILED, // The asset is empty.
    UDON_PROGRAM_UNREADABLE
} UdonProgramStatus;

typedef struct UdonProgram {
    UdonProgramStatus status;
    const char *problem; // Unless loaded: names the file and says what to do.

    const char *name;        // The class without its namespace, or the graph; failing both, a GUID.
    const char *path;        // Of the compiled asset.
    const char *source_path; // The .cs file or graph; null if the project lacks it.
    bool is_stale;           // Its content shows that it was not compiled from today's source.
    const char *stale_reason; // If stale: "the compiled program lacks the field score".
    bool depends_on_editor;   // Its C# has code under #if UNITY_EDITOR.
    bool has_build_hook;      // Its package changes scenes at build time, and may fill in fields.
    UdonSourceSync source_sync;

    // The rest is only for a loaded program.
    UdonBytecode code;
    US_LIST(UdonProgramSlot) slots;
    UdonProgramSymbols symbols; // In the file's order, like `entries`.
    UdonProgramSymbols entries;
    US_LIST(UdonProgramSynced) synced;
    US_LIST(UdonProgramCallable) callables;
    UsStrings externs; // Each signature once, in order of first use.
    int32_t update_order;
    bool is_networked; // It has synced fields or callable methods, or sends network events.

    UnityIndex symbols_by_name; // The loader's own.
    UnityIndex entries_by_name;
} UdonProgram;

// Takes the source's path, and how it differs.
#define UDON_STALE_MESSAGE                                                                         \
    "%s: it has changed since it was compiled (%.200s); recompile in Unity and save"

// The program in a compiled asset, such as one of `project->program_paths`. Never null: see its
// `status`. One path always gives the same pointer.
const UdonProgram *udon_program_load(UnityProject *project, const char *path);

// These return null if there is none of that name.
const UdonProgramSymbol *udon_program_symbol(const UdonProgram *program, const char *name);
const UdonProgramSymbol *udon_program_entry(const UdonProgram *program, const char *name);

// Fills in what an Odin stream holds of a zeroed `program`. The message names no file.
bool udon_program_decode(UsArena *arena, const uint8_t *bytes, size_t size, UdonProgram *program,
                         UsError *error);

#endif
