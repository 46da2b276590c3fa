// Fuzzes the scenario parser: any bytes give an error with a place, or a scenario that prints and
// parses back to the same text.
#include "model/memory/memory.h"
#include "model/pen/pen.h"
#include "model/process/process.h"

#include <udonsim/scenario.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *reprint(UsArena *arena, const char *text, size_t size) {
    static const UsModel *const models[] = {&process_model, &memory_model, &pen_model};
    UsCatalog catalog = {.models = models, .model_count = US_COUNT(models)};
    UsScenario scenario;
    UsError error;
    if (us_parse_scenario(arena, &catalog, (UsSource){"input", text, size}, NULL, &scenario,
                          &error)) {
        return us_print_scenario(arena, &scenario, ".");
    }
    if (!us_starts_with(error.message, "input:")) {
        abort();
    }
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    UsArena arena = {0};
    const char *printed = reprint(&arena, size > 0 ? (const char *)data : "", size);
    if (printed != NULL) {
        const char *again = reprint(&arena, printed, strlen(printed));
        if (again == NULL || !us_same(again, printed)) {
            abort();
        }
    }
    us_arena_free(&arena);
    return 0;
}
