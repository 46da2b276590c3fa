// What a report says of notes: gaps, stand-ins, and whatever else limits a result.
#include "reports/phrases.h"

#include <inttypes.h>

const char *const us_note_headings[US_NOTE_KIND_COUNT] = {
    "Why the search cannot be relied on",
    "Networked, but not checked",
    "Networked, and compiled before its last edit",
    "Absent, and not networked",
    "Warnings about the project",
    "Calls that got a stand-in",
    "Approximations",
    "Remarks"};

const char *const us_note_meanings[US_NOTE_KIND_COUNT] = {
    "Until this is mended, a pass would mean little.",
    "These are gaps: programs or prefabs that udonsim could not run, so nothing is known of them.",
    "udonsim runs what Unity last compiled, so it checked the old code of these scripts.",
    "These could not run either, but they sync nothing.",
    "These do not change the result, but may mean that the project is not as you think.",
    "udonsim made up the answers to these calls. A failure that rests on one is only doubted.",
    "These are simulated, but not exactly as in Unity or VRChat.",
    "Other things that the search came across."};

const char *us_note_phrase(UsArena *arena, const UsNoteResult *result) {
    const UsNote *note = &result->note;
    return us_format(arena, "%s%s%s", note->text,
                     note->count > 1 ? us_format(arena, " (%" PRIu32 " affected)", note->count)
                                     : "",
                     result->accepted ? " (accepted)" : "");
}

bool us_is_urgent(UsNoteKind kind) {
    return kind <= US_NOTE_STALE || kind == US_NOTE_WARNING;
}

UsNoteGroups us_group_notes(UsArena *arena, const UsModelResult *model, UsNoteKind kind) {
    UsNoteGroups groups = {0};
    for (uint32_t i = 0; i < model->notes.count; i++) {
        if (model->notes.items[i].note.kind != kind) {
            continue;
        }
        const char *text = us_note_phrase(arena, &model->notes.items[i]);
        uint32_t at = 0;
        while (at < groups.count && !us_same(groups.items[at].text, text)) {
            at++;
        }
        if (at == groups.count) {
            US_PUSH(arena, groups, (UsNoteGroup){.text = text});
        }
        US_PUSH(arena, groups.items[at].subjects, model->notes.items[i].note.subject);
    }
    return groups;
}

UsStrings us_stand_in_names(UsArena *arena, const UsModelResult *model) {
    UsStrings names = {0};
    for (uint32_t i = 0; i < model->notes.count; i++) {
        if (model->notes.items[i].note.kind == US_NOTE_STAND_IN) {
            US_PUSH(arena, names, model->notes.items[i].note.subject);
        }
    }
    return names;
}
