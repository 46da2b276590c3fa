// A model's actions and observables are tables. The same rows drive the parser, the printer, the
// generator, the shrinker and `list`.
#ifndef UDONSIM_VOCABULARY_H
#define UDONSIM_VOCABULARY_H

#include <udonsim/config.h>
#include <udonsim/error.h>
#include <udonsim/random.h>
#include <udonsim/script.h>

typedef struct UsModel UsModel;

enum {
    US_ARGS_MAX = 4
};

typedef enum UsParamType {
    US_PARAM_END,      // Marks the end of a list.
    US_PARAM_FLAG,     // The parameter's own name, or nothing: `given`.
    US_PARAM_CHOICE,   // One of `words`: its index in `number`.
    US_PARAM_INT,      // 32 bits, in `number`.
    US_PARAM_FLOAT,    // Finite, in `real`.
    US_PARAM_DURATION, // In `number`.
    US_PARAM_PLAYER,   // The seat in `number`.
    US_PARAM_OBJECT,   // The index in the layout in `number`, and the name in `text`.
    US_PARAM_TEXT,     // A word or a quoted string, in `text`.
    US_PARAM_LITERAL,  // A word exactly as typed, quotes and all, in `text`.
    US_PARAM_ACTION    // The rest of the line, one of the model's actions: a UsAct in `data`.
} UsParamType;

typedef struct UsArg {
    int64_t number;
    float real;
    bool given; // False for an optional argument that was left out.
    const char *text;
    const void *data;
} UsArg;

typedef struct UsParam {
    const char *name; // As shown in usage: KEY.
    UsParamType type;
    bool optional;
    const char *keyword; // A word that introduces the argument: `heir PLAYER`.
    // Ends with null. For a text or literal: the samples that a search draws, simplest first.
    const char *const *words;
    int64_t drawn_min; // What a search draws for a number or a duration.
    int64_t drawn_max;
    // Refuses a bad text, literal or object. For the first two it may fill in `number` and `data`.
    // May be null.
    bool (*read)(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error);
} UsParam;

// An action with its arguments.
typedef struct UsAct {
    uint32_t action; // See us_action().
    UsArg args[US_ARGS_MAX];
} UsAct;

// What a model draws from when its parameters alone do not say enough.
typedef struct UsDraw {
    const UsModel *model;
    const UsConfig *config;
    UsArena *arena;
    UsRandom *random;
    uint64_t focus; // The same throughout a scenario: derive from it what to concentrate on.
} UsDraw;

// Who can act, beside a player who is present and awake.
typedef enum UsActor {
    US_BY_AWAKE = 1,
    US_BY_SLEEPER = 2,
    US_BY_JOINER = 4, // Has asked to join, and has not run Start yet.
    US_BY_ABSENT = 8,
} UsActor;

typedef struct UsAction {
    const char *name;
    UsParam params[US_ARGS_MAX];
    void (*perform)(UsClient *client, const UsArg *args);
    // Why it cannot happen now, or null if it can. Must change nothing. May itself be null.
    const char *(*obstacle)(UsClient *client, const UsArg *args);
    const char *about;

    uint32_t weight;  // How often a search draws it, against the model's others; 0 for never.
    bool essential;   // In every seed's subset of actions.
    const char *next; // The name of an action with which the same player tends to go on.
    // Replaces the drawing of arguments by their parameters; false if there is nothing to draw.
    bool (*draw)(const UsDraw *draw, UsArg *args);

    uint32_t actors; // UsActor bits; 0 means US_BY_AWAKE. For the platform's actions.
    UsSet needs;     // Assumptions without which it cannot happen.
} UsAction;

typedef enum UsActionId {
    US_JOIN,
    US_LEAVE,
    US_CRASH,
    US_SUSPEND,
    US_WAKE,
    US_LAG,
    US_MISS,
    US_SLIP,
    US_WAIT,
    US_PLATFORM_ACTION_COUNT
} UsActionId;

// The first argument of `lag`.
typedef enum UsLagKind {
    US_LAG_UP,
    US_LAG_DOWN,
    US_LAG_PACKETS,
    US_LAG_EVENTS,
    US_LAG_KIND_COUNT
} UsLagKind;

// The number of the action in that row of a model's table.
#define US_MODEL_ACTION(row) (US_PLATFORM_ACTION_COUNT + (uint32_t)(row))

typedef struct UsObservable {
    const char *name;
    UsParam params[US_ARGS_MAX];
    UsParam value;                                        // What it may be compared with.
    UsValue (*read)(UsClient *client, const UsArg *args); // Must run no script code.
    // Replaces the usual test of `=` and `!=`. May be null.
    bool (*equals)(UsArena *arena, UsValue actual, const UsArg *expected);
    const char *about;
    // True if the model has lost track of it, so that no rule may judge it. May be null.
    bool (*is_unknown)(UsClient *client, const UsArg *args);
    // Refuses arguments that do not go together. May be null.
    bool (*accepts)(const UsModel *model, const UsArg *args, UsError *error);
    // For one whose `value` is a text: the `type` and `is_array` of what it reads with arguments
    // that it accepts, or US_NOTHING if only a run can tell. May be null.
    UsValue (*type_of)(const UsModel *model, const UsArg *args);
} UsObservable;

extern const char *const us_bool_words[]; // false, true.

#define US_BOOL_VALUE                                                                              \
    { "BOOL", US_PARAM_CHOICE, .words = us_bool_words }
#define US_INT_VALUE                                                                               \
    { "N", .type = US_PARAM_INT }

uint32_t us_param_count(const UsParam *params);
uint32_t us_word_count(const char *const *words);
// Performs one of the model's actions from inside a script, unless an obstacle is in the way.
void us_perform(UsClient *client, const UsAct *act);
// One of a text or literal parameter's samples, as if a user had typed it.
UsArg us_sample_arg(const UsModel *model, UsArena *arena, const UsParam *param, uint32_t index);

#endif
