#include "model/udon/components/contacts.h"

#include "model/udon/engine/members.h"
#include "model/udon/vm/geometry.h"

static bool is_body_tag(const char *tag) {
    static const char *const parts[] = {"Head", "Torso", "Hand", "Foot", "Finger"};
    bool found = false;
    for (uint32_t i = 0; i < US_COUNT(parts); i++) {
        found |= us_starts_with(tag, parts[i]);
    }
    return found;
}

bool contacts_feel_players(Engine *engine, uint32_t object) {
    const uint32_t receiver = engine_find_named(engine, object, "VRCContactReceiver");
    if (receiver == UNITY_NONE || !engine_is_enabled(engine, receiver)) {
        return false;
    }
    const UnityProperty *tags =
        unity_get(engine_component(engine, receiver)->saved->properties, "collisionTags");
    bool found = false;
    for (uint32_t i = 0; i < unity_count(tags); i++) {
        found |= is_body_tag(unity_text(&tags->items[i], ""));
    }
    return found;
}

// A script that reads any other member is left out, as for any value that is not known.
UdonValue contacts_info(Engine *engine, UsPlayer player) {
    const Member sender[] = {{member_key("isValid"), udon_bool(true)},
                             {member_key("player"), player_handle(player)}};
    const Member info[] = {
        {member_key("contactSender"), engine_new_record(engine, sender, US_COUNT(sender))},
        {member_key("enterVelocity"), udon_vec_value(UDON_VECTOR3, (UdonVec){{0, -1, 0, 0}})}};
    return engine_new_record(engine, info, US_COUNT(info));
}
