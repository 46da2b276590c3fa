// The externs that need a scene or a network, a family at a time.
#include "tests/model/udon/world/programs.h"

#define CALL(signature, args) "EXTERN, \"" signature "\", " args "\n"
#define V3 "UnityEngineVector3"
#define PLAYER "VRCSDKBaseVRCPlayerApi"
#define LOCAL_PLAYER CALL("VRCSDKBaseNetworking.__get_LocalPlayer__" PLAYER, "me")
// Declares `name`, and has FIND(name) fill it with the first such component of `object`.
#define PART(name, type) #name ": %" type ", null\n" #name "_type: %System.Type, \"" type "\"\n"
#define FIND(name) CALL("UnityEngineGameObject.__GetComponent__T", "object, " #name "_type, " #name)
#define BUILT_IN(class_id, id, name, object)                                                       \
    "--- !u!" #class_id " &" #id "\n" name ":\n  m_GameObject: {fileID: " #object "}\n"            \
    "  m_Enabled: 1\n"
#define SIBLING(id, script_id)                                                                     \
    "--- !u!114 &" #id "\nMonoBehaviour:\n  m_GameObject: {fileID: 11}\n  m_Enabled: 1\n"          \
    "  m_Script: {fileID: " #script_id ", guid: 0a, type: 3}\n"
// Saved calls that send an event to the first behaviour, which must have the alias 14.
#define SENDS(key, event)                                                                          \
    "  " key ": {m_PersistentCalls: {m_Calls: [{m_Target: {fileID: 14}, m_Mode: 5,\n"              \
    "      m_MethodName: SendCustomEvent, m_CallState: 2,\n"                                       \
    "      m_Arguments: {m_StringArgument: " event "}}]}}\n"

