// How well stand-ins carry over to projects that nobody has tried. Real scenes are run with a
// random quarter of the Unity externs taken away, or a fifth of their programs. A finding of the
// whole scene stays if the same scenarios still show it, undoubted. It may instead be doubted, or
// not happen at all for lack of what was taken. One that ten times as many scenarios do not show in
// the whole scene is false.
#include "bench/bench.h"
#include "fuzz/generate.h"
#include "model/udon/model.h"

#include <udonsim/file.h>

#include <stdlib.h>

enum {
    SEEDS = 40,
    THOROUGH_SEEDS = 400,
    TRIALS = 4, // Of each kind, for each scene.
    EXTERNS_TAKEN_ONE_IN = 4,
    PROGRAMS_TAKEN_ONE_IN = 5
};

static const char *const scenes[] = {
    "Squid-Trials/Assets/Scenes/VRCDefaultWorldScene.unity",
    "BoardGameNew/Assets/Scenes/BoardGame.unity",
    "VRChatMeshPen/Assets/Scenes/WalkerMeshPenTest.unity",
    "UdonSharp-Simple-to-Synced/Assets/Scenes/DemoScene.unity",
    "Salem1692/Assets/Resources/Scenes/Main.unity",
    "Udon_Knucklebones/Assets/Scenes/VRCDefaultWorldScene.unity",
    "WouldYouRatherBlueprint/Assets/RatherGame/RatherGame.unity",
    "WouldYouRatherBlueprint/Assets/VRChat Examples/UdonExampleScene.unity",
    "VRChatChillWorld/Assets/Scenes/FirstGradessScene.unity",
    "VRCWorldTools/Assets/SketchFoxsky/Uno/Prefab/Uno.prefab",
    "QvPen/Assets/QvPen/QvPen.unity",
    "vrc-prefabs/Assets/Scenes/VRCDefaultWorldScene.unity",
    "3DJ/Assets/Scenes/VRCDefaultWorldScene.unity",
    "Super-System/Assets/Scenes/SphereWalkTest.unity",
    "OpenFlight-VRC/Assets/USharpVideo/Examples/VideoPlayerExampleScene.unity",
    "VRchatRoomLowpoly/Assets/KineLVideoPlayer-master/KineLVideoPlayer-master/Runtime/Video.unity"};

typedef struct Finding {
    uint32_t property;
    const char *subject;
} Finding;

typedef US_LIST(Finding) Findings;

typedef struct Score {
    uint32_t expected;
    uint32_t happened; // Doubted or not.
    uint32_t stayed;
    uint32_t invented;
} Score;

typedef struct Trial {
    uint64_t salt;
    bool takes_programs;
    UsStrings taken; // The names of those programs.
} Trial;

static uint64_t extern_salt; // 0 to keep them all. A family has no context to hold it in.

static bool is_taken(const char *name, uint64_t salt, uint32_t one_in) {
    return us_mix(unity_index_key(name) + salt) % one_in == 0;
}

static bool family_with_holes(UdonExtern *external) {
    const bool is_unitys =
        us_starts_with(external->signature, "UnityEngine") && external->owner->kind != UDON_ARRAY;
    return !(extern_salt != 0 && is_unitys &&
             is_taken(external->signature, extern_salt, EXTERNS_TAKEN_ONE_IN)) &&
           udon_any_family(external);
}

// As the loader would have it if the compiled assets were deleted.
static void take_programs(UsArena *arena, UdonScene *scene, Trial *trial) {
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        SavedBehaviour *behaviour = &scene->behaviours.items[i];
        const char *name = behaviour->program != NULL ? behaviour->program->name : NULL;
        if (name != NULL && is_taken(name, trial->salt, PROGRAMS_TAKEN_ONE_IN)) {
            const UdonSceneProblem problem = {UDON_SCENE_NO_PROGRAM, .key = name, .name = name,
                                              .message = "", .object = behaviour->object};
            behaviour->program = NULL;
            behaviour->problem = scene->problems.count;
            US_PUSH(arena, scene->problems, problem);
            US_PUSH(arena, trial->taken, name);
        }
    }
}

static const UsModel *load(UsArena *arena, const char *name, Trial *trial) {
    const char *path = us_path_join(arena, getenv("UDONSIM_WORLDS"), name);
    UsError error;
    UnityProject *project = unity_project_open(arena, path, &error);
    UdonScene *scene =
        project != NULL ? (UdonScene *)udon_scene_load(arena, project, path, &error) : NULL;
    if (scene == NULL) {
        bench_fail("%s", error.message);
    }
    extern_salt = trial->takes_programs ? 0 : trial->salt;
    if (trial->takes_programs) {
        take_programs(arena, scene, trial);
    }
    const UsModel *model =
        world_from_scene(world_new(project, family_with_holes), scene, NULL, &error);
    world_find_idle_halts(model);
    return model;
}

static bool contains(const Findings *findings, Finding finding) {
    bool found = false;
    for (uint32_t i = 0; i < findings->count && !found; i++) {
        found = findings->items[i].property == finding.property &&
                us_same(findings->items[i].subject, finding.subject);
    }
    return found;
}

