// A thread that holds a command to its time. The command stops itself at its own deadlines where it
// can; the timekeeper abandons the runs that outlast them, and ends the process if even that does
// not help, as in a long load. After an interrupt it does both within two seconds.
#ifndef CLI_TIMEKEEPER_H
#define CLI_TIMEKEEPER_H

#include "reports/results/results.h"

#include <stdatomic.h>

typedef struct Timekeeper {
    void (*work)(void *context);
    // Called on the timekeeper's thread, while `work` is still running but is not writing files.
    // The process then ends with the code that it returns.
    UsExit (*give_up)(void *context);
    void *context;

    atomic_bool is_locked; // Guards the rest. Times are by the wall clock, and 0 is never.
    int64_t abandon_at_us;
    int64_t give_up_at_us;
    bool is_done;
    const char *saved_json; // The results that are on disk; null if none are yet.
    UsExit saved_code;
} Timekeeper;

// Runs `work` on the caller's thread.
void us_keep_time(Timekeeper *keeper);
// Lets runs be made again, and abandons them at that time. Call it only while none is under way.
void us_allow_runs_until(Timekeeper *keeper, int64_t abandon_at_us);
void us_give_up_at(Timekeeper *keeper, int64_t give_up_at_us);

// Files are written between these two, so that the process never ends with a part of them.
void us_lock_timekeeper(Timekeeper *keeper);
void us_unlock_timekeeper(Timekeeper *keeper);

#endif
