#include "model/udon/scene/contacts.h"

#include "model/udon/externs/geometry.h"
#include "model/udon/scene/stored.h"

static bool is_body_tag(const char *tag) {
    static const char *const parts[] = {"Head", "Torso", "Hand", "Foot", "Finger"};
    bool found = false;
    for (uint32_t i = 0; i < US_COUNT(parts); i++) {
        found |= us_starts_with(tag, parts[i]);
    }
    return found;
}

bool contacts_feel_players(View *view, uint32_t object) {
    const uint32_t receiver = view_find_named(view, object, "VRCContactReceiver");
    if (receiver == UNITY_NONE || !view_is_enabled(view, receiver)) {
        return false;
    }
    const UnityProperty *tags =
        unity_get(view_component(view, receiver)->saved->properties, "collisionTags");
    bool found = false;
    for (uint32_t i = 0; i < unity_count(tags); i++) {
        found |= is_body_tag(unity_text(&tags->items[i], ""));
    }
    return found;
}

// A script that reads any other member is left out, as for any value that is not known.
UdonValue contacts_info(View *view, UsPlayer player) {
    const Stored sender[] = {{stored_key("isValid"), udon_bool(true)},
                             {stored_key("player"), player_handle(player)}};
    const Stored info[] = {
        {stored_key("contactSender"), view_new_record(view, sender, US_COUNT(sender))},
        {stored_key("enterVelocity"), udon_vec_value(UDON_VECTOR3, (UdonVec){{0, -1, 0, 0}})}};
    return view_new_record(view, info, US_COUNT(info));
}
