// System.Type.
#include "model/udon/externs/families.h"

const UdonType *udon_type_of(UdonCall *call, UdonValue value) {
    if (udon_kind(value) != UDON_HANDLE) {
        return udon_kind(value) == UDON_OPAQUE ? value.described : value.type;
    }
    const UdonHost *host = call->machine->host;
    if (host == NULL || host->type_of == NULL) {
        udon_unsupported(call, "the host cannot say what type an object has");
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
    const UdonHost *host = call->machine->host;
    if (us_starts_with(base->name, "System") || host == NULL || host->derives == NULL) {
        udon_unsupported(call, "what derives from %s is not known", base->name);
    }
    return type->kind == UDON_NAMED && host->derives(call, type, base);
}

static UdonValue relate(UdonCall *call) {
    const UdonType *type = call->args[0].described;
    const UdonValue other = call->args[1];
    if (call->variant == 1) {
        const UdonType *base = udon_required(call, 1).described;
        return udon_bool(type != base && derives(call, type, base));
    }
    return udon_bool(other.type != NULL && derives(call, other.described, type));
}

static UdonValue is_instance(UdonCall *call) {
    return udon_bool(call->args[1].type != NULL &&
                     derives(call, udon_type_of(call, call->args[1]), call->args[0].described));
}

static UdonValue name(UdonCall *call) {
    const char *full = udon_format(call, call->args[0], NULL);
    const char *last = strrchr(full, strchr(full, '+') != NULL ? '+' : '.');
    return udon_from_utf8(udon_arena(call), call->variant == 1 && last != NULL ? last + 1 : full);
}

static UdonValue is(UdonCall *call) {
    const UdonType *type = call->args[0].described;
    if (call->variant >= 3 && type->kind == UDON_NAMED && !type->is_enum) {
        udon_unsupported(call, "whether %s is a class, a struct or an enum is not known",
                         type->name);
    }
    const bool answers[] = {type->kind == UDON_ARRAY,      type->kind == UDON_ARRAY,
                            udon_is_primitive(type->kind), type->is_enum,
                            udon_is_value_type(type),      !udon_is_value_type(type)};
    return udon_bool(answers[call->variant]);
}

static UdonValue element_type(UdonCall *call) {
    const UdonType *element = call->args[0].described->element;
    return element != NULL ? udon_pointer(UDON_TYPE, element) : udon_null();
}

bool udon_type_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"IsAssignableFrom IsSubclassOf", ".T", relate},
        {"IsInstanceOfType", ".o", is_instance},
        {"get_FullName get_Name", ".", name},
        {"get_IsArray get_HasElementType get_IsPrimitive get_IsEnum get_IsValueType get_IsClass",
         ".", is},
        {"GetElementType", ".", element_type},
    };
    return external->owner->kind == UDON_TYPE && UDON_BIND(external, methods);
}
