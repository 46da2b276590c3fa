// Turns checked bytecode into instructions: externs resolved, operands counted, pushes fused.
#include "model/udon/vm/arms.h"

#include <assert.h>

typedef struct Linking {
    UdonLinker *linker;
    UsArena *arena;
    UdonCode *code;
    UdonInstruction *instructions;
    uint32_t *extern_of_slot; // An index into the code's externs, plus one.
} Linking;

static uint32_t link_extern(Linking *linking, uint32_t slot) {
    UdonCode *code = linking->code;
    if (linking->extern_of_slot[slot] == 0) {
        const char *signature = udon_to_utf8(linking->arena, code->slots.values[slot]);
        US_PUSH(linking->arena, code->externs,
                udon_resolve(linking->linker, signature != NULL ? signature : ""));
        linking->extern_of_slot[slot] = code->externs.count;
    }
    assert(code->externs.items != NULL);
    return linking->extern_of_slot[slot] - 1;
}

// A signature does not say whether its method is static, but a call site does: there is one PUSH
// too many, and it is not of a return address, which is a UInt32.
static bool is_given_an_instance(const Linking *linking, const UdonExtern *external, uint32_t at,
                                 uint32_t pushes) {
    const uint32_t count = external->input_count + (external->result != NULL);
    const char *method = external->method;
    const bool is_operator = us_starts_with(method, "op_");
    if (us_ends_with(external->owner->name, "IUdonEventReceiver")) {
        return !is_operator;
    }
    if (pushes <= count) {
        return false;
    }
    const uint32_t extra = linking->instructions[at - 2 * (count + 1)].operand;
    return udon_kind(linking->code->slots.values[extra]) != UDON_UINT32 ||
           (external->owner->kind == UDON_UINT32 && !is_operator && !us_ends_with(method, "Parse"));
}

static uint8_t count_operands(const Linking *linking, uint32_t at, uint32_t pushes) {
    const UdonExtern *external = linking->code->externs.items[linking->instructions[at].operand];
    if (external->owner == NULL) {
        return 0;
    }
    const bool has_unlisted_instance =
        external->row == NULL && is_given_an_instance(linking, external, at, pushes);
    return (uint8_t)(external->input_count + (external->result != NULL) + has_unlisted_instance);
}

// `pushes` directly precede it.
static void link_one(Linking *linking, const UdonBytecode *bytecode, uint32_t at, uint32_t pushes) {
    const UdonOpcode opcode = bytecode->opcodes[at];
    UdonInstruction *instruction = &linking->instructions[at];
    instruction->action = (uint8_t)opcode;
    instruction->words = (uint8_t)udon_instruction_words(opcode);
    instruction->operand = instruction->words > 1 ? bytecode->words[at + 1] : 0;
    instruction->slot_count =
        opcode == UDON_COPY ? 2 : opcode == UDON_POP || opcode == UDON_JUMP_IF_FALSE;
    if (opcode == UDON_JUMP || opcode == UDON_JUMP_IF_FALSE) {
        const uint32_t target = instruction->operand / 4;
        instruction->operand = target < bytecode->count ? target : bytecode->count;
    } else if (opcode == UDON_EXTERN) {
        instruction->operand = link_extern(linking, instruction->operand);
        instruction->slot_count = count_operands(linking, at, pushes);
        instruction->action = udon_shortcut_for(linking->code->externs.items[instruction->operand]);
    }
}

// There are `slot_count` pushes right before `at`.
static void fuse(Linking *linking, uint32_t at) {
    UdonInstruction fused = linking->instructions[at];
    UdonInstruction *first = &linking->instructions[at - 2U * fused.slot_count];
    uint32_t *slots = US_NEW(linking->arena, uint32_t, fused.slot_count);
    for (uint32_t i = 0; i < fused.slot_count; i++) {
        assert(first[2 * i].opcode == UDON_PUSH);
        slots[i] = first[2 * i].operand;
    }
    fused.slots = slots;
    fused.words = (uint8_t)(fused.words + 2 * fused.slot_count);
    *first = fused;
}

static void fuse_all(Linking *linking) {
    uint32_t pushes = 0;
    for (uint32_t at = 0; at < linking->code->word_count; at += linking->instructions[at].words) {
        const UdonInstruction *instruction = &linking->instructions[at];
        if (instruction->slot_count > 0 && instruction->slot_count <= pushes) {
            fuse(linking, at);
        }
        pushes = instruction->opcode == UDON_PUSH ? pushes + 1 : 0;
    }
}

UdonCode udon_link(UdonLinker *linker, const UdonBytecode *bytecode, UdonSlots slots) {
    UsArena *arena = linker->types->arena;
    UdonInstruction *instructions = US_NEW(arena, UdonInstruction, bytecode->count + 1);
    UdonCode code = {.instructions = instructions, .word_count = bytecode->count, .slots = slots};
    Linking linking = {linker, arena, &code, instructions, US_NEW(arena, uint32_t, slots.count)};
    uint32_t pushes = 0;
    code.first_edge = linker->edge_count;
    linker->edge_count += bytecode->count + 1;
    for (uint32_t at = 0; at < bytecode->count; at++) {
        instructions[at].opcode = bytecode->opcodes[at];
        if (bytecode->opcodes[at] != UDON_OPERAND) {
            link_one(&linking, bytecode, at, pushes);
            pushes = bytecode->opcodes[at] == UDON_PUSH ? pushes + 1 : 0;
        }
    }
    instructions[bytecode->count].opcode = instructions[bytecode->count].action = UDON_END;
    code.blocks = udon_find_blocks(arena, &code);
    code.arms = udon_find_arms(arena, &code);
    fuse_all(&linking);
    return code;
}
