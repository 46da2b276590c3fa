// Picks the command, runs it, and prints what it made.
#include <udonsim/cli.h>

#include "cli/commands.h"

#include <udonsim/file.h>

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Command {
    const char *name;
    CommandId id;
    const char *operands;
    uint32_t operands_min;
    uint32_t operands_max;
    UsExit (*run)(Cli *cli);
    const char *about;
    const char *example;
} Command;

#define ANY UINT32_MAX

#ifdef _WIN32
static UsExit refuse_to_fuzz(Cli *cli) {
    us_fail(&cli->error, "`fuzz` needs Linux or WSL, for libFuzzer. `check` searches without it");
    return US_EXIT_BAD_INPUT;
}
#define FUZZ_COMMAND refuse_to_fuzz
#else
#define FUZZ_COMMAND us_fuzz_command
#endif

// In the order of their ids.
static const Command commands[] = {
    {"check", COMMAND_CHECK, "[MODEL...] | FILE.scn...", 0, ANY, us_check_command,
     "Run many seeds, shrink what breaks, and write results and reports",
     "check process --seeds 200000"},
    {"replay", COMMAND_REPLAY, "FILE... | MODEL --seed N", 1, ANY, us_replay_command,
     "Run scenarios, folders of them, fuzzer artifacts or one seed", "replay process --seed 7"},
    {"shrink", COMMAND_SHRINK, "FILE", 1, 1, us_shrink_command,
     "Print the smallest scenario found that breaks the same property", "shrink long.scn"},
    {"fuzz", COMMAND_FUZZ, "MODEL", 1, 1, FUZZ_COMMAND,
     "Search with libFuzzer, and shrink what it finds", "fuzz process --time 30s"},
    {"report", COMMAND_REPORT, "DIR...", 1, ANY, us_report_command,
     "Merge saved results and write their reports again", "report shard-1 shard-2 --out merged"},
    {"list", COMMAND_LIST, "[MODEL]", 0, 1, us_list_command,
     "List the models, or one model's words, properties and mutants", "list process"},
    {"inspect", COMMAND_INSPECT, "PATH", 1, 1, us_inspect_command,
     "Show what is in a Unity scene, prefab or project, and what of it can run",
     "inspect examples/world/Assets/Scenes/Main.unity"},
};

static_assert(US_COUNT(commands) == COMMAND_COUNT, "each command has a row");

static void add_overview(UsText *text, const char *program) {
    us_text_format(text,
                   "Finds the networking races in a VRChat world, by simulation.\n\n"
                   "Usage: %s COMMAND [OPTIONS]\n",
                   program);
    for (uint32_t i = 0; i < US_COUNT(commands); i++) {
        const Command *command = &commands[i];
        us_text_format(text, "\n  %s %s\n      %s.\n      Example: %s %s\n", command->name,
                       command->operands, command->about, program, command->example);
    }
    us_text_format(
        text,
        "\nMODEL is a name from `list`, a .unity scene, a .prefab, or a project's folder.\n"
        "Such a path with no command is checked, and the report opened.\n"
        "Exit codes: 0 passed, 1 a violation, 2 bad input, 3 inconclusive.\n"
        "`%s COMMAND --help` lists a command's options; `%s --version` the version.\n",
        program, program);
}

static void add_command_help(UsText *text, const char *program, const Command *command) {
    us_text_format(text, "%s.\n\nUsage: %s %s %s [OPTIONS]\n\n", command->about, program,
                   command->name, command->operands);
    us_text_add_options_help(text, command->id);
    us_text_format(text, "\nExample: %s %s\n", program, command->example);
}

