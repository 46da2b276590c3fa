#include "model/udon/source/edits.h"

// What the body has to show for the method's text.
typedef struct Evidence {
    const PairedBody *paired;
    Keys keys;
    UnityIndex constants; // How often each is pushed.
    bool *has_code;       // By statement.
    bool has_decimal;
} Evidence;

// Any other name depends on how the file's encoding was read.
static bool is_ascii(Name name) {
    bool is = true;
    for (uint32_t i = 0; i < name.length; i++) {
        is &= (uint8_t)name.chars[i] < 0x80;
    }
    return is;
}

// A recursive method saves and restores variables that it never names.
const char *edits_find_removed(UsArena *arena, const PairedBody *paired, const Keys *words) {
    for (uint32_t i = 0; i < paired->count && !paired->method->is_recursive; i++) {
        const Name foreign = clues_find_foreign(&paired->clues[i], words);
        if (foreign.length > 0 && is_ascii(foreign)) {
            return us_format(arena, "no longer uses %s", name_text(arena, foreign));
        }
    }
    return NULL;
}

static void count_constant(UsArena *arena, Evidence *evidence, uint64_t clue) {
    if (unity_index_get(&evidence->constants, clue) == NULL) {
        unity_index_add(arena, &evidence->constants, clue, US_NEW(arena, uint32_t, 1));
    }
    ++*(uint32_t *)unity_index_get(&evidence->constants, clue);
}

static bool take_constant(Evidence *evidence, uint64_t clue) {
    uint32_t *count = unity_index_get(&evidence->constants, clue);
    return count != NULL && *count > 0 && (*count)-- > 0;
}

static Evidence gather(UsArena *arena, const PairedBody *paired, const Placement *placements) {
    Evidence evidence = {paired,
                         .has_code = US_NEW(arena, bool, paired->operations.statements.count)};
    for (uint32_t i = 0; i < paired->count; i++) {
        const Clues *clues = &paired->clues[i];
        for (ClueKey key = 0; key < CLUE_KEY_COUNT; key++) {
            keys_add(arena, &evidence.keys, clues->keys[key]);
        }
        for (uint32_t j = 0; j < step_slot_count(&paired->first[i]); j++) {
            const uint32_t slot = step_slot(paired->steps, &paired->first[i], j);
            keys_add(arena, &evidence.keys, name_key(name_slot(paired->steps, slot).name));
        }
        for (uint32_t j = 0; j < clues->strings.count; j++) {
            count_constant(arena, &evidence, clues->strings.items[j]);
        }
        for (uint32_t j = 0; j < clues->values.count; j++) {
            count_constant(arena, &evidence, clues->values.items[j]);
        }
        evidence.has_decimal |= clues->has_decimal;
        // A constant condition could be matched with some other branch, but not with its operands.
        if (placements[i].is_exact &&
            (paired->first[i].kind != STEP_BRANCH || clues->variables.count > 0)) {
            evidence.has_code[placements[i].operation->statement] = true;
        }
    }
    return evidence;
}

static bool is_sure_to_have_code(const Evidence *evidence, uint32_t statement) {
    const uint32_t guard = evidence->paired->operations.statements.items[statement].guard;
    const Range text = evidence->paired->operations.statements.items[statement].text;
    return (guard == CHAIN_NONE || evidence->has_code[guard]) &&
           !syntax_is(evidence->paired->method->syntax, text.first - 2, "switch") &&
           !syntax_mentions(evidence->paired->method->syntax, text, "? ?? && ||");
}

// UdonSharp answers some calls by itself, and drops those of an event that no class overrides.
static bool may_be_dropped(const Syntax *syntax, const Operation *call) {
    const char *name = syntax_text(syntax, call->token);
    return syntax_is(syntax, call->text.first, "base") || us_starts_with(name, "On") ||
           us_starts_with(name, "Input") || us_starts_with(name, "Midi") ||
           syntax_is_among(syntax, call->token,
                           "ToString GetUdonTypeID GetUdonTypeName Interact PostLateUpdate");
}

// And not a parameter, a type or an argument of that name.
static bool names_field(const PairedBody *paired, uint32_t token) {
    const Syntax *syntax = paired->method->syntax;
    const char *name = syntax_text(syntax, token);
    return udon_program_symbol(paired->steps->program, name) != NULL &&
           !syntax_is_among(syntax, token + 1, ". :") &&
           !syntax_mentions(syntax, paired->method->head, name);
}

