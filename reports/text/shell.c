// Words of a command that a reader will paste: into a POSIX shell, or on Windows into either of cmd
// and PowerShell. Whatever a word holds, it arrives as that text and does nothing else.
//
// Double quotes are the only ones that cmd and PowerShell share, and each still acts on a few
// characters within them. Those are written as <U+0024>, which udonsim reads back. No path on
// Windows has a '<', so none is misread.
#include "reports/text/text.h"

#include <udonsim/file.h>

#include <stdlib.h>
#include <string.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/.:"
#define ESCAPE "<U+"

enum {
    ESCAPE_DIGITS = 4
};

static bool is_made_of(const char *word, const char *characters) {
    return word[0] != '\0' && word[strspn(word, characters)] == '\0';
}

static const char *posix_word(UsArena *arena, const char *word) {
    if (is_made_of(word, PLAIN "=,@%")) {
        return word;
    }
    UsText text = {.arena = arena};
    us_text_add_char(&text, '\'');
    for (const char *c = word; *c != '\0'; c++) {
        us_text_add_chars(&text, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
    }
    us_text_add_char(&text, '\'');
    return text.chars;
}

// The code of the character at `c` if double quotes do not keep it as it is, or else 0. PowerShell
// takes curly quotes for straight ones.
static uint32_t unquotable(const char *c) {
    const uint8_t *bytes = (const uint8_t *)c;
    if (bytes[0] == 0xe2 && bytes[1] == 0x80 && bytes[2] >= 0x9c && bytes[2] <= 0x9e) {
        return 0x2000U + (bytes[2] & 0x3fU);
    }
    const bool is_active = bytes[0] < 0x20 || bytes[0] == 0x7f || strchr("\"$`%!", *c) != NULL ||
                           us_same(c, "\\") || us_starts_with(c, ESCAPE);
    return is_active ? bytes[0] : 0;
}

const char *us_windows_word(UsArena *arena, const char *word) {
    // PowerShell cuts -a.b in two.
    if (is_made_of(word, PLAIN "=") && (word[0] != '-' || strpbrk(word, ".:") == NULL)) {
        return word;
    }
    UsText text = {.arena = arena};
    us_text_add_char(&text, '"');
    for (const char *c = word; *c != '\0'; c += unquotable(c) > 0x7f ? 3 : 1) {
        if (unquotable(c) != 0) {
            us_text_format(&text, ESCAPE "%0*X>", ESCAPE_DIGITS, unquotable(c));
        } else {
            us_text_add_char(&text, *c);
        }
    }
    us_text_add_char(&text, '"');
    return text.chars;
}

const char *us_read_windows_word(UsArena *arena, const char *word) {
    UsText text = {.arena = arena};
    while (*word != '\0') {
        const char *digits = us_starts_with(word, ESCAPE) ? word + strlen(ESCAPE) : "";
        const bool is_escape =
            strspn(digits, "0123456789ABCDEF") == ESCAPE_DIGITS && digits[ESCAPE_DIGITS] == '>';
        const uint32_t code = is_escape ? (uint32_t)strtoul(digits, NULL, 16) : 0;
        if (code != 0) {
            us_text_add_code_point(&text, code);
            word = digits + ESCAPE_DIGITS + 1;
        } else {
            us_text_add_char(&text, *word++);
        }
    }
    return us_text_string(&text);
}

// PowerShell takes a first word that begins with a quote for text, so the quote comes after the
// root. A path that cannot be quoted gives way to the bare name, which needs the program on PATH.
const char *us_windows_program(UsArena *arena, const char *program) {
    const size_t root =
        program[0] != '\0' && program[1] == ':' ? strlen("C:/") : strspn(program, "/");
    const char *path = us_path_for_windows(arena, program);
    if (is_made_of(path, PLAIN "\\")) {
        return path;
    }
    const char *rest = root > 0 ? us_windows_word(arena, path + root) : ESCAPE;
    return strstr(rest, ESCAPE) == NULL ? us_format(arena, "%.*s%s", (int)root, path, rest)
                                        : "udonsim";
}

const char *us_shell_word(UsArena *arena, const char *word) {
    return (US_ON_WINDOWS ? us_windows_word : posix_word)(arena, word);
}

const char *us_shell_path(UsArena *arena, const char *path) {
    return us_shell_word(arena, path[0] == '-' ? us_format(arena, "./%s", path) : path);
}

const char *us_shell_program(UsArena *arena, const char *program) {
    return (US_ON_WINDOWS ? us_windows_program : posix_word)(arena, program);
}
