// Writes a listing in the shape that the SDK's serializer gives a program and a variable table.
#include "tests/tools/assembler.h"

#include "tests/tools/listing.h"

#include <string.h>

#define COMMON "VRC.Udon.Common."
#define LIST_OF(type) "System.Collections.Generic.List`1[[" type "]]"
#define HEAP_ITEM                                                                                  \
    "System.ValueTuple`3[[System.UInt32],[System.Runtime.CompilerServices.IStrongBox],"            \
    "[System.Type]]"

// A parameter's type code is its position here, from 1; an array's is 18 more.
static const char *const parameter_types[] = {
    "System.Int16",        "System.UInt16",       "System.Char",         "System.SByte",
    "System.Byte",         "System.Int64",        "System.UInt64",       "System.Double",
    "System.Boolean",      "System.Single",       "System.Int32",        "System.UInt32",
    "UnityEngine.Vector2", "UnityEngine.Vector3", "UnityEngine.Vector4", "UnityEngine.Quaternion",
    "UnityEngine.Color",   "UnityEngine.Color32",
};

static uint32_t parameter_code(const char *type) {
    const bool is_array = us_ends_with(type, "[]");
    for (uint32_t i = 0; i < US_COUNT(parameter_types); i++) {
        if (us_starts_with(type, parameter_types[i]) &&
            strlen(type) == strlen(parameter_types[i]) + (is_array ? 2 : 0)) {
            return i + 1 + (is_array ? US_COUNT(parameter_types) : 0);
        }
    }
    if (us_starts_with(type, "System.String")) {
        return is_array ? 102 : 37;
    }
    return is_array ? 101 : 100; // VRCUrl.
}

static void open_list_field(OdinWriter *writer, const char *name, const char *type,
                            uint32_t count) {
    odin_bag_type(writer, type);
    odin_open_array(writer, name, type, count);
}

static void string_field(OdinWriter *writer, const char *name, const char *text) {
    odin_bag_type(writer, "System.String");
    odin_string(writer, name, text);
}

static void number_field(OdinWriter *writer, const char *name, const char *type, uint32_t number) {
    odin_bag_type(writer, type);
    odin_number(writer, name, type, number);
}

static ListingSymbols those(UsArena *arena, ListingSymbols symbols,
                            bool (*is_wanted)(const ListingSymbol *symbol)) {
    ListingSymbols wanted = {0};
    for (uint32_t i = 0; i < symbols.count; i++) {
        if (is_wanted(&symbols.items[i])) {
            US_PUSH(arena, wanted, symbols.items[i]);
        }
    }
    return wanted;
}

static bool is_named(const ListingSymbol *symbol) {
    return symbol->name != NULL;
}

static bool is_exported(const ListingSymbol *symbol) {
    return symbol->is_exported;
}

static bool is_synced(const ListingSymbol *symbol) {
    return symbol->is_synced;
}

static bool has_inspector_value(const ListingSymbol *symbol) {
    return symbol->type != NULL && symbol->inspector_value.count > 0;
}

static bool write_slot(OdinWriter *writer, const ListingSymbol *variable, UsError *error) {
    const UsStrings value = variable->value;
    const bool is_this = value.count == 1 && us_same(value.items[0], "this");
    const char *type = is_this ? COMMON "UdonGameObjectComponentHeapReference" : variable->type;
    odin_open_struct(writer, NULL, HEAP_ITEM);
    odin_number(writer, "Item1", "System.UInt32", variable->address);
    odin_open_class(
        writer, "Item2",
        us_format(writer->stream.arena, "System.Runtime.CompilerServices.StrongBox`1[[%s]]", type));
    if (is_this) {
        odin_open_class(writer, "Value", type);
        odin_type(writer, NULL, variable->type);
        odin_close(writer);
    } else if (!odin_literal(writer, "Value", type, value.items, value.count, error)) {
        return false;
    }
    odin_close(writer);
    odin_type(writer, "Item3", type);
    odin_close(writer);
    return true;
}

static bool write_heap(OdinWriter *writer, ListingSymbols variables, UsError *error) {
    bool written = true;
    odin_open_array(writer, "Heap", COMMON "UdonHeap", 2);
    number_field(writer, "HeapCapacity", "System.UInt32", variables.count);
    open_list_field(writer, "HeapDump", LIST_OF(HEAP_ITEM), variables.count);
    for (uint32_t i = 0; written && i < variables.count; i++) {
        written = write_slot(writer, &variables.items[i], error);
    }
    odin_close_array(writer);
    odin_close_array(writer);
    return written;
}

