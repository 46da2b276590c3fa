// How soon a search from nothing finds each mutant and known finding, and what it hands back.
#include "bench/bench.h"
#include "fuzz/generate.h"
#include "fuzz/shrink.h"
#include "model/memory/memory.h"
#include "model/pen/pen.h"
#include "model/process/process.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TRIALS = 9,
    SEEDS_MAX = 10000000,    // In one trial of the sweep.
    FUZZER_RUNS_MAX = 20000, // A trial that gets this far counts as this many.
};

typedef struct Bug {
    const char *name;
    const char *mutant; // Null for a known finding.
    UsSpace space;
    uint32_t property;
} Bug;

typedef US_LIST(Bug) Bugs;

static void add_bug(Bench *bench, Bugs *bugs, const UsModel *model, const char *mutant,
                    uint32_t property) {
    const char *name = mutant != NULL ? mutant : us_property(model, property)->name;
    const Bug bug = {us_format(&bench->arena, "%s `%s`", model->name, name), mutant,
                     bench_space(bench, model, (UsSpaceOptions){.overrides.mutant = mutant}),
                     property};
    US_PUSH(&bench->arena, *bugs, bug);
}

static Bugs list_bugs(Bench *bench, bool mutants) {
    static const UsModel *const models[] = {&process_model, &memory_model, &pen_model};
    Bugs bugs = {0};
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsModel *model = models[m];
        for (uint32_t i = 0; mutants && i < model->mutant_count; i++) {
            add_bug(bench, &bugs, model, model->mutants[i].name, model->mutants[i].killed_by);
        }
        for (uint32_t id = 0; !mutants && id < model->property_count; id++) {
            if (model->properties[id].cause != NULL) {
                add_bug(bench, &bugs, model, NULL, id);
            }
        }
    }
    return bugs;
}

// Returns the runs that it took, and leaves the last in `arena`.
static uint64_t sweep_for(UsArena *arena, const Bug *bug, uint32_t trial, UsOutcome *outcome) {
    for (uint64_t runs = 0; runs < SEEDS_MAX; runs++) {
        us_arena_reset(arena);
        const UsScenario draft =
            us_generate(arena, &bug->space, (uint64_t)trial * SEEDS_MAX + runs);
        *outcome = us_run_draft(arena, &draft);
        if (us_find_violation(&outcome->violations, bug->property, NULL) != NULL) {
            return runs + 1;
        }
    }
    bench_fail("the sweep did not find %s", bug->name);
}

static UsScenario find_and_shrink(UsArena *arena, const Bug *bug, uint32_t trial) {
    UsOutcome outcome;
    UsWitness witness;
    sweep_for(arena, bug, trial, &outcome);
    const char *subject = us_find_violation(&outcome.violations, bug->property, NULL)->subject;
    if (!us_shrink(arena, &outcome.scenario,
                   (UsShrinkGoal){bug->property, subject, .renames_players = true}, &witness)) {
        bench_fail("%s did not break again", bug->name);
    }
    return witness.scenario;
}

static void time_slowest(Bench *bench, bool mutants, const char *kind) {
    const Bugs bugs = list_bugs(bench, mutants);
    Figure slowest = {
        us_format(&bench->arena, "Slowest of %" PRIu32 " %s, found and shrunk", bugs.count, kind),
        .unit = " s"};
    UsArena arena = {0};
    for (uint32_t i = 0; i < bugs.count; i++) {
        double times_s[TRIALS];
        for (uint32_t trial = 0; trial < TRIALS; trial++) {
            const double began_at = bench_cpu_s();
            find_and_shrink(&arena, &bugs.items[i], trial);
            times_s[trial] = bench_cpu_s() - began_at;
        }
        if (bench_median(times_s, TRIALS) > slowest.value) {
            slowest.value = bench_median(times_s, TRIALS);
            slowest.basis = bugs.items[i].name;
        }
    }
    us_arena_free(&arena);
    bench_add_figure(bench, slowest);
}

void bench_find(Bench *bench) {
    time_slowest(bench, true, "mutants");
    time_slowest(bench, false, "known findings");
}

// A finding is a bug together with the assumptions that its witness needs.
typedef struct Agreement {
    uint32_t pairs; // Of witnesses of one finding.
    uint32_t same_length;
    uint32_t same_text;
} Agreement;

static void add_agreement(Bench *bench, UsArena *arena, const Bug *bug, Agreement *agreement) {
    const char *texts[TRIALS];
    uint32_t lengths[TRIALS];
    UsSet assumed[TRIALS];
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        const UsScenario witness = find_and_shrink(arena, bug, trial);
        texts[trial] = us_print_scenario(&bench->arena, &witness, ".");
        lengths[trial] = witness.lines.count;
        assumed[trial] = us_assumed_set(&witness.config);
        for (uint32_t other = 0; other < trial; other++) {
            const bool is_pair = assumed[other] == assumed[trial];
            agreement->pairs += is_pair;
            agreement->same_length += is_pair && lengths[other] == lengths[trial];
            agreement->same_text += us_same(texts[other], texts[trial]);
        }
    }
}

