#include "model/udon/link/methods.h"

#include "model/udon/source/words.h"
#include "model/udon/vm/instruction.h"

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

static BlockOwner owner_of(const LinkedProgram *program, uint32_t address) {
    const uint32_t block = udon_block_at(&program->code.blocks, address);
    return block != UDON_NO_BLOCK ? program->block_owners[block]
                                  : (BlockOwner){.method = UNITY_NONE};
}

const char *methods_name_compiled_place(UsArena *arena, const LinkedProgram *program,
                                        uint32_t address) {
    const BlockOwner owner = owner_of(program, address);
    if (owner.method == UNITY_NONE) {
        return "a private method";
    }
    const char *title = program->methods.items[owner.method].title;
    return owner.is_called ? us_format(arena, "a method called from %s", title) : title;
}

// Null if only compiled code tells of it.
static const char *name_in_source(const LinkedProgram *program, uint32_t address) {
    const uint32_t step = steps_at(&program->map->steps, address);
    return step != STEP_NONE ? source_origin(program->map, step)->method : NULL;
}

const char *methods_name_place(UsArena *arena, const LinkedProgram *program, uint32_t address) {
    const BlockOwner owner = owner_of(program, address);
    const char *name = name_in_source(program, address);
    return name != NULL      ? name
           : owner.is_called ? us_format(arena, "a private method that %s can call",
                                         program->methods.items[owner.method].title)
                             : methods_name_compiled_place(arena, program, address);
}

// Null if it has no name. A graph's events may share code, so the one that is running comes first.
static const char *find_name(CallFrame frame) {
    const BlockOwner owner = owner_of(frame.program, frame.address);
    const char *name = name_in_source(frame.program, frame.address);
    const uint32_t method = frame.method != UNITY_NONE ? frame.method
                            : owner.is_called          ? UNITY_NONE
                                                       : owner.method;
    return name != NULL || method == UNITY_NONE ? name : frame.program->methods.items[method].title;
}

const char *methods_name_frame(CallFrame frame) {
    return find_name(frame) != NULL ? find_name(frame) : "a private method";
}

static uint32_t line_of(CallFrame frame) {
    const uint32_t step = steps_at(&frame.program->map->steps, frame.address);
    return step != STEP_NONE ? frame.program->map->spots[step].line : 0;
}

// A nameless method of the library's is passed over, since its caller's line says more.
uint32_t methods_first_to_show(const CallStack *stack) {
    for (uint32_t i = 0; i < stack->count; i++) {
        const CallFrame frame = stack->frames[i];
        const uint32_t step = steps_at(&frame.program->map->steps, frame.address);
        if (find_name(frame) != NULL || step == STEP_NONE ||
            !source_is_imported(frame.program->map, step)) {
            return line_of(frame) > 0 ? i : 0;
        }
    }
    return 0;
}

const char *methods_name_node(UsArena *arena, CallFrame frame) {
    const SourceMap *map = frame.program->map;
    const uint32_t step = steps_at(&map->steps, frame.address);
    if (step == STEP_NONE || map->steps.list.items[step].kind != STEP_EXTERN) {
        return "";
    }
    const UdonCode *code = &frame.program->code;
    const uint32_t external = code->instructions[map->steps.list.items[step].last].operand;
    return words_of_action(arena, map, step, code->externs.items[external]->title);
}

static UsCodePlace place_frame(UsArena *arena, const World *world, CallFrame frame) {
    const UdonProgram *source = frame.program->source;
    const uint32_t step = steps_at(&frame.program->map->steps, frame.address);
    const SourceFile *file =
        step != STEP_NONE ? source_origin(frame.program->map, step)->file : NULL;
    const uint32_t line = line_of(frame);
    return (UsCodePlace){.script = source->name,
                         .method = methods_name_frame(frame),
                         .file = file != NULL ? file->name
                                 : source->source_path != NULL
                                     ? unity_project_relative(world->project, source->source_path)
                                     : "",
                         .line = line,
                         .text = line > 0 ? source_line(arena, file, line)
                                          : methods_name_node(arena, frame),
                         .remark = ""};
}

UsCodePlaces methods_place_stack(UsArena *arena, const World *world, const CallStack *stack) {
    UsCodePlaces places = {0};
    for (uint32_t i = methods_first_to_show(stack); i < stack->count; i++) {
        UsCodePlace place = place_frame(arena, world, stack->frames[i]);
        place.role = places.count == 0 ? US_CODE_FAULT : US_CODE_CALLER;
        US_PUSH(arena, places, place);
    }
    return places;
}
