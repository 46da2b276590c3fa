// `udonsim PATH...`, which is what dropping files on the program runs: a check whose report opens
// by itself, in a window that stays until it has been read.
//
// The current folder is then nobody's choice. So the paths are made absolute, which lets the
// printed commands be pasted anywhere, and the results go to the project.
#include "cli/commands.h"

#include <udonsim/file.h>
#include <udonsim/out_folder.h>

#include <signal.h>
#include <string.h>

// Links are kept where they can be, since a linked folder belongs to the project that it is in.
static const char *absolute(UsArena *arena, const char *path) {
    const bool has_dots = us_same(path, ".") || strstr(path, "..") != NULL;
    const char *real = us_real_path(arena, has_dots ? path : ".");
    return real == NULL ? path : has_dots ? real : us_path_join(arena, real, path);
}

// Where there is no project, as in a package by itself, Unity ignores a name that ends in '~'.
static void choose_out(Cli *cli, const char *path) {
    const char *project = us_project_above(cli->arena, path);
    const char *folder = project != NULL                ? project
                         : us_file_info(path).is_folder ? path
                                                        : us_path_folder(cli->arena, path);
    cli->options.out = us_path_join(cli->arena, folder, project != NULL ? "out" : "out~");
}

UsExit us_check_dropped(Cli *cli) {
    UsStrings *operands = &cli->options.operands;
    for (uint32_t i = 0; i < operands->count; i++) {
        if (us_is_users_path(cli, operands->items[i])) {
            operands->items[i] = absolute(cli->arena, operands->items[i]);
        }
    }
    if (!cli->options.has_out) {
        choose_out(cli, operands->items[0]);
    }
    return us_check_command(cli);
}

static void wait_for_reader(void) {
    if (us_has_own_window()) {
        us_print(stderr, "\nPress Enter to close this window.\n");
        fflush(stderr);
        getchar();
    }
}

#ifdef _WIN32
static void (*end_after_abort)(int);

// So that a failed assertion, or "out of memory", can be read too. Windows forgets a handler as it
// calls it, and other threads are likely to fail next.
static void wait_after_abort(int signal_number) {
    static atomic_bool is_waiting;
    signal(signal_number, wait_after_abort);
    while (atomic_exchange(&is_waiting, true)) {
        us_sleep_us(US_SECOND);
    }
    wait_for_reader();
    end_after_abort(signal_number);
}
#endif

void us_begin_drop(Cli *cli) {
    cli->is_dropped = true;
#ifdef _WIN32
    end_after_abort = signal(SIGABRT, wait_after_abort);
#endif
}

void us_end_drop(UsArena *arena, const char *out) {
    const char *report = out != NULL ? us_path_join(arena, out, "report.html") : NULL;
    if (report != NULL && !us_open_page(report)) {
        us_complain(arena, "No browser would open the report, so open it yourself.");
    }
    wait_for_reader();
}
