#include "sim/scenario/conditions.h"

#include "sim/scenario/comparand.h"

#include <udonsim/words.h>

enum {
    ELEMENTS_SHOWN = 8
};

static const UsObservable *observable_of(const UsClient *client, const UsCondition *condition) {
    return us_observable(client->sim->judge.model, condition->observable);
}

static UsValue observe(UsClient *client, const UsCondition *condition) {
    return observable_of(client, condition)->read(client, condition->args);
}

static bool is_unknown(UsClient *client, const UsCondition *condition) {
    const UsObservable *observable = observable_of(client, condition);
    return observable->is_unknown != NULL && observable->is_unknown(client, condition->args);
}

// As a scenario would have it, but with no quotes around a string.
static const char *spell(UsArena *arena, UsValue value, uint32_t elements_max) {
    if (value.type >= US_STRING && !value.is_array && value.text != NULL) {
        return value.text;
    }
    UsText text = {.arena = arena};
    us_text_add_value(&text, value, elements_max);
    return text.chars;
}

static bool equals(UsClient *client, const UsCondition *condition, UsValue actual) {
    const UsObservable *observable = observable_of(client, condition);
    UsArena *arena = client->sim->arena;
    const char *expected = condition->value.text;
    if (observable->equals != NULL) {
        return observable->equals(arena, actual, &condition->value);
    }
    if (us_is_number(actual)) {
        return us_order_of(actual, expected) == ORDER_EQUAL;
    }
    if (actual.type == US_BOOL && !actual.is_array) {
        return us_same_word(us_bool_words[actual.integer != 0], expected);
    }
    return us_same_spelling(actual, spell(arena, actual, UINT32_MAX), expected);
}

static bool holds(UsClient *client, const UsCondition *condition, UsValue actual) {
    if (condition->comparison <= US_UNEQUAL) {
        return equals(client, condition, actual) == (condition->comparison == US_EQUAL);
    }
    const Order order = us_order_of(actual, condition->value.text);
    switch (condition->comparison) {
    case US_LESS: return order == ORDER_LESS;
    case US_AT_MOST: return order == ORDER_LESS || order == ORDER_EQUAL;
    case US_GREATER: return order == ORDER_GREATER;
    default: return order == ORDER_GREATER || order == ORDER_EQUAL;
    }
}

// On one line, whatever the value holds.
static const char *show(UsClient *client, const UsCondition *condition, UsValue value) {
    const char *spelled = spell(client->sim->arena, value, ELEMENTS_SHOWN);
    if (value.type < US_STRING || value.is_array ||
        observable_of(client, condition)->value.type == US_PARAM_LITERAL) {
        return spelled;
    }
    UsText text = {.arena = client->sim->arena};
    us_text_add_word(&text, spelled);
    return text.chars;
}

bool us_judge_expect(UsClient *client, const UsCondition *condition, const char **report) {
    const UsValue actual = observe(client, condition);
    const bool met = holds(client, condition, actual);
    *report = met ? condition->text
                  : us_format(client->sim->arena, "%s, but it is %s", condition->text,
                              show(client, condition, actual));
    return met;
}

void us_check_always_rules(UsClient *client) {
    UsJudge *judge = &client->sim->judge;
    const UsRules *rules = &client->sim->scenario->rules;
    const uint32_t property = us_core_property(judge->model, US_RULES_ALWAYS);
    for (uint32_t i = 0; is_started(client) && i < rules->count; i++) {
        const UsCondition *rule = &rules->items[i];
        if (rule->comparison == US_SAME_ON_ALL || is_unknown(client, rule)) {
            continue;
        }
        const UsValue actual = observe(client, rule);
        judge->checks[property]++;
        judge->rule_checks[i]++;
        if (!holds(client, rule, actual)) {
            us_violate(judge, property, rule->text, "The rule is %s, but for %s it is %s.",
                       rule->text, us_name(judge, client->player), show(client, rule, actual));
        }
    }
}

static const char *list_views(Sim *sim, const UsCondition *rule) {
    UsText text = {.arena = sim->arena};
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        UsClient *client = sim->seats[seat].client;
        if (client->presence == US_BY_AWAKE) {
            us_text_format(&text, "%s%s has %s", text.length > 0 ? ", " : "",
                           sim->judge.names[seat], show(client, rule, observe(client, rule)));
        }
    }
    return us_text_string(&text);
}

static void check_agreement(Sim *sim, const UsCondition *rule) {
    const uint32_t property = us_core_property(sim->judge.model, US_RULES_AGREE);
    UsValue first = {0};
    uint32_t viewers = 0;
    bool agreed = true;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        UsClient *client = sim->seats[seat].client;
        if (client->presence == US_BY_AWAKE && !is_unknown(client, rule)) {
            const UsValue view = observe(client, rule);
            first = viewers++ == 0 ? view : first;
            agreed &= us_value_equal(first, view);
        }
    }
    sim->judge.checks[property] += viewers > 1;
    sim->judge.rule_checks[rule - sim->scenario->rules.items] += viewers > 1;
    if (!agreed) {
        us_violate(&sim->judge, property, rule->text, "Everyone should agree on %s, but %s.",
                   rule->text, list_views(sim, rule));
    }
}

void us_check_agree_rules(Sim *sim) {
    const UsRules *rules = &sim->scenario->rules;
    for (uint32_t i = 0; i < rules->count; i++) {
        if (rules->items[i].comparison == US_SAME_ON_ALL) {
            check_agreement(sim, &rules->items[i]);
        }
    }
}
