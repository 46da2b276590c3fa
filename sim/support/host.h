// What system.c needs of posix.c or windows.c, beyond their parts of <udonsim/system.h>.
#ifndef SIM_SUPPORT_HOST_H
#define SIM_SUPPORT_HOST_H

#include <udonsim/system.h>

typedef struct HostThread {
    void (*work)(void *context, uint32_t index);
    void *context;
    uint32_t index;
    void *handle; // Null unless it has been started.
} HostThread;

// These two set errno if they fail.
bool us_host_read_folder(UsArena *arena, const char *path, UsStrings *names); // In any order.
bool us_host_make_folder(const char *path);

void us_host_start_thread(UsArena *arena, HostThread *thread);
void us_host_join_thread(const HostThread *thread);

// The other way about: the host calls this, from a signal handler or a thread of its own.
void us_note_interrupt(int signal_number);

#endif
