// Two passes over the lines: the first defines names, and the second uses them.
#include "tests/tools/listing.h"

#include <stdlib.h>
#include <string.h>

typedef struct Opcode {
    const char *name;
    uint32_t code;
    uint32_t operand_count;
} Opcode;

static const Opcode opcodes[] = {
    {"NOP", 0, 0},  {"PUSH", 1, 1},   {"POP", 2, 0},        {"JUMP_IF_FALSE", 4, 1}, {"JUMP", 5, 1},
    {"COPY", 9, 0}, {"EXTERN", 6, 1}, {"ANNOTATION", 7, 1}, {"JUMP_INDIRECT", 8, 1},
};

typedef struct Parser {
    UsArena *arena;
    Listing *listing;
    UsError *error;
    uint32_t address;
} Parser;

static const Opcode *find_opcode(const char *name) {
    for (uint32_t i = 0; i < US_COUNT(opcodes); i++) {
        if (us_same(opcodes[i].name, name)) {
            return &opcodes[i];
        }
    }
    return NULL;
}

static ListingSymbol *find_symbol(const Parser *parser, const char *name) {
    const ListingSymbols *tables[] = {&parser->listing->variables, &parser->listing->labels};
    for (uint32_t t = 0; t < US_COUNT(tables); t++) {
        for (uint32_t i = 0; i < tables[t]->count; i++) {
            if (tables[t]->items[i].name != NULL && us_same(tables[t]->items[i].name, name)) {
                return &tables[t]->items[i];
            }
        }
    }
    us_fail(parser->error, "%s is not defined", name);
    return NULL;
}

static uint32_t add_variable(Parser *parser, const char *name, const char *type, UsStrings value) {
    const ListingSymbol variable = {
        .name = name, .type = type, .address = parser->listing->variables.count, .value = value};
    US_PUSH(parser->arena, parser->listing->variables, variable);
    return variable.address;
}

static bool define(Parser *parser, UsStrings words) {
    const Opcode *opcode = find_opcode(words.items[0]);
    if (opcode != NULL) {
        parser->address += 4 + 8 * (words.count - 1) - 4 * opcode->operand_count;
        return words.count > opcode->operand_count ||
               us_fail(parser->error, "%s needs an operand", opcode->name);
    }
    if (!us_ends_with(words.items[0], ":")) {
        return true;
    }
    const char *name = us_copy_chars(parser->arena, words.items[0], strlen(words.items[0]) - 1);
    if (find_symbol(parser, name) != NULL) {
        return us_fail(parser->error, "%s is defined twice", name);
    }
    if (words.count == 1) {
        const ListingSymbol label = {.name = name, .address = parser->address};
        US_PUSH(parser->arena, parser->listing->labels, label);
        return true;
    }
    add_variable(parser, name, words.items[1] + 1, words_from(words, 2));
    return words.items[1][0] == '%' || us_fail(parser->error, "%s needs a %%Type", name);
}

static void emit(Parser *parser, uint32_t word) {
    for (uint32_t shift = 32; shift > 0; shift -= 8) {
        us_text_add_char(&parser->listing->code, (char)(word >> (shift - 8)));
    }
}

// Null unless the word is "text", =3, =1.5, =true, =false or =null.
static const char *constant_type(const char *word) {
    if (word[0] != '=') {
        return word[0] == '"' ? "System.String" : NULL;
    }
    if (us_same(word, "=true") || us_same(word, "=false")) {
        return "System.Boolean";
    }
    if (us_same(word, "=null")) {
        return "System.Object";
    }
    return strchr(word, '.') != NULL ? "System.Single" : "System.Int32";
}

static bool emit_operand(Parser *parser, const char *word) {
    const char *type = constant_type(word);
    if (type != NULL) {
        word += word[0] == '=';
        const UsStrings value = {us_copy(parser->arena, (const void *)&word, sizeof word), 1, 1};
        emit(parser, add_variable(parser, NULL, type, value));
        return true;
    }
    if (word[0] >= '0' && word[0] <= '9') {
        emit(parser, (uint32_t)strtoull(word, NULL, 0));
        return true;
    }
    const ListingSymbol *symbol = find_symbol(parser, word);
    emit(parser, symbol != NULL ? symbol->address : 0);
    return symbol != NULL;
}

