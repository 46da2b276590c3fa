#include <udonsim/config.h>

#include <string.h>

#define HOUR (3600 * US_SECOND)

const UsSetting us_platform_settings[US_PLATFORM_SETTING_COUNT] = {
    [US_LATENCY] = {"latency", US_SETTING_DURATION, 50 * US_MS, 0, HOUR, 5 * US_MS, 400 * US_MS,
                    .about = "One way, between a client and the server"},
    [US_JITTER] = {"jitter", US_SETTING_DURATION, 0, 0, HOUR, 0, 300 * US_MS,
                   .about = "The most that a message takes beyond the latency"},
    [US_JITTER_SEED] = {"jitter-seed", US_SETTING_SEED, 0, 0, 0, 0, 9999,
                        .about = "Decides each message's jitter"},
    [US_FRAME] = {"frame", US_SETTING_DURATION, 10 * US_MS, US_MS, 500 * US_MS, 7 * US_MS,
                  33 * US_MS,
                  .about = "The period of Update, and the shortest delay of a delayed event"},
    [US_SYNC_DELAY] = {"sync-delay", US_SETTING_DURATION, 20 * US_MS, 0, HOUR, 0, 250 * US_MS,
                       .about = "From the first RequestSerialization to the send"},
    [US_ACK_DELAY] = {"ack-delay", US_SETTING_DURATION, 0, 0, HOUR, 0, 3 * US_SECOND,
                      .about = "How long an owner takes to answer a request for its object"},
    [US_RESTORE_DELAY] = {"restore-delay", US_SETTING_DURATION, 500 * US_MS, 0, HOUR, 0, 0,
                          .about = "From a player's Start to its OnPlayerRestored"},
    [US_CONTINUOUS_PERIOD] = {"continuous-period", US_SETTING_DURATION, 100 * US_MS, 0, HOUR, 0, 0,
                              .about =
                                  "The shortest gap between two sends of a continuous behaviour"},
    [US_SETTLE] = {"settle", US_SETTING_DURATION, 15 * US_SECOND, 0, HOUR, 0, 0,
                   .about = "Quiet time before the `eventually` properties are judged"},
    [US_IDLE_FRAME] = {"idle-frame", US_SETTING_DURATION, 0, 0, US_IDLE_FRAME_MAX, 0, 0,
                       .about = "The period to which frames slow down while nobody acts"},
};

