// What `check`, `fuzz` and `report` leave in the output folder, and print.
#include "cli/commands.h"
#include "reports/documents/documents.h"

#include <udonsim/file.h>

#include <string.h>

static const char *out_path(const Cli *cli, const char *name) {
    return us_path_join(cli->arena, cli->options.out, name);
}

// A folder's results file, or the file itself.
static const char *results_path(UsArena *arena, const char *folder) {
    return us_file_info(folder).is_regular ? folder : us_path_join(arena, folder, "results.json");
}

bool us_read_saved_results(Cli *cli, const char *folder, UsResults *results) {
    return us_read_results(cli->arena, results_path(cli->arena, folder), results, &cli->error);
}

bool us_are_same_results(UsArena *arena, const char *a, const char *b) {
    a = us_real_path(arena, results_path(arena, a));
    b = us_real_path(arena, results_path(arena, b));
    return a != NULL && b != NULL && us_same(a, b);
}

bool us_prepare_output(Cli *cli) {
    const char *known = cli->options.known;
    const char *probe = out_path(cli, ".writable");
    if ((known != NULL && !us_read_saved_results(cli, known, &cli->known)) ||
        !us_write_file(probe, "\n", 1, &cli->error)) {
        return false;
    }
    remove(probe);
    if (known != NULL && us_are_same_results(cli->arena, known, cli->options.out)) {
        us_complain(cli->arena, "warning: --known names the results that this run replaces, so the "
                                "next run will accept whatever this one finds; give another --out");
    }
    return true;
}

static bool write_out(Cli *cli, const char *name, const char *text) {
    return us_write_file(out_path(cli, name), text, strlen(text), &cli->error);
}

static bool write_reports(Cli *cli, const UsResults *results) {
    UsReport report = {.arena = cli->arena, .results = results, .program = cli->page.program};
    bool written = true;
    us_draw_figures(&report, &cli->catalog);
    for (uint32_t i = 0; written && i < report.figures.count; i++) {
        const UsFigure *figure = &report.figures.items[i];
        written = figure->file == NULL || write_out(cli, figure->file, figure->diagram.file);
    }
    return written && write_out(cli, "report.html", us_report_html(&report)) &&
           write_out(cli, "report.md", us_report_markdown(&report)) &&
           write_out(cli, "junit.xml", us_report_junit(&report));
}

UsExit us_publish(Cli *cli, UsResults *results) {
    results->strict |= cli->options.strict;
    us_accept_known(results, &cli->known);
    us_conclude(cli->arena, results);
    if (!us_save_witnesses(cli->arena, results, out_path(cli, "witnesses"), &cli->error)) {
        return US_EXIT_BAD_INPUT;
    }
    const char *json = us_results_json(cli->arena, results, cli->options.out);
    if (!write_out(cli, "results.json", json) || !write_reports(cli, results)) {
        return US_EXIT_BAD_INPUT;
    }
    if (cli->options.json) {
        us_text_add(&cli->page.text, json);
    } else {
        us_page_add_results(&cli->page, results);
        us_page_add(&cli->page, US_PLAIN, "Report: %s", out_path(cli, "report.html"));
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
