// Matches a signature against a family's table. A function reads its operands unchecked, so these
// shapes are what keeps a made-up signature from handing it a number in place of a pointer.
#include "model/udon/vm/extern.h"

static UdonKind kind_of_letter(char letter) {
    static const UdonKind kinds[128] = {
        ['b'] = UDON_BOOLEAN,    ['y'] = UDON_BYTE,    ['c'] = UDON_CHAR,
        ['i'] = UDON_INT32,      ['l'] = UDON_INT64,   ['f'] = UDON_SINGLE,
        ['d'] = UDON_DOUBLE,     ['m'] = UDON_DECIMAL, ['s'] = UDON_STRING,
        ['t'] = UDON_TOKEN,      ['T'] = UDON_TYPE,    ['w'] = UDON_DATE_TIME,
        ['u'] = UDON_TIME_SPAN,  ['L'] = UDON_LIST,    ['D'] = UDON_DICT,
        ['2'] = UDON_VECTOR2,    ['3'] = UDON_VECTOR3, ['4'] = UDON_VECTOR4,
        ['k'] = UDON_COLOR,      ['r'] = UDON_RAY,     ['P'] = UDON_PLANE,
        ['q'] = UDON_QUATERNION, ['e'] = UDON_NAMED,   ['Y'] = UDON_BYTE,
        ['C'] = UDON_CHAR,       ['I'] = UDON_INT32,   ['F'] = UDON_SINGLE,
        ['S'] = UDON_STRING,     ['O'] = UDON_OBJECT};
    return kinds[letter & 127];
}

static bool matches_letter(const UdonExtern *external, const UdonType *type, char letter) {
    const UdonKind kind = type->kind;
    const bool is_provider = kind == UDON_CULTURE || us_same(type->name, "SystemIFormatProvider");
    if (strchr("YCIFSO", letter) != NULL) {
        return type == udon_builtin[kind_of_letter(letter)].array;
    }
    switch (letter) {
    case 'o': return true;
    case '@': return type == external->owner;
    case 'a': return kind == UDON_ARRAY || kind == UDON_ANY_ARRAY;
    case 'n': return kind >= UDON_SBYTE && kind <= UDON_CHAR;
    case 'z': return udon_is_integer(kind);
    case 'p': return is_provider;
    default: return kind == kind_of_letter(letter) && !is_provider;
    }
}

static bool matches_shape(const UdonExtern *external, const char *shape) {
    uint32_t matched = 0;
    bool optional = false;
    for (; *shape != '\0' && *shape != '|' && *shape != '>'; shape++) {
        if (*shape == '*') {
            matched = external->parameter_count;
        } else if (*shape == '?' || *shape == '.' || *shape == '&') {
            optional |= *shape == '?';
        } else if (matched < external->parameter_count) {
            const UdonParameter *parameter = &external->parameters[matched++];
            if (parameter->by_reference != (shape[1] == '&') ||
                !matches_letter(external, parameter->type, *shape)) {
                return false;
            }
        } else if (!optional) {
            return false;
        }
    }
    return matched == external->parameter_count &&
           (*shape != '>' ||
            (external->result != NULL && matches_letter(external, external->result, shape[1])));
}

bool udon_bind_row(UdonExtern *external, const UdonRow *row) {
    const char *shape = row->shapes;
    while (!matches_shape(external, shape)) {
        shape = strchr(shape, '|');
        if (shape == NULL) {
            return false;
        }
        shape++;
    }
    external->row = row;
    external->function = row->run;
    external->variant = row->variant;
    external->effects = row->effects;
    external->has_instance = *shape == '.';
    return true;
}

static bool covers(const UdonTable *table, const UdonExtern *external) {
    if (table->covers != NULL) {
        return table->covers(external);
    }
    const UdonType *type = external->owner;
    while (type != NULL && udon_word_index(table->owners, type->name) < 0) {
        type = type->base;
    }
    return type != NULL;
}

bool udon_bind_tables(UdonExtern *external, const UdonTable *tables) {
    for (const UdonTable *table = tables; table->rows != NULL; table++) {
        for (const UdonRow *row = table->rows; row < table->rows + table->row_count; row++) {
            if (us_same(row->name, external->method) && covers(table, external) &&
                udon_bind_row(external, row)) {
                return true;
            }
        }
    }
    return false;
}
