#include "reports/text/brief.h"

#include <udonsim/random.h>

enum {
    IDLE_CALLS_MAX = 3, // In one step. More are a callback that every behaviour gets.
    LIKE_STEPS_TOLD = 2
};

// A line that is within no call, with all that nests in it.
typedef struct Clause {
    const UsTraceLine *first;
    const UsTraceLine *end;
} Clause;

static Clause clause_at(const UsStep *step, const UsTraceLine *first) {
    Clause clause = {first, first + 1};
    while (clause.end < step->lines.items + step->lines.count && clause.end->depth > 0) {
        clause.end++;
    }
    return clause;
}

static bool is_concerned(const Brief *brief, Clause clause) {
    const UsSeen kind = clause.first->kind;
    bool concerns = clause.first->object == US_NO_OBJECT &&
                    (kind != US_SEEN_DATA_SENT || brief->has_shown_a_save);
    for (const UsTraceLine *line = clause.first; line < clause.end; line++) {
        concerns |=
            line->weight == US_FAILURE || line->kind == US_SEEN_HALT ||
            (line->object != US_NO_OBJECT && us_ensemble_concerns(&brief->ensemble, line->object));
    }
    return concerns;
}

// A halt's violation has just said the same. An event that is sent twice arrives twice.
static bool repeats(const UsTraceLine *line, const UsTraceLine *previous) {
    const bool counts =
        line->kind == US_SEEN_EVENT_CALLED || (line->kind == US_SEEN_ENTER && !line->is_idle);
    return line->kind == US_SEEN_HALT
               ? previous->violation != NULL
               : !counts && line->depth == previous->depth && us_same(line->text, previous->text);
}

// A call that did nothing is still worth a line if it answers an action or a message.
static bool tells_idle_calls(const Brief *brief, const UsRecord *record) {
    const UsStep *step = &record->step;
    uint32_t count = 0;
    bool sends = false;
    for (uint32_t i = 0; i < step->lines.count; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        count += line->is_idle && us_ensemble_concerns(&brief->ensemble, line->object);
        sends |= line->kind == US_SEEN_PACKET_SENT;
    }
    return count <= IDLE_CALLS_MAX && !sends &&
           !(record->has_arrival && us_is_small_talk(&record->arrival));
}

static void choose_lines(Brief *brief, UsArena *scratch, const UsRecord *record, UsStep *step) {
    const UsStep *whole = &record->step;
    const UsTraceLine *lines = whole->lines.items;
    const bool tells_idle = tells_idle_calls(brief, record);
    for (uint32_t i = 0; i < whole->lines.count;) {
        const Clause clause = clause_at(whole, &lines[i]);
        const bool is_told = is_concerned(brief, clause) && (tells_idle || !lines[i].is_idle);
        if (is_told && i > 0 && step->lines.count == 0 && record->has_arrival) {
            US_PUSH(scratch, step->lines, lines[0]); // It says what began the step.
        }
        for (; &lines[i] < clause.end; i++) {
            if (is_told && !(i > 0 && repeats(&lines[i], &lines[i - 1]))) {
                brief->has_shown_a_save |= lines[i].kind == US_SEEN_DATA_WRITTEN;
                US_PUSH(scratch, step->lines, lines[i]);
            }
        }
    }
}

// A change of owner has a line of its own.
static void choose_changes(const Brief *brief, UsArena *scratch, const UsStep *whole,
                           UsStep *step) {
    for (uint32_t i = 0; !whole->is_first_sight && i < whole->changes.count; i++) {
        const UsChange *change = &whole->changes.items[i];
        if (!change->is_owner && us_ensemble_concerns(&brief->ensemble, change->object)) {
            US_PUSH(scratch, step->changes, *change);
        }
    }
}

// A message that is only passed on, or that tells its receiver nothing new.
static bool is_formality(const Brief *brief, const UsRecord *record, const UsStep *step) {
    const UsMessage *message = &record->arrival;
    if (!record->has_arrival || step->lines.count != 1 || step->changes.count > 0) {
        return false;
    }
    switch (message->kind) {
    case US_UP_EVENT:
    case US_UP_PACKET:
    case US_UP_REQUEST: return true;
    case US_UP_DATA: return !brief->has_shown_a_save;
    case US_DOWN_VERDICT: return message->extra != 0 && record->fate == US_HANDLED;
    default: return us_is_small_talk(message);
    }
}

static UsWeight weight_of(const UsStep *step) {
    UsWeight weight = US_DETAIL;
    for (uint32_t i = 0; i < step->lines.count; i++) {
        weight = step->lines.items[i].weight > weight ? step->lines.items[i].weight : weight;
    }
    return weight;
}

// How many steps of its shape have come before it, since the last action.
static uint32_t count_alike(Brief *brief, const UsStep *step) {
    uint64_t shape = step->lane;
    for (uint32_t i = 0; i < step->lines.count; i++) {
        shape = us_mix(shape + step->lines.items[i].shape);
    }
    for (uint32_t i = 0; i < step->changes.count; i++) {
        shape = us_mix(shape + step->changes.items[i].row);
    }
    for (uint32_t i = 0; i < brief->shape_count && i < SHAPES_REMEMBERED; i++) {
        if (brief->shapes[i].shape == shape) {
            return brief->shapes[i].count++;
        }
    }
    brief->shapes[brief->shape_count++ % SHAPES_REMEMBERED] = (ShownShape){shape, 1};
    return 0;
}

static Treatment treat(Brief *brief, const UsStep *step) {
    const UsWeight weight = weight_of(step);
    const UsSeen opening = step->lines.count > 0 ? step->lines.items[0].kind : US_SEEN_STEP_END;
    if (opening == US_SEEN_ACTION) {
        brief->shape_count = 0;
    }
    if (weight == US_FAILURE || opening == US_SEEN_ACTION || opening == US_SEEN_EXPECT) {
        return TELL_AFRESH;
    }
    const bool is_tick = step->is_routine && step->changes.count == 0;
    if (is_tick && weight == US_DETAIL && step->renews_itself) {
        return OMIT;
    }
    const uint32_t alike = count_alike(brief, step);
    if (is_tick && (weight == US_DETAIL || weight == US_HOOK)) {
        return alike == 0 ? TELL : OMIT;
    }
    return alike < LIKE_STEPS_TOLD ? TELL : FOLD;
}

Treatment brief_abridge(Brief *brief, UsArena *scratch, const UsRecord *record, UsStep *step) {
    const UsStep *whole = &record->step;
    if (brief->ensemble.layout == NULL) {
        brief->ensemble = us_new_ensemble(brief->arena, record->layout);
        if (record->model->is_authors_world) {
            us_ensemble_add_named(&brief->ensemble, brief->focus);
        }
    }
    if (brief->ensemble.objects.count > 0) {
        us_ensemble_add_reached(&brief->ensemble, whole);
    }
    *step = (UsStep){whole->time, whole->lane, .is_routine = whole->is_routine,
                     .renews_itself = whole->renews_itself};
    choose_lines(brief, scratch, record, step);
    choose_changes(brief, scratch, whole, step);
    const bool is_empty = step->lines.count + step->changes.count == 0;
    return is_empty || is_formality(brief, record, step) ? OMIT : treat(brief, step);
}
