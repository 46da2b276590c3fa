#include "cli/options.h"

#include "fuzz/exhaust.h"

#include <udonsim/file.h>
#include <udonsim/out_folder.h>
#include <udonsim/words.h>

#include <getopt.h>
#include <string.h>

enum {
    JOBS_MAX = 1024,
    SHARDS_MAX = 1000000
};

typedef struct Parse {
    UsArena *arena;
    Options *options;
    UsError *error;
    const char *value;
    UsSet given; // By row of the table.
} Parse;

// Splits the value at `separator`, or returns null.
static const char *cut(Parse *parse, const char *separator) {
    const char *value = parse->value;
    const char *found = strstr(value, separator);
    if (found == NULL) {
        return NULL;
    }
    parse->value = us_copy_chars(parse->arena, value, (size_t)(found - value));
    return found + strlen(separator);
}

static bool read_seeds(Parse *parse) {
    Options *options = parse->options;
    const char *last_word = cut(parse, "..");
    uint64_t last = 0;
    options->has_seeds = true;
    options->first_seed = 0;
    if (last_word == NULL) {
        return us_read_seed(parse->value, &options->seed_count, parse->error);
    }
    if (!us_read_seed(parse->value, &options->first_seed, parse->error) ||
        !us_read_seed(last_word, &last, parse->error)) {
        return false;
    }
    const uint64_t span = last - options->first_seed;
    options->seed_count = span + (span < UINT64_MAX);
    return last >= options->first_seed || us_fail(parse->error, "the range runs backwards");
}

static bool read_seed(Parse *parse) {
    parse->options->has_seed = true;
    return us_read_seed(parse->value, &parse->options->seed, parse->error);
}

// A search can last long enough for minutes and hours, which scenarios do not have.
static bool read_time(Parse *parse) {
    const char *value = parse->value;
    const int64_t factor = us_ends_with(value, "h") ? 3600 : us_ends_with(value, "m") ? 60 : 1;
    UsTime *limit = &parse->options->time_limit_us;
    if (factor > 1) {
        value = us_format(parse->arena, "%.*ss", (int)strlen(value) - 1, value);
    }
    const char *unit = parse->value + strspn(parse->value, "0123456789.");
    if (unit[0] != '\0' && unit[factor > 1 ? 1 : strspn(unit, "umsUMS")] != '\0') {
        return us_fail(parse->error, "write a number and then ms, s, m or h, such as 90s or 5m");
    }
    if (!us_read_duration(value, limit, parse->error)) {
        return false;
    }
    *limit *= factor;
    return *limit > 0 || us_fail(parse->error, "it must be longer than 0s");
}

static bool read_count(Parse *parse, const char *word, uint32_t max, uint32_t *count) {
    int64_t number = 0;
    const bool is_valid = us_read_integer(word, 1, max, &number, parse->error);
    *count = (uint32_t)number;
    return is_valid;
}

static bool read_jobs(Parse *parse) {
    return read_count(parse, parse->value, JOBS_MAX, &parse->options->jobs);
}

static bool read_players(Parse *parse) {
    return read_count(parse, parse->value, US_PLAYERS_MAX, &parse->options->space.players);
}

static bool read_exhaustive(Parse *parse) {
    return read_count(parse, parse->value, US_EXHAUSTIVE_LINES_MAX,
                      &parse->options->exhaustive_lines);
}

static bool read_shard(Parse *parse) {
    Options *options = parse->options;
    const char *total = cut(parse, "/");
    return total != NULL
               ? read_count(parse, total, SHARDS_MAX, &options->shard_count) &&
                     read_count(parse, parse->value, options->shard_count, &options->shard)
               : us_fail(parse->error, "write it as I/N, such as 1/4");
}

static bool read_assumption(Parse *parse) {
    US_PUSH(parse->arena, parse->options->space.overrides.assumptions, parse->value);
    return true;
}

static bool read_setting(Parse *parse) {
    US_PUSH(parse->arena, parse->options->space.overrides.settings, parse->value);
    return true;
}

static bool read_from(Parse *parse) {
    US_PUSH(parse->arena, parse->options->from, parse->value);
    return true;
}

static bool read_search(Parse *parse) {
    const bool is_blind = us_same_word(parse->value, "blind");
    parse->options->search = is_blind ? SEARCH_BLIND : SEARCH_EXPLORE;
    return is_blind || us_same_word(parse->value, "explore") ||
           us_fail(parse->error, "it is either explore or blind");
}

// Kept in order, so that shards agree however their commands were typed.
static bool read_only(Parse *parse) {
    UsStrings *names = &parse->options->only;
    uint32_t at = 0;
    while (at < names->count && strcmp(names->items[at], parse->value) < 0) {
        at++;
    }
    if (at == names->count || !us_same(names->items[at], parse->value)) {
        US_PUSH(parse->arena, *names, NULL);
        memmove((void *)&names->items[at + 1], (const void *)&names->items[at],
                (names->count - 1 - at) * sizeof *names->items);
        names->items[at] = parse->value;
    }
    return true;
}

