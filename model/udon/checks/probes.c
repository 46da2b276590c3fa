#include "model/udon/checks/probes.h"

#include "model/udon/components/targets.h"
#include "model/udon/link/callers.h"
#include "model/udon/link/methods.h"
#include "model/udon/vm/instruction.h"

#include <udonsim/words.h>

typedef US_LIST(UsProbe) Probes;

static void add_events(World *world, UsModel *model, Probes *probes) {
    for (uint32_t i = 0; i < world->scene_behaviour_count; i++) {
        LinkedBehaviour *behaviour = &world->behaviours.items[i];
        // A PlayerObject's copies count towards its template.
        const uint32_t original = world->components.items[behaviour->saved->component].behaviour;
        behaviour->first_probe = world->behaviours.items[original].first_probe;
        if (original != i || !behaviour->is_networked) {
            continue;
        }
        model->networked_count++;
        if (behaviour->program == NULL) {
            model->absent_count++;
            continue;
        }
        behaviour->first_probe = probes->count;
        for (uint32_t method = 0; method < behaviour->program->methods.count; method++) {
            const char *title = behaviour->program->methods.items[method].title;
            US_PUSH(world->arena, *probes, ((UsProbe){behaviour->label, .name = title}));
        }
    }
}

// As far as the scene's references tell. An animation or a search by name might still do it.
static bool is_never_switched_on(const World *world, uint32_t object) {
    bool is_stuck = false;
    for (; object != UNITY_NONE; object = world->objects.items[object].parent) {
        const LinkedObject *linked = &world->objects.items[object];
        is_stuck |= !linked->is_active && !world->targets->is_referred_to[object];
    }
    return is_stuck;
}

// What the scene's behaviours that run one program have in common.
typedef struct Users {
    bool exist;
    bool any_is_in_scope;
    bool any_can_be_active;
} Users;

static Users users_of(const World *world, const LinkedProgram *program) {
    Users users = {0};
    for (uint32_t i = 0; i < world->start_order.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[world->start_order.items[i]];
        if (behaviour->program == program) {
            users.exist = true;
            users.any_is_in_scope |= world->targets->is_in_scope[behaviour->object];
            users.any_can_be_active |= !is_never_switched_on(world, behaviour->object);
        }
    }
    return users;
}

// "SetOwner in Interact", and for the next of that name "SetOwner in Interact (2)".
static const char *name_call(UsArena *arena, const LinkedProgram *program, uint32_t address,
                             UnityIndex *uses) {
    const UdonCode *code = &program->code;
    const char *name = us_format(
        arena, "%s in %s", code->externs.items[code->instructions[address / 4].operand]->method,
        methods_name_place(arena, program, address));
    const uint64_t key = us_mix(unity_index_key(program->source->name)) + unity_index_key(name);
    if (unity_index_get(uses, key) == NULL) {
        unity_index_add(arena, uses, key, US_NEW(arena, uint32_t, 1));
    }
    const uint32_t count = ++*(uint32_t *)unity_index_get(uses, key);
    return count == 1 ? name : us_format(arena, "%s (%u)", name, count);
}

static const char *find_obstacle(UsArena *arena, Caller found, Users users) {
    if (found.standing == CALLER_NONE) {
        return "no script or control calls it";
    }
    if (found.standing == CALLER_NEVER_RAISED) {
        return us_format(arena, "it waits for %s, which the simulator never raises", found.event);
    }
    return users.any_can_be_active ? NULL
                                   : "its object starts inactive, and nothing refers to that";
}

static void add_network_calls(World *world, Probes *probes) {
    const Caller *const *callers = callers_find(world);
    UnityIndex uses = {0};
    for (uint32_t i = 0; i < world->programs.count; i++) {
        LinkedProgram *program = world->programs.items[i];
        const Users users = users_of(world, program);
        program->first_call_probe = users.exist ? probes->count : UNITY_NONE;
        for (uint32_t j = 0; users.exist && j < program->network_calls.count; j++) {
            const uint32_t address = program->network_calls.items[j];
            const Caller found = callers[i][udon_block_at(&program->code.blocks, address)];
            const UsProbe probe = {program->source->name,
                                   name_call(world->arena, program, address, &uses),
                                   US_PROBE_NETWORK_CALL,
                                   find_obstacle(world->arena, found, users),
                                   .has_no_caller = found.standing == CALLER_NONE,
                                   .is_out_of_scope = !users.any_is_in_scope};
            US_PUSH(world->arena, *probes, probe);
        }
    }
}

static uint64_t control_key(uint32_t action, int64_t place) {
    return us_mix((uint64_t)place * ACTION_COUNT + action);
}

static void add_controls(World *world, const UsModel *model, Probes *probes) {
    const TargetList *targets = &world->targets->everything;
    for (uint32_t i = 0; i < targets->count; i++) {
        const Target *target = targets->items[i];
        const LinkedObject *object = &world->objects.items[target->object];
        const uint64_t key = control_key(target->action, object->place);
        if (unity_index_get(&world->control_probes, key) != NULL) {
            continue;
        }
        UsText words = {.arena = world->arena};
        const UsAction *action = &model->actions[target->action];
        us_text_format(&words, "%s ", action->name);
        if (action->params[0].keyword != NULL) {
            us_text_format(&words, "%s ", action->params[0].keyword);
        }
        us_text_add_word(&words, object->path);
        unity_index_add(world->arena, &world->control_probes, key,
                        us_copy(world->arena, &probes->count, sizeof probes->count));
        const UsProbe probe = {"controls", us_text_string(&words), US_PROBE_CONTROL,
                               .obstacle = is_never_switched_on(world, target->object)
                                               ? "it starts inactive, and nothing refers to it"
                                               : NULL};
        US_PUSH(world->arena, *probes, probe);
    }
}

void probes_add(World *world, UsModel *model) {
    Probes probes = {0};
    add_events(world, model, &probes);
    add_network_calls(world, &probes);
    add_controls(world, model, &probes);
    model->probes = probes.items;
    model->probe_count = probes.count;
}

// A click on a toggle is an input.
uint32_t probes_of_control(const World *world, const UsAct *act) {
    const uint32_t action = act->action - US_PLATFORM_ACTION_COUNT;
    if (act->action < US_PLATFORM_ACTION_COUNT || action >= TARGETED_ACTION_COUNT ||
        !act->args[0].given) {
        return UNITY_NONE;
    }
    const uint32_t *probe =
        unity_index_get(&world->control_probes, control_key(action, act->args[0].number));
    if (probe == NULL && action == ACTION_CLICK) {
        probe =
            unity_index_get(&world->control_probes, control_key(ACTION_INPUT, act->args[0].number));
    }
    return probe != NULL ? *probe : UNITY_NONE;
}
