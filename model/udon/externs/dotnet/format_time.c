// Writing dates and time spans in the invariant culture, and reading the numeric forms back.
#include "model/udon/externs/dotnet/calendar.h"
#include "model/udon/externs/dotnet/strings.h"

#include <stdlib.h>

static const char FIELDS[] = "yMdHmsfFhtzKg";

enum {
    FRACTION_DIGITS = 7
};

typedef struct Item {
    char letter; // Of a field; 0 for literal text.
    int32_t length;
    const char *text;
} Item;

static Item next_item(UdonCall *call, const char **format, bool is_span) {
    const bool single = **format == '%';
    const char *at = *format + single;
    Item item = {0, 1, at};
    const char *end = at + 1;
    if (*at == '\'' || *at == '"') {
        end = strchr(at + 1, *at);
        item = (Item){0, end != NULL ? (int32_t)(end++ - at - 1) : 0, at + 1};
    } else if (*at == '\\') {
        item.text++;
        end = at[1] != '\0' ? at + 2 : NULL;
    } else if (*at != '\0' && strchr(is_span ? "dhmsfF" : FIELDS, *at) != NULL) {
        end += single || *at == 'K' ? 0 : strspn(end, (const char[]){*at, '\0'});
        item = (Item){*at, (int32_t)(end - at), at};
    } else if (is_span || *at == '\0' || *at == '%') {
        end = NULL;
    }
    const int32_t longest = (item.letter | 0x20) == 'f'    ? FRACTION_DIGITS
                            : !is_span || item.letter == 0 ? INT32_MAX
                            : item.letter == 'd'           ? 8
                                                           : 2;
    if (end == NULL || item.length > longest) {
        udon_throw_bad_format(call);
    }
    *format = end;
    return item;
}

static void add_fraction(UsText *text, Item item, uint64_t ticks, bool drops_point) {
    const char *digits = us_format(text->arena, "%07d", (int32_t)(ticks % UDON_SECOND));
    while (item.letter == 'F' && item.length > 0 && digits[item.length - 1] == '0') {
        item.length--;
    }
    text->length -= drops_point && item.length == 0 && us_ends_with(us_text_string(text), ".");
    us_text_add_chars(text, digits, (size_t)item.length);
}

static void add_zone(UsText *text, Item item, UdonValue date) {
    const bool is_offset = udon_kind(date) == UDON_DATE_TIME_OFFSET;
    const int32_t minutes = is_offset ? (int32_t)(date.time.zone / UDON_MINUTE % 1440) : 0;
    if (item.letter == 'K' && !is_offset && date.time.zone != UDON_LOCAL) {
        us_text_add(text, date.time.zone == UDON_UTC ? "Z" : "");
        return;
    }
    const int32_t length = item.letter == 'K' ? 3 : item.length;
    us_text_format(text, length > 2 ? "%c%0*d:%02d" : "%c%0*d", minutes < 0 ? '-' : '+',
                   length > 1 ? 2 : 1, abs(minutes) / 60, abs(minutes) % 60);
}

static void add_date_field(UsText *text, Item item, int64_t ticks) {
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    static const char *const days[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                       "Friday", "Saturday", "Sunday"};
    const UdonDate date = udon_date_of(ticks);
    const int64_t hour = ticks / UDON_HOUR % 24;
    if ((item.letter == 'M' || item.letter == 'd') && item.length > 2) {
        us_text_format(text, "%.*s", item.length == 3 ? 3 : 9,
                       item.letter == 'M' ? months[date.month - 1] : days[ticks / UDON_DAY % 7]);
    } else if (item.letter == 't' || item.letter == 'g') {
        us_text_format(text, "%.*s", item.letter == 'g' ? 4 : item.length,
                       item.letter == 'g' ? "A.D."
                       : hour < 12        ? "AM"
                                          : "PM");
    } else {
        // In the order of FIELDS. The fractions, f and F, never come here.
        const int64_t values[] = {item.length > 2 ? date.year : date.year % 100,
                                  date.month,
                                  date.day,
                                  hour,
                                  ticks / UDON_MINUTE % 60,
                                  ticks / UDON_SECOND % 60,
                                  0,
                                  0,
                                  (hour + 11) % 12 + 1};
        us_text_format(text, "%0*d", item.length > 2 && item.letter != 'y' ? 2 : item.length,
                       (int32_t)values[strchr(FIELDS, item.letter) - FIELDS]);
    }
}

