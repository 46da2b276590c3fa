// The methods that a program may have been compiled from. An accessor is a method too.
#ifndef MODEL_UDON_SOURCE_OUTLINE_H
#define MODEL_UDON_SOURCE_OUTLINE_H

#include "model/udon/source/syntax.h"

typedef enum MethodKind {
    METHOD_PLAIN,
    METHOD_GETTER,
    METHOD_SETTER
} MethodKind;

typedef enum BodyForm {
    BODY_BLOCK,      // With its braces.
    BODY_EXPRESSION, // After "=>".
    BODY_AUTOMATIC,  // As in "get;". The range is the property's name.
    BODY_NONE        // It is abstract.
} BodyForm;

typedef struct Method {
    const Syntax *syntax;
    const char *name; // Of an accessor, its property's.
    MethodKind kind;
    BodyForm form;
    Range head; // From its attributes to its parameters.
    Range body;
    uint32_t parameter_count;
    bool is_static;
    bool is_public;
    bool is_override;
    bool is_recursive;
} Method;

typedef US_LIST(Method) Methods;

// One declaration of a class.
typedef struct Outline {
    bool exists;
    bool is_partial;
    const char *base; // The first that it names, or null.
    Methods methods;  // As declared.
} Outline;

Outline outline_class(UsArena *arena, const Syntax *syntax, const char *name);

#endif
