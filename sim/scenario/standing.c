// How much a broken property matters: a violation, something already accounted for, or perhaps the
// simulator's own doing.
//
// An inquiry is a tree: a run, and under it the reruns made to test its failures, each of which can
// be questioned in turn. A rerun is a pure function of its parent and its conditions, so an answer
// never depends on which questions came before it.
#include <udonsim/run.h>

#include <assert.h>
#include <string.h>

enum {
    CALLS_NAMED_MAX = 3
};

UsSet us_excuses(const UsModel *model, const UsConfig *config, uint32_t property, UsSet pinned) {
    const UsProperty *row = us_property(model, property);
    if (us_is_known(row, config)) {
        return row->known_under & us_assumed_set(config);
    }
    const bool is_authors = model->is_authors_world && !row->is_warning &&
                            property != us_core_property(model, US_PLATFORM_CONSISTENT);
    return is_authors ? us_assumed_set(config) & ~pinned : 0;
}

UsStanding us_standing(const UsModel *model, const UsConfig *config, uint32_t property,
                       UsSet pinned) {
    const UsProperty *row = us_property(model, property);
    if (row->is_warning) {
        return US_STANDING_WARNING;
    }
    if (us_is_known(row, config)) {
        return US_STANDING_KNOWN;
    }
    return us_excuses(model, config, property, pinned) != 0 ? US_STANDING_CONDITIONAL
                                                            : US_STANDING_VIOLATED;
}

static bool are_alike(const UsConfig *a, const UsConfig *b) {
    return memcmp(a->settings, b->settings, sizeof a->settings) == 0 &&
           memcmp(a->assumed, b->assumed, sizeof a->assumed) == 0;
}

static UsInquiry *rerun(UsInquiry *inquiry, const UsConfig *config, bool is_idle) {
    for (uint32_t i = 0; i < inquiry->reruns.count; i++) {
        UsInquiry *earlier = inquiry->reruns.items[i];
        if (earlier->is_idle == is_idle && are_alike(&earlier->outcome.scenario.config, config)) {
            return earlier;
        }
    }
    UsScenario *draft = us_copy(inquiry->arena, &inquiry->outcome.scenario, sizeof *draft);
    draft->config = *config;
    if (is_idle) {
        draft->lines.count = draft->startup.count = 0;
        draft->present_count = 1;
    }
    UsInquiry *made = US_NEW(inquiry->arena, UsInquiry, 1);
    *made = (UsInquiry){inquiry->arena, us_run_draft(inquiry->arena, draft), .is_idle = is_idle};
    assert(are_alike(&made->outcome.scenario.config, config));
    US_PUSH(inquiry->arena, inquiry->reruns, made);
    return made;
}

UsInquiry *us_rerun_without(UsInquiry *inquiry, UsSet assumptions) {
    UsConfig milder = inquiry->outcome.scenario.config;
    us_drop_assumptions(&milder, assumptions);
    return rerun(inquiry, &milder, false);
}

const UsViolation *us_recurrence(const UsInquiry *rerun, const UsViolation *violation) {
    return us_find_violation(&rerun->outcome.violations, violation->property, violation->subject);
}

bool us_recurs_when_idle(UsInquiry *inquiry, const UsViolation *violation) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    return us_property(scenario->model, violation->property)->is_doubted_when_idle &&
           us_recurrence(rerun(inquiry, &scenario->config, true), violation) != NULL;
}

// The first other answer to the run's stand-ins with which the failure does not recur, or null.
static const char *find_mending_answer(UsInquiry *inquiry, const UsViolation *violation) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    const UsSetting *setting = scenario->model->stand_in_setting;
    if (setting == NULL || inquiry->outcome.stand_ins.count == 0) {
        return NULL;
    }
    const uint32_t id = US_PLATFORM_SETTING_COUNT + (uint32_t)(setting - scenario->model->settings);
    assert(id < us_setting_count(scenario->model) && setting->type == US_SETTING_CHOICE);
    for (uint32_t answer = 0; setting->words[answer] != NULL; answer++) {
        UsConfig other = scenario->config;
        other.settings[id] = answer;
        if (answer != scenario->config.settings[id] &&
            us_recurrence(rerun(inquiry, &other, false), violation) == NULL) {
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

// The cheapest tests come first.
const char *us_find_doubt(UsInquiry *inquiry, const UsViolation *violation) {
    if (violation->doubt != NULL) {
        return violation->doubt;
    }
    if (us_recurs_when_idle(inquiry, violation)) {
        return "It needs no action and no second player, so it may be the simulator's doing: press "
               "Play in Unity to confirm.";
    }
    const char *answer = find_mending_answer(inquiry, violation);
    return answer != NULL ? blame_stand_ins(inquiry, answer) : NULL;
}

// An assumption excuses nothing that also happens, beyond doubt, without it.
bool us_is_unexcused(UsInquiry *inquiry, const UsViolation *violation, UsSet pinned) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    const UsSet excuses =
        us_excuses(scenario->model, &scenario->config, violation->property, pinned);
    if (violation->doubt != NULL) {
        return false;
    }
    if (excuses == 0) {
        return us_standing(scenario->model, &scenario->config, violation->property, pinned) ==
                   US_STANDING_VIOLATED &&
               us_find_doubt(inquiry, violation) == NULL;
    }
    UsInquiry *without = us_rerun_without(inquiry, excuses);
    const UsViolation *again = us_recurrence(without, violation);
    return again != NULL && us_find_doubt(without, again) == NULL &&
           us_find_doubt(inquiry, violation) == NULL;
}

UsStanding us_inquire(UsInquiry *inquiry, const UsViolation *violation, UsSet pinned) {
    const UsScenario *scenario = &inquiry->outcome.scenario;
    if (us_find_doubt(inquiry, violation) != NULL) {
        return US_STANDING_DOUBTED;
    }
    return us_is_unexcused(inquiry, violation, pinned)
               ? US_STANDING_VIOLATED
               : us_standing(scenario->model, &scenario->config, violation->property, pinned);
}

UsStanding us_tested_standing(UsArena *arena, const UsScenario *scenario,
                              const UsViolation *violation, UsSet pinned) {
    UsInquiry inquiry = {arena, .outcome.scenario = *scenario};
    if (scenario->model->stand_in_setting != NULL) {
        inquiry.outcome = us_run_draft(arena, scenario); // To learn whether it uses a stand-in.
    }
    return us_inquire(&inquiry, violation, pinned);
}
