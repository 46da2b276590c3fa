// VRCPlayerApi: who a player is, and their settings. Their body is in components/player_body.c.
#include "model/udon/externs/scene.h"

#include "model/udon/components/player_arrival.h"
#include "model/udon/engine/members.h"

// A row's data: what a getter gives until its setter has been called.
typedef struct Setting {
    const char *name;
    double initial;
    bool is_local_only;
} Setting;

static void require_local(UdonCall *call) {
    if (arg_player(call, 0) != us_local_player(caller_engine(call)->client)) {
        udon_throw(call, "Exception", "it works only on the local player");
    }
}

static const Setting *setting_of(UdonCall *call) {
    const Setting *setting = call->external->row->data;
    if (setting->is_local_only) {
        require_local(call);
    }
    arg_player(call, 0);
    return setting;
}

static UdonValue immobilize(UdonCall *call) {
    require_local(call);
    return udon_null();
}

static bool is_chosen(const UdonCall *call, EngineSetting setting) {
    return caller_engine(call)->loop.placed->settings[setting] != 0;
}

static UdonValue get_setting(UdonCall *call) {
    const Setting *setting = setting_of(call);
    const UdonValue *set =
        member_find(caller_engine(call), call->args[0], member_key(setting->name));
    return set != NULL ? *set : udon_single(setting->initial);
}

static UdonValue set_setting(UdonCall *call) {
    const Setting *setting = setting_of(call);
    member_set(caller_engine(call), call->args[0], member_key(setting->name),
               call->count > 1 ? call->args[1] : udon_single(setting->initial));
    return udon_null();
}

// A tag's key includes how often the tags have been cleared, which puts older ones out of reach.
static int64_t clearings(UdonCall *call) {
    arg_player(call, 0);
    const UdonValue *count =
        member_find(caller_engine(call), call->args[0], member_key("clearings"));
    return count != NULL ? count->integer : 0;
}

static UdonValue clear_tags(UdonCall *call) {
    const UdonValue count = udon_int(clearings(call) + 1);
    member_set(caller_engine(call), call->args[0], member_key("clearings"), count);
    return udon_null();
}

static UdonValue player_tag(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint64_t key = us_mix(member_key(arg_text(call, 1)) + (uint64_t)clearings(call));
    if (call->count == 3) {
        member_set(engine, call->args[0], key, call->args[2]);
    }
    const UdonValue *tag = member_find(engine, call->args[0], key);
    if (tag != NULL) {
        return *tag;
    }
    return is_chosen(call, ENGINE_UNSET_TAG) ? udon_null() : udon_from_utf8(engine->arena, "");
}

// The object that stands for a player keeps their name and id after they have left.
static UsPlayer present_or_past(UdonCall *call) {
    return handle_kind(call->args[0]) == HANDLE_PLAYER ? call->args[0].handle.index
                                                       : arg_player(call, 0);
}

static UdonValue display_name(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsPlayer player =
        is_chosen(call, ENGINE_LEAVER_NAME) ? arg_player(call, 0) : present_or_past(call);
    return udon_from_utf8(engine->arena, us_player_name(engine->client, player));
}

static UdonValue kept_id(UdonCall *call) {
    return udon_int(us_player_id(caller_engine(call)->client, present_or_past(call)));
}

// What else a player who has left says of themselves is not documented; the kindest reading is that
// it is no exception.
static UsPlayer present_or_nobody(UdonCall *call) {
    do_nothing(call);
    return arg_player_or_nobody(call, 0);
}

static UdonValue is_local(UdonCall *call) {
    return udon_bool(present_or_nobody(call) == us_local_player(caller_engine(call)->client));
}

static UdonValue is_master(UdonCall *call) {
    return udon_bool(present_or_nobody(call) == us_master(caller_engine(call)->client));
}

static UdonValue is_suspended(UdonCall *call) {
    return udon_bool(us_player_is_suspended(caller_engine(call)->client, present_or_nobody(call)));
}

static UdonValue player_id(UdonCall *call) {
    const UsPlayer player = present_or_nobody(call);
    return udon_int(player != US_NOBODY ? (int64_t)us_player_id(caller_engine(call)->client, player)
                                        : -1);
}

static UdonValue is_valid(UdonCall *call) {
    return udon_bool(arg_player_or_nobody(call, 0) != US_NOBODY);
}

static UdonValue by_id(UdonCall *call) {
    return player_handle(
        us_player_by_id(caller_engine(call)->client, (uint32_t)call->args[0].integer));
}

static UdonValue player_count(UdonCall *call) {
    UsPlayer players[US_PLAYERS_MAX];
    return udon_int(us_list_players(caller_engine(call)->client, players));
}

static UdonValue list_players(UdonCall *call) {
    UsPlayer players[US_PLAYERS_MAX];
    const uint32_t count = us_list_players(caller_engine(call)->client, players);
    const UdonValue array = call->count > 0 ? udon_required(call, 0)
                                            : udon_new_array(call, call->external->result, count);
    for (uint32_t i = 0; i < array.array.length; i++) {
        udon_array_set(array, i, player_handle(i < count ? players[i] : US_NOBODY));
    }
    return array;
}

