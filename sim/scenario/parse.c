// Text to scenario: the version line, the header stage by stage, and then the timed lines.
#include "sim/scenario/parser.h"

#include <udonsim/words.h>

#include <inttypes.h>

static bool fail_at(const Parser *parser, uint32_t line_number) {
    return us_fail_within(parser->reader.error, "%s:%" PRIu32 ": ", parser->source.path,
                          line_number);
}

static bool read_version(const Rows *rows, UsError *error) {
    int64_t version = 0;
    if (rows->count == 0) {
        return us_fail(error, "the file is empty; a scenario begins with \"udonsim 1\"");
    }
    const Row *row = &rows->items[0];
    if (!row_starts_with(row, "udonsim") || row->count != 2 ||
        !us_read_integer(row->words[1], 1, INT32_MAX, &version, error)) {
        return us_fail(error, "a scenario begins with \"udonsim 1\", not \"%.200s%s\"",
                       row->words[0], row->count > 1 ? " ..." : "");
    }
    return version <= US_SCENARIO_FORMAT ||
           us_fail(error,
                   "this is format %" PRId64 ", and this udonsim reads format %d; upgrade it",
                   version, US_SCENARIO_FORMAT);
}

static bool read_stage(Parser *parser, const Rows *header, Stage stage) {
    for (uint32_t i = 0; i < header->count; i++) {
        if (!us_read_header_row(parser, header->items[i], stage)) {
            return fail_at(parser, header->items[i].number);
        }
    }
    return true;
}

static bool require(Parser *parser, bool is_there, const char *line, uint32_t line_number) {
    if (!is_there) {
        us_fail(parser->reader.error, "the header has no \"%s\" line", line);
        fail_at(parser, line_number);
    }
    return is_there;
}

static bool choose_model(Parser *parser, const Rows *header, uint32_t line_number) {
    UsScenario *scenario = parser->reader.scenario;
    if (!read_stage(parser, header, STAGE_MODEL) ||
        !require(parser, scenario->model != NULL, "model NAME", line_number) ||
        !read_stage(parser, header, STAGE_SCENE)) {
        return false;
    }
    if (scenario->model->load == NULL && parser->overrides.scene != NULL) {
        return us_fail(parser->reader.error, "%s: --scene does not apply to model %s",
                       parser->source.path, scenario->model->name);
    }
    if (scenario->model->load == NULL || scenario->model->source_path != NULL) {
        return true;
    }
    if (parser->overrides.scene == NULL) {
        return require(parser, parser->has_scene, "scene PATH", line_number);
    }
    scenario->model = us_catalog_load(parser->catalog, scenario->model, parser->overrides.scene,
                                      parser->reader.error);
    return scenario->model != NULL;
}

static bool read_header(Parser *parser, const Rows *header, uint32_t line_number) {
    Reader *reader = &parser->reader;
    UsScenario *scenario = reader->scenario;
    UsPinned pinned;
    scenario->config = us_default_config(scenario->model);
    if (!read_stage(parser, header, STAGE_CONDITIONS) ||
        !require(parser, scenario->present_count > 0, "players A B ...", line_number) ||
        !us_apply_overrides(scenario->model, &parser->overrides, &scenario->config, &pinned,
                            reader->error)) {
        return false;
    }
    reader->layout = us_layout(scenario->model, &scenario->config, reader->arena);
    return read_stage(parser, header, STAGE_PHRASES);
}

static bool read_timeline(Parser *parser, const Row *rows, uint32_t count) {
    const UsLines *lines = &parser->reader.scenario->lines;
    for (uint32_t i = 0; i < count; i++) {
        if (!us_read_timed_row(parser, rows[i])) {
            return fail_at(parser, rows[i].number);
        }
    }
    for (uint32_t i = 0; i < lines->count; i++) {
        if (!us_check_named_player(parser, &lines->items[i])) {
            return fail_at(parser, lines->items[i].number);
        }
    }
    return true;
}

// `wider`, if not null, takes the place of the model that the header names.
static bool read_rows(Parser parser, const Rows *rows, const UsModel *wider) {
    UsScenario *scenario = parser.reader.scenario;
    Rows header = {.items = rows->items + 1};
    while (1 + header.count < rows->count && us_is_header_row(&header.items[header.count])) {
        header.count++;
    }
    const uint32_t line_number = rows->items[header.count].number;
    *scenario = (UsScenario){.path = parser.source.path};
    if (!choose_model(&parser, &header, line_number)) {
        return false;
    }
    scenario->model = wider != NULL ? wider : scenario->model;
    return read_header(&parser, &header, line_number) &&
           read_timeline(&parser, header.items + header.count, rows->count - 1 - header.count);
}

// How many seats a scenario needs is known only once it has been read. One that could not be read
// may have named something in any seat.
static bool read_with_enough_seats(const Parser *parser, const Rows *rows) {
    const UsScenario *scenario = parser->reader.scenario;
    const bool is_valid = read_rows(*parser, rows, NULL);
    const UsModel *model = scenario->model;
    const uint32_t seat_count = is_valid ? scenario->names.count : US_PLAYERS_MAX;
    if (model == NULL || us_has_seats_for(model, seat_count)) {
        return is_valid;
    }
    const UsModel *wider =
        model->load_wider(parser->reader.arena, model, seat_count, parser->reader.error);
    return wider != NULL && read_rows(*parser, rows, wider);
}

bool us_parse_scenario(UsArena *arena, UsCatalog *catalog, UsSource source,
                       const UsOverrides *overrides, UsScenario *scenario, UsError *error) {
    Parser parser = {.reader = {.arena = arena, .scenario = scenario, .error = error},
                     .source = source,
                     .catalog = catalog};
    Rows rows;
    if (overrides != NULL) {
        parser.overrides = *overrides;
    }
    *scenario = (UsScenario){.path = source.path};
    if (!us_cut_rows(arena, source, &rows, error)) {
        return false;
    }
    if (!read_version(&rows, error)) {
        return fail_at(&parser, rows.count > 0 ? rows.items[0].number : 1);
    }
    return read_with_enough_seats(&parser, &rows);
}

bool us_parse_rules(UsArena *arena, UsSource source, UsScenario *scenario, UsError *error) {
    const UsLayout *layout = us_layout(scenario->model, &scenario->config, arena);
    const uint32_t count_before = scenario->rules.count;
    Parser parser = {.reader = {arena, scenario, layout, error}, .source = source};
    Rows rows;
    if (!us_cut_rows(arena, source, &rows, error)) {
        return false;
    }
    for (uint32_t i = 0; i < rows.count; i++) {
        const char *first = rows.items[i].words[0];
        uint32_t kind = 0;
        if (!us_starts_with(first, "//") &&
            !(us_read_choice(first, us_rule_words, "kind of rule", &kind, error) &&
              us_read_header_row(&parser, rows.items[i], STAGE_PHRASES))) {
            return fail_at(&parser, rows.items[i].number);
        }
    }
    return scenario->rules.count > count_before ||
           us_fail(error,
                   "%s:1: the file has no `agree`, `always`, `eventually` or `possible` line",
                   source.path);
}
