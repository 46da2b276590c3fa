// The interpreter, signatures and heaps, with a small family of externs of the test's own.
#include "model/udon/vm/extern.h"

#include <criterion/criterion.h>

enum {
    NOP,
    PUSH,
    POP,
    JUMP_IF_FALSE = 4,
    JUMP,
    EXTERN,
    ANNOTATION,
    JUMP_INDIRECT,
    COPY,
    END = 255 // As an address.
};

// The heap's slots.
enum {
    X,
    ONE,
    FIVE,
    TRUTH,
    ADDRESS,
    TEXT,
    ADD,
    LESS,
    NEST,
    THROW,
    GROW,
    MISSING,
    SLOT_COUNT
};

static UsArena arena;
static UdonTypes types;
static UdonLinker linker;
static UdonMachine machine;
static UdonCode code;
static UdonValue heap[SLOT_COUNT];
static UdonMark marks[SLOT_COUNT];
static UsError error;

static UdonValue add(UdonCall *call) {
    return udon_int(call->args[0].integer + call->args[1].integer);
}

static UdonValue less(UdonCall *call) {
    return udon_bool(call->args[0].integer < call->args[1].integer);
}

static UdonValue nest(UdonCall *call) {
    udon_run(call->machine, &code, (UdonHeap){heap, marks}, (uint32_t)heap[ADDRESS].integer, NULL);
    return udon_null();
}

static UdonValue fail(UdonCall *call) {
    udon_throw(call, "TestException", "number %d", 7);
}

static UdonValue grow(UdonCall *call) {
    return udon_new_array(call, udon_builtin[UDON_BYTE].array, INT32_MAX);
}

static bool is_any(const UdonExtern *external) {
    return external->owner != NULL;
}

static bool family(UdonExtern *external) {
    static const UdonRow rows[] = {{"Add", "ii", .run = add},
                                   {"Less", "ii", .run = less},
                                   {"Nest", "", .run = nest},
                                   {"Throw", "|.*", .run = fail},
                                   {"Grow", "", .run = grow}};
    static const UdonTable tables[] = {{UDON_ROWS(rows), .covers = is_any}, {0}};
    return udon_bind_tables(external, tables);
}

static void set_up(void) {
    static const char *const texts[] = {"text",
                                        "Test.__Add__SystemInt32_SystemInt32__SystemInt32",
                                        "Test.__Less__SystemInt32_SystemInt32__SystemBoolean",
                                        "Test.__Nest__SystemVoid",
                                        "Test.__Throw__SystemVoid",
                                        "Test.__Grow__SystemVoid",
                                        "Test.__Add__SystemString_SystemInt32__SystemInt32"};
    types = (UdonTypes){.arena = &arena};
    linker = (UdonLinker){.types = &types, .family = family};
    machine = (UdonMachine){
        .arena = &arena, .linker = &linker, .steps_max = 100000, .bytes_max = 1 << 24};
    heap[X] = udon_int(0);
    heap[ONE] = udon_int(1);
    heap[FIVE] = udon_int(5);
    for (uint32_t i = 0; i < US_COUNT(texts); i++) {
        heap[TEXT + i] = udon_from_utf8(&arena, texts[i]);
    }
}

static void tear_down(void) {
    us_arena_free(&arena);
}

TestSuite(vm, .init = set_up, .fini = tear_down, .timeout = 60);

static bool decode(const uint8_t *bytes, size_t count) {
    uint32_t *words = US_NEW(&arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        words[i] = bytes[i] == END ? 0xfffffffc : bytes[i];
    }
    UdonBytecode bytecode;
    const bool is_read =
        udon_read_bytecode(&arena, words, (uint32_t)count, SLOT_COUNT, &bytecode, &error);
    if (is_read) {
        code = udon_link(&linker, &bytecode, (UdonSlots){heap, NULL, SLOT_COUNT});
    }
    return is_read;
}

static UdonOutcome run(const uint8_t *words, size_t count) {
    cr_assert(decode(words, count), "%s", error.message);
    return udon_run(&machine, &code, (UdonHeap){heap, marks}, 0, NULL);
}

#define WORDS(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define INCREMENT PUSH, X, PUSH, ONE, PUSH, X, EXTERN, ADD

Test(vm, a_loop_counts_to_five_in_the_steps_of_its_instructions) {
    const UdonOutcome outcome = run(WORDS(PUSH, X, PUSH, FIVE, PUSH, TRUTH, EXTERN, LESS, PUSH,
                                          TRUTH, JUMP_IF_FALSE, END, INCREMENT, JUMP, 0));
    cr_expect_eq(outcome.status, UDON_FINISHED);
    cr_expect_eq(heap[X].integer, 5);
    cr_expect_eq(udon_steps_taken(&machine), 5 * 11 + 6);
}

Test(vm, a_jump_among_pushes_uses_the_stack) {
    heap[ADDRESS] = udon_integer(UDON_UINT32, 40);
    run(WORDS(PUSH, FIVE, PUSH, TEXT, POP, NOP, JUMP_INDIRECT, ADDRESS, INCREMENT, PUSH, X,
              ANNOTATION, 99, PUSH, TRUTH, COPY));
    cr_expect_eq(heap[TRUTH].integer, 6);
}

