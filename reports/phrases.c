#include "reports/phrases.h"

#include "reports/text/text.h"

#include <inttypes.h>
#include <string.h>

const UsVerdictPhrases us_verdict_phrases[US_VERDICT_COUNT] = {
    {"violated", "Violations", "These rules were broken, and that fails the check."},
    {"known flaw", "Known flaws",
     "These are real, but already on record: in udonsim's list, or in the results given to "
     "--known. "
     "Those that were not accepted fail the check with --strict."},
    {"conditional", "Conditional findings",
     "These happen only if VRChat behaves in a way that its documentation leaves open. Each says "
     "which. They fail the check only with --strict."},
    {"warning", "Warnings",
     "These are harmless in themselves or often intended, but may point to a mistake. They fail "
     "the check only with --strict."},
    {"doubted", "Doubted findings",
     "These may be the simulator's doing, so they never fail the check. Each says why, and has a "
     "scenario to try in Unity."},
    {"not tested", "Never tested",
     "No run put these to the test, so nothing is known about them. They are not passes."},
    {"held", "Held", "These were put to the test and never broken."}};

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

const char *us_model_titles(UsArena *arena, const UsResults *results) {
    enum {
        TITLES_SHOWN = 3
    };
    UsStrings titles = {0};
    for (uint32_t i = 0; i < results->models.count; i++) {
        US_PUSH(arena, titles, us_model_title(&results->models.items[i]));
    }
    return titles.count > 0 ? us_first_of(arena, titles, TITLES_SHOWN, ", ") : "nothing";
}

static bool has_risen(const UsPropertyResult *property) {
    bool risen = false;
    for (uint32_t i = 0; i < property->findings.count; i++) {
        risen |= property->findings.items[i].rise != NULL;
    }
    return risen;
}

// Of properties, over all models.
typedef struct Counts {
    uint64_t failing;
    uint64_t others[US_VERDICT_COUNT];
    uint64_t risen;
} Counts;

static Counts count_properties(const UsResults *results) {
    Counts counts = {0};
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsModelResult *model = &results->models.items[m];
        for (uint32_t p = 0; p < model->properties.count; p++) {
            const UsPropertyResult *property = &model->properties.items[p];
            const bool fails = us_property_fails(results, property);
            counts.failing += fails;
            counts.others[property->verdict] += !fails;
            counts.risen += has_risen(property);
        }
    }
    return counts;
}

static UsStrings list_noted(UsArena *arena, const Counts *counts) {
    static const char *const nouns[US_VERDICT_HELD] = {"violation",           "known flaw",
                                                       "conditional finding", "warning",
                                                       "doubted finding",     "untested rule"};
    UsStrings noted = {0};
    for (UsVerdict verdict = 0; verdict < US_VERDICT_HELD; verdict++) {
        if (counts->others[verdict] > 0) {
            US_PUSH(arena, noted, us_counted(arena, counts->others[verdict], nouns[verdict]));
        }
    }
    return noted;
}

const char *us_outcome_sentence(UsArena *arena, const UsResults *results) {
    const Counts counts = count_properties(results);
    const UsStrings noted = list_noted(arena, &counts);
    UsText text = {.arena = arena};
    if (counts.failing > 0) {
        us_text_format(&text, "%s %s the check.", us_counted(arena, counts.failing, "broken rule"),
                       counts.failing == 1 ? "fails" : "fail");
    } else {
        us_text_add(&text, "No new violation was found.");
    }
    us_text_add(&text, results->shortfalls.count > 0 ? " Something could not be checked." : "");
    if (counts.risen > 0) {
        us_text_format(&text, " %s several times as often as before.",
                       counts.risen == 1 ? "A known flaw breaks" : "Known flaws break");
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
    enum {
        ASSUMPTIONS_SHOWN = 3
    };
    const UsStrings *assumptions = &finding->assumptions;
    if (assumptions->count > ASSUMPTIONS_SHOWN) {
        return us_format(arena, "if %s and %" PRIu32 " more assumptions", assumptions->items[0],
                         assumptions->count - 1);
    }
    return assumptions->count == 0
               ? "with no assumption"
               : us_format(arena, "if %s", us_joined(arena, assumptions, " and "));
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
                "There was no time to shrink this scenario fully; `udonsim shrink` can.");
    }
    return sentences;
}

const char *us_shortfall_sentence(UsArena *arena, const UsResults *results,
                                  const UsShortfall *shortfall) {
    return shortfall->model != NULL && results->models.count > 1
               ? us_format(arena, "%s: %s", us_model_title(shortfall->model), shortfall->text)
               : shortfall->text;
}
