// Links a compiled program: its constants, its code, and tables of its methods and variables.
#include "model/udon/link/convert.h"

static uint64_t name_key(UdonValue name) {
    return us_hash_bytes(name.string.chars, (size_t)name.string.length * sizeof(uint16_t));
}

uint32_t program_method(const LinkedProgram *program, UdonValue name) {
    const LinkedMethod *method = unity_index_get(&program->methods_by_name, name_key(name));
    return method != NULL ? (uint32_t)(method - program->methods.items) : UNITY_NONE;
}

const LinkedVariable *program_variable(const LinkedProgram *program, UdonValue name) {
    return unity_index_get(&program->variables_by_name, name_key(name));
}

static const UdonType *type_named(World *world, const char *name) {
    const UdonType *type = udon_type(&world->types, name);
    return type != NULL ? type : &udon_builtin[UDON_OBJECT];
}

static void make_heap(World *world, LinkedProgram *program) {
    const UdonProgram *source = program->source;
    UdonValue *heap = US_NEW(world->arena, UdonValue, source->slots.count + 1);
    Converter converter = {.arena = world->arena,
                           .world = world,
                           .growing = world,
                           .origin = unity_index_key(source->name)};
    for (uint32_t i = 0; i < source->slots.count; i++) {
        const UdonProgramSlot *slot = &source->slots.items[i];
        heap[i] = convert_odin(&converter, type_named(world, slot->type), slot->value);
    }
    program->heap = heap;
}

static void decode(World *world, LinkedProgram *program) {
    const UdonProgram *source = program->source;
    uint8_t *bytes = us_alloc_raw(world->arena, 4 * (size_t)source->code.count + 1);
    for (size_t i = 0; i < 4 * (size_t)source->code.count; i++) {
        bytes[i] = (uint8_t)(source->code.words[i / 4] >> (24 - 8 * (i % 4)));
    }
    UsError error;
    if (!udon_decode(&world->linker, bytes, 4 * (size_t)source->code.count, program->heap,
                     source->slots.count, &program->code, &error)) {
        program->problem = us_format(world->arena, "%s: %s; recompile it in Unity and save",
                                     source->path, error.message);
    }
}

static uint32_t slot_of(const LinkedProgram *program, const char *name) {
    const UdonProgramSymbol *symbol =
        name != NULL ? udon_program_symbol(program->source, name) : NULL;
    return symbol != NULL ? symbol->address : UNITY_NONE;
}

static void list_methods(World *world, LinkedProgram *program) {
    const UdonProgram *source = program->source;
    for (uint32_t i = 0; i < source->entries.count; i++) {
        const UdonProgramSymbol *entry = &source->entries.items[i];
        if (entry->is_exported) {
            US_PUSH(world->arena, program->methods,
                    ((LinkedMethod){entry->name, entry->address, NULL}));
        }
    }
    for (uint32_t i = 0; i < program->methods.count; i++) {
        LinkedMethod *method = &program->methods.items[i];
        unity_index_add(world->arena, &program->methods_by_name,
                        name_key(udon_from_utf8(world->arena, method->name)), method);
    }
    for (uint32_t i = 0; i < source->callables.count; i++) {
        const UdonProgramCallable *callable = &source->callables.items[i];
        const uint32_t method =
            program_method(program, udon_from_utf8(world->arena, callable->entry->name));
        if (method != UNITY_NONE) {
            program->methods.items[method].callable = callable;
        }
    }
}

static void list_handlers(World *world, LinkedProgram *program) {
    for (uint32_t event = 0; event < EVENT_COUNT; event++) {
        LinkedHandler *handler = &program->handlers[event];
        handler->method =
            program_method(program, udon_from_utf8(world->arena, event_names[event].entry));
        for (uint32_t i = 0; i < EVENT_ARGUMENTS_MAX; i++) {
            handler->argument_slots[i] = slot_of(program, event_names[event].arguments[i]);
        }
        program->has_frame_events |=
            event <= EVENT_POST_LATE_UPDATE && handler->method != UNITY_NONE;
    }
    program->return_slot = slot_of(program, "__returnValue");
}

