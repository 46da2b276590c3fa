// Which objects a story is about. A world has hundreds, busy with things of their own; the reader
// wants those that the failure names, and those that the players' actions reached.
#include "reports/diagram/story.h"

#include <string.h>

enum {
    CAST_MAX = 24
};

static bool is_cast(const Story *story, uint32_t object) {
    for (uint32_t i = 0; i < story->cast.count; i++) {
        if (story->cast.items[i].object == object) {
            return true;
        }
    }
    return false;
}

static void cast(Story *story, uint32_t object) {
    if (object < story->trace->layout->object_count && story->cast.count < CAST_MAX &&
        !is_cast(story, object)) {
        const char *name = story->trace->layout->objects[object].name;
        US_PUSH(story->arena, story->cast, ((Protagonist){object, name, name}));
    }
}

static bool continues_path(char c) {
    return c != '\0' && strchr(" \"'.,:;()", c) == NULL;
}

// Where `text` has the name as a whole, and not as part of a longer path or word.
static const char *find_name(const char *text, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = strstr(text, name); at != NULL && length > 0; at = strstr(at + 1, name)) {
        if ((at == text || !continues_path(at[-1])) && !continues_path(at[length])) {
            return at;
        }
    }
    return NULL;
}

static void cast_named(Story *story, const char *text) {
    const UsLayout *layout = story->trace->layout;
    for (uint32_t object = 0; object < layout->object_count; object++) {
        if (find_name(text, layout->objects[object].name) != NULL) {
            cast(story, object);
        }
    }
}

// A leave or a wake runs callbacks on everything, and so points to nothing.
static void cast_reached(Story *story, const UsStep *step) {
    const bool is_action = step->lines.count > 0 && step->lines.items[0].kind == US_SEEN_ACTION;
    for (uint32_t i = 1; is_action && i < step->lines.count; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        if (line->kind != US_SEEN_ENTER || i == 1) {
            cast(story, line->object);
        }
    }
}

static void give_short_name(Story *story, Protagonist *protagonist) {
    const char *tail = strrchr(protagonist->name, '/');
    uint32_t sharers = 0;
    for (uint32_t i = 0; tail != NULL && i < story->cast.count; i++) {
        const char *name = story->cast.items[i].name;
        sharers += us_ends_with(name, tail) || us_same(name, tail + 1);
    }
    protagonist->short_name = sharers == 1 ? tail + 1 : protagonist->name;
}

void story_choose_cast(Story *story) {
    if (story->climax != NULL) {
        cast_named(story, story->climax->text);
    }
    for (uint32_t i = 0; i < story->step_count; i++) {
        cast_reached(story, &story->trace->steps.items[i]);
    }
    if (story->trace->layout->object_count == 1) {
        cast(story, 0);
    }
    for (uint32_t i = 0; i < story->cast.count; i++) {
        give_short_name(story, &story->cast.items[i]);
    }
}

bool story_concerns(const Story *story, uint32_t object) {
    return object == US_NO_OBJECT || story->cast.count == 0 || is_cast(story, object);
}

bool story_concerns_row(const Story *story, const UsStateRow *row) {
    bool concerns = story->cast.count == 0 || story->trace->layout->object_count == 1;
    for (uint32_t i = 0; !concerns && i < story->cast.count; i++) {
        const char *name = story->cast.items[i].name;
        concerns = us_starts_with(row->name, name) && row->name[strlen(name)] == ':';
    }
    return concerns;
}

// Lines and rows of state are labelled "object: ", which says nothing in a story of one object.
static bool is_label(const char *text, const char *at, size_t length) {
    const bool begins_item = at == text || (at - text >= 2 && at[-1] == ' ' &&
                                            (at[-2] == ',' || (uint8_t)at[-2] >= 0x80));
    return begins_item && us_starts_with(at + length, ": ");
}

static const char *shorten_one(const Story *story, const char *text,
                               const Protagonist *protagonist) {
    const size_t length = strlen(protagonist->name);
    UsText shorter = {.arena = story->arena};
    for (const char *at = find_name(text, protagonist->name); at != NULL;
         at = find_name(text, protagonist->name)) {
        const bool is_dropped = story->cast.count == 1 && story->trace->layout->object_count > 1 &&
                                is_label(text, at, length);
        us_text_format(&shorter, "%.*s%s", (int)(at - text), text,
                       is_dropped ? "" : protagonist->short_name);
        text = at + length + (is_dropped ? strlen(": ") : 0);
    }
    return shorter.chars != NULL ? us_format(story->arena, "%s%s", shorter.chars, text) : text;
}

const char *story_shorten(const Story *story, const char *text) {
    for (uint32_t i = 0; i < story->cast.count; i++) {
        text = shorten_one(story, text, &story->cast.items[i]);
    }
    return text;
}
