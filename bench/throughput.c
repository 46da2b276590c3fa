// How many events a search of `process` gets through, and in how much memory.
#include "bench/bench.h"
#include "fuzz/generate.h"
#include "fuzz/sweep.h"
#include "model/process/process.h"

typedef struct Workload {
    uint32_t seeds;
    uint32_t jobs;
    uint32_t players;
    uint32_t repeats; // Of each draft's lines.
    bool by_wall_clock;
} Workload;

static const Workload one_core = {.seeds = 30000, .jobs = 1};

static double seconds_for(const Workload *load) {
    return load->by_wall_clock ? (double)us_wall_clock_us() / US_SECOND : bench_cpu_s();
}

static double read_sweep(Bench *bench, const void *subject) {
    const Workload *load = subject;
    const UsSpace space =
        bench_space(bench, &process_model, (UsSpaceOptions){.players = load->players});
    const double began_at = seconds_for(load);
    UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = load->seeds, .jobs = load->jobs});
    us_arena_free(&tally.arena);
    return (double)tally.events / (seconds_for(load) - began_at);
}

static Pair compare_loads(Bench *bench, double (*read)(Bench *, const void *), Workload first,
                          Workload second) {
    return bench_compare(bench, (Gauge){read, &first}, (Gauge){read, &second});
}

void bench_sweep(Bench *bench) {
    bench_add_ratio(bench, "Whole `process` sweep against ns-3's bare queue",
                    bench_compare(bench, (Gauge){read_sweep, &one_core}, bench_peer()));
}

void bench_threads(Bench *bench) {
    const Workload two = {.seeds = 100000, .jobs = 2, .by_wall_clock = true};
    const Workload one = {.seeds = 50000, .jobs = 1, .by_wall_clock = true};
    bench_add_ratio(bench, "Two threads against one, by the wall clock",
                    compare_loads(bench, read_sweep, two, one));
}

static double peak_mb(Bench *bench, const char *seeds) {
    const char *const arguments[] = {"check", "process", "--seeds",      seeds, "--jobs",
                                     "2",     "--out",   bench->scratch, NULL};
    return bench_run(bench, "udonsim", arguments).peak_mb;
}

void bench_memory(Bench *bench) {
    const double fewer = peak_mb(bench, "50000");
    const double more = peak_mb(bench, "500000");
    bench_add_memory(bench, "`check process`", "500,000 seeds, two threads", (Pair){more, fewer});
}

static void repeat_lines(UsArena *arena, UsLines *lines, uint32_t repeats) {
    const uint32_t count = lines->count;
    for (uint32_t i = 0; i < count * (repeats - 1); i++) {
        UsLine line = lines->items[i];
        line.time += lines->items[count - 1].time;
        US_PUSH(arena, *lines, line);
    }
}

static double read_long_runs(Bench *bench, const void *subject) {
    const Workload *load = subject;
    const UsSpace space = bench_space(bench, &process_model, (UsSpaceOptions){0});
    UsArena arena = {0};
    uint64_t events = 0;
    const double began_at = bench_cpu_s();
    for (uint64_t seed = 0; seed < load->seeds; seed++) {
        us_arena_reset(&arena);
        UsScenario draft = us_generate(&arena, &space, seed);
        repeat_lines(&arena, &draft.lines, load->repeats);
        events += us_run_draft(&arena, &draft).events;
    }
    us_arena_free(&arena);
    return (double)events / (bench_cpu_s() - began_at);
}

// The smaller load's rate over the larger's is the larger's time per event over the smaller's.
void bench_scale(Bench *bench) {
    bench_add_ratio(bench, "Time per event with ten times the actions",
                    compare_loads(bench, read_long_runs, (Workload){.seeds = 4000, .repeats = 1},
                                  (Workload){.seeds = 4000, .repeats = 10}));
    bench_add_ratio(bench, "Time per event with 80 players against 8",
                    compare_loads(bench, read_sweep, (Workload){6000, .jobs = 1, .players = 8},
                                  (Workload){600, .jobs = 1, .players = 80}));
}

static double read_fuzzer(Bench *bench, const void *subject) {
    (void)subject;
    UsArena *arena = &bench->arena;
    const char *const arguments[] = {"-seed=1", "-runs=30000",
                                     us_format(arena, "--out=%s", bench->scratch),
                                     us_format(arena, "--findings=%s", bench->scratch), NULL};
    const Usage usage = bench_run(bench, "fuzz-process", arguments);
    const UsSpace space = bench_space(bench, &process_model, (UsSpaceOptions){0});
    UsTally tally = us_new_tally(&space);
    UsError error;
    if (!us_load_tally(&tally, us_format(arena, "%s/tally", bench->scratch), &error)) {
        bench_fail("%s", error.message);
    }
    us_arena_free(&tally.arena);
    return (double)tally.events / usage.cpu_s;
}

void bench_fuzzer(Bench *bench) {
    bench_add_ratio(
        bench, "libFuzzer on `process` against the sweep",
        bench_compare(bench, (Gauge){read_fuzzer, NULL}, (Gauge){read_sweep, &one_core}));
}
