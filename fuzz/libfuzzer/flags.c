// A fuzz target's own flags, which stand among libFuzzer's on its command line.
#include "fuzz/input.h"
#include "fuzz/libfuzzer/target.h"

#include <udonsim/file.h>
#include <udonsim/out_folder.h>
#include <udonsim/words.h>

#include <string.h>

typedef struct Flags {
    UsSpaceOptions space;
    const char *out;
    const char *players;
    UsStrings until;
    bool minimizes; // These three are libFuzzer's -minimize_crash, -merge and -fork.
    bool merges;
    bool forks;
} Flags;

// Exactly one of the three places is set.
typedef struct Flag {
    const char *name;
    const char *value; // As shown in help, with its "=".
    const char **text;
    UsStrings *texts;
    bool *is_on;
} Flag;

static bool take(const char *argument, const char *prefix, const char **value) {
    if (us_starts_with(argument, prefix)) {
        *value = argument + strlen(prefix);
    }
    return us_starts_with(argument, prefix);
}

// `rest` is what follows the flag's name in the argument.
static bool store(UsArena *arena, const Flag *flag, const char *rest, UsError *error) {
    if (flag->is_on != NULL) {
        *flag->is_on = true;
        return rest[0] == '\0' || us_fail(error, "--%s takes no value", flag->name);
    }
    if (rest[0] == '\0' || rest[1] == '\0') {
        return us_fail(error, "write it in one word, as --%s%s", flag->name, flag->value);
    }
    if (flag->texts != NULL) {
        US_PUSH(arena, *flag->texts, rest + 1);
        return true;
    }
    const bool is_first = *flag->text == NULL;
    *flag->text = rest + 1;
    return is_first || us_fail(error, "--%s is given twice, and takes only one value", flag->name);
}

// Those of libFuzzer's flags that decide where an artifact goes, or who reads the exit status.
static void note_libfuzzers_flag(Target *target, Flags *flags, const char *argument) {
    take(argument, "-artifact_prefix=", &target->artifact_prefix);
    take(argument, "-exact_artifact_path=", &target->exact_artifact_path);
    flags->minimizes |= us_same(argument, "-minimize_crash=1");
    flags->merges |= us_same(argument, "-merge=1") || us_same(argument, "-set_cover_merge=1");
    flags->forks |= us_starts_with(argument, "-fork=") && !us_same(argument, "-fork=0");
    target->is_minimizing |= us_same(argument, "-minimize_crash_internal_step=1");
    target->is_forked |= us_starts_with(argument, "-stop_file=");
}

static bool read_flag(Target *target, Flags *flags, const char *argument, UsError *error) {
    UsOverrides *overrides = &flags->space.overrides;
    const Flag table[] = {{"mutant", "=NAME", .text = &overrides->mutant},
                          {"set", "=NAME=VALUE", .texts = &overrides->settings},
                          {"assume", "=NAME=VALUE", .texts = &overrides->assumptions},
                          {"no-assumptions", "", .is_on = &overrides->no_assumptions},
                          {"players", "=N", .text = &flags->players},
                          {"scene", "=PATH", .text = &overrides->scene},
                          {"only", "=OBJECT", .texts = &target->catalog.only},
                          {"rules", "=FILE", .text = &flags->space.rules_path},
                          {"until", "=PROPERTY", .texts = &flags->until},
                          {"save", "=DIR", .text = &target->scenario_folder},
                          {"out", "=DIR", .text = &flags->out},
                          {"findings", "=DIR", .text = &target->findings_folder},
                          {"bytes", "", .is_on = &target->mutates_bytes}};
    const bool has_two_dashes = argument[1] == '-';
    const char *name = argument + 1 + has_two_dashes;
    const size_t length = strcspn(name, "=");
    UsText usage = {.arena = &target->scratch};
    for (const Flag *flag = table; flag < table + US_COUNT(table); flag++) {
        if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0) {
            return has_two_dashes
                       ? store(&target->arena, flag, name + length, error)
                       : us_fail(error, "%s needs two dashes: write -%s", argument, argument);
        }
        us_text_format(&usage, " --%s%s", flag->name, flag->value);
    }
    note_libfuzzers_flag(target, flags, argument);
    return !has_two_dashes ||
           us_fail(error,
                   "unknown flag %s; beside libFuzzer's own, which take one dash, there are:%s",
                   argument, usage.chars);
}

static bool open_space(Target *target, Flags *flags, UsError *error) {
    const UsModel *model = us_fuzzed_model;
    int64_t players = 0;
    if (flags->players != NULL &&
        !us_read_integer(flags->players, 1, US_PLAYERS_MAX, &players, error)) {
        return false;
    }
    flags->space.players = (uint32_t)players;
    if (model->load != NULL && flags->space.overrides.scene == NULL) {
        return us_fail(error, "name the scene or prefab to fuzz with --scene=PATH");
    }
    if (model->load != NULL) {
        model = us_catalog_load(&target->catalog, model, flags->space.overrides.scene, error);
    }
    return model != NULL &&
           us_open_space(&target->arena, model, &flags->space, &target->space, error);
}

