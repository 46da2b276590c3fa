#include "reports/trace/trace.h"

#include <string.h>

enum {
    LINES_MAX = 1000000,
    // Reading a large world's state after every frame would take gigabytes. Past so many rows, what
    // a timer or frame changes is put down to the client's next other step.
    ROUTINE_ROWS_MAX = 500000
};

static UsStep *step_for(UsTrace *trace, const UsObservation *seen, uint32_t lane) {
    const bool begins_one = seen->kind == US_SEEN_RECEIVED || seen->kind == US_SEEN_ACTION ||
                            seen->kind == US_SEEN_EXPECT;
    if (trace->step_is_open && !begins_one) {
        UsStep *last = &trace->steps.items[trace->steps.count - 1];
        if (last->lane == lane && last->time == seen->time) {
            return last;
        }
    }
    const bool is_routine = seen->kind == US_SEEN_ENTER &&
                            (seen->number >= US_CAUSE_TIMER || seen->what == US_ON_UPDATE);
    US_PUSH(trace->arena, trace->steps,
            ((UsStep){.time = seen->time, .lane = lane, .is_routine = is_routine}));
    trace->step_is_open = true;
    return &trace->steps.items[trace->steps.count - 1];
}

static uint32_t step_index(UsTrace *trace, const UsObservation *seen) {
    const bool on_server = seen->player == US_NOBODY || seen->kind == US_SEEN_PACKET_REFUSED;
    step_for(trace, seen, on_server ? US_SERVER_LANE : us_seat(seen->player));
    return trace->steps.count - 1;
}

static const UsStateRow *find_row(const UsStateRows *rows, const char *name, uint32_t likely) {
    for (uint32_t i = 0; i < rows->count; i++) {
        const UsStateRow *row = &rows->items[(likely + i) % rows->count];
        if (us_same(row->name, name)) {
            return row;
        }
    }
    return NULL;
}

static void note_changes(UsTrace *trace, UsClient *client, const UsObservation *seen) {
    const uint32_t seat = us_seat(seen->player);
    if (trace->rows_read > ROUTINE_ROWS_MAX &&
        (!trace->step_is_open || trace->steps.items[trace->steps.count - 1].is_routine)) {
        return;
    }
    const UsStateRows now = us_client_snapshot(client);
    trace->rows_read += now.count;
    for (uint32_t i = 0; i < now.count; i++) {
        const UsStateRow *before = find_row(&trace->states[seat], now.items[i].name, i);
        if (before == NULL || !us_value_equal(before->value, now.items[i].value)) {
            UsStep *step = step_for(trace, seen, seat);
            US_PUSH(trace->arena, step->changes, now.items[i]);
        }
    }
    trace->states[seat] = now;
}

static const UsViolation *violation_seen(const UsJudge *judge, const UsObservation *seen) {
    for (uint32_t i = 0; seen->kind == US_SEEN_VIOLATION && i < judge->violations.count; i++) {
        const UsViolation *violation = &judge->violations.items[i];
        if (violation->property == seen->what && violation->explanation == seen->text) {
            return violation;
        }
    }
    return NULL;
}

// An event that leaves within its own call has been told already. One that waited is a step alone.
static bool leaves_a_queue(const UsTrace *trace, const UsObservation *seen) {
    return seen->kind == US_SEEN_SENT && seen->message->kind == US_UP_EVENT && trace->depth == 0 &&
           trace->is_queueing[us_seat(seen->player)];
}

static void add_line(UsTrace *trace, const UsJudge *judge, const UsObservation *seen) {
    const char *text = leaves_a_queue(trace, seen) ? us_describe_release(judge, seen->message)
                                                   : us_describe(judge, seen);
    if (text != NULL) {
        const UsTraceLine line = {.kind = seen->kind,
                                  .depth = trace->depth,
                                  .weight = us_weigh(judge->layout, seen),
                                  .object = seen->kind == US_SEEN_DATA_WRITTEN
                                                ? trace->last_called
                                                : us_object_seen(judge->layout, seen),
                                  .text = text,
                                  .violation = violation_seen(judge, seen)};
        const uint32_t step = step_index(trace, seen);
        US_PUSH(trace->arena, trace->steps.items[step].lines, line);
        trace->line_count++;
    }
}

