#include "model/udon/engine/behaviour.h"

#include "model/udon/engine/fields.h"
#include "model/udon/engine/halt.h"
#include "model/udon/engine/player_loop.h"
#include "model/udon/engine/sleep.h"
#include "model/udon/engine/timers.h"
#include "model/udon/vm/stand_in.h"

#include <assert.h>

UdonHeap behaviour_heap(Behaviour *behaviour) {
    assert(behaviour->program != NULL);
    if (behaviour->heap.values == NULL) {
        behaviour->heap = udon_heap(&(UdonCloner){.arena = behaviour->engine->arena},
                                    &behaviour_linked(behaviour)->image);
    }
    return behaviour->heap;
}

bool behaviour_can_run(const Behaviour *behaviour) {
    return behaviour->program != NULL && !behaviour->is_halted &&
           !engine_is_destroyed(behaviour->engine, behaviour->component);
}

// Null where a trace tells of it as a halt or a finding.
static const char *label_for(Shown what, const char *sentence) {
    return what != SHOWN_STAND_IN ? NULL
           : sentence != NULL     ? "gets a stand-in (a made-up answer) for {0}: {1}"
                                  : "gets a stand-in (a made-up answer) for {0}";
}

static void show(UsBehaviour *voice, Shown what, const char *const *texts, uint32_t text_count) {
    assert(text_count > SHOWN_SENTENCE && text_count <= SHOWN_VALUE_COUNT);
    UsValue *values = US_NEW(us_arena(voice->client), UsValue, text_count);
    for (uint32_t i = 0; i < text_count; i++) {
        values[i] = us_string(texts[i]);
    }
    us_show(voice, what, label_for(what, texts[SHOWN_SENTENCE]), values, text_count);
}

void behaviour_show(const Behaviour *behaviour, Shown what, const char *const *texts,
                    uint32_t text_count) {
    show(behaviour_voice(behaviour), what, texts, text_count);
}

void engine_note_absence(Engine *engine, UdonCause cause) {
    if (cause != 0 && udon_is_first_use(&engine->machine, cause)) {
        const UdonCauseRow *row = udon_cause_row(&engine->world->linker, cause);
        const char *const texts[] = {row->name, row->reason};
        show(engine->loop.placed, SHOWN_STAND_IN, texts, US_COUNT(texts));
    }
}

// An event that has looped without end once in a run is not waited for as long again.
static int64_t steps_for(const Engine *engine, const LinkedMethod *method) {
    enum {
        SECOND_CHANCE_SHARE = 100
    };
    return engine->world->steps_max /
           (us_was_endless(engine->client, method) ? SECOND_CHANCE_SHARE : 1);
}

enum {
    WORK_OF_A_CALL = 30 // Entering the VM takes as long as so many instructions.
};

static UdonOutcome run_method(Behaviour *behaviour, uint32_t method) {
    Engine *engine = behaviour->engine;
    const LinkedMethod *linked = &behaviour->program->methods.items[method];
    const uint32_t outer_method = engine->calls.method;
    if (engine->machine.depth == 0) {
        engine->machine.steps_max = steps_for(engine, linked);
        engine->calls.ran_away = false;
    }
    engine->calls.method = method;
    sleep_note_run(behaviour);
    const UdonOutcome outcome = udon_run(&engine->machine, &behaviour->program->code,
                                         behaviour_heap(behaviour), linked->address, behaviour);
    engine->calls.method = outer_method;
    if (engine->machine.depth == 0) {
        us_count_work(engine->client,
                      (uint64_t)(WORK_OF_A_CALL + udon_steps_taken(&engine->machine)));
    }
    if (outcome.status == UDON_OUT_OF_STEPS) {
        us_note_endless(engine->client, linked);
    }
    return outcome;
}

static void tell_run(const Behaviour *behaviour, uint32_t method) {
    const Engine *engine = behaviour->engine;
    us_tell_run(behaviour_voice(behaviour),
                behaviour->placed == NULL ? engine_object(engine, behaviour->object)->path : NULL,
                behaviour->program->methods.items[method].title, engine->loop.in_frame);
}

void behaviour_run(Behaviour *behaviour, uint32_t method) {
    Engine *engine = behaviour->engine;
    if (!behaviour_can_run(behaviour)) {
        return;
    }
    const uint32_t first_probe = behaviour_linked(behaviour)->first_probe;
    if (first_probe != UNITY_NONE) {
        us_count_probe(engine->client, first_probe + method);
    }
    if (engine->is_watched) {
        tell_run(behaviour, method);
    }
    const UdonOutcome outcome = run_method(behaviour, method);
    if (outcome.status != UDON_FINISHED && !behaviour->is_halted) {
        halt_behaviour(behaviour, method, &outcome);
        engine_change(engine, UDON_TOPIC_ANY);
    }
    fields_note_changes(behaviour);
    if (engine->is_watched) {
        us_tell_return(behaviour_voice(behaviour));
    }
}

