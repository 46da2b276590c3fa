// Every reason why results with no violation are still no pass. The exit code, the verdict and each
// report all read this one list, so none of them can say "Passed" while another does not.
#include "reports/phrases.h"
#include "reports/text/text.h"

#include <inttypes.h>

enum {
    NAMES_MAX = 3
};

// A test returns what was not tested and what to do about it, or null.
typedef const char *Test(UsArena *arena, const UsModelResult *model);

static const char *first_few(UsArena *arena, UsStrings names) {
    return us_first_of(arena, names, NAMES_MAX, "; ");
}

static const char *name_notes(UsArena *arena, const UsModelResult *model, UsNoteKind kind,
                              const char *trouble, const char *advice) {
    UsStrings subjects = {0};
    for (uint32_t i = 0; i < model->notes.count; i++) {
        if (model->notes.items[i].note.kind == kind && !model->notes.items[i].accepted) {
            US_PUSH(arena, subjects, model->notes.items[i].note.subject);
        }
    }
    return subjects.count > 0
               ? us_format(arena, "%s (%s). %s", trouble, first_few(arena, subjects), advice)
               : NULL;
}

static const char *test_reliability(UsArena *arena, const UsModelResult *model) {
    return name_notes(arena, model, US_NOTE_UNRELIABLE, "The search cannot be relied on",
                      "Its note says why.");
}

static const char *test_gaps(UsArena *arena, const UsModelResult *model) {
    return name_notes(arena, model, US_NOTE_GAP, "Something networked could not be run",
                      "Mend each gap as its note says, or accept them with --known.");
}

static const char *test_staleness(UsArena *arena, const UsModelResult *model) {
    return name_notes(arena, model, US_NOTE_STALE,
                      "A networked program is older than its source, so the old code was checked",
                      "Compile it in Unity and save, or accept it with --known.");
}

static const char *test_runs(UsArena *arena, const UsModelResult *model) {
    (void)arena;
    return model->runs == 0 && model->exhaustion.lines == 0
               ? "No run was finished. If there is something to run, give more --seeds or --time."
               : NULL;
}

// Exploring draws no fault, and it comes first.
static const char *test_seeds(UsArena *arena, const UsModelResult *model) {
    (void)arena;
    return us_same(model->search, "explore") && model->seeds.count == 0
               ? "The search ended before its first blind seed, so few faults or none were tried. "
                 "Give more --seeds or --time."
               : NULL;
}

static const char *test_exhaustion(UsArena *arena, const UsModelResult *model) {
    (void)arena;
    const UsExhaustion *done = &model->exhaustion;
    return done->lines > 0 && (done->parts == 0 || done->parts_done < done->parts_asked)
               ? "The search was stopped before it had tried every schedule. Let it run to the "
                 "end, share it out with --shard, or give --exhaustive fewer lines."
               : NULL;
}

static const char *test_endings(UsArena *arena, const UsModelResult *model) {
    (void)arena;
    for (uint32_t i = 0; i < model->properties.count; i++) {
        const UsPropertyResult *property = &model->properties.items[i];
        if (us_same(property->name, "goes-quiet") && property->violations == model->runs) {
            return "Every run was cut off before the network went quiet, so no ending was judged. "
                   "Mend what keeps it busy, or give a longer --set settle.";
        }
    }
    return NULL;
}

static bool is_as_good(UsShare share, UsShare earlier) {
    return earlier.all > 0 && (double)share.reached * (double)earlier.all >=
                                  (double)earlier.reached * (double)share.all;
}

static const char *test_reach(UsArena *arena, const UsModelResult *model) {
    const UsReach reach = us_measure_reach(model);
    const UsBaseline *baseline = &model->baseline;
    const UsShare calls = {reach.calls.reached, reach.calls_with_caller};
    const bool has_baseline = baseline->runs > 0 && baseline->reach.all > 0;
    if (2 * calls.reached >= calls.all ||
        (has_baseline &&
         is_as_good(baseline->counts_events ? reach.events : calls, baseline->reach))) {
        return NULL;
    }
    return us_format(
        arena,
        "Only %" PRIu64
        " of the %s with a caller %s reached, which is less than half%s. Give more --time or "
        "--seeds, check one part at a time with --only, or accept this level with --known.",
        calls.reached, us_counted(arena, calls.all, "network call"),
        calls.reached == 1 ? "was" : "were",
        has_baseline ? ", and less than in the results given to --known" : "");
}

