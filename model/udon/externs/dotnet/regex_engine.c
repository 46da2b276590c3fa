// Compiles and matches with PCRE2, in UTF-16 units as .NET does. All of PCRE2's memory is the
// client's arena, and is never freed; so a client keeps each pattern that it has compiled, and one
// block for backtracking, and uses them again. PCRE2 is never left by longjmp.
#include "model/udon/externs/dotnet/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 16
#include <assert.h>
#include <pcre2.h>
#include <stdlib.h>

enum {
    PATTERN_LENGTH_MAX = 10000,
    BYTES_PER_PATTERN_CHAR = 512, // A generous guess at what rewriting and compiling take.
    WORK_MAX = 8 * 1000 * 1000,   // Items tried and characters passed, in one search.
    DEPTH_MAX = 100 * 1000,
    BACKTRACKING_KIB_MAX = 4096
};

typedef struct RegexEngine {
    DataDict by_pattern;
    pcre2_compile_context *compiling;
    pcre2_match_context *matching;
    pcre2_match_data *found;
    int64_t work; // This and the next are of the search under way.
    int64_t position;
} RegexEngine;

static void *allocate(size_t size, void *arena) {
    return us_alloc(arena, size);
}

static void keep(void *memory, void *arena) {
    (void)memory;
    (void)arena;
}

// PCRE2 calls this before each item of the pattern. Its own limit counts only some of the work.
static int count_work(pcre2_callout_block *block, void *data) {
    RegexEngine *engine = data;
    engine->work += 1 + llabs((int64_t)block->current_position - engine->position);
    engine->position = (int64_t)block->current_position;
    return engine->work > WORK_MAX ? PCRE2_ERROR_CALLOUT : 0;
}

static RegexEngine *engine_of(UdonCall *call) {
    if (call->machine->regex_engine == NULL) {
        RegexEngine *engine = US_NEW(udon_arena(call), RegexEngine, 1);
        pcre2_general_context *memory =
            pcre2_general_context_create(allocate, keep, udon_arena(call));
        engine->compiling = pcre2_compile_context_create(memory);
        engine->matching = pcre2_match_context_create(memory);
        engine->found = pcre2_match_data_create(REGEX_GROUPS_MAX, memory);
        pcre2_set_newline(engine->compiling, PCRE2_NEWLINE_LF);
        pcre2_set_callout(engine->matching, count_work, engine);
        pcre2_set_match_limit(engine->matching, WORK_MAX);
        pcre2_set_depth_limit(engine->matching, DEPTH_MAX);
        pcre2_set_heap_limit(engine->matching, BACKTRACKING_KIB_MAX);
        call->machine->regex_engine = engine;
    }
    return call->machine->regex_engine;
}

static Regex *compile(UdonCall *call, UdonString pattern, int64_t options) {
    udon_reserve(call, pattern.length * BYTES_PER_PATTERN_CHAR);
    Regex *regex =
        us_copy(udon_arena(call), &(Regex){.pattern = pattern, .options = options}, sizeof *regex);
    const char *text = regex_rewrite(udon_arena(call), regex);
    if (regex->problem == NULL) {
        const UdonString units = udon_from_utf8(udon_arena(call), text).string;
        int error;
        size_t offset;
        regex->code = pcre2_compile(units.chars, (size_t)units.length,
                                    PCRE2_UCP | PCRE2_ALT_CIRCUMFLEX | PCRE2_AUTO_CALLOUT, &error,
                                    &offset, engine_of(call)->compiling);
        regex->problem = regex->code == NULL
                             ? "the pattern is too large, or looks behind by a length that varies"
                             : NULL;
    }
    return regex;
}

static Regex *find_or_compile(UdonCall *call, UdonString pattern, int64_t options) {
    DataDict *known = &engine_of(call)->by_pattern;
    const DataToken key = {.type = DATA_REFERENCE,
                           .reference_size = (uint32_t)(2 * pattern.length),
                           .reference = pattern.chars};
    const DataToken *entry = data_dict_find(known, key);
    Regex *first = entry != NULL ? (Regex *)entry->reference : NULL;
    Regex *regex = first;
    while (regex != NULL && regex->options != options) {
        regex = regex->with_other_options;
    }
    if (regex == NULL) {
        regex = compile(call, pattern, options);
        regex->with_other_options = first;
        data_dict_set(udon_arena(call), known, key,
                      (DataToken){.type = DATA_REFERENCE, .reference = regex});
    }
    return regex;
}