const UsAssumption us_assumptions[US_ASSUMPTION_COUNT] = {
    [US_SET_OWNER_CONFIRMED] = {"set-owner",
                                {"immediate", "confirmed"},
                                "When the caller of SetOwner sees the change",
                                {"SetOwner changes nothing locally until the server confirms it."}},
    [US_EARLY_WRITE_DROPPED] = {"early-write",
                                {"held", "dropped"},
                                "A send that falls due while its sender's claim is open",
                                {"Data due to go out before a claim is confirmed is thrown away."}},
    [US_FIRST_CLAIM_WINS] = {"claim-race",
                             {"last-wins", "first-wins"},
                             "Which of two overlapping claims gets the object",
                             {"A claim made against an outdated owner is refused."}},
    [US_SLEEPER_CLAIM_WAITS] = {"sleeper-claim",
                                {"granted", "waits"},
                                "A claim on a suspended player's object",
                                {"A claim on a sleeper's object waits until it wakes or leaves."}},
    [US_LATE_PACKET_APPLIED] = {"late-packet",
                                {"ignored", "applied"},
                                "A packet that reaches an owner with unsent data",
                                {"The old owner's last packet overwrites the new owner's data."}},
    [US_LANES_SEPARATE] = {"lanes",
                           {"shared", "separate"},
                           "Whether packets and other messages keep one order",
                           {"Synced fields can overtake other messages, or fall behind them."}},
    [US_LEAVE_ORDER] = {"leave-order",
                        {"transfer-first", "left-first", "left-only"},
                        "The callbacks when an owner leaves",
                        {"OnPlayerLeft runs before the leaver's objects change hands.",
                         "A leaver's objects change hands with no OnOwnershipTransferred."}},
    [US_SLEEPING_HEIR_ALLOWED] = {"sleeping-heir",
                                  {"never", "allowed"},
                                  "Whether a suspended player can be made master",
                                  {"A sleeper can become master while others are awake."}},
    [US_SLEEPER_EVENTS_DROPPED] = {"sleeper-events",
                                   {"replayed", "dropped"},
                                   "Network events that reach a suspended client",
                                   {"Network events sent to a sleeper are lost."}},
    [US_WAKE_TIMERS_FIRST] = {"wake-order",
                              {"backlog-first", "timers-first"},
                              "What a waking client does first",
                              {"A waking client runs its overdue timers before it catches up."}},
    [US_OWNER_TARGET_SENDER] = {"owner-target",
                                {"server", "sender"},
                                "Whose idea of the owner routes an event sent to Owner",
                                {"An event for Owner goes to whom its sender took for the owner."}},
    [US_UNSENT_SNAPSHOT_SENT] = {"unsent-snapshot",
                                 {"none", "sent"},
                                 "What a joiner gets of a behaviour that was never serialized",
                                 {"A joiner is sent fields that their owner never serialized."}},
    [US_TIMER_CLOCK_DRIFTING] = {"timer-clock",
                                 {"exact", "drifting"},
                                 "Whether a delayed event can fire early; allows `slip`",
                                 {"A delayed event can fire up to a frame early."}},
    [US_PACKET_LOSS_POSSIBLE] = {"packet-loss",
                                 {"never", "possible"},
                                 "Whether a client can miss a packet; allows `miss`",
                                 {"A client can miss a packet of synced fields."}},
    [US_THEFT_SILENT] = {"theft",
                         {"releases", "silent"},
                         "The callbacks when a pickup in use is stolen",
                         {"A player robbed of a pickup in use gets no OnPickupUseUp."}},
    [US_SNAPSHOT_ORDER_REVERSED] =
        {"snapshot-order",
         {"scene", "reversed"},
         "The order in which a joiner gets the behaviours' fields",
         {"A joiner gets the behaviours' synced fields in another order than the scene's."}},
    [US_JOIN_SNAPSHOT_LOST] =
        {"join-snapshot",
         {"arrives", "lost"},
         "Whether a joiner gets the latest fields of manual behaviours",
         {"A joiner misses the manual fields sent before they came, and must ask for them."}},
    [US_LOADING_EVENTS_DROPPED] =
        {"loading-events",
         {"kept", "dropped"},
         "Network events for a joiner who is still loading",
         {"Network events sent to a joiner who is still loading are lost."}},
    [US_HANDOVER_OVERLAPPING] =
        {"handover",
         {"orderly", "overlapping"},
         "Whether an old owner's packets all come before the new owner's",
         {"The old owner's last packets can reach onlookers after the new owner's."}},
    [US_INACTIVE_SEND_WAITS] = {"inactive-send",
                                {"sent", "waits"},
                                "A send that falls due on an inactive object",
                                {"An inactive object sends no synced fields."}},
    [US_EARLY_PACKET] =
        {"early-packet",
         {"merged", "overwrites", "unannounced"},
         "A packet for a behaviour that has not started",
         {"A packet kept until Start overwrites what scripts have written since it came.",
          "A packet that comes before Start is written at once, with no OnDeserialization."}},
    [US_EXIT_PLAYER_NULL] = {"exit-player",
                             {"valid", "null"},
                             "The local player during a leaver's last callbacks",
                             {"Networking.LocalPlayer is null while the local player leaves."}},
};

bool us_same_config(const UsConfig *a, const UsConfig *b) {
    return a->mutant == b->mutant && memcmp(a->settings, b->settings, sizeof a->settings) == 0 &&
           memcmp(a->assumed, b->assumed, sizeof a->assumed) == 0;
}

UsSet us_assumed_set(const UsConfig *config) {
    UsSet set = 0;
    for (uint32_t i = 0; i < US_ASSUMPTION_COUNT; i++) {
        set |= config->assumed[i] != 0 ? US_BIT(i) : 0;
    }
    return set;
}

void us_drop_assumptions(UsConfig *config, UsSet dropped) {
    for (uint32_t i = 0; i < US_ASSUMPTION_COUNT; i++) {
        if ((dropped & US_BIT(i)) != 0) {
            config->assumed[i] = 0;
        }
    }
}
