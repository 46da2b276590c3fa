#include "model/udon/source/alignment.h"

enum {
    NEAR_TOKENS_MAX = 32, // A longer expression is not searched for a step's operands.
    ERRAND_STEPS_MAX = 64 // Nor is the use of a temporary sought further away.
};

typedef US_LIST(uint32_t) Indexes;

typedef struct Aligner {
    UsArena *arena;
    const PairedBody *paired;
    Keys *words;       // By statement.
    UnityIndex by_key; // Indexes of operations.
    Placement *placements;
} Aligner;

static void index_operation(Aligner *aligner, uint64_t key, uint32_t operation) {
    if (key == 0) {
        return;
    }
    if (unity_index_get(&aligner->by_key, key) == NULL) {
        unity_index_add(aligner->arena, &aligner->by_key, key, US_NEW(aligner->arena, Indexes, 1));
    }
    Indexes *indexes = unity_index_get(&aligner->by_key, key);
    US_PUSH(aligner->arena, *indexes, operation);
}

static void index_method(Aligner *aligner) {
    const Operations *operations = &aligner->paired->operations;
    aligner->words = US_NEW(aligner->arena, Keys, operations->statements.count);
    for (uint32_t i = 0; i < operations->statements.count; i++) {
        keys_add_range(aligner->arena, &aligner->words[i], aligner->paired->method->syntax,
                       operations->statements.items[i].text);
    }
    for (uint32_t i = 0; i < operations->list.count; i++) {
        index_operation(aligner, operations->list.items[i].keys[0], i);
        index_operation(aligner, operations->list.items[i].keys[1], i);
    }
}

static bool fits(const Aligner *aligner, const Clues *clues, const Operation *operation) {
    return clues_find_foreign(clues, &aligner->words[operation->statement]).length == 0;
}

static bool is_near(const Syntax *syntax, Range text, uint64_t clue) {
    bool found = false;
    for (uint32_t at = text.first; text.end - text.first <= NEAR_TOKENS_MAX && at < text.end;
         at++) {
        found |= syntax->clues[at] == clue;
    }
    return found;
}

static uint32_t weigh_operands(const Aligner *aligner, const Clues *clues,
                               const Operation *operation) {
    const Syntax *syntax = aligner->paired->method->syntax;
    const Keys *words = &aligner->words[operation->statement];
    uint32_t weight = 0;
    for (uint32_t i = 0; i < clues->variables.count; i++) {
        weight += 1U + is_near(syntax, operation->text, name_key(clues->variables.items[i]));
    }
    for (uint32_t i = 0; i < clues->strings.count; i++) {
        weight += keys_have(words, clues->strings.items[i]) ? 2 : 0;
    }
    for (uint32_t i = 0; i < clues->values.count; i++) {
        weight += keys_have(words, clues->values.items[i]);
    }
    return weight;
}

// An extern that leaves its result in a variable is first of all that extern.
static uint32_t weigh_key(const Step *step, ClueKey key, const Operation *operation) {
    static const uint32_t weights[] = {
        [OPERATION_NAME] = 3,     [OPERATION_MEMBER] = 8,     [OPERATION_CALL] = 8,
        [OPERATION_OPERATOR] = 6, [OPERATION_ASSIGNMENT] = 6, [OPERATION_FLOW] = 4,
        [OPERATION_CLOSING] = 4};
    return key == CLUE_ASSIGNMENT && step->kind == STEP_EXTERN ? 1 : weights[operation->kind];
}

// Of two assignments to one variable, a COPY is more likely the one whose value is a single word.
static uint32_t weigh_plainness(const PairedBody *paired, const Step *step,
                                const Operation *operation) {
    const uint32_t end = paired->operations.statements.items[operation->statement].text.end;
    return step->kind == STEP_COPY && end == operation->token + 3;
}

