// Convert's base64.
#include "model/udon/externs/dotnet/strings.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum {
    BYTES_PER_LINE = 57
};

static UdonValue encode(UdonCall *call) {
    const UdonArray array = udon_required(call, 0).array;
    const int64_t start = call->count > 2 ? call->args[1].integer : 0;
    const int64_t count = call->count > 2 ? call->args[2].integer : array.length;
    const uint64_t breaks_lines = call->count % 2 == 0 ? call->args[call->count - 1].bits[0] : 0;
    if (breaks_lines > 1) {
        udon_throw_bad_argument(call, "the options are not valid");
    }
    udon_check_span(call, start, count, array.length);
    udon_reserve(call, 8 * count);
    const uint8_t *bytes = (const uint8_t *)array.items + start;
    UsText text = {.arena = udon_arena(call)};
    for (int64_t at = 0; at < count; at += 3) {
        us_text_add(&text, breaks_lines && at > 0 && at % BYTES_PER_LINE == 0 ? "\r\n" : "");
        uint32_t group = 0;
        for (int64_t i = at; i < at + 3; i++) {
            group = group << 8 | (i < count ? bytes[i] : 0U);
        }
        for (int64_t i = 0; i < 4; i++) {
            us_text_add_chars(&text, at + i <= count ? &alphabet[group >> (18 - 6 * i) & 63] : "=",
                              1);
        }
    }
    return udon_from_utf8(udon_arena(call), us_text_string(&text));
}

static UdonValue decode(UdonCall *call) {
    udon_required(call, 0);
    const UdonString text = udon_span_arg(call, 0);
    UdonValue result = udon_new_array(call, udon_builtin[UDON_BYTE].array, text.length);
    result.array.length = 0;
    uint32_t group = 0;
    int64_t letters = 0;
    int64_t padding = 0;
    for (int64_t i = 0; i < text.length; i++) {
        const uint16_t c = text.chars[i];
        const char *letter = c > 0 && c < 128 && padding == 0 ? strchr(alphabet, c) : NULL;
        if (letter != NULL) {
            group = group << 6 | (uint32_t)(letter - alphabet);
            if (letters++ % 4 != 0) {
                ((uint8_t *)result.array.items)[result.array.length++] =
                    (uint8_t)(group >> (-2 * letters & 6));
            }
        } else if (c == '=') {
            padding++;
        } else if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
            udon_throw_bad_format(call);
        }
    }
    if (padding > 2 || (letters + padding) % 4 != 0) {
        udon_throw_bad_format(call);
    }
    return result;
}

static const UdonRow rows[] = {
    {"ToBase64String", "Y?e|Yii?e", .run = encode, .effects = UDON_READS},
    {"FromBase64String", "s|Cii", .run = decode},
    {"FromBase64CharArray", "s|Cii", .run = decode, .effects = UDON_READS},
};

const UdonTable udon_convert_base64_tables[] = {
    {"SystemConvert", UDON_ROWS(rows)},
    {0},
};
