#include "model/udon/vm/flow.h"

#include "model/udon/vm/instruction.h"

#include <assert.h>

enum {
    NO_SLOT = INT32_MAX,
    CASES_MAX = 1 << 20 // In all of a program's switches; past that, one counts as a return.
};

typedef struct Flow {
    UsArena *arena;
    const UdonCode *code;
    bool *is_return_address; // These three are by word.
    bool *starts_block;
    uint32_t *block_at;
    uint32_t case_count;
} Flow;

// The slot of the PUSH that is `back` places before `at`, with only PUSHes between.
static uint32_t pushed(const UdonCode *code, uint32_t at, uint32_t back) {
    for (; back > 0; back--, at -= 2) {
        if (at < 2 || code->instructions[at - 2].opcode != UDON_PUSH) {
            return NO_SLOT;
        }
    }
    return code->instructions[at].operand;
}

static uint32_t word_of(const UdonCode *code, int64_t address) {
    const bool is_start = address % 4 == 0 && address / 4 < code->word_count &&
                          code->instructions[address / 4].opcode != UDON_OPERAND;
    return is_start ? (uint32_t)(address / 4) : code->word_count;
}

// The addresses among which the JUMP_INDIRECT at `at` chooses; null if it is a return.
static UdonValue jump_table(const UdonCode *code, uint32_t at) {
    const bool follows_extern = at >= 2 && code->instructions[at - 2].opcode == UDON_EXTERN;
    const uint32_t slot = follows_extern ? pushed(code, at - 2, 3) : NO_SLOT;
    return slot != NO_SLOT && code->slots.values[slot].type == udon_builtin[UDON_UINT32].array
               ? code->slots.values[slot]
               : udon_null();
}

static UdonIndexes targets_of(Flow *flow, uint32_t at) {
    const UdonCode *code = flow->code;
    const UdonInstruction *jump = &code->instructions[at];
    UdonIndexes targets = {0};
    if (jump->opcode != UDON_JUMP_INDIRECT) {
        US_PUSH(flow->arena, targets, jump->operand);
        return targets;
    }
    const UdonValue table = jump_table(code, at);
    if (table.type != NULL && table.array.length <= CASES_MAX - flow->case_count) {
        flow->case_count += (uint32_t)table.array.length;
        for (int64_t i = 0; i < table.array.length; i++) {
            US_PUSH(flow->arena, targets, word_of(code, udon_array_get(table, i).integer));
        }
    }
    return targets;
}

static bool is_jump(const UdonInstruction *instruction) {
    return instruction->opcode == UDON_JUMP || instruction->opcode == UDON_JUMP_IF_FALSE ||
           instruction->opcode == UDON_JUMP_INDIRECT;
}

static void find_boundaries(Flow *flow) {
    const UdonCode *code = flow->code;
    for (uint32_t at = 0; at < code->word_count; at += code->instructions[at].words) {
        const UdonInstruction *instruction = &code->instructions[at];
        if (instruction->opcode == UDON_PUSH &&
            udon_kind(code->slots.values[instruction->operand]) == UDON_UINT32) {
            flow->is_return_address[word_of(
                code, code->slots.values[instruction->operand].integer)] = true;
        } else if (is_jump(instruction)) {
            const UdonIndexes targets = targets_of(flow, at);
            flow->starts_block[at + instruction->words] = true;
            for (uint32_t i = 0; i < targets.count; i++) {
                flow->starts_block[targets.items[i]] = true;
            }
        }
    }
    flow->is_return_address[code->word_count] = false;
    flow->case_count = 0;
}

static void add_successor(Flow *flow, UdonBlock *block, uint32_t word) {
    if (word == flow->code->word_count) {
        block->leaves = true;
    } else {
        assert(flow->starts_block[word]);
        US_PUSH(flow->arena, block->successors, flow->block_at[word]);
    }
}

