// A run as text: time, player and what happened on each line, then what the step changed. Each step
// is written as soon as it is over, and then forgotten.
#include "reports/text/brief.h"
#include "reports/text/text.h"

#include <udonsim/words.h>

#include <inttypes.h>
#include <string.h>

enum {
    HANDOVERS_MAX = 20, // In a row. When a master leaves, a large world has hundreds.
    NAME_WIDTH_MAX = 20,
    DEPTH_MAX = 20
};

// The latest value that folded steps gave to one row on one client.
typedef struct FoldedValue {
    uint32_t lane;
    UsChange change; // Its values are gone.
    UsText text;
    bool is_new; // It has yet to be told.
} FoldedValue;

typedef struct Printer {
    const UsTraceView *view;
    UsArena *arena;
    UsArena scratch; // Reset after each step.
    UsPage page;     // In `scratch`.
    int32_t name_width;
    Brief brief;
    uint32_t failures_to_come;
    bool has_stopped;
    bool has_more; // Something followed the last failure.
    uint64_t folded;
    UsTime folded_since;
    UsTime latest;               // Of the steps told or folded.
    US_LIST(FoldedValue) values; // By lane, and then by row.
} Printer;

static const char *lane_name(const Printer *printer, uint32_t lane) {
    return lane == US_SERVER_LANE ? "server" : printer->view->names->items[lane];
}

static void add_margin(Printer *printer, UsTime time, const char *name, uint32_t depth) {
    const int32_t decimals = printer->view->is_full && time % US_MS != 0 ? 6 : 3;
    us_page_add(&printer->page, US_DIM, "%4" PRId64 ".%0*" PRId64 "s  ", time / US_SECOND, decimals,
                time % US_SECOND / (decimals == 3 ? US_MS : 1));
    us_page_add(&printer->page, US_PLAIN, "%-*s  %*s", printer->name_width, name,
                (int)(2 * (depth < DEPTH_MAX ? depth : DEPTH_MAX)), "");
}

static void add_change_line(Printer *printer, UsTime time, uint32_t lane, const char *label,
                            const char *text) {
    add_margin(printer, time, lane_name(printer, lane), 1);
    us_page_add(&printer->page, US_GREEN, "=> %s%s%s", label != NULL ? label : "",
                label != NULL ? ": " : "", text);
    us_page_end_line(&printer->page);
}

// A line for each object.
static void add_changes(Printer *printer, const UsStep *step) {
    const UsChange *changes = step->changes.items;
    UsText text = {.arena = &printer->scratch};
    for (uint32_t i = 0; i < step->changes.count; i++) {
        us_text_add(&text, text.length > 0 ? ", " : "");
        us_text_add_change(&text, &changes[i], (UsWording){.is_full = printer->view->is_full});
        if (i + 1 == step->changes.count || changes[i + 1].label != changes[i].label) {
            add_change_line(printer, step->time, step->lane, changes[i].label, text.chars);
            text.length = 0;
        }
    }
}

static uint32_t count_handovers(const UsStep *step, uint32_t first) {
    uint32_t end = first;
    while (end < step->lines.count && (step->lines.items[end].kind == US_SEEN_RECORD ||
                                       step->lines.items[end].kind == US_SEEN_BELIEF)) {
        end++;
    }
    return end - first;
}

// Only a failure's words may take several lines.
static void add_words(Printer *printer, const UsStep *step, const UsTraceLine *line,
                      uint32_t depth) {
    const UsColour colour = line->weight == US_FAILURE     ? US_RED
                            : line->kind == US_SEEN_ACTION ? US_BOLD
                            : step->lane == US_SERVER_LANE ? US_DIM
                                                           : US_PLAIN;
    const char *text = line->text;
    add_margin(printer, step->time, lane_name(printer, step->lane), depth);
    while (line->weight == US_FAILURE && strchr(text, '\n') != NULL) {
        us_page_add(&printer->page, colour, "%.*s", (int)strcspn(text, "\n"), text);
        us_page_end_line(&printer->page);
        add_margin(printer, step->time, "", depth + 1);
        text = strchr(text, '\n') + 1;
    }
    us_page_add(&printer->page, colour, "%s", text);
}

