// A report's first screen. It answers three questions: did it pass, what should I do first, and how
// much was reached?
#include "reports/documents/html.h"
#include "reports/places.h"
#include "reports/text/text.h"

enum {
    FAILURES_SHOWN = 4,
    HEADLINES_SHOWN = 3
};

static void add_entry_link(UsText *html, const UsReport *report, const UsEntry *entry) {
    UsArena *arena = report->arena;
    const char *subjects = us_entry_subjects(arena, entry);
    const bool names_model = report->results->models.count > 1;
    us_markup(html, "<a href=\"#%s\">%s%s%s</a>", html_entry_id(arena, entry),
              names_model ? us_model_title(entry->model) : "", names_model ? ": " : "",
              subjects[0] != '\0' ? subjects : entry->property->name);
}

// A known flaw's cause says more to a newcomer than one run's symptom.
static const char *what_happens(const UsEntry *entry) {
    return entry->property->cause[0] != '\0' || us_entry_lead(entry) == NULL
               ? entry->property->cause
               : us_entry_lead(entry)->explanation;
}

static void add_address(UsText *html, const UsFinding *finding) {
    const UsCodePlace *place = finding != NULL ? us_main_place(finding) : NULL;
    if (place != NULL) {
        us_markup(html, ", at <code>%s</code>", us_place_address(html->arena, NULL, place));
    }
}

static void add_first_failure(UsText *html, const UsReport *report, const UsEntries *failing) {
    us_markup(html, "<p><b>Mend</b> ");
    add_entry_link(html, report, &failing->items[0]);
    add_address(html, us_entry_lead(&failing->items[0]));
    us_markup(html, ". <span class=\"words\">%s</span></p>\n", what_happens(&failing->items[0]));
    for (uint32_t i = 1; i < failing->count && i <= FAILURES_SHOWN; i++) {
        us_text_add(html, i == 1 ? "<p><b>Then</b> " : "; ");
        add_entry_link(html, report, &failing->items[i]);
    }
    if (failing->count > FAILURES_SHOWN + 1) {
        us_markup(html, "; and %u more", failing->count - FAILURES_SHOWN - 1);
    }
    us_text_add(html, failing->count > 1 ? ".</p>\n" : "");
    us_markup(
        html,
        "<p class=\"hint\">Names such as A and B are simulated players. Each link leads to the "
        "steps that make it happen.</p>\n");
}

static void add_shortfall(UsText *html, const UsReport *report, const UsShortfall *shortfall,
                          const char *opening) {
    const char *cause = us_largest_cause(report->arena, shortfall);
    us_markup(html, "<p class=\"shortfall\"><b>%s</b> %s</p>\n", opening,
              us_shortfall_sentence(report->arena, report->results, shortfall));
    if (cause != NULL) {
        us_markup(html, "<p class=\"largest\">%s</p>\n", cause);
    }
}

static void add_first_to_read(UsText *html, const UsReport *report) {
    const UsResults *results = report->results;
    for (uint32_t i = 0; i < results->models.count; i++) {
        const UsEntries entries =
            us_list_entries(report->arena, results, &results->models.items[i]);
        if (entries.count > 0) {
            us_markup(html, "<p><b>Nothing has to be mended.</b> If you have time, read ");
            add_entry_link(html, report, &entries.items[0]);
            us_markup(html,
                      ", which does not fail the check: <span class=\"words\">%s</span></p>\n",
                      what_happens(&entries.items[0]));
            return;
        }
    }
    us_markup(html, "<p><b>Nothing has to be mended.</b> The result speaks only for what was "
                    "reached, and a longer search may reach more.</p>\n");
}

// Returns how many shortfalls it has told.
static uint32_t add_first_step(UsText *html, const UsReport *report) {
    const UsResults *results = report->results;
    const UsEntries failing = us_list_failing_entries(report->arena, results);
    const bool tells_shortfall = failing.count == 0 && results->shortfalls.count > 0;
    us_markup(html, "<div class=\"first\"><h2>What to do first</h2>\n");
    if (failing.count > 0) {
        add_first_failure(html, report, &failing);
    } else if (tells_shortfall) {
        add_shortfall(html, report, &results->shortfalls.items[0], "Let more be checked.");
    } else {
        add_first_to_read(html, report);
    }
    us_markup(html, "</div>\n");
    return tells_shortfall;
}

