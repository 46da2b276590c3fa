// Decoded code has one entry for each word of the original, so that an address is an index times
// four. Compilers push an instruction's operands right before it, so the entry of the first such
// PUSH does the whole sequence and leaves the stack alone. The entries after it stay as they were,
// for a jump that lands among them.
#ifndef MODEL_UDON_VM_INSTRUCTION_H
#define MODEL_UDON_VM_INSTRUCTION_H

#include "model/udon/vm/extern.h"

typedef enum UdonOperation {
    UDON_OP_OPERAND, // The second word of an instruction.
    UDON_OP_END,     // One past the last word; every jump out of the code leads here.
    UDON_OP_NOP,
    UDON_OP_PUSH,
    UDON_OP_POP,
    UDON_OP_JUMP,
    UDON_OP_JUMP_INDIRECT,
    // These three, and POP, take their slots from the stack if `slots` is null.
    UDON_OP_JUMP_IF_FALSE,
    UDON_OP_COPY,
    UDON_OP_EXTERN
} UdonOperation;

struct UdonInstruction {
    uint8_t operation;
    uint8_t steps;      // How many of the original instructions this does.
    uint8_t words;      // To the next.
    uint8_t slot_count; // Taken from `slots` or the stack.
    uint32_t operand; // A slot, the index of a jump's target, or an index into the code's externs.
    const uint32_t *slots;
};

#endif