Test(vm, a_nested_exception_ends_only_its_own_run) {
    heap[ADDRESS] = udon_integer(UDON_UINT32, 32);
    const UdonOutcome outcome = run(WORDS(PUSH, X, EXTERN, NEST, PUSH, TRUTH, JUMP, 80, INCREMENT,
                                          PUSH, TEXT, EXTERN, THROW, COPY));
    cr_expect_eq(outcome.status, UDON_FINISHED);
    cr_expect_eq(heap[TRUTH].integer, 1);
}

Test(vm, an_exception_names_its_extern) {
    const UdonOutcome outcome = run(WORDS(NOP, EXTERN, THROW, INCREMENT));
    cr_assert_eq(outcome.status, UDON_THREW);
    cr_expect_str_eq(outcome.external->signature, "Test.__Throw__SystemVoid");
    cr_expect_str_eq(outcome.exception, "TestException");
    cr_expect_str_eq(outcome.message, "number 7");
    cr_expect_eq(outcome.address, 4);
    cr_expect_eq(heap[X].integer, 0);
}

Test(vm, each_budget_has_its_own_outcome) {
    cr_expect_eq(run(WORDS(JUMP, 0)).status, UDON_OUT_OF_STEPS);
    cr_expect_eq(run(WORDS(EXTERN, NEST)).status, UDON_TOO_DEEP);
    cr_expect_eq(run(WORDS(EXTERN, GROW)).status, UDON_OUT_OF_MEMORY);
    cr_expect_eq(run(WORDS(INCREMENT)).status, UDON_FINISHED);
}

Test(vm, code_that_breaks_the_machines_rules_is_damaged) {
    cr_expect_eq(run(WORDS(PUSH, X, COPY)).status, UDON_DAMAGED);
    cr_expect_eq(run(WORDS(EXTERN, MISSING)).status, UDON_DAMAGED);
    cr_expect_eq(run(WORDS(EXTERN, TEXT)).status, UDON_DAMAGED);
    cr_expect_eq(run(WORDS(PUSH, TEXT, JUMP_IF_FALSE, 0)).status, UDON_DAMAGED);
    heap[ADDRESS] = udon_integer(UDON_UINT32, 4);
    cr_expect_eq(run(WORDS(JUMP_INDIRECT, ADDRESS)).status, UDON_DAMAGED);
}

Test(vm, broken_code_is_refused) {
    cr_expect_not(decode(WORDS(NOP, PUSH, SLOT_COUNT)));
    cr_expect_str_eq(error.message, "the instruction at 0x4 uses heap slot 12 of only 12");
    cr_expect_not(decode(WORDS(3)));
    cr_expect_not(decode(WORDS(PUSH)));
    cr_expect_not(decode(WORDS(JUMP, 4)));
}

#define ASK_UNKNOWN PUSH, TEXT, PUSH, ONE, PUSH, X, EXTERN, MISSING

Test(vm, an_unknown_extern_gives_a_marked_stand_in_of_each_kind) {
    static const int64_t answers[] = {0, 1, 0, 64};
    for (machine.answers = 0; machine.answers < US_COUNT(answers); machine.answers++) {
        cr_expect_eq(run(WORDS(ASK_UNKNOWN, INCREMENT)).status, UDON_FINISHED);
        cr_expect_eq(heap[X].integer, answers[machine.answers] + 1);
        cr_expect_str_eq(udon_cause_row(&linker, udon_data_cause(marks[X]))->name, "Test.Add");
    }
    run(WORDS(PUSH, ONE, PUSH, X, COPY));
    cr_expect_eq(marks[X], 0);
}

// What an extern leaves on the stack is the next COPY's source.
Test(vm, a_push_too_many_is_an_instance_unless_it_is_a_return_address) {
    cr_expect_eq(run(WORDS(PUSH, FIVE, ASK_UNKNOWN, PUSH, TRUTH, COPY)).status, UDON_DAMAGED);
    heap[ADDRESS] = udon_integer(UDON_UINT32, 1000);
    cr_expect_eq(run(WORDS(PUSH, ADDRESS, ASK_UNKNOWN, PUSH, TRUTH, COPY)).status, UDON_FINISHED);
    cr_expect_eq(heap[TRUTH].integer, 1000);
}

static void mark_truth(bool truth) {
    heap[TRUTH] = udon_bool(truth);
    marks[TRUTH] = udon_data_mark(udon_add_cause(&linker, (UdonCauseRow){.name = "a test"}));
}

// if (truth) x = one; then five = five.
Test(vm, a_marked_branch_marks_what_either_arm_writes_until_they_rejoin) {
    for (int taken = 0; taken < 2; taken++) {
        marks[X] = 0;
        mark_truth(taken);
        run(WORDS(PUSH, TRUTH, JUMP_IF_FALSE, 36, PUSH, ONE, PUSH, X, COPY, PUSH, FIVE, PUSH, FIVE,
                  COPY));
        cr_expect_eq(heap[X].integer, taken);
        cr_expect_eq(marks[X], udon_control_mark(udon_data_cause(marks[TRUTH])));
        cr_expect_eq(marks[FIVE] | marks[ONE], 0);
    }
}

