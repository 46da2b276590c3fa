#include "fuzz/libfuzzer/target.h"

#include <udonsim/file.h>
#include <udonsim/words.h>

#include <string.h>

typedef struct Flags {
    UsSpaceOptions space;
    const char *out;
    const char *players;
    UsStrings until;
} Flags;

static bool take(const char *argument, const char *prefix, const char **value) {
    if (us_starts_with(argument, prefix)) {
        *value = argument + strlen(prefix);
    }
    return us_starts_with(argument, prefix);
}

static bool read_flag(Target *target, Flags *flags, const char *argument, UsError *error) {
    UsOverrides *overrides = &flags->space.overrides;
    const char *value = NULL;
    if (take(argument, "--set=", &value)) {
        US_PUSH(&target->arena, overrides->settings, value);
    } else if (take(argument, "--assume=", &value)) {
        US_PUSH(&target->arena, overrides->assumptions, value);
    } else if (take(argument, "--only=", &value)) {
        US_PUSH(&target->arena, target->catalog.only, value);
    } else if (take(argument, "--until=", &value)) {
        US_PUSH(&target->arena, flags->until, value);
    } else if (us_same(argument, "--no-assumptions")) {
        overrides->no_assumptions = true;
    } else if (us_same(argument, "--bytes")) {
        target->mutates_bytes = true;
    } else {
        return take(argument, "--mutant=", &overrides->mutant) ||
               take(argument, "--players=", &flags->players) ||
               take(argument, "--scene=", &overrides->scene) ||
               take(argument, "--rules=", &flags->space.rules_path) ||
               take(argument, "--out=", &flags->out) ||
               take(argument, "--save=", &target->scenario_folder) ||
               take(argument, "--findings=", &target->findings_folder) ||
               us_fail(error,
                       "unknown flag %s; beside libFuzzer's own there are --mutant=NAME, "
                       "--set=NAME=VALUE, --assume=NAME=VALUE, --no-assumptions, --players=N, "
                       "--scene=PATH, --only=OBJECT, --rules=FILE, --until=PROPERTY, --save=DIR, "
                       "--out=DIR and "
                       "--bytes",
                       argument);
    }
    return true;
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

static bool add_defaults(Target *target, int *argc, char ***argv, UsError *error) {
    UsArena *arena = &target->arena;
    const char *corpus = us_path_join(arena, target->folder, "corpus");
    const bool needs_corpus = would_write_among_scenarios(arena, *argc, *argv);
    UsStrings words = {0};
    US_PUSH(arena, words, (*argv)[0]);
    US_PUSH(arena, words, us_format(arena, "-artifact_prefix=%s/", target->folder));
    US_PUSH(arena, words, target->mutates_bytes ? "-max_len=136" : "-max_len=16384");
    // Keeping the entropic schedule's statistics would take longer than the runs do.
    US_PUSH(arena, words, "-entropic=0");
    if (needs_corpus) {
        US_PUSH(arena, words, corpus);
    }
    for (int i = 1; i <= *argc; i++) {
        US_PUSH(arena, words, (*argv)[i]);
    }
    *argc = (int)words.count - 1;
    *argv = (char **)words.items;
    return us_make_folder(needs_corpus ? corpus : target->folder, error);
}

bool us_configure_target(Target *target, int *argc, char ***argv, UsError *error) {
    Flags flags = {.out = "out"};
    for (int i = 1; i < *argc; i++) {
        if (us_starts_with((*argv)[i], "--") && !read_flag(target, &flags, (*argv)[i], error)) {
            return false;
        }
    }
    target->folder = us_format(&target->arena, "%s/fuzz/%s", flags.out, us_fuzzed_model->name);
    return open_space(target, &flags, error) && choose_sought(target, &flags.until, error) &&
           add_defaults(target, argc, argv, error);
}
