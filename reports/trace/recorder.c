// Turns observations into steps, and holds only the step under way.
//
// Most calls in a world do nothing that anyone else could notice, so a call waits on a stack, and
// gets its line only once something happens within it. The invariant: the calls that have a line
// are the bottom of the stack, so every line has all of its callers above it.
#include "reports/trace/mirror.h"

#include <udonsim/experiment.h>

#include <assert.h>

#define NO_LINE UINT32_MAX

typedef struct Call {
    UsObservation seen; // Its US_SEEN_ENTER or US_SEEN_RUN. Only `object` is left of its values.
    UsValue object;
    const char *text; // Null if it has not been needed yet.
    uint32_t line;    // NO_LINE if it has none in this step.
} Call;

typedef struct Recorder {
    const UsRecordRequest *request;
    UsArena *arena;
    UsArena scratch; // For the step's words.
    UsJudge judge;   // The run's, but writing in `scratch`.
    Mirror mirror;
    UsRecord record;
    bool step_is_open;
    UsObservation opening;
    US_LIST(Call) calls;
    uint32_t told_count;
    Call offer; // The platform's latest call of a script that may ignore it. Null `text` if none.
    bool is_queueing[US_PLAYERS_MAX];
} Recorder;

static const char *describe(Recorder *recorder, const UsObservation *seen) {
    return us_describe_as(&recorder->judge, seen,
                          (UsWording){recorder->request->is_full, recorder->request->focus});
}

static void close_step(Recorder *recorder) {
    UsRecord *record = &recorder->record;
    if (record->step.lines.count + record->step.changes.count + record->sent.count +
                record->turns.count >
            0 ||
        record->has_arrival) {
        recorder->request->take(recorder->request->context, record);
    }
    record->step.lines.count = record->step.changes.count = 0;
    record->sent.count = record->turns.count = 0;
    record->has_arrival = record->step.renews_itself = record->step.is_first_sight = false;
    recorder->step_is_open = false;
    recorder->offer.text = NULL;
    for (uint32_t i = 0; i < recorder->calls.count; i++) {
        recorder->calls.items[i].line = NO_LINE;
    }
    if (recorder->calls.count == 0) {
        us_arena_reset(&recorder->scratch);
    }
}

static bool is_routine(const UsObservation *seen) {
    return seen->kind == US_SEEN_RUN || seen->kind == US_SEEN_STEP_END ||
           (seen->kind == US_SEEN_ENTER &&
            (seen->number >= US_CAUSE_TIMER || seen->what == US_ON_UPDATE ||
             seen->what == US_ON_PRE_SERIALIZATION));
}

// Must come before anything is written in the scratch arena for this observation.
static UsStep *enter_step(Recorder *recorder, const UsObservation *seen) {
    const bool on_server = seen->player == US_NOBODY || seen->kind == US_SEEN_PACKET_REFUSED;
    const uint32_t lane = on_server ? US_SERVER_LANE : us_seat(seen->player);
    const bool begins_one = seen->kind == US_SEEN_RECEIVED || seen->kind == US_SEEN_ACTION ||
                            seen->kind == US_SEEN_EXPECT;
    UsStep *step = &recorder->record.step;
    if (!recorder->step_is_open || begins_one || step->lane != lane || step->time != seen->time) {
        close_step(recorder);
        recorder->step_is_open = true;
        recorder->opening = *seen;
        step->time = seen->time;
        step->lane = lane;
        step->is_routine = is_routine(seen);
    }
    return step;
}

static UsTraceLine line_for(const Recorder *recorder, const UsObservation *seen, const char *text) {
    const UsLayout *layout = recorder->judge.layout;
    return (UsTraceLine){.kind = seen->kind == US_SEEN_RUN ? US_SEEN_ENTER : seen->kind,
                         .depth = recorder->told_count,
                         .weight = us_weigh(layout, seen),
                         .object = us_object_seen(layout, seen),
                         .shape = us_shape_of(seen),
                         .text = text};
}

// A call moves with the stack, so this must be asked afresh.
static const UsObservation *seen_of(Call *call) {
    call->seen.values = &call->object;
    return &call->seen;
}

static void tell_calls(Recorder *recorder) {
    UsStep *step = &recorder->record.step;
    for (; recorder->told_count < recorder->calls.count; recorder->told_count++) {
        Call *call = &recorder->calls.items[recorder->told_count];
        const UsObservation *seen = seen_of(call);
        UsTraceLine line =
            line_for(recorder, seen, call->text != NULL ? call->text : describe(recorder, seen));
        line.is_idle = true;
        call->line = step->lines.count;
        US_PUSH(recorder->arena, step->lines, line);
    }
}

// Something has happened within the open calls.
static void credit_calls(Recorder *recorder) {
    tell_calls(recorder);
    for (uint32_t i = 0; i < recorder->calls.count; i++) {
        if (recorder->calls.items[i].line != NO_LINE) {
            recorder->record.step.lines.items[recorder->calls.items[i].line].is_idle = false;
        }
    }
}

