// A scenario is the whole input of one run. It lives in an arena and is cheap to copy by value;
// its text is the form that lasts.
#ifndef UDONSIM_SCENARIO_H
#define UDONSIM_SCENARIO_H

#include <udonsim/catalog.h>
#include <udonsim/system.h>

enum {
    US_SCENARIO_FORMAT = 1,
    US_SCENARIO_LINES_MAX = 200000,
    US_SCENARIO_BYTES_MAX = 32 * 1024 * 1024,
    US_ACTION_NESTING_MAX = 16,
    US_STARTUP_LINES_MAX = 1000,
    US_STARTUP_BYTES_MAX = 1024 * 1024
};

#define US_SCENARIO_TIME_MAX US_DAY

typedef enum UsComparison {
    US_EQUAL,
    US_UNEQUAL,
    US_LESS,
    US_AT_MOST,
    US_GREATER,
    US_AT_LEAST
} UsComparison;

// In the order of their properties, from US_RULES_AGREE on.
typedef enum UsRuleKind {
    US_RULE_AGREE,
    US_RULE_ALWAYS,
    US_RULE_EVENTUALLY,
    US_RULE_POSSIBLE,
    US_RULE_KIND_COUNT,
    US_EXPECTATION = US_RULE_KIND_COUNT // The condition of an `expect` line.
} UsRuleKind;

extern const char *const us_rule_words[]; // By kind, and ending with null.

typedef struct UsExpression UsExpression;

typedef struct UsCondition {
    UsRuleKind kind;
    const char *text;          // As it is printed, without the word for its kind.
    US_LIST(uint32_t) objects; // Those that it names, by their row in the layout.
    // If this is null, it is a phrase: an observable, and but for `agree` a comparison with a
    // value.
    const UsExpression *expression;
    uint32_t observable;
    UsArg args[US_ARGS_MAX];
    bool is_pattern; // The first argument stands for each of `objects`.
    UsComparison comparison;
    UsArg value; // Its `text` is always set.
} UsCondition;

static inline uint32_t us_rule_property(const UsModel *model, UsRuleKind kind) {
    return us_core_property(model, US_RULES_AGREE) + (uint32_t)kind;
}

// A draft may leave it to the runner to say who acts.
typedef enum UsAim {
    US_AIM_NAMED,
    US_AIM_ABLE,    // The first who can, counting on from the one named.
    US_AIM_OWNER,   // The owner of record of the object last acted on.
    US_AIM_PREVIOUS // Whoever acted last.
} UsAim;

typedef struct UsLine {
    UsTime time;
    uint32_t player; // Into the scenario's names.
    UsAim aim;
    uint32_t number;           // In its file; 0 if it has none.
    const UsCondition *expect; // Null for an action.
    UsAct act;
} UsLine;

typedef US_LIST(UsLine) UsLines;
typedef US_LIST(UsCondition) UsRules;

typedef struct UsScenario {
    const UsModel *model;
    const char *path; // For messages; null if it came from no file.
    UsConfig config;
    UsStrings names;
    uint32_t present_count; // The first so many names are present at time 0.
    UsActs startup;
    UsRules rules;
    US_LIST(uint32_t) finds;
    const char *about; // The subject that an experiment finds; null if it is not given.
    UsLines lines;
} UsScenario;

// What a command line says in place of a header.
typedef struct UsOverrides {
    UsStrings settings; // NAME=VALUE.
    UsStrings assumptions;
    bool no_assumptions;
    const char *mutant;
    const char *scene;
} UsOverrides;

typedef struct UsPinned {
    UsSet settings;
    UsSet assumptions;
} UsPinned;

bool us_apply_overrides(const UsModel *model, const UsOverrides *overrides, UsConfig *config,
                        UsPinned *pinned, UsError *error);

typedef struct UsSource {
    const char *path; // Names it in errors, and is where a relative `scene` starts from.
    const char *text;
    size_t size;
} UsSource;

// Errors read "path:line: what is wrong". `overrides` may be null. If the catalog offers a model
// that has loaded a scene already, that scene stands in for the header's.
bool us_parse_scenario(UsArena *arena, UsCatalog *catalog, UsSource source,
                       const UsOverrides *overrides, UsScenario *scenario, UsError *error);
// Adds a file of rules to the scenario's.
bool us_parse_rules(UsArena *arena, UsSource source, UsScenario *scenario, UsError *error);

// Parsing the text gives the same scenario back. `folder` is where it will be saved.
const char *us_print_scenario(UsArena *arena, const UsScenario *scenario, const char *folder);
const char *us_print_rule(UsArena *arena, const UsCondition *rule);
void us_text_add_act(UsText *text, const UsModel *model, const char *const *names,
                     const UsAct *act);
// As in `list`: [up|down] DURATION.
void us_text_add_usage(UsText *text, const UsParam *params);

bool us_names_heir(const UsAct *act); // In its first argument.
uint32_t us_count_actions(const UsScenario *scenario);
// Whether the property is one of rules, and the scenario has none of that kind.
bool us_lacks_rules_for(const UsScenario *scenario, uint32_t property);
bool us_is_named_by_finds(const UsScenario *scenario, uint32_t property);
// The first player whom an action names, but who never joins. The line is 0 for a `startup`.
bool us_find_stranger(const UsScenario *scenario, const char **name, uint32_t *line_number);

#endif
