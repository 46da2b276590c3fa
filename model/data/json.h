// VRCJson, and the JSON literals of scenario files. Nesting stops at DATA_DEPTH_MAX containers.
#ifndef MODEL_DATA_JSON_H
#define MODEL_DATA_JSON_H

#include "model/data/data.h"

#include <udonsim/error.h>

enum {
    DATA_JSON_SIZE_MAX = 16 * 1024 * 1024
};

// The first two are numbered as VRChat's JsonExportType. Like it, they give a float seven digits
// and a double fifteen, and leave the rarer control characters unescaped.
typedef enum DataJsonStyle {
    DATA_JSON_BEAUTIFY,
    DATA_JSON_MINIFY, // No spaces, as since SDK 3.10.2.
    DATA_JSON_EXACT   // No spaces; standard JSON, whose numbers read back unchanged.
} DataJsonStyle;

// TrySerializeToJson: a STRING, or an ERROR for a root that is no container, NaN, infinity, a
// reference, a key that is no string, a cycle, or text past the limit.
DataToken data_to_json(UsArena *arena, DataToken root, DataJsonStyle style);

// Standard JSON: a LIST or DICT whose numbers are all doubles, or an ERROR. `text` may be null.
DataToken data_from_json(UsArena *arena, const char *text);
// TryDeserializeFromJson, which also takes much that is not JSON: see json_lenient.c.
DataToken data_from_lenient_json(UsArena *arena, const char *text);

// Any JSON value, where 7 is an INT, 7.5 and 7.0 are FLOATs, and so is `nan`.
bool data_parse_literal(UsArena *arena, const char *text, DataToken *value, UsError *error);

// Compact, so that data_parse_literal reads it back. What no literal can say is put in words.
void data_add_literal(UsText *text, DataToken value);

#endif