static UdonValue language(UdonCall *call) {
    return udon_from_utf8(call->machine->arena, PLAYER_LANGUAGE);
}

static UdonValue default_of_player(UdonCall *call) {
    arg_player(call, 0);
    return give_default(call);
}

static bool gives_a_known_type(const UdonExtern *external) {
    return us_same(external->owner->name, "VRCSDKBaseVRCPlayerApi") &&
           (external->result == NULL || external->result->kind != UDON_ANY_ARRAY);
}

// clang-format off
#define PAIR_OF_ROWS(getter, setter, ...)                                                          \
    {getter, ".>f", get_setting, .effects = UDON_READS, .data = &(const Setting){__VA_ARGS__}},    \
    {setter, ".?f", set_setting, .effects = UDON_SETS, .data = &(const Setting){__VA_ARGS__}}
#define SETTING_ROWS(getter, setter, initial) PAIR_OF_ROWS(getter, setter, getter, initial, false)
#define LOCOMOTION_ROWS(getter, setter, initial) PAIR_OF_ROWS(getter, setter, getter, initial, true)
#define FELT_ROW(name) {name, ".*", .run = default_of_player, .caveat = &only_seen_or_heard}
// clang-format on

static const UdonCaveat all_alike = {.fidelity = UDON_APPROXIMATE};

static const UdonRow rows[] = {
    {"IsValid", ".", .run = is_valid, .effects = UDON_STABLE},
    {"get_isLocal", ".", .run = is_local, .effects = UDON_STABLE},
    {"get_isMaster", ".", .run = is_master},
    {"get_isSuspended", ".", .run = is_suspended, .effects = UDON_POLLS},
    {"get_playerId", ".", .run = kept_id, .effects = UDON_STABLE},
    {"GetPlayerId", "e", .run = player_id},
    {"get_displayName", ".", .run = display_name},
    {"GetPlayerById", "i", .run = by_id},
    {"GetPlayerCount", "", .run = player_count},
    {"GetPlayers", "a|>a", .run = list_players, .effects = UDON_WRITES},
    {"GetPlayerTag", ".s", .run = player_tag, .effects = UDON_READS},
    {"SetPlayerTag", ".ss", .run = player_tag, .effects = UDON_SETS},
    {"ClearPlayerTags", ".", .run = clear_tags, .effects = UDON_SETS},
    {"IsUserInVR", ".", .run = default_of_player, .caveat = &all_alike},
    {"get_isInstanceOwner", ".", .run = default_of_player},
    {"get_isVRCPlus", ".", .run = default_of_player, .caveat = &all_alike},
    {"GetCurrentLanguage", "", .run = language, .caveat = &all_alike},
    {"Immobilize", ".b", .run = immobilize, .caveat = &only_seen_or_heard},
    LOCOMOTION_ROWS("GetWalkSpeed", "SetWalkSpeed", 2),
    LOCOMOTION_ROWS("GetRunSpeed", "SetRunSpeed", 4),
    LOCOMOTION_ROWS("GetStrafeSpeed", "SetStrafeSpeed", 2),
    LOCOMOTION_ROWS("GetJumpImpulse", "SetJumpImpulse", 0),
    LOCOMOTION_ROWS("GetGravityStrength", "SetGravityStrength", 1),
    SETTING_ROWS("GetVoiceGain", "SetVoiceGain", 15),
    SETTING_ROWS("GetVoiceDistanceNear", "SetVoiceDistanceNear", 0),
    SETTING_ROWS("GetVoiceDistanceFar", "SetVoiceDistanceFar", 25),
    SETTING_ROWS("GetVoiceVolumetricRadius", "SetVoiceVolumetricRadius", 0),
    SETTING_ROWS("GetAvatarEyeHeightAsMeters", "SetAvatarEyeHeightByMeters", 1.6),
    SETTING_ROWS("GetAvatarEyeHeightMinimumAsMeters", "SetAvatarEyeHeightMinimumByMeters", 0.2),
    SETTING_ROWS("GetAvatarEyeHeightMaximumAsMeters", "SetAvatarEyeHeightMaximumByMeters", 5),
    FELT_ROW("SetVoiceLowpass"),
    FELT_ROW("SetAvatarAudioGain"),
    FELT_ROW("SetAvatarAudioNearRadius"),
    FELT_ROW("SetAvatarAudioFarRadius"),
    FELT_ROW("SetAvatarAudioVolumetricRadius"),
    FELT_ROW("SetAvatarAudioForceSpatial"),
    FELT_ROW("SetAvatarAudioCustomCurve"),
    FELT_ROW("SetManualAvatarScalingAllowed"),
    FELT_ROW("PlayHapticEventInHand"),
    FELT_ROW("UseLegacyLocomotion"),
};

const UdonTable player_tables[] = {{UDON_ROWS(rows), .covers = gives_a_known_type}, {0}};
