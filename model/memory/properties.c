// What a Memory is held to. checks/ has the exact conditions.
#include "model/memory/properties.h"

const UsProperty memory_properties[MEMORY_PROPERTY_COUNT] = {
    [REGISTER_ONCE] = {"register-once", US_ALWAYS,
                       .sentence =
                           "Register on a registered key, or with both flags or neither, logs one "
                           "error and leaves the key as it was; any other logs none."},
    [REGISTER_MOVES_NOTHING] = {"register-moves-nothing", US_ALWAYS,
                                .sentence = "A key just registered is absent if persistent, and as "
                                            "in the last good packet if synced."},
    [TIER_ISOLATION] = {"tier-isolation", US_ALWAYS,
                        .sentence = "A call changes only its own key, and only a key's own tier "
                                    "reaches the network or PlayerData, or is changed by them."},
    [READ_YOUR_WRITE] = {"read-your-write", US_ALWAYS,
                         .sentence = "After Set the key holds that value with that type. Set halts "
                                     "only for null on a persistent key after the restore."},
    [GET_STRING] = {"get-string", US_ALWAYS,
                    .sentence = "GetString gives a string as it is and null for a missing key, and "
                                "halts on anything else."},
    [GET_INT] = {"get-int", US_ALWAYS,
                 .sentence =
                     "GetInt gives any number cut toward zero, and halts on anything else."},
    [GET_FLOAT] =
        {"get-float", US_ALWAYS,
         .sentence = "GetFloat gives the float nearest to any number, and halts on anything else."},
    [GET_BOOL] = {"get-bool", US_ALWAYS,
                  .sentence = "GetBool gives a bool as it is, and halts on anything else."},
    [GET_DICT] = {"get-dict", US_ALWAYS,
                  .sentence = "GetDict gives a dict as it is, and halts on anything else."},
    [GET_LIST] = {"get-list", US_ALWAYS,
                  .sentence = "GetList gives a list as it is, and halts on anything else."},
    [ADD_NEVER_OVERWRITES] = {"add-never-overwrites", US_ALWAYS,
                              .sentence = "Add stores under an absent key. Otherwise it changes "
                                          "nothing, and logs one error unless the key is synced."},
    [ADD_DOES_NOT_SEND] = {"add-does-not-send", US_ALWAYS,
                           .sentence = "Add neither claims, sends nor saves."},
    [REMOVE_KEEPS_REGISTRATION] = {"remove-keeps-registration", US_ALWAYS,
                                   .sentence =
                                       "Remove and Clear take values away but not registrations or "
                                       "saved data, and warn only on removing a persistent value."},
    [WRITE_CLAIMS_OWNERSHIP] =
        {"write-claims-ownership", US_ALWAYS,
         .sentence = "A write to the synced store requests one send, after one SetOwner if the "
                     "caller is not the owner. With nothing to remove, nothing is sent."},
    [WRITE_PUBLISHES_STORE] = {"write-publishes-store", US_ALWAYS,
                               .sentence =
                                   "After a write the synced string is the JSON of the whole "
                                   "synced store, or empty, with one error, if that holds NaN."},
    [PACKET_REPLACES_STORE] = {"packet-replaces-store", US_ALWAYS,
                               .sentence = "After a good packet each synced key is as in the "
                                           "packet, with every number a double."},
    [SUBSCRIBER_READS_PACKET] =
        {"subscriber-reads-packet", US_ALWAYS,
         .sentence = "In OnSyncedChanged, every synced key already reads as the packet leaves it."},
    [CHANGE_EVENT_ONLY_FROM_NETWORK] =
        {"change-event-only-from-network", US_ALWAYS,
         .sentence = "OnSyncedChanged is raised once for each good packet, and for nothing else."},
    [BAD_JSON_KEEPS_STORE] = {"bad-json-keeps-store", US_ALWAYS,
                              .sentence = "A packet that is no JSON object changes nothing, and "
                                          "logs one error unless it is an array."},
    [NO_SAVE_BEFORE_RESTORE] =
        {"no-save-before-restore", US_ALWAYS,
         .sentence = "Before the restore, Set on a persistent key warns once and saves nothing."},
    [SET_SAVES] = {"set-saves", US_ALWAYS,
                   .sentence = "After the restore, Set on a persistent key writes PlayerData once: "
                               "the value with its type, or a list or dict as JSON text."},
    [RESTORE_BY_TYPE] = {"restore-by-type", US_ALWAYS,
                         .sentence =
                             "The local player's restore reads each saved persistent key by the "
                             "type of the value that it has then, and warns if it has none."},
    [SAME_TYPE_SAVE_SURVIVES] = {"same-type-save-survives", US_ALWAYS,
                                 .sentence = "A saved value comes back in a later visit if the key "
                                             "then holds a value of the same type."},

    [NO_LOST_WRITE] = {"no-lost-write", US_EVENTUALLY,
                       .sentence = "If only one player writes a synced key, and stays, everyone "
                                   "ends up with the value that they last set.",
                       .cause =
                           "Every Set sends the whole store, and a player ignores packets while "
                           "waiting to send. So a Set of any other key at about the same time, or "
                           "in a joiner's Start, overwrites yours with an old copy.",
                       .headline = 1},
    [INCREMENTS_ADD_UP] =
        {"increments-add-up", US_EVENTUALLY,
         .sentence = "A synced counter ends at its default plus the number of increments, if all "
                     "who made them stay.",
         .cause =
             "Set(key, GetInt(key) + 1) reads the local copy, so two players can count on from the "
             "same value. A Set of another key at that moment can undo an increment too.",
         .headline = 2},
    [STORES_AGREE] =
        {"stores-agree", US_EVENTUALLY,
         .sentence =
             "All players who registered a key as synced end up with the same value for it.",
         .cause = "Memory sends only when someone writes, and never again. A packet that is "
                  "unsent, lost or late leaves players different until the next write.",
         .known_under = US_BIT(US_SET_OWNER_CONFIRMED) | US_BIT(US_SLEEPER_CLAIM_WAITS) |
                        US_BIT(US_LANES_SEPARATE) | US_BIT(US_PACKET_LOSS_POSSIBLE) |
                        US_BIT(US_UNSENT_SNAPSHOT_SENT),
         .headline = 4},
    [LONE_WRITE_ARRIVES] =
        {"lone-write-arrives", US_EVENTUALLY,
         .sentence = "A last Set, made on an idle network by a player who stays, reaches everyone.",
         .cause = "Set takes ownership and requests a send in the same call. It never looks at "
                  "whether either worked, so it never tries again.",
         .known_under = US_BIT(US_SET_OWNER_CONFIRMED) | US_BIT(US_EARLY_WRITE_DROPPED) |
                        US_BIT(US_SLEEPER_CLAIM_WAITS) | US_BIT(US_PACKET_LOSS_POSSIBLE) |
                        US_BIT(US_FIRST_CLAIM_WINS)},
    [DEFAULT_STAYS_READABLE] =
        {"default-stays-readable", US_EVENTUALLY,
         .sentence = "A synced default added in Start, and never removed, is there whenever "
                     "OnSyncedChanged reads it.",
         .cause = "Add does not update the synced string. A joiner who is sent that empty store "
                  "loses its defaults, and GetInt in the callback then halts Memory.",
         .known_under = US_BIT(US_UNSENT_SNAPSHOT_SENT)},
    [SET_IS_PUBLISHED] =
        {"set-is-published", US_ALWAYS,
         .sentence =
             "Setting a synced key to a value that JSON can hold sends a store, not empty text.",
         .cause = "The store is encoded as one JSON text, so a NaN under any key stops every key "
                  "from being sent."},
    [SAVE_SURVIVES] =
        {"save-survives", US_ALWAYS,
         .sentence = "A persistent key that is given a default comes back with the value saved in "
                     "an earlier visit.",
         .cause = "The type is not saved: the restore goes by the type of the default, so a float "
                  "saved under an int default comes back as 0, and an early Remove or Clear leaves "
                  "no type at all. A list or dict holding NaN is saved as empty text.",
         .headline = 3},

    [WRITER_SKIPS_PACKET] = {"writer-skips-packet", US_SOMETIMES,
                             .sentence =
                                 "A player with an unsent write ignores someone else's packet."},
    [WRITE_IS_DROPPED] = {"write-is-dropped", US_SOMETIMES,
                          .sentence = "A player loses ownership with a write still unsent."},
    [PACKET_ERASES_DEFAULT] = {"packet-erases-default", US_SOMETIMES,
                               .sentence = "A packet takes away a value that was only added."},
    [FOREIGN_KEY_IS_RELAYED] =
        {"foreign-key-is-relayed", US_SOMETIMES,
         .sentence = "A write passes on a key that the writer never registered as synced."},
    [LATE_REGISTER_FINDS_VALUE] =
        {"late-register-finds-value", US_SOMETIMES,
         .sentence = "Registering a key as synced reveals a value that had already arrived."},
    [GET_INT_CUTS_DOUBLE] = {"get-int-cuts-double", US_SOMETIMES,
                             .sentence = "GetInt reads a fraction that came through JSON."},
    [WATCHER_HALTS] = {"watcher-halts", US_SOMETIMES,
                       .sentence = "A getter inside OnSyncedChanged halts Memory."},
    [ARRAY_PACKET_ARRIVES] = {"array-packet-arrives", US_SOMETIMES,
                              .sentence = "A packet holds a JSON array."},
    [UNREADABLE_PACKET_ARRIVES] = {"unreadable-packet-arrives", US_SOMETIMES,
                                   .sentence = "A packet holds text that does not parse."},
    [RESTORE_UNDOES_EARLY_SET] = {"restore-undoes-early-set", US_SOMETIMES,
                                  .sentence =
                                      "The restore overwrites a value that was set before it."},
    [CONTAINER_IS_RESTORED] = {"container-is-restored", US_SOMETIMES,
                               .sentence = "A list or dict comes back from its saved JSON text."},
};
