// Regex, and the Match, Group and collections that it returns.
#include "model/udon/externs/dotnet/regex.h"

typedef struct Group {
    UdonString text;
    int64_t index;
    bool success;
} Group;

// The value of a Match and of its GroupCollection. A MatchCollection's is its first match.
typedef struct Match {
    Group whole;
    const Group *groups;
    const Regex *regex;
    UdonString input;
} Match;

static const Match *find(UdonCall *call, const Regex *regex, UdonString input, int64_t start) {
    int64_t ends[REGEX_REGISTERS];
    const bool success = regex_search(call, regex, input, start, ends);
    udon_reserve(call, regex->group_count * (int64_t)sizeof(Group));
    Group *groups = US_NEW(udon_arena(call), Group, regex->group_count);
    for (int32_t i = 0; success && i < regex->group_count; i++) {
        if (ends[2 * i] >= 0) {
            groups[i] = (Group){udon_slice(input, ends[2 * i], ends[2 * i + 1] - ends[2 * i]),
                                ends[2 * i], true};
        }
    }
    return us_copy(udon_arena(call), &(Match){groups[0], groups, regex, input}, sizeof(Match));
}

static const Match *find_next(UdonCall *call, const Match *match) {
    const int64_t length = match->whole.text.length;
    return match->whole.success ? find(call, match->regex, match->input,
                                       match->whole.index + (length > 0 ? length : 1))
                                : match;
}

static const Regex *compile_arg(UdonCall *call, uint32_t index) {
    const UdonValue last = call->args[call->count - 1];
    return regex_compile(call, udon_required(call, index).string,
                         udon_kind(last) == UDON_STRING ? 0 : last.integer);
}

static UdonValue create(UdonCall *call) {
    return udon_pointer(UDON_REGEX, compile_arg(call, 0));
}

// The arguments start with (regex, input) or (input, pattern).
static const Match *find_first(UdonCall *call) {
    const bool has_instance = call->external->has_instance;
    const Regex *regex = has_instance ? call->args[0].object : compile_arg(call, 1);
    return find(call, regex, udon_required(call, has_instance).string, 0);
}

static UdonValue match(UdonCall *call) {
    const Match *first = find_first(call);
    return call->variant == 0 ? udon_bool(first->whole.success)
                              : udon_pointer(call->variant == 1 ? UDON_MATCH : UDON_MATCHES, first);
}

static void substitute(UdonCall *call, UdonBuilder *builder, const Match *found,
                       UdonString pattern) {
    udon_charge(call, pattern.length);
    for (int64_t i = 0; i < pattern.length; i++) {
        const uint16_t c =
            pattern.chars[i] == '$' && i + 1 < pattern.length ? pattern.chars[++i] : '$';
        const int32_t group = c == '&' ? 0 : udon_hex_digit(c);
        if (c == '$') {
            udon_append_repeated(call, builder, pattern.chars[i], 1);
        } else if (group < 10 && group < found->regex->group_count &&
                   (i + 1 == pattern.length || udon_hex_digit(pattern.chars[i + 1]) > 9)) {
            udon_append(call, builder, found->groups[group].text);
        } else {
            udon_cannot_answer(call, "of substitutions, only $$, $& and a group's digit are known");
        }
    }
}

static UdonValue replace(UdonCall *call) {
    const UdonString pattern = udon_required(call, 2).string;
    UdonBuilder builder = {0};
    int64_t copied = 0;
    const Match *found = find_first(call);
    for (; found->whole.success; found = find_next(call, found)) {
        udon_append(call, &builder, udon_slice(found->input, copied, found->whole.index - copied));
        substitute(call, &builder, found, pattern);
        copied = found->whole.index + found->whole.text.length;
    }
    udon_append(call, &builder, udon_slice(found->input, copied, found->input.length - copied));
    return udon_built(&builder);
}

static UdonValue split(UdonCall *call) {
    US_LIST(UdonValue) parts = {0};
    int64_t copied = 0;
    for (const Match *found = find_first(call);; found = find_next(call, found)) {
        const int64_t end = found->whole.success ? found->whole.index : found->input.length;
        US_PUSH(udon_arena(call), parts,
                udon_string_of(udon_slice(found->input, copied, end - copied)));
        if (!found->whole.success) {
            return (UdonValue){.type = udon_builtin[UDON_STRING].array,
                               .array = {parts.items, parts.count}};
        }
        for (int32_t i = 1; i < found->regex->group_count; i++) {
            if (found->groups[i].success) {
                US_PUSH(udon_arena(call), parts, udon_string_of(found->groups[i].text));
            }
        }
        copied = end + found->whole.text.length;
    }
}

// Capture is a type of which the VM knows nothing, so anything may arrive as one.
static UdonValue describe(UdonCall *call) {
    const UdonKind kind = udon_kind(call->args[0]);
    if (kind == UDON_NULL) {
        udon_throw_null_reference(call);
    }
    if (kind != UDON_MATCH && kind != UDON_GROUP) {
        udon_cannot_answer(call, "the value is no capture");
    }
    const Group *group = call->args[0].object;
    const UdonValue answers[] = {udon_string_of(group->text), udon_int(group->index),
                                 udon_int(group->text.length), udon_bool(group->success)};
    return answers[call->variant];
}

static UdonValue follow(UdonCall *call) {
    const Match *found = call->args[0].object;
    return call->variant == 0 ? udon_pointer(UDON_GROUPS, found)
                              : udon_pointer(UDON_MATCH, find_next(call, found));
}

static UdonValue in_groups(UdonCall *call) {
    static const Group failed = {{NULL, 0}, 0, false};
    const Match *found = call->args[0].object;
    const int64_t count = found->whole.success ? found->regex->group_count : 1;
    const int64_t index = udon_integer_or(call, 1, -1);
    return call->count == 1
               ? udon_int(count)
               : udon_pointer(UDON_GROUP,
                              index >= 0 && index < count ? &found->groups[index] : &failed);
}

static UdonValue in_matches(UdonCall *call) {
    int64_t count = 0;
    for (const Match *found = call->args[0].object; found->whole.success;
         found = find_next(call, found)) {
        if (count++ == udon_integer_or(call, 1, -1)) {
            return udon_pointer(UDON_MATCH, found);
        }
    }
    if (call->count > 1) {
        udon_throw_out_of_range(call);
    }
    return udon_int(count);
}

bool udon_regex_family(UdonExtern *external) {
    static const UdonMethod regex[] = {
        {"ctor", "s?e", create},
        {"IsMatch Match Matches", ".s|ss?e", match},
        {"Replace", ".ss|sss?e", replace},
        {"Split", ".s|ss?e", split},
    };
    static const UdonMethod captures[] = {
        {"get_Value get_Index get_Length get_Success", ".", describe}};
    static const UdonMethod matches[] = {{"get_Groups NextMatch", ".", follow}};
    static const UdonMethod group_list[] = {{"get_Count get_Item", ".?i", in_groups}};
    static const UdonMethod match_list[] = {{"get_Count get_Item", ".?i", in_matches}};
    switch (external->owner->kind) {
    case UDON_REGEX: return UDON_BIND(external, regex);
    case UDON_MATCH: return UDON_BIND(external, matches) || UDON_BIND(external, captures);
    case UDON_GROUPS: return UDON_BIND(external, group_list);
    case UDON_MATCHES: return UDON_BIND(external, match_list);
    default:
        return udon_owned_by(
                   external,
                   "SystemTextRegularExpressionsGroup SystemTextRegularExpressionsCapture") &&
               UDON_BIND(external, captures);
    }
}
