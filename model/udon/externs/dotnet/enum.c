// What every enum can do: its text, its flags and its constants. The names are in vm/enums.c.
#include "model/udon/externs/dotnet/strings.h"
#include "model/udon/vm/enums.h"

static const UdonEnum *known_enum(UdonCall *call, const char *type_name) {
    const UdonEnum *known = udon_known_enum(type_name);
    if (known == NULL) {
        udon_cannot_answer(call, "the names of this enum are not known");
    }
    return known;
}

static bool is_named(UdonEnumMember member, const char *name) {
    return strlen(name) == member.length && memcmp(name, member.name, member.length) == 0;
}

// The largest member that has no bit outside `bits`; its name is null if there is none.
static UdonEnumMember largest_within(const char *members, int64_t bits) {
    UdonEnumMember best = {0};
    for (UdonEnumMember member = {0}; udon_next_member(&members, &member);) {
        if ((member.value & ~bits) == 0 && (uint64_t)member.value > (uint64_t)best.value) {
            best = member;
        }
    }
    return best;
}

// Such as "IgnoreCase, Multiline"; null if some bit has no name.
static const char *flags_text(UdonCall *call, const char *members, int64_t bits) {
    const char *text = NULL;
    while (bits != 0) {
        const UdonEnumMember member = largest_within(members, bits);
        if (member.name == NULL) {
            return NULL;
        }
        text = us_format(udon_arena(call), "%.*s%s%s", (int)member.length, member.name,
                         text != NULL ? ", " : "", text != NULL ? text : "");
        bits &= ~member.value;
    }
    return text;
}

static const char *name_of(UdonCall *call, const char *members, int64_t value) {
    UdonEnumMember found = {0};
    for (UdonEnumMember member = {0}; udon_next_member(&members, &member);) {
        if (member.value == value && found.name != NULL) {
            udon_cannot_answer(call, "this value of the enum has several names");
        }
        found = member.value == value ? member : found;
    }
    return found.name != NULL ? us_copy_chars(udon_arena(call), found.name, found.length) : NULL;
}

const char *udon_enum_text(UdonCall *call, const char *type_name, int64_t value,
                           const char *format) {
    if (*format != '\0' && udon_word_index("G g F f D d X x", format) < 0) {
        udon_throw_bad_format(call);
    }
    if (us_same_word(format, "X")) {
        udon_cannot_answer(call, "the size of this enum is not known");
    }
    const char *text = NULL;
    if (!us_same_word(format, "D")) {
        const UdonEnum *known = known_enum(call, type_name);
        text = name_of(call, known->members, value);
        if (text == NULL && (known->is_flags || us_same_word(format, "F"))) {
            text = flags_text(call, known->members, value);
        }
    }
    return text != NULL ? text : us_format(udon_arena(call), "%lld", (long long)value);
}

static UdonValue has_flag(UdonCall *call) {
    const UdonValue flag = udon_required(call, 1);
    udon_need_contents(call, call->args[0]);
    udon_need_contents(call, flag);
    if (udon_kind(flag) != UDON_NAMED || flag.type != call->args[0].type) {
        udon_throw_bad_argument(call, "the flag is of another type");
    }
    return udon_bool((call->args[0].integer & flag.integer) == flag.integer);
}

static UdonValue compare_to(UdonCall *call) {
    return udon_int(udon_compare(call, call->args[0], call->args[1]));
}

static const char *members_of_type(UdonCall *call) {
    const UdonType *type = call->args[0].described;
    if (type->kind != UDON_NAMED) {
        udon_throw_bad_argument(call, "the type is no enum");
    }
    return known_enum(call, type->name)->members;
}

static UdonValue get_name(UdonCall *call) {
    const UdonValue value = udon_required(call, 1);
    const char *members = members_of_type(call);
    udon_need_contents(call, value);
    if (udon_kind(value) != UDON_NAMED && !udon_is_integer(udon_kind(value))) {
        udon_throw_bad_argument(call, "the value is neither an enum nor an integer");
    }
    return udon_from_utf8(udon_arena(call), name_of(call, members, value.integer));
}

static UdonValue is_defined(UdonCall *call) {
    const UdonValue value = udon_required(call, 1);
    const char *members = members_of_type(call);
    const char *name = udon_text_arg(call, 1);
    if (name == NULL && value.type != call->args[0].described && udon_kind(value) != UDON_INT32) {
        udon_cannot_answer(call, "the size of this enum is not known");
    }
    bool found = false;
    for (UdonEnumMember member = {0}; !found && udon_next_member(&members, &member);) {
        found = name != NULL ? is_named(member, name) : member.value == value.integer;
    }
    return udon_bool(found);
}

// The variant is UDON_STRING for the names, and UDON_NAMED for the values.
static UdonValue list_members(UdonCall *call) {
    const char *members = members_of_type(call);
    const UdonType *type =
        call->variant == UDON_STRING ? &udon_builtin[UDON_STRING] : call->args[0].described;
    UsArena *arena = udon_arena(call);
    udon_charge(call, (int64_t)strlen(members));
    US_LIST(UdonValue) items = {0};
    for (UdonEnumMember member = {0}; udon_next_member(&members, &member);) {
        US_PUSH(arena, items,
                call->variant == UDON_STRING
                    ? udon_from_utf8(arena, us_copy_chars(arena, member.name, member.length))
                    : udon_enum(type, member.value));
    }
    return (UdonValue){.type = type->array, .array = {items.items, items.count}};
}

static UdonValue constant(UdonCall *call) {
    return udon_enum(call->external->owner, call->variant);
}

bool udon_bind_enum_constant(UdonExtern *external) {
    static const UdonRow row = {"get_", ">@", .run = constant};
    const UdonEnum *known = udon_known_enum(external->owner->name);
    if (known == NULL || !us_starts_with(external->method, row.name)) {
        return false;
    }
    const char *name = external->method + strlen(row.name);
    const char *members = known->members;
    for (UdonEnumMember member = {0}; udon_next_member(&members, &member);) {
        if (is_named(member, name) && udon_bind_row(external, &row)) {
            external->variant = (int32_t)member.value;
            return true;
        }
    }
    return false;
}

static bool is_enum(const UdonExtern *external) {
    return external->owner->is_enum || us_same(external->owner->name, "SystemEnum");
}

static const UdonRow rows[] = {
    {"HasFlag", ".e", .run = has_flag},
    {"CompareTo", ".o", .run = compare_to},
};

static const UdonRow type_rows[] = {
    {"GetEnumName", ".o", .run = get_name},
    {"IsEnumDefined", ".o", .run = is_defined},
    {"GetEnumNames", ".", .run = list_members, .variant = UDON_STRING},
    {"GetEnumValues", ".", .run = list_members, .variant = UDON_NAMED},
};

const UdonTable udon_enum_tables[] = {
    {"SystemType", UDON_ROWS(type_rows)},
    {.covers = is_enum, UDON_ROWS(rows)},
    {0},
};
