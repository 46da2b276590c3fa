// From a scene's path to a model that can run.
#include "model/udon/model.h"

#include "model/udon/checks/probes.h"
#include "model/udon/checks/unread.h"
#include "model/udon/components/loading.h"
#include "model/udon/components/targets.h"
#include "model/udon/engine/layout.h"
#include "model/udon/experiments/walk.h"
#include "model/udon/load/world_scenes.h"
#include "model/udon/tables/tables.h"

#include <udonsim/run.h>

#include <assert.h>

static const char *const answer_words[] = {[UDON_ANSWER_ZERO] = "zero",
                                           [UDON_ANSWER_ONE] = "one",
                                           [UDON_ANSWER_NULL] = "null",
                                           [UDON_ANSWER_MANY] = "many",
                                           NULL};

static const char *const unset_tag_words[] = {"empty", "null", NULL};
static const char *const leaver_name_words[] = {"kept", "throws", NULL};

static const char *const failed_load_words[] = {
    [FAIL_NONE] = "none", [FAIL_FIRST] = "first", [FAIL_GUESTS] = "guests",
    [FAIL_HOST] = "host", [FAIL_ALL] = "all",     NULL};

static const UsSetting settings[ENGINE_SETTING_COUNT] = {
    [ENGINE_RANDOM_SEED] = {"random-seed", US_SETTING_SEED, .drawn_max = 65535,
                            .about = "Feeds Random and the clocks, differently on each client"},
    [ENGINE_UNSET_TAG] = {"unset-tag", US_SETTING_CHOICE, .words = unset_tag_words,
                          .about = "What GetPlayerTag gives for a tag that was never set"},
    [ENGINE_LEAVER_NAME] = {"leaver-name", US_SETTING_CHOICE, .words = leaver_name_words,
                            .about = "What displayName does for a player who has left"},
    [ENGINE_CLOCK_BEHIND] = {"clock-behind", US_SETTING_DURATION, .max = 20 * US_SECOND,
                             .about = "How much less Time.time is than usual, on every client"},
    [ENGINE_LOAD_TIME] = {"load-time", US_SETTING_DURATION, 2 * US_SECOND, 0, US_DAY, 200 * US_MS,
                          6 * US_SECOND, .about = "How long a video or a download takes to load"},
    [ENGINE_LOAD_JITTER] = {"load-jitter", US_SETTING_DURATION, 0, 0, US_DAY, 0, 6 * US_SECOND,
                            .about = "Each load on each client takes up to this much longer"},
    [ENGINE_FAILED_LOADS] = {"failed-loads", US_SETTING_CHOICE, .drawn_max = FAIL_ALL,
                             .words = failed_load_words,
                             .about = "Which videos and downloads fail to load"},
    [ENGINE_VIDEO_LENGTH] = {"video-length", US_SETTING_DURATION, 600 * US_SECOND, US_SECOND,
                             US_DAY, 2 * US_SECOND, 10 * US_SECOND,
                             .about = "How long every video lasts"},
    [ENGINE_SLEEP] = {"sleep", US_SETTING_SWITCH, 1, 0, 1,
                      .about =
                          "Skip an Update that would only repeat itself. It changes no result"},
    [ENGINE_STAND_INS] = {"stand-ins", US_SETTING_CHOICE, .words = answer_words,
                          .about = "What a call that cannot be simulated is answered with"}};

// What is impossible in the world gets no weight. With a null world, every action keeps its own.
static const UsAction *gather_actions(UsArena *arena, const World *world) {
    UsAction *actions = US_NEW(arena, UsAction, ACTION_COUNT);
    for (uint32_t i = 0; i < COMPONENT_CLASS_COUNT; i++) {
        for (uint32_t j = 0; j < component_classes[i]->action_count; j++) {
            const ComponentAction *row = &component_classes[i]->actions[j];
            assert(row->id < ACTION_COUNT && actions[row->id].name == NULL);
            const bool is_possible =
                world == NULL ||
                (row->is_possible != NULL ? row->is_possible(world)
                                          : world->targets->by_action[row->id].count > 0);
            actions[row->id] = *row->action;
            actions[row->id].weight = is_possible ? row->action->weight : 0;
            actions[row->id].essential = row->is_essential;
            if (world != NULL && row->next != NULL) {
                actions[row->id].next = row->next(world);
            }
        }
    }
    return actions;
}

