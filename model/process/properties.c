// What a Process is held to. checks/ has the exact conditions.
#include "model/process/properties.h"

#include "model/process/process.h"

const UsProperty process_properties[PROCESS_PROPERTY_COUNT] = {
    [GENERATION_REJECTION] =
        {"generation-rejection", US_ALWAYS,
         .sentence = "A stop or complete request ends a run only on its owner and only if it "
                     "carries that run's number; any other request just logs one warning.",
         .headline = 1},
    [SINGLE_TAKEOVER] = {"single-takeover", US_ALWAYS,
                         .sentence = "While a client stays the owner of a run, it takes over at "
                                     "most once, and not at all if it started the run.",
                         .headline = 2},
    [CLEANUP_SKIP] = {"cleanup-skip", US_ALWAYS,
                      .sentence = "Cleanup follows a stop or completion exactly once, unless the "
                                  "hook started a new run; then it is skipped.",
                      .headline = 5},
    [TAKEOVER_HAPPENS] = {"takeover-happens", US_ALWAYS,
                          .sentence = "A client that has been out of charge for a while takes over "
                                      "when a callback finds it the owner of a run."},
    [START_REQUEST] = {"start-request", US_ALWAYS,
                       .sentence = "A start request begins a run on an idle owner; anywhere else "
                                   "it just logs one warning."},
    [WRONG_STATE_WARNS] =
        {"wrong-state-warns", US_ALWAYS,
         .sentence = "Starting during a run, or ending while idle, just logs one warning."},
    [OWNER_ACTS_AT_ONCE] =
        {"owner-acts-at-once", US_ALWAYS,
         .sentence = "On the owner, start, stop and complete run their hook inside the call."},
    [NON_OWNER_ONLY_ASKS] =
        {"non-owner-only-asks", US_ALWAYS,
         .sentence =
             "On anyone else, they send the matching request to the owner and do nothing more."},
    [RUN_NUMBER_STEP] =
        {"run-number-step", US_ALWAYS,
         .sentence =
             "Each start adds one to the run number, and only a packet changes it otherwise."},
    [STATE_STEPS] = {"state-steps", US_ALWAYS,
                     .sentence = "Packets aside, the running and update flags change only at a "
                                 "start, an end or a cleanup."},
    [CHANGES_ARE_SENT] =
        {"changes-are-sent", US_ALWAYS,
         .sentence =
             "A call that starts or ends a run requests serialization after its last hook."},
    [PACKETS_ARE_WHOLE] = {"packets-are-whole", US_ALWAYS,
                           .sentence = "A packet never shows a run half started or half cleaned "
                                       "up, unless an end hook forces it out."},
    [STATE_TRAVELS] = {"state-travels", US_ALWAYS,
                       .sentence = "A client that applies a packet has its sender's running flag, "
                                   "run number and update flag."},
    [OWNER_ONLY_HOOKS] = {"owner-only-hooks", US_ALWAYS,
                          .sentence = "Start, end, takeover and update hooks begin only on an "
                                      "owner; the last two only during a run."},
    [UPDATES_FROM_TIMER] = {"updates-from-timer", US_ALWAYS,
                            .sentence = "Only a tick runs the update hook."},
    [SINGLE_LOOP] = {"single-loop", US_ALWAYS,
                     .sentence = "An owner's updates in one run are at least 0.5s apart."},
    [UPDATE_CADENCE] = {"update-cadence", US_ALWAYS,
                        .sentence = "An awake owner whose run wants updates gets one every 0.5s, "
                                    "unless a tick fired early."},
    [HEARTBEAT] = {"heartbeat", US_ALWAYS,
                   .sentence = "An awake owner of a run requests serialization every 5s, and its "
                               "ticks do so no more often."},
    [LOOP_STOPS] = {"loop-stops", US_ALWAYS,
                    .sentence = "A tick does nothing more once its client no longer owns a run."},
    [LEFTOVER_TICK] = {"leftover-tick", US_ALWAYS,
                       .sentence = "A tick left over from a finished run just logs one warning, "
                                   "and no tick warns during a run."},
    [SUSPENSION_CLAIM] = {"suspension-claim", US_ALWAYS,
                          .sentence = "A client claims the object by itself exactly when it sees "
                                      "the owner of a run being suspended."},

    [EVERY_HANDOFF_TAKES_OVER] =
        {"every-handoff-takes-over", US_ALWAYS,
         .sentence = "Whoever becomes the owner during a run gets the takeover hook.",
         .cause = "The latch that limits takeovers is released only by a tick or a cleanup, and "
                  "the object can come back before either.",
         .mended_by = US_BIT(PROCESS_TAKEOVER_FIX), .headline = 4},
    [TAKEOVER_BEFORE_UPDATE] = {"takeover-before-update", US_ALWAYS,
                                .sentence =
                                    "An owner gets no update before its start or takeover hook.",
                                .cause =
                                    "When ownership arrives ahead of the packet that starts the "
                                    "run, the packet starts the loop and no takeover hook runs.",
                                .mended_by = US_BIT(PROCESS_TAKEOVER_FIX)},
    [ONE_HEIR] = {"one-heir", US_ALWAYS,
                  .sentence = "One handoff runs the takeover hook on one client.",
                  .cause = "Every client claims from a suspended owner, and each sees its own "
                           "claim succeed at once.",
                  .headline = 3,
                  .contrast =
                      "single-takeover counts on one client, and one-heir over all of them: two "
                      "clients that each take over once keep the first and break the second."},
    [RUN_ENDS_ONCE] = {"run-ends-once", US_ALWAYS,
                       .sentence = "A run is stopped or completed only once.",
                       .cause = "The packet that ends a run can be lost with its owner, or "
                                "overtaken by a claim, so another owner ends the run again."},
    [STOP_HITS_ITS_RUN] = {"stop-hits-its-run", US_ALWAYS,
                           .sentence = "A stop or complete ends only the run that its caller saw.",
                           .cause = "Two owners can each give a run the same number, and the "
                                    "number is all that a request carries."},
    [NO_REVIVAL] = {"no-revival", US_ALWAYS,
                    .sentence = "A run that a client has ended never comes back to it.",
                    .cause = "A former owner can end its own copy of a run while the new owner "
                             "carries on and sends it again."},
    [CLEANUP_ONCE] = {"cleanup-once", US_ALWAYS, .sentence = "Cleanup never runs twice in a row.",
                      .cause = "The skip asks only whether a run is active, so it misses one that "
                               "began and ended inside the end hook."},
    [CLEANUP_ON_OWNER] = {"cleanup-on-owner", US_ALWAYS,
                          .sentence = "Cleanup runs only on the owner.",
                          .cause = "Ownership is not looked at again after the end hook, which may "
                                   "have given the object away."},
    [HEARTBEAT_ACROSS_HANDOFFS] = {"heartbeat-across-handoffs", US_ALWAYS,
                                   .sentence = "While everyone sees a run and its owner is awake, "
                                               "its state is sent at least every 6s.",
                                   .cause =
                                       "A takeover sends nothing, and begins the 5s wait afresh."},
    [NO_UNWANTED_START] =
        {"no-unwanted-start", US_ALWAYS,
         .sentence = "A start request begins no run once another has begun since it was made.",
         .cause = "A start request carries no run number, and can arrive after the run that it "
                  "asked for is over."},
    [RUN_NUMBER_NEVER_FALLS] =
        {"run-number-never-falls", US_ALWAYS, .sentence = "A packet never lowers the run number.",
         .cause = "A new owner counts on from its own copy, which may be out of date."},
    [START_IS_SERVED] =
        {"start-is-served", US_EVENTUALLY,
         .sentence = "If a player asks for a start and stays, some awake owner gets a run going.",
         .cause = "A request is never retried, and nobody replaces a suspended owner while the "
                  "process is idle."},
    [STOP_IS_SERVED] = {"stop-is-served", US_EVENTUALLY,
                        .sentence = "If a player asks for a run to end and stays, it ends.",
                        .cause = "A request is never retried, so one that reaches a sleeping, "
                                 "departed or former owner is lost."},
    [RUN_IS_DRIVEN] =
        {"run-is-driven", US_EVENTUALLY,
         .sentence = "If anyone sees a run, an awake owner is ticking it.",
         .cause = "Clients claim only at the moment of a suspension, so a run that passes to a "
                  "sleeper is never claimed; a tick that fires early also ends the loop."},
    [CLIENTS_AGREE] = {"clients-agree", US_EVENTUALLY,
                       .sentence = "All awake clients end up with the same run.",
                       .cause = "Nothing is sent again while idle, so a change that was never "
                                "sent, or was missed, stays."},

    [STALE_STOP_ARRIVES] =
        {"stale-stop-arrives", US_SOMETIMES,
         .sentence = "A stop or complete made in one run reaches the owner during a later one."},
    [REQUEST_AT_NON_OWNER] =
        {"request-at-non-owner", US_SOMETIMES,
         .sentence = "A request reaches a client that no longer believes it is the owner."},
    [REQUEST_WAITS_IN_QUEUE] = {"request-waits-in-queue", US_SOMETIMES,
                                .sentence = "A request is held back by its rate limit."},
    [BOTH_CALLBACKS_SEE_HANDOFF] =
        {"both-callbacks-see-handoff", US_SOMETIMES,
         .sentence =
             "OnOwnershipTransferred and OnPlayerLeft both find a client the new owner of a run."},
    [RIVAL_CLAIMS] = {"rival-claims", US_SOMETIMES,
                      .sentence = "Two clients claim the object after one suspension."},
    [TWO_OWNERS_RUN] = {"two-owners-run", US_SOMETIMES,
                        .sentence = "Two awake clients each believe that they own a run."},
    [RESTART_IN_END_HOOK] = {"restart-in-end-hook", US_SOMETIMES,
                             .sentence = "A stop or completion hook starts a new run."},
    [UPDATE_ENDS_RUN] = {"update-ends-run", US_SOMETIMES,
                         .sentence = "An update hook ends its run, or gives it away."},
    [PACKET_RESTARTS_LOOP] = {"packet-restarts-loop", US_SOMETIMES,
                              .sentence = "A packet starts the tick loop on an owner."},
    [SECOND_TICK_CHAIN] = {"second-tick-chain", US_SOMETIMES,
                           .sentence =
                               "A tick from an earlier loop fires during a run, and is dropped."},
    [SLEEPER_WAKES_IN_STINT] = {"sleeper-wakes-in-stint", US_SOMETIMES,
                                .sentence = "A client wakes still believing that it owns a run."},
};