// A write to one of the behaviour's synced variables counts as something.
static void credit_writes(Recorder *recorder, UsClient *client, uint32_t behaviour) {
    if (mirror_look_at(&recorder->mirror, client, behaviour, &recorder->record.step.changes)) {
        credit_calls(recorder);
    }
}

// Even a full trace leaves out the frames in which nothing happened: most of those never run.
static void open_call(Recorder *recorder, UsClient *client, Call call) {
    credit_writes(recorder, client, call.seen.target); // Its caller's.
    const bool is_frame = call.seen.kind == US_SEEN_RUN && call.seen.number != 0;
    call.line = NO_LINE;
    US_PUSH(recorder->arena, recorder->calls, call);
    if (us_weigh(recorder->judge.layout, &call.seen) > US_DETAIL) {
        credit_calls(recorder);
    } else if (!is_frame && (recorder->request->is_full || recorder->calls.count == 1)) {
        tell_calls(recorder);
    }
}

static void close_call(Recorder *recorder, UsClient *client, const UsObservation *seen) {
    assert(recorder->calls.count > 0 && recorder->told_count <= recorder->calls.count);
    enter_step(recorder, seen);
    credit_writes(recorder, client, seen->target);
    recorder->calls.count--;
    recorder->told_count -= recorder->told_count > recorder->calls.count;
}

static const UsScript *script_of(const Recorder *recorder, const UsObservation *seen) {
    return recorder->judge.layout->behaviours[seen->target].script;
}

static void on_enter(Recorder *recorder, UsClient *client, const UsObservation *seen) {
    enter_step(recorder, seen);
    const Call call = {*seen, .text = describe(recorder, seen)};
    if (script_of(recorder, seen)->tells_runs) {
        recorder->offer = call;
    } else {
        open_call(recorder, client, call);
    }
}

// The platform's call knows the arguments, and whether a timer fired early.
static void on_run(Recorder *recorder, UsClient *client, const UsObservation *seen) {
    enter_step(recorder, seen);
    const Call offer = recorder->offer;
    if (offer.text != NULL && offer.seen.target == seen->target &&
        us_same(us_call_name(script_of(recorder, seen), offer.seen.what), seen->text)) {
        recorder->offer.text = NULL;
        open_call(recorder, client, offer);
    } else {
        open_call(recorder, client, (Call){*seen, .object = seen->values[0]});
    }
}

static void on_exit_from(Recorder *recorder, UsClient *client, const UsObservation *seen) {
    if (script_of(recorder, seen)->tells_runs) {
        recorder->offer.text = NULL;
    } else {
        close_call(recorder, client, seen);
    }
}

static const UsViolation *copy_violation(Recorder *recorder, const UsObservation *seen) {
    const UsViolations *violations = &recorder->judge.violations;
    for (uint32_t i = 0; seen->kind == US_SEEN_VIOLATION && i < violations->count; i++) {
        const UsViolation *violation = &violations->items[i];
        if (violation->property == seen->what && violation->explanation == seen->text) {
            return us_copy(&recorder->scratch, violation, sizeof *violation);
        }
    }
    return NULL;
}

// An event that leaves within its own call has been told already. One that waited is a step alone.
static bool leaves_a_queue(const Recorder *recorder, const UsObservation *seen) {
    return seen->kind == US_SEEN_SENT && seen->message->kind == US_UP_EVENT &&
           recorder->calls.count == 0 && recorder->is_queueing[us_seat(seen->player)];
}

static void add_line(Recorder *recorder, const UsObservation *seen) {
    UsStep *step = enter_step(recorder, seen);
    const char *text = leaves_a_queue(recorder, seen)
                           ? us_describe_release(&recorder->judge, seen->message)
                           : describe(recorder, seen);
    if (text == NULL) {
        return;
    }
    credit_calls(recorder);
    UsTraceLine line = line_for(recorder, seen, text);
    line.violation = copy_violation(recorder, seen);
    if (seen->kind == US_SEEN_DATA_WRITTEN && recorder->calls.count > 0) {
        line.object = us_object_seen(recorder->judge.layout,
                                     seen_of(&recorder->calls.items[recorder->calls.count - 1]));
    }
    US_PUSH(recorder->arena, step->lines, line);
}

static bool is_renewal(const UsObservation *opening, const UsObservation *timer) {
    return opening->kind == US_SEEN_ENTER && opening->number >= US_CAUSE_TIMER &&
           opening->target == timer->target && opening->what == US_METHOD_CALL(timer->what);
}

static void take_off(Recorder *recorder, const UsObservation *seen) {
    const bool goes_down = seen->player == US_NOBODY;
    const UsFlight flight = {.message = *seen->message,
                             .to_step = US_NO_STEP,
                             .to_lane = goes_down ? us_seat(seen->message->client) : US_SERVER_LANE,
                             .arrival = seen->number,
                             .fate = US_LOST};
    US_PUSH(recorder->arena, recorder->record.sent, flight);
}

static void land(UsRecord *record, const UsObservation *seen) {
    record->has_arrival = true;
    record->arrival = *seen->message;
    record->fate = (UsFate)seen->what;
}

