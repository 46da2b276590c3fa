// What a player could act on in a scene, found once, and how a search chooses among it. Objects
// whose scripts or saved calls refer to each other form a group, and a seed concentrates on one
// group.
#ifndef MODEL_UDON_COMPONENTS_TARGETS_H
#define MODEL_UDON_COMPONENTS_TARGETS_H

#include "model/udon/components/components.h"

typedef struct Target {
    ActionId action;
    uint32_t object;
    uint32_t component; // The control, for a click or an input.
    uint32_t group;
    uint32_t opener; // The group that refers to an inactive object above it; else its own.
} Target;

typedef US_LIST(const Target *) TargetList;

typedef struct Group {
    TargetList by_action[TARGETED_ACTION_COUNT];
    bool is_networked;
} Group;

typedef struct Targets {
    TargetList by_action[TARGETED_ACTION_COUNT];
    TargetList everything;
    TargetList unscoped;     // Those, and the targets that --only leaves out.
    TargetList leads;        // Those that can reach something networked.
    TargetList hidden_leads; // Those of them that another group must first show.
    Group *groups;           // By object, as are the rest.
    uint32_t *group_of;
    bool *is_in_scope;    // Under what --only names.
    bool *is_referred_to; // By a script or a saved call on another object.
} Targets;

// survey.c

// Null if one of `only`, which may itself be null, names no object.
const Targets *survey_world(const World *world, const UsStrings *only, UsError *error);
// For a class's offer_targets().
const World *survey_subject(const Survey *survey);
void survey_add_target(Survey *survey, ActionId action, uint32_t component);
uint32_t survey_target_count(const Survey *survey, ActionId action); // So far.
void survey_add_reference(Survey *survey, uint32_t object, UdonValue value);
bool survey_is_referred_to(const Survey *survey, uint32_t object);

// targets.c

// Writes the OBJECT of an action: mostly one of a few that the draw's focus picks. Null if the
// scene has no target for it.
const Target *targets_draw(const UsDraw *draw, ActionId action, UsArg *args);

#endif
