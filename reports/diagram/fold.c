// Which steps are drawn. A step is news if it tells something about the cast that has not been told
// since the last action or change; news brings along the messages that led to it and from it.
#include "reports/diagram/story.h"

#include <string.h>

enum {
    REMEMBERED = 64,
    OPENING_STEPS = 40,
    CLOSING_STEPS = 110, // Before the climax.
    EPILOGUE_STEPS = 60
};

// Fingerprints of the steps told lately, in a ring.
typedef struct Told {
    uint64_t prints[REMEMBERED];
    uint32_t count;
} Told;

static bool tell_once(Told *told, uint64_t print) {
    for (uint32_t i = 0; i < told->count && i < REMEMBERED; i++) {
        if (told->prints[i] == print) {
            return false;
        }
    }
    told->prints[told->count++ % REMEMBERED] = print;
    return true;
}

typedef struct Gist {
    uint64_t print;
    UsWeight weight;
    bool changes_state;
    bool is_action;
    bool is_setup;
} Gist;

static Gist gist_of(const Story *story, const UsStep *step, bool uses_saves) {
    Gist gist = {.print = step->lane};
    for (uint32_t i = 0; i < step->lines.count; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        if (line->weight > US_DETAIL && story_concerns(story, line->object) &&
            (uses_saves || line->kind != US_SEEN_DATA_SENT)) {
            gist.print = gist.print * 31 + us_hash_bytes(line->text, strlen(line->text));
            gist.weight = line->weight > gist.weight ? line->weight : gist.weight;
        }
        gist.is_action |= line->kind == US_SEEN_ACTION;
        gist.is_setup |= (line->kind == US_SEEN_STARTED && step->time == 0) ||
                         (line->kind == US_SEEN_DATA_RESTORED && !uses_saves);
    }
    for (uint32_t i = 0; !gist.is_setup && i < step->changes.count; i++) {
        const UsChange *change = &step->changes.items[i];
        if (story_concerns(story, change->object)) {
            gist.print = gist.print * 31 + change->row + 1;
            gist.changes_state = true;
        }
    }
    return gist;
}

static bool writes_player_data(const Story *story) {
    for (uint32_t i = 0; i < story->step_count; i++) {
        const UsStep *step = &story->trace->steps.items[i];
        for (uint32_t j = 0; j < step->lines.count; j++) {
            const UsTraceLine *line = &step->lines.items[j];
            if (line->kind == US_SEEN_DATA_WRITTEN && story_concerns(story, line->object)) {
                return true;
            }
        }
    }
    return false;
}

// A tick that changes the same things as the last is a repeat too, whatever the values.
static void show_news(Story *story) {
    const bool uses_saves = writes_player_data(story);
    Told told = {0};
    for (uint32_t i = 0; i < story->step_count; i++) {
        const UsStep *step = &story->trace->steps.items[i];
        const Gist gist = gist_of(story, step, uses_saves);
        if (gist.is_action || (gist.changes_state && !step->is_routine && step->lines.count > 0)) {
            told.count = 0;
        }
        story->is_telling[i] = gist.weight > US_DETAIL || gist.changes_state;
        story->is_shown[i] =
            gist.weight == US_FAILURE || (story->is_telling[i] && tell_once(&told, gist.print));
    }
}

static bool binds_its_ends(const Story *story, const UsFlight *flight) {
    return flight->to_step < story->step_count && !us_is_small_talk(&flight->message) &&
           story_concerns(story, us_object_of_message(story->trace->layout, &flight->message));
}

// A step is begun by one message at most, so messages link steps into trees, and two passes spread
// a mark over a whole tree.
static void show_whole_journeys(Story *story) {
    const UsFlight *flights = story->trace->flights.items;
    for (uint32_t i = story->trace->flights.count; i-- > 0;) {
        if (binds_its_ends(story, &flights[i])) {
            story->is_shown[flights[i].from_step] |= story->is_shown[flights[i].to_step];
        }
    }
    for (uint32_t i = 0; i < story->trace->flights.count; i++) {
        if (binds_its_ends(story, &flights[i])) {
            story->is_shown[flights[i].to_step] |= story->is_shown[flights[i].from_step];
        }
    }
}

// Of a long story, keeps how it began, what led to the climax, and a little of what followed.
static void cut_to_length(Story *story) {
    uint32_t until_climax = 0;
    for (uint32_t i = 0; i <= story->climax_step; i++) {
        until_climax += story->is_shown[i];
    }
    uint32_t place = 0;
    for (uint32_t i = 0; i < story->step_count; i++) {
        place += story->is_shown[i];
        const bool is_near_climax =
            place + CLOSING_STEPS > until_climax && place <= until_climax + EPILOGUE_STEPS;
        story->is_shown[i] &= place <= OPENING_STEPS || is_near_climax;
    }
}

void story_choose_steps(Story *story) {
    story->is_shown = US_NEW(story->arena, bool, story->step_count);
    story->is_telling = US_NEW(story->arena, bool, story->step_count);
    show_news(story);
    show_whole_journeys(story);
    cut_to_length(story);
}