static bool seek(Target *target, const char *name, UsError *error) {
    const UsModel *model = target->space.base.model;
    UsNearest nearest = {.typed = name};
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        if (us_same(us_property(model, id)->name, name)) {
            US_PUSH(&target->arena, target->sought, id);
            return true;
        }
        us_nearest_offer(&nearest, us_property(model, id)->name);
    }
    return us_fail_unknown(error, "property", &nearest);
}

// Unless told otherwise, a search with a mutant is for the property that it must break.
static bool choose_sought(Target *target, const UsStrings *names, UsError *error) {
    const UsScenario *base = &target->space.base;
    if (names->count == 0 && base->config.mutant != 0) {
        US_PUSH(&target->arena, target->sought,
                base->model->mutants[base->config.mutant - 1].killed_by);
    }
    for (uint32_t i = 0; i < names->count; i++) {
        if (!seek(target, names->items[i], error)) {
            return false;
        }
    }
    return true;
}

// libFuzzer adds to the first folder that it is given, which must not be one of scenario files.
static bool would_write_among_scenarios(UsArena *arena, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] != '-') {
            UsStrings scenarios = {0};
            UsError error;
            return us_file_info(argv[i]).is_folder &&
                   us_find_files(arena, argv[i], ".scn", &scenarios, &error) && scenarios.count > 0;
        }
    }
    return false;
}

// libFuzzer's result is the input itself if it finds nothing smaller, so that must replay too.
static bool prepare_to_minimize(Target *target, const char **path, UsError *error) {
    size_t size = 0;
    const uint8_t *data =
        (const uint8_t *)us_read_file(&target->arena, *path, US_SCENARIO_BYTES_MAX, &size, error);
    if (data != NULL && !us_is_own_text(target, data, size)) {
        *path = us_save_as_own_text(target, data, size);
    }
    return data != NULL;
}

static bool add_defaults(Target *target, const Flags *flags, int *argc, char ***argv,
                         UsError *error) {
    UsArena *arena = &target->arena;
    const char *corpus = us_format(arena, "%s/fuzz/%s/corpus", flags->out, us_fuzzed_model->name);
    const bool needs_corpus = would_write_among_scenarios(arena, *argc, *argv);
    if (needs_corpus && flags->merges) {
        return us_fail(error, "a merge writes to its first folder, and that one holds scenarios; "
                              "name an empty folder before it");
    }
    UsStrings words = {0};
    US_PUSH(arena, words, (*argv)[0]);
    US_PUSH(arena, words, us_format(arena, "-artifact_prefix=%s", target->artifact_prefix));
    const bool is_world = target->space.base.model->is_authors_world;
    US_PUSH(arena, words,
            target->mutates_bytes ? "-max_len=136"
                                  : us_format(arena, "-max_len=%d",
                                              is_world ? US_ROUTE_BYTES_MAX : US_INPUT_BYTES_MAX));
    // Keeping the entropic schedule's statistics would take longer than the runs do.
    US_PUSH(arena, words, "-entropic=0");
    if (needs_corpus) {
        US_PUSH(arena, words, corpus);
    }
    for (int i = 1; i < *argc; i++) {
        const char *word = (*argv)[i];
        if (flags->minimizes && word[0] != '-' && !prepare_to_minimize(target, &word, error)) {
            return false;
        }
        US_PUSH(arena, words, word);
    }
    *argc = (int)words.count;
    US_PUSH(arena, words, NULL);
    *argv = (char **)words.items;
    return !needs_corpus || us_make_folder(corpus, error);
}

static bool place_artifacts(Target *target, const Flags *flags, UsError *error) {
    UsArena *arena = &target->arena;
    if (target->artifact_prefix == NULL) {
        target->artifact_prefix =
            us_format(arena, "%s/fuzz/%s/", flags->out, us_fuzzed_model->name);
    }
    const char *usual = us_path_folder(arena, us_format(arena, "%scrash", target->artifact_prefix));
    const char *exact = target->exact_artifact_path;
    target->folder = exact != NULL ? us_path_folder(arena, exact) : usual;
    return us_make_folder(usual, error) && us_make_folder(target->folder, error);
}

bool us_configure_target(Target *target, int *argc, char ***argv, UsError *error) {
    Flags flags = {0};
    for (int i = 1; i < *argc; i++) {
        if ((*argv)[i][0] == '-' && !read_flag(target, &flags, (*argv)[i], error)) {
            return false;
        }
    }
    if (flags.forks && flags.until.count > 0) {
        return us_fail(error, "--until cannot end a search under -fork; leave out one of them");
    }
    flags.out = flags.out != NULL ? flags.out : us_default_out_folder(&target->arena);
    if (!us_may_write_at(&target->arena, "--out", flags.out, error)) {
        return false;
    }
    target->mutates_bytes &= !flags.minimizes && !target->is_minimizing;
    return open_space(target, &flags, error) && choose_sought(target, &flags.until, error) &&
           place_artifacts(target, &flags, error) &&
           add_defaults(target, &flags, argc, argv, error);
}
