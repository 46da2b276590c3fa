#include <udonsim/value.h>

#include <udonsim/random.h>

#include <inttypes.h>
#include <string.h>

// Bytes that one value takes, in a packet and in an array alike. Strings vary.
static const uint8_t nominal_size[US_TYPE_COUNT] = {
    [US_BOOL] = 1,     [US_CHAR] = 2,        [US_INT8] = 1,   [US_UINT8] = 1,   [US_INT16] = 2,
    [US_UINT16] = 2,   [US_INT32] = 4,       [US_UINT32] = 4, [US_INT64] = 8,   [US_UINT64] = 8,
    [US_COLOR32] = 4,  [US_FLOAT] = 4,       [US_DOUBLE] = 8, [US_VECTOR2] = 8, [US_VECTOR3] = 12,
    [US_VECTOR4] = 16, [US_QUATERNION] = 16, [US_COLOR] = 16};

static bool is_text(UsValue value) {
    return value.type >= US_STRING;
}

static size_t packed_size(UsValue value) {
    return (size_t)nominal_size[value.type] * (value.is_array ? value.count : 1);
}

UsValue us_vector3(UsArena *arena, UsVector3 vector) {
    return (UsValue){.type = US_VECTOR3, .data = us_copy(arena, &vector, sizeof vector)};
}

UsValue us_array(UsArena *arena, UsType type, const void *elements, uint32_t count) {
    UsValue array = {.type = (uint8_t)type, .is_array = true, .count = count};
    array.data =
        us_copy(arena, elements, is_text(array) ? count * sizeof(char *) : packed_size(array));
    return array;
}

UsValue us_array_of_values(UsArena *arena, UsType type, const UsValue *elements, uint32_t count) {
    const size_t size = type >= US_STRING ? sizeof(char *) : nominal_size[type];
    uint8_t *bytes = us_alloc_raw(arena, size * count);
    for (uint32_t i = 0; i < count; i++) {
        const float single = type == US_FLOAT ? (float)elements[i].real : 0;
        const void *source = type == US_FLOAT                       ? (const void *)&single
                             : type > US_DOUBLE && type < US_STRING ? elements[i].data
                                                                    : &elements[i].integer;
        memcpy(bytes + i * size, source, size);
    }
    return (UsValue){.type = (uint8_t)type, .is_array = true, .count = count, .data = bytes};
}

UsValue us_value_element(UsValue array, uint32_t index) {
    UsValue element = {.type = array.type};
    const uint32_t size = nominal_size[array.type];
    const uint8_t *bytes = (const uint8_t *)array.data + (size_t)index * size;
    if (is_text(array)) {
        element.text = ((const char *const *)array.data)[index];
    } else if (!us_value_is_inline(element)) {
        element.data = bytes;
    } else if (array.type == US_FLOAT) {
        float number;
        memcpy(&number, bytes, sizeof number);
        element.real = number;
    } else {
        memcpy(&element.integer, bytes, size);
    }
    if (array.type == US_INT8 || array.type == US_INT16 || array.type == US_INT32) {
        const int64_t sign = INT64_C(1) << (8 * size - 1);
        element.integer = (element.integer ^ sign) - sign;
    }
    return element;
}

// Kept apart, so that comparing two numbers needs no stack frame.
__attribute__((noinline)) static bool have_equal_data(UsValue a, UsValue b) {
    if (a.data == b.data || a.data == NULL || b.data == NULL) {
        return a.data == b.data;
    }
    if (!is_text(a)) {
        return memcmp(a.data, b.data, packed_size(a)) == 0;
    }
    for (uint32_t i = 0; i < a.count; i++) {
        if (!us_value_equal(us_value_element(a, i), us_value_element(b, i))) {
            return false;
        }
    }
    return a.is_array || us_same(a.text, b.text);
}

bool us_value_equal(UsValue a, UsValue b) {
    return a.type == b.type && a.is_array == b.is_array && a.count == b.count &&
           (us_value_is_inline(a) ? a.integer == b.integer : have_equal_data(a, b));
}

uint64_t us_value_hash(UsValue value) {
    if (us_value_is_inline(value)) {
        return (uint64_t)value.integer;
    }
    if (value.data == NULL) {
        return 0;
    }
    if (!is_text(value)) {
        return us_hash_bytes(value.data, packed_size(value));
    }
    uint64_t hash = value.is_array ? 1 : us_hash_bytes(value.text, strlen(value.text));
    for (uint32_t i = 0; i < value.count; i++) {
        hash = us_mix(hash) + us_value_hash(us_value_element(value, i));
    }
    return hash;
}

static uint64_t utf16_size(const char *text) {
    uint64_t units = 0;
    for (const uint8_t *c = (const uint8_t *)text; *c != 0; c++) {
        units += (*c & 0xc0U) != 0x80U ? (*c >= 0xf0U ? 2U : 1U) : 0U;
    }
    return 2 * units;
}

static uint64_t size_of_text(UsValue value, bool as_argument) {
    if (!value.is_array && value.text != NULL) {
        return as_argument ? strlen(value.text) : utf16_size(value.text);
    }
    uint64_t size = 0;
    for (uint32_t i = 0; i < value.count; i++) {
        size += size_of_text(us_value_element(value, i), as_argument) + (as_argument ? 4 : 0);
    }
    return size;
}

uint64_t us_value_field_size(UsValue value) {
    return is_text(value) ? size_of_text(value, false) : packed_size(value);
}

uint64_t us_value_argument_size(UsValue value) {
    return is_text(value) ? size_of_text(value, true) : packed_size(value);
}

static void add_components(UsText *text, UsValue value) {
    const uint32_t count = value.type == US_COLOR32 ? 4U : nominal_size[value.type] / 4U;
    for (uint32_t i = 0; i < count; i++) {
        us_text_add(text, i == 0 ? "(" : ", ");
        us_text_add_float(text, value.type == US_COLOR32 ? (float)(value.integer >> (8 * i) & 0xff)
                                                         : ((const float *)value.data)[i]);
    }
    us_text_add_char(text, ')');
}

static void add_elements(UsText *text, UsValue array, uint32_t elements_max) {
    us_text_add_char(text, '[');
    for (uint32_t i = 0; i < array.count; i++) {
        us_text_add(text, i == 0 ? "" : ", ");
        if (i == elements_max) {
            us_text_format(text, "... %" PRIu32 " in all", array.count);
            break;
        }
        us_text_add_value(text, us_value_element(array, i), 0);
    }
    us_text_add_char(text, ']');
}

void us_text_add_value(UsText *text, UsValue value, uint32_t elements_max) {
    if (value.type == US_NOTHING || (!us_value_is_inline(value) && value.data == NULL)) {
        us_text_add(text, "null");
    } else if (value.is_array) {
        add_elements(text, value, elements_max);
    } else if (is_text(value)) {
        us_text_add_quoted(text, value.text);
    } else if (value.type == US_BOOL) {
        us_text_add(text, value.integer != 0 ? "true" : "false");
    } else if (value.type == US_FLOAT) {
        us_text_add_float(text, (float)value.real);
    } else if (value.type == US_DOUBLE) {
        us_text_add_double(text, value.real);
    } else if (value.type == US_UINT64) {
        us_text_format(text, "%" PRIu64, (uint64_t)value.integer);
    } else if (value.type < US_COLOR32) {
        us_text_format(text, "%" PRId64, value.integer);
    } else {
        add_components(text, value);
    }
}
