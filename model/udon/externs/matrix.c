// Matrix4x4, without its camera projections.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

#define CELLS(verb)                                                                                \
    verb "00 " verb "10 " verb "20 " verb "30 " verb "01 " verb "11 " verb "21 " verb "31 " verb   \
         "02 " verb "12 " verb "22 " verb "32 " verb "03 " verb "13 " verb "23 " verb "33"

typedef struct Matrix {
    UdonVec columns[4];
} Matrix;

static const Matrix IDENTITY = {{{{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{0, 0, 1, 0}}, {{0, 0, 0, 1}}}};

static Matrix arg(const UdonCall *call, uint32_t index) {
    Matrix m;
    for (uint32_t i = 0; i < 16; i++) {
        m.columns[i / 4].at[i % 4] = call->args[index].boxed[i];
    }
    return m;
}

// A method with no result changes its instance.
static UdonValue own(UdonCall *call, Matrix m) {
    float cells[16];
    for (uint32_t i = 0; i < 16; i++) {
        cells[i] = udon_round(m.columns[i / 4].at[i % 4]);
    }
    const UdonValue value = udon_box(udon_arena(call), UDON_MATRIX, cells, 16);
    return call->external->result == NULL && call->count > 0 ? udon_set(call, 0, value) : value;
}

static Matrix transposed(Matrix m) {
    Matrix t;
    for (uint32_t i = 0; i < 16; i++) {
        t.columns[i % 4].at[i / 4] = m.columns[i / 4].at[i % 4];
    }
    return t;
}

static UdonVec apply(Matrix m, UdonVec v) {
    UdonVec sum = {{0, 0, 0, 0}};
    for (uint32_t i = 0; i < 4; i++) {
        sum = udon_vec_add(sum, m.columns[i], v.at[i]);
    }
    return sum;
}

static double cofactor(Matrix m, uint32_t column, uint32_t row) {
    UdonVec minor[3] = {{{0, 0, 0, 0}}};
    for (uint32_t i = 0; i < 9; i++) {
        minor[i / 3].at[i % 3] = m.columns[i / 3 + (i / 3 >= column)].at[i % 3 + (i % 3 >= row)];
    }
    return udon_vec_dot(minor[0], udon_vec_cross(minor[1], minor[2])) *
           ((column + row) % 2 == 0 ? 1 : -1);
}

static double determinant_of(Matrix m) {
    double sum = 0;
    for (uint32_t row = 0; row < 4; row++) {
        sum += m.columns[0].at[row] * cofactor(m, 0, row);
    }
    return sum;
}

static UdonValue determinant(UdonCall *call) {
    return udon_single(determinant_of(arg(call, 0)));
}

static UdonValue inverse(UdonCall *call) {
    const Matrix m = arg(call, 0);
    const double divisor = determinant_of(m);
    Matrix result;
    for (uint32_t i = 0; i < 16; i++) {
        result.columns[i / 4].at[i % 4] = divisor == 0 ? 0 : cofactor(m, i % 4, i / 4) / divisor;
    }
    return own(call, result);
}

static UdonValue transpose(UdonCall *call) {
    return own(call, transposed(arg(call, 0)));
}

static UdonValue create(UdonCall *call) {
    Matrix m = call->variant == 0 ? IDENTITY : (Matrix){{{{0, 0, 0, 0}}}};
    for (uint32_t i = 0; i < call->count; i++) {
        m.columns[i] = udon_vec(call->args[i]);
    }
    return own(call, m);
}

// Translate, Rotate, Scale, or all three.
static UdonValue compose(UdonCall *call) {
    UdonVec parts[] = {{{0, 0, 0, 0}}, {{0, 0, 0, 1}}, {{1, 1, 1, 0}}};
    for (uint32_t i = 0; i < 3; i++) {
        if (call->count >= 3 || call->variant == (int32_t)i) {
            parts[i] = udon_vec(call->args[call->count >= 3 ? call->count - 3 + i : 0]);
        }
    }
    Matrix m = IDENTITY;
    for (uint32_t i = 0; i < 3; i++) {
        m.columns[i] = udon_vec_scale(udon_quat_rotate(parts[1], m.columns[i]), parts[2].at[i]);
        m.columns[3].at[i] = parts[0].at[i];
    }
    return own(call, m);
}

static UdonValue multiply(UdonCall *call) {
    Matrix product = arg(call, 1);
    for (uint32_t i = 0; i < 4; i++) {
        product.columns[i] = apply(arg(call, 0), product.columns[i]);
    }
    return own(call, product);
}

static UdonValue transform(UdonCall *call) {
    UdonVec v = udon_vec(call->args[1]);
    v.w += call->variant < 2;
    v = apply(arg(call, 0), v);
    return udon_vec_value(udon_kind(call->args[1]),
                          udon_vec_scale(v, call->variant == 0 ? 1 / v.w : 1));
}

static uint32_t index_arg(UdonCall *call, int64_t index, int64_t count) {
    if (index < 0 || index >= count) {
        udon_throw_bad_index(call);
    }
    return (uint32_t)index;
}

static UdonValue cell(UdonCall *call) {
    const bool sets = udon_kind(call->args[call->count - 1]) == UDON_SINGLE;
    const int64_t column = call->count - sets == 3 ? call->args[2].integer : 0;
    const uint32_t at = index_arg(
        call, call->count - sets > 1 ? call->args[1].integer + 4 * column : call->variant, 16);
    Matrix m = arg(call, 0);
    if (!sets) {
        return udon_single(m.columns[at / 4].at[at % 4]);
    }
    m.columns[at / 4].at[at % 4] = call->args[call->count - 1].single;
    return own(call, m);
}

static UdonValue line(UdonCall *call) {
    const bool is_row = call->variant % 2 == 1;
    Matrix m = is_row ? transposed(arg(call, 0)) : arg(call, 0);
    UdonVec *v = &m.columns[index_arg(call, udon_integer_or(call, 1, 3), 4)];
    if (call->count < 3) {
        return udon_vec_value(call->count == 1 ? UDON_VECTOR3 : UDON_VECTOR4, *v);
    }
    *v = udon_vec(call->args[2]);
    return own(call, is_row ? transposed(m) : m);
}

static UdonValue decompose(UdonCall *call) {
    const Matrix m = arg(call, 0);
    if (call->variant == 0) {
        return udon_vec_value(UDON_QUATERNION, udon_quat_look(m.columns[2], m.columns[1]));
    }
    return udon_vector(UDON_VECTOR3,
                       copysign(udon_vec_length(m.columns[0]), determinant_of(m) < 0 ? -1 : 1),
                       udon_vec_length(m.columns[1]), udon_vec_length(m.columns[2]), 0);
}

static UdonValue equality(UdonCall *call) {
    const Matrix other = call->count == 2 ? arg(call, 1) : IDENTITY;
    bool same = true;
    for (uint32_t i = 0; i < 4; i++) {
        same &= udon_vec_length(udon_vec_add(arg(call, 0).columns[i], other.columns[i], -1)) < 1e-5;
    }
    return udon_bool(same != (call->variant == 1));
}

bool udon_matrix_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"get_identity get_zero ctor", "?4444", create},
        {"Translate Rotate Scale TRS SetTRS", "3|q|3q3>@|.3q3", compose},
        {"get_determinant Determinant", ".|@", determinant},
        {"get_inverse Inverse", ".|@", inverse},
        {"get_transpose Transpose", ".|@", transpose},
        {"op_Multiply", "@@", multiply},
        {"MultiplyPoint MultiplyPoint3x4 MultiplyVector op_Multiply", ".3|@4", transform},
        {CELLS("get_m") " get_Item", ".?ii", cell},
        {CELLS("set_m") " set_Item", ".f|.if|.iif", cell},
        {"GetColumn GetRow SetColumn SetRow GetPosition", ".?i4", line},
        {"get_rotation get_lossyScale", ".", decompose},
        {"op_Equality op_Inequality get_isIdentity", "@@|.", equality},
    };
    return external->owner->kind == UDON_MATRIX && UDON_BIND(external, methods);
}