static void add_step(Printer *printer, const UsStep *step) {
    for (uint32_t i = 0; i < step->lines.count; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        const bool nests = i > 0 && step->lines.items[0].kind != US_SEEN_ENTER;
        const uint32_t handovers = printer->view->is_full ? 0 : count_handovers(step, i);
        add_words(printer, step, line, line->depth + nests);
        if (handovers > HANDOVERS_MAX) {
            us_page_add(&printer->page, US_DIM, " (and %" PRIu32 " more objects)", handovers - 1);
            i += handovers - 1;
        }
        us_page_end_line(&printer->page);
    }
    if (!step->is_first_sight) {
        add_changes(printer, step);
    }
}

static bool comes_before(const FoldedValue *value, uint32_t lane, uint32_t row) {
    return value->lane != lane ? value->lane < lane : value->change.row < row;
}

static FoldedValue *folded_value_for(Printer *printer, uint32_t lane, const UsChange *change) {
    uint32_t at = 0;
    while (at < printer->values.count &&
           comes_before(&printer->values.items[at], lane, change->row)) {
        at++;
    }
    if (at == printer->values.count || printer->values.items[at].lane != lane ||
        printer->values.items[at].change.row != change->row) {
        const FoldedValue value = {lane, *change, .text.arena = printer->arena};
        US_PUSH(printer->arena, printer->values, value);
        memmove(&printer->values.items[at + 1], &printer->values.items[at],
                (printer->values.count - 1 - at) * sizeof value);
        printer->values.items[at] = value;
    }
    return &printer->values.items[at];
}

// A step that is told brings up to date only what a folded one has left untold.
static void note_folded_values(Printer *printer, const UsStep *step, bool is_folded) {
    for (uint32_t i = 0; printer->folded > 0 && i < step->changes.count; i++) {
        UsChange whole = step->changes.items[i];
        FoldedValue *value = folded_value_for(printer, step->lane, &whole);
        whole.before = (UsValue){0};
        value->is_new |= is_folded;
        value->text.length = 0;
        us_text_add_change(&value->text, &whole, (UsWording){0});
    }
}

static void add_folded_values(Printer *printer) {
    UsText text = {.arena = &printer->scratch};
    for (uint32_t i = 0; i < printer->values.count; i++) {
        FoldedValue *value = &printer->values.items[i];
        if (value->is_new) {
            us_text_format(&text, "%s%s", text.length > 0 ? ", " : "", value->text.chars);
        }
        value->is_new = false;
        const bool ends_object = i + 1 == printer->values.count || value[1].lane != value->lane ||
                                 value[1].change.label != value->change.label;
        if (ends_object && text.length > 0) {
            add_change_line(printer, printer->latest, value->lane, value->change.label, text.chars);
            text.length = 0;
        }
    }
}

// Says where the folded steps left things, so that no change goes untold.
static void end_fold(Printer *printer) {
    if (printer->folded == 0) {
        return;
    }
    UsText since = {.arena = &printer->scratch};
    us_text_add_seconds(&since, printer->folded_since / US_MS * US_MS);
    add_margin(printer, printer->latest, "", 0);
    us_page_add(&printer->page, US_DIM, "(since %s, %s like those above)", since.chars,
                us_counted(&printer->scratch, printer->folded, "more step"));
    us_page_end_line(&printer->page);
    add_folded_values(printer);
    printer->folded = 0;
}