static const char *test_scope(UsArena *arena, const UsModelResult *model) {
    (void)arena;
    return us_measure_reach(model).has_nothing_in_scope &&
                   !(model->baseline.runs > 0 && model->baseline.had_nothing_in_scope)
               ? "Under --only there is no network call, and nothing that a player used. Name an "
                 "object that has a networked script or a control."
               : NULL;
}

static const char *test_company(UsArena *arena, const UsModelResult *model) {
    (void)arena;
    const UsReach reach = us_measure_reach(model);
    const bool is_networked = model->is_world && (reach.has_calls || reach.networked.all > 0);
    return is_networked && reach.runs_with_company == 0 &&
                   !(model->baseline.runs > 0 && model->baseline.had_no_company)
               ? "No run had two players, so nothing was sent to anyone. Give --players 2 or more, "
                 "or more --seeds or --time."
               : NULL;
}

static bool is_new_doubt(const UsFinding *finding) {
    return finding->standing == US_STANDING_DOUBTED && !finding->accepted;
}

static const char *test_halts(UsArena *arena, const UsModelResult *model) {
    UsStrings subjects = {0};
    for (uint32_t p = 0; p < model->properties.count; p++) {
        const UsFindings *findings = &model->properties.items[p].findings;
        for (uint32_t i = 0; i < findings->count; i++) {
            if (is_new_doubt(&findings->items[i]) && findings->items[i].stops_networked) {
                US_PUSH(arena, subjects, findings->items[i].subject);
            }
        }
    }
    return subjects.count == 0
               ? NULL
               : us_format(arena,
                           "A networked behaviour stops in a doubted halt, so what "
                           "it does afterwards was not checked (%s). "
                           "Try its scenario in Unity: mend the halt if it is real, "
                           "or else accept it with --known.",
                           first_few(arena, subjects));
}

static bool has_lost_a_violation(const UsPropertyResult *property) {
    for (uint32_t s = 0; s < property->subjects.count; s++) {
        bool is_lost = property->subjects.items[s].was_violated;
        for (uint32_t i = 0; i < property->findings.count; i++) {
            is_lost &=
                !us_same(property->findings.items[i].subject, property->subjects.items[s].subject);
        }
        if (is_lost) {
            return true;
        }
    }
    return false;
}

// The simulator was the same for the baseline, so a change to the world is the likelier cause.
// Where it may hide a known violation, the next test tells of it.
static const char *test_new_halts(UsArena *arena, const UsModelResult *model) {
    UsStrings subjects = {0};
    const bool has_baseline = model->baseline.runs > 0 && !model->baseline.counts_events;
    for (uint32_t p = 0; has_baseline && p < model->properties.count; p++) {
        const UsPropertyResult *property = &model->properties.items[p];
        for (uint32_t i = 0; i < property->findings.count; i++) {
            const UsFinding *finding = &property->findings.items[i];
            if (is_new_doubt(finding) && !has_lost_a_violation(property) &&
                us_starts_with(finding->doubt, US_IDLE_DOUBT)) {
                US_PUSH(arena, subjects, finding->subject);
            }
        }
    }
    return subjects.count == 0 ? NULL
                               : us_format(arena,
                                           "A behaviour now halts as the world starts, and did not "
                                           "in the results given to --known (%s). "
                                           "Press Play in Unity: mend the halt if it is real, or "
                                           "else renew those results.",
                                           first_few(arena, subjects));
}

