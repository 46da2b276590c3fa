// Linked code has one entry for each word of the original, so that an address is an index times
// four. Compilers push an instruction's operands right before it, so the entry of the first such
// PUSH does the whole sequence and leaves the stack alone. The entries after it stay as they were,
// for a jump that lands among them.
#ifndef MODEL_UDON_VM_INSTRUCTION_H
#define MODEL_UDON_VM_INSTRUCTION_H

#include "model/udon/vm/shortcut.h"

enum {
    UDON_END = UDON_OPCODE_COUNT // One past the last word; every jump out of the code leads here.
};

struct UdonInstruction {
    uint8_t opcode;
    uint8_t action;     // The opcode, or a UdonShortcut.
    uint8_t words;      // To the next.
    uint8_t slot_count; // Taken from `slots`, or from the stack if that is null.
    uint32_t operand; // A slot, the index of a jump's target, or an index into the code's externs.
    const uint32_t *slots;
};

// How many of the original instructions it does. Only the last of them can be a single word.
static inline uint32_t udon_steps_of(const UdonInstruction *instruction) {
    return (instruction->words + 1U) / 2;
}

#endif