static void add_meter(UsText *html, UsShare share, const char *what, const char *meaning) {
    if (share.all > 0) {
        us_markup(html,
                  "<div class=\"meter\"><b>%s of %s</b> %s<div><i style=\"width:%u%%\"></i></div>"
                  "<small>%s</small></div>\n",
                  us_with_commas(html->arena, share.reached),
                  us_with_commas(html->arena, share.all), what,
                  (uint32_t)(100 * (double)share.reached / (double)share.all), meaning);
    }
}

static void add_reach_of_world(UsText *html, const UsModelResult *model) {
    const UsReach reach = us_measure_reach(model);
    us_markup(html, "<div class=\"meters\">\n");
    add_meter(html, reach.calls, "network calls reached",
              "Places that call RequestSerialization, SetOwner or SendCustomNetworkEvent");
    add_meter(html, reach.networked, "networked behaviours ran",
              "Scripts on objects that sync variables or use the network");
    add_meter(html, reach.controls, "controls used",
              "Buttons, pickups and whatever else a player can use");
    us_markup(html, "</div>\n");
}

static const char *rules_tested(UsArena *arena, const UsModelResult *model) {
    uint32_t tested = 0;
    for (uint32_t i = 0; i < model->properties.count; i++) {
        tested += model->properties.items[i].checks + model->properties.items[i].violations > 0;
    }
    return us_format(arena, "%u of %s tested", tested,
                     us_counted(arena, model->properties.count, "rule"));
}

// A model that names none leads with its worst.
static UsPropertyResults choose_headlines(UsArena *arena, const UsModelResult *model) {
    UsPropertyResults headlines = us_headlines(arena, model);
    for (UsVerdict verdict = 0; headlines.count == 0 && verdict < US_VERDICT_COUNT; verdict++) {
        headlines = us_properties_with(arena, model, verdict);
    }
    return headlines;
}

static void add_headlines(UsText *html, const UsModelResult *model) {
    const UsPropertyResults headlines = choose_headlines(html->arena, model);
    us_markup(html, "<ul class=\"headlines\">\n");
    for (uint32_t i = 0; i < headlines.count && i < HEADLINES_SHOWN; i++) {
        const UsPropertyResult *property = headlines.items[i];
        us_markup(html,
                  "<li><span class=\"badge %s\">%s</span><span><a href=\"#%s\"><code>%s</code></a> "
                  "%s <em>%s</em></span></li>\n",
                  us_verdict_words[property->verdict], us_verdict_phrases[property->verdict].label,
                  html_rule_id(html->arena, model, property), property->name, property->sentence,
                  property->contrast);
    }
    us_markup(html, "</ul>\n");
}

static void add_reach(UsText *html, const UsReport *report, const UsModelResult *model) {
    UsArena *arena = report->arena;
    us_markup(html, "<div class=\"reach\"><p><a href=\"#%s\">%s</a> <small>%s, in %s</small></p>\n",
              html_model_id(arena, model), us_model_title(model), rules_tested(arena, model),
              us_effort_phrase(arena, model));
    if (model->exhaustion.lines > 0) {
        us_markup(html, "<p>%s</p>\n", us_exhaustion_headline(arena, model));
    }
    if (model->is_world) {
        add_reach_of_world(html, model);
    } else {
        add_headlines(html, model);
    }
    us_markup(html, "</div>\n");
}

static void explain_headline_verdicts(UsText *html, const UsResults *results) {
    bool has_headlines = false;
    for (uint32_t i = 0; i < results->models.count; i++) {
        has_headlines |= !results->models.items[i].is_world;
    }
    if (has_headlines) {
        us_markup(
            html,
            "<p class=\"hint\">A rule has held if it was tested and never broken. A known "
            "flaw is a rule that the real system breaks, for a cause that is on record.</p>\n");
    }
}

void html_add_opening(UsText *html, const UsReport *report) {
    const UsResults *results = report->results;
    const char *word = us_outcome_word(results);
    us_markup(html,
              "<header><p class=\"brand\">udonsim %s report</p> <p class=\"brand\">on %s</p>\n"
              "<div class=\"outcome %s\"><h1>%s</h1><p>%s</p></div>\n",
              results->version, us_model_titles(report->arena, results), word, word,
              us_outcome_sentence(report->arena, results));
    const uint32_t told = add_first_step(html, report);
    us_markup(html, "<h2>How much was reached</h2>\n");
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_reach(html, report, &results->models.items[i]);
    }
    explain_headline_verdicts(html, results);
    for (uint32_t i = told; i < results->shortfalls.count; i++) {
        add_shortfall(html, report, &results->shortfalls.items[i], "Not checked.");
    }
    us_markup(html, "<p class=\"lead method\">%s</p></header>\n", us_method_paragraph);
}
