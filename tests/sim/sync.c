// Synced fields, manual and continuous.
#include "tests/sim/probe.h"

Test(sync, requests_merge_and_fields_are_read_as_the_packet_leaves) {
    expect_calls("players A B\n"
                 "1s     A write box 1\n"
                 "1.01s  A write box 2\n"
                 "2s     expect B value box = 2\n"
                 "2s     A write box 2\n",
                 NULL, "OnPreSerialization OnPostSerialization OnVariableChanged OnDeserialization",
                 "1.02s A OnPreSerialization, 1.02s A OnPostSerialization, "
                 "1.12s B OnVariableChanged, 1.12s B OnDeserialization, "
                 "2.02s A OnPreSerialization, 2.02s A OnPostSerialization, "
                 "2.12s B OnDeserialization");
}

Test(sync, only_an_owner_sends) {
    play("players A B\n"
         "1s  B write box 1\n"
         "1s  B write dial 1\n"
         "2s  expect B packets-sent = 0\n"
         "2s  expect B value box = 1\n"
         "2s  expect A value box = 0\n");
}

Test(sync, continuous_fields_go_on_a_change_and_at_most_once_a_period) {
    expect_calls("players A B\n"
                 "1s     A write dial 1\n"
                 "1.03s  A write dial 2\n"
                 "1.05s  A write dial 3\n"
                 "2s     A write dial 3\n"
                 "3s     expect B value dial = 3\n",
                 "A", "OnPreSerialization", "1.02s OnPreSerialization, 1.12s OnPreSerialization");
}

Test(sync, a_new_owner_sends_continuous_fields_unasked) {
    play("players A B C\n"
         "1s  B write dial 7\n"
         "1s  B write box 7\n"
         "1s  B claim dial\n"
         "1s  B claim box\n"
         "2s  expect C value dial = 7\n"
         "2s  expect C value box = 0\n"
         "2s  A write dial 8\n"
         "2s  B leave\n"
         "3s  expect C value dial = 8\n");
}

Test(sync, fails_past_200_or_280496_bytes_or_with_a_null_array) {
    play("players A B\n"
         "1s   A fill dial 196\n"
         "2s   expect B packets-received = 1\n"
         "2s   A fill dial 197\n"
         "3s   expect A errors = 1\n"
         "3s   A fill box -1\n"
         "4s   expect A errors = 2\n"
         "4s   A fill box 280493\n"
         "5s   expect A errors = 3\n"
         "5s   expect A packets-sent = 1\n"
         "5s   expect A clogged = false\n"
         "5s   A fill box 280492\n"
         "6s   expect B packets-received = 2\n"
         "29s  expect A clogged = true\n"
         "30s  expect A clogged = false\n");
}

#define OLD_PACKET_MEETS_NEW_DATA                                                                  \
    "1s     A write box 1\n"                                                                       \
    "1.05s  B claim box\n"                                                                         \
    "1.05s  B write box 2\n"

Test(sync, a_late_packet_spares_unsent_data_unless_it_is_applied) {
    play("players A B\n" OLD_PACKET_MEETS_NEW_DATA "2s expect A value box = 2\n");
    play("players A B\nassume late-packet applied\n" OLD_PACKET_MEETS_NEW_DATA
         "2s expect B value box = 1\n");
}

#define CLAIM_AND_WRITE                                                                            \
    "1s  B claim box\n"                                                                            \
    "1s  B write box 2\n"

Test(sync, a_write_made_with_a_claim_waits_for_the_verdict_or_is_lost) {
    expect_calls("players A B\n" CLAIM_AND_WRITE, "A", "OnDeserialization",
                 "1.3s OnDeserialization");
    expect_calls("players A B\nassume early-write dropped\n" CLAIM_AND_WRITE, "A",
                 "OnDeserialization", "");
    expect_calls("players A B\nassume set-owner confirmed\n" CLAIM_AND_WRITE, "A",
                 "OnDeserialization", "");
}

Test(sync, a_joiner_gets_the_last_accepted_packet_and_unsent_fields_only_if_assumed) {
    play("players A\n"
         "1s  A write box 1\n"
         "2s  A write box 2\n"
         "3s  B join\n"
         "4s  expect B value box = 2\n"
         "4s  expect B packets-received = 1\n");
    play("players A\nassume unsent-snapshot sent\n"
         "1s  B join\n"
         "2s  expect B packets-received = 3\n"
         "2s  expect A packets-sent = 0\n");
}

Test(sync, a_miss_loses_one_packet_even_in_sleep) {
    play("players A B\nassume packet-loss possible\n"
         "1s  B suspend\n"
         "1s  B miss\n"
         "2s  A write box 1\n"
         "3s  B wake\n"
         "3s  expect B value box = 0\n"
         "4s  A write box 2\n"
         "5s  expect B value box = 2\n");
}
