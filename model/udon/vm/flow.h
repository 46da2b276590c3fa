// A program's control flow, as basic blocks in the order of their addresses.
//
// Udon has no call instruction. UdonSharp pushes a constant that holds the return address and
// jumps; a method returns by JUMP_INDIRECT. A switch is a JUMP_INDIRECT too, through a slot that
// was just read from a constant array of addresses. Both are recognised by those constants.
#ifndef MODEL_UDON_VM_FLOW_H
#define MODEL_UDON_VM_FLOW_H

#include "model/udon/load/bytecode.h"

enum {
    UDON_NO_BLOCK = INT32_MAX
};

typedef US_LIST(uint32_t) UdonIndexes;

typedef struct UdonBlock {
    uint32_t first; // Its words.
    uint32_t end;
    UdonIndexes successors; // After a call, the block that it returns to.
    uint32_t callee;        // The block that it calls, or UDON_NO_BLOCK.
    bool leaves;            // It may return, or end the event.
    bool branches;
    UdonIndexes written; // The slots that it may write, or whose container it may change.
} UdonBlock;

typedef US_LIST(UdonBlock) UdonBlocks;

typedef struct UdonCode UdonCode;

// The code's pushes must not have been fused yet.
UdonBlocks udon_find_blocks(UsArena *arena, const UdonCode *code);
// The block that holds an address; UDON_NO_BLOCK if that is outside the code.
uint32_t udon_block_at(const UdonBlocks *blocks, uint32_t address);

#endif
