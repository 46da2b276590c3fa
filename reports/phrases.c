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
    {"unexercised", "Never tested",
     "No run put these to the test, so nothing is known about them. They are not passes."},
    {"held", "Held", "These were put to the test and never broken."}};

const char *const us_note_headings[US_NOTE_KIND_COUNT] = {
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

const char *us_outcome_sentence(UsArena *arena, const UsResults *results) {
    static const char *const nouns[US_VERDICT_HELD] = {
        "violation", "known flaw", "conditional finding", "warning", "untested rule"};
    uint64_t failing = 0;
    uint64_t others[US_VERDICT_COUNT] = {0};
    bool is_partial = false;
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsModelResult *model = &results->models.items[m];
        is_partial |= us_model_is_inconclusive(model);
        for (uint32_t p = 0; p < model->properties.count; p++) {
            const bool fails = us_property_fails(results, &model->properties.items[p]);
            failing += fails;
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
    us_text_add(&text, is_partial ? " Something could not be checked." : "");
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
    static const char *const skipped[] = {"udonsim ", "model ", "scene ", "finds ", "#", "\n"};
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
    if (model->seeds.count != 1) {
        return NULL;
    }
    UsText text = {.arena = arena};
    us_text_format(
        &text, "%s check %s --seeds %" PRIu64 "..%" PRIu64, us_shell_word(arena, program),
        shell_path(arena, model->source[0] != '\0' ? us_path_relative(arena, ".", model->source)
                                                   : model->name),
        model->seeds.items[0].first, model->seeds.items[0].last);
    for (uint32_t i = 0; i < model->options.count; i++) {
        us_text_format(&text, " %s", us_shell_word(arena, model->options.items[i]));
    }
    return text.chars;
}

bool us_is_probe(const UsCoverage *row) {
    bool is_common = false;
    for (uint32_t i = 0; i < US_COVERAGE_GROUP_COUNT; i++) {
        is_common |= us_same(row->group, us_coverage_groups[i].name);
    }
    return !is_common;
}

static bool is_gap(const UsModelResult *model, const char *subject) {
    for (uint32_t i = 0; i < model->notes.count; i++) {
        const UsNote *note = &model->notes.items[i].note;
        if (note->kind == US_NOTE_GAP && us_same(note->subject, subject)) {
            return true;
        }
    }
    return false;
}

const char *us_share_phrase(UsArena *arena, const UsModelResult *model) {
    const UsCoverage *rows = model->coverage.items;
    uint64_t all = 0;
    uint64_t left_out = 0;
    uint64_t idle = 0;
    bool ran = false;
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        ran |= rows[i].count > 0;
        if (i + 1 < model->coverage.count && us_same(rows[i].group, rows[i + 1].group)) {
            continue;
        }
        if (us_is_probe(&rows[i])) {
            const bool is_left_out = is_gap(model, rows[i].group);
            all++;
            left_out += is_left_out;
            idle += !is_left_out && !ran;
        }
        ran = false;
    }
    if (all == 0) {
        return NULL;
    }
    const uint64_t checked = all - left_out - idle;
    UsText text = {.arena = arena};
    us_text_format(&text, "%" PRIu64 " of %s fully checked (%" PRIu64 "%%)", checked,
                   us_counted(arena, all, "networked behaviour"), 100 * checked / all);
    if (left_out > 0) {
        us_text_format(&text, ", %" PRIu64 " with a gap", left_out);
    }
    if (idle > 0) {
        us_text_format(&text, ", %" PRIu64 " never ran", idle);
    }
    return text.chars;
}

const char *us_probes_phrase(UsArena *arena, const UsModelResult *model) {
    uint64_t all = 0;
    uint64_t reached = 0;
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        all += us_is_probe(row);
        reached += us_is_probe(row) && row->count > 0;
    }
    return all == 0 ? NULL
                    : us_format(arena, "%s of %s ran", us_with_commas(arena, reached),
                                us_counted(arena, all, "entry point"));
}