Regex *regex_compile(UdonCall *call, UdonString pattern, int64_t options) {
    udon_within(call, options, 0, 2 * REGEX_CULTURE_INVARIANT - 1);
    if ((options & (REGEX_RIGHT_TO_LEFT | REGEX_ECMA_SCRIPT)) != 0) {
        udon_cannot_answer(call, "the options RightToLeft and ECMAScript are not simulated");
    }
    if (pattern.length > PATTERN_LENGTH_MAX) {
        udon_cannot_answer(call, "the pattern has over 10,000 characters");
    }
    udon_charge(call, pattern.length);
    Regex *regex = find_or_compile(call, pattern, options);
    if (regex->problem != NULL) {
        (regex->is_invalid ? udon_throw_bad_argument : udon_cannot_answer)(call, regex->problem);
    }
    return regex;
}

bool regex_is_match(UdonCall *call, const Regex *regex, RegexSearch search) {
    assert(regex->code != NULL && search.begin <= search.start &&
           search.end <= search.input.length);
    if (search.start > search.end) {
        return false;
    }
    RegexEngine *engine = engine_of(call);
    const UdonString text = udon_slice(search.input, search.begin, search.end - search.begin);
    engine->work = 0;
    engine->position = search.start - search.begin;
    const int result = pcre2_match(regex->code, text.chars, (size_t)text.length,
                                   (size_t)engine->position, 0, engine->found, engine->matching);
    udon_charge(call, engine->work + (result < 0 ? search.end - search.start : 0));
    if (result < 0 && result != PCRE2_ERROR_NOMATCH) {
        udon_cannot_answer(call, "the match needs more backtracking than the simulator allows");
    }
    return result >= 0;
}

// Of the groups that share a name, the one that ended last counts.
static const RegexGroup *read_groups(UdonCall *call, Regex *regex, RegexSearch search) {
    udon_reserve(call, regex->names.count * (int64_t)sizeof(RegexGroup));
    RegexGroup *groups = US_NEW(udon_arena(call), RegexGroup, regex->names.count);
    const size_t *ends = pcre2_get_ovector_pointer(engine_of(call)->found);
    for (uint32_t i = 0; i < regex->numbers.count; i++, ends += 2) {
        RegexGroup *group = &groups[regex->numbers.items[i]];
        group->regex = regex;
        group->number = regex->numbers.items[i];
        if (ends[0] != PCRE2_UNSET &&
            search.begin + (int64_t)ends[1] >= group->index + group->text.length) {
            group->index = search.begin + (int64_t)ends[0];
            group->text = udon_slice(search.input, group->index, (int64_t)(ends[1] - ends[0]));
            group->success = true;
        }
    }
    return groups;
}

static RegexMatch *new_match(UdonCall *call, Regex *regex, RegexSearch search) {
    const bool success = regex_is_match(call, regex, search);
    RegexMatch *match = US_NEW(udon_arena(call), RegexMatch, 1);
    match->search = search;
    match->groups = success ? read_groups(call, regex, search) : &match->whole;
    match->whole = match->groups[0];
    return match;
}

static bool same_search(RegexSearch a, RegexSearch b) {
    return a.begin == b.begin && a.end == b.end && a.start == b.start &&
           udon_same_string(a.input, b.input);
}

RegexMatch *regex_match(UdonCall *call, Regex *regex, RegexSearch search) {
    udon_charge(call, search.input.length);
    if (regex->latest == NULL || !same_search(regex->latest->search, search)) {
        regex->latest = new_match(call, regex, search);
    }
    return regex->latest;
}

RegexMatch *regex_next_match(UdonCall *call, RegexMatch *match) {
    udon_charge(call, 1);
    if (match->whole.success && match->next == NULL) {
        RegexSearch search = match->search;
        search.start =
            match->whole.index + (match->whole.text.length > 0 ? match->whole.text.length : 1);
        match->next = new_match(call, match->whole.regex, search);
    }
    return match->whole.success ? match->next : match;
}