static void write_symbols(OdinWriter *writer, const char *name, ListingSymbols symbols) {
    const ListingSymbols exported = those(writer->stream.arena, symbols, is_exported);
    odin_open_array(writer, name, COMMON "UdonSymbolTable", 2);
    open_list_field(writer, "Symbols", LIST_OF(COMMON "Interfaces.IUdonSymbol"), symbols.count);
    for (uint32_t i = 0; i < symbols.count; i++) {
        const ListingSymbol *symbol = &symbols.items[i];
        odin_open_array(writer, NULL, COMMON "UdonSymbol", 3);
        string_field(writer, "Name", symbol->name);
        odin_bag_type(writer, symbol->type != NULL ? "System.RuntimeType" : "System.Object");
        odin_type(writer, "Type", symbol->type);
        number_field(writer, "Address", "System.UInt32", symbol->address);
        odin_close_array(writer);
    }
    odin_close_array(writer);
    open_list_field(writer, "ExportedSymbols", LIST_OF("System.String"), exported.count);
    for (uint32_t i = 0; i < exported.count; i++) {
        odin_string(writer, NULL, exported.items[i].name);
    }
    odin_close_array(writer);
    odin_close_array(writer);
}

static void write_synced(OdinWriter *writer, ListingSymbols synced) {
    odin_open_array(writer, "SyncMetadataTable", COMMON "UdonSyncMetadataTable", 1);
    open_list_field(writer, "SyncMetadata", LIST_OF(COMMON "Interfaces.IUdonSyncMetadata"),
                    synced.count);
    for (uint32_t i = 0; i < synced.count; i++) {
        odin_open_array(writer, NULL, COMMON "UdonSyncMetadata", 2);
        string_field(writer, "Name", synced.items[i].name);
        open_list_field(writer, "Properties", LIST_OF(COMMON "Interfaces.IUdonSyncProperty"), 1);
        odin_open_array(writer, NULL, COMMON "UdonSyncProperty", 2);
        string_field(writer, "Name", "this");
        number_field(writer, "InterpolationAlgorithm",
                     COMMON "Interfaces.UdonSyncInterpolationMethod",
                     synced.items[i].interpolation);
        odin_close_array(writer);
        odin_close_array(writer);
        odin_close_array(writer);
    }
    odin_close_array(writer);
    odin_close_array(writer);
}

static bool write_program(OdinWriter *writer, const Listing *listing, UsError *error) {
    UsArena *arena = writer->stream.arena;
    odin_open_class(writer, NULL, COMMON "UdonProgram");
    odin_string(writer, "InstructionSetIdentifier", "UDON");
    odin_number(writer, "InstructionSetVersion", "System.Int32", 1);
    odin_byte_array(writer, "ByteCode", &listing->code);
    const bool written = write_heap(writer, listing->variables, error);
    write_symbols(writer, "EntryPoints", those(arena, listing->labels, is_exported));
    write_symbols(writer, "SymbolTable", those(arena, listing->variables, is_named));
    write_synced(writer, those(arena, listing->variables, is_synced));
    odin_number(writer, "UpdateOrder", "System.Int32", listing->update_order);
    odin_close(writer);
    return written;
}

static bool write_variables(OdinWriter *writer, ListingSymbols variables, UsError *error) {
    bool written = true;
    odin_open_array(writer, NULL, COMMON "UdonVariableTable", 1);
    open_list_field(writer, "Variables", LIST_OF(COMMON "Interfaces.IUdonVariable"),
                    variables.count);
    for (uint32_t i = 0; written && i < variables.count; i++) {
        const ListingSymbol *variable = &variables.items[i];
        odin_open_array(
            writer, NULL,
            us_format(writer->stream.arena, COMMON "UdonVariable`1[[%s]]", variable->type), 2);
        string_field(writer, "SymbolName", variable->name);
        odin_bag_type(writer, variable->type);
        written = odin_literal(writer, "Value", variable->type, variable->inspector_value.items,
                               variable->inspector_value.count, error);
        odin_close_array(writer);
    }
    odin_close_array(writer);
    odin_close_array(writer);
    return written;
}

static void write_callable(UsText *yaml, const ListingCallable *callable) {
    us_text_format(yaml, "\n  - _maxEventsPerSecond: %u\n    _name: %s\n    _parameters:%s",
                   callable->rate, callable->name, callable->parameters.count == 0 ? " []" : "");
    for (uint32_t i = 0; i < callable->parameters.count; i++) {
        const ListingSymbol *parameter = &callable->parameters.items[i];
        us_text_format(yaml, "\n    - _name: %s\n      _type: %u", parameter->name,
                       parameter_code(parameter->type));
    }
}

bool assemble(UsArena *arena, const char *source, Assembled *assembled, UsError *error) {
    return assemble_in(arena, ".", source, assembled, error);
}

bool assemble_in(UsArena *arena, const char *folder, const char *source, Assembled *assembled,
                 UsError *error) {
    WordLines lines = {0};
    Listing listing;
    if (!words_read(arena, source, folder, &lines, error) ||
        !listing_parse(arena, lines, &listing, error)) {
        return false;
    }
    *assembled = (Assembled){.program.stream.arena = arena,
                             .variables.stream.arena = arena,
                             .callables.arena = arena,
                             .sync_method = listing.sync_method};
    for (uint32_t i = 0; i < listing.callables.count; i++) {
        write_callable(&assembled->callables, &listing.callables.items[i]);
    }
    return write_program(&assembled->program, &listing, error) &&
           write_variables(&assembled->variables,
                           those(arena, listing.variables, has_inspector_value), error);
}
