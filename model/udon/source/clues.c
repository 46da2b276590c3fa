#include "model/udon/source/clues.h"

#include "model/udon/source/operations.h"

#include <string.h>

void keys_add(UsArena *arena, Keys *keys, uint64_t key) {
    unity_index_add(arena, keys, key, arena);
}

void keys_add_range(UsArena *arena, Keys *keys, const Syntax *syntax, Range range) {
    for (uint32_t at = range.first; at < range.end; at++) {
        keys_add(arena, keys, syntax->clues[at]);
    }
}

Name clues_find_foreign(const Clues *clues, const Keys *words) {
    for (uint32_t i = 0; i < clues->variables.count; i++) {
        if (!keys_have(words, name_key(clues->variables.items[i]))) {
            return clues->variables.items[i];
        }
    }
    for (ClueKey key = 0; key < CLUE_ASSIGNMENT; key++) {
        if (keys_have(words, clues->keys[key])) {
            return (Name){0};
        }
    }
    return clues->member;
}

static uint64_t key_of(const char *text) {
    return name_key(name_of(text));
}

void clues_name_call(Clues *clues, const char *callee) {
    clues->keys[CLUE_OWN] = key_of(callee);
}

// Whether a compiler may emit the extern though the text does not name it. It does for casts,
// loops, switches, interpolation and recursion, and in place of what Udon lacks.
static bool may_be_unasked(const char *signature, Name member) {
    static const char *const members[] = {"Length",   "childCount",   "GetChild", "Format",
                                          "Equals",   "ToString",     "Concat",   "ToCharArray",
                                          "Copy",     "transform",    "Chars",    "gameObject",
                                          "Truncate", "GetComponent", "GetType"};
    bool may = us_starts_with(signature, "SystemConvert.") || us_starts_with(member.chars, "op_");
    for (uint32_t i = 0; i < US_COUNT(members); i++) {
        may |= name_is(member, members[i]);
    }
    return may;
}

// Another behaviour's members are reached by name, and its methods' arguments and results too.
static void study_sending(UsArena *arena, Clues *clues, const char *sent, bool is_call) {
    const SlotName variable = name_symbol(sent);
    if (is_call) {
        clues->errand = ERRAND_CALL;
        clues->member = name_without_accessor(name_without_number(name_of(sent)));
        if (sent[0] == '_' && sent[1] >= 'a' && sent[1] <= 'z') {
            clues->keys[CLUE_EVENT] =
                key_of(us_format(arena, "%c%s", sent[1] - 'a' + 'A', sent + 2));
        }
    } else if (name_may_be_event_parameter(sent)) {
        clues->errand = ERRAND_ARGUMENT;
        clues->keys[CLUE_OWN] = key_of(sent); // For it may be a field after all.
        return;
    } else if (variable.role == SLOT_FIELD) {
        clues->member = variable.name;
    } else {
        clues->errand = variable.role == SLOT_PARAMETER ? ERRAND_ARGUMENT : ERRAND_RESULT;
    }
    clues->keys[CLUE_OWN] = name_key(clues->member);
}

static void study_extern(UsArena *arena, Clues *clues, const Steps *steps, const Step *step) {
    const char *signature = step_signature(steps, step);
    const Name method = name_extern(steps, step);
    const Name member = name_without_accessor(method);
    const char *sent = name_sent(steps, step);
    const bool is_element = ((name_is(method, "Get") || name_is(method, "Set")) &&
                             strstr(signature, "Array.__") != NULL) ||
                            name_is(member, "Item") || name_is(member, "Chars");
    const char *mark = is_element                  ? KEY_INDEX
                       : name_is(method, "ctor")   ? KEY_NEW
                       : name_is(method, "Concat") ? "+"
                                                   : name_operator(method);
    clues->keys[CLUE_OWN] = mark != NULL ? key_of(mark) : name_key(member);
    clues->keys[CLUE_SPELT_OUT] = name_key(member);
    if (sent != NULL) {
        study_sending(arena, clues, sent, name_is(method, "SendCustomEvent"));
    } else if (mark == NULL && !may_be_unasked(signature, member)) {
        clues->member = member;
    }
}

