// VRCPlayerApi. Every player is on a desktop, stands still in a place of their own, and faces
// forward.
#include "model/udon/engine/arguments.h"

#include "model/udon/components/stays.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/player_loop.h"

#define EYE_HEIGHT 1.6

// What GetNAME gives until SetNAME has been called.
static const struct {
    const char *name;
    double initial;
} settings[] = {{"WalkSpeed", 2},
                {"RunSpeed", 4},
                {"StrafeSpeed", 2},
                {"JumpImpulse", 0},
                {"GravityStrength", 1},
                {"VoiceGain", 15},
                {"VoiceDistanceNear", 0},
                {"VoiceDistanceFar", 25},
                {"VoiceVolumetricRadius", 0},
                {"AvatarEyeHeightAsMeters", EYE_HEIGHT},
                {"AvatarEyeHeightMinimumAsMeters", 0.2},
                {"AvatarEyeHeightMaximumAsMeters", 5}};

static UdonValue get_setting(UdonCall *call) {
    api_player(call, 0);
    const UdonValue *set =
        member_find(caller_engine(call), call->args[0], member_key(settings[call->variant].name));
    return set != NULL ? *set : udon_single(settings[call->variant].initial);
}

static UdonValue set_setting(UdonCall *call) {
    api_player(call, 0);
    member_set(caller_engine(call), call->args[0], member_key(settings[call->variant].name),
               call->args[1]);
    return udon_null();
}

static bool bind_setting(UdonExtern *external) {
    const bool gets = us_starts_with(external->method, "Get") && external->parameter_count == 0;
    const bool sets = us_starts_with(external->method, "Set") && external->parameter_count == 1;
    for (uint32_t i = 0; (gets || sets) && i < US_COUNT(settings); i++) {
        if (us_same(external->method + 3, settings[i].name)) {
            external->function = gets ? get_setting : set_setting;
            external->has_instance = true;
            external->variant = (int32_t)i;
            return true;
        }
    }
    return false;
}

// A tag's key includes how often the tags have been cleared, which puts older ones out of reach.
static int64_t clearings(UdonCall *call) {
    api_player(call, 0);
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
    const uint64_t key = us_mix(member_key(api_text(call, 1)) + (uint64_t)clearings(call));
    if (call->count == 3) {
        member_set(engine, call->args[0], key, call->args[2]);
    }
    const UdonValue *tag = member_find(engine, call->args[0], key);
    return tag != NULL ? *tag : udon_null();
}

static UdonValue display_name(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    return udon_from_utf8(engine->arena, us_player_name(engine->client, api_player(call, 0)));
}

// What these give for a player who has left is not documented; the kindest reading is no exception.
static UdonValue identity(UdonCall *call) {
    const UsClient *client = caller_engine(call)->client;
    if (call->external->has_instance) {
        api_handle(call, 0);
    }
    const UsPlayer player = api_player_or_nobody(call, 0);
    switch (call->variant) {
    case 0: return udon_bool(player == us_local_player(client));
    case 1: return udon_bool(player == us_master(client));
    case 2: return udon_bool(us_player_is_suspended(client, player));
    default: return udon_int(player != US_NOBODY ? (int64_t)us_player_id(client, player) : -1);
    }
}

static UdonValue is_valid(UdonCall *call) {
    return udon_bool(api_player_or_nobody(call, 0) != US_NOBODY);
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

static UdonValue position_at(UdonCall *call, double height) {
    return udon_vector(UDON_VECTOR3, 2.0 * us_seat(api_player(call, 0)), height, 0, 0);
}

static UdonValue position(UdonCall *call) {
    return position_at(call, call->count > 1 ? 1 : 0);
}

static UdonValue rotation(UdonCall *call) {
    api_player(call, 0);
    return udon_vector(UDON_QUATERNION, 0, 0, 0, 1);
}

static UdonValue tracking_data(UdonCall *call) {
    enum {
        HEAD,
        LEFT_HAND,
        RIGHT_HAND
    };
    Engine *engine = caller_engine(call);
    const uint64_t point = (uint64_t)call->args[1].integer;
    api_player(call, 0);
    const UdonValue *known = member_find(engine, call->args[0], point);
    if (known != NULL) {
        return *known;
    }
    const UdonValue data = engine_new_thing(engine, call->external->result);
    member_set(engine, data, member_key("position"),
               position_at(call, point == HEAD         ? EYE_HEIGHT
                                 : point <= RIGHT_HAND ? 1
                                                       : 0));
    member_set(engine, data, member_key("rotation"), rotation(call));
    member_set(engine, call->args[0], point, data);
    return data;
}

static UdonValue is_grounded(UdonCall *call) {
    return udon_bool(api_player(call, 0) != US_NOBODY);
}

static UdonValue at_rest(UdonCall *call) {
    api_player(call, 0);
    return api_default(call);
}

static UdonValue language(UdonCall *call) {
    return udon_from_utf8(call->machine->arena, "en");
}

static UdonValue use_attached_station(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = api_caller(call)->object;
    if (api_player(call, 0) == us_local_player(engine->client) &&
        engine_object(engine, object)->place != UNITY_NONE &&
        engine_find(engine, object, UNITY_KIND_STATION) != UNITY_NONE) {
        stays_enter(engine, object, true);
    }
    return api_resume(call);
}

// The player's pose stays as it is, but on the next frame they are out of any trigger.
static UdonValue send_away(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsPlayer player = api_player(call, 0);
    const bool respawns = call->variant == 0;
    if (player == us_local_player(engine->client) &&
        (respawns || stays_find(engine, player, UNITY_NONE, false) != NULL)) {
        us_call_delayed(engine->director, respawns ? DIRECTOR_RESPAWNED : DIRECTOR_TELEPORTED, 0);
    }
    return udon_null();
}

// Whatever else has no result moves the player, or changes how they look or sound.
static bool bind_effect(UdonExtern *external) {
    if (external->result != NULL) {
        return false;
    }
    external->function = at_rest;
    external->has_instance = true;
    return true;
}

bool api_players(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"IsValid", ".", is_valid},
        {"get_isLocal get_isMaster get_isSuspended get_playerId GetPlayerId", ".|e", identity},
        {"get_displayName", ".", display_name},
        {"GetPlayerById", "i", by_id},
        {"GetPlayerCount", "", player_count},
        {"GetPlayers", "a|>a", list_players},
        {"GetPlayerTag SetPlayerTag", ".s?s", player_tag},
        {"ClearPlayerTags", ".", clear_tags},
        {"GetPosition GetBonePosition", ".?e", position},
        {"GetRotation GetBoneRotation", ".?e", rotation},
        {"GetTrackingData", ".e>e", tracking_data},
        {"IsPlayerGrounded", ".", is_grounded},
        {"GetVelocity IsUserInVR get_isInstanceOwner get_isVRCPlus", ".", at_rest},
        {"GetCurrentLanguage", "", language},
        {"Respawn TeleportTo", ".*", send_away},
        {"UseAttachedStation", ".", use_attached_station}};
    return api_owner_is(external, "VRCSDKBaseVRCPlayerApi") &&
           (external->result == NULL || external->result->kind != UDON_ANY_ARRAY) &&
           (UDON_BIND(external, methods) || bind_setting(external) || bind_effect(external));
}
