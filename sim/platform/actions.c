// What any player can do in any model: come and go, sleep, and suffer faults.
#include "sim/platform/platform.h"
#include "sim/platform/vocabulary.h"

static void join(UsClient *client, const UsArg *args) {
    (void)args;
    us_send_up(client, (UsMessage){.kind = US_UP_JOIN});
}

static uint32_t heir_seat(const UsArg *heir) {
    return heir->given ? (uint32_t)heir->number : US_PLAYERS_MAX;
}

static void leave(UsClient *client, const UsArg *args) {
    us_depart(client, US_LEFT, heir_seat(&args[0]));
}

static void crash(UsClient *client, const UsArg *args) {
    us_depart(client, US_CRASHED, heir_seat(&args[0]));
}

static void suspend(UsClient *client, const UsArg *args) {
    (void)args;
    us_suspend(client);
}

static void wake(UsClient *client, const UsArg *args) {
    (void)args;
    us_wake(client);
}

static const char *const lag_words[] = {[US_LAG_UP] = "up",
                                        [US_LAG_DOWN] = "down",
                                        [US_LAG_PACKETS] = "packets",
                                        [US_LAG_EVENTS] = "events",
                                        NULL};

static void lag(UsClient *client, const UsArg *args) {
    UsTime *lags = client->sim->seats[us_seat(client->player)].lags;
    client->sim->has_lags = true;
    if (args[0].given) {
        lags[args[0].number] = args[1].number;
    } else {
        lags[US_LAG_UP] = args[1].number;
        lags[US_LAG_DOWN] = args[1].number;
    }
}

static const char *lag_obstacle(UsClient *client, const UsArg *args) {
    const bool names_a_lane = args[0].given && args[0].number >= US_LAG_PACKETS;
    return names_a_lane && !assumes(client->sim, US_LANES_SEPARATE)
               ? "it needs \"assume lanes separate\" in the header"
               : NULL;
}

static bool draw_lag(const UsDraw *draw, UsArg *args) {
    static const int64_t longest_ms[] = {0, 50, 300, 1000, 3000};
    const bool has_lanes = draw->config->assumed[US_LANES_SEPARATE] != 0;
    const uint32_t kind = us_random_below(draw->random, has_lanes ? US_LAG_KIND_COUNT + 2 : 3);
    args[0].given = has_lanes || kind < US_LAG_PACKETS;
    args[0].number = kind < US_LAG_KIND_COUNT && args[0].given ? kind : US_LAG_PACKETS;
    const int64_t longest = longest_ms[us_random_below(draw->random, US_COUNT(longest_ms))];
    args[1] = (UsArg){.given = true, .number = us_random_between(draw->random, 0, longest) * US_MS};
    return true;
}

static void miss(UsClient *client, const UsArg *args) {
    (void)args;
    client->misses_next_packet = true;
}

static void slip(UsClient *client, const UsArg *args) {
    us_slip(client, args[0].number);
}

static void do_nothing(UsClient *client, const UsArg *args) {
    (void)client;
    (void)args;
}

static const char *wait_obstacle(UsClient *client, const UsArg *args) {
    (void)args;
    return client->player == US_NOBODY ? "they have never been in the instance" : NULL;
}

#define HEIR                                                                                       \
    { "PLAYER", US_PARAM_PLAYER, .optional = true, .keyword = "heir" }

// The weights count against each other, not against a model's.
const UsAction us_platform_actions[US_PLATFORM_ACTION_COUNT] = {
    [US_JOIN] = {"join", .perform = join, .actors = US_BY_ABSENT, .weight = 6,
                 .about = "Join the instance, or rejoin it with fresh behaviours"},
    [US_LEAVE] = {"leave",
                  {HEIR},
                  leave,
                  .actors = US_BY_AWAKE | US_BY_SLEEPER,
                  .weight = 3,
                  .next = "join",
                  .about = "Leave; `heir` names the next master"},
    [US_CRASH] = {"crash",
                  {HEIR},
                  crash,
                  .actors = US_BY_AWAKE | US_BY_SLEEPER,
                  .weight = 1,
                  .next = "join",
                  .about = "Vanish; the server notices ten seconds later"},
    [US_SUSPEND] = {"suspend", .perform = suspend, .weight = 4, .next = "wake",
                    .about = "The headset goes to sleep"},
    [US_WAKE] = {"wake", .perform = wake, .actors = US_BY_SLEEPER, .weight = 4,
                 .about = "Wake, and catch up"},
    [US_LAG] = {"lag",
                {{"DIRECTION", US_PARAM_CHOICE, .optional = true, .words = lag_words},
                 {"DURATION", .type = US_PARAM_DURATION}},
                lag,
                lag_obstacle,
                .draw = draw_lag,
                .actors = US_BY_AWAKE | US_BY_SLEEPER | US_BY_JOINER,
                .weight = 4,
                .about = "Extra delay on this player's link from now on"},
    [US_MISS] = {"miss", .perform = miss, .actors = US_BY_AWAKE | US_BY_SLEEPER | US_BY_JOINER,
                 .needs = US_BIT(US_PACKET_LOSS_POSSIBLE), .weight = 6,
                 .about = "The next packet for this player is lost"},
    [US_SLIP] = {"slip",
                 {{"DURATION", US_PARAM_DURATION, .drawn_min = US_MS, .drawn_max = 10 * US_MS}},
                 slip,
                 .needs = US_BIT(US_TIMER_CLOCK_DRIFTING),
                 .weight = 4,
                 .about = "This player's pending delayed events fire early, by at most a frame"},
    [US_WAIT] = {"wait", .perform = do_nothing, wait_obstacle,
                 .actors = US_BY_AWAKE | US_BY_SLEEPER | US_BY_JOINER | US_BY_ABSENT,
                 .about = "Nothing, but the run lasts until then"},
};
