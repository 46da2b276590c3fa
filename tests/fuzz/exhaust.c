// The exhaustive search against a plain enumeration, which shares only the alphabet with it: each
// schedule is written out whole and given to the runner.
#include "fuzz/exhaust.h"
#include "fuzz/exhaust/keys.h"
#include "model/process/behaviour.h"
#include "tests/fuzz/models.h"

// What a set of runs showed.
typedef struct Shown {
    UsKeys endings; // Each is the properties that one run broke, and how long it took to settle.
    UsKeys tested;  // Properties.
    uint64_t runs;
    uint64_t digest;
} Shown;

static void take_ending(void *context, const UsOutcome *outcome) {
    Shown *shown = context;
    const UsLines *lines = &outcome->scenario.lines;
    const UsTime last_line_at = lines->count > 0 ? lines->items[lines->count - 1].time : 0;
    uint64_t ending = us_mix((uint64_t)(outcome->duration - last_line_at));
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        ending += us_mix(UINT64_MAX - outcome->violations.items[i].property);
    }
    us_add_key(&shown->endings, (UsStateKey){.low = ending});
    shown->runs++;
    shown->digest += outcome->digest;
}

static void enumerate(const UsAlphabet *alphabet, UsScenario *scenario, uint32_t lines_max,
                      UsArena *scratch, Shown *shown) {
    UsOutcome outcome;
    UsError error;
    us_arena_rewind(scratch);
    if (!us_run(scratch, scenario, (UsRunOptions){0}, &outcome, &error)) {
        return;
    }
    take_ending(shown, &outcome);
    for (uint32_t id = 0; id < us_property_count(scenario->model); id++) {
        if (outcome.checks[id] > 0) {
            us_add_key(&shown->tested, (UsStateKey){.low = id});
        }
    }
    UsLines *lines = &scenario->lines;
    const uint32_t count = lines->count;
    for (uint32_t i = 0; count < lines_max && i < alphabet->moves.count; i++) {
        for (uint32_t gap = 0; gap < US_EXHAUSTIVE_GAP_COUNT; gap++) {
            lines->count = count + 1;
            lines->items[count] = alphabet->moves.items[i].line;
            lines->items[count].time =
                (count > 0 ? lines->items[count - 1].time : 0) + alphabet->gaps[gap];
            enumerate(alphabet, scenario, lines_max, scratch, shown);
        }
    }
}

static Shown show_plainly(const UsAlphabet *alphabet, uint32_t lines_max) {
    Shown shown = {0};
    UsLine lines[US_EXHAUSTIVE_LINES_MAX];
    UsArena scratch = {0};
    us_arena_reserve(&scratch, 1 << 20);
    for (uint32_t present = alphabet->present_min; present <= alphabet->players; present++) {
        UsScenario scenario = alphabet->headers[present];
        scenario.lines = (UsLines){lines, 0, US_COUNT(lines)};
        enumerate(alphabet, &scenario, lines_max, &scratch, &shown);
    }
    us_arena_free(&scratch);
    return shown;
}

static Shown show_by_search(const UsAlphabet *alphabet, uint32_t lines, uint64_t trunk_steps_max) {
    Shown shown = {0};
    const UsExhaustPlan plan = {lines,           0,           1,     &(UsSweep){.jobs = 1},
                                trunk_steps_max, take_ending, &shown};
    UsExhausted done = us_exhaust(alphabet, &plan);
    cr_expect(done.parts_done == done.parts && done.tally.runs == shown.runs);
    for (uint32_t id = 0; id < us_property_count(alphabet->space->base.model); id++) {
        if (done.tally.properties[id].checks > 0) {
            us_add_key(&shown.tested, (UsStateKey){.low = id});
        }
    }
    us_arena_free(&done.tally.arena);
    return shown;
}

static bool are_equal(const UsKeys *a, const UsKeys *b) {
    bool equal = a->count == b->count;
    for (size_t i = 0; i < a->size; i++) {
        equal &= a->cells[i].high == 0 || us_has_key(b, a->cells[i]);
    }
    return equal;
}

static void forget(Shown *shown) {
    us_clear_keys(&shown->endings);
    us_clear_keys(&shown->tested);
}

// Both with the trunk as deep as it goes, and with none.
static bool loses_nothing(const UsAlphabet *alphabet, uint32_t lines) {
    Shown plain = show_plainly(alphabet, lines);
    bool is_same = true;
    for (uint64_t trunk_steps_max = 0; trunk_steps_max < 2; trunk_steps_max++) {
        Shown pruned = show_by_search(alphabet, lines, trunk_steps_max);
        cr_expect_lt(pruned.runs, plain.runs, "nothing was pruned");
        is_same &=
            are_equal(&plain.endings, &pruned.endings) && are_equal(&plain.tested, &pruned.tested);
        forget(&pruned);
    }
    forget(&plain);
    return is_same;
}

static UsAlphabet alphabet_of(const UsSpace *space) {
    UsAlphabet alphabet;
    UsError error;
    cr_assert(us_make_alphabet(&test_arena, space, &alphabet, &error), "%s", error.message);
    return alphabet;
}

