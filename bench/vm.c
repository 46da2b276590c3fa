// Udon's VM on `for (i = 0; i < limit; i++) sum += i`, with the externs that real programs call.
#include "bench/bench.h"
#include "model/udon/externs/externs.h"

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
    LAPS = 5000000
};

#define CALL(external, a, b, result)                                                               \
    UDON_PUSH, a, UDON_PUSH, b, UDON_PUSH, result, UDON_EXTERN, external

static const uint32_t words[] = {CALL(LESS, COUNTER, LIMIT, GOES_ON),
                                 UDON_PUSH,
                                 GOES_ON,
                                 UDON_JUMP_IF_FALSE,
                                 0xfffffffc,
                                 CALL(ADD, SUM, COUNTER, SUM),
                                 CALL(ADD, COUNTER, ONE, COUNTER),
                                 UDON_JUMP,
                                 0};

// With a subject, the sum starts as a stand-in, so that one call in three has a mark to carry.
static double read_vm(Bench *bench, const void *subject) {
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
    UdonTypes types = {.arena = arena};
    UdonLinker linker = {.types = &types, .family = udon_pure_family};
    UdonMachine machine = {
        .arena = arena, .linker = &linker, .steps_max = INT32_MAX, .bytes_max = SIZE_MAX};
    UdonMark marks[SLOT_COUNT] = {
        [SUM] = subject != NULL
                    ? udon_data_mark(udon_add_cause(&linker, (UdonCauseRow){.name = subject}))
                    : 0};
    UdonBytecode bytecode;
    UsError error;
    if (!udon_read_bytecode(arena, words, US_COUNT(words), SLOT_COUNT, &bytecode, &error)) {
        bench_fail("%s", error.message);
    }
    const UdonCode code = udon_link(&linker, &bytecode, (UdonSlots){heap, NULL, SLOT_COUNT});
    const double began_at = bench_cpu_s();
    if (udon_run(&machine, &code, (UdonHeap){heap, marks}, 0, NULL).status != UDON_FINISHED ||
        heap[COUNTER].integer != LAPS) {
        bench_fail("the VM did not finish its loop");
    }
    return (double)udon_steps_taken(&machine) / (bench_cpu_s() - began_at);
}

void bench_vm(Bench *bench) {
    const Pair rates = bench_compare(bench, (Gauge){read_vm, NULL}, bench_peer());
    bench_add_figure(bench, (Figure){"VM instructions in the time of one ns-3 event",
                                     us_format(&bench->arena, "%.0f and %.2f M/s",
                                               rates.first / 1e6, rates.second / 1e6),
                                     rates.first / rates.second, ""});
    const Pair marked = bench_compare(bench, (Gauge){read_vm, "sum"}, (Gauge){read_vm, NULL});
    bench_add_figure(bench, (Figure){"The VM's speed while it follows a stand-in, against without",
                                     us_format(&bench->arena, "%.0f and %.0f M/s",
                                               marked.first / 1e6, marked.second / 1e6),
                                     marked.first / marked.second, "×"});
}
