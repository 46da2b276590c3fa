// The table of built-in types, and the interning of all others.
#include "model/udon/vm/type.h"

#include "model/udon/vm/enums.h"

#include <udonsim/text.h>

#include <string.h>

// Kind, packed size, name, full name.
#define BUILTIN_TYPES(ROW)                                                                         \
    ROW(UDON_NULL, 0, "SystemVoid", "System.Void")                                                 \
    ROW(UDON_BOOLEAN, 1, "SystemBoolean", "System.Boolean")                                        \
    ROW(UDON_SBYTE, 1, "SystemSByte", "System.SByte")                                              \
    ROW(UDON_BYTE, 1, "SystemByte", "System.Byte")                                                 \
    ROW(UDON_INT16, 2, "SystemInt16", "System.Int16")                                              \
    ROW(UDON_UINT16, 2, "SystemUInt16", "System.UInt16")                                           \
    ROW(UDON_INT32, 4, "SystemInt32", "System.Int32")                                              \
    ROW(UDON_UINT32, 4, "SystemUInt32", "System.UInt32")                                           \
    ROW(UDON_INT64, 8, "SystemInt64", "System.Int64")                                              \
    ROW(UDON_UINT64, 8, "SystemUInt64", "System.UInt64")                                           \
    ROW(UDON_SINGLE, 4, "SystemSingle", "System.Single")                                           \
    ROW(UDON_DOUBLE, 8, "SystemDouble", "System.Double")                                           \
    ROW(UDON_CHAR, 2, "SystemChar", "System.Char")                                                 \
    ROW(UDON_DECIMAL, 16, "SystemDecimal", "System.Decimal")                                       \
    ROW(UDON_VECTOR2, 8, "UnityEngineVector2", "UnityEngine.Vector2")                              \
    ROW(UDON_VECTOR3, 12, "UnityEngineVector3", "UnityEngine.Vector3")                             \
    ROW(UDON_VECTOR4, 16, "UnityEngineVector4", "UnityEngine.Vector4")                             \
    ROW(UDON_QUATERNION, 16, "UnityEngineQuaternion", "UnityEngine.Quaternion")                    \
    ROW(UDON_COLOR, 16, "UnityEngineColor", "UnityEngine.Color")                                   \
    ROW(UDON_RECT, 16, "UnityEngineRect", "UnityEngine.Rect")                                      \
    ROW(UDON_PLANE, 16, "UnityEnginePlane", "UnityEngine.Plane")                                   \
    ROW(UDON_VECTOR2INT, 8, "UnityEngineVector2Int", "UnityEngine.Vector2Int")                     \
    ROW(UDON_VECTOR3INT, 12, "UnityEngineVector3Int", "UnityEngine.Vector3Int")                    \
    ROW(UDON_LAYER_MASK, 4, "UnityEngineLayerMask", "UnityEngine.LayerMask")                       \
    ROW(UDON_COLOR32, 4, "UnityEngineColor32", "UnityEngine.Color32")                              \
    ROW(UDON_GUID, 16, "SystemGuid", "System.Guid")                                                \
    ROW(UDON_TIME_SPAN, 8, "SystemTimeSpan", "System.TimeSpan")                                    \
    ROW(UDON_DATE_TIME, 16, "SystemDateTime", "System.DateTime")                                   \
    ROW(UDON_DATE_TIME_OFFSET, 16, "SystemDateTimeOffset", "System.DateTimeOffset")                \
    ROW(UDON_TOKEN, 16, "VRCSDK3DataDataToken", "VRC.SDK3.Data.DataToken")                         \
    ROW(UDON_MATRIX, 0, "UnityEngineMatrix4x4", "UnityEngine.Matrix4x4")                           \
    ROW(UDON_BOUNDS, 0, "UnityEngineBounds", "UnityEngine.Bounds")                                 \
    ROW(UDON_RAY, 0, "UnityEngineRay", "UnityEngine.Ray")                                          \
    ROW(UDON_STRING, 0, "SystemString", "System.String")                                           \
    ROW(UDON_URL, 0, "VRCSDKBaseVRCUrl", "VRC.SDKBase.VRCUrl")                                     \
    ROW(UDON_TYPE, 0, "SystemType", "System.Type")                                                 \
    ROW(UDON_LIST, 0, "VRCSDK3DataDataList", "VRC.SDK3.Data.DataList")                             \
    ROW(UDON_DICT, 0, "VRCSDK3DataDataDictionary", "VRC.SDK3.Data.DataDictionary")                 \
    ROW(UDON_BUILDER, 0, "SystemTextStringBuilder", "System.Text.StringBuilder")                   \
    ROW(UDON_RANDOM, 0, "SystemRandom", "System.Random")                                           \
    ROW(UDON_STOPWATCH, 0, "SystemDiagnosticsStopwatch", "System.Diagnostics.Stopwatch")           \
    ROW(UDON_ENCODING, 0, "SystemTextEncoding", "System.Text.Encoding")                            \
    ROW(UDON_CULTURE, 0, "SystemGlobalizationCultureInfo", "System.Globalization.CultureInfo")     \
    ROW(UDON_REGEX, 0, "SystemTextRegularExpressionsRegex",                                        \
        "System.Text.RegularExpressions.Regex")                                                    \
    ROW(UDON_MATCH, 0, "SystemTextRegularExpressionsMatch",                                        \
        "System.Text.RegularExpressions.Match")                                                    \
    ROW(UDON_GROUP, 0, "SystemTextRegularExpressionsGroup",                                        \
        "System.Text.RegularExpressions.Group")                                                    \
    ROW(UDON_GROUPS, 0, "SystemTextRegularExpressionsGroupCollection",                             \
        "System.Text.RegularExpressions.GroupCollection")                                          \
    ROW(UDON_MATCHES, 0, "SystemTextRegularExpressionsMatchCollection",                            \
        "System.Text.RegularExpressions.MatchCollection")                                          \
    ROW(UDON_CURVE, 0, "UnityEngineAnimationCurve", "UnityEngine.AnimationCurve")                  \
    ROW(UDON_HANDLE, 0, "(handle)", "(handle)")                                                    \
    ROW(UDON_OPAQUE, 0, "(opaque)", "(opaque)")                                                    \
    ROW(UDON_OBJECT, 0, "SystemObject", "System.Object")                                           \
    ROW(UDON_ANY_ARRAY, 0, "SystemArray", "System.Array")

