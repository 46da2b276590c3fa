#include "fuzz/resume.h"

#include "fuzz/edit.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define STOP_BYTES_MAX ((size_t)128 * 1024 * 1024)

enum {
    // A snapshot reads the whole arena, so one is made only after work that took longer than that.
    BYTES_READ_IN_AN_INSTRUCTION = 32
};

// These compare text by its address. An act inside another is a copy's own, and so never the same.
static bool is_same_act(const UsAct *a, const UsAct *b) {
    bool is_same = a->action == b->action;
    for (uint32_t i = 0; is_same && i < US_ARGS_MAX; i++) {
        const UsArg *x = &a->args[i];
        const UsArg *y = &b->args[i];
        is_same = x->given == y->given && x->number == y->number && x->text == y->text &&
                  x->data == y->data && x->real == y->real &&
                  !signbit(x->real) == !signbit(y->real);
    }
    return is_same;
}

static bool is_same_line(const UsLine *a, const UsLine *b) {
    return a->time == b->time && a->player == b->player && a->aim == b->aim &&
           a->number == b->number && is_same_act(&a->act, &b->act);
}

#define IS_SAME_LIST(a, b)                                                                         \
    ((a).count == (b).count &&                                                                     \
     ((a).count == 0 || memcmp((const void *)(a).items, (const void *)(b).items,                   \
                               (a).count * sizeof *(a).items) == 0))

static bool is_same_header(const UsScenario *a, const UsScenario *b) {
    bool is_same = a->model == b->model && a->path == b->path &&
                   a->present_count == b->present_count && us_same_config(&a->config, &b->config) &&
                   IS_SAME_LIST(a->names, b->names) && IS_SAME_LIST(a->finds, b->finds) &&
                   a->rules.count == b->rules.count && a->startup.count == b->startup.count;
    for (uint32_t i = 0; is_same && i < a->rules.count; i++) {
        is_same = a->rules.items[i].text == b->rules.items[i].text &&
                  a->rules.items[i].kind == b->rules.items[i].kind;
    }
    for (uint32_t i = 0; is_same && i < a->startup.count; i++) {
        is_same = is_same_act(&a->startup.items[i], &b->startup.items[i]);
    }
    return is_same;
}

// The draft's last line is never shared, since a run's lags end with it. Nor is one that names an
// heir, since whether they count depends on the lines that follow.
static uint32_t count_shared(const UsLines *draft, const UsLines *other) {
    uint32_t count = 0;
    while (count + 1 < draft->count && count < other->count &&
           is_same_line(&draft->items[count], &other->items[count]) &&
           !us_names_heir(&draft->items[count].act)) {
        count++;
    }
    return count;
}

static const UsStop *last_stop(const UsResumer *resumer) {
    return resumer->stops.count > 0 ? &resumer->stops.items[resumer->stops.count - 1] : NULL;
}

static void drop_last_stop(UsResumer *resumer) {
    us_drop_snapshot(&resumer->store, resumer->stops.items[--resumer->stops.count].snapshot);
}

static void forget_stops(UsResumer *resumer) {
    while (resumer->stops.count > 0) {
        drop_last_stop(resumer);
    }
}

static void drop_unfit_stops(UsResumer *resumer, const UsLines *lines) {
    const uint32_t shared = count_shared(lines, &resumer->kept.lines);
    for (const UsStop *stop = last_stop(resumer);
         stop != NULL &&
         (stop->lines_played > shared || stop->time > lines->items[stop->lines_played].time);
         stop = last_stop(resumer)) {
        drop_last_stop(resumer);
    }
}

static void keep_header(UsResumer *resumer, const UsScenario *draft) {
    forget_stops(resumer);
    us_arena_reset(&resumer->header_arena);
    resumer->stops.capacity = 0;
    resumer->kept = us_copy_scenario(&resumer->header_arena, draft);
}

// Puts the play at the last stop that fits the draft, or at the start. Returns the lines played.
static uint32_t go_back(UsResumer *resumer, const UsScenario *draft) {
    if (!is_same_header(&resumer->kept, draft)) {
        keep_header(resumer, draft);
    }
    drop_unfit_stops(resumer, &draft->lines);
    us_arena_reset(&resumer->lines_arena);
    resumer->kept.lines = us_copy_scenario(&resumer->lines_arena, draft).lines;
    const UsStop *stop = last_stop(resumer);
    if (stop != NULL) {
        us_restore_arena(&resumer->arena, stop->snapshot);
        resumer->work_spared += stop->work;
        return stop->lines_played;
    }
    us_arena_rewind(&resumer->arena);
    resumer->play = us_begin_play(&resumer->arena, &resumer->kept, (UsRunOptions){0});
    return 0;
}

static void stop_if_worthwhile(UsResumer *resumer, uint32_t lines_played, UsTime time) {
    const UsStop *last = last_stop(resumer);
    if (last != NULL && last->time > time) {
        return;
    }
    assert(last == NULL || last->lines_played <= lines_played);
    us_play_until(resumer->play, time);
    const uint64_t work = us_play_so_far(resumer->play).work;
    const uint64_t work_since = work - (last != NULL ? last->work : 0);
    if (work_since * BYTES_READ_IN_AN_INSTRUCTION < resumer->arena.offset ||
        resumer->store.bytes > STOP_BYTES_MAX || us_is_cut_off(resumer->play) ||
        us_runs_are_abandoned()) {
        return;
    }
    UsSnapshot *snapshot =
        us_save_arena(&resumer->store, &resumer->arena, last != NULL ? last->snapshot : NULL);
    if (snapshot != NULL) {
        US_PUSH(&resumer->header_arena, resumer->stops,
                ((UsStop){snapshot, lines_played, time, work}));
    }
}

static UsOutcome run_aside(UsResumer *resumer, const UsScenario *draft) {
    us_arena_reset(&resumer->aside);
    return us_run_draft(&resumer->aside, draft);
}

static bool has_only_actions(const UsLines *lines) {
    return lines->count > 0 && us_count_actions(&(UsScenario){.lines = *lines}) == lines->count;
}

UsOutcome us_resume(UsResumer *resumer, const UsScenario *draft, const UsScenario *like) {
    if (!has_only_actions(&draft->lines) || !is_same_header(draft, like)) {
        return run_aside(resumer, draft);
    }
    uint32_t played = go_back(resumer, draft);
    const UsLines *lines = &resumer->kept.lines;
    const uint32_t shared = count_shared(&draft->lines, &like->lines);
    if (resumer->stops.count == 0) {
        stop_if_worthwhile(resumer, 0, 0);
    }
    for (; played <= shared && played < like->lines.count; played++) {
        const UsTime time = us_earlier(lines->items[played].time, like->lines.items[played].time);
        stop_if_worthwhile(resumer, played, time);
        // A run that is cut off keeps the line that it was on the way to, which a stop would lose.
        if (us_is_cut_off(resumer->play)) {
            return run_aside(resumer, draft);
        }
        if (played == shared) {
            break;
        }
        us_play_line(resumer->play, &lines->items[played]);
    }
    return us_play_rest_of_draft(resumer->play, played);
}

void us_free_resumer(UsResumer *resumer) {
    forget_stops(resumer);
    assert(resumer->store.bytes == 0);
    us_arena_free(&resumer->arena);
    us_arena_free(&resumer->header_arena);
    us_arena_free(&resumer->lines_arena);
    us_arena_free(&resumer->aside);
}
