// How much a broken property matters: a violation, something already accounted for, or perhaps the
// simulator's own doing.
//
// An inquiry is a tree: a run, and under it the reruns made to test its failures, each of which can
// be questioned in turn. A rerun is a pure function of its parent and its conditions, so an answer
// never depends on which questions came before it.
#include <udonsim/run.h>

#include "sim/scenario/distil.h"
#include "sim/scenario/pace.h"

#include <udonsim/experiment.h>
#include <udonsim/words.h>

#include <assert.h>

enum {
    CALLS_NAMED_MAX = 3,
    SLOWINGS_MAX = 3
};

static const Pace human_pace = {3 * US_SECOND, US_SECOND};

#define PACE_PRECISION (100 * US_MS)

static bool is_authors_fault(const UsModel *model, uint32_t property) {
    return model->is_authors_world && !us_property(model, property)->is_warning &&
           property != us_core_property(model, US_PLATFORM_CONSISTENT);
}

UsSet us_excuses(const UsModel *model, const UsConfig *config, uint32_t property, UsSet pinned) {
    const UsProperty row = us_property_under(model, config, property);
    if (us_is_known(&row, config)) {
        return row.known_under & us_assumed_set(config);
    }
    return is_authors_fault(model, property) ? us_assumed_set(config) & ~pinned : 0;
}

UsStanding us_standing(const UsModel *model, const UsConfig *config, uint32_t property,
                       UsSet pinned) {
    const UsProperty row = us_property_under(model, config, property);
    if (row.is_warning) {
        return US_STANDING_WARNING;
    }
    if (us_is_known(&row, config)) {
        return US_STANDING_KNOWN;
    }
    return us_excuses(model, config, property, pinned) != 0 ? US_STANDING_CONDITIONAL
                                                            : US_STANDING_VIOLATED;
}

// What a rerun is asked to be. Its lines are its parent's, at these times, or none.
typedef struct Rerun {
    UsInquiry inquiry; // First, so that the parent's list leads back here.
    UsScenario draft;
} Rerun;

static bool is_same_rerun(const UsScenario *a, const UsScenario *b) {
    bool same = us_same_config(&a->config, &b->config) && a->present_count == b->present_count &&
                a->startup.count == b->startup.count && a->lines.count == b->lines.count;
    for (uint32_t i = 0; same && i < a->lines.count; i++) {
        same = a->lines.items[i].time == b->lines.items[i].time &&
               a->lines.items[i].act.action == b->lines.items[i].act.action;
    }
    return same;
}

static UsInquiry *rerun(UsInquiry *inquiry, const UsScenario *draft) {
    for (uint32_t i = 0; i < inquiry->reruns.count; i++) {
        if (is_same_rerun(&((const Rerun *)inquiry->reruns.items[i])->draft, draft)) {
            return inquiry->reruns.items[i];
        }
    }
    Rerun *made = US_NEW(inquiry->arena, Rerun, 1);
    made->draft = *draft;
    made->inquiry =
        (UsInquiry){inquiry->arena, .outcome = us_run_and_distil(inquiry->arena, &made->draft)};
    assert(us_same_config(&made->inquiry.outcome.scenario.config, &draft->config));
    US_PUSH(inquiry->arena, inquiry->reruns, &made->inquiry);
    return &made->inquiry;
}

UsInquiry *us_rerun_without(UsInquiry *inquiry, UsSet assumptions) {
    UsScenario milder = inquiry->outcome.scenario;
    us_drop_assumptions(&milder.config, assumptions);
    return rerun(inquiry, &milder);
}

const UsViolation *us_recurrence(UsInquiry *rerun, const UsViolation *violation) {
    return us_seek(rerun, violation->property, violation->subject);
}

static UsInquiry *at_full_frame_rate(UsInquiry *inquiry) {
    UsScenario quicker = inquiry->outcome.scenario;
    quicker.config.settings[US_IDLE_FRAME] = 0;
    return us_same_config(&quicker.config, &inquiry->outcome.scenario.config)
               ? inquiry
               : rerun(inquiry, &quicker);
}

// What Play in Unity would show, so it must not rest on slow frames.
bool us_recurs_when_idle(UsInquiry *inquiry, const UsViolation *violation) {
    UsScenario idle = inquiry->outcome.scenario;
    idle.lines = (UsLines){0};
    idle.startup.count = 0;
    idle.present_count = 1;
    if (violation->time >= idle.config.settings[US_SETTLE]) {
        const UsLine wait = {us_earlier(violation->time, US_SCENARIO_TIME_MAX),
                             .act.action = US_WAIT};
        US_PUSH(inquiry->arena, idle.lines, wait);
    }
    return us_property(idle.model, violation->property)->is_doubted_when_idle &&
           us_recurrence(rerun(inquiry, &idle), violation) != NULL &&
           us_recurrence(at_full_frame_rate(rerun(inquiry, &idle)), violation) != NULL;
}

