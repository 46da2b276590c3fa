// The list of families, and what each extern may do beside giving its result.
#include "model/udon/engine/arguments.h"

#include "model/udon/externs/externs.h"

typedef struct Family {
    UdonFamily *bind;
    bool asks_platform; // The others stir the engine themselves, when they change something.
} Family;

// A family that has a few of a class's members comes before the one that has the rest.
static const Family families[] = {
    {api_behaviours, true}, {api_networking, true},  {api_players, true},  {api_player_data, true},
    {api_time, true},       {api_devices, true},     {api_objects, false}, {api_lookup, false},
    {api_controls, false},  {api_transforms, false}, {api_lines, false},   {api_ambient, false},
    {api_physics, false},   {api_loads, false},      {api_shapes, false},  {api_assets, false},
    {api_properties, false}};

bool api_bind(UdonExtern *external, const ApiRow *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (api_owner_is(external, rows[i].owners) && udon_bind(external, &rows[i].method, 1)) {
            return true;
        }
    }
    return false;
}

static bool only_reads(const char *method) {
    static const char *const prefixes[] = {"get_",   "Get",     "Is", "Has",    "op_",
                                           "TryGet", "IndexOf", "To", "Equals", "Contains"};
    for (uint32_t i = 0; i < US_COUNT(prefixes); i++) {
        if (us_starts_with(method, prefixes[i])) {
            return true;
        }
    }
    return false;
}

static uint32_t platform_traits(const UdonExtern *external) {
    // These change only with news of an owner, a player or the hand, if at all, and that stirs the
    // engine.
    static const char steady[] =
        "get_LocalPlayer get_deltaTime get_fixedDeltaTime get_isLocal get_playerId GetPosition "
        "GetRotation GetTrackingData GetBonePosition GetBoneRotation IsUserInVR IsOwner GetOwner "
        "get_IsMaster get_isMaster get_displayName IsValid GetPlayerCount GetPlayerById "
        "get_IsHeld get_currentHand get_currentPlayer GetPickupInHand";
    if (udon_word_index(steady, external->method) >= 0) {
        return 0;
    }
    return only_reads(external->method) ? TRAIT_POLLS : TRAIT_CHANGES;
}

static bool is_mutable(UdonKind kind) {
    return kind == UDON_ARRAY || kind == UDON_ANY_ARRAY ||
           (kind >= UDON_LIST && kind <= UDON_STOPWATCH);
}

static uint32_t pure_traits(const UdonExtern *external) {
    bool changes = api_owner_is(external, "UnityEngineRandom") ||
                   (is_mutable(external->owner->kind) && !only_reads(external->method));
    for (uint32_t i = 0; i < external->parameter_count; i++) {
        changes |= is_mutable(external->parameters[i].type->kind);
    }
    return changes ? TRAIT_CHANGES : 0;
}

bool api_family(UdonExtern *external) {
    const bool is_host_type = external->owner->kind == UDON_NAMED && !external->owner->is_enum;
    for (uint32_t i = 0; is_host_type && i < US_COUNT(families); i++) {
        if (families[i].bind(external)) {
            external->traits =
                pure_traits(external) | (families[i].asks_platform ? platform_traits(external) : 0);
            return true;
        }
    }
    external->traits = pure_traits(external);
    return udon_pure_family(external);
}
