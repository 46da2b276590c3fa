// System.Text.StringBuilder. Its capacity is not kept.
#include "model/udon/externs/dotnet/strings.h"

static UdonString contents(const UdonCall *call) {
    return udon_built(call->args[0].builder).string;
}

static UdonValue create(UdonCall *call) {
    UdonBuilder *builder = US_NEW(udon_arena(call), UdonBuilder, 1);
    if (call->count > 0 && udon_kind(call->args[call->count - 1]) == UDON_INT32) {
        udon_within(call, call->args[call->count - 1].integer, 0, INT32_MAX);
    }
    if (call->count > 0 && udon_kind(call->args[0]) == UDON_STRING) {
        udon_append(call, builder, call->args[0].string);
    }
    return udon_pointer(UDON_BUILDER, builder);
}

// What Append and Insert take from `args[index]` on: a value, a count of it or a part of it.
static UdonString piece(UdonCall *call, uint32_t index) {
    if (call->count == index + 3 &&
        (call->args[index + 1].integer | call->args[index + 2].integer) != 0) {
        udon_required(call, index);
    }
    if (call->external->inputs[index].type != udon_builtin[UDON_CHAR].array) {
        call->args[index] = udon_to_string(call, call->args[index]);
    }
    if (call->count != index + 2) {
        return udon_span_arg(call, index);
    }
    UdonBuilder repeated = {0};
    const UdonString once = udon_chars_arg(call, index);
    const int64_t count = udon_within(call, call->args[index + 1].integer, 0, INT32_MAX);
    for (int64_t i = 0; once.length > 0 && i < count; i++) {
        udon_append(call, &repeated, once);
    }
    return udon_built(&repeated).string;
}

static UdonValue append(UdonCall *call) {
    const bool takes_none = call->count == 4 && call->args[3].integer == 0 &&
                            call->args[2].integer >= 0 && udon_kind(call->args[1]) != UDON_ARRAY &&
                            call->args[1].type != NULL;
    if (call->count > 1 && !takes_none) {
        udon_append(call, call->args[0].builder, piece(call, 1));
    }
    return call->args[0];
}

// Most players are on Windows.
static UdonValue append_line(UdonCall *call) {
    udon_append(call, append(call).builder, (UdonString){(const uint16_t[]){'\r', '\n'}, 2});
    return call->args[0];
}

// This and the next grow a copy, so that a value with no known text leaves the builder as it was.
static UdonValue append_format(UdonCall *call) {
    UdonBuilder grown = *call->args[0].builder;
    udon_append_format(call, &grown, 1);
    *call->args[0].builder = grown;
    return call->args[0];
}

static UdonValue append_joined(UdonCall *call) {
    UdonBuilder grown = *call->args[0].builder;
    udon_append_joined(call, &grown, 1);
    *call->args[0].builder = grown;
    return call->args[0];
}

static UdonValue splice(UdonCall *call, int64_t start, int64_t count, UdonString middle) {
    UdonBuilder *builder = call->args[0].builder;
    udon_check_span(call, start, count, builder->count);
    const int64_t tail = builder->count - start - count;
    udon_charge(call, tail);
    udon_append_repeated(call, builder, 0, middle.length - count);
    if (tail > 0) {
        memmove(builder->items + start + middle.length, builder->items + start + count,
                2 * (size_t)tail);
    }
    builder->count = (uint32_t)start;
    udon_append(call, builder, middle);
    builder->count += (uint32_t)tail;
    return call->args[0];
}

static UdonValue insert(UdonCall *call) {
    if (call->args[2].type == NULL && call->external->inputs[2].type->kind == UDON_OBJECT) {
        return call->args[0];
    }
    const int64_t at = udon_within(call, call->args[1].integer, 0, contents(call).length);
    return splice(call, at, 0, piece(call, 2));
}

static UdonValue remove_chars(UdonCall *call) {
    return splice(call, udon_integer_or(call, 1, 0),
                  udon_integer_or(call, 2, contents(call).length), (UdonString){0});
}

