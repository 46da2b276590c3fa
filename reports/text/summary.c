#include "reports/text/summary.h"

#include <inttypes.h>

enum {
    LINES_MAX = 72
};

#define ALL UINT32_MAX

// From the most detailed, which is that of --verbose. What fails is the last to be cut.
static const Level levels[] = {{ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, true},
                               {ALL, ALL, ALL, ALL, 24, 10, 10, 10, 6, true},
                               {5, 0, 4, 10, 12, 2, 1, 3, 3, false},
                               {5, 0, 1, 6, 12, 1, 0, 0, 0, false},
                               {5, 0, 0, 3, 8, 0, 0, 0, 0, false},
                               {3, 0, 0, 3, 8, 0, 0, 0, 0, false},
                               {2, 0, 0, 3, 8, 0, 0, 0, 0, false},
                               {1, 0, 0, 3, 8, 0, 0, 0, 0, false}};

const UsColour summary_colours[US_VERDICT_COUNT] = {US_RED,    US_YELLOW, US_YELLOW, US_YELLOW,
                                                    US_YELLOW, US_YELLOW, US_GREEN};

static void add_property_row(Summary *summary, const UsPropertyResult *property) {
    UsPage *page = &summary->page;
    us_page_add(page, summary_colours[property->verdict], "  %-12s",
                us_verdict_words[property->verdict]);
    us_page_add(page, US_PLAIN, "%-30s ", property->name);
    add_line(summary, US_DIM, "", us_evidence_phrase(summary->arena, property));
}

static void add_headlines(Summary *summary, const UsModelResult *model) {
    const UsPropertyResults headlines = us_headlines(summary->arena, model);
    for (uint32_t i = 0; i < headlines.count; i++) {
        add_property_row(summary, headlines.items[i]);
        add_paragraph(summary, 14, US_DIM, headlines.items[i]->contrast);
    }
}

static UsStrings other_names(Summary *summary, const UsModelResult *model, UsVerdict verdict,
                             bool of_situations) {
    UsStrings names = {0};
    for (uint32_t i = 0; i < model->properties.count; i++) {
        const UsPropertyResult *property = &model->properties.items[i];
        if (property->verdict == verdict && property->headline == 0 &&
            (verdict != US_VERDICT_HELD || (property->kind == US_SOMETIMES) == of_situations)) {
            US_PUSH(summary->arena, names, property->name);
        }
    }
    return names;
}

static void add_names(Summary *summary, UsColour colour, const char *word, UsStrings names) {
    enum {
        NAMES_ON_A_LINE = 3
    };
    if (names.count > 0 && summary->level->lists_all) {
        add_line(summary, colour, "  ", word);
        add_paragraph(summary, 4, US_PLAIN, us_joined(summary->arena, &names, ", "));
    } else if (names.count > 0) {
        us_page_add(&summary->page, colour, "  %-12s", word);
        add_line(summary, US_PLAIN, "", us_first_of(summary->arena, names, NAMES_ON_A_LINE, ", "));
    }
}

static void add_properties(Summary *summary, const UsModelResult *model) {
    add_headlines(summary, model);
    for (UsVerdict verdict = 0; verdict < US_VERDICT_HELD; verdict++) {
        const UsPropertyResults list = us_properties_with(summary->arena, model, verdict);
        for (uint32_t i = 0; summary->level->lists_all && i < list.count; i++) {
            if (list.items[i]->headline == 0) {
                add_property_row(summary, list.items[i]);
            }
        }
        if (!summary->level->lists_all) {
            add_names(summary, summary_colours[verdict], us_verdict_words[verdict],
                      other_names(summary, model, verdict, false));
        }
    }
    add_names(summary, US_GREEN, "held", other_names(summary, model, US_VERDICT_HELD, false));
    add_names(summary, US_GREEN, "reached", other_names(summary, model, US_VERDICT_HELD, true));
}

