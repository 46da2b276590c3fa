// What any world is held to.
#include "model/udon/experiments/experiments.h"
#include "model/udon/tables/tables.h"

const UsProperty world_properties[WORLD_PROPERTY_COUNT] = {
    [WORLD_NO_HALT] = {"no-halt", US_ALWAYS, .sentence = "No behaviour halts.", .headline = 1,
                       .is_doubted_when_idle = true},
    [WORLD_FIELDS_AGREE] = {"fields-agree", US_EVENTUALLY,
                            .sentence = "All awake players end up with the same synced variables "
                                        "on each behaviour.",
                            .headline = 2},
    [WORLD_SENDS_SUCCEED] = {"sends-succeed", US_ALWAYS,
                             .sentence = "No send fails for its size or a null array, and every "
                                         "network event names a method that can take it."},
    [WORLD_ONLY_OWNER_PUBLISHES] = {"only-owner-publishes", US_ALWAYS,
                                    .sentence = "Whoever calls RequestSerialization believes that "
                                                "they own the object.",
                                    .is_warning = true},
    [WORLD_RACES_ARE_ORDERLY] = {"races-are-orderly", US_EVENTUALLY,
                                 .sentence = "When two players act at the same moment, it ends as "
                                             "it would have had one of them gone first.",
                                 .experiment = experiment_with_race, .occasion = US_AFTER_A_RACE,
                                 .share = 11},
    [WORLD_CAN_GO_ON] = {"can-go-on", US_EVENTUALLY,
                         .sentence = "After a player leaves, the others can still play on.",
                         .experiment = experiment_with_departure, .occasion = US_AFTER_A_DEPARTURE,
                         .bearing = US_BIT(US_LEAVE_ORDER), .share = 8},
    [WORLD_JOINERS_SEE_THE_SAME] =
        {"joiners-see-the-same", US_EVENTUALLY,
         .sentence = "A late joiner sees what the others see, and undoes nothing by joining.",
         .experiment = experiment_with_joiners,
         .bearing = US_BIT(US_LOADING_EVENTS_DROPPED) | US_BIT(US_SNAPSHOT_ORDER_REVERSED) |
                    US_BIT(US_EARLY_PACKET),
         .share = 4},
    [WORLD_NO_DEPARTED_PLAYER] =
        {"no-departed-player", US_EVENTUALLY,
         .sentence = "No synced variable still holds the id or name of a player who has left.",
         .is_warning = true, .experiment = experiment_with_leftovers,
         .occasion = US_AFTER_A_DEPARTURE, .bearing = US_BIT(US_LEAVE_ORDER), .share = 1},
    [WORLD_TRAFFIC_SCALES] = {"traffic-scales", US_EVENTUALLY,
                              .sentence = "The sends that a join costs do not grow with the crowd.",
                              .is_warning = true, .experiment = experiment_with_crowd, .share = 1}};
