// ToString of every value, and composite formats such as "{0,5:F1}".
#include "model/udon/externs/dotnet/calendar.h"
#include "model/udon/externs/dotnet/digits.h"
#include "model/udon/externs/dotnet/strings.h"
#include "model/udon/vm/geometry.h"

// Unity's structs. Each # stands for the next component.
static const struct {
    const char *pattern;
    const char *format;
} layouts[UDON_BUILTIN_COUNT] = {
    [UDON_VECTOR2] = {"(#, #)", "F2"},
    [UDON_VECTOR3] = {"(#, #, #)", "F2"},
    [UDON_VECTOR4] = {"(#, #, #, #)", "F2"},
    [UDON_QUATERNION] = {"(#, #, #, #)", "F5"},
    [UDON_COLOR] = {"RGBA(#, #, #, #)", "F3"},
    [UDON_COLOR32] = {"RGBA(#, #, #, #)", "G"},
    [UDON_RECT] = {"(x:#, y:#, width:#, height:#)", "F2"},
    [UDON_PLANE] = {"(normal:(#, #, #), distance:#)", "F2"},
    [UDON_VECTOR2INT] = {"(#, #)", "G"},
    [UDON_VECTOR3INT] = {"(#, #, #)", "G"},
    [UDON_MATRIX] = {"#\t#\t#\t#\n#\t#\t#\t#\n#\t#\t#\t#\n#\t#\t#\t#\n", "F5"},
    [UDON_BOUNDS] = {"Center: (#, #, #), Extents: (#, #, #)", "F2"},
    [UDON_RAY] = {"Origin: (#, #, #), Dir: (#, #, #)", "F2"},
};

static void add_struct(UdonCall *call, UsText *text, UdonValue value, const char *format) {
    const UdonKind kind = value.type->kind;
    uint32_t index = 0;
    for (const char *c = layouts[kind].pattern; *c != '\0'; c++) {
        if (*c == '#') {
            const UdonValue number =
                udon_component(value, kind == UDON_MATRIX ? index % 4 * 4 + index / 4 : index);
            udon_format_number(call, text, number, *format != '\0' ? format : layouts[kind].format);
            index++;
        } else {
            us_text_add_char(text, *c);
        }
    }
}

static const char *type_text(UdonCall *call, const UdonType *type) {
    if (type->kind == UDON_ARRAY) {
        return us_format(udon_arena(call), "%s[]", type_text(call, type->element));
    }
    if (type->full_name == NULL) {
        udon_cannot_answer(call, "the full name of this type is not known");
    }
    return type->full_name;
}

static const char *token_text(UdonCall *call, DataToken token) {
    if (token.type == DATA_ERROR) {
        const char *name = udon_enum_text(call, "VRCSDK3DataDataError", token.error, "");
        return token.string != NULL ? us_format(udon_arena(call), "%s: %s", name, token.string)
                                    : name;
    }
    const UdonValue value = udon_from_token(udon_arena(call), token);
    return value.type != NULL ? udon_format(call, value, NULL) : "Null";
}

static const char *object_text(UdonCall *call, UdonValue value) {
    const UdonHost *host = call->machine->host;
    switch (value.type->kind) {
    case UDON_BOOLEAN: return value.integer ? "True" : "False";
    case UDON_TOKEN: return token_text(call, value.token);
    case UDON_TYPE: return type_text(call, value.described);
    case UDON_CULTURE: return "";
    case UDON_CHAR:
    case UDON_STRING:
    case UDON_URL:
    case UDON_BUILDER:
    case UDON_REGEX:
    case UDON_MATCH:
    case UDON_GROUP: return udon_to_utf8(udon_arena(call), udon_to_string(call, value));
    case UDON_HANDLE:
    case UDON_OPAQUE:
    case UDON_ENCODING:
        if (value.type->kind != UDON_HANDLE || host == NULL || host->to_string == NULL) {
            udon_cannot_answer(call, "the text of this object is not known");
        }
        return host->to_string(call, value.handle);
    default: return type_text(call, value.type);
    }
}

const char *udon_format(UdonCall *call, UdonValue value, const char *format) {
    const UdonKind kind = udon_kind(value);
    UsText text = {.arena = udon_arena(call)};
    format = format != NULL ? format : "";
    udon_reserve(call, 64);
    if (kind == UDON_NAMED) {
        return udon_enum_text(call, value.type->name, value.integer, format);
    }
    if (kind >= UDON_SBYTE && kind <= UDON_DECIMAL && kind != UDON_CHAR) {
        udon_format_number(call, &text, value, format);
    } else if (kind >= UDON_TIME_SPAN && kind <= UDON_DATE_TIME_OFFSET) {
        udon_format_time(call, &text, value, format);
    } else if (kind == UDON_GUID) {
        udon_format_guid(call, &text, value, format);
    } else if (kind < UDON_BUILTIN_COUNT && layouts[kind].pattern != NULL) {
        add_struct(call, &text, value, format);
    } else if (kind != UDON_NULL) {
        return object_text(call, value);
    }
    return us_text_string(&text);
}

