#include "model/udon/link/callers.h"

typedef struct Search {
    const World *world;
    UsArena scratch;
    Caller **callers;
    UnityIndex names; // By their identity as strings.
    Caller current;   // What is being followed.
} Search;

static void add_name(Search *search, UdonValue value) {
    if (udon_kind(value) == UDON_STRING) {
        unity_index_add(&search->scratch, &search->names, udon_identity(value), search);
    } else if (value.type == udon_builtin[UDON_STRING].array) {
        for (int64_t i = 0; i < value.array.length; i++) {
            add_name(search, udon_array_get(value, i));
        }
    }
}

static void add_saved_names(Search *search, const UnityProperty *property) {
    if (property->kind == UNITY_PROPERTY_TEXT && us_same(property->key, "m_StringArgument")) {
        add_name(search, udon_from_utf8(&search->scratch, property->text));
    }
    const bool has_items =
        property->kind == UNITY_PROPERTY_MAP || property->kind == UNITY_PROPERTY_LIST;
    for (uint32_t i = 0; has_items && i < property->count; i++) {
        add_saved_names(search, &property->items[i]);
    }
}

// Controls' saved calls, and the values of inspector fields.
static void add_scenes_names(Search *search) {
    const World *world = search->world;
    for (uint32_t i = 0; i < world->components.count; i++) {
        const SavedComponent *saved = world->components.items[i].saved;
        if (saved->properties != NULL && saved->kind >= UNITY_KIND_SCRIPT) {
            add_saved_names(search, saved->properties);
        }
    }
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        const LinkedProgram *program = behaviour->program;
        for (uint32_t j = 0; program != NULL && j < program->source->symbols.count; j++) {
            if (program->source->symbols.items[j].is_exported) {
                add_name(search, behaviour->image.values[program->variables[j].slot]);
            }
        }
    }
}

static void add_pushed_names(Search *search, const LinkedProgram *program, const UdonBlock *block) {
    const UdonBytecode *bytecode = &program->source->code;
    for (uint32_t at = block->first; at < block->end; at++) {
        if (bytecode->opcodes[at] == UDON_PUSH) {
            add_name(search, program->code.slots.values[bytecode->words[at + 1]]);
        }
    }
}

// Returns whether it came to any block for the first time.
static bool follow(Search *search, uint32_t program_index, const LinkedMethod *method) {
    const LinkedProgram *program = search->world->programs.items[program_index];
    Caller *callers = search->callers[program_index];
    const uint32_t first = udon_block_at(&program->code.blocks, method->address);
    if (first == UDON_NO_BLOCK || callers[first].standing != CALLER_NONE) {
        return false;
    }
    UdonIndexes pending = {0};
    US_PUSH(&search->scratch, pending, first);
    while (pending.count > 0) {
        const uint32_t index = pending.items[--pending.count];
        if (index == UDON_NO_BLOCK || callers[index].standing != CALLER_NONE) {
            continue;
        }
        const UdonBlock *block = &program->code.blocks.items[index];
        callers[index] = search->current;
        add_pushed_names(search, program, block);
        US_PUSH(&search->scratch, pending, block->callee);
        for (uint32_t i = 0; i < block->successors.count; i++) {
            US_PUSH(&search->scratch, pending, block->successors.items[i]);
        }
    }
    return true;
}

// A program's table of methods has the same keys as the names here.
static void follow_names(Search *search) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < search->world->programs.count; i++) {
            const UnityIndex *methods = &search->world->programs.items[i]->methods_by_name;
            for (uint32_t j = 0; j < methods->capacity; j++) {
                const UnityIndexEntry *entry = &methods->entries[j];
                if (entry->value != NULL && unity_index_get(&search->names, entry->key) != NULL) {
                    has_grown |= follow(search, i, entry->value);
                }
            }
        }
    }
}

static void follow_events(Search *search, CallerStanding standing) {
    for (uint32_t i = 0; i < search->world->programs.count; i++) {
        const LinkedProgram *program = search->world->programs.items[i];
        for (uint32_t j = 0; j < program->methods.count; j++) {
            const LinkedMethod *method = &program->methods.items[j];
            const bool is_wanted = event_is_built_in(method->name) &&
                                   event_is_raised(method->name) == (standing == CALLER_EXISTS);
            search->current = (Caller){standing, method->title};
            if (is_wanted && follow(search, i, method) && standing == CALLER_NEVER_RAISED) {
                follow_names(search);
            }
        }
    }
}

static void note_methods(const Search *search, const LinkedProgram *program) {
    const UnityIndex *methods = &program->methods_by_name;
    for (uint32_t i = 0; i < methods->capacity; i++) {
        LinkedMethod *method = methods->entries[i].value;
        if (method != NULL) {
            method->has_caller = event_is_built_in(method->name) ||
                                 unity_index_get(&search->names, methods->entries[i].key) != NULL;
        }
    }
}

const Caller *const *callers_find(const World *world) {
    Search search = {world, .callers = US_NEW(world->arena, Caller *, world->programs.count)};
    for (uint32_t i = 0; i < world->programs.count; i++) {
        search.callers[i] =
            US_NEW(world->arena, Caller, world->programs.items[i]->code.blocks.count);
    }
    add_scenes_names(&search);
    follow_events(&search, CALLER_EXISTS);
    search.current = (Caller){CALLER_EXISTS, NULL};
    follow_names(&search);
    follow_events(&search, CALLER_NEVER_RAISED);
    for (uint32_t i = 0; i < world->programs.count; i++) {
        note_methods(&search, world->programs.items[i]);
    }
    us_arena_free(&search.scratch);
    return (const Caller *const *)search.callers;
}
