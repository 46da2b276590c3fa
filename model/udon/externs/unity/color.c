// Color and Color32, where they differ from vectors, and ColorUtility's text for them.
#include "model/udon/externs/dotnet/strings.h"
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

double udon_to_linear(double gamma) {
    return gamma <= 0.04045 ? gamma / 12.92
           : gamma < 1      ? udon_pow((gamma + 0.055) / 1.055, 2.4)
                            : udon_pow(gamma, 2.2);
}

double udon_to_gamma(double linear) {
    if (linear <= 0.0031308) {
        return linear <= 0 ? 0 : 12.92 * linear;
    }
    return linear < 1 ? 1.055 * udon_pow(linear, 1 / 2.4) - 0.055 : udon_pow(linear, 1 / 2.2);
}

UdonVec udon_from_hsv(UdonVec hsv) {
    // For each sixth of the circle, which of the levels red, green and blue take.
    static const uint8_t sectors[6][3] = {{0, 3, 1}, {2, 0, 1}, {1, 0, 3},
                                          {1, 2, 0}, {3, 1, 0}, {0, 1, 2}};
    const double sixths = udon_round(hsv.x * 6);
    const int32_t sector = udon_truncate(floor(sixths));
    const double within = sixths - sector;
    const double levels[] = {1, 1 - hsv.y, 1 - hsv.y * within, 1 - hsv.y * (1 - within)};
    UdonVec color = {{0, 0, 0, 1}};
    for (uint32_t i = 0; i < 3; i++) {
        color.at[i] = hsv.y == 0                  ? hsv.z
                      : sector < -1 || sector > 6 ? 0
                                                  : hsv.z * levels[sectors[(sector + 6) % 6][i]];
    }
    return color;
}

static UdonValue hsv_to_rgb(UdonCall *call) {
    UdonVec color = udon_from_hsv(
        (UdonVec){{call->args[0].single, call->args[1].single, call->args[2].single, 0}});
    for (uint32_t i = 0; !udon_integer_or(call, 3, true) && call->args[1].single != 0 && i < 3;
         i++) {
        color.at[i] = udon_clamp(color.at[i], 0, 1);
    }
    return udon_vec_value(UDON_COLOR, color);
}

static UdonValue rgb_to_hsv(UdonCall *call) {
    const UdonVec c = udon_vec(call->args[0]);
    const uint32_t top = c.z > c.y && c.z > c.x ? 2 : c.y > c.x ? 1 : 0;
    const double next = c.at[(top + 1) % 3];
    const double last = c.at[(top + 2) % 3];
    const double range = c.at[top] == 0 ? 0 : c.at[top] - (next > last ? last : next);
    const double hue = range == 0 ? 0 : (2 * top + (next - last) / range) / 6;
    udon_set(call, 1, udon_single(hue < 0 ? hue + 1 : hue));
    udon_set(call, 2, udon_single(range == 0 ? 0 : range / c.at[top]));
    return udon_set(call, 3, udon_single(c.at[top]));
}

typedef enum ColorName {
    BLACK,
    WHITE,
    RED,
    GREEN,
    BLUE,
    CYAN,
    MAGENTA,
    YELLOW,
    GRAY,
    CLEAR
} ColorName;

static UdonValue named(UdonCall *call) {
    static const UdonVec colors[] = {
        [BLACK] = {{0, 0, 0, 1}},      [WHITE] = {{1, 1, 1, 1}},
        [RED] = {{1, 0, 0, 1}},        [GREEN] = {{0, 1, 0, 1}},
        [BLUE] = {{0, 0, 1, 1}},       [CYAN] = {{0, 1, 1, 1}},
        [MAGENTA] = {{1, 0, 1, 1}},    [YELLOW] = {{1, 235 / 255.0, 4 / 255.0, 1}},
        [GRAY] = {{0.5, 0.5, 0.5, 1}}, [CLEAR] = {{0, 0, 0, 0}},
    };
    return udon_vec_value(UDON_COLOR, colors[call->variant]);
}

typedef enum Brightness {
    GRAYSCALE,
    BRIGHTEST
} Brightness;

static UdonValue brightness(UdonCall *call) {
    const UdonVec c = udon_vec(call->args[0]);
    const double red_or_green = c.x > c.y ? c.x : c.y;
    return udon_single(call->variant == GRAYSCALE ? 0.299 * c.x + 0.587 * c.y + 0.114 * c.z
                       : red_or_green > c.z       ? red_or_green
                                                  : c.z);
}

typedef enum Space {
    LINEAR,
    GAMMA
} Space;

static UdonValue change_space(UdonCall *call) {
    double (*const change)(double) = call->variant == LINEAR ? udon_to_linear : udon_to_gamma;
    const UdonVec c = udon_vec(call->args[0]);
    return udon_vector(UDON_COLOR, change(c.x), change(c.y), change(c.z), c.w);
}

