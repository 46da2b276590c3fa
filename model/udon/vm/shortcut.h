// The externs that programs call most are the operators of Int32, Single and Boolean. Where
// their operands have just the declared type, the interpreter does these itself, and must give what
// their rows give. In any other case it calls the row.
#ifndef MODEL_UDON_VM_SHORTCUT_H
#define MODEL_UDON_VM_SHORTCUT_H

#include "model/udon/vm/extern.h"

// Numbered on from the opcodes, so that one switch serves both.
typedef enum UdonShortcut {
    UDON_INT_ADD = UDON_OPCODE_COUNT + 1,
    UDON_INT_SUBTRACT,
    UDON_INT_MULTIPLY,
    UDON_INT_EQUAL,
    UDON_INT_UNEQUAL,
    UDON_INT_LESS,
    UDON_INT_AT_MOST,
    UDON_INT_GREATER,
    UDON_INT_AT_LEAST,
    UDON_SINGLE_ADD,
    UDON_SINGLE_SUBTRACT,
    UDON_SINGLE_MULTIPLY,
    UDON_SINGLE_DIVIDE,
    UDON_SINGLE_LESS,
    UDON_SINGLE_GREATER,
    UDON_BOOLEAN_NOT
} UdonShortcut;

// Its shortcut, or else UDON_EXTERN.
uint8_t udon_shortcut_for(const UdonExtern *external);

#endif
