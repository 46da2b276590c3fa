// The functions that libFuzzer calls. It passes them no context, so the target is a global.
#include "fuzz/input.h"
#include "fuzz/libfuzzer/target.h"
#include "fuzz/mutate.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t size_max,
                                 unsigned int seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

enum {
    COUNTER_COUNT = 4096,
    ANCESTRY_BYTES_MAX = 1024 * 1024
};

static Target target;

// libFuzzer runs each input that the mutator writes, and often has it mutated again. Remembering
// the last one's draft saves most of the parsing.
static struct {
    UsArena arena; // Holds the draft's ancestors too, whose arguments it shares.
    UsScenario draft;
    const char *text;
    size_t size;
} latest;

// Protocol states that no branch shows: how often each property applied, and whether it broke.
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[COUNTER_COUNT];

static void hand_in_at_exit(void) {
    us_hand_in_tally(&target);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    UsError error;
    if (!us_configure_target(&target, argc, argv, &error)) {
        fprintf(stderr, "%s\n", error.message);
        _Exit(2);
    }
    target.tally = us_new_tally(&target.space);
    return atexit(hand_in_at_exit);
}

static uint8_t saturated(uint32_t count) {
    return count < UINT8_MAX ? (uint8_t)count : UINT8_MAX;
}

static void count_states(const UsOutcome *outcome) {
    const UsModel *model = outcome->scenario.model;
    const uint32_t property_count = us_property_count(model);
    for (uint32_t id = 0; id < property_count; id++) {
        counters[2 * id % COUNTER_COUNT] = saturated(outcome->checks[id]);
    }
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        counters[(2 * outcome->violations.items[i].property + 1) % COUNTER_COUNT]++;
    }
    for (uint32_t id = 0; id < model->probe_count; id++) {
        counters[(2 * property_count + id) % COUNTER_COUNT] |= outcome->probes[id] > 0;
    }
}

static UsScenario recall_or_read(const uint8_t *data, size_t size) {
    if (size > 0 && size == latest.size && memcmp(data, latest.text, size) == 0 &&
        latest.arena.bytes_handed < ANCESTRY_BYTES_MAX) {
        return latest.draft;
    }
    us_arena_reset(&latest.arena);
    latest.size = 0;
    return us_read_input(&latest.arena, &target.space, data, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    us_arena_reset(&target.scratch);
    const UsScenario draft = recall_or_read(data, size);
    const UsOutcome outcome = us_run_draft(&target.scratch, &draft);
    if (!target.mutates_bytes) {
        count_states(&outcome);
    }
    us_handle_outcome(&target, &outcome);
    return 0;
}

// Returns 0, which libFuzzer takes for a mutation that failed, if the text does not fit.
static size_t write_input(const UsScenario *draft, uint8_t *out, size_t size_max) {
    latest.draft = *draft;
    latest.text = us_print_input(&latest.arena, draft, target.folder);
    latest.size = strlen(latest.text);
    if (latest.size > size_max) {
        return 0;
    }
    memcpy(out, latest.text, latest.size);
    return latest.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed) {
    if (target.mutates_bytes) {
        return LLVMFuzzerMutate(data, size, size_max);
    }
    UsRandom random = {seed};
    const UsScenario draft = recall_or_read(data, size);
    const UsScenario mutant = us_mutate(&latest.arena, &target.space, &draft, &random);
    return write_input(&mutant, data, size_max);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t size_max,
                                 unsigned int seed) {
    if (target.mutates_bytes) {
        return 0;
    }
    UsRandom random = {seed};
    const UsScenario a = recall_or_read(first, first_size);
    const UsScenario b = us_read_input(&latest.arena, &target.space, second, second_size);
    const UsScenario child = us_cross(&latest.arena, &a, &b, &random);
    return write_input(&child, out, size_max);
}
