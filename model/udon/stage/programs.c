// Links a compiled program: its constants, its code, and tables of its methods and variables.
#include "model/udon/stage/convert.h"

static uint64_t name_key(UdonValue name) {
    return us_hash_bytes(name.string.chars, (size_t)name.string.length * sizeof(uint16_t));
}

uint32_t stage_method(const StageProgram *program, UdonValue name) {
    const StageMethod *method = unity_index_get(&program->methods_by_name, name_key(name));
    return method != NULL ? (uint32_t)(method - program->methods.items) : UNITY_NONE;
}

const StageVariable *stage_variable(const StageProgram *program, UdonValue name) {
    return unity_index_get(&program->variables_by_name, name_key(name));
}

static const UdonType *type_named(Stage *stage, const char *name) {
    const UdonType *type = udon_type(&stage->types, name);
    return type != NULL ? type : &udon_builtin[UDON_OBJECT];
}

static void make_heap(Stage *stage, StageProgram *program) {
    const UdonProgram *source = program->source;
    UdonValue *heap = US_NEW(stage->arena, UdonValue, source->slots.count + 1);
    Converter converter = {.arena = stage->arena, .stage = stage, .growing = stage};
    for (uint32_t i = 0; i < source->slots.count; i++) {
        const UdonProgramSlot *slot = &source->slots.items[i];
        heap[i] = convert_odin(&converter, type_named(stage, slot->type), slot->value);
    }
    program->heap = heap;
}

static void decode(Stage *stage, StageProgram *program) {
    const UdonProgram *source = program->source;
    uint8_t *bytes = us_alloc_raw(stage->arena, 4 * (size_t)source->code_count + 1);
    for (size_t i = 0; i < 4 * (size_t)source->code_count; i++) {
        bytes[i] = (uint8_t)(source->code[i / 4] >> (24 - 8 * (i % 4)));
    }
    UsError error;
    if (!udon_decode(&stage->linker, bytes, 4 * (size_t)source->code_count, program->heap,
                     source->slots.count, &program->code, &error)) {
        program->problem = us_format(stage->arena, "%s: %s; recompile it in Unity and save",
                                     source->path, error.message);
    }
}

static uint32_t slot_of(const StageProgram *program, const char *name) {
    const UdonProgramSymbol *symbol =
        name != NULL ? udon_program_symbol(program->source, name) : NULL;
    return symbol != NULL ? symbol->address : UNITY_NONE;
}

static void list_methods(Stage *stage, StageProgram *program) {
    const UdonProgram *source = program->source;
    for (uint32_t i = 0; i < source->entries.count; i++) {
        const UdonProgramSymbol *entry = &source->entries.items[i];
        if (entry->is_exported) {
            US_PUSH(stage->arena, program->methods,
                    ((StageMethod){entry->name, entry->address, NULL}));
        }
    }
    for (uint32_t i = 0; i < program->methods.count; i++) {
        StageMethod *method = &program->methods.items[i];
        unity_index_add(stage->arena, &program->methods_by_name,
                        name_key(udon_from_utf8(stage->arena, method->name)), method);
    }
    for (uint32_t i = 0; i < source->callables.count; i++) {
        const UdonProgramCallable *callable = &source->callables.items[i];
        const uint32_t method =
            stage_method(program, udon_from_utf8(stage->arena, callable->entry->name));
        if (method != UNITY_NONE) {
            program->methods.items[method].callable = callable;
        }
    }
}

static void list_handlers(Stage *stage, StageProgram *program) {
    for (uint32_t event = 0; event < EVENT_COUNT; event++) {
        StageHandler *handler = &program->handlers[event];
        handler->method =
            stage_method(program, udon_from_utf8(stage->arena, event_names[event].entry));
        for (uint32_t i = 0; i < EVENT_ARGUMENTS_MAX; i++) {
            handler->argument_slots[i] = slot_of(program, event_names[event].arguments[i]);
        }
        program->has_frame_events |=
            event <= EVENT_POST_LATE_UPDATE && handler->method != UNITY_NONE;
    }
    program->return_slot = slot_of(program, "__returnValue");
}

static void watch_variable(Stage *stage, StageProgram *program, uint32_t method) {
    const char *name = program->methods.items[method].name + strlen("_onVarChange_");
    const UdonProgramSymbol *symbol = udon_program_symbol(program->source, name);
    if (symbol != NULL) {
        StageVariable *variable = &program->variables[symbol - program->source->symbols.items];
        variable->on_change = method;
        variable->old_slot = slot_of(program, us_format(stage->arena, "_old_%s", name));
    }
}

static void list_variables(Stage *stage, StageProgram *program) {
    const UdonProgram *source = program->source;
    program->variables = US_NEW(stage->arena, StageVariable, source->symbols.count + 1);
    for (uint32_t i = 0; i < source->symbols.count; i++) {
        const UdonProgramSymbol *symbol = &source->symbols.items[i];
        program->variables[i] = (StageVariable){symbol->name, type_named(stage, symbol->type),
                                                symbol->address, UNITY_NONE, UNITY_NONE};
        unity_index_add(stage->arena, &program->variables_by_name,
                        name_key(udon_from_utf8(stage->arena, symbol->name)),
                        &program->variables[i]);
    }
    for (uint32_t i = 0; i < program->methods.count; i++) {
        if (us_starts_with(program->methods.items[i].name, "_onVarChange_")) {
            watch_variable(stage, program, i);
        }
    }
    for (uint32_t i = 0; i < source->synced.count; i++) {
        US_PUSH(stage->arena, program->synced,
                &program->variables[source->synced.items[i].symbol - source->symbols.items]);
    }
}

static void study_externs(Stage *stage, StageProgram *program) {
    for (uint32_t i = 0; i < program->source->externs.count; i++) {
        const UdonExtern *external =
            udon_resolve(&stage->linker, program->source->externs.items[i]);
        const char *method = external->owner != NULL ? external->method : "";
        if (external->function == NULL) {
            US_PUSH(stage->arena, program->missing_externs, external->signature);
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

const StageProgram *stage_program(Stage *stage, const UdonProgram *source) {
    StageProgram *program = unity_index_get(&stage->programs_by_source, (uintptr_t)source);
    if (program != NULL) {
        return program;
    }
    program = US_NEW(stage->arena, StageProgram, 1);
    program->source = source;
    unity_index_add(stage->arena, &stage->programs_by_source, (uintptr_t)source, program);
    US_PUSH(stage->arena, stage->programs, program);
    make_heap(stage, program);
    decode(stage, program);
    list_methods(stage, program);
    list_handlers(stage, program);
    list_variables(stage, program);
    study_externs(stage, program);
    return program;
}

const char *stage_slot_name(const StageProgram *program, uint32_t slot) {
    for (uint32_t i = 0; i < program->source->symbols.count; i++) {
        const char *name = program->variables[i].name;
        if (program->variables[i].slot == slot && !us_starts_with(name, "__") &&
            !us_starts_with(name, "instance_")) {
            return name;
        }
    }
    return NULL;
}