// "calls", "sets" or "reads", if the operation is one that no compiler could leave out; else null.
static const char *verb_of(const Evidence *evidence, const Operation *operation) {
    const PairedBody *paired = evidence->paired;
    if (!is_ascii(name_of(syntax_text(paired->method->syntax, operation->token)))) {
        return NULL;
    }
    switch (operation->kind) {
    case OPERATION_CALL: return may_be_dropped(paired->method->syntax, operation) ? NULL : "calls";
    case OPERATION_ASSIGNMENT: return names_field(paired, operation->token) ? "sets" : NULL;
    case OPERATION_NAME: return names_field(paired, operation->token) ? "reads" : NULL;
    default: return NULL;
    }
}

static bool is_in_body(const Evidence *evidence, const Operation *operation) {
    return keys_have(&evidence->keys, operation->keys[0]) ||
           operation->keys[0] == key_of_assignment(name_key(name_of(KEY_RESULT))) ||
           (operation->kind == OPERATION_CALL && keys_have(&evidence->keys, operation->keys[1]));
}

static const char *find_added_operation(UsArena *arena, const Evidence *evidence) {
    const PairedBody *paired = evidence->paired;
    for (uint32_t i = 0; i < paired->operations.list.count; i++) {
        const Operation *operation = &paired->operations.list.items[i];
        const char *verb = is_in_body(evidence, operation) ? NULL : verb_of(evidence, operation);
        if (verb != NULL && is_sure_to_have_code(evidence, operation->statement)) {
            return us_format(arena, "%s %s, which the compiled program does not", verb,
                             syntax_text(paired->method->syntax, operation->token));
        }
    }
    return NULL;
}

static bool is_argument(const Syntax *syntax, Range statement, uint32_t at) {
    enum {
        LOOK_TOKENS_MAX = 64
    };
    uint32_t open = at - 1;
    while (open > statement.first && at - open < LOOK_TOKENS_MAX &&
           syntax_after(syntax, open) <= at) {
        open--;
    }
    return syntax_is_among(syntax, at - 1, "( ,") && syntax_is_among(syntax, at + 1, ") ,") &&
           open > statement.first && syntax_after(syntax, open) > at &&
           syntax_is(syntax, open, "(") && syntax_kind(syntax, open - 1) == CSHARP_WORD &&
           !syntax_is(syntax, open - 1, "return");
}

// One that is the whole of a value or an argument, and so is folded with nothing, unless by `new`.
static bool is_kept_literal(const Syntax *syntax, Range statement, uint32_t at) {
    const CsharpKind kind = syntax_kind(syntax, at);
    const bool is_literal = kind == CSHARP_STRING || kind == CSHARP_NUMBER ||
                            (kind == CSHARP_WORD && syntax_is_among(syntax, at, "true false"));
    return is_literal && syntax->clues[at] != 0 && at > statement.first &&
           ((syntax_is_among(syntax, at - 1, "= += -= *= return") && at + 1 == statement.end) ||
            is_argument(syntax, statement, at));
}

static bool keeps_its_literals(const Evidence *evidence, uint32_t statement) {
    const PairedBody *paired = evidence->paired;
    return !evidence->has_decimal && is_sure_to_have_code(evidence, statement) &&
           !syntax_mentions(paired->method->syntax,
                            paired->operations.statements.items[statement].text, "new");
}

static const char *find_added_literal(UsArena *arena, Evidence *evidence) {
    const PairedBody *paired = evidence->paired;
    const Syntax *syntax = paired->method->syntax;
    for (uint32_t i = 0; i < paired->operations.statements.count; i++) {
        const Range text = keeps_its_literals(evidence, i)
                               ? paired->operations.statements.items[i].text
                               : (Range){0};
        for (uint32_t at = text.first; at < text.end; at++) {
            if (is_kept_literal(syntax, text, at) && !take_constant(evidence, syntax->clues[at])) {
                return us_format(arena, "has a value at line %u that the compiled program lacks",
                                 syntax->tokens.items[at].line);
            }
        }
    }
    return NULL;
}

