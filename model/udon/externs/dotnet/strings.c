// Building strings, and reading them from arguments.
#include "model/udon/externs/dotnet/strings.h"

static uint16_t *extend(UdonCall *call, UdonBuilder *builder, int64_t count) {
    const int64_t needed = builder->count + count;
    udon_charge(call, count);
    if (needed > builder->capacity) {
        const int64_t capacity = needed + builder->count;
        udon_reserve(call, capacity > INT32_MAX ? INT64_MAX / 2 : 2 * capacity);
        uint16_t *larger = us_alloc_raw(udon_arena(call), 2 * (size_t)capacity);
        builder->items = builder->count > 0
                             ? memcpy(larger, builder->items, 2 * (size_t)builder->count)
                             : larger;
        builder->capacity = (uint32_t)capacity;
    }
    builder->count = (uint32_t)needed;
    return builder->items + needed - count;
}

void udon_append(UdonCall *call, UdonBuilder *builder, UdonString string) {
    if (string.length > 0) {
        memmove(extend(call, builder, string.length), string.chars, 2 * (size_t)string.length);
    }
}

void udon_append_repeated(UdonCall *call, UdonBuilder *builder, uint16_t c, int64_t count) {
    if (count > 0) {
        uint16_t *chars = extend(call, builder, count);
        for (int64_t i = 0; i < count; i++) {
            chars[i] = c;
        }
    }
}

void udon_append_joined(UdonCall *call, UdonBuilder *builder, uint32_t index) {
    const UdonValue array = udon_required(call, index + 1);
    const int64_t start = udon_integer_or(call, index + 2, 0);
    const int64_t count = udon_integer_or(call, index + 3, array.array.length);
    udon_check_span(call, start, count, array.array.length);
    for (int64_t i = start; i < start + count; i++) {
        if (i > start) {
            udon_append(call, builder, udon_chars_arg(call, index));
        }
        udon_append(call, builder, udon_to_string(call, udon_array_get(array, i)).string);
    }
}

UdonValue udon_built(const UdonBuilder *builder) {
    return udon_string(builder->items, builder->count);
}

UdonString udon_chars_arg(const UdonCall *call, uint32_t index) {
    const UdonValue *value = &call->args[index];
    switch (udon_kind(*value)) {
    case UDON_CHAR: return (UdonString){value->units, 1};
    case UDON_ARRAY: return (UdonString){value->array.items, value->array.length};
    default: return value->string;
    }
}

UdonString udon_span_arg(UdonCall *call, uint32_t index) {
    const UdonString whole = udon_chars_arg(call, index);
    const int64_t start = udon_integer_or(call, index + 1, 0);
    const int64_t count = udon_integer_or(call, index + 2, whole.length - start);
    udon_check_span(call, start, count, whole.length);
    return udon_slice(whole, start, count);
}

const char *udon_text_arg(UdonCall *call, uint32_t index) {
    if (index >= call->count || udon_kind(call->args[index]) != UDON_STRING) {
        return NULL;
    }
    udon_charge(call, call->args[index].string.length);
    return udon_to_utf8(udon_arena(call), call->args[index]);
}

UdonString udon_slice(UdonString string, int64_t start, int64_t count) {
    return udon_string(count > 0 ? string.chars + start : NULL, count).string;
}

UdonValue udon_string_of(UdonString string) {
    return udon_string(string.chars, string.length);
}

UdonValue udon_trim(UdonString string) {
    while (string.length > 0 && udon_is_white(string.chars[string.length - 1])) {
        string.length--;
    }
    while (string.length > 0 && udon_is_white(string.chars[0])) {
        string = udon_slice(string, 1, string.length - 1);
    }
    return udon_string_of(string);
}
