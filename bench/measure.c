// Clocks, medians, and other programs' use of time and memory.
#include "bench/bench.h"

#include <udonsim/file.h>

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 5,
    OUTPUT_SIZE_MAX = 64 * 1024 * 1024
};

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

double bench_cpu_s(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median(double *values, uint32_t count) {
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

Pair bench_compare(Bench *bench, Gauge first, Gauge second) {
    Pair best = {0};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        best.first = fmax(best.first, first.read(bench, first.subject));
        best.second = fmax(best.second, second.read(bench, second.subject));
    }
    return best;
}

static char *read_all(Bench *bench, const char *path) {
    UsError error;
    size_t size = 0;
    char *text = us_read_file(&bench->arena, path, OUTPUT_SIZE_MAX, &size, &error);
    if (text == NULL) {
        bench_fail("%s", error.message);
    }
    return text;
}

static int32_t run_to_end(Bench *bench, const char *const *words, const char *log) {
    UsError error;
    int64_t child = 0;
    int32_t status = 0;
    if (!us_make_folder(bench->scratch, &error) || !us_start_program(words, log, &child, &error)) {
        bench_fail("%s", error.message);
    }
    while (!us_program_ended(child, &status)) {
        us_sleep_us(2 * US_MS);
    }
    return status;
}

Usage bench_run(Bench *bench, const char *program, const char *const *arguments) {
    UsArena *arena = &bench->arena;
    const char *log = us_path_join(arena, bench->scratch, "log");
    const char *times = us_path_join(arena, bench->scratch, "times");
    const char *const timed[] = {
        "/usr/bin/time", "--quiet", "--format=%U %S %M",
        "--output",      times,     us_path_join(arena, bench->programs, program)};
    UsStrings words = {us_copy(arena, timed, sizeof timed), US_COUNT(timed), US_COUNT(timed)};
    for (uint32_t i = 0; i <= us_word_count(arguments); i++) {
        US_PUSH(arena, words, arguments[i]);
    }
    if (run_to_end(bench, words.items, log) != 0) {
        bench_fail("%s failed; see %s", program, log);
    }
    char *rest = read_all(bench, times);
    Usage usage = {.cpu_s = strtod(rest, &rest), .output = read_all(bench, log)};
    usage.cpu_s += strtod(rest, &rest);
    usage.peak_mb = strtod(rest, &rest) / 1024;
    return usage;
}

UsSpace bench_space(Bench *bench, const UsModel *model, UsSpaceOptions options) {
    UsSpace space;
    UsError error;
    if (!us_open_space(&bench->arena, model, &options, &space, &error)) {
        bench_fail("%s", error.message);
    }
    return space;
}
