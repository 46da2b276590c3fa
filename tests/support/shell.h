// Runs udonsim as a user would: through a shell, in a scratch folder of the test's own.
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include <udonsim/file.h>

#include <criterion/criterion.h>
#include <string.h>

static UsArena shell_arena;

typedef struct Ran {
    int32_t code;
    const char *out;
    const char *err;
} Ran;

static inline const char *scratch_path(const char *name) {
    return us_format(&shell_arena, BINARY_DIR "/scratch/%s/%s/%s", criterion_current_suite->name,
                     criterion_current_test->name, name);
}

static inline const char *read_scratch(const char *name) {
    size_t size = 0;
    UsError error;
    const char *text = us_read_file(&shell_arena, scratch_path(name), 1 << 26, &size, &error);
    cr_assert(text != NULL, "%s", error.message);
    return text;
}

static inline int32_t run_in_shell(const char *script) {
    int64_t child = 0;
    int32_t status = 0;
    UsError error;
    cr_assert(us_start_program((const char *[]){"/bin/bash", "-c", script, NULL}, "/dev/null",
                               &child, &error));
    while (!us_program_ended(child, &status)) {
        us_sleep_us(2000);
    }
    return status;
}

// `udonsim` is on the path, and $SOURCE is the checkout.
static inline Ran shell(const char *command) {
    static bool is_prepared;
    const char *folder = scratch_path("");
    if (!is_prepared) {
        run_in_shell(us_format(&shell_arena, "rm -rf '%s'; mkdir -p '%s'", folder, folder));
        is_prepared = true;
    }
    const int32_t code = run_in_shell(us_format(&shell_arena,
                                                "cd '%s' && export PATH='" BINARY_DIR
                                                "':$PATH SOURCE='" SOURCE_DIR "' && "
                                                "(%s\n) >.out 2>.err </dev/null",
                                                folder, command));
    return (Ran){code, read_scratch(".out"), read_scratch(".err")};
}

// The command exits with `code`, and says `words` on one stream or the other.
static inline Ran expect_shell(const char *command, int32_t code, const char *words) {
    const Ran ran = shell(command);
    cr_expect(ran.code == code && (strstr(ran.out, words) || strstr(ran.err, words)),
              "%s\nexited %d, not %d with \"%s\":\n%.2000s%s", command, ran.code, code, words,
              ran.out, ran.err);
    return ran;
}

#endif
