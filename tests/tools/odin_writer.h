// Writes Odin's binary format. It shares no code with the reader, so that each tests the other.
// A null `name` makes an unnamed entry. Types are .NET names without their assemblies.
#ifndef TESTS_TOOLS_ODIN_WRITER_H
#define TESTS_TOOLS_ODIN_WRITER_H

#include <udonsim/system.h>

typedef struct OdinWriter {
    UsText stream; // Start with `{.stream.arena = arena}`.
    UsStrings types;
    uint32_t object_count;
    UsStrings externals; // The file ids that external references index.
} OdinWriter;

void odin_open_class(OdinWriter *writer, const char *name, const char *type);
void odin_open_struct(OdinWriter *writer, const char *name, const char *type);
void odin_close(OdinWriter *writer);
// A class around one array: a list, or a bag of `count` fields that each follow an odin_bag_type.
void odin_open_array(OdinWriter *writer, const char *name, const char *type, uint32_t count);
void odin_close_array(OdinWriter *writer);
void odin_bag_type(OdinWriter *writer, const char *type);

void odin_string(OdinWriter *writer, const char *name, const char *text);
void odin_number(OdinWriter *writer, const char *name, const char *type, uint64_t bits);
void odin_byte_array(OdinWriter *writer, const char *name, const UsText *bytes);
void odin_type(OdinWriter *writer, const char *name, const char *type); // Null for a null type.
// A value as assembly spells it (see assembler.h), from its words.
bool odin_literal(OdinWriter *writer, const char *name, const char *type, const char *const *words,
                  uint32_t count, UsError *error);

#endif