static void watch_variable(World *world, LinkedProgram *program, uint32_t method) {
    const char *name = program->methods.items[method].name + strlen("_onVarChange_");
    const UdonProgramSymbol *symbol = udon_program_symbol(program->source, name);
    if (symbol != NULL) {
        LinkedVariable *variable = &program->variables[symbol - program->source->symbols.items];
        variable->on_change = method;
        variable->old_slot = slot_of(program, us_format(world->arena, "_old_%s", name));
    }
}

static void list_variables(World *world, LinkedProgram *program) {
    const UdonProgram *source = program->source;
    program->variables = US_NEW(world->arena, LinkedVariable, source->symbols.count + 1);
    for (uint32_t i = 0; i < source->symbols.count; i++) {
        const UdonProgramSymbol *symbol = &source->symbols.items[i];
        program->variables[i] = (LinkedVariable){symbol->name, type_named(world, symbol->type),
                                                 symbol->address, UNITY_NONE, UNITY_NONE};
        unity_index_add(world->arena, &program->variables_by_name,
                        name_key(udon_from_utf8(world->arena, symbol->name)),
                        &program->variables[i]);
    }
    for (uint32_t i = 0; i < program->methods.count; i++) {
        if (us_starts_with(program->methods.items[i].name, "_onVarChange_")) {
            watch_variable(world, program, i);
        }
    }
    for (uint32_t i = 0; i < source->synced.count; i++) {
        US_PUSH(world->arena, program->synced,
                &program->variables[source->synced.items[i].symbol - source->symbols.items]);
    }
}

static void study_externs(World *world, LinkedProgram *program) {
    for (uint32_t i = 0; i < program->source->externs.count; i++) {
        const UdonExtern *external =
            udon_resolve(&world->linker, program->source->externs.items[i]);
        const char *method = external->owner != NULL ? external->method : "";
        if (external->function == NULL) {
            US_PUSH(world->arena, program->missing_externs, external->signature);
        }
        program->drives_others |= us_starts_with(method, "SendCustom") ||
                                  us_same(method, "SetProgramVariable") ||
                                  us_same(method, "set_enabled");
        program->uses_player_data |= us_starts_with(external->signature, "VRCSDK3Persistence");
        program->finds_player_objects |= us_ends_with(method, "PlayerObjects");
        program->reads_materials |=
            us_starts_with(external->signature, "UnityEngineMaterial.") && external->result != NULL;
        program->instantiates |= us_same(method, "Instantiate");
        program->searches |= us_starts_with(method, "GetComponent");
        program->activates |= udon_word_index("SetActive Destroy TryToSpawn Return", method) >= 0;
    }
}

const LinkedProgram *link_program(World *world, const UdonProgram *source) {
    LinkedProgram *program = unity_index_get(&world->programs_by_source, (uintptr_t)source);
    if (program != NULL) {
        return program;
    }
    program = US_NEW(world->arena, LinkedProgram, 1);
    program->source = source;
    unity_index_add(world->arena, &world->programs_by_source, (uintptr_t)source, program);
    US_PUSH(world->arena, world->programs, program);
    make_heap(world, program);
    decode(world, program);
    list_methods(world, program);
    list_handlers(world, program);
    list_variables(world, program);
    study_externs(world, program);
    return program;
}

const char *program_slot_name(const LinkedProgram *program, uint32_t slot) {
    for (uint32_t i = 0; i < program->source->symbols.count; i++) {
        const char *name = program->variables[i].name;
        if (program->variables[i].slot == slot && !us_starts_with(name, "__") &&
            !us_starts_with(name, "instance_")) {
            return name;
        }
    }
    return NULL;
}
