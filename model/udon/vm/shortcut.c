#include "model/udon/vm/shortcut.h"

typedef struct ShortcutRow {
    UdonKind operands;
    UdonShortcut shortcut;
    const char *method;
} ShortcutRow;

static const ShortcutRow rows[] = {
    {UDON_INT32, UDON_INT_ADD, "op_Addition"},
    {UDON_INT32, UDON_INT_SUBTRACT, "op_Subtraction"},
    {UDON_INT32, UDON_INT_MULTIPLY, "op_Multiplication"},
    {UDON_INT32, UDON_INT_EQUAL, "op_Equality"},
    {UDON_INT32, UDON_INT_UNEQUAL, "op_Inequality"},
    {UDON_INT32, UDON_INT_LESS, "op_LessThan"},
    {UDON_INT32, UDON_INT_AT_MOST, "op_LessThanOrEqual"},
    {UDON_INT32, UDON_INT_GREATER, "op_GreaterThan"},
    {UDON_INT32, UDON_INT_AT_LEAST, "op_GreaterThanOrEqual"},
    {UDON_SINGLE, UDON_SINGLE_ADD, "op_Addition"},
    {UDON_SINGLE, UDON_SINGLE_SUBTRACT, "op_Subtraction"},
    {UDON_SINGLE, UDON_SINGLE_MULTIPLY, "op_Multiplication"},
    {UDON_SINGLE, UDON_SINGLE_DIVIDE, "op_Division"},
    {UDON_SINGLE, UDON_SINGLE_LESS, "op_LessThan"},
    {UDON_SINGLE, UDON_SINGLE_GREATER, "op_GreaterThan"},
    {UDON_BOOLEAN, UDON_BOOLEAN_NOT, "op_UnaryNegation"},
};

static bool gives_truth(UdonShortcut shortcut) {
    return (shortcut >= UDON_INT_EQUAL && shortcut <= UDON_INT_AT_LEAST) ||
           shortcut >= UDON_SINGLE_LESS;
}

static bool matches(const ShortcutRow *row, const UdonExtern *external) {
    const UdonType *type = &udon_builtin[row->operands];
    const uint32_t count = row->shortcut == UDON_BOOLEAN_NOT ? 1 : 2;
    return external->owner == type && external->input_count == count &&
           external->inputs[0].type == type && external->inputs[count - 1].type == type &&
           external->result == (gives_truth(row->shortcut) ? &udon_builtin[UDON_BOOLEAN] : type) &&
           us_same(external->method, row->method);
}

uint8_t udon_shortcut_for(const UdonExtern *external) {
    for (uint32_t i = 0; external->row != NULL && i < US_COUNT(rows); i++) {
        if (matches(&rows[i], external)) {
            return (uint8_t)rows[i].shortcut;
        }
    }
    return UDON_EXTERN;
}