static UdonValue replace(UdonCall *call) {
    const int64_t start = udon_integer_or(call, 3, 0);
    const int64_t count = udon_integer_or(call, 4, contents(call).length - start);
    udon_check_span(call, start, count, contents(call).length);
    udon_required(call, 1);
    const UdonValue replaced =
        udon_replace(call, udon_slice(contents(call), start, count), udon_chars_arg(call, 1),
                     udon_chars_arg(call, 2), UDON_ORDINAL);
    return splice(call, start, count, replaced.string);
}

static UdonValue substring(UdonCall *call) {
    call->args[0] = udon_to_string(call, call->args[0]);
    return udon_string_of(udon_span_arg(call, 0));
}

static UdonValue length(UdonCall *call) {
    UdonBuilder *builder = call->args[0].builder;
    const int64_t wanted =
        udon_within(call, udon_integer_or(call, 1, builder->count), 0, INT32_MAX);
    udon_append_repeated(call, builder, 0, wanted - builder->count);
    builder->count = (uint32_t)wanted;
    return udon_int(wanted);
}

static UdonValue char_at(UdonCall *call) {
    UdonBuilder *builder = call->args[0].builder;
    if (call->count == 2 && call->args[1].bits[0] >= builder->count) {
        udon_throw_bad_index(call);
    }
    uint16_t *c =
        &builder->items[udon_within(call, call->args[1].integer, 0, (int64_t)builder->count - 1)];
    *c = (uint16_t)udon_integer_or(call, 2, *c);
    return udon_integer(UDON_CHAR, *c);
}

static UdonValue copy_to(UdonCall *call) {
    const UdonArray array = udon_required(call, 2).array;
    const int64_t start = udon_within(call, call->args[1].integer, 0, contents(call).length);
    const int64_t count = call->args[4].integer;
    udon_check_range(call, call->args[3].integer, count, array.length);
    udon_check_range(call, start, count, contents(call).length);
    memcpy((uint16_t *)array.items + call->args[3].integer, contents(call).chars + start,
           2 * (size_t)count);
    return udon_null();
}

static UdonValue equals(UdonCall *call) {
    udon_charge(call, contents(call).length);
    return udon_bool(call->args[1].type != NULL &&
                     udon_same_string(contents(call), udon_built(call->args[1].builder).string));
}

static const UdonRow rows[] = {
    {"ctor", "?i|s?i", .run = create},
    {"Append", ".?oii", .run = append, .effects = UDON_READS | UDON_WRITES},
    {"AppendLine", ".?s", .run = append_line, .effects = UDON_READS | UDON_WRITES},
    {"AppendFormat", ".so?oo|.pso?oo", .run = append_format, .effects = UDON_READS | UDON_WRITES},
    {"AppendJoin", ".sS|.sO|.cS|.cO", .run = append_joined, .effects = UDON_READS | UDON_WRITES},
    {"Insert", ".io?ii", .run = insert, .effects = UDON_READS | UDON_WRITES},
    {"Remove", ".ii", .run = remove_chars, .effects = UDON_READS | UDON_WRITES},
    {"Clear", ".", .run = remove_chars, .effects = UDON_READS | UDON_WRITES},
    {"Replace", ".ss?ii|.cc?ii", .run = replace, .effects = UDON_READS | UDON_WRITES},
    {"ToString", ".ii", .run = substring, .effects = UDON_READS},
    {"get_Length", ".", .run = length, .effects = UDON_READS},
    {"set_Length", ".i", .run = length, .effects = UDON_WRITES},
    {"get_Chars", ".i", .run = char_at, .effects = UDON_READS},
    {"set_Chars", ".ic", .run = char_at, .effects = UDON_WRITES},
    {"CopyTo", ".iCii", .run = copy_to, .effects = UDON_READS | UDON_WRITES},
    {"Equals", ".@", .run = equals, .effects = UDON_READS},
};

const UdonTable udon_string_builder_tables[] = {
    {"SystemTextStringBuilder", UDON_ROWS(rows)},
    {0},
};
