// Rewrites a .NET pattern for PCRE2. Every literal is written as a number and every class is spelt
// out, so nothing that a script wrote can reach syntax that only PCRE2 has. The pattern is read
// twice, since a reference may come before its group. The first problem ends the reading.
#include "model/udon/externs/dotnet/regex.h"

#include <assert.h>

#define WORD "\\p{L}\\p{Mn}\\p{Nd}\\p{Pc}"
#define NOT_WORD                                                                                   \
    "\\p{Mc}\\p{Me}\\p{Nl}\\p{No}\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}\\p{Po}\\p{S}\\p{Z}\\p{C}"
#define NOT_SPACE                                                                                  \
    "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Cs}\\p{Co}\\p{Cn}\\x00-\\x08\\x0e-\\x1f\\x7f-"       \
    "\\x84\\x86-\\x9f"
#define IN_WORD "[" WORD "\\x{200c}\\x{200d}]"

enum {
    END = -1,
    NESTING_MAX = 100,
    COUNT_MAX = 65535
};

typedef struct Reader {
    Regex *regex;
    UsText out;
    int64_t at;
    int64_t options;
    uint32_t depth;
    bool knows_groups;
    US_LIST(UdonString) opened; // The capturing groups' names, as they open.
} Reader;

static void stop(Reader *reader, const char *problem, bool is_invalid) {
    if (reader->regex->problem == NULL) {
        reader->regex->problem = problem;
        reader->regex->is_invalid = is_invalid;
    }
}

static void reject(Reader *reader, const char *problem) {
    stop(reader, problem, true);
}

static void give_up(Reader *reader) {
    stop(reader, "the pattern uses something that the simulator cannot match", false);
}

static int32_t char_at(UdonString text, int64_t at) {
    return at < text.length ? text.chars[at] : END;
}

static int32_t peek(const Reader *reader, int64_t ahead) {
    return reader->regex->problem != NULL ? END
                                          : char_at(reader->regex->pattern, reader->at + ahead);
}

static bool take(Reader *reader, const char *text) {
    int64_t length = 0;
    while (text[length] != '\0' && peek(reader, length) == text[length]) {
        length++;
    }
    reader->at += text[length] == '\0' ? length : 0;
    return text[length] == '\0';
}

// Where `c` stands in `set`, or -1.
static int32_t place_in(const char *set, int32_t c) {
    const char *found = c > 0 && c < 128 ? strchr(set, c) : NULL;
    return found != NULL ? (int32_t)(found - set) : -1;
}

static bool is_digit(int32_t c) {
    return c >= '0' && c <= '9';
}

