// The parts of <udonsim/system.h> that are the same on every system.
#include "sim/support/host.h"

#include <udonsim/file.h>

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_llong interrupted_at_us; // 0 until then.
static atomic_bool runs_are_abandoned;

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool us_list_folder(UsArena *arena, const char *path, UsStrings *names, UsError *error) {
    UsStrings all = {0};
    *names = (UsStrings){0};
    if (!us_host_read_folder(arena, path, &all)) {
        return us_fail(error, "%s: cannot read the folder: %s", path, strerror(errno));
    }
    for (uint32_t i = 0; i < all.count; i++) {
        if (!us_same(all.items[i], ".") && !us_same(all.items[i], "..")) {
            US_PUSH(arena, *names, all.items[i]);
        }
    }
    if (names->count > 1) {
        qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    }
    return true;
}

static bool make_each_folder(UsArena *arena, const char *path) {
    for (size_t length = us_path_root_length(path) + 1; length <= strlen(path); length++) {
        if ((path[length] == '/' || path[length] == '\0') &&
            !us_host_make_folder(us_copy_chars(arena, path, length)) && errno != EEXIST) {
            return false;
        }
    }
    return true;
}

bool us_make_folder(const char *path, UsError *error) {
    UsArena arena = {0};
    const bool is_made = us_file_info(path).is_folder || make_each_folder(&arena, path) ||
                         us_fail(error, "%s: cannot make the folder: %s", path, strerror(errno));
    us_arena_free(&arena);
    return is_made && (us_file_info(path).is_folder || us_fail(error, "%s: is not a folder", path));
}

void us_run_threads(uint32_t count, void (*work)(void *context, uint32_t index), void *context) {
    UsArena arena = {0};
    HostThread *threads = US_NEW(&arena, HostThread, count);
    for (uint32_t i = 1; i < count; i++) {
        threads[i] = (HostThread){.work = work, .context = context, .index = i};
        us_host_start_thread(&arena, &threads[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (threads[i].handle != NULL) {
            us_host_join_thread(&threads[i]);
        } else {
            work(context, i);
        }
    }
    us_arena_free(&arena);
}

// `timeout` and batch systems send their signal twice at once, which is still one request to stop.
void us_note_interrupt(int signal_number) {
    const int64_t now_us = us_wall_clock_us();
    if (interrupted_at_us == 0) {
        interrupted_at_us = now_us;
    } else if (now_us - interrupted_at_us > 1000000) {
        _Exit(128 + signal_number);
    }
}

bool us_interrupted(void) {
    return interrupted_at_us != 0;
}

int64_t us_time_since_interrupt_us(void) {
    return us_interrupted() ? us_wall_clock_us() - interrupted_at_us : 0;
}

void us_abandon_runs(void) {
    runs_are_abandoned = true;
}

void us_resume_runs(void) {
    runs_are_abandoned = false;
}

bool us_runs_are_abandoned(void) {
    return runs_are_abandoned;
}
