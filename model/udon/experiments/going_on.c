// `can-go-on`. In a twin of the scenario the leaver stays, a newcomer joins, and everyone plays on.
// That shows which synced variables the game can move. Then the leaver does leave, and the others
// do all they can to move those too: they repeat the twin's actions, start the scenario again,
// wait, and try every control. What never moves is stuck.
//
// A variable has moved once anyone sends it with another value than it had at the departure.
#include "model/udon/experiments/leftovers.h"
#include "model/udon/experiments/walk.h"

#include <assert.h>
#include <inttypes.h>

enum {
    TWIN_STEPS = 45,
    STEPS_NEARBY = 22,
    RESCUE_STEPS_MIN = 120,
    RESCUE_STEPS_MAX = 600,
    STUCK_MIN = 2, // One variable alone may have had its last move.
    SIGNS_OF_LIFE = 2,
    VARIABLES_NAMED_MAX = 3,
    PHASE_MAX = 32
};

#define TIME_TO_ENTER (3 * US_SECOND)
#define TIME_TO_RECOVER (120 * US_SECOND)
#define TWIN_TIME_WHILE_ASLEEP (60 * US_SECOND)

typedef struct Variable {
    const Facet *facet; // As it was at the departure.
    uint64_t last_hash;
    uint32_t twin_moves; // Those that the leaver's own action did not make.
    bool moved_in_twin;
    bool moved_unasked; // In the twin, before anyone acted.
    bool has_moved;     // Without the leaver.
} Variable;

// One behaviour's variables, which are consecutive.
typedef struct Holder {
    Variable *variables;
    uint32_t count;
    bool has_reacted; // To the departure.
} Holder;

typedef struct Trial {
    UsExperiment *experiment;
    const UsLine *departure;
    bool is_asleep; // They do not leave, but fall asleep.
    Identity leaver;
    uint32_t witness; // A player who stays.
    uint32_t newcomer;
    uint32_t substitute; // For the leaver.
    View at_departure;
    Variable *variables; // As its facets.
    Holder *holders;     // By placement.
    UsWatcher watcher;
    bool is_twin;
    bool is_leavers_turn;
    bool has_progressed; // Since the twin's latest step.
    bool has_tried_everything;
    UsLines steps; // The twin's, as is the next.
    View twin_sight;
} Trial;

static const World *world_of(const Trial *trial) {
    return experiment_world(trial->experiment);
}

static void on_seen(void *context, const UsJudge *judge, UsClient *client,
                    const UsObservation *seen) {
    (void)judge;
    (void)client;
    Trial *trial = context;
    const Holder *holder = seen->kind == US_SEEN_PACKET_SENT ? &trial->holders[seen->target] : NULL;
    for (uint32_t i = 0; holder != NULL && i < holder->count; i++) {
        assert(i < seen->value_count);
        Variable *variable = &holder->variables[i];
        const uint64_t hash = us_value_hash(seen->values[i]);
        variable->has_moved |=
            !trial->is_twin && !us_value_equal(seen->values[i], variable->facet->value);
        if (trial->is_twin && hash != variable->last_hash) {
            variable->twin_moves += !trial->is_leavers_turn;
            variable->moved_in_twin = true;
            variable->moved_unasked |= trial->steps.count == 0;
            variable->last_hash = hash;
            trial->has_progressed = true;
        }
    }
}

static void list_variables(Trial *trial) {
    const World *world = world_of(trial);
    UsArena *arena = &trial->experiment->scratch;
    const View *view = &trial->at_departure;
    Variable *variables = US_NEW(arena, Variable, view->facets.count);
    trial->variables = variables;
    trial->holders = US_NEW(arena, Holder, world->layout.behaviour_count);
    for (uint32_t i = 0; i < view->facets.count; i++) {
        const Facet *facet = &view->facets.items[i];
        Holder *holder = &trial->holders[facet_placement(world, facet)];
        variables[i] = (Variable){facet, .last_hash = us_value_hash(facet->value)};
        holder->variables = holder->count++ == 0 ? &variables[i] : holder->variables;
    }
}

