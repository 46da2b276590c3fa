// Udon's VM on `for (i = 0; i < limit; i++) sum += i`, with the externs that real programs call.
#include "bench/bench.h"
#include "model/udon/externs/externs.h"

enum {
    PUSH = 1,
    JUMP_IF_FALSE = 4,
    JUMP,
    EXTERN
};

// The heap's slots.
enum {
    COUNTER,
    SUM,
    ONE,
    LIMIT,
    GOES_ON,
    ADD,
    LESS,
    SLOT_COUNT
};

enum {
    LAPS = 5000000,
    PAST_THE_END = 255
};

#define CALL(external, a, b, result) PUSH, a, PUSH, b, PUSH, result, EXTERN, external

// Each is the low byte of a big-endian word.
static const uint8_t words[] = {CALL(LESS, COUNTER, LIMIT, GOES_ON),
                                PUSH,
                                GOES_ON,
                                JUMP_IF_FALSE,
                                PAST_THE_END,
                                CALL(ADD, SUM, COUNTER, SUM),
                                CALL(ADD, COUNTER, ONE, COUNTER),
                                JUMP,
                                0};

static double read_vm(Bench *bench, const void *subject) {
    static UdonFamily *const families[] = {udon_pure_family};
    (void)subject;
    UsArena *arena = &bench->arena;
    UdonValue heap[SLOT_COUNT] = {
        [COUNTER] = udon_int(0),
        [SUM] = udon_int(0),
        [ONE] = udon_int(1),
        [LIMIT] = udon_int(LAPS),
        [GOES_ON] = udon_bool(false),
        [ADD] = udon_from_utf8(arena,
                               "SystemInt32.__op_Addition__SystemInt32_SystemInt32__SystemInt32"),
        [LESS] = udon_from_utf8(
            arena, "SystemInt32.__op_LessThan__SystemInt32_SystemInt32__SystemBoolean")};
    uint8_t bytes[4 * sizeof words] = {0};
    for (size_t i = 0; i < sizeof words; i++) {
        bytes[4 * i + 3] = words[i];
    }
    UdonTypes types = {.arena = arena};
    UdonLinker linker = {.types = &types, .families = families, .family_count = 1};
    UdonMachine machine = {.arena = arena, .steps_max = INT32_MAX, .bytes_max = SIZE_MAX};
    UdonCode code;
    UsError error;
    if (!udon_decode(&linker, bytes, sizeof bytes, heap, SLOT_COUNT, &code, &error)) {
        bench_fail("%s", error.message);
    }
    const double began_at = bench_cpu_s();
    if (udon_run(&machine, &code, heap, 0, NULL).status != UDON_FINISHED ||
        heap[COUNTER].integer != LAPS) {
        bench_fail("the VM did not finish its loop");
    }
    return (double)(machine.steps_max - machine.steps_left) / (bench_cpu_s() - began_at);
}

void bench_vm(Bench *bench) {
    const Pair rates = bench_compare(bench, (Gauge){read_vm, NULL}, bench_peer());
    bench_add_figure(bench, (Figure){"VM instructions in the time of one ns-3 event",
                                     us_format(&bench->arena, "%.0f and %.2f M/s",
                                               rates.first / 1e6, rates.second / 1e6),
                                     rates.first / rates.second, "", AT_LEAST, 15});
}
