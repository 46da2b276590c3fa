// A model's tables joined with the platform's.
#include <udonsim/model.h>

#include "sim/platform/vocabulary.h"
#include "sim/scenario/possible.h"

#include <assert.h>

const char *const us_bool_words[] = {"false", "true", NULL};

static const UsProperty core_properties[US_CORE_PROPERTY_COUNT] = {
    [US_PLATFORM_CONSISTENT] =
        {"platform-consistent", US_ALWAYS,
         .sentence =
             "The simulator keeps its own rules on links, rate limits, sleepers and ownership, and "
             "every awake client ends up agreeing with the server on owners and master."},
    [US_GOES_QUIET] = {"goes-quiet", US_EVENTUALLY,
                       .sentence = "Ownership requests and queued events die down once the players "
                                   "stop acting.",
                       .advice =
                           "Look for a handler that answers a network event or a change of owner "
                           "by causing another, so that players pass it back and forth."},
    [US_NO_RUNAWAY] = {"no-runaway", US_ALWAYS,
                       .sentence = "No script loops or re-enters itself without end.",
                       .advice = "Look for a loop whose end the scenario keeps from coming, or for "
                                 "events and change callbacks that call each other."},
    [US_RULES_AGREE] = {"rules-agree", US_EVENTUALLY,
                        .sentence = "All awake clients end up agreeing on what each `agree` rule "
                                    "names."},
    [US_RULES_ALWAYS] = {"rules-always", US_ALWAYS,
                         .sentence = "Each `always` rule holds on every client after every step."},
    [US_RULES_EVENTUALLY] = {"rules-eventually", US_EVENTUALLY,
                             .sentence = "Each `eventually` rule holds on every awake client once "
                                         "the run has settled."},
    [US_RULES_POSSIBLE] = {"rules-possible", US_EVENTUALLY,
                           .sentence = "Once the run has settled, the players can still bring "
                                       "about each `possible` rule.",
                           .experiment = us_experiment_with_goals, .occasion = US_AFTER_A_MISHAP,
                           .bearing = US_BIT(US_LEAVE_ORDER), .share = 15},
};

uint32_t us_action_count(const UsModel *model) {
    return US_MODEL_ACTION(model->action_count);
}

const UsAction *us_action(const UsModel *model, uint32_t id) {
    return id < US_PLATFORM_ACTION_COUNT ? &us_platform_actions[id]
                                         : &model->actions[id - US_PLATFORM_ACTION_COUNT];
}

const UsAction *const *us_list_actions(UsArena *arena, const UsModel *model) {
    const uint32_t count = us_action_count(model);
    const UsAction **actions = (const UsAction **)us_alloc_raw(arena, count * sizeof(UsAction *));
    for (uint32_t id = 0; id < count; id++) {
        actions[id] = us_action(model, id);
    }
    return actions;
}

uint32_t us_setting_count(const UsModel *model) {
    return US_PLATFORM_SETTING_COUNT + model->setting_count;
}

const UsSetting *us_setting(const UsModel *model, uint32_t id) {
    return id < US_PLATFORM_SETTING_COUNT ? &us_platform_settings[id]
                                          : &model->settings[id - US_PLATFORM_SETTING_COUNT];
}

uint32_t us_observable_count(const UsModel *model) {
    return model->observable_count + US_PLATFORM_OBSERVABLE_COUNT;
}

const UsObservable *us_observable(const UsModel *model, uint32_t id) {
    return id < model->observable_count ? &model->observables[id]
                                        : &us_platform_observables[id - model->observable_count];
}

uint32_t us_property_count(const UsModel *model) {
    return model->property_count + US_CORE_PROPERTY_COUNT;
}

const UsProperty *us_property(const UsModel *model, uint32_t id) {
    return id < model->property_count ? &model->properties[id]
                                      : &core_properties[id - model->property_count];
}

static const UsRuling *find_ruling(const UsModel *model, const UsConfig *config, uint32_t id) {
    return id < model->property_count && us_runs_variant(model, config)
               ? &model->variant->rulings[id]
               : NULL;
}

UsProperty us_property_under(const UsModel *model, const UsConfig *config, uint32_t id) {
    UsProperty property = *us_property(model, id);
    const UsRuling *ruling = find_ruling(model, config, id);
    if (ruling != NULL) {
        property.cause = ruling->cause;
        property.known_under = ruling->known_under;
        property.mended_by = 0;
    }
    return property;
}

const char *us_cannot_apply(const UsModel *model, const UsConfig *config, uint32_t id) {
    const UsRuling *ruling = find_ruling(model, config, id);
    return ruling != NULL ? ruling->cannot_apply : NULL;
}

UsConfig us_default_config(const UsModel *model) {
    assert(us_setting_count(model) <= US_SETTINGS_MAX);
    UsConfig config = {0};
    for (uint32_t i = 0; i < us_setting_count(model); i++) {
        config.settings[i] = us_setting(model, i)->standard;
    }
    return config;
}

const UsLayout *us_layout(const UsModel *model, const UsConfig *config, UsArena *arena) {
    const UsLayout *layout =
        model->lay_out != NULL
            ? model->lay_out(model, config->settings + US_PLATFORM_SETTING_COUNT, arena)
            : model->layout;
    return model->mutate_layout != NULL ? model->mutate_layout(layout, config->mutant, arena)
                                        : layout;
}

uint32_t us_param_count(const UsParam *params) {
    uint32_t count = 0;
    while (count < US_ARGS_MAX && params[count].type != US_PARAM_END) {
        count++;
    }
    return count;
}

uint32_t us_word_count(const char *const *words) {
    uint32_t count = 0;
    while (words != NULL && words[count] != NULL) {
        count++;
    }
    return count;
}

UsArg us_sample_arg(const UsModel *model, UsArena *arena, const UsParam *param, uint32_t index) {
    UsArg arg = {.given = true, .text = param->words[index]};
    UsError error;
    const bool sample_is_valid = param->read == NULL || param->read(model, arena, &arg, &error);
    assert(sample_is_valid);
    (void)sample_is_valid;
    return arg;
}