static UdonValue convert(UdonCall *call) {
    UdonVec c = udon_vec(call->args[0]);
    const bool to_bytes = udon_kind(call->args[0]) == UDON_COLOR;
    for (uint32_t i = 0; i < 4; i++) {
        c.at[i] =
            to_bytes ? rint((double)udon_round(udon_clamp(c.at[i], 0, 1) * 255)) : c.at[i] / 255;
    }
    return udon_vec_value(to_bytes ? UDON_COLOR32 : UDON_COLOR, c);
}

typedef enum Channels {
    RGB,
    RGBA
} Channels;

static UdonValue to_html(UdonCall *call) {
    const UdonValue color = convert(call);
    UsText text = {.arena = udon_arena(call)};
    for (int32_t i = 0; i < (call->variant == RGBA ? 4 : 3); i++) {
        us_text_format(&text, "%02X", color.bytes[i]);
    }
    return udon_from_utf8(udon_arena(call), us_text_string(&text));
}

// The digits after "#" that a name stands for, or null.
static const char *digits_of_name(const char *name) {
    static const char *const colors[][2] = {
        {"red", "f00"},          {"cyan", "0ff"},      {"blue", "00f"},      {"darkblue", "00008b"},
        {"lightblue", "add8e6"}, {"purple", "800080"}, {"yellow", "ff0"},    {"lime", "0f0"},
        {"fuchsia", "f0f"},      {"white", "fff"},     {"silver", "c0c0c0"}, {"grey", "808080"},
        {"black", "000"},        {"orange", "ffa500"}, {"brown", "a52a2a"},  {"maroon", "800000"},
        {"green", "008000"},     {"olive", "808000"},  {"navy", "000080"},   {"teal", "008080"},
        {"aqua", "0ff"},         {"magenta", "f0f"}};
    for (uint32_t i = 0; i < US_COUNT(colors); i++) {
        if (us_same_word(name, colors[i][0])) {
            return colors[i][1];
        }
    }
    return NULL;
}

// What cannot be parsed gives white.
static UdonValue from_html(UdonCall *call) {
    const char *text =
        call->args[0].type != NULL ? udon_to_utf8(udon_arena(call), call->args[0]) : "";
    const char *digits = text[0] == '#' ? text + 1 : digits_of_name(text);
    const size_t count = digits != NULL ? strlen(digits) : 0;
    const size_t width = count > 4 ? 2 : 1;
    const bool is_valid = (count == 3 * width || count == 4 * width) &&
                          strspn(digits, "0123456789abcdefABCDEF") == count;
    UdonVec color = {{1, 1, 1, 1}};
    for (size_t i = 0; is_valid && i < count; i += width) {
        color.at[i / width] = (16 * udon_hex_digit((uint8_t)digits[i]) +
                               udon_hex_digit((uint8_t)digits[i + width - 1])) /
                              255.0;
    }
    udon_set(call, 1, udon_vec_value(UDON_COLOR, color));
    return udon_bool(is_valid);
}

static const UdonRow color_rows[] = {
    {"HSVToRGB", "fff?b", .run = hsv_to_rgb},
    {"RGBToHSV", "kf&f&f&", .run = rgb_to_hsv},
    {"get_black", "", .run = named, .variant = BLACK},
    {"get_white", "", .run = named, .variant = WHITE},
    {"get_red", "", .run = named, .variant = RED},
    {"get_green", "", .run = named, .variant = GREEN},
    {"get_blue", "", .run = named, .variant = BLUE},
    {"get_cyan", "", .run = named, .variant = CYAN},
    {"get_magenta", "", .run = named, .variant = MAGENTA},
    {"get_yellow", "", .run = named, .variant = YELLOW},
    {"get_gray", "", .run = named, .variant = GRAY},
    {"get_grey", "", .run = named, .variant = GRAY},
    {"get_clear", "", .run = named, .variant = CLEAR},
    {"get_grayscale", ".", .run = brightness, .variant = GRAYSCALE},
    {"get_maxColorComponent", ".", .run = brightness, .variant = BRIGHTEST},
    {"get_linear", ".", .run = change_space, .variant = LINEAR},
    {"get_gamma", ".", .run = change_space, .variant = GAMMA},
};

static const UdonRow color32_rows[] = {
    {"op_Implicit", "k|@", .run = convert},
};

static const UdonRow utility_rows[] = {
    {"ToHtmlStringRGB", "k", .run = to_html, .variant = RGB},
    {"ToHtmlStringRGBA", "k", .run = to_html, .variant = RGBA},
    {"TryParseHtmlString", "sk&", .run = from_html},
};

const UdonTable udon_color_tables[] = {
    {"UnityEngineColor", UDON_ROWS(color_rows)},
    {"UnityEngineColor32", UDON_ROWS(color32_rows)},
    {"UnityEngineColorUtility", UDON_ROWS(utility_rows)},
    {0},
};
