// Runs tables of calls through the VM. A row is, between tabs: a signature, its inputs, `=>`, the
// result or an exception's name, then INDEX=VALUE for each input that the call changed.
//
// Values: null, True, 7, 0.5, "text" with %XXXX for a UTF-16 unit, [1,2], (1,2,3) for a struct of
// numbers, TICKS/ZONE for a date, Int32:7 where the declared type is Object or Array, and a
// scenario's JSON literal for a token or container. A Type is "ItsName". A match or a collection
// from one is "input~pattern" as an input, and its text as a result.
#include "model/udon/externs/externs.h"
#include "model/data/json.h"
#include "model/udon/externs/dotnet/digits.h"
#include "model/udon/vm/geometry.h"

#include <udonsim/file.h>

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#define REGEX "SystemTextRegularExpressionsRegex"
#define REGEX_MATCH REGEX ".__Match__SystemString_SystemString__SystemTextRegularExpressionsMatch"

static UsArena arena;
static UsArena shared;
static UdonTypes types = {.arena = &shared};
static UdonLinker linker = {.types = &types, .family = udon_pure_family};

static int64_t noon_on_1_january_2025(UdonCall *call) {
    (void)call;
    return INT64_C(638713296000000000);
}

static bool all_but_the_first(UdonCall *call, UdonHandle handle) {
    (void)call;
    return handle.index > 0;
}

static float a_tenth(UdonCall *call) {
    (void)call;
    return 0.1F;
}

static const UdonHost host = {
    .delta_time = a_tenth, .utc_ticks = noon_on_1_january_2025, .is_valid = all_but_the_first};
static UdonMachine machine = {
    .arena = &arena, .linker = &linker, .host = &host, .steps_max = 1000000, .bytes_max = 1 << 26};

static bool has_stood_in; // In the latest call.

static void tear_down(void) {
    us_arena_free(&arena);
    us_arena_free(&shared);
}

TestSuite(externs, .fini = tear_down, .timeout = 120);

// Returns the text up to the separator, and moves `*rest` past it; null at the end.
static char *next_field(char **rest, char separator) {
    char *field = *rest;
    char *end = field != NULL ? strchr(field, separator) : NULL;
    *rest = end != NULL ? end + 1 : NULL;
    if (end != NULL) {
        *end = '\0';
    }
    return field;
}

// The inputs are in the first slots, and the result goes in the next.
static UdonOutcome call_extern(const char *signature, UdonValue *heap) {
    const UdonExtern *external = udon_resolve(&linker, signature);
    const uint32_t count = external->input_count + (external->result != NULL);
    uint32_t words[2 * (UDON_OPERANDS_MAX + 1)];
    for (uint32_t i = 0; i <= count; i++) {
        words[2 * i] = i < count ? UDON_PUSH : UDON_EXTERN;
        words[2 * i + 1] = i < count ? i : UDON_OPERANDS_MAX;
    }
    heap[UDON_OPERANDS_MAX] = udon_from_utf8(&arena, signature);
    UdonMark marks[UDON_OPERANDS_MAX + 1] = {0};
    UdonBytecode bytecode;
    UsError error;
    cr_assert(
        udon_read_bytecode(&arena, words, 2 * (count + 1), US_COUNT(marks), &bytecode, &error));
    const UdonCode code = udon_link(&linker, &bytecode, (UdonSlots){heap, NULL, US_COUNT(marks)});
    machine.noted = machine.remembered = machine.marked = (UnityIndex){0};
    const UdonOutcome outcome = udon_run(&machine, &code, (UdonHeap){heap, marks}, 0, NULL);
    has_stood_in = machine.noted.count > 0;
    return outcome;
}

// Makes a value of `type` with its own `method`.
static UdonValue made(const UdonType *type, const char *method, UdonValue from) {
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {from};
    call_extern(
        us_format(&arena, "%s.__%s__%s__%s", type->name, method, from.type->name, type->name),
        heap);
    return heap[1];
}

