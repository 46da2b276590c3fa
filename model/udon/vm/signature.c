// Parses "Owner.__Method__Parameter_Parameter__Result", and finds the function that implements it.
#include "model/udon/vm/extern.h"

// Ends `text` at the separator and returns what follows; null if there is none.
static char *cut(char *text, const char *separator) {
    char *at = strstr(text, separator);
    if (at == NULL) {
        return NULL;
    }
    *at = '\0';
    return at + strlen(separator);
}

// In Udon's API an underscore inside a type's name always follows VRC or TMP.
static char *cut_parameter(char *list) {
    for (char *at = strchr(list, '_'); at != NULL; at = strchr(at + 1, '_')) {
        if (at - list < 3 || (memcmp(at - 3, "VRC", 3) != 0 && memcmp(at - 3, "TMP", 3) != 0)) {
            *at = '\0';
            return at + 1;
        }
    }
    return NULL;
}

static bool parse_parameters(UdonExtern *external, char *list) {
    for (char *rest; list != NULL && *list != '\0'; list = rest) {
        rest = cut_parameter(list);
        const bool by_reference = us_ends_with(list, "Ref");
        list[strlen(list) - (by_reference ? strlen("Ref") : 0)] = '\0';
        const UdonType *type = udon_type(external->types, list);
        if (type == NULL || external->parameter_count == UDON_PARAMETERS_MAX) {
            return false;
        }
        external->parameters[external->parameter_count++] = (UdonParameter){type, by_reference};
    }
    return true;
}

static bool is_generic(const UdonType *type) {
    return type != NULL && udon_word_index("T TArray", type->name) >= 0;
}

// T is passed where no argument shows it.
static bool takes_type(const UdonExtern *external) {
    bool needed = is_generic(external->result);
    for (uint32_t i = 0; i < external->parameter_count; i++) {
        if (is_generic(external->parameters[i].type)) {
            return false;
        }
        needed |= us_same(external->parameters[i].type->name, "ListT");
    }
    return needed;
}

static bool parse(UdonExtern *external) {
    char *owner = us_copy_string(external->types->arena, external->signature);
    char *method = cut(owner, ".__");
    char *parameters = method != NULL ? cut(method, "__") : NULL;
    if (parameters == NULL) {
        return false;
    }
    const char *result = cut(parameters, "__");
    // With one part, that is the result; but a field's setter names only its parameter.
    if (result == NULL && !us_starts_with(method, "set_")) {
        result = parameters;
        parameters = NULL;
    }
    if (!parse_parameters(external, parameters)) {
        return false;
    }
    if (result != NULL && !us_same(result, "SystemVoid")) {
        external->result = udon_type(external->types, result);
    }
    external->method = method;
    external->takes_type = takes_type(external);
    external->owner = udon_type(external->types, owner);
    return external->owner != NULL;
}

static void list_inputs(UdonExtern *external) {
    if (external->has_instance) {
        external->inputs[external->input_count++].type = external->owner;
    }
    for (uint32_t i = 0; i < external->parameter_count; i++) {
        external->inputs[external->input_count++] = external->parameters[i];
    }
    if (external->takes_type) {
        external->inputs[external->input_count++].type = &udon_builtin[UDON_TYPE];
    }
}

const UdonExtern *udon_resolve(UdonLinker *linker, const char *signature) {
    const DataToken *known = data_dict_find(&linker->resolved, data_string(signature));
    if (known != NULL) {
        return known->reference;
    }
    UsArena *arena = linker->types->arena;
    UdonExtern *external = US_NEW(arena, UdonExtern, 1);
    external->signature = us_copy_string(arena, signature);
    external->types = linker->types;
    const bool parsed = parse(external);
    for (uint32_t i = 0; parsed && i < linker->family_count; i++) {
        if (linker->families[i](external)) {
            list_inputs(external);
            break;
        }
    }
    data_dict_set(arena, &linker->resolved, data_string(external->signature),
                  (DataToken){.type = DATA_REFERENCE, .reference = external});
    return external;
}
