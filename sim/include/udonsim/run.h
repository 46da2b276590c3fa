// The one runner. A run is a pure function of its scenario: it reads no clock, environment or
// generator, and keeps everything in the arena that it is given.
//
// One step takes the earliest entry from the queue, and among equals the one scheduled first. A
// frame comes after the other entries of its instant, and scenario lines after that, in order.
#ifndef UDONSIM_RUN_H
#define UDONSIM_RUN_H

#include <udonsim/scenario.h>

typedef struct UsWatcher {
    // `client` is that of the observation's player, or null.
    void (*observe)(void *context, const UsJudge *judge, UsClient *client,
                    const UsObservation *seen);
    void *context;
} UsWatcher;

typedef struct UsRunOptions {
    bool is_draft; // Skip an action that cannot happen, rather than fail.
    bool ignores_expects;
    bool explains;            // Put violations into words.
    const UsWatcher *watcher; // May be null.
} UsRunOptions;

typedef struct UsUnmet {
    uint32_t line_number;
    const char *text;
} UsUnmet;

typedef struct UsOutcome {
    // The lines that happened, each with its player named. Running it gives the same outcome.
    UsScenario scenario;
    uint64_t digest;
    uint64_t events;
    uint32_t actions;
    UsTime duration;
    const uint32_t *checks; // By property.
    const uint32_t *probes;
    UsViolations violations;
    UsNotes notes;
    UsStrings stand_ins; // The calls that got one.
    bool is_abandoned;   // See us_abandon_runs(). Nothing else in the outcome may then be used.
    US_LIST(UsUnmet) unmet;
} UsOutcome;

// Fails only on a line that cannot happen, so never on a draft.
bool us_run(UsArena *arena, const UsScenario *scenario, UsRunOptions options, UsOutcome *outcome,
            UsError *error);
UsOutcome us_run_draft(UsArena *arena, const UsScenario *draft);

typedef enum UsStanding {
    US_STANDING_VIOLATED,
    US_STANDING_KNOWN,
    US_STANDING_CONDITIONAL,
    US_STANDING_WARNING
} UsStanding;

// How much it matters that a run under `config` broke the property, taking the assumptions at their
// word. Those in `pinned` are the user's own, and make nothing conditional.
UsStanding us_standing(const UsModel *model, const UsConfig *config, uint32_t property,
                       UsSet pinned);
// The assumptions on which that standing rests; empty if it rests on none.
UsSet us_excuses(const UsModel *model, const UsConfig *config, uint32_t property, UsSet pinned);
// The standing once an excuse has been put to the test, by running again without it.
UsStanding us_tested_standing(UsArena *arena, const UsScenario *scenario,
                              const UsViolation *violation, UsSet pinned);

// Owners, synced fields and whatever the model shows, as they stand on the client.
UsStateRows us_client_snapshot(UsClient *client);

#endif
