// The one file that calls Windows. Paths cross over in two places: native() on the way out, whose
// form has no limit on length, and portable() on the way in.
#define WIN32_LEAN_AND_MEAN
#include "sim/support/host.h"

#include <udonsim/file.h>

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <signal.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h> // It needs windows.h before it.

#define SHARED_WITH_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define SECONDS_FROM_1601_TO_1970 INT64_C(11644473600)

enum {
    PATH_UNITS_MAX = 32768,
    RENAME_TRIES = 20
};

typedef struct WidePath {
    wchar_t units[PATH_UNITS_MAX];
} WidePath;

static wchar_t *wide(UsArena *arena, const char *text) {
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *units = US_NEW(arena, wchar_t, count + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, units, count);
    return units;
}

static char *narrow(UsArena *arena, const wchar_t *units) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, units, -1, NULL, 0, NULL, NULL);
    char *text = US_NEW(arena, char, size + 1);
    WideCharToMultiByte(CP_UTF8, 0, units, -1, text, size, NULL, NULL);
    return text;
}

// \\?\C:\a, \\?\UNC\server\a, or a device such as \\.\NUL. Empty, which names nothing, on failure.
static const wchar_t *native(WidePath *buffer, const char *path) {
    WidePath typed;
    wchar_t *full = buffer->units + 8;
    const DWORD room = PATH_UNITS_MAX - 8;
    const DWORD length = MultiByteToWideChar(CP_UTF8, 0, path, -1, typed.units, PATH_UNITS_MAX) > 0
                             ? GetFullPathNameW(typed.units, room, full, NULL)
                             : 0;
    if (length == 0 || length >= room) {
        return L"";
    }
    if (full[0] != L'\\') {
        return wmemcpy(full - 4, L"\\\\?\\", 4);
    }
    return wcsncmp(full, L"\\\\.\\", 4) == 0 ? full : wmemcpy(full - 6, L"\\\\?\\UNC", 7);
}

static const char *portable(UsArena *arena, const wchar_t *path) {
    return us_path_from_windows(arena, narrow(arena, path));
}

static bool with_errno(BOOL has_succeeded) {
    switch (has_succeeded ? ERROR_SUCCESS : GetLastError()) {
    case ERROR_SUCCESS: break;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: errno = ENOENT; break;
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: errno = EACCES; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    case ERROR_DIRECTORY: errno = ENOTDIR; break;
    case ERROR_INVALID_NAME: errno = EINVAL; break;
    default: errno = EIO;
    }
    return has_succeeded;
}

// To ask about a file or folder, through any link, without reading it.
static HANDLE open_to_ask(const wchar_t *path) {
    return CreateFileW(path, 0, SHARED_WITH_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                       NULL);
}

// OneDrive's files are reparse points too, so only the tag tells.
static bool is_link(const wchar_t *path) {
    WIN32_FIND_DATAW entry;
    const HANDLE search = FindFirstFileW(path, &entry);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

static UsFileInfo describe(DWORD attributes, DWORD size_high, DWORD size_low, FILETIME modified) {
    const bool is_folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    const int64_t ticks = (int64_t)modified.dwHighDateTime << 32 | modified.dwLowDateTime;
    return (UsFileInfo){.exists = true,
                        .is_folder = is_folder,
                        .is_regular = !is_folder,
                        .size = (uint64_t)size_high << 32 | size_low,
                        .modified_s = ticks / 10000000 - SECONDS_FROM_1601_TO_1970};
}

static UsFileInfo describe_target(const wchar_t *link) {
    BY_HANDLE_FILE_INFORMATION file;
    UsFileInfo info = {0};
    const HANDLE handle = open_to_ask(link);
    if (handle != INVALID_HANDLE_VALUE && GetFileInformationByHandle(handle, &file)) {
        info = describe(file.dwFileAttributes, file.nFileSizeHigh, file.nFileSizeLow,
                        file.ftLastWriteTime);
        info.is_link = true;
    }
    CloseHandle(handle);
    return info;
}

UsFileInfo us_file_info(const char *path) {
    WidePath buffer;
    WIN32_FILE_ATTRIBUTE_DATA file;
    const wchar_t *name = native(&buffer, path);
    if (us_same(path, US_STANDARD_INPUT) || wcsncmp(name, L"\\\\.\\", 4) == 0) {
        return (UsFileInfo){.exists = true};
    }
    if (!GetFileAttributesExW(name, GetFileExInfoStandard, &file)) {
        return (UsFileInfo){0};
    }
    return (file.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && is_link(name)
               ? describe_target(name)
               : describe(file.dwFileAttributes, file.nFileSizeHigh, file.nFileSizeLow,
                          file.ftLastWriteTime);
}

FILE *us_open_file(const char *path, const char *mode) {
    WidePath buffer;
    wchar_t wide_mode[8] = {0};
    MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, US_COUNT(wide_mode) - 1);
    if (us_same(path, US_STANDARD_INPUT)) {
        return _fdopen(_dup(_fileno(stdin)), mode);
    }
    FILE *file = _wfopen(native(&buffer, path), wide_mode);
    if (file == NULL && errno == EACCES) {
        errno = us_file_info(path).is_folder ? EISDIR : EACCES;
    }
    return file;
}

// A virus scanner holds a new file for a moment, and then nobody can rename it.
bool us_rename_file(const char *from, const char *to) {
    WidePath buffers[2];
    const wchar_t *old_name = native(&buffers[0], from);
    const wchar_t *new_name = native(&buffers[1], to);
    for (uint32_t tries = 1;; tries++) {
        const bool moved = with_errno(MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING));
        if (moved || errno != EACCES || tries == RENAME_TRIES) {
            return moved;
        }
        Sleep(50);
    }
}