static void turn(Recorder *recorder, UsSpell spell, uint32_t object, bool begins) {
    const UsTurn made = {.spell = spell, .object = object, .begins = begins};
    US_PUSH(recorder->arena, recorder->record.turns, made);
}

static void begin_visit(Recorder *recorder, const UsClient *client, UsPlayer player) {
    mirror_begin_visit(&recorder->mirror, player);
    recorder->is_queueing[us_seat(player)] = false;
    recorder->record.step.is_first_sight = true;
    turn(recorder, US_PRESENT, US_NO_OBJECT, true);
    for (uint32_t object = 0; object < recorder->judge.layout->object_count; object++) {
        if (us_owner(client, object) == player) {
            turn(recorder, US_OWNING, object, true);
        }
    }
}

static void end_step(Recorder *recorder, UsClient *client, const UsObservation *seen) {
    UsStep *step = enter_step(recorder, seen);
    bool *is_queueing = &recorder->is_queueing[step->lane];
    if (*is_queueing != (us_all_queued_events(client) > 0)) {
        *is_queueing = !*is_queueing;
        turn(recorder, US_QUEUEING, US_NO_OBJECT, *is_queueing);
    }
    mirror_look_at_all(&recorder->mirror, client, &step->changes);
    close_step(recorder);
    mirror_tidy(&recorder->mirror, client);
}

static void on_other(Recorder *recorder, const UsClient *client, const UsObservation *seen) {
    add_line(recorder, seen);
    switch (seen->kind) {
    case US_SEEN_TIMER_SET:
        recorder->record.step.renews_itself |= is_renewal(&recorder->opening, seen);
        break;
    case US_SEEN_SENT: take_off(recorder, seen); break;
    case US_SEEN_RECEIVED: land(&recorder->record, seen); break;
    case US_SEEN_STARTED: begin_visit(recorder, client, seen->player); break;
    case US_SEEN_GONE: turn(recorder, US_PRESENT, US_NO_OBJECT, false); break;
    case US_SEEN_SUSPENDED: turn(recorder, US_SUSPENDED, US_NO_OBJECT, true); break;
    case US_SEEN_WOKE: turn(recorder, US_SUSPENDED, US_NO_OBJECT, false); break;
    case US_SEEN_BELIEF:
        turn(recorder, US_OWNING, seen->target, seen->other == seen->player);
        break;
    default: break;
    }
}

static void observe(void *context, const UsJudge *judge, UsClient *client,
                    const UsObservation *seen) {
    Recorder *recorder = context;
    if (recorder->record.layout == NULL) {
        recorder->record.model = judge->model;
        recorder->record.layout = judge->layout;
        mirror_begin(&recorder->mirror, judge);
    }
    recorder->judge = *judge;
    recorder->judge.arena = &recorder->scratch;
    switch (seen->kind) {
    case US_SEEN_ENTER: on_enter(recorder, client, seen); break;
    case US_SEEN_EXIT: on_exit_from(recorder, client, seen); break;
    case US_SEEN_RUN: on_run(recorder, client, seen); break;
    case US_SEEN_RETURN: close_call(recorder, client, seen); break;
    case US_SEEN_STEP_END: end_step(recorder, client, seen); break;
    case US_SEEN_FINAL: // These have no words, and must not part or begin a step.
    case US_SEEN_MOVED: break;
    default: on_other(recorder, client, seen); break;
    }
}

// An experiment compares other runs with this one, so its failure has no moment in it.
static void add_experiments(Recorder *recorder, UsOutcome *outcome) {
    const UsViolations *violations = recorder->request->violations;
    if (violations == NULL) {
        us_make_experiments(recorder->arena, outcome, false);
        violations = &outcome->violations;
    }
    recorder->judge.violations = *violations;
    for (uint32_t i = 0; i < violations->count; i++) {
        const UsViolation *violation = &violations->items[i];
        if (us_property(recorder->judge.model, violation->property)->experiment != NULL) {
            add_line(recorder, &(UsObservation){.time = recorder->record.step.time,
                                                .kind = US_SEEN_VIOLATION,
                                                .what = violation->property,
                                                .text = violation->explanation});
        }
    }
}

bool us_record_run(UsArena *arena, const UsScenario *scenario, UsRunOptions options,
                   const UsRecordRequest *request, UsOutcome *outcome, UsError *error) {
    Recorder *recorder = US_NEW(arena, Recorder, 1);
    recorder->request = request;
    recorder->arena = recorder->mirror.arena = arena;
    recorder->mirror.kept_values = request->values;
    const UsWatcher watcher = {observe, recorder};
    options.watcher = &watcher;
    options.explains = true;
    const bool ran = us_run(arena, scenario, options, outcome, error);
    if (ran && !outcome->is_abandoned && recorder->record.layout != NULL) {
        add_experiments(recorder, outcome);
    }
    close_step(recorder);
    mirror_free(&recorder->mirror);
    us_arena_free(&recorder->scratch);
    return ran;
}
