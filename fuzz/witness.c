#include "fuzz/witness.h"

#include <udonsim/words.h>

#include <assert.h>

// Null if the model does not run the same way twice.
static const char *explain(const UsInquiry *inquiry, const UsViolation *violation) {
    if (violation->explanation != NULL) {
        return violation->explanation;
    }
    const UsRunOptions options = {.is_draft = true, .ignores_expects = true, .explains = true};
    UsInquiry again = {.arena = inquiry->arena};
    UsError error;
    us_run(inquiry->arena, &inquiry->outcome.scenario, options, &again.outcome, &error);
    const UsViolation *explained = us_recurrence(&again, violation);
    return explained != NULL ? explained->explanation : NULL;
}

// A replay of the witness pins nothing, and must find no violation that `finds` does not name.
static void add_finds(UsInquiry *inquiry, const UsViolation *goal, UsScenario *scenario) {
    scenario->finds.items = NULL;
    scenario->finds.count = scenario->finds.capacity = 0;
    US_PUSH(inquiry->arena, scenario->finds, goal->property);
    scenario->about =
        us_property(scenario->model, goal->property)->experiment != NULL && goal->subject[0] != '\0'
            ? goal->subject
            : NULL;
    for (uint32_t i = 0; i < inquiry->outcome.violations.count; i++) {
        const UsViolation *other = &inquiry->outcome.violations.items[i];
        if (!us_is_named_by_finds(scenario, other->property) &&
            us_is_unexcused(inquiry, other, 0)) {
            US_PUSH(inquiry->arena, scenario->finds, other->property);
        }
    }
}

// A pinned `settle` or delay can cut off a run that was only slow, which is no more than a warning.
static void excuse_slowness(UsArena *arena, UsWitness *witness) {
    const UsSetting *setting = &us_platform_settings[US_SETTLE];
    UsScenario patient = witness->scenario;
    const uint32_t property = us_core_property(patient.model, US_GOES_QUIET);
    int64_t *settings = patient.config.settings;
    const UsTime delays = settings[US_LATENCY] + settings[US_JITTER] + settings[US_ACK_DELAY];
    const UsTime ample = us_earlier(us_later(setting->standard, 3 * delays), setting->max);
    if (patient.finds.items[0] != property || witness->doubt != NULL ||
        settings[US_SETTLE] >= ample) {
        return;
    }
    settings[US_SETTLE] = ample;
    const UsOutcome outcome = us_run_draft(arena, &patient);
    if (us_find_violation(&outcome.violations, property, NULL) == NULL) {
        UsText text = {.arena = arena};
        us_text_add(&text, "Nothing is stuck: `settle` is too short for these delays, so the run "
                           "was cut off unjudged. It goes quiet with --set settle=");
        us_text_add_seconds(&text, ample);
        witness->standing = US_STANDING_WARNING;
        witness->explanation = text.chars;
    }
}

static UsWitness describe(UsInquiry *inquiry, const UsViolation *violation, UsStanding standing) {
    const char *explanation = explain(inquiry, violation);
    UsWitness witness = {.scenario = inquiry->outcome.scenario,
                         .actions = us_count_actions(&inquiry->outcome.scenario),
                         .standing = standing,
                         .explanation =
                             explanation != NULL
                                 ? us_explain_standing(inquiry, violation, explanation)
                                 : "This run broke the property once, and did not do so again.",
                         .doubt = us_find_doubt(inquiry, violation),
                         .stops_networked = violation->stops_networked,
                         .compiled_subject = violation->compiled_subject,
                         .places = violation->places,
                         .variable = violation->variable,
                         .behaviour = violation->behaviour};
    assert((witness.doubt != NULL) == (standing == US_STANDING_DOUBTED));
    if (witness.doubt != NULL) {
        witness.stand_ins = inquiry->outcome.stand_ins;
    }
    add_finds(inquiry, violation, &witness.scenario);
    excuse_slowness(inquiry->arena, &witness);
    witness.text = us_print_scenario(inquiry->arena, &witness.scenario, ".");
    return witness;
}

UsWitness us_make_witness(UsInquiry *inquiry, const UsViolation *violation, UsSet pinned) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    const UsStanding standing = us_inquire(inquiry, violation, pinned);
    const UsSet excuses =
        us_excuses(scenario->model, &scenario->config, violation->property, pinned);
    if (standing == US_STANDING_VIOLATED && excuses != 0) {
        // The run without the excuses shows it too, and a replay of that one cannot be misread.
        UsInquiry *without = us_rerun_without(inquiry, excuses);
        return describe(without, us_recurrence(without, violation), standing);
    }
    // A warning may be left unshrunk, and should not then seem to need what it does not.
    const UsSet drawn = us_assumed_set(&scenario->config) & ~pinned;
    if (standing == US_STANDING_WARNING && drawn != 0 &&
        us_property(scenario->model, violation->property)->experiment != NULL) {
        UsInquiry *without = us_rerun_without(inquiry, drawn);
        const UsViolation *again = us_recurrence(without, violation);
        if (again != NULL && us_inquire(without, again, pinned) == standing) {
            return describe(without, again, standing);
        }
    }
    return describe(inquiry, violation, standing);
}

static const char *copy_optional(UsArena *arena, const char *text) {
    return text != NULL ? us_copy_string(arena, text) : NULL;
}

UsWitness us_keep_witness(UsArena *arena, const UsWitness *witness) {
    UsWitness kept = *witness;
    kept.scenario =
        (UsScenario){.model = witness->scenario.model, .config = witness->scenario.config};
    kept.text = us_copy_string(arena, witness->text);
    kept.explanation = us_copy_string(arena, witness->explanation);
    kept.doubt = copy_optional(arena, witness->doubt);
    kept.compiled_subject = copy_optional(arena, witness->compiled_subject);
    kept.places = us_copy_places(arena, &witness->places);
    kept.variable = copy_optional(arena, witness->variable);
    kept.stand_ins = (UsStrings){0};
    for (uint32_t i = 0; i < witness->stand_ins.count; i++) {
        US_PUSH(arena, kept.stand_ins, us_copy_string(arena, witness->stand_ins.items[i]));
    }
    return kept;
}
