#include "model/udon/load/bytecode.h"

#include <string.h>

enum {
    WORDS_MAX = 4 * 1024 * 1024
};

bool udon_is_jump_target(const UdonBytecode *code, uint32_t address) {
    const uint32_t size = code->count * 4;
    if (address < size) {
        return address % 4 == 0 && code->opcodes[address / 4] != UDON_OPERAND;
    }
    return address == size || address == 0xffffff || address >= 0xfffffff0;
}

static bool check_operand(const UdonBytecode *code, uint32_t at, uint32_t slot_count,
                          UsError *error) {
    switch (code->opcodes[at]) {
    case UDON_JUMP:
    case UDON_JUMP_IF_FALSE:
        return udon_is_jump_target(code, code->words[at + 1]) ||
               us_fail(error, "the jump at 0x%X goes to 0x%X, where no instruction starts", at * 4,
                       code->words[at + 1]);
    case UDON_PUSH:
    case UDON_EXTERN:
    case UDON_JUMP_INDIRECT:
        return code->words[at + 1] < slot_count ||
               us_fail(error, "the instruction at 0x%X uses heap slot %u of only %u", at * 4,
                       code->words[at + 1], slot_count);
    default: return true;
    }
}

bool udon_read_bytecode(UsArena *arena, const uint32_t *words, uint32_t count, uint32_t slot_count,
                        UdonBytecode *code, UsError *error) {
    if (count > WORDS_MAX) {
        return us_fail(error, "its code has %u words, and the limit is %d", count, WORDS_MAX);
    }
    uint8_t *opcodes = memset(us_alloc_raw(arena, count + 1), UDON_OPERAND, count);
    *code = (UdonBytecode){words, opcodes, count};
    for (uint32_t at = 0; at < count; at += udon_instruction_words(opcodes[at])) {
        if (words[at] >= UDON_OPCODE_COUNT || words[at] == UDON_OPERAND) {
            return us_fail(error, "unknown opcode %u at 0x%X", words[at], at * 4);
        }
        opcodes[at] = (uint8_t)words[at];
        if (at + udon_instruction_words(opcodes[at]) > count) {
            return us_fail(error, "its last instruction is cut short");
        }
    }
    for (uint32_t at = 0; at < count; at++) {
        if (!check_operand(code, at, slot_count, error)) {
            return false;
        }
    }
    return true;
}
