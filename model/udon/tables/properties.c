// What any world is held to.
#include "model/udon/experiments/experiments.h"
#include "model/udon/tables/tables.h"

const UsProperty world_properties[WORLD_PROPERTY_COUNT] = {
    [WORLD_NO_HALT] = {"no-halt", US_ALWAYS, .sentence = "No behaviour halts.", .headline = 1,
                       .is_doubted_when_idle = true,
                       .advice =
                           "See what the scenario leaves null, empty or out of range by then. "
                           "Often a player has left, or a joiner runs the code before the synced "
                           "variables arrive. Test for that first, as with Utilities.IsValid."},
    [WORLD_FIELDS_AGREE] =
        {"fields-agree", US_EVENTUALLY,
         .sentence = "All awake players end up with the same synced variables "
                     "on each behaviour.",
         .headline = 2,
         .advice = "Find each write of the variable. The writer must own the object first "
                   "(Networking.SetOwner), and call RequestSerialization afterwards. Other players "
                   "should only read it, in Update and OnDeserialization too."},
    [WORLD_SENDS_SUCCEED] =
        {"sends-succeed", US_ALWAYS,
         .sentence = "No send fails for its size or a null array, and every "
                     "network event names a method that can take it.",
         .advice = "Give every synced array a value before the first send, even an empty one, and "
                   "keep a packet within VRChat's limit. A network event needs a public method "
                   "whose name has no leading underscore, or [NetworkCallable]."},
    [WORLD_ONLY_OWNER_PUBLISHES] =
        {"only-owner-publishes", US_ALWAYS,
         .sentence = "Whoever calls RequestSerialization believes that "
                     "they own the object.",
         .is_warning = true,
         .advice = "RequestSerialization does nothing for anyone else. Call Networking.SetOwner "
                   "first if this player's change should count, or else test Networking.IsOwner."},
    [WORLD_RACES_ARE_ORDERLY] =
        {"races-are-orderly", US_EVENTUALLY,
         .sentence = "When two players act at the same moment, it ends as "
                     "it would have had one of them gone first.",
         .experiment = experiment_with_race, .occasion = US_AFTER_A_RACE, .share = 11,
         .advice = "Both players took ownership and wrote from their own old copy. Let one player "
                   "decide: send the owner a network event that asks for the change, and have only "
                   "the owner check it, write it and send it."},
    [WORLD_CAN_GO_ON] =
        {"can-go-on", US_EVENTUALLY,
         .sentence = "After a player leaves, the others can still play on.",
         .experiment = experiment_with_departure, .occasion = US_AFTER_A_DEPARTURE,
         .bearing = US_BIT(US_LEAVE_ORDER), .share = 8,
         .advice = "Something waits for the player who left: their turn, seat or lock, or a timer "
                   "that ran only for them. Have the owner release or restart it a moment after "
                   "OnPlayerLeft, when the object is sure to have its new owner."},
    [WORLD_JOINERS_SEE_THE_SAME] =
        {"joiners-see-the-same", US_EVENTUALLY,
         .sentence = "A late joiner sees what the others see, and undoes nothing by joining.",
         .experiment = experiment_with_joiners,
         .bearing = US_BIT(US_LOADING_EVENTS_DROPPED) | US_BIT(US_SNAPSHOT_ORDER_REVERSED) |
                    US_BIT(US_EARLY_PACKET),
         .share = 4,
         .advice = "A joiner gets synced variables, but no earlier network event. Keep what should "
                   "be seen in a synced variable, show it in OnDeserialization, and do not reset "
                   "it in Start or OnPlayerJoined."},
    [WORLD_NO_DEPARTED_PLAYER] =
        {"no-departed-player", US_EVENTUALLY,
         .sentence = "No synced variable still holds the id or name of a player who has left.",
         .is_warning = true, .experiment = experiment_with_leftovers,
         .occasion = US_AFTER_A_DEPARTURE, .bearing = US_BIT(US_LEAVE_ORDER), .share = 1,
         .advice = "If it marks a seat, a turn or a lock, have the owner clear it a moment after "
                   "OnPlayerLeft. A record, such as the last winner, may stay."},
    [WORLD_TRAFFIC_SCALES] = {"traffic-scales", US_EVENTUALLY,
                              .sentence = "The sends that a join costs do not grow with the crowd.",
                              .is_warning = true, .experiment = experiment_with_crowd, .share = 1,
                              .advice =
                                  "OnPlayerJoined runs for everyone, and for the joiner once for "
                                  "each player there. Send from it only on the owner, or not at "
                                  "all: VRChat gives a joiner the synced variables by itself."}};
