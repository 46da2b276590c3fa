// A definition is a name and the words that replace it. Those are expanded when it is made, so they
// hold no defined name, and one pass over a line is enough.
#include "tests/tools/words.h"

#include <udonsim/file.h>

#include <assert.h>
#include <string.h>

enum {
    INCLUDE_SIZE_MAX = 1 << 20,
    INCLUDE_DEPTH_MAX = 8
};

typedef struct Definition {
    const char *name;
    UsStrings body;
} Definition;

typedef struct Reader {
    UsArena *arena;
    const char *folder;
    US_LIST(Definition) definitions;
    WordLines *lines;
    uint32_t line_number;
    UsError *error;
} Reader;

const char *words_take_line(UsArena *arena, const char **text) {
    const size_t length = strcspn(*text, "\n");
    const char *line = us_copy_chars(arena, *text, length);
    *text += length + ((*text)[length] == '\n');
    return line;
}

static const char *read_quoted(UsText *word, const char *c) {
    us_text_add_char(word, *c++);
    for (; *c != '"' && *c != '\0'; c++) {
        const bool is_escape = c[0] == '\\' && c[1] != '\0';
        c += is_escape;
        us_text_add_chars(word, is_escape && *c == 'n' ? "\n" : c, 1);
    }
    return c + (*c == '"');
}

UsStrings words_split(UsArena *arena, const char *line) {
    static const char gaps[] = " \t\r,";
    UsStrings words = {0};
    for (line += strspn(line, gaps); *line != '\0' && *line != '#'; line += strspn(line, gaps)) {
        UsText word = {.arena = arena};
        if (*line == '"') {
            line = read_quoted(&word, line);
        } else {
            us_text_add_chars(&word, line, strcspn(line, gaps));
            line += word.length;
        }
        US_PUSH(arena, words, us_text_string(&word));
    }
    return words;
}

UsStrings words_from(UsStrings words, uint32_t first) {
    assert(first <= words.count);
    return (UsStrings){words.items + first, words.count - first, words.count - first};
}

static const Definition *find_definition(const Reader *reader, const char *name) {
    for (uint32_t i = 0; i < reader->definitions.count; i++) {
        if (us_same(reader->definitions.items[i].name, name)) {
            return &reader->definitions.items[i];
        }
    }
    return NULL;
}

// Adds the body to `out`, and counts in `*taken` the words of `following` that it used.
static bool apply(Reader *reader, const Definition *definition, UsStrings following,
                  uint32_t *taken, UsStrings *out) {
    for (uint32_t i = 0; i < definition->body.count; i++) {
        const char *word = definition->body.items[i];
        if (word[0] == '$' && word[1] >= '1' && word[1] <= '9') {
            const uint32_t position = (uint32_t)(word[1] - '0');
            if (position > following.count) {
                return us_fail(reader->error, "%s lacks an operand", definition->name);
            }
            *taken = position > *taken ? position : *taken;
            word = us_format(reader->arena, "%s%s", following.items[position - 1], word + 2);
        }
        US_PUSH(reader->arena, *out, word);
    }
    return true;
}

// Only a line's first word and types are replaced, so an event may share a definition's name.
static bool expand(Reader *reader, UsStrings words, UsStrings *out) {
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const bool is_open = i == 0 || us_same(words.items[i - 1], ";") || word[0] == '%';
        const Definition *definition = is_open ? find_definition(reader, word) : NULL;
        uint32_t taken = 0;
        if (definition == NULL) {
            US_PUSH(reader->arena, *out, word);
        } else if (!apply(reader, definition, words_from(words, i + 1), &taken, out)) {
            return false;
        }
        i += taken;
    }
    return true;
}

static bool define(Reader *reader, UsStrings words) {
    Definition definition = {.name = words.items[1]};
    if (find_definition(reader, definition.name) != NULL) {
        return us_fail(reader->error, "%s is defined twice", definition.name);
    }
    const bool is_valid = expand(reader, words_from(words, 2), &definition.body);
    US_PUSH(reader->arena, reader->definitions, definition);
    return is_valid;
}

static bool add_lines(Reader *reader, UsStrings words) {
    UsStrings expanded = {0};
    if (!expand(reader, words, &expanded)) {
        return false;
    }
    WordLine line = {.number = reader->line_number};
    for (uint32_t i = 0; i <= expanded.count; i++) {
        if (i < expanded.count && !us_same(expanded.items[i], ";")) {
            US_PUSH(reader->arena, line.words, expanded.items[i]);
        } else if (line.words.count > 0) {
            US_PUSH(reader->arena, *reader->lines, line);
            line.words = (UsStrings){0};
        }
    }
    return true;
}

static const char *read_included(Reader *reader, const char *name) {
    UsArena *arena = reader->arena;
    const char *folder = us_real_path(arena, reader->folder);
    while (folder != NULL) {
        const char *path = us_path_join(arena, folder, name);
        size_t size = 0;
        if (us_file_info(path).exists) {
            return us_read_file(arena, path, INCLUDE_SIZE_MAX, &size, reader->error);
        }
        const char *parent = us_path_folder(arena, folder);
        folder = strlen(parent) < strlen(folder) ? parent : NULL;
    }
    us_fail(reader->error, "%s is neither in %s nor above it", name, reader->folder);
    return NULL;
}

static bool read_text(Reader *reader, const char *text, uint32_t depth);

static bool include(Reader *reader, const char *name, uint32_t depth) {
    if (depth == INCLUDE_DEPTH_MAX) {
        return us_fail(reader->error, "includes are nested more than %d deep", INCLUDE_DEPTH_MAX);
    }
    const char *text = read_included(reader, name);
    return text != NULL &&
           (read_text(reader, text, depth + 1) || us_fail_within(reader->error, "%s: ", name));
}

static bool read_line(Reader *reader, UsStrings words, uint32_t depth) {
    if (words.count == 2 && us_same(words.items[0], ".include")) {
        return include(reader, words.items[1], depth);
    }
    if (words.count > 2 && us_same(words.items[0], ".define")) {
        return define(reader, words);
    }
    return add_lines(reader, words);
}

static bool read_text(Reader *reader, const char *text, uint32_t depth) {
    for (uint32_t number = 1; *text != '\0'; number++) {
        const char *line = words_take_line(reader->arena, &text);
        reader->line_number = depth == 0 ? number : reader->line_number;
        if (!read_line(reader, words_split(reader->arena, line), depth)) {
            return us_fail_within(reader->error, "line %u: ", number);
        }
    }
    return true;
}

bool words_read(UsArena *arena, const char *source, const char *folder, WordLines *lines,
                UsError *error) {
    return read_text(&(Reader){.arena = arena, .folder = folder, .lines = lines, .error = error},
                     source, 0);
}
