// Results to results.json.
#include "reports/json.h"
#include "reports/results/results.h"

#include <udonsim/file.h>

// Null, which leaves the member out, for no text.
static json_t *optional_text(const char *text) {
    return text != NULL && text[0] != '\0' ? us_json_text(text) : NULL;
}

static json_t *optional_flag(bool is_set) {
    return is_set ? json_true() : NULL;
}

// Null, which leaves the member out, for an empty array.
static json_t *optional_array(json_t *array) {
    if (json_array_size(array) == 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *places_json(const UsCodePlaces *places) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < places->count; i++) {
        const UsCodePlace *place = &places->items[i];
        json_array_append_new(array,
                              json_pack("{s:s, s:o*, s:o*, s:o*, s:o*, s:o*, s:o*}", //
                                        "role", us_role_words[place->role],          //
                                        "script", optional_text(place->script),      //
                                        "method", optional_text(place->method),      //
                                        "file", optional_text(place->file),          //
                                        "line", place->line > 0 ? json_integer(place->line) : NULL,
                                        "text", optional_text(place->text), //
                                        "remark", optional_text(place->remark)));
    }
    return optional_array(array);
}

static json_t *listings_json(UsArena *arena, const UsListings *listings) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < listings->count; i++) {
        const UsListing *listing = &listings->items[i];
        char *marks = US_NEW(arena, char, listing->lines.count + 1);
        for (uint32_t line = 0; line < listing->lines.count; line++) {
            marks[line] = US_LINE_MARK_CHARS[listing->marks[line]];
        }
        json_array_append_new(array, json_pack("{s:o, s:s, s:o}",                   //
                                               "file", us_json_text(listing->file), //
                                               "marks", marks,                      //
                                               "lines", us_json_texts(&listing->lines)));
    }
    return optional_array(array);
}

static json_t *code_json(UsArena *arena, const UsModelResult *model, const char *folder) {
    return model->project == NULL
               ? NULL
               : json_pack("{s:o, s:o, s:o*}", //
                           "project", us_json_text(us_path_relative(arena, folder, model->project)),
                           "project_in_checkout", us_json_text(model->project_in_checkout), //
                           "listings", listings_json(arena, &model->listings));
}

static json_t *findings_json(const UsFindings *findings, bool with_paths) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < findings->count; i++) {
        const UsFinding *finding = &findings->items[i];
        json_array_append_new(
            array,
            json_pack(
                "{s:o, s:o*, s:o*, s:o, s:o, s:s, s:b, s:I, s:o, s:o*, s:o*, s:o*, s:o*, s:b, s:s, "
                "s:o, s:o*, s:o*}",                                                         //
                "seed", finding->has_seed ? us_json_seed(finding->seed) : json_null(),      //
                "part", finding->part > 0 ? json_integer((json_int_t)finding->part) : NULL, //
                "scenario", with_paths ? us_json_text(finding->path) : NULL,                //
                "assumptions", us_json_texts(&finding->assumptions),                        //
                "subject", us_json_text(finding->subject),                                  //
                "standing", us_standing_words[finding->standing],                           //
                "accepted", finding->accepted,                                              //
                "actions", (json_int_t)finding->actions,                                    //
                "explanation", us_json_text(finding->explanation),                          //
                "doubt", optional_text(finding->doubt),                                     //
                "stand_ins",
                finding->standing == US_STANDING_DOUBTED ? us_json_texts(&finding->stand_ins)
                                                         : NULL,              //
                "stops_networked", optional_flag(finding->stops_networked),   //
                "rise", optional_text(finding->rise),                         //
                "shrunk", finding->is_shrunk,                                 //
                "origin", finding->origin,                                    //
                "text", us_json_text(finding->text),                          //
                "compiled_subject", optional_text(finding->compiled_subject), //
                "places", places_json(&finding->places)));
    }
    return array;
}

static json_t *subjects_json(const UsPropertyResult *property) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < property->subjects.count; i++) {
        const UsSubject *row = &property->subjects.items[i];
        json_array_append_new(array, json_pack("{s:o, s:I, s:I, s:b}",                    //
                                               "subject", us_json_text(row->subject),     //
                                               "runs", (json_int_t)row->runs,             //
                                               "known_runs", (json_int_t)row->known_runs, //
                                               "was_violated", row->was_violated));
    }
    return array;
}

