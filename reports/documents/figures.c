// Replays each finding's witness, and draws it.
#include "reports/documents/documents.h"

#include <inttypes.h>
#include <string.h>

enum {
    DIAGRAMS_MAX = 200 // For each model.
};

static const char no_time[] = "there was no time to draw it; `udonsim report` can.";

typedef struct Studio {
    UsReport *report;
    const UsModelResult *result;
    const UsModel *model; // Null if it is not available.
    const char *excuse;   // Why not.
    const char *prefix;   // Of its diagrams' files.
    uint32_t drawn;
    UsArena scratch;
} Studio;

// The witness may name no other model or scene than that of its results.
static bool replay_witness(Studio *studio, const UsFinding *finding, UsTrace *trace,
                           UsOutcome *outcome, UsError *error) {
    UsCatalog catalog = {.models = &studio->model, .model_count = 1};
    const UsSource source = {finding->path, finding->text, strlen(finding->text)};
    UsScenario scenario;
    const bool ran = us_parse_scenario(trace->arena, &catalog, source, NULL, &scenario, error) &&
                     us_trace_run(trace, &scenario, (UsRunOptions){0}, finding->explanation, NULL,
                                  outcome, error);
    us_catalog_free(&catalog);
    return ran;
}

// An SVG may be seen without its scenario, so it says what its rows do not.
static const char *subtitle(UsArena *arena, const UsPropertyResult *property,
                            const UsFinding *finding, const UsScenario *scenario) {
    UsText text = {.arena = arena};
    us_text_format(&text, "The rule: %s", property->sentence);
    for (uint32_t i = 0; i < finding->assumptions.count; i++) {
        us_text_format(&text, " Assumed: %s",
                       us_assumption_meaning(arena, finding->assumptions.items[i]));
    }
    for (uint32_t i = 0; i < scenario->startup.count; i++) {
        us_text_add(&text, i == 0 ? " Everyone begins with: " : "; ");
        us_text_add_act(&text, scenario->model, scenario->names.items, &scenario->startup.items[i]);
    }
    return text.chars;
}

static bool is_name(const char *name, const char *subject) {
    return name != NULL && subject != NULL && us_same(name, subject);
}

// Results of version 0.1.0 name some failures by their former subjects. A halt's also depends on
// whether its source can be read, which may have changed since the search.
static const char *present_subject(const Studio *studio, const UsOutcome *outcome,
                                   const UsFinding *finding) {
    const char *subject = finding->subject;
    for (uint32_t i = outcome->violations.count; i-- > 0;) {
        const UsViolation *violation = &outcome->violations.items[i];
        if (us_same(violation->subject, finding->subject)) {
            return finding->subject;
        }
        if (is_name(violation->compiled_subject, finding->subject) ||
            is_name(violation->subject, finding->compiled_subject) ||
            (studio->result->has_former_keys &&
             is_name(violation->former_subject, finding->subject))) {
            subject = violation->subject;
        }
    }
    return subject;
}

// Returns an excuse, or null.
static const char *draw(Studio *studio, const UsPropertyResult *property, UsFigure *figure) {
    UsArena *arena = studio->report->arena;
    if (studio->model == NULL) {
        return studio->excuse;
    }
    if (studio->drawn++ >= DIAGRAMS_MAX) {
        return "there are too many findings to draw them all. Add --html FILE to its command.";
    }
    us_arena_reset(&studio->scratch);
    UsTrace trace = {.arena = &studio->scratch};
    UsOutcome outcome = {0};
    UsError error;
    if (!us_runs_are_abandoned() &&
        !replay_witness(studio, figure->finding, &trace, &outcome, &error)) {
        return us_format(arena, "its scenario no longer runs (%s).", error.message);
    }
    if (us_runs_are_abandoned()) {
        return no_time;
    }
    const UsDiagramRequest request = {
        .trace = &trace,
        .names = &outcome.scenario.names,
        .title = us_format(arena, "%s: %s breaks %s", us_model_title(studio->result),
                           property->name, us_condition_phrase(arena, figure->finding)),
        .subtitle = subtitle(arena, property, figure->finding, &outcome.scenario),
        .property = property->name,
        .subject = present_subject(studio, &outcome, figure->finding)};
    return us_draw_diagram(arena, &request, &figure->diagram)
               ? NULL
               : "its scenario no longer breaks this rule; the model or scene has changed.";
}

// report.md shows a few: whatever fails, the headlines, and at least one for each model. The names
// come from the model's own tables, since the witness broke that property on it.
static void draw_property(Studio *studio, const UsPropertyResult *property) {
    UsReport *report = studio->report;
    for (uint32_t i = 0; i < property->findings.count; i++) {
        UsFigure figure = {.finding = &property->findings.items[i]};
        figure.excuse = draw(studio, property, &figure);
        if (studio->model != NULL) {
            figure.terms = us_terms_of_witness(report->arena, studio->model, figure.finding);
        }
        if (figure.excuse == NULL && i == 0 &&
            (studio->drawn == 1 || property->headline != 0 ||
             us_property_fails(report->results, property))) {
            figure.file =
                us_format(report->arena, "diagrams/%s-%s.svg", studio->prefix, property->name);
        }
        US_PUSH(report->arena, report->figures, figure);
    }
}

static void open_model(Studio *studio, UsCatalog *catalog, uint32_t index) {
    const UsModelResult *result = studio->result;
    UsArena *arena = studio->report->arena;
    UsError error;
    uint32_t namesakes = 0;
    for (uint32_t i = 0; i < index; i++) {
        namesakes += us_same(studio->report->results->models.items[i].name, result->name);
    }
    studio->model =
        us_catalog_open(catalog, result->source[0] != '\0' ? result->source : result->name, &error);
    if (studio->model == NULL) {
        studio->excuse =
            us_format(arena, "%s is not available (%s).", us_model_title(result), error.message);
    } else {
        studio->prefix = namesakes == 0
                             ? studio->model->name
                             : us_format(arena, "%s-%" PRIu32, studio->model->name, namesakes + 1);
    }
}

void us_draw_figures(UsReport *report, UsCatalog *catalog) {
    for (uint32_t m = 0; m < report->results->models.count; m++) {
        Studio studio = {
            .report = report, .result = &report->results->models.items[m], .excuse = no_time};
        if (catalog != NULL) {
            open_model(&studio, catalog, m);
        }
        for (UsVerdict verdict = 0; verdict < US_VERDICT_COUNT; verdict++) {
            const UsPropertyResults list =
                us_properties_with(report->arena, studio.result, verdict);
            for (uint32_t p = 0; p < list.count; p++) {
                draw_property(&studio, list.items[p]);
            }
        }
        us_arena_free(&studio.scratch);
    }
}

const UsFigure *us_figure_of(const UsReport *report, const UsFinding *finding) {
    const UsFigure *figure = report->figures.items;
    while (figure->finding != finding) {
        figure++;
    }
    return figure;
}