TestSuite(api, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

static void expect_all_runs(const char *scene, const char *body) {
    const UsOutcome outcome = expect_world_passes(scene, body);
    cr_expect_eq(outcome.notes.count, 0, "%s", outcome.notes.items[0].text);
}

Test(api, a_station_seats_one_player_for_everyone_until_they_leave_or_respawn) {
    add_behaviour(
        "Thing", COMMON "me: %VRC.SDKBase.VRCPlayerApi, null\nouts: %System.Int32, 0\n"
                        "lives: %System.Int32, 0\n" //
        ON("_interact", LOCAL_PLAYER CALL(PLAYER ".__UseAttachedStation__SystemVoid", "me"))
            ON("Die", CALL(PLAYER ".__Respawn__SystemVoid", "me"))
                ON("_onStationEntered", ADD("count")) ON("_onStationExited", ADD("outs"))
                    ON("_onPlayerRespawn", ADD("lives")));
    expect_all_runs(scene_with(ON_THING(30, 1073094524)),
                    "players A B\n0s A interact Thing\n1s expect B var Thing count = 1\n"
                    "1s A exit Thing\n2s expect B var Thing outs = 1\n"
                    "2s B interact Thing\n3s B respawn\n4s expect A var Thing outs = 2\n"
                    "4s expect A var Thing lives = 0\n4s expect B var Thing lives = 1\n"
                    "5s A event Thing Die\n6s expect A var Thing lives = 1\n");
}

Test(api, a_stay_is_raised_each_frame_until_a_teleport) {
    add_behaviour(
        "Thing",
        COMMON "me: %VRC.SDKBase.VRCPlayerApi, null\n"
               "to: %UnityEngine.Vector3, 0, 0, 0\nturn: %UnityEngine.Quaternion, 0, 0, 0, 1\n" //
        ON("_onPlayerTriggerStay", ADD("count"))
            ON("Go",
               LOCAL_PLAYER CALL(PLAYER ".__TeleportTo__" V3 "_UnityEngineQuaternion__SystemVoid",
                                 "me, to, turn")));
    expect_all_runs(
        scene_with(ALIAS(1, 11, 1001, 1) BUILT_IN(65, 30, "BoxCollider", 11) "  m_IsTrigger: 1\n"),
        "players A\nset frame 20ms\n10ms A enter Thing\n110ms expect A var Thing count = 5\n"
        "110ms A event Thing Go\n2s expect A var Thing count <= 6\n");
}

Test(api, a_player_touches_a_contact_receiver_that_listens_for_a_body) {
    add_behaviour(
        "Thing",
        COMMON "onContactEnterContactInfo: %VRC.Dynamics.ContactEnterInfo, null\n"
               "sender: %VRC.Dynamics.ContactSenderProxy, null\n"
               "who: %VRC.SDKBase.VRCPlayerApi, null\nid: %System.Int32, 0\n" //
        ON("_onContactEnter",
           CALL("VRCDynamicsContactEnterInfo.__get_contactSender__VRCDynamicsContactSenderProxy",
                "onContactEnterContactInfo, sender")
               CALL("VRCDynamicsContactSenderProxy.__get_player__" PLAYER, "sender, who")
                   CALL(PLAYER ".__get_playerId__SystemInt32", "who, id"))
            ON("_onContactExit", ADD("count")) ON("_onPlayerTriggerExit", ADD("count")));
    expect_all_runs(
        scene_with(ALIAS(1, 11, 1001, 1) SIBLING(30, -1450912254) "  collisionTags: [HandL]\n"),
        "players A B\n0s B enter Thing\n1s expect A var Thing id = 2\n"
        "1s B exit Thing\n2s expect A var Thing count = 1\n");
}

Test(api, a_tag_lasts_until_the_tags_are_cleared) {
    const char *scene = scene_of(
        COMMON "me: %VRC.SDKBase.VRCPlayerApi, null\n"
               "key: %System.String, \"team\"\ntag: %System.String, null\n" //
        ON("_start", LOCAL_PLAYER CALL(
                         PLAYER ".__SetPlayerTag__SystemString_SystemString__SystemVoid",
                         "me, key, key")) ON("Clear",
                                             CALL(PLAYER ".__ClearPlayerTags__SystemVoid", "me"))
            ON("Read", CALL(PLAYER ".__GetPlayerTag__SystemString__SystemString", "me, key, tag")));
    expect_all_runs(
        scene,
        "players A\n0s A event Thing Read\n0s expect A var Thing tag = team\n"
        "1s A event Thing Clear\n1s A event Thing Read\n1s expect A var Thing tag != team\n");
}

#define DATA "VRCSDK3PersistencePlayerData"

Test(api, player_data_travels_returns_and_says_what_changed) {
    const char *scene = scene_of(
        COMMON "key: %System.String, \"coins\"\nzero: %System.Int32, 0\nseen: %System.Int32, 0\n"
               "is_float: %System.Boolean, true\nreal: %System.Single, 1\n"
               "state: %System.Int32, -1\nname: %System.String, null\n"
               "onPlayerDataUpdatedPlayer: %VRC.SDKBase.VRCPlayerApi, null\n"
               "onPlayerDataUpdatedInfos: %System.Object, null\ninfo: %System.Object, null\n" //
        ON("_interact",
           ADD("count") CALL(DATA ".__SetInt__SystemString_SystemInt32__SystemVoid", "key, count"))
            ON("Again", CALL(DATA ".__SetInt__SystemString_SystemInt32__SystemVoid", "key, seen"))
                ON("_onPlayerDataUpdated",
                   CALL(DATA ".__GetInt__" PLAYER "_SystemString__SystemInt32",
                        "onPlayerDataUpdatedPlayer, key, seen")
                       CALL(DATA ".__TryGetFloat__" PLAYER
                                 "_SystemString_SystemSingleRef__SystemBoolean",
                            "onPlayerDataUpdatedPlayer, key, real, is_float")
                           CALL(DATA "InfoArray.__Get__SystemInt32__" DATA "Info",
                                "onPlayerDataUpdatedInfos, zero, info")
                               CALL(DATA "Info.__get_Key__SystemString", "info, name")
                                   CALL(DATA "Info.__get_State__" DATA "State", "info, state")));
    expect_all_runs(scene, "players A B\n5s B interact Thing\n6s expect A var Thing seen = 1\n"
                           "6s expect A var Thing state = 1\n6s expect A var Thing name = coins\n"
                           "6s expect A var Thing is_float = false\n"
                           "6s B interact Thing\n7s expect A var Thing state = 3\n"
                           "7s B event Thing Again\n8s expect A var Thing state = 0\n"
                           "8s B leave\n9s B join\n15s B interact Thing\n"
                           "16s expect A var Thing state = 3\n16s expect A var Thing seen = 1\n");
}

#define TRANSFORM "UnityEngineTransform.__"

Test(api, transforms_compose_and_object_sync_carries_what_the_owner_moves) {
    add_behaviour(
        "Thing",
        COMMON "own: %UnityEngine.Transform, this\nto: %UnityEngine.Vector3, 1, 2, 3\n"
               "size: %UnityEngine.Vector3, 2, 2, 2\nflip: %UnityEngine.Quaternion, 0, 1, 0, 0\n"
               "at: %UnityEngine.Vector3, 0, 0, 0\ntip: %UnityEngine.Vector3, 0, 0, 0\n" //
        ON("_interact",
           CALL(TRANSFORM "SetPositionAndRotation__" V3 "_UnityEngineQuaternion__SystemVoid",
                "own, to, flip") CALL(TRANSFORM "set_localScale__" V3 "__SystemVoid", "own, size"))
            ON("Look", CALL(TRANSFORM "get_position__" V3, "own, at")
                           CALL(TRANSFORM "TransformPoint__" V3 "__" V3, "own, to, tip")));
    const char *scene = scene_with(ON_THING(30, -1783056023));
    expect_all_runs(scene, "players A B\n0s A interact Thing\n1s C join\n"
                           "2s A event Thing Look\n2s B event Thing Look\n2s C event Thing Look\n"
                           "2s expect A var Thing tip = \"(-1, 6, -3)\"\n"
                           "2s expect B var Thing tip = \"(0, 4, 0)\"\n"
                           "2s expect C var Thing at = \"(1, 2, 3)\"\n");
    expect_all_runs(scene, "players A B\n0s B interact Thing\n2s A event Thing Look\n"
                           "2s expect A var Thing at = \"(2, 0, 0)\"\n");
}

Test(api, a_slider_keeps_to_its_range_and_fires_its_event_trigger) {
    add_behaviour(
        "Thing",
        COMMON PART(
            slider,
            "UnityEngine.UI.Slider") "value: %System.Single, 0\nlow: %System.Single, -3\n" //
        ON("Changed", ADD("count")) ON(
            "Read",
            FIND(slider) CALL("UnityEngineUISlider.__get_value__SystemSingle", "slider, value"))
            ON("Hush", CALL("UnityEngineUISlider.__SetValueWithoutNotify__SystemSingle__SystemVoid",
                            "slider, low")));
    const char *scene = scene_with(
        ALIAS(114, 14, 1001, 4) ON_THING(30, -113659843) //
        "  m_Interactable: 1\n  m_MinValue: 1\n  m_MaxValue: 5\n  m_WholeNumbers: 1\n"
        "  m_Value: 1\n" SENDS("m_OnValueChanged", "Changed") SIBLING(
            31, -1862395651) "  m_Delegates:\n  - eventID: 3\n  " SENDS("callback", "Read"));
    expect_all_runs(scene, "players A\n0s A input Thing 2.7\n0s expect A var Thing value = 3\n"
                           "1s A input Thing 9\n1s expect A var Thing value = 5\n"
                           "2s A event Thing Hush\n2s A event Thing Read\n"
                           "2s expect A var Thing value = 1\n2s expect A var Thing count = 2\n");
}

Test(api, a_dropdown_keeps_to_its_options) {
    add_behaviour(
        "Thing", COMMON PART(menu, "UnityEngine.UI.Dropdown") //
        ON("Read", FIND(menu) CALL("UnityEngineUIDropdown.__get_value__SystemInt32", "menu, count"))
            ON("Empty", CALL("UnityEngineUIDropdown.__ClearOptions__SystemVoid", "menu")));
    const char *scene =
        scene_with(ALIAS(114, 14, 1001, 4) ON_THING(30, 853051423) //
                   "  m_Interactable: 1\n  m_Value: 0\n"
                   "  m_Options: {m_Options: [{m_Text: a}, {m_Text: b}, {m_Text: c}]}\n" SENDS(
                       "m_OnValueChanged", "Read"));
    expect_all_runs(scene, "players A\n0s A input Thing 7\n0s expect A var Thing count = 2\n"
                           "1s A event Thing Empty\n1s A event Thing Read\n"
                           "1s expect A var Thing count = 0\n");
}

#define GROUPED(id, object, is_on, event)                                                          \
    SCRIPT(id, object, "9085046f02f69544eb97fd06b6048fe2")                                         \
    "  m_Interactable: 1\n  m_Group: {fileID: 30}\n  m_IsOn: " #is_on                              \
    "\n" SENDS("onValueChanged", event)

Test(api, a_toggle_group_has_exactly_one_on) {
    add_behaviour("Thing", COMMON "rights: %System.Int32, 0\n" ON("Left", ADD("count"))
                               ON("Right", ADD("rights")));
    const char *scene =
        scene_with(ALIAS(114, 14, 1001, 4) ON_THING(30, -1184210157) "  m_AllowSwitchOff: 0\n" //
                   OBJECT(20, 21, "Left", 0, "") GROUPED(22, 20, 1, "Left")
                       OBJECT(40, 41, "Right", 0, "") GROUPED(42, 40, 0, "Right"));
    expect_all_runs(scene, "players A\n0s A click Right\n0s expect A var Thing count = 1\n"
                           "1s A input Right false\n1s expect A var Thing rights = 2\n"
                           "2s A input Right true\n2s expect A var Thing rights = 2\n");
}

#define RAYCAST                                                                                    \
    CALL("UnityEnginePhysics.__Raycast__" V3 "_" V3                                                \
         "_UnityEngineRaycastHitRef_SystemSingle__SystemBoolean",                                  \
         "from, down, hit, reach, is_hit")
#define RAY(reach)                                                                                 \
    "from: %UnityEngine.Vector3, 10, 9, 0\ndown: %UnityEngine.Vector3, 0, -2, 0\n"                 \
    "hit: %System.Object, null\nis_hit: %System.Boolean, false\nreach: %System.Single, " #reach    \
    "\n"
// At x = 10: a slab whose top is at y = 1, and above it a capsule that reaches from 3 to 7.
#define SOLIDS                                                                                     \
    ALIAS(1, 11, 1001, 1)                                                                          \
    BUILT_IN(65, 30, "BoxCollider", 11)                                                            \
    "  m_Center: {x: 8, y: 0, z: 0}\n  m_Size: {x: 4, y: 2, z: "                                   \
    "4}\n" BUILT_IN(136, 31, "CapsuleCollider", 11) "  m_Center: {x: 8, y: 5, z: 0}\n  m_Radius: " \
                                                    "1\n  m_Height: 4\n  m_Direction: 1\n"

Test(api, physics_queries_find_the_scenes_solids) {
    add_behaviour(
        "Thing",
        COMMON RAY(100)
            PART(post, "UnityEngine.CapsuleCollider") "far: %System.Single, 0\nnear: "
                                                      "%UnityEngine.Vector3, 0, 0, 0\n"
                                                      "gap: %UnityEngine.Vector3, 10, 2, "
                                                      "0\nradius: %System.Single, 1.1\n"
                                                      "half: %UnityEngine.Vector3, 5, 0.9, "
                                                      "5\nfound: %System.Object, null\n" //
        ON("Cast", RAYCAST CALL("UnityEngineRaycastHit.__get_distance__SystemSingle", "hit, far"))
            ON("Feel",
               FIND(post) CALL("UnityEngineCollider.__ClosestPoint__" V3 "__" V3,
                               "post, from, near") CALL("UnityEnginePhysics.__OverlapSphere__" V3
                                                        "_SystemSingle__UnityEngineColliderArray",
                                                        "gap, radius, found")
                   CALL("UnityEngineColliderArray.__get_Length__SystemInt32", "found, count")
                       CALL("UnityEnginePhysics.__CheckBox__" V3 "_" V3 "__SystemBoolean",
                            "gap, half, is_hit"))
                ON("Fell", CALL("UnityEngineCollider.__set_enabled__SystemBoolean__SystemVoid",
                                "post, no")));
    expect_all_runs(scene_with(SOLIDS),
                    "players A\n0s A event Thing Cast\n0s expect A var Thing far = 2\n"
                    "1s A event Thing Feel\n1s expect A var Thing near = \"(10, 7, 0)\"\n"
                    "1s expect A var Thing count = 2\n1s expect A var Thing is_hit = false\n"
                    "2s A event Thing Fell\n2s A event Thing Cast\n"
                    "2s expect A var Thing far = 8\n2s expect A var Thing is_hit = true\n");
}

// The floor that the script counts on might be a mesh.
Test(api, a_halt_after_a_physics_query_is_a_gap_and_no_finding) {
    const char *scene = scene_of(
        COMMON RAY(1) ".sync count, none\nfloor: %UnityEngine.Collider, null\n" //
        ON("Cast",
           RAYCAST CALL("UnityEngineRaycastHit.__get_collider__UnityEngineCollider", "hit, floor"))
            ON("Use", CALL("UnityEngineCollider.__get_enabled__SystemBoolean", "floor, is_hit")));
    expect_world_passes(scene, "players A\nfinds no-halt\n0s A event Thing Use\n");
    const UsOutcome outcome =
        expect_world_passes(scene, "players A\n0s A event Thing Cast\n1s A event Thing Use\n");
    cr_assert_eq(outcome.notes.count, 1);
    cr_expect_eq(outcome.notes.items[0].kind, US_NOTE_GAP);
    expect_words(outcome.notes.items[0].text, "followed a physics query");
}

// The script might have published once the load had ended.
Test(api, a_disagreement_during_a_load_is_a_gap_and_no_finding) {
    add_behaviour(
        "Thing",
        COMMON PART(
            video, "VRC.SDK3.Video.Components.VRCUnityVideoPlayer") ".sync count, none\nurl: "
                                                                    "%VRC.SDKBase.VRCUrl, null\n" //
        ON("_interact",
           ADD("count")) ON("Play", FIND(video) CALL("VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer."
                                                     "__PlayURL__VRCSDKBaseVRCUrl__SystemVoid",
                                                     "video, url"))
            ON("Get", CALL("VRCSDK3StringLoadingVRCStringDownloader.__LoadUrl__VRCSDKBaseVRCUrl_"
                           "VRCUdonCommonInterfacesIUdonEventReceiver__SystemVoid",
                           "url, self")));
    const char *scene = scene_with(ON_THING(30, -560078975));
    expect_world_passes(scene, "players A B\nfinds fields-agree\n1s A interact Thing\n");
    expect_all_runs(scene, "players A B\n0s A event Thing Play\n");
    const UsOutcome outcome =
        expect_world_passes(scene, "players A B\n0s A event Thing Get\n1s A interact Thing\n");
    cr_assert_eq(outcome.notes.count, 1);
    cr_expect_eq(outcome.notes.items[0].kind, US_NOTE_GAP);
    expect_words(outcome.notes.items[0].text, "never finishes loading");
}

Test(api, equal_boxed_values_are_taken_to_be_equal) {
    expect_all_runs(
        scene_of(
            COMMON "boxed: %System.Object, null\n" //
            ON("_start", "COPY, one, boxed\n" CALL(
                             "SystemObject.__op_Equality__SystemObject_SystemObject__SystemBoolean",
                             "one, boxed, no"))),
        "players A\n1s expect A var Thing no = true\n");
}

// A scene is loaded once, so each clip gets a scene of its own.
static const char *scene_playing(const char *name, const void *bytes, size_t size) {
    const char *path = us_format(&arena, "Assets/%s.unity", name);
    world_add_scene(&world, path,
                    ALIAS(1, 11, 1001, 1) BUILT_IN(82, 30, "AudioSource", 11) //
                    "  m_audioClip: {fileID: 8300000, guid: ${Assets/Beep}, type: 3}\n" BUILT_IN(
                        95, 31, "Animator", 11) //
                    "  m_Controller: {fileID: 9100000, guid: ${Assets/Car.controller}, type: 2}\n");
    open_project();
    cr_assert(us_write_file(in_project("Assets/Beep"), bytes, size, &error), "%s", error.message);
    return in_project(path);
}

Test(api, clips_have_their_length_and_animators_their_defaults) {
    // Twelve bytes at eight a second; and 250 samples at 100 a second.
    static const char wave[] = "RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\10\0\0\0\10\0\0\0\1\0\10\0"
                               "data\14\0\0\0twelve bytes";
    static const char ogg[] = "OggS\0 the rest of a header..\1vorbis\0\0\0\0\1\144\0\0\0"
                              "OggS\0\4\372\0\0\0\0\0\0\0";
    add_behaviour(
        "Thing",
        COMMON PART(source, "UnityEngine.AudioSource") PART(
            animator, "UnityEngine.Animator") "clip: %System.Object, null\nlength: %System.Single, "
                                              "0\nname: %System.String, \"Gear\"\n" //
        ON("_start", FIND(source) FIND(animator) CALL(
                         "UnityEngineAudioSource.__get_clip__UnityEngineAudioClip", "source, clip")
                         CALL("UnityEngineAudioClip.__get_length__SystemSingle", "clip, length")
                             CALL("UnityEngineAnimator.__GetInteger__SystemString__SystemInt32",
                                  "animator, name, count")));
    world_add_file(&world, "Assets/Beep", "");
    add_yaml("Assets/Car.controller",
             "--- !u!91 &9100000\nAnimatorController:\n"
             "  m_AnimatorParameters:\n  - m_Name: Gear\n    m_DefaultInt: 3\n");
    cr_expect_eq(expect_world_passes(scene_playing("Cut", wave, 30), "players A\n").notes.count, 1);
    expect_all_runs(
        scene_playing("Wave", wave, sizeof wave - 1),
        "players A\n1s expect A var Thing length = 1.5\n1s expect A var Thing count = 3\n");
    expect_all_runs(scene_playing("Ogg", ogg, sizeof ogg - 1),
                    "players A\n1s expect A var Thing length = 2.5\n");
    // An empty tag, then two frames of 96 bytes and 1,152 samples, at 48,000 a second.
    static const uint8_t mp3[10 + 2 * 96] = {'I',  'D',          '3',  [10] = 0xff, 0xfb,
                                             0x14, [106] = 0xff, 0xfb, 0x14};
    expect_all_runs(scene_playing("Mp3", mp3, sizeof mp3),
                    "players A\n1s expect A var Thing length = 0.048\n");
}

Test(api, a_shuffled_pool_spawns_in_an_order_that_the_seed_decides) {
    add_behaviour("Thing", COMMON PART(pool, "VRC.SDK3.Components.VRCObjectPool") //
                  ON("_interact",
                     FIND(pool) CALL("VRCSDK3ComponentsVRCObjectPool.__Shuffle__SystemVoid", "pool")
                         CALL("VRCSDK3ComponentsVRCObjectPool.__TryToSpawn__UnityEngineGameObject",
                              "pool, object")));
    const char *scene =
        scene_with(OBJECT(20, 21, "First", 0, "") OBJECT(40, 41, "Second", 0, "")
                       ON_THING(30, 454367647) "  Pool:\n  - {fileID: 20}\n  - {fileID: 40}\n");
    uint32_t seconds = 0;
    for (uint32_t seed = 0; seed < 16; seed++) {
        UsScenario scenario;
        UsOutcome outcome;
        cr_assert(try_parse_world(scene,
                                  us_format(&arena,
                                            "players A B\nset random-seed %u\n"
                                            "always active Second = false\n0s A interact Thing\n",
                                            seed),
                                  &scenario),
                  "%s", error.message);
        cr_assert(us_run(&arena, &scenario, (UsRunOptions){0}, &outcome, &error));
        seconds += outcome.violations.count;
    }
    cr_expect(seconds > 0 && seconds < 16, "%u", seconds);
}
