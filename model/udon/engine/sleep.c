// Most Updates do the same in every frame. Now and then one is watched (vm/watch.h), through all
// the behaviours that it calls. Its inputs are the slots that it read before writing them, and its
// outputs the others that it wrote. If it left its inputs as they were, changed no topic and read
// no clock, then the next run would repeat it, and it sleeps.
//
// The invariant: while a sleeper's inputs and topics are unchanged, running it would do nothing but
// store its outputs. So that is done in its place, whenever something else has been at those heaps.
//
// An output may be an object that the run made, and would make anew each time. The old one serves
// as well for as long as nobody can have seen it, which `exposed_at` and EVER_READ keep track of.
//
// A sleeper that depends on nothing but its own heap is dormant: it is not even looked at until
// that heap is used, or UDON_TOPIC_ANY changes.
#include "model/udon/engine/sleep.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/fields.h"

#include <assert.h>

enum {
    EVER_READ = UDON_USES + 1, // In a slot's byte: it has been an input of some watched run.
    // Watching costs more than running, so after a few failures it is tried only now and then.
    FAILURES_WITHOUT_PAUSE = 2,
    PAUSE_MAX = 16
};

// Accesses in a row that lie in one heap.
typedef struct Span {
    Behaviour *behaviour;
    uint32_t end;
    bool has_new_object;
} Span;

typedef struct Sleeper {
    uint64_t checked_at; // By the watch's clock.
    bool is_asleep;
    bool has_slept; // Through a frame, since it was last watched.
    bool keeps_to_own_heap;
    uint8_t failures;
    uint8_t pause; // Runs to go before it is next watched.
    UdonTopics topics;
    US_LIST(Span) spans;
    US_LIST(UdonAccess) accesses; // With what the run left in each slot.
} Sleeper;

static UdonWatch *watch_of(const Behaviour *behaviour) {
    return &behaviour->engine->machine.watch;
}

static void touch(Behaviour *behaviour) {
    behaviour->touched_at = ++watch_of(behaviour)->clock;
    behaviour->dormant_events = 0;
}

static void expose(Behaviour *behaviour) {
    behaviour->exposed_at = ++watch_of(behaviour)->clock;
    behaviour->dormant_events = 0;
}

static UdonWatchedHeap watched_heap(Behaviour *behaviour) {
    if (behaviour->slot_uses == NULL) {
        behaviour->slot_uses =
            US_NEW(behaviour->engine->arena, uint8_t, behaviour->program->code.slots.count);
    }
    return (UdonWatchedHeap){behaviour_heap(behaviour), behaviour->slot_uses, behaviour};
}

static void note_use(Behaviour *behaviour, uint32_t slot, UdonUse use) {
    const UdonWatchedHeap watched = watched_heap(behaviour);
    udon_note_use(behaviour->engine->arena, watch_of(behaviour), &watched, slot, use);
}

void sleep_note_run(Behaviour *behaviour) {
    if (watch_of(behaviour)->is_on) {
        watch_of(behaviour)->uses = watched_heap(behaviour).uses;
    } else {
        touch(behaviour);
        behaviour->exposed_at = behaviour->touched_at;
        engine_want_frame(behaviour->engine);
    }
}

void sleep_note_read(Behaviour *behaviour, uint32_t slot) {
    if (watch_of(behaviour)->is_on) {
        note_use(behaviour, slot, UDON_USE_READ);
    } else {
        expose(behaviour);
    }
}

void sleep_note_write(Behaviour *behaviour, uint32_t slot) {
    if (watch_of(behaviour)->is_on) {
        note_use(behaviour, slot, UDON_USE_WRITE);
    } else {
        touch(behaviour);
        engine_want_frame(behaviour->engine);
    }
}

static bool still_holds(UdonHeap heap, const UdonAccess *access) {
    return heap.marks[access->slot] == access->mark &&
           (access->use == UDON_USE_MARK ||
            is_same_value(heap.values[access->slot], access->value));
}

