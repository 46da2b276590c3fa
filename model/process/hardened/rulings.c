// What the hardened Process is not held to. It must keep every property that is not listed.
#include "model/process/hardened/hardened.h"
#include "model/process/properties.h"

const char *const process_design_words[] = {[PROCESS_ORIGINAL] = "off",
                                            [PROCESS_ALL_CURES] = "on",
                                            [WITHOUT_COMMIT] = "without-commit",
                                            [WITHOUT_ROLL_CALL] = "without-roll-call",
                                            [WITHOUT_HEIR] = "without-heir",
                                            [WITHOUT_RETRY] = "without-retry",
                                            [WITHOUT_ASKED_AT] = "without-asked-at",
                                            [WITHOUT_ASKED_HANDOFF] = "without-asked-handoff",
                                            [WITHOUT_QUEUED_END] = "without-queued-end",
                                            [WITHOUT_LATCH_RELEASE] = "without-latch-release",
                                            [WITHOUT_TAKEOVER_SEND] = "without-takeover-send",
                                            [WITHOUT_IDLE_REPEAT] = "without-idle-repeat",
                                            [WITHOUT_TICK_RETRY] = "without-tick-retry",
                                            NULL};

#define ONLY_WISHES "a call only makes a wish, which the owner grants as its next packet leaves"
#define ONE_CLAIMS                                                                                 \
    "only the awake player with the lowest id claims from a sleeper, after a roll call, and with " \
    "or without a run"
#define STALE_OWNER                                                                                \
    "A player who missed the last packet, or has yet to get it, can become the owner and go on "   \
    "from an old copy."
#define STALE (US_BIT(US_PACKET_LOSS_POSSIBLE) | US_BIT(US_LANES_SEPARATE))
#define NO_OWNER "Nobody can get the object while its owner sleeps."
#define WAITS US_BIT(US_SLEEPER_CLAIM_WAITS)

static const UsRuling rulings[PROCESS_PROPERTY_COUNT] = {
    [OWNER_ACTS_AT_ONCE] = {.cannot_apply = ONLY_WISHES},
    [NON_OWNER_ONLY_ASKS] = {.cannot_apply = ONLY_WISHES},
    [SUSPENSION_CLAIM] = {.cannot_apply = ONE_CLAIMS},
    [UPDATE_ENDS_RUN] = {.cannot_apply = ONLY_WISHES},

    [ONE_HEIR] = {.cause = "The run can pass to a player who is asleep, such as the master, and an "
                           "awake one must claim it. On waking, the sleeper reads that it became "
                           "the owner, and is owed the hook too."},
    [HEARTBEAT_ACROSS_HANDOFFS] = {.cause =
                                       "While a handoff is on its way, neither player takes itself "
                                       "for the owner. With enough lag, that lasts over 6s."},
    [RUN_ENDS_ONCE] = {STALE_OWNER, .known_under = STALE},
    [STOP_HITS_ITS_RUN] = {STALE_OWNER, .known_under = STALE},
    [NO_REVIVAL] = {STALE_OWNER, .known_under = STALE},
    [NO_UNWANTED_START] = {STALE_OWNER, .known_under = STALE},
    [RUN_NUMBER_NEVER_FALLS] =
        {STALE_OWNER " A joiner's unsent snapshot can also be followed by an older packet.",
         .known_under = STALE | US_BIT(US_UNSENT_SNAPSHOT_SENT)},
    [START_IS_SERVED] = {NO_OWNER, .known_under = WAITS},
    [STOP_IS_SERVED] = {NO_OWNER
                        " Or an owner with an old copy brings back a run that was stopped.",
                        .known_under = WAITS | STALE},
    [RUN_IS_DRIVEN] = {NO_OWNER, .known_under = WAITS},
    [CLIENTS_AGREE] = {NO_OWNER " So a missed packet is not repeated.", .known_under = WAITS},
};

const UsVariant process_hardened = {PROCESS_HARDENED, rulings, US_BIT(US_THEFT_SILENT)};
