// Results to results.json.
#include "reports/json.h"
#include "reports/results/results.h"

#include <udonsim/file.h>

static json_t *findings_json(const UsFindings *findings, bool with_paths) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < findings->count; i++) {
        const UsFinding *finding = &findings->items[i];
        json_array_append_new(
            array,
            json_pack("{s:o, s:o*, s:o, s:o, s:s, s:b, s:I, s:o, s:s, s:o}",                 //
                      "seed", finding->has_seed ? us_json_seed(finding->seed) : json_null(), //
                      "scenario", with_paths ? us_json_text(finding->path) : NULL,           //
                      "assumptions", us_json_texts(&finding->assumptions),                   //
                      "subject", us_json_text(finding->subject),                             //
                      "standing", us_standing_words[finding->standing],                      //
                      "accepted", finding->accepted,                                         //
                      "actions", (json_int_t)finding->actions,                               //
                      "explanation", us_json_text(finding->explanation),                     //
                      "origin", finding->origin,                                             //
                      "text", us_json_text(finding->text)));
    }
    return array;
}

static json_t *properties_json(const UsModelResult *model) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < model->properties.count; i++) {
        const UsPropertyResult *property = &model->properties.items[i];
        json_array_append_new(array, json_pack("{s:s, s:s, s:s, s:I, s:I, s:s, s:s, s:I, s:o, s:o}",
                                               "name", property->name,                         //
                                               "kind", us_kind_words[property->kind],          //
                                               "verdict", us_verdict_words[property->verdict], //
                                               "checks", (json_int_t)property->checks,         //
                                               "violations", (json_int_t)property->violations, //
                                               "sentence", property->sentence,                 //
                                               "cause", property->cause,                       //
                                               "headline", (json_int_t)property->headline,     //
                                               "findings", findings_json(&property->findings, true),
                                               "leads", findings_json(&property->leads, false)));
    }
    return array;
}

static json_t *seeds_json(const UsModelResult *model) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < model->seeds.count; i++) {
        const UsSeedRange range = model->seeds.items[i];
        json_array_append_new(array, json_pack("{s:o, s:o}", "first", us_json_seed(range.first),
                                               "last", us_json_seed(range.last)));
    }
    return array;
}

static json_t *coverage_json(const UsModelResult *model) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        json_array_append_new(array, json_pack("{s:o, s:o, s:I}",                 //
                                               "group", us_json_text(row->group), //
                                               "name", us_json_text(row->name),   //
                                               "count", (json_int_t)row->count));
    }
    return array;
}

static json_t *notes_json(const UsModelResult *model) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < model->notes.count; i++) {
        const UsNote *note = &model->notes.items[i].note;
        json_array_append_new(array, json_pack("{s:s, s:o, s:o, s:b}",                 //
                                               "kind", us_note_words[note->kind],      //
                                               "subject", us_json_text(note->subject), //
                                               "text", us_json_text(note->text),       //
                                               "accepted", model->notes.items[i].accepted));
    }
    return array;
}

static json_t *model_json(UsArena *arena, const UsModelResult *model, const char *folder) {
    const bool has_source = model->source[0] != '\0';
    return json_pack(
        "{s:s, s:o, s:o, s:s, s:o, s:o, s:I, s:I, s:I, s:I, s:o, s:I, s:o, s:o, s:o}", "name",
        model->name,                                                                              //
        "about", us_json_text(model->about),                                                      //
        "source", us_json_text(has_source ? us_path_relative(arena, folder, model->source) : ""), //
        "search", model->search,                                                                  //
        "options", us_json_texts(&model->options),                                                //
        "seeds", seeds_json(model),                                                               //
        "runs", (json_int_t)model->runs,                                                          //
        "actions", (json_int_t)model->actions,                                                    //
        "events", (json_int_t)model->events,                                                      //
        "simulated_us", (json_int_t)model->simulated_us,                                          //
        "digest", us_json_digest(model->digest),                                                  //
        "elapsed_us", (json_int_t)model->elapsed_us,                                              //
        "properties", properties_json(model),                                                     //
        "coverage", coverage_json(model),                                                         //
        "notes", notes_json(model));
}

const char *us_results_json(UsArena *arena, const UsResults *results, const char *folder) {
    json_t *models = json_array();
    for (uint32_t i = 0; i < results->models.count; i++) {
        json_array_append_new(models, model_json(arena, &results->models.items[i], folder));
    }
    return us_json_finish(arena, json_pack("{s:i, s:s, s:b, s:o}",      //
                                           "format", US_RESULTS_FORMAT, //
                                           "version", results->version, //
                                           "strict", results->strict,   //
                                           "models", models));
}
