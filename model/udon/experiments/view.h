// A view is what one client shows, or what several share, copied out of a side play so that it can
// be compared with another. Unsynced variables are never part of one.
//
// It is a list of facets in order of key. What no script has touched has no facet, so each facet
// also has its first value, which stands in for it in a view that lacks it.
#ifndef MODEL_UDON_EXPERIMENTS_VIEW_H
#define MODEL_UDON_EXPERIMENTS_VIEW_H

#include "model/udon/experiments/experiments.h"

// Nobody sees two centimetres, or a fiftieth of a colour.
#define UNSEEN_MAX 0.02

typedef enum FacetKind {
    FACET_SYNCED,
    FACET_PLAYER_DATA,
    FACET_ACTIVE, // From here on they are what a player sees.
    FACET_COPIES, // How many have been instantiated.
    FACET_PROPERTY,
    FACET_POSE
} FacetKind;

typedef struct Facet {
    uint64_t key;
    FacetKind kind;
    const char *name;
    uint32_t object;    // Whose it is. These three may be UNITY_NONE.
    uint32_t under;     // It counts only while this object is shown.
    uint32_t behaviour; // The world's: the one that has it, or that wrote it.
    UsValue value;
    UsValue first;
    uint32_t address; // But for a synced variable: where that behaviour wrote it.
    bool has_first;
    bool is_unknown; // It rests on a stand-in or a halt, or the clients differ on it.
} Facet;

typedef struct View {
    US_LIST(Facet) facets;
    const bool *is_shown; // By the scene's object; null in a view of synced variables.
} View;

typedef struct Difference {
    const Facet *facet; // From either view; one that names a behaviour, if either does.
    UsValue left;
    UsValue right;
} Difference;

typedef US_LIST(Difference) Differences;

// `index` is of a behaviour, an object or a component.
static inline uint64_t facet_key(FacetKind kind, uint32_t index, uint64_t detail) {
    return (uint64_t)kind << 60 | (uint64_t)index << 32 | (uint32_t)detail;
}

// These two are of a synced variable.
static inline uint32_t facet_field(const Facet *facet) {
    return (uint32_t)facet->key;
}

static inline uint32_t facet_placement(const World *world, const Facet *facet) {
    return world->components.items[world->behaviours.items[facet->behaviour].component].placement;
}

static inline bool is_visible(const Facet *facet) {
    return facet->kind >= FACET_ACTIVE;
}

// view.c

// Every synced variable, as the awake players from `first` up to `end` have it.
View view_synced(UsExperiment *experiment, uint32_t first, uint32_t end);
const Facet *view_find(const View *view, uint64_t key); // Null if it has none.
// It leaves out what either view does not know or does not show.
Differences view_compare(UsArena *arena, const View *left, const View *right);
// How many behaviours have halted, over all awake players.
uint32_t view_count_halts(const UsExperiment *experiment);
// By group: whether a networked behaviour has. What then goes wrong there is that halt's doing.
const bool *view_halted_groups(UsExperiment *experiment);

// sight.c

// What the client shows, and its player's own PlayerData. Empty for a null client.
View view_sight(UsArena *arena, UsClient *client);

// wording.c

// A difference in words: `what` is, as in "score[2] of Table", and its value on each side.
typedef struct Wording {
    const char *what;
    const char *left;
    const char *right;
} Wording;

Wording word_difference(UsArena *arena, const World *world, const Difference *difference);
const char *word_value(UsArena *arena, UsValue value);
const char *word_duration(UsArena *arena, UsTime duration);
// Whether a name such as lastSaveTime or LAST_SAVE_TIME has one of the words, which end with null.
bool has_word(const char *name, const char *const *words);
// Ties the violation to the synced variable, or to the line that wrote anything else.
void point_at(UsExperiment *experiment, const Facet *facet, UsViolation *violation);
void point_at_code(UsExperiment *experiment, Writer writer, const char *remark,
                   UsViolation *violation);

#endif
