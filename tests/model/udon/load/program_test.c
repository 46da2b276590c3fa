// Compiled programs: what they decode to, and how damaged ones are refused.
#include "model/udon/load/format/encoding.h"
#include "tests/model/udon/load/fixture.h"
#include "tests/tools/assembler.h"

#include <string.h>
#include <time.h>
#include <utime.h>

TestSuite(program, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

static const char sample[] = "count: %System.Int32, -7\n"
                             "speed: %System.Single, 0.25\n"
                             "greeting: %System.String, \"h\xc3\xa9 \xf0\x9f\x98\x80\"\n"
                             "scores: %System.Int16[], 1, -2, 3\n"
                             "place: %UnityEngine.Vector3, 1, 2, 3\n"
                             "self: %UnityEngine.Transform, this\n"
                             "back: %System.UInt32, @done\n"
                             ".export count\n.sync speed, smooth\n.update_order -3\n"
                             ".export _start\n_start:\n"
                             "EXTERN, \"A.__b__SystemVoid\", count\n"
                             "EXTERN, \"A.__b__SystemVoid\"\n"
                             ".export done\n.callable done, 9, place, count\ndone:\n"
                             "JUMP, 0xFFFFFFFC\n";

static const UdonOdin *value_of(const UdonProgram *program, const char *name) {
    return program->slots.items[udon_program_symbol(program, name)->address].value;
}

static UsText sample_stream(void) {
    Assembled assembled;
    cr_assert(assemble(&arena, sample, &assembled, &error), "%s", error.message);
    return assembled.program.stream;
}

static const UdonProgram *load_asset(const char *field, const char *value) {
    add_behaviour("Door", "");
    add_yaml(world_compiled_path(&arena, "Door"),
             us_format(&arena, "--- !u!114 &1\nMonoBehaviour:\n  %s: %s\n", field, value));
    return load_program("Door");
}

static void expect_refused(const UdonProgram *program, const char *cause) {
    cr_expect_eq(program->status, UDON_PROGRAM_UNREADABLE);
    expect_words(program->problem, program->path);
    expect_words(program->problem, cause);
    expect_words(program->problem, "recompile");
}

Test(program, holds_its_tables_and_code) {
    add_behaviour("Door", sample);
    const UdonProgram *program = load_program("Door");
    cr_assert_eq(program->status, UDON_PROGRAM_LOADED, "%s", program->problem);
    cr_expect_str_eq(program->name, "Door");
    const uint32_t code[] = {1, 0, 6, 7, 6, 8, 5, 0xfffffffc};
    cr_assert_eq(program->code.count, US_COUNT(code));
    cr_expect_arr_eq(program->code.words, code, sizeof code);
    cr_expect_eq(program->externs.count, 1);
    cr_expect_eq(program->update_order, -3);
    cr_expect(udon_program_symbol(program, "count")->is_exported);
    cr_expect_not(udon_program_symbol(program, "speed")->is_exported);
    cr_expect_str_eq(program->synced.items[0].symbol->name, "speed");
    cr_expect_eq(program->synced.items[0].interpolation, UDON_PROGRAM_INTERPOLATION_SMOOTH);
    const UdonProgramCallable *callable = &program->callables.items[0];
    cr_expect_eq(callable->entry->address, 24);
    cr_expect_eq(callable->events_per_second_max, 9);
    cr_expect_str_eq(callable->parameters.items[0]->type, "UnityEngine.Vector3");
}

Test(program, holds_its_constants_in_the_older_encoding_too) {
    const UsText stream = sample_stream();
    const UdonProgram *program = load_asset("serializedProgramBytesString",
                                            world_base64(&arena, stream.chars, stream.length));
    cr_assert_eq(program->status, UDON_PROGRAM_LOADED, "%s", program->problem);
    cr_expect_eq(value_of(program, "count")->integer, -7);
    cr_expect_eq(value_of(program, "speed")->real, 0.25);
    cr_expect_eq(value_of(program, "back")->integer, 24);
    cr_expect_str_eq(value_of(program, "greeting")->text, "h\xc3\xa9 \xf0\x9f\x98\x80");
    cr_expect_eq(value_of(program, "greeting")->length, 5);
    cr_expect_str_eq(value_of(program, "scores")->type, "System.Int16[]");
    cr_expect_eq(unity_signed_at(value_of(program, "scores")->bytes + 2, 2), -2);
    cr_expect_eq(value_of(program, "place")->entries[2].value->real, 3);
    cr_expect_str_eq(value_of(program, "self")->type, UDON_ODIN_THIS);
    cr_expect_str_eq(value_of(program, "self")->entries[0].value->text, "UnityEngine.Transform");
}

Test(program, udonsharp_gives_the_name_and_a_newer_script_is_not_stale) {
    add_behaviour("Door", "__refl_typename: %System.String, \"My.World.Gate\"");
    add_yaml("Assets/Programs/Door.asset",
             "--- !u!114 &1\nMonoBehaviour:\n  behaviourSyncMode: 3\n"
             "  sourceCsScript: {fileID: 11500000, guid: ${Assets/Gate.cs}, type: 3}\n");
    world_add_file(&world, "Assets/Gate.cs", "class Gate {}");
    world_add_scene(&world, "Assets/Main.unity", "");
    const UdonProgram *program = load_program("Door");
    cr_expect_str_eq(program->name, "Gate");
    cr_expect_eq(program->source_sync, UDON_SOURCE_SYNC_CONTINUOUS);

    const time_t compiled_s = (time_t)us_file_info(program->path).modified_s;
    cr_assert_eq(utime(program->source_path, &(struct utimbuf){0, compiled_s + 600}), 0);
    const UdonScene *scene = load_scene("Assets/Main.unity");
    cr_expect_eq(scene->problems.count, 0, "a checkout sets the files' times at random");
    cr_expect_eq(scene->behaviours.items[0].sync, UDON_SCENE_SYNC_CONTINUOUS);
}

Test(program, addresses_out_of_range_are_refused) {
    static const char *const cases[][2] = {
        {"JUMP, 400", "goes to 0x190"},
        {"JUMP_IF_FALSE, 4", "goes to 0x4"},
        {"JUMP, 1", "goes to 0x1"},
        {"PUSH, 0", "heap slot 0 of only 0"},
        {"x: %System.Int32, 0\nJUMP_INDIRECT, 1", "heap slot 1 of only 1"},
        {"x: %System.Int32, 0\nEXTERN, x", "names no function"},
    };
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        add_behaviour("Door", cases[i][0]);
        expect_refused(load_program("Door"), cases[i][1]);
    }
}