#define AS_ARRAY(kind, size, name, full_name)                                                      \
    [kind] = {UDON_ARRAY,          0,           false, name "Array", full_name "[]",               \
              &udon_builtin[kind], .base = NULL},
#define AS_ELEMENT(kind, size, name, full_name)                                                    \
    [kind] = {kind, size, false, name, full_name, NULL, &builtin_arrays[kind], NULL},

static const UdonType builtin_arrays[UDON_BUILTIN_COUNT] = {BUILTIN_TYPES(AS_ARRAY)};
const UdonType udon_builtin[UDON_BUILTIN_COUNT] = {BUILTIN_TYPES(AS_ELEMENT)};

enum {
    NAME_LENGTH_MAX = 1000
};

bool udon_is_generic(const UdonType *type) {
    return us_same(type->name, "T") || us_same(type->name, "TArray");
}

bool udon_derives(const UdonType *type, const UdonType *base) {
    while (type != NULL && type != base) {
        type = type->base;
    }
    return type != NULL;
}

bool udon_derives_from(const UdonType *type, const char *base_name) {
    while (type != NULL && !us_same(type->name, base_name)) {
        type = type->base;
    }
    return type != NULL;
}

int32_t udon_word_index(const char *words, const char *word) {
    const size_t length = strlen(word);
    for (int32_t index = 0; *words != '\0'; index++) {
        const size_t span = strcspn(words, " ");
        if (span == length && memcmp(words, word, length) == 0) {
            return index;
        }
        words += span + (words[span] == ' ');
    }
    return -1;
}

static void enter(UdonTypes *types, const UdonType *type) {
    const DataToken pointer = {.type = DATA_REFERENCE, .reference = type};
    data_dict_set(types->arena, &types->by_name, data_string(type->name), pointer);
}

static void add_array_type(UdonTypes *types, UdonType *array, const UdonType *element) {
    *array = (UdonType){.kind = UDON_ARRAY,
                        .name = us_format(types->arena, "%sArray", element->name),
                        .element = element};
    enter(types, array);
}

// Shortens `name` while it works.
static const UdonType *intern(UdonTypes *types, char *name) {
    const DataToken *found = data_dict_find(&types->by_name, data_string(name));
    if (found != NULL) {
        return found->reference;
    }
    UdonType *type = US_NEW(types->arena, UdonType, 2);
    if (us_ends_with(name, "Array")) {
        name[strlen(name) - strlen("Array")] = '\0';
        const UdonType *element = intern(types, name);
        if (element->array != NULL) {
            return element->array;
        }
        add_array_type(types, type, element);
        return type;
    }
    *type = (UdonType){
        .kind = UDON_NAMED, .name = us_copy_string(types->arena, name), .array = type + 1};
    const UdonEnum *known = udon_known_enum(name);
    if (known != NULL) {
        type->is_enum = true;
        type->full_name = known->full_name;
    }
    enter(types, type);
    add_array_type(types, type + 1, type);
    return type;
}

const UdonType *udon_type(UdonTypes *types, const char *name) {
    if (strlen(name) > NAME_LENGTH_MAX) {
        return NULL;
    }
    if (types->by_name.count == 0) {
        for (uint32_t kind = 0; kind < UDON_BUILTIN_COUNT; kind++) {
            enter(types, &udon_builtin[kind]);
            enter(types, &builtin_arrays[kind]);
        }
    }
    char joined[3 * NAME_LENGTH_MAX];
    char *end = joined;
    for (const char *c = us_same(name, "System.RuntimeType") ? "SystemType" : name; *c; c++) {
        if (c[0] == '[' && c[1] == ']') {
            memcpy(end, "Array", sizeof "Array");
            end += strlen("Array");
        } else if (strchr(".+[]", *c) == NULL) {
            *end++ = *c;
        }
    }
    *end = '\0';
    const UdonType *type = intern(types, joined);
    if (type->full_name == NULL && strchr(name, '.') != NULL) {
        // Every constant type has a full name, so this one is interned and may be written.
        ((UdonType *)type)->full_name = us_copy_string(types->arena, name);
    }
    return type;
}

const UdonType *udon_enum_type(UdonTypes *types, const char *name) {
    const UdonType *type = udon_type(types, name);
    if (type != NULL && type->kind == UDON_NAMED) {
        UdonType *interned = (UdonType *)type;
        interned->is_enum = true;
    }
    return type;
}