static json_t *properties_json(const UsModelResult *model) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < model->properties.count; i++) {
        const UsPropertyResult *property = &model->properties.items[i];
        json_array_append_new(
            array, json_pack("{s:s, s:s, s:s, s:I, s:I, s:s, s:s, s:o*, s:o*, s:I, s:o, s:o, s:o}",
                             "name", property->name,                         //
                             "kind", us_kind_words[property->kind],          //
                             "verdict", us_verdict_words[property->verdict], //
                             "checks", (json_int_t)property->checks,         //
                             "violations", (json_int_t)property->violations, //
                             "sentence", property->sentence,                 //
                             "cause", property->cause,                       //
                             "advice", optional_text(property->advice),      //
                             "contrast", optional_text(property->contrast),  //
                             "headline", (json_int_t)property->headline,     //
                             "subjects", subjects_json(property),            //
                             "findings", findings_json(&property->findings, true), "leads",
                             findings_json(&property->leads, false)));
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
        json_array_append_new(array,
                              json_pack("{s:s, s:o, s:o, s:o*, s:o*, s:o*, s:I}",            //
                                        "kind", us_coverage_words[row->kind],                //
                                        "group", us_json_text(row->group),                   //
                                        "name", us_json_text(row->name),                     //
                                        "obstacle", optional_text(row->obstacle),            //
                                        "no_caller", optional_flag(row->has_no_caller),      //
                                        "out_of_scope", optional_flag(row->is_out_of_scope), //
                                        "count", (json_int_t)row->count));
    }
    return array;
}

static json_t *notes_json(const UsModelResult *model) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < model->notes.count; i++) {
        const UsNote *note = &model->notes.items[i].note;
        json_array_append_new(array, json_pack("{s:s, s:o, s:o, s:o, s:I, s:b}",       //
                                               "kind", us_note_words[note->kind],      //
                                               "subject", us_json_text(note->subject), //
                                               "text", us_json_text(note->text),       //
                                               "key", us_json_text(us_note_key(note)), //
                                               "count", (json_int_t)note->count,       //
                                               "accepted", model->notes.items[i].accepted));
    }
    return array;
}

static json_t *unreached_json(const UsModelResult *model) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        if (us_is_unreached(row)) {
            json_array_append_new(array, json_pack("{s:s, s:o, s:o, s:o?}",              //
                                                   "kind", us_coverage_words[row->kind], //
                                                   "group", us_json_text(row->group),    //
                                                   "name", us_json_text(row->name),      //
                                                   "why", optional_text(us_why_unreached(row))));
        }
    }
    return array;
}

static json_t *reach_json(const UsModelResult *model) {
    const UsReach reach = us_measure_reach(model);
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:o}",             //
                     "network_calls", (json_int_t)reach.calls.all,                     //
                     "network_calls_reached", (json_int_t)reach.calls.reached,         //
                     "network_calls_with_caller", (json_int_t)reach.calls_with_caller, //
                     "networked", (json_int_t)reach.networked.all,                     //
                     "networked_ran", (json_int_t)reach.networked.reached,             //
                     "absent", (json_int_t)model->absent,                              //
                     "controls", (json_int_t)reach.controls.all,                       //
                     "controls_used", (json_int_t)reach.controls.reached,              //
                     "runs_with_two_players", (json_int_t)reach.runs_with_company,     //
                     "never_reached", unreached_json(model));
}

static json_t *baseline_json(const UsBaseline *baseline) {
    return json_pack("{s:I, s:b, s:b, s:b, s:b, s:I, s:I}",              //
                     "runs", (json_int_t)baseline->runs,                 //
                     "same_options", baseline->has_same_options,         //
                     "one_player", baseline->had_no_company,             //
                     "nothing_in_scope", baseline->had_nothing_in_scope, //
                     "counts_events", baseline->counts_events,           //
                     "reached", (json_int_t)baseline->reach.reached,     //
                     "reachable", (json_int_t)baseline->reach.all);
}