static bool is_ascii_word(int32_t c) {
    return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

UdonString regex_word_at(UdonString text, int64_t at) {
    int64_t end = at;
    while (is_ascii_word(char_at(text, end)) || char_at(text, end) >= 0xc0) {
        end++;
    }
    return udon_slice(text, at, end - at);
}

int32_t regex_group_number(const Regex *regex, UdonString name) {
    int64_t digits = 0;
    uint32_t number = 0;
    for (; is_digit(char_at(name, digits)) && number <= REGEX_GROUPS_MAX; digits++) {
        number = 10 * number + udon_hex_digit(name.chars[digits]);
    }
    if (digits == name.length) {
        return digits > 0 && number < regex->names.count ? (int32_t)number : -1;
    }
    for (uint32_t i = 0; i < regex->names.count; i++) {
        if (udon_same_string(regex->names.items[i], name)) {
            return (int32_t)i;
        }
    }
    return -1;
}

static int32_t read_code(UdonString text, int64_t *at, int32_t base, int32_t least, int32_t most) {
    int32_t code = 0;
    int32_t count = 0;
    for (; count < most && *at < text.length && udon_hex_digit(text.chars[*at]) < base; count++) {
        code = code * base + udon_hex_digit(text.chars[(*at)++]);
    }
    return count >= least ? code : -1;
}

int32_t regex_read_escape(UdonString text, int64_t *at) {
    const int32_t c = char_at(text, *at);
    if (c >= '0' && c <= '7') {
        return read_code(text, at, 8, 1, 3) & 0xff;
    }
    ++*at;
    if (c == 'x' || c == 'u') {
        const int32_t digits = c == 'x' ? 2 : 4;
        return read_code(text, at, 16, digits, digits);
    }
    if (c == 'c') {
        const int32_t letter = char_at(text, (*at)++);
        return (letter >= '@' && letter <= '_') || (letter >= 'a' && letter <= 'z') ? letter & 31
                                                                                    : -1;
    }
    const int32_t control = place_in("abefnrtv", c);
    return control >= 0 ? "\a\b\033\f\n\r\t\v"[control] : is_ascii_word(c) ? -1 : c;
}

static int32_t read_char(Reader *reader) {
    const UdonString pattern = reader->regex->pattern;
    const int32_t c = take(reader, "\\") ? regex_read_escape(pattern, &reader->at)
                                         : char_at(pattern, reader->at++);
    if (c < 0) {
        reject(reader, "the pattern has an escape that is not valid");
    }
    return c;
}

static void add_char(Reader *reader, int32_t c) {
    us_text_format(&reader->out, "\\x{%x}", (uint32_t)c);
}

static UdonString read_word(Reader *reader) {
    const UdonString word = regex_word_at(reader->regex->pattern, reader->at);
    reader->at += word.length;
    return word;
}

// Past COUNT_MAX, it is only known to be larger.
static int32_t read_number(Reader *reader) {
    int32_t number = 0;
    for (; is_digit(peek(reader, 0)); reader->at++) {
        number = number > COUNT_MAX ? number : 10 * number + (peek(reader, 0) - '0');
    }
    return number;
}

static void add_category(Reader *reader, bool negated) {
    static const char categories[] = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf "
                                     "Po S Sm Sc Sk So Z Zs Zl Zp C Cc Cf Cs Co Cn";
    const bool opens = take(reader, "{");
    const char *name = udon_to_utf8(reader->out.arena, udon_string_of(read_word(reader)));
    const bool folds =
        (reader->options & REGEX_IGNORE_CASE) != 0 && udon_word_index("Lu Ll Lt", name) >= 0;
    if (us_starts_with(name, "Is") || *name == '_' || (folds && negated)) { // "Is" names a block.
        give_up(reader);
    } else if (!opens || !take(reader, "}") || udon_word_index(categories, name) < 0) {
        reject(reader, "the pattern names no Unicode category");
    }
    us_text_format(&reader->out, "\\%c{%s}", negated ? 'P' : 'p', folds ? "L&" : name);
}

static bool at_class(const Reader *reader) {
    return peek(reader, 0) == '\\' && place_in("dDwWsSpP", peek(reader, 1)) >= 0;
}

// As it is written inside brackets.
static void add_class(Reader *reader) {
    static const char *const classes[] = {['d'] = "\\p{Nd}",
                                          ['D'] = "\\P{Nd}",
                                          ['w'] = WORD,
                                          ['W'] = NOT_WORD,
                                          ['s'] = "\\t-\\r\\x85\\p{Z}",
                                          ['S'] = (NOT_SPACE)};
    const int32_t letter = peek(reader, 1);
    assert(at_class(reader) && letter > 0);
    reader->at += 2;
    if (letter == 'p' || letter == 'P') {
        add_category(reader, letter == 'P');
    } else {
        us_text_add(&reader->out, classes[letter]);
    }
}

static void add_range(Reader *reader) {
    // .NET drops a name such as [:alpha:], and lets no range start or end at an escaped hyphen.
    const bool is_hyphen = peek(reader, 0) == '\\' && peek(reader, 1) == '-';
    if (take(reader, "[:")) {
        give_up(reader);
    }
    const int32_t first = read_char(reader);
    add_char(reader, first);
    if (is_hyphen || place_in("[]", peek(reader, 1)) >= 0 || !take(reader, "-")) {
        return;
    }
    if (peek(reader, 0) == '\\' && peek(reader, 1) == '-') {
        give_up(reader);
    }
    const int32_t last = read_char(reader);
    if (last < first) {
        reject(reader, "the pattern has a range in reverse order");
    }
    us_text_add(&reader->out, "-");
    add_char(reader, last);
}

static void descend(Reader *reader) {
    if (++reader->depth > NESTING_MAX) {
        give_up(reader);
    }
}

// After its bracket. A subtraction, as in [a-z-[aeiou]], becomes a look behind.
static void add_set(Reader *reader) {
    descend(reader);
    us_text_add(&reader->out, take(reader, "^") ? "[^" : "[");
    bool subtracts = false;
    do {
        (at_class(reader) ? add_class : add_range)(reader);
        subtracts = take(reader, "-[");
    } while (!subtracts && peek(reader, 0) != ']' && peek(reader, 0) != END);
    us_text_add(&reader->out, "]");
    if (subtracts) {
        us_text_add(&reader->out, "(?<!");
        add_set(reader);
        us_text_add(&reader->out, ")");
    }
    if (!take(reader, "]")) {
        reject(reader, "the pattern has a set that is not closed");
    }
    reader->depth--;
}

// Only a subtraction needs brackets round it, and they would slow down every other set.
static void add_set_as_one_item(Reader *reader) {
    const Reader start = *reader;
    add_set(reader);
    if (us_ends_with(us_text_string(&reader->out), ")")) {
        reader->at = start.at;
        reader->out.length = start.out.length;
        us_text_add(&reader->out, "(?:");
        add_set(reader);
        us_text_add(&reader->out, ")");
    }
}

// PCRE2's number for one of .NET's groups, once those are known.
static uint32_t place_of(Reader *reader, int32_t number) {
    uint32_t place = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < reader->regex->numbers.count; i++) {
        if ((int32_t)reader->regex->numbers.items[i] == number) {
            place = i;
            count++;
        }
    }
    if (reader->knows_groups && count == 0) {
        reject(reader, "the pattern refers to a group that it lacks");
    } else if (reader->knows_groups && (count > 1 || place == 0)) {
        give_up(reader);
    }
    return place;
}

