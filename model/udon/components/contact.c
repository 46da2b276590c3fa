#include "model/udon/components/contact.h"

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

bool contact_feels_players(Engine *engine, uint32_t object) {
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

UdonValue contact_info(Engine *engine, UsPlayer player) {
    const Member sender[] = {{member_key("isValid"), udon_bool(true)},
                             {member_key("player"), player_handle(player)}};
    const Member info[] = {
        {member_key("contactSender"), engine_new_object(engine, NULL, sender, US_COUNT(sender))},
        {member_key("enterVelocity"), udon_vec_value(UDON_VECTOR3, (UdonVec){{0, -1, 0, 0}})}};
    return engine_new_object(engine, NULL, info, US_COUNT(info));
}

static const UdonCaveat at_one_speed = {
    UDON_APPROXIMATE, "contacts",
    .text = "only players' bodies touch a contact receiver, and always at one speed"};

static const UdonRow info_rows[] = {
    {"get_contactSender", ".>o", .run = get_struct_member, .caveat = &at_one_speed},
    {"get_enterVelocity", ".>o", .run = get_struct_member, .caveat = &at_one_speed}};
static const UdonRow sender_rows[] = {STRUCT_ROW("isValid"), STRUCT_ROW("player")};

static const UdonTable externs[] = {
    {"VRCDynamicsContactEnterInfo VRCDynamicsContactExitInfo", UDON_ROWS(info_rows)},
    {"VRCDynamicsContactSenderProxy", UDON_ROWS(sender_rows)},
    {0}};

const ComponentClass contact_class = {"VRCContactReceiver", .externs = externs};