static UdonValue read_string(const char *text) {
    UdonBuilder chars = {0};
    for (text++; *text != '"'; text += *text == '%' ? 5 : 1) {
        const long unit =
            *text == '%' ? strtol(us_copy_chars(&arena, text + 1, 4), NULL, 16) : *text;
        US_PUSH(&arena, chars, (uint16_t)unit);
    }
    return udon_string(chars.items, chars.count);
}

static UdonValue read_match(char *text, UdonKind kind) {
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {
        read_string(us_format(&arena, "%s\"", next_field(&text, '~')))};
    heap[1] = read_string(us_format(&arena, "\"%s", text));
    call_extern(REGEX_MATCH, heap);
    return udon_pointer(kind, heap[2].object);
}

static UdonValue read_value(char *text, const UdonType *type);

static UdonValue read_items(char *text, const UdonType *type) {
    US_LIST(char *) items = {0};
    text[strlen(text) - 1] = '\0';
    for (char *rest = text + 1; rest != NULL && *rest != '\0';) {
        US_PUSH(&arena, items, next_field(&rest, ','));
    }
    if (type->kind == UDON_ARRAY) {
        const UdonValue array = udon_array(&arena, type, items.count);
        for (uint32_t i = 0; i < items.count; i++) {
            udon_array_set(array, i, read_value(items.items[i], type->element));
        }
        return array;
    }
    float f[16] = {0};
    for (uint32_t i = 0; i < items.count; i++) {
        f[i] = strtof(items.items[i], NULL);
    }
    return type->kind >= UDON_MATRIX
               ? udon_box(&arena, type->kind, f, 16)
               : udon_vec_value(type->kind, (UdonVec){{f[0], f[1], f[2], f[3]}});
}

static UdonValue read_value(char *text, const UdonType *type) {
    const UdonKind kind = type->kind;
    if (text == NULL || us_same(text, "null")) {
        return udon_default(type);
    }
    if (kind == UDON_OBJECT || kind == UDON_ANY_ARRAY) {
        const char *name = next_field(&text, ':');
        return read_value(text, udon_type(&types, us_format(&arena, "System%s", name)));
    }
    if (kind == UDON_TOKEN || kind == UDON_LIST || kind == UDON_DICT) {
        DataToken token = data_error((DataError)strtol(text + 1, NULL, 10), NULL);
        cr_assert(*text == '!' || data_parse_literal(&arena, text, &token, &(UsError){0}));
        return kind == UDON_TOKEN ? udon_token(token) : udon_from_token(&arena, token);
    }
    if (kind >= UDON_MATCH && kind <= UDON_MATCHES) {
        return read_match(text, kind);
    }
    if (kind == UDON_TYPE) {
        return udon_pointer(kind, udon_type(&types, udon_to_utf8(&arena, read_string(text))));
    }
    if (*text == '"') {
        return kind == UDON_STRING ? read_string(text) : made(type, "ctor", read_string(text));
    }
    switch (*text == '[' || *text == '(' ? UDON_ARRAY : kind) {
    case UDON_ARRAY: return read_items(text, type);
    case UDON_BOOLEAN: return udon_bool(*text == 'T');
    case UDON_SINGLE: return udon_single(strtof(text, NULL));
    case UDON_DOUBLE: return udon_double(strtod(text, NULL));
    case UDON_DECIMAL: return made(type, "Parse", udon_from_utf8(&arena, text));
    case UDON_RANDOM: return made(type, "ctor", udon_int(strtol(text, NULL, 10)));
    default: break;
    }
    const uint64_t first = strtoull(text, &text, 10);
    return (UdonValue){.type = type,
                       .bits = {first, *text == '/' ? strtoull(text + 1, NULL, 10) : 0}};
}

