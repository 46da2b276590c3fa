// What statements.c and expressions.c share. Each reading function is given the range that it may
// read, and moves `at` forward within it, so no text can make one loop or run past the method.
#ifndef MODEL_UDON_SOURCE_PARSER_H
#define MODEL_UDON_SOURCE_PARSER_H

#include "model/udon/source/operations.h"

typedef struct Parser {
    UsArena *arena;
    const Syntax *syntax;
    uint32_t at;
    uint32_t end;
    uint32_t depth;
    uint32_t guard; // For the statements that begin now.
    Operations operations;
} Parser;

// Adds an operation to the latest statement. The pointer lasts until the next.
Operation *parser_add(Parser *parser, OperationKind kind, const char *key, uint32_t token,
                      Range text);
// Goes one level deeper, unless that is too deep. If it did, lower `depth` afterwards.
bool parser_descend(Parser *parser);
// Reads all the expressions in the range, whatever lies between them, and leaves `at` alone.
void parser_read_expressions(Parser *parser, Range range);
// Reads the value of a variable that is being declared, or a list of values in braces.
void parser_read_value(Parser *parser, Range range);

#endif
