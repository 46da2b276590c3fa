// udonsim-bench [NAME...] [--json]: runs the benchmarks named, or all, and prints their tables.
#include "bench/bench.h"

#include <udonsim/file.h>

#include <stdlib.h>

typedef struct Benchmark {
    const char *name;
    void (*run)(Bench *bench);
} Benchmark;

static const Benchmark benchmarks[] = {
    {"kernel", bench_kernel},       {"sweep", bench_sweep},         {"threads", bench_threads},
    {"memory", bench_memory},       {"scale", bench_scale},         {"fuzzer", bench_fuzzer},
    {"find", bench_find},           {"witnesses", bench_witnesses}, {"vm", bench_vm},
    {"worlds", bench_worlds},       {"reach", bench_reach},         {"doubt", bench_doubt},
    {"sharpness", bench_sharpness}, {"source", bench_source},
};

static uint32_t find_benchmark(UsArena *arena, const char *name) {
    UsText names = {.arena = arena};
    for (uint32_t i = 0; i < US_COUNT(benchmarks); i++) {
        if (us_same(benchmarks[i].name, name)) {
            return i;
        }
        us_text_format(&names, " %s", benchmarks[i].name);
    }
    bench_fail("there is no benchmark %s. Give --json, and any of:%s", name, names.chars);
}

int main(int argc, char **argv) {
    static const char *const columns[] = {"Measure", "Basis", "Result", NULL};
    Bench bench = {0};
    if (argc == 3 && us_same(argv[1], "--largest-scene")) {
        bench_sweep_largest_scene(&bench, strtoull(argv[2], NULL, 10));
        return 0;
    }
    UsSet chosen = 0;
    bool as_json = false;
    for (int i = 1; i < argc; i++) {
        if (us_same(argv[i], "--json")) {
            as_json = true;
        } else {
            chosen |= US_BIT(find_benchmark(&bench.arena, argv[i]));
        }
    }
    bench.programs = us_path_folder(&bench.arena, argv[0]);
    bench.scratch = us_path_join(&bench.arena, bench.programs, "bench/scratch");
    bench_add_table(&bench, "figures", columns);
    for (uint32_t i = 0; i < US_COUNT(benchmarks); i++) {
        if (chosen == 0 || (chosen & US_BIT(i)) != 0) {
            fprintf(stderr, "Measuring %s\n", benchmarks[i].name);
            benchmarks[i].run(&bench);
        }
    }
    (as_json ? bench_print_json : bench_print_markdown)(&bench);
    us_arena_free(&bench.arena);
    return 0;
}
