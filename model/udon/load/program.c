// From an Odin tree to a program: its heap, symbol tables and code, each checked against the rest.
#include "model/udon/load/program.h"

#include <string.h>

typedef struct Decoder {
    UsArena *arena;
    UdonProgram *program;
    UsError *error;
    UnityIndex externs;
} Decoder;

const UdonProgramSymbol *udon_program_symbol(const UdonProgram *program, const char *name) {
    return unity_index_get(&program->symbols_by_name, unity_index_key(name));
}

const UdonProgramSymbol *udon_program_entry(const UdonProgram *program, const char *name) {
    return unity_index_get(&program->entries_by_name, unity_index_key(name));
}

// -1 for anything but an integer.
static int64_t integer_field(const UdonOdin *object, const char *name) {
    const UdonOdin *field = udon_odin_field(object, name);
    return field->kind == UDON_ODIN_INTEGER ? field->integer : -1;
}

static bool decode_heap(Decoder *decoder, const UdonOdin *heap) {
    const UdonOdin *dump = udon_odin_field(heap, "HeapDump");
    for (uint32_t i = 0; i < dump->count; i++) {
        const UdonOdin *item = dump->entries[i].value;
        const UdonProgramSlot slot = {udon_odin_name(udon_odin_field(item, "Item3")),
                                      udon_odin_field(udon_odin_field(item, "Item2"), "Value")};
        if (integer_field(item, "Item1") != i || slot.type == NULL) {
            return us_fail(decoder->error, "heap slot %u is out of order or has no type", i);
        }
        US_PUSH(decoder->arena, decoder->program->slots, slot);
    }
    return true;
}

static bool decode_symbols(Decoder *decoder, const UdonOdin *table, UdonProgramSymbols *symbols,
                           UnityIndex *by_name) {
    const UdonOdin *list = udon_odin_field(table, "Symbols");
    symbols->items = US_NEW(decoder->arena, UdonProgramSymbol, list->count);
    symbols->count = symbols->capacity = list->count;
    for (uint32_t i = 0; i < list->count; i++) {
        const UdonOdin *item = list->entries[i].value;
        const char *name = udon_odin_name(udon_odin_field(item, "Name"));
        const char *type = udon_odin_name(udon_odin_field(item, "Type"));
        const int64_t address = integer_field(item, "Address");
        if (name == NULL || address < 0 || address > UINT32_MAX) {
            return us_fail(decoder->error, "symbol %u has no name or address", i);
        }
        symbols->items[i] = (UdonProgramSymbol){
            .name = name, .type = type != NULL ? type : "", .address = (uint32_t)address};
        unity_index_add(decoder->arena, by_name, unity_index_key(name), &symbols->items[i]);
    }
    const UdonOdin *exported = udon_odin_field(table, "ExportedSymbols");
    for (uint32_t i = 0; i < exported->count; i++) {
        const char *name = udon_odin_name(exported->entries[i].value);
        UdonProgramSymbol *symbol =
            name != NULL ? unity_index_get(by_name, unity_index_key(name)) : NULL;
        if (symbol != NULL) {
            symbol->is_exported = true;
        }
    }
    return true;
}

static bool decode_synced(Decoder *decoder, const UdonOdin *table) {
    const UdonOdin *list = udon_odin_field(table, "SyncMetadata");
    for (uint32_t i = 0; i < list->count; i++) {
        const char *name = udon_odin_name(udon_odin_field(list->entries[i].value, "Name"));
        const UdonOdin *properties = udon_odin_field(list->entries[i].value, "Properties");
        const int64_t method = properties->count > 0 ? integer_field(properties->entries[0].value,
                                                                     "InterpolationAlgorithm")
                                                     : UDON_PROGRAM_INTERPOLATION_NONE;
        const UdonProgramSymbol *symbol =
            name != NULL ? udon_program_symbol(decoder->program, name) : NULL;
        if (symbol == NULL || method < 0 || method > UDON_PROGRAM_INTERPOLATION_SMOOTH) {
            return us_fail(decoder->error, "synced field %u has no variable or interpolation", i);
        }
        const UdonProgramSynced synced = {symbol, (UdonProgramInterpolation)method};
        US_PUSH(decoder->arena, decoder->program->synced, synced);
        decoder->program->is_networked = true;
    }
    return true;
}

