// results.sarif, in SARIF 2.1.0: one result for each subject of each property that a world broke.
// A built-in model has no file to mark, and so no results. Paths are from the top of the checkout.
#include "reports/documents/documents.h"
#include "reports/json.h"
#include "reports/places.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <string.h>

typedef struct Log {
    UsArena *arena;
    const UsReport *report;
    UsStrings rule_names;
    json_t *rules;
    json_t *results;
} Log;

// SARIF reads braces as placeholders, and "[text](target)" as a link.
static json_t *message_json(UsArena *arena, const char *message) {
    const bool could_link = strstr(message, "](") != NULL;
    UsText text = {.arena = arena};
    for (const char *c = message; *c != '\0'; c++) {
        if (*c == '{' || *c == '}' || (could_link && strchr("[]\\", *c) != NULL)) {
            us_text_add_char(&text, (char)(*c == '{' || *c == '}' ? *c : '\\'));
        }
        us_text_add_char(&text, *c);
    }
    return json_pack("{s:o}", "text", us_json_text(us_text_string(&text)));
}

static json_t *file_json(UsArena *arena, const UsModelResult *model, const char *file) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    const char *folder = model->project_in_checkout;
    UsText uri = {.arena = arena};
    for (const char *c = folder == NULL || us_same(folder, ".") ? file
                                                                : us_path_join(arena, folder, file);
         *c != '\0'; c++) {
        us_text_format(&uri, strchr(plain, *c) != NULL ? "%c" : "%%%02X", (uint8_t)*c);
    }
    return json_pack("{s:s, s:s}", "uri", us_text_string(&uri), "uriBaseId", "%SRCROOT%");
}

static json_t *location_json(UsArena *arena, const UsModelResult *model, const UsCodePlace *place) {
    json_t *region = place->line == 0
                         ? NULL
                         : json_pack("{s:I, s:{s:o}}", "startLine", (json_int_t)place->line, //
                                     "snippet", "text", us_json_text(place->text));
    const char *phrase = us_place_phrase(arena, place);
    return json_pack("{s:{s:o, s:o*}, s:o*}", //
                     "physicalLocation", "artifactLocation", file_json(arena, model, place->file),
                     "region", region, //
                     "message", *phrase != '\0' ? message_json(arena, phrase) : NULL);
}

static json_t *related_json(UsArena *arena, const UsModelResult *model, const UsFinding *finding) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < finding->places.count; i++) {
        const UsCodePlace *place = &finding->places.items[i];
        if (place->file[0] != '\0' && place != us_main_place(finding)) {
            json_t *location = location_json(arena, model, place);
            json_object_set_new(location, "id", json_integer(i));
            json_array_append_new(array, location);
        }
    }
    return array;
}

static const char *tell(UsArena *arena, const UsFinding *finding) {
    UsText text = {.arena = arena};
    const UsStrings caveats = us_caveats(arena, finding);
    const UsStrings lines = us_witness_lines(arena, finding);
    us_text_format(&text, "%s It breaks %s.", finding->explanation,
                   us_condition_phrase(arena, finding));
    for (uint32_t i = 0; i < finding->places.count; i++) {
        UsCodePlace place = finding->places.items[i];
        place.file = us_path_name(place.file);
        const char *address = us_place_address(arena, NULL, &place);
        us_text_format(&text, "\n%s%s%s", address, *address != '\0' ? ": " : "",
                       us_place_phrase(arena, &place));
    }
    for (uint32_t i = 0; i < caveats.count; i++) {
        us_text_format(&text, "\n%s", caveats.items[i]);
    }
    us_text_format(&text, "\nWhat the players do: %s", us_first_of(arena, lines, 12, "; "));
    return text.chars;
}

static uint32_t rule_index(Log *log, const UsPropertyResult *property) {
    uint32_t index = 0;
    while (index < log->rule_names.count &&
           !us_same(log->rule_names.items[index], property->name)) {
        index++;
    }
    if (index == log->rule_names.count) {
        US_PUSH(log->arena, log->rule_names, property->name);
        json_t *sentence = message_json(log->arena, property->sentence);
        json_array_append_new(log->rules, json_pack("{s:o, s:O, s:O, s:o}", "id",
                                                    us_json_text(property->name), //
                                                    "shortDescription", sentence, "fullDescription",
                                                    sentence, "help", sentence));
    }
    return index;
}

static const char *level_of(const UsResults *results, const UsPropertyResult *property,
                            const UsFinding *finding) {
    return finding->accepted || finding->standing == US_STANDING_DOUBTED ? "note"
           : finding->standing == US_STANDING_VIOLATED ||
                   (results->strict && us_property_fails(results, property))
               ? "error"
               : "warning";
}