static void connect(Flow *flow, UdonBlock *block, uint32_t last) {
    const UdonInstruction *instruction = &flow->code->instructions[last];
    if (instruction->opcode == UDON_JUMP && flow->is_return_address[block->end] &&
        instruction->operand < flow->code->word_count) {
        block->callee = flow->block_at[instruction->operand];
        add_successor(flow, block, block->end);
        return;
    }
    if (!is_jump(instruction) || instruction->opcode == UDON_JUMP_IF_FALSE) {
        add_successor(flow, block, block->end);
    }
    if (is_jump(instruction)) {
        const UdonIndexes targets = targets_of(flow, last);
        block->branches = instruction->opcode != UDON_JUMP && targets.count > 0;
        block->leaves |= targets.count == 0;
        for (uint32_t i = 0; i < targets.count; i++) {
            add_successor(flow, block, targets.items[i]);
        }
    }
}

static void add_written(Flow *flow, UdonBlock *block, uint32_t slot) {
    if (slot != NO_SLOT) {
        US_PUSH(flow->arena, block->written, slot);
    }
}

static bool is_container(const UdonType *type) {
    return type->kind == UDON_ARRAY || type->kind == UDON_ANY_ARRAY ||
           (type->kind >= UDON_LIST && type->kind <= UDON_BUILDER);
}

// Its inputs are counted from the last, since a call site may have one more before them.
static void add_extern_writes(Flow *flow, UdonBlock *block, uint32_t at) {
    const UdonCode *code = flow->code;
    const UdonExtern *external = code->externs.items[code->instructions[at].operand];
    const uint32_t results = external->result != NULL;
    if (results > 0) {
        add_written(flow, block, pushed(code, at, 1));
    }
    if (udon_calls_by_name(external)) { // A mark on the name says that the call may be missed.
        add_written(flow, block, pushed(code, at, 1));
    }
    for (uint32_t i = 0; i < external->input_count; i++) {
        const UdonParameter *input = &external->inputs[i];
        const bool changes_struct =
            i == 0 && external->has_instance && results == 0 && udon_is_value_type(input->type);
        if (input->by_reference || changes_struct ||
            ((external->effects & UDON_WRITES) != 0 && is_container(input->type))) {
            add_written(flow, block, pushed(code, at, results + external->input_count - i));
        }
    }
}

static void study(Flow *flow, UdonBlock *block) {
    const UdonCode *code = flow->code;
    uint32_t last = block->first;
    for (uint32_t at = block->first; at < block->end; at += code->instructions[at].words) {
        last = at;
        if (code->instructions[at].opcode == UDON_COPY) {
            add_written(flow, block, pushed(code, at, 1));
        } else if (code->instructions[at].opcode == UDON_EXTERN) {
            add_extern_writes(flow, block, at);
        }
    }
    connect(flow, block, last);
}

UdonBlocks udon_find_blocks(UsArena *arena, const UdonCode *code) {
    const uint32_t count = code->word_count;
    Flow flow = {arena,
                 code,
                 US_NEW(arena, bool, count + 1),
                 US_NEW(arena, bool, count + 1),
                 US_NEW(arena, uint32_t, count + 1),
                 0};
    UdonBlocks blocks = {0};
    flow.starts_block[0] = true;
    find_boundaries(&flow);
    for (uint32_t at = 0; at < count; at++) {
        if (flow.starts_block[at]) {
            flow.block_at[at] = blocks.count;
            US_PUSH(arena, blocks, ((UdonBlock){.first = at, .callee = UDON_NO_BLOCK}));
        }
        blocks.items[blocks.count - 1].end = at + 1;
    }
    for (uint32_t i = 0; i < blocks.count; i++) {
        study(&flow, &blocks.items[i]);
    }
    return blocks;
}

uint32_t udon_block_at(const UdonBlocks *blocks, uint32_t address) {
    uint32_t low = 0;
    uint32_t high = blocks->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (blocks->items[middle].end <= address / 4) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < blocks->count ? low : UDON_NO_BLOCK;
}
