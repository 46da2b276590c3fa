// Small helpers over jansson, for everything that udonsim prints as JSON.
#ifndef REPORTS_JSON_H
#define REPORTS_JSON_H

#include <udonsim/system.h>

#include <jansson.h>

// Never null: bytes that are not UTF-8, as a file's name may have, become question marks.
json_t *us_json_text(const char *text);
json_t *us_json_texts(const UsStrings *texts);
// Seeds and digests are strings, since many readers of JSON lose the low bits of a large number.
json_t *us_json_seed(uint64_t seed);
json_t *us_json_digest(uint64_t digest);
// Indented, with a final newline. Frees `json`.
const char *us_json_finish(UsArena *arena, json_t *json);

#endif