static void link_step(Aligner *aligner, uint32_t index, Links *links) {
    const PairedBody *paired = aligner->paired;
    const Clues *clues = &paired->clues[index];
    for (ClueKey key = 0; key < CLUE_KEY_COUNT; key++) {
        const bool is_new = key != CLUE_SPELT_OUT || clues->keys[key] != clues->keys[CLUE_OWN];
        const Indexes *indexes =
            is_new ? unity_index_get(&aligner->by_key, clues->keys[key]) : NULL;
        for (uint32_t i = 0; indexes != NULL && i < indexes->count; i++) {
            const Operation *operation = &paired->operations.list.items[indexes->items[i]];
            if (fits(aligner, clues, operation)) {
                const uint32_t weight = weigh_key(&paired->first[index], key, operation) +
                                        weigh_operands(aligner, clues, operation) +
                                        weigh_plainness(paired, &paired->first[index], operation);
                US_PUSH(aligner->arena, *links, ((Link){index, indexes->items[i], weight}));
            }
        }
    }
}

static void match(Aligner *aligner) {
    const PairedBody *paired = aligner->paired;
    Links links = {0};
    for (uint32_t i = 0; i < paired->count; i++) {
        link_step(aligner, i, &links);
        if (links.count > CHAIN_LINKS_MAX) {
            return;
        }
    }
    const uint32_t *partners =
        chain_partners(aligner->arena, &links, paired->count, paired->operations.list.count);
    for (uint32_t i = 0; i < paired->count; i++) {
        if (partners[i] != CHAIN_NONE) {
            aligner->placements[i] = (Placement){&paired->operations.list.items[partners[i]], true};
        }
    }
}

static bool reads(const PairedBody *paired, uint32_t index, uint32_t slot) {
    const Step *step = &paired->first[index];
    const uint32_t count = step_slot_count(step) - (step_result(paired->steps, step) != STEP_NONE);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found |= step_slot(paired->steps, step, i) == slot;
    }
    return found;
}

static uint32_t temporary_of(const PairedBody *paired, uint32_t index) {
    const uint32_t slot = step_result(paired->steps, &paired->first[index]);
    return slot != STEP_NONE && name_slot(paired->steps, slot).role == SLOT_TEMPORARY ? slot
                                                                                      : STEP_NONE;
}

// Before a call, a compiler copies any variable that the statement has yet to use.
static bool saves_for(const PairedBody *paired, uint32_t earlier, uint32_t call) {
    bool saves = paired->clues[call].errand == ERRAND_CALL;
    for (uint32_t i = earlier; saves && i < call; i++) {
        saves = paired->first[i].kind == STEP_COPY && temporary_of(paired, i) != STEP_NONE;
    }
    return saves;
}

// Whether the later step takes what the earlier gives.
static bool feeds(const PairedBody *paired, uint32_t earlier, uint32_t later) {
    const Errand first = paired->clues[earlier].errand;
    const Errand second = paired->clues[later].errand;
    const uint32_t slot = temporary_of(paired, earlier);
    return (first == ERRAND_ARGUMENT && second == ERRAND_CALL) ||
           (first == ERRAND_CALL && second == ERRAND_RESULT) ||
           (slot != STEP_NONE && (reads(paired, later, slot) || saves_for(paired, earlier, later)));
}

// The next that it feeds, before its result is overwritten; or the last that feeds it.
static Placement follow(const Aligner *aligner, uint32_t index, int32_t direction) {
    const PairedBody *paired = aligner->paired;
    const uint32_t result = direction > 0 ? temporary_of(paired, index) : STEP_NONE;
    uint32_t other = index + (uint32_t)direction;
    for (uint32_t turn = 0; turn < ERRAND_STEPS_MAX && other < paired->count; turn++) {
        if (direction > 0 ? feeds(paired, index, other) : feeds(paired, other, index)) {
            return aligner->placements[other];
        }
        if (result != STEP_NONE && temporary_of(paired, other) == result) {
            break;
        }
        other += (uint32_t)direction;
    }
    return (Placement){0};
}

