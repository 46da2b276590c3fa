// The list of pure families.
#include "model/udon/externs/families.h"

bool udon_owned_by(const UdonExtern *external, const char *names) {
    return udon_word_index(names, external->owner->name) >= 0;
}

bool udon_pure_family(UdonExtern *external) {
    // The last three have what many types share, so a type's own family comes first.
    static UdonFamily *const families[] = {
        udon_array_family,         udon_base64_family,     udon_bits_family,
        udon_builder_family,       udon_char_family,       udon_color_family,
        udon_containers_family,    udon_convert_family,    udon_curve_family,
        udon_date_family,          udon_decimal_family,    udon_encoding_family,
        udon_guid_family,          udon_layer_family,      udon_math_family,
        udon_mathf_family,         udon_matrix_family,     udon_noise_family,
        udon_number_family,        udon_parse_family,      udon_quaternion_family,
        udon_random_family,        udon_rect_family,       udon_regex_family,
        udon_shapes_family,        udon_span_family,       udon_string_family,
        udon_string_search_family, udon_time_parse_family, udon_token_family,
        udon_type_family,          udon_vector_family,     udon_format_family,
        udon_object_family};
    for (uint32_t i = 0; i < US_COUNT(families) && !external->takes_type; i++) {
        if (families[i](external)) {
            return true;
        }
    }
    return false;
}
