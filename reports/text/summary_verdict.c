// The end of the summary, which is what stays on the screen. It is the same at every level.
#include "reports/text/summary.h"

#include <inttypes.h>

enum {
    FAILURES_SHOWN = 5
};

static void add_model_verdict(Summary *summary, const UsModelResult *model) {
    UsPage *page = &summary->page;
    us_page_add(page, US_PLAIN, "%s: %s", us_model_title(model),
                us_counted(summary->arena, model->runs, "run"));
    for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
        const uint32_t count = us_properties_with(summary->arena, model, verdict).count;
        if (count > 0) {
            us_page_add(page, US_PLAIN, ", ");
            us_page_add(page, summary_colours[verdict], "%" PRIu32 " %s", count,
                        us_verdict_words[verdict]);
        }
    }
    us_page_end_line(page);
    if (model->exhaustion.lines > 0) {
        add_paragraph(summary, 2, US_PLAIN, us_exhaustion_headline(summary->arena, model));
    }
    const char *share = us_reach_phrase(summary->arena, model);
    if (share != NULL) {
        add_paragraph(summary, 2, US_PLAIN, share);
    }
}

static void add_shortfalls(Summary *summary) {
    const UsResults *results = summary->results;
    for (uint32_t i = 0; i < results->shortfalls.count; i++) {
        const UsShortfall *shortfall = &results->shortfalls.items[i];
        const bool comes_first = i == 0 && us_exit_code(results) == US_EXIT_INCONCLUSIVE;
        const char *cause = comes_first ? us_largest_cause(summary->arena, shortfall) : NULL;
        add_paragraph(summary, 2, US_YELLOW,
                      us_shortfall_sentence(summary->arena, results, shortfall));
        add_paragraph(summary, 4, US_PLAIN, cause != NULL ? cause : "");
    }
}

static void add_how_to_accept(Summary *summary, const char *folder) {
    UsArena *arena = summary->arena;
    const UsAcceptance acceptance = us_how_to_accept(arena, summary->page.program, folder);
    add_line(summary, US_PLAIN, "  ",
             "To accept all that is left as intended, keep these results:");
    const char *then = us_format(arena, "then check with %s", acceptance.option);
    if (US_ON_WINDOWS) { // cmd has no comments at the end of a line.
        add_line(summary, US_DIM, "    ", acceptance.command);
        add_line(summary, US_PLAIN, "  ", then);
    } else {
        add_line(summary, US_DIM, "    ", us_format(arena, "%s  # %s", acceptance.command, then));
    }
}

static void add_failures(Summary *summary, const char *folder) {
    UsArena *arena = summary->arena;
    const UsEntries failing = us_list_failing_entries(arena, summary->results);
    for (uint32_t i = 0; i < failing.count && i < FAILURES_SHOWN; i++) {
        const UsEntry *entry = &failing.items[i];
        us_page_add(&summary->page, US_RED, "  %s: ", us_model_title(entry->model));
        add_line(summary, US_RED, "", us_entry_title(arena, entry));
        us_page_add_main_place(&summary->page, 4, entry->model->project, us_entry_lead(entry));
        if (us_entry_lead(entry) != NULL) {
            add_line(summary, US_DIM, "    ", command_for(summary, us_entry_lead(entry)));
        }
    }
    if (failing.count > FAILURES_SHOWN) {
        add_line(summary, US_DIM, "  ",
                 us_format(arena, "(and %" PRIu32 " more)", failing.count - FAILURES_SHOWN));
    }
    if (failing.count > 0 && us_entry_lead(&failing.items[0]) != NULL) {
        add_how_to_accept(summary, folder);
    }
}

void summary_add_verdict(Summary *summary, const char *folder) {
    const UsResults *results = summary->results;
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_model_verdict(summary, &results->models.items[i]);
    }
    us_page_add(&summary->page, us_exit_code(results) == US_EXIT_PASSED ? US_GREEN : US_RED, "%s. ",
                us_outcome_word(results));
    add_line(summary, US_PLAIN, "", us_outcome_sentence(summary->arena, results));
    add_shortfalls(summary);
    add_failures(summary, folder);
}
