// How far a search gets into real games, and how fast, on one thread. The scenes are in the folder
// that UDONSIM_WORLDS names.
#include "bench/bench.h"
#include "fuzz/explore.h"
#include "model/udon/model.h"

#include <udonsim/file.h>

#include <stdlib.h>

enum {
    EARLY_S = 10,
    WHOLE_S = 60,
    BLIND_S = 5
};

static const struct {
    const char *name;
    const char *path;
} scenes[] = {{"Casino", "Casino-Project/Assets/Scenes/v202604090321.unity"},
              {"Squid-Trials", "Squid-Trials/Assets/Scenes/VRCDefaultWorldScene.unity"},
              {"Knucklebones", "Udon_Knucklebones/Assets/Scenes/VRCDefaultWorldScene.unity"},
              {"Salem1692", "Salem1692/Assets/Resources/Scenes/Main.unity"},
              {"QvPen", "QvPen/Assets/QvPen/QvPen.unity"},
              {"Uno", "VRCWorldTools/Assets/SketchFoxsky/Uno/Prefab/Uno.prefab"}};

// It ends a search by CPU time, so that other work on the machine changes little.
typedef struct Stopwatch {
    UsSweep sweep;
    double began_at_s;
    double limit_s;
    UsSweepProgress early; // These two are the last within their time.
    UsSweepProgress latest;
    double latest_s;
} Stopwatch;

static void watch(void *context, UsSweepProgress progress) {
    Stopwatch *stopwatch = context;
    const double taken_s = bench_cpu_s() - stopwatch->began_at_s;
    if (taken_s > stopwatch->limit_s) {
        stopwatch->sweep.deadline_us = 1;
        return;
    }
    stopwatch->early = taken_s <= EARLY_S ? progress : stopwatch->early;
    stopwatch->latest = progress;
    stopwatch->latest_s = taken_s;
}

static Stopwatch search(const UsSpace *space, bool explores) {
    Stopwatch stopwatch = {
        {.seed_count = UINT64_MAX, .jobs = 1, .show_progress = watch, .context = &stopwatch},
        bench_cpu_s(),
        .limit_s = explores ? WHOLE_S : BLIND_S};
    UsTally tally = explores ? us_explore(space, &stopwatch.sweep, &(UsStarts){0}, ".").tally
                             : us_sweep(space, &stopwatch.sweep);
    us_arena_free(&tally.arena);
    return stopwatch;
}

static void measure(Bench *bench, Table *table, const char *name, const char *path) {
    UsArena arena = {0};
    UsError error;
    const UsModel *model = world_model.load(
        &arena, us_path_join(&arena, getenv("UDONSIM_WORLDS"), path), NULL, &error);
    if (model == NULL) {
        bench_fail("%s", error.message);
    }
    const UsSpace space = bench_space(bench, model, (UsSpaceOptions){0});
    const Stopwatch blind = search(&space, false);
    const Stopwatch explored = search(&space, true);
    bench_add_text(bench, table, name);
    bench_add_count(bench, table, explored.latest.calls);
    bench_add_count(bench, table, explored.early.calls_reached);
    bench_add_count(bench, table, explored.latest.calls_reached);
    bench_add_count(bench, table, (double)explored.latest.runs / explored.latest_s);
    bench_add_count(bench, table, (double)blind.latest.runs / blind.latest_s);
    us_arena_free(&arena);
}

void bench_reach(Bench *bench) {
    static const char *const columns[] = {"Scene",   "Network calls", "Reached in 10 s",
                                          "In 60 s", "Runs a second", "Blind seeds a second",
                                          NULL};
    if (getenv("UDONSIM_WORLDS") == NULL) {
        fputs("Skipped: UDONSIM_WORLDS names no folder of Unity projects.\n", stderr);
        return;
    }
    Table *table = bench_add_table(bench, "reach", columns);
    for (uint32_t i = 0; i < US_COUNT(scenes); i++) {
        measure(bench, table, scenes[i].name, scenes[i].path);
    }
}
