// The models that the search is tested on.
#ifndef TESTS_FUZZ_MODELS_H
#define TESTS_FUZZ_MODELS_H

#include "model/memory/memory.h"
#include "model/pen/pen.h"
#include "model/process/process.h"
#include "tests/support/search.h"

static const UsModel *const models[] = {&process_model, &memory_model, &pen_model};

#endif
