#include "model/udon/engine/behaviour.h"

#include "model/udon/engine/callbacks.h"
#include "model/udon/engine/fields.h"

UdonValue *actor_heap(Actor *actor) {
    if (actor->heap == NULL) {
        actor->heap =
            udon_heap(&(UdonCloner){.arena = actor->engine->arena}, &actor_behaviour(actor)->image);
    }
    return actor->heap;
}

bool actor_can_run(const Actor *actor) {
    return actor->program != NULL && !actor->is_halted && !actor_is_left_out(actor) &&
           !engine_is_destroyed(actor->engine, actor->component);
}

void actor_show(const Actor *actor, Shown what, const char *subject, const char *sentence) {
    static const char *const labels[] = {[SHOWN_LEFT_OUT] =
                                             "left out"}; // A finding tells of the rest.
    Engine *engine = actor->engine;
    const UsValue values[] = {us_string(subject), us_string(sentence)};
    us_show(actor->placed != NULL ? actor->placed : engine->director, what, labels[what],
            us_copy(engine->arena, values, sizeof values), US_COUNT(values));
}

const char *method_title(UsArena *arena, const LinkedProgram *program, uint32_t method) {
    const char *name = program->methods.items[method].name;
    for (uint32_t event = 0; event < EVENT_COUNT; event++) {
        if (program->handlers[event].method == method) {
            return us_format(arena, "%c%s", name[1] - 'a' + 'A', name + 2);
        }
    }
    if (us_starts_with(name, "_onVarChange_")) {
        return us_format(arena, "the change callback of %s", name + strlen("_onVarChange_"));
    }
    const size_t digits = us_starts_with(name, "__") ? strspn(name + 2, "0123456789") : 0;
    return digits > 0 && name[2 + digits] == '_' ? name + 3 + digits : name;
}

// "VRCPlayerApi.displayName" for VRCSDKBaseVRCPlayerApi.__get_displayName__SystemString.
static const char *extern_title(UsArena *arena, const char *signature) {
    static const char *const namespaces[] = {"VRCUdonCommonInterfaces",
                                             "VRCSDK3Components",
                                             "VRCSDKBase",
                                             "VRCSDK3Data",
                                             "UnityAINavigation",
                                             "TMPro",
                                             "UnityEngineUI",
                                             "UnityEngine",
                                             "System"};
    for (uint32_t i = 0; i < US_COUNT(namespaces); i++) {
        if (us_starts_with(signature, namespaces[i])) {
            signature += strlen(namespaces[i]);
            break;
        }
    }
    const char *dot = strstr(signature, ".__");
    const char *end = dot != NULL ? strstr(dot + 3, "__") : NULL;
    if (end == NULL) {
        return signature;
    }
    const char *method = dot + 3;
    method += us_starts_with(method, "get_") || us_starts_with(method, "set_") ? 4 : 0;
    return us_format(arena, "%.*s.%.*s", (int)(dot - signature), signature,
                     (int)(end > method ? end - method : 0), method);
}

static void halt(Actor *actor, const char *event, const UdonOutcome *outcome) {
    Engine *engine = actor->engine;
    const char *name = extern_title(engine->arena, outcome->signature);
    const char *variable =
        outcome->has_null_instance ? program_slot_name(actor->program, outcome->null_slot) : NULL;
    const char *reason = us_format(
        engine->arena, "in %s, %s threw %s: %s", event, name, outcome->exception,
        variable != NULL ? us_format(engine->arena, "%s is null", variable) : outcome->message);
    actor_show(actor, SHOWN_EXCEPTION,
               us_format(engine->arena, "%s: %s", actor->program->source->name, name),
               us_format(engine->arena, "%s halted: %s", actor_behaviour(actor)->label, reason));
    actor->is_halted = true;
    if (actor->placed != NULL) {
        us_halt(actor->placed, reason);
    }
}

// Every enclosing event ends too, but only the innermost is a finding.
static void run_away(Actor *actor, const char *event, const UdonOutcome *outcome) {
    Engine *engine = actor->engine;
    UsBehaviour *self = actor->placed != NULL ? actor->placed : engine->director;
    const bool was_halted = self->halted;
    const char *reason = us_format(engine->arena, "%s halted: in %s, %s.",
                                   actor_behaviour(actor)->label, event, outcome->message);
    actor->is_halted = true;
    if (engine->ran_away) {
        us_halt(self, reason);
    } else {
        us_halt_runaway(self, actor->program->source->name, reason);
    }
    self->halted = actor->placed != NULL || was_halted;
    engine->ran_away = true;
}

static bool is_own_fault(const UdonOutcome *outcome) {
    return outcome->status == UDON_THREW || outcome->status == UDON_OUT_OF_STEPS ||
           outcome->status == UDON_TOO_DEEP;
}

static void leave_out(Actor *actor, const char *event, const UdonOutcome *outcome) {
    UsArena *arena = actor->engine->arena;
    const char *reason = outcome->signature != NULL
                             ? us_format(arena, "%s reaches %s: %s", event,
                                         extern_title(arena, outcome->signature), outcome->message)
                             : us_format(arena, "in %s, %s", event, outcome->message);
    if (actor_guess(actor) != NULL && is_own_fault(outcome)) {
        reason = us_format(arena, "%s; this followed %s", reason, actor_guess(actor));
    }
    actor_show(actor, SHOWN_LEFT_OUT, actor_behaviour(actor)->label, reason);
    gaps_leave_out(actor, reason);
}