static bool note_extern(Decoder *decoder, uint32_t at, const UdonOdin *value) {
    const char *signature = value->kind == UDON_ODIN_STRING ? udon_odin_name(value) : NULL;
    if (signature == NULL) {
        return us_fail(decoder->error, "the EXTERN at 0x%X names no function", at * 4);
    }
    const uint64_t key = unity_index_key(signature);
    if (unity_index_get(&decoder->externs, key) == NULL) {
        unity_index_add(decoder->arena, &decoder->externs, key, decoder->program);
        US_PUSH(decoder->arena, decoder->program->externs, signature);
        decoder->program->is_networked |= strstr(signature, ".__SendCustomNetworkEvent") != NULL;
    }
    return true;
}

static bool check_addresses(Decoder *decoder) {
    const UdonProgram *program = decoder->program;
    for (uint32_t at = 0; at < program->code.count; at++) {
        if (program->code.opcodes[at] == UDON_EXTERN &&
            !note_extern(decoder, at, program->slots.items[program->code.words[at + 1]].value)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < program->symbols.count; i++) {
        if (program->symbols.items[i].address >= program->slots.count) {
            return us_fail(decoder->error, "the variable %.200s is outside the heap",
                           program->symbols.items[i].name);
        }
    }
    for (uint32_t i = 0; i < program->entries.count; i++) {
        if (!udon_is_jump_target(&program->code, program->entries.items[i].address)) {
            return us_fail(decoder->error, "no instruction starts at the entry point %.200s",
                           program->entries.items[i].name);
        }
    }
    return true;
}

static bool decode_code(Decoder *decoder, const UdonOdin *bytes) {
    if (bytes->length % 4 != 0 || (bytes->length > 0 && bytes->element_size != 1)) {
        return us_fail(decoder->error, "its code is not a whole number of words");
    }
    const uint32_t count = bytes->length / 4;
    uint32_t *code = US_NEW(decoder->arena, uint32_t, count);
    for (uint32_t i = 0; i < bytes->length; i++) {
        code[i / 4] = code[i / 4] << 8 | bytes->bytes[i];
    }
    UdonProgram *program = decoder->program;
    return udon_read_bytecode(decoder->arena, code, count, program->slots.count, &program->code,
                              decoder->error) &&
           check_addresses(decoder);
}

bool udon_program_decode(UsArena *arena, const uint8_t *bytes, size_t size, UdonProgram *program,
                         UsError *error) {
    const UdonOdin *root = udon_odin_parse(arena, bytes, size, error);
    if (root == NULL) {
        return false;
    }
    const char *instruction_set = udon_odin_name(udon_odin_field(root, "InstructionSetIdentifier"));
    if (instruction_set == NULL || !us_same(instruction_set, "UDON") ||
        integer_field(root, "InstructionSetVersion") != 1) {
        return us_fail(error, "it is not a program for version 1 of Udon's instruction set");
    }
    const UdonOdin *order = udon_odin_field(root, "UpdateOrder");
    program->update_order = order->kind == UDON_ODIN_INTEGER ? (int32_t)order->integer : 0;
    Decoder decoder = {.arena = arena, .program = program, .error = error};
    return decode_heap(&decoder, udon_odin_field(root, "Heap")) &&
           decode_symbols(&decoder, udon_odin_field(root, "SymbolTable"), &program->symbols,
                          &program->symbols_by_name) &&
           decode_symbols(&decoder, udon_odin_field(root, "EntryPoints"), &program->entries,
                          &program->entries_by_name) &&
           decode_synced(&decoder, udon_odin_field(root, "SyncMetadataTable")) &&
           decode_code(&decoder, udon_odin_field(root, "ByteCode"));
}
