// The platform's PlayerData, through a script that uses it directly.
#include "tests/support/scenarios.h"

typedef struct Counts {
    int32_t restores;
    int32_t updates;
} Counts;

static Counts *counts_of(UsClient *client) {
    return us_behaviour(client, 0)->state;
}

static void count_restore(UsBehaviour *self, UsPlayer player) {
    (void)player;
    counts_of(self->client)->restores++;
}

static void count_update(UsBehaviour *self, UsPlayer player) {
    (void)player;
    counts_of(self->client)->updates++;
}

static void put(UsClient *client, const UsArg *args) {
    us_player_data_set(client, args[0].text, us_int((int32_t)args[1].number));
}

static void fill(UsClient *client, const UsArg *args) {
    char *text = us_alloc(us_arena(client), (size_t)args[1].number + 1);
    memset(text, 'x', (size_t)args[1].number);
    us_player_data_set(client, args[0].text, us_string(text));
}

static UsValue read_as(UsClient *client, const UsArg *args) {
    static const UsType types[] = {US_INT32, US_FLOAT, US_BOOL, US_STRING};
    const UsPlayer player = us_player_in_seat(client, (uint32_t)args[0].number);
    return us_player_data_get(client, player, args[1].text, types[args[2].number]);
}

static UsValue saved(UsClient *client, const UsArg *args) {
    return us_player_data_saved(client, args[0].text);
}

static UsValue keys(UsClient *client, const UsArg *args) {
    (void)args;
    UsText text = {.arena = us_arena(client)};
    const char *key = NULL;
    for (uint32_t i = 0; (key = us_player_data_key(client, us_local_player(client), i)) != NULL;
         i++) {
        us_text_add(&text, key);
    }
    return us_string(us_text_string(&text));
}

static UsValue restores(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int(counts_of(client)->restores);
}

static UsValue updates(UsClient *client, const UsArg *args) {
    (void)args;
    return us_int(counts_of(client)->updates);
}

static void *begin_nothing(UsJudge *judge) {
    return judge;
}

static void ignore(void *state, const UsObservation *seen) {
    (void)state;
    (void)seen;
}

#define WORD                                                                                       \
    { "WORD", .type = US_PARAM_TEXT }

static const char *const type_words[] = {"int", "float", "bool", "string", NULL};
static const UsAction actions[] = {{"put", {WORD, US_INT_VALUE}, .perform = put},
                                   {"fill", {WORD, US_INT_VALUE}, .perform = fill}};
static const UsObservable observables[] = {
    {"read",
     {{"PLAYER", .type = US_PARAM_PLAYER}, WORD, {"TYPE", US_PARAM_CHOICE, .words = type_words}},
     WORD,
     .read = read_as},
    {"saved", {WORD}, WORD, .read = saved},
    {"keys", .value = WORD, keys},
    {"restores", .value = US_INT_VALUE, restores},
    {"updates", .value = US_INT_VALUE, updates}};
static const UsScript script = {"Saver", .state_size = sizeof(Counts),
                                .on_player_restored = count_restore,
                                .on_player_data_updated = count_update};
static const UsObject object = {"saver", .behaviour_count = 1};
static const UsPlacement placement = {.script = &script};
static const UsLayout layout = {&object, 1, &placement, 1, .uses_player_data = true};
static const UsModel saver = {.name = "saver",
                              .layout = &layout,
                              .actions = actions,
                              .action_count = US_COUNT(actions),
                              .observables = observables,
                              .observable_count = US_COUNT(observables),
                              .checker = {begin_nothing, ignore}};

Test(player_data, the_restore_comes_after_its_delay_and_others_hear_of_it) {
    expect_passes(
        &saver,
        "players A B\nset restore-delay 2s\n"
        "1.999s expect A restores = 0\n2s expect A restores = 1\n2.1s expect A restores = 2\n"
        "3s A put k 1\n4s C join\n4.1s expect C restores = 2\n4.1s expect C read A k int = 1\n"
        "6.099s expect C restores = 2\n6.1s expect C restores = 3\n6.2s expect A restores = 3\n");
}

Test(player_data, the_restore_wipes_early_writes) {
    expect_passes(&saver, "players A\n0.1s A put early 1\n0.4s expect A read A early int = 1\n"
                          "1s expect A keys = \"\"\n1s A put k 2\n2s expect A saved early = null\n"
                          "2s A leave\n3s A join\n3.2s expect A keys = \"\"\n3.2s A put k 3\n"
                          "5s expect A read A k int = 2\n5s expect A saved k = 2\n");
}

Test(player_data, writes_leave_together_after_the_sync_delay) {
    expect_passes(
        &saver,
        "players A B\n1s A put b 1\n1.01s A put a 2\n1.01s A put b 3\n"
        "1.069s expect A saved b = null\n1.07s expect A saved b = 3\n1.07s expect A saved a = 2\n"
        "1.119s expect B read A a int = 0\n1.12s expect B read A a int = 2\n"
        "2s expect A keys = ba\n2s expect A updates = 2\n2s expect B updates = 1\n"
        "2s expect B keys = \"\"\n2s expect A packets-sent = 0\n2s expect B packets-received = "
        "0\n");
}

Test(player_data, a_rejoin_gets_what_was_on_the_link_but_not_what_was_unsent) {
    static const char *const departures[] = {"leave", "crash"};
    for (uint32_t i = 0; i < US_COUNT(departures); i++) {
        expect_passes(&saver,
                      us_format(&test_arena,
                                "players A B\n1s A lag up 1s\n1s A put k 1\n1.1s A lag up 0s\n"
                                "1.1s A put k 2\n1.11s A %s\n1.12s A join\n"
                                "5s expect A read A k int = 1\n5s expect B read A k int = 1\n",
                                departures[i]));
    }
}

Test(player_data, a_sleeper_saves_on_waking) {
    expect_passes(&saver, "players A\n1s A put k 1\n1s A suspend\n3s expect A saved k = null\n"
                          "3s A wake\n4s expect A saved k = 1\n");
}

Test(player_data, another_type_reads_as_its_default_and_a_write_may_change_the_type) {
    expect_passes(
        &saver, "players A\n1s A put k 7\n1s expect A read A k int = 7\n"
                "1s expect A read A k float = 0\n1s expect A read A k bool = false\n1s expect A "
                "read A k string = null\n"
                "2s A fill k 2\n2s expect A read A k string = xx\n2s expect A read A k int = 0\n");
}

// A key counts its length, and an int four bytes.
Test(player_data, a_store_over_100_kb_is_not_saved_until_it_shrinks) {
    expect_passes(&saver, "players A\n1s A put k 1\n1s A fill s 102394\n20s expect A saved k = "
                          "1\n20s expect A errors = 0\n"
                          "20s A put k 2\n20s A fill s 102395\n40s expect A saved k = 1\n40s "
                          "expect A errors = 1\n40s expect A read A k int = 2\n"
                          "40s A fill s 1\n41s expect A saved k = 2\n41s expect A errors = 1\n");
}
