// What the benchmarks share. Each adds rows to the table of figures, or a table of its own.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "fuzz/space.h"

typedef struct Cell {
    const char *text;
    double number; // NAN if it is only text.
} Cell;

typedef struct Table {
    const char *name;
    const char *const *columns; // Ends with null.
    US_LIST(Cell) cells;        // Row after row.
} Table;

typedef struct Bench {
    UsArena arena;
    const char *programs; // The folder that holds udonsim, the fuzz targets and the peer.
    const char *scratch;
    US_LIST(Table *) tables; // The table of figures first.
} Bench;

// tables.c

typedef struct Pair {
    double first;
    double second;
} Pair;

typedef struct Figure {
    const char *measure;
    const char *basis; // What `value` was worked out from.
    double value;
    const char *unit;
} Figure;

Table *bench_add_table(Bench *bench, const char *name, const char *const *columns);
void bench_add_text(Bench *bench, Table *table, const char *text);
void bench_add_count(Bench *bench, Table *table, double count);
void bench_add_figure(Bench *bench, Figure figure);
// Of two rates in events a second, the first to the second.
void bench_add_ratio(Bench *bench, const char *measure, Pair rates);
// Peaks in MB: with the seeds that `basis` names, and with a tenth of them.
void bench_add_memory(Bench *bench, const char *of, const char *basis, Pair peaks);
void bench_print_markdown(const Bench *bench);
void bench_print_json(const Bench *bench);

// measure.c. A failure ends the program, since no figure would be worth anything after it.

// Measures something once; more is better.
typedef struct Gauge {
    double (*read)(Bench *bench, const void *subject);
    const void *subject;
} Gauge;

typedef struct Usage {
    double cpu_s;
    double peak_mb;
    const char *output;
} Usage;

_Noreturn void bench_fail(const char *format, ...) US_PRINTF(1);
double bench_cpu_s(void);
double bench_median(double *values, uint32_t count); // Sorts them.
// Reads the two by turns, and keeps the best of each: other work on the machine can only harm one.
Pair bench_compare(Bench *bench, Gauge first, Gauge second);
// Runs one of `programs`. The arguments end with null.
Usage bench_run(Bench *bench, const char *program, const char *const *arguments);
UsSpace bench_space(Bench *bench, const UsModel *model, UsSpaceOptions options);

// kernel.c
Gauge bench_peer(void); // ns-3's events a CPU second, with 64 pending.

// The benchmarks.
void bench_kernel(Bench *bench);
void bench_sweep(Bench *bench);
void bench_threads(Bench *bench);
void bench_memory(Bench *bench);
void bench_scale(Bench *bench);
void bench_fuzzer(Bench *bench);
void bench_find(Bench *bench);
void bench_sharpness(Bench *bench);
void bench_witnesses(Bench *bench);
void bench_vm(Bench *bench);
void bench_worlds(Bench *bench);
void bench_reach(Bench *bench);
void bench_doubt(Bench *bench);
void bench_source(Bench *bench);
// What `udonsim-bench --largest-scene SEEDS` does, so that its memory can be measured from outside.
void bench_sweep_largest_scene(Bench *bench, uint64_t seeds);

#endif
