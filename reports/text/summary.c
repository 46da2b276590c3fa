// Results as text: for each model its headline rules, its other properties and its findings; then
// a verdict short enough to stay on the screen.
#include "reports/phrases.h"
#include "reports/text/text.h"

#include <inttypes.h>

enum {
    NOTES_SHOWN = 10,
    UNREACHED_SHOWN = 6, // In each script.
    UNSHRUNK_LINES_SHOWN = 12,
    FAILURES_SHOWN = 5
};

static const UsColour verdict_colours[US_VERDICT_COUNT] = {
    US_RED, US_YELLOW, US_YELLOW, US_YELLOW, US_YELLOW, US_YELLOW, US_GREEN};

static void add_property_row(UsPage *page, const UsPropertyResult *property) {
    us_page_add(page, verdict_colours[property->verdict], "  %-12s",
                us_verdict_words[property->verdict]);
    us_page_add(page, US_PLAIN, "%-30s ", property->name);
    us_page_add(page, US_DIM, "%s", us_evidence_phrase(page->text.arena, property));
    us_page_end_line(page);
}

static void add_headlines(UsPage *page, const UsModelResult *model) {
    bool any = false;
    for (uint32_t place = 1; place <= model->properties.count; place++) {
        for (uint32_t i = 0; i < model->properties.count; i++) {
            if (model->properties.items[i].headline == place) {
                add_property_row(page, &model->properties.items[i]);
                any = true;
            }
        }
    }
    us_text_add(&page->text, any ? "\n" : "");
}

static void add_held(UsPage *page, const UsModelResult *model, bool situations) {
    UsText names = {.arena = page->text.arena};
    for (uint32_t i = 0; i < model->properties.count; i++) {
        const UsPropertyResult *property = &model->properties.items[i];
        if (property->verdict == US_VERDICT_HELD && property->headline == 0 &&
            (property->kind == US_SOMETIMES) == situations) {
            us_text_format(&names, "%s%s", names.length > 0 ? ", " : "", property->name);
        }
    }
    if (names.length > 0) {
        us_page_add(page, US_GREEN, "  %s", situations ? "reached" : "held");
        us_page_end_line(page);
        us_page_add_paragraph(page, 4, US_PLAIN, names.chars);
    }
}

static void add_properties(UsPage *page, const UsModelResult *model) {
    add_headlines(page, model);
    for (UsVerdict verdict = 0; verdict < US_VERDICT_HELD; verdict++) {
        for (uint32_t i = 0; i < model->properties.count; i++) {
            const UsPropertyResult *property = &model->properties.items[i];
            if (property->verdict == verdict && property->headline == 0) {
                add_property_row(page, property);
            }
        }
    }
    add_held(page, model, false);
    add_held(page, model, true);
}

static void add_witness(UsPage *page, const UsFinding *finding) {
    UsStrings lines = us_witness_lines(page->text.arena, finding);
    if (!finding->is_shrunk && lines.count > UNSHRUNK_LINES_SHOWN) {
        lines.count = UNSHRUNK_LINES_SHOWN;
        lines.items[UNSHRUNK_LINES_SHOWN - 1] = "# and so on";
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        us_page_add(page, US_BOLD, "      %s", lines.items[i]);
        us_page_end_line(page);
    }
}

static void add_finding(UsPage *page, const UsPropertyResult *property, const UsFinding *finding) {
    UsArena *arena = page->text.arena;
    us_page_end_line(page);
    us_page_add(page, verdict_colours[us_verdict_of_finding(finding)], "  %s ",
                finding->accepted ? "accepted" : us_standing_words[finding->standing]);
    us_page_add(page, US_BOLD, "%s%s%s", property->name, finding->subject[0] != '\0' ? ": " : "",
                finding->subject);
    us_page_end_line(page);
    us_page_add_paragraph(page, 4, US_PLAIN, us_format(arena, "Rule: %s", property->sentence));
    if (finding->standing == US_STANDING_KNOWN) {
        us_page_add_paragraph(page, 4, US_PLAIN, us_format(arena, "Cause: %s", property->cause));
    }
    add_witness(page, finding);
    us_page_add_paragraph(page, 4, US_PLAIN, finding->explanation);
    const UsStrings caveats = us_caveats(arena, finding);
    for (uint32_t i = 0; i < caveats.count; i++) {
        us_page_add_paragraph(page, 4, US_YELLOW, caveats.items[i]);
    }
    us_page_add(page, US_DIM, "    %s", us_command_to_replay(arena, page->program, finding));
    us_page_end_line(page);
}

