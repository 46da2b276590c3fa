// Small programs in throw-away projects: the binding, the scene, and what is left out.
#include "tests/model/udon/world/programs.h"

TestSuite(binding, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

Test(binding, fields_of_each_shape_arrive_with_their_change_callback) {
    const char *scene = scene_of(
        COMMON ".sync text, none\ntext: %System.String, null\n_old_text: %System.String, null\n"
               "word: %System.String, \"h\xc3\xa9\"\n"
               ".sync place, none\nplace: %UnityEngine.Vector3, 0, 0, 0\n"
               "there: %UnityEngine.Vector3, 1, 2, 3\n"
               ".sync list, none\nlist: %System.Int16[], 1\nlonger: %System.Int16[], -1, 2\n"
               ".sync big, none\nbig: %System.Int64, 0\nlow: %System.Int64, -5000000000\n" //
        ON("_interact", "COPY, word, text\nCOPY, there, place\nCOPY, longer, list\n"
                        "COPY, low, big\n" REQUEST) ON("_onVarChange_text", ADD("count")));
    expect_world_passes(scene, "players A B\n0s A interact Thing\n1s A interact Thing\n2s C join\n"
                               "3s expect B var Thing text = h\xc3\xa9\n"
                               "3s expect C var Thing place = \"(1, 2, 3)\"\n"
                               "3s expect B var Thing list = \"[-1, 2]\"\n"
                               "3s expect B var Thing big = -5000000000\n"
                               "3s expect B var Thing count = 1\n");
}

Test(binding, a_null_array_or_an_uncallable_method_fails_the_send) {
    const char *scene = scene_of(COMMON ".sync list, none\nlist: %System.Int32[], null\n"
                                        "name: %System.String, \"_Hidden\"\n" //
                                 ON("_interact", REQUEST) ON("Shout", SEND("self, all, name"))
                                     ON("_Hidden", ADD("count")));
    UsOutcome outcome =
        expect_world_passes(scene, "players A B\nfinds sends-succeed\n0s A interact Thing\n");
    cr_expect_str_eq(outcome.violations.items[0].subject, "Thing: list");
    outcome =
        expect_world_passes(scene, "players A B\nfinds sends-succeed\n0s A event Thing Shout\n"
                                   "1s expect B var Thing count = 0\n");
    expect_words(outcome.violations.items[0].explanation, "underscore");
}

Test(binding, update_sleeps_while_idle_and_continuous_sync_sends_unasked) {
    const char *scene = scene_of(
        COMMON ".sync_method continuous\n.sync count, none\nbusy: %System.Boolean, false\n"
               "name: %System.String, \"Stop\"\nframes: %System.Int32, 5\n"
               "timing: %VRC.Udon.Common.Enums.EventTiming, 0\n" //
        ON("_update", "JUMP_IF_FALSE, 0xFFFFFFFC, busy\n" ADD("count"))
            ON("Stop", "COPY, no, busy\n")
                ON("_interact", "COPY, yes, busy\n" RECEIVER
                                "SendCustomEventDelayedFrames__SystemString_SystemInt32_"
                                "VRCUdonCommonEnumsEventTiming__SystemVoid\", self, name, frames, "
                                "timing\n"));
    const UsOutcome outcome = expect_world_passes(
        scene, "players A B\n1s A interact Thing\n2s expect B var Thing count = 4\n");
    cr_expect_lt(outcome.events, 30);
}

Test(binding, endless_re_entry_is_a_runaway) {
    const char *scene = scene_of(
        COMMON "name: %System.String, \"_interact\"\n" //
        ON("_interact", RECEIVER "SendCustomEvent__SystemString__SystemVoid\", self, name\n"));
    expect_world_passes(scene, "players A\nfinds no-runaway\n0s A interact Thing\n"
                               "1s expect A halted Thing = true\n");
}

Test(binding, an_endless_loop_is_found_and_shrunk_in_few_runs) {
    const UsModel *model =
        load_world(scene_of(COMMON ON("_interact", ADD("count") "JUMP, _interact\n")), NULL);
    ((World *)model->data)->steps_max = 100000;
    UsWitness witness = {0};
    cr_assert(find_witness(model, 20, us_core_property(model, US_NO_RUNAWAY), "Thing", &witness));
    expect_words(witness.explanation, "in Interact, the event does not end");
    cr_expect_eq(witness.scenario.lines.count, 1);
    cr_expect_geq(witness.runs, 200, "a run that loops must weigh on the budget");
}

Test(binding, a_loop_gets_the_whole_budget_only_once_in_a_run) {
    const char *scene = scene_of(COMMON ON("_start", ADD("count") "JUMP, _start\n"));
    UsScenario scenario;
    cr_assert(
        try_parse_world(scene,
                        "players A B\nfinds no-runaway\n0s expect B halted = true\n"
                        "0s expect A var Thing count > 1000\n0s expect B var Thing count < 1000\n",
                        &scenario));
    ((World *)scenario.model->data)->steps_max = 100000;
    expect_scenario_passes(&scenario);
}

Test(binding, an_empty_field_halts_in_a_scene_but_is_a_gap_in_a_prefab) {
    const char *scene = scene_of(
        COMMON ".sync count, none\n.export lamp\nlamp: %UnityEngine.Light, null\n" //
        ON("_start",
           "EXTERN, \"UnityEngineLight.__set_enabled__SystemBoolean__SystemVoid\", lamp, yes\n"));
    UsOutcome outcome = expect_world_passes(scene, "players A\nfinds no-halt\n");
    expect_words(outcome.violations.items[0].explanation, "lamp is null");
    outcome = expect_world_passes(in_project("Assets/Prefabs/Thing.prefab"), "players A\n");
    cr_assert_eq(outcome.notes.count, 1);
    cr_expect_eq(outcome.notes.items[0].kind, US_NOTE_GAP);
    expect_words(outcome.notes.items[0].text, "the prefab leaves lamp empty");
}

Test(binding, a_missing_prefab_is_a_gap_and_a_missing_model_is_not) {
    add_behaviour("Thing", COMMON ON("_interact", ADD("count")));
    const UsModel *model = load_world(
        scene_with(INSTANCE(50, "Assets/Gone.prefab", 0) CHANGE(7, "m_Name", "Door", 0) //
                   INSTANCE(51, "Assets/Gone.fbx", 0)
                       CHANGE(919132149155446097, "m_Name", "Rock", 0)),
        NULL);
    cr_assert_eq(model->note_count, 2);
    for (uint32_t i = 0; i < model->note_count; i++) {
        cr_expect_str_eq(model->notes[i].subject,
                         model->notes[i].kind == US_NOTE_GAP ? "Door" : "Rock");
    }
}

Test(binding, siblings_of_one_name_are_numbered) {
    add_behaviour("Thing", COMMON ON("_interact", ADD("count")));
    const char *scene = scene_with(INSTANCE(50, "Assets/Prefabs/Thing.prefab", 0));
    expect_world_passes(scene,
                        "players A\n0s A interact Thing[1]\n0s expect A var Thing[0] count = 0\n"
                        "0s expect A var Thing[1] count = 1\n");
    UsScenario scenario;
    cr_expect_not(try_parse_world(scene, "players A\n0s A interact Thing\n", &scenario));
    expect_words(error.message, "Thing[0]");
}

// Thing would have switched Other on; and it writes a field that it never gets to send.
Test(binding, an_unknown_extern_leaves_out_a_behaviour_and_what_it_drives) {
    add_behaviour("Thing", COMMON ".sync count, none\nname: %System.String, \"Other\"\n"
                                  "other: %UnityEngine.GameObject, null\n" //
                  ON("_interact",
                     ADD("count") "EXTERN, \"UnityEngineGameObject.__Find__SystemString__"
                                  "UnityEngineGameObject\", name, other\n"
                                  "EXTERN, \"UnityEnginePhysics.__Dream__SystemVoid\"\n" SET_ACTIVE(
                                      "other, no") REQUEST));
    add_behaviour("Other", COMMON ON("_interact", ADD("count")));
    add_behaviour("Apart", COMMON ON("_interact", ADD("count")));
    const UsOutcome outcome = expect_world_passes(
        scene_with(""), "players A B\nagree var Thing count\nalways var Thing count = 0\n"
                        "0s A interact Thing\n1s B interact Apart\n"
                        "2s expect A halted = false\n2s expect B var Apart count = 1\n");
    cr_assert_eq(outcome.notes.count, 2);
    cr_expect_eq(outcome.notes.items[0].kind, US_NOTE_GAP);
    expect_words(outcome.notes.items[0].text, "Interact reaches Physics.Dream");
    cr_expect_str_eq(outcome.notes.items[1].subject, "Other");
}

Test(binding, activation_raises_events_and_a_copy_has_a_heap_of_its_own) {
    const char *scene = scene_of(
        COMMON "offs: %System.Int32, 0\ncopy: %UnityEngine.GameObject, null\n"
               "type: %System.Type, \"VRC.Udon.UdonBehaviour\"\nname: %System.String, \"count\"\n"
               "twin: %VRC.Udon.UdonBehaviour, null\nseen: %System.Int32, 0\n" //
        ON("_onEnable", ADD("count")) ON("_onDisable", ADD("offs"))
            ON("Hide", SET_ACTIVE("object, no")) ON("Show", SET_ACTIVE("object, yes")) //
        ON("Copy", "EXTERN, \"VRCInstantiate.__Instantiate__UnityEngineGameObject__"
                   "UnityEngineGameObject\", object, copy\n"
                   "EXTERN, \"UnityEngineGameObject.__GetComponent__T\", copy, type, twin\n")
            ON("Peek",
               RECEIVER "GetProgramVariable__SystemString__SystemObject\", twin, name, seen\n")
                ON("Scrap", "EXTERN, \"UnityEngineObject.__Destroy__UnityEngineObject__"
                            "SystemVoid\", copy\n"));
    expect_world_passes(scene, "players A\nfinds no-halt\n0s A event Thing Hide\n"
                               "0s expect A active Thing = false\n0s expect A var Thing offs = 1\n"
                               "1s A event Thing Show\n1s expect A var Thing count = 2\n"
                               "2s A event Thing Copy\n2s A event Thing Peek\n"
                               "2s expect A var Thing seen = 0\n3s A event Thing Peek\n"
                               "3s expect A var Thing seen = 1\n4s A event Thing Scrap\n"
                               "4s expect A halted = false\n5s A event Thing Peek\n");
}

Test(binding, a_control_runs_its_saved_calls_only_when_its_value_changes) {
    add_behaviour("Thing", COMMON ON("Changed", ADD("count")));
    const char *scene = scene_with(
        ALIAS(114, 14, 1001, 4) OBJECT(20, 21, "Switch", 0, "")
            SCRIPT(22, 20, "9085046f02f69544eb97fd06b6048fe2") //
        "  m_Interactable: 1\n  m_IsOn: 0\n  onValueChanged:\n    m_PersistentCalls:\n"
        "      m_Calls:\n      - m_Target: {fileID: 14}\n        m_MethodName: SendCustomEvent\n"
        "        m_Mode: 5\n        m_Arguments: {m_StringArgument: Changed}\n"
        "        m_CallState: 2\n");
    expect_world_passes(scene, "players A B\n0s A input Switch true\n1s A input Switch true\n"
                               "2s A click Switch\n3s expect A var Thing count = 2\n"
                               "3s expect B var Thing count = 0\n");
}

Test(binding, a_trigger_is_seen_by_everyone_even_a_joiner) {
    add_behaviour("Thing", COMMON "outs: %System.Int32, 0\n" //
                  ON("_onPlayerTriggerEnter", ADD("count"))
                      ON("_onPlayerTriggerExit", ADD("outs")));
    const char *scene =
        scene_with(ALIAS(1, 11, 1001, 1) "--- !u!65 &30\nBoxCollider:\n"
                                         "  m_GameObject: {fileID: 11}\n  m_IsTrigger: 1\n");
    expect_world_passes(scene, "players A B\n0s A enter Thing\n1s C join\n2s A exit Thing\n"
                               "3s expect B var Thing count = 1\n3s expect C var Thing count = 1\n"
                               "3s expect C var Thing outs = 1\n");
}

Test(binding, a_pool_syncs_its_objects_and_a_packet_waits_for_start) {
    add_behaviour("Thing", COMMON "type: %System.Type, \"VRC.SDK3.Components.VRCObjectPool\"\n"
                                  "pool: %VRC.SDK3.Components.VRCObjectPool, null\n" //
                  ON("_interact",
                     "EXTERN, \"UnityEngineGameObject.__GetComponent__T\", object, type, pool\n"
                     "EXTERN, \"VRCSDK3ComponentsVRCObjectPool.__TryToSpawn__"
                     "UnityEngineGameObject\", pool, object\n"));
    add_behaviour("Ball", COMMON ".sync count, none\nzero: %System.Int32, 0\n" //
                  ON("_start", "COPY, zero, count\n") ON("Bump", ADD("count") REQUEST));
    const char *scene =
        scene_with(ALIAS(1, 12, 1002, 1) ON_THING(30, 454367647) "  Pool:\n  - {fileID: 12}\n");
    expect_world_passes(scene, "players A B\n0s expect B active Ball = false\n"
                               "1s A interact Thing\n2s A event Ball Bump\n3s C join\n"
                               "4s expect C active Ball = true\n4s expect C var Ball count = 1\n");
}

#define PLAYER_OBJECT_RUN                                                                          \
    "players A B\n0s expect A active Thing = false\n0s expect A owner \"Thing[player 2]\" = B\n"   \
    "1s B interact \"Thing[player 2]\"\n2s expect A var \"Thing[player 2]\" count = 1\n"           \
    "2s expect A var \"Thing[player 1]\" count = 0\n"                                              \
    "3s B leave\n4s expect A active \"Thing[player 2]\" = false\n5s B join\n"

Test(binding, a_player_object_is_its_players_and_new_for_each_visit) {
    add_behaviour("Thing", COMMON ".sync count, none\n" ON("_interact", ADD("count") REQUEST));
    expect_world_passes(scene_with(ON_THING(30, 1658641376)),
                        PLAYER_OBJECT_RUN "6s expect A var \"Thing[player 2]\" count = 0\n");
}

Test(binding, a_persistent_player_object_comes_back_with_its_player) {
    add_behaviour("Thing", COMMON ".sync count, none\n" ON("_interact", ADD("count") REQUEST));
    expect_world_passes(
        scene_with(
            ON_THING(30, 1658641376) "--- !u!114 &31\nMonoBehaviour:\n"
                                     "  m_GameObject: {fileID: 11}\n"
                                     "  m_Script: {fileID: -1864912870, guid: 0a, type: 3}\n"),
        PLAYER_OBJECT_RUN "6s expect A var \"Thing[player 2]\" count = 1\n"
                          "6s expect B var \"Thing[player 2]\" count = 1\n");
}
