// Fuzzes the VM and the pure externs. An input makes a series of calls on one heap, with extreme
// and ill-typed operands and sometimes a made-up signature, and then runs random code on that heap.
// Some slots are marked, so that stand-ins, arms and stepping over are met too. The signatures are
// those of the externs' tests.
#include "model/udon/externs/externs.h"
#include "model/udon/vm/heap.h"

#include <udonsim/file.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    SLOT_COUNT = 32,
    SIGNATURE_SLOT = SLOT_COUNT - 1,
    CALLS_MAX = 8,
    WORDS_MAX = 64
};

typedef struct Input {
    const uint8_t *bytes;
    size_t left;
} Input;

static UsArena lasting;
static UsArena arena;
static US_LIST(const char *) signatures;

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    static const char *const tables[] = {SOURCE_DIR "/tests/model/udon/externs/mono.tsv",
                                         SOURCE_DIR "/tests/model/udon/externs/sdk.tsv",
                                         SOURCE_DIR "/tests/model/udon/externs/unity.tsv"};
    for (uint32_t i = 0; i < US_COUNT(tables); i++) {
        size_t size;
        UsError error;
        const char *row = us_read_file(&lasting, tables[i], 1 << 24, &size, &error);
        if (row == NULL) {
            fprintf(stderr, "%s\n", error.message);
            exit(2);
        }
        while ((row = strchr(row, '\n')) != NULL && *++row != '\0') {
            US_PUSH(&lasting, signatures, us_copy_chars(&lasting, row, strcspn(row, "\t\n")));
        }
    }
    return 0;
}

static uint64_t take(Input *input, size_t count) {
    uint64_t bits = 0;
    for (; count > 0 && input->left > 0; count--, input->left--) {
        bits = bits << 8 | *input->bytes++;
    }
    return bits;
}

static int64_t take_integer(Input *input) {
    static const int64_t edges[] = {INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX, -1, 100000};
    const uint64_t choice = take(input, 1);
    return choice < 160   ? (int64_t)(choice % 10)
           : choice < 200 ? edges[choice % US_COUNT(edges)]
                          : (int64_t)take(input, 8);
}

static UdonValue take_value(Input *input, const UdonType *type, uint32_t depth) {
    if (type->kind == UDON_OBJECT || type->kind == UDON_ANY_ARRAY) {
        const UdonType *any = &udon_builtin[take(input, 1) % UDON_HANDLE];
        type = type->kind == UDON_ANY_ARRAY ? any->array : any;
    }
    const UdonKind kind = type->kind;
    if (kind == UDON_ARRAY) {
        const UdonValue array = udon_array(&arena, type, (int64_t)take(input, 1) % 20);
        for (int64_t i = 0; depth < 2 && i < array.array.length; i++) {
            udon_array_set(array, i, take_value(input, type->element, depth + 1));
        }
        return array;
    }
    if (kind == UDON_TOKEN) {
        return udon_token(udon_to_token(
            &arena,
            depth < 2 ? take_value(input, &udon_builtin[UDON_OBJECT], depth + 1) : udon_null()));
    }
    UdonValue value = {.type = type};
    switch (udon_is_integer(kind) ? UDON_BOOLEAN : kind) {
    case UDON_BOOLEAN: return udon_integer(kind, take_integer(input));
    case UDON_NAMED: return udon_enum(type, take_integer(input));
    case UDON_LIST: return udon_from_token(&arena, data_new_list(&arena));
    case UDON_DICT: return udon_from_token(&arena, data_new_dict(&arena));
    case UDON_BUILDER: return udon_pointer(kind, US_NEW(&arena, UdonBuilder, 1));
    case UDON_TYPE: return udon_pointer(kind, &udon_builtin[take(input, 1) % UDON_BUILTIN_COUNT]);
    case UDON_STRING: {
        char text[24] = {0};
        for (uint64_t i = 0, length = take(input, 1) % sizeof text; i < length; i++) {
            text[i] = (char)take(input, 1);
        }
        return udon_from_utf8(&arena, text);
    }
    default:
        for (uint32_t i = 0; i < type->packed_size; i++) {
            value.bytes[i] = (uint8_t)take(input, 1);
        }
        return type->packed_size > 0 ? value : udon_null();
    }
}

// Now and then one signature's owner, or its method too, with the rest of another.
static const char *take_signature(Input *input) {
    const char *first = signatures.items[take(input, 2) % signatures.count];
    const uint64_t choice = take(input, 1);
    if (choice < 200) {
        return first;
    }
    const char *second = signatures.items[take(input, 2) % signatures.count];
    const char *cuts[] = {strstr(first, "__"), strstr(second, "__")};
    for (uint32_t i = 0; i < 2 && cuts[i] != NULL && choice % 2 == 0; i++) {
        cuts[i] = strstr(cuts[i] + 2, "__");
    }
    return cuts[0] == NULL || cuts[1] == NULL
               ? first
               : us_format(&arena, "%.*s%s", (int)(cuts[0] - first), first, cuts[1]);
}

static void run(UdonLinker *linker, UdonHeap heap, const uint8_t *bytes, uint32_t count) {
    uint32_t *words = US_NEW(&arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        words[i] = bytes[i];
    }
    UdonMachine machine = {.arena = &arena,
                           .linker = linker,
                           .answers = count % (UDON_ANSWER_MANY + 1),
                           .steps_max = 20000,
                           .bytes_max = 1 << 22};
    UdonBytecode bytecode;
    UsError error;
    if (udon_read_bytecode(&arena, words, count, SLOT_COUNT, &bytecode, &error)) {
        const UdonCode code =
            udon_link(linker, &bytecode, (UdonSlots){heap.values, NULL, SLOT_COUNT});
        udon_run(&machine, &code, heap, 0, NULL);
    }
}

static void call_one(Input *input, UdonLinker *linker, UdonHeap heap) {
    const UdonExtern *external = udon_resolve(linker, take_signature(input));
    heap.values[SIGNATURE_SLOT] = udon_from_utf8(&arena, external->signature);
    uint8_t words[WORDS_MAX];
    uint32_t count = 0;
    for (uint32_t i = 0; i < external->input_count + (external->result != NULL); i++) {
        const uint64_t choice = take(input, 1);
        words[count++] = UDON_PUSH;
        words[count++] = (uint8_t)((choice + i) % SIGNATURE_SLOT);
        if (choice < 200 && i < external->input_count) {
            heap.values[words[count - 1]] = take_value(input, external->inputs[i].type, 0);
            heap.marks[words[count - 1]] = choice % 16 == 0 ? udon_data_mark(external->cause) : 0;
        }
    }
    words[count++] = UDON_EXTERN;
    words[count++] = SIGNATURE_SLOT;
    run(linker, heap, words, count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    us_arena_reset(&arena);
    UdonTypes types = {.arena = &arena};
    UdonLinker linker = {.types = &types, .family = udon_pure_family};
    const UdonHeap heap = {US_NEW(&arena, UdonValue, SLOT_COUNT),
                           US_NEW(&arena, UdonMark, SLOT_COUNT)};
    Input input = {bytes, size};
    for (uint64_t calls = 1 + take(&input, 1) % CALLS_MAX; calls > 0 && input.left > 0; calls--) {
        call_one(&input, &linker, heap);
    }
    UdonImage image = udon_image(&arena, heap.values, SLOT_COUNT);
    image.marks = heap.marks;
    run(&linker, udon_heap(&(UdonCloner){.arena = &arena}, &image), input.bytes,
        (uint32_t)(input.left < WORDS_MAX ? input.left : WORDS_MAX));
    return 0;
}