UdonValue udon_to_string(UdonCall *call, UdonValue value) {
    UdonBuilder copy = {0};
    switch (udon_kind(value)) {
    case UDON_STRING:
    case UDON_URL: return udon_string_of(value.string);
    case UDON_REGEX:
    case UDON_MATCH:
    case UDON_GROUP: return udon_string_of(*(const UdonString *)value.object); // See regex.h.
    case UDON_CHAR: udon_append_repeated(call, &copy, value.units[0], 1); break;
    case UDON_BUILDER: udon_append(call, &copy, udon_built(value.builder).string); break;
    default: return udon_from_utf8(udon_arena(call), udon_format(call, value, NULL));
    }
    return udon_built(&copy);
}

typedef struct Composite {
    UdonCall *call;
    UdonString format;
    int64_t at;
} Composite;

static bool take(Composite *composite, char c) {
    const bool found =
        composite->at < composite->format.length && composite->format.chars[composite->at] == c;
    composite->at += found;
    return found;
}

static void skip_spaces(Composite *composite) {
    while (take(composite, ' ')) {
    }
}

static uint16_t peek(const Composite *composite) {
    if (composite->at == composite->format.length) {
        udon_throw_bad_format(composite->call);
    }
    return composite->format.chars[composite->at];
}

static int64_t take_number(Composite *composite) {
    if (udon_hex_digit(peek(composite)) > 9) {
        udon_throw_bad_format(composite->call);
    }
    int64_t number = 0;
    for (; udon_hex_digit(peek(composite)) <= 9 && number < 1000000; composite->at++) {
        number = number * 10 + udon_hex_digit(peek(composite));
    }
    skip_spaces(composite);
    return number;
}

// Up to the next brace that is not doubled.
static void copy_plain(Composite *composite, UdonBuilder *builder) {
    for (; composite->at < composite->format.length; composite->at++) {
        const uint16_t c = peek(composite);
        if ((c == '{' || c == '}') && take(composite, (char)c) &&
            (composite->at == composite->format.length || peek(composite) != c)) {
            composite->at--;
            return;
        }
        udon_append_repeated(composite->call, builder, c, 1);
    }
}

static void append_item(Composite *composite, UdonBuilder *builder, UdonValue values) {
    UdonCall *call = composite->call;
    const int64_t index = take(composite, '{') ? take_number(composite) : INT32_MAX;
    int64_t width = 0;
    if (take(composite, ',')) {
        skip_spaces(composite);
        width = take(composite, '-') ? -take_number(composite) : take_number(composite);
    }
    UdonBuilder format = {0};
    if (take(composite, ':')) {
        copy_plain(composite, &format);
    }
    if (!take(composite, '}') || index >= values.array.length) {
        udon_throw_bad_format(call);
    }
    const UdonValue value = udon_array_get(values, index);
    UsArena *arena = udon_arena(call);
    const UdonValue item =
        format.count == 0
            ? udon_to_string(call, value)
            : udon_from_utf8(arena,
                             udon_format(call, value, udon_to_utf8(arena, udon_built(&format))));
    udon_append_repeated(call, builder, ' ', width - item.string.length);
    udon_append(call, builder, item.string);
    udon_append_repeated(call, builder, ' ', -width - item.string.length);
}

void udon_append_format(UdonCall *call, UdonBuilder *builder, uint32_t index) {
    index += call->external->inputs[index].type->kind != UDON_STRING; // A provider may come first.
    Composite composite = {.call = call, .format = udon_required(call, index).string};
    const UdonType *objects = udon_builtin[UDON_OBJECT].array;
    const UdonValue values =
        call->external->inputs[index + 1].type == objects
            ? udon_required(call, index + 1)
            : (UdonValue){.type = objects,
                          .array = {&call->args[index + 1], call->count - index - 1}};
    udon_charge(call, composite.format.length);
    for (copy_plain(&composite, builder); composite.at < composite.format.length;
         copy_plain(&composite, builder)) {
        append_item(&composite, builder, values);
    }
}

static UdonValue to_string(UdonCall *call) {
    if (call->args[0].type == NULL && call->external->has_instance) {
        udon_throw_null_reference(call);
    }
    if (call->args[0].type == NULL && call->external->inputs[0].type->kind == UDON_STRING) {
        return udon_null();
    }
    const char *format = udon_text_arg(call, 1);
    return format == NULL
               ? udon_to_string(call, call->args[0])
               : udon_from_utf8(udon_arena(call), udon_format(call, call->args[0], format));
}

static bool has_static_to_string(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return us_same(external->owner->name, "SystemConvert") ||
           (kind == UDON_CHAR && external->parameters[0].type == external->owner);
}

static bool is_constant(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return (udon_is_value_type(external->owner) && kind != UDON_TOKEN) || kind == UDON_STRING;
}

static const UdonRow static_rows[] = {
    {"ToString", "o?p", .run = to_string, .effects = UDON_READS},
};

static const UdonRow constant_rows[] = {
    {"ToString", ".?sp|.p", .run = to_string},
};

static const UdonRow rows[] = {
    {"ToString", ".?sp|.p", .run = to_string, .effects = UDON_READS},
};

const UdonTable udon_format_tables[] = {
    {.covers = has_static_to_string, UDON_ROWS(static_rows)},
    {.covers = is_constant, UDON_ROWS(constant_rows)},
    {.covers = udon_any_type, UDON_ROWS(rows)},
    {0},
};
