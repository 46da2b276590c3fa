#include "reports/phrases.h"

#include "reports/text/text.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <string.h>

const UsVerdictPhrases us_verdict_phrases[US_VERDICT_COUNT] = {
    {"violated", "Violations", "These rules were broken, and that fails the check."},
    {"known", "Known flaws",
     "These rules are broken, in ways that are already on record. They fail the check only "
     "with --strict."},
    {"conditional", "Conditional findings",
     "These rules break only if VRChat behaves in a way that its documentation leaves open. They "
     "fail the check only with --strict."},
    {"warning", "Warnings", "These are harmless in themselves, but often point to a mistake."},
    {"doubted", "Doubted findings",
     "These may be the simulator's doing, so they never fail the check. Each says why, and has a "
     "witness to try in Unity."},
    {"unexercised", "Never tested",
     "No run put these to the test, so nothing is known about them. They are not passes."},
    {"held", "Held", "These were put to the test and never broken."}};

const char *const us_note_headings[US_NOTE_KIND_COUNT] = {
    "Why the search cannot be relied on",
    "Networked, but not checked",
    "Networked, and compiled before its last edit",
    "Absent, and not networked",
    "Warnings about the project",
    "Calls that got a stand-in",
    "Approximations",
    "Remarks"};

const char us_method_paragraph[] =
    "udonsim made many short runs of a simulated VRChat instance, with players acting, lagging, "
    "joining and leaving at awkward moments, and checked a list of rules in each. A run that broke "
    "a rule was cut down to a few lines that replay exactly. Nothing here was seen on a live "
    "client.";

const UsCoverageGroup us_coverage_groups[US_COVERAGE_GROUP_COUNT] = {
    {"players", "Runs by number of players"},
    {"actions", "Actions"},
    {"faults", "Faults"},
    {"assumptions", "Runs by assumption"}};

const char *us_outcome_word(const UsResults *results) {
    const UsExit code = us_exit_code(results);
    return code == US_EXIT_PASSED ? "Passed" : code == US_EXIT_FAILED ? "Failed" : "Inconclusive";
}

static bool has_risen(const UsPropertyResult *property) {
    bool risen = false;
    for (uint32_t i = 0; i < property->findings.count; i++) {
        risen |= property->findings.items[i].rise != NULL;
    }
    return risen;
}

const char *us_outcome_sentence(UsArena *arena, const UsResults *results) {
    static const char *const nouns[US_VERDICT_HELD] = {"violation",           "known flaw",
                                                       "conditional finding", "warning",
                                                       "doubted finding",     "untested rule"};
    uint64_t failing = 0;
    uint64_t others[US_VERDICT_COUNT] = {0};
    uint64_t risen = 0;
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsModelResult *model = &results->models.items[m];
        for (uint32_t p = 0; p < model->properties.count; p++) {
            const bool fails = us_property_fails(results, &model->properties.items[p]);
            failing += fails;
            risen += has_risen(&model->properties.items[p]);
            others[model->properties.items[p].verdict] += !fails;
        }
    }
    UsStrings noted = {0};
    for (UsVerdict verdict = 0; verdict < US_VERDICT_HELD; verdict++) {
        if (others[verdict] > 0) {
            US_PUSH(arena, noted, us_counted(arena, others[verdict], nouns[verdict]));
        }
    }
    UsText text = {.arena = arena};
    if (failing > 0) {
        us_text_format(&text, "%s %s the check.", us_counted(arena, failing, "broken rule"),
                       failing == 1 ? "fails" : "fail");
    } else {
        us_text_add(&text, "No new violation was found.");
    }
    us_text_add(&text, results->shortfalls.count > 0 ? " Something could not be checked." : "");
    if (risen > 0) {
        us_text_format(&text, " %s several times as often as before.",
                       risen == 1 ? "A known flaw breaks" : "Known flaws break");
    }
    if (noted.count > 0) {
        us_text_format(&text, " Also noted: %s.", us_joined(arena, &noted, ", "));
    }
    return text.chars;
}

const char *us_effort_phrase(UsArena *arena, const UsModelResult *model) {
    const uint64_t minutes = model->simulated_us / (uint64_t)US_SECOND / 60;
    return us_format(arena, "%s, %s, %s", us_counted(arena, model->runs, "run"),
                     us_counted(arena, model->actions, "action"),
                     minutes >= 120 ? us_counted(arena, minutes / 60, "simulated hour")
                                    : us_counted(arena, minutes, "simulated minute"));
}

const char *us_evidence_phrase(UsArena *arena, const UsPropertyResult *property) {
    if (property->violations > 0) {
        return us_format(arena, "broken in %s", us_counted(arena, property->violations, "run"));
    }
    if (property->verdict == US_VERDICT_KNOWN) {
        return "not hit by this search";
    }
    return us_format(arena, "%s %s", property->kind == US_SOMETIMES ? "reached" : "tested",
                     us_counted(arena, property->checks, "time"));
}

