// Links a compiled program: its constants, its code, and tables of its methods and variables.
#include "model/udon/link/convert.h"

#include "model/udon/link/methods.h"
#include "model/udon/link/wire.h"
#include "model/udon/source/source.h"
#include "model/udon/vm/instruction.h"

uint32_t program_method(const LinkedProgram *program, UdonValue name) {
    const LinkedMethod *method = unity_index_get(&program->methods_by_name, udon_identity(name));
    return method != NULL ? (uint32_t)(method - program->methods.items) : UNITY_NONE;
}

const LinkedVariable *program_variable(const LinkedProgram *program, UdonValue name) {
    return unity_index_get(&program->variables_by_name, udon_identity(name));
}

static const UdonType *type_named(World *world, const char *name) {
    const UdonType *type = udon_type(&world->types, name);
    return type != NULL ? type : &udon_builtin[UDON_OBJECT];
}

// Compilers put the externs' signatures at the end of the heap, where no behaviour needs a copy.
static uint32_t count_slots_in_use(const UdonProgram *source) {
    const UdonBytecode *code = &source->code;
    uint32_t count = 0;
    for (uint32_t at = 0; at < code->count; at++) {
        if ((code->opcodes[at] == UDON_PUSH || code->opcodes[at] == UDON_JUMP_INDIRECT) &&
            code->words[at + 1] >= count) {
            count = code->words[at + 1] + 1;
        }
    }
    for (uint32_t i = 0; i < source->symbols.count; i++) {
        if (source->symbols.items[i].address >= count) {
            count = source->symbols.items[i].address + 1;
        }
    }
    return count;
}

static void link_code(World *world, LinkedProgram *program) {
    const UdonProgram *source = program->source;
    UdonValue *heap = US_NEW(world->arena, UdonValue, source->slots.count + 1);
    const UdonType **types = US_NEW(world->arena, const UdonType *, source->slots.count + 1);
    Converter converter = {.arena = world->arena,
                           .world = world,
                           .growing = world,
                           .origin = unity_index_key(source->name)};
    for (uint32_t i = 0; i < source->slots.count; i++) {
        const UdonProgramSlot *slot = &source->slots.items[i];
        types[i] = type_named(world, slot->type);
        heap[i] = convert_odin(&converter, types[i], slot->value);
    }
    program->code =
        udon_link(&world->linker, &source->code, (UdonSlots){heap, types, source->slots.count});
    program->code.slots.count = count_slots_in_use(source);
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
                    ((LinkedMethod){entry->name, .address = entry->address}));
        }
    }
    for (uint32_t i = 0; i < program->methods.count; i++) {
        LinkedMethod *method = &program->methods.items[i];
        unity_index_add(world->arena, &program->methods_by_name,
                        udon_identity(udon_from_utf8(world->arena, method->name)), method);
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
        program->events_taken |= handler->method != UNITY_NONE ? EVENT_BIT(event) : 0;
        program->has_frame_events |=
            event <= EVENT_POST_LATE_UPDATE && handler->method != UNITY_NONE;
    }
    world->events_taken |= program->events_taken;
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
                        udon_identity(udon_from_utf8(world->arena, symbol->name)),
                        &program->variables[i]);
    }
    for (uint32_t i = 0; i < program->methods.count; i++) {
        if (us_starts_with(program->methods.items[i].name, "_onVarChange_")) {
            watch_variable(world, program, i);
        }
    }
}

// A compiler lets only numbers, text, vectors and enums be synced, so an unknown type is an enum.
static void list_synced(World *world, LinkedProgram *program) {
    const UdonProgram *source = program->source;
    for (uint32_t i = 0; i < source->synced.count; i++) {
        const LinkedVariable *variable =
            &program->variables[source->synced.items[i].symbol - source->symbols.items];
        if (variable->type->kind == UDON_NAMED && variable->type->base == NULL) {
            udon_enum_type(&world->types, variable->type->name);
        }
        if (wire_type(variable->type) != US_NOTHING) {
            US_PUSH(world->arena, program->synced, variable);
        }
    }
}

static uint32_t needs_of(const UdonExtern *external) {
    return external->row != NULL ? external->row->needs : 0;
}

static void study_externs(World *world, LinkedProgram *program) {
    const UdonCode *code = &program->code;
    const UdonBytecode *bytecode = &program->source->code;
    for (uint32_t i = 0; i < code->externs.count; i++) {
        program->needs |= needs_of(code->externs.items[i]);
    }
    world->needs |= program->needs;
    for (uint32_t at = 0; at < bytecode->count; at++) {
        if (bytecode->opcodes[at] == UDON_EXTERN &&
            (needs_of(code->externs.items[code->instructions[at].operand]) & NEEDS_PROBE) != 0) {
            US_PUSH(world->arena, program->network_calls, 4 * at);
        }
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
    program->first_call_probe = UNITY_NONE;
    program->stop_cause = udon_add_cause(
        &world->linker, (UdonCauseRow){us_format(world->arena, "the variables of %s", source->name),
                                       .reason = "it stopped in a doubted halt"});
    program->map = source_map(&world->shelf, source);
    link_code(world, program);
    list_methods(world, program);
    methods_study(world->arena, program);
    list_handlers(world, program);
    list_variables(world, program);
    list_synced(world, program);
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
