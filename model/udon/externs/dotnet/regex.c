// System.Text.RegularExpressions.Regex. An instance's methods take (regex, input, ...), and the
// static ones (input, pattern, ..., options?, timeout?). No match ever times out.
#include "model/udon/externs/dotnet/regex.h"

static Regex *instance(const UdonCall *call) {
    return (Regex *)call->args[0].object;
}

static Regex *compile_arg(UdonCall *call, uint32_t index) {
    int64_t options = 0;
    for (uint32_t i = index + 1; i < call->count; i++) {
        options = udon_kind(call->args[i]) == UDON_NAMED ? call->args[i].integer : options;
    }
    return regex_compile(call, udon_required(call, index).string, options);
}

static Regex *regex_arg(UdonCall *call) {
    return call->external->has_instance ? instance(call) : compile_arg(call, 1);
}

// Only an instance's methods take counts and positions.
static int64_t number_arg(const UdonCall *call, uint32_t index, int64_t fallback) {
    return call->external->has_instance ? udon_integer_or(call, index, fallback) : fallback;
}

static RegexSearch search_arg(UdonCall *call, uint32_t start_index) {
    const UdonString input = udon_required(call, call->external->has_instance).string;
    return (RegexSearch){input, 0, input.length,
                         udon_within(call, number_arg(call, start_index, 0), 0, input.length)};
}

static UdonValue create(UdonCall *call) {
    return udon_pointer(UDON_REGEX, compile_arg(call, 0));
}

static UdonValue is_match(UdonCall *call) {
    const Regex *regex = regex_arg(call);
    return udon_bool(regex_is_match(call, regex, search_arg(call, 2)));
}

static UdonValue match(UdonCall *call) {
    Regex *regex = regex_arg(call);
    return udon_pointer((UdonKind)call->variant, regex_match(call, regex, search_arg(call, 2)));
}

static UdonValue match_part(UdonCall *call) {
    RegexSearch search = search_arg(call, 2);
    search.begin = search.start;
    search.end =
        search.begin + udon_within(call, call->args[3].integer, 0, search.end - search.begin);
    return udon_pointer(UDON_MATCH, regex_match(call, instance(call), search));
}

static int64_t end_of(const RegexMatch *found) {
    return found->whole.index + found->whole.text.length;
}

static UdonValue replace(UdonCall *call) {
    Regex *regex = regex_arg(call);
    const RegexSearch search = search_arg(call, 4);
    const UdonString replacement = udon_required(call, 2).string;
    int64_t left = udon_within(call, number_arg(call, 3, -1), -1, INT32_MAX);
    UdonBuilder builder = {0};
    int64_t copied = 0;
    RegexMatch *found = regex_match(call, regex, search);
    if (!found->whole.success) {
        return udon_string_of(search.input);
    }
    for (; found->whole.success && left-- != 0; found = regex_next_match(call, found)) {
        udon_append(call, &builder, udon_slice(search.input, copied, found->whole.index - copied));
        regex_substitute(call, &builder, found, replacement);
        copied = end_of(found);
    }
    udon_append(call, &builder, udon_slice(search.input, copied, search.end - copied));
    return udon_built(&builder);
}

// What the groups capture goes between the parts.
static UdonValue split(UdonCall *call) {
    Regex *regex = regex_arg(call);
    const RegexSearch search = search_arg(call, 3);
    int64_t left = udon_within(call, number_arg(call, 2, 0), 0, INT32_MAX);
    US_LIST(UdonValue) parts = {0};
    int64_t copied = 0;
    for (RegexMatch *found = regex_match(call, regex, search); found->whole.success && --left != 0;
         found = regex_next_match(call, found)) {
        udon_reserve(call, regex->names.count * (int64_t)sizeof(UdonValue));
        US_PUSH(udon_arena(call), parts,
                udon_string_of(udon_slice(search.input, copied, found->whole.index - copied)));
        for (uint32_t i = 1; i < regex->names.count; i++) {
            if (found->groups[i].success) {
                US_PUSH(udon_arena(call), parts, udon_string_of(found->groups[i].text));
            }
        }
        copied = end_of(found);
    }
    US_PUSH(udon_arena(call), parts,
            udon_string_of(udon_slice(search.input, copied, search.end - copied)));
    return (UdonValue){.type = udon_builtin[UDON_STRING].array,
                       .array = {parts.items, parts.count}};
}

