// System.String: making, cutting and changing strings. Searching is in string_search.c.
#include "model/udon/externs/strings.h"

static UdonValue length(UdonCall *call) {
    return udon_int(call->args[0].string.length);
}

static UdonValue char_at(UdonCall *call) {
    const UdonString string = call->args[0].string;
    if (call->args[1].bits[0] >= (uint64_t)string.length) {
        udon_throw_bad_index(call);
    }
    return udon_integer(UDON_CHAR, string.chars[call->args[1].integer]);
}

static UdonValue itself(UdonCall *call) {
    return udon_required(call, 0);
}

static UdonValue is_blank(UdonCall *call) {
    const UdonString string = call->args[0].string;
    udon_charge(call, call->variant * string.length);
    return udon_bool((call->variant == 0 ? string : udon_trim(string).string).length == 0);
}

static UdonValue concat(UdonCall *call) {
    UdonBuilder builder = {0};
    for (uint32_t i = 0; i < call->count; i++) {
        udon_append(call, &builder, udon_to_string(call, call->args[i]).string);
    }
    return udon_built(&builder);
}

static UdonValue join(UdonCall *call) {
    UdonBuilder builder = {0};
    udon_append_joined(call, &builder, 0);
    return udon_built(&builder);
}

static UdonValue concat_array(UdonCall *call) {
    call->args[1] = udon_required(call, 0);
    call->args[0] = udon_null();
    return join(call);
}

static UdonValue format(UdonCall *call) {
    UdonBuilder builder = {0};
    udon_append_format(call, &builder, 0);
    return udon_built(&builder);
}

static UdonValue from_chars(UdonCall *call) {
    UdonBuilder builder = {0};
    if (call->count > 1) {
        udon_required(call, 0);
    }
    udon_append(call, &builder, udon_span_arg(call, 0));
    return udon_built(&builder);
}

static UdonValue repeat(UdonCall *call) {
    UdonBuilder builder = {0};
    udon_append_repeated(call, &builder, call->args[0].units[0],
                         udon_within(call, call->args[1].integer, 0, INT32_MAX));
    return udon_built(&builder);
}

static UdonValue substring(UdonCall *call) {
    return udon_string_of(udon_span_arg(call, 0));
}

static UdonValue to_chars(UdonCall *call) {
    const UdonString span = udon_span_arg(call, 0);
    const UdonValue array = udon_new_array(call, udon_builtin[UDON_CHAR].array, span.length);
    memcpy(array.array.items, span.chars, 2 * (size_t)span.length);
    return array;
}

static UdonValue copy_to(UdonCall *call) {
    const UdonArray array = udon_required(call, 2).array;
    const int64_t count = call->args[4].integer;
    udon_check_span(call, call->args[1].integer, count, call->args[0].string.length);
    udon_check_span(call, call->args[3].integer, count, array.length);
    memcpy((uint16_t *)array.items + call->args[3].integer,
           call->args[0].string.chars + call->args[1].integer, 2 * (size_t)count);
    return udon_null();
}

static UdonValue splice(UdonCall *call, int64_t start, int64_t count, UdonString middle) {
    const UdonString string = call->args[0].string;
    udon_check_span(call, start, count, string.length);
    UdonBuilder builder = {0};
    udon_append(call, &builder, udon_slice(string, 0, start));
    udon_append(call, &builder, middle);
    udon_append(call, &builder, udon_slice(string, start + count, string.length - start - count));
    return udon_built(&builder);
}

static UdonValue insert(UdonCall *call) {
    return splice(call, call->args[1].integer, 0, udon_required(call, 2).string);
}

static UdonValue remove_chars(UdonCall *call) {
    const int64_t rest = call->args[0].string.length - call->args[1].integer;
    return splice(call, call->args[1].integer, udon_integer_or(call, 2, rest > 0 ? rest : -1),
                  (UdonString){0});
}

static UdonValue pad(UdonCall *call) {
    const UdonString string = call->args[0].string;
    UdonBuilder padding = {0};
    udon_append_repeated(call, &padding, (uint16_t)udon_integer_or(call, 2, ' '),
                         udon_within(call, call->args[1].integer, 0, INT32_MAX) - string.length);
    return splice(call, call->variant * string.length, 0, udon_built(&padding).string);
}

static UdonValue change_case(UdonCall *call) {
    UdonBuilder builder = {0};
    udon_append(call, &builder, call->args[0].string);
    for (uint32_t i = 0; i < builder.count; i++) {
        builder.items[i] = udon_change_case(call, builder.items[i], call->variant % 2 == 1);
    }
    return udon_built(&builder);
}

bool udon_string_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"get_Length", ".", length},
        {"get_Chars", ".i", char_at},
        {"Clone", ".", itself},
        {"Copy Intern", "s", itself},
        {"IsNullOrEmpty IsNullOrWhiteSpace", "s", is_blank},
        {"Concat", "S|O", concat_array},
        {"Concat op_Addition get_Empty", "?oooo", concat},
        {"Join", "sS?ii|cS?ii|sO|cO", join},
        {"Format", "so?oo|pso?oo", format},
        {"ctor", "C?ii", from_chars},
        {"ctor", "ci", repeat},
        {"Substring", ".i?i", substring},
        {"ToCharArray", ".?ii", to_chars},
        {"CopyTo", ".iCii", copy_to},
        {"Insert", ".is", insert},
        {"Remove", ".i?i", remove_chars},
        {"PadLeft PadRight", ".i?c", pad},
        {"ToLower ToUpper ToLowerInvariant ToUpperInvariant", ".?p", change_case},
    };
    return external->owner->kind == UDON_STRING &&
           strstr(external->signature, "IEnumerable") == NULL && UDON_BIND(external, methods);
}
