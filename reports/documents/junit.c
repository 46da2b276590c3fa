// junit.xml: a suite for each model and a case for each property. It has failures exactly when the
// exit code is 1, and otherwise errors exactly when it is 3. Only what held is a pass: a finding
// that does not fail the check, or a property that was never tested, is skipped.
#include "reports/documents/documents.h"
#include "reports/places.h"

#include <inttypes.h>

typedef struct Counts {
    uint32_t tests;
    uint32_t failures;
    uint32_t errors;
    uint32_t skipped;
} Counts;

static void add_details(UsText *xml, const UsReport *report, const UsPropertyResult *property) {
    UsArena *arena = report->arena;
    us_markup(xml, "Rule: %s\n", property->sentence);
    if (property->cause[0] != '\0') {
        us_markup(xml, "Known cause: %s\n", property->cause);
    }
    for (uint32_t i = 0; i < property->findings.count; i++) {
        const UsFinding *finding = &property->findings.items[i];
        const UsStrings lines = us_witness_lines(arena, finding);
        us_markup(xml, "\nBreaks %s: %s\n", us_condition_phrase(arena, finding),
                  finding->explanation);
        const UsStrings places = us_place_lines(arena, NULL, &finding->places);
        for (uint32_t j = 0; j < places.count; j++) {
            us_markup(xml, "%s\n", places.items[j]);
        }
        const UsStrings caveats = us_caveats(arena, finding);
        for (uint32_t j = 0; j < caveats.count; j++) {
            us_markup(xml, "%s\n", caveats.items[j]);
        }
        for (uint32_t j = 0; j < lines.count; j++) {
            us_markup(xml, "  %s\n", lines.items[j]);
        }
        us_markup(xml, "%s\n", us_command_to_replay(arena, report->program, finding));
    }
}

static void add_case(UsText *xml, const UsReport *report, const UsModelResult *model,
                     const UsPropertyResult *property, Counts *counts) {
    const bool fails = us_property_fails(report->results, property);
    const char *verdict = us_verdict_words[property->verdict];
    const char *evidence = us_evidence_phrase(report->arena, property);
    counts->tests++;
    us_markup(xml, "    <testcase classname=\"%s\" name=\"%s\">", us_model_title(model),
              property->name);
    if (property->verdict == US_VERDICT_HELD) {
        us_markup(xml, "<system-out>%s</system-out>", evidence);
    } else {
        const char *element = fails ? "failure" : "skipped";
        counts->failures += fails;
        counts->skipped += !fails;
        us_markup(xml, "<%s message=\"%s, %s: %s\">", element, verdict, evidence,
                  property->findings.count > 0 ? property->findings.items[0].explanation
                                               : property->sentence);
        add_details(xml, report, property);
        us_markup(xml, "</%s>", element);
    }
    us_markup(xml, "</testcase>\n");
}

static void add_shortfall(UsText *xml, const UsShortfall *shortfall, const char *suite,
                          Counts *counts) {
    const UsModelResult *model = shortfall->model;
    counts->tests++;
    counts->errors++;
    us_markup(xml,
              "    <testcase classname=\"%s\" name=\"inconclusive: %s\"><error message=\"%s\">",
              suite, shortfall->reason, shortfall->text);
    for (uint32_t i = 0; model != NULL && i < model->notes.count; i++) {
        const UsNoteResult *result = &model->notes.items[i];
        if (us_same(us_note_words[result->note.kind], shortfall->reason) && !result->accepted) {
            us_markup(xml, "%s: %s\n", result->note.subject, result->note.text);
        }
    }
    us_markup(xml, "</error></testcase>\n");
}

static void add_counts(UsText *xml, const Counts *counts) {
    us_markup(xml, " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\"", counts->tests,
              counts->failures, counts->errors, counts->skipped);
}

// With no model, it is the suite of the shortfalls that belong to none.
static void add_suite(UsText *xml, const UsReport *report, const UsModelResult *model,
                      Counts *total) {
    const UsResults *results = report->results;
    const char *name = model != NULL ? us_model_title(model) : "udonsim";
    const uint64_t elapsed_us = model != NULL ? model->elapsed_us : 0;
    UsText cases = {.arena = report->arena};
    Counts counts = {0};
    for (uint32_t i = 0; model != NULL && i < model->properties.count; i++) {
        add_case(&cases, report, model, &model->properties.items[i], &counts);
    }
    for (uint32_t i = 0; i < results->shortfalls.count; i++) {
        if (results->shortfalls.items[i].model == model) {
            add_shortfall(&cases, &results->shortfalls.items[i], name, &counts);
        }
    }
    if (counts.tests == 0) {
        return;
    }
    us_markup(xml, "  <testsuite name=\"%s\"", name);
    add_counts(xml, &counts);
    us_text_format(xml, " time=\"%" PRIu64 ".%03" PRIu64 "\">\n%s  </testsuite>\n",
                   elapsed_us / 1000000, elapsed_us / 1000 % 1000, us_text_string(&cases));
    *total = (Counts){total->tests + counts.tests, total->failures + counts.failures,
                      total->errors + counts.errors, total->skipped + counts.skipped};
}

const char *us_report_junit(const UsReport *report) {
    UsText suites = {.arena = report->arena};
    UsText xml = {.arena = report->arena};
    Counts total = {0};
    for (uint32_t i = 0; i < report->results->models.count; i++) {
        add_suite(&suites, report, &report->results->models.items[i], &total);
    }
    add_suite(&suites, report, NULL, &total);
    us_markup(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"udonsim\"");
    add_counts(&xml, &total);
    us_text_format(&xml, ">\n%s</testsuites>\n", us_text_string(&suites));
    return xml.chars;
}
