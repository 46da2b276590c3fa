// udonsim with one more model, for testing verdicts without a real world. Its scene, a .toy file,
// is a list of traits. The checker does all the work: it follows which actions have happened, and
// breaks what the traits say.
#include <udonsim/cli.h>
#include <udonsim/file.h>
#include <udonsim/model.h>
#include <udonsim/random.h>

#include <assert.h>
#include <string.h>

typedef enum Action {
    LOAD,
    AIM, // Gets a stand-in.
    FIRE,
    ACTION_COUNT
} Action;

enum {
    NO_HALT,
    HITS
};

enum {
    STAND_INS,
    POWDER
};

enum {
    ZERO,
    ONE,
    NOTHING,
    MANY
};

// The first probes are the controls, in the order of the actions.
enum {
    CALL_IN_FIRE = ACTION_COUNT,
    CALL_IN_LOAD,
    EVENT_FIRE
};

typedef struct Run {
    UsJudge *judge;
    uint32_t done[ACTION_COUNT];
    bool has_started;
} Run;

static bool has(const UsModel *model, const char *trait) {
    return strstr(model->data, trait) != NULL;
}

static int64_t setting(const Run *run, uint32_t id) {
    return run->judge->config->settings[US_PLATFORM_SETTING_COUNT + id];
}

static void stall(bool heeds_abandoning) {
    while (!heeds_abandoning || !us_runs_are_abandoned()) {
        us_sleep_us(US_MS);
    }
}

static void halt(Run *run, const char *subject, const char *doubt) {
    UsJudge *judge = run->judge;
    UsViolation *added = doubt != NULL ? us_doubt(judge, NO_HALT, subject, doubt, "The gun halted.")
                                       : us_violate(judge, NO_HALT, subject, "The gun halted.");
    if (added != NULL) {
        added->stops_networked = has(judge->model, "(networked)");
        added->former_subject = "Gun: null";
    }
}

static void miss_if(Run *run, const char *trait, bool misses) {
    if (misses && has(run->judge->model, trait)) {
        us_violate(run->judge, HITS, "Gun", "The shot missed.");
    }
}

static void on_fire(Run *run) {
    const UsModel *model = run->judge->model;
    const bool is_aimed = run->done[AIM] > 0;
    const uint32_t loads = run->done[LOAD];
    run->judge->probes[CALL_IN_FIRE]++;
    run->judge->probes[EVENT_FIRE]++;
    run->judge->checks[HITS]++;
    if (has(model, "(halts)") || (has(model, "(halts-when-overloaded)") && loads >= 5)) {
        halt(run, "Gun: null in Fire", NULL);
    }
    if (has(model, "(marked-halt)")) {
        halt(run, "Gun: null in Fire", "It follows a marked value.");
    }
    miss_if(run, "(misses)", true);
    miss_if(run, "(misses-when-overloaded)", loads >= 7);
    miss_if(run, "(misses-when-aimed)", is_aimed);
    miss_if(run, "(misses-unless-many)", is_aimed && setting(run, STAND_INS) != MANY);
    miss_if(run, "(misses-by-zero-or-loaded)",
            is_aimed && (setting(run, STAND_INS) == ZERO || loads >= 3));
    miss_if(run, "(misses-if-confirmed)", run->judge->config->assumed[US_SET_OWNER_CONFIRMED] != 0);
}

static void on_action(Run *run, Action action) {
    const UsModel *model = run->judge->model;
    run->done[action]++;
    run->judge->probes[action]++;
    if (action == AIM) {
        us_note_stand_in(run->judge, "Physics.Raycast");
    } else if (action == FIRE) {
        on_fire(run);
    } else if (!has(model, "(jammed)")) {
        run->judge->probes[CALL_IN_LOAD]++;
    }
    if (run->done[LOAD] >= 7 &&
        (has(model, "(endless-when-overloaded)") || has(model, "(deaf-when-overloaded)"))) {
        stall(!has(model, "(deaf-when-overloaded)"));
    }
}

static void observe(void *state, const UsObservation *seen) {
    Run *run = state;
    if (!run->has_started && has(run->judge->model, "(halts-at-start)")) {
        halt(run, "Gun: null in Start", NULL);
    }
    run->has_started = true;
    run->judge->checks[NO_HALT]++;
    if (seen->kind == US_SEEN_ACTION && seen->what >= US_MODEL_ACTION(0)) {
        on_action(run, (Action)(seen->what - US_MODEL_ACTION(0)));
    }
}

static bool has_saved_a_witness(UsArena *arena) {
    UsStrings paths = {0};
    UsError error;
    return us_find_files(arena, "out/witnesses", ".scn", &paths, &error) && paths.count > 0;
}

static void *begin(UsJudge *judge) {
    if (has(judge->model, "(endless-to-shrink)") && has_saved_a_witness(judge->arena)) {
        stall(true);
    }
    return us_copy(judge->arena, &(Run){.judge = judge}, sizeof(Run));
}

static void do_nothing(UsClient *client, const UsArg *args) {
    (void)client;
    (void)args;
}

static UsValue read_zero(UsClient *client, const UsArg *args) {
    (void)client;
    (void)args;
    return us_int(0);
}

static bool is_always_unknown(UsClient *client, const UsArg *args) {
    (void)client;
    (void)args;
    return true;
}

