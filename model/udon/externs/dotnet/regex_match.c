// Match, Group and their collections, and the substitutions that read a match.
#include "model/udon/externs/dotnet/regex.h"

static const RegexGroup no_group;

// What follows a dollar at `*at` stands for `*text`. False if it is no substitution.
static bool read_substitution(const RegexMatch *match, UdonString from, int64_t *at,
                              UdonString *text) {
    const Regex *regex = match->whole.regex;
    const UdonString input = match->search.input;
    const int64_t end = match->whole.index + match->whole.text.length;
    switch (from.chars[(*at)++]) {
    case '$': *text = udon_slice(from, *at - 1, 1); return true;
    case '&': *text = match->whole.text; return true;
    case '`': *text = udon_slice(input, 0, match->whole.index); return true;
    case '\'': *text = udon_slice(input, end, input.length - end); return true;
    case '+': *text = match->groups[regex->names.count - 1].text; return true;
    case '_': *text = input; return true;
    default: break;
    }
    const bool in_braces = from.chars[*at - 1] == '{';
    const int64_t first = *at - !in_braces;
    *at = first + (in_braces ? regex_word_at(from, first).length : 0);
    while (*at < from.length && udon_hex_digit(from.chars[*at]) <= 9) {
        ++*at;
    }
    const int32_t number = regex_group_number(regex, udon_slice(from, first, *at - first));
    if (number < 0 || (in_braces && (*at == from.length || from.chars[(*at)++] != '}'))) {
        return false;
    }
    *text = match->groups[number].text;
    return true;
}

void regex_substitute(UdonCall *call, UdonBuilder *builder, const RegexMatch *match,
                      UdonString replacement) {
    udon_charge(call, replacement.length);
    for (int64_t at = 0; at < replacement.length;) {
        UdonString text = udon_slice(replacement, at++, 1);
        int64_t after = at;
        if (text.chars[0] == '$' && at < replacement.length &&
            read_substitution(match, replacement, &after, &text)) {
            at = after;
        }
        udon_append(call, builder, text);
    }
}

// Capture is a type of which the VM knows nothing, so anything may arrive as one.
static const RegexGroup *group_arg(UdonCall *call) {
    const UdonKind kind = udon_kind(call->args[0]);
    if (kind == UDON_NULL) {
        udon_throw_null_reference(call);
    }
    if (kind != UDON_MATCH && kind != UDON_GROUP) {
        udon_cannot_answer(call, "the value is no capture");
    }
    return call->args[0].object;
}

static RegexMatch *match_arg(const UdonCall *call) {
    return (RegexMatch *)call->args[0].object;
}

static UdonValue get_value(UdonCall *call) {
    return udon_string_of(group_arg(call)->text);
}

static UdonValue get_index(UdonCall *call) {
    return udon_int(group_arg(call)->index);
}

static UdonValue get_length(UdonCall *call) {
    return udon_int(group_arg(call)->text.length);
}

static UdonValue get_success(UdonCall *call) {
    return udon_bool(group_arg(call)->success);
}

static UdonValue get_name(UdonCall *call) {
    const RegexGroup *group = group_arg(call);
    return group->regex != NULL ? regex_group_name(call, group->regex, group->number)
                                : udon_from_utf8(udon_arena(call), group == &no_group ? "" : "0");
}

static UdonValue get_groups(UdonCall *call) {
    return udon_pointer(UDON_GROUPS, match_arg(call));
}

static UdonValue next_match(UdonCall *call) {
    return udon_pointer(UDON_MATCH, regex_next_match(call, match_arg(call)));
}

static UdonValue empty(UdonCall *call) {
    static const RegexMatch failed = {.groups = &failed.whole};
    (void)call;
    return udon_pointer(UDON_MATCH, &failed);
}

static UdonValue result(UdonCall *call) {
    const UdonString replacement = udon_required(call, 1).string;
    if (!match_arg(call)->whole.success) {
        udon_throw(call, "NotSupportedException", "a failed match has no result");
    }
    UdonBuilder builder = {0};
    regex_substitute(call, &builder, match_arg(call), replacement);
    return udon_built(&builder);
}

static UdonValue count_groups(UdonCall *call) {
    const Regex *regex = match_arg(call)->whole.regex;
    return udon_int(regex != NULL ? regex->names.count : 1);
}

static UdonValue group_numbered(UdonCall *call, int64_t number) {
    const bool exists = number >= 0 && number < count_groups(call).integer;
    return udon_pointer(UDON_GROUP, exists ? &match_arg(call)->groups[number] : &no_group);
}

static UdonValue group_by_number(UdonCall *call) {
    return group_numbered(call, call->args[1].integer);
}

static UdonValue group_by_name(UdonCall *call) {
    const Regex *regex = match_arg(call)->whole.regex;
    return group_numbered(
        call, regex != NULL ? regex_group_number(regex, udon_required(call, 1).string) : -1);
}

static UdonValue count_matches(UdonCall *call) {
    int64_t count = 0;
    for (RegexMatch *match = match_arg(call); match->whole.success;
         match = regex_next_match(call, match)) {
        count++;
    }
    return udon_int(count);
}

static UdonValue match_by_number(UdonCall *call) {
    RegexMatch *match = match_arg(call);
    for (int64_t i = udon_within(call, call->args[1].integer, 0, INT32_MAX);
         i > 0 && match->whole.success; i--) {
        match = regex_next_match(call, match);
    }
    if (!match->whole.success) {
        udon_throw_out_of_range(call);
    }
    return udon_pointer(UDON_MATCH, match);
}

static const UdonRow capture_rows[] = {
    {"get_Value", ".", .run = get_value},   {"get_Index", ".", .run = get_index},
    {"get_Length", ".", .run = get_length}, {"get_Success", ".", .run = get_success},
    {"get_Name", ".", .run = get_name},
};

static const UdonRow match_rows[] = {
    {"get_Groups", ".", .run = get_groups},
    {"NextMatch", ".", .run = next_match},
    {"Result", ".s", .run = result},
    {"get_Empty", "", .run = empty},
};

static const UdonRow group_collection_rows[] = {
    {"get_Count", ".", .run = count_groups},
    {"get_Item", ".i", .run = group_by_number},
    {"get_Item", ".s", .run = group_by_name},
};

static const UdonRow match_collection_rows[] = {
    {"get_Count", ".", .run = count_matches},
    {"get_Item", ".i", .run = match_by_number},
};

const UdonTable udon_regex_match_tables[] = {
    {"SystemTextRegularExpressionsMatch SystemTextRegularExpressionsGroup "
     "SystemTextRegularExpressionsCapture",
     UDON_ROWS(capture_rows)},
    {"SystemTextRegularExpressionsMatch", UDON_ROWS(match_rows)},
    {"SystemTextRegularExpressionsGroupCollection", UDON_ROWS(group_collection_rows)},
    {"SystemTextRegularExpressionsMatchCollection", UDON_ROWS(match_collection_rows)},
    {0},
};
