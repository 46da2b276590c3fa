#include "sim/expression/compiler.h"

#include <assert.h>
#include <string.h>

static const char *const type_names[TYPE_NULL + 1] = {[TYPE_OBJECT] = "object",
                                                      [US_BOOL] = "bool",
                                                      [US_CHAR] = "char",
                                                      [US_INT8] = "sbyte",
                                                      [US_UINT8] = "byte",
                                                      [US_INT16] = "short",
                                                      [US_UINT16] = "ushort",
                                                      [US_INT32] = "int",
                                                      [US_UINT32] = "uint",
                                                      [US_INT64] = "long",
                                                      [US_UINT64] = "ulong",
                                                      [US_COLOR32] = "Color32",
                                                      [US_FLOAT] = "float",
                                                      [US_DOUBLE] = "double",
                                                      [US_VECTOR2] = "Vector2",
                                                      [US_VECTOR3] = "Vector3",
                                                      [US_VECTOR4] = "Vector4",
                                                      [US_COLOR] = "Color",
                                                      [US_QUATERNION] = "Quaternion",
                                                      [US_STRING] = "string",
                                                      [US_URL] = "string",
                                                      [TYPE_NULL] = "null"};

const char *us_type_name(UsArena *arena, Type type) {
    return us_format(arena, "%s%s", type_names[type.element], type.is_array ? "[]" : "");
}

bool us_is_type_word(const char *word, UsType *type) {
    for (*type = US_BOOL; *type <= US_DOUBLE; ++*type) {
        if (*type != US_COLOR32 && us_same(word, type_names[*type])) {
            return true;
        }
    }
    return false;
}

const Token *us_take(Compiler *compiler) {
    assert(compiler->next->kind != TOKEN_END);
    us_text_add(&compiler->text, compiler->next->text);
    us_text_add(&compiler->text, token_is(compiler->next, ",") ? " " : "");
    return compiler->next++;
}

bool us_take_if(Compiler *compiler, const char *sign) {
    return token_is(compiler->next, sign) && us_take(compiler) != NULL;
}

bool us_take_sign(Compiler *compiler, const char *sign) {
    if (us_take_if(compiler, sign)) {
        return true;
    }
    us_refuse_next(compiler, us_format(compiler->reader->arena, "\"%s\"", sign));
    return false;
}

const Node *us_refuse(Compiler *compiler, const char *format, ...) {
    UsText text = {.arena = compiler->reader->arena};
    va_list arguments;
    va_start(arguments, format);
    us_text_vformat(&text, format, arguments);
    va_end(arguments);
    us_fail(compiler->reader->error, "%s", us_text_string(&text));
    return NULL;
}

// The end of the text, cut at the start of a character.
static const char *tail_of(const UsText *text) {
    enum {
        TAIL_MAX = 60
    };
    const char *tail =
        us_text_string(text) + (text->length > TAIL_MAX ? text->length - TAIL_MAX : 0);
    while (((uint8_t)*tail & 0xc0U) == 0x80U) {
        tail++;
    }
    return tail;
}

const Node *us_refuse_next(Compiler *compiler, const char *wanted) {
    const Token *next = compiler->next;
    const char *before = tail_of(&compiler->text);
    if (token_is(next, "=")) {
        return us_refuse(compiler, "\"=\" after `%s` would assign; did you mean \"==\"?", before);
    }
    const char *place =
        before[0] != '\0' ? us_format(compiler->reader->arena, "after `%s`", before) : "first";
    return next->kind == TOKEN_END
               ? us_refuse(compiler, "%s must come %s, but the line ends", wanted, place)
               : us_refuse(compiler, "%s must come %s, not `%.200s`", wanted, place, next->text);
}

const char *us_spell_node(const Compiler *compiler, const Node *node) {
    return us_copy_chars(compiler->reader->arena, compiler->text.chars + node->start,
                         node->end - node->start);
}

const Node *us_refuse_type(Compiler *compiler, const Node *node, const char *why) {
    const char *name = us_type_name(compiler->reader->arena, node->type);
    const char *article = is_type(node->type, TYPE_NULL)  ? ""
                          : strchr("io", name[0]) != NULL ? "an "
                                                          : "a ";
    return us_refuse(compiler, "`%.300s` is %s%s, but %s", us_spell_node(compiler, node), article,
                     name, why);
}

const Node *us_new_node(Compiler *compiler, Node node) {
    node.end = position(compiler);
    for (uint32_t i = 0; i < US_COUNT(node.operands); i++) {
        node.parameters |= node.operands[i] != NULL ? node.operands[i]->parameters : 0;
    }
    if (compiler->parameter_count < PARAMETERS_MAX) {
        node.parameters &= (UINT64_C(1) << compiler->parameter_count) - 1;
    }
    assert(node.run != NULL && node.start < node.end);
    return us_copy(compiler->reader->arena, &node, sizeof node);
}