Test(program, an_unknown_opcode_is_refused) {
    static const char first_words[] = {0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 6};
    const UsText stream = sample_stream();
    char *code = stream.chars;
    while (memcmp(code, first_words, sizeof first_words) != 0) {
        code++;
    }
    code[3] = 3;
    expect_refused(load_asset("serializedProgramCompressedBytes",
                              world_gzip_hex(&arena, stream.chars, stream.length)),
                   "unknown opcode 3");
}

Test(program, damaged_assets_are_refused) {
    static const char field[] = "serializedProgramCompressedBytes";
    const UsText stream = sample_stream();
    char *hex = us_copy_string(&arena, world_gzip_hex(&arena, stream.chars, stream.length));
    expect_refused(load_asset(field, us_copy_chars(&arena, hex, 200)), "cut short");
    expect_refused(load_asset(field, us_copy_chars(&arena, hex, 201)), "cut short");
    expect_refused(load_asset(field, world_gzip_hex(&arena, stream.chars, 900)), "cut short");
    expect_refused(load_asset("serializedProgramBytesString", "not*base64"), "base64");
    expect_refused(load_asset("m_Name", "Door"), "not a compiled program");
    hex[100] = hex[100] == '0' ? '1' : '0';
    expect_refused(load_asset(field, hex), "damaged");
}

Test(program, a_gzip_bomb_is_refused_unopened_whatever_size_it_claims) {
    static const char field[] = "serializedProgramCompressedBytes";
    const size_t size = 33 << 20;
    UsArena zeros = {0};
    char *hex = us_copy_string(&arena, world_gzip_hex(&zeros, us_alloc(&zeros, size), size));
    us_arena_free(&zeros);
    expect_refused(load_asset(field, hex), "more than 32 MB");
    snprintf(hex + strlen(hex) - 8, 9, "00100000");
    expect_refused(load_asset(field, hex), "damaged");
    cr_expect_lt(arena.bytes_handed, 4 << 20);
}

Test(program, empty_assets_and_lfs_pointers_say_what_to_do) {
    const UdonProgram *empty = load_asset("serializedProgramBytesString", "");
    cr_expect_eq(empty->status, UDON_PROGRAM_NOT_COMPILED);
    expect_words(empty->problem, "Door has never been compiled; open the project in Unity");
    world_add_file(&world, world_compiled_path(&arena, "Door"),
                   "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    expect_words(load_program("Door")->problem, "git lfs pull");
}

Test(program, no_prefix_of_a_stream_is_accepted) {
    const UsText stream = sample_stream();
    for (size_t size = 0; size < stream.length; size += 37) {
        UsArena scratch = {0};
        const uint8_t *prefix = us_copy(&scratch, stream.chars, size);
        cr_assert_null(udon_odin_parse(&scratch, prefix, size, &error));
        us_arena_free(&scratch);
    }
}

Test(program, odin_nodes_may_be_cyclic_but_not_endlessly_deep) {
    static const uint8_t cycle[] = {0x02, 0x2e, 7, 0, 0, 0, 0x0a, 7, 0, 0, 0, 0x05};
    const UdonOdin *root = udon_odin_parse(&arena, cycle, sizeof cycle, &error);
    cr_assert_not_null(root);
    cr_expect_eq(root->entries[0].value, root);

    OdinWriter writer = {.stream.arena = &arena};
    for (uint32_t i = 0; i < 100000; i++) {
        odin_open_struct(&writer, NULL, "System.Object");
    }
    const uint8_t *deep = (const uint8_t *)writer.stream.chars;
    cr_expect_null(udon_odin_parse(&arena, deep, writer.stream.length, &error));
    expect_words(error.message, "nested more than 128 deep");
}
