// Bad input is reported by returning false, or null, with a message for the user.
#ifndef UDONSIM_ERROR_H
#define UDONSIM_ERROR_H

#include <udonsim/text.h>

typedef struct UsError {
    char message[1024];
} UsError;

// Each returns false, so that a caller can write `return us_fail(...)`.
bool us_fail(UsError *error, const char *format, ...) US_PRINTF(2);
// Puts a place, such as "file:line: ", in front of the message.
bool us_fail_within(UsError *error, const char *format, ...) US_PRINTF(2);
// unknown WHAT "typed"; did you mean "best"?
bool us_fail_unknown(UsError *error, const char *what, const UsNearest *nearest);

#endif
