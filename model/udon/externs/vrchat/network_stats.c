// The network statistics, from the platform's meters. Sizes are the nominal ones that the byte
// budget counts, with none of VRChat's own traffic. An object that is not networked has all zeros.
#include "model/udon/externs/scene.h"

#include "model/udon/engine/host.h"

#include <udonsim/traffic.h>

typedef enum Direction {
    OUTWARD,
    INWARD
} Direction;

// Of the object or the player that is given, or else of the whole client.
static UsTraffic traffic_of(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    if (call->count == 0) {
        return us_client_traffic(engine->client);
    }
    if (handle_kind(call->args[0]) == HANDLE_PLAYER) {
        udon_cannot_answer(call, "an avatar's own traffic is not simulated");
    }
    const uint32_t object = arg_object_or_none(call, 0);
    return us_object_traffic(
        engine->client, object != UNITY_NONE ? engine_object(engine, object)->place : UNITY_NONE);
}

static UsMeter meter_of(UdonCall *call) {
    const UsTraffic traffic = traffic_of(call);
    return call->variant == INWARD ? traffic.received : traffic.sent;
}

static double rate_of(const UdonCall *call, UsMeter meter) {
    return (double)us_bytes_per_second(&meter, us_now(caller_engine(call)->client));
}

static UdonValue seconds(const UdonCall *call, UsTime time) {
    return number_result(call, (double)time / US_SECOND);
}

static UdonValue average_rate(UdonCall *call) {
    return number_result(call, rate_of(call, meter_of(call)));
}

static UdonValue average_rate_both_ways(UdonCall *call) {
    const UsTraffic traffic = traffic_of(call);
    return number_result(call, rate_of(call, traffic.sent) + rate_of(call, traffic.received));
}

static UdonValue highest_rate(UdonCall *call) {
    return number_result(call, (double)meter_of(call).bytes_in_a_second_max);
}

static UdonValue share_of_budget(UdonCall *call) {
    return number_result(call, rate_of(call, traffic_of(call).sent) / US_BYTES_PER_SECOND);
}

static UdonValue waiting(UdonCall *call) {
    return number_result(call, traffic_of(call).waiting);
}

static UdonValue total_bytes(UdonCall *call) {
    const UsTraffic traffic = traffic_of(call);
    return number_result(call, (double)(traffic.sent.bytes + traffic.received.bytes));
}

static UdonValue latest_size(UdonCall *call) {
    const UsTraffic traffic = traffic_of(call);
    const bool has_sent_last =
        traffic.sent.message_count > 0 && traffic.sent.latest_at >= traffic.received.latest_at;
    return number_result(call, (has_sent_last ? traffic.sent : traffic.received).latest_size);
}

static UdonValue average_interval(UdonCall *call) {
    const UsMeter meter = meter_of(call);
    return seconds(call, meter.message_count > 1
                             ? (meter.latest_at - meter.first_at) / (meter.message_count - 1)
                             : 0);
}

// On the scale of Time.realtimeSinceStartup.
static UdonValue latest_time(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsMeter meter = meter_of(call);
    const UsTime since = us_now(engine->client) - meter.latest_at;
    return seconds(call, meter.message_count > 0 ? engine_uptime(engine) - since : 0);
}

static UdonValue is_sleeping(UdonCall *call) {
    const UsTraffic traffic = traffic_of(call);
    return udon_bool(traffic.waiting == 0 &&
                     rate_of(call, traffic.sent) + rate_of(call, traffic.received) == 0);
}

static UdonValue time_in_room(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    return seconds(call, us_now(engine->client) - engine->joined_at);
}

static UdonValue usual_delay(UdonCall *call) {
    return seconds(call, us_usual_delay(caller_engine(call)->client));
}

static const UdonCaveat scripts_only = {
    UDON_APPROXIMATE, "network statistics",
    .text = "they count only what scripts send, without headers, voices or avatars"};

#define MEASURED .effects = UDON_POLLS, .caveat = &scripts_only, .needs = NEEDS_TRAFFIC

static const UdonRow rows[] = {
    {"get_BytesOutAverage", ">n", average_rate, OUTWARD, MEASURED},
    {"get_BytesInAverage", ">n", average_rate, INWARD, MEASURED},
    {"get_BytesOutMax", ">n", highest_rate, OUTWARD, MEASURED},
    {"get_BytesInMax", ">n", highest_rate, INWARD, MEASURED},
    {"get_ThroughputPercentage", ">n", .run = share_of_budget, MEASURED},
    {"get_Suffering", ">n", .run = waiting, MEASURED},
    {"get_TimeInRoom", ">n", .run = time_in_room, .effects = UDON_POLLS},
    {"get_HitchesPerNetworkTick", ">n", .run = give_default, .caveat = &scripts_only},
    {"BytesPerSecondAverage", "e>n", .run = average_rate_both_ways, MEASURED},
    {"TotalBytes", "e>n", .run = total_bytes, MEASURED},
    {"Size", "e>n", .run = latest_size, MEASURED},
    {"ReliableEventsInOutboundQueue", "e>n", .run = waiting, MEASURED},
    {"UpdateInterval", "e>n", average_interval, OUTWARD, MEASURED},
    {"ReceiveInterval", "e>n", average_interval, INWARD, MEASURED},
    {"LastSendTime", "e>n", latest_time, OUTWARD, MEASURED},
    {"LastReceiveTime", "e>n", latest_time, INWARD, MEASURED},
    {"Sleeping", "e>b", .run = is_sleeping, MEASURED},
    {"FinalDelay", "e>n", .run = usual_delay, .caveat = &scripts_only},
    {"GroupDelay", "e>n", .run = usual_delay, .caveat = &scripts_only},
};

const UdonTable network_stats_tables[] = {{"VRCSDK3NetworkStats", UDON_ROWS(rows)}, {0}};