static void study_constant(UsArena *arena, Clues *clues, const UdonOdin *value) {
    if (value->kind == UDON_ODIN_STRING) {
        US_PUSH(arena, clues->strings, clue_of_string(value->text));
    } else if (value->kind == UDON_ODIN_INTEGER && us_same(value->type, "System.Boolean")) {
        US_PUSH(arena, clues->values, key_of(value->integer != 0 ? "true" : "false"));
    } else if (value->kind == UDON_ODIN_INTEGER || value->kind == UDON_ODIN_REAL) {
        const double number = value->kind == UDON_ODIN_REAL ? value->real
                              : us_same(value->type, "System.UInt64")
                                  ? (double)(uint64_t)value->integer
                                  : (double)value->integer;
        US_PUSH(arena, clues->values, clue_of_number(number));
    } else {
        clues->has_decimal |= value->kind == UDON_ODIN_BYTES;
    }
}

// A parameter that is written may be the callee's, which the caller's text does not name.
static void study_result(UsArena *arena, Clues *clues, SlotName result) {
    if (result.role == SLOT_FIELD || result.role == SLOT_LOCAL) {
        US_PUSH(arena, clues->variables, result.name);
    }
    const uint64_t key = result.role == SLOT_RESULT ? key_of(KEY_RESULT) : name_key(result.name);
    clues->keys[CLUE_ASSIGNMENT] = key != 0 ? key_of_assignment(key) : 0;
}

static void study_slots(UsArena *arena, Clues *clues, const Steps *steps, const Step *step) {
    const uint32_t result = step_result(steps, step);
    for (uint32_t i = 0; i + (result != STEP_NONE) < step_slot_count(step); i++) {
        const uint32_t slot = step_slot(steps, step, i);
        const SlotName operand = name_slot(steps, slot);
        if (operand.role == SLOT_CONSTANT && us_starts_with(steps->symbols[slot], "__const_")) {
            study_constant(arena, clues, steps->program->slots.items[slot].value);
        } else if (operand.role == SLOT_RESULT && clues->errand == ERRAND_NONE) {
            clues->errand = ERRAND_RESULT;
        } else if (operand.role == SLOT_FIELD || operand.role == SLOT_LOCAL) {
            US_PUSH(arena, clues->variables, operand.name);
        }
    }
    if (result != STEP_NONE) {
        study_result(arena, clues, name_slot(steps, result));
    }
}

static Clues study(UsArena *arena, const Steps *steps, const Step *step) {
    Clues clues = {0};
    switch (step->kind) {
    case STEP_EXTERN: study_extern(arena, &clues, steps, step); break;
    case STEP_BRANCH: clues.keys[CLUE_OWN] = key_of(KEY_BRANCH); break;
    case STEP_JUMP: clues.keys[CLUE_OWN] = key_of(KEY_JUMP); break;
    case STEP_RETURN: clues.keys[CLUE_OWN] = key_of(KEY_RETURN); break;
    case STEP_CALL:
    case STEP_TAIL_CALL: clues = (Clues){{key_of(KEY_CALL)}, .errand = ERRAND_CALL}; break;
    case STEP_COPY:
    case STEP_SWITCH:
    case STEP_OTHER: break;
    }
    study_slots(arena, &clues, steps, step);
    return clues;
}

Clues *clues_of(UsArena *arena, const Steps *steps) {
    enum {
        CALLBACK_STEPS = 2 // It hands the new value to the setter, and puts the old one back.
    };
    Clues *clues = US_NEW(arena, Clues, steps->list.count);
    for (uint32_t i = 0; i < steps->list.count; i++) {
        clues[i] = study(arena, steps, &steps->list.items[i]);
    }
    for (uint32_t i = 0; i < steps->program->entries.count; i++) {
        const UdonProgramSymbol *entry = &steps->program->entries.items[i];
        const uint32_t first = steps_at(steps, entry->address);
        if (us_starts_with(entry->name, "_onVarChange_") &&
            first + CALLBACK_STEPS < steps->list.count) {
            memset(&clues[first], 0, CALLBACK_STEPS * sizeof *clues);
        }
    }
    return clues;
}