typedef struct Option {
    const char *name;
    const char *value; // As shown in help; null for a switch.
    UsSet commands;
    bool (*read)(Parse *parse);
    size_t member; // Where to keep the switch or text, if there is no `read`.
    const char *about;
} Option;

#define CHECK US_BIT(COMMAND_CHECK)
#define REPLAY US_BIT(COMMAND_REPLAY)
#define SHRINK US_BIT(COMMAND_SHRINK)
#define FUZZ US_BIT(COMMAND_FUZZ)
#define REPORT US_BIT(COMMAND_REPORT)
#define RUNNERS (CHECK | REPLAY | SHRINK | FUZZ)
#define KEPT_IN(name) NULL, offsetof(Options, name)

static const Option table[] = {
    {"seeds", "N|A..B", CHECK, read_seeds, 0, "Seeds 0 to N-1, or A to B (default 20000)"},
    {"seed", "N", REPLAY | FUZZ, read_seed, 0, "The seed to reproduce, or libFuzzer's own"},
    {"time", "DURATION", CHECK | FUZZ, read_time, 0,
     "Stop after this long, such as 30s or 5m (for a world or `fuzz`, default 60s)"},
    {"from", "FILE|DIR", CHECK | FUZZ, read_from, 0,
     "Start from your scenario, or resume from an earlier --out; may be repeated"},
    {"search", "KIND", CHECK, read_search, 0,
     "explore (the default for a world), or blind: only the seeds"},
    {"exhaustive", "N", CHECK, read_exhaustive, 0,
     "In place of seeds, every schedule of up to N lines; not for a world"},
    {"jobs", "N", CHECK | FUZZ, read_jobs, 0, "How many cores to use (default all)"},
    {"shard", "I/N", CHECK, read_shard, 0, "Run share I of N of the search, counting from 1"},
    {"assume", "NAME=VALUE", RUNNERS, read_assumption, 0, "Pin an assumption about VRChat"},
    {"no-assumptions", NULL, RUNNERS, KEPT_IN(space.overrides.no_assumptions),
     "Pin all other assumptions to their defaults"},
    {"set", "NAME=VALUE", RUNNERS, read_setting, 0, "Pin a setting"},
    {"players", "N", CHECK | REPLAY | FUZZ, read_players, 0, "Pin the number of players"},
    {"mutant", "NAME", RUNNERS, KEPT_IN(space.overrides.mutant), "Seed a known bug into the model"},
    {"only", "OBJECT", CHECK | REPLAY | FUZZ, read_only, 0,
     "In a world, act only in this subtree; may be repeated"},
    {"rules", "FILE", CHECK | REPLAY | FUZZ, KEPT_IN(space.rules_path),
     "Add your own rules, from a file"},
    {"scene", "PATH", REPLAY | SHRINK, KEPT_IN(space.overrides.scene),
     "Use this scene in place of the scenario's"},
    {"strict", NULL, CHECK | REPLAY | FUZZ | REPORT, KEPT_IN(strict),
     "Fail on known, conditional and warning findings too"},
    {"known", "DIR", CHECK | FUZZ | REPORT, KEPT_IN(known),
     "Accept the findings and gaps of an earlier run's output"},
    {"fixed", NULL, REPLAY, KEPT_IN(fixed), "Pass if what the scenario finds is no longer broken"},
    {"save", "FILE", REPLAY | SHRINK, KEPT_IN(save), "Write the scenario to a file"},
    {"player", "NAME", REPLAY, KEPT_IN(player), "Show only what this player's client saw"},
    {"full-trace", NULL, REPLAY, KEPT_IN(full_trace),
     "Print every call, message and value, to the end of the run"},
    {"html", "FILE", REPLAY, KEPT_IN(html), "Write a page that steps through the run"},
    {"svg", "FILE", REPLAY, KEPT_IN(svg), "Write the run's sequence diagram"},
    {"out", "DIR", CHECK | FUZZ | REPORT, KEPT_IN(out), "Where results go (default out)"},
    {"verbose", NULL, CHECK | FUZZ | REPORT, KEPT_IN(verbose),
     "Print every finding and note, however long that gets"},
    {"json", NULL, ~SHRINK, KEPT_IN(json), "Print JSON instead of text"},
    {"help", NULL, ~(UsSet)0, KEPT_IN(help), "Show this help"},
};

_Static_assert(US_COUNT(table) <= 32, "a UsSet has a bit for each option");

static bool accumulates(const Option *option) {
    return option->read == read_assumption || option->read == read_setting ||
           option->read == read_only || option->read == read_from;
}

static bool takes_path(const Option *option) {
    return strstr(option->value, "FILE") != NULL || us_same(option->value, "DIR") ||
           us_same(option->value, "PATH");
}

// Windows reads the \" that ends "C:\My World\" as a quote, which no path there can hold.
const char *us_typed_path(UsArena *arena, const char *word) {
    return US_ON_WINDOWS
               ? us_path_from_windows(
                     arena, us_copy_chars(arena, word, strlen(word) - us_ends_with(word, "\"")))
               : word;
}