typedef struct Found {
    Findings violated;
    Findings any;
} Found;

// Every model of a scene is given the same scenarios: the drafts that the whole one generates.
static Found search(UsArena *arena, const UsSpace *whole, const UsModel *model, uint64_t seeds) {
    Found found = {0};
    UsArena runs = {0};
    for (uint64_t seed = 0; seed < seeds; seed++) {
        us_arena_reset(&runs);
        UsScenario draft = us_generate(&runs, whole, seed);
        draft.model = model;
        UsInquiry inquiry = {&runs, .outcome = us_run_draft(&runs, &draft)};
        for (uint32_t i = 0; i < inquiry.outcome.violations.count; i++) {
            const UsViolation *violation = &inquiry.outcome.violations.items[i];
            const Finding finding = {violation->property,
                                     us_copy_string(arena, violation->subject)};
            if (!contains(&found.any, finding)) {
                US_PUSH(arena, found.any, finding);
            }
            if (seed < SEEDS && !contains(&found.violated, finding) &&
                us_inquire(&inquiry, violation, 0) == US_STANDING_VIOLATED) {
                US_PUSH(arena, found.violated, finding);
            }
        }
    }
    us_arena_free(&runs);
    return found;
}

// A subject starts with its program's name.
static bool is_of_taken_program(const Trial *trial, Finding finding) {
    bool is_taken_one = false;
    for (uint32_t i = 0; i < trial->taken.count; i++) {
        const char *name = trial->taken.items[i];
        is_taken_one |=
            us_starts_with(finding.subject, name) && strcspn(finding.subject, ":") == strlen(name);
    }
    return is_taken_one;
}

typedef struct Baseline {
    const char *scene;
    UsSpace space;
    Found found;
} Baseline;

static void tell(const Baseline *baseline, const Trial *trial, const char *what, Finding finding) {
    fprintf(stderr, "  %s without some %s (%u): %s %s: %s\n", us_path_name(baseline->scene),
            trial->takes_programs ? "programs" : "externs", (uint32_t)trial->salt, what,
            us_property(baseline->space.base.model, finding.property)->name, finding.subject);
}

static void try_without(const Baseline *baseline, Trial trial, Score *score) {
    UsArena arena = {0};
    const Found found =
        search(&arena, &baseline->space, load(&arena, baseline->scene, &trial), SEEDS);
    for (uint32_t i = 0; i < baseline->found.violated.count; i++) {
        const Finding finding = baseline->found.violated.items[i];
        if (is_of_taken_program(&trial, finding)) {
            continue;
        }
        score->expected++;
        score->happened += contains(&found.any, finding);
        score->stayed += contains(&found.violated, finding);
        if (!contains(&found.violated, finding)) {
            tell(baseline, &trial, contains(&found.any, finding) ? "doubted" : "lost", finding);
        }
    }
    for (uint32_t i = 0; i < found.violated.count; i++) {
        if (!contains(&baseline->found.any, found.violated.items[i])) {
            score->invented++;
            tell(baseline, &trial, "invented", found.violated.items[i]);
        }
    }
    us_arena_free(&arena);
}

static void add_score(Bench *bench, const char *taken, Score score) {
    UsArena *arena = &bench->arena;
    bench_add_figure(bench, (Figure){us_format(arena, "Findings that stay without %s", taken),
                                     us_format(arena, "%u of %u", score.stayed, score.expected),
                                     100.0 * score.stayed / score.expected, "%"});
    bench_add_figure(bench, (Figure){"The same, of those that still happen",
                                     us_format(arena, "%u of %u", score.stayed, score.happened),
                                     100.0 * score.stayed / score.happened, "%"});
    bench_add_figure(bench, (Figure){"False findings in all scenes, for each removal",
                                     us_format(arena, "%u in %d", score.invented, TRIALS),
                                     (double)score.invented / TRIALS, ""});
}

void bench_doubt(Bench *bench) {
    if (getenv("UDONSIM_WORLDS") == NULL) {
        fputs("Skipped: UDONSIM_WORLDS names no folder of public projects.\n", stderr);
        return;
    }
    Score without_externs = {0};
    Score without_programs = {0};
    for (uint32_t i = 0; i < US_COUNT(scenes); i++) {
        UsArena arena = {0};
        const UsModel *whole = load(&arena, scenes[i], &(Trial){0});
        Baseline baseline = {
            scenes[i],
            .space = bench_space(bench, whole, (UsSpaceOptions){.overrides.no_assumptions = true})};
        baseline.found = search(&arena, &baseline.space, whole, THOROUGH_SEEDS);
        for (uint64_t salt = 1; salt <= TRIALS; salt++) {
            try_without(&baseline, (Trial){.salt = salt}, &without_externs);
            try_without(&baseline, (Trial){salt, .takes_programs = true}, &without_programs);
        }
        us_arena_free(&arena);
    }
    add_score(bench, "a quarter of the Unity externs", without_externs);
    add_score(bench, "a fifth of the programs", without_programs);
}
