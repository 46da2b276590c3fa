// All that udonsim asks of the operating system beyond standard C. A run uses none of it, except
// for memory, and to learn that it has been abandoned.
//
// On every system, text is UTF-8 and the parts of a path are separated by '/'.
#ifndef UDONSIM_SYSTEM_H
#define UDONSIM_SYSTEM_H

#include <udonsim/error.h>

#include <stdio.h>

#ifdef _WIN32
#define US_ON_WINDOWS true
#else
#define US_ON_WINDOWS false
#endif

#define US_STANDARD_INPUT "/dev/stdin" // A path that us_open_file() takes on every system.

typedef struct UsFileInfo {
    bool exists;
    bool is_folder;
    bool is_regular;
    bool is_link; // The other fields describe what a link points to.
    uint64_t size;
    int64_t modified_s;
} UsFileInfo;

typedef US_LIST(const char *) UsStrings;

// Readies the standard streams, and returns the command line. Its first word is a name or path
// that runs this program.
UsStrings us_begin_process(UsArena *arena, int argc, char **argv);

UsFileInfo us_file_info(const char *path);
// These three set errno if they fail. Standard C's own do not take every path on Windows.
FILE *us_open_file(const char *path, const char *mode);
bool us_rename_file(const char *from, const char *to); // Replaces any file that is there.
bool us_remove_file(const char *path);
// The names in a folder, without "." and "..", in byte order.
bool us_list_folder(UsArena *arena, const char *path, UsStrings *names, UsError *error);
bool us_make_folder(const char *path, UsError *error);      // With its parents.
const char *us_real_path(UsArena *arena, const char *path); // Null if it does not exist.
const char *us_program_path(UsArena *arena);                // Null if unknown.
uint64_t us_process_id(void);
// Waits until no other process holds the folder, and holds it until this thread releases it or the
// process ends. Where the file system has no locks, it returns at once.
int64_t us_hold_folder(const char *path);
void us_release_folder(int64_t hold);

// Addresses that cost nothing until they are committed, which they must be before they are used.
void *us_reserve_memory(size_t size);               // Null if there are none.
bool us_commit_memory(void *reserved, size_t size); // The first `size` bytes.
void us_release_memory(void *reserved);

int64_t us_wall_clock_us(void); // Monotonic.
void us_sleep_us(int64_t duration_us);
uint32_t us_core_count(void);

bool us_print(FILE *stream, const char *text); // To standard output or error.
bool us_is_terminal(FILE *stream);             // One that takes colours.
bool us_has_own_window(void);        // One that was opened for this process, and closes with it.
bool us_open_page(const char *path); // In the user's browser. The file must exist.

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

#ifndef _WIN32
// Starts the program argv[0], with its output in the file `log_path`.
bool us_start_program(const char *const *argv, const char *log_path, int64_t *child,
                      UsError *error);
// Whether it has ended; `*status` is then its exit code, or 128 plus a signal's number.
bool us_program_ended(int64_t child, int32_t *status);
void us_interrupt_program(int64_t child);
#endif

#endif
