// The one file that calls POSIX.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include <udonsim/system.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static atomic_llong interrupted_at_us; // 0 until then.
static atomic_bool runs_are_abandoned;

UsFileInfo us_file_info(const char *path) {
    struct stat link;
    struct stat file;
    if (lstat(path, &link) != 0 || stat(path, &file) != 0) {
        return (UsFileInfo){0};
    }
    return (UsFileInfo){.exists = true,
                        .is_folder = S_ISDIR(file.st_mode),
                        .is_regular = S_ISREG(file.st_mode),
                        .is_link = S_ISLNK(link.st_mode),
                        .size = (uint64_t)file.st_size,
                        .modified_s = file.st_mtime};
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool us_list_folder(UsArena *arena, const char *path, UsStrings *names, UsError *error) {
    *names = (UsStrings){0};
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return us_fail(error, "%s: cannot read the folder: %s", path, strerror(errno));
    }
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (!us_same(entry->d_name, ".") && !us_same(entry->d_name, "..")) {
            US_PUSH(arena, *names, us_copy_string(arena, entry->d_name));
        }
    }
    closedir(folder);
    if (names->count > 1) {
        qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    }
    return true;
}

bool us_make_folder(const char *path, UsError *error) {
    char part[PATH_MAX];
    for (size_t length = 1; length <= strlen(path); length++) {
        if (path[length] == '/' || path[length] == '\0') {
            snprintf(part, sizeof part, "%.*s", (int)length, path);
            if (mkdir(part, 0777) != 0 && errno != EEXIST) {
                return us_fail(error, "%s: cannot make the folder: %s", path, strerror(errno));
            }
        }
    }
    return us_file_info(path).is_folder || us_fail(error, "%s: is not a folder", path);
}

const char *us_real_path(UsArena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) != NULL ? us_copy_string(arena, real) : NULL;
}

const char *us_program_path(UsArena *arena) {
    return us_real_path(arena, "/proc/self/exe");
}

uint64_t us_process_id(void) {
    return (uint64_t)getpid();
}

int64_t us_hold_folder(const char *path) {
    const int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        flock(folder, LOCK_EX);
    }
    return folder;
}

void us_release_folder(int64_t hold) {
    if (hold >= 0) {
        close((int)hold);
    }
}

int64_t us_wall_clock_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

void us_sleep_us(int64_t duration_us) {
    nanosleep(&(struct timespec){duration_us / 1000000, duration_us % 1000000 * 1000}, NULL);
}

uint32_t us_core_count(void) {
    const int64_t count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

bool us_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) != 0;
}

typedef struct Thread {
    void (*work)(void *context, uint32_t index);
    void *context;
    uint32_t index;
    bool started;
    pthread_t handle;
} Thread;

static void *run_thread(void *argument) {
    const Thread *thread = argument;
    thread->work(thread->context, thread->index);
    return NULL;
}

void us_run_threads(uint32_t count, void (*work)(void *context, uint32_t index), void *context) {
    UsArena arena = {0};
    Thread *threads = US_NEW(&arena, Thread, count);
    for (uint32_t i = 0; i < count; i++) {
        threads[i] = (Thread){.work = work, .context = context, .index = i};
        threads[i].started =
            i > 0 && pthread_create(&threads[i].handle, NULL, run_thread, &threads[i]) == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (threads[i].started) {
            pthread_join(threads[i].handle, NULL);
        } else {
            work(context, i);
        }
    }
    us_arena_free(&arena);
}

// `timeout` and batch systems send their signal twice at once, which is still one request to stop.
static void note_interrupt(int signal_number) {
    const int64_t now_us = us_wall_clock_us();
    if (interrupted_at_us == 0) {
        interrupted_at_us = now_us;
    } else if (now_us - interrupted_at_us > 1000000) {
        _exit(128 + signal_number);
    }
}

void us_catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGXFSZ,
           SIG_IGN); // So that a file over the size limit is a failed write like any other.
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

bool us_start_program(const char *const *argv, const char *log_path, int64_t *child,
                      UsError *error) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 1, log_path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&files, 1, 2);
    pid_t id = 0;
    const int failure = posix_spawn(&id, argv[0], &files, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&files);
    *child = id;
    return failure == 0 || us_fail(error, "%s: cannot run it: %s", argv[0], strerror(failure));
}

bool us_program_ended(int64_t child, int32_t *status) {
    int raw = 0;
    if (waitpid((pid_t)child, &raw, WNOHANG) == 0) {
        return false;
    }
    *status = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return true;
}

void us_interrupt_program(int64_t child) {
    kill((pid_t)child, SIGINT);
}
