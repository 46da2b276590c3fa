#include "sim/scenario/overrides.h"

#include <udonsim/words.h>

#include <stdio.h>
#include <string.h>

static bool claim(UsSet *assigned, uint32_t id, const char *name, UsError *error) {
    const bool is_first = (*assigned & US_BIT(id)) == 0;
    *assigned |= US_BIT(id);
    return is_first || us_fail(error, "%s is given twice", name);
}

bool us_assign_setting(const UsModel *model, Assignment assignment, UsConfig *config,
                       UsSet *assigned, UsError *error) {
    const char *names[US_SETTINGS_MAX + 1] = {0};
    for (uint32_t i = 0; i < us_setting_count(model); i++) {
        names[i] = us_setting(model, i)->name;
    }
    uint32_t id = 0;
    return us_read_choice(assignment.name, names, "setting", &id, error) &&
           claim(assigned, id, names[id], error) &&
           us_read_setting(us_setting(model, id), assignment.value, &config->settings[id], error);
}

bool us_assign_assumption(Assignment assignment, UsConfig *config, UsSet *assigned,
                          UsError *error) {
    const char *names[US_ASSUMPTION_COUNT + 1] = {0};
    for (uint32_t i = 0; i < US_ASSUMPTION_COUNT; i++) {
        names[i] = us_assumptions[i].name;
    }
    uint32_t id = 0;
    uint32_t value = 0;
    if (!us_read_choice(assignment.name, names, "assumption", &id, error) ||
        !claim(assigned, id, names[id], error) ||
        !us_read_choice(assignment.value, us_assumptions[id].values, "value", &value, error)) {
        return false;
    }
    config->assumed[id] = (uint8_t)value;
    return true;
}

bool us_assign_mutant(const UsModel *model, const char *name, UsConfig *config, UsError *error) {
    UsNearest nearest = {.typed = name};
    for (uint32_t i = 0; i < model->mutant_count; i++) {
        if (us_same_word(model->mutants[i].name, name)) {
            config->mutant = i + 1;
            return true;
        }
        us_nearest_offer(&nearest, model->mutants[i].name);
    }
    return us_fail_unknown(error, "mutant", &nearest);
}

static bool assign_all(const UsModel *model, const UsStrings *pairs, bool are_settings,
                       UsConfig *config, UsSet *assigned, UsError *error) {
    for (uint32_t i = 0; i < pairs->count; i++) {
        const char *pair = pairs->items[i];
        const size_t length = strcspn(pair, "=");
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)length, pair);
        const Assignment assignment = {name, pair + length + 1};
        const bool valid = pair[length] != '=' ? us_fail(error, "write it as NAME=VALUE")
                           : are_settings
                               ? us_assign_setting(model, assignment, config, assigned, error)
                               : us_assign_assumption(assignment, config, assigned, error);
        if (!valid) {
            return us_fail_within(error, "--%s %.200s: ", are_settings ? "set" : "assume", pair);
        }
    }
    return true;
}

bool us_apply_overrides(const UsModel *model, const UsOverrides *overrides, UsConfig *config,
                        UsPinned *pinned, UsError *error) {
    const UsSet all = overrides->no_assumptions ? US_BIT(US_ASSUMPTION_COUNT) - 1 : 0;
    *pinned = (UsPinned){0};
    us_drop_assumptions(config, all);
    const bool valid =
        assign_all(model, &overrides->settings, true, config, &pinned->settings, error) &&
        assign_all(model, &overrides->assumptions, false, config, &pinned->assumptions, error) &&
        (overrides->mutant == NULL || us_assign_mutant(model, overrides->mutant, config, error));
    pinned->assumptions |= all;
    return valid;
}
