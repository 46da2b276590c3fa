#include "reports/trace/trace.h"

enum {
    LINES_MAX = 1000000
};

static UsStep *step_for(UsTrace *trace, const UsObservation *seen, uint32_t lane) {
    UsStep *last = trace->step_is_open ? &trace->steps.items[trace->steps.count - 1] : NULL;
    const bool begins_one = seen->kind == US_SEEN_RECEIVED || seen->kind == US_SEEN_ACTION ||
                            seen->kind == US_SEEN_EXPECT;
    if (last != NULL && !begins_one && last->lane == lane && last->time == seen->time) {
        return last;
    }
    const bool is_routine = seen->kind == US_SEEN_ENTER &&
                            (seen->number >= US_CAUSE_TIMER || seen->what == US_ON_UPDATE);
    US_PUSH(trace->arena, trace->steps,
            ((UsStep){.time = seen->time, .lane = lane, .is_routine = is_routine}));
    trace->step_is_open = true;
    return &trace->steps.items[trace->steps.count - 1];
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
    const UsStateRows now = us_client_snapshot(client);
    for (uint32_t i = 0; i < now.count; i++) {
        const UsStateRow *before = find_row(&trace->states[seat], now.items[i].name, i);
        if (before == NULL || !us_value_equal(before->value, now.items[i].value)) {
            UsStep *step = step_for(trace, seen, seat);
            US_PUSH(trace->arena, step->changes, now.items[i]);
        }
    }
    trace->states[seat] = now;
}

static void add_line(UsTrace *trace, const UsJudge *judge, const UsObservation *seen) {
    const char *text = us_describe(judge, seen);
    const bool on_server = seen->player == US_NOBODY || seen->kind == US_SEEN_PACKET_REFUSED;
    if (text != NULL) {
        UsStep *step = step_for(trace, seen, on_server ? US_SERVER_LANE : us_seat(seen->player));
        const bool is_failure =
            seen->kind == US_SEEN_VIOLATION || (seen->kind == US_SEEN_EXPECT && seen->number == 0);
        US_PUSH(trace->arena, step->lines,
                ((UsTraceLine){seen->kind, trace->depth, is_failure, text}));
        trace->line_count++;
    }
}

static void record(void *context, const UsJudge *judge, UsClient *client,
                   const UsObservation *seen) {
    UsTrace *trace = context;
    trace->is_cut_short = trace->line_count >= LINES_MAX;
    if (trace->is_cut_short && seen->kind != US_SEEN_VIOLATION) {
        return;
    }
    if (seen->kind == US_SEEN_STARTED) {
        trace->states[us_seat(seen->player)] = (UsStateRows){0};
    }
    if (seen->kind == US_SEEN_STEP_END) {
        note_changes(trace, client, seen);
        trace->step_is_open = false;
        return;
    }
    add_line(trace, judge, seen);
    trace->depth += seen->kind == US_SEEN_ENTER;
    trace->depth -= seen->kind == US_SEEN_EXIT;
}

UsWatcher us_trace_watcher(UsTrace *trace) {
    return (UsWatcher){record, trace};
}
