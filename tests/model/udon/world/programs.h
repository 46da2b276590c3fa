// Pieces of assembly and of scenes, for small programs in throw-away projects.
#ifndef TESTS_MODEL_UDON_WORLD_PROGRAMS_H
#define TESTS_MODEL_UDON_WORLD_PROGRAMS_H

#include "tests/model/udon/world/worlds.h"

#define RECEIVER "EXTERN, \"VRCUdonCommonInterfacesIUdonEventReceiver.__"
#define REQUEST RECEIVER "RequestSerialization__SystemVoid\", self\n"
#define SEND(args)                                                                                 \
    RECEIVER "SendCustomNetworkEvent__VRCUdonCommonInterfacesNetworkEventTarget_SystemString__"    \
             "SystemVoid\", " args "\n"
#define ADD(name)                                                                                  \
    "EXTERN, \"SystemInt32.__op_Addition__SystemInt32_SystemInt32__SystemInt32\", " name           \
    ", one, " name "\n"
#define SET_ACTIVE(args)                                                                           \
    "EXTERN, \"UnityEngineGameObject.__SetActive__SystemBoolean__SystemVoid\", " args "\n"
#define ON(event, code) ".export " event "\n" event ":\n" code "JUMP, 0xFFFFFFFC\n"
#define COMMON                                                                                     \
    "self: %VRC.Udon.UdonBehaviour, this\nobject: %UnityEngine.GameObject, this\n"                 \
    "one: %System.Int32, 1\nyes: %System.Boolean, true\nno: %System.Boolean, false\n"              \
    "count: %System.Int32, 0\nall: %VRC.Udon.Common.Interfaces.NetworkEventTarget, 0\n"

static inline const char *scene_with(const char *documents) {
    world_add_scene(&world, "Assets/Main.unity", documents);
    open_project();
    return in_project("Assets/Main.unity");
}

static inline const char *scene_of(const char *assembly) {
    add_behaviour("Thing", assembly);
    return scene_with("");
}

// A component on the object of the first behaviour's prefab, which gets the file id 11.
#define ON_THING(id, script_id)                                                                    \
    ALIAS(1, 11, 1001, 1)                                                                          \
    "--- !u!114 &" #id "\nMonoBehaviour:\n  m_GameObject: {fileID: 11}\n  m_Enabled: 1\n"          \
    "  m_Script: {fileID: " #script_id ", guid: 661092b4961be7145bfbe56e1e62337b, type: 3}\n"

#endif