static void add_further_way(UsPage *page, const UsFinding *finding) {
    us_page_add(page, US_DIM, "    %s  # with",
                us_command_to_replay(page->text.arena, page->program, finding));
    for (uint32_t i = 0; i < finding->assumptions.count; i++) {
        us_page_add(page, US_DIM, " %s", finding->assumptions.items[i]);
    }
    us_page_end_line(page);
}

static bool are_told_together(const UsFinding *a, const UsFinding *b) {
    return us_same(a->subject, b->subject) &&
           (a->standing == US_STANDING_DOUBTED) == (b->standing == US_STANDING_DOUBTED);
}

// The weakest finding of each subject is told in full, and the others by their command.
static void add_findings(UsPage *page, const UsPropertyResult *property) {
    const UsFinding *findings = property->findings.items;
    for (uint32_t i = 0; i < property->findings.count; i++) {
        uint32_t first = 0;
        while (!are_told_together(&findings[first], &findings[i])) {
            first++;
        }
        if (first != i) {
            continue;
        }
        add_finding(page, property, &findings[i]);
        for (uint32_t j = i + 1; j < property->findings.count; j++) {
            if (are_told_together(&findings[j], &findings[i])) {
                add_further_way(page, &findings[j]);
            }
        }
    }
}

static void add_notes(UsPage *page, const UsModelResult *model, UsNoteKind kind) {
    UsArena *arena = page->text.arena;
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->notes.count; i++) {
        const UsNote *note = &model->notes.items[i].note;
        if (note->kind == kind && count++ < NOTES_SHOWN) {
            us_page_add_paragraph(page, 2, us_is_urgent(kind) ? US_YELLOW : US_DIM,
                                  us_format(arena, "%s: %s: %s", us_note_words[kind], note->subject,
                                            us_note_phrase(arena, &model->notes.items[i])));
        }
    }
    if (count > NOTES_SHOWN) {
        us_page_add_paragraph(
            page, 2, US_DIM,
            us_format(arena, "(and %" PRIu32 " more in the report)", count - NOTES_SHOWN));
    }
}

static void add_stand_ins(UsPage *page, const UsModelResult *model) {
    UsArena *arena = page->text.arena;
    const UsStrings names = us_stand_in_names(arena, model);
    if (names.count > 0) {
        us_page_add_paragraph(
            page, 2, US_DIM,
            us_format(arena, "stand-ins: %s", us_first_of(arena, names, NOTES_SHOWN, ", ")));
    }
}

static void add_unreached(UsPage *page, const UsModelResult *model) {
    UsArena *arena = page->text.arena;
    const UsUnreachedList list = us_list_unreached(arena, model);
    if (list.count > 0) {
        us_page_add_paragraph(page, 2, US_YELLOW, "never reached");
    }
    for (uint32_t i = 0; i < list.count; i++) {
        // The last is always shown, since it may be the controls.
        if (i < NOTES_SHOWN || i + 1 == list.count) {
            us_page_add_paragraph(
                page, 4, US_PLAIN,
                us_format(arena, "%s: %s", list.items[i].heading,
                          us_first_of(arena, list.items[i].items, UNREACHED_SHOWN, "; ")));
        } else if (i == NOTES_SHOWN) {
            us_page_add_paragraph(
                page, 4, US_DIM,
                us_format(arena, "(and %s in the report)",
                          us_counted(arena, list.count - 1 - NOTES_SHOWN, "more script")));
        }
    }
}