// if (truth) Callee(); five = five. The callee writes x, and returns through TEXT.
Test(vm, the_arms_include_the_methods_that_they_call) {
    heap[ADDRESS] = udon_integer(UDON_UINT32, 32);
    heap[TEXT] = udon_integer(UDON_UINT32, 1000);
    for (int taken = 0; taken < 2; taken++) {
        marks[X] = 0;
        mark_truth(taken);
        const UdonOutcome outcome = run(WORDS(
            PUSH, TRUTH, JUMP_IF_FALSE, 32, PUSH, ADDRESS, JUMP, 60, PUSH, FIVE, PUSH, FIVE, COPY,
            JUMP, END, PUSH, ONE, PUSH, X, COPY, PUSH, TEXT, COPY, JUMP_INDIRECT, TEXT));
        cr_expect_eq(outcome.status, UDON_FINISHED);
        cr_expect_eq(heap[X].integer, taken);
        cr_expect_neq(udon_control_cause(marks[X]), 0);
        cr_expect_eq(marks[FIVE], 0);
    }
}

// The callee is `if (truth) return; x = one;`. Its caller then writes five.
Test(vm, arms_that_return_early_rejoin_in_the_caller) {
    heap[ADDRESS] = udon_integer(UDON_UINT32, 16);
    heap[TEXT] = udon_integer(UDON_UINT32, 1000);
    mark_truth(true);
    run(WORDS(PUSH, ADDRESS, JUMP, 44, PUSH, FIVE, PUSH, FIVE, COPY, JUMP, END, PUSH, TRUTH,
              JUMP_IF_FALSE, 80, PUSH, TEXT, COPY, JUMP_INDIRECT, TEXT, PUSH, ONE, PUSH, X, COPY,
              PUSH, TEXT, COPY, JUMP_INDIRECT, TEXT));
    cr_expect_eq(heap[X].integer, 0);
    cr_expect_neq(udon_control_cause(marks[X]), 0);
    cr_expect_eq(marks[FIVE], 0);
}

Test(vm, a_loop_on_a_stand_in_is_given_up_early_and_doubted) {
    machine.steps_max = 100000000;
    mark_truth(true);
    const UdonOutcome outcome = run(WORDS(PUSH, TRUTH, JUMP_IF_FALSE, END, JUMP, 0));
    cr_expect_eq(outcome.status, UDON_OUT_OF_STEPS);
    cr_expect_eq(outcome.doubt, udon_data_cause(marks[TRUTH]));
    cr_expect_lt(machine.slices_under_control, 20);
}

Test(vm, signatures_are_taken_apart) {
    const UdonExtern *external =
        udon_resolve(&linker, "TMProTMP_Text.__Throw__VRCSDKBaseVRC_Pickup_SystemInt32Ref__TArray");
    cr_assert_eq(external->input_count, 4);
    cr_expect_eq(external->inputs[0].type, udon_type(&types, "TMPro.TMP_Text"));
    cr_expect_str_eq(external->inputs[1].type->name, "VRCSDKBaseVRC_Pickup");
    cr_expect(external->inputs[2].by_reference);
    cr_expect_eq(external->inputs[3].type->kind, UDON_TYPE);
    cr_expect_eq(udon_resolve(&linker, "A.__set_x__SystemSingle")->parameter_count, 1);
    cr_expect_eq(udon_resolve(&linker, "A.__ctor____A")->parameter_count, 0);
    cr_expect_null(udon_resolve(&linker, "nonsense")->owner);
    cr_expect_eq(udon_type(&types, "A.B+C[][]")->element, udon_type(&types, "ABC")->array);
}

Test(vm, a_heap_gets_its_own_objects_with_their_aliasing) {
    const UdonValue array = udon_array(&arena, udon_builtin[UDON_OBJECT].array, 2);
    const DataToken list = data_new_list(&arena);
    data_list_add(&arena, list.list, udon_to_token(&arena, array));
    udon_array_set(array, 0, udon_token(list));
    const UdonValue values[] = {array, heap[TEXT], array};
    const UdonImage image = udon_image(&arena, values, US_COUNT(values));
    const UdonValue *copy = udon_heap(&(UdonCloner){.arena = &arena}, &image).values;
    cr_expect_not(udon_identical(copy[0], array));
    cr_expect(udon_identical(copy[0], copy[2]));
    cr_expect(udon_identical(copy[1], heap[TEXT]));
    const DataList *copied = udon_array_get(copy[0], 0).token.list;
    cr_expect_neq(copied, list.list);
    cr_expect(udon_identical(udon_from_token(&arena, copied->items[0]), copy[0]));
}

Test(vm, any_string_survives_utf8) {
    static const uint16_t chars[] = {'a', 0, 0xe9, 0xd800, 0x20ac, 0xd83d, 0xde00, 0xdc00};
    const UdonValue string = udon_string(chars, US_COUNT(chars));
    cr_expect(udon_same_string(udon_from_utf8(&arena, udon_to_utf8(&arena, string)).string,
                               string.string));
}
