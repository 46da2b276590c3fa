// What `check`, `fuzz` and `report` leave in the output folder, and print.
#include "cli/commands.h"
#include "cli/file_set.h"
#include "fuzz/routes.h"
#include "reports/documents/documents.h"

#include <udonsim/file.h>
#include <udonsim/out_folder.h>

#include <string.h>

enum {
    MARKDOWN_BYTES_MAX = 1024 * 1024
};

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

static bool can_write_out(Cli *cli) {
    static const char *const names[] = {"results.json", "report.html",   "report.md",
                                        "junit.xml",    "results.sarif", US_ROUTES_FILE};
    for (uint32_t i = 0; i < US_COUNT(names); i++) {
        if (!us_may_replace(cli->arena, out_path(cli, names[i]), &cli->error)) {
            return false;
        }
    }
    // The default folder can be a link into Assets.
    if (!us_may_write_at(cli->arena, "--out", cli->options.out, &cli->error)) {
        return false;
    }
    const char *probe = out_path(cli, ".writable");
    const bool is_writable = us_write_file(probe, "\n", 1, &cli->error);
    us_remove_file(probe);
    return is_writable;
}

bool us_prepare_output(Cli *cli) {
    const char *known = cli->options.known;
    if ((known != NULL && !us_read_saved_results(cli, known, &cli->known)) || !can_write_out(cli)) {
        return false;
    }
    if (known != NULL && us_are_same_results(cli->arena, known, cli->options.out)) {
        us_complain(cli->arena, "warning: --known names the results that this run replaces, so the "
                                "next run will accept whatever this one finds; give another --out");
    }
    return true;
}

static void add_file(Cli *cli, FileSet *set, const char *path, const char *text) {
    US_PUSH(cli->arena, set->files, ((OutFile){path, text}));
}

static void add_figures(Cli *cli, FileSet *set, const UsReport *report) {
    for (uint32_t i = 0; i < report->figures.count; i++) {
        const UsFigure *figure = &report->figures.items[i];
        add_file(cli, set, figure->finding->path, figure->finding->text);
        if (figure->file != NULL) {
            add_file(cli, set, out_path(cli, figure->file), figure->diagram.file);
        }
    }
}

// The diagrams that the earlier report.md shows go with it.
static void add_obsolete_diagrams(Cli *cli, FileSet *set) {
    UsStrings names = {0};
    UsError error;
    size_t size = 0;
    const char *earlier =
        us_read_file(cli->arena, out_path(cli, "report.md"), MARKDOWN_BYTES_MAX, &size, &error);
    if (earlier == NULL || !us_list_folder(cli->arena, out_path(cli, "diagrams"), &names, &error)) {
        return;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        const char *file = us_format(cli->arena, "diagrams/%s", names.items[i]);
        if (strstr(earlier, us_format(cli->arena, "](%s)", file)) != NULL &&
            us_may_replace(cli->arena, out_path(cli, file), &error)) {
            US_PUSH(cli->arena, set->obsolete, out_path(cli, file));
        }
    }
}

// Witnesses are otherwise never removed, since someone may have been told of them.
static void track_interim_files(Cli *cli, FileSet *set) {
    for (uint32_t i = 0; i < cli->interim_files.count; i++) {
        US_PUSH(cli->arena, set->obsolete, cli->interim_files.items[i]);
    }
    for (uint32_t i = 0; i < set->files.count; i++) {
        if (!us_file_info(set->files.items[i].path).exists) {
            US_PUSH(cli->arena, cli->interim_files, set->files.items[i].path);
        }
    }
}

static bool write_set(Cli *cli, const FileSet *set, const UsResults *results, const char *json) {
    Timekeeper *keeper = cli->keeper;
    if (keeper == NULL) {
        return us_write_file_set(set, &cli->error);
    }
    us_lock_timekeeper(keeper);
    const bool written = us_write_file_set(set, &cli->error);
    if (written) {
        keeper->saved_json = json;
        keeper->saved_code = us_exit_code(results);
    }
    us_unlock_timekeeper(keeper);
    return written;
}

// Returns results.json, or null. With no catalog, the reports have no diagrams.
static const char *save(Cli *cli, UsResults *results, UsCatalog *catalog) {
    UsReport report = {.arena = cli->arena,
                       .results = results,
                       .program = cli->page.program,
                       .folder = cli->options.out};
    FileSet set = {.folder = cli->options.out};
    if (!us_make_folder(out_path(cli, "witnesses"), &cli->error)) {
        return NULL;
    }
    results->strict |= cli->options.strict;
    us_accept_known(cli->arena, results, &cli->known);
    us_conclude(cli->arena, results);
    us_place_witnesses(cli->arena, results, out_path(cli, "witnesses"));
    us_draw_figures(&report, catalog);
    const char *json = us_results_json(cli->arena, results, cli->options.out);
    add_figures(cli, &set, &report);
    track_interim_files(cli, &set);
    add_obsolete_diagrams(cli, &set);
    if (cli->routes != NULL) {
        add_file(cli, &set, out_path(cli, US_ROUTES_FILE), cli->routes);
    }
    add_file(cli, &set, out_path(cli, "report.html"), us_report_html(&report));
    add_file(cli, &set, out_path(cli, "report.md"), us_report_markdown(&report));
    add_file(cli, &set, out_path(cli, "junit.xml"), us_report_junit(&report));
    add_file(cli, &set, out_path(cli, "results.sarif"), us_report_sarif(&report));
    add_file(cli, &set, out_path(cli, "results.json"), json);
    return write_set(cli, &set, results, json) ? json : NULL;
}

bool us_save_checkpoint(Cli *cli, UsResults *results) {
    return save(cli, results, NULL) != NULL;
}

UsExit us_publish(Cli *cli, UsResults *results) {
    us_learn_known_keys(cli, results);
    const char *json = save(cli, results, &cli->catalog);
    if (json == NULL) {
        return US_EXIT_BAD_INPUT;
    }
    if (cli->options.json) {
        us_text_add(&cli->page.text, json);
    } else {
        us_page_add_results(&cli->page, results, cli->options.out, cli->options.verbose);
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
