// The file is the counters as they lie in memory, then each note: its kind, count, subject, key
// and text, each as a string.
#include "fuzz/tally.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_SIZE_MAX = 64 * 1024 * 1024
};

typedef struct Stretch {
    uint64_t *counters;
    uint32_t count;
} Stretch;

typedef US_LIST(Stretch) Stretches;

static Stretches counters_of(UsArena *arena, UsTally *tally) {
    const UsModel *model = tally->space->base.model;
    const Stretch fixed[] = {{&tally->runs, 1},
                             {&tally->actions, 1},
                             {&tally->events, 1},
                             {&tally->simulated_us, 1},
                             {&tally->digest, 1},
                             {&tally->plain_runs, 1},
                             {tally->actions_by_id, us_action_count(model)},
                             {tally->probes, model->probe_count},
                             {&tally->tracked_runs, 1},
                             {tally->edges, model->edge_words},
                             {tally->rule_checks, tally->space->base.rules.count},
                             {tally->runs_by_players, US_COUNT(tally->runs_by_players)},
                             {tally->runs_by_assumption, US_COUNT(tally->runs_by_assumption)}};
    Stretches all = {us_copy(arena, fixed, sizeof fixed), US_COUNT(fixed), US_COUNT(fixed)};
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        US_PUSH(arena, all, ((Stretch){&tally->properties[id].checks, 1}));
        US_PUSH(arena, all, ((Stretch){&tally->properties[id].broken_runs, 1}));
    }
    return all;
}

bool us_save_tally(const UsTally *tally, const char *path, UsError *error) {
    UsArena arena = {0};
    UsTally view = *tally;
    UsText bytes = {.arena = &arena};
    const Stretches stretches = counters_of(&arena, &view);
    for (uint32_t i = 0; i < stretches.count; i++) {
        us_text_add_chars(&bytes, (const char *)stretches.items[i].counters,
                          stretches.items[i].count * sizeof(uint64_t));
    }
    for (uint32_t i = 0; i < tally->notes.count; i++) {
        const UsNote *note = &tally->notes.items[i];
        us_text_format(&bytes, "%d%c%" PRIu32 "%c%s%c%s%c%s%c", (int)note->kind, 0, note->count, 0,
                       note->subject, 0, us_note_key(note), 0, note->text, 0);
    }
    const bool saved = us_write_file(path, bytes.chars, bytes.length, error);
    us_arena_free(&arena);
    return saved;
}

static bool read_notes(UsTally *tally, const char *at, const char *end) {
    while (at < end) {
        const char *parts[5];
        for (uint32_t i = 0; i < US_COUNT(parts); i++) {
            if (at >= end) {
                return false;
            }
            parts[i] = at;
            at += strlen(at) + 1;
        }
        const uint64_t kind = strtoull(parts[0], NULL, 10);
        if (kind >= US_NOTE_KIND_COUNT) {
            return false;
        }
        us_tally_note(tally,
                      &(UsNote){(UsNoteKind)kind, parts[2], .key = parts[3], .text = parts[4],
                                .count = (uint32_t)strtoull(parts[1], NULL, 10)});
    }
    return true;
}

bool us_load_tally(UsTally *fresh, const char *path, UsError *error) {
    size_t size = 0;
    const char *bytes = us_read_file(&fresh->arena, path, FILE_SIZE_MAX, &size, error);
    if (bytes == NULL) {
        return false;
    }
    const Stretches stretches = counters_of(&fresh->arena, fresh);
    size_t at = 0;
    for (uint32_t i = 0; i < stretches.count && at <= size; i++) {
        const size_t length = stretches.items[i].count * sizeof(uint64_t);
        if (length <= size - at) {
            memcpy(stretches.items[i].counters, bytes + at, length);
        }
        at += length;
    }
    return (at <= size && read_notes(fresh, bytes + at, bytes + size)) ||
           us_fail(error, "%s: written by a fuzz target from another build; rebuild both", path);
}
