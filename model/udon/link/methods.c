#include "model/udon/link/methods.h"

// "Interact" for _interact, "OnVideoEnd" for _onVideoEnd, and "Open" for __0_Open.
static const char *title_of(UsArena *arena, const char *name) {
    if (us_starts_with(name, "_onVarChange_")) {
        return us_format(arena, "the change callback of %s", name + strlen("_onVarChange_"));
    }
    if (event_is_built_in(name)) {
        return us_format(arena, "%c%s", name[1] - 'a' + 'A', name + 2);
    }
    const size_t digits = us_starts_with(name, "__") ? strspn(name + 2, "0123456789") : 0;
    return digits > 0 && name[2 + digits] == '_' ? name + 3 + digits : name;
}

// Gives `owner` every block that has none yet, and that can be reached from the pending ones.
static void claim(UsArena *arena, const LinkedProgram *program, BlockOwner *owners,
                  UdonIndexes *pending, BlockOwner owner, UdonIndexes *callees) {
    while (pending->count > 0) {
        const uint32_t index = pending->items[--pending->count];
        if (index == UDON_NO_BLOCK || owners[index].method != UNITY_NONE) {
            continue;
        }
        const UdonBlock *block = &program->code.blocks.items[index];
        owners[index] = owner;
        US_PUSH(arena, *callees, block->callee);
        for (uint32_t i = 0; i < block->successors.count; i++) {
            US_PUSH(arena, *pending, block->successors.items[i]);
        }
    }
}

void methods_study(UsArena *arena, LinkedProgram *program) {
    const UdonBlocks *blocks = &program->code.blocks;
    BlockOwner *owners = US_NEW(arena, BlockOwner, blocks->count);
    UsArena scratch = {0};
    UdonIndexes *callees = US_NEW(&scratch, UdonIndexes, program->methods.count);
    for (uint32_t i = 0; i < blocks->count; i++) {
        owners[i].method = UNITY_NONE;
    }
    for (uint32_t i = 0; i < program->methods.count; i++) {
        LinkedMethod *method = &program->methods.items[i];
        UdonIndexes pending = {0};
        method->title = title_of(arena, method->name);
        US_PUSH(&scratch, pending, udon_block_at(blocks, method->address));
        claim(&scratch, program, owners, &pending, (BlockOwner){i, false}, &callees[i]);
    }
    for (uint32_t i = 0; i < program->methods.count; i++) {
        claim(&scratch, program, owners, &callees[i], (BlockOwner){i, true}, &callees[i]);
    }
    program->block_owners = owners;
    us_arena_free(&scratch);
}

const char *methods_name_place(UsArena *arena, const LinkedProgram *program, uint32_t address) {
    const uint32_t block = udon_block_at(&program->code.blocks, address);
    if (block == UDON_NO_BLOCK || program->block_owners[block].method == UNITY_NONE) {
        return "a private method";
    }
    const BlockOwner owner = program->block_owners[block];
    const char *title = program->methods.items[owner.method].title;
    return owner.is_called ? us_format(arena, "a method called from %s", title) : title;
}
