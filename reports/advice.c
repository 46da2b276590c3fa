// What a reader can do about a result.
#include "reports/phrases.h"
#include "reports/text/text.h"

#include <udonsim/file.h>

#include <inttypes.h>

// Notes of one kind come largest first.
static const char *largest_note(UsArena *arena, const UsShortfall *shortfall) {
    const UsModelResult *model = shortfall->model;
    const UsNoteResult *largest = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->notes.count; i++) {
        const UsNoteResult *result = &model->notes.items[i];
        if (!result->accepted && us_same(us_note_words[result->note.kind], shortfall->reason)) {
            largest = count++ == 0 ? result : largest;
        }
    }
    if (largest == NULL) {
        return NULL;
    }
    const char *text = us_note_phrase(arena, largest);
    return us_format(arena, "%s is %s: %s%s", count == 1 ? "The cause" : "The largest cause",
                     largest->note.subject, text, us_ends_with(text, ".") ? "" : ".");
}

static const char *largest_unreached(UsArena *arena, const UsModelResult *model) {
    const UsUnreachedList list = us_list_unreached(arena, model);
    if (list.count == 0) {
        return NULL;
    }
    return us_format(arena,
                     "The largest part is in %s, where %s never reached. If a player must do "
                     "several things in order to get there, write them as a scenario, and give "
                     "that to --from.",
                     list.items[0].heading,
                     list.items[0].items.count == 1
                         ? "one was"
                         : us_format(arena, "%" PRIu32 " were", list.items[0].items.count));
}

const char *us_largest_cause(UsArena *arena, const UsShortfall *shortfall) {
    return shortfall->model == NULL                  ? NULL
           : us_same(shortfall->reason, "low-reach") ? largest_unreached(arena, shortfall->model)
                                                     : largest_note(arena, shortfall);
}

const char *us_command_to_replay(UsArena *arena, const char *program, const UsFinding *finding) {
    return us_format(arena, "%s replay %s", us_shell_program(arena, program),
                     us_shell_path(arena, finding->path));
}

// Absolute if the results' folder is, so that either all commands work from anywhere or none does.
static const char *scene_to_name(UsArena *arena, const char *folder, const char *scene) {
    const char *real = us_path_root_length(folder) > 0 ? us_real_path(arena, scene) : NULL;
    return real != NULL ? real : us_path_relative(arena, ".", scene);
}

const char *us_command_to_repeat(UsArena *arena, const char *program, const char *folder,
                                 const UsModelResult *model) {
    const bool is_exhaustive = model->exhaustion.lines > 0;
    if (is_exhaustive ? !us_is_exhausted(model) : model->seeds.count != 1) {
        return NULL;
    }
    UsText text = {.arena = arena};
    us_text_format(&text, "%s check %s", us_shell_program(arena, program),
                   us_shell_path(arena, model->source[0] != '\0'
                                            ? scene_to_name(arena, folder, model->source)
                                            : model->name));
    if (!is_exhaustive) {
        us_text_format(&text, " --seeds %" PRIu64 "..%" PRIu64, model->seeds.items[0].first,
                       model->seeds.items[0].last);
    }
    for (uint32_t i = 0; i < model->options.count; i++) {
        us_text_format(&text, " %s", us_shell_word(arena, model->options.items[i]));
    }
    return text.chars;
}

// cmd and PowerShell have no way to copy a file that takes every path in both.
static UsAcceptance accept_by_report(UsArena *arena, const char *program, const char *folder) {
    const char *copy = us_shell_path(arena, us_path_join(arena, folder, "accepted"));
    return (UsAcceptance){us_format(arena, "%s report %s --out %s",
                                    us_shell_program(arena, program), us_shell_path(arena, folder),
                                    copy),
                          us_format(arena, "--known %s", copy)};
}

// The copy stays beside the original, since results name their scene as seen from their folder.
UsAcceptance us_how_to_accept(UsArena *arena, const char *program, const char *folder) {
    if (US_ON_WINDOWS) {
        return accept_by_report(arena, program, folder);
    }
    const char *copy = us_shell_path(arena, us_path_join(arena, folder, "accepted.json"));
    const char *results = us_shell_path(arena, us_path_join(arena, folder, "results.json"));
    return (UsAcceptance){us_format(arena, "cp %s %s", results, copy),
                          us_format(arena, "--known %s", copy)};
}