static bool has_same_inputs(const Sleeper *sleeper) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < sleeper->spans.count; first = sleeper->spans.items[i++].end) {
        const Span *span = &sleeper->spans.items[i];
        const Behaviour *behaviour = span->behaviour;
        if (span->has_new_object && behaviour->exposed_at > sleeper->checked_at) {
            return false;
        }
        for (uint32_t j = first; behaviour->touched_at > sleeper->checked_at && j < span->end;
             j++) {
            const UdonAccess *access = &sleeper->accesses.items[j];
            if (access->use != UDON_USE_WRITE && !still_holds(behaviour->heap, access)) {
                return false;
            }
        }
    }
    return true;
}

static void store_outputs(const Sleeper *sleeper) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < sleeper->spans.count; first = sleeper->spans.items[i++].end) {
        const Span *span = &sleeper->spans.items[i];
        Behaviour *behaviour = span->behaviour;
        bool has_stored = false;
        for (uint32_t j = first; behaviour->touched_at > sleeper->checked_at && j < span->end;
             j++) {
            const UdonAccess *access = &sleeper->accesses.items[j];
            if (access->use == UDON_USE_WRITE && !still_holds(behaviour->heap, access)) {
                behaviour->heap.values[access->slot] = access->value;
                behaviour->heap.marks[access->slot] = access->mark;
                has_stored = true;
            }
        }
        if (has_stored) {
            touch(behaviour);
        }
    }
}

// The common case, which can be told without a look at the spans.
static bool is_untouched(const Sleeper *sleeper, const Behaviour *behaviour) {
    return sleeper->keeps_to_own_heap && behaviour->touched_at <= sleeper->checked_at &&
           behaviour->exposed_at <= sleeper->checked_at &&
           !udon_has_changed(watch_of(behaviour), &sleeper->topics, sleeper->checked_at);
}

static bool sleeps_on(Sleeper *sleeper, const Behaviour *behaviour) {
    const UdonWatch *watch = watch_of(behaviour);
    if (sleeper->checked_at != watch->clock && !is_untouched(sleeper, behaviour)) {
        if (udon_has_changed(watch, &sleeper->topics, sleeper->checked_at) ||
            !has_same_inputs(sleeper)) {
            return false;
        }
        store_outputs(sleeper);
        sleeper->checked_at = watch->clock;
    }
    sleeper->has_slept = true;
    return true;
}

// The scene's objects and the players are not made by the runs that can sleep.
static bool may_be_new(UdonValue value) {
    return udon_kind(value) == UDON_HANDLE
               ? value.handle.kind == HANDLE_RUNTIME
               : udon_has_contents(value) || udon_kind(value) == UDON_OPAQUE;
}

static bool is_new_object(const UdonNoted *noted) {
    const Behaviour *behaviour = noted->self;
    const UdonValue value = behaviour->heap.values[noted->access.slot];
    return !udon_identical(value, noted->access.value) && may_be_new(value);
}

// Tells other sleepers what the run did to the heaps, and returns whether that would be repeated.
static bool close_accesses(UdonWatch *watch) {
    bool repeats = true;
    for (uint32_t i = 0; i < watch->noted.count; i++) {
        const UdonNoted *noted = &watch->noted.items[i];
        Behaviour *behaviour = noted->self;
        uint8_t *uses = &behaviour->slot_uses[noted->access.slot];
        *uses &= EVER_READ;
        if (noted->access.use == UDON_USE_READ && *uses == 0) {
            *uses = EVER_READ;
            expose(behaviour);
        }
        if (!still_holds(behaviour->heap, &noted->access)) {
            touch(behaviour);
            repeats &= noted->access.use == UDON_USE_WRITE && !(*uses != 0 && is_new_object(noted));
        }
    }
    return repeats;
}

static void fall_asleep(Sleeper *sleeper, const Behaviour *owner) {
    Engine *engine = owner->engine;
    const UdonWatch *watch = &engine->machine.watch;
    const uint32_t count = watch->noted.count;
    if (sleeper->accesses.capacity < count) {
        sleeper->accesses.capacity += count;
        sleeper->accesses.items =
            us_alloc_raw(engine->arena, sleeper->accesses.capacity * sizeof(UdonAccess));
    }
    sleeper->accesses.count = count;
    sleeper->spans.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const UdonNoted *noted = &watch->noted.items[i];
        Behaviour *behaviour = noted->self;
        if (i == 0 || noted[-1].self != behaviour) {
            US_PUSH(engine->arena, sleeper->spans, (Span){.behaviour = behaviour});
        }
        Span *span = &sleeper->spans.items[sleeper->spans.count - 1];
        span->end = i + 1;
        span->has_new_object |= is_new_object(noted);
        sleeper->accesses.items[i] = noted->access;
        sleeper->accesses.items[i].value = behaviour->heap.values[noted->access.slot];
        sleeper->accesses.items[i].mark = behaviour->heap.marks[noted->access.slot];
    }
    sleeper->keeps_to_own_heap =
        sleeper->spans.count == 0 ||
        (sleeper->spans.count == 1 && sleeper->spans.items[0].behaviour == owner);
    sleeper->topics = watch->topics;
    sleeper->checked_at = watch->clock;
    sleeper->is_asleep = true;
    sleeper->has_slept = false;
}

