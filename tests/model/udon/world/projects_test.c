// VRChat's own examples, from the folder that UDONSIM_WORLDS names.
#include "model/pen/pen.h"
#include "model/udon/components/line_renderer.h"
#include "tests/model/udon/world/worlds.h"

#include <stdlib.h>

#define SAMPLES "ClientSim-Enhanced/Packages/com.vrchat.worlds/Samples/UdonExampleScene/"
#define DEMO "UdonSharp-Simple-to-Synced/Assets/Scenes/DemoScene.unity"
#define PEN SAMPLES "Prefabs/SimplePenSystem.prefab"
#define SYNC "WouldYouRatherBlueprint/Assets/VRChat Examples/UdonExampleScene.unity"

TestSuite(real_worlds, .init = fixture_start, .fini = fixture_finish, .timeout = 280);

Test(real_worlds, a_search_finds_the_pens_lost_stroke) {
    UsWitness witness = {0};
    cr_assert(find_witness(load_world(in_worlds(PEN), NULL), 20000, WORLD_FIELDS_AGREE,
                           "PenLine: points", &witness));
    cr_expect_leq(witness.scenario.lines.count, 10);
}

static const char *path_of(const World *world, const char *program) {
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        if (behaviour->program != NULL && us_same(behaviour->program->source->name, program)) {
            return world->objects.items[behaviour->object].path;
        }
    }
    cr_assert_fail("no behaviour runs %s", program);
    return NULL;
}

// The scene is saved with most of the examples switched off. A null path switches everything on.
static void activate_root_of(const World *world, const char *path) {
    const UnityIndexes *roots = &world->files.items[0]->scene->roots;
    for (uint32_t i = 0; i < roots->count; i++) {
        LinkedObject *root = &world->objects.items[roots->items[i]];
        root->is_active = path == NULL || us_starts_with(path, root->path);
    }
}

static void expect_example_holds(const World *whole, const char *program, uint64_t seeds) {
    const char *path = path_of(whole, program);
    const UsModel *model =
        world_from_scene(world_new(whole->project, udon_any_family), whole->files.items[0]->scene,
                         &(UsStrings){&path, 1, 1}, &error);
    activate_root_of(model->data, path);
    const UsSpace space = space_with(model, (UsOverrides){.no_assumptions = true});
    UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = seeds, .jobs = 1});
    uint64_t actions = 0;
    for (uint32_t id = US_MODEL_ACTION(0); id < us_action_count(model); id++) {
        actions += tally.actions_by_id[id];
    }
    cr_expect_gt(actions, seeds, "%s was hardly used", program);
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        cr_expect(tally.properties[id].leads.count == 0 || us_property(model, id)->is_warning,
                  "%s breaks %s", program, us_property(model, id)->name);
    }
    for (uint32_t i = 0; i < tally.notes.count; i++) {
        cr_expect_neq(tally.notes.items[i].kind, US_NOTE_GAP, "%s", tally.notes.items[i].text);
    }
    us_arena_free(&tally.arena);
}

// UDONSIM_SEEDS asks for a deeper search.
Test(real_worlds, the_ten_sync_examples_hold) {
    static const char *const programs[] = {
        "ButtonSyncOwner", "ButtonSyncAnyone", "ButtonSyncBecomeOwner",
        "Chooser",         "CubeArraySync",    "ToggleSync",
        "SliderSync",      "DropdownSync",     "InputFieldSync",
        "SyncPickupColor"};
    const World *world = load_world(in_worlds(SYNC), NULL)->data;
    const char *seeds = getenv("UDONSIM_SEEDS");
    for (uint32_t i = 0; i < US_COUNT(programs); i++) {
        expect_example_holds(world, programs[i], seeds != NULL ? strtoull(seeds, NULL, 10) : 200);
    }
}

static void expect_clicks(const char *second_click_at, uint32_t counted) {
    const char *body = us_format(
        &arena,
        "players A B\n1s A click ButtonSyncBecomeOwner\n%s B click ButtonSyncBecomeOwner\n"
        "5s expect A var ButtonSyncBecomeOwner clickCount = %u\n",
        second_click_at, counted);
    UsScenario scenario;
    cr_assert(try_parse_world(in_worlds(SYNC), body, &scenario), "%s", error.message);
    activate_root_of(scenario.model->data, "Udon Variable Sync");
    expect_scenario_passes(&scenario);
}