// The last is there only with the trait (video).
static const UsProbe probes[] = {
    {"Gun", "load", .kind = US_PROBE_CONTROL},
    {"Gun", "aim", .kind = US_PROBE_CONTROL},
    {"Gun", "fire", .kind = US_PROBE_CONTROL},
    {"Gun", "SetOwner in Fire", .kind = US_PROBE_NETWORK_CALL},
    {"Gun", "SetOwner in Load", .kind = US_PROBE_NETWORK_CALL},
    {"Range/Gun", "Fire", .kind = US_PROBE_EVENT},
    {"Safe", "open", US_PROBE_CONTROL, .obstacle = "nothing switches it on"},
    {"Gun", "SetOwner in Spare", US_PROBE_NETWORK_CALL, .has_no_caller = true},
    {"Screen", "SetOwner in OnVideoEnd", US_PROBE_NETWORK_CALL, .obstacle = "no video ends"},
    {"Screen", "SetOwner in OnVideoError", .kind = US_PROBE_NETWORK_CALL},
    {"Screen", "SetOwner in OnVideoLoop", .kind = US_PROBE_NETWORK_CALL}};

// --only names a probe's group.
static void add_probes(UsArena *arena, const UsStrings *only, UsModel *model) {
    UsProbe *own = us_copy(arena, probes, sizeof probes);
    for (uint32_t i = 0; only != NULL && i < US_COUNT(probes); i++) {
        own[i].is_out_of_scope = only->count > 0 && !us_same(only->items[0], own[i].group);
    }
    model->probes = own;
    model->probe_count = US_COUNT(probes) - (has(model, "(video)") ? 0 : 1);
}

static void add_notes(UsArena *arena, UsModel *model) {
    static const struct {
        const char *trait;
        UsNote note;
    } rows[] = {
        {"(lacks-a)",
         {US_NOTE_GAP, "Missing Prefab", "GUID aaaa is not in the project", "aaaa", .count = 1}},
        {"(lacks-a-twice)",
         {US_NOTE_GAP, "Missing Prefab", "GUID aaaa is not in the project", "aaaa", .count = 2}},
        {"(lacks-b)",
         {US_NOTE_GAP, "Missing Prefab", "GUID bbbb is not in the project", "bbbb", .count = 9}},
        {"(lacks-decor)", {US_NOTE_ABSENT, "Vase", "it has no program", "cccc", .count = 1}},
        {"(stale)", {US_NOTE_STALE, "Gun", "it was edited since", "dddd", .count = 1}}};
    UsNotes notes = {0};
    for (uint32_t i = 0; i < US_COUNT(rows); i++) {
        if (has(model, rows[i].trait)) {
            US_PUSH(arena, notes, rows[i].note);
        }
    }
    model->notes = notes.items;
    model->note_count = notes.count;
}

static const UsModel toy_model;

static const UsModel *load(UsArena *arena, const char *path, const UsStrings *only,
                           UsError *error) {
    size_t size = 0;
    UsModel *model = us_copy(arena, &toy_model, sizeof toy_model);
    model->data = us_read_file(arena, path, 4096, &size, error);
    if (model->data == NULL) {
        return NULL;
    }
    if (has(model, "(endless-to-load)")) {
        stall(false);
    }
    assert(!has(model, "(fails-an-assertion)"));
    model->source_path = path;
    model->fingerprint = us_hash_bytes(model->data, size);
    model->is_authors_world = model->has_dear_runs = true;
    model->has_nothing_to_run = has(model, "(empty)");
    model->networked_count = 2;
    model->absent_count = 1;
    add_probes(arena, only, model);
    add_notes(arena, model);
    return model;
}

static const UsScript script = {"Gun", .sync = US_SYNC_MANUAL};
static const UsObject object = {"gun", .behaviour_count = 1};
static const UsPlacement placement = {.script = &script};
static const UsLayout layout = {&object, 1, &placement, .behaviour_count = 1};
static const char *const suffixes[] = {".toy", NULL};
static const char *const answers[] = {"zero", "one", "null", "many", NULL};

static const UsAction actions[] = {
    [LOAD] = {"load", .perform = do_nothing, .weight = 1, .about = "Load the gun"},
    [AIM] = {"aim", .perform = do_nothing, .weight = 1, .about = "Aim it"},
    [FIRE] = {"fire", .perform = do_nothing, .weight = 1, .about = "Fire it"}};
static const UsObservable observables[] = {
    {"score", .value = US_INT_VALUE, read_zero, .about = "Always 0"},
    {"secret", .value = US_INT_VALUE, read_zero, .is_unknown = is_always_unknown,
     .about = "Never known"}};
static const UsSetting settings[] = {
    [STAND_INS] = {"stand-ins", US_SETTING_CHOICE, .about = "What aiming finds", .words = answers},
    [POWDER] = {"powder", US_SETTING_COUNT, 1, 0, 9, 1, 9, .about = "Changes nothing"}};
static const UsProperty properties[] = {
    [NO_HALT] = {"no-halt", US_ALWAYS, .sentence = "Nothing halts.", .is_doubted_when_idle = true},
    [HITS] = {"hits", US_ALWAYS, .sentence = "Every shot hits."}};

static const UsModel toy_model = {.name = "toy",
                                  .about = "A gun that fails as it is told to",
                                  .layout = &layout,
                                  .actions = actions,
                                  .action_count = US_COUNT(actions),
                                  .observables = observables,
                                  .observable_count = US_COUNT(observables),
                                  .settings = settings,
                                  .setting_count = US_COUNT(settings),
                                  .properties = properties,
                                  .property_count = US_COUNT(properties),
                                  .checker = {begin, observe},
                                  .file_suffixes = suffixes,
                                  .load = load,
                                  .stand_in_setting = &settings[STAND_INS]};

int main(int argc, char **argv) {
    static const UsModel *const models[] = {&toy_model};
    return us_main(argc, argv, models, US_COUNT(models));
}
