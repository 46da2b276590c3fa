// Joining, leaving and sleeping.
#include "tests/sim/probe.h"

Test(players, a_joiner_starts_greets_everyone_and_then_gets_packets) {
    expect_calls("players A B\nassume lanes separate\n"
                 "1s  A write box 1\n"
                 "2s  C join\n"
                 "2s  C lag events 1s\n"
                 "4s  expect C id = 3\n"
                 "4s  A note end\n",
                 "C", "Start OnPlayerJoined OnDeserialization OnOwnershipTransferred",
                 "3.1s Start, 3.1s OnPlayerJoined(A), 3.1s OnPlayerJoined(B), "
                 "3.1s OnPlayerJoined(C), 3.1s OnDeserialization");
}

#define LEAVE_CALLS "OnMasterTransferred OnOwnershipTransferred OnPlayerLeft"
#define MASTER_LEAVES_WITH_THE_BOX                                                                 \
    "0s  A claim dial for B\n"                                                                     \
    "0s  A claim cup for B\n"                                                                      \
    "1s  A leave heir C\n"                                                                         \
    "2s  expect B owner box = C\n"                                                                 \
    "2s  expect B owner dial = B\n"
#define GIFTS "0.1s OnOwnershipTransferred(B), 0.1s OnOwnershipTransferred(B), "

Test(players, a_leavers_objects_go_to_the_master_in_the_assumed_order) {
    expect_calls("players A B C\n" MASTER_LEAVES_WITH_THE_BOX, "B", LEAVE_CALLS,
                 GIFTS "1.1s OnMasterTransferred(C), 1.1s OnOwnershipTransferred(C), "
                       "1.1s OnPlayerLeft(A)");
    expect_calls("players A B C\nassume leave-order left-first\n" MASTER_LEAVES_WITH_THE_BOX, "B",
                 LEAVE_CALLS,
                 GIFTS "1.1s OnMasterTransferred(C), 1.1s OnPlayerLeft(A), "
                       "1.1s OnOwnershipTransferred(C)");
    expect_calls("players A B C\nassume leave-order left-only\n" MASTER_LEAVES_WITH_THE_BOX, "B",
                 LEAVE_CALLS, GIFTS "1.1s OnMasterTransferred(C), 1.1s OnPlayerLeft(A)");
}

Test(players, a_sleeper_is_the_last_choice_for_master) {
    play("players A B C\n1s B suspend\n2s A leave heir B\n3s expect C master = C\n");
    play("players A B C\nassume sleeping-heir allowed\n"
         "1s B suspend\n2s A leave\n3s expect C master = B\n");
    play("players A B C\n"
         "1s B suspend\n1s C suspend\n2s A leave heir C\n3s B wake\n3s expect B master = C\n");
}

Test(players, a_crash_is_noticed_after_ten_seconds_or_on_a_rejoin) {
    expect_calls("players A B\n1s B crash\n", "A", "OnPlayerLeft", "11.1s OnPlayerLeft(B)");
    expect_calls("players A B C\n"
                 "1s  A crash heir C\n"
                 "2s  A join\n"
                 "3s  expect A id = 4\n"
                 "3s  expect A master = C\n",
                 "B", "OnPlayerLeft", "2.1s OnPlayerLeft(A)");
}

Test(players, the_instance_starts_afresh_once_it_is_empty) {
    play("players A\n"
         "1s  A write box 1\n"
         "2s  A leave\n"
         "3s  B join\n"
         "4s  expect B id = 1\n"
         "4s  expect B owner box = B\n"
         "4s  expect B value box = 0\n");
}

#define NAP                                                                                        \
    "1s  B after 1s Tick\n"                                                                        \
    "1s  B suspend\n"                                                                              \
    "3s  A send A others\n"                                                                        \
    "5s  B wake\n"
#define NAP_CALLS "A Tick OnPlayerSuspendChanged"

Test(players, a_sleeper_catches_up_in_the_assumed_order) {
    expect_calls("players A B\n" NAP, "B", NAP_CALLS,
                 "5s A, 5s Tick, 5s OnPlayerSuspendChanged(B)");
    expect_calls("players A B\nassume wake-order timers-first\n" NAP, "B", NAP_CALLS,
                 "5s Tick, 5s A, 5s OnPlayerSuspendChanged(B)");
    expect_calls("players A B\nassume sleeper-events dropped\n" NAP, "B", NAP_CALLS,
                 "5s Tick, 5s OnPlayerSuspendChanged(B)");
}

Test(players, a_sleeper_is_removed_after_240_seconds_of_one_sleep) {
    expect_calls("players A B\n"
                 "1s    A suspend\n"
                 "100s  A wake\n"
                 "101s  A suspend\n"
                 "341s  expect B owner box = A\n"
                 "342s  expect B owner box = B\n"
                 "343s  A join\n",
                 "B", "OnPlayerLeft", "341.1s OnPlayerLeft(A)");
}
