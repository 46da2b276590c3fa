#include "model/udon/engine/halt.h"

#include "model/udon/engine/exception.h"
#include "model/udon/engine/missed_calls.h"
#include "model/udon/engine/trail.h"
#include "model/udon/source/source.h"

#include <assert.h>

static const char idle_doubt[] =
    US_IDLE_DOUBT ", so it may be something that Unity sets up and the "
                  "simulator does not. Press Play in Unity to confirm.";

static const char *cause_name(const Engine *engine, UdonCause cause) {
    return udon_cause_row(&engine->world->linker, cause)->name;
}

static const char *doubt_of(const Engine *engine, UdonCause cause) {
    return cause == 0 ? NULL
                      : us_format(engine->arena, "It may rest on a stand-in for %s.",
                                  cause_name(engine, cause));
}

// Null if there is no reason to doubt the halt.
static const char *find_doubt(const Behaviour *behaviour, const UdonOutcome *outcome,
                              const char *subject) {
    const Engine *engine = behaviour->engine;
    const UdonCause cause = outcome->doubt == 0 && outcome->has_null_instance
                                ? find_missed_call(behaviour, outcome->null_slot)
                                : outcome->doubt;
    if (cause != 0) {
        return doubt_of(engine, cause);
    }
    const UsPlayer sender = us_calling_player(engine->client);
    if (!behaviour->is_started && sender != US_NOBODY &&
        sender != us_local_player(engine->client)) {
        return "Another player's network event reached it before its Start. The SDK would run "
               "that, but whether VRChat delivers it so early is not known.";
    }
    if (behaviour->program->source->is_stale || behaviour->program->map->difference != NULL) {
        return "Its compiled program does not match its source. Let Unity compile it, save, and "
               "check again.";
    }
    return unity_index_get(&engine->world->idle_halts, unity_index_key(subject)) != NULL
               ? idle_doubt
               : NULL;
}

static void mark_heap(Behaviour *behaviour, UdonCause cause) {
    const UdonHeap heap = behaviour_heap(behaviour);
    for (uint32_t slot = 0; slot < behaviour->program->code.slots.count; slot++) {
        heap.marks[slot] = udon_merge_marks(heap.marks[slot], udon_data_mark(cause));
    }
}

static void stop(Behaviour *behaviour, const char *reason, bool is_doubted) {
    behaviour->is_halted = true;
    if (is_doubted) {
        mark_heap(behaviour, behaviour->program->stop_cause);
    }
    if (behaviour->placed != NULL) {
        us_halt(behaviour->placed, reason);
    }
}

static void halt_for_exception(Behaviour *behaviour, uint32_t method, const UdonOutcome *outcome) {
    const Engine *engine = behaviour->engine;
    const ExceptionWords words =
        exception_words(behaviour, method, outcome, &engine->calls.stopped_at);
    const char *reason = words.reason;
    const char *subject = words.subject;
    const char *const texts[] = {
        [SHOWN_SUBJECT] = subject,
        [SHOWN_SENTENCE] =
            us_format(engine->arena, "%s halted: %s", behaviour_linked(behaviour)->label, reason),
        [SHOWN_DOUBT] = find_doubt(behaviour, outcome, subject),
        [SHOWN_FORMER_SUBJECT] = us_format(
            engine->arena, "%s: %s", behaviour->program->source->name, outcome->external->title),
        [SHOWN_COMPILED_SUBJECT] = words.compiled_subject};
    behaviour_show(behaviour, SHOWN_HALT, texts, US_COUNT(texts));
    stop(behaviour, reason, texts[SHOWN_DOUBT] != NULL);
}

static const char *describe_ending(const Behaviour *behaviour, uint32_t method,
                                   const UdonOutcome *outcome) {
    return us_format(behaviour->engine->arena, "%s halted: in %s, %s",
                     behaviour_linked(behaviour)->label,
                     behaviour->program->methods.items[method].title, outcome->message);
}

