// VRCJson, and the JSON literals of scenario files. Nesting stops at DATA_DEPTH_MAX containers.
#ifndef MODEL_DATA_JSON_H
#define MODEL_DATA_JSON_H

#include "model/data/data.h"

#include <udonsim/error.h>

enum {
    DATA_JSON_SIZE_MAX = 16 * 1024 * 1024
};

// The first two are numbered as VRChat's JsonExportType.
typedef enum DataJsonStyle {
    DATA_JSON_BEAUTIFY,
    DATA_JSON_MINIFY, // One line, with a space after each colon and comma.
    DATA_JSON_COMPACT // No spaces.
} DataJsonStyle;

// TrySerializeToJson: a STRING, or an ERROR for a root that is no container, NaN, infinity, a
// reference, a key that is no string, a cycle, or text past the limit.
DataToken data_to_json(UsArena *arena, DataToken root, DataJsonStyle style);

// TryDeserializeFromJson: a LIST or DICT whose numbers are all doubles, or an ERROR. `text` may be
// null. VRChat parses nested parts only when they are read; this parses everything at once.
DataToken data_from_json(UsArena *arena, const char *text);

// Any JSON value, where 7 is an INT, 7.5 and 7.0 are FLOATs, and so is `nan`.
bool data_parse_literal(UsArena *arena, const char *text, DataToken *value, UsError *error);

// Compact, so that data_parse_literal reads it back. What no literal can say is put in words.
void data_add_literal(UsText *text, DataToken value);

#endif