void bench_witnesses(Bench *bench) {
    Agreement agreement = {0};
    UsArena arena = {0};
    for (uint32_t mutants = 0; mutants < 2; mutants++) {
        const Bugs bugs = list_bugs(bench, mutants);
        for (uint32_t i = 0; i < bugs.count; i++) {
            add_agreement(bench, &arena, &bugs.items[i], &agreement);
        }
    }
    us_arena_free(&arena);
    const char *basis = us_format(&bench->arena, "%" PRIu32 " pairs", agreement.pairs);
    bench_add_figure(bench, (Figure){"Two seeds' witnesses of a finding are identical", basis,
                                     100.0 * agreement.same_text / agreement.pairs, .unit = "%"});
    bench_add_figure(bench, (Figure){"They have the same number of actions", basis,
                                     100.0 * agreement.same_length / agreement.pairs, .unit = "%"});
}

typedef enum Way {
    BY_SWEEP,
    BY_BYTES,
    BY_SCENARIOS,
    WAY_COUNT
} Way;

static const char *property_name(const Bug *bug) {
    return us_property(bug->space.base.model, bug->property)->name;
}

static bool share_a_search(const Bug *a, const Bug *b) {
    return a->space.base.model == b->space.base.model && a->mutant == b->mutant;
}

// Fuzzes from nothing for the bug and those that share its search, and returns the target's log.
static const char *fuzz_for(Bench *bench, Bugs bugs, const Bug *bug, uint32_t trial, Way way) {
    UsArena *arena = &bench->arena;
    UsStrings words = {0};
    US_PUSH(arena, words, us_format(arena, "-seed=%" PRIu32, trial + 1));
    US_PUSH(arena, words, us_format(arena, "-runs=%d", FUZZER_RUNS_MAX));
    US_PUSH(arena, words, "-verbosity=0");
    US_PUSH(arena, words, us_format(arena, "--out=%s", bench->scratch));
    US_PUSH(arena, words, us_format(arena, "--findings=%s", bench->scratch));
    if (bug->mutant != NULL) {
        US_PUSH(arena, words, us_format(arena, "--mutant=%s", bug->mutant));
    }
    for (uint32_t i = 0; i < bugs.count; i++) {
        if (share_a_search(bug, &bugs.items[i])) {
            US_PUSH(arena, words, us_format(arena, "--until=%s", property_name(&bugs.items[i])));
        }
    }
    US_PUSH(arena, words, way == BY_BYTES ? "--bytes" : NULL);
    US_PUSH(arena, words, NULL);
    return bench_run(bench, us_format(arena, "fuzz-%s", bug->space.base.model->name), words.items)
        .output;
}

static uint64_t runs_in_log(Bench *bench, const char *log, const Bug *bug) {
    const char *opening = us_format(&bench->arena, "Broke %s in run ", property_name(bug));
    const char *line = strstr(log, opening);
    return line != NULL ? strtoull(line + strlen(opening), NULL, 10) : FUZZER_RUNS_MAX;
}

// `logs` holds the trials of the bug before this one, which may serve again.
static double median_runs(Bench *bench, Bugs bugs, const Bug *bug, Way way, const char **logs) {
    UsArena arena = {0};
    UsOutcome outcome;
    double runs[TRIALS];
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        if (way != BY_SWEEP && (logs[trial] == NULL || !share_a_search(bug, bug - 1))) {
            logs[trial] = fuzz_for(bench, bugs, bug, trial, way);
        }
        runs[trial] = (double)(way == BY_SWEEP ? sweep_for(&arena, bug, trial, &outcome)
                                               : runs_in_log(bench, logs[trial], bug));
    }
    us_arena_free(&arena);
    return bench_median(runs, TRIALS);
}

static void count_runs(Bench *bench, Table *table, Bugs bugs) {
    double log_sums[WAY_COUNT] = {0};
    const char *logs[WAY_COUNT][TRIALS] = {0};
    for (uint32_t i = 0; i < bugs.count; i++) {
        bench_add_text(bench, table, bugs.items[i].name);
        for (Way way = 0; way < WAY_COUNT; way++) {
            const double runs = median_runs(bench, bugs, &bugs.items[i], way, logs[way]);
            bench_add_count(bench, table, runs);
            log_sums[way] += log(runs);
        }
    }
    bench_add_text(bench, table, "Geometric mean");
    for (Way way = 0; way < WAY_COUNT; way++) {
        bench_add_count(bench, table, exp(log_sums[way] / bugs.count));
    }
}

void bench_sharpness(Bench *bench) {
    static const char *const mutants[] = {"Mutant", "Sweep", "Plain bytes", "Guided", NULL};
    static const char *const findings[] = {"Known finding", "Sweep", "Plain bytes", "Guided", NULL};
    count_runs(bench, bench_add_table(bench, "mutants", mutants), list_bugs(bench, true));
    count_runs(bench, bench_add_table(bench, "findings", findings), list_bugs(bench, false));
}