// A PlayerObject is nobody else's to move.
static bool is_stuck(const Trial *trial, const Variable *variable) {
    const LinkedBehaviour *behaviour =
        &world_of(trial)->behaviours.items[variable->facet->behaviour];
    return !variable->has_moved && !variable->facet->is_unknown &&
           variable->twin_moves >= (trial->is_asleep ? SIGNS_OF_LIFE : 1) &&
           world_of(trial)->components.items[behaviour->component].file->seat == UNITY_NONE;
}

typedef struct Jam {
    uint32_t behaviour;
    uint32_t stuck_count;
    const Facet *stuck[VARIABLES_NAMED_MAX];
    const Facet *phase;       // These two have not moved either, and may be null.
    const Facet *with_leaver; // It holds their id or name, perhaps by chance.
    const char *subject;
} Jam;

static bool is_phase(const Facet *facet) {
    static const char *const words[] = {"tate", "hase", "tatus", "tage"};
    bool is_named = false;
    for (uint32_t i = 0; i < US_COUNT(words); i++) {
        is_named |= strstr(facet->name, words[i]) != NULL;
    }
    const UsValue value = facet->value;
    return is_named && !value.is_array && value.type >= US_INT8 && value.type <= US_UINT64 &&
           value.integer >= 0 && value.integer <= PHASE_MAX;
}

// A game that can stick in two of its phases has two bugs, so the subject names the phase.
static const char *subject_of(const Trial *trial, const Jam *jam) {
    UsArena *arena = &trial->experiment->scratch;
    const char *script = script_name(world_of(trial), jam->behaviour);
    if (trial->is_asleep) {
        return us_format(arena, "%s: waits for a sleeper", script);
    }
    return jam->phase != NULL ? us_format(arena, "%s: stuck with %s = %" PRId64, script,
                                          jam->phase->name, jam->phase->value.integer)
                              : us_format(arena, "%s: stuck", script);
}

// False if too little of the behaviour is stuck to tell of.
static bool find_jam(const Trial *trial, const Holder *holder, Jam *jam) {
    *jam = (Jam){0};
    for (const Variable *at = holder->variables; at < holder->variables + holder->count; at++) {
        if (jam->phase == NULL && at->moved_in_twin && !at->has_moved && is_phase(at->facet)) {
            jam->phase = at->facet;
        }
        if (is_stuck(trial, at)) {
            jam->behaviour = at->facet->behaviour;
            if (jam->stuck_count < VARIABLES_NAMED_MAX) {
                jam->stuck[jam->stuck_count] = at->facet;
            }
            jam->stuck_count++;
            if (jam->with_leaver == NULL && holds_identity(at->facet->value, trial->leaver)) {
                jam->with_leaver = at->facet;
            }
        }
    }
    const bool is_enough = jam->stuck_count >= STUCK_MIN || jam->with_leaver != NULL ||
                           (jam->stuck_count > 0 && trial->is_asleep);
    jam->subject = is_enough ? subject_of(trial, jam) : NULL;
    return is_enough;
}

// A jam's subject changes only if its phase comes to move, so one that nobody seeks is dropped.
static bool has_jam(const Trial *trial) {
    bool has_one = false;
    for (uint32_t i = 0; i < world_of(trial)->layout.behaviour_count && !has_one; i++) {
        Jam jam;
        if (trial->holders[i].count > 0 && find_jam(trial, &trial->holders[i], &jam)) {
            has_one = us_is_sought(trial->experiment, jam.subject, trial->is_asleep);
            jam.phase = NULL;
            has_one |= trial->experiment->options.subject != NULL &&
                       us_is_sought(trial->experiment, subject_of(trial, &jam), trial->is_asleep);
        }
    }
    return has_one && !trial->experiment->is_spoilt;
}

static void take_step(Trial *trial, UsLine step) {
    trial->is_leavers_turn = step.player == trial->departure->player;
    if (us_side_act(trial->experiment, step.player, step.act)) {
        us_side_wait(trial->experiment, time_to_be_heard(trial->experiment));
    }
    trial->is_leavers_turn = false;
}

static void play_past_departure(Trial *trial, bool is_twin) {
    UsExperiment *experiment = trial->experiment;
    const uint32_t index = (uint32_t)(trial->departure - experiment->scenario->lines.items);
    us_back_to_fork(experiment);
    trial->is_twin = is_twin;
    us_side_watch(experiment, &trial->watcher);
    us_side_play_rest(experiment, index + is_twin);
    us_side_wait(experiment, UNTIL_ALL_HAVE_HEARD);
}

