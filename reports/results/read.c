// results.json to results. The first member that is missing or wrong is remembered, and reading
// goes on with harmless values, so that each structure reads as a plain list of its members.
// Members that version 0.1.0 did not write may be missing.
#include "reports/json.h"
#include "reports/phrases.h"

#include <udonsim/file.h>
#include <udonsim/words.h>

#include <string.h>

enum {
    RESULTS_BYTES_MAX = 256 * 1024 * 1024
};

typedef struct Reader {
    UsArena *arena;
    const char *folder;
    const char *bad_member;
} Reader;

static bool expect(Reader *reader, bool is_right, const char *key) {
    if (!is_right && reader->bad_member == NULL) {
        reader->bad_member = key;
    }
    return is_right;
}

static const char *as_text(Reader *reader, const json_t *json, const char *key) {
    return expect(reader, json_is_string(json), key)
               ? us_copy_string(reader->arena, json_string_value(json))
               : "";
}

static const char *text(Reader *reader, const json_t *object, const char *key) {
    return as_text(reader, json_object_get(object, key), key);
}

static uint64_t count(Reader *reader, const json_t *object, const char *key) {
    const json_t *json = json_object_get(object, key);
    expect(reader, json_is_integer(json) && json_integer_value(json) >= 0, key);
    return (uint64_t)json_integer_value(json);
}

static bool flag(Reader *reader, const json_t *object, const char *key) {
    const json_t *json = json_object_get(object, key);
    return expect(reader, json_is_boolean(json), key) && json_is_true(json);
}

static bool has(const json_t *object, const char *key) {
    return json_object_get(object, key) != NULL;
}

static bool optional_flag(Reader *reader, const json_t *object, const char *key) {
    return has(object, key) && flag(reader, object, key);
}

static const char *optional_text(Reader *reader, const json_t *object, const char *key) {
    return has(object, key) ? text(reader, object, key) : "";
}

static uint64_t optional_count(Reader *reader, const json_t *object, const char *key) {
    return has(object, key) ? count(reader, object, key) : 0;
}

static uint32_t word(Reader *reader, const json_t *object, const char *key,
                     const char *const *words) {
    uint32_t index = 0;
    UsError error;
    const bool is_valid = us_read_choice(text(reader, object, key), words, key, &index, &error);
    return expect(reader, is_valid, key) ? index : 0;
}

static uint64_t large(Reader *reader, const json_t *object, const char *key, const char *prefix) {
    uint64_t number = 0;
    UsError error;
    const char *digits = us_format(reader->arena, "%s%s", prefix, text(reader, object, key));
    expect(reader, us_read_seed(digits, &number, &error), key);
    return number;
}

static const json_t *array(Reader *reader, const json_t *object, const char *key) {
    const json_t *json = json_object_get(object, key);
    expect(reader, json_is_array(json), key);
    return json;
}

#define READ_LIST(reader, list, object, key, read_item)                                            \
    for (size_t i = 0; i < json_array_size(array(reader, object, key)); i++) {                     \
        US_PUSH((reader)->arena, list,                                                             \
                read_item(reader, json_array_get(json_object_get(object, key), i)));               \
    }

#define READ_OPTIONAL_LIST(reader, list, object, key, read_item)                                   \
    if (has(object, key)) {                                                                        \
        READ_LIST(reader, list, object, key, read_item)                                            \
    }

static const char *read_word(Reader *reader, const json_t *json) {
    return as_text(reader, json, "options, assumptions, stand_ins or exhaustive");
}

static UsCodePlace read_place(Reader *reader, const json_t *json) {
    UsCodePlace place = {.role = word(reader, json, "role", us_role_words)};
    const uint64_t line = optional_count(reader, json, "line");
    place.line = expect(reader, line <= INT32_MAX, "line") ? (uint32_t)line : 0;
    place.script = optional_text(reader, json, "script");
    place.method = optional_text(reader, json, "method");
    place.file = optional_text(reader, json, "file");
    place.text = optional_text(reader, json, "text");
    place.remark = optional_text(reader, json, "remark");
    return place;
}

static const char *read_line(Reader *reader, const json_t *json) {
    return as_text(reader, json, "lines");
}

static UsListing read_listing(Reader *reader, const json_t *json) {
    UsListing listing = {.file = text(reader, json, "file")};
    READ_LIST(reader, listing.lines, json, "lines", read_line)
    const char *marks = text(reader, json, "marks");
    listing.marks = US_NEW(reader->arena, uint8_t, listing.lines.count);
    if (expect(reader,
               strlen(marks) == listing.lines.count &&
                   strspn(marks, US_LINE_MARK_CHARS) == listing.lines.count,
               "marks")) {
        for (uint32_t i = 0; i < listing.lines.count; i++) {
            listing.marks[i] = (uint8_t)strcspn(US_LINE_MARK_CHARS, (char[]){marks[i], '\0'});
        }
    }
    return listing;
}

