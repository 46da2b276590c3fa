// What makes pruning sound, tried far deeper than an enumeration can go: two schedules that end in
// states with one key must show a watcher the same from then on, whatever lines follow.
#include "fuzz/exhaust.h"
#include "tests/fuzz/models.h"

#include <udonsim/play.h>

enum {
    PREFIX_LINES_MAX = 8,
    ENDINGS = 120, // Of two lines each, after one prefix.
    FURTHER_LINES = 6,
    FAVOURITES = 6
};

// A play whose lines are drawn, with a hash of what it has shown since `since`.
typedef struct Trial {
    const UsAlphabet *alphabet;
    UsPlay *play;
    UsTime now;
    UsTime since;
    uint64_t shown;
} Trial;

static void watch(void *context, const UsJudge *judge, UsClient *client,
                  const UsObservation *seen) {
    (void)judge;
    (void)client;
    Trial *trial = context;
    const int64_t number = seen->number - (seen->kind == US_SEEN_SENT ? trial->since : 0);
    const int64_t words[] = {seen->time - trial->since,
                             seen->kind,
                             seen->what,
                             seen->player,
                             seen->other,
                             seen->target,
                             seen->owner,
                             number};
    trial->shown = us_mix(trial->shown) + us_hash_bytes(words, sizeof words);
    for (uint32_t i = 0; i < seen->value_count; i++) {
        trial->shown = us_mix(trial->shown) + us_value_hash(seen->values[i]);
    }
}

static void wait_a_gap(Trial *trial, UsRandom *random) {
    trial->now += trial->alphabet->gaps[us_random_below(random, US_EXHAUSTIVE_GAP_COUNT)];
    us_play_until(trial->play, trial->now);
}

// The first that can happen of some moves drawn from the `few`, or from all if that is 0.
static void play_line(Trial *trial, UsRandom *random, uint64_t few) {
    const UsAlphabet *alphabet = trial->alphabet;
    for (uint32_t tries = 0; tries < 20; tries++) {
        UsRandom pick = {few != 0 ? few + us_random_below(random, FAVOURITES)
                                  : us_random_bits(random)};
        UsLine line = alphabet->moves.items[us_random_below(&pick, alphabet->moves.count)].line;
        line.time = trial->now;
        if (us_play_line(trial->play, &line) == NULL) {
            return;
        }
    }
    us_play_line(trial->play, &(UsLine){trial->now, .act.action = US_WAIT});
}

static void play_lines(Trial *trial, uint64_t seed, uint32_t count, uint64_t few) {
    UsRandom random = {seed};
    for (uint32_t i = 0; i < count; i++) {
        play_line(trial, &random, few);
        wait_a_gap(trial, &random);
    }
}

// Plays a prefix and an ending, and returns the key. Given `future`, it plays on and hashes that.
static UsStateKey try_ending(const UsAlphabet *alphabet, UsArena *scratch, uint64_t prefix,
                             uint32_t ending, uint64_t further, uint64_t *future) {
    Trial trial = {.alphabet = alphabet};
    const UsWatcher watcher = {watch, &trial};
    us_arena_rewind(scratch);
    trial.play = us_begin_play(scratch, &alphabet->headers[2 + prefix % 2],
                               (UsRunOptions){.watcher = future != NULL ? &watcher : NULL});
    play_lines(&trial, prefix, (uint32_t)(prefix / 2 % PREFIX_LINES_MAX), 0);
    play_lines(&trial, us_mix(prefix) + ending, 2, us_mix(prefix + 1));
    UsStateKey key;
    cr_assert(us_hash_play(trial.play, &key));
    if (future != NULL) {
        us_forget_counts(trial.play);
        trial.since = trial.now;
        trial.shown = 0;
        play_lines(&trial, further, 1 + (uint32_t)(further % FURTHER_LINES), 0);
        const UsOutcome outcome = us_finish_play(trial.play);
        const uint32_t count = us_property_count(alphabet->space->base.model);
        *future = trial.shown + us_hash_bytes(outcome.checks, count * sizeof *outcome.checks);
    }
    return key;
}

// Returns how many pairs with one key went on differently.
static uint32_t count_false_matches(const UsModel *model, uint64_t prefixes, bool is_hardened) {
    UsArena scratch = {0};
    uint32_t pairs = 0;
    uint32_t false_matches = 0;
    us_arena_reserve(&scratch, 1 << 20);
    for (uint64_t prefix = 0; prefix < prefixes; prefix++) {
        UsRandom random = {~prefix};
        UsSpace space = space_with(model, (UsOverrides){0});
        UsConfig *config = &space.base.config;
        for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
            config->assumed[id] = us_random_one_in(&random, 4);
        }
        config->mutant =
            us_random_one_in(&random, 3) ? 1 + us_random_below(&random, model->mutant_count) : 0;
        config->settings[US_JITTER] = us_random_one_in(&random, 4) ? 40 * US_MS : 0;
        config->settings[US_ACK_DELAY] = us_random_one_in(&random, 4) ? 333 * US_MS : 0;
        config->settings[US_PLATFORM_SETTING_COUNT + model->variant->setting] = is_hardened;
        UsAlphabet alphabet;
        UsError error;
        cr_assert(us_make_alphabet(&test_arena, &space, &alphabet, &error), "%s", error.message);
        UsStateKey keys[ENDINGS];
        for (uint32_t i = 0; i < ENDINGS; i++) {
            keys[i] = try_ending(&alphabet, &scratch, prefix, i, 0, NULL);
            uint32_t twin = 0;
            while (keys[twin].low != keys[i].low) {
                twin++;
            }
            if (twin < i) {
                const uint64_t further = us_random_bits(&random);
                uint64_t futures[2];
                try_ending(&alphabet, &scratch, prefix, twin, further, &futures[0]);
                try_ending(&alphabet, &scratch, prefix, i, further, &futures[1]);
                false_matches += futures[0] != futures[1];
                pairs++;
            }
        }
    }
    us_arena_free(&scratch);
    cr_expect_gt(pairs, 5 * prefixes, "%s", model->name);
    return false_matches;
}

Test(state_hash, states_with_one_key_go_on_alike) {
    const char *asked = getenv("UDONSIM_HASH_PREFIXES");
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        cr_expect_eq(
            count_false_matches(models[m], asked != NULL ? strtoull(asked, NULL, 10) : 48, false),
            0, "%s", models[m]->name);
    }
}

Test(state_hash, so_do_those_of_the_hardened_designs) {
    cr_expect_eq(count_false_matches(&process_model, 12, true), 0);
    cr_expect_eq(count_false_matches(&memory_model, 12, true), 0);
}

static void hash_nothing(const void *state, UsStateHash *hash) {
    (void)state;
    (void)hash;
}

Test(state_hash, a_key_without_the_checker_is_caught) {
    UsModel model = process_model;
    model.hash_checker = hash_nothing;
    cr_expect_gt(count_false_matches(&model, 48, false), 0);
}
