#include <udonsim/words.h>

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum {
    MILLION = 1000000
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t decimal_length(const char *word) {
    const size_t whole = strspn(word, "0123456789");
    const size_t fraction = word[whole] == '.' ? strspn(word + whole + 1, "0123456789") : 0;
    return whole + fraction == 0 ? 0 : whole + (word[whole] == '.') + fraction;
}

// Multiplies the decimal by `unit` exactly, stopping at US_NEVER. False if a fraction is left over.
static bool scale_decimal(const char *word, int64_t unit, int64_t *scaled) {
    *scaled = 0;
    for (; is_digit(*word); word++) {
        *scaled = *scaled < US_NEVER / 20 ? *scaled * 10 + (*word - '0') * unit : US_NEVER;
    }
    for (word += *word == '.'; is_digit(*word); word++) {
        unit /= 10;
        if (unit == 0 && *word != '0') {
            return false;
        }
        *scaled += (*word - '0') * unit;
    }
    return true;
}

bool us_read_duration(const char *word, UsTime *duration, UsError *error) {
    static const char *const units[] = {"s", "ms", "us", NULL};
    static const int64_t unit_sizes[] = {US_SECOND, US_MS, 1};
    const size_t length = decimal_length(word);
    uint32_t unit = 0;
    if (length == 0 || word[length] == ',') {
        return us_fail(error, "\"%.200s\" is not a duration such as 1.5s, 20ms or 500us", word);
    }
    if (word[length] == '\0') {
        return us_fail(error, "\"%.200s\" has no unit; did you mean \"%.200ss\"? (or ms, or us)",
                       word, word);
    }
    if (!us_read_choice(word + length, units, "unit", &unit, error)) {
        return false;
    }
    assert(unit < US_COUNT(unit_sizes));
    if (!scale_decimal(word, unit_sizes[unit], duration)) {
        return us_fail(error, "\"%.200s\" is finer than a microsecond", word);
    }
    return *duration <= US_DAY ||
           us_fail(error, "\"%.200s\" is past the limit of one day (86400s)", word);
}

static uint32_t digit_value(char c) {
    const char *digits = "0123456789abcdef";
    const char *found = strchr(digits, c >= 'A' && c <= 'F' ? c - 'A' + 'a' : c);
    return found != NULL ? (uint32_t)(found - digits) : 16;
}

static bool read_digits(const char *digits, uint32_t base, uint64_t *number) {
    *number = 0;
    for (const char *c = digits; *c != '\0'; c++) {
        const uint32_t digit = digit_value(*c);
        if (digit >= base || *number > (UINT64_MAX - digit) / base) {
            return false;
        }
        *number = *number * base + digit;
    }
    return digits[0] != '\0';
}

bool us_read_seed(const char *word, uint64_t *seed, UsError *error) {
    const bool is_hex = us_starts_with(word, "0x") || us_starts_with(word, "0X");
    return read_digits(word + (is_hex ? 2 : 0), is_hex ? 16 : 10, seed) ||
           us_fail(error, "\"%.200s\" is not a 64-bit number, in decimal or as 0x hex", word);
}

bool us_read_integer(const char *word, int64_t min, int64_t max, int64_t *number, UsError *error) {
    uint64_t size = 0;
    if (read_digits(word + (word[0] == '-' || word[0] == '+'), 10, &size) && size <= INT64_MAX) {
        *number = word[0] == '-' ? -(int64_t)size : (int64_t)size;
        if (*number >= min && *number <= max) {
            return true;
        }
    }
    return us_fail(error, "\"%.200s\" is not a whole number from %" PRId64 " to %" PRId64, word,
                   min, max);
}

bool us_read_choice(const char *word, const char *const *words, const char *what, uint32_t *index,
                    UsError *error) {
    for (*index = 0; words[*index] != NULL; ++*index) {
        if (us_same_word(word, words[*index])) {
            return true;
        }
    }
    UsNearest nearest = {.typed = word};
    for (uint32_t i = 0; words[i] != NULL; i++) {
        us_nearest_offer(&nearest, words[i]);
    }
    return us_fail_unknown(error, what, &nearest);
}

static bool is_in_range(const UsSetting *setting, int64_t value, UsError *error) {
    if (value >= setting->min && value <= setting->max) {
        return true;
    }
    UsArena arena = {0};
    UsText range = {.arena = &arena};
    us_text_add_setting(&range, setting, setting->min);
    us_text_add(&range, " to ");
    us_text_add_setting(&range, setting, setting->max);
    us_fail(error, "%s must be from %s", setting->name, range.chars);
    us_arena_free(&arena);
    return false;
}

static const char *const switch_words[] = {"off", "on", NULL};

bool us_read_setting(const UsSetting *setting, const char *word, int64_t *value, UsError *error) {
    uint64_t seed = 0;
    uint32_t position = 0;
    bool valid = false;
    switch (setting->type) {
    case US_SETTING_DURATION:
        return us_read_duration(word, value, error) && is_in_range(setting, *value, error);
    case US_SETTING_COUNT: return us_read_integer(word, setting->min, setting->max, value, error);
    case US_SETTING_DECIMAL:
        valid = decimal_length(word) > 0 && word[decimal_length(word)] == '\0' &&
                scale_decimal(word, MILLION, value);
        return valid ? is_in_range(setting, *value, error)
                     : us_fail(error, "\"%.200s\" is not a number with at most six decimals", word);
    case US_SETTING_SWITCH:
    case US_SETTING_CHOICE:
        valid =
            us_read_choice(word, setting->type == US_SETTING_CHOICE ? setting->words : switch_words,
                           "value", &position, error);
        *value = position;
        break;
    case US_SETTING_SEED:
        valid = us_read_seed(word, &seed, error);
        *value = (int64_t)seed;
        break;
    }
    return valid;
}

static void add_decimal(UsText *text, int64_t scaled, int64_t unit) {
    us_text_format(text, "%" PRId64 "%s", scaled / unit, scaled % unit != 0 ? "." : "");
    for (scaled %= unit; scaled != 0; scaled %= unit) {
        unit /= 10;
        us_text_add_char(text, (char)('0' + scaled / unit));
    }
}

void us_text_add_seconds(UsText *text, UsTime time) {
    add_decimal(text, time, US_SECOND);
    us_text_add(text, "s");
}

void us_text_add_duration(UsText *text, UsTime duration) {
    if (duration >= US_SECOND) {
        us_text_add_seconds(text, duration);
    } else {
        add_decimal(text, duration, US_MS);
        us_text_add(text, "ms");
    }
}

void us_text_add_setting(UsText *text, const UsSetting *setting, int64_t value) {
    switch (setting->type) {
    case US_SETTING_DURATION: us_text_add_duration(text, value); break;
    case US_SETTING_COUNT: us_text_format(text, "%" PRId64, value); break;
    case US_SETTING_DECIMAL: add_decimal(text, value, MILLION); break;
    case US_SETTING_SWITCH: us_text_add(text, switch_words[value != 0]); break;
    case US_SETTING_CHOICE: us_text_add(text, setting->words[value]); break;
    case US_SETTING_SEED: us_text_format(text, "%" PRIu64, (uint64_t)value); break;
    }
}
