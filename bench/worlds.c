// Real scenes, from the folder that UDONSIM_WORLDS names.
#include "bench/bench.h"
#include "fuzz/generate.h"
#include "fuzz/sweep.h"
#include "model/pen/pen.h"
#include "model/udon/model.h"

#include <udonsim/file.h>

#include <stdlib.h>

#define COMPILED_PEN                                                                               \
    "ClientSim-Enhanced/Packages/com.vrchat.worlds/Samples/UdonExampleScene/Prefabs/"              \
    "SimplePenSystem.prefab"
#define DEMO_SCENE "UdonSharp-Simple-to-Synced/Assets/Scenes/DemoScene.unity"
#define LARGEST_SCENE "QvPen/Assets/QvPen/QvPen.unity"
#define LONGEST_FILE "Squid-Trials/Assets/Scenes/VRCDefaultWorldScene.unity"

enum {
    PEN_SEEDS = 1000
};

static const char *in_worlds(Bench *bench, const char *name) {
    return us_path_join(&bench->arena, getenv("UDONSIM_WORLDS"), name);
}

static const UsModel *load(Bench *bench, UsArena *arena, const char *name) {
    UsError error;
    const UsModel *model = world_model.load(arena, in_worlds(bench, name), NULL, &error);
    if (model == NULL) {
        bench_fail("%s", error.message);
    }
    return model;
}

// The compiled pen has the same actions, but for a `grab` that names its object.
static void translate(UsScenario *scenario, const UsModel *compiled) {
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        UsAct *act = &scenario->lines.items[i].act;
        const char *name = us_action(&pen_model, act->action)->name;
        for (act->action = 0; !us_same(us_action(compiled, act->action)->name, name);) {
            act->action++;
        }
        if (us_same(name, "grab")) {
            act->args[0] = (UsArg){.given = true, .number = PEN_OBJECT, .text = "Pen"};
        }
    }
    // The pen's own settings mean other things to a world.
    const UsConfig usual = us_default_config(compiled);
    for (uint32_t id = US_PLATFORM_SETTING_COUNT; id < US_SETTINGS_MAX; id++) {
        scenario->config.settings[id] = usual.settings[id];
    }
    scenario->model = compiled;
}

// Runs a second, on the same drafts for either pen.
static double read_pen(Bench *bench, const void *subject) {
    static const char *pins[] = {"min-move-distance=0.005", "points-per-update=10", "lines=5"};
    const UsSpace space =
        bench_space(bench, &pen_model, (UsSpaceOptions){.overrides.settings = {pins, 3, 3}});
    UsArena arena = {0};
    double cpu_s = 0;
    for (uint64_t seed = 0; seed < PEN_SEEDS; seed++) {
        us_arena_reset(&arena);
        UsScenario draft = us_generate(&arena, &space, seed);
        if (subject != &pen_model) {
            translate(&draft, subject);
        }
        const double began_at = bench_cpu_s();
        us_run_draft(&arena, &draft);
        cpu_s += bench_cpu_s() - began_at;
    }
    us_arena_free(&arena);
    return PEN_SEEDS / cpu_s;
}

static void compare_pens(Bench *bench) {
    const Pair rates = bench_compare(bench, (Gauge){read_pen, &pen_model},
                                     (Gauge){read_pen, load(bench, &bench->arena, COMPILED_PEN)});
    bench_add_figure(bench, (Figure){"Compiled pen's cost against the C pen's",
                                     us_format(&bench->arena, "%.0f and %.0f µs a run",
                                               1e6 / rates.second, 1e6 / rates.first),
                                     rates.first / rates.second, "×"});
}

static void time_loading(Bench *bench, const char *name, const char *basis) {
    UsArena arena = {0};
    const double began_at = bench_cpu_s();
    load(bench, &arena, name);
    bench_add_figure(bench, (Figure){"Loading a scene", basis, bench_cpu_s() - began_at, " s"});
    us_arena_free(&arena);
}

static void time_demo_scene(Bench *bench) {
    const UsSpace space =
        bench_space(bench, load(bench, &bench->arena, DEMO_SCENE), (UsSpaceOptions){.players = 3});
    const double began_at = bench_cpu_s();
    UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = 200, .jobs = 1});
    const double speed = (double)tally.simulated_us / US_SECOND / (bench_cpu_s() - began_at);
    bench_add_figure(
        bench, (Figure){"Simulated seconds a CPU second", "DemoScene, three players", speed, ""});
    us_arena_free(&tally.arena);
}

void bench_sweep_largest_scene(Bench *bench, uint64_t seeds) {
    const UsSpace space = bench_space(bench, load(bench, &bench->arena, LARGEST_SCENE),
                                      (UsSpaceOptions){.players = 8});
    UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = seeds, .jobs = 1});
    us_arena_free(&tally.arena);
}

static void weigh_largest_scene(Bench *bench) {
    const double fewer =
        bench_run(bench, "udonsim-bench", (const char *[]){"--largest-scene", "10", NULL}).peak_mb;
    const double more =
        bench_run(bench, "udonsim-bench", (const char *[]){"--largest-scene", "100", NULL}).peak_mb;
    bench_add_memory(bench, "a sweep of QvPen", "100 seeds, eight players", (Pair){more, fewer});
}

void bench_worlds(Bench *bench) {
    if (getenv("UDONSIM_WORLDS") == NULL) {
        fputs("Skipped: UDONSIM_WORLDS names no folder of Unity projects.\n", stderr);
        return;
    }
    compare_pens(bench);
    time_loading(bench, LARGEST_SCENE, "QvPen");
    time_loading(bench, LONGEST_FILE, "Squid-Trials");
    time_demo_scene(bench);
    weigh_largest_scene(bench);
}
