// The enums of .NET, Unity and VRChat's SDK that Udon exposes. A script's own enums are Int32s.
#ifndef MODEL_UDON_VM_ENUMS_H
#define MODEL_UDON_VM_ENUMS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct UdonEnum {
    const char *name; // As in extern signatures.
    const char *full_name;
    bool is_flags;
    // Between spaces, and numbered as in C#: "Off Low High=5 Highest" is 0, 1, 5 and 6. They are in
    // .NET's order, in which negative values come last.
    const char *members;
} UdonEnum;

typedef struct UdonEnumMember {
    const char *name; // Not terminated.
    size_t length;
    int64_t value;
} UdonEnumMember;

// Null if it is not known.
const UdonEnum *udon_known_enum(const char *name);
// Reads the next of `*members`, or returns false. Start with a zeroed member.
bool udon_next_member(const char **members, UdonEnumMember *member);

#endif
