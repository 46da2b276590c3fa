#include "model/process/behaviour.h"
#include "model/process/checks/checks.h"
#include "model/process/hardened/hardened.h"
#include "model/process/vocabulary.h"

static const UsObject object = {"process", .behaviour_count = 1};
static const UsPlacement placements[] = {{.script = &process_script},
                                         {.script = &process_hardened_script}};
static const UsLayout layouts[] = {{&object, 1, &placements[0], .behaviour_count = 1},
                                   {&object, 1, &placements[1], .behaviour_count = 1}};

static const UsLayout *lay_out(const UsModel *model, const int64_t *settings, UsArena *arena) {
    (void)model;
    (void)arena;
    return &layouts[settings[PROCESS_HARDENED] != 0];
}

static const UsSetting settings[] = {
    [PROCESS_TAKEOVER_FIX] = {"takeover-fix", US_SETTING_SWITCH, .max = 1,
                              .about =
                                  "Release the latch on losing a run, and take over on a packet"},
    [PROCESS_HARDENED] = {"hardened", US_SETTING_CHOICE, .words = process_design_words,
                          .about =
                              "on: run a design with every cure. without-CURE: the same, less one"},
};

static const UsMutant mutants[] = {
    [NO_RUN_CHECK - 1] = {"no-run-check", "End requests ignore the run number",
                          GENERATION_REJECTION},
    [RUN_CHECK_AT_LEAST - 1] = {"run-check-at-least",
                                "End requests accept a number above the run's",
                                GENERATION_REJECTION},
    [NO_OWNER_CHECK - 1] = {"no-owner-check", "End requests do not check for ownership",
                            GENERATION_REJECTION},
    [CLEANUP_ALWAYS - 1] = {"cleanup-always", "Cleanup runs even after a restart", CLEANUP_SKIP},
    [CLEANUP_NEVER - 1] = {"cleanup-never", "The cleanup hook is left out", CLEANUP_SKIP},
    [NO_LATCH - 1] = {"no-latch", "A takeover ignores the latch", SINGLE_TAKEOVER},
    [LATCH_KEPT_BY_CLEANUP - 1] = {"latch-kept-by-cleanup", "Cleanup leaves the latch set",
                                   TAKEOVER_HAPPENS},
    [TAKEOVER_ON_LEFT_ONLY - 1] = {"takeover-on-left-only", "OnOwnershipTransferred does nothing",
                                   TAKEOVER_HAPPENS},
    [TAKEOVER_ON_TRANSFER_ONLY - 1] = {"takeover-on-transfer-only", "OnPlayerLeft does nothing",
                                       TAKEOVER_HAPPENS},
    [NO_SUSPENSION_CLAIM - 1] = {"no-suspension-claim", "Nobody claims from a sleeper",
                                 SUSPENSION_CLAIM},
    [NO_TICK_DEADLINE - 1] = {"no-tick-deadline", "A tick is accepted before its deadline",
                              SINGLE_LOOP},
    [EX_OWNER_TICKS - 1] = {"ex-owner-ticks", "A tick does not check for ownership", LOOP_STOPS},
    [NO_HEARTBEAT - 1] = {"no-heartbeat", "Ticks never request serialization", HEARTBEAT},
    [NO_RESTART_ON_PACKET - 1] = {"no-restart-on-packet", "A packet never starts the loop",
                                  UPDATE_CADENCE},
};

const UsModel process_model = {
    .name = "process",
    .about = "TsVRC's Process: a run that one owner drives and another takes over",
    .lay_out = lay_out,
    .actions = process_actions,
    .action_count = PROCESS_ACTION_COUNT,
    .observables = process_observables,
    .observable_count = PROCESS_OBSERVABLE_COUNT,
    .settings = settings,
    .setting_count = US_COUNT(settings),
    .properties = process_properties,
    .property_count = PROCESS_PROPERTY_COUNT,
    .mutants = mutants,
    .mutant_count = US_COUNT(mutants),
    .checker = {.begin = process_begin_checks},
    .observers = process_observers,
    .checker_ignores_assumptions = true,
    .small_acts = process_small_acts,
    .hash_checker = process_hash_checks,
    .variant = &process_hardened,
    .idle_assumptions = US_BIT(US_THEFT_SILENT),
};
