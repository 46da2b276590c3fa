// What makes one witness simpler than another.
#include "fuzz/shrink/shrinker.h"

#include <math.h>

// A whole second comes first, so that in a witness only the gaps that matter are short.
const UsTime us_round_times[] = {
    1000 * US_MS, 0,           100 * US_MS, 50 * US_MS, 200 * US_MS,  500 * US_MS,  2000 * US_MS,
    10 * US_MS,   300 * US_MS, 150 * US_MS, 20 * US_MS, 3000 * US_MS, 5000 * US_MS, 4000 * US_MS,
    80 * US_MS,   30 * US_MS};
const uint32_t us_round_time_count = US_COUNT(us_round_times);

static uint64_t digit_roughness(uint64_t number) {
    while (number != 0 && number % 10 == 0) {
        number /= 10;
    }
    uint64_t digits = 0;
    for (; number != 0; number /= 10) {
        digits++;
    }
    return digits;
}

static uint64_t time_roughness(UsTime time) {
    for (uint32_t i = 0; i < us_round_time_count; i++) {
        if (us_round_times[i] == time) {
            return i;
        }
    }
    return us_round_time_count * digit_roughness((uint64_t)time);
}

static uint64_t sample_rank(const UsParam *param, const char *text) {
    uint32_t rank = 0;
    while (rank < us_word_count(param->words) && !us_same(param->words[rank], text)) {
        rank++;
    }
    return rank;
}

static uint64_t arg_cost(const UsParam *param, const UsArg *arg) {
    switch (param->type) {
    case US_PARAM_CHOICE: return (uint64_t)arg->number;
    case US_PARAM_INT: return (uint64_t)(arg->number < 0 ? 1 - arg->number : arg->number);
    case US_PARAM_FLOAT:
        return arg->real == 0 ? 0 : arg->real == 1 ? 1 : arg->real == truncf(arg->real) ? 2 : 3;
    case US_PARAM_DURATION: return time_roughness(arg->number);
    case US_PARAM_TEXT:
    case US_PARAM_LITERAL: return sample_rank(param, arg->text);
    default: return 0;
    }
}

// An earlier row in a table is taken to be the plainer action.
static uint64_t act_cost(const UsModel *model, const UsAct *act) {
    const UsParam *params = us_action(model, act->action)->params;
    const UsAct *nested = us_nested_act(model, act);
    uint64_t cost = 64 * (uint64_t)act->action + (nested != NULL ? act_cost(model, nested) : 0);
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        cost +=
            act->args[i].given ? 1 + arg_cost(&params[i], &act->args[i]) * (US_ARGS_MAX - i) : 0;
    }
    return cost;
}

static void add_act_cost(Cost *cost, const UsModel *model, const UsAct *act) {
    cost->parts[COST_ACTS] += act_cost(model, act);
    cost->parts[COST_ORDER] += cost->parts[COST_ACTS]; // So the earlier ones count more often.
}

static void add_header_cost(Cost *cost, const UsScenario *scenario) {
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        cost->parts[COST_ASSUMPTIONS] += scenario->config.assumed[id] != 0;
    }
    for (uint32_t id = 0; id < us_setting_count(scenario->model); id++) {
        const UsSetting *setting = us_setting(scenario->model, id);
        const int64_t value = scenario->config.settings[id];
        if (value != setting->standard) {
            // Jitter explains nothing to a reader, so any other setting is better.
            cost->parts[COST_SETTINGS] += id == US_JITTER ? US_SETTINGS_MAX : 1;
            cost->parts[COST_ROUGHNESS] += setting->type == US_SETTING_DURATION
                                               ? time_roughness(value)
                                               : digit_roughness((uint64_t)value);
        }
    }
    for (uint32_t i = 0; i < scenario->startup.count; i++) {
        add_act_cost(cost, scenario->model, &scenario->startup.items[i]);
    }
}

Cost us_cost_of(const UsScenario *scenario) {
    const UsLines *lines = &scenario->lines;
    Cost cost = {.parts = {[COST_LINES] = 2 * (uint64_t)lines->count + scenario->startup.count +
                                          scenario->rules.count,
                           [COST_PLAYERS] = scenario->names.count}};
    add_header_cost(&cost, scenario);
    for (uint32_t i = 0; i < lines->count; i++) {
        const UsTime gap = us_gap_before(scenario, i);
        add_act_cost(&cost, scenario->model, &lines->items[i].act);
        cost.parts[COST_ROUGHNESS] +=
            i == 0 ? (gap != 0) + (gap != 0) * time_roughness(gap) : time_roughness(gap);
        cost.parts[COST_CASTING] += (uint64_t)lines->items[i].player << (i < 16 ? 32 - 2 * i : 0);
    }
    return cost;
}

bool us_costs_less(const Cost *a, const Cost *b) {
    for (uint32_t part = 0; part < COST_PART_COUNT; part++) {
        if (a->parts[part] != b->parts[part]) {
            return a->parts[part] < b->parts[part];
        }
    }
    return false;
}