// Stored as seen from the results' folder; kept as seen from the current one.
static const char *from_here(Reader *reader, const char *path) {
    return us_path_relative(reader->arena, ".", us_path_join(reader->arena, reader->folder, path));
}

static void read_code(Reader *reader, const json_t *json, UsModelResult *model) {
    model->project = from_here(reader, text(reader, json, "project"));
    model->project_in_checkout = text(reader, json, "project_in_checkout");
    READ_OPTIONAL_LIST(reader, model->listings, json, "listings", read_listing)
}

static UsFinding read_lead(Reader *reader, const json_t *json) {
    UsFinding lead = {.has_seed = !json_is_null(json_object_get(json, "seed")), .path = ""};
    lead.seed = lead.has_seed ? large(reader, json, "seed", "") : 0;
    lead.part = optional_count(reader, json, "part");
    lead.origin = text(reader, json, "origin");
    lead.subject = text(reader, json, "subject");
    lead.standing = word(reader, json, "standing", us_standing_words);
    lead.accepted = flag(reader, json, "accepted");
    lead.actions = count(reader, json, "actions");
    lead.explanation = text(reader, json, "explanation");
    lead.text = text(reader, json, "text");
    READ_LIST(reader, lead.assumptions, json, "assumptions", read_word)
    lead.doubt = lead.standing == US_STANDING_DOUBTED ? text(reader, json, "doubt") : "";
    lead.stops_networked = optional_flag(reader, json, "stops_networked");
    lead.is_shrunk = !has(json, "shrunk") || flag(reader, json, "shrunk");
    READ_OPTIONAL_LIST(reader, lead.stand_ins, json, "stand_ins", read_word)
    READ_OPTIONAL_LIST(reader, lead.places, json, "places", read_place)
    lead.compiled_subject =
        has(json, "compiled_subject") ? text(reader, json, "compiled_subject") : NULL;
    return lead;
}

static UsSubject read_subject(Reader *reader, const json_t *json) {
    UsSubject row = {.subject = text(reader, json, "subject")};
    row.runs = count(reader, json, "runs");
    row.known_runs = count(reader, json, "known_runs");
    row.was_violated = flag(reader, json, "was_violated");
    return row;
}

static UsPropertyResult read_property(Reader *reader, const json_t *json) {
    UsPropertyResult property = {.name = text(reader, json, "name")};
    property.kind = word(reader, json, "kind", us_kind_words);
    property.sentence = text(reader, json, "sentence");
    property.cause = text(reader, json, "cause");
    property.advice = optional_text(reader, json, "advice");
    property.contrast = optional_text(reader, json, "contrast");
    property.headline = count(reader, json, "headline");
    property.checks = count(reader, json, "checks");
    property.violations = count(reader, json, "violations");
    READ_LIST(reader, property.leads, json, "leads", read_lead)
    READ_OPTIONAL_LIST(reader, property.subjects, json, "subjects", read_subject)
    return property;
}

static UsSeedRange read_seeds(Reader *reader, const json_t *json) {
    UsSeedRange range = {.first = large(reader, json, "first", "")};
    range.last = large(reader, json, "last", "");
    expect(reader, range.first <= range.last, "seeds");
    return range;
}

static UsShard read_shard(Reader *reader, const json_t *json) {
    UsShard shard = {.index = count(reader, json, "index")};
    shard.count = count(reader, json, "count");
    shard.first_seed = large(reader, json, "first_seed", "");
    shard.seed_count = large(reader, json, "seed_count", "");
    expect(reader, shard.index >= 1 && shard.index <= shard.count, "shards");
    return shard;
}

static UsCoverageKind former_kind(const char *group) {
    for (uint32_t i = 0; i < US_COVERAGE_GROUP_COUNT; i++) {
        if (us_same(group, us_coverage_groups[i].name)) {
            return US_COVERS_SEARCH;
        }
    }
    return US_COVERS_EVENT;
}

static UsCoverage read_coverage(Reader *reader, const json_t *json) {
    UsCoverage row = {.group = text(reader, json, "group")};
    row.kind =
        has(json, "kind") ? word(reader, json, "kind", us_coverage_words) : former_kind(row.group);
    row.name = text(reader, json, "name");
    row.count = count(reader, json, "count");
    row.obstacle = has(json, "obstacle") ? text(reader, json, "obstacle") : NULL;
    row.has_no_caller = optional_flag(reader, json, "no_caller");
    row.is_out_of_scope = optional_flag(reader, json, "out_of_scope");
    return row;
}

static UsNoteResult read_note(Reader *reader, const json_t *json) {
    const bool was_left_out = us_same(text(reader, json, "kind"), "left-out");
    UsNote note = {.kind =
                       was_left_out ? US_NOTE_ABSENT : word(reader, json, "kind", us_note_words)};
    note.subject = text(reader, json, "subject");
    note.text = text(reader, json, "text");
    if (has(json, "key")) {
        note.key = text(reader, json, "key");
        note.count = (uint32_t)count(reader, json, "count");
    }
    return (UsNoteResult){note, flag(reader, json, "accepted")};
}