// Every enclosing event ends too, but only the innermost is a finding.
static void halt_for_runaway(Behaviour *behaviour, uint32_t method, const UdonOutcome *outcome) {
    Engine *engine = behaviour->engine;
    const char *name = behaviour->program->source->name;
    const char *sentence = describe_ending(behaviour, method, outcome);
    const bool is_innermost = !engine->calls.ran_away;
    engine->calls.ran_away = true;
    if (is_innermost && outcome->doubt != 0) {
        const char *const texts[] = {name, sentence, doubt_of(engine, outcome->doubt)};
        behaviour_show(behaviour, SHOWN_RUNAWAY, texts, US_COUNT(texts));
    }
    stop(behaviour, sentence, outcome->doubt != 0);
    if (is_innermost && outcome->doubt == 0) {
        us_report_runaway(engine->client, name, us_format(engine->arena, "%s.", sentence));
    }
}

static void halt_for_memory(Behaviour *behaviour, uint32_t method, const UdonOutcome *outcome) {
    const char *const texts[] = {
        us_format(behaviour->engine->arena, "%s: memory", behaviour->program->source->name),
        describe_ending(behaviour, method, outcome),
        "The simulator frees no memory until a run ends, as Unity would."};
    behaviour_show(behaviour, SHOWN_HALT, texts, US_COUNT(texts));
    stop(behaviour, texts[SHOWN_SENTENCE], true);
}

static void halt_for_damage(Behaviour *behaviour, const UdonOutcome *outcome) {
    const World *world = behaviour->engine->world;
    const UdonProgram *source = behaviour->program->source;
    const char *const texts[] = {
        source->name, us_format(behaviour->engine->arena,
                                "%s is damaged: at 0x%X %s; recompile it in Unity and save",
                                unity_project_relative(world->project, source->path),
                                outcome->address, outcome->message)};
    behaviour_show(behaviour, SHOWN_DAMAGE, texts, US_COUNT(texts));
    stop(behaviour, texts[SHOWN_SENTENCE], true);
}

void halt_behaviour(Behaviour *behaviour, uint32_t method, const UdonOutcome *outcome) {
    assert(!behaviour->is_halted);
    trail_show_fault(behaviour, &behaviour->engine->calls.stopped_at);
    switch (outcome->status) {
    case UDON_THREW: halt_for_exception(behaviour, method, outcome); break;
    case UDON_OUT_OF_STEPS:
    case UDON_TOO_DEEP: halt_for_runaway(behaviour, method, outcome); break;
    case UDON_OUT_OF_MEMORY: halt_for_memory(behaviour, method, outcome); break;
    case UDON_DAMAGED: halt_for_damage(behaviour, outcome); break;
    case UDON_FINISHED: break;
    }
    assert(behaviour->is_halted);
}

void halt_note_stand_in(UdonCall *call, UdonCause cause, const char *reason) {
    const UdonCauseRow *row = udon_cause_row(call->machine->linker, cause);
    const char *const texts[] = {row->name, row->reason != NULL ? row->reason : reason};
    behaviour_show(call->self, SHOWN_STAND_IN, texts, US_COUNT(texts));
}

void halt_note_stepping_over(UdonCall *call) {
    const Behaviour *behaviour = call->self;
    Engine *engine = behaviour->engine;
    const UdonOutcome *outcome = &call->outcome;
    const uint64_t place = us_mix((uintptr_t)behaviour->program) + outcome->address;
    if (unity_index_get(&engine->calls.told, place) != NULL) {
        return;
    }
    unity_index_add(engine->arena, &engine->calls.told, place, engine);
    const CallStack stack = trail_read_stack(call);
    const ExceptionWords words = exception_words(behaviour, engine->calls.method, outcome, &stack);
    const char *const texts[] = {[SHOWN_SUBJECT] = words.subject,
                                 [SHOWN_SENTENCE] =
                                     us_format(engine->arena, "%s would halt: %s",
                                               behaviour_linked(behaviour)->label, words.reason),
                                 [SHOWN_DOUBT] = doubt_of(engine, outcome->doubt),
                                 [SHOWN_COMPILED_SUBJECT] = words.compiled_subject};
    trail_show_fault(behaviour, &stack);
    behaviour_show(behaviour, SHOWN_STEPPED_OVER, texts, US_COUNT(texts));
}

void halt_note_stop(UdonCall *call) {
    caller_engine(call)->calls.stopped_at = trail_read_stack(call);
}
