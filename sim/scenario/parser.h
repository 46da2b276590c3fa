// What the parts of the parser share: header.c, timeline.c and parse.c, which drives them.
#ifndef SIM_SCENARIO_PARSER_H
#define SIM_SCENARIO_PARSER_H

#include "sim/scenario/phrases.h"

typedef struct Parser {
    Reader reader;
    UsSource source;
    UsCatalog *catalog;
    UsOverrides overrides;
    UsPinned assigned;
    bool has_scene;
} Parser;

// Header lines may come in any order, so they are read in stages: each needs those before it.
typedef enum Stage {
    STAGE_MODEL,
    STAGE_SCENE,
    STAGE_CONDITIONS,
    STAGE_PHRASES
} Stage;

bool us_is_header_row(const Row *row);
bool us_read_header_row(Parser *parser, Row row, Stage stage);
bool us_read_timed_row(Parser *parser, Row row);
// Once every name is known: refuses an `expect` that compares with a player who is not one of them.
bool us_check_expected_player(Parser *parser, const UsLine *line);

#endif