static UsBaseline read_baseline(Reader *reader, const json_t *json) {
    UsBaseline baseline = {.runs = count(reader, json, "runs")};
    baseline.has_same_options = flag(reader, json, "same_options");
    baseline.had_no_company = flag(reader, json, "one_player");
    baseline.had_nothing_in_scope = flag(reader, json, "nothing_in_scope");
    baseline.counts_events = flag(reader, json, "counts_events");
    baseline.reach.reached = count(reader, json, "reached");
    baseline.reach.all = count(reader, json, "reachable");
    return baseline;
}

static UsExhaustion read_exhaustion(Reader *reader, const json_t *json) {
    UsExhaustion done = {.lines = count(reader, json, "lines")};
    done.players = count(reader, json, "players");
    done.present_min = count(reader, json, "present_min");
    done.parts = count(reader, json, "parts");
    done.parts_asked = count(reader, json, "parts_asked");
    done.parts_done = count(reader, json, "parts_done");
    READ_LIST(reader, done.gaps, json, "gaps", read_word)
    READ_LIST(reader, done.startup, json, "startup", read_word)
    READ_LIST(reader, done.acts, json, "actions", read_word)
    expect(reader, done.parts_done <= done.parts_asked && done.parts_asked <= done.parts,
           "exhaustive");
    return done;
}

// The rest of "reach" follows from the coverage.
static void read_later_members(Reader *reader, const json_t *json, UsModelResult *model) {
    const json_t *reach = json_object_get(json, "reach");
    model->is_world = reach != NULL || model->source[0] != '\0';
    model->has_former_keys = !has(json, "fingerprint");
    model->fingerprint = model->has_former_keys ? 0 : large(reader, json, "fingerprint", "0x");
    if (reach != NULL) {
        model->networked = count(reader, reach, "networked");
        model->absent = count(reader, reach, "absent");
    }
    if (has(json, "baseline")) {
        model->baseline = read_baseline(reader, json_object_get(json, "baseline"));
    }
    if (has(json, "code")) {
        read_code(reader, json_object_get(json, "code"), model);
    }
    if (has(json, "exhaustive")) {
        model->exhaustion = read_exhaustion(reader, json_object_get(json, "exhaustive"));
    }
    READ_OPTIONAL_LIST(reader, model->shards, json, "shards", read_shard)
}

static UsModelResult read_model(Reader *reader, const json_t *json) {
    UsModelResult model = {.name = text(reader, json, "name")};
    model.about = text(reader, json, "about");
    model.source = text(reader, json, "source");
    if (model.source[0] != '\0') {
        model.source = from_here(reader, model.source);
    }
    model.search = text(reader, json, "search");
    model.runs = count(reader, json, "runs");
    model.actions = count(reader, json, "actions");
    model.events = count(reader, json, "events");
    model.simulated_us = count(reader, json, "simulated_us");
    model.digest = large(reader, json, "digest", "0x");
    model.elapsed_us = count(reader, json, "elapsed_us");
    READ_LIST(reader, model.options, json, "options", read_word)
    READ_LIST(reader, model.seeds, json, "seeds", read_seeds)
    READ_LIST(reader, model.properties, json, "properties", read_property)
    READ_LIST(reader, model.coverage, json, "coverage", read_coverage)
    READ_LIST(reader, model.notes, json, "notes", read_note)
    read_later_members(reader, json, &model);
    return model;
}

static bool read_document(Reader *reader, const json_t *json, UsResults *results, UsError *error) {
    const uint64_t format = count(reader, json, "format");
    if (reader->bad_member == NULL && format > US_RESULTS_FORMAT) {
        return us_fail(error,
                       "written by a newer udonsim, and this one reads format %d; upgrade it",
                       US_RESULTS_FORMAT);
    }
    *results = (UsResults){.version = text(reader, json, "version")};
    results->strict = flag(reader, json, "strict");
    results->is_unfinished = optional_flag(reader, json, "unfinished");
    READ_LIST(reader, results->models, json, "models", read_model)
    return reader->bad_member == NULL ||
           us_fail(error, "not udonsim's results: \"%s\" is missing or wrong", reader->bad_member);
}

bool us_read_results(UsArena *arena, const char *path, UsResults *results, UsError *error) {
    size_t size = 0;
    const char *bytes = us_read_file(arena, path, RESULTS_BYTES_MAX, &size, error);
    if (bytes == NULL) {
        return false;
    }
    const size_t mark_size = us_starts_with(bytes, "\xef\xbb\xbf") ? 3 : 0;
    json_error_t problem;
    json_t *json = json_loadb(bytes + mark_size, size - mark_size, 0, &problem);
    if (json == NULL) {
        return us_fail(error, "%s:%d: cut short or damaged: %s", path, problem.line, problem.text);
    }
    Reader reader = {.arena = arena, .folder = us_path_folder(arena, path)};
    const bool is_valid = read_document(&reader, json, results, error);
    json_decref(json);
    return is_valid || us_fail_within(error, "%s: ", path);
}
