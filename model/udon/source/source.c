#include "model/udon/source/source.h"

#include "model/udon/source/edits.h"
#include "model/udon/source/pairing.h"

#include <string.h>

enum {
    SYMBOLS_MAX = 32,
    TRIES_MAX = 16
};

// The script as it is with one set of the preprocessor's symbols, and how the program maps to that.
typedef struct Reading {
    Family family;
    const Steps *steps;
    const SourceFile *file;
    Clues *clues;
    SourceSpot *spots;
    SourceOrigin *origins;
    const char *difference;
    const SourceFile *differing_file;
    uint32_t fit; // Steps that are exactly one of its operations.
} Reading;

static void name_calls(const Reading *reading, const Pair *pairs) {
    const Steps *steps = reading->steps;
    for (uint32_t i = 0; i < steps->list.count; i++) {
        const Step *step = &steps->list.items[i];
        if (step->kind == STEP_CALL || step->kind == STEP_TAIL_CALL) {
            const Method *callee = &pairs[steps->list.items[step->target].body].method;
            if (callee->syntax != NULL) {
                clues_name_call(&reading->clues[i],
                                us_same(callee->name, "Item") ? KEY_INDEX : callee->name);
            }
        }
    }
}

static const char *title_of(UsArena *arena, const Method *method) {
    return method->kind == METHOD_PLAIN
               ? us_copy_string(arena, method->name)
               : us_format(arena, "the %s of %s",
                           method->kind == METHOD_GETTER ? "getter" : "setter", method->name);
}

static SourceSpan span_of(const Syntax *syntax, Range range) {
    return range.first < range.end ? (SourceSpan){syntax->tokens.items[range.first].start,
                                                  syntax->tokens.items[range.end - 1].end}
                                   : (SourceSpan){0};
}

static SourceSpot spot_of(const PairedBody *paired, Placement placement) {
    const Syntax *syntax = paired->method->syntax;
    const Operation *operation = placement.operation;
    if (operation == NULL || operation->kind == OPERATION_CLOSING) {
        return (SourceSpot){0};
    }
    SourceSpot spot = {
        syntax->tokens.items[operation->token].line,
        .text = span_of(syntax, paired->operations.statements.items[operation->statement].text)};
    if (operation->kind == OPERATION_CALL || operation->kind == OPERATION_MEMBER) {
        spot.name = span_of(syntax, (Range){operation->token, operation->token + 1});
    }
    if (placement.is_exact && operation->kind != OPERATION_ASSIGNMENT) {
        spot.text = span_of(syntax, operation->text);
        spot.receiver = span_of(syntax, operation->receiver);
    }
    return spot;
}

// A method with an #if in or around it may have been compiled with other symbols than those chosen.
static bool depends_on_symbols(const Method *method) {
    const CsharpToken *first = &method->syntax->tokens.items[method->head.first];
    const CsharpToken *last = &method->syntax->tokens.items[method->body.end - 1];
    const char *directive = strstr(method->syntax->file->text + first->start, "#if");
    return first->is_conditional || last->is_conditional ||
           (directive != NULL && directive < method->syntax->file->text + last->end);
}

static void note_difference(Reading *reading, const Pair *pair, const char *difference) {
    UsArena *arena = reading->family.arena;
    const SourceFile *file = pair->method.syntax->file;
    const bool is_certain = pair->is_in_order && !reading->steps->is_optimised &&
                            (file == reading->file || !reading->family.has_namesakes) &&
                            !depends_on_symbols(&pair->method);
    if (is_certain && reading->difference == NULL) {
        reading->difference = us_format(arena, "%s %s", title_of(arena, &pair->method), difference);
        reading->differing_file = file;
    }
}

// A method that was edited has no lines. It keeps its name if that is exported, or if it is in its
// place in the order and still has every name that the body uses.
static void map_body(UsArena *arena, Reading *reading, uint32_t index, const Pair *pair) {
    const Steps *steps = reading->steps;
    const Body *body = &steps->bodies.items[index];
    const Method *method = &pair->method;
    const PairedBody paired = {steps,
                               &steps->list.items[body->first],
                               &reading->clues[body->first],
                               body->end - body->first,
                               method,
                               operations_of(arena, method)};
    const char *removal = edits_find_removed(arena, &paired, &pair->words);
    const Placement *placements =
        removal == NULL && paired.operations.is_whole ? alignment_find(arena, &paired) : NULL;
    const char *difference = placements != NULL && !steps->is_optimised
                                 ? edits_find_changed(arena, &paired, placements)
                                 : removal;
    if (difference != NULL) {
        note_difference(reading, pair, difference);
    }
    if (difference == NULL || body->entry != NULL || (removal == NULL && pair->is_in_order)) {
        reading->origins[index] =
            (SourceOrigin){title_of(reading->family.arena, method), method->syntax->file};
    }
    if (placements == NULL || difference != NULL ||
        (!steps->is_optimised && edits_are_suspected(arena, &paired, placements))) {
        return;
    }
    for (uint32_t i = 0; i < paired.count; i++) {
        reading->spots[body->first + i] = spot_of(&paired, placements[i]);
        reading->fit += placements[i].is_exact;
    }
}

