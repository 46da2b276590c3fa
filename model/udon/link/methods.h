// Which method each place in a program's code belongs to. The source names them all. Without it,
// only exported methods have names, and a private one goes by the first of those that can call it.
#ifndef MODEL_UDON_LINK_METHODS_H
#define MODEL_UDON_LINK_METHODS_H

#include "model/udon/link/world.h"

// One call that is under way.
typedef struct CallFrame {
    const LinkedProgram *program;
    uint32_t address;
    uint32_t method; // The exported one, if an event began in this frame; else UNITY_NONE.
} CallFrame;

enum {
    FRAMES_MAX = 12
};

// The innermost first, across behaviours. Any beyond FRAMES_MAX are left out.
typedef struct CallStack {
    uint32_t count;
    CallFrame frames[FRAMES_MAX];
} CallStack;

// Fills in the methods' titles and the program's `block_owners`.
void methods_study(UsArena *arena, LinkedProgram *program);
// "Interact", "Open", or "a private method that Interact can call".
const char *methods_name_place(UsArena *arena, const LinkedProgram *program, uint32_t address);
// The same from compiled code alone, as stored results may have it:
// "a method called from Interact".
const char *methods_name_compiled_place(UsArena *arena, const LinkedProgram *program,
                                        uint32_t address);

// The innermost frame, unless that is in UdonSharp's own library and its caller's line is known.
uint32_t methods_first_to_show(const CallStack *stack);
const char *methods_name_frame(CallFrame frame);
// A fault in that frame, and then its callers.
UsCodePlaces methods_place_stack(UsArena *arena, const World *world, const CallStack *stack);
// What the frame's extern does, in its author's words; "" if it is at no extern.
const char *methods_name_node(UsArena *arena, CallFrame frame);

#endif