static uint32_t setting_id(const UsModel *model, const UsSetting *setting) {
    const uint32_t id = US_PLATFORM_SETTING_COUNT + (uint32_t)(setting - model->settings);
    assert(id < us_setting_count(model));
    return id;
}

// The first other answer to the run's stand-ins with which the failure does not recur, or null.
static const char *find_mending_answer(UsInquiry *inquiry, const UsViolation *violation) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    const UsSetting *setting = scenario->model->stand_in_setting;
    if (setting == NULL || inquiry->outcome.stand_ins.count == 0) {
        return NULL;
    }
    const uint32_t id = setting_id(scenario->model, setting);
    assert(setting->type == US_SETTING_CHOICE);
    for (uint32_t answer = 0; setting->words[answer] != NULL; answer++) {
        UsScenario other = *scenario;
        other.config.settings[id] = answer;
        if (answer != scenario->config.settings[id] &&
            us_recurrence(rerun(inquiry, &other), violation) == NULL) {
            return setting->words[answer];
        }
    }
    return NULL;
}

static const char *blame_stand_ins(const UsInquiry *inquiry, const char *answer) {
    const UsStrings *calls = &inquiry->outcome.stand_ins;
    UsText text = {.arena = inquiry->arena};
    us_text_add(&text, "It may rest on the made-up answer to ");
    for (uint32_t i = 0; i < calls->count && i < CALLS_NAMED_MAX; i++) {
        us_text_format(&text, "%s%s", i > 0 ? " or " : "", calls->items[i]);
    }
    us_text_format(&text, "%s: it does not happen with --set %s=%s.",
                   calls->count > CALLS_NAMED_MAX ? " or another call" : "",
                   inquiry->outcome.scenario.model->stand_in_setting->name, answer);
    return text.chars;
}

// A pause can make a join last longer, so a rerun may itself turn out too quick, and is slowed
// again.
static bool recurs_when_slowed(UsInquiry *inquiry, const UsViolation *violation, UsScenario slower,
                               Pace pace) {
    for (uint32_t i = 0; i < SLOWINGS_MAX; i++) {
        UsInquiry *made = rerun(inquiry, &slower);
        const UsViolation *again = us_recurrence(made, violation);
        if (again == NULL || again->warning != NULL) {
            return false;
        }
        slower.lines = us_lines_at_pace(inquiry->arena, &made->outcome, pace, PAUSE_LATE);
        if (slower.lines.items == made->outcome.scenario.lines.items) {
            break;
        }
        slower.names = made->outcome.scenario.names;
    }
    return true;
}

// A failure may need no haste but a certain reading of the clock, such as one that rounds badly. So
// the slower run is also tried with the clocks showing at its last line what they did before.
static bool set_clocks_back(UsScenario *slower, const UsScenario *original) {
    const UsSetting *setting = slower->model->clock_setting;
    if (setting == NULL) {
        return false;
    }
    const uint32_t last = slower->lines.count - 1;
    int64_t *behind = &slower->config.settings[setting_id(slower->model, setting)];
    *behind += slower->lines.items[last].time - original->lines.items[last].time;
    return *behind <= setting->max;
}

static bool recurs_at_pace(UsInquiry *inquiry, const UsViolation *violation, Pace pace) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    UsScenario slower = *scenario;
    for (PauseAt pause_at = 0; pause_at < PAUSE_AT_COUNT; pause_at++) {
        slower.lines = us_lines_at_pace(inquiry->arena, &inquiry->outcome, pace, pause_at);
        if (slower.lines.items == scenario->lines.items ||
            recurs_when_slowed(inquiry, violation, slower, pace)) {
            return true;
        }
    }
    return set_clocks_back(&slower, scenario) &&
           recurs_when_slowed(inquiry, violation, slower, pace);
}

// The cheapest tests come first.
const char *us_find_doubt(UsInquiry *inquiry, const UsViolation *violation) {
    if (violation->doubt != NULL) {
        return violation->doubt;
    }
    if (us_recurs_when_idle(inquiry, violation)) {
        return US_IDLE_DOUBT ", so it may be the simulator's doing: press "
                             "Play in Unity to confirm.";
    }
    // A doubted halt leaves a check inconclusive, which one that needs haste is not worth.
    if (violation->stops_networked && !recurs_at_pace(inquiry, violation, human_pace)) {
        return NULL;
    }
    const char *answer = find_mending_answer(inquiry, violation);
    return answer != NULL ? blame_stand_ins(inquiry, answer) : NULL;
}