// At first they keep to the game at hand: whoever sits down to it afresh can hold it up.
static void play_on(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    Walk walk = walk_begin(experiment, NULL);
    for (uint32_t i = 0; i < TWIN_STEPS; i++) {
        UsLine step;
        if (i == STEPS_NEARBY) {
            let_join(experiment, trial->newcomer);
            us_side_wait(experiment, TIME_TO_ENTER);
        }
        const bool has_step =
            walk_choose(&walk, i < STEPS_NEARBY ? WALK_NEARBY : WALK_ANYWHERE, &step);
        if (has_step) {
            US_PUSH(&experiment->scratch, trial->steps, step);
            trial->has_progressed = false;
            take_step(trial, step);
            if (trial->has_progressed) {
                walk_note_progress(&walk);
            }
        }
        if (!has_step || trial->has_progressed) { // What it began may take a moment.
            us_side_wait(experiment, time_to_be_heard(experiment));
        }
    }
}

// A sleeper holds up whatever the owner does, by design. That is worth a word only where the world
// would go on by itself for long, and players can see that it does not.
static void idle_on(Trial *trial) {
    for (uint32_t i = 0; i < trial->at_departure.facets.count; i++) {
        trial->variables[i].twin_moves = 0;
    }
    us_side_wait(trial->experiment, TWIN_TIME_WHILE_ASLEEP);
    trial->twin_sight =
        view_sight(&trial->experiment->scratch, us_side_client(trial->experiment, trial->witness));
}

static void drop_the_unseen(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    const World *world = world_of(trial);
    us_side_wait(experiment, TWIN_TIME_WHILE_ASLEEP);
    const View sight = view_sight(&experiment->scratch, us_side_client(experiment, trial->witness));
    const Differences seen = view_compare(&experiment->scratch, &sight, &trial->twin_sight);
    bool *is_seen = US_NEW(&experiment->scratch, bool, world->objects.count);
    for (uint32_t i = 0; i < seen.count; i++) {
        const uint32_t writer = seen.items[i].facet->behaviour;
        if (writer != UNITY_NONE) {
            is_seen[group_of(world, writer)] = true;
        }
    }
    for (uint32_t i = 0; i < trial->at_departure.facets.count; i++) {
        Variable *variable = &trial->variables[i];
        variable->has_moved |= !is_seen[group_of(world, variable->facet->behaviour)];
    }
    us_side_wait(experiment, has_jam(trial) ? TIME_TO_RECOVER - TWIN_TIME_WHILE_ASLEEP : 0);
}

static void repeat_twin(Trial *trial, uint32_t substitute) {
    const UsTime began_at = us_side_time(trial->experiment);
    for (uint32_t i = 0; i < trial->steps.count && has_jam(trial); i++) {
        UsLine step = trial->steps.items[i];
        us_side_wait_until(trial->experiment, began_at + step.time - trial->steps.items[0].time);
        step.player = step.player == trial->departure->player ? substitute : step.player;
        take_step(trial, step);
    }
}

// If the departure has ended the game, as it well may, this gets a new one as far.
static void repeat_scenario(Trial *trial) {
    const UsLines *lines = &trial->experiment->header->lines;
    for (uint32_t i = 0; i < lines->count && has_jam(trial); i++) {
        const UsLine *line = &lines->items[i];
        us_side_wait(trial->experiment, i > 0 ? line->time - line[-1].time : 0);
        if (line->act.action >= US_MODEL_ACTION(0)) {
            us_side_act(trial->experiment,
                        line->player == trial->departure->player ? trial->substitute : line->player,
                        line->act);
        }
    }
    us_side_wait(trial->experiment, time_to_be_heard(trial->experiment));
}