static bool close_to(double a, double b, double tolerance) {
    return a == b || (isnan(a) && isnan(b)) ||
           (isfinite(b) && fabs(a - b) <= tolerance * fmax(fabs(b), tolerance > 1e-9));
}

static bool agree(UdonValue a, UdonValue b, double tolerance) {
    const UdonKind kind = udon_kind(a);
    bool same = a.type == b.type;
    if (same && kind == UDON_ARRAY) {
        same = a.array.length == b.array.length;
        for (int64_t i = 0; same && i < a.array.length; i++) {
            same = agree(udon_array_get(a, i), udon_array_get(b, i), tolerance);
        }
        return same;
    }
    if (same && ((kind >= UDON_VECTOR2 && kind <= UDON_PLANE) ||
                 (kind >= UDON_MATRIX && kind <= UDON_RAY))) {
        for (uint32_t i = 0; i < (kind >= UDON_MATRIX ? 16 : 4); i++) {
            same &= agree(udon_component(a, i), udon_component(b, i), tolerance);
        }
        return same;
    }
    switch (same ? kind : UDON_NULL) {
    case UDON_SINGLE:
    case UDON_DOUBLE: return close_to(udon_real_of(a), udon_real_of(b), tolerance);
    case UDON_DECIMAL:
        return udon_compare_decimals(a, b) == 0 && (a.bits[0] == 0 || a.words[3] == b.words[3]);
    case UDON_STRING: return udon_same_string(a.string, b.string);
    case UDON_BUILDER:
        return udon_same_string((UdonString){a.builder->items, a.builder->count},
                                (UdonString){b.builder->items, b.builder->count});
    case UDON_TOKEN:
    case UDON_LIST:
    case UDON_DICT: return data_equal(udon_to_token(&arena, a), udon_to_token(&arena, b));
    default: return udon_identical(a, b);
    }
}

static const char *shown(UdonValue value) {
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {value};
    call_extern("SystemString.__Concat__SystemObject__SystemString", heap);
    return heap[1].type != NULL ? udon_to_utf8(&arena, heap[1]) : "?";
}

// Null if the row holds; otherwise what happened instead.
static const char *check_row(char *row) {
    const UdonExtern *external = udon_resolve(&linker, next_field(&row, '\t'));
    if (external->function == NULL) {
        return "no such extern";
    }
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {{0}};
    for (uint32_t i = 0; i < external->input_count; i++) {
        heap[i] = read_value(next_field(&row, '\t'), external->inputs[i].type);
    }
    if (!us_same(next_field(&row, '\t'), "=>")) {
        return "another number of inputs";
    }
    char *expected = next_field(&row, '\t');
    const UdonOutcome outcome = call_extern(external->signature, heap);
    if (has_stood_in) {
        return us_same(expected, "stand-in") ? NULL : "a stand-in";
    }
    if (outcome.status != UDON_FINISHED || us_ends_with(expected, "Exception") ||
        us_same(expected, "stand-in")) {
        const char *const names[] = {"finished", outcome.exception, "steps",
                                     "depth",    "memory",          "damaged"};
        return us_same(names[outcome.status], expected) ? NULL : names[outcome.status];
    }
    // Mono's transcendental functions are its C library's, and Unity's answers are rounded by hand.
    const double tolerance = us_same(external->owner->name, "SystemMath")   ? 5e-16
                             : us_starts_with(external->signature, "Unity") ? 1e-4
                                                                            : 0;
    UdonValue result = heap[external->input_count];
    const UdonType *type = external->result;
    if (udon_kind(result) == UDON_MATCH || udon_kind(result) == UDON_GROUP) {
        result = udon_from_utf8(&arena, shown(result));
        type = result.type;
    }
    if (type != NULL && !agree(result, read_value(expected, type), tolerance)) {
        return shown(result);
    }
    for (char *change; (change = next_field(&row, '\t')) != NULL;) {
        const int32_t i = *change - '0';
        if (!udon_is_value_type(external->inputs[i].type) &&
            (external->row->effects & UDON_WRITES) == 0) {
            return "a change that its row's effects leave out";
        }
        if (!agree(heap[i], read_value(change + 2, external->inputs[i].type), tolerance)) {
            return shown(heap[i]);
        }
    }
    return NULL;
}

