// Meters of what each client, and each of its objects, has sent and received.
#include "sim/platform/platform.h"

static void add_to_meter(UsMeter *meter, UsTime now, uint64_t size) {
    const int64_t seconds_on = now / US_SECOND - meter->latest_at / US_SECOND;
    if (seconds_on > 0) {
        meter->bytes_in_second_before = seconds_on == 1 ? meter->bytes_in_latest_second : 0;
        meter->bytes_in_latest_second = 0;
    }
    meter->first_at = meter->message_count++ == 0 ? now : meter->first_at;
    meter->latest_at = now;
    meter->latest_size = (uint32_t)size;
    meter->bytes += size;
    meter->bytes_in_latest_second += size;
    if (meter->bytes_in_latest_second > meter->bytes_in_a_second_max) {
        meter->bytes_in_a_second_max = meter->bytes_in_latest_second;
    }
}

void us_measure_traffic(UsClient *client, const UsMessage *message) {
    Sim *sim = client->sim;
    if (!sim->layout->measures_traffic) {
        return;
    }
    const bool is_sent = message->kind == US_UP_EVENT || message->kind == US_UP_PACKET;
    const bool is_event = message->kind == US_UP_EVENT || message->kind == US_DOWN_EVENT;
    const uint32_t count = sim->layout->object_count;
    if (client->traffic == NULL) {
        client->traffic = US_NEW(sim->arena, UsTraffic, count + 1);
    }
    uint64_t size = 0;
    for (uint32_t i = 0; i < message->count; i++) {
        size += (is_event ? us_value_argument_size : us_value_field_size)(message->values[i]);
    }
    UsTraffic *own = &client->traffic[sim->layout->behaviours[message->target].object];
    UsTraffic *all = &client->traffic[count];
    add_to_meter(is_sent ? &own->sent : &own->received, sim->now, size);
    add_to_meter(is_sent ? &all->sent : &all->received, sim->now, size);
}

// Past the layout's objects, `object` stands for all of them.
static uint32_t count_waiting(const UsClient *client, const Gate *gate, uint32_t object) {
    const UsLayout *layout = client->sim->layout;
    uint32_t count = 0;
    for (uint32_t i = gate->waiting.taken; i < gate->waiting.list.count; i++) {
        const UsMessage *message = &gate->waiting.list.items[i];
        count +=
            object == layout->object_count ||
            (message->kind != US_DUE_DATA && layout->behaviours[message->target].object == object);
    }
    return count;
}

static UsTraffic traffic_at(const UsClient *client, uint32_t object) {
    const UsLayout *layout = client->sim->layout;
    UsTraffic traffic = client->traffic != NULL ? client->traffic[object] : (UsTraffic){0};
    traffic.waiting = count_waiting(client, &client->shared_gate, object) +
                      count_waiting(client, &client->budget_gate, object);
    for (uint32_t i = 0; client->queued_events > 0 && i < layout->behaviour_count; i++) {
        const SimBehaviour *behaviour = &client->behaviours[i];
        for (uint32_t j = 0; behaviour->method_gates != NULL && j < behaviour->script->method_count;
             j++) {
            traffic.waiting += count_waiting(client, &behaviour->method_gates[j], object);
        }
    }
    return traffic;
}

UsTraffic us_client_traffic(const UsClient *client) {
    return traffic_at(client, client->sim->layout->object_count);
}

UsTraffic us_object_traffic(const UsClient *client, uint32_t object) {
    return object < client->sim->layout->object_count ? traffic_at(client, object) : (UsTraffic){0};
}

// The second that is partly inside the window counts by its share.
uint64_t us_bytes_per_second(const UsMeter *meter, UsTime now) {
    const int64_t seconds_on = now / US_SECOND - meter->latest_at / US_SECOND;
    const uint64_t current = seconds_on == 0 ? meter->bytes_in_latest_second : 0;
    const uint64_t before = seconds_on == 0   ? meter->bytes_in_second_before
                            : seconds_on == 1 ? meter->bytes_in_latest_second
                                              : 0;
    return current + before * (uint64_t)(US_SECOND - now % US_SECOND) / US_SECOND;
}

UsTime us_usual_delay(const UsClient *client) {
    return 2 * client->sim->settings[US_LATENCY] + client->sim->settings[US_JITTER];
}