static void take_off(UsTrace *trace, const UsObservation *seen) {
    const bool goes_down = seen->player == US_NOBODY;
    const UsFlight flight = {.message = *seen->message,
                             .from_step = step_index(trace, seen),
                             .to_step = US_NO_STEP,
                             .to_lane = goes_down ? us_seat(seen->message->client) : US_SERVER_LANE,
                             .arrival = seen->number,
                             .fate = US_LOST};
    US_PUSH(trace->arena, trace->airborne, trace->flights.count);
    US_PUSH(trace->arena, trace->flights, flight);
}

// A link keeps its order, so of the like messages that are due now, this is the first one sent.
static void land(UsTrace *trace, const UsObservation *seen) {
    const UsMessage *message = seen->message;
    uint32_t *airborne = trace->airborne.items;
    for (uint32_t i = 0; i < trace->airborne.count; i++) {
        UsFlight *flight = &trace->flights.items[airborne[i]];
        if (flight->arrival == seen->time && flight->message.kind == message->kind &&
            flight->message.client == message->client &&
            flight->message.serial == message->serial) {
            flight->to_step = trace->steps.count - 1; // The one that its arrival began.
            flight->fate = (UsFate)seen->what;
            trace->airborne.count--;
            memmove(&airborne[i], &airborne[i + 1], (trace->airborne.count - i) * sizeof *airborne);
            return;
        }
    }
}

static void turn(UsTrace *trace, const UsObservation *seen, UsSpell spell, uint32_t object,
                 bool begins) {
    const UsTurn made = {step_index(trace, seen), spell, object, begins};
    US_PUSH(trace->arena, trace->turns, made);
}

static void begin_visit(UsTrace *trace, const UsClient *client, const UsObservation *seen) {
    trace->states[us_seat(seen->player)] = (UsStateRows){0};
    trace->is_queueing[us_seat(seen->player)] = false;
    turn(trace, seen, US_PRESENT, US_NO_OBJECT, true);
    trace->steps.items[trace->steps.count - 1].is_first_sight = true;
    for (uint32_t object = 0; object < trace->layout->object_count; object++) {
        if (us_owner(client, object) == seen->player) {
            turn(trace, seen, US_OWNING, object, true);
        }
    }
}

static void end_step(UsTrace *trace, UsClient *client, const UsObservation *seen) {
    bool *is_queueing = &trace->is_queueing[us_seat(seen->player)];
    if (*is_queueing != (us_all_queued_events(client) > 0)) {
        *is_queueing = !*is_queueing;
        turn(trace, seen, US_QUEUEING, US_NO_OBJECT, *is_queueing);
    }
    note_changes(trace, client, seen);
    trace->step_is_open = false;
}

static void record(void *context, const UsJudge *judge, UsClient *client,
                   const UsObservation *seen) {
    UsTrace *trace = context;
    trace->model = judge->model;
    trace->layout = judge->layout;
    trace->is_cut_short = trace->line_count >= LINES_MAX;
    if (trace->is_cut_short && seen->kind != US_SEEN_VIOLATION) {
        return;
    }
    add_line(trace, judge, seen);
    switch (seen->kind) {
    case US_SEEN_ENTER:
        trace->depth++;
        trace->last_called = us_object_seen(judge->layout, seen);
        break;
    case US_SEEN_EXIT: trace->depth--; break;
    case US_SEEN_SENT: take_off(trace, seen); break;
    case US_SEEN_RECEIVED: land(trace, seen); break;
    case US_SEEN_STARTED: begin_visit(trace, client, seen); break;
    case US_SEEN_GONE: turn(trace, seen, US_PRESENT, US_NO_OBJECT, false); break;
    case US_SEEN_SUSPENDED: turn(trace, seen, US_SUSPENDED, US_NO_OBJECT, true); break;
    case US_SEEN_WOKE: turn(trace, seen, US_SUSPENDED, US_NO_OBJECT, false); break;
    case US_SEEN_BELIEF:
        turn(trace, seen, US_OWNING, seen->target, seen->other == seen->player);
        break;
    case US_SEEN_STEP_END: end_step(trace, client, seen); break;
    default: break;
    }
}

UsWatcher us_trace_watcher(UsTrace *trace) {
    return (UsWatcher){record, trace};
}
