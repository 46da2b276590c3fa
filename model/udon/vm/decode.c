// Checks a program's big-endian words and turns them into instructions.
#include "model/udon/vm/instruction.h"

enum {
    CODE_SIZE_MAX = 16 * 1024 * 1024
};

// By opcode.
static const UdonInstruction opcodes[] = {
    [0] = {UDON_OP_NOP, 1, 1, 0, 0, NULL},
    [1] = {UDON_OP_PUSH, 1, 2, 0, 0, NULL},
    [2] = {UDON_OP_POP, 1, 1, 1, 0, NULL},
    [4] = {UDON_OP_JUMP_IF_FALSE, 1, 2, 1, 0, NULL},
    [5] = {UDON_OP_JUMP, 1, 2, 0, 0, NULL},
    [6] = {UDON_OP_EXTERN, 1, 2, 0, 0, NULL},
    [7] = {UDON_OP_NOP, 1, 2, 0, 0, NULL}, // ANNOTATION
    [8] = {UDON_OP_JUMP_INDIRECT, 1, 2, 0, 0, NULL},
    [9] = {UDON_OP_COPY, 1, 1, 2, 0, NULL},
};

typedef struct Decoder {
    UdonLinker *linker;
    UsArena *arena;
    const uint8_t *bytes;
    const UdonValue *heap;
    UdonCode *code;
    UdonInstruction *instructions;
    uint32_t *extern_of_slot; // An index into the code's externs, plus one.
    UsError *error;
} Decoder;

static uint32_t word_at(const Decoder *decoder, uint32_t index) {
    const uint8_t *bytes = decoder->bytes + 4 * (size_t)index;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool link_extern(Decoder *decoder, UdonInstruction *instruction) {
    const uint32_t slot = instruction->operand;
    if (decoder->extern_of_slot[slot] == 0) {
        const char *signature = udon_to_utf8(decoder->arena, decoder->heap[slot]);
        if (signature == NULL) {
            return us_fail(decoder->error, "slot %u holds no extern's name", slot);
        }
        US_PUSH(decoder->arena, decoder->code->externs, udon_resolve(decoder->linker, signature));
        decoder->extern_of_slot[slot] = decoder->code->externs.count;
    }
    instruction->operand = decoder->extern_of_slot[slot] - 1;
    const UdonExtern *external = decoder->code->externs.items[instruction->operand];
    if (external->function != NULL) {
        instruction->slot_count = (uint8_t)(external->input_count + (external->result != NULL));
    }
    return true;
}

static bool is_jump(const UdonInstruction *instruction) {
    return instruction->operation == UDON_OP_JUMP ||
           instruction->operation == UDON_OP_JUMP_IF_FALSE;
}

static bool decode_one(Decoder *decoder, uint32_t at) {
    const UdonCode *code = decoder->code;
    const uint32_t opcode = word_at(decoder, at);
    if (opcode >= US_COUNT(opcodes) || opcodes[opcode].words == 0) {
        return us_fail(decoder->error, "%u is not an opcode", opcode);
    }
    UdonInstruction *instruction = &decoder->instructions[at];
    *instruction = opcodes[opcode];
    if (at + instruction->words > code->word_count) {
        return us_fail(decoder->error, "the code ends inside an instruction");
    }
    if (instruction->words == 1 || instruction->operation == UDON_OP_NOP) {
        return true;
    }
    instruction->operand = word_at(decoder, at + 1);
    if (!is_jump(instruction) && instruction->operand >= code->heap_count) {
        return us_fail(decoder->error, "slot %u is outside a heap of %u", instruction->operand,
                       code->heap_count);
    }
    return instruction->operation != UDON_OP_EXTERN || link_extern(decoder, instruction);
}

static bool aim_jump(Decoder *decoder, UdonInstruction *jump) {
    const uint32_t address = jump->operand;
    const bool leaves = address / 4 >= decoder->code->word_count;
    jump->operand = leaves ? decoder->code->word_count : address / 4;
    return leaves ||
           (address % 4 == 0 && decoder->instructions[address / 4].operation != UDON_OP_OPERAND) ||
           us_fail(decoder->error, "a jump to 0x%x lands inside an instruction", address);
}

// There are `slot_count` pushes right before `at`.
static void fuse(Decoder *decoder, uint32_t at) {
    UdonInstruction fused = decoder->instructions[at];
    UdonInstruction *first = &decoder->instructions[at - 2U * fused.slot_count];
    uint32_t *slots = US_NEW(decoder->arena, uint32_t, fused.slot_count);
    for (uint32_t i = 0; i < fused.slot_count; i++) {
        slots[i] = first[2 * i].operand;
    }
    fused.slots = slots;
    fused.steps = (uint8_t)(fused.steps + fused.slot_count);
    fused.words = (uint8_t)(fused.words + 2 * fused.slot_count);
    *first = fused;
}

static bool decode_all(Decoder *decoder, uint32_t *at) {
    const uint32_t word_count = decoder->code->word_count;
    for (*at = 0; *at < word_count; *at += decoder->instructions[*at].words) {
        if (!decode_one(decoder, *at)) {
            return false;
        }
    }
    uint32_t pushes = 0;
    for (*at = 0; *at < word_count; *at += decoder->instructions[*at].words) {
        UdonInstruction *instruction = &decoder->instructions[*at];
        if (is_jump(instruction) && !aim_jump(decoder, instruction)) {
            return false;
        }
        if (instruction->slot_count > 0 && instruction->slot_count <= pushes) {
            fuse(decoder, *at);
        }
        pushes = instruction->operation == UDON_OP_PUSH ? pushes + 1 : 0;
    }
    return true;
}

bool udon_decode(UdonLinker *linker, const uint8_t *bytes, size_t size, const UdonValue *heap,
                 uint32_t heap_count, UdonCode *code, UsError *error) {
    if (size % 4 != 0 || size > CODE_SIZE_MAX) {
        return us_fail(error, "the code has %zu bytes, but must be whole words within %d", size,
                       CODE_SIZE_MAX);
    }
    UsArena *arena = linker->types->arena;
    UdonInstruction *instructions = US_NEW(arena, UdonInstruction, size / 4 + 1);
    instructions[size / 4].operation = UDON_OP_END;
    *code = (UdonCode){
        .instructions = instructions, .word_count = (uint32_t)(size / 4), .heap_count = heap_count};
    Decoder decoder = {
        linker, arena, bytes, heap, code, instructions, US_NEW(arena, uint32_t, heap_count), error};
    uint32_t at = 0;
    return decode_all(&decoder, &at) || us_fail_within(error, "at code address 0x%x: ", 4 * at);
}
