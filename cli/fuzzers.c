#include "cli/fuzzers.h"

#include "cli/progress.h"

#include <udonsim/file.h>

#include <inttypes.h>

#define DEFAULT_TIME (60 * US_SECOND)
#define POLL_PERIOD (20 * US_MS)

typedef struct Fuzzer {
    int64_t child;
    const char *log;
    bool has_ended;
    bool was_stopped;
    int32_t status;
} Fuzzer;

// In a build it is beside the program; once installed, in `installed_in` under the same prefix.
static const char *find_companion(Cli *cli, const char *installed_in, const char *name) {
    UsArena *arena = cli->arena;
    const char *program = us_program_path(arena);
    const char *folder = us_path_folder(arena, program != NULL ? program : cli->page.program);
    const char *installed =
        us_format(arena, "%s/%s/udonsim/%s", us_path_folder(arena, folder), installed_in, name);
    return us_file_info(installed).exists ? installed : us_path_join(arena, folder, name);
}

// A target takes --NAME=VALUE in one word, since libFuzzer would take a second for a folder.
static void add_search_flags(UsArena *arena, const UsStrings *options, UsStrings *words) {
    for (uint32_t i = 0; i < options->count; i++) {
        const char *name = options->items[i];
        const bool has_value = !us_same(name, "--no-assumptions");
        i += has_value;
        US_PUSH(arena, *words,
                has_value ? us_format(arena, "%s=%s", name, options->items[i]) : name);
    }
}

// What one search learns is kept for the next, except with a mutant, which must be found from
// nothing.
static bool add_corpus(Cli *cli, const UsSpace *space, const char *run_folder, UsStrings *words) {
    UsArena *arena = cli->arena;
    const UsModel *model = space->base.model;
    const bool starts_afresh = space->base.config.mutant != 0 || model->is_authors_world;
    const char *own = us_path_join(
        arena, starts_afresh ? run_folder : us_path_folder(arena, run_folder), "corpus");
    const char *shipped = find_companion(cli, "share", us_format(arena, "corpus/%s", model->name));
    US_PUSH(arena, *words, own[0] == '-' ? us_format(arena, "./%s", own) : own);
    if (!starts_afresh && us_file_info(shipped).is_folder) {
        US_PUSH(arena, *words, shipped);
    }
    return us_make_folder(own, &cli->error);
}

static bool shared_words(Cli *cli, const UsSpace *space, const char *run_folder, UsStrings *words) {
    UsArena *arena = cli->arena;
    const UsModel *model = space->base.model;
    const char *target = find_companion(cli, "libexec", us_format(arena, "fuzz-%s", model->name));
    if (!us_file_info(target).is_regular) {
        return us_fail(&cli->error,
                       "%s is missing. Fuzz targets need clang and libFuzzer: install them (on "
                       "Debian, `apt install clang libclang-rt-dev`) and build with CC=clang. "
                       "`check` needs neither.",
                       target);
    }
    US_PUSH(arena, *words, target);
    US_PUSH(arena, *words, us_format(arena, "--out=%s", cli->options.out));
    if (model->source_path != NULL) {
        US_PUSH(arena, *words, us_format(arena, "--scene=%s", model->source_path));
    }
    return add_corpus(cli, space, run_folder, words);
}

static bool start(Cli *cli, UsStrings words, const char *folder, uint32_t job, UsTime time_us,
                  Fuzzer *fuzzer) {
    UsArena *arena = cli->arena;
    // The target stops by itself too, in case this program is killed first.
    US_PUSH(arena, words, us_format(arena, "-max_total_time=%" PRId64, time_us / US_SECOND + 5));
    US_PUSH(arena, words, us_format(arena, "--findings=%s", folder));
    if (cli->options.has_seed) {
        US_PUSH(arena, words,
                us_format(arena, "-seed=%" PRIu64, 1 + (cli->options.seed + job) % INT32_MAX));
    }
    US_PUSH(arena, words, NULL);
    fuzzer->log = us_path_join(arena, folder, "log");
    return us_make_folder(folder, &cli->error) &&
           us_start_program(words.items, fuzzer->log, &fuzzer->child, &cli->error);
}

