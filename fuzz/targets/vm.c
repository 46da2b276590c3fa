// Fuzzes the VM and the pure externs. An input makes a series of calls on one heap, with extreme
// and ill-typed operands and sometimes a made-up signature, and then runs random code on that heap.
// The signatures are those of the externs' tests.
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

static void run(UdonLinker *linker, UdonValue *heap, const uint8_t *words, uint32_t count) {
    uint8_t bytes[4 * WORDS_MAX] = {0};
    for (uint32_t i = 0; i < count; i++) {
        bytes[4 * i + 3] = words[i];
    }
    UdonMachine machine = {.arena = &arena, .steps_max = 20000, .bytes_max = 1 << 22};
    UdonCode code;
    UsError error;
    if (udon_decode(linker, bytes, 4 * count, heap, SLOT_COUNT, &code, &error)) {
        udon_run(&machine, &code, heap, 0, NULL);
    }
}

static void call_one(Input *input, UdonLinker *linker, UdonValue *heap) {
    const UdonExtern *external = udon_resolve(linker, take_signature(input));
    heap[SIGNATURE_SLOT] = udon_from_utf8(&arena, external->signature);
    uint8_t words[WORDS_MAX];
    uint32_t count = 0;
    for (uint32_t i = 0; i < external->input_count + (external->result != NULL); i++) {
        const uint64_t choice = take(input, 1);
        words[count++] = 1;
        words[count++] = (uint8_t)((choice + i) % SIGNATURE_SLOT);
        if (choice < 200 && i < external->input_count) {
            heap[words[count - 1]] = take_value(input, external->inputs[i].type, 0);
        }
    }
    words[count++] = 6;
    words[count++] = SIGNATURE_SLOT;
    run(linker, heap, words, count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static UdonFamily *const families[] = {udon_pure_family};
    us_arena_reset(&arena);
    UdonTypes types = {.arena = &arena};
    UdonLinker linker = {.types = &types, .families = families, .family_count = 1};
    UdonValue heap[SLOT_COUNT] = {{0}};
    Input input = {bytes, size};
    for (uint64_t calls = 1 + take(&input, 1) % CALLS_MAX; calls > 0 && input.left > 0; calls--) {
        call_one(&input, &linker, heap);
    }
    const UdonImage image = udon_image(&arena, heap, SLOT_COUNT);
    run(&linker, udon_heap(&(UdonCloner){.arena = &arena}, &image), input.bytes,
        (uint32_t)(input.left < WORDS_MAX ? input.left : WORDS_MAX));
    return 0;
}
