// Ownership, and the pickups that rest on it.
#include "tests/sim/probe.h"

#define OWNERSHIP_CALLS "OnOwnershipRequest OnOwnershipTransferred"

Test(ownership, a_claim_is_believed_at_once_then_asked_then_told) {
    expect_calls("players A B C\nset ack-delay 1s\n"
                 "1s  B claim box\n"
                 "5s  B claim box\n",
                 NULL, OWNERSHIP_CALLS,
                 "1s B OnOwnershipRequest(B), 1s B OnOwnershipTransferred(B), "
                 "2.1s A OnOwnershipRequest(B), 2.1s A OnOwnershipTransferred(B), "
                 "2.2s C OnOwnershipTransferred(B)");
    expect_calls("players A B\nassume set-owner confirmed\n1s B claim box\n", "B", OWNERSHIP_CALLS,
                 "1s OnOwnershipRequest(B), 1.2s OnOwnershipTransferred(B)");
}

Test(ownership, either_end_can_refuse) {
    expect_calls("players A B\n1s B refuse box\n1s B claim box\n", NULL, OWNERSHIP_CALLS,
                 "1s B OnOwnershipRequest(B)");
    expect_calls("players A B C\n"
                 "1s  A refuse box\n"
                 "1s  B claim box\n"
                 "1s  B write box 5\n"
                 "2s  expect B packets-sent = 0\n"
                 "2s  expect B value box = 5\n",
                 NULL, OWNERSHIP_CALLS,
                 "1s B OnOwnershipRequest(B), 1s B OnOwnershipTransferred(B), "
                 "1.1s A OnOwnershipRequest(B), 1.2s B OnOwnershipTransferred(A)");
}

Test(ownership, an_owner_flushes_as_it_gives_or_yields_and_a_gift_asks_only_the_giver) {
    expect_calls("players A B\nset sync-delay 5s\n"
                 "1s    A write box 1\n"
                 "1s    A claim box for B\n"
                 "1.1s  expect B value box = 1\n"
                 "2s    B write box 2\n"
                 "2s    A claim box\n"
                 "2.2s  expect A value box = 2\n",
                 NULL, "OnPreSerialization OnOwnershipRequest",
                 "1s A OnOwnershipRequest(B), 1s A OnPreSerialization, 2s A OnOwnershipRequest(A), "
                 "2.1s B OnOwnershipRequest(A), 2.1s B OnPreSerialization");
}

#define RIVALS                                                                                     \
    "1s     B claim box\n"                                                                         \
    "1.01s  C claim box\n"

Test(ownership, the_last_claim_wins_or_the_first) {
    play("players A B C\n" RIVALS "2s expect B owner box = C\n");
    play("players A B C\nassume claim-race first-wins\n" RIVALS "2s expect C owner box = B\n");
}

Test(ownership, a_packet_from_an_earlier_term_is_refused_even_from_the_owner) {
    play("players A B\nassume wake-order timers-first\n"
         "1s  A write box 1\n"
         "1s  A suspend\n"
         "2s  B claim box\n"
         "3s  B claim box for A\n"
         "4s  A wake\n"
         "5s  expect B owner box = A\n"
         "5s  expect A packets-sent = 1\n"
         "5s  expect B value box = 0\n");
}

Test(ownership, a_request_by_or_for_someone_who_has_left_is_refused) {
    play("players A B C\nset ack-delay 1s\n"
         "1s    B claim box\n"
         "1.5s  B leave\n"
         "1.5s  A claim dial for B\n"
         "3s    expect A owner box = A\n"
         "3s    expect A owner dial = A\n");
}

Test(ownership, an_owner_that_sleeps_or_leaves_need_not_answer) {
    expect_calls("players A B C\nset ack-delay 5s\n1s B claim box\n2s A suspend\n", "C",
                 "OnOwnershipTransferred OnPlayerSuspendChanged",
                 "2.1s OnOwnershipTransferred(B), 2.1s OnPlayerSuspendChanged(A)");
    play("players A B C\nassume sleeper-claim waits\n"
         "1s  A suspend\n"
         "2s  C claim box\n"
         "9s  expect B owner box = A\n"
         "9s  A leave\n"
         "10s expect B owner box = C\n"
         "10s expect B owner dial = B\n");
}

#define PICKUP_CALLS "OnPickup OnDrop OnPickupUseDown OnPickupUseUp"

Test(pickups, only_the_holder_hears_and_dropping_releases_but_sleeping_does_not) {
    expect_calls("players A B\n"
                 "1s  B grab\n"
                 "2s  B press\n"
                 "3s  B suspend\n"
                 "4s  B wake\n"
                 "5s  B drop\n"
                 "5s  expect A owner cup = B\n",
                 NULL, PICKUP_CALLS,
                 "1s B OnPickup, 2s B OnPickupUseDown, 5s B OnPickupUseUp, 5s B OnDrop");
}

#define THEFT                                                                                      \
    "1s  A grab\n"                                                                                 \
    "1s  A press\n"                                                                                \
    "2s  B grab\n"

Test(pickups, theft_releases_unless_it_is_silent_and_a_refused_thief_lets_go) {
    expect_calls("players A B\n" THEFT, NULL, "OnPickupUseUp OnDrop",
                 "2.1s A OnPickupUseUp, 2.1s A OnDrop");
    expect_calls("players A B\nassume theft silent\n" THEFT, NULL, "OnPickupUseUp OnDrop",
                 "2.1s A OnDrop");
    expect_calls("players A B\n0s A refuse cup\n" THEFT, NULL, "OnPickupUseUp OnDrop",
                 "2.2s B OnDrop");
}

Test(pickups, a_position_travels_to_all_but_a_holder) {
    play("players A B C\nset ack-delay 2s\n"
         "1s    A grab\n"
         "1s    B grab\n"
         "1s    A move 5 0 0\n"
         "2s    expect C x = 5\n"
         "2s    expect B x = 0\n"
         "4s    expect C x = 0\n");
}

Test(pickups, a_timed_move_is_sampled_on_frames_and_ends_where_it_is_cut_short) {
    play("players A B\n"
         "1s      A grab\n"
         "1s      A move 100 0 0 over 1s\n"
         "1.255s  expect A x = 25\n"
         "1.5s    A suspend\n"
         "2s      A wake\n"
         "3s      expect A x = 50\n"
         "3s      A move 0 0 0 over 1s\n"
         "3.5s    A drop\n"
         "5s      expect B x = 25\n");
}