// A search draws only those that can matter in the world.
static const UsSetting *gather_settings(UsArena *arena, const World *world) {
    UsSetting *own = us_copy(arena, settings, sizeof settings);
    for (EngineSetting id = ENGINE_LOAD_TIME; world != NULL && id <= ENGINE_VIDEO_LENGTH; id++) {
        const uint32_t matters_for =
            NEEDS_VIDEO | (id != ENGINE_VIDEO_LENGTH ? NEEDS_DOWNLOADS : 0);
        if ((world->needs & matters_for) == 0) {
            own[id].drawn_min = own[id].drawn_max = 0;
        }
    }
    return own;
}

static UsModel *new_model(UsArena *arena, const World *world) {
    UsModel *model = us_copy(arena, &world_model, sizeof world_model);
    model->actions = gather_actions(arena, world);
    model->action_count = ACTION_COUNT;
    model->settings = gather_settings(arena, world);
    model->clock_setting = &model->settings[ENGINE_CLOCK_BEHIND];
    model->stand_in_setting = &model->settings[ENGINE_STAND_INS];
    return model;
}

static uint32_t count_synced(const UsLayout *layout) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->behaviour_count; i++) {
        count += layout->behaviours[i].script->sync != US_SYNC_NONE;
    }
    return count;
}

// VRChat documents the opposite of `set-owner confirmed`, and no script survives every lost packet.
static UsSet idle_assumptions(const World *world) {
    const bool has_pickups = world->targets->by_action[ACTION_GRAB].count > 0;
    return US_BIT(US_SET_OWNER_CONFIRMED) | US_BIT(US_PACKET_LOSS_POSSIBLE) |
           (has_pickups ? 0 : US_BIT(US_THEFT_SILENT)) |
           (world->layout.tells_leaver ? 0 : US_BIT(US_EXIT_PLAYER_NULL)) |
           (count_synced(&world->layout) > 1 ? 0 : US_BIT(US_SNAPSHOT_ORDER_REVERSED));
}

const UsModel *world_from_scene(World *world, const UdonScene *scene, const UsStrings *only,
                                UsError *error) {
    world->classes = component_classes;
    world->class_count = COMPONENT_CLASS_COUNT;
    world->only = only != NULL ? *only : (UsStrings){0};
    link_scene(world, scene);
    layout_world(world);
    world->targets = survey_world(world, only, error);
    if (world->targets == NULL) {
        return NULL;
    }
    UsModel *model = new_model(world->arena, world);
    const UsNotes notes = world_notes(world);
    probes_add(world, model);
    unread_prepare(world);
    model->layout = &world->layout;
    model->moves = walk_list_moves(world);
    model->rare_moves = walk_list_rare_moves(world);
    model->idle_assumptions = idle_assumptions(world);
    model->source_path = scene->path;
    model->fingerprint = world_fingerprint(world);
    model->seat_count = world->player_objects.count > 0 ? world->seat_count : 0;
    model->is_authors_world = true;
    model->has_dear_runs = true;
    model->is_explored = true;
    model->edge_words = (world->linker.edge_count + 63) / 64;
    model->has_nothing_to_run = world->start_order.count == 0;
    model->notes = notes.items;
    model->note_count = notes.count;
    model->project_folder = world->project->root;
    model->list_code = world_list_code;
    model->data = world;
    return model;
}

