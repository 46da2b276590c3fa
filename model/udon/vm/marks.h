// Marks say which values may rest on a stand-in. Each heap slot has one, of two halves, and each
// half names the first cause that reached it:
//   data     the value was computed from a stand-in;
//   control  it was written, or might have been, under a branch on a marked value.
// What is inside a container or an object is marked by its identity, for the rest of the run.
// Marks only ever excuse a failure. They change no value, except that an exception which a
// data-marked operand caused is stepped over.
#ifndef MODEL_UDON_VM_MARKS_H
#define MODEL_UDON_VM_MARKS_H

#include "model/udon/load/index.h"
#include "model/udon/vm/value.h"

// A row of the linker's causes, counted from 1; 0 for none.
typedef uint16_t UdonCause;
// The data half is the low one. 0 is unmarked.
typedef uint32_t UdonMark;

static inline UdonCause udon_data_cause(UdonMark mark) {
    return (UdonCause)mark;
}

static inline UdonCause udon_control_cause(UdonMark mark) {
    return (UdonCause)(mark >> 16);
}

static inline UdonCause udon_any_cause(UdonMark mark) {
    return udon_data_cause(mark) != 0 ? udon_data_cause(mark) : udon_control_cause(mark);
}

static inline UdonMark udon_data_mark(UdonCause cause) {
    return cause;
}

static inline UdonMark udon_control_mark(UdonCause cause) {
    return (UdonMark)cause << 16;
}

// Each half of `first`, or of `second` where that is empty.
static inline UdonMark udon_merge_marks(UdonMark first, UdonMark second) {
    return first | (udon_data_cause(first) == 0 ? second & 0xffffU : 0) |
           (udon_control_cause(first) == 0 ? second & 0xffff0000U : 0);
}

// Whether every slot that holds this value sees a change made through any of them.
static inline bool udon_has_contents(UdonValue value) {
    UdonKind kind = udon_kind(value);
    if (kind == UDON_TOKEN && value.token.type >= DATA_LIST && value.token.type <= DATA_REFERENCE) {
        kind = udon_kind(udon_from_token(NULL, value.token));
    }
    return kind == UDON_ARRAY || kind == UDON_HANDLE ||
           (kind >= UDON_LIST && kind <= UDON_STOPWATCH);
}

// Equal for one object, and for equal structs or strings. It may rest on an address, so it serves
// as a key and must never be shown or put in order.
uint64_t udon_identity(UdonValue value);

// `marked` holds one client's marks by identity.
UdonMark udon_contents_mark(const UnityIndex *marked, UdonValue value);
// Returns whether that changed the mark.
bool udon_mark_contents(UsArena *arena, UnityIndex *marked, UdonValue value, UdonMark mark);

#endif
