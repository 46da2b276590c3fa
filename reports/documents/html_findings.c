// An entry as a card: what goes wrong, what to do about it, and for each finding the story of how.
#include "reports/documents/html.h"
#include "reports/text/text.h"

#include <string.h>

static void add_assumptions(UsText *html, const UsFinding *finding) {
    us_markup(html, "<h5>What it assumes about VRChat</h5>\n");
    if (finding->assumptions.count == 0) {
        us_markup(html, "<p>Nothing unusual. It happens even with the kindest reading of "
                        "VRChat's documentation.</p>\n");
    }
    for (uint32_t i = 0; i < finding->assumptions.count; i++) {
        const char *assumption = finding->assumptions.items[i];
        us_markup(html, "<p><code>%s</code> %s</p>\n", assumption,
                  us_assumption_meaning(html->arena, assumption));
    }
}

// All of it is there to be copied, but the lines that only a program needs are faint.
static void add_scenario(UsText *html, const char *text) {
    us_markup(html, "<pre class=\"scenario copyable\">");
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        const char *line = us_copy_chars(html->arena, text, length);
        if (us_is_for_readers(line)) {
            us_markup(html, "%s\n", line);
        } else {
            us_markup(html, "<i>%s\n</i>", line);
        }
        text += length + (text[length] == '\n');
    }
    us_markup(html, "</pre>\n");
}

static void add_terms(UsText *html, const UsTerms *terms) {
    if (terms->count == 0) {
        return;
    }
    us_markup(html, "<dl class=\"terms\">\n");
    for (uint32_t i = 0; i < terms->count; i++) {
        us_markup(html, "<div><dt>%s</dt> <dd>%s</dd></div>\n", terms->items[i].word,
                  terms->items[i].meaning);
    }
    us_markup(html, "</dl>\n");
}

static void add_labelled(UsText *html, const char *label, const char *text) {
    if (text[0] != '\0') {
        us_markup(html, "<h5>%s</h5><p>%s</p>\n", label, text);
    }
}

static void add_rule(UsText *html, const UsPropertyResult *property) {
    us_markup(html, "<h5>The rule that it breaks</h5><p><code>%s</code> %s <em>%s</em></p>\n",
              property->name, property->sentence, property->contrast);
    add_labelled(html, "The known cause", property->cause);
    add_labelled(html, "What to look for", property->advice);
}

static void add_meaning(UsText *html, const UsEntry *entry, const UsFinding *finding) {
    const UsStrings caveats = us_caveats(html->arena, finding);
    for (uint32_t i = 0; i < caveats.count; i++) {
        us_markup(html, "<p class=\"caveat\">%s</p>\n", caveats.items[i]);
    }
    if (finding == us_entry_lead(entry)) {
        add_rule(html, entry->property);
    }
    add_assumptions(html, finding);
    const UsTerms terms = us_terms_of_finding(html->arena, entry->property, finding);
    add_terms(html, &terms);
}

static void add_recipe(UsText *html, const UsReport *report, const UsEntry *entry,
                       const UsFigure *figure) {
    UsArena *arena = report->arena;
    us_markup(html, "<h5>How to make it happen: a scenario, with a time, a player and what they do "
                    "on each line</h5>\n");
    add_scenario(html, us_with_real_scene(arena, figure->finding->text, entry->model->source));
    add_terms(html, &figure->terms);
    us_markup(html,
              "<h5>Replay it with this, or give your own copy. To test a fix, add --fixed</h5>\n");
    html_add_command(html, us_command_to_replay(arena, report->program, figure->finding));
}

static void add_finding(UsText *html, const UsReport *report, const UsEntry *entry,
                        const UsFinding *finding) {
    const UsFigure *figure = us_figure_of(report, finding);
    html_add_places(html, entry->model, finding);
    us_markup(html, "<div class=\"facts\"><div>\n");
    add_meaning(html, entry, finding);
    us_markup(html, "</div><div>\n");
    add_recipe(html, report, entry, figure);
    us_markup(html, "</div></div>\n");
    if (figure->excuse == NULL) {
        html_add_diagram(html, &figure->diagram);
    } else {
        us_markup(html, "<p class=\"excuse\">No diagram: %s</p>\n", figure->excuse);
    }
}

static void add_further_finding(UsText *html, const UsReport *report, const UsEntry *entry,
                                const UsFinding *finding) {
    UsArena *arena = report->arena;
    const char *id = html_finding_id(arena, entry, finding);
    const UsVerdict verdict = us_verdict_of_finding(finding);
    us_markup(html,
              "<details class=\"finding\" id=\"%s\"><summary><span class=\"badge %s\">%s</span> "
              "<b class=\"title\">%s</b> <small>%s</small>",
              id, us_verdict_words[verdict],
              finding->accepted ? "accepted" : us_verdict_phrases[verdict].label,
              finding->subject[0] != '\0' ? finding->subject : entry->property->name,
              us_condition_phrase(arena, finding));
    html_add_own_link(html, id);
    us_markup(html, "</summary>\n<p class=\"wrong\">%s</p>\n", finding->explanation);
    add_finding(html, report, entry, finding);
    us_markup(html, "</details>\n");
}

static const char *extent(UsArena *arena, const UsEntry *entry) {
    const UsFinding *lead = us_entry_lead(entry);
    if (lead == NULL) {
        return "not hit by this search";
    }
    const char *how = us_format(arena, "in %s, %s", us_counted(arena, lead->actions, "action"),
                                us_condition_phrase(arena, lead));
    return lead->subject[0] != '\0'
               ? us_format(arena, "breaks %s %s", entry->property->name, how)
               : us_format(arena, "%s; %s", how, us_evidence_phrase(arena, entry->property));
}

static void add_title(UsText *html, const UsEntry *entry, const char *id) {
    const UsFinding *lead = us_entry_lead(entry);
    const char *subjects = us_entry_subjects(html->arena, entry);
    us_markup(html,
              "<summary><span class=\"badge %s\">%s</span> <b class=\"title\">%s</b> "
              "<small>%s</small>",
              us_verdict_words[entry->verdict],
              lead != NULL && lead->accepted ? "accepted"
                                             : us_verdict_phrases[entry->verdict].label,
              subjects[0] != '\0' ? subjects : entry->property->name, extent(html->arena, entry));
    html_add_own_link(html, id);
    us_markup(html, "<p class=\"wrong\">%s</p></summary>\n",
              lead != NULL ? lead->explanation : entry->property->cause);
}

void html_add_card(UsText *html, const UsReport *report, const UsEntry *entry, bool is_open) {
    const char *id = html_entry_id(report->arena, entry);
    us_markup(html, "<details class=\"card %s\" id=\"%s\"%s>", us_verdict_words[entry->verdict], id,
              is_open ? " open" : "");
    add_title(html, entry, id);
    if (entry->findings.count == 0) {
        add_rule(html, entry->property);
        us_markup(html, "<p class=\"excuse\">This search did not hit it. A longer one may.</p>\n");
    } else {
        add_finding(html, report, entry, us_entry_lead(entry));
    }
    if (entry->findings.count > 1) {
        us_markup(html, "<h5>Other ways in which it showed</h5>\n");
    }
    for (uint32_t i = 1; i < entry->findings.count; i++) {
        add_further_finding(html, report, entry, entry->findings.items[i]);
    }
    us_markup(html, "</details>\n");
}
