// The command line's options. One table in options.c drives parsing and help.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "fuzz/space.h"

typedef enum CommandId {
    COMMAND_CHECK,
    COMMAND_REPLAY,
    COMMAND_SHRINK,
    COMMAND_FUZZ,
    COMMAND_REPORT,
    COMMAND_LIST,
    COMMAND_INSPECT,
    COMMAND_COUNT
} CommandId;

typedef enum SearchKind {
    SEARCH_USUAL, // Whichever suits the model.
    SEARCH_BLIND,
    SEARCH_EXPLORE
} SearchKind;

typedef struct Options {
    UsStrings operands;
    UsSpaceOptions space;
    UsStrings only; // In byte order, each once.
    UsStrings from;
    SearchKind search;
    uint32_t exhaustive_lines; // 0 if not given.

    bool has_seeds;
    uint64_t first_seed;
    uint64_t seed_count;
    bool has_seed;
    uint64_t seed;
    UsTime time_limit_us; // 0 if not given.
    uint32_t jobs;
    uint32_t shard; // From 1.
    uint32_t shard_count;

    bool has_out;
    const char *out;
    const char *known;
    const char *save;
    const char *player;
    const char *html;
    const char *svg;
    bool strict;
    bool fixed;
    bool full_trace;
    bool verbose;
    bool json;
    bool help;
} Options;

// `words` are those after the command's name.
bool us_parse_options(UsArena *arena, CommandId command, const char *const *words, uint32_t count,
                      Options *options, UsError *error);
const char *us_typed_path(UsArena *arena, const char *word); // With slashes, as udonsim keeps it.
void us_text_add_options_help(UsText *text, CommandId command);

#endif