// No compiler adds one of these, except in a loop or a switch, whose operations have them too.
static const char *find_removed_operator(UsArena *arena, const PairedBody *paired) {
    static const char *const marks[] = {"<", ">", "<=", ">=", "==", "!=", "+", "-", "*", "/", "%"};
    Keys keys = {0};
    for (uint32_t i = 0; i < paired->operations.list.count; i++) {
        keys_add(arena, &keys, paired->operations.list.items[i].keys[0]);
    }
    for (uint32_t i = 0; i < paired->count && !paired->method->is_recursive; i++) {
        const Clues *clues = &paired->clues[i];
        const char *mark = paired->first[i].kind == STEP_EXTERN && clues->variables.count > 0
                               ? name_operator(name_extern(paired->steps, &paired->first[i]))
                               : NULL;
        for (uint32_t j = 0; mark != NULL && j < US_COUNT(marks); j++) {
            if (us_same(mark, marks[j]) && !keys_have(&keys, clues->keys[CLUE_OWN])) {
                return us_format(arena, "no longer uses the operator %s", mark);
            }
        }
    }
    return NULL;
}

const char *edits_find_changed(UsArena *arena, const PairedBody *paired,
                               const Placement *placements) {
    Evidence evidence = gather(arena, paired, placements);
    const char *difference = find_added_operation(arena, &evidence);
    difference = difference != NULL ? difference : find_removed_operator(arena, paired);
    return difference != NULL ? difference : find_added_literal(arena, &evidence);
}

// What follows is for edits_are_suspected(). Something is stray if only one side has it there.
static bool has_stray_step(const PairedBody *paired, const Placement *placements) {
    bool has = false;
    for (uint32_t i = 0; i < paired->count && !paired->method->is_recursive; i++) {
        const Clues *clues = &paired->clues[i];
        const bool is_named_call =
            clues->errand == ERRAND_CALL && clues->keys[CLUE_OWN] != name_key(name_of(KEY_CALL));
        has |= placements[i].operation == NULL && (clues->member.length > 0 || is_named_call);
    }
    return has;
}

// The keys of the steps in each statement, each added to that statement's number. A step that was
// not placed may be any statement's, and is under CHAIN_NONE.
static Keys index_statements(UsArena *arena, const PairedBody *paired,
                             const Placement *placements) {
    Keys keys = {0};
    for (uint32_t i = 0; i < paired->count; i++) {
        const Clues *clues = &paired->clues[i];
        const uint32_t statement =
            placements[i].operation != NULL ? placements[i].operation->statement : CHAIN_NONE;
        for (ClueKey key = 0; key < CLUE_KEY_COUNT; key++) {
            keys_add(arena, &keys, statement + clues->keys[key]);
        }
        for (uint32_t j = 0; j < clues->strings.count; j++) {
            keys_add(arena, &keys, statement + clues->strings.items[j]);
        }
        for (uint32_t j = 0; j < clues->values.count; j++) {
            keys_add(arena, &keys, statement + clues->values.items[j]);
        }
    }
    return keys;
}

static bool is_in_statement(const Keys *keys, uint32_t statement, uint64_t key) {
    return keys_have(keys, statement + key) || keys_have(keys, CHAIN_NONE + key);
}

static bool has_stray_operation(const Evidence *evidence, const Keys *keys) {
    const Operations *operations = &evidence->paired->operations;
    bool has = false;
    for (uint32_t i = 0; i < operations->list.count; i++) {
        const Operation *operation = &operations->list.items[i];
        has |= operation->kind != OPERATION_NAME && operation->keys[1] != 0 &&
               !is_in_statement(keys, operation->statement, operation->keys[0]) &&
               !is_in_statement(keys, operation->statement, operation->keys[1]) &&
               verb_of(evidence, operation) != NULL &&
               is_sure_to_have_code(evidence, operation->statement);
    }
    return has;
}

static bool has_stray_literal(const Evidence *evidence, const Keys *keys) {
    const PairedBody *paired = evidence->paired;
    const Syntax *syntax = paired->method->syntax;
    bool has = false;
    for (uint32_t i = 0; i < paired->operations.statements.count; i++) {
        const Range text = keeps_its_literals(evidence, i)
                               ? paired->operations.statements.items[i].text
                               : (Range){0};
        for (uint32_t at = text.first; at < text.end; at++) {
            has |=
                is_kept_literal(syntax, text, at) && !is_in_statement(keys, i, syntax->clues[at]);
        }
    }
    return has;
}

bool edits_are_suspected(UsArena *arena, const PairedBody *paired, const Placement *placements) {
    const Evidence evidence = gather(arena, paired, placements);
    const Keys keys = index_statements(arena, paired, placements);
    return has_stray_step(paired, placements) || has_stray_operation(&evidence, &keys) ||
           has_stray_literal(&evidence, &keys);
}
