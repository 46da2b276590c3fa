// How far a result reaches: what the search tried, what it never reached, and what is absent.
#include "reports/documents/html.h"
#include "reports/text/text.h"

#include <inttypes.h>

enum {
    OPEN_NOTES_MAX = 4
};

void html_add_notes(UsText *html, const UsModelResult *model, UsNoteKind kind) {
    const UsNoteGroups groups = us_group_notes(html->arena, model, kind);
    const bool is_urgent = us_is_urgent(kind);
    uint32_t count = 0;
    for (uint32_t i = 0; i < groups.count; i++) {
        count += groups.items[i].subjects.count;
    }
    if (count == 0) {
        return;
    }
    us_markup(html,
              "<details class=\"more%s\"%s><summary>%s (%u)</summary>\n<p class=\"lead\">%s</p>\n"
              "<table class=\"notes\">\n",
              is_urgent ? " urgent" : "",
              is_urgent && groups.count <= OPEN_NOTES_MAX ? " open" : "", us_note_headings[kind],
              count, us_note_meanings[kind]);
    for (uint32_t i = 0; i < groups.count; i++) {
        us_markup(html, "<tr><th>%s</th><td>%s</td></tr>\n",
                  us_joined(html->arena, &groups.items[i].subjects, ", "), groups.items[i].text);
    }
    us_markup(html, "</table></details>\n");
}

static void add_unreached(UsText *html, const UsModelResult *model) {
    const UsUnreachedList list = us_list_unreached(html->arena, model);
    if (list.count == 0) {
        return;
    }
    us_markup(html,
              "<details class=\"more\"><summary>Never reached</summary>\n<p class=\"lead\">No run "
              "made these network calls or used these controls, so nothing is known about them."
              "</p>\n<table class=\"notes\">\n");
    for (uint32_t i = 0; i < list.count; i++) {
        us_markup(html, "<tr><th>%s</th><td>", list.items[i].heading);
        for (uint32_t j = 0; j < list.items[i].items.count; j++) {
            us_markup(html, "<div>%s</div>", list.items[i].items.items[j]);
        }
        us_markup(html, "</td></tr>\n");
    }
    us_markup(html, "</table></details>\n");
}

static bool is_in(const UsCoverage *row, const UsCoverageGroup *group) {
    return row->kind == US_COVERS_SEARCH && us_same(row->group, group->name);
}

static const char *assumption_about(const char *name) {
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        if (us_same(us_assumptions[id].name, name)) {
            return us_assumptions[id].about;
        }
    }
    return "";
}

static void add_chart(UsText *html, const UsModelResult *model, const UsCoverageGroup *group) {
    uint64_t most = 0;
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        most = is_in(row, group) && row->count > most ? row->count : most;
    }
    us_markup(html, "<div><h5>%s</h5><table>\n", group->heading);
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        if (is_in(row, group)) {
            us_markup(html,
                      "<tr title=\"%s\"><th>%s</th><td class=\"bar\"><i style=\"width:%u%%\"></i>"
                      "</td><td class=\"count\">%s</td></tr>\n",
                      assumption_about(row->name), row->name,
                      most == 0 ? 0 : (uint32_t)(100 * (double)row->count / (double)most),
                      us_with_commas(html->arena, row->count));
        }
    }
    us_markup(html, "</table></div>\n");
}

// A row for each behaviour.
static void add_events(UsText *html, const UsModelResult *model) {
    const char *phrase = us_events_phrase(html->arena, model);
    const char *group = NULL;
    if (phrase == NULL) {
        return;
    }
    us_markup(html,
              "<details class=\"more\"><summary>%s</summary><p class=\"lead\">These are the events "
              "and public methods of each networked behaviour.</p><table class=\"notes\">\n",
              phrase);
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        if (row->kind != US_COVERS_EVENT) {
            continue;
        }
        if (group == NULL || !us_same(group, row->group)) {
            us_text_add(html, group != NULL ? "</td></tr>\n" : "");
            us_markup(html, "<tr><th>%s</th><td>", row->group);
            group = row->group;
        }
        us_markup(html, "<span class=\"probe%s\">%s <small>%s</small></span> ",
                  row->count == 0 ? " missed" : "", row->name,
                  row->count == 0 ? "never ran" : us_with_commas(html->arena, row->count));
    }
    us_markup(html, "</td></tr></table></details>\n");
}

void html_add_coverage(UsText *html, const UsReport *report, const UsModelResult *model) {
    UsArena *arena = report->arena;
    const char *command = us_command_to_repeat(arena, report->program, report->folder, model);
    const char *share = us_reach_phrase(arena, model);
    us_markup(html, "<h3>What the search covered</h3>\n<p>%s. %s%s</p>\n",
              us_effort_phrase(arena, model), share != NULL ? share : "", share != NULL ? "." : "");
    add_unreached(html, model);
    us_markup(html, "<p class=\"lead\">A run is one simulated instance, from its first player to "
                    "its end. A fault is something that goes wrong on the network or a device. An "
                    "assumption is a harsher reading of something that VRChat leaves open.</p>\n"
                    "<div class=\"charts\">\n");
    for (uint32_t i = 0; i < US_COVERAGE_GROUP_COUNT; i++) {
        add_chart(html, model, &us_coverage_groups[i]);
    }
    us_markup(html, "</div>\n");
    if (model->exhaustion.lines > 0) {
        us_markup(html, "<p>%s</p>\n", us_exhaustion_paragraph(arena, model));
    }
    add_events(html, model);
    for (UsNoteKind kind = 0; kind < US_NOTE_KIND_COUNT; kind++) {
        if (!us_is_urgent(kind)) {
            html_add_notes(html, model, kind);
        }
    }
    if (command != NULL) {
        us_markup(html,
                  "<h5>Repeat this search. Its digest, a hash of all that happened, is %s</h5>\n",
                  us_format(arena, "%016" PRIx64, model->digest));
        html_add_command(html, command);
    }
}