// What an Update calls is not observed, so that it may sleep.
void behaviour_call(Behaviour *behaviour, uint32_t method) {
    Engine *engine = behaviour->engine;
    if (engine->machine.depth == 0 && !engine->loop.in_frame) {
        engine_stir(engine); // A component is telling of a change in its own state.
    }
    if (behaviour->placed != NULL && !engine->loop.in_frame && behaviour_can_run(behaviour)) {
        us_call(behaviour->placed, method, NULL, 0);
        behaviour->is_halted |= behaviour->placed->halted;
    } else {
        behaviour_run(behaviour, method);
    }
}

static void fire_delayed_event(Engine *engine, const Timer *timer) {
    if (us_frames_back_off(engine->client) && us_frame_count(engine->client) < timer->frame) {
        timers_add(engine, 0, *timer);
    } else {
        behaviour_run(timer->behaviour, timer->number);
    }
}

// The platform times a placed behaviour's events itself, so that traces and `slip` know of them.
void behaviour_call_later(Behaviour *behaviour, uint32_t method, UsTime delay, uint32_t frames) {
    if (behaviour->placed != NULL) {
        us_call_after_frames(behaviour->placed, method, delay, frames);
    } else {
        timers_add(behaviour->engine, delay,
                   (Timer){.fire = fire_delayed_event,
                           .behaviour = behaviour,
                           .number = method,
                           .frame = us_frame_count(behaviour->engine->client) + frames});
    }
}

void behaviour_write(Behaviour *behaviour, uint32_t slot, UdonValue value, UdonMark mark) {
    const UdonHeap heap = behaviour_heap(behaviour);
    assert(slot < behaviour->program->code.slots.count);
    sleep_note_write(behaviour, slot);
    heap.values[slot] = value;
    heap.marks[slot] = udon_merge_marks(mark, behaviour->engine->machine.control);
}

UdonMark behaviour_mark(Behaviour *behaviour, uint32_t slot) {
    const UdonHeap heap = behaviour_heap(behaviour);
    const UnityIndex *marked = &behaviour->engine->machine.marked;
    return marked->count == 0
               ? heap.marks[slot]
               : udon_merge_marks(heap.marks[slot], udon_contents_mark(marked, heap.values[slot]));
}

uint32_t behaviour_prepare(Behaviour *behaviour, EventId event, UdonValue first, UdonValue second) {
    if (!behaviour->is_started || behaviour->ignores_events || !behaviour_can_run(behaviour)) {
        return UNITY_NONE;
    }
    const LinkedHandler *handler = &behaviour->program->handlers[event];
    const UdonValue arguments[EVENT_ARGUMENTS_MAX] = {first, second};
    for (uint32_t i = 0; handler->method != UNITY_NONE && i < EVENT_ARGUMENTS_MAX; i++) {
        if (handler->argument_slots[i] != UNITY_NONE) {
            behaviour_write(behaviour, handler->argument_slots[i], arguments[i], 0);
        }
    }
    return handler->method;
}

void behaviour_raise(Behaviour *behaviour, EventId event, UdonValue argument) {
    const uint32_t method = behaviour_prepare(behaviour, event, argument, udon_null());
    if (method != UNITY_NONE) {
        behaviour_call(behaviour, method);
    }
}

void behaviour_raise_on(Engine *engine, uint32_t object, EventId event, UdonValue argument) {
    const UnityIndexes components = engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components.count; i++) {
        Behaviour *behaviour = engine_behaviour(engine, components.items[i]);
        if (behaviour != NULL) {
            behaviour_raise(behaviour, event, argument);
        }
    }
}

void behaviour_set(Behaviour *behaviour, const LinkedVariable *variable, UdonValue value,
                   UdonMark mark) {
    const UdonHeap heap = behaviour_heap(behaviour);
    const UdonValue old = heap.values[variable->slot];
    const UdonMark old_mark = heap.marks[variable->slot];
    if (variable->on_change != UNITY_NONE) {
        sleep_note_read(behaviour, variable->slot);
    }
    behaviour_write(behaviour, variable->slot, value, mark);
    if (variable->on_change != UNITY_NONE && !is_same_value(old, value)) {
        if (variable->old_slot != UNITY_NONE) {
            behaviour_write(behaviour, variable->old_slot, old, old_mark);
        }
        behaviour_call(behaviour, variable->on_change);
    }
    fields_note_changes(behaviour);
}

void behaviour_start(Behaviour *behaviour) {
    static const EventId events[] = {EVENT_ENABLE, EVENT_START};
    Engine *engine = behaviour->engine;
    if (behaviour->is_started || !behaviour->is_live || !behaviour_can_run(behaviour)) {
        return;
    }
    behaviour->is_started = true;
    if (behaviour->program->has_frame_events) {
        player_loop_add_updater(behaviour);
    }
    engine_change(engine, behaviour->before_packet != NULL ? UDON_TOPIC_ANY : UDON_TOPIC_SCENE);
    const UdonValue *held = fields_withdraw_packet(behaviour);
    for (uint32_t i = 0; i < US_COUNT(events); i++) {
        const uint32_t method = behaviour_prepare(behaviour, events[i], udon_null(), udon_null());
        if (method != UNITY_NONE) {
            behaviour_run(behaviour, method);
        }
    }
    if (held != NULL) {
        fields_deliver_packet(behaviour, held);
    }
}