static void add_unreached(Summary *summary, const UsModelResult *model) {
    const Level *level = summary->level;
    const UsUnreachedList list = us_list_unreached(summary->arena, model);
    if (list.count == 0 || level->unreached_scripts == 0) {
        return;
    }
    add_line(summary, US_YELLOW, "  ", "never reached");
    for (uint32_t i = 0; i < list.count; i++) {
        // The last is always shown, since it may be the controls.
        if (i < level->unreached_scripts || i + 1 == list.count) {
            add_paragraph(summary, 4, US_PLAIN,
                          us_format(summary->arena, "%s: %s", list.items[i].heading,
                                    us_first_of(summary->arena, list.items[i].items,
                                                level->unreached_items, "; ")));
        } else if (i == level->unreached_scripts) {
            add_paragraph(summary, 4, US_DIM,
                          us_format(summary->arena, "(and %s in the report)",
                                    us_counted(summary->arena, list.count - 1 - i, "more script")));
        }
    }
}

static void add_notes(Summary *summary, const UsModelResult *model, UsNoteKind kind) {
    UsArena *arena = summary->arena;
    const UsNoteGroups groups = us_group_notes(arena, model, kind);
    const uint32_t max =
        us_is_urgent(kind) ? summary->level->urgent_notes : summary->level->other_notes;
    for (uint32_t i = 0; i < groups.count && i < max; i++) {
        add_paragraph(summary, 2, us_is_urgent(kind) ? US_YELLOW : US_DIM,
                      us_format(arena, "%s: %s: %s", us_note_words[kind],
                                us_first_of(arena, groups.items[i].subjects, max, ", "),
                                groups.items[i].text));
    }
    if (groups.count > max && max > 0) {
        add_line(summary, US_DIM, "  ",
                 us_format(arena, "(and %" PRIu32 " more in the report)", groups.count - max));
    }
}

static void add_stand_ins(Summary *summary, const UsModelResult *model) {
    const UsStrings names = us_stand_in_names(summary->arena, model);
    const uint32_t max = summary->level->other_notes;
    if (names.count > 0 && max > 0) {
        add_paragraph(summary, 2, US_DIM,
                      us_format(summary->arena, "stand-ins: %s",
                                us_first_of(summary->arena, names, max, ", ")));
    }
}

static void add_model(Summary *summary, const UsModelResult *model) {
    UsArena *arena = summary->arena;
    const UsEntries entries = us_list_entries(arena, summary->results, model);
    us_page_add(&summary->page, US_BOLD, "%s", us_model_title(model));
    us_page_add(&summary->page, US_PLAIN, ": %s, %s, %s, digest %016" PRIx64,
                us_counted(arena, model->runs, "run"), us_counted(arena, model->actions, "action"),
                us_counted(arena, model->events, "event"), model->digest);
    us_page_end_line(&summary->page);
    if (model->exhaustion.lines > 0) {
        add_paragraph(summary, 2, US_PLAIN, us_exhaustion_paragraph(arena, model));
    }
    add_properties(summary, model);
    add_unreached(summary, model);
    for (UsNoteKind kind = 0; kind < US_NOTE_KIND_COUNT; kind++) {
        if (kind == US_NOTE_STAND_IN) {
            add_stand_ins(summary, model);
        } else {
            add_notes(summary, model, kind);
        }
    }
    summary_add_entries(summary, &entries);
    us_page_end_line(&summary->page);
}

static void add_all(Summary *summary, const char *folder) {
    const UsResults *results = summary->results;
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_model(summary, &results->models.items[i]);
    }
    summary_add_verdict(summary, folder);
    if (!summary->level->lists_all) {
        add_line(summary, US_DIM, "", "The report has more, and so does --verbose.");
    }
}

static uint32_t count_lines(const UsText *text) {
    uint32_t count = 0;
    for (size_t i = 0; i < text->length; i++) {
        count += text->chars[i] == '\n';
    }
    return count;
}

void us_page_add_results(UsPage *page, const UsResults *results, const char *folder,
                         bool is_verbose) {
    Summary summary = {*page, page->text.arena, results, &levels[is_verbose ? 0 : 1]};
    for (;; summary.level++) {
        summary.page.text = (UsText){.arena = summary.arena};
        add_all(&summary, folder);
        if (is_verbose || count_lines(&summary.page.text) <= LINES_MAX ||
            summary.level == &levels[US_COUNT(levels) - 1]) {
            break;
        }
    }
    us_text_add(&page->text, us_text_string(&summary.page.text));
}
