#include "reports/json.h"

#include <inttypes.h>

json_t *us_json_text(const char *text) {
    json_t *json = json_string(text);
    if (json == NULL) {
        UsArena arena = {0};
        char *ascii = us_copy_string(&arena, text);
        for (char *c = ascii; *c != '\0'; c++) {
            *c = (char)((uint8_t)*c < 0x80 ? *c : '?');
        }
        json = json_string(ascii);
        us_arena_free(&arena);
    }
    return json;
}

json_t *us_json_texts(const UsStrings *texts) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < texts->count; i++) {
        json_array_append_new(array, us_json_text(texts->items[i]));
    }
    return array;
}

json_t *us_json_seed(uint64_t seed) {
    return json_sprintf("%" PRIu64, seed);
}

json_t *us_json_digest(uint64_t digest) {
    return json_sprintf("%016" PRIx64, digest);
}

static int add_chunk(const char *chars, size_t length, void *text) {
    us_text_add_chars(text, chars, length);
    return 0;
}

const char *us_json_finish(UsArena *arena, json_t *json) {
    UsText text = {.arena = arena};
    json_dump_callback(json, add_chunk, &text, JSON_INDENT(2));
    json_decref(json);
    us_text_add_char(&text, '\n');
    return text.chars;
}
