// A model: a system under test, the words to drive it with, and the properties to hold it to.
#ifndef UDONSIM_MODEL_H
#define UDONSIM_MODEL_H

#include <udonsim/client.h>
#include <udonsim/inspection.h>
#include <udonsim/property.h>

typedef struct UsMutant {
    const char *name;
    const char *change;
    uint32_t killed_by; // The property that it must break.
} UsMutant;

// How a variant stands to one property. Zeroed, the variant must keep it.
typedef struct UsRuling {
    const char *cause; // These two take the place of the property's own.
    UsSet known_under;
    // Why it says nothing about the variant, to follow "because". It is then not judged.
    const char *cannot_apply;
} UsRuling;

// Another design of the system, run in its place and judged by the same checker.
typedef struct UsVariant {
    uint32_t setting;        // Its row among the model's own. Any value but 0 selects the variant.
    const UsRuling *rulings; // One for each of the model's own properties.
    UsSet idle_assumptions;  // In place of the model's.
} UsVariant;

typedef enum UsProbeKind {
    US_PROBE_EVENT,        // An entry point. Its group is a networked behaviour that can run.
    US_PROBE_NETWORK_CALL, // Its group is a script; no other has the same group and name.
    US_PROBE_CONTROL,      // Something a player can use, named in a scenario's words.
    US_PROBE_KIND_COUNT
} UsProbeKind;

// A place that a search should reach.
typedef struct UsProbe {
    const char *group;
    const char *name;
    UsProbeKind kind;
    const char *obstacle; // Why it may never be reached; null if no reason is known.
    bool has_no_caller;
    bool is_out_of_scope; // Outside what --only names.
} UsProbe;

typedef US_LIST(UsAct) UsActs;

// One named piece of a client's state. An array of Vector3 is drawn as a line if `is_drawn`.
typedef struct UsStateRow {
    const char *name;
    UsValue value;
    bool is_drawn;
} UsStateRow;

typedef US_LIST(UsStateRow) UsStateRows;

struct UsModel {
    const char *name;
    const char *about;

    const UsLayout *layout;
    // Used instead of `layout` where that depends on the model's settings.
    const UsLayout *(*lay_out)(const UsModel *model, const int64_t *settings, UsArena *arena);

    const UsAction *actions;
    uint32_t action_count;
    const UsObservable *observables;
    uint32_t observable_count;
    const UsSetting *settings;
    uint32_t setting_count;
    const UsProperty *properties;
    uint32_t property_count;
    const UsMutant *mutants;
    uint32_t mutant_count;
    UsChecker checker;

    // The rest is optional.

    // Quicker than the checker's `observe`: one for each UsSeen, or null where that is of no use.
    UsObserver *const *observers;
    // The checker reads no assumption, so a failure that comes before the platform or a script has
    // read one needs no second run to show that it needs none.
    bool checker_ignores_assumptions;
    const UsVariant *variant;
    bool is_explored;        // A check plays its way in, rather than only drawing seeds blind.
    uint32_t edge_words;     // See us_edges().
    UsSet idle_assumptions;  // Those that a search does not draw, as when they cannot affect it.
    UsSet extra_assumptions; // Those that it draws beyond the common ones.
    // Shows the checker each copy as US_SEEN_FINAL would, with a UsGlimpse in `what`, if timers or
    // frames are still running. Returns whether the run should go on, which it does for up to a
    // minute.
    bool (*glimpse)(void *checker_state, const UsObservation *seen);
    // Adds to the places of a violation as it is reported, in a run that explains. Unless the run
    // also locates, it adds only those that cost nothing to know.
    void (*locate)(void *checker_state, UsViolation *violation);
    // For a mutant that changes the scene, as by a behaviour's sync mode, and not a script's code.
    const UsLayout *(*mutate_layout)(const UsLayout *layout, uint32_t mutant, UsArena *arena);
    void (*draw_startup)(const UsDraw *draw, UsActs *startup);
    // Adds, for traces, what a reader should see beside owners and synced fields. A name that
    // begins with an object's, and then ": ", belongs to that object.
    void (*show_state)(UsClient *client, UsStateRows *rows);

    // For --exhaustive: the actions to try, as a scenario writes them, with PLAYER for any other
    // player; and every schedule's startup lines. Both end with null.
    const char *const *small_acts;
    const char *const *small_startup;
    // As a script's hash_state(), for the checker's state between two steps.
    void (*hash_checker)(const void *checker_state, UsStateHash *hash);

