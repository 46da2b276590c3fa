// Scenario to text. Only what differs from the defaults is written.
#include "sim/scenario/phrases.h"

#include <udonsim/file.h>
#include <udonsim/words.h>

#include <inttypes.h>

enum {
    TIME_COLUMN_WIDTH = 7
};

const char *const us_rule_words[] = {"agree", "always", "eventually", "possible", NULL};

static void add_arg(UsText *text, const UsModel *model, const char *const *names,
                    const UsParam *param, const UsArg *arg) {
    switch (param->type) {
    case US_PARAM_END: break;
    case US_PARAM_FLAG: us_text_add(text, param->name); break;
    case US_PARAM_CHOICE: us_text_add(text, param->words[arg->number]); break;
    case US_PARAM_INT: us_text_format(text, "%" PRId64, arg->number); break;
    case US_PARAM_FLOAT: us_text_add_float(text, arg->real); break;
    case US_PARAM_DURATION: us_text_add_duration(text, arg->number); break;
    case US_PARAM_PLAYER: us_text_add_word(text, names[arg->number]); break;
    case US_PARAM_OBJECT:
    case US_PARAM_TEXT: us_text_add_word(text, arg->text); break;
    case US_PARAM_LITERAL: us_text_add(text, arg->text); break;
    case US_PARAM_ACTION: us_text_add_act(text, model, names, arg->data); break;
    }
}

void us_text_add_args(UsText *text, const UsModel *model, const char *const *names,
                      const UsParam *params, const UsArg *args) {
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        if (args[i].given) {
            us_text_add_char(text, ' ');
            if (params[i].keyword != NULL) {
                us_text_format(text, "%s ", params[i].keyword);
            }
            add_arg(text, model, names, &params[i], &args[i]);
        }
    }
}

void us_text_add_act(UsText *text, const UsModel *model, const char *const *names,
                     const UsAct *act) {
    const UsAction *action = us_action(model, act->action);
    us_text_add(text, action->name);
    us_text_add_args(text, model, names, action->params, act->args);
}

void us_text_add_usage(UsText *text, const UsParam *params) {
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        const UsParam *param = &params[i];
        const bool optional = param->optional || param->type == US_PARAM_FLAG;
        us_text_format(text, "%s%s", i > 0 ? " " : "", optional ? "[" : "");
        if (param->keyword != NULL) {
            us_text_format(text, "%s ", param->keyword);
        }
        for (uint32_t j = 0; param->type == US_PARAM_CHOICE && param->words[j] != NULL; j++) {
            us_text_format(text, "%s%s", j > 0 ? "|" : "", param->words[j]);
        }
        us_text_format(text, "%s%s", param->type == US_PARAM_CHOICE ? "" : param->name,
                       optional ? "]" : "");
    }
}

static void add_cast(UsText *text, const UsScenario *scenario, const char *folder) {
    const UsModel *model = scenario->model;
    us_text_format(text, "udonsim %d\nmodel %s\n", US_SCENARIO_FORMAT, model->name);
    if (model->source_path != NULL) {
        us_text_add(text, "scene ");
        us_text_add_quoted(text, us_path_relative(text->arena, folder, model->source_path));
        us_text_add_char(text, '\n');
    }
    if (scenario->config.mutant != 0) {
        us_text_format(text, "mutant %s\n", model->mutants[scenario->config.mutant - 1].name);
    }
    us_text_add(text, "players");
    for (uint32_t i = 0; i < scenario->present_count; i++) {
        const char *name = scenario->names.items[i];
        us_text_add_char(text, ' ');
        (us_ends_with(name, ",") ? us_text_add_quoted : us_text_add_word)(text, name);
    }
    us_text_add_char(text, '\n');
}

static void add_conditions(UsText *text, const UsScenario *scenario) {
    const UsConfig *config = &scenario->config;
    for (uint32_t i = 0; i < us_setting_count(scenario->model); i++) {
        const UsSetting *setting = us_setting(scenario->model, i);
        if (config->settings[i] != setting->standard) {
            us_text_format(text, "set %s ", setting->name);
            us_text_add_setting(text, setting, config->settings[i]);
            us_text_add_char(text, '\n');
        }
    }
    for (uint32_t i = 0; i < US_ASSUMPTION_COUNT; i++) {
        if (config->assumed[i] != 0) {
            us_text_format(text, "assume %s %s\n", us_assumptions[i].name,
                           us_assumptions[i].values[config->assumed[i]]);
        }
    }
}

const char *us_print_rule(UsArena *arena, const UsCondition *rule) {
    return us_format(arena, "%s %s", us_rule_words[rule->kind], rule->text);
}

static void add_header_phrases(UsText *text, const UsScenario *scenario) {
    for (uint32_t i = 0; i < scenario->startup.count; i++) {
        us_text_add(text, "startup ");
        us_text_add_act(text, scenario->model, scenario->names.items, &scenario->startup.items[i]);
        us_text_add_char(text, '\n');
    }
    for (uint32_t i = 0; i < scenario->rules.count; i++) {
        us_text_format(text, "%s\n", us_print_rule(text->arena, &scenario->rules.items[i]));
    }
    for (uint32_t i = 0; i < scenario->finds.count; i++) {
        us_text_format(text, "finds %s\n",
                       us_property(scenario->model, scenario->finds.items[i])->name);
    }
    if (scenario->about != NULL && scenario->finds.count > 0) {
        us_text_add(text, "about ");
        us_text_add_quoted(text, scenario->about);
        us_text_add_char(text, '\n');
    }
}

static void add_line(UsText *text, const UsScenario *scenario, const UsLine *line) {
    const size_t start = text->length;
    us_text_add_seconds(text, line->time);
    do {
        us_text_add_char(text, ' ');
    } while (text->length < start + TIME_COLUMN_WIDTH);
    us_text_add(text, line->expect != NULL ? "expect " : "");
    us_text_add_word(text, scenario->names.items[line->player]);
    us_text_add_char(text, ' ');
    if (line->expect != NULL) {
        us_text_add(text, line->expect->text);
    } else {
        us_text_add_act(text, scenario->model, scenario->names.items, &line->act);
    }
    us_text_add_char(text, '\n');
}

const char *us_print_scenario(UsArena *arena, const UsScenario *scenario, const char *folder) {
    UsText text = {.arena = arena};
    add_cast(&text, scenario, folder);
    add_conditions(&text, scenario);
    add_header_phrases(&text, scenario);
    us_text_add(&text, scenario->lines.count > 0 ? "\n" : "");
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        add_line(&text, scenario, &scenario->lines.items[i]);
    }
    return text.chars;
}

uint32_t us_count_actions(const UsScenario *scenario) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        count += scenario->lines.items[i].expect == NULL;
    }
    return count;
}

bool us_lacks_rules_for(const UsScenario *scenario, uint32_t property) {
    for (uint32_t i = 0; i < scenario->rules.count; i++) {
        if (us_rule_property(scenario->model, scenario->rules.items[i].kind) == property) {
            return false;
        }
    }
    return property >= us_core_property(scenario->model, US_RULES_AGREE);
}

bool us_is_named_by_finds(const UsScenario *scenario, uint32_t property) {
    for (uint32_t i = 0; i < scenario->finds.count; i++) {
        if (scenario->finds.items[i] == property) {
            return true;
        }
    }
    return false;
}
