// Each function reduces its argument and sums a Taylor series. Where a double's rounding would
// show, a number is kept as the unevaluated sum of two.
#include "model/udon/vm/elementary.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Pair {
    double high;
    double low;
} Pair;

static const Pair LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Pair LOG10_E = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
static const Pair HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const Pair THIRD = {0x1.5555555555555p-2, 0x1.5555555555555p-56};

static Pair exact(double x) {
    return (Pair){x, 0};
}

static Pair exact_sum(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    return (Pair){sum, (a - (sum - from_b)) + (b - from_b)};
}

static Pair add(Pair a, Pair b) {
    const Pair sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static Pair halves(double x) {
    const double spread = x * (0x1p27 + 1);
    const double high = spread - (spread - x);
    return (Pair){high, x - high};
}

static Pair multiply(Pair a, Pair b) {
    const double product = a.high * b.high;
    const Pair x = halves(a.high);
    const Pair y = halves(b.high);
    const double lost =
        ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low;
    return exact_sum(product, lost + (a.high * b.low + a.low * b.high));
}

// 1/first + x/(first + 2) + x^2/(first + 4) + ...
static double odd_series(double x, int32_t first) {
    double sum = 0;
    for (int32_t n = first + 26; n >= first; n -= 2) {
        sum = sum * x + 1.0 / n;
    }
    return sum;
}

static double sine_after_quarter_turns(double x, int64_t quarters) {
    if (!isfinite(x)) {
        return NAN;
    }
    x = fabs(x) < 0x1p50 ? x : fmod(x, 2 * UDON_PI);
    const double turns = rint(x / HALF_PI.high);
    const Pair r = add(add(exact(x), multiply(exact(-turns), exact(HALF_PI.high))),
                       multiply(exact(-turns), exact(HALF_PI.low)));
    const int64_t quadrant = ((int64_t)turns + quarters) & 3;
    const double square = r.high * r.high;
    double tail = 0;
    for (int32_t n = quadrant % 2 == 0 ? 19 : 18; n > 1; n -= 2) {
        tail = -square / (n * (n - 1)) * (1 + tail);
    }
    const double value =
        quadrant % 2 == 0 ? r.high + (r.low + r.high * tail) : 1 + (tail - r.low * r.high);
    return quadrant < 2 ? value : -value;
}

double udon_sin(double x) {
    return x == 0 ? x : sine_after_quarter_turns(x, 0);
}

double udon_cos(double x) {
    return sine_after_quarter_turns(x, 1);
}

double udon_tan(double x) {
    return udon_sin(x) / udon_cos(x);
}

// For x from 0 to 1.
static double small_atan(double x) {
    static const Pair anchors[] = {{0, 0},
                                   {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                   {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
    const int32_t nearest = (int32_t)(2 * x + 0.5);
    const double t = (x - nearest / 2.0) / (1 + x * nearest / 2.0);
    return anchors[nearest].high + (t + (anchors[nearest].low - t * t * t * odd_series(-t * t, 3)));
}

double udon_atan2(double y, double x) {
    if (isnan(x) || isnan(y) || (isinf(x) && isinf(y))) {
        return NAN;
    }
    const bool steep = fabs(y) > fabs(x);
    const double angle = y == 0 ? 0 : small_atan(steep ? fabs(x / y) : fabs(y / x));
    const double quarters = steep ? 1 : signbit(x) ? 2 : 0;
    const double sign = steep == (signbit(x) != 0) ? 1 : -1;
    return copysign(quarters * HALF_PI.high + (sign * angle + quarters * HALF_PI.low), y);
}

double udon_atan(double x) {
    return udon_atan2(x, 1);
}

double udon_asin(double x) {
    return udon_atan2(x, sqrt((1 - x) * (1 + x)));
}

double udon_acos(double x) {
    return udon_atan2(sqrt((1 - x) * (1 + x)), x);
}

static double exp_of(Pair x) {
    if (!(fabs(x.high) < 800)) {
        return isnan(x.high) ? NAN : x.high > 0 ? INFINITY : 0;
    }
    const double doublings = rint(x.high / LN2.high);
    const Pair r = add(x, multiply(exact(-doublings), LN2));
    double tail = 0;
    for (int32_t n = 16; n > 3; n--) {
        tail = r.high / n * (1 + tail);
    }
    Pair sum = add(exact(1), multiply(multiply(r, THIRD), exact_sum(1, tail)));
    sum = add(exact(1), multiply(multiply(r, exact(0.5)), sum));
    return ldexp(add(exact(1), multiply(r, sum)).high, (int32_t)doublings);
}

double udon_exp(double x) {
    return exp_of(exact(x));
}

// For a finite x above 0: twice the inverse hyperbolic tangent of (m - 1) / (m + 1).
static Pair log_of(double x) {
    int doublings;
    double m = frexp(x, &doublings);
    if (m < 0.7071) {
        m *= 2;
        doublings--;
    }
    const double rough = (m - 1) / (m + 1);
    const Pair rest = add(exact(m - 1), multiply(exact(-rough), exact_sum(m, 1)));
    const Pair s = exact_sum(rough, rest.high / (m + 1));
    const Pair square = multiply(s, s);
    const Pair tail = add(THIRD, exact(square.high * odd_series(square.high, 5)));
    const Pair half = add(s, multiply(multiply(s, square), tail));
    return add(multiply(exact(doublings), LN2), add(half, half));
}

static double scaled_log(double x, Pair factor) {
    if (x > 0 && isfinite(x)) {
        return multiply(log_of(x), factor).high;
    }
    return x == 0 ? -INFINITY : x > 0 ? x : NAN;
}

double udon_log(double x) {
    return scaled_log(x, exact(1));
}

double udon_log10(double x) {
    return scaled_log(x, LOG10_E);
}

double udon_pow(double x, double y) {
    if (y == 0 || x == 1 || y == 2) {
        return y == 2 ? x * x : 1;
    }
    if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && y != floor(y))) {
        return NAN;
    }
    const double sign = signbit(x) && fabs(fmod(y, 2)) == 1 ? -1 : 1;
    if (x == 0 || isinf(x) || fabs(y) > 0x1p100) {
        return x == -1 ? 1 : (fabs(x) > 1) == (y > 0) ? sign * INFINITY : sign * 0;
    }
    return sign * exp_of(multiply(log_of(fabs(x)), exact(y)));
}

double udon_cosh(double x) {
    return (udon_exp(x) + udon_exp(-x)) / 2;
}

double udon_sinh(double x) {
    if (!(fabs(x) < 1)) {
        return (udon_exp(x) - udon_exp(-x)) / 2;
    }
    double tail = 0;
    for (int32_t n = 19; n > 1; n -= 2) {
        tail = x * x / (n * (n - 1)) * (1 + tail);
    }
    return x + x * tail;
}

double udon_tanh(double x) {
    return fabs(x) > 20 ? copysign(1, x) : udon_sinh(x) / udon_cosh(x);
}
