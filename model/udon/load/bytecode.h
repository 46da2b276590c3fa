// A program's code, decoded and checked. Every opcode is known, every heap operand is a slot, and
// every direct jump leads to the start of an instruction or out of the code. Only the targets of
// JUMP_INDIRECT and the use of the stack are left to check while running.
#ifndef MODEL_UDON_LOAD_BYTECODE_H
#define MODEL_UDON_LOAD_BYTECODE_H

#include <udonsim/error.h>

// Udon's own numbers.
typedef enum UdonOpcode {
    UDON_NOP,
    UDON_PUSH,
    UDON_POP,
    UDON_OPERAND, // No opcode: it stands at the second word of an instruction.
    UDON_JUMP_IF_FALSE,
    UDON_JUMP,
    UDON_EXTERN,
    UDON_ANNOTATION,
    UDON_JUMP_INDIRECT,
    UDON_COPY,
    UDON_OPCODE_COUNT
} UdonOpcode;

// Address A is word A / 4.
typedef struct UdonBytecode {
    const uint32_t *words;  // In this machine's byte order.
    const uint8_t *opcodes; // A UdonOpcode for each word.
    uint32_t count;
} UdonBytecode;

// `words` are kept, not copied.
bool udon_read_bytecode(UsArena *arena, const uint32_t *words, uint32_t count, uint32_t slot_count,
                        UdonBytecode *code, UsError *error);
// Whether an instruction starts there, or it is an address by which compilers end an event.
bool udon_is_jump_target(const UdonBytecode *code, uint32_t address);

static inline uint32_t udon_instruction_words(UdonOpcode opcode) {
    return opcode == UDON_NOP || opcode == UDON_POP || opcode == UDON_COPY ? 1 : 2;
}

#endif
