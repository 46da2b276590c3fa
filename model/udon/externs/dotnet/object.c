// What every value can do: equality, order, hash codes and validity. Also CultureInfo, which can do
// little else.
#include "model/udon/externs/dotnet/digits.h"
#include "model/udon/externs/dotnet/strings.h"

#include <math.h>

static bool same_floats(const float *a, const float *b, size_t count, bool nan_is_equal) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i] && !(nan_is_equal && isnan(a[i]) && isnan(b[i]))) {
            return false;
        }
    }
    return true;
}

bool udon_equals(UdonCall *call, UdonValue a, UdonValue b) {
    const UdonKind kind = udon_kind(a);
    const UdonHost *host = call->machine->host;
    if (kind == UDON_HANDLE && !udon_identical(a, b) && host != NULL && host->equals != NULL) {
        return host->equals(call, a.handle, b);
    }
    if (a.type != b.type) {
        return false;
    }
    switch (kind) {
    case UDON_SINGLE:
    case UDON_DOUBLE:
    case UDON_DECIMAL:
    case UDON_DATE_TIME:
    case UDON_DATE_TIME_OFFSET: return udon_compare(call, a, b) == 0;
    case UDON_STRING:
    case UDON_URL:
        udon_charge(call, a.string.length == b.string.length ? a.string.length / 8 : 0);
        return udon_same_string(a.string, b.string);
    case UDON_TOKEN: return data_same(a.token, b.token);
    case UDON_OPAQUE:
        if (a.described == b.described && !udon_identical(a, b)) {
            udon_cannot_answer(call, "two objects that are not simulated cannot be told apart");
        }
        return a.described == b.described;
    default: break;
    }
    if (kind >= UDON_VECTOR2 && kind <= UDON_PLANE) {
        return same_floats(a.floats, b.floats, 4, kind > UDON_VECTOR4);
    }
    return kind >= UDON_MATRIX && kind <= UDON_RAY ? same_floats(a.boxed, b.boxed, 16, false)
                                                   : udon_identical(a, b);
}

static int32_t compare_reals(double a, double b) {
    return isnan(a) || isnan(b) ? udon_order(!isnan(a), !isnan(b)) : (a > b) - (a < b);
}

int32_t udon_compare(UdonCall *call, UdonValue a, UdonValue b) {
    if (a.type == NULL || b.type == NULL) {
        return udon_order(a.type != NULL, b.type != NULL);
    }
    udon_need_contents(call, a);
    udon_need_contents(call, b);
    if (a.type != b.type) {
        udon_throw_bad_argument(call, "values of different types cannot be compared");
    }
    const UdonKind kind = a.type->kind;
    switch (kind) {
    case UDON_SBYTE:
    case UDON_BYTE:
    case UDON_INT16:
    case UDON_UINT16:
    case UDON_CHAR: return (int32_t)(a.integer - b.integer);
    case UDON_UINT64: return (a.bits[0] > b.bits[0]) - (a.bits[0] < b.bits[0]);
    case UDON_SINGLE:
    case UDON_DOUBLE: return compare_reals(udon_real_of(a), udon_real_of(b));
    case UDON_DECIMAL: return udon_compare_decimals(a, b);
    case UDON_GUID:
        return udon_order(strcmp(udon_format(call, a, "N"), udon_format(call, b, "N")), 0);
    case UDON_STRING: return udon_compare_strings(call, a.string, b.string, UDON_BY_CULTURE);
    case UDON_TOKEN: return udon_compare_tokens(call, a.token, b.token);
    default: break;
    }
    if (!udon_is_primitive(kind) && kind != UDON_NAMED &&
        (kind < UDON_TIME_SPAN || kind > UDON_DATE_TIME_OFFSET)) {
        udon_cannot_answer(call, "values of this type have no known order");
    }
    return udon_order(a.integer, b.integer);
}

UdonValue udon_relation(const UdonCall *call, int32_t order) {
    // For each operator, a bit for each of less, equal and greater.
    static const uint8_t truths[] = {
        [UDON_EQUAL] = 2,         [UDON_UNEQUAL] = 5, [UDON_LESS] = 1,
        [UDON_LESS_OR_EQUAL] = 3, [UDON_GREATER] = 4, [UDON_GREATER_OR_EQUAL] = 6,
    };
    return udon_bool((truths[call->variant] >> (udon_order(order, 0) + 1)) & 1);
}

bool udon_is_valid(UdonCall *call, UdonValue value) {
    if (udon_kind(value) != UDON_HANDLE) {
        return value.type != NULL;
    }
    const UdonHost *host = call->machine->host;
    if (host == NULL || host->is_valid == NULL) {
        udon_cannot_answer(call, "the host cannot say whether an object still exists");
    }
    return host->is_valid(call, value.handle);
}

static UdonValue instance(UdonCall *call) {
    if (call->external->has_instance && call->args[0].type == NULL) {
        udon_throw_null_reference(call);
    }
    return call->args[0];
}

static UdonValue equals(UdonCall *call) {
    return udon_bool(udon_equals(call, instance(call), call->args[1]) !=
                     (call->variant == UDON_UNEQUAL));
}

