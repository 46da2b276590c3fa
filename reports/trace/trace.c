// Keeps a run's steps, for a diagram, and ties each message's arrival to its sending.
#include "reports/trace/trace.h"

#include <string.h>

enum {
    KEPT_SIZE_MAX = 2000000 // About 200 MB.
};

static bool has_failure(const UsStep *step) {
    bool found = false;
    for (uint32_t i = 0; i < step->lines.count; i++) {
        found |= step->lines.items[i].weight == US_FAILURE;
    }
    return found;
}

static UsStep copy_step(UsArena *arena, UsStep step) {
    step.lines.items = us_copy(arena, step.lines.items, step.lines.count * sizeof(UsTraceLine));
    step.lines.capacity = step.lines.count;
    step.changes.items = us_copy(arena, step.changes.items, step.changes.count * sizeof(UsChange));
    step.changes.capacity = step.changes.count;
    for (uint32_t i = 0; i < step.lines.count; i++) {
        UsTraceLine *line = &step.lines.items[i];
        line->text = us_copy_string(arena, line->text);
        if (line->violation != NULL) {
            line->violation = us_copy(arena, line->violation, sizeof *line->violation);
        }
    }
    return step;
}

// A link keeps its order, so of the like messages that are due now, this is the first one sent.
static void land(UsTrace *trace, const UsRecord *record) {
    const UsMessage *message = &record->arrival;
    uint32_t *airborne = trace->airborne.items;
    for (uint32_t i = 0; i < trace->airborne.count; i++) {
        UsFlight *flight = &trace->flights.items[airborne[i]];
        if (flight->arrival == record->step.time && flight->message.kind == message->kind &&
            flight->message.client == message->client &&
            flight->message.serial == message->serial) {
            flight->to_step = trace->steps.count;
            flight->fate = record->fate;
            trace->airborne.count--;
            memmove(&airborne[i], &airborne[i + 1], (trace->airborne.count - i) * sizeof *airborne);
            return;
        }
    }
}

static void keep(void *context, const UsRecord *record) {
    UsTrace *trace = context;
    trace->model = record->model;
    trace->layout = record->layout;
    trace->is_cut_short = trace->size >= KEPT_SIZE_MAX;
    if (trace->is_cut_short && !has_failure(&record->step)) {
        return;
    }
    if (record->has_arrival) {
        land(trace, record);
    }
    for (uint32_t i = 0; i < record->sent.count; i++) {
        US_PUSH(trace->arena, trace->airborne, trace->flights.count);
        US_PUSH(trace->arena, trace->flights, record->sent.items[i]);
        trace->flights.items[trace->flights.count - 1].from_step = trace->steps.count;
    }
    for (uint32_t i = 0; i < record->turns.count; i++) {
        US_PUSH(trace->arena, trace->turns, record->turns.items[i]);
        trace->turns.items[trace->turns.count - 1].step = trace->steps.count;
    }
    trace->size += 1 + record->step.lines.count + record->step.changes.count + record->sent.count;
    US_PUSH(trace->arena, trace->steps, copy_step(trace->arena, record->step));
}

bool us_trace_run(UsTrace *trace, const UsScenario *scenario, UsRunOptions options,
                  const char *focus, const UsViolations *violations, UsOutcome *outcome,
                  UsError *error) {
    const UsRecordRequest request = {keep, trace, .focus = focus, .values = trace->arena,
                                     .violations = violations};
    return us_record_run(trace->arena, scenario, options, &request, outcome, error);
}
