// Copies docs/findings.md from stdin to stdout, with its tables measured afresh. A table follows
// a line "<!-- promises: MODEL -->" or "<!-- cures: MODEL -->". scripts/cures runs this.
#include "fuzz/sweep.h"
#include "model/memory/memory.h"
#include "model/pen/pen.h"
#include "model/process/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 10000,
    LINE_SIZE_MAX = 4096,
    FIRST_CURE = 2 // Among the words of `hardened`, after off and on.
};

// Only the counts are kept.
typedef struct Counts {
    uint64_t events;
    const UsPropertyTally *properties; // Without their leads.
    const bool *is_violated;
} Counts;

static Counts measure(UsArena *arena, const UsModel *model, const char *design, bool assumes) {
    const char *setting = us_format(arena, "hardened=%s", design);
    const UsSpaceOptions options = {
        .overrides = {.settings = {&setting, 1, 1}, .no_assumptions = !assumes}};
    UsSpace space;
    UsError error;
    if (!us_open_space(arena, model, &options, &space, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = SEEDS, .jobs = 2});
    bool *is_violated = US_NEW(arena, bool, us_property_count(model));
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        const UsPropertyTally *property = &tally.properties[id];
        is_violated[id] = property->leads.count > 0 &&
                          (property->leads.items[0].kinds & US_BIT(US_LEAD_UNEXCUSED)) != 0;
    }
    const Counts counts = {
        tally.events,
        us_copy(arena, tally.properties, us_property_count(model) * sizeof *tally.properties),
        is_violated};
    us_arena_free(&tally.arena);
    return counts;
}

static void print_promises(UsArena *arena, const UsModel *model) {
    const Counts columns[] = {
        measure(arena, model, "off", false), measure(arena, model, "on", false),
        measure(arena, model, "off", true), measure(arena, model, "on", true)};
    puts("| Promise | Original | Hardened | With assumptions: original | Hardened | Times tested: "
         "original | Hardened |\n|---|--:|--:|--:|--:|--:|--:|");
    for (uint32_t id = 0; id < model->property_count; id++) {
        if (model->properties[id].cause != NULL) {
            printf("| `%s` |", model->properties[id].name);
            for (uint32_t i = 0; i < US_COUNT(columns); i++) {
                printf(" %" PRIu64 " |", columns[i].properties[id].broken_runs);
            }
            printf(" %" PRIu64 " | %" PRIu64 " |\n", columns[2].properties[id].checks,
                   columns[3].properties[id].checks);
        }
    }
    printf("| Events in a run |");
    for (uint32_t i = 0; i < US_COUNT(columns); i++) {
        printf(" %" PRIu64 " |", columns[i].events / SEEDS);
    }
    puts(" | |");
}

// A cure changes timing too, which moves every count a little.
static bool is_clearly_fewer(uint64_t fewer, uint64_t more) {
    return fewer < more && (fewer == 0 || (more - fewer) * (more - fewer) > 4 * (more + fewer));
}

static void print_changes(const UsModel *model, Counts without, Counts with, bool for_the_better) {
    uint32_t listed = 0;
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        const uint64_t before = without.properties[id].broken_runs;
        const uint64_t after = with.properties[id].broken_runs;
        if (for_the_better
                ? is_clearly_fewer(after, before) || (without.is_violated[id] && after < before)
                : is_clearly_fewer(before, after)) {
            printf("%s `%s` %" PRIu64 " → %" PRIu64, listed++ > 0 ? "," : "",
                   us_property(model, id)->name, before, after);
        }
    }
    printf("%s |", listed > 0 ? "" : " Nothing");
}

static void print_cures(UsArena *arena, const UsModel *model) {
    const char *const *designs = model->settings[model->variant->setting].words;
    const Counts with = measure(arena, model, "on", true);
    puts("| Cure | Mends | Makes worse | Events in a run |\n|---|---|---|---|");
    for (uint32_t i = FIRST_CURE; designs[i] != NULL; i++) {
        const Counts without = measure(arena, model, designs[i], true);
        printf("| `%s` |", designs[i] + strlen("without-"));
        print_changes(model, without, with, true);
        print_changes(model, without, with, false);
        printf(" %" PRIu64 " → %" PRIu64 " |\n", without.events / SEEDS, with.events / SEEDS);
    }
}

// Returns whether the line called for a table.
static bool print_table(UsArena *arena, const char *line) {
    static const UsModel *const models[] = {&process_model, &memory_model, &pen_model};
    for (uint32_t i = 0; i < US_COUNT(models); i++) {
        if (us_same(line, us_format(arena, "<!-- promises: %s -->\n", models[i]->name))) {
            print_promises(arena, models[i]);
            return true;
        }
        if (us_same(line, us_format(arena, "<!-- cures: %s -->\n", models[i]->name))) {
            print_cures(arena, models[i]);
            return true;
        }
    }
    return false;
}

int main(void) {
    UsArena arena = {0};
    char line[LINE_SIZE_MAX];
    bool is_in_table = false;
    while (fgets(line, sizeof line, stdin) != NULL) {
        if (!is_in_table || line[0] != '|') {
            fputs(line, stdout);
            is_in_table = print_table(&arena, line);
        }
    }
    us_arena_free(&arena);
    return EXIT_SUCCESS;
}
