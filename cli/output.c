// What `check`, `fuzz` and `report` leave in the output folder, and print.
#include "cli/commands.h"

#include <udonsim/file.h>

#include <string.h>

static const char *out_path(const Cli *cli, const char *name) {
    return us_path_join(cli->arena, cli->options.out, name);
}

bool us_read_saved_results(Cli *cli, const char *folder, UsResults *results) {
    const bool is_file = us_file_info(folder).is_regular;
    const char *path = is_file ? folder : us_path_join(cli->arena, folder, "results.json");
    return us_read_results(cli->arena, path, results, &cli->error);
}

bool us_prepare_output(Cli *cli) {
    const char *known = cli->options.known;
    const char *probe = out_path(cli, ".writable");
    if ((known != NULL && !us_read_saved_results(cli, known, &cli->known)) ||
        !us_write_file(probe, "\n", 1, &cli->error)) {
        return false;
    }
    remove(probe);
    return true;
}

static bool write_out(Cli *cli, const char *name, const char *text) {
    return us_write_file(out_path(cli, name), text, strlen(text), &cli->error);
}

UsExit us_publish(Cli *cli, UsResults *results) {
    results->strict |= cli->options.strict;
    us_accept_known(results, &cli->known);
    us_conclude(cli->arena, results);
    if (!us_save_witnesses(cli->arena, results, out_path(cli, "witnesses"), &cli->error)) {
        return US_EXIT_BAD_INPUT;
    }
    const char *json = us_results_json(cli->arena, results, cli->options.out);
    if (!write_out(cli, "results.json", json)) {
        return US_EXIT_BAD_INPUT;
    }
    if (cli->options.json) {
        us_text_add(&cli->page.text, json);
    } else {
        us_page_add_results(&cli->page, results);
        us_page_add(&cli->page, US_PLAIN, "Results: %s", out_path(cli, "results.json"));
        us_page_end_line(&cli->page);
    }
    return us_exit_code(results);
}

bool us_save_if_asked(Cli *cli, const UsScenario *scenario) {
    const char *path = cli->options.save;
    if (path == NULL) {
        return true;
    }
    const char *folder = us_path_folder(cli->arena, path);
    if (!us_make_folder(folder, &cli->error)) {
        return false;
    }
    const char *text = us_print_scenario(cli->arena, scenario, folder);
    return us_write_file(path, text, strlen(text), &cli->error);
}
