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
    bool locates;             // See us_locate().
    bool tracks_edges;        // Of the scripts' branches.
    const UsWatcher *watcher; // May be null.
    uint32_t id_offset;       // Added to every player's id.
} UsRunOptions;

typedef struct UsUnmet {
    uint32_t line_number;
    const char *text;
} UsUnmet;

typedef struct UsOutcome {
    // The lines that happened, each with its player named. Running it gives the same outcome.
    // Their arguments, nested actions included, may point into the scenario that was run.
    UsScenario scenario;
    UsTime *entered_at; // By line: when its player had run Start, if they had.
    uint64_t digest;
    uint64_t events;
    uint64_t work; // In instructions: a measure of its cost that is the same on every machine.
    uint32_t actions;
    UsTime duration;
    UsTime assumed_since; // Until then it went as it would with no assumption; US_NEVER for always.
    const uint32_t *checks;      // By property.
    const uint32_t *rule_checks; // By rule.
    const uint32_t *probes;
    const uint64_t *edges; // See UsJudge.
    void *checker_state;   // As the run left it.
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

// Only its scenario, `entered_at`, totals, violations and stand-ins. It has no `expect` line.
UsOutcome us_copy_outcome(UsArena *arena, const UsOutcome *outcome);
// Runs the scenario again, slowly, to give its failures their places in the author's code. One that
// an experiment found is told of its variable as the run leaves that.
void us_locate(UsArena *arena, const UsScenario *scenario, UsViolation *violations, uint32_t count);

typedef enum UsStanding {
    US_STANDING_VIOLATED,
    US_STANDING_KNOWN,
    US_STANDING_CONDITIONAL,
    US_STANDING_WARNING,
    US_STANDING_DOUBTED // It may be the simulator's doing, so it fails nothing.
} UsStanding;

// How much it matters that a run under `config` broke the property, taking the failure and the
// assumptions at their word. Those in `pinned` are the user's own, and make nothing conditional.
UsStanding us_standing(const UsModel *model, const UsConfig *config, uint32_t property,
                       UsSet pinned);
// The assumptions on which that standing rests; empty if it rests on none.
UsSet us_excuses(const UsModel *model, const UsConfig *config, uint32_t property, UsSet pinned);

typedef struct UsSought {
    uint32_t property;
    const char *subject; // Null for all.
} UsSought;

// Puts a run's failures to the test, by running it again under other conditions. Each such run is
// made when first needed and then kept, so the failures of one run share them. Fill in the first
// two members. If runs are abandoned meanwhile, its answers mean nothing.
typedef struct UsInquiry {
    UsArena *arena;
    UsOutcome outcome;
    US_LIST(struct UsInquiry *) reruns; // No two have the same conditions.
    US_LIST(UsSought) sought;           // What its experiments have looked for.
    uint64_t experiment_work;           // And what they have cost.
} UsInquiry;

// The same run without these assumptions.
UsInquiry *us_rerun_without(UsInquiry *inquiry, UsSet assumptions);
// Its failure of the same property and subject, or null.
const UsViolation *us_recurrence(UsInquiry *rerun, const UsViolation *violation);
// Whether its property is doubted when idle, and it recurs with one player and no action.
bool us_recurs_when_idle(UsInquiry *inquiry, const UsViolation *violation);
// A sentence that says why the failure may be the simulator's doing; null if nothing does.
const char *us_find_doubt(UsInquiry *inquiry, const UsViolation *violation);
// Whether this failure is only a warning, though its property is none: the checker holds it
// harmless, or in an author's world it goes away when the players act at a human pace.
bool us_is_mild(UsInquiry *inquiry, const UsViolation *violation);
// Its explanation, followed for a mild one by why that is only a warning. May make further reruns.
const char *us_explain_standing(UsInquiry *inquiry, const UsViolation *violation,
                                const char *explanation);
// Whether it is a violation that no doubt, mildness, assumption or declaration accounts for.
bool us_is_unexcused(UsInquiry *inquiry, const UsViolation *violation, UsSet pinned);
UsStanding us_inquire(UsInquiry *inquiry, const UsViolation *violation, UsSet pinned);
// The same for a single failure, where only the scenario is at hand.
UsStanding us_tested_standing(UsArena *arena, const UsScenario *scenario,
                              const UsViolation *violation, UsSet pinned);

#endif
