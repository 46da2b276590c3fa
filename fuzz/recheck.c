#include "fuzz/recheck.h"

#include "fuzz/generate.h"

#include <udonsim/words.h>

#include <inttypes.h>

enum {
    SAMPLE_ODDS = 512,
    OBSERVATIONS_MAX = 100000
};

static void keep(void *context, const UsJudge *judge, UsClient *client, const UsObservation *seen) {
    (void)client;
    UsRecording *recording = context;
    if (recording->seen.count == 0) {
        recording->judge = *judge;
    }
    if (seen->kind < US_SEEN_STEP_END && recording->seen.count < OBSERVATIONS_MAX) {
        UsObservation copy = *seen;
        copy.values = us_copy(&recording->arena, seen->values, seen->value_count * sizeof(UsValue));
        US_PUSH(&recording->arena, recording->seen, copy);
    }
}

static void record(UsRecording *recording, const UsSpace *space, uint64_t seed) {
    us_arena_reset(&recording->arena);
    *recording = (UsRecording){.arena = recording->arena, .seed = seed};
    const UsWatcher watcher = {keep, recording};
    const UsScenario draft = us_generate(&recording->arena, space, seed);
    UsOutcome outcome;
    UsError error;
    us_run(&recording->arena, us_copy(&recording->arena, &draft, sizeof draft),
           (UsRunOptions){.is_draft = true, .watcher = &watcher}, &outcome, &error);
    if (outcome.is_abandoned) {
        recording->judge.model = NULL;
    }
}

static bool are_alike(const UsObservation *a, const UsObservation *b) {
    bool alike = a->time == b->time && a->kind == b->kind && a->what == b->what &&
                 a->player == b->player && a->other == b->other && a->number == b->number &&
                 a->target == b->target && a->value_count == b->value_count;
    for (uint32_t i = 0; alike && i < a->value_count; i++) {
        alike = us_value_equal(a->values[i], b->values[i]);
    }
    return alike;
}

static void add_event(UsText *text, const UsRecheck *recheck, const UsRecording *recording,
                      uint32_t index) {
    if (index == recording->seen.count) {
        us_text_add(text, "the run was over");
        return;
    }
    const UsObservation *seen = &recording->seen.items[index];
    const char *words =
        recheck->describe != NULL ? recheck->describe(&recording->judge, seen) : NULL;
    us_text_add(text, "at ");
    us_text_add_seconds(text, seen->time);
    us_text_format(text, ", %s: %s",
                   seen->player != US_NOBODY ? us_name(&recording->judge, seen->player) : "server",
                   words != NULL                ? words
                   : seen->kind == US_SEEN_EXIT ? "returns"
                                                : "has");
    for (uint32_t i = 0; words == NULL && i < seen->value_count; i++) {
        us_text_add_char(text, ' ');
        us_text_add_value(text, seen->values[i], 3);
    }
}

static void verify(UsRecheck *recheck, UsTally *tally, const UsRecording *before) {
    if (before->judge.model == NULL || recheck->has_failed) {
        return;
    }
    UsRecording again = {0};
    uint32_t index = 0;
    record(&again, tally->space, before->seed);
    while (index < before->seen.count && index < again.seen.count &&
           are_alike(&before->seen.items[index], &again.seen.items[index])) {
        index++;
    }
    recheck->has_failed =
        again.judge.model != NULL && (index < before->seen.count || index < again.seen.count);
    if (recheck->has_failed) {
        UsText text = {.arena = &again.arena};
        us_text_format(&text, "Seed %" PRIu64 " did not run the same way twice. First, ",
                       again.seed);
        add_event(&text, recheck, before, index);
        us_text_add(&text, "; the second time, ");
        add_event(&text, recheck, &again, index);
        us_text_add(&text, ". A model must not read a clock, rand() or a mutable global.");
        us_tally_note(tally, &(UsNote){US_NOTE_UNRELIABLE, "determinism", .text = text.chars});
    }
    us_arena_free(&again.arena);
}

void us_offer_for_recheck(UsRecheck *recheck, UsTally *tally, uint64_t seed) {
    if (recheck->first.judge.model == NULL) {
        record(&recheck->first, tally->space, seed);
    } else if (seed % SAMPLE_ODDS == 0) {
        verify(recheck, tally, &recheck->latest);
        record(&recheck->latest, tally->space, seed);
    }
}

void us_finish_recheck(UsRecheck *recheck, UsTally *tally) {
    verify(recheck, tally, &recheck->first);
    verify(recheck, tally, &recheck->latest);
    us_arena_free(&recheck->first.arena);
    us_arena_free(&recheck->latest.arena);
}
