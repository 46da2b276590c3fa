#include "tests/tools/component_kinds.h"

#define SDK(file_id) 114, #file_id ", guid: 661092b4961be7145bfbe56e1e62337b"
#define SOURCE(guid) 114, "11500000, guid: " guid
#define COLLIDER "m_IsTrigger: 0\nm_Center: {x: 0, y: 0, z: 0}\n"
#define CONTROL "m_Interactable: 1\n"

static const ComponentKind kinds[] = {
    {"Udon", SOURCE("45115577ef41a5b4ca741ed302693907"), ""},
    {"Animator", 95, NULL, ""},
    {"AudioSource", 82, NULL, ""},
    {"BoxCollider", 65, NULL, COLLIDER "m_Size: {x: 1, y: 1, z: 1}"},
    {"CapsuleCollider", 136, NULL, COLLIDER "m_Radius: 0.5\nm_Height: 2\nm_Direction: 1"},
    {"SphereCollider", 135, NULL, COLLIDER "m_Radius: 0.5"},
    {"Light", 108, NULL, ""},
    {"LineRenderer", 120, NULL, ""},
    {"MeshFilter", 33, NULL, ""},
    {"MeshRenderer", 23, NULL, ""},
    {"Rigidbody", 54, NULL, ""},
    {"ContactReceiver", SDK(-1450912254), "collisionTags: [HandL]"},
    {"EnablePersistence", SDK(-1864912870), ""},
    {"ObjectPool", SDK(454367647), ""},
    {"ObjectSync", SDK(-1783056023), ""},
    {"PhysBone", SDK(1661641543), ""},
    {"Pickup", SDK(1804438810), "pickupable: 1"},
    {"PlayerObject", SDK(1658641376), ""},
    {"Station", SDK(1073094524), ""},
    {"UrlInputField", SDK(-547739040), CONTROL},
    {"VideoPlayer", SDK(-560078975), ""},
    {"Button", SOURCE("4e29b1a8efbd4b44bb3f3716e73f07ff"), CONTROL},
    {"Dropdown", SOURCE("0d0b652f32a2cc243917e4028fa0f046"), CONTROL "m_Value: 0"},
    {"EventTrigger", SOURCE("d0b148fe25e99eb48b9724523833bab1"), ""},
    {"InputField", SOURCE("d199490a83bb2b844b9695cbf13b01ef"), CONTROL "m_Text:"},
    {"Slider", SOURCE("67db9e8f0e2ae9c40bc1e2b64352a6b4"),
     CONTROL "m_MinValue: 0\nm_MaxValue: 1\nm_WholeNumbers: 0\nm_Value: 0"},
    {"Text", SOURCE("5f7201a12d95ffc409449d95f23cf332"), "m_Text:"},
    {"TextMeshPro", SOURCE("f4688fdb7df04437aeb418b961361dc5"), "m_text:"},
    {"Toggle", SOURCE("9085046f02f69544eb97fd06b6048fe2"), CONTROL "m_IsOn: 0"},
    {"ToggleGroup", SOURCE("2fafe2cfe61f6974895a912c3755e8f1"), "m_AllowSwitchOff: 0"},
};

const ComponentKind *component_kind(const char *name, UsError *error) {
    UsNearest nearest = {.typed = name};
    for (uint32_t i = 0; i < US_COUNT(kinds); i++) {
        if (us_same(kinds[i].name, name)) {
            return &kinds[i];
        }
        us_nearest_offer(&nearest, kinds[i].name);
    }
    us_fail_unknown(error, "component", &nearest);
    return NULL;
}
