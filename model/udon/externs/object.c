// What every value can do: equality, order, hash codes and validity. Also VRCUrl and CultureInfo,
// which can do little else.
#include "model/udon/externs/digits.h"
#include "model/udon/externs/strings.h"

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
        if (a.described == b.described) {
            udon_unsupported(call, "values of type %s cannot be told apart", a.described->name);
        }
        return false;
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
        udon_unsupported(call, "values of type %s have no known order", a.type->name);
    }
    return udon_order(a.integer, b.integer);
}

UdonValue udon_relation(const UdonCall *call, int32_t order) {
    // For each operator, a bit for each of less, equal and greater.
    static const uint8_t truths[] = {2, 5, 1, 3, 4, 6};
    return udon_bool((truths[call->variant] >> (udon_order(order, 0) + 1)) & 1);
}

bool udon_is_valid(UdonCall *call, UdonValue value) {
    if (udon_kind(value) != UDON_HANDLE) {
        return value.type != NULL;
    }
    const UdonHost *host = call->machine->host;
    if (host == NULL || host->is_valid == NULL) {
        udon_unsupported(call, "the host cannot say whether an object still exists");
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
    return udon_bool(udon_equals(call, instance(call), call->args[1]) != (call->variant == 1));
}

// Which box holds a number is not tracked, nor are equal strings always shared as .NET would.
static UdonValue same_reference(UdonCall *call) {
    const UdonValue a = call->args[0];
    const UdonValue b = call->args[1];
    const bool same = udon_identical(a, b);
    const bool untracked =
        a.type != NULL && (udon_is_value_type(a.type) || a.type->kind == UDON_OPAQUE ||
                           (a.type->kind == UDON_STRING && !same));
    const UdonHost *host = call->machine->host;
    if (!untracked || !udon_equals(call, a, b)) {
        return udon_bool(same != (call->variant == 1));
    }
    if (host == NULL || host->note_guess == NULL || call->variant == 2) {
        udon_unsupported(call, "equal values of type %s are compared by reference", a.type->name);
    }
    host->note_guess(call, "a comparison of two equal values as objects, taken to be true");
    return udon_bool(call->variant == 0);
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
    const UdonValue value = instance(call);
    switch (udon_kind(value)) {
    case UDON_STRING:
        udon_charge(call, value.string.length);
        return udon_int(hash_string(value.string));
    case UDON_CHAR: return udon_int(value.integer | value.integer << 16);
    case UDON_INT64:
    case UDON_UINT64:
    case UDON_TIME_SPAN:
    case UDON_DATE_TIME: return udon_int(value.words[0] ^ value.words[1]);
    case UDON_BOOLEAN:
    case UDON_BYTE:
    case UDON_UINT16:
    case UDON_INT32:
    case UDON_UINT32:
    case UDON_NAMED: return udon_int(value.integer);
    default: udon_unsupported(call, "the hash code of this type is not known");
    }
}

static UdonValue get_type(UdonCall *call) {
    return udon_pointer(UDON_TYPE, udon_type_of(call, instance(call)));
}

static UdonValue is_valid(UdonCall *call) {
    return udon_bool(udon_is_valid(call, call->args[0]));
}

static UdonValue url_text(UdonCall *call) {
    return udon_string_of(call->args[0].string);
}

static UdonValue url_is_empty(UdonCall *call) {
    return udon_bool(call->args[0].string.length == 0);
}

static UdonValue owner_default(UdonCall *call) {
    UdonValue value = udon_owner_kind(call) == UDON_URL ? udon_string(NULL, 0) : udon_null();
    value.type = call->external->owner;
    return value;
}

static bool bind_own_methods(UdonExtern *external) {
    static const UdonMethod object[] = {
        {"op_Equality op_Inequality ReferenceEquals", "oo", same_reference}};
    static const UdonMethod ordered[] = {{"CompareTo", ".o", compare_to},
                                         {"Compare", "@@", compare_to},
                                         {UDON_RELATIONS, "@@", relation}};
    static const UdonMethod url[] = {{"Get", ".", url_text},
                                     {"IsNullOrEmpty", "@", url_is_empty},
                                     {"get_Empty", "", owner_default}};
    static const UdonMethod culture[] = {
        {"get_InvariantCulture get_CurrentCulture", "", owner_default}};
    static const UdonMethod utilities[] = {{"IsValid", "o", is_valid}};
    static const UdonMethod by_value[] = {{"op_Equality op_Inequality", "@@", equals}};
    const UdonKind kind = external->owner->kind;
    switch (kind) {
    case UDON_OBJECT: return UDON_BIND(external, object);
    case UDON_URL: return UDON_BIND(external, url);
    case UDON_CULTURE: return UDON_BIND(external, culture);
    case UDON_NAMED:
        return udon_owned_by(external, "VRCSDKBaseUtilities") && UDON_BIND(external, utilities);
    case UDON_TYPE:
    case UDON_STRING: return UDON_BIND(external, by_value) || UDON_BIND(external, ordered);
    default:
        return (kind <= UDON_DECIMAL || (kind >= UDON_GUID && kind <= UDON_TOKEN)) &&
               UDON_BIND(external, ordered);
    }
}

bool udon_object_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"Equals", ".o|@@", equals}, {"GetType", ".", get_type}, {"GetHashCode", ".", hash_code}};
    return bind_own_methods(external) || UDON_BIND(external, methods);
}