static bool take_option(Parse *parse, const Option *option, CommandId command) {
    const char *value = parse->value;
    void *member = (char *)parse->options + option->member;
    if ((option->commands & US_BIT(command)) == 0) {
        return us_fail(parse->error, "--%s does not apply to this command", option->name);
    }
    if (option->value == NULL) {
        *(bool *)member = true;
        return true;
    }
    if ((parse->given & US_BIT(option - table)) != 0 && !accumulates(option)) {
        return us_fail(parse->error, "--%s is given twice, and takes only one value", option->name);
    }
    parse->given |= US_BIT(option - table);
    if (value[0] == '\0') {
        return us_fail(parse->error, "--%s needs a value: %s", option->name, option->value);
    }
    parse->value = takes_path(option) ? us_typed_path(parse->arena, value) : value;
    if (option->read == NULL) {
        *(const char **)member = parse->value;
        return true;
    }
    return option->read(parse) || us_fail_within(parse->error, "--%s %s: ", option->name, value);
}

static bool fail_unknown(Parse *parse, const char *typed, CommandId command) {
    UsNearest nearest = {.typed = typed};
    for (uint32_t i = 0; i < US_COUNT(table); i++) {
        if ((table[i].commands & US_BIT(command)) != 0) {
            us_nearest_offer(&nearest, us_format(parse->arena, "--%s", table[i].name));
        }
    }
    return us_fail_unknown(parse->error, "option", &nearest);
}

// `found` is what getopt_long made of the word. It would take the start of a name for the whole,
// and then each new option could break someone's command, so the name is looked up here.
static bool take_word(Parse *parse, const char *word, int found, CommandId command) {
    const char *typed = us_copy_chars(parse->arena, word, strcspn(word, "="));
    const bool is_short = found == 'h' || us_same(typed, "-h");
    const char *name = is_short ? "help" : us_starts_with(typed, "--") ? typed + 2 : "";
    for (uint32_t i = 0; i < US_COUNT(table); i++) {
        if (!us_same(table[i].name, name)) {
            continue;
        }
        if (found == ':' || found == '?') {
            return us_fail(parse->error, "%s: %s", word,
                           table[i].value != NULL ? "missing argument"
                                                  : "option does not take an argument");
        }
        parse->value = optarg != NULL ? optarg : "";
        return take_option(parse, &table[i], command);
    }
    return fail_unknown(parse, typed, command);
}

static bool take_all(Parse *parse, int argc, char *const *argv, CommandId command) {
    struct option rows[US_COUNT(table) + 1] = {0};
    for (uint32_t i = 0; i < US_COUNT(table); i++) {
        rows[i].name = table[i].name;
        rows[i].has_arg = table[i].value != NULL ? required_argument : no_argument;
    }
    UsStrings *operands = &parse->options->operands;
    optind = 0; // Starts afresh.
    for (int at = 1;; at = optind) {
        // "-" keeps the words in order, and gives each operand as 1; ":" keeps it from printing.
        const int found = getopt_long(argc, argv, "-:h", rows, NULL);
        if (found == -1) {
            break;
        }
        if (found == 1 || us_same(argv[at], "-")) {
            US_PUSH(parse->arena, *operands, us_typed_path(parse->arena, argv[at]));
        } else if (!take_word(parse, argv[at], found, command)) {
            return false;
        }
    }
    for (int at = optind; at < argc; at++) { // Those after "--".
        US_PUSH(parse->arena, *operands, us_typed_path(parse->arena, argv[at]));
    }
    return true;
}

static bool place_output(UsArena *arena, Options *options, UsError *error) {
    const struct {
        const char *option;
        const char *path;
    } outputs[] = {{"--out", options->out},
                   {"--save", options->save},
                   {"--html", options->html},
                   {"--svg", options->svg}};
    for (uint32_t i = 0; i < US_COUNT(outputs); i++) {
        if (outputs[i].path != NULL &&
            !us_may_write_at(arena, outputs[i].option, outputs[i].path, error)) {
            return false;
        }
    }
    options->has_out = options->out != NULL;
    options->out = options->has_out ? options->out : us_default_out_folder(arena);
    return true;
}

bool us_parse_options(UsArena *arena, CommandId command, const char *const *words, uint32_t count,
                      Options *options, UsError *error) {
    char **argv = US_NEW(arena, char *, count + 2);
    for (uint32_t i = 0; i <= count; i++) {
        argv[i] = us_copy_string(arena, i > 0 ? words[i - 1] : "udonsim");
    }
    *options = (Options){.jobs = us_core_count(), .shard = 1, .shard_count = 1};
    return take_all(&(Parse){arena, options, error, NULL, 0}, (int)count + 1, argv, command) &&
           place_output(arena, options, error);
}

void us_text_add_options_help(UsText *text, CommandId command) {
    for (uint32_t i = 0; i < US_COUNT(table); i++) {
        const Option *option = &table[i];
        if ((option->commands & US_BIT(command)) != 0) {
            const char *usage = us_format(text->arena, "--%s %s", option->name,
                                          option->value != NULL ? option->value : "");
            us_text_format(text, "  %-21s %s\n", usage, option->about);
        }
    }
}
