// UnityEngine.Random: one stream for each client. Given a seed, it draws the same numbers on every
// client; without one it is seeded from the client's own stream.
#include "model/udon/externs/families.h"

static void seed_unity(UdonCall *call, uint32_t seed) {
    for (uint32_t i = 0; i < 4; i++, seed = seed * 1812433253U + 1) {
        call->machine->unity_random[i] = seed;
    }
}

// Marsaglia's xorshift128.
uint32_t udon_draw(UdonCall *call) {
    uint32_t *state = call->machine->unity_random;
    if ((state[0] | state[1] | state[2] | state[3]) == 0) {
        seed_unity(call, (uint32_t)us_random_bits(&call->machine->random));
    }
    const uint32_t mixed = state[0] ^ state[0] << 11;
    memmove(state, state + 1, 3 * sizeof *state);
    state[3] ^= state[3] >> 19 ^ mixed ^ mixed >> 8;
    return udon_with_luck(call->machine, state[3]);
}

// Both ends included.
static double between(UdonCall *call, double low, double high) {
    return low + (high - low) * (udon_draw(call) & 0x7fffff) / 0x7fffff;
}

static UdonValue init_state(UdonCall *call) {
    seed_unity(call, call->args[0].words[0]);
    return udon_null();
}

// Range runs from its second argument to its first. `value` has neither, and runs from 0 to 1.
static UdonValue real_range(UdonCall *call) {
    return udon_single(between(call, udon_single_or(call, 1, 0), udon_single_or(call, 0, 1)));
}

static UdonValue int_range(UdonCall *call) {
    const int64_t from = call->args[0].integer;
    const int64_t range = call->args[1].integer - from;
    return udon_int(range == 0 ? from : from + udon_draw(call) % range * (range < 0 ? -1 : 1));
}

typedef enum Region {
    IN_CIRCLE,
    IN_SPHERE,
    ON_SPHERE,
    ROTATION
} Region;

static UdonValue in_ball(UdonCall *call) {
    static const UdonKind kinds[] = {
        [IN_CIRCLE] = UDON_VECTOR2,
        [IN_SPHERE] = UDON_VECTOR3,
        [ON_SPHERE] = UDON_VECTOR3,
        [ROTATION] = UDON_QUATERNION,
    };
    const UdonKind kind = kinds[call->variant];
    UdonVec v = {{0, 0, 0, 0}};
    while (udon_vec_length(v) > 1 || udon_vec_length(v) < 1e-4) {
        for (uint32_t i = 0; 4 * i < udon_builtin[kind].packed_size; i++) {
            v.at[i] = between(call, -1, 1);
        }
    }
    return udon_vec_value(kind, call->variant == IN_CIRCLE || call->variant == IN_SPHERE
                                    ? v
                                    : udon_vec_normalized(v));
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

static const UdonCaveat other_draws = {
    UDON_APPROXIMATE, NULL, .text = "the spread is Unity's, but not the values that a seed gives"};

static const UdonRow rows[] = {
    {"InitState", "i", .run = init_state, .effects = UDON_WRITES},
    {"Range", "ff", .run = real_range, .effects = UDON_READS | UDON_WRITES},
    {"get_value", "", .run = real_range, .effects = UDON_READS | UDON_WRITES},
    {"Range", "ii", .run = int_range, .effects = UDON_READS | UDON_WRITES},
    {"get_insideUnitCircle", "", .run = in_ball, .variant = IN_CIRCLE,
     .effects = UDON_READS | UDON_WRITES, .caveat = &other_draws},
    {"get_insideUnitSphere", "", .run = in_ball, .variant = IN_SPHERE,
     .effects = UDON_READS | UDON_WRITES, .caveat = &other_draws},
    {"get_onUnitSphere", "", .run = in_ball, .variant = ON_SPHERE,
     .effects = UDON_READS | UDON_WRITES, .caveat = &other_draws},
    {"get_rotation", "", .run = in_ball, .variant = ROTATION, .effects = UDON_READS | UDON_WRITES,
     .caveat = &other_draws},
    {"get_rotationUniform", "", .run = in_ball, .variant = ROTATION,
     .effects = UDON_READS | UDON_WRITES, .caveat = &other_draws},
    {"ColorHSV", "?ffffffff", .run = color, .effects = UDON_READS | UDON_WRITES,
     .caveat = &other_draws},
};

const UdonTable udon_unity_random_tables[] = {
    {"UnityEngineRandom", UDON_ROWS(rows)},
    {0},
};