static UdonValue escape(UdonCall *call) {
    static const char special[] = "\t\n\f\r #$()*+.?[\\^{|";
    static const char escaped[] = "tnfr #$()*+.?[\\^{|";
    const UdonString text = udon_required(call, 0).string;
    UdonBuilder builder = {0};
    for (int64_t i = 0; i < text.length; i++) {
        const uint16_t c = text.chars[i];
        const char *found = c > 0 && c < 128 ? strchr(special, c) : NULL;
        udon_append_repeated(call, &builder, '\\', found != NULL);
        udon_append_repeated(call, &builder, found != NULL ? (uint8_t)escaped[found - special] : c,
                             1);
    }
    return udon_built(&builder);
}

static UdonValue unescape(UdonCall *call) {
    const UdonString text = udon_required(call, 0).string;
    UdonBuilder builder = {0};
    for (int64_t at = 0; at < text.length;) {
        const uint16_t first = text.chars[at++];
        const int32_t c = first == '\\' ? regex_read_escape(text, &at) : first;
        if (c < 0) {
            udon_throw_bad_argument(call, "the text has an escape that is not valid");
        }
        udon_append_repeated(call, &builder, (uint16_t)c, 1);
    }
    return udon_built(&builder);
}

UdonValue regex_group_name(UdonCall *call, const Regex *regex, uint32_t number) {
    const UdonString name = regex->names.items[number];
    return name.length > 0 ? udon_string_of(name) : udon_to_string(call, udon_int(number));
}

// The variant is the kind of element: names or numbers.
static UdonValue list_groups(UdonCall *call) {
    const Regex *regex = instance(call);
    const UdonValue array =
        udon_new_array(call, udon_builtin[call->variant].array, regex->names.count);
    for (uint32_t i = 0; i < regex->names.count; i++) {
        udon_array_set(array, i,
                       call->variant == UDON_STRING ? regex_group_name(call, regex, i)
                                                    : udon_int(i));
    }
    return array;
}

static UdonValue name_from_number(UdonCall *call) {
    return call->args[1].bits[0] < instance(call)->names.count
               ? regex_group_name(call, instance(call), call->args[1].words[0])
               : udon_string(NULL, 0);
}

static UdonValue number_from_name(UdonCall *call) {
    return udon_int(regex_group_number(instance(call), udon_required(call, 1).string));
}

static UdonValue get_options(UdonCall *call) {
    return udon_enum(call->external->result, instance(call)->options);
}

static UdonValue is_right_to_left(UdonCall *call) {
    return udon_bool((instance(call)->options & REGEX_RIGHT_TO_LEFT) != 0);
}

static const UdonRow rows[] = {
    {"ctor", "s?eu", .run = create},
    {"IsMatch", ".s?i|ss?eu", .run = is_match},
    {"Match", ".s?i|ss?eu", .run = match, .variant = UDON_MATCH},
    {"Match", ".sii", .run = match_part},
    {"Matches", ".s?i|ss?eu", .run = match, .variant = UDON_MATCHES},
    {"Replace", ".ss?ii|sss?eu", .run = replace},
    {"Split", ".s?ii|ss?eu", .run = split},
    {"Escape", "s", .run = escape},
    {"Unescape", "s", .run = unescape},
    {"GetGroupNames", ".", .run = list_groups, .variant = UDON_STRING},
    {"GetGroupNumbers", ".", .run = list_groups, .variant = UDON_INT32},
    {"GroupNameFromNumber", ".i", .run = name_from_number},
    {"GroupNumberFromName", ".s", .run = number_from_name},
    {"get_Options", ".>e", .run = get_options},
    {"get_RightToLeft", ".", .run = is_right_to_left},
};

const UdonTable udon_regex_tables[] = {
    {"SystemTextRegularExpressionsRegex", UDON_ROWS(rows)},
    {0},
};