static json_t *shards_json(const UsModelResult *model) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < model->shards.count; i++) {
        const UsShard *shard = &model->shards.items[i];
        json_array_append_new(array, json_pack("{s:I, s:I, s:o, s:o}",                        //
                                               "index", (json_int_t)shard->index,             //
                                               "count", (json_int_t)shard->count,             //
                                               "first_seed", us_json_seed(shard->first_seed), //
                                               "seed_count", us_json_seed(shard->seed_count)));
    }
    return array;
}

static json_t *exhaustion_json(const UsExhaustion *done) {
    return done->lines == 0 ? NULL
                            : json_pack("{s:I, s:I, s:I, s:o, s:o, s:o, s:I, s:I, s:I}", //
                                        "lines", (json_int_t)done->lines,                //
                                        "players", (json_int_t)done->players,            //
                                        "present_min", (json_int_t)done->present_min,    //
                                        "gaps", us_json_texts(&done->gaps),              //
                                        "startup", us_json_texts(&done->startup),        //
                                        "actions", us_json_texts(&done->acts),           //
                                        "parts", (json_int_t)done->parts,                //
                                        "parts_asked", (json_int_t)done->parts_asked,    //
                                        "parts_done", (json_int_t)done->parts_done);
}

static json_t *shortfalls_json(const UsResults *results) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < results->shortfalls.count; i++) {
        const UsShortfall *shortfall = &results->shortfalls.items[i];
        json_array_append_new(array, json_pack("{s:o?, s:s, s:o}", //
                                               "model",
                                               shortfall->model != NULL
                                                   ? us_json_text(us_model_title(shortfall->model))
                                                   : NULL,                  //
                                               "reason", shortfall->reason, //
                                               "text", us_json_text(shortfall->text)));
    }
    return array;
}

static json_t *model_json(UsArena *arena, const UsModelResult *model, const char *folder) {
    const bool has_source = model->source[0] != '\0';
    return json_pack(
        "{s:s, s:o, s:o, s:o*, s:s, s:o, s:o, s:o, s:o*, s:I, s:I, s:I, s:I, s:o, s:I, s:o*, s:o*, "
        "s:o, "
        "s:o, s:o, s:o*}",                                                                        //
        "name", model->name,                                                                      //
        "about", us_json_text(model->about),                                                      //
        "source", us_json_text(has_source ? us_path_relative(arena, folder, model->source) : ""), //
        "fingerprint", model->has_former_keys ? NULL : us_json_digest(model->fingerprint),        //
        "search", model->search,                                                                  //
        "options", us_json_texts(&model->options),                                                //
        "shards", shards_json(model),                                                             //
        "seeds", seeds_json(model),                                                               //
        "exhaustive", exhaustion_json(&model->exhaustion),                                        //
        "runs", (json_int_t)model->runs,                                                          //
        "actions", (json_int_t)model->actions,                                                    //
        "events", (json_int_t)model->events,                                                      //
        "simulated_us", (json_int_t)model->simulated_us,                                          //
        "digest", us_json_digest(model->digest),                                                  //
        "elapsed_us", (json_int_t)model->elapsed_us,                                              //
        "reach", model->is_world ? reach_json(model) : NULL,                                      //
        "baseline", model->baseline.runs > 0 ? baseline_json(&model->baseline) : NULL,            //
        "properties", properties_json(model),                                                     //
        "coverage", coverage_json(model),                                                         //
        "notes", notes_json(model),                                                               //
        "code", code_json(arena, model, folder));
}

const char *us_results_json(UsArena *arena, const UsResults *results, const char *folder) {
    static const char *const verdicts[] = {[US_EXIT_PASSED] = "passed",
                                           [US_EXIT_FAILED] = "failed",
                                           [US_EXIT_INCONCLUSIVE] = "inconclusive"};
    json_t *models = json_array();
    for (uint32_t i = 0; i < results->models.count; i++) {
        json_array_append_new(models, model_json(arena, &results->models.items[i], folder));
    }
    return us_json_finish(arena, json_pack("{s:i, s:s, s:b, s:s, s:b, s:o, s:o}",      //
                                           "format", US_RESULTS_FORMAT,                //
                                           "version", results->version,                //
                                           "strict", results->strict,                  //
                                           "verdict", verdicts[us_exit_code(results)], //
                                           "unfinished", results->is_unfinished,       //
                                           "shortfalls", shortfalls_json(results),     //
                                           "models", models));
}
