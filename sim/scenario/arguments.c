// Reads one word as an argument of a given type.
#include "sim/scenario/phrases.h"

#include <udonsim/words.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool us_read_player(Reader *reader, const char *word, uint32_t *index) {
    UsStrings *names = &reader->scenario->names;
    const char *name = NULL;
    if (!us_unquote(reader->arena, word, &name, reader->error)) {
        return false;
    }
    for (*index = 0; *index < names->count; ++*index) {
        if (us_same(names->items[*index], name)) {
            return true;
        }
    }
    if (name[0] == '\0') {
        return us_fail(reader->error, "a player's name cannot be empty");
    }
    if (names->count == US_PLAYERS_MAX) {
        return us_fail(reader->error, "past the limit of %d players", US_PLAYERS_MAX);
    }
    US_PUSH(reader->arena, *names, name);
    return true;
}

static bool is_tail(const char *path, const char *tail) {
    return strlen(path) > strlen(tail) && us_ends_with(path, tail) &&
           path[strlen(path) - strlen(tail) - 1] == '/';
}

static bool fail_missing_object(Reader *reader, const char *name) {
    UsNearest nearest = {.typed = name};
    for (uint32_t i = 0; i < named_count(reader->layout); i++) {
        const char *path = reader->layout->objects[i].name;
        const char *slash = strchr(name, '/') == NULL ? strrchr(path, '/') : NULL;
        us_nearest_offer(&nearest, slash != NULL ? slash + 1 : path);
    }
    return us_fail_unknown(reader->error, "object", &nearest);
}

// A whole path wins over tails, so that every object has a name that is not ambiguous.
bool us_find_object(Reader *reader, UsArg *arg) {
    const UsObject *objects = reader->layout->objects;
    const UsObject *found = NULL;
    const UsObject *rival = NULL;
    for (uint32_t i = 0; i < named_count(reader->layout); i++) {
        if (us_same(objects[i].name, arg->text)) {
            arg->number = i;
            return true;
        }
        if (is_tail(objects[i].name, arg->text)) {
            *(found == NULL ? &found : &rival) = &objects[i];
        }
    }
    if (found == NULL) {
        return fail_missing_object(reader, arg->text);
    }
    arg->number = found - objects;
    return rival == NULL || us_fail(reader->error, "\"%.200s\" could be \"%.300s\" or \"%.300s\"",
                                    arg->text, found->name, rival->name);
}

static bool read_float(const char *word, float *number, UsError *error) {
    char *end = NULL;
    *number = strtof(word, &end);
    return (*end == '\0' && word[strspn(word, "0123456789+-.eE")] == '\0' && isfinite(*number)) ||
           us_fail(error, "\"%.200s\" is not a number such as -1.5", word);
}

bool us_read_arg(Reader *reader, const char *word, const UsParam *param, UsArg *arg) {
    UsError *error = reader->error;
    uint32_t index = 0;
    bool valid = true;
    *arg = (UsArg){.given = true, .text = word};
    switch (param->type) {
    case US_PARAM_INT: return us_read_integer(word, INT32_MIN, INT32_MAX, &arg->number, error);
    case US_PARAM_FLOAT: return read_float(word, &arg->real, error);
    case US_PARAM_DURATION: return us_read_duration(word, &arg->number, error);
    case US_PARAM_OBJECT:
        valid = us_unquote(reader->arena, word, &arg->text, error) && us_find_object(reader, arg);
        index = (uint32_t)arg->number;
        break;
    case US_PARAM_CHOICE: valid = us_read_choice(word, param->words, "word", &index, error); break;
    case US_PARAM_PLAYER: valid = us_read_player(reader, word, &index); break;
    case US_PARAM_TEXT: valid = us_unquote(reader->arena, word, &arg->text, error); break;
    default: break;
    }
    arg->number = index;
    return valid &&
           (param->read == NULL || param->read(reader->scenario->model, reader->arena, arg, error));
}
