// Assembles Udon programs for tests and for the example world. The language is Udon's assembly with
// what a compiled asset holds besides: real constants, callable methods and inspector values.
// Commas are optional, "#" starts a comment, and names may be used before they are defined.
//
//   count: %System.Int32, 0        A variable. A value is a number, true, false, null, "text",
//                                  this or @label. An array or a vector lists its values.
//                                  Enums are numbers, and a System.Type is its name as text.
//   .export count                  An inspector field, or (of a label) an event.
//   .sync count, none              Or linear, or smooth.
//   .inspector count, 3            A value in the inspector. &ID is a reference; in a case, &NAME.
//   .callable Add, 5, amount       Network-callable: events per second, then its parameters.
//   .sync_method manual            The prefab's: none, continuous or manual (the default).
//   .update_order 10
//   _interact:                     A label.
//   PUSH, count                    Any opcode. An operand is a name, an address, or a constant:
//                                  "text", =3, =1.5, =true, =false or =null.
//   COPY, from, to                 Further operands are pushed first, in order.
//   EXTERN, "Signature", a, result
//   .include common.inc            A file in the source's folder, or in one above it.
//   .define Bump Add $1, =1, $1    Replaces a line's first word, or a %type. $N takes the Nth word
//                                  after it, and a lone ";" starts a new line.
//
// .data_start, .data_end, .code_start and .code_end are allowed, and mean nothing.
#ifndef TESTS_TOOLS_ASSEMBLER_H
#define TESTS_TOOLS_ASSEMBLER_H

#include "tests/tools/odin_writer.h"

typedef struct Assembled {
    OdinWriter program;
    OdinWriter variables; // The inspector's table.
    UsText callables;     // As YAML list items.
    uint32_t sync_method; // As an UdonBehaviour saves it.
} Assembled;

bool assemble(UsArena *arena, const char *source, Assembled *assembled, UsError *error);
// The same for a source in `folder`.
bool assemble_in(UsArena *arena, const char *folder, const char *source, Assembled *assembled,
                 UsError *error);

#endif
