// A story's cast, cut down to what a diagram can follow, and their names to what fits in it.
#include "reports/diagram/story.h"

#include <string.h>

enum {
    CAST_MAX = 24
};

static void give_short_name(Story *story, Protagonist *protagonist) {
    const char *tail = strrchr(protagonist->name, '/');
    uint32_t sharers = 0;
    for (uint32_t i = 0; tail != NULL && i < story->cast.count; i++) {
        const char *name = story->cast.items[i].name;
        sharers += us_ends_with(name, tail) || us_same(name, tail + 1);
    }
    protagonist->short_name = sharers == 1 ? tail + 1 : protagonist->name;
}

// The actions nearest to the climax have the best claim.
static UsEnsemble find_candidates(const Story *story) {
    const UsTrace *trace = story->trace;
    UsEnsemble candidates = us_new_ensemble(story->arena, trace->layout);
    us_ensemble_add_named(&candidates, story->failure_words);
    for (uint32_t i = 0; i < story->step_count; i++) {
        const uint32_t step = i <= story->climax_step ? story->climax_step - i : i;
        us_ensemble_add_reached(&candidates, &trace->steps.items[step]);
    }
    if (trace->layout->object_count == 1) {
        us_ensemble_add(&candidates, 0);
    }
    return candidates;
}

void story_choose_cast(Story *story) {
    const UsEnsemble candidates = find_candidates(story);
    story->members = us_new_ensemble(story->arena, story->trace->layout);
    for (uint32_t i = 0; i < candidates.objects.count && i < CAST_MAX; i++) {
        const uint32_t object = candidates.objects.items[i];
        const char *name = story->trace->layout->objects[object].name;
        us_ensemble_add(&story->members, object);
        US_PUSH(story->arena, story->cast, ((Protagonist){object, name, name}));
    }
    for (uint32_t i = 0; i < story->cast.count; i++) {
        give_short_name(story, &story->cast.items[i]);
    }
}

bool story_concerns(const Story *story, uint32_t object) {
    return us_ensemble_concerns(&story->members, object);
}

// Lines and changes are labelled "object: ", which says nothing in a story of one object.
static bool is_label(const char *text, const char *at, size_t length) {
    const bool begins_item = at == text || (at - text >= 2 && at[-1] == ' ' &&
                                            (at[-2] == ',' || (uint8_t)at[-2] >= 0x80));
    return begins_item && us_starts_with(at + length, ": ");
}

static const char *shorten_one(const Story *story, const char *text,
                               const Protagonist *protagonist) {
    const size_t length = strlen(protagonist->name);
    UsText shorter = {.arena = story->arena};
    for (const char *at = us_find_name(text, protagonist->name); at != NULL;
         at = us_find_name(text, protagonist->name)) {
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
