#include "cli/fuzzers.h"

#include "cli/progress.h"
#include "fuzz/input.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <string.h>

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

// A target takes --NAME=VALUE in one word, since libFuzzer would take a second for a folder. The
// starts and the rules reach it as files.
static void add_search_flags(UsArena *arena, const UsStrings *options, UsStrings *words) {
    for (uint32_t i = 0; i < options->count; i++) {
        const char *name = options->items[i];
        const bool has_value = !us_same(name, "--no-assumptions");
        i += has_value;
        if (!us_same(name, "--from") && !us_same(name, "--rules")) {
            US_PUSH(arena, *words,
                    has_value ? us_format(arena, "%s=%s", name, options->items[i]) : name);
        }
    }
}

static bool write_text(Cli *cli, const char *path, const char *text) {
    return us_write_file(path, text, strlen(text), &cli->error);
}

// Those of --rules, and of the scenarios given to --from.
static bool add_rules(Cli *cli, const UsRules *rules, const char *run_folder, UsStrings *words) {
    if (rules->count == 0) {
        return true;
    }
    UsText text = {.arena = cli->arena};
    for (uint32_t i = 0; i < rules->count; i++) {
        us_text_format(&text, "%s\n", us_print_rule(cli->arena, &rules->items[i]));
    }
    const char *path = us_path_join(cli->arena, run_folder, "rules");
    US_PUSH(cli->arena, *words, us_format(cli->arena, "--rules=%s", path));
    return write_text(cli, path, text.chars);
}

static const char *as_operand(UsArena *arena, const char *folder) {
    return folder[0] == '-' ? us_format(arena, "./%s", folder) : folder;
}

// A target leaves out `expect` lines, but a start must last as long as it did with them.
static UsScenario lasting_as_long(UsArena *arena, UsScenario start) {
    if (start.lines.count > 0 && start.lines.items[start.lines.count - 1].expect != NULL) {
        start.lines.items = us_copy(arena, start.lines.items, start.lines.count * sizeof(UsLine));
        UsLine *last = &start.lines.items[start.lines.count - 1];
        *last = (UsLine){last->time, last->player, .act.action = US_WAIT};
    }
    return start;
}

// libFuzzer would cut an input that is longer than its -max_len.
static bool add_starts(Cli *cli, const UsStarts *starts, const char *run_folder, UsStrings *words) {
    UsArena *arena = cli->arena;
    const char *folder = us_path_join(arena, run_folder, "starts");
    bool is_valid = us_make_folder(folder, &cli->error);
    size_t longest = 0;
    for (uint32_t i = 0; is_valid && i < starts->count; i++) {
        const UsScenario start = lasting_as_long(arena, starts->items[i].scenario);
        const char *text = us_print_input(arena, &start, folder);
        longest = strlen(text) > longest ? strlen(text) : longest;
        is_valid = write_text(cli, us_format(arena, "%s/%06" PRIu32, folder, i), text);
    }
    US_PUSH(arena, *words, as_operand(arena, folder));
    if (2 * longest > US_INPUT_BYTES_MAX) {
        US_PUSH(arena, *words, us_format(arena, "-max_len=%zu", 2 * longest + US_ROUTE_BYTES_MAX));
    }
    return is_valid;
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
    US_PUSH(arena, *words, as_operand(arena, own));
    if (!starts_afresh && us_file_info(shipped).is_folder) {
        US_PUSH(arena, *words, shipped);
    }
    return us_make_folder(own, &cli->error);
}

const char *us_find_fuzz_target(Cli *cli, const UsModel *model) {
    const char *target =
        find_companion(cli, "libexec", us_format(cli->arena, "fuzz-%s", model->name));
    if (!us_file_info(target).is_regular) {
        us_fail(&cli->error,
                "%s is missing. Fuzz targets need clang and libFuzzer: install them (on "
                "Debian, `apt install clang libclang-rt-dev`) and build with CC=clang. "
                "`check` needs neither.",
                target);
        return NULL;
    }
    return target;
}

static bool add_shared_words(Cli *cli, const Fuzzing *fuzzing, const char *run_folder,
                             UsStrings *words) {
    UsArena *arena = cli->arena;
    const UsSpace *space = fuzzing->space;
    const UsModel *model = space->base.model;
    US_PUSH(arena, *words, fuzzing->target);
    US_PUSH(arena, *words, us_format(arena, "--out=%s", cli->options.out));
    if (model->source_path != NULL) {
        US_PUSH(arena, *words, us_format(arena, "--scene=%s", model->source_path));
    }
    const UsStrings options = us_spell_options(cli, space);
    add_search_flags(arena, &options, words);
    return add_corpus(cli, space, run_folder, words) &&
           add_starts(cli, &fuzzing->starts, run_folder, words) &&
           add_rules(cli, &space->base.rules, run_folder, words);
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

static bool has_saved_a_finding(const UsStrings *folders) {
    UsArena arena = {0};
    bool has_one = false;
    for (uint32_t i = 0; i < folders->count; i++) {
        has_one |= us_file_info(us_path_join(&arena, folders->items[i], "000000.scn")).exists;
    }
    us_arena_free(&arena);
    return has_one;
}

static bool is_time_up(const Fuzzing *fuzzing, const UsStrings *folders, int64_t deadline_us) {
    const int64_t left_us = deadline_us - us_wall_clock_us();
    return left_us <= 0 || (left_us <= fuzzing->shrinking_time_us &&
                            (fuzzing->has_leads || has_saved_a_finding(folders)));
}

// One that ends early has killed the mutant or failed, and either way the search is over.
static bool wait_for(Cli *cli, const Fuzzing *fuzzing, const UsStrings *folders, Fuzzer *fuzzers,
                     UsTime time_us) {
    const UsSpace *space = fuzzing->space;
    const uint32_t count = folders->count;
    Progress progress = us_begin_progress(space->base.model, 0, time_us);
    const int64_t deadline_us = us_wall_clock_us() + time_us;
    for (uint32_t ended = 0; ended < count;) {
        us_sleep_us(POLL_PERIOD);
        ended =
            poll_all(fuzzers, count,
                     ended > 0 || us_interrupted() || is_time_up(fuzzing, folders, deadline_us));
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

bool us_run_fuzzers(Cli *cli, const Fuzzing *fuzzing, UsTime time_us, UsStrings *folders) {
    const UsSpace *space = fuzzing->space;
    const char *run_folder = new_run_folder(cli, space->base.model);
    Fuzzer *fuzzers = US_NEW(cli->arena, Fuzzer, cli->options.jobs);
    UsStrings words = {0};
    if (!add_shared_words(cli, fuzzing, run_folder, &words)) {
        return false;
    }
    for (uint32_t job = 0; job < cli->options.jobs; job++) {
        const char *folder = us_format(cli->arena, "%s/job-%" PRIu32, run_folder, job + 1);
        if (!start(cli, words, folder, job, time_us, &fuzzers[job])) {
            poll_all(fuzzers, job, true);
            return false;
        }
        US_PUSH(cli->arena, *folders, folder);
    }
    return wait_for(cli, fuzzing, folders, fuzzers, time_us);
}
