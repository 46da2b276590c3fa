// A client has a short list of flights, at most one for each body, and each frame advances them.
#include "model/udon/components/flight.h"

#include "model/udon/components/object_sync.h"
#include "model/udon/components/pickup.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"

#include <assert.h>
#include <math.h>

#define THROW_TIME (600 * US_MS)
#define THROW_HEIGHT 0.4
#define THROW_SPIN 6.0
#define SLIDE_TIME US_SECOND // From the last push.
#define FALL_TIME_MAX (4 * US_SECOND)
#define GRAVITY 9.81

// RigidbodyConstraints.
enum {
    FREEZE_POSITION_X = 2,
    FREEZE_ROTATION = 112
};

typedef struct Flight {
    uint32_t body;
    bool is_thrown;
    bool is_over;
    UsTime began_at;
    UsTime advanced_at;
    UdonVec velocity;
    UdonVec spin;
    UdonVec from;
    UdonVec to;   // Of a throw.
    UdonVec last; // Where it was left, which shows whether a script has moved it since.
} Flight;

typedef struct Flights {
    US_LIST(Flight) list;
    uint64_t tumble_count;
} Flights;

static Flights *flights_of(const Engine *engine) {
    return engine_class_state(engine, &flight_class);
}

static Flight *find(const Engine *engine, uint32_t body) {
    const Flights *flights = flights_of(engine);
    for (uint32_t i = 0; i < flights->list.count; i++) {
        if (flights->list.items[i].body == body && !flights->list.items[i].is_over) {
            return &flights->list.items[i];
        }
    }
    return NULL;
}

UdonVec flight_velocity(const Engine *engine, uint32_t body) {
    const Flight *flight = find(engine, body);
    return flight != NULL ? flight->velocity : (UdonVec){{0}};
}

UdonVec flight_spin(const Engine *engine, uint32_t body) {
    const Flight *flight = find(engine, body);
    return flight != NULL ? flight->spin : (UdonVec){{0}};
}

bool flight_is_under_way(const Engine *engine, uint32_t body) {
    return find(engine, body) != NULL;
}

static uint32_t object_of(const Engine *engine, uint32_t body) {
    return engine_component(engine, body)->object;
}

bool flight_is_free(Engine *engine, uint32_t body) {
    const uint32_t object = object_of(engine, body);
    const uint32_t place = engine_object(engine, object)->place;
    if (place != UNITY_NONE && object_sync_is_on(engine->world, object) &&
        (place >= engine->world->layout.object_count ||
         us_owner(engine->client, place) != us_local_player(engine->client))) {
        return false;
    }
    return engine_is_active(engine, object) && !engine_is_destroyed(engine, body) &&
           pickup_held(engine) != object && !member_flag(engine, body, "isKinematic");
}

static int64_t constraints_of(Engine *engine, uint32_t body) {
    const UdonValue *set = member_find(engine, component_handle(body), member_key("constraints"));
    const int64_t constraints =
        set != NULL
            ? set->integer
            : unity_integer(engine_component(engine, body)->saved->properties, "m_Constraints");
    return constraints | (member_flag(engine, body, "freezeRotation") ? FREEZE_ROTATION : 0);
}

// Draws from a stream of its own, so that a throw does not change what Random gives a script.
void flight_tumble(Engine *engine, uint32_t body) {
    static const UdonVec sides[] = {{{0, 0, 0, 0}},   {{90, 0, 0, 0}}, {{180, 0, 0, 0}},
                                    {{270, 0, 0, 0}}, {{0, 0, 90, 0}}, {{0, 0, 270, 0}}};
    if ((constraints_of(engine, body) & FREEZE_ROTATION) != 0) {
        return;
    }
    UsRandom random = {us_mix(engine->seed + ++flights_of(engine)->tumble_count)};
    UdonVec angles = sides[us_random_below(&random, US_COUNT(sides))];
    angles.y = us_random_below(&random, 360);
    pose_set_world(engine, object_of(engine, body), POSE_ROTATION, udon_quat_from_euler(angles));
}

static Flight *begin(Engine *engine, uint32_t body) {
    Flights *flights = flights_of(engine);
    const UsTime now = us_now(engine->client);
    if (find(engine, body) == NULL) {
        const UdonVec here = pose_world(engine, object_of(engine, body), POSE_POSITION);
        US_PUSH(engine->arena, flights->list,
                ((Flight){body, .advanced_at = now, .from = here, .last = here}));
    }
    Flight *flight = find(engine, body);
    flight->began_at = now;
    engine_stir(engine);
    us_request_update(engine->loop.placed);
    return flight;
}

static void end(Engine *engine, Flight *flight) {
    flight->is_over = true;
    engine_stir(engine);
    if (!flight->is_thrown && udon_vec_length(flight->spin) > 0 &&
        flight_is_free(engine, flight->body)) {
        flight_tumble(engine, flight->body);
    }
}

