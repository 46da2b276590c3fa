#include "model/udon/source/names.h"

#include <string.h>

Name name_of(const char *text) {
    return (Name){text, (uint32_t)strlen(text)};
}

static bool begins_with(Name name, const char *prefix) {
    return name.length >= strlen(prefix) && memcmp(name.chars, prefix, strlen(prefix)) == 0;
}

bool name_is(Name name, const char *text) {
    return name.length == strlen(text) && (name.length == 0 || begins_with(name, text));
}

uint64_t name_key(Name name) {
    return name.length > 0 ? us_hash_bytes(name.chars, name.length) : 0;
}

const char *name_text(UsArena *arena, Name name) {
    return name.length > 0 ? us_copy_chars(arena, name.chars, name.length) : "";
}

static Name skip(Name name, size_t count) {
    return (Name){name.chars + count, name.length - (uint32_t)count};
}

static bool cut_suffix(Name *name, const char *suffix) {
    const size_t length = strlen(suffix);
    const bool has = name->length > length && name_is(skip(*name, name->length - length), suffix);
    name->length -= has ? (uint32_t)length : 0;
    return has;
}

Name name_without_number(Name name) {
    const size_t digits = begins_with(name, "__") ? strspn(name.chars + 2, "0123456789") : 0;
    return digits > 0 && digits + 3 < name.length && name.chars[2 + digits] == '_'
               ? skip(name, digits + 3)
               : name;
}

Name name_without_accessor(Name name) {
    return begins_with(name, "get_") || begins_with(name, "set_") ? skip(name, 4) : name;
}

static Name without_last_part(Name name) {
    while (name.length > 0 && name.chars[name.length - 1] != '_') {
        name.length--;
    }
    name.length -= name.length > 0;
    return name;
}

// NAME_TYPE_N, where the type's name may have underscores too.
static Name local_name(Name name, const char *type) {
    for (const char *at = strchr(type, '_'); at != NULL; at = strchr(at + 1, '_')) {
        name = without_last_part(name);
    }
    return without_last_part(without_last_part(name));
}

SlotName name_symbol(const char *symbol) {
    Name name = name_of(symbol);
    if (cut_suffix(&name, "__param")) {
        return (SlotName){SLOT_PARAMETER, name_without_number(name)};
    }
    if (cut_suffix(&name, "__ret")) {
        return (SlotName){SLOT_RESULT,
                          name_without_accessor(name_without_number(name_without_number(name)))};
    }
    if (begins_with(name, "__const_") || begins_with(name, "__gintnl_") ||
        begins_with(name, "__this_") || begins_with(name, "__refl_")) {
        return (SlotName){.role = SLOT_CONSTANT};
    }
    const bool is_numbered = name_without_number(name).chars != symbol;
    name = name_without_number(name);
    if (cut_suffix(&name, "_k__BackingField")) {
        return (SlotName){SLOT_FIELD, skip(name, 1)};
    }
    return name.length == 0 || begins_with(name, is_numbered ? "_intnl" : "__") ||
                   begins_with(name, "_old_")
               ? (SlotName){.role = SLOT_TEMPORARY}
               : (SlotName){SLOT_FIELD, name};
}

// UdonSharp 0.x has __N_NAME_TYPE for locals and parameters alike.
static SlotName name_old_symbol(const char *symbol) {
    Name name = name_without_number(name_of(symbol));
    if (begins_with(name, "const_") || begins_with(name, "this_") || begins_with(name, "__refl")) {
        return (SlotName){.role = SLOT_CONSTANT};
    }
    if (begins_with(name, "intnl_") || name.chars == symbol) {
        return (SlotName){.role = SLOT_TEMPORARY};
    }
    return (SlotName){SLOT_LOCAL, without_last_part(skip(name, begins_with(name, "mp_") ? 3 : 0))};
}

