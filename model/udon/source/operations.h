// What a method's text makes UdonSharp emit, in the order of emission. Types are not known, so this
// lists more than there is: `a.b` is an operation even where `a` is a namespace. An operation and
// a step can be the same thing if they have a key in common (clues.h).
#ifndef MODEL_UDON_SOURCE_OPERATIONS_H
#define MODEL_UDON_SOURCE_OPERATIONS_H

#include "model/udon/source/chain.h"
#include "model/udon/source/outline.h"

typedef enum OperationKind {
    OPERATION_NAME, // A bare word, which has code only if it is a property.
    OPERATION_MEMBER,
    OPERATION_CALL,
    OPERATION_OPERATOR, // Also indexing and `new`.
    OPERATION_ASSIGNMENT,
    OPERATION_FLOW,   // A branch, a jump or a return that the author wrote.
    OPERATION_CLOSING // One that ends an arm, a loop or the method. It has no line of its own.
} OperationKind;

typedef struct Operation {
    OperationKind kind;
    uint64_t keys[2]; // The second may be 0.
    uint32_t token;   // Whose line it has.
    Range text;
    Range receiver; // Empty if it has none.
    uint32_t statement;
} Operation;

// A simple statement, or one part of the head of another.
typedef struct Statement {
    Range text;
    // The condition of the innermost `if` around it, or CHAIN_NONE. A compiler drops the dead arm
    // of a constant one, so a statement is sure to have code only if its guard has.
    uint32_t guard;
} Statement;

typedef struct Operations {
    US_LIST(Operation) list;
    US_LIST(Statement) statements;
    bool is_whole; // False if the text nests too deeply to be read.
} Operations;

Operations operations_of(UsArena *arena, const Method *method);

// The keys of what has no name. C#'s own marks are the keys of its operators, with "!" for both
// kinds of negation.
#define KEY_BRANCH "(branch)"
#define KEY_JUMP "(jump)"
#define KEY_RETURN "(return)"
#define KEY_CALL "(call)" // Any, for a call whose callee has no known name.
#define KEY_INDEX "[]"
#define KEY_NEW "(new)"
#define KEY_RESULT "(result)"

static inline uint64_t key_of_assignment(uint64_t variable) {
    return variable * 3 + 1;
}

#endif
