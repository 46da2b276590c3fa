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
    COUNTER_COUNT = 4096
};

static Target target;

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    us_arena_reset(&target.scratch);
    const UsScenario draft = us_read_input(&target.scratch, &target.space, data, size);
    const UsOutcome outcome = us_run_draft(&target.scratch, &draft);
    if (!target.mutates_bytes) {
        count_states(&outcome);
    }
    us_handle_outcome(&target, &outcome);
    return 0;
}

// Returns 0, which libFuzzer takes for a mutation that failed, if the text does not fit.
static size_t write_input(const UsScenario *draft, uint8_t *out, size_t size_max) {
    const char *text = us_print_input(&target.scratch, draft, target.folder);
    const size_t size = strlen(text);
    if (size > size_max) {
        return 0;
    }
    memcpy(out, text, size); // NOLINT(bugprone-not-null-terminated-result): an input has a size.
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed) {
    if (target.mutates_bytes) {
        return LLVMFuzzerMutate(data, size, size_max);
    }
    UsRandom random = {seed};
    us_arena_reset(&target.scratch);
    const UsScenario draft = us_read_input(&target.scratch, &target.space, data, size);
    const UsScenario mutant = us_mutate(&target.scratch, &target.space, &draft, &random);
    return write_input(&mutant, data, size_max);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t size_max,
                                 unsigned int seed) {
    if (target.mutates_bytes) {
        return 0;
    }
    UsRandom random = {seed};
    us_arena_reset(&target.scratch);
    const UsScenario a = us_read_input(&target.scratch, &target.space, first, first_size);
    const UsScenario b = us_read_input(&target.scratch, &target.space, second, second_size);
    const UsScenario child = us_cross(&target.scratch, &a, &b, &random);
    return write_input(&child, out, size_max);
}