const char *us_joined(UsArena *arena, const UsStrings *parts, const char *separator) {
    UsText text = {.arena = arena};
    for (uint32_t i = 0; i < parts->count; i++) {
        us_text_format(&text, "%s%s", i > 0 ? separator : "", parts->items[i]);
    }
    return us_text_string(&text);
}

const char *us_first_of(UsArena *arena, UsStrings items, uint32_t max, const char *separator) {
    const uint32_t more = items.count > max ? items.count - max : 0;
    items.count -= more;
    const char *shown = us_joined(arena, &items, separator);
    return more > 0 ? us_format(arena, "%s%sand %" PRIu32 " more", shown, separator, more) : shown;
}

const char *us_condition_phrase(UsArena *arena, const UsFinding *finding) {
    return finding->assumptions.count == 0
               ? "with no assumption"
               : us_format(arena, "if %s", us_joined(arena, &finding->assumptions, " and "));
}

const char *us_assumption_meaning(UsArena *arena, const char *assumption) {
    for (const UsAssumption *row = us_assumptions; row < us_assumptions + US_ASSUMPTION_COUNT;
         row++) {
        for (uint32_t value = 1; row->values[value] != NULL; value++) {
            if (us_same(assumption, us_format(arena, "%s=%s", row->name, row->values[value]))) {
                return row->meanings[value - 1];
            }
        }
    }
    return "";
}

UsStrings us_witness_lines(UsArena *arena, const UsFinding *finding) {
    static const char *const skipped[] = {"udonsim ", "model ", "scene ", "finds ",
                                          "about ",   "#",      "\n"};
    UsStrings lines = {0};
    for (const char *text = finding->text; *text != '\0';) {
        const size_t length = strcspn(text, "\n");
        bool is_shown = true;
        for (uint32_t i = 0; i < US_COUNT(skipped); i++) {
            is_shown &= !us_starts_with(text, skipped[i]);
        }
        if (is_shown) {
            US_PUSH(arena, lines, us_copy_chars(arena, text, length));
        }
        text += length + (text[length] == '\n');
    }
    return lines;
}

static const char *shell_path(UsArena *arena, const char *path) {
    return us_shell_word(arena, path[0] == '-' ? us_format(arena, "./%s", path) : path);
}

const char *us_command_to_replay(UsArena *arena, const char *program, const UsFinding *finding) {
    return us_format(arena, "%s replay %s", us_shell_word(arena, program),
                     shell_path(arena, finding->path));
}

const char *us_command_to_repeat(UsArena *arena, const char *program, const UsModelResult *model) {
    const bool is_exhaustive = model->exhaustion.lines > 0;
    if (is_exhaustive ? !us_is_exhausted(model) : model->seeds.count != 1) {
        return NULL;
    }
    UsText text = {.arena = arena};
    us_text_format(&text, "%s check %s", us_shell_word(arena, program),
                   shell_path(arena, model->source[0] != '\0'
                                         ? us_path_relative(arena, ".", model->source)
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

UsStrings us_caveats(UsArena *arena, const UsFinding *finding) {
    enum {
        CALLS_SHOWN = 8
    };
    UsStrings sentences = {0};
    UsStrings unnamed = {0};
    for (uint32_t i = 0; i < finding->stand_ins.count; i++) {
        if (strstr(finding->doubt, finding->stand_ins.items[i]) == NULL) {
            US_PUSH(arena, unnamed, finding->stand_ins.items[i]);
        }
    }
    if (finding->standing == US_STANDING_DOUBTED) {
        US_PUSH(arena, sentences, us_format(arena, "Doubted: %s", finding->doubt));
    }
    if (unnamed.count > 0) {
        US_PUSH(arena, sentences,
                us_format(arena, "This run also had stand-ins for %s.",
                          us_first_of(arena, unnamed, CALLS_SHOWN, ", ")));
    }
    if (finding->rise != NULL) {
        US_PUSH(arena, sentences, finding->rise);
    }
    if (!finding->is_shrunk) {
        US_PUSH(arena, sentences,
                "There was no time to shrink this witness fully; `udonsim shrink` can.");
    }
    return sentences;
}

const char *us_shortfall_sentence(UsArena *arena, const UsResults *results,
                                  const UsShortfall *shortfall) {
    return shortfall->model != NULL && results->models.count > 1
               ? us_format(arena, "%s: %s", us_model_title(shortfall->model), shortfall->text)
               : shortfall->text;
}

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

UsStrings us_stand_in_names(UsArena *arena, const UsModelResult *model) {
    UsStrings names = {0};
    for (uint32_t i = 0; i < model->notes.count; i++) {
        if (model->notes.items[i].note.kind == US_NOTE_STAND_IN) {
            US_PUSH(arena, names, model->notes.items[i].note.subject);
        }
    }
    return names;
}
