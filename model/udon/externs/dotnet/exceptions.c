// .NET's usual checks on arguments, and the exceptions that they throw.
#include "model/udon/externs/families.h"

void udon_throw_out_of_range(UdonCall *call) {
    udon_throw(call, "ArgumentOutOfRangeException", "an argument is out of range");
}

void udon_throw_overflow(UdonCall *call) {
    udon_throw(call, "OverflowException", "the value does not fit its type");
}

void udon_throw_bad_index(UdonCall *call) {
    udon_throw(call, "IndexOutOfRangeException", "the index is out of range");
}

void udon_throw_bad_format(UdonCall *call) {
    udon_throw(call, "FormatException", "the text is not in a valid format");
}

void udon_throw_bad_argument(UdonCall *call, const char *message) {
    udon_throw(call, "ArgumentException", "%s", message);
}

int64_t udon_within(UdonCall *call, int64_t value, int64_t low, int64_t high) {
    if (low == 0 && high == -1) {
        udon_throw(call, "ArgumentOutOfRangeException", "it is empty, so it has no index %lld",
                   (long long)value);
    }
    if (value < low || value > high) {
        udon_throw(call, "ArgumentOutOfRangeException", "%lld is not from %lld to %lld",
                   (long long)value, (long long)low, (long long)high);
    }
    return value;
}

void udon_check_span(UdonCall *call, int64_t start, int64_t count, int64_t length) {
    udon_within(call, start, 0, length);
    udon_charge(call, udon_within(call, count, 0, length - start));
}

void udon_check_range(UdonCall *call, int64_t start, int64_t count, int64_t length) {
    udon_within(call, start, 0, INT32_MAX);
    udon_within(call, count, 0, INT32_MAX);
    if (start + count > length) {
        udon_throw(call, "ArgumentException", "%lld elements from %lld do not fit in %lld",
                   (long long)count, (long long)start, (long long)length);
    }
    udon_charge(call, count);
}

UdonValue udon_parsed(UdonCall *call, UdonValue value, const char *exception) {
    if (call->external->inputs[call->count - 1].by_reference) { // As in TryParse.
        const uint32_t out = call->count - 1;
        udon_set(call, out,
                 value.type != NULL ? value : udon_default(call->external->inputs[out].type));
        return udon_bool(value.type != NULL);
    }
    if (value.type == NULL) {
        const char *text = udon_to_utf8(udon_arena(call), udon_required(call, 0));
        udon_throw(call, exception, "cannot parse \"%.60s\"", text != NULL ? text : "");
    }
    return value;
}
