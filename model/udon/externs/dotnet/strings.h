// What the families that handle text share.
#ifndef MODEL_UDON_EXTERNS_DOTNET_STRINGS_H
#define MODEL_UDON_EXTERNS_DOTNET_STRINGS_H

#include "model/udon/externs/families.h"

// Numbered as StringComparison, in which an odd number ignores case.
typedef enum UdonComparison {
    UDON_BY_CULTURE = 0,
    UDON_ORDINAL = 4,
    UDON_ORDINAL_IGNORING_CASE = 5
} UdonComparison;

// Each is charged to the budgets.
void udon_append(UdonCall *call, UdonBuilder *builder, UdonString string);
void udon_append_repeated(UdonCall *call, UdonBuilder *builder, uint16_t c, int64_t count);
// String.Format, whose format is `args[index]` and whose values follow it.
void udon_append_format(UdonCall *call, UdonBuilder *builder, uint32_t index);
// String.Join, whose separator is `args[index]` and whose array follows it.
void udon_append_joined(UdonCall *call, UdonBuilder *builder, uint32_t index);
// The string shares the builder's characters, which must not change afterwards.
UdonValue udon_built(const UdonBuilder *builder);

// Never null.
UdonValue udon_to_string(UdonCall *call, UdonValue value);
// `args[index]`, which is a String, a Char or a Char[]; valid until the extern returns.
UdonString udon_chars_arg(const UdonCall *call, uint32_t index);
// The part of that which the next two arguments, if they are there, give as start and count.
UdonString udon_span_arg(UdonCall *call, uint32_t index);
// In UTF-8; null if it is null, missing or no string.
const char *udon_text_arg(UdonCall *call, uint32_t index);
UdonString udon_slice(UdonString string, int64_t start, int64_t count);
UdonValue udon_string_of(UdonString string);
UdonValue udon_trim(UdonString string);

int32_t udon_compare_strings(UdonCall *call, UdonString a, UdonString b, UdonComparison comparison);
UdonValue udon_replace(UdonCall *call, UdonString string, UdonString old, UdonString replacement,
                       UdonComparison comparison);

// It cannot answer for a character outside the scripts that it knows.
uint16_t udon_change_case(UdonCall *call, uint16_t c, bool upper);

bool udon_is_white(uint16_t c);
uint8_t udon_hex_digit(uint16_t c); // 16 if it is none.

const char *udon_enum_text(UdonCall *call, const char *type_name, int64_t value,
                           const char *format);
void udon_format_guid(UdonCall *call, UsText *text, UdonValue guid, const char *format);

#endif
