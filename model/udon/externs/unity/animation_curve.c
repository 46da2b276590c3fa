// AnimationCurve, as far as making a simple one and reading it.
#include "model/udon/externs/families.h"

#include <math.h>

typedef enum Slope {
    LINEAR,
    FLAT_ENDS
} Slope;

static UdonValue create(UdonCall *call) {
    const UdonValue *args = call->args;
    const bool is_constant = call->count == 3;
    UdonKeyframe keys[] = {{args[0].single, args[is_constant ? 2 : 1].single, 0, 0},
                           {args[is_constant ? 1 : 2].single, args[call->count - 1].single, 0, 0}};
    if (!(keys[0].time <= keys[1].time)) {
        udon_cannot_answer(call, "the curve ends before it starts");
    }
    if (call->variant == LINEAR) {
        keys[0].slope_out =
            udon_round((keys[1].value - keys[0].value) / (keys[1].time - keys[0].time));
        keys[1].slope_in = keys[0].slope_out;
    }
    return (UdonValue){.type = &udon_builtin[UDON_CURVE],
                       .curve = {us_copy(udon_arena(call), keys, sizeof keys),
                                 keys[0].time == keys[1].time ? 1 : 2}};
}

static UdonValue evaluate(UdonCall *call) {
    const UdonCurve curve = call->args[0].curve;
    const double time = call->args[1].single;
    udon_charge(call, curve.count);
    int64_t next = 0;
    while (next < curve.count && curve.keys[next].time <= time) {
        next++;
    }
    if (next == 0 || next == curve.count) {
        return udon_single(curve.count == 0 ? 0 : curve.keys[next - (next > 0)].value);
    }
    const UdonKeyframe a = curve.keys[next - 1];
    const UdonKeyframe b = curve.keys[next];
    if (isinf(a.slope_out) || isinf(b.slope_in)) { // A step.
        return udon_single(a.value);
    }
    const double span = (double)b.time - a.time;
    const double t = (time - a.time) / span;
    return udon_single(a.value + ((double)b.value - a.value) * t * t * (3 - 2 * t) +
                       span * t * (1 - t) * (a.slope_out * (1 - t) - b.slope_in * t));
}

static UdonValue length(UdonCall *call) {
    return udon_int(call->args[0].curve.count);
}

static const UdonRow rows[] = {
    {"Linear", "fff?f", .run = create, .variant = LINEAR},
    {"EaseInOut", "fff?f", .run = create, .variant = FLAT_ENDS},
    {"Constant", "fff?f", .run = create, .variant = FLAT_ENDS},
    {"Evaluate", ".f", .run = evaluate},
    {"get_length", ".", .run = length},
};

const UdonTable udon_animation_curve_tables[] = {
    {"UnityEngineAnimationCurve", UDON_ROWS(rows)},
    {0},
};