static void try_everything(Trial *trial) {
    const World *world = world_of(trial);
    bool *groups = US_NEW(&trial->experiment->scratch, bool, world->objects.count);
    for (uint32_t i = 0; i < trial->at_departure.facets.count; i++) {
        groups[group_of(world, trial->variables[i].facet->behaviour)] |=
            is_stuck(trial, &trial->variables[i]);
    }
    Walk walk = walk_begin(trial->experiment, groups);
    for (uint32_t count = 0; count < RESCUE_STEPS_MAX && has_jam(trial); count++) {
        UsLine step;
        trial->has_tried_everything = !walk_choose(&walk, WALK_UNTRIED, &step);
        if (trial->has_tried_everything &&
            (count >= RESCUE_STEPS_MIN || !walk_choose(&walk, WALK_ANYWHERE, &step))) {
            return;
        }
        take_step(trial, step);
    }
}

static void note_reactions(Trial *trial) {
    for (uint32_t i = 0; i < world_of(trial)->layout.behaviour_count; i++) {
        Holder *holder = &trial->holders[i];
        for (uint32_t j = 0; j < holder->count; j++) {
            holder->has_reacted |=
                holder->variables[j].has_moved && !holder->variables[j].moved_unasked;
        }
    }
}

static void try_to_go_on(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    note_reactions(trial);
    let_join(experiment, trial->newcomer);
    let_join(experiment, trial->substitute);
    us_side_wait(experiment, TIME_TO_ENTER);
    repeat_twin(trial, trial->substitute);
    for (uint32_t player = 0; player < experiment->scenario->names.count; player++) {
        if (us_side_client(experiment, player) != NULL) {
            repeat_twin(trial, player);
        }
    }
    repeat_scenario(trial);
    repeat_twin(trial, trial->substitute);
    us_side_wait(experiment, has_jam(trial) ? TIME_TO_RECOVER : 0);
    try_everything(trial);
}

// What a halt stops is that halt's doing, and a copy may have moved without being sent.
static void drop_other_causes(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    const World *world = world_of(trial);
    const View now = view_synced(experiment, 0, experiment->header->names.count);
    bool *has_halt = US_NEW(&experiment->scratch, bool, world->objects.count);
    for (uint32_t player = 0; player < experiment->header->names.count; player++) {
        const UsClient *client = us_side_client(experiment, player);
        for (uint32_t i = 0; client != NULL && i < world->scene_behaviour_count; i++) {
            has_halt[group_of(world, i)] |= engine_of(client)->behaviours.items[i]->is_halted &&
                                            world->behaviours.items[i].is_networked;
        }
    }
    assert(now.facets.count == trial->at_departure.facets.count);
    for (uint32_t i = 0; i < now.facets.count; i++) {
        const Facet *facet = &now.facets.items[i];
        trial->variables[i].has_moved |=
            facet->is_unknown || has_halt[group_of(world, facet->behaviour)] ||
            !us_value_equal(facet->value, trial->variables[i].facet->value);
    }
}

static const char *list_stuck(UsArena *arena, const Jam *jam) {
    const Facet *lead = jam->phase != NULL         ? jam->phase
                        : jam->with_leaver != NULL ? jam->with_leaver
                                                   : jam->stuck[0];
    UsText text = {.arena = arena};
    us_text_format(&text, "%s stays %s", lead->name, word_value(arena, lead->value));
    uint32_t named = 1;
    uint32_t left = jam->stuck_count;
    for (uint32_t i = 0;
         i < jam->stuck_count && i < VARIABLES_NAMED_MAX && named < VARIABLES_NAMED_MAX; i++) {
        left--;
        if (jam->stuck[i] != lead) {
            us_text_format(&text, "%s%s", named++ == 1 ? ", and nobody can change " : ", ",
                           jam->stuck[i]->name);
        }
    }
    if (left > 0) {
        us_text_add(&text, " or other variables");
    }
    return text.chars;
}

static const char *find_warning(const Trial *trial, const Holder *holder, const Jam *jam) {
    if (trial->is_asleep) {
        return "it goes on once they wake, or VRChat removes them";
    }
    if (!trial->has_tried_everything) {
        return "there were too many controls to try them all";
    }
    return holder->has_reacted && jam->with_leaver == NULL
               ? "the script does react when they leave, so a longer game might get it going again"
               : NULL;
}

