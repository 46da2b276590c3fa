// What a libFuzzer input means: scenario text if it reads as such, and otherwise bytes to decode.
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "fuzz/space.h"

// The first line of the text that the mutator writes. Such a file is a draft: its lines need not
// all be able to happen.
#define US_DRAFT_MARK "# A fuzzer's draft: lines that cannot happen are skipped.\n"

// The usual -max_len, and a world's.
enum {
    US_INPUT_BYTES_MAX = 16 * 1024,
    US_ROUTE_BYTES_MAX = 256 * 1024
};

// Never fails. What the space pins replaces what the text says.
UsScenario us_read_input(UsArena *arena, const UsSpace *space, const uint8_t *bytes, size_t size);
// `folder` is where it may be saved.
const char *us_print_input(UsArena *arena, const UsScenario *draft, const char *folder);

#endif
