// The one file that calls POSIX.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "sim/support/host.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

UsStrings us_begin_process(UsArena *arena, int argc, char **argv) {
    UsStrings words = {0};
    US_PUSH(arena, words, argc > 0 ? argv[0] : "udonsim");
    for (int i = 1; i < argc; i++) {
        US_PUSH(arena, words, argv[i]);
    }
    return words;
}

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

FILE *us_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool us_rename_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool us_remove_file(const char *path) {
    return remove(path) == 0;
}

bool us_host_read_folder(UsArena *arena, const char *path, UsStrings *names) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        US_PUSH(arena, *names, us_copy_string(arena, entry->d_name));
    }
    closedir(folder);
    return true;
}

bool us_host_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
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

// The kernel commits each page as it is first written.
void *us_reserve_memory(size_t size) {
    return malloc(size);
}

bool us_commit_memory(void *reserved, size_t size) {
    (void)reserved;
    (void)size;
    return true;
}

void us_release_memory(void *reserved) {
    free(reserved);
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

bool us_print(FILE *stream, const char *text) {
    return fputs(text, stream) >= 0;
}

bool us_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) != 0;
}

// Whether a terminal closes with its program is the terminal's own setting.
bool us_has_own_window(void) {
    return false;
}

// It is not waited for, since some browsers do not return until they are closed.
bool us_open_page(const char *path) {
    char real[PATH_MAX];
    pid_t id = 0;
    return realpath(path, real) != NULL &&
           posix_spawnp(&id, "xdg-open", NULL, NULL, (char *[]){"xdg-open", real, NULL}, environ) ==
               0;
}

static void *run_thread(void *argument) {
    const HostThread *thread = argument;
    thread->work(thread->context, thread->index);
    return NULL;
}

void us_host_start_thread(UsArena *arena, HostThread *thread) {
    pthread_t *handle = US_NEW(arena, pthread_t, 1);
    thread->handle = pthread_create(handle, NULL, run_thread, thread) == 0 ? handle : NULL;
}

void us_host_join_thread(const HostThread *thread) {
    pthread_join(*(const pthread_t *)thread->handle, NULL);
}

void us_catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = us_note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGXFSZ,
           SIG_IGN); // So that a file over the size limit is a failed write like any other.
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
