// report.html: the opening, and then for each model what fails, what could not be checked, what
// does not fail, all of its rules, and what its search covered.
#include "reports/documents/html.h"

static void add_acceptance(UsText *html, const UsReport *report) {
    const UsAcceptance acceptance =
        us_how_to_accept(report->arena, report->program, report->folder);
    us_markup(
        html,
        "<div class=\"accept\"><p><b>Is one of these intended?</b> Mend the others and check "
        "again. Then keep those results with this command, and give later checks "
        "<code>%s</code>. That accepts all that they hold, so only something new fails.</p>\n",
        acceptance.option);
    html_add_command(html, acceptance.command);
    us_markup(html, "</div>\n");
}

// Returns how many there are. The first starts open.
static uint32_t add_failing(UsText *html, const UsReport *report, const UsEntries *entries) {
    uint32_t count = 0;
    while (count < entries->count && entries->items[count].fails) {
        count++;
    }
    if (count > 0) {
        us_markup(html, "<h3 class=\"fails\">What fails the check <small>%u</small></h3>\n", count);
        for (uint32_t i = 0; i < count; i++) {
            html_add_card(html, report, &entries->items[i], i == 0);
        }
        add_acceptance(html, report);
    }
    return count;
}

static void add_others(UsText *html, const UsReport *report, const UsEntries *entries,
                       uint32_t first) {
    const bool is_first_model =
        entries->count > 0 && entries->items[0].model == report->results->models.items;
    if (first < entries->count) {
        us_markup(html, "<h3>What does not fail the check <small>%u</small></h3>\n",
                  entries->count - first);
    }
    for (uint32_t i = first; i < entries->count; i++) {
        const UsEntry *entry = &entries->items[i];
        if (i == first || entry->verdict != entry[-1].verdict) {
            us_markup(html, "<h4>%s</h4><p class=\"lead\">%s</p>\n",
                      us_verdict_phrases[entry->verdict].heading,
                      us_verdict_phrases[entry->verdict].meaning);
        }
        html_add_card(html, report, entry, i == 0 && is_first_model);
    }
}

// A rule that has no subjects is its own entry, and links lead there.
static bool is_its_own_entry(const UsPropertyResult *property) {
    bool is_own = property->findings.count == 0 && property->verdict == US_VERDICT_KNOWN;
    for (uint32_t i = 0; i < property->findings.count; i++) {
        is_own |= property->findings.items[i].subject[0] == '\0';
    }
    return is_own;
}

static void add_rule(UsText *html, const UsModelResult *model, const UsPropertyResult *property,
                     const UsEntries *entries) {
    UsArena *arena = html->arena;
    const char *id = html_rule_id(arena, model, property);
    us_markup(html, "<tr");
    if (!is_its_own_entry(property)) {
        us_markup(html, " id=\"%s\"", id);
    }
    us_markup(html,
              "><td><span class=\"badge %s\">%s</span></td><th><a href=\"#%s\"><code>%s</code></a>"
              "</th><td>%s",
              us_verdict_words[property->verdict],
              property->kind == US_SOMETIMES && property->verdict == US_VERDICT_HELD
                  ? "reached"
                  : us_verdict_phrases[property->verdict].label,
              id, property->name, property->sentence);
    for (uint32_t i = 0; i < entries->count; i++) {
        const UsEntry *entry = &entries->items[i];
        const char *subjects = entry->property == property ? us_entry_subjects(arena, entry) : "";
        if (subjects[0] != '\0') {
            us_markup(html, " <a class=\"see\" href=\"#%s\">%s</a>", html_entry_id(arena, entry),
                      subjects);
        }
    }
    us_markup(html, "</td><td class=\"count\">%s</td></tr>\n", us_evidence_phrase(arena, property));
}

static const char *rule_rows(UsArena *arena, const UsModelResult *model, const UsEntries *entries,
                             bool of_situations) {
    UsText rows = {.arena = arena};
    for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
        const UsPropertyResults list = us_properties_with(arena, model, verdict);
        for (uint32_t i = 0; i < list.count; i++) {
            const bool is_situation =
                list.items[i]->kind == US_SOMETIMES && verdict == US_VERDICT_HELD;
            if (is_situation == of_situations) {
                add_rule(&rows, model, list.items[i], entries);
            }
        }
    }
    return us_text_string(&rows);
}

static void add_rules(UsText *html, const UsModelResult *model, const UsEntries *entries) {
    const char *situations = rule_rows(html->arena, model, entries, true);
    us_markup(html, "<h3>All the rules</h3>\n<p class=\"lead\">");
    for (UsVerdict verdict = US_VERDICT_HELD; verdict >= US_VERDICT_UNEXERCISED; verdict--) {
        us_markup(html, "<span class=\"badge %s\">%s</span> %s ", us_verdict_words[verdict],
                  us_verdict_phrases[verdict].label, us_verdict_phrases[verdict].meaning);
    }
    us_text_format(html, "</p>\n<table class=\"rules\">\n%s</table>\n",
                   rule_rows(html->arena, model, entries, false));
    if (situations[0] != '\0') {
        us_text_format(html,
                       "<details class=\"more\"><summary>Rare situations that the search had to "
                       "reach, and did</summary><table class=\"rules\">\n%s</table></details>\n",
                       situations);
    }
}

static void add_model(UsText *html, const UsReport *report, const UsModelResult *model) {
    UsArena *arena = report->arena;
    const UsEntries entries = us_list_entries(arena, report->results, model);
    us_markup(html, "<section id=\"%s\">\n<h2>%s</h2>\n<p class=\"lead\">%s <code>%s</code></p>\n",
              html_model_id(arena, model), us_model_title(model), model->about,
              us_joined(arena, &model->options, " "));
    const uint32_t failing_count = add_failing(html, report, &entries);
    for (UsNoteKind kind = 0; kind < US_NOTE_KIND_COUNT; kind++) {
        if (us_is_urgent(kind)) {
            html_add_notes(html, model, kind);
        }
    }
    add_others(html, report, &entries, failing_count);
    add_rules(html, model, &entries);
    html_add_coverage(html, report, model);
    html_add_listings(html, model);
    us_markup(html, "</section>\n");
}

const char *us_report_html(const UsReport *report) {
    const UsResults *results = report->results;
    UsText html = {.arena = report->arena};
    html_begin_page(&html,
                    us_format(report->arena, "%s: %s - udonsim",
                              us_model_titles(report->arena, results), us_outcome_word(results)));
    html_add_opening(&html, report);
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_model(&html, report, &results->models.items[i]);
    }
    return html_end_page(&html);
}
