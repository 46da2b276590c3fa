// System.Random. Given a seed, it draws the same numbers on every client;
// without one it is seeded from the client's own stream.
#include "model/udon/externs/families.h"

static int32_t wrapped_difference(int32_t a, int32_t b) {
    const int32_t difference = (int32_t)udon_int((int64_t)a - b).integer;
    return difference < 0 ? difference + INT32_MAX : difference;
}

// Knuth's subtractive generator, seeded as .NET seeds it.
static void seed_system(UdonRandom *random, int64_t seed) {
    *random = (UdonRandom){.seeded = true};
    int32_t previous = (int32_t)(161803398 - (seed == INT32_MIN ? INT32_MAX
                                              : seed < 0        ? -seed
                                                                : seed));
    int32_t next = 1;
    random->state[55] = previous;
    for (int32_t i = 1; i < 55; i++) {
        int32_t *cell = &random->state[21 * i % 55];
        *cell = next;
        next = wrapped_difference(previous, next);
        previous = *cell;
    }
    for (int32_t i = 0; i < 4 * 55; i++) {
        int32_t *cell = &random->state[1 + i % 55];
        *cell = wrapped_difference(*cell, random->state[1 + (i + 31) % 55]);
    }
}

static int32_t draw_system(UdonCall *call) {
    UdonRandom *random = call->args[0].random;
    if (!random->seeded) {
        seed_system(random, us_random_below(&call->machine->random, INT32_MAX));
    }
    int32_t *cell = &random->state[1 + random->next % 55];
    *cell = wrapped_difference(*cell, random->state[1 + (random->next + 21) % 55]);
    *cell -= *cell == INT32_MAX;
    random->next = (random->next + 1) % 55;
    return (int32_t)(udon_with_luck(call->machine, (uint32_t)*cell) % INT32_MAX);
}

static UdonValue create(UdonCall *call) {
    UdonRandom *random = US_NEW(udon_arena(call), UdonRandom, 1);
    if (call->count > 0) {
        seed_system(random, call->args[0].integer);
    }
    return udon_pointer(UDON_RANDOM, random);
}

static UdonValue next_double(UdonCall *call) {
    return udon_double(draw_system(call) * (1.0 / INT32_MAX));
}

static UdonValue next_int(UdonCall *call) {
    if (call->count == 1) {
        return udon_int(draw_system(call));
    }
    const int64_t low = call->count == 3 ? call->args[1].integer : 0;
    const int64_t range =
        udon_within(call, call->args[call->count - 1].integer, low, INT32_MAX) - low;
    if (range <= INT32_MAX) {
        return udon_int(low + (int64_t)(next_double(call).real * (double)range));
    }
    const double magnitude = draw_system(call);
    const double sample =
        ((draw_system(call) % 2 == 0 ? -magnitude : magnitude) + (INT32_MAX - 1)) /
        (2.0 * INT32_MAX - 1);
    return udon_int(low + (int64_t)(sample * (double)range));
}

static UdonValue next_bytes(UdonCall *call) {
    const UdonArray array = udon_required(call, 1).array;
    udon_charge(call, array.length);
    for (int64_t i = 0; i < array.length; i++) {
        ((uint8_t *)array.items)[i] = (uint8_t)draw_system(call);
    }
    return udon_null();
}

static const UdonRow rows[] = {
    {"ctor", "?i", .run = create},
    {"Next", ".?ii", .run = next_int, .effects = UDON_READS | UDON_WRITES},
    {"NextDouble", ".", .run = next_double, .effects = UDON_READS | UDON_WRITES},
    {"NextBytes", ".Y", .run = next_bytes, .effects = UDON_READS | UDON_WRITES},
};

const UdonTable udon_random_tables[] = {
    {"SystemRandom", UDON_ROWS(rows)},
    {0},
};
