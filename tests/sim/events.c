// Network events: their targets, and the limits that they pass.
#include "tests/sim/probe.h"

Test(events, reach_their_targets_and_the_local_copy_runs_at_once) {
    expect_calls("players A B C\n"
                 "1s  B send B all\n"
                 "2s  B send B others\n"
                 "3s  B send B self\n"
                 "4s  B send B owner\n"
                 "5s  A send B owner\n",
                 NULL, "B",
                 "1s B B, 1.1s A B, 1.1s C B, 2.1s A B, 2.1s C B, 3s B B, 4.1s A B, 5s A B");
}

#define OWNER_CHANGES_ON_THE_WAY                                                                   \
    "1s     A claim box for B\n"                                                                   \
    "1.01s  B send B owner\n"

Test(events, owner_is_whom_the_server_has_unless_the_sender_decides) {
    expect_calls("players A B\n" OWNER_CHANGES_ON_THE_WAY, NULL, "B", "1.11s B B");
    expect_calls("players A B\nassume owner-target sender\n" OWNER_CHANGES_ON_THE_WAY, NULL, "B",
                 "1.11s A B");
    expect_calls("players A B\nassume owner-target sender\n"
                 "1s     A leave\n"
                 "1.01s  B send B owner\n",
                 NULL, "B", "");
}

Test(events, a_method_that_waits_is_passed_as_in_vrchats_example) {
    expect_calls("players P Q\n"
                 "1s  P send A others times 4\n"
                 "1s  P send B others\n"
                 "1s  expect P queued = 1\n",
                 "Q", "A B", "1.1s A, 1.1s A, 1.1s A, 1.1s B, 1.433334s A");
}

Test(events, a_bucket_refills_only_to_its_rate_and_local_copies_skip_it) {
    play("players P Q\n"
         "1s    P send B self times 50\n"
         "1s    expect P queued = 0\n"
         "1s    P send B all times 5\n"
         "1.4s  P send B all times 3\n"
         "1.4s  expect P queued = 1\n"
         "60s   P send B all times 8\n"
         "60s   expect P queued = 3\n"
         "60s   expect Q queued = 0\n");
}

Test(events, count_once_for_each_started_1024_bytes_and_arrive_once) {
    expect_calls("players P Q\n"
                 "1s  P send A others bytes 3072\n"
                 "1s  expect P queued = 0\n"
                 "3s  P send A others bytes 3073\n"
                 "3s  expect P queued = 1\n",
                 "Q", "A", "1.1s A, 3.433334s A");
}

Test(events, over_16384_bytes_are_not_sent) {
    expect_calls("players P Q\n"
                 "1s  P send B others bytes 16384\n"
                 "1s  expect P queued = 11\n"
                 "1s  expect P errors = 0\n"
                 "9s  P send B all bytes 16385\n"
                 "9s  expect P errors = 1\n",
                 NULL, "B", "3.3s Q B, 9s P B");
}

Test(events, a_method_with_no_rate_cannot_be_sent) {
    expect_calls("players P Q\n1s P send Tick all\n1s expect P errors = 1\n", NULL, "Tick", "");
}

Test(events, share_a_hundred_a_second_in_order) {
    expect_calls("players P Q\n"
                 "1s  P send Fast others times 60\n"
                 "1s  P send Quick others times 60\n"
                 "1s  expect P queued = 20\n"
                 "1s  P send B others\n",
                 "Q", "B", "1.31s B");
}

Test(budget, may_be_overdrawn_and_then_holds_events_and_packets_in_one_queue) {
    expect_calls("players P Q\n"
                 "1s      P fill box 21996\n"
                 "1.019s  expect P clogged = false\n"
                 "1.02s   expect P clogged = true\n"
                 "1.1s    P send A others\n"
                 "1.2s    P fill box 0\n"
                 "1.3s    P send B others\n"
                 "1.4s    P claim dial for Q # free\n"
                 "1.5s    expect Q owner dial = Q\n"
                 "2.02s   expect P clogged = true\n"
                 "2.03s   expect P clogged = false\n",
                 "Q", "A B OnDeserialization",
                 "1.12s OnDeserialization, 2.120001s A, 2.120001s OnDeserialization, 2.120364s B");
}

// The dial's packet goes, and sends the small event, before the large one's first piece does. Then
// come 1024 bytes, the large one with 976, and the small one: each waits for the bytes before it.
Test(budget, an_event_sent_meanwhile_does_not_pass_a_large_one_of_its_method) {
    expect_calls("players P Q\n"
                 "1s    P fill box 21996\n"
                 "1.1s  P fill box 0\n"
                 "1.2s  P write dial 1\n"
                 "1.3s  P before-send box send Fast others bytes 2000\n"
                 "1.3s  P before-send dial send Fast others bytes 1\n",
                 "Q", "Fast", "2.213819s Fast, 2.302546s Fast");
}

Test(events, still_queued_are_lost_on_leaving_and_never_reach_a_joiner) {
    expect_calls("players P Q\n"
                 "1s  P send A others times 9\n"
                 "1s  P leave\n"
                 "2s  R join\n",
                 NULL, "A", "1.1s Q A, 1.1s Q A, 1.1s Q A");
}