    // For a model that runs users' files: their endings, ending with null, and how to load one.
    // `only` narrows generated actions to the parts that it names; null or empty for all of it.
    // A null path gives just the words that any such file can be driven with.
    const char *const *file_suffixes;
    const UsModel *(*load)(UsArena *arena, const char *path, const UsStrings *only, UsError *error);
    // Describes such a file, or a folder that holds them.
    bool (*inspect)(UsArena *arena, const char *path, UsInspection *inspection, UsError *error);
    // Adds those of a folder's files that someone who names the folder may mean.
    bool (*find_scenes)(UsArena *arena, const char *folder, UsFoundScenes *scenes, UsError *error);
    // One of `settings`, a choice that no search draws. Its first word is the usual answer to a
    // call that cannot be simulated, and the others are the answers that put a failure to the test.
    const UsSetting *stand_in_setting;
    // One of `settings`, a duration by which every client's own clock is set back.
    const UsSetting *clock_setting;

    // In what load() returns.
    const char *source_path; // The file that it was loaded from.
    uint64_t fingerprint;    // A hash of the scene and its programs.
    // An author's own world: a finding that needs an assumption is only conditional, and a check
    // must reach enough of it to pass.
    bool is_authors_world;
    bool has_dear_runs;       // A run takes milliseconds or more, so budgets are smaller.
    bool has_nothing_to_run;  // So a check says that at once, and does not search.
    uint32_t networked_count; // Networked behaviours in the scene,
    uint32_t absent_count;    // and those of them that have no program.
    // If not 0, the layout has something for each of so many seats, and a run with more players
    // needs the model that load_wider() gives.
    uint32_t seat_count;
    const UsModel *(*load_wider)(UsArena *arena, const UsModel *model, uint32_t seat_count,
                                 UsError *error);
    const UsNote *notes;
    uint32_t note_count;
    const UsProbe *probes;
    uint32_t probe_count;
    const char *project_folder; // What the files of places and listings are named from.
    // Its networked scripts, given the edges that runs have taken: see us_edges(). May be null.
    UsListings (*list_code)(UsArena *arena, const UsModel *model, const uint64_t *edges);
    // What an experiment may have a player try, whatever --only names. None names a player.
    UsActs moves;
    UsActs rare_moves; // The same, of those that are worth trying only when nothing must be missed.
    const void *data;
};

// These number the model's rows together with the platform's.
uint32_t us_action_count(const UsModel *model);
const UsAction *us_action(const UsModel *model, uint32_t id); // The platform's first.
// The same by id, for those who ask for actions at random, and often.
const UsAction *const *us_list_actions(UsArena *arena, const UsModel *model);
uint32_t us_setting_count(const UsModel *model);
const UsSetting *us_setting(const UsModel *model, uint32_t id); // The platform's first.
uint32_t us_observable_count(const UsModel *model);
const UsObservable *us_observable(const UsModel *model, uint32_t id); // The model's first.
uint32_t us_property_count(const UsModel *model);
const UsProperty *us_property(const UsModel *model, uint32_t id); // The model's first.

static inline uint32_t us_core_property(const UsModel *model, UsCoreProperty property) {
    return model->property_count + (uint32_t)property;
}

static inline bool us_has_seats_for(const UsModel *model, uint32_t players) {
    return model->seat_count == 0 || players <= model->seat_count;
}

static inline bool us_runs_variant(const UsModel *model, const UsConfig *config) {
    return model->variant != NULL &&
           config->settings[US_PLATFORM_SETTING_COUNT + model->variant->setting] != 0;
}

// The property, with the cause of whichever design runs under `config`.
UsProperty us_property_under(const UsModel *model, const UsConfig *config, uint32_t id);
// Why the property cannot apply to that design; null if it does.
const char *us_cannot_apply(const UsModel *model, const UsConfig *config, uint32_t id);

// Those that a search draws, unless they are pinned.
static inline UsSet us_open_assumptions(const UsModel *model, const UsConfig *config) {
    return ((US_BIT(US_COMMON_ASSUMPTION_COUNT) - 1) | model->extra_assumptions) &
           ~(us_runs_variant(model, config) ? model->variant->idle_assumptions
                                            : model->idle_assumptions);
}

UsConfig us_default_config(const UsModel *model);
const UsLayout *us_layout(const UsModel *model, const UsConfig *config, UsArena *arena);

#endif