// \1, \k<name> or \<name>. Digits that number no group may be an octal code instead.
static bool add_reference(Reader *reader) {
    const int64_t start = reader->at++;
    int32_t number = -1;
    bool refers = false;
    if (is_digit(peek(reader, 0))) {
        refers = peek(reader, 0) != '0';
        number = read_number(reader);
        refers &=
            number <= 9 || !reader->knows_groups || number < (int32_t)reader->regex->names.count;
    } else {
        take(reader, "k");
        const char *close = take(reader, "<") ? ">" : take(reader, "'") ? "'" : NULL;
        const UdonString name = read_word(reader);
        refers = close != NULL && name.length > 0 && take(reader, close);
        number = regex_group_number(reader->regex, name);
    }
    if (refers) {
        us_text_format(&reader->out, "\\g{%u}", place_of(reader, number));
    }
    reader->at = refers ? reader->at : start;
    return refers;
}

static bool add_special(Reader *reader) {
    static const char *const specials[][2] = {
        {".", "."},
        {"^", "(?:^)"},
        {"$", "(?:$)"},
        {"\\A", "(?:\\A)"},
        {"\\Z", "(?:\\Z)"},
        {"\\z", "(?:\\z)"},
        {"\\G", "(?:\\G)"},
        {"\\b", "(?(?<=" IN_WORD ")(?!" IN_WORD ")|(?=" IN_WORD "))"},
        {"\\B", "(?(?<=" IN_WORD ")(?=" IN_WORD ")|(?!" IN_WORD "))"},
    };
    for (uint32_t i = 0; i < US_COUNT(specials); i++) {
        if (take(reader, specials[i][0])) {
            us_text_add(&reader->out, specials[i][1]);
            return true;
        }
    }
    return false;
}

static void add_options(Reader *reader) {
    us_text_format(&reader->out, "(?^%s%s%s)",
                   (reader->options & REGEX_IGNORE_CASE) != 0 ? "i" : "",
                   (reader->options & REGEX_MULTILINE) != 0 ? "m" : "",
                   (reader->options & REGEX_SINGLELINE) != 0 ? "s" : "");
}