bool name_may_be_event_parameter(const char *symbol) {
    static const char *const prefixes[] = {"on", "input", "midi"};
    bool may = false;
    for (uint32_t i = 0; i < US_COUNT(prefixes); i++) {
        const char *rest = us_starts_with(symbol, prefixes[i]) ? symbol + strlen(prefixes[i]) : "";
        may |= *rest >= 'A' && *rest <= 'Z';
    }
    return may;
}

// Whatever its author calls it, OnPlayerLeft's is onPlayerLeftPlayer.
static bool is_event_parameter(const UdonProgram *program, const char *symbol) {
    for (uint32_t i = 0; name_may_be_event_parameter(symbol) && i < program->entries.count; i++) {
        const char *entry = program->entries.items[i].name;
        if (*entry == '_' && us_starts_with(symbol, entry + 1) && !us_same(symbol, entry + 1)) {
            return true;
        }
    }
    return false;
}

SlotName name_slot(const Steps *steps, uint32_t slot) {
    const char *symbol = steps->symbols[slot];
    if (is_event_parameter(steps->program, symbol)) {
        return (SlotName){SLOT_PARAMETER, name_of(symbol)};
    }
    if (us_starts_with(symbol, "__lcl_")) {
        return (SlotName){SLOT_LOCAL, local_name(name_of(symbol + strlen("__lcl_")),
                                                 steps->program->slots.items[slot].type)};
    }
    if (steps->dialect == DIALECT_UDON_SHARP_1) {
        return name_symbol(symbol);
    }
    if (*symbol != '\0' && !us_starts_with(symbol, "__") && !us_starts_with(symbol, "instance_")) {
        return (SlotName){SLOT_FIELD, name_of(symbol)};
    }
    return steps->dialect == DIALECT_UDON_SHARP_0 ? name_old_symbol(symbol)
                                                  : (SlotName){.role = SLOT_TEMPORARY};
}

Name name_extern(const Steps *steps, const Step *step) {
    const char *dot = strstr(step_signature(steps, step), ".__");
    const char *end = dot != NULL ? strstr(dot + 3, "__") : NULL;
    return end != NULL ? (Name){dot + 3, (uint32_t)(end - dot - 3)} : name_of("");
}

const char *name_sent(const Steps *steps, const Step *step) {
    const Name method = name_extern(steps, step);
    const uint32_t back =
        name_is(method, "SendCustomEvent")                                               ? 1
        : name_is(method, "SetProgramVariable") || name_is(method, "GetProgramVariable") ? 2
                                                                                         : 0;
    const uint32_t slot = back > 0 ? step_slot_from_end(steps, step, back) : STEP_NONE;
    if (slot == STEP_NONE || name_slot(steps, slot).role != SLOT_CONSTANT) {
        return NULL;
    }
    const UdonOdin *value = steps->program->slots.items[slot].value;
    return value->kind == UDON_ODIN_STRING ? value->text : NULL;
}

const char *name_operator(Name method) {
    static const char *const operators[][2] = {{"Addition", "+"},      {"Subtraction", "-"},
                                               {"Multiply", "*"},      {"Multiplication", "*"},
                                               {"Division", "/"},      {"Remainder", "%"},
                                               {"Modulus", "%"},       {"Equality", "=="},
                                               {"Inequality", "!="},   {"LessThan", "<"},
                                               {"GreaterThan", ">"},   {"LessThanOrEqual", "<="},
                                               {"LeftShift", "<<"},    {"GreaterThanOrEqual", ">="},
                                               {"RightShift", ">>"},   {"LogicalAnd", "&"},
                                               {"LogicalOr", "|"},     {"LogicalXor", "^"},
                                               {"BitwiseAnd", "&"},    {"BitwiseOr", "|"},
                                               {"ExclusiveOr", "^"},   {"UnaryMinus", "!"},
                                               {"UnaryNegation", "!"}, {"LogicalNot", "!"}};
    for (uint32_t i = 0; begins_with(method, "op_") && i < US_COUNT(operators); i++) {
        if (name_is(skip(method, 3), operators[i][0])) {
            return operators[i][1];
        }
    }
    return NULL;
}
