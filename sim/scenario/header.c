// The lines of a scenario's header.
#include "sim/scenario/overrides.h"
#include "sim/scenario/parser.h"

#include <udonsim/file.h>

#include <string.h>

static bool read_model(Parser *parser, Row *row) {
    UsScenario *scenario = parser->reader.scenario;
    if (scenario->model != NULL) {
        return us_fail(parser->reader.error, "the model is given twice");
    }
    scenario->model = us_catalog_find(parser->catalog, row->words[0], parser->reader.error);
    return scenario->model != NULL;
}

// A path that was copied on Windows has backslashes, which are not doubled even within quotes.
static bool locate_scene(Parser *parser, const char *word, const char **path) {
    UsArena *arena = parser->reader.arena;
    const char *folder = us_path_folder(arena, parser->source.path);
    const char *unquoted = word;
    const bool is_valid = us_unquote(arena, word, &unquoted, parser->reader.error);
    const bool is_in_quotes = word[0] == '"' && us_ends_with(word + 1, "\"");
    const char *readings[] = {
        US_ON_WINDOWS ? us_path_from_windows(arena, unquoted) : unquoted,
        us_path_from_windows(arena, unquoted),
        us_path_from_windows(arena, is_in_quotes ? us_copy_chars(arena, word + 1, strlen(word) - 2)
                                                 : word)};
    for (uint32_t i = 0; i < US_COUNT(readings); i++) {
        *path = us_path_join(arena, folder, readings[i]);
        if (us_file_info(*path).exists) {
            return true;
        }
    }
    *path = us_path_join(arena, folder, readings[0]);
    return is_valid;
}

static bool read_scene(Parser *parser, Row *row) {
    Reader *reader = &parser->reader;
    const char *path = NULL;
    if (parser->has_scene) {
        return us_fail(reader->error, "the scene is given twice");
    }
    if (reader->scenario->model->load == NULL && reader->scenario->model->source_path == NULL) {
        return us_fail(reader->error, "model %s takes no scene", reader->scenario->model->name);
    }
    parser->has_scene = true;
    if (parser->overrides.scene != NULL || reader->scenario->model->source_path != NULL) {
        return true;
    }
    if (!locate_scene(parser, row->words[0], &path)) {
        return false;
    }
    if (!us_file_info(path).exists) {
        return us_fail(reader->error,
                       "its scene is not at %.600s. A scenario names its scene relative to itself, "
                       "so if either has moved, give the scene with --scene PATH",
                       path);
    }
    reader->scenario->model =
        us_catalog_load(parser->catalog, reader->scenario->model, path, reader->error);
    return reader->scenario->model != NULL;
}

static bool read_mutant(Parser *parser, Row *row) {
    UsScenario *scenario = parser->reader.scenario;
    return scenario->config.mutant == 0 ? us_assign_mutant(scenario->model, row->words[0],
                                                           &scenario->config, parser->reader.error)
                                        : us_fail(parser->reader.error, "only one mutant can run");
}

static bool read_players(Parser *parser, Row *row) {
    UsScenario *scenario = parser->reader.scenario;
    if (scenario->present_count > 0) {
        return us_fail(parser->reader.error, "the players are given twice; list all on one line");
    }
    for (uint32_t index = 0; row->count > 0; scenario->present_count++) {
        const char *word = row_take(row);
        if (us_ends_with(word, ",")) {
            return us_fail(parser->reader.error, "separate the players with spaces, not commas");
        }
        if (!us_read_player(&parser->reader, word, &index)) {
            return false;
        }
        if (index < scenario->present_count) {
            return us_fail(parser->reader.error, "player %.200s is listed twice", word);
        }
    }
    return true;
}

static bool read_set(Parser *parser, Row *row) {
    UsScenario *scenario = parser->reader.scenario;
    return us_assign_setting(scenario->model, (Assignment){row->words[0], row->words[1]},
                             &scenario->config, &parser->assigned.settings, parser->reader.error);
}

static bool read_assume(Parser *parser, Row *row) {
    return us_assign_assumption((Assignment){row->words[0], row->words[1]},
                                &parser->reader.scenario->config, &parser->assigned.assumptions,
                                parser->reader.error);
}

static bool read_finds(Parser *parser, Row *row) {
    UsScenario *scenario = parser->reader.scenario;
    UsNearest nearest = {.typed = row->words[0]};
    for (uint32_t id = 0; id < us_property_count(scenario->model); id++) {
        const UsProperty *property = us_property(scenario->model, id);
        if (us_same_word(property->name, nearest.typed)) {
            US_PUSH(parser->reader.arena, scenario->finds, id);
            return property->kind != US_SOMETIMES ||
                   us_fail(parser->reader.error, "%s is a situation to reach; it cannot be broken",
                           property->name);
        }
        us_nearest_offer(&nearest, property->name);
    }
    return us_fail_unknown(parser->reader.error, "property", &nearest);
}

