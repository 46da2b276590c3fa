// The list of every pure class's tables.
#include "model/udon/externs/families.h"

bool udon_any_type(const UdonExtern *external) {
    (void)external;
    return true;
}

// The last three have what many types share, so a type's own rows come first.
static const UdonTable *const classes[] = {
    udon_animation_curve_tables,
    udon_array_tables,
    udon_bit_converter_tables,
    udon_bounds_ray_plane_tables,
    udon_char_tables,
    udon_color_tables,
    udon_convert_base64_tables,
    udon_convert_tables,
    udon_data_dictionary_tables,
    udon_data_list_tables,
    udon_data_token_tables,
    udon_date_time_tables,
    udon_decimal_tables,
    udon_encoding_tables,
    udon_enum_tables,
    udon_format_time_tables,
    udon_guid_tables,
    udon_json_tables,
    udon_layer_mask_tables,
    udon_math_tables,
    udon_mathf_noise_tables,
    udon_mathf_tables,
    udon_matrix4x4_tables,
    udon_number_tables,
    udon_parse_tables,
    udon_quaternion_tables,
    udon_random_tables,
    udon_rect_tables,
    udon_regex_tables,
    udon_regex_match_tables,
    udon_stopwatch_tables,
    udon_string_builder_tables,
    udon_string_search_tables,
    udon_string_tables,
    udon_time_span_tables,
    udon_type_tables,
    udon_unity_random_tables,
    udon_url_tables,
    udon_utilities_tables,
    udon_vector_tables,
    udon_format_tables,
    udon_object_tables,
};

bool udon_pure_family(UdonExtern *external) {
    for (uint32_t i = 0; i < US_COUNT(classes) && !external->takes_type; i++) {
        if (udon_bind_tables(external, classes[i])) {
            return true;
        }
    }
    return udon_bind_enum_constant(external);
}
