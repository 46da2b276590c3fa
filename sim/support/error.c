#include <udonsim/error.h>

#include <stdio.h>
#include <string.h>

bool us_fail(UsError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool us_fail_within(UsError *error, const char *format, ...) {
    const UsError cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    const size_t length = strlen(error->message);
    const size_t kept = strlen(cause.message) < sizeof error->message - length
                            ? strlen(cause.message)
                            : sizeof error->message - length - 1;
    memcpy(error->message + length, cause.message, kept);
    error->message[length + kept] = '\0';
    return false;
}

bool us_fail_unknown(UsError *error, const char *what, const UsNearest *nearest) {
    if (nearest->best == NULL) {
        return us_fail(error, "unknown %s \"%.200s\"; there are none", what, nearest->typed);
    }
    return us_fail(error, "unknown %s \"%.200s\"; did you mean \"%s\"?", what, nearest->typed,
                   nearest->best);
}
