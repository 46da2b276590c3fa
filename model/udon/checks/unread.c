// A trial is a run of two players under a copy of the model, in which the guest's copy of the
// variable is spoiled: it holds a marked dummy. Copying or overwriting that shows nothing.
// Computing with it or branching on it is observed as a stand-in, and sending it as a tagged value.
#include "model/udon/checks/unread.h"

#include "model/udon/components/targets.h"

#include <udonsim/run.h>

#include <assert.h>
#include <stdatomic.h>

enum {
    HOST,
    GUEST,
    TRIAL_PROPERTY = 0, // A trial's checker breaks it on seeing the spoiled value used.
    FOLLOW_UPS_MAX = 4,
    // Past these, trials would be too dear to be thorough, and the variable is taken to matter.
    OWN_TARGETS_MAX = 8,
    TARGETS_MAX = 400
};

#define SPOILED_AT (3 * US_SECOND)
#define GAP (500 * US_MS)

typedef enum Answer {
    NOT_ASKED,
    MATTERS,
    NEVER_USED
} Answer;

typedef struct Unread {
    UdonCause cause;
    atomic_uchar **answers; // By placement, and then by field. Threads can only store the same one.
} Unread;

typedef struct Trial {
    UsModel model; // First, so that a judge's model leads back here.
    UsLayout layout;
    UsArena *arena;
    const World *world;
    uint32_t placement;
    uint32_t field;
} Trial;

static const char cause_name[] = "an out-of-date synced variable";

void unread_prepare(World *world) {
    Unread *unread = US_NEW(world->arena, Unread, 1);
    unread->cause = udon_add_cause(&world->linker, (UdonCauseRow){cause_name, .reason = "a trial"});
    unread->answers = US_NEW(world->arena, atomic_uchar *, world->layout.behaviour_count);
    for (uint32_t i = 0; i < world->layout.behaviour_count; i++) {
        unread->answers[i] =
            US_NEW(world->arena, atomic_uchar, world->layout.behaviours[i].script->field_count);
    }
    world->unread = unread;
}

bool event_may_write(UsArena *arena, const LinkedProgram *program, EventId event, uint32_t slot) {
    const UdonBlocks *blocks = &program->code.blocks;
    const uint32_t method = program->handlers[event].method;
    bool *is_seen = US_NEW(arena, bool, blocks->count);
    UdonIndexes pending = {0};
    if (method != UNITY_NONE) {
        US_PUSH(arena, pending, udon_block_at(blocks, program->methods.items[method].address));
    }
    while (pending.count > 0) {
        const uint32_t index = pending.items[--pending.count];
        if (index == UDON_NO_BLOCK || is_seen[index]) {
            continue;
        }
        const UdonBlock *block = &blocks->items[index];
        is_seen[index] = true;
        for (uint32_t i = 0; i < block->written.count; i++) {
            if (block->written.items[i] == slot) {
                return true;
            }
        }
        US_PUSH(arena, pending, block->callee);
        for (uint32_t i = 0; i < block->successors.count; i++) {
            US_PUSH(arena, pending, block->successors.items[i]);
        }
    }
    return false;
}

static void spoil(const Trial *trial, Engine *engine) {
    const LinkedBehaviour *linked = trial->layout.behaviours[trial->placement].data;
    const LinkedVariable *variable = linked->program->synced.items[trial->field];
    behaviour_write(engine->behaviours.items[linked - trial->world->behaviours.items],
                    variable->slot, udon_opaque(variable->type, 0),
                    udon_data_mark(trial->world->unread->cause));
}

static void *new_spoiled_engine(UsClient *client, const void *data) {
    const Trial *trial = data;
    Engine *engine = engine_new(client, trial->world);
    if (us_seat(us_local_player(client)) == GUEST) {
        spoil(trial, engine);
    }
    return engine;
}

// Again after the start, whose packets may have mended it.
static void spoil_again(UsClient *client, const UsArg *args) {
    spoil(args[0].data, engine_of(client));
    engine_stir(engine_of(client));
}

static void *begin_watching(UsJudge *judge) {
    return judge;
}

static bool shows_use(const Trial *trial, const UsObservation *seen) {
    bool is_tagged = false;
    switch (seen->kind) {
    case US_SEEN_SHOW:
        return seen->what == SHOWN_STAND_IN &&
               us_same(seen->values[SHOWN_SUBJECT].text, cause_name);
    case US_SEEN_HALT: return seen->target == trial->placement; // The trial then shows nothing.
    case US_SEEN_SEND_FAILED:
        return seen->target == trial->placement && us_seat(seen->player) == GUEST;
    case US_SEEN_PACKET_SENT:
    case US_SEEN_EVENT_CALLED:
        for (uint32_t i = 0; i < seen->value_count; i++) {
            is_tagged |= seen->values[i].tag == trial->world->unread->cause;
        }
        return is_tagged;
    default: return false;
    }
}

static void watch(void *state, const UsObservation *seen) {
    UsJudge *judge = state;
    if (shows_use((const Trial *)judge->model, seen)) {
        us_violate(judge, TRIAL_PROPERTY, "", "It was used.");
    }
}