Test(real_worlds, two_clicks_50ms_apart_count_as_one) {
    expect_clicks("1.05s", 1);
    expect_clicks("2s", 2);
}

static void plant_bug(const World *world, const char *program, const char *method) {
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const UdonCode *code = &world->programs.items[i]->code;
        for (uint32_t j = 0; j < code->externs.count; j++) {
            if (us_same(world->programs.items[i]->source->name, program) &&
                us_same(code->externs.items[j]->method, method)) {
                UdonExtern *dropped = us_copy(&arena, code->externs.items[j], sizeof *dropped);
                dropped->function = do_nothing;
                code->externs.items[j] = dropped;
            }
        }
    }
}

Test(real_worlds, a_dropped_call_is_found_in_a_whole_scene) {
    static const char *const bugs[][3] = {
        {SYNC, "ToggleSync", "SetOwner"},
        {SYNC, "ToggleSync", "RequestSerialization"},
        {DEMO, "ButtonColorToggleSynced", "RequestSerialization"}};
    for (uint32_t i = 0; i < US_COUNT(bugs); i++) {
        const UsModel *model = load_world(in_worlds(bugs[i][0]), NULL);
        UsWitness witness = {0};
        activate_root_of(model->data, NULL);
        plant_bug(model->data, bugs[i][1], bugs[i][2]);
        cr_assert(find_witness(model, 1000, WORLD_FIELDS_AGREE, NULL, &witness), "%s", bugs[i][2]);
        expect_words(witness.explanation, bugs[i][1]);
    }
}

// Most of its examples are saved inactive, and come up one at a time as players click the Chooser.
Test(real_worlds, nine_in_ten_networked_behaviours_of_the_example_scene_run) {
    const UsModel *model = load_world(in_worlds(SYNC), NULL);
    const UsSpace space = space_with(model, (UsOverrides){.no_assumptions = true});
    UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = 500, .jobs = 2});
    uint32_t behaviours = 0;
    uint32_t idle = 0;
    uint64_t calls = 0;
    for (uint32_t i = 0; i < model->probe_count && model->probes[i].kind == US_PROBE_EVENT; i++) {
        calls += tally.probes[i];
        if (i + 1 == model->probe_count ||
            !us_same(model->probes[i + 1].group, model->probes[i].group)) {
            behaviours++;
            idle += calls == 0;
            calls = 0;
        }
    }
    cr_expect_eq(behaviours, 37);
    cr_expect_leq(10 * idle, behaviours, "%u never ran", idle);
    us_arena_free(&tally.arena);
}

Test(real_worlds, large_scenes_run_alike_on_one_thread_and_two) {
    static const char *const paths[] = {
        "Squid-Trials/Assets/Scenes/VRCDefaultWorldScene.unity",
        "Shuriken-Showdown/Assets/Scenes/VRCDefaultWorldScene.unity",
        "VRChatMeshPen/Assets/Scenes/WalkerMeshPenTest.unity", "QvPen/Assets/QvPen/QvPen.unity"};
    for (uint32_t i = 0; i < US_COUNT(paths); i++) {
        const UsSpace space = space_with(load_world(in_worlds(paths[i]), NULL), (UsOverrides){0});
        UsTally one = us_sweep(&space, &(UsSweep){.seed_count = 20, .jobs = 1});
        UsTally two = us_sweep(&space, &(UsSweep){.seed_count = 20, .jobs = 2});
        cr_expect_eq(one.digest, two.digest, "%s", paths[i]);
        us_arena_free(&one.arena);
        us_arena_free(&two.arena);
    }
}

// The packets that a run sends, and the lines that it ends with, as one hash.
typedef struct Record {
    const World *world; // Null for the pen written in C.
    uint64_t hash;
    uint32_t packets;
    uint64_t lines[US_PLAYERS_MAX][PEN_LINES_MAX];
} Record;

