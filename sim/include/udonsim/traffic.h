// What a client knows of its own traffic, as Udon's network statistics tell it. Only a layout that
// says `measures_traffic` pays for the counting; in any other the meters stay at zero.
#ifndef UDONSIM_TRAFFIC_H
#define UDONSIM_TRAFFIC_H

#include <udonsim/client.h>

// Packets and network events that went one way. Seconds are those of the run's clock.
typedef struct UsMeter {
    uint64_t bytes;
    uint32_t message_count;
    uint32_t latest_size;
    UsTime first_at;
    UsTime latest_at;
    uint64_t bytes_in_latest_second; // The one that holds `latest_at`.
    uint64_t bytes_in_second_before;
    uint64_t bytes_in_a_second_max;
} UsMeter;

typedef struct UsTraffic {
    UsMeter sent;
    UsMeter received;
    uint32_t waiting; // Events and packets that are due, but held up by a limit.
} UsTraffic;

enum {
    US_BYTES_PER_SECOND = 11000 // What a client may send.
};

UsTraffic us_client_traffic(const UsClient *client);
UsTraffic us_object_traffic(const UsClient *client, uint32_t object);
// Over about the last second.
uint64_t us_bytes_per_second(const UsMeter *meter, UsTime now);
// From one client to another by way of the server, on average, when neither is lagging.
UsTime us_usual_delay(const UsClient *client);

#endif