// An author would have met a halt that one idle player meets, and mended it. So it more likely
// shows something that Unity sets up and the simulator does not, and every run doubts it.
void world_find_idle_halts(const UsModel *model) {
    const char *name = "A";
    UsScenario alone = {.model = model,
                        .config = us_default_config(model),
                        .names = {&name, 1, 1},
                        .present_count = 1};
    World *world = (World *)model->data;
    UsArena arena = {0};
    alone.config.settings[US_IDLE_FRAME] = US_IDLE_FRAME_MAX;
    UsOutcome outcome = us_run_draft(&arena, &alone);
    // The full frame rate can take seconds, so it only confirms what the low one has found.
    if (us_find_violation(&outcome.violations, WORLD_NO_HALT, NULL) != NULL) {
        alone.config.settings[US_IDLE_FRAME] = 0;
        outcome = us_run_draft(&arena, &alone);
    }
    for (uint32_t i = 0; !outcome.is_abandoned && i < outcome.violations.count; i++) {
        const UsViolation *violation = &outcome.violations.items[i];
        if (violation->property == WORLD_NO_HALT) {
            unity_index_add(world->arena, &world->idle_halts, unity_index_key(violation->subject),
                            world);
        }
    }
    us_arena_free(&arena);
}

// With at least that many seats.
static UsModel *read_scene(UsArena *arena, const char *path, const UsStrings *only,
                           uint32_t seat_count, UsError *error) {
    UnityProject *project = unity_project_open(arena, path, error);
    const UdonScene *scene = project != NULL ? udon_scene_load(arena, project, path, error) : NULL;
    if (scene == NULL) {
        return NULL;
    }
    World *world = world_new(project, udon_any_family);
    world->seat_count = seat_count > world->seat_count ? seat_count : world->seat_count;
    return (UsModel *)world_from_scene(world, scene, only, error);
}

static const UsModel *load_wider(UsArena *arena, const UsModel *model, uint32_t seat_count,
                                 UsError *error) {
    const World *world = model->data;
    UsModel *wider = read_scene(arena, model->source_path, &world->only, seat_count, error);
    if (wider != NULL) {
        wider->source_path = model->source_path;
        wider->fingerprint = model->fingerprint;
        world_find_idle_halts(wider);
    }
    return wider;
}

static const UsModel *load(UsArena *arena, const char *path, const UsStrings *only,
                           UsError *error) {
    if (path == NULL) {
        return new_model(arena, NULL);
    }
    UsModel *model = read_scene(arena, path, only, 0, error);
    if (model != NULL) {
        model->source_path = path;
        world_find_idle_halts(model);
    }
    return model;
}

static bool inspect(UsArena *arena, const char *path, UsInspection *inspection, UsError *error) {
    if (us_file_info(path).is_folder) {
        UnityProject *project = unity_project_open(arena, path, error);
        if (project != NULL) {
            world_inspect_project(world_new(project, udon_any_family), inspection);
        }
        return project != NULL;
    }
    const UsModel *model = read_scene(arena, path, NULL, 0, error);
    if (model != NULL) {
        world_inspect_scene(model, inspection);
    }
    return model != NULL;
}

static const char *const suffixes[] = {".unity", ".prefab", NULL};

const UsModel world_model = {
    .name = "world",
    .about = "Your own compiled Udon programs, wired as a scene or prefab has them",
    .observables = world_observables,
    .observable_count = WORLD_OBSERVABLE_COUNT,
    .settings = settings,
    .setting_count = ENGINE_SETTING_COUNT,
    .stand_in_setting = &settings[ENGINE_STAND_INS],
    .properties = world_properties,
    .property_count = WORLD_PROPERTY_COUNT,
    .checker = {world_begin_checks, world_observe},
    .glimpse = world_glimpse,
    .locate = world_locate,
    .extra_assumptions = US_BIT(US_ASSUMPTION_COUNT) - US_BIT(US_COMMON_ASSUMPTION_COUNT),
    .show_state = world_show_state,
    .file_suffixes = suffixes,
    .load = load,
    .load_wider = load_wider,
    .inspect = inspect,
    .find_scenes = unity_find_world_scenes,
};