bool us_remove_file(const char *path) {
    WidePath buffer;
    return with_errno(DeleteFileW(native(&buffer, path)));
}

bool us_host_read_folder(UsArena *arena, const char *path, UsStrings *names) {
    WidePath buffer;
    WIN32_FIND_DATAW entry;
    const HANDLE search = FindFirstFileW(native(&buffer, us_path_join(arena, path, "*")), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return with_errno(GetLastError() == ERROR_FILE_NOT_FOUND); // An empty drive has no ".".
    }
    do {
        US_PUSH(arena, *names, narrow(arena, entry.cFileName));
    } while (FindNextFileW(search, &entry));
    const bool is_whole = with_errno(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return is_whole;
}

bool us_host_make_folder(const char *path) {
    WidePath buffer;
    return with_errno(CreateDirectoryW(native(&buffer, path), NULL));
}

// It has the case that the disk has. Some RAM disks and shares cannot say, and have no links.
const char *us_real_path(UsArena *arena, const char *path) {
    WidePath buffer;
    WidePath real;
    const wchar_t *name = native(&buffer, path);
    const HANDLE handle = open_to_ask(name);
    if (handle == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    const DWORD length = GetFinalPathNameByHandleW(handle, real.units, PATH_UNITS_MAX, 0);
    CloseHandle(handle);
    return portable(arena, length > 0 && length < PATH_UNITS_MAX ? real.units : name);
}

const char *us_program_path(UsArena *arena) {
    WidePath path;
    return GetModuleFileNameW(NULL, path.units, PATH_UNITS_MAX) > 0 ? portable(arena, path.units)
                                                                    : NULL;
}

uint64_t us_process_id(void) {
    return GetCurrentProcessId();
}

int64_t us_hold_folder(const char *path) {
    UsArena arena = {0};
    const char *real = us_real_path(&arena, path);
    const uint64_t key = real != NULL ? us_hash_bytes(real, strlen(real)) : 0;
    const HANDLE mutex = CreateMutexA(NULL, FALSE, us_format(&arena, "udonsim-%" PRIx64, key));
    us_arena_free(&arena);
    if (mutex != NULL) {
        WaitForSingleObject(mutex, INFINITE);
    }
    return (intptr_t)mutex;
}

void us_release_folder(int64_t hold) {
    if (hold != 0) {
        ReleaseMutex((HANDLE)hold);
        CloseHandle((HANDLE)hold);
    }
}

void *us_reserve_memory(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_READWRITE);
}

bool us_commit_memory(void *reserved, size_t size) {
    return VirtualAlloc(reserved, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void us_release_memory(void *reserved) {
    VirtualFree(reserved, 0, MEM_RELEASE);
}

int64_t us_wall_clock_us(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return now.QuadPart / rate.QuadPart * 1000000 +
           now.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart;
}

void us_sleep_us(int64_t duration_us) {
    Sleep((DWORD)((duration_us + 999) / 1000));
}

uint32_t us_core_count(void) {
    const DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 0 ? count : 1;
}

static DWORD WINAPI run_thread(void *argument) {
    const HostThread *thread = argument;
    thread->work(thread->context, thread->index);
    return 0;
}

// Its stack is as large as the main thread's, which the linker sets.
void us_host_start_thread(UsArena *arena, HostThread *thread) {
    (void)arena;
    thread->handle = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
}

void us_host_join_thread(const HostThread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

static BOOL WINAPI take_interrupt(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        return FALSE;
    }
    us_note_interrupt(SIGINT);
    return TRUE;
}

void us_catch_interrupts(void) {
    SetConsoleCtrlHandler(take_interrupt, TRUE);
}

// Null if the stream is not a console.
static HANDLE console_of(FILE *stream, DWORD *mode) {
    const HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    return GetConsoleMode(handle, mode) ? handle : NULL;
}

// A console is given UTF-16, since changing its code page would clear it, and outlast us.
bool us_print(FILE *stream, const char *text) {
    DWORD mode = 0;
    const HANDLE console = console_of(stream, &mode);
    if (console == NULL) {
        return fputs(text, stream) >= 0;
    }
    UsArena arena = {0};
    const wchar_t *units = wide(&arena, text);
    DWORD written = 0;
    const bool is_written =
        with_errno(WriteConsoleW(console, units, (DWORD)wcslen(units), &written, NULL));
    us_arena_free(&arena);
    return is_written;
}

// A console takes colours only once it has been asked to.
bool us_is_terminal(FILE *stream) {
    DWORD mode = 0;
    const HANDLE console = console_of(stream, &mode);
    return console != NULL && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool us_has_own_window(void) {
    DWORD processes[2];
    DWORD mode = 0;
    return console_of(stdin, &mode) != NULL && GetConsoleProcessList(processes, 2) == 1;
}

bool us_open_page(const char *path) {
    UsArena arena = {0};
    const char *real = us_real_path(&arena, path);
    const bool is_open =
        real != NULL &&
        (intptr_t)ShellExecuteW(NULL, NULL, wide(&arena, us_path_for_windows(&arena, real)), NULL,
                                NULL, SW_SHOWNORMAL) > 32;
    us_arena_free(&arena);
    return is_open;
}

// PowerShell gives every program its full path, so how it was typed is not known.
static const char *name_to_run_by(UsArena *arena) {
    WidePath folders;
    WidePath found;
    const char *path = us_program_path(arena);
    if (path == NULL) {
        return "udonsim";
    }
    const char *name = us_path_name(path);
    const bool is_on_path = GetEnvironmentVariableW(L"PATH", folders.units, PATH_UNITS_MAX) > 0 &&
                            SearchPathW(folders.units, wide(arena, name), NULL, PATH_UNITS_MAX,
                                        found.units, NULL) > 0 &&
                            us_same_word(portable(arena, found.units), path);
    return is_on_path ? name : path;
}

// Left to itself, abort() exits with 3, which means "inconclusive". This is the code on Linux.
static void end_after_abort(int signal_number) {
    (void)signal_number;
    TerminateProcess(GetCurrentProcess(), 134);
}

// main()'s own arguments have been through a code page. CommandLineToArgvW would end the program's
// name at a space even within quotes, if they begin in the middle of it, as in printed commands.
UsStrings us_begin_process(UsArena *arena, int argc, char **argv) {
    (void)argv;
    signal(SIGABRT, end_after_abort);
    setvbuf(stderr, NULL, _IONBF, 0); // Else a file or pipe misses the last words before an abort.
    for (int stream = 0; stream <= 2; stream++) {
        _setmode(stream, _O_BINARY);
    }
    const char *rest = narrow(arena, GetCommandLineW());
    for (bool is_quoted = false; *rest != '\0' && (is_quoted || !strchr(" \t", *rest)); rest++) {
        is_quoted ^= *rest == '"';
    }
    wchar_t **typed = CommandLineToArgvW(wide(arena, us_format(arena, "udonsim%s", rest)), &argc);
    UsStrings words = {0};
    US_PUSH(arena, words, name_to_run_by(arena));
    for (int i = 1; typed != NULL && i < argc; i++) {
        US_PUSH(arena, words, narrow(arena, typed[i]));
    }
    LocalFree(typed);
    return words;
}
