// Odin's data in a proxy. tests/worlds/inspector has the values that programs get from it.
#include "model/udon/load/odin_nodes.h"
#include "tests/model/udon/load/fixture.h"

TestSuite(odin_nodes, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

static const UdonOdin *fields_of(const char *data) {
    add_yaml("Assets/Main.unity",
             us_format(&arena, OBJECT(1, 2, "Box", 0, "") SCRIPT(3, 1, "0b") "  data: %s\n", data));
    const UnityProperty *proxy = load_scene("Assets/Main.unity")->components.items[1].properties;
    return udon_odin_proxy_fields(&arena, unity_get(proxy, "data"));
}

Test(odin_nodes, bytes_are_a_run_of_named_values) {
    const UdonOdin *fields = fields_of("{SerializedBytes: 1701010000006e0007000000}");
    cr_expect_eq(udon_odin_field(fields, "n")->integer, 7);
}

Test(odin_nodes, an_array_of_bytes_is_hex) {
    const UdonOdin *array = udon_odin_field(
        fields_of("{SerializationNodes: [{Name: b, Entry: 7, Data: '0|System.Byte[], mscorlib'},"
                  " {Entry: 14, Data: 01ff}, {Entry: 8}]}"),
        "b");
    cr_assert_eq(array->length, 2);
    cr_expect_eq(array->bytes[1], 255);
}

Test(odin_nodes, damaged_data_is_refused) {
    cr_expect_null(fields_of("{SerializedBytes: 1701010000006e0007}"));
    cr_expect_null(fields_of("{SerializationNodes: [{Name: a, Entry: 7}]}"));
    cr_expect_null(fields_of("{SerializationNodes: [{Entry: 8}]}"));
    UsText deep = {.arena = &arena};
    for (uint32_t i = 0; i < 400; i++) {
        us_text_add(&deep, i < 200 ? "{Entry: 7}, " : "{Entry: 8}, ");
    }
    cr_expect_null(fields_of(us_format(&arena, "{SerializationNodes: [%s]}", deep.chars)));
}
