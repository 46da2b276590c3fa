// Saved values that cannot be read.
#include "model/udon/link/convert.h"

#include <criterion/criterion.h>

static UdonValue nth_gradient(uint64_t origin, uint32_t nth) {
    static const UdonType gradient = {.kind = UDON_NAMED, .name = "UnityEngineGradient"};
    static const UnityProperty saved = {.kind = UNITY_PROPERTY_MAP, .key = "colours"};
    Converter converter = {.origin = origin};
    UdonValue value = udon_null();
    for (uint32_t i = 0; i <= nth; i++) {
        value = convert_saved(&converter, &gradient, &saved);
    }
    return value;
}

Test(opaque, each_saved_field_has_an_identity_of_its_own, .timeout = 60) {
    cr_assert_eq(udon_kind(nth_gradient(1, 0)), UDON_OPAQUE);
    cr_expect(udon_identical(nth_gradient(1, 0), nth_gradient(1, 0)));
    cr_expect_not(udon_identical(nth_gradient(1, 0), nth_gradient(1, 1)));
    cr_expect_not(udon_identical(nth_gradient(1, 1), nth_gradient(2, 0)));
    cr_expect_not(udon_identical(nth_gradient(1, 0), nth_gradient(2, 0)));
}