// Which box holds a number is not tracked, nor are equal strings always shared as .NET would.
static UdonValue same_reference(UdonCall *call) {
    const UdonValue a = call->args[0];
    const UdonValue b = call->args[1];
    const bool same = udon_identical(a, b);
    const bool untracked =
        a.type != NULL && (udon_is_value_type(a.type) ||
                           (!same && (a.type->kind == UDON_OPAQUE || a.type->kind == UDON_STRING)));
    if (!untracked || !udon_equals(call, a, b)) {
        return udon_bool(same != (call->variant == UDON_UNEQUAL));
    }
    udon_guess(call, "a comparison of two equal values as objects, taken to be true");
    return udon_bool(call->variant == UDON_EQUAL);
}

static UdonValue compare_to(UdonCall *call) {
    return udon_int(udon_compare(call, call->args[0], call->args[1]));
}

static UdonValue relation(UdonCall *call) {
    return udon_relation(call, udon_compare(call, call->args[0], call->args[1]));
}

// The .NET Framework's two interleaved djb2 hashes. Runtimes differ here, so a program can rely
// only on equal strings hashing alike.
static uint32_t hash_string(UdonString string) {
    uint32_t hashes[2] = {5381, 5381};
    for (int64_t i = 0; i < string.length && string.chars[i] != 0; i++) {
        hashes[i % 2] = hashes[i % 2] * 33 ^ string.chars[i];
    }
    return hashes[0] + hashes[1] * 1566083941U;
}

static UdonValue hash_code(UdonCall *call) {
    UdonValue value = instance(call);
    if (udon_kind(value) == UDON_TOKEN && value.token.type != DATA_ERROR) {
        value = udon_from_token(udon_arena(call), value.token);
    }
    switch (udon_kind(value)) {
    case UDON_STRING:
        udon_charge(call, value.string.length);
        return udon_int(hash_string(value.string));
    case UDON_CHAR: return udon_int(value.integer | value.integer << 16);
    case UDON_SINGLE: return udon_int(value.single == 0 ? 0 : value.words[0]);
    case UDON_DOUBLE: return udon_int(value.real == 0 ? 0 : value.words[0] ^ value.words[1]);
    case UDON_INT64:
    case UDON_UINT64:
    case UDON_TIME_SPAN:
    case UDON_DATE_TIME: return udon_int(value.words[0] ^ value.words[1]);
    case UDON_NULL:
    case UDON_BOOLEAN:
    case UDON_BYTE:
    case UDON_UINT16:
    case UDON_INT32:
    case UDON_UINT32:
    case UDON_NAMED: return udon_int(value.integer);
    default: udon_cannot_answer(call, "the hash code of this type is not known");
    }
}

static UdonValue get_type(UdonCall *call) {
    return udon_pointer(UDON_TYPE, udon_type_of(call, instance(call)));
}

static UdonValue culture(UdonCall *call) {
    (void)call;
    return udon_bits(UDON_CULTURE, 0, 0);
}

static bool is_ordered(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return kind <= UDON_DECIMAL || (kind >= UDON_GUID && kind < UDON_TOKEN) || kind == UDON_STRING;
}

static const UdonCaveat invariant = {UDON_APPROXIMATE, NULL,
                                     .text = "every player's culture is the invariant one"};

static const UdonCaveat own_hash = {UDON_APPROXIMATE, NULL,
                                    .text = "a string's hash code differs between runtimes"};

static const UdonRow object_rows[] = {
    {"op_Equality", "oo", .run = same_reference, .variant = UDON_EQUAL},
    {"op_Inequality", "oo", .run = same_reference, .variant = UDON_UNEQUAL},
    {"ReferenceEquals", "oo", .run = same_reference, .variant = UDON_EQUAL},
};

static const UdonRow culture_rows[] = {
    {"get_InvariantCulture", "", .run = culture},
    {"get_CurrentCulture", "", .run = culture, .caveat = &invariant},
};

static const UdonRow by_value_rows[] = {
    {"op_Equality", "@@", .run = equals, .variant = UDON_EQUAL},
    {"op_Inequality", "@@", .run = equals, .variant = UDON_UNEQUAL},
};

static const UdonRow ordered_rows[] = {
    {"CompareTo", ".o", .run = compare_to},
    {"Compare", "@@", .run = compare_to},
    {"op_Equality", "@@", .run = relation, .variant = UDON_EQUAL},
    {"op_Inequality", "@@", .run = relation, .variant = UDON_UNEQUAL},
    {"op_LessThan", "@@", .run = relation, .variant = UDON_LESS},
    {"op_LessThanOrEqual", "@@", .run = relation, .variant = UDON_LESS_OR_EQUAL},
    {"op_GreaterThan", "@@", .run = relation, .variant = UDON_GREATER},
    {"op_GreaterThanOrEqual", "@@", .run = relation, .variant = UDON_GREATER_OR_EQUAL},
};

static const UdonRow rows[] = {
    {"Equals", ".o|@@", .run = equals, .variant = UDON_EQUAL, .effects = UDON_READS},
    {"GetType", ".", .run = get_type},
    {"GetHashCode", ".", .run = hash_code, .caveat = &own_hash},
};

const UdonTable udon_object_tables[] = {
    {"SystemObject", UDON_ROWS(object_rows)},
    {"SystemGlobalizationCultureInfo", UDON_ROWS(culture_rows)},
    {"SystemType SystemString", UDON_ROWS(by_value_rows)},
    {.covers = is_ordered, UDON_ROWS(ordered_rows)},
    {.covers = udon_any_type, UDON_ROWS(rows)},
    {0},
};