// With an opaque value for each input in turn that can hold one, the call must not crash, and must
// not change any other input unless it finishes.
static const char *check_row_with_opaque_inputs(char *row) {
    const UdonExtern *external = udon_resolve(&linker, next_field(&row, '\t'));
    for (uint32_t opaque = 0; opaque < external->input_count; opaque++) {
        UdonValue heap[UDON_OPERANDS_MAX + 1] = {{0}};
        UdonValue before[UDON_OPERANDS_MAX] = {{0}};
        char *rest = us_copy_string(&arena, row);
        for (uint32_t i = 0; i < external->input_count; i++) {
            char *text = next_field(&rest, '\t');
            before[i] = read_value(us_copy_string(&arena, text), external->inputs[i].type);
            heap[i] = read_value(text, external->inputs[i].type);
        }
        heap[opaque] = udon_pointer(UDON_OPAQUE, external->inputs[opaque].type);
        const bool finished =
            call_extern(external->signature, heap).status == UDON_FINISHED && !has_stood_in;
        for (uint32_t i = 0; !finished && i < external->input_count; i++) {
            const UdonKind kind = udon_kind(heap[i]);
            if ((kind == UDON_ARRAY || kind == UDON_BUILDER || kind == UDON_LIST) &&
                !agree(heap[i], before[i], 0)) {
                return "an input changed";
            }
        }
    }
    return NULL;
}

static void check_table(const char *name, const char *(*check)(char *row)) {
    UsError error;
    size_t size;
    const char *path = us_path_join(&shared, SOURCE_DIR "/tests/model/udon/externs", name);
    char *rest = us_read_file(&shared, path, 1 << 24, &size, &error);
    cr_assert_not_null(rest, "%s", error.message);
    uint32_t count = 0;
    for (char *row; (row = next_field(&rest, '\n')) != NULL;) {
        if (*row != '#' && *row != '\0') {
            us_arena_reset(&arena);
            machine.regex_engine = NULL;
            const char *instead = check(us_copy_string(&arena, row));
            cr_expect_null(instead, "%s\tgot\t%s", row, instead);
            count++;
        }
    }
    cr_expect_gt(count, 25);
}

Test(externs, answers_are_those_recorded_from_mono) {
    check_table("mono.tsv", check_row);
}

Test(externs, answers_are_those_that_unity_and_vrchat_document) {
    check_table("unity.tsv", check_row);
}

Test(externs, answers_are_those_seen_from_the_sdk) {
    check_table("sdk.tsv", check_row);
}

Test(externs, no_call_is_harmed_by_an_opaque_input) {
    check_table("mono.tsv", check_row_with_opaque_inputs);
    check_table("unity.tsv", check_row_with_opaque_inputs);
    check_table("sdk.tsv", check_row_with_opaque_inputs);
}

Test(externs, a_sort_that_meets_an_opaque_key_moves_nothing) {
    const UdonValue array = udon_array(&arena, udon_builtin[UDON_OBJECT].array, 4);
    for (int64_t i = 0; i < 3; i++) {
        udon_array_set(array, i, udon_int(3 - i));
    }
    udon_array_set(array, 3, udon_pointer(UDON_OPAQUE, &udon_builtin[UDON_OBJECT]));
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {array};
    cr_expect_neq(call_extern("SystemArray.__Sort__SystemArray__SystemVoid", heap).status,
                  UDON_THREW);
    cr_expect_eq(udon_array_get(array, 0).integer, 3);
}