// It has nothing of the line or the witness, so an alert outlives edits and other seeds.
static const char *fingerprint_of(UsArena *arena, const char *scene,
                                  const UsPropertyResult *property, const UsFinding *finding) {
    const char *key = us_format(arena, "%s\n%s\n%s", scene, property->name, finding->subject);
    return us_format(arena, "%016" PRIx64 ":1", us_hash_bytes(key, strlen(key)));
}

static void add_result(Log *log, const UsModelResult *model, const UsPropertyResult *property,
                       const UsFinding *finding) {
    UsArena *arena = log->arena;
    const char *scene =
        us_path_relative(arena, model->project != NULL ? model->project : ".", model->source);
    const UsCodePlace whole_scene = {US_CODE_FAULT, "", "", scene, 0, "", ""};
    const UsCodePlace *place =
        us_main_place(finding) != NULL ? us_main_place(finding) : &whole_scene;
    const char *fingerprint = fingerprint_of(arena, scene, property, finding);
    json_array_append_new(
        log->results,
        json_pack("{s:o, s:I, s:s, s:o, s:[o], s:o, s:{s:s}, s:o*}",             //
                  "ruleId", us_json_text(property->name),                        //
                  "ruleIndex", (json_int_t)rule_index(log, property),            //
                  "level", level_of(log->report->results, property, finding),    //
                  "message", message_json(arena, tell(arena, finding)),          //
                  "locations", location_json(arena, model, place),               //
                  "relatedLocations", related_json(arena, model, finding),       //
                  "partialFingerprints", "primaryLocationLineHash", fingerprint, //
                  "suppressions",
                  finding->accepted ? json_pack("[{s:s, s:s}]", "kind", "external", "justification",
                                                "Accepted by --known")
                                    : NULL));
}

static uint32_t mildness(const UsFinding *finding) {
    return (finding->accepted ? US_VERDICT_COUNT : 0U) + finding->standing;
}

// Of a subject's findings, the first of the gravest.
static bool speaks_for_its_subject(const UsFindings *findings, uint32_t index) {
    const UsFinding *own = &findings->items[index];
    bool speaks = true;
    for (uint32_t i = 0; i < findings->count; i++) {
        const UsFinding *other = &findings->items[i];
        speaks &= !us_same(other->subject, own->subject) || mildness(other) > mildness(own) ||
                  (mildness(other) == mildness(own) && i >= index);
    }
    return speaks;
}

static void add_model(Log *log, const UsModelResult *model) {
    for (uint32_t i = 0; model->source[0] != '\0' && i < model->properties.count; i++) {
        const UsPropertyResult *property = &model->properties.items[i];
        for (uint32_t j = 0; j < property->findings.count; j++) {
            if (speaks_for_its_subject(&property->findings, j)) {
                add_result(log, model, property, &property->findings.items[j]);
            }
        }
    }
}

// A log with no results must not read as a pass when too little was tested.
static json_t *invocation_json(const UsReport *report) {
    const UsResults *results = report->results;
    json_t *notifications = json_array();
    for (uint32_t i = 0; i < results->shortfalls.count; i++) {
        const char *sentence =
            us_shortfall_sentence(report->arena, results, &results->shortfalls.items[i]);
        json_array_append_new(notifications, json_pack("{s:s, s:o}", "level", "warning", "message",
                                                       message_json(report->arena, sentence)));
    }
    return json_pack(
        "{s:b, s:i, s:o}", "executionSuccessful", us_exit_code(results) != US_EXIT_INCONCLUSIVE, //
        "exitCode", (int)us_exit_code(results), "toolExecutionNotifications", notifications);
}

const char *us_report_sarif(const UsReport *report) {
    Log log = {report->arena, report, .rules = json_array(), .results = json_array()};
    for (uint32_t i = 0; i < report->results->models.count; i++) {
        add_model(&log, &report->results->models.items[i]);
    }
    return us_json_finish(report->arena,
                          json_pack("{s:s, s:s, s:[{s:{s:{s:s, s:o, s:o}}, s:[o], s:o}]}",      //
                                    "$schema", "https://json.schemastore.org/sarif-2.1.0.json", //
                                    "version", "2.1.0",                                         //
                                    "runs", "tool", "driver", "name", "udonsim",                //
                                    "version", us_json_text(report->results->version), "rules",
                                    log.rules,                              //
                                    "invocations", invocation_json(report), //
                                    "results", log.results));
}
