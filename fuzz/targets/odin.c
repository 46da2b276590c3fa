// libFuzzer target: any bytes, as a compiled program's Odin stream, are refused with a message or
// give a program whose symbols are all on its heap.
#include "model/udon/load/program.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    UsArena arena = {0};
    UdonProgram program = {0};
    UsError error = {0};
    if (udon_program_decode(&arena, bytes, size, &program, &error)) {
        for (uint32_t i = 0; i < program.symbols.count; i++) {
            assert(program.symbols.items[i].address < program.slots.count);
            assert(program.slots.items[program.symbols.items[i].address].value->type != NULL);
        }
    } else {
        assert(error.message[0] != '\0');
    }
    us_arena_free(&arena);
    return 0;
}