// `reading` has its first three members, and the rest are filled in.
static Reading read_script(Reading reading) {
    UsArena *arena = reading.family.arena;
    UsArena scratch = {0};
    const Steps *steps = reading.steps;
    reading.clues = clues_of(arena, steps);
    reading.spots = US_NEW(arena, SourceSpot, steps->list.count);
    reading.origins = US_NEW(arena, SourceOrigin, steps->bodies.count);
    family_read(&reading.family, reading.file, steps->program->name);
    const Pair *pairs = pairing_find(&reading.family, steps, reading.clues);
    name_calls(&reading, pairs);
    for (uint32_t i = 0; i < steps->bodies.count; i++) {
        if (pairs[i].method.syntax != NULL) {
            us_arena_reset(&scratch);
            map_body(&scratch, &reading, i, &pairs[i]);
        }
    }
    us_arena_free(&scratch);
    return reading;
}

static void keep_what_both_say(Reading *reading, const Reading *other) {
    const Steps *steps = reading->steps;
    for (uint32_t i = 0; i < steps->list.count; i++) {
        if (reading->spots[i].line != other->spots[i].line) {
            reading->spots[i] = (SourceSpot){0};
        }
    }
    for (uint32_t i = 0; i < steps->bodies.count; i++) {
        const SourceOrigin *theirs = &other->origins[i];
        if (theirs->method != NULL && reading->origins[i].method != NULL &&
            !us_same(theirs->method, reading->origins[i].method)) {
            reading->origins[i] = (SourceOrigin){0};
        }
    }
    reading->difference = other->difference != NULL ? reading->difference : NULL;
}

// Defines one more symbol, and keeps it if that makes for a better fit.
static bool try_symbol(Reading *blank, Reading *best, const char *symbol) {
    Family *family = &blank->family;
    US_PUSH(family->arena, family->defined, symbol);
    const Reading other = read_script(*blank);
    const bool is_better = other.fit > best->fit;
    family->tested = other.family.tested;
    family->defined.count -= !is_better;
    if (is_better) {
        *best = other;
    } else if (other.fit == best->fit) {
        keep_what_both_say(best, &other);
    }
    return is_better;
}

// Nothing records which symbols were defined. So beside those that any recent project has, each
// that the script tests is tried. One may help only together with another, so a gain starts afresh.
static Reading find_best_reading(Reading blank) {
    static const char *const usual[] = {"COMPILER_UDONSHARP", "UDONSHARP", "UDON",
                                        "VRC_SDK_VRCSDK3"};
    Family *family = &blank.family;
    for (uint32_t i = 0; i < US_COUNT(usual); i++) {
        US_PUSH(family->arena, family->defined, usual[i]);
        US_PUSH(family->arena, family->tested, usual[i]);
    }
    Reading best = read_script(blank);
    uint32_t taken = 0;
    family->tested = best.family.tested;
    for (uint32_t i = US_COUNT(usual), tries = 0;
         i < family->tested.count && i < SYMBOLS_MAX && tries < TRIES_MAX; i++) {
        tries += (taken >> i & 1) == 0;
        if ((taken >> i & 1) == 0 && try_symbol(&blank, &best, family->tested.items[i])) {
            taken |= 1U << i;
            i = US_COUNT(usual) - 1;
        }
    }
    return best;
}

static void keep_reading(UsArena *arena, const Reading *reading, SourceMap *map) {
    for (uint32_t i = 0; i < map->steps.bodies.count; i++) {
        const SourceOrigin *origin = &reading->origins[i];
        if (origin->method != NULL) {
            map->origins[i] = (SourceOrigin){us_copy_string(arena, origin->method), origin->file};
        }
    }
    for (uint32_t i = 0; i < map->steps.list.count; i++) {
        map->spots[i] = source_origin(map, i)->file != NULL ? reading->spots[i] : (SourceSpot){0};
    }
    if (reading->difference != NULL) {
        map->difference = us_copy_string(arena, reading->difference);
        map->differing_file = reading->differing_file;
    }
}

// Only an imported method has parameters and results with no names, and it uses no field.
bool source_is_imported(const SourceMap *map, uint32_t step) {
    const Steps *steps = &map->steps;
    const Body *body = &steps->bodies.items[steps->list.items[step].body];
    bool is = false;
    for (uint32_t i = body->first; i < body->end; i++) {
        for (uint32_t j = 0; j < step_slot_count(&steps->list.items[i]); j++) {
            const uint32_t slot = step_slot(steps, &steps->list.items[i], j);
            if (name_slot(steps, slot).role == SLOT_FIELD) {
                return false;
            }
            is |= us_ends_with(steps->symbols[slot], "_intnlparam");
        }
    }
    return is;
}

const SourceMap *source_map(SourceShelf *shelf, const UdonProgram *program) {
    UsArena *arena = shelf->project->arena;
    SourceMap *map = US_NEW(arena, SourceMap, 1);
    map->steps = steps_read(arena, program);
    map->spots = US_NEW(arena, SourceSpot, map->steps.list.count);
    map->origins = US_NEW(arena, SourceOrigin, map->steps.bodies.count);
    const bool is_script = map->steps.dialect == DIALECT_UDON_SHARP_1 &&
                           program->source_path != NULL &&
                           us_ends_with(program->source_path, ".cs");
    const SourceFile *file = is_script ? shelf_file(shelf, program->source_path) : NULL;
    if (file != NULL) {
        UsArena scratch = {0};
        const Reading reading =
            find_best_reading((Reading){{&scratch, .shelf = shelf}, &map->steps, .file = file});
        keep_reading(arena, &reading, map);
        us_arena_free(&scratch);
    }
    return map;
}
