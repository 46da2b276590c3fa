// A trace as text: time, player and what happened on each line, then what the step changed.
#include "reports/text/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    ELEMENTS_SHOWN = 3,
    HANDOVERS_MAX = 20 // In a row. When a master leaves, a large world has hundreds.
};

typedef struct Printer {
    UsPage *page;
    const UsStrings *names;
    int32_t name_width;
    const UsStep *previous[US_SERVER_LANE + 1]; // By lane.
    uint64_t folded;
    UsTime folded_until;
} Printer;

static void add_margin(Printer *printer, UsTime time, const char *name, uint32_t depth) {
    const int32_t decimals = time % US_MS == 0 ? 3 : 6;
    us_page_add(printer->page, US_DIM, "%4" PRId64 ".%0*" PRId64 "s  ", time / US_SECOND, decimals,
                time % US_SECOND / (decimals == 3 ? US_MS : 1));
    us_page_add(printer->page, US_PLAIN, "%-*s  %*s", printer->name_width, name,
                (int)(2 * (depth < 20 ? depth : 20)), "");
}

static bool repeats(const UsStep *step, const UsStep *previous) {
    bool same = step->is_routine && step->changes.count == 0 && previous != NULL &&
                previous->lines.count == step->lines.count;
    for (uint32_t i = 0; same && i < step->lines.count; i++) {
        same = us_same(step->lines.items[i].text, previous->lines.items[i].text);
    }
    return same;
}

static void end_fold(Printer *printer) {
    if (printer->folded > 0) {
        add_margin(printer, printer->folded_until, "", 0);
        us_page_add(printer->page, US_DIM, "(%s like the last, up to here)",
                    us_counted(printer->page->text.arena, printer->folded, "more tick"));
        us_page_end_line(printer->page);
    }
    printer->folded = 0;
}

static void add_changes(Printer *printer, const UsStep *step, const char *name) {
    UsText text = {.arena = printer->page->text.arena};
    for (uint32_t i = 0; i < step->changes.count; i++) {
        us_text_format(&text, "%s%s = ", i > 0 ? ", " : "", step->changes.items[i].name);
        us_text_add_state(&text, step->changes.items[i].value, ELEMENTS_SHOWN);
    }
    add_margin(printer, step->time, name, 1);
    us_page_add(printer->page, US_GREEN, "=> %s", text.chars);
    us_page_end_line(printer->page);
}

static uint32_t count_handovers(const UsStep *step, uint32_t first) {
    uint32_t end = first;
    while (end < step->lines.count && (step->lines.items[end].kind == US_SEEN_RECORD ||
                                       step->lines.items[end].kind == US_SEEN_BELIEF)) {
        end++;
    }
    return end - first;
}

static void add_step(Printer *printer, const UsStep *step) {
    const char *name = step->lane == US_SERVER_LANE ? "server" : printer->names->items[step->lane];
    for (uint32_t i = 0; i < step->lines.count; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        const UsColour colour = line->weight == US_FAILURE     ? US_RED
                                : line->kind == US_SEEN_ACTION ? US_BOLD
                                : step->lane == US_SERVER_LANE ? US_DIM
                                                               : US_PLAIN;
        const bool nests = i > 0 && step->lines.items[0].kind != US_SEEN_ENTER;
        add_margin(printer, step->time, name, line->depth + nests);
        us_page_add(printer->page, colour, "%s", line->text);
        const uint32_t handovers = count_handovers(step, i);
        if (handovers > HANDOVERS_MAX) {
            us_page_add(printer->page, US_DIM, " (and %" PRIu32 " more objects)", handovers - 1);
            i += handovers - 1;
        }
        us_page_end_line(printer->page);
    }
    if (step->changes.count > 0 && !step->is_first_sight) {
        add_changes(printer, step, name);
    }
}

void us_page_add_trace(UsPage *page, const UsTrace *trace, const UsStrings *names, uint32_t lane) {
    Printer printer = {.page = page, .names = names, .name_width = sizeof "server" - 1};
    for (uint32_t i = 0; i < names->count; i++) {
        const size_t width = strlen(names->items[i]);
        printer.name_width =
            width > (size_t)printer.name_width && width <= 20 ? (int32_t)width : printer.name_width;
    }
    for (uint32_t i = 0; i < trace->steps.count; i++) {
        const UsStep *step = &trace->steps.items[i];
        const bool is_silent = step->lines.count == 0 && step->changes.count == 0;
        if (is_silent || (lane != US_EVERY_LANE && step->lane != lane)) {
            continue;
        }
        if (repeats(step, printer.previous[step->lane])) {
            printer.folded++;
            printer.folded_until = step->time;
        } else {
            end_fold(&printer);
            add_step(&printer, step);
            printer.previous[step->lane] = step;
        }
    }
    end_fold(&printer);
    if (trace->is_cut_short) {
        us_page_add_paragraph(page, 0, US_DIM,
                              "(Past a million lines, only violations are shown.)");
    }
}