static void add_model(UsPage *page, const UsModelResult *model) {
    UsArena *arena = page->text.arena;
    us_page_add(page, US_BOLD, "%s", us_model_title(model));
    us_page_add(page, US_PLAIN, ": %s, %s, %s, digest %016" PRIx64,
                us_counted(arena, model->runs, "run"), us_counted(arena, model->actions, "action"),
                us_counted(arena, model->events, "event"), model->digest);
    us_text_add(&page->text, "\n\n");
    if (model->exhaustion.lines > 0) {
        us_page_add_paragraph(page, 2, US_PLAIN, us_exhaustion_paragraph(arena, model));
        us_page_end_line(page);
    }
    add_properties(page, model);
    add_unreached(page, model);
    for (UsNoteKind kind = 0; kind < US_NOTE_KIND_COUNT; kind++) {
        if (kind == US_NOTE_STAND_IN) {
            add_stand_ins(page, model);
        } else {
            add_notes(page, model, kind);
        }
    }
    for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
        for (uint32_t i = 0; i < model->properties.count; i++) {
            if (model->properties.items[i].verdict == verdict) {
                add_findings(page, &model->properties.items[i]);
            }
        }
    }
    us_page_end_line(page);
}

static void add_model_verdict(UsPage *page, const UsModelResult *model) {
    uint32_t counts[US_VERDICT_COUNT] = {0};
    for (uint32_t i = 0; i < model->properties.count; i++) {
        counts[model->properties.items[i].verdict]++;
    }
    us_page_add(page, US_PLAIN, "%s: %s", us_model_title(model),
                us_counted(page->text.arena, model->runs, "run"));
    for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
        if (counts[verdict] > 0) {
            us_page_add(page, US_PLAIN, ", ");
            us_page_add(page, verdict_colours[verdict], "%" PRIu32 " %s", counts[verdict],
                        us_verdict_words[verdict]);
        }
    }
    us_page_end_line(page);
    if (model->exhaustion.lines > 0) {
        us_page_add_paragraph(page, 2, US_PLAIN, us_exhaustion_headline(page->text.arena, model));
    }
    const char *share = us_reach_phrase(page->text.arena, model);
    if (share != NULL) {
        us_page_add_paragraph(page, 2, US_PLAIN, share);
    }
}

static void add_failure(UsPage *page, const UsFailure *failure) {
    UsArena *arena = page->text.arena;
    const UsFinding *finding = failure->finding;
    us_page_add(page, US_RED, "  %s: %s", us_model_title(failure->model), failure->property->name);
    if (finding != NULL) {
        us_page_add(page, US_PLAIN, "%s%s", finding->subject[0] != '\0' ? ": " : "",
                    finding->subject);
        us_page_end_line(page);
        us_page_add(page, US_DIM, "    %s", us_command_to_replay(arena, page->program, finding));
    }
    us_page_end_line(page);
}

static void add_failures(UsPage *page, const UsResults *results) {
    const UsFailures failures = us_list_failures(page->text.arena, results);
    for (uint32_t i = 0; i < failures.count && i < FAILURES_SHOWN; i++) {
        add_failure(page, &failures.items[i]);
    }
    if (failures.count > FAILURES_SHOWN) {
        us_page_add(page, US_DIM, "  (and %" PRIu32 " more)", failures.count - FAILURES_SHOWN);
        us_page_end_line(page);
    }
}

void us_page_add_results(UsPage *page, const UsResults *results) {
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_model(page, &results->models.items[i]);
    }
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_model_verdict(page, &results->models.items[i]);
    }
    us_page_add(page, us_exit_code(results) == US_EXIT_PASSED ? US_GREEN : US_RED, "%s. ",
                us_outcome_word(results));
    us_page_add(page, US_PLAIN, "%s", us_outcome_sentence(page->text.arena, results));
    us_page_end_line(page);
    for (uint32_t i = 0; i < results->shortfalls.count; i++) {
        us_page_add_paragraph(
            page, 2, US_YELLOW,
            us_shortfall_sentence(page->text.arena, results, &results->shortfalls.items[i]));
    }
    add_failures(page, results);
}