static size_t bytes_to_match(const char *signature, const char *input) {
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {udon_from_utf8(&arena, input)};
    heap[1] = udon_from_utf8(&arena, "^(\\w|-)+$");
    const size_t before = arena.bytes_handed;
    cr_assert_eq(call_extern(signature, heap).status, UDON_FINISHED);
    return arena.bytes_handed - before;
}

Test(externs, matching_again_takes_no_more_memory_than_comparing) {
    const char *is_match = REGEX ".__IsMatch__SystemString_SystemString__SystemBoolean";
    const char *compare = "SystemString.__CompareOrdinal__SystemString_SystemString__SystemInt32";
    const char *const signatures[] = {is_match, REGEX_MATCH};
    bytes_to_match(compare, "a");
    for (uint32_t i = 0; i < US_COUNT(signatures); i++) {
        const size_t first = bytes_to_match(signatures[i], "some-text");
        const size_t again = bytes_to_match(signatures[i], "some-text");
        cr_expect_lt(again, first);
        // The call itself holds its signature, in UTF-16 and in UTF-8.
        cr_expect_leq(again, bytes_to_match(compare, "a") +
                                 5 * (strlen(signatures[i]) - strlen(compare)) + 16);
    }
}

static UdonValue keys_of(UdonValue dictionary) {
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {dictionary};
    call_extern("VRCSDK3DataDataDictionary.__GetKeys__VRCSDK3DataDataList", heap);
    return heap[1];
}

// As SDK 3.8.2 does.
Test(externs, a_dictionary_gives_one_list_of_keys_until_they_change) {
    const char *set = "VRCSDK3DataDataDictionary.__set_Item__VRCSDK3DataDataToken_"
                      "VRCSDK3DataDataToken__SystemVoid";
    char text[] = "{\"a\":1,\"b\":2}";
    const UdonValue dictionary = read_value(text, &udon_builtin[UDON_DICT]);
    const UdonValue keys = keys_of(dictionary);
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {dictionary, udon_token(data_string("a"))};
    call_extern(set, heap);
    cr_expect(udon_identical(keys, keys_of(dictionary)));
    call_extern("VRCSDK3DataDataDictionary.__Remove__VRCSDK3DataDataToken__SystemBoolean", heap);
    cr_expect_eq(keys_of(dictionary).list->count, 1);
    heap[1] = udon_token(data_string("c"));
    heap[2] = udon_null();
    call_extern(set, heap);
    cr_expect_str_eq(keys_of(dictionary).list->items[0].string, "c");
    cr_expect_str_eq(keys.list->items[0].string, "a");
}

static int64_t draw(uint64_t client_seed, bool shares_seed) {
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {udon_int(0), udon_int(INT32_MAX)};
    machine.random.state = client_seed;
    memset(machine.unity_random, 0, sizeof machine.unity_random);
    if (shares_seed) {
        call_extern("UnityEngineRandom.__InitState__SystemInt32__SystemVoid", heap);
    }
    call_extern("UnityEngineRandom.__Range__SystemInt32_SystemInt32__SystemInt32", heap);
    return heap[2].integer;
}

Test(externs, clients_draw_differently_unless_they_share_a_seed) {
    cr_expect_eq(draw(1, false), draw(1, false));
    cr_expect_neq(draw(1, false), draw(2, false));
    cr_expect_eq(draw(1, true), draw(2, true));
}

Test(externs, a_handle_is_judged_by_the_host_or_not_at_all) {
    const char *is_valid = "VRCSDKBaseUtilities.__IsValid__SystemObject__SystemBoolean";
    UdonValue heap[UDON_OPERANDS_MAX + 1] = {udon_handle(0, 1, NULL)};
    cr_assert_eq(call_extern(is_valid, heap).status, UDON_FINISHED);
    cr_expect(heap[1].integer);
    heap[0] = udon_handle(0, 0, NULL);
    call_extern(is_valid, heap);
    cr_expect_not(heap[1].integer);
    call_extern("SystemObject.__ToString__SystemString", heap);
    cr_expect(has_stood_in);
}