static bool needs_slow_frames(UsInquiry *inquiry, const UsViolation *violation) {
    UsInquiry *quicker = at_full_frame_rate(inquiry);
    const UsViolation *again = quicker == inquiry ? violation : us_recurrence(quicker, violation);
    return again == NULL || again->warning != NULL;
}

// Runs at the full frame rate are the dearest, so that test comes last.
bool us_is_mild(UsInquiry *inquiry, const UsViolation *violation) {
    const UsModel *model = inquiry->outcome.scenario.model;
    return violation->warning != NULL || (is_authors_fault(model, violation->property) &&
                                          (!recurs_at_pace(inquiry, violation, human_pace) ||
                                           needs_slow_frames(inquiry, violation)));
}

// Halves its way to the least wait of one kind at which the failure goes. It does so at `pace`.
static UsTime find_safe_wait(UsInquiry *inquiry, const UsViolation *violation, Pace pace,
                             bool after_entering) {
    UsTime *wait = after_entering ? &pace.after_entering : &pace.between_actions;
    UsTime failing = 0;
    UsTime safe = *wait;
    while (safe - failing > PACE_PRECISION) {
        *wait = (failing + safe) / 2 / PACE_PRECISION * PACE_PRECISION;
        *(recurs_at_pace(inquiry, violation, pace) ? &failing : &safe) = *wait;
    }
    return safe;
}

static const char *describe_mildness(UsInquiry *inquiry, const UsViolation *violation) {
    if (recurs_at_pace(inquiry, violation, human_pace)) {
        return "it needs a frame rate as low as `idle-frame` gives";
    }
    const Pace unhurried_start = {human_pace.after_entering, 0};
    const bool after_entering = !recurs_at_pace(inquiry, violation, unhurried_start);
    UsText text = {.arena = inquiry->arena};
    us_text_add(&text, "a player must act less than ");
    us_text_add_seconds(&text, find_safe_wait(inquiry, violation,
                                              after_entering ? unhurried_start : human_pace,
                                              after_entering));
    us_text_add(&text, after_entering ? " after entering" : " after their own last action");
    return text.chars;
}

const char *us_explain_standing(UsInquiry *inquiry, const UsViolation *violation,
                                const char *explanation) {
    if (us_find_doubt(inquiry, violation) != NULL || !us_is_mild(inquiry, violation)) {
        return explanation;
    }
    return us_format(inquiry->arena, "%s This is only a warning, because %s.", explanation,
                     violation->warning != NULL ? violation->warning
                                                : describe_mildness(inquiry, violation));
}

static bool is_grave(UsInquiry *inquiry, const UsViolation *violation) {
    return us_find_doubt(inquiry, violation) == NULL && !us_is_mild(inquiry, violation);
}

// An assumption excuses nothing that also happens, beyond doubt, without it.
bool us_is_unexcused(UsInquiry *inquiry, const UsViolation *violation, UsSet pinned) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    const UsSet excuses =
        us_excuses(scenario->model, &scenario->config, violation->property, pinned);
    if (violation->doubt != NULL || violation->warning != NULL) {
        return false;
    }
    if (excuses == 0) {
        return us_standing(scenario->model, &scenario->config, violation->property, pinned) ==
                   US_STANDING_VIOLATED &&
               is_grave(inquiry, violation);
    }
    UsInquiry *without = us_rerun_without(inquiry, excuses);
    const UsViolation *again = us_recurrence(without, violation);
    return again != NULL && is_grave(without, again) && is_grave(inquiry, violation);
}

UsStanding us_inquire(UsInquiry *inquiry, const UsViolation *violation, UsSet pinned) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    if (us_find_doubt(inquiry, violation) != NULL) {
        return US_STANDING_DOUBTED;
    }
    if (us_is_mild(inquiry, violation)) {
        return US_STANDING_WARNING;
    }
    return us_is_unexcused(inquiry, violation, pinned)
               ? US_STANDING_VIOLATED
               : us_standing(scenario->model, &scenario->config, violation->property, pinned);
}

UsStanding us_tested_standing(UsArena *arena, const UsScenario *scenario,
                              const UsViolation *violation, UsSet pinned) {
    UsInquiry inquiry = {arena, .outcome.scenario = *scenario};
    if (scenario->model->stand_in_setting != NULL || scenario->model->is_authors_world) {
        inquiry.outcome = us_run_draft(arena, scenario); // For its stand-ins and its pace.
    }
    return us_inquire(&inquiry, violation, pinned);
}
