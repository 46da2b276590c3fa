// System.Random and UnityEngine.Random. Given a seed, each draws the same numbers on every client;
// without one it is seeded from the client's own stream.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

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
    return *cell;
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

static void seed_unity(UdonCall *call, uint32_t seed) {
    for (uint32_t i = 0; i < 4; i++, seed = seed * 1812433253U + 1) {
        call->machine->unity_random[i] = seed;
    }
}

// Marsaglia's xorshift128.
static uint32_t draw_unity(UdonCall *call) {
    uint32_t *state = call->machine->unity_random;
    if ((state[0] | state[1] | state[2] | state[3]) == 0) {
        seed_unity(call, (uint32_t)us_random_bits(&call->machine->random));
    }
    const uint32_t mixed = state[0] ^ state[0] << 11;
    memmove(state, state + 1, 3 * sizeof *state);
    state[3] ^= state[3] >> 19 ^ mixed ^ mixed >> 8;
    return state[3];
}

// Both ends included.
static double between(UdonCall *call, double low, double high) {
    return low + (high - low) * (draw_unity(call) & 0x7fffff) / 0x7fffff;
}

static UdonValue init_state(UdonCall *call) {
    seed_unity(call, call->args[0].words[0]);
    return udon_null();
}

static UdonValue real_range(UdonCall *call) {
    return udon_single(between(call, udon_single_or(call, 1, 0), udon_single_or(call, 0, 1)));
}

static UdonValue int_range(UdonCall *call) {
    const int64_t from = call->args[0].integer;
    const int64_t range = call->args[1].integer - from;
    return udon_int(range == 0 ? from : from + draw_unity(call) % range * (range < 0 ? -1 : 1));
}

static UdonValue in_ball(UdonCall *call) {
    static const UdonKind kinds[] = {UDON_VECTOR2, UDON_VECTOR3, UDON_VECTOR3, UDON_QUATERNION,
                                     UDON_QUATERNION};
    const UdonKind kind = kinds[call->variant];
    UdonVec v = {{0, 0, 0, 0}};
    while (udon_vec_length(v) > 1 || udon_vec_length(v) < 1e-4) {
        for (uint32_t i = 0; 4 * i < udon_builtin[kind].packed_size; i++) {
            v.at[i] = between(call, -1, 1);
        }
    }
    return udon_vec_value(kind, call->variant < 2 ? v : udon_vec_normalized(v));
}

static UdonValue color(UdonCall *call) {
    UdonVec hsv;
    for (uint32_t i = 0; i < 4; i++) {
        hsv.at[i] =
            between(call, udon_single_or(call, 2 * i, i == 3), udon_single_or(call, 2 * i + 1, 1));
    }
    const UdonVec rgb = udon_from_hsv(hsv);
    return udon_vector(UDON_COLOR, rgb.x, rgb.y, rgb.z, hsv.w);
}

static UdonValue shuffle(UdonCall *call) {
    const UdonValue array = call->args[0];
    if (array.type == NULL) {
        udon_throw_null_reference(call);
    }
    udon_charge(call, array.array.length);
    for (int64_t i = array.array.length - 1; i > 0; i--) {
        const int64_t other = draw_unity(call) % (i + 1);
        const UdonValue item = udon_array_get(array, i);
        udon_array_set(array, i, udon_array_get(array, other));
        udon_array_set(array, other, item);
    }
    return udon_null();
}

bool udon_random_family(UdonExtern *external) {
    static const UdonMethod system[] = {{"ctor", "?i", create},
                                        {"Next", ".?ii", next_int},
                                        {"NextDouble", ".", next_double},
                                        {"NextBytes", ".Y", next_bytes}};
    static const UdonMethod unity[] = {
        {"InitState", "i", init_state},
        {"Range get_value", "|ff", real_range},
        {"Range", "ii", int_range},
        {"get_insideUnitCircle get_insideUnitSphere get_onUnitSphere get_rotation "
         "get_rotationUniform",
         "", in_ball},
        {"ColorHSV", "?ffffffff", color},
        {"ShuffleArray", "a", shuffle},
    };
    return external->owner->kind == UDON_RANDOM
               ? UDON_BIND(external, system)
               : udon_owned_by(external, "UnityEngineRandom VRCSDKBaseUtilities") &&
                     UDON_BIND(external, unity);
}