static void report(const Trial *trial, const Holder *holder, const Jam *jam) {
    UsJudge *judge = &trial->experiment->judge;
    const char *label = world_of(trial)->behaviours.items[jam->behaviour].label;
    const char *stuck = list_stuck(judge->arena, jam);
    const char *name = trial->leaver.name;
    UsViolation violation = {WORLD_CAN_GO_ON, us_copy_string(judge->arena, jam->subject),
                             .warning = find_warning(trial, holder, jam)};
    point_at(trial->experiment, jam->phase != NULL ? jam->phase : jam->stuck[0], &violation);
    if (trial->is_asleep) {
        us_report(judge, violation,
                  "While %s's headset sleeps, %s stands still for everyone: %s. With %s awake, it "
                  "moves on by itself.",
                  name, label, stuck, name);
        return;
    }
    us_report(
        judge, violation,
        "After %s has gone, %s is stuck: %s.%s Had %s stayed, play would have moved on. The "
        "others and two newcomers did the same things, waited two minutes and tried the controls, "
        "to no effect.",
        name, label, stuck,
        jam->with_leaver != NULL
            ? us_format(judge->arena, " %s still holds %s's %s.", jam->with_leaver->name, name,
                        jam->with_leaver->value.type == US_STRING ? "name" : "id")
            : "",
        name);
}

static void report_jams(Trial *trial) {
    View leftovers = {0};
    bool has_looked = trial->is_asleep;
    for (uint32_t i = 0; i < world_of(trial)->layout.behaviour_count; i++) {
        const Holder *holder = &trial->holders[i];
        Jam jam;
        if (holder->count == 0 || !find_jam(trial, holder, &jam) ||
            !us_is_sought(trial->experiment, jam.subject,
                          find_warning(trial, holder, &jam) != NULL)) {
            continue;
        }
        if (jam.with_leaver != NULL && !has_looked) {
            leftovers = find_leftovers(trial->experiment, trial->departure);
            has_looked = true;
        }
        jam.with_leaver = NULL;
        for (const Variable *at = holder->variables; at < holder->variables + holder->count; at++) {
            const bool is_left_over = is_stuck(trial, at) &&
                                      holds_identity(at->facet->value, trial->leaver) &&
                                      view_find(&leftovers, at->facet->key) != NULL;
            jam.with_leaver = jam.with_leaver == NULL && is_left_over ? at->facet : jam.with_leaver;
        }
        if (jam.stuck_count >= STUCK_MIN || jam.with_leaver != NULL || trial->is_asleep) {
            report(trial, holder, &jam);
        }
    }
}

static bool begin(Trial *trial) {
    UsExperiment *experiment = trial->experiment;
    const UsLines *lines = &experiment->scenario->lines;
    const UsSideCast cast = {.late_guests = 2, .is_long = true};
    if (trial->departure == NULL ||
        !us_begin_side_play(experiment, cast, (uint32_t)(trial->departure - lines->items),
                            trial->departure->time)) {
        return false;
    }
    uint32_t witness = 0;
    while (witness < experiment->scenario->names.count &&
           (witness == trial->departure->player || us_side_client(experiment, witness) == NULL)) {
        witness++;
    }
    trial->is_asleep = trial->departure->act.action == US_SUSPEND;
    trial->witness = witness;
    trial->leaver = identity_of(experiment, trial->departure);
    trial->newcomer = us_late_guest(experiment, 1);
    trial->substitute = us_late_guest(experiment, 0);
    trial->at_departure = view_synced(experiment, witness, witness + 1);
    trial->watcher = (UsWatcher){on_seen, trial};
    list_variables(trial);
    us_set_fork(experiment);
    return trial->leaver.id != 0 && trial->at_departure.facets.count > 0;
}

void experiment_with_departure(UsExperiment *experiment) {
    Trial trial = {experiment, .departure = find_departure(&experiment->scenario->lines, true)};
    if (!begin(&trial)) {
        return;
    }
    play_past_departure(&trial, true);
    (trial.is_asleep ? idle_on : play_on)(&trial);
    for (uint32_t i = 0; i < trial.at_departure.facets.count; i++) {
        experiment->judge.checks[WORLD_CAN_GO_ON] |= is_stuck(&trial, &trial.variables[i]);
    }
    if (!has_jam(&trial)) {
        return;
    }
    play_past_departure(&trial, false);
    (trial.is_asleep ? drop_the_unseen : try_to_go_on)(&trial);
    drop_other_causes(&trial);
    report_jams(&trial);
}
