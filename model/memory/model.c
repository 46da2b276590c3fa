// Memory's tables, and its layout in the original design or the hardened one.
#include "model/memory/behaviour.h"
#include "model/memory/checks/checks.h"
#include "model/memory/hardened/hardened.h"
#include "model/memory/vocabulary.h"

static const UsObject object = {"memory", .behaviour_count = 1};

static const UsLayout *lay_out(const UsModel *model, const int64_t *settings, UsArena *arena) {
    (void)model;
    const bool is_hardened = settings[MEMORY_HARDENED] != 0;
    const MemoryShared shared = {is_hardened ? &memory_hardened_class : &memory_original_class,
                                 US_NEW(arena, DataDict, 1)};
    const UsPlacement placement = {is_hardened ? &memory_hardened_script : &memory_script,
                                   .data = us_copy(arena, &shared, sizeof shared)};
    const UsLayout layout = {&object, 1, us_copy(arena, &placement, sizeof placement),
                             .behaviour_count = 1, .uses_player_data = true};
    return us_copy(arena, &layout, sizeof layout);
}

static const UsSetting settings[] = {
    [MEMORY_HARDENED] = {"hardened", US_SETTING_CHOICE, .words = memory_design_words,
                         .about =
                             "on: run a design with every cure. without-CURE: the same, less one"},
};

static const UsMutant mutants[] = {
    [REGISTER_AGAIN - 1] = {"register-again",
                            "A second Register logs its error but changes the tier", REGISTER_ONCE},
    [EPHEMERAL_IS_SYNCED - 1] = {"ephemeral-is-synced", "A key that is not registered is synced",
                                 TIER_ISOLATION},
    [ADD_OVERWRITES - 1] = {"add-overwrites", "Add stores over a value that is there",
                            ADD_NEVER_OVERWRITES},
    [ADD_PUBLISHES - 1] = {"add-publishes", "Add on a synced key sends the store",
                           ADD_DOES_NOT_SEND},
    [REMOVE_UNREGISTERS - 1] = {"remove-unregisters", "Remove drops the registration too",
                                REMOVE_KEEPS_REGISTRATION},
    [SET_SKIPS_CLAIM - 1] = {"set-skips-claim", "Set does not take ownership",
                             WRITE_CLAIMS_OWNERSHIP},
    [LOCAL_CHANGE_EVENT - 1] = {"local-change-event", "A local write raises OnSyncedChanged",
                                CHANGE_EVENT_ONLY_FROM_NETWORK},
    [BAD_JSON_CLEARS - 1] = {"bad-json-clears", "A packet that is no JSON object empties the store",
                             BAD_JSON_KEEPS_STORE},
    [SAVE_BEFORE_RESTORE - 1] = {"save-before-restore", "Set writes PlayerData before the restore",
                                 NO_SAVE_BEFORE_RESTORE},
    [RESTORE_AS_DOUBLE - 1] = {"restore-as-double", "The restore reads an int key as a double",
                               RESTORE_BY_TYPE},
    [GET_STRING_HALTS - 1] = {"get-string-halts", "GetString halts on a missing key", GET_STRING},
    [GET_INT_ROUNDS - 1] = {"get-int-rounds", "GetInt rounds to the nearest whole number", GET_INT},
    [GET_FLOAT_CUTS - 1] = {"get-float-cuts", "GetFloat drops a number's fraction", GET_FLOAT},
    [GET_BOOL_TAKES_NUMBERS - 1] = {"get-bool-takes-numbers",
                                    "GetBool reads a number as true unless it is 0", GET_BOOL},
    [GET_DICT_TAKES_LISTS - 1] = {"get-dict-takes-lists", "GetDict hands over a list too",
                                  GET_DICT},
    [GET_LIST_MAKES_ONE - 1] = {"get-list-makes-one",
                                "GetList gives an empty list for a missing key", GET_LIST},
    [EVENT_BEFORE_STORE - 1] = {"event-before-store",
                                "OnSyncedChanged is raised before the store is replaced",
                                SUBSCRIBER_READS_PACKET},
};

const UsModel memory_model = {
    .name = "memory",
    .about = "TsVRC's TsvrcMemory: a key-value store with ephemeral, persistent and synced keys",
    .lay_out = lay_out,
    .actions = memory_actions,
    .action_count = MEMORY_ACTION_COUNT,
    .observables = memory_observables,
    .observable_count = MEMORY_OBSERVABLE_COUNT,
    .settings = settings,
    .setting_count = US_COUNT(settings),
    .properties = memory_properties,
    .property_count = MEMORY_PROPERTY_COUNT,
    .mutants = mutants,
    .mutant_count = US_COUNT(mutants),
    .checker = {memory_begin_checks, memory_observe},
    .variant = &memory_hardened,
    // It has no network events, timers or pickups, and no callback for a leaver or a new owner.
    .idle_assumptions = US_BIT(US_LEAVE_ORDER) | US_BIT(US_SLEEPER_EVENTS_DROPPED) |
                        US_BIT(US_OWNER_TARGET_SENDER) | US_BIT(US_TIMER_CLOCK_DRIFTING) |
                        US_BIT(US_THEFT_SILENT),
    .draw_startup = memory_draw_startup,
    .show_state = memory_show_state,
    .checker_ignores_assumptions = true,
    .small_acts = memory_small_acts,
    .small_startup = memory_small_startup,
    .hash_checker = memory_hash_checks,
};