static bool emit_instruction(Parser *parser, const Opcode *opcode, UsStrings words) {
    for (uint32_t i = 1 + opcode->operand_count; i < words.count; i++) {
        emit(parser, find_opcode("PUSH")->code);
        if (!emit_operand(parser, words.items[i])) {
            return false;
        }
    }
    emit(parser, opcode->code);
    return opcode->operand_count == 0 || emit_operand(parser, words.items[1]);
}

static bool choose(Parser *parser, const char *word, const char *const choices[3], uint32_t first,
                   uint32_t *choice) {
    for (uint32_t i = 0; i < 3; i++) {
        if (us_same(word, choices[i])) {
            *choice = first + i;
            return true;
        }
    }
    return us_fail(parser->error, "expected %s, %s or %s", choices[0], choices[1], choices[2]);
}

static bool add_callable(Parser *parser, UsStrings words) {
    ListingCallable callable = {.name = words.items[1],
                                .rate = (uint32_t)strtoull(words.items[2], NULL, 0)};
    for (uint32_t i = 3; i < words.count; i++) {
        const ListingSymbol *parameter = find_symbol(parser, words.items[i]);
        if (parameter == NULL || parameter->type == NULL) {
            return us_fail(parser->error, "%s is not a variable", words.items[i]);
        }
        US_PUSH(parser->arena, callable.parameters, *parameter);
    }
    US_PUSH(parser->arena, parser->listing->callables, callable);
    return true;
}

static bool mark_symbol(Parser *parser, UsStrings words) {
    static const char *const interpolations[] = {"none", "linear", "smooth"};
    ListingSymbol *symbol = find_symbol(parser, words.items[1]);
    if (symbol == NULL) {
        return false;
    }
    if (us_same(words.items[0], ".export")) {
        symbol->is_exported = true;
        return true;
    }
    if (words.count == 3 && us_same(words.items[0], ".sync")) {
        symbol->is_synced = true;
        return choose(parser, words.items[2], interpolations, 0, &symbol->interpolation);
    }
    if (words.count > 2 && us_same(words.items[0], ".inspector")) {
        symbol->inspector_value = words_from(words, 2);
        return true;
    }
    if (words.count > 2 && us_same(words.items[0], ".callable")) {
        return add_callable(parser, words);
    }
    return us_fail(parser->error, "%s is unknown, or lacks an operand", words.items[0]);
}

static bool resolve_label_value(Parser *parser, UsStrings words) {
    if (words.count != 3 || words.items[2][0] != '@') {
        return true;
    }
    const ListingSymbol *label = find_symbol(parser, words.items[2] + 1);
    if (label != NULL) { // The variable's value is a view of these words.
        words.items[2] = us_format(parser->arena, "%u", label->address);
    }
    return label != NULL;
}

static bool use(Parser *parser, UsStrings words) {
    static const char *const methods[] = {"none", "continuous", "manual"};
    const char *first = words.items[0];
    const Opcode *opcode = find_opcode(first);
    if (opcode != NULL) {
        return emit_instruction(parser, opcode, words);
    }
    if (us_ends_with(first, ":")) {
        return resolve_label_value(parser, words);
    }
    if (words.count == 1 || first[0] != '.') {
        return us_starts_with(first, ".data_") || us_starts_with(first, ".code_") ||
               us_fail(parser->error, "%s is unknown, or lacks an operand", first);
    }
    if (us_same(first, ".sync_method")) {
        return choose(parser, words.items[1], methods, 1, &parser->listing->sync_method);
    }
    if (us_same(first, ".update_order")) {
        parser->listing->update_order = (uint32_t)strtoull(words.items[1], NULL, 0);
        return true;
    }
    return mark_symbol(parser, words);
}

bool listing_parse(UsArena *arena, WordLines lines, Listing *listing, UsError *error) {
    static bool (*const passes[])(Parser *, UsStrings) = {define, use};
    *listing = (Listing){.code.arena = arena, .sync_method = 3};
    Parser parser = {.arena = arena, .listing = listing, .error = error};
    for (uint32_t pass = 0; pass < US_COUNT(passes); pass++) {
        for (uint32_t i = 0; i < lines.count; i++) {
            if (!passes[pass](&parser, lines.items[i].words)) {
                return us_fail_within(error, "line %u: ", lines.items[i].number);
            }
        }
    }
    return true;
}