// A script that now halts sooner no longer shows the bug that it was known to have.
static const char *test_masking(UsArena *arena, const UsModelResult *model) {
    for (uint32_t p = 0; p < model->properties.count; p++) {
        const UsPropertyResult *property = &model->properties.items[p];
        for (uint32_t i = 0; i < property->findings.count; i++) {
            if (is_new_doubt(&property->findings.items[i]) && has_lost_a_violation(property)) {
                return us_format(arena,
                                 "A known violation of %s is gone, but a new, doubted one may be "
                                 "hiding it (%s). "
                                 "Try its scenario in Unity: mend it if it is real, or else give "
                                 "--known these results.",
                                 property->name, property->findings.items[i].subject);
            }
        }
    }
    return NULL;
}

static const char *test_rules(UsArena *arena, const UsModelResult *model) {
    UsStrings rules = {0};
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        if (row->kind == US_COVERS_RULE && row->count == 0) {
            US_PUSH(arena, rules, row->name);
        }
    }
    return rules.count == 0
               ? NULL
               : us_format(arena,
                           "A rule of yours was never tested (%s). See that what it names can run, "
                           "and that `agree` has two players; or take the rule out.",
                           first_few(arena, rules));
}

static const char *test_mutant(UsArena *arena, const UsModelResult *model) {
    bool is_killed = false;
    for (uint32_t p = 0; p < model->properties.count; p++) {
        const UsFindings *findings = &model->properties.items[p].findings;
        for (uint32_t i = 0; i < findings->count; i++) {
            is_killed |= findings->items[i].standing == US_STANDING_VIOLATED;
        }
    }
    return us_has_option(model, "--mutant") && !is_killed
               ? us_format(arena, "The mutant survived: no run showed the bug that it seeds. %s",
                           model->exhaustion.lines > 0
                               ? "It may need more lines, or an assumption."
                               : "Give more --seeds or --time, or pin less.")
               : NULL;
}

static const char *test_shards(UsArena *arena, const UsModelResult *model) {
    const char *missing = us_missing_shards(arena, model);
    return missing == NULL
               ? NULL
               : us_format(arena,
                           "A shard is missing (%s). Run it with the same %s as "
                           "the others, and give `report` them all.",
                           missing, model->exhaustion.lines > 0 ? "--exhaustive" : "--seeds");
}

static const struct {
    const char *reason;
    Test *test;
    bool needs_runs; // With none, it would only say that again.
} tests[] = {
    {"unreliable", test_reliability, false},
    {"gap", test_gaps, false},
    {"stale", test_staleness, false},
    {"no-runs", test_runs, false},
    {"no-seeds", test_seeds, true},
    {"no-ending", test_endings, true},
    {"low-reach", test_reach, true},
    {"nothing-in-scope", test_scope, true},
    {"one-player", test_company, true},
    {"doubted-halt", test_halts, true},
    {"new-halt", test_new_halts, true},
    {"masked", test_masking, true},
    {"untested-rule", test_rules, true},
    {"mutant-survived", test_mutant, true},
    {"not-exhausted", test_exhaustion, false},
};

static void add(UsArena *arena, UsResults *results, UsShortfall shortfall) {
    if (shortfall.text != NULL) {
        US_PUSH(arena, results->shortfalls, shortfall);
    }
}

void us_find_shortfalls(UsArena *arena, UsResults *results) {
    results->shortfalls.count = 0;
    if (results->is_unfinished || results->models.count == 0) {
        add(arena, results,
            (UsShortfall){NULL, "unfinished",
                          "The search was stopped before its --seeds or --time were done. Run it "
                          "again to the end; "
                          "if a time limit stopped it, give a --time well within that limit."});
    }
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsModelResult *model = &results->models.items[m];
        for (uint32_t i = 0; i < US_COUNT(tests); i++) {
            if (model->runs > 0 || !tests[i].needs_runs) {
                add(arena, results,
                    (UsShortfall){model, tests[i].reason, tests[i].test(arena, model)});
            }
        }
        if (results->needs_all_shards) {
            add(arena, results, (UsShortfall){model, "missing-shard", test_shards(arena, model)});
        }
    }
}

bool us_model_is_inconclusive(const UsResults *results, const UsModelResult *model) {
    for (uint32_t i = 0; i < results->shortfalls.count; i++) {
        if (results->shortfalls.items[i].model == NULL ||
            results->shortfalls.items[i].model == model) {
            return true;
        }
    }
    return false;
}