// `kept` is moves as a scenario writes them, each between bars. Fewer leave time for more lines.
static UsAlphabet narrowed(const UsSpace *space, uint32_t present, const char *kept) {
    UsAlphabet alphabet = alphabet_of(space);
    const uint32_t count = alphabet.moves.count;
    alphabet.present_min = present;
    alphabet.moves.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const UsMove move = alphabet.moves.items[i];
        UsText text = {.arena = &test_arena};
        us_text_format(&text, "|%s ", space->base.names.items[move.line.player]);
        us_text_add_act(&text, space->base.model, space->base.names.items, &move.line.act);
        us_text_add(&text, "|");
        if (strstr(kept, text.chars) != NULL) {
            alphabet.moves.items[alphabet.moves.count++] = move;
        }
    }
    uint32_t bars = 0;
    for (const char *c = kept; *c != '\0'; c++) {
        bars += *c == '|';
    }
    cr_assert_eq(alphabet.moves.count, bars - 1, "%s", kept);
    return alphabet;
}

Test(exhaustive, tries_every_action_of_each_model) {
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        UsSpace space = space_with(models[m], (UsOverrides){0});
        memset(space.base.config.assumed, 1, sizeof space.base.config.assumed);
        const UsAlphabet alphabet = alphabet_of(&space);
        for (uint32_t id = 0; id < us_action_count(models[m]); id++) {
            bool is_tried = id == US_WAIT;
            for (uint32_t i = 0; i < alphabet.moves.count; i++) {
                is_tried |= alphabet.moves.items[i].line.act.action == id;
            }
            cr_expect(is_tried, "%s: %s", models[m]->name, us_action(models[m], id)->name);
        }
    }
}

Test(exhaustive, without_a_hash_makes_exactly_the_plain_runs) {
    UsModel unhashed = process_model;
    unhashed.hash_checker = NULL;
    const UsSpace space = space_with(&unhashed, (UsOverrides){0});
    const UsAlphabet alphabet =
        narrowed(&space, 3, "|A start|B claim|A leave|A join|B lag up 300ms|");
    Shown plain = show_plainly(&alphabet, 3);
    Shown searched = show_by_search(&alphabet, 3, 100);
    cr_expect(plain.runs == searched.runs && plain.digest == searched.digest);
    forget(&plain);
    forget(&searched);
}

Test(exhaustive, latecomers_are_tried_in_one_order) {
    UsModel unhashed = process_model;
    unhashed.hash_checker = NULL;
    const UsSpace space = space_with(&unhashed, (UsOverrides){0});
    const UsAlphabet alphabet = narrowed(&space, 1, "|A start|B join|C join|B claim|C claim|");
    cr_expect(loses_nothing(&alphabet, 3));
}

Test(exhaustive, pruning_loses_nothing_of_two_lines) {
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsSpace space = space_with(models[m], (UsOverrides){0});
        UsAlphabet alphabet = alphabet_of(&space);
        alphabet.present_min = 3;
        cr_expect(loses_nothing(&alphabet, 2), "%s", models[m]->name);
    }
}

Test(exhaustive, pruning_loses_nothing_of_four_lines) {
    static const char *const kept[] = {"|A start|B stop|B claim|",
                                       "|A set x 7|B increment x|B leave|",
                                       "|A grab|A press|B grab|A move 0 1 0 over 120ms|"};
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsSpace space = space_with(models[m], (UsOverrides){0});
        const UsAlphabet alphabet = narrowed(&space, 3, kept[m]);
        cr_expect(loses_nothing(&alphabet, 4), "%s", models[m]->name);
    }
}

static void hash_no_checker(const void *state, UsStateHash *hash) {
    (void)state;
    (void)hash;
}

static void hash_no_script(const UsBehaviour *self, UsStateHash *hash) {
    (void)self;
    (void)hash;
}

// `start` and `request-start` send one message, but only the first is a wish that must be served.
Test(exhaustive, a_hash_without_the_checker_is_caught) {
    UsModel model = process_model;
    const UsSpace space = space_with(&model, (UsOverrides){0});
    const UsAlphabet alphabet = narrowed(&space, 3, "|A suspend|B request-start|B start|");
    cr_expect(loses_nothing(&alphabet, 3));
    model.hash_checker = hash_no_checker;
    cr_expect_not(loses_nothing(&alphabet, 3));
}

Test(exhaustive, a_hash_without_the_script_is_caught) {
    UsScript script = process_script;
    const UsConfig config = us_default_config(&process_model);
    UsLayout layout = *us_layout(&process_model, &config, NULL);
    UsModel model = process_model;
    layout.behaviours = &(UsPlacement){.script = &script};
    model.layout = &layout;
    model.lay_out = NULL;
    const UsSpace space = space_with(&model, (UsOverrides){.mutant = "cleanup-always"});
    const UsAlphabet alphabet = narrowed(&space, 3, "|A start|A stop|A on stopped start|");
    cr_expect(loses_nothing(&alphabet, 3));
    script.hash_state = hash_no_script;
    cr_expect_not(loses_nothing(&alphabet, 3));
}