static void add_abridged(Printer *printer, const UsRecord *record) {
    UsStep step;
    const Treatment treatment = brief_abridge(&printer->brief, &printer->scratch, record, &step);
    const uint32_t lane = printer->view->lane;
    if (treatment == OMIT || (lane != US_EVERY_LANE && step.lane != lane)) {
        return;
    }
    if (treatment == TELL_AFRESH) {
        end_fold(printer);
    }
    if (treatment != FOLD) {
        add_step(printer, &step);
    } else if (printer->folded++ == 0) {
        printer->folded_since = step.time;
    }
    note_folded_values(printer, &step, treatment == FOLD);
    printer->latest = step.time;
}

static bool is_awaited(const UsTraceView *view, const UsTraceLine *line) {
    const UsViolation *seen = line->violation;
    const UsViolation *awaited =
        seen != NULL ? us_find_violation(&view->violations, seen->property, seen->subject) : NULL;
    return seen == NULL ? line->weight == US_FAILURE
                        : awaited != NULL && us_same(awaited->explanation, seen->explanation);
}

static void count_failures(Printer *printer, const UsStep *step) {
    for (uint32_t i = 0; i < step->lines.count && printer->failures_to_come > 0; i++) {
        printer->failures_to_come -= is_awaited(printer->view, &step->lines.items[i]);
        printer->has_stopped = printer->failures_to_come == 0;
    }
}

static void flush(Printer *printer) {
    us_print(printer->view->stream, us_text_string(&printer->page.text));
    us_arena_reset(&printer->scratch);
    printer->page.text = (UsText){.arena = &printer->scratch};
}

static void print_step(void *context, const UsRecord *record) {
    Printer *printer = context;
    const UsTraceView *view = printer->view;
    if (printer->has_stopped) {
        printer->has_more |= record->step.lines.count > 0;
    } else if (!view->is_full) {
        add_abridged(printer, record);
        count_failures(printer, &record->step);
    } else if (view->lane == US_EVERY_LANE || record->step.lane == view->lane) {
        add_step(printer, &record->step);
    }
    flush(printer);
}

static int32_t name_width(const UsStrings *names) {
    size_t widest = strlen("server");
    for (uint32_t i = 0; i < names->count; i++) {
        const size_t width = strlen(names->items[i]);
        widest = width > widest && width <= NAME_WIDTH_MAX ? width : widest;
    }
    return (int32_t)widest;
}

static const char *focus_of(UsArena *arena, const UsTraceView *view) {
    UsText text = {.arena = arena};
    for (uint32_t i = 0; i < view->violations.count; i++) {
        us_text_format(&text, "%s\n", view->violations.items[i].explanation);
    }
    return us_text_string(&text);
}

static void add_ending(Printer *printer) {
    end_fold(printer);
    if (!printer->view->is_full) {
        us_page_add(&printer->page, US_DIM, "(%s%s--full-trace shows everything.)",
                    printer->has_more ? "This stops at the failure. " : "",
                    printer->brief.ensemble.objects.count > 0 ? "It leaves out other objects. "
                                                              : "");
        us_page_end_line(&printer->page);
    }
    us_page_end_line(&printer->page);
}

bool us_print_trace(const UsScenario *scenario, UsRunOptions options, const UsTraceView *view,
                    UsError *error) {
    UsArena arena = {0};
    Printer printer = {.view = view,
                       .arena = &arena,
                       .page.has_colour = view->has_colour,
                       .name_width = name_width(view->names),
                       .brief = {&arena, .focus = focus_of(&arena, view)},
                       .failures_to_come = view->violations.count + view->unmet_count};
    const UsRecordRequest request = {print_step,          &printer, view->is_full,
                                     printer.brief.focus, NULL,     &view->violations};
    UsOutcome outcome;
    printer.page.text.arena = &printer.scratch;
    const bool ran = us_record_run(&arena, scenario, options, &request, &outcome, error);
    add_ending(&printer);
    flush(&printer);
    us_arena_free(&printer.scratch);
    us_arena_free(&arena);
    return ran;
}