static const char *date_pattern(UdonCall *call, const char *format) {
    static const char *const patterns[128] = {['d'] = "MM/dd/yyyy",
                                              ['D'] = "dddd, dd MMMM yyyy",
                                              ['f'] = "dddd, dd MMMM yyyy HH:mm",
                                              ['F'] = "dddd, dd MMMM yyyy HH:mm:ss",
                                              ['U'] = "dddd, dd MMMM yyyy HH:mm:ss",
                                              ['g'] = "MM/dd/yyyy HH:mm",
                                              ['G'] = "MM/dd/yyyy HH:mm:ss",
                                              ['M'] = "MMMM dd",
                                              ['O'] = "yyyy-MM-ddTHH:mm:ss.fffffffK",
                                              ['R'] = "ddd, dd MMM yyyy HH:mm:ss 'GMT'",
                                              ['s'] = "yyyy-MM-ddTHH:mm:ss",
                                              ['t'] = "HH:mm",
                                              ['T'] = "HH:mm:ss",
                                              ['u'] = "yyyy-MM-dd HH:mm:ssZ",
                                              ['Y'] = "yyyy MMMM"};
    if (strlen(format) != 1) {
        return format;
    }
    const char *pattern =
        patterns[(strchr("mory", *format) != NULL ? *format - 32 : *format) & 127];
    if (pattern == NULL) {
        udon_throw_bad_format(call);
    }
    return pattern;
}

static const char *span_pattern(UdonCall *call, const char *format, uint64_t ticks) {
    const bool has_days = ticks >= UDON_DAY;
    const bool has_fraction = ticks % UDON_SECOND != 0;
    switch (*format == '\0' ? 'c' : *format) {
    case 'c':
    case 't':
    case 'T':
        return us_format(udon_arena(call), "%shh':'mm':'ss%s", has_days ? "d'.'" : "",
                         has_fraction ? "'.'fffffff" : "");
    case 'g':
        return us_format(udon_arena(call), "%sh':'mm':'ss%s", has_days ? "d':'" : "",
                         has_fraction ? "'.'FFFFFFF" : "");
    case 'G': return "d':'hh':'mm':'ss'.'fffffff";
    default: udon_throw_bad_format(call);
    }
}

void udon_format_time(UdonCall *call, UsText *text, UdonValue time, const char *format) {
    const bool is_span = udon_kind(time) == UDON_TIME_SPAN;
    const bool is_offset = udon_kind(time) == UDON_DATE_TIME_OFFSET;
    time.time.zone = is_offset && udon_word_index("r R u", format) >= 0 ? 0 : time.time.zone;
    const uint64_t ticks = !is_span           ? (uint64_t)udon_clock_ticks(call, time)
                           : time.integer < 0 ? 0 - time.bits[0]
                                              : time.bits[0];
    if (!is_span) {
        format = *format != '\0' ? date_pattern(call, format)
                 : is_offset     ? "MM/dd/yyyy HH:mm:ss zzz"
                                 : date_pattern(call, "G");
    } else if (strlen(format) < 2) {
        us_text_add(text, time.integer < 0 ? "-" : "");
        format = span_pattern(call, format, ticks);
    }
    while (*format != '\0') {
        const Item item = next_item(call, &format, is_span);
        udon_reserve(call, 64);
        if (item.letter == 0) {
            us_text_add_chars(text, item.text, (size_t)item.length);
        } else if ((item.letter | 0x20) == 'f') {
            add_fraction(text, item, ticks, !is_span);
        } else if (is_span) {
            const uint64_t values[] = {ticks / UDON_DAY, ticks / UDON_HOUR % 24,
                                       ticks / UDON_MINUTE % 60, ticks / UDON_SECOND % 60};
            us_text_format(text, "%0*d", item.length,
                           (int32_t)values[strcspn("dhms", (const char[]){item.letter, '\0'})]);
        } else if (item.letter == 'z' || item.letter == 'K') {
            add_zone(text, item, time);
        } else {
            add_date_field(text, item, (int64_t)ticks);
        }
    }
}

// -1 if there are too few digits. A fraction is scaled to ticks.
static int64_t read_field(const char **text, Item item, bool is_span) {
    const bool is_fraction = (item.letter | 0x20) == 'f';
    const int32_t most = item.length > 1 || is_fraction  ? item.length
                         : is_span && item.letter == 'd' ? 7
                                                         : 2;
    int64_t value = 0;
    int32_t count = 0;
    for (; count < most && udon_hex_digit((uint8_t) * *text) < 10; count++) {
        value = value * 10 + *(*text)++ - '0';
    }
    for (int32_t i = count; is_fraction && i < FRACTION_DIGITS; i++) {
        value *= 10;
    }
    return count < item.length && item.letter != 'F' ? -1 : value;
}