static void stop(Actor *actor, uint32_t method, const UdonOutcome *outcome) {
    const char *event = method_title(actor->engine->arena, actor->program, method);
    if (actor->is_halted || actor_is_left_out(actor)) {
        return;
    }
    const char *empty_fields = actor_behaviour(actor)->empty_fields;
    if (outcome->has_null_instance && empty_fields != NULL) {
        UdonOutcome unknown = {.status = UDON_UNSUPPORTED, .signature = outcome->signature};
        unknown.message =
            us_format(actor->engine->arena,
                      "it meets a null, and the prefab leaves %s empty; check a scene that uses it",
                      empty_fields);
        leave_out(actor, event, &unknown);
    } else if (!is_own_fault(outcome) || actor_guess(actor) != NULL) {
        leave_out(actor, event, outcome);
    } else if (outcome->status == UDON_THREW) {
        halt(actor, event, outcome);
    } else {
        run_away(actor, event, outcome);
    }
}

// An event that has looped without end on one client is not waited for as long on the others.
static UdonOutcome run_within_budget(Actor *actor, const LinkedMethod *method) {
    enum {
        SECOND_CHANCE_SHARE = 100
    };
    Engine *engine = actor->engine;
    const int64_t steps_max = engine->world->steps_max;
    engine->machine.steps_max =
        engine->gaps->endless == method ? steps_max / SECOND_CHANCE_SHARE : steps_max;
    const UdonOutcome outcome = udon_run(&engine->machine, &actor->program->code, actor_heap(actor),
                                         method->address, actor);
    if (outcome.status == UDON_OUT_OF_STEPS) {
        engine->gaps->endless = method;
    }
    return outcome;
}

void actor_run(Actor *actor, uint32_t method) {
    Engine *engine = actor->engine;
    if (!actor_can_run(actor)) {
        return;
    }
    const uint32_t first_probe = actor_behaviour(actor)->first_probe;
    if (first_probe != UNITY_NONE) {
        engine->gaps->probes[first_probe + method]++;
    }
    engine->ran_away &= engine->machine.depth > 0;
    const UdonOutcome outcome = run_within_budget(actor, &actor->program->methods.items[method]);
    if (outcome.status != UDON_FINISHED) {
        stop(actor, method, &outcome);
    }
    fields_note_changes(actor);
    if (!engine->in_frame || engine->machine.depth > 0) {
        engine_stir(engine);
    }
}

// What an Update calls would flood the trace.
void actor_call(Actor *actor, uint32_t method) {
    if (actor->placed != NULL && !actor->engine->in_frame && actor_can_run(actor)) {
        actor->engine->is_calling = true;
        us_call(actor->placed, method, NULL, 0);
        actor->engine->is_calling = false;
        actor->is_halted |= actor->placed->halted;
    } else {
        actor_run(actor, method);
    }
}

uint32_t actor_prepare(Actor *actor, EventId event, UdonValue first, UdonValue second) {
    if (!actor->is_started || !actor_can_run(actor)) {
        return UNITY_NONE;
    }
    const LinkedHandler *handler = &actor->program->handlers[event];
    const UdonValue arguments[EVENT_ARGUMENTS_MAX] = {first, second};
    for (uint32_t i = 0; handler->method != UNITY_NONE && i < EVENT_ARGUMENTS_MAX; i++) {
        if (handler->argument_slots[i] != UNITY_NONE) {
            actor_heap(actor)[handler->argument_slots[i]] = arguments[i];
        }
    }
    return handler->method;
}

void actor_raise(Actor *actor, EventId event, UdonValue argument) {
    const uint32_t method = actor_prepare(actor, event, argument, udon_null());
    if (method != UNITY_NONE) {
        actor_call(actor, method);
    }
}

void actor_raise_on(Engine *engine, uint32_t object, EventId event, UdonValue argument) {
    const UnityIndexes components = engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components.count; i++) {
        Actor *actor = engine_actor(engine, components.items[i]);
        if (actor != NULL) {
            actor_raise(actor, event, argument);
        }
    }
}

void actor_set(Actor *actor, const LinkedVariable *variable, UdonValue value) {
    UdonValue *heap = actor_heap(actor);
    const UdonValue old = heap[variable->slot];
    heap[variable->slot] = value;
    engine_stir(actor->engine);
    if (variable->on_change != UNITY_NONE && !is_same_value(old, value)) {
        if (variable->old_slot != UNITY_NONE) {
            heap[variable->old_slot] = old;
        }
        actor_call(actor, variable->on_change);
    }
    fields_note_changes(actor);
}

void actor_start(Actor *actor) {
    Engine *engine = actor->engine;
    if (actor->is_started || !actor->is_live || !actor_can_run(actor)) {
        return;
    }
    actor->is_started = true;
    if (actor->program->has_frame_events) {
        US_PUSH(engine->arena, engine->updaters, actor);
    }
    engine_stir(engine);
    const UdonValue *held = fields_withdraw_packet(actor);
    const EventId events[] = {EVENT_ENABLE, EVENT_START};
    for (uint32_t i = 0; i < US_COUNT(events); i++) {
        const uint32_t method = actor_prepare(actor, events[i], udon_null(), udon_null());
        if (method != UNITY_NONE) {
            actor_run(actor, method);
        }
    }
    if (held != NULL) {
        fields_deliver_packet(actor, held);
    }
    callbacks_run_held_calls(actor);
}
