// The functions that libFuzzer calls. It passes them no context, so the target is a global.
#include "fuzz/edit.h"
#include "fuzz/generate.h"
#include "fuzz/input.h"
#include "fuzz/libfuzzer/target.h"
#include "fuzz/mutate.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

enum {
    EARLY_RUNS = 2000,
    SEED_ODDS = 4,
    WORLD_SEED_ODDS = 2,
    ANCESTRY_BYTES_MAX = 1024 * 1024
};

static Target target;

// libFuzzer runs each input that the mutator writes, and often has it mutated again. Remembering
// the last one's draft saves most of the parsing.
static struct {
    UsArena arena; // Holds the draft's ancestors too, whose arguments it shares.
    UsScenario draft;
    const void *bytes;
    size_t size;
    bool is_seed;
} latest;

static void end_search(void) {
    us_hand_in_tally(&target);
    us_fail_if_still_seeking(&target);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    UsError error;
    if (!us_configure_target(&target, argc, argv, &error)) {
        fprintf(stderr, "%s\n", error.message);
        _Exit(2);
    }
    target.tally = us_new_tally(&target.space);
    return atexit(end_search);
}

static bool is_latest(const uint8_t *data, size_t size) {
    return size > 0 && size == latest.size && memcmp(data, latest.bytes, size) == 0;
}

static void forget_latest(void) {
    us_arena_reset(&latest.arena);
    latest.size = 0;
    latest.is_seed = false;
}

// With a player named on every line, as text has. Only what has already been run is run here, since
// a crash inside a mutator leaves no artifact.
static UsScenario read_parent(const uint8_t *data, size_t size) {
    const UsScenario draft = us_read_input(&latest.arena, &target.space, data, size);
    return draft.path != NULL ? draft : us_run_draft(&latest.arena, &draft).scenario;
}

static bool is_world(void) {
    return target.space.base.model->is_authors_world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const bool is_known = is_latest(data, size);
    if (target.is_minimizing && !is_known) {
        return 0; // libFuzzer's own filler, for an edit that did not fit.
    }
    us_arena_reset(&target.scratch);
    const UsScenario draft =
        is_known ? latest.draft : us_read_input(&target.scratch, &target.space, data, size);
    const UsOutcome outcome = is_world() ? us_run_counting(&target.scratch, &draft)
                                         : us_run_draft(&target.scratch, &draft);
    const UsProperty *broken = us_handle_outcome(&target, &outcome);
    if (broken != NULL) {
        const bool replays = (is_known && !latest.is_seed) || us_is_own_text(&target, data, size);
        us_crash(&target, &outcome.scenario, broken, replays);
    }
    if (is_known && latest.is_seed) {
        latest.draft = us_copy_scenario(&latest.arena, &outcome.scenario);
    }
    return 0;
}

// Returns 0, which libFuzzer takes for a mutation that failed, if the input does not fit.
static size_t write_latest(uint8_t *out, size_t size_max) {
    if (latest.size > size_max) {
        return 0;
    }
    memcpy(out, latest.bytes, latest.size);
    return latest.size;
}

static size_t write_text(UsScenario draft, uint8_t *out, size_t size_max) {
    latest.draft = draft;
    latest.bytes = us_print_input(&latest.arena, &draft, target.folder);
    latest.size = strlen(latest.bytes);
    latest.is_seed = false;
    return write_latest(out, size_max);
}

static size_t write_seed(uint64_t seed, uint8_t *out, size_t size_max) {
    forget_latest();
    latest.bytes = us_copy(&latest.arena, &seed, US_SEED_SIZE);
    latest.size = US_SEED_SIZE;
    latest.draft = us_decode(&latest.arena, &target.space, latest.bytes, latest.size);
    latest.is_seed = true;
    return write_latest(out, size_max);
}

static UsScenario recall_or_read_parent(const uint8_t *data, size_t size) {
    if (is_latest(data, size) && latest.arena.bytes_handed < ANCESTRY_BYTES_MAX) {
        return latest.draft;
    }
    forget_latest();
    return read_parent(data, size);
}

// The generator finds what is shallow sooner than edits do, so it gets nearly all of the first
// runs, and a share of them for ever. A world may get no further than those first runs, and only
// edits can build on its routes.
static bool wants_seed(UsRandom *random) {
    if (is_world()) {
        return us_random_one_in(random, WORLD_SEED_ODDS);
    }
    return us_random_one_in(random, SEED_ODDS) ||
           us_random_bits(random) % (target.tally.runs + EARLY_RUNS) < EARLY_RUNS;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed) {
    UsRandom random = {seed};
    target.has_mutated = true;
    if (target.mutates_bytes) {
        return LLVMFuzzerMutate(data, size, size_max);
    }
    if (!target.is_minimizing && wants_seed(&random)) {
        return write_seed(us_random_bits(&random), data, size_max);
    }
    const UsScenario draft = recall_or_read_parent(data, size);
    return write_text(us_mutate(&latest.arena, &target.space, &draft, &random), data, size_max);
}
