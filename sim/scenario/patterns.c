// Names with `*`, which stands for any characters, slashes among them. Like any name, a pattern may
// be a whole path or a tail of one.
#include "sim/scenario/phrases.h"

#include <string.h>

// On a mismatch only the latest star need take more, since it can absorb what an earlier one would.
static bool matches(const char *pattern, const char *text) {
    const char *after_star = NULL;
    const char *taken_until = NULL;
    while (*text != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken_until = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star != NULL) {
            pattern = after_star;
            text = ++taken_until;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool us_is_pattern(Reader *reader, const char *word) {
    UsArg name = {0};
    return us_unquote(reader->arena, word, &name.text, reader->error) &&
           strchr(name.text, '*') != NULL && !us_find_object(reader, &name);
}

bool us_match_objects(Reader *reader, UsCondition *condition) {
    const UsObservable *observable = us_observable(reader->scenario->model, condition->observable);
    const char *pattern = condition->args[0].text;
    const char *as_tail = us_format(reader->arena, "*/%s", pattern);
    UsNearest nearest = {.typed = pattern};
    UsError first_refusal = {""};
    UsArg args[US_ARGS_MAX];
    memcpy(args, condition->args, sizeof args);
    for (uint32_t i = 0; i < named_count(reader->layout); i++) {
        args[0] = (UsArg){i, .given = true, .text = reader->layout->objects[i].name};
        if (!matches(pattern, args[0].text) && !matches(as_tail, args[0].text)) {
            continue;
        }
        if (us_suits_observable(reader, observable, args)) {
            US_PUSH(reader->arena, condition->objects, i);
        } else if (first_refusal.message[0] == '\0') {
            first_refusal = *reader->error;
        }
    }
    if (condition->objects.count > 0) {
        return true;
    }
    if (first_refusal.message[0] != '\0') {
        *reader->error = first_refusal;
        return us_fail_within(reader->error, "nothing that \"%.200s\" matches will do: ", pattern);
    }
    for (uint32_t i = 0; i < named_count(reader->layout); i++) {
        us_nearest_offer(&nearest, reader->layout->objects[i].name);
    }
    return us_fail_unknown(reader->error, "object", &nearest);
}
