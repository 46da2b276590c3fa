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

// T is passed where no argument shows it.
static bool takes_type(const UdonExtern *external) {
    bool needed = external->result != NULL && udon_is_generic(external->result);
    for (uint32_t i = 0; i < external->parameter_count; i++) {
        if (udon_is_generic(external->parameters[i].type)) {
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

static UdonRole role_of(const UdonExtern *external) {
    const char *method = external->method;
    if (us_starts_with(method, "get_") && external->parameter_count == 0 &&
        external->result != NULL) {
        return UDON_GETTER;
    }
    if (us_starts_with(method, "set_") && external->parameter_count == 1) {
        return UDON_SETTER;
    }
    const bool searches = us_starts_with(method, "Find") || us_starts_with(method, "GetComponent");
    return us_same(method, "ctor") ? UDON_CONSTRUCTOR : searches ? UDON_SEARCH : UDON_METHOD;
}

// A signature runs a class's namespace and name together, so only known namespaces come off.
static const char *title_of(const UdonExtern *external) {
    static const char *const namespaces[] = {"VRCUdonCommonInterfaces",
                                             "VRCSDK3Components",
                                             "VRCSDKBase",
                                             "VRCSDK3Data",
                                             "UnityAINavigation",
                                             "TMPro",
                                             "UnityEngineUI",
                                             "UnityEngine",
                                             "System"};
    const char *owner = external->owner->name;
    uint32_t i = 0;
    while (i < US_COUNT(namespaces) && !us_starts_with(owner, namespaces[i])) {
        i++;
    }
    const bool is_accessor =
        us_starts_with(external->method, "get_") || us_starts_with(external->method, "set_");
    return us_format(external->types->arena, "%s.%s",
                     owner + (i < US_COUNT(namespaces) ? strlen(namespaces[i]) : 0),
                     is_accessor ? udon_property_name(external) : external->method);
}

static void describe(UdonLinker *linker, UdonExtern *external) {
    const UdonCaveat *caveat = external->row != NULL ? external->row->caveat : NULL;
    external->role = role_of(external);
    external->title = title_of(external);
    external->method_key = unity_index_key(external->method);
    if (external->role == UDON_GETTER || external->role == UDON_SETTER) {
        external->property_key = unity_index_key(udon_property_name(external));
    }
    external->cause = udon_add_cause(
        linker, (UdonCauseRow){external->title, NULL, caveat != NULL && caveat->is_plausible});
}

static void list_inputs(UdonExtern *external) {
    external->instance.type = external->owner;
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
    if (parse(external)) {
        linker->family(external);
        list_inputs(external);
        describe(linker, external);
    }
    data_dict_set(arena, &linker->resolved, data_string(external->signature),
                  (DataToken){.type = DATA_REFERENCE, .reference = external});
    return external;
}
