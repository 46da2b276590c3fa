// report.html: the verdict, then each model's properties from the worst to the best, then what its
// search covered.
#include "reports/documents/html.h"

enum {
    OPEN_CARDS_MAX = 3,
    FAILURES_SHOWN = 10
};

typedef struct Page {
    UsText html;
    const UsReport *report;
    uint32_t open_cards;
} Page;

static const char *anchor(const Page *page, const UsModelResult *model,
                          const UsPropertyResult *property) {
    return us_format(page->report->arena, "m%d-%s",
                     (int)(model - page->report->results->models.items),
                     property != NULL ? property->name : "");
}

static void add_overview_row(Page *page, const UsModelResult *model) {
    UsArena *arena = page->report->arena;
    us_markup(&page->html, "<li><a href=\"#%s\">%s</a><span>", anchor(page, model, NULL),
              us_model_title(model));
    for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
        const uint32_t count = us_properties_with(arena, model, verdict).count;
        if (count > 0) {
            us_markup(&page->html, "<span class=\"badge %s\">%u %s</span> ",
                      us_verdict_words[verdict], count, us_verdict_words[verdict]);
        }
    }
    if (us_model_is_inconclusive(page->report->results, model)) {
        us_markup(&page->html, "<span class=\"badge unexercised\">inconclusive</span>");
    }
    us_markup(&page->html, "</span><small>%s</small></li>\n", us_effort_phrase(arena, model));
}

static void add_failures(Page *page) {
    const UsFailures failures = us_list_failures(page->report->arena, page->report->results);
    const bool names_models = page->report->results->models.count > 1;
    for (uint32_t i = 0; i < failures.count && i < FAILURES_SHOWN; i++) {
        const UsFailure *failure = &failures.items[i];
        const UsFinding *finding = failure->finding;
        us_markup(&page->html, "<p class=\"culprit\"><a href=\"#%s-%d\">%s%s%s</a> %s</p>\n",
                  anchor(page, failure->model, failure->property),
                  finding != NULL ? (int)(finding - failure->property->findings.items) : 0,
                  names_models ? us_model_title(failure->model) : "", names_models ? ": " : "",
                  failure->property->name,
                  finding != NULL ? finding->explanation : failure->property->cause);
    }
    if (failures.count > FAILURES_SHOWN) {
        us_markup(&page->html, "<p>And %u more, below.</p>\n", failures.count - FAILURES_SHOWN);
    }
}

static void add_header(Page *page) {
    const UsResults *results = page->report->results;
    us_markup(&page->html,
              "<header><p class=\"brand\">udonsim %s report</p>\n<div class=\"outcome %s\">"
              "<h1>%s</h1><p>%s</p>\n",
              results->version, us_outcome_word(results), us_outcome_word(results),
              us_outcome_sentence(page->report->arena, results));
    add_failures(page);
    for (uint32_t i = 0; i < results->shortfalls.count; i++) {
        us_markup(
            &page->html, "<p class=\"culprit\">%s</p>\n",
            us_shortfall_sentence(page->report->arena, results, &results->shortfalls.items[i]));
    }
    us_markup(&page->html, "</div>\n<ul class=\"overview\">\n");
    for (uint32_t i = 0; i < results->models.count; i++) {
        add_overview_row(page, &results->models.items[i]);
    }
    us_markup(&page->html, "</ul>\n<p class=\"lead\">%s</p></header>\n", us_method_paragraph);
}

// What fails starts open, and so does the page's first card, to show what a card holds.
static void add_cards(Page *page, const UsModelResult *model, const UsPropertyResults *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const UsPropertyResult *property = list->items[i];
        const bool is_open =
            us_property_fails(page->report->results, property)
                ? page->open_cards < OPEN_CARDS_MAX
                : page->open_cards == 0 && us_exit_code(page->report->results) != US_EXIT_FAILED;
        page->open_cards += is_open;
        html_add_card(&page->html, page->report, property, anchor(page, model, property), is_open);
    }
}

static const char *table_rows(UsArena *arena, const UsPropertyResults *list, bool of_situations) {
    UsText rows = {.arena = arena};
    for (uint32_t i = 0; i < list->count; i++) {
        const UsPropertyResult *property = list->items[i];
        if ((property->kind == US_SOMETIMES) == of_situations) {
            us_markup(&rows,
                      "<tr class=\"%s\"><th><code>%s</code></th><td>%s</td>"
                      "<td class=\"count\">%s</td></tr>\n",
                      us_verdict_words[property->verdict], property->name, property->sentence,
                      us_evidence_phrase(arena, property));
        }
    }
    return us_text_string(&rows);
}

static void add_table(Page *page, const UsPropertyResults *list, UsVerdict verdict) {
    const char *situations = table_rows(page->report->arena, list, true);
    us_text_format(&page->html, "<table class=\"rules\">\n%s%s</table>\n",
                   table_rows(page->report->arena, list, false),
                   verdict == US_VERDICT_HELD ? "" : situations);
    if (verdict == US_VERDICT_HELD && situations[0] != '\0') {
        us_text_format(&page->html,
                       "<details class=\"more\"><summary>Rare situations that the search had to "
                       "reach, and did</summary><table class=\"rules\">\n%s</table></details>\n",
                       situations);
    }
}

static void add_model(Page *page, const UsModelResult *model) {
    UsArena *arena = page->report->arena;
    us_markup(&page->html,
              "<section id=\"%s\">\n<h2>%s</h2>\n<p class=\"lead\">%s <code>%s</code></p>\n",
              anchor(page, model, NULL), us_model_title(model), model->about,
              us_joined(arena, &model->options, " "));
    const char *share = us_reach_phrase(arena, model);
    if (share != NULL) {
        us_markup(&page->html, "<p>%s.</p>\n", share);
    }
    html_add_unreached(&page->html, model, us_model_is_inconclusive(page->report->results, model));
    for (UsNoteKind kind = 0; kind < US_NOTE_KIND_COUNT; kind++) {
        if (us_is_urgent(kind)) {
            html_add_notes(&page->html, model, kind);
        }
    }
    for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
        const UsPropertyResults list = us_properties_with(arena, model, verdict);
        if (list.count == 0) {
            continue;
        }
        us_markup(&page->html, "<h3>%s <small>%u</small></h3>\n<p class=\"lead\">%s</p>\n",
                  us_verdict_phrases[verdict].heading, list.count,
                  us_verdict_phrases[verdict].meaning);
        if (verdict <= US_VERDICT_DOUBTED) {
            add_cards(page, model, &list);
        } else {
            add_table(page, &list, verdict);
        }
    }
    html_add_coverage(&page->html, page->report, model);
    us_markup(&page->html, "</section>\n");
}

const char *us_report_html(const UsReport *report) {
    Page page = {.html.arena = report->arena, .report = report};
    html_begin_page(&page.html,
                    us_format(report->arena, "%s - udonsim", us_outcome_word(report->results)));
    add_header(&page);
    for (uint32_t i = 0; i < report->results->models.count; i++) {
        add_model(&page, &report->results->models.items[i]);
    }
    return html_end_page(&page.html);
}