static bool read_about(Parser *parser, Row *row) {
    Reader *reader = &parser->reader;
    return reader->scenario->about == NULL
               ? us_unquote(reader->arena, row->words[0], &reader->scenario->about, reader->error)
               : us_fail(reader->error, "`about` is given twice");
}

static bool read_startup(Parser *parser, Row *row) {
    UsAct act;
    for (uint32_t i = 0; i < row->count; i++) {
        parser->startup_bytes += strlen(row->words[i]);
    }
    if (parser->reader.scenario->startup.count == US_STARTUP_LINES_MAX ||
        parser->startup_bytes > US_STARTUP_BYTES_MAX) {
        return us_fail(parser->reader.error,
                       "past the limit of %d `startup` lines, or 1 MiB of them",
                       US_STARTUP_LINES_MAX);
    }
    if (!us_read_act(&parser->reader, row, US_MODEL_ACTION(0), &act)) {
        return false;
    }
    US_PUSH(parser->reader.arena, parser->reader.scenario->startup, act);
    return true;
}

static bool read_rule(Reader *reader, Row *row, UsRuleKind kind) {
    UsCondition rule;
    if (!us_read_condition(reader, row, kind, &rule)) {
        return false;
    }
    US_PUSH(reader->arena, reader->scenario->rules, rule);
    return true;
}

static bool read_agree(Parser *parser, Row *row) {
    return read_rule(&parser->reader, row, US_RULE_AGREE);
}

static bool read_always(Parser *parser, Row *row) {
    return read_rule(&parser->reader, row, US_RULE_ALWAYS);
}

static bool read_eventually(Parser *parser, Row *row) {
    return read_rule(&parser->reader, row, US_RULE_EVENTUALLY);
}

static bool read_possible(Parser *parser, Row *row) {
    const UsModel *model = parser->reader.scenario->model;
    return model->moves.count > 0
               ? read_rule(&parser->reader, row, US_RULE_POSSIBLE)
               : us_fail(parser->reader.error, "`possible` is only for a world, not for model %s",
                         model->name);
}

typedef struct HeaderLine {
    const char *keyword;
    const char *usage;
    uint32_t word_count; // After the keyword; 0 for one or more.
    Stage stage;
    bool (*read)(Parser *parser, Row *row);
} HeaderLine;

static const HeaderLine header_lines[] = {
    {"model", "NAME", 1, STAGE_MODEL, read_model},
    {"scene", "\"PATH\"", 1, STAGE_SCENE, read_scene},
    {"mutant", "NAME", 1, STAGE_CONDITIONS, read_mutant},
    {"players", "A B ...", 0, STAGE_CONDITIONS, read_players},
    {"set", "SETTING VALUE", 2, STAGE_CONDITIONS, read_set},
    {"assume", "NAME VALUE", 2, STAGE_CONDITIONS, read_assume},
    {"finds", "PROPERTY", 1, STAGE_CONDITIONS, read_finds},
    {"about", "\"SUBJECT\"", 1, STAGE_CONDITIONS, read_about},
    {"startup", "ACTION", 0, STAGE_PHRASES, read_startup},
    {"agree", "OBSERVABLE", 0, STAGE_PHRASES, read_agree},
    {"always", "CONDITION", 0, STAGE_PHRASES, read_always},
    {"eventually", "CONDITION", 0, STAGE_PHRASES, read_eventually},
    {"possible", "CONDITION", 0, STAGE_PHRASES, read_possible},
};

bool us_is_header_row(const Row *row) {
    const char first = row->words[0][0];
    return !(first >= '0' && first <= '9') && first != '.' && first != '-';
}

static bool fail_unknown_keyword(Parser *parser, const Row *row) {
    UsNearest nearest = {.typed = row->words[0]};
    for (uint32_t i = 0; i < US_COUNT(header_lines); i++) {
        us_nearest_offer(&nearest, header_lines[i].keyword);
    }
    if (row_starts_with(row, "expect") || nearest.distance >= 4 || nearest.typed[1] == '\0') {
        return us_fail(parser->reader.error,
                       "\"%.200s\" is not a time such as 1.5s, nor a header word such as \"%s\"",
                       nearest.typed, nearest.best);
    }
    return us_fail_unknown(parser->reader.error, "word", &nearest);
}

bool us_read_header_row(Parser *parser, Row row, Stage stage) {
    for (uint32_t i = 0; i < US_COUNT(header_lines); i++) {
        const HeaderLine *line = &header_lines[i];
        if (!row_starts_with(&row, line->keyword)) {
            continue;
        }
        row_take(&row);
        if (line->stage != stage) {
            return true;
        }
        if (row.count == 0 || (line->word_count != 0 && row.count != line->word_count)) {
            return us_fail(parser->reader.error, "too %s words; write: %s %s",
                           row.count > line->word_count ? "many" : "few", line->keyword,
                           line->usage);
        }
        return line->read(parser, &row);
    }
    return fail_unknown_keyword(parser, &row);
}
