// What a target does when a run breaks something.
#include "fuzz/input.h"
#include "fuzz/libfuzzer/target.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define TALLY_SAVED_EVERY (200 * US_MS)

static void give_up(const UsError *error) {
    fprintf(stderr, "%s\n", error->message);
    _Exit(2);
}

void us_hand_in_tally(Target *target) {
    UsError error;
    target->tally_saved_at_us = us_wall_clock_us();
    if (target->findings_folder != NULL &&
        !us_save_tally(&target->tally,
                       us_path_join(&target->scratch, target->findings_folder, "tally"), &error)) {
        give_up(&error);
    }
}

static void crash(Target *target, const UsOutcome *outcome, const UsViolation *violation) {
    fprintf(stderr,
            "\nThis run breaks %s. Give the file named below to `udonsim replay` or "
            "`udonsim shrink`.\n\n%s\n",
            us_property(outcome->scenario.model, violation->property)->name,
            us_print_scenario(&target->scratch, &outcome->scenario, "."));
    abort();
}

static bool is_new(const Target *target, const Finding *finding) {
    for (uint32_t i = 0; i < target->findings.count; i++) {
        const Finding *earlier = &target->findings.items[i];
        if (earlier->property == finding->property && earlier->standing <= finding->standing &&
            earlier->has_assumptions <= finding->has_assumptions &&
            us_same(earlier->subject, finding->subject)) {
            return false;
        }
    }
    return true;
}

// As a scenario that `finds` the property.
static void save(Target *target, const UsOutcome *outcome, Finding finding) {
    UsArena *scratch = &target->scratch;
    UsScenario scenario = outcome->scenario;
    UsError error;
    scenario.finds.items = &finding.property;
    scenario.finds.count = 1;
    const char *text = us_print_input(scratch, &scenario, target->findings_folder);
    const char *path =
        us_format(scratch, "%s/%06" PRIu32 ".scn", target->findings_folder, target->findings.count);
    finding.subject = us_copy_string(&target->arena, finding.subject);
    US_PUSH(&target->arena, target->findings, finding);
    us_hand_in_tally(target);
    if (!us_write_file(path, text, strlen(text), &error)) {
        give_up(&error);
    }
}

static void strike_off_sought(Target *target, const UsOutcome *outcome) {
    for (uint32_t i = target->sought.count; i-- > 0;) {
        const uint32_t property = target->sought.items[i];
        if (us_find_violation(&outcome->violations, property, NULL) == NULL) {
            continue;
        }
        fprintf(stderr, "Broke %s in run %" PRIu64 ".\n",
                us_property(outcome->scenario.model, property)->name, target->tally.runs);
        target->sought.items[i] = target->sought.items[--target->sought.count];
        if (target->sought.count == 0) {
            _Exit(0); // libFuzzer would take exit() for a crash.
        }
    }
}

void us_handle_outcome(Target *target, const UsOutcome *outcome) {
    const UsScenario *scenario = &outcome->scenario;
    us_tally_run(&target->tally, outcome);
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        const UsViolation *violation = &outcome->violations.items[i];
        const Finding finding = {violation->property, violation->subject,
                                 us_tested_standing(&target->scratch, scenario, violation,
                                                    target->space.pinned.assumptions),
                                 us_assumed_set(&scenario->config) != 0};
        if (target->findings_folder == NULL) {
            if (finding.standing == US_STANDING_VIOLATED) {
                crash(target, outcome, violation);
            }
        } else if (is_new(target, &finding)) {
            save(target, outcome, finding);
        }
    }
    strike_off_sought(target, outcome);
    if (us_wall_clock_us() - target->tally_saved_at_us > TALLY_SAVED_EVERY) {
        us_hand_in_tally(target);
    }
}
