// System.Type.
#include "model/udon/externs/families.h"

const UdonType *udon_type_of(UdonCall *call, UdonValue value) {
    if (udon_kind(value) != UDON_HANDLE) {
        return udon_kind(value) == UDON_OPAQUE ? value.described : value.type;
    }
    const UdonHost *host = call->machine->host;
    if (host == NULL || host->type_of == NULL) {
        udon_cannot_answer(call, "the host cannot say what type an object has");
    }
    return host->type_of(call, value.handle);
}

static bool derives(UdonCall *call, const UdonType *type, const UdonType *base) {
    if (type == base || base->kind == UDON_OBJECT) {
        return true;
    }
    if (type->kind == UDON_ARRAY && base->kind == UDON_ARRAY) {
        return !udon_is_value_type(type->element) && derives(call, type->element, base->element);
    }
    if (base->kind != UDON_NAMED || base->is_enum) {
        return type->kind == UDON_ARRAY && base->kind == UDON_ANY_ARRAY;
    }
    if (us_starts_with(base->name, "System")) {
        udon_cannot_answer(call, "what derives from this type is not known");
    }
    return type->kind == UDON_NAMED && udon_derives(type, base);
}

typedef enum Relation {
    ASSIGNABLE_FROM,
    SUBCLASS_OF
} Relation;

static UdonValue relate(UdonCall *call) {
    const UdonType *type = call->args[0].described;
    const UdonValue other = call->args[1];
    if (call->variant == SUBCLASS_OF) {
        const UdonType *base = udon_required(call, 1).described;
        return udon_bool(type != base && derives(call, type, base));
    }
    return udon_bool(other.type != NULL && derives(call, other.described, type));
}

static UdonValue is_instance(UdonCall *call) {
    return udon_bool(call->args[1].type != NULL &&
                     derives(call, udon_type_of(call, call->args[1]), call->args[0].described));
}

typedef enum Name {
    FULL_NAME,
    SHORT_NAME
} Name;

static UdonValue name(UdonCall *call) {
    const char *full = udon_format(call, call->args[0], NULL);
    const char *last = strrchr(full, strchr(full, '+') != NULL ? '+' : '.');
    return udon_from_utf8(udon_arena(call),
                          call->variant == SHORT_NAME && last != NULL ? last + 1 : full);
}

typedef enum Test {
    IS_ARRAY,
    IS_PRIMITIVE,
    IS_ENUM,
    IS_VALUE_TYPE,
    IS_CLASS
} Test;

static UdonValue test(UdonCall *call) {
    const UdonType *type = call->args[0].described;
    if (call->variant != IS_ARRAY && call->variant != IS_PRIMITIVE && type->kind == UDON_NAMED &&
        !type->is_enum) {
        udon_cannot_answer(call, "whether this type is a class, a struct or an enum is not known");
    }
    const bool answers[] = {
        [IS_ARRAY] = type->kind == UDON_ARRAY,
        [IS_PRIMITIVE] = udon_is_primitive(type->kind),
        [IS_ENUM] = type->is_enum,
        [IS_VALUE_TYPE] = udon_is_value_type(type),
        [IS_CLASS] = !udon_is_value_type(type),
    };
    return udon_bool(answers[call->variant]);
}

static UdonValue element_type(UdonCall *call) {
    const UdonType *element = call->args[0].described->element;
    return element != NULL ? udon_pointer(UDON_TYPE, element) : udon_null();
}

static const UdonRow rows[] = {
    {"IsAssignableFrom", ".T", .run = relate, .variant = ASSIGNABLE_FROM},
    {"IsSubclassOf", ".T", .run = relate, .variant = SUBCLASS_OF},
    {"IsInstanceOfType", ".o", .run = is_instance},
    {"get_FullName", ".", .run = name, .variant = FULL_NAME},
    {"get_Name", ".", .run = name, .variant = SHORT_NAME},
    {"get_IsArray", ".", .run = test, .variant = IS_ARRAY},
    {"get_HasElementType", ".", .run = test, .variant = IS_ARRAY},
    {"get_IsPrimitive", ".", .run = test, .variant = IS_PRIMITIVE},
    {"get_IsEnum", ".", .run = test, .variant = IS_ENUM},
    {"get_IsValueType", ".", .run = test, .variant = IS_VALUE_TYPE},
    {"get_IsClass", ".", .run = test, .variant = IS_CLASS},
    {"GetElementType", ".", .run = element_type},
};

const UdonTable udon_type_tables[] = {
    {"SystemType", UDON_ROWS(rows)},
    {0},
};