static void read_options(Reader *reader) {
    static const int64_t bits[] = {REGEX_IGNORE_CASE, REGEX_MULTILINE, REGEX_EXPLICIT_CAPTURE,
                                   REGEX_SINGLELINE, REGEX_IGNORE_WHITE};
    for (bool clears = false;; reader->at++) {
        const int32_t c = peek(reader, 0);
        const int32_t place = place_in("imnsxIMNSX", c);
        if (place >= 0) {
            const int64_t bit = bits[(uint32_t)place % US_COUNT(bits)];
            reader->options = clears ? reader->options & ~bit : reader->options | bit;
        } else if (c == '-' || c == '+') {
            clears = c == '-';
        } else {
            return;
        }
    }
}

static void open_capture(Reader *reader, UdonString name) {
    US_PUSH(reader->out.arena, reader->opened, name);
    us_text_add(&reader->out, "(");
    if (reader->opened.count > REGEX_GROUPS_MAX) {
        give_up(reader);
    }
}

static void open_named(Reader *reader, const char *close) {
    const UdonString name = read_word(reader);
    if (is_digit(char_at(name, 0)) || peek(reader, 0) == '-') { // Numbered by hand, or balancing.
        give_up(reader);
    } else if (name.length == 0 || !take(reader, close)) {
        reject(reader, "the pattern has a group whose name is not valid");
    }
    open_capture(reader, name);
}

static void open_conditional(Reader *reader) {
    const int32_t number = regex_group_number(reader->regex, read_word(reader));
    if (!take(reader, ")") || (reader->knows_groups && number < 0)) {
        give_up(reader);
    }
    us_text_format(&reader->out, "(?(%u)", place_of(reader, number));
}

// After its bracket. False if it only sets options, and so is already closed.
static bool open_group(Reader *reader) {
    static const char *const shared[] = {"?:", "?=", "?!", "?>", "?<=", "?<!"};
    for (uint32_t i = 0; i < US_COUNT(shared); i++) {
        if (take(reader, shared[i])) {
            us_text_format(&reader->out, "(%s", shared[i]);
            return true;
        }
    }
    if (take(reader, "?<") || take(reader, "?'")) {
        open_named(reader, peek(reader, -1) == '<' ? ">" : "'");
    } else if (take(reader, "?(")) {
        open_conditional(reader);
    } else if (peek(reader, 1) != ')' && take(reader, "?")) {
        read_options(reader);
        const bool has_body = take(reader, ":");
        if (!has_body && !take(reader, ")")) {
            reject(reader, "the pattern has a group of no known kind");
        }
        us_text_add(&reader->out, has_body ? "(?:" : "");
        add_options(reader);
        return has_body;
    } else if ((reader->options & REGEX_EXPLICIT_CAPTURE) != 0) {
        us_text_add(&reader->out, "(?:");
    } else {
        open_capture(reader, (UdonString){0});
    }
    return true;
}

static void skip_past(Reader *reader, const char *end, bool is_required) {
    while (!take(reader, end)) {
        if (peek(reader, 0) == END) {
            if (is_required) {
                reject(reader, "the pattern has a comment that is not closed");
            }
            return;
        }
        reader->at++;
    }
}

static void skip_blanks(Reader *reader) {
    const bool ignores_white = (reader->options & REGEX_IGNORE_WHITE) != 0;
    for (;;) {
        if (take(reader, "(?#")) {
            skip_past(reader, ")", true);
        } else if (ignores_white && take(reader, "#")) {
            skip_past(reader, "\n", false);
        } else if (ignores_white && place_in(" \t\n\f\r", peek(reader, 0)) >= 0) {
            reader->at++;
        } else {
            return;
        }
    }
}