static void add(Record *record, uint64_t word) {
    record->hash = us_mix(record->hash + word);
}

static uint64_t hash_line(UsValue points) {
    return points.count > 0 ? us_value_hash(points) : 0;
}

static uint64_t final_line(Record *record, UsClient *client, const UsObservation *seen) {
    if (record->world == NULL) {
        return record->lines[us_seat(seen->player)][seen->target];
    }
    const uint32_t object = record->world->placed_objects.items[seen->target];
    const UnityIndexes *components = &record->world->objects.items[object].components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (us_same(record->world->components.items[components->items[i]].saved->name,
                    "LineRenderer")) {
            return hash_line(
                line_points(line_renderer_points(engine_of(client), components->items[i])));
        }
    }
    return 0;
}

static void watch(void *context, const UsJudge *judge, UsClient *client,
                  const UsObservation *seen) {
    (void)judge;
    Record *record = context;
    if (seen->kind == US_SEEN_STARTED) {
        memset(record->lines[us_seat(seen->player)], 0, sizeof record->lines[0]);
    } else if (seen->kind == US_SEEN_SHOW && seen->what == PEN_SHOW_RENDERER) {
        record->lines[us_seat(seen->player)][seen->target] = hash_line(seen->values[0]);
    } else if (seen->kind == US_SEEN_FINAL && seen->value_count > 0) {
        add(record, final_line(record, client, seen));
    } else if (seen->kind == US_SEEN_PACKET_SENT) {
        record->packets++;
        add(record, (uint64_t)seen->time);
        add(record, (uint64_t)seen->player << 32 | seen->target);
        for (uint32_t i = 0; i < seen->value_count; i++) {
            add(record, us_value_hash(seen->values[i]));
        }
    }
}

static void run_and_record(UsArena *runs, const UsScenario *scenario, Record *record) {
    UsOutcome outcome;
    const UsRunOptions options = {.watcher = &(UsWatcher){watch, record}};
    cr_assert(us_run(runs, scenario, options, &outcome, &error), "%s", error.message);
}

// The two have the same words, but that the compiled pen's `grab` names its object.
static UsScenario translate(UsArena *runs, UsScenario scenario, const UsModel *compiled) {
    scenario.lines.items =
        us_copy(runs, scenario.lines.items, scenario.lines.count * sizeof(UsLine));
    for (uint32_t i = 0; i < scenario.lines.count; i++) {
        UsAct *act = &scenario.lines.items[i].act;
        const char *name = us_action(&pen_model, act->action)->name;
        for (act->action = 0; !us_same(us_action(compiled, act->action)->name, name);) {
            act->action++;
        }
        if (us_same(name, "grab")) {
            act->args[0] = (UsArg){.given = true, .number = PEN_OBJECT, .text = "Pen"};
        }
    }
    scenario.model = compiled;
    return scenario;
}

// The pen in C has its tip where the hand is, so the prefab's parts are all put at the origin.
Test(real_worlds, the_compiled_pen_and_the_pen_in_c_agree) {
    static const char *pins[] = {"min-move-distance=0.005", "points-per-update=10", "lines=5"};
    static UsArena runs;
    const UsModel *compiled = load_world(in_worlds(PEN), NULL);
    const World *world = compiled->data;
    for (uint32_t i = 0; i < world->objects.count; i++) {
        world->objects.items[i].local = (Pose){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    }
    const UsSpace space = space_with(&pen_model, (UsOverrides){.settings = {pins, 3, 3}});
    uint64_t packets = 0;
    for (uint64_t seed = 0; seed < 10000; seed++) {
        us_arena_reset(&runs);
        const UsScenario draft = us_generate(&runs, &space, seed);
        const UsScenario scenario = us_run_draft(&runs, &draft).scenario;
        const UsScenario translated = translate(&runs, scenario, compiled);
        Record in_c = {0};
        Record real = {.world = world};
        run_and_record(&runs, &scenario, &in_c);
        run_and_record(&runs, &translated, &real);
        cr_assert_eq(real.hash, in_c.hash, "%s", us_print_scenario(&runs, &scenario, "."));
        packets += real.packets;
    }
    cr_expect_gt(packets, 50000);
}
