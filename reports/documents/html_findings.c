// A broken property as a card: its rule and cause, and for each finding the story of how.
#include "reports/documents/html.h"
#include "reports/text/text.h"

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

static void add_finding(UsText *html, const UsReport *report, const UsFinding *finding,
                        const char *id, uint32_t place) {
    UsArena *arena = report->arena;
    const UsFigure *figure = us_figure_of(report, finding);
    const UsStrings lines = us_witness_lines(arena, finding);
    const char *verdict = us_verdict_words[us_verdict_of_finding(finding)];
    us_markup(
        html,
        "<details class=\"finding\" id=\"%s-%u\"%s><summary><span class=\"badge %s\">%s</span> "
        "<b>%s</b> <small>in %s,</small> %s</summary>\n",
        id, place, place == 0 ? " open" : "", verdict, finding->accepted ? "accepted" : verdict,
        finding->subject, us_counted(arena, finding->actions, "action"),
        us_condition_phrase(arena, finding));
    us_markup(html,
              "<div class=\"facts\"><div><h5>What the players do</h5><pre>%s</pre></div>\n"
              "<div><h5>What goes wrong</h5><p class=\"wrong\">%s</p>\n",
              us_joined(arena, &lines, "\n"), finding->explanation);
    const UsStrings caveats = us_caveats(arena, finding);
    for (uint32_t i = 0; i < caveats.count; i++) {
        us_markup(html, "<p>%s</p>\n", caveats.items[i]);
    }
    add_assumptions(html, finding);
    us_markup(html, "<h5>Replay it</h5><pre class=\"command\">%s</pre></div></div>\n",
              us_command_to_replay(arena, report->program, finding));
    if (figure->excuse == NULL) {
        html_add_diagram(html, &figure->diagram);
    } else {
        us_markup(html, "<p class=\"excuse\">No diagram: %s</p>\n", figure->excuse);
    }
    us_markup(html, "</details>\n");
}

void html_add_card(UsText *html, const UsReport *report, const UsPropertyResult *property,
                   const char *id, bool is_open) {
    UsArena *arena = report->arena;
    const char *verdict = us_verdict_words[property->verdict];
    us_markup(
        html,
        "<details class=\"card %s\"%s><summary><span class=\"rule\"><small>Rule:</small> %s</span>"
        "<span class=\"meta\"><span class=\"badge %s\">%s</span> <code>%s</code> %s",
        verdict, is_open ? " open" : "", property->sentence, verdict, verdict, property->name,
        us_evidence_phrase(arena, property));
    us_markup(html, ", tested %s", us_counted(arena, property->checks, "time"));
    if (property->findings.count > 1) {
        us_markup(html, "; %s", us_counted(arena, property->findings.count, "finding"));
    }
    us_markup(html, "</span></summary>\n");
    if (property->cause[0] != '\0') {
        us_markup(html, "<p class=\"cause\"><b>Known cause.</b> %s</p>\n", property->cause);
    }
    if (property->findings.count == 0) {
        us_markup(
            html,
            "<p class=\"excuse\" id=\"%s-0\">This search did not hit it. A longer one may.</p>\n",
            id);
    }
    for (uint32_t i = 0; i < property->findings.count; i++) {
        add_finding(html, report, &property->findings.items[i], id, i);
    }
    us_markup(html, "</details>\n");
}