// The ticks that the text gives, or -1 if it does not fit the pattern.
static int64_t read_exactly(UdonCall *call, const char *text, const char *format, bool is_span) {
    int64_t fields[7] = {0}; // As FIELDS.
    while (*format != '\0') {
        const Item item = next_item(call, &format, is_span);
        if (item.letter == 0) {
            if (strncmp(text, item.text, (size_t)item.length) != 0) {
                return -1;
            }
            text += item.length;
            continue;
        }
        const int64_t field = item.letter == 'F' ? 6
                              : item.letter == 'h' && is_span
                                  ? 3
                                  : strchr(FIELDS, item.letter) - FIELDS;
        if (field > 6 ||
            (!is_span && (field == 0 ? item.length != 4 : field < 6 && item.length > 2))) {
            udon_cannot_answer(call, "only numeric fields of a date can be parsed");
        }
        fields[field] = read_field(&text, item, is_span);
        if (fields[field] < 0) {
            return -1;
        }
    }
    const int64_t day = is_span ? (fields[2] < 10675199 ? fields[2] * UDON_DAY : -1)
                                : udon_date_ticks((UdonDate){fields[0], fields[1], fields[2]});
    return *text != '\0' || day < 0 || fields[3] > 23 || fields[4] > 59 || fields[5] > 59
               ? -1
               : day + fields[3] * UDON_HOUR + fields[4] * UDON_MINUTE + fields[5] * UDON_SECOND +
                     fields[6];
}

static UdonValue parsed(UdonCall *call, int64_t ticks) {
    return udon_parsed(
        call, ticks < 0 ? udon_null() : udon_bits(udon_owner_kind(call), (uint64_t)ticks, 0),
        "FormatException");
}

// .NET takes far more forms than these, so text that fits none is not called wrong.
static UdonValue parse(UdonCall *call) {
    static const char *const forms[][2] = {{"yyyy-M-d", "%d"},
                                           {"yyyy-M-d H:m:s", "h':'m"},
                                           {"yyyy-M-dTH:m:s", "h':'m':'s"},
                                           {"yyyy/M/d H:m:s", "h':'m':'s'.'FFFFFFF"},
                                           {"M/d/yyyy H:m:s", "d'.'h':'m':'s"},
                                           {"yyyy/M/d", "d'.'h':'m':'s'.'FFFFFFF"}};
    const bool is_span = udon_owner_kind(call) == UDON_TIME_SPAN;
    const char *text = udon_text_arg(call, 0);
    if (text == NULL || strpbrk(text, "0123456789") == NULL) {
        return parsed(call, -1);
    }
    for (uint32_t i = 0; i < US_COUNT(forms) && !us_ends_with(text, "."); i++) {
        const int64_t ticks = read_exactly(call, text, forms[i][is_span], is_span);
        if (ticks >= 0) {
            return parsed(call, ticks);
        }
    }
    udon_cannot_answer(call, "the date or time is in a form that the simulator cannot parse");
}

static UdonValue parse_exact(UdonCall *call) {
    const bool is_span = udon_owner_kind(call) == UDON_TIME_SPAN;
    const char *text = udon_text_arg(call, 0);
    const char *format = udon_text_arg(call, 1);
    const bool has_styles =
        call->count > 3 && udon_kind(call->args[3]) == UDON_NAMED && call->args[3].integer != 0;
    if (format == NULL || strlen(format) < 2 || has_styles ||
        (is_span ? strpbrk(format, ":. ") != NULL && strpbrk(format, "\\'") == NULL
                 : !strchr(format, 'y') || !strchr(format, 'M') || !strchr(format, 'd') ||
                       strpbrk(format, "ZF"))) {
        udon_cannot_answer(call,
                           "only custom formats of a whole date or a time span can be parsed");
    }
    return parsed(call, text == NULL ? -1 : read_exactly(call, text, format, is_span));
}

static const UdonRow rows[] = {
    {"Parse", "s?p", .run = parse},
    {"TryParse", "s@&|sp@&", .run = parse},
    {"ParseExact", "ssp?e", .run = parse_exact},
    {"TryParseExact", "ssp@&|sspe@&", .run = parse_exact},
};

const UdonTable udon_format_time_tables[] = {
    {"SystemTimeSpan SystemDateTime SystemDateTimeOffset", UDON_ROWS(rows)},
    {0},
};