void flight_push(Engine *engine, uint32_t body, UdonVec velocity, UdonVec spin) {
    const double speed = udon_vec_length(velocity) + udon_vec_length(spin);
    if (!(speed > 0) || !isfinite(speed)) {
        if (find(engine, body) != NULL) {
            find(engine, body)->spin = (UdonVec){{0}};
            end(engine, find(engine, body));
        }
    } else if (flight_is_free(engine, body)) {
        const int64_t constraints = constraints_of(engine, body);
        Flight *flight = begin(engine, body);
        for (uint32_t i = 0; i < 3; i++) {
            velocity.at[i] = (constraints & FREEZE_POSITION_X << i) != 0 ? 0 : velocity.at[i];
        }
        flight->is_thrown = false;
        flight->velocity = velocity;
        flight->spin = spin;
    }
}

static double seconds(UsTime time) {
    return (double)time / (double)US_SECOND;
}

// Sets the velocity at that share of the way, and returns the place.
static UdonVec follow_arc(Flight *flight, double share) {
    UdonVec place = udon_vec_lerp(flight->from, flight->to, share);
    UdonVec slope = udon_vec_add(flight->to, flight->from, -1);
    place.y += 4 * THROW_HEIGHT * share * (1 - share);
    slope.y += 4 * THROW_HEIGHT * (1 - 2 * share);
    flight->velocity = udon_vec_scale(slope, 1 / seconds(THROW_TIME));
    return place;
}

void flight_throw(Engine *engine, uint32_t body, UdonVec place) {
    assert(flight_is_free(engine, body));
    Flight *flight = begin(engine, body);
    flight->is_thrown = true;
    flight->from = flight->last = pose_world(engine, object_of(engine, body), POSE_POSITION);
    flight->to = place;
    flight->spin = (UdonVec){{THROW_SPIN, 0, 0, 0}};
    follow_arc(flight, 0);
}

void flight_hit(Engine *engine, uint32_t body) {
    Flight *flight = find(engine, body);
    if (flight != NULL && !flight->is_thrown && flight->began_at < us_now(engine->client)) {
        end(engine, flight);
    }
}

// The floor is unknown, so it is taken to be at the height from which the body set out.
static UdonVec slide(Engine *engine, Flight *flight, UdonVec here) {
    const double step = seconds(us_now(engine->client) - flight->advanced_at);
    const double left = seconds(flight->began_at + SLIDE_TIME - flight->advanced_at);
    const double rise = flight->velocity.y;
    UdonVec place = udon_vec_add(here, flight->velocity, step);
    flight->velocity = udon_vec_scale(flight->velocity, left > step ? 1 - step / left : 0);
    if (member_flag(engine, flight->body, "useGravity")) {
        flight->velocity.y = place.y > flight->from.y ? rise - GRAVITY * step : 0;
        place.y = fmax(place.y, flight->from.y);
    }
    return place;
}

static bool has_landed(const Flight *flight, UsTime age) {
    return flight->is_thrown ? age > THROW_TIME
                             : age >= FALL_TIME_MAX ||
                                   (age >= SLIDE_TIME && udon_vec_length(flight->velocity) == 0);
}

// A throw keeps its speed through the frame on which it arrives, for whatever it hits.
static void advance(Engine *engine, Flight *flight) {
    const UsTime now = us_now(engine->client);
    const uint32_t object = object_of(engine, flight->body);
    const UdonVec here = pose_world(engine, object, POSE_POSITION);
    const bool is_displaced = udon_vec_length(udon_vec_add(here, flight->last, -1)) > 0;
    if (!flight_is_free(engine, flight->body) || (is_displaced && flight->is_thrown) ||
        has_landed(flight, flight->advanced_at - flight->began_at)) {
        end(engine, flight);
        return;
    }
    flight->from = is_displaced ? here : flight->from;
    const double share = fmin(1, seconds(now - flight->began_at) / seconds(THROW_TIME));
    pose_set_world(engine, object, POSE_POSITION,
                   flight->is_thrown ? follow_arc(flight, share) : slide(engine, flight, here));
    flight->last = pose_world(engine, object, POSE_POSITION);
    flight->advanced_at = now;
    engine_stir(engine); // Its velocity has changed.
}

static bool tick(Engine *engine) {
    Flights *flights = flights_of(engine);
    const uint32_t count = flights->list.count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Flight *flight = &flights->list.items[i];
        if (!flight->is_over) {
            advance(engine, flight);
            flights->list.items[kept++] = *flight;
        }
    }
    assert(flights->list.count == count); // Moving a body runs no script.
    flights->list.count = kept;
    return count > 0;
}

const ComponentClass flight_class = {"flight", .state_size = sizeof(Flights), .tick = tick};
