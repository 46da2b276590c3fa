// Fuzzes rule files against the scene of `--scene=PATH`, or else the example's. Any bytes give an
// error with a place, or rules that print back as they were read and that a run can judge.
#include "model/udon/model.h"

#include <udonsim/run.h>

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const UsModel *world;

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    static UsArena arena;
    const char *path = SOURCE_DIR "/examples/world/Assets/Scenes/Main.unity";
    UsError error;
    for (int i = 1; i < *argc; i++) {
        path = us_starts_with((*argv)[i], "--scene=") ? (*argv)[i] + strlen("--scene=") : path;
    }
    world = world_model.load(&arena, path, NULL, &error);
    if (world == NULL) {
        fprintf(stderr, "%s\n", error.message);
        exit(2);
    }
    return 0;
}

// Null if they are refused.
static const char *reprint(UsArena *arena, const char *text, size_t size, UsScenario *scenario) {
    static const char *names[] = {"A", "B"};
    UsText printed = {.arena = arena};
    UsError error;
    *scenario = (UsScenario){.model = world,
                             .config = us_default_config(world),
                             .names = {names, US_COUNT(names), US_COUNT(names)},
                             .present_count = US_COUNT(names)};
    if (!us_parse_rules(arena, (UsSource){"input", text, size}, scenario, &error)) {
        assert(us_starts_with(error.message, "input:"));
        return NULL;
    }
    for (uint32_t i = 0; i < scenario->rules.count; i++) {
        us_text_format(&printed, "%s\n", us_print_rule(arena, &scenario->rules.items[i]));
    }
    return printed.chars;
}

// Explaining evaluates a rule again, and must come to the same.
static void judge(UsArena *arena, const UsScenario *scenario) {
    const UsOutcome plain = us_run_draft(arena, scenario);
    UsOutcome explained;
    UsError error;
    const bool ran = us_run(arena, scenario, (UsRunOptions){.explains = true}, &explained, &error);
    assert(ran && explained.violations.count == plain.violations.count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    UsArena arena = {0};
    UsScenario scenario;
    const char *printed = reprint(&arena, size > 0 ? (const char *)bytes : "", size, &scenario);
    if (printed != NULL) {
        const char *again = reprint(&arena, printed, strlen(printed), &scenario);
        assert(again != NULL && us_same(again, printed));
        judge(&arena, &scenario);
    }
    us_arena_free(&arena);
    return 0;
}