// Its options and operands are the words from `first` on.
static UsExit run_command(Cli *cli, const Command *command, const UsStrings *words,
                          uint32_t first) {
    const UsStrings *operands = &cli->options.operands;
    if (!us_parse_options(cli->arena, command->id, words->items + first, words->count - first,
                          &cli->options, &cli->error)) {
        return US_EXIT_BAD_INPUT;
    }
    if (cli->options.help) {
        add_command_help(&cli->page.text, us_path_name(cli->page.program), command);
        return US_EXIT_PASSED;
    }
    if (operands->count < command->operands_min || operands->count > command->operands_max) {
        us_fail(&cli->error, "too %s arguments; write: %s %s",
                operands->count < command->operands_min ? "few" : "many", command->name,
                command->operands);
        return US_EXIT_BAD_INPUT;
    }
    cli->catalog.only = cli->options.only;
    return (cli->is_dropped ? us_check_dropped : command->run)(cli);
}

static UsExit dispatch(Cli *cli, const UsStrings *words) {
    UsNearest nearest = {.typed = words->count > 1 ? words->items[1] : ""};
    if (us_same(nearest.typed, "--version")) {
        us_text_add(&cli->page.text, "udonsim " UDONSIM_VERSION "\n");
        return US_EXIT_PASSED;
    }
    if (us_same(nearest.typed, "--help") || us_same(nearest.typed, "-h") ||
        us_same(nearest.typed, "help")) {
        add_overview(&cli->page.text, us_path_name(cli->page.program));
        return US_EXIT_PASSED;
    }
    for (uint32_t i = 0; i < US_COUNT(commands); i++) {
        if (us_same(commands[i].name, nearest.typed)) {
            return run_command(cli, &commands[i], words, 2);
        }
        us_nearest_offer(&nearest, commands[i].name);
    }
    if (us_is_users_path(cli, us_typed_path(cli->arena, nearest.typed))) {
        us_begin_drop(cli);
        return run_command(cli, &commands[COMMAND_CHECK], words, 1);
    }
    if (words->count > 1) {
        us_fail_unknown(&cli->error, "command", &nearest);
    } else if (us_has_own_window()) {
        us_begin_drop(cli);
        us_fail(&cli->error,
                "To check a world, drop its project folder, a scene or a prefab on %s.",
                us_path_name(cli->page.program));
    } else {
        us_fail(&cli->error, "give a command, such as `check`; --help lists them");
    }
    return US_EXIT_BAD_INPUT;
}

static bool print(const UsPage *page, FILE *stream) {
    return us_print(stream, us_text_string(&page->text)) && fflush(stream) == 0;
}

void us_complain(UsArena *arena, const char *message) {
    UsPage complaint = {.text.arena = arena};
    us_page_add(&complaint, US_PLAIN, "%s", message);
    us_page_end_line(&complaint);
    print(&complaint, stderr);
}

int us_main(int argc, char **argv, const UsModel *const *models, uint32_t model_count) {
    const char *no_colour = getenv("NO_COLOR");
    UsArena arena = {0};
    const UsStrings words = us_begin_process(&arena, argc, argv);
    for (uint32_t i = 1; US_ON_WINDOWS && i < words.count; i++) {
        words.items[i] = us_read_windows_word(&arena, words.items[i]);
    }
    Cli cli = {.arena = &arena,
               .catalog = {.models = models, .model_count = model_count},
               .page = {.text.arena = &arena,
                        .has_colour =
                            us_is_terminal(stdout) && (no_colour == NULL || no_colour[0] == '\0'),
                        .program = words.items[0]}};
    UsExit code = dispatch(&cli, &words);
    if (!print(&cli.page, stdout)) {
        code = US_EXIT_BAD_INPUT;
        us_fail(&cli.error, "cannot write the output: %s", strerror(errno));
    }
    if (code == US_EXIT_BAD_INPUT) {
        us_complain(&arena, cli.error.message);
    }
    if (cli.is_dropped) {
        us_end_drop(&arena, code == US_EXIT_BAD_INPUT || cli.options.help ? NULL : cli.options.out);
    }
    us_catalog_free(&cli.catalog);
    us_arena_free(&arena);
    return (int)code;
}