static void place_arguments(Aligner *aligner, uint32_t call) {
    const PairedBody *paired = aligner->paired;
    const Operation *operation = aligner->placements[call].operation;
    const uint32_t first = (uint32_t)(paired->first - paired->steps->list.items);
    const uint32_t opening = paired->first[call].opening;
    if (paired->first[call].kind != STEP_CALL || operation == NULL || opening < first) {
        return;
    }
    for (uint32_t i = opening - first; i < call; i++) {
        if (aligner->placements[i].operation == NULL &&
            fits(aligner, &paired->clues[i], operation)) {
            aligner->placements[i].operation = operation;
        }
    }
}

// Only the passing of arguments and results counts as the call itself.
static void place_by_flow(Aligner *aligner, uint32_t index, int32_t direction) {
    const PairedBody *paired = aligner->paired;
    const Clues *clues = &paired->clues[index];
    const bool is_written_out = clues->errand == ERRAND_ARGUMENT &&
                                unity_index_get(&aligner->by_key, clues->keys[CLUE_OWN]) != NULL;
    if (aligner->placements[index].operation == NULL && !is_written_out) {
        const Placement other = follow(aligner, index, direction);
        const bool is_passing =
            paired->first[index].kind == STEP_EXTERN &&
            clues->errand == (direction > 0 ? ERRAND_ARGUMENT : ERRAND_RESULT) &&
            name_sent(paired->steps, &paired->first[index]) != NULL;
        if (other.operation != NULL && fits(aligner, clues, other.operation)) {
            aligner->placements[index] = (Placement){other.operation, is_passing && other.is_exact};
        }
    }
}

// Steps between two of one statement are of that statement too, which may have only one line.
static void place_between(Aligner *aligner) {
    const PairedBody *paired = aligner->paired;
    const CsharpToken *tokens = paired->method->syntax->tokens.items;
    const Operation *before = NULL;
    for (uint32_t i = 0, gap = 0; i < paired->count; i++) {
        const Operation *after = aligner->placements[i].operation;
        if (after == NULL) {
            continue;
        }
        const bool is_enclosed = before != NULL && before->statement == after->statement &&
                                 tokens[before->token].line == tokens[after->token].line;
        for (; is_enclosed && gap < i; gap++) {
            aligner->placements[gap].operation =
                fits(aligner, &paired->clues[gap], after) ? after : NULL;
        }
        before = after;
        gap = i + 1;
    }
}

// `x = a ? b : c` and `y = x++` write more often than they have operations that match.
static void place_further_writes(Aligner *aligner) {
    const PairedBody *paired = aligner->paired;
    for (uint32_t i = 1; i < paired->count; i++) {
        const Operation *before = aligner->placements[i - 1].operation;
        const bool follows_jump = paired->first[i - 1].kind == STEP_JUMP && i > 1;
        before = before == NULL && follows_jump ? aligner->placements[i - 2].operation : before;
        if (aligner->placements[i].operation == NULL &&
            paired->clues[i].keys[CLUE_ASSIGNMENT] != 0 && before != NULL &&
            fits(aligner, &paired->clues[i], before) &&
            syntax_mentions(paired->method->syntax,
                            paired->operations.statements.items[before->statement].text,
                            "? ++ --")) {
            aligner->placements[i].operation = before;
        }
    }
}

Placement *alignment_find(UsArena *arena, const PairedBody *paired) {
    Aligner aligner = {arena, paired, .placements = US_NEW(arena, Placement, paired->count)};
    index_method(&aligner);
    match(&aligner);
    for (uint32_t i = paired->count; i-- > 0;) {
        place_by_flow(&aligner, i, 1);
    }
    for (uint32_t i = 0; i < paired->count; i++) {
        place_by_flow(&aligner, i, -1);
        place_arguments(&aligner, i);
    }
    place_between(&aligner);
    place_further_writes(&aligner);
    return aligner.placements;
}
