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
    size_t startup_bytes;
    bool is_known_heir[US_PLAYERS_MAX]; // Saves searching the lines again.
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
// Once every name is known: refuses an heir, or the value of an `expect`, that is no player.
bool us_check_named_player(Parser *parser, const UsLine *line);

#endif
