// System.String: making, cutting and changing strings. Searching is in string_search.c.
#include "model/udon/externs/dotnet/strings.h"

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

typedef enum Blank {
    EMPTY,
    WHITE
} Blank;

static UdonValue is_blank(UdonCall *call) {
    const UdonString string = call->args[0].string;
    udon_charge(call, call->variant == WHITE ? string.length : 0);
    return udon_bool((call->variant == EMPTY ? string : udon_trim(string).string).length == 0);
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

typedef enum Side {
    LEFT,
    RIGHT
} Side;

static UdonValue pad(UdonCall *call) {
    const UdonString string = call->args[0].string;
    UdonBuilder padding = {0};
    udon_append_repeated(call, &padding, (uint16_t)udon_integer_or(call, 2, ' '),
                         udon_within(call, call->args[1].integer, 0, INT32_MAX) - string.length);
    return splice(call, call->variant == RIGHT ? string.length : 0, 0, udon_built(&padding).string);
}

typedef enum Case {
    LOWER,
    UPPER
} Case;

static UdonValue change_case(UdonCall *call) {
    UdonBuilder builder = {0};
    udon_append(call, &builder, call->args[0].string);
    for (uint32_t i = 0; i < builder.count; i++) {
        builder.items[i] = udon_change_case(call, builder.items[i], call->variant == UPPER);
    }
    return udon_built(&builder);
}

static bool is_string(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return kind == UDON_STRING && strstr(external->signature, "IEnumerable") == NULL;
}

static const UdonRow rows[] = {
    {"get_Length", ".", .run = length},
    {"get_Chars", ".i", .run = char_at},
    {"Clone", ".", .run = itself},
    {"Copy", "s", .run = itself},
    {"Intern", "s", .run = itself},
    {"IsNullOrEmpty", "s", .run = is_blank, .variant = EMPTY},
    {"IsNullOrWhiteSpace", "s", .run = is_blank, .variant = WHITE},
    {"Concat", "S|O", .run = concat_array, .effects = UDON_READS},
    {"Concat", "ss?ss", .run = concat},
    {"Concat", "o?ooo", .run = concat, .effects = UDON_READS},
    {"op_Addition", "ss?ss", .run = concat},
    {"op_Addition", "o?ooo", .run = concat, .effects = UDON_READS},
    {"get_Empty", "", .run = concat},
    {"Join", "sS?ii|cS?ii|sO|cO", .run = join, .effects = UDON_READS},
    {"Format", "so?oo|pso?oo", .run = format, .effects = UDON_READS},
    {"ctor", "C?ii", .run = from_chars, .effects = UDON_READS},
    {"ctor", "ci", .run = repeat},
    {"Substring", ".i?i", .run = substring},
    {"ToCharArray", ".?ii", .run = to_chars},
    {"CopyTo", ".iCii", .run = copy_to, .effects = UDON_WRITES},
    {"Insert", ".is", .run = insert},
    {"Remove", ".i?i", .run = remove_chars},
    {"PadLeft", ".i?c", .run = pad, .variant = LEFT},
    {"PadRight", ".i?c", .run = pad, .variant = RIGHT},
    {"ToLower", ".?p", .run = change_case, .variant = LOWER},
    {"ToUpper", ".?p", .run = change_case, .variant = UPPER},
    {"ToLowerInvariant", ".?p", .run = change_case, .variant = LOWER},
    {"ToUpperInvariant", ".?p", .run = change_case, .variant = UPPER},
};

const UdonTable udon_string_tables[] = {
    {.covers = is_string, UDON_ROWS(rows)},
    {0},
};
