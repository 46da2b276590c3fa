// Whatever is made in judging a condition goes into a scratch arena that is freed straight after,
// so a rule that is judged after every step neither grows the run nor leaves anything in it.
#include "sim/scenario/conditions.h"

#include "sim/expression/expression.h"
#include "sim/platform/platform.h"
#include "sim/scenario/comparand.h"

#include <udonsim/words.h>

#include <assert.h>
#include <inttypes.h>

enum {
    ELEMENTS_SHOWN = 8,
    WORK_OF_A_STEP = 2 // A step of an expression takes about as long as so many instructions.
};

static const UsObservable *observable_of(const UsClient *client, const UsCondition *condition) {
    return us_observable(client->sim->judge.model, condition->observable);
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

static bool equals(Question question, const UsCondition *condition, UsValue actual) {
    const UsObservable *observable = observable_of(question.client, condition);
    UsArena *arena = question.scratch;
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

static bool compare(Question question, const UsCondition *condition, UsValue actual) {
    if (condition->comparison <= US_UNEQUAL) {
        return equals(question, condition, actual) == (condition->comparison == US_EQUAL);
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
static const char *show(Question question, const UsCondition *condition, UsValue value) {
    const char *spelled = spell(question.scratch, value, ELEMENTS_SHOWN);
    if (value.type < US_STRING || value.is_array ||
        (condition->expression == NULL &&
         observable_of(question.client, condition)->value.type == US_PARAM_LITERAL)) {
        return spelled;
    }
    UsText text = {.arena = question.scratch};
    us_text_add_word(&text, spelled);
    return text.chars;
}

// An expression's value, or that of a phrase's observable. An `expect` takes even an unknown one.
static Answer ask(Question question, const UsCondition *condition) {
    UsClient *client = question.client;
    if (condition->expression != NULL) {
        const Answer answer = us_evaluate(condition->expression, question);
        client->sim->judge.work += (uint64_t)WORK_OF_A_STEP * answer.steps;
        return answer;
    }
    const UsObservable *observable = observable_of(client, condition);
    if (condition->kind != US_EXPECTATION && observable->is_unknown != NULL &&
        observable->is_unknown(client, condition->args)) {
        return (Answer){.ending = ENDED_UNKNOWN};
    }
    return (Answer){.value =
                        us_read_observable(client, observable, condition->args, question.scratch)};
}

static bool holds(Question question, const UsCondition *condition, Answer answer) {
    return answer.ending == ENDED_WITH_VALUE &&
           (condition->expression != NULL ? answer.value.integer != 0
                                          : compare(question, condition, answer.value));
}

// Why it does not hold, to follow "but".
static const char *explain(Question question, const UsCondition *condition) {
    question.explains = true;
    const Answer answer = ask(question, condition);
    if (condition->expression == NULL) {
        return us_format(question.scratch, "it is %s", show(question, condition, answer.value));
    }
    assert(answer.parts != NULL);
    return us_format(question.scratch, "%s%s%s%s",
                     answer.cause != NULL ? "it cannot be worked out, because " : "it is false",
                     answer.cause != NULL ? answer.cause : "",
                     answer.parts[0] == '\0' ? ""
                     : answer.cause != NULL  ? "; "
                                             : ": ",
                     answer.parts);
}

bool us_judge_expect(UsClient *client, const UsCondition *condition, const char **report) {
    UsArena scratch = {0};
    const Question question = {client, .scratch = &scratch};
    const bool met = holds(question, condition, ask(question, condition));
    *report = met ? condition->text
                  : us_format(client->sim->arena, "%s, but %s", condition->text,
                              explain(question, condition));
    us_arena_free(&scratch);
    return met;
}

RuleState us_test_rule(UsClient *client, const UsCondition *rule, UsArena *arena,
                       const char **account) {
    UsArena scratch = {0};
    const Question question = {client, .scratch = &scratch};
    const Answer answer = ask(question, rule);
    const RuleState state = answer.ending == ENDED_UNKNOWN        ? RULE_UNKNOWN
                            : answer.ending == ENDED_OUT_OF_STEPS ? RULE_TOO_DEAR
                            : holds(question, rule, answer)       ? RULE_HOLDS
                                                                  : RULE_FAILS;
    if (account != NULL) {
        *account = state == RULE_HOLDS || state == RULE_UNKNOWN
                       ? ""
                       : us_copy_string(arena, explain(question, rule));
    }
    us_arena_free(&scratch);
    return state;
}

static uint32_t index_of(const Sim *sim, const UsCondition *rule) {
    return (uint32_t)(rule - sim->scenario->rules.items);
}

// False if the rule cannot be judged on that answer. A rule that ran out of steps might have been
// broken, so the run says that it cannot be relied on.
static bool is_usable(Sim *sim, const UsCondition *rule, Answer answer) {
    if (answer.ending == ENDED_OUT_OF_STEPS && !sim->is_rule_dropped[index_of(sim, rule)]) {
        sim->is_rule_dropped[index_of(sim, rule)] = true;
        us_note(&sim->judge,
                (UsNote){US_NOTE_UNRELIABLE, us_print_rule(sim->arena, rule),
                         .text = us_format(sim->arena,
                                           "this rule was not judged, because it is past the limit "
                                           "of %d steps",
                                           EXPRESSION_STEPS_MAX)});
    }
    return answer.ending == ENDED_WITH_VALUE || answer.ending == ENDED_BY_THROWING;
}

// Counts an occasion on which the rule was put to the test.
static void count(Sim *sim, const UsCondition *rule) {
    sim->judge.checks[us_rule_property(sim->judge.model, rule->kind)]++;
    sim->judge.rule_checks[index_of(sim, rule)]++;
}

static bool has_sleeper(const Sim *sim) {
    bool has_one = false;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        has_one |= sim->seats[seat].client->presence == US_BY_SLEEPER;
    }
    return has_one;
}

// Every sound "ask the owner" design stalls while that owner sleeps.
static const char *excuse_for(const Sim *sim, const UsCondition *rule) {
    return rule->kind == US_RULE_EVENTUALLY && has_sleeper(sim)
               ? "a player is still asleep, and the world may only be waiting for them"
               : NULL;
}

static void report_broken(Question question, const UsCondition *rule) {
    Sim *sim = question.client->sim;
    UsJudge *judge = &sim->judge;
    const UsViolation violation = {us_rule_property(judge->model, rule->kind), rule->text,
                                   .warning = excuse_for(sim, rule)};
    if (us_find_violation(&judge->violations, violation.property, rule->text) == NULL) {
        us_report(judge, violation, "The rule is %s%s, but for %s %s.",
                  rule->kind == US_RULE_ALWAYS ? "" : "that in the end ", rule->text,
                  us_name(judge, question.client->player),
                  judge->explains ? explain(question, rule) : "");
    }
}

static void check_on(UsClient *client, const UsCondition *rule) {
    UsArena scratch = {0};
    const Question question = {client, &scratch, .needs_all_awake = rule->kind != US_RULE_ALWAYS};
    const Answer answer = ask(question, rule);
    if (is_usable(client->sim, rule, answer)) {
        count(client->sim, rule);
        if (!holds(question, rule, answer)) {
            report_broken(question, rule);
        }
    }
    us_arena_free(&scratch);
}

void us_check_always_rules(UsClient *client) {
    const UsRules *rules = &client->sim->scenario->rules;
    for (uint32_t i = 0; is_started(client) && i < rules->count; i++) {
        if (rules->items[i].kind == US_RULE_ALWAYS && !client->sim->is_rule_dropped[i]) {
            check_on(client, &rules->items[i]);
        }
    }
}

// What the awake clients hold of one thing that they should agree on.
typedef struct Views {
    uint32_t count;
    bool differ;
    UsText text;
} Views;

// `subject` is the rule itself, or a copy that names one of its pattern's objects.
static Views gather_views(Sim *sim, const UsCondition *rule, const UsCondition *subject,
                          UsArena *scratch) {
    Views views = {.text.arena = scratch};
    UsValue first = {0};
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        UsClient *client = sim->seats[seat].client;
        if (client->presence != US_BY_AWAKE ||
            (rule->is_pattern && us_is_vacant(client, (uint32_t)subject->args[0].number))) {
            continue;
        }
        const Question question = {client, scratch, true, .explains = sim->judge.explains};
        const Answer answer = ask(question, subject);
        if (!is_usable(sim, rule, answer)) {
            continue;
        }
        first = views.count++ == 0 ? answer.value : first;
        views.differ |= answer.ending == ENDED_BY_THROWING || !us_value_equal(first, answer.value);
        if (question.explains) {
            us_text_format(&views.text, "%s%s has %s%s", views.count > 1 ? ", " : "",
                           sim->judge.names[seat], answer.cause != NULL ? "no value because " : "",
                           answer.cause != NULL ? answer.cause
                                                : show(question, rule, answer.value));
        }
    }
    return views;
}

static void check_agreement(Sim *sim, const UsCondition *rule) {
    UsArena scratch = {0};
    UsCondition subject = *rule;
    const char *account = NULL;
    uint32_t differing = 0;
    bool is_tested = false;
    for (uint32_t i = 0; i < (rule->is_pattern ? rule->objects.count : 1); i++) {
        subject.args[0].number = rule->is_pattern ? rule->objects.items[i] : rule->args[0].number;
        const Views views = gather_views(sim, rule, &subject, &scratch);
        is_tested |= views.count > 1;
        if (views.count > 1 && views.differ && differing++ == 0) {
            account = rule->is_pattern
                          ? us_format(&scratch, "on \"%s\" %s",
                                      sim->layout->objects[rule->objects.items[i]].name,
                                      us_text_string(&views.text))
                          : us_text_string(&views.text);
        }
    }
    if (is_tested) {
        count(sim, rule);
    }
    if (differing > 0) {
        us_violate(
            &sim->judge, us_rule_property(sim->judge.model, US_RULE_AGREE), rule->text,
            "Everyone should agree on %s, but %s.%s", rule->text, account,
            differing > 1
                ? us_format(&scratch, " They differ on %" PRIu32 " of its objects.", differing)
                : "");
    }
    us_arena_free(&scratch);
}

void us_check_settled_rules(Sim *sim) {
    const UsRules *rules = &sim->scenario->rules;
    for (uint32_t i = 0; i < rules->count; i++) {
        const UsCondition *rule = &rules->items[i];
        if (rule->kind == US_RULE_AGREE) {
            check_agreement(sim, rule);
        }
        for (uint32_t seat = 0; rule->kind == US_RULE_EVENTUALLY && seat < sim->seat_count;
             seat++) {
            if (sim->seats[seat].client->presence == US_BY_AWAKE) {
                check_on(sim->seats[seat].client, rule);
            }
        }
    }
}
