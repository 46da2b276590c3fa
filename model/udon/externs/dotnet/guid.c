// System.Guid, whose bytes lie as ToByteArray gives them.
#include "model/udon/externs/dotnet/strings.h"

// In the order in which they are written.
static const uint8_t byte_order[] = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15};

#define DASHED "########-####-####-####-############"

// For the formats N, D, B and P.
static const char *const patterns[] = {"################################", DASHED, "{" DASHED "}",
                                       "(" DASHED ")"};

void udon_format_guid(UdonCall *call, UsText *text, UdonValue guid, const char *format) {
    const int32_t index = udon_word_index("N D B P n d b p", *format == '\0' ? "D" : format);
    if (us_same_word(format, "X")) {
        udon_cannot_answer(call, "a Guid's X format is not simulated");
    }
    if (index < 0) {
        udon_throw_bad_format(call);
    }
    uint32_t digits = 0;
    for (const char *c = patterns[index % 4]; *c != '\0'; c++) {
        const uint8_t byte = guid.bytes[byte_order[digits / 2 % 16]];
        us_text_add_chars(
            text, *c == '#' ? &"0123456789abcdef"[digits++ % 2 == 0 ? byte >> 4 : byte & 15] : c,
            1);
    }
}

static UdonValue read_guid(UdonString text, const char *pattern) {
    UdonValue guid = udon_bits(UDON_GUID, 0, 0);
    bool fits = (size_t)text.length == strlen(pattern);
    for (uint32_t i = 0, digits = 0; fits && i < text.length; i++) {
        const uint8_t digit = udon_hex_digit(text.chars[i]);
        fits = pattern[i] == '#' ? digit < 16 : text.chars[i] == pattern[i];
        if (pattern[i] == '#') {
            uint8_t *byte = &guid.bytes[byte_order[digits++ / 2]];
            *byte = (uint8_t)(*byte << 4 | digit);
        }
    }
    return fits ? guid : udon_null();
}

static UdonValue parse(UdonCall *call) {
    udon_charge(call, call->args[0].string.length);
    const UdonString text = udon_trim(call->args[0].string).string;
    UdonValue guid = udon_null();
    for (uint32_t i = 0; guid.type == NULL && i < US_COUNT(patterns); i++) {
        guid = read_guid(text, patterns[i]);
    }
    if (text.length > 2 && text.chars[0] == '{' && text.chars[2] == 'x') {
        udon_cannot_answer(call, "a Guid's X format is not simulated");
    }
    return udon_parsed(call, guid, "FormatException");
}

static UdonValue empty(UdonCall *call) {
    (void)call;
    return udon_bits(UDON_GUID, 0, 0);
}

// Version 4: random but for six bits.
static UdonValue new_guid(UdonCall *call) {
    UdonValue guid = empty(call);
    guid.bits[0] = us_random_bits(&call->machine->random);
    guid.words[0] = udon_with_luck(call->machine, guid.words[0]);
    guid.bits[1] = us_random_bits(&call->machine->random);
    guid.bytes[7] = (guid.bytes[7] & 0x0f) | 0x40;
    guid.bytes[8] = (guid.bytes[8] & 0x3f) | 0x80;
    return guid;
}

static UdonValue from_bytes(UdonCall *call) {
    UdonValue guid = udon_bits(UDON_GUID, 0, 0);
    if (udon_required(call, 0).array.length != sizeof guid.bytes) {
        udon_throw_bad_argument(call, "a Guid has 16 bytes");
    }
    memcpy(guid.bytes, call->args[0].array.items, sizeof guid.bytes);
    return guid;
}

static UdonValue to_bytes(UdonCall *call) {
    const UdonValue array = udon_new_array(call, udon_builtin[UDON_BYTE].array, sizeof array.bytes);
    memcpy(array.array.items, call->args[0].bytes, sizeof array.bytes);
    return array;
}

static const UdonRow rows[] = {
    {"get_Empty", "", .run = empty},       {"NewGuid", "", .run = new_guid, .effects = UDON_WRITES},
    {"ctor", "s", .run = parse},           {"Parse", "s", .run = parse},
    {"TryParse", "s@&", .run = parse},     {"ctor", "Y", .run = from_bytes, .effects = UDON_READS},
    {"ToByteArray", ".", .run = to_bytes},
};

const UdonTable udon_guid_tables[] = {
    {"SystemGuid", UDON_ROWS(rows)},
    {0},
};