// Returns how many have ended.
static uint32_t poll_all(Fuzzer *fuzzers, uint32_t count, bool stops_them) {
    uint32_t ended = 0;
    for (Fuzzer *fuzzer = fuzzers; fuzzer < fuzzers + count; fuzzer++) {
        fuzzer->has_ended = fuzzer->has_ended || us_program_ended(fuzzer->child, &fuzzer->status);
        if (!fuzzer->has_ended && stops_them && !fuzzer->was_stopped) {
            fuzzer->was_stopped = true;
            us_interrupt_program(fuzzer->child);
        }
        ended += fuzzer->has_ended;
    }
    return ended;
}

bool us_add_fuzzers_tallies(const UsStrings *folders, UsTally *total, UsError *error) {
    bool is_valid = true;
    for (uint32_t i = 0; is_valid && i < folders->count; i++) {
        UsTally tally = us_new_tally(total->space);
        const char *path = us_path_join(&tally.arena, folders->items[i], "tally");
        is_valid = !us_file_info(path).exists || us_load_tally(&tally, path, error);
        us_merge_tallies(total, &tally);
        us_arena_free(&tally.arena);
    }
    return is_valid;
}

static void show_progress(Progress *progress, const UsSpace *space, const UsStrings *folders) {
    UsTally total = us_new_tally(space);
    UsError error;
    if (us_add_fuzzers_tallies(folders, &total, &error)) {
        UsSweepProgress done = us_progress_of(&total);
        us_add_reach(&done, &total);
        us_show_progress(progress, done);
    }
    us_arena_free(&total.arena);
}

// One that ends early has killed the mutant or failed, and either way the search is over.
static bool wait_for(Cli *cli, const UsSpace *space, const UsStrings *folders, Fuzzer *fuzzers,
                     UsTime time_us) {
    const uint32_t count = folders->count;
    Progress progress = us_begin_progress(space->base.model, 0, time_us);
    const int64_t deadline_us = us_wall_clock_us() + time_us;
    for (uint32_t ended = 0; ended < count;) {
        us_sleep_us(POLL_PERIOD);
        ended = poll_all(fuzzers, count,
                         ended > 0 || us_interrupted() || us_wall_clock_us() >= deadline_us);
        if (us_progress_is_due(&progress)) {
            show_progress(&progress, space, folders);
        }
    }
    us_show_stage(&progress, "");
    for (const Fuzzer *fuzzer = fuzzers; fuzzer < fuzzers + count; fuzzer++) {
        if (fuzzer->status != 0 && !fuzzer->was_stopped && !us_interrupted()) {
            return us_fail(&cli->error, "the fuzz target failed with status %" PRId32 "; see %s",
                           fuzzer->status, fuzzer->log);
        }
    }
    return true;
}

static const char *new_run_folder(Cli *cli, const UsModel *model) {
    for (uint32_t number = 1;; number++) {
        const char *folder =
            us_format(cli->arena, "%s/fuzz/%s/run-%" PRIu32, cli->options.out, model->name, number);
        if (!us_file_info(folder).exists) {
            return folder;
        }
    }
}

bool us_run_fuzzers(Cli *cli, const UsSpace *space, const UsStrings *options, UsStrings *folders) {
    const UsTime time_us =
        cli->options.time_limit_us > 0 ? cli->options.time_limit_us : DEFAULT_TIME;
    const char *run_folder = new_run_folder(cli, space->base.model);
    Fuzzer *fuzzers = US_NEW(cli->arena, Fuzzer, cli->options.jobs);
    UsStrings words = {0};
    if (!shared_words(cli, space, run_folder, &words)) {
        return false;
    }
    add_search_flags(cli->arena, options, &words);
    for (uint32_t job = 0; job < cli->options.jobs; job++) {
        const char *folder = us_format(cli->arena, "%s/job-%" PRIu32, run_folder, job + 1);
        if (!start(cli, words, folder, job, time_us, &fuzzers[job])) {
            poll_all(fuzzers, job, true);
            return false;
        }
        US_PUSH(cli->arena, *folders, folder);
    }
    return wait_for(cli, space, folders, fuzzers, time_us);
}