static void count_failure(Sleeper *sleeper) {
    if (sleeper->failures < FAILURES_WITHOUT_PAUSE + PAUSE_MAX) {
        sleeper->failures++;
    }
    if (sleeper->failures > FAILURES_WITHOUT_PAUSE) {
        sleeper->pause = (uint8_t)(sleeper->failures - FAILURES_WITHOUT_PAUSE);
    }
}

static void run_watched(Sleeper *sleeper, Behaviour *behaviour, uint32_t method) {
    UdonWatch *watch = watch_of(behaviour);
    const uint64_t began_at = watch->clock;
    watch->noted.count = 0;
    watch->topics = (UdonTopics){0};
    udon_depend(watch, UDON_TOPIC_ANY);
    watch->is_on = true;
    behaviour_run(behaviour, method);
    watch->is_on = false;
    const bool is_quiet = watch->clock == began_at && !watch->has_polled;
    if (close_accesses(watch) && is_quiet) {
        fall_asleep(sleeper, behaviour);
    } else {
        count_failure(sleeper);
    }
}

static void run_awake(Sleeper *sleeper, Behaviour *behaviour, uint32_t method) {
    UdonWatch *watch = watch_of(behaviour);
    watch->has_polled = false;
    if (sleeper->pause == 0) {
        run_watched(sleeper, behaviour, method);
    } else {
        behaviour_run(behaviour, method);
        sleeper->pause--;
    }
    if (watch->has_polled && sleeper->pause == 0) {
        sleeper->pause = 1; // It will most likely poll again.
    }
}

// For a sleeper that has just been found to sleep on.
static void make_dormant(const Sleeper *sleeper, Behaviour *behaviour, EventId event) {
    static const UdonTopics only_any = {{UINT64_C(1) << UDON_TOPIC_ANY}};
    PlayerLoop *loop = &behaviour->engine->loop;
    const uint64_t changed_at = watch_of(behaviour)->changed_at[UDON_TOPIC_ANY];
    if (!sleeper->keeps_to_own_heap || memcmp(&sleeper->topics, &only_any, sizeof only_any) != 0) {
        return;
    }
    for (uint32_t i = 0; changed_at > loop->dormant_since && i < loop->updaters.count; i++) {
        loop->updaters.items[i]->dormant_events = 0;
    }
    loop->dormant_since = changed_at;
    behaviour->dormant_events |= (uint8_t)EVENT_BIT(event);
}

bool sleep_run_handler(Behaviour *behaviour, EventId event) {
    Engine *engine = behaviour->engine;
    assert((behaviour->frame_events & EVENT_BIT(event)) != 0);
    if (!engine->loop.lets_handlers_sleep || engine->machine.depth > 0) {
        behaviour_run(behaviour, behaviour->program->handlers[event].method);
        return true;
    }
    if (behaviour->sleepers[event] == NULL) {
        behaviour->sleepers[event] = US_NEW(engine->arena, Sleeper, 1);
    }
    Sleeper *sleeper = behaviour->sleepers[event];
    if (sleeper->is_asleep && !sleeps_on(sleeper, behaviour)) {
        sleeper->is_asleep = false;
        if (sleeper->has_slept) {
            sleeper->failures = 0;
        } else {
            count_failure(sleeper);
        }
    }
    if (sleeper->is_asleep) {
        make_dormant(sleeper, behaviour, event);
    } else {
        run_awake(sleeper, behaviour, behaviour->program->handlers[event].method);
    }
    return !sleeper->is_asleep || udon_depends(&sleeper->topics, UDON_TOPIC_FRAME_LENGTH);
}
