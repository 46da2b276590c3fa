// AnimationCurve, as far as making a simple one and reading it.
#include "model/udon/externs/families.h"

#include <math.h>

static UdonValue create(UdonCall *call) {
    const UdonValue *args = call->args;
    const bool is_constant = call->count == 3;
    UdonKeyframe keys[] = {{args[0].single, args[is_constant ? 2 : 1].single, 0, 0},
                           {args[is_constant ? 1 : 2].single, args[call->count - 1].single, 0, 0}};
    if (!(keys[0].time <= keys[1].time)) {
        udon_unsupported(call, "the curve ends before it starts");
    }
    if (call->variant == 0) {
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

bool udon_curve_family(UdonExtern *external) {
    static const UdonMethod methods[] = {{"Linear EaseInOut Constant", "fff?f", create},
                                         {"Evaluate", ".f", evaluate},
                                         {"get_length", ".", length}};
    return external->owner->kind == UDON_CURVE && UDON_BIND(external, methods);
}
