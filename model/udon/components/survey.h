// What a player could do in a scene, found once, and how a search chooses among it.
#ifndef MODEL_UDON_COMPONENTS_SURVEY_H
#define MODEL_UDON_COMPONENTS_SURVEY_H

#include "model/udon/link/world.h"

typedef enum TargetKind {
    TARGET_INTERACT,
    TARGET_CLICK,
    TARGET_INPUT,
    TARGET_GRAB,
    TARGET_ENTER,
    TARGET_KIND_COUNT
} TargetKind;

typedef struct Target {
    TargetKind kind;
    uint32_t object;
    uint32_t component; // The control, for a click or an input.
    uint32_t group;     // Targets whose scripts refer to each other share one.
    uint32_t opener;    // The group that refers to an inactive object above it; else its own.
} Target;

typedef US_LIST(const Target *) Targets;

typedef struct Group {
    Targets targets[TARGET_KIND_COUNT];
    bool is_networked;
} Group;

typedef struct Survey {
    Targets targets[TARGET_KIND_COUNT];
    Targets everything;
    Targets leads;        // Those that can reach something networked.
    Targets hidden_leads; // Those of them that another group must first show.
    Group *groups;        // By object.
    uint32_t station_count;
} Survey;

// Null if `only`, which may itself be null, names no object.
const Survey *survey_world(const World *world, const UsStrings *only, UsError *error);
// Mostly one of a few that the draw's focus picks. Null if the scene has none of that kind.
const Target *survey_draw(const Survey *survey, const UsDraw *draw, TargetKind kind);

#endif
