// All that udonsim asks of the operating system beyond standard C. A run uses none of it,
// except to learn that it has been abandoned.
#ifndef UDONSIM_SYSTEM_H
#define UDONSIM_SYSTEM_H

#include <udonsim/error.h>

#include <stdio.h>

typedef struct UsFileInfo {
    bool exists;
    bool is_folder;
    bool is_regular;
    bool is_link; // The other fields describe what a link points to.
    uint64_t size;
    int64_t modified_s;
} UsFileInfo;

typedef US_LIST(const char *) UsStrings;

UsFileInfo us_file_info(const char *path);
// The names in a folder, without "." and "..", in byte order.
bool us_list_folder(UsArena *arena, const char *path, UsStrings *names, UsError *error);
bool us_make_folder(const char *path, UsError *error);      // With its parents.
const char *us_real_path(UsArena *arena, const char *path); // Null if it does not exist.
const char *us_program_path(UsArena *arena);                // Null if unknown.
uint64_t us_process_id(void);
// Waits until no other process holds the folder, and holds it until it is released or this process
// ends. Where the file system has no locks, it returns at once.
int64_t us_hold_folder(const char *path);
void us_release_folder(int64_t hold);

int64_t us_wall_clock_us(void); // Monotonic.
void us_sleep_us(int64_t duration_us);
uint32_t us_core_count(void);
bool us_is_terminal(FILE *stream);

// Runs `work(context, i)` for each i below `count`, side by side; 0 runs on the caller's thread.
void us_run_threads(uint32_t count, void (*work)(void *context, uint32_t index), void *context);

// After this, Ctrl-C and SIGTERM raise a flag; another, over a second later, ends the process.
void us_catch_interrupts(void);
bool us_interrupted(void);
int64_t us_time_since_interrupt_us(void); // 0 if there has been none.

// Makes every run on every thread end early, with an outcome marked as abandoned, until
// us_resume_runs(). Whatever can loop for long within a run polls us_runs_are_abandoned().
void us_abandon_runs(void);
void us_resume_runs(void); // Only while no run is under way.
bool us_runs_are_abandoned(void);

// Starts the program argv[0], with its output in the file `log_path`.
bool us_start_program(const char *const *argv, const char *log_path, int64_t *child,
                      UsError *error);
// Whether it has ended; `*status` is then its exit code, or 128 plus a signal's number.
bool us_program_ended(int64_t child, int32_t *status);
void us_interrupt_program(int64_t child);

#endif