static Trial *new_trial(UsArena *arena, const UsModel *model, uint32_t placement, uint32_t field) {
    Trial *trial = US_NEW(arena, Trial, 1);
    UsAction *actions = US_NEW(arena, UsAction, model->action_count + 1);
    memcpy(actions, model->actions, model->action_count * sizeof *actions);
    actions[model->action_count] = (UsAction){"spoil", .perform = spoil_again};
    *trial = (Trial){*model, *model->layout, arena, model->data, placement, field};
    trial->layout.new_client_state = new_spoiled_engine;
    trial->layout.data = trial;
    trial->model.layout = &trial->layout;
    trial->model.actions = actions;
    trial->model.action_count++;
    trial->model.checker = (UsChecker){begin_watching, watch};
    // These two would take the trial's checker for the world's.
    trial->model.glimpse = NULL;
    trial->model.locate = NULL;
    return trial;
}

static void add_line(const Trial *trial, UsLines *lines, uint32_t player, UsAct act) {
    const UsTime time = lines->count > 0 ? lines->items[lines->count - 1].time + GAP : SPOILED_AT;
    US_PUSH(trial->arena, *lines, ((UsLine){time, player, .act = act}));
}

static uint32_t action_named(const UsModel *model, const char *name) {
    for (uint32_t i = 0; name != NULL && i < model->action_count; i++) {
        if (us_same(model->actions[i].name, name)) {
            return i;
        }
    }
    return UNITY_NONE;
}

// The guest uses the target and goes on as players do, drawing as if the world had nothing else.
static void add_use(const Trial *trial, UsLines *lines, const Target *target) {
    Targets targets = {0};
    World world = *trial->world;
    UsModel model = trial->model;
    targets.by_action[target->action] = (TargetList){&target, 1, 1};
    world.targets = &targets;
    model.data = &world;
    const UsConfig config = us_default_config(&model);
    const UsDraw draw = {&model, &config, trial->arena, .random = &(UsRandom){lines->count}};
    uint32_t id = target->action;
    for (uint32_t i = 0; id != UNITY_NONE && i <= FOLLOW_UPS_MAX; i++) {
        const UsAction *action = &model.actions[id];
        UsAct act = {.action = US_MODEL_ACTION(id)};
        if (action->draw != NULL ? action->draw(&draw, act.args)
                                 : us_param_count(action->params) == 0) {
            add_line(trial, lines, GUEST, act);
        }
        id = action_named(&model, action->next);
    }
    if (target->action == ACTION_GRAB) {
        add_line(trial, lines, GUEST, (UsAct){.action = US_MODEL_ACTION(ACTION_DROP)});
    }
}

static bool is_used_in_run(const Trial *trial, const TargetList *targets, bool host_leaves) {
    const char *names[] = {"A", "B"};
    UsScenario draft = {.model = &trial->model,
                        .config = us_default_config(&trial->model),
                        .names = {names, US_COUNT(names), US_COUNT(names)},
                        .present_count = US_COUNT(names)};
    add_line(trial, &draft.lines, GUEST,
             (UsAct){US_MODEL_ACTION(trial->model.action_count - 1), {{.data = trial}}});
    if (host_leaves) {
        add_line(trial, &draft.lines, HOST, (UsAct){.action = US_LEAVE});
    }
    for (uint32_t i = 0; i < targets->count; i++) {
        add_use(trial, &draft.lines, targets->items[i]);
    }
    UsArena arena = {0};
    const UsOutcome outcome = us_run_draft(&arena, &draft);
    const bool is_used = outcome.is_abandoned ||
                         us_find_violation(&outcome.violations, TRIAL_PROPERTY, NULL) != NULL;
    us_arena_free(&arena);
    return is_used;
}

static bool is_used_with(const Trial *trial, const TargetList *targets) {
    return is_used_in_run(trial, targets, false) || is_used_in_run(trial, targets, true);
}

static bool is_within(const World *world, uint32_t object, uint32_t ancestor) {
    while (object != UNITY_NONE && object != ancestor) {
        object = world->objects.items[object].parent;
    }
    return object == ancestor;
}

// The first send mends the copy. So the object's own controls are each tried by themselves, and all
// the world's in both orders.
static bool matters(const Trial *trial) {
    const LinkedBehaviour *behaviour = trial->layout.behaviours[trial->placement].data;
    const TargetList *everything = &trial->world->targets->everything;
    TargetList own = {0};
    TargetList backwards = {0};
    for (uint32_t i = everything->count; i-- > 0;) {
        US_PUSH(trial->arena, backwards, everything->items[i]);
        if (is_within(trial->world, everything->items[i]->object, behaviour->object)) {
            US_PUSH(trial->arena, own, everything->items[i]);
        }
    }
    bool is_used =
        own.count > OWN_TARGETS_MAX || everything->count > TARGETS_MAX ||
        trial->layout.objects[trial->layout.behaviours[trial->placement].object].is_player_object ||
        !event_may_write(trial->arena, behaviour->program, EVENT_PRE_SERIALIZATION,
                         behaviour->program->synced.items[trial->field]->slot) ||
        is_used_with(trial, &(TargetList){0});
    for (uint32_t i = 0; !is_used && i < own.count; i++) {
        is_used = is_used_with(trial, &(TargetList){&own.items[i], 1, 1});
    }
    return is_used || is_used_with(trial, everything) || is_used_with(trial, &backwards);
}

bool is_never_read_or_published(const UsModel *model, uint32_t placement, uint32_t field) {
    const World *world = model->data;
    assert(field < world->layout.behaviours[placement].script->field_count);
    atomic_uchar *answer = &world->unread->answers[placement][field];
    if (*answer == NOT_ASKED) {
        UsArena arena = {0};
        const Answer found =
            matters(new_trial(&arena, model, placement, field)) ? MATTERS : NEVER_USED;
        us_arena_free(&arena);
        if (!us_runs_are_abandoned()) {
            *answer = (unsigned char)found;
        }
    }
    return *answer == NEVER_USED;
}