// A brace that starts none of {2}, {2,} and {2,5} is an ordinary character.
static bool add_counts(Reader *reader) {
    const int64_t start = reader->at;
    if (!is_digit(peek(reader, 1)) || !take(reader, "{")) {
        return false;
    }
    const int32_t least = read_number(reader);
    const bool is_range = take(reader, ",");
    const bool is_open = is_range && !is_digit(peek(reader, 0));
    const int32_t most = is_range && !is_open ? read_number(reader) : least;
    if (!take(reader, "}")) {
        reader->at = start;
        return false;
    }
    if (most > COUNT_MAX) {
        give_up(reader);
    } else if (least > most) {
        reject(reader, "the pattern has counts in reverse order");
    }
    us_text_format(&reader->out, "{%d,", least);
    if (!is_open) {
        us_text_format(&reader->out, "%d", most);
    }
    us_text_add(&reader->out, "}");
    return true;
}

static bool add_quantifier(Reader *reader) {
    if (place_in("*+?", peek(reader, 0)) >= 0) {
        us_text_add_char(&reader->out, (char)peek(reader, 0));
        reader->at++;
    } else if (!add_counts(reader)) {
        return false;
    }
    skip_blanks(reader);
    us_text_add(&reader->out, take(reader, "?") ? "?" : "");
    return true;
}

static void add_alternatives(Reader *reader);

// Returns whether a quantifier may follow.
static bool add_group(Reader *reader) {
    const int64_t outer_options = reader->options;
    if (!open_group(reader)) {
        return false;
    }
    descend(reader);
    add_alternatives(reader);
    if (!take(reader, ")")) {
        reject(reader, "the pattern has a group that is not closed");
    }
    us_text_add(&reader->out, ")");
    reader->depth--;
    reader->options = outer_options;
    return true;
}

static void add_atom(Reader *reader) {
    if (take(reader, "[")) {
        add_set_as_one_item(reader);
    } else if (at_class(reader)) {
        us_text_add(&reader->out, "[");
        add_class(reader);
        us_text_add(&reader->out, "]");
    } else if (!add_special(reader) && !(peek(reader, 0) == '\\' && add_reference(reader))) {
        add_char(reader, read_char(reader));
    }
}

static void add_alternatives(Reader *reader) {
    bool can_repeat = false;
    for (skip_blanks(reader); peek(reader, 0) != END && peek(reader, 0) != ')';
         skip_blanks(reader)) {
        if (add_quantifier(reader)) {
            if (!can_repeat) {
                reject(reader, "the pattern has a quantifier with nothing to repeat");
            }
            can_repeat = false;
        } else if (take(reader, "|")) {
            us_text_add(&reader->out, "|");
            can_repeat = false;
        } else if (take(reader, "(")) {
            can_repeat = add_group(reader);
        } else {
            add_atom(reader);
            can_repeat = true;
        }
    }
}

static Reader read_pattern(UsArena *arena, Regex *regex, bool knows_groups) {
    Reader reader = {.regex = regex,
                     .out = {.arena = arena},
                     .options = regex->options,
                     .knows_groups = knows_groups};
    open_capture(&reader, (UdonString){0}); // The whole match, which needs no bracket.
    reader.out.length = 0;
    add_options(&reader);
    add_alternatives(&reader);
    if (peek(&reader, 0) != END) {
        reject(&reader, "the pattern closes a group that it has not opened");
    }
    return reader;
}

static void number_groups(UsArena *arena, Regex *regex, const UdonString *opened, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        US_PUSH(arena, regex->numbers, regex->names.count);
        if (opened[i].length == 0) {
            US_PUSH(arena, regex->names, opened[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (opened[i].length > 0) {
            if (regex_group_number(regex, opened[i]) < 0) {
                US_PUSH(arena, regex->names, opened[i]);
            }
            regex->numbers.items[i] = (uint32_t)regex_group_number(regex, opened[i]);
        }
        assert(regex->numbers.items[i] < regex->names.count);
    }
}

const char *regex_rewrite(UsArena *arena, Regex *regex) {
    Reader reader = read_pattern(arena, regex, false);
    if (regex->problem == NULL) {
        number_groups(arena, regex, reader.opened.items, reader.opened.count);
        reader = read_pattern(arena, regex, true);
    }
    return us_text_string(&reader.out);
}
