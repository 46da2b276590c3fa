// Matrix4x4.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

// The cells, row then column, in the order in which they are stored.
typedef enum Cell {
    M00,
    M10,
    M20,
    M30,
    M01,
    M11,
    M21,
    M31,
    M02,
    M12,
    M22,
    M32,
    M03,
    M13,
    M23,
    M33
} Cell;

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

// All zeros if it has none.
static Matrix inverted(Matrix m) {
    const double divisor = determinant_of(m);
    Matrix result;
    for (uint32_t i = 0; i < 16; i++) {
        result.columns[i / 4].at[i % 4] = divisor == 0 ? 0 : cofactor(m, i % 4, i / 4) / divisor;
    }
    return result;
}

static UdonValue inverse(UdonCall *call) {
    return own(call, inverted(arg(call, 0)));
}

static UdonValue inverse_affine(UdonCall *call) {
    Matrix m = transposed(arg(call, 0));
    m.columns[3] = IDENTITY.columns[3];
    udon_set(call, 1, own(call, inverted(transposed(m))));
    return udon_bool(determinant_of(m) != 0);
}

static UdonValue is_valid_trs(UdonCall *call) {
    const UdonVec last_row = transposed(arg(call, 0)).columns[3];
    return udon_bool(last_row.x == 0 && last_row.y == 0 && last_row.z == 0 &&
                     fabs(last_row.w) == 1);
}

static UdonValue transform_plane(UdonCall *call) {
    const UdonVec plane = apply(transposed(inverted(arg(call, 0))), udon_vec(call->args[1]));
    const UdonVec normal = udon_vec_normalized((UdonVec){{plane.x, plane.y, plane.z, 0}});
    return udon_vector(UDON_PLANE, normal.x, normal.y, normal.z, plane.w);
}

static UdonValue transpose(UdonCall *call) {
    return own(call, transposed(arg(call, 0)));
}

typedef enum Filling {
    ONES_ON_DIAGONAL,
    ZEROS
} Filling;

static UdonValue create(UdonCall *call) {
    Matrix m = call->variant == ONES_ON_DIAGONAL ? IDENTITY : (Matrix){{{{0, 0, 0, 0}}}};
    for (uint32_t i = 0; i < call->count; i++) {
        m.columns[i] = udon_vec(call->args[i]);
    }
    return own(call, m);
}

typedef enum Part {
    TRANSLATION,
    ROTATION,
    SCALE,
    ALL_THREE
} Part;

// Translate, Rotate, Scale, or all three.
static UdonValue compose(UdonCall *call) {
    UdonVec parts[] = {{{0, 0, 0, 0}}, {{0, 0, 0, 1}}, {{1, 1, 1, 0}}};
    for (uint32_t i = 0; i < 3; i++) {
        if (call->variant == ALL_THREE || call->variant == (int32_t)i) {
            parts[i] = udon_vec(call->args[call->variant == ALL_THREE ? call->count - 3 + i : 0]);
        }
    }
    Matrix m = IDENTITY;
    for (uint32_t i = 0; i < 3; i++) {
        m.columns[i] = udon_vec_scale(udon_quat_rotate(parts[1], m.columns[i]), parts[2].at[i]);
        m.columns[3].at[i] = parts[0].at[i];
    }
    return own(call, m);
}

static UdonValue look_at(UdonCall *call) {
    const UdonVec from = udon_vec(call->args[0]);
    const UdonVec turn =
        udon_quat_look(udon_vec_add(udon_vec(call->args[1]), from, -1), udon_vec(call->args[2]));
    Matrix m = IDENTITY;
    for (uint32_t i = 0; i < 3; i++) {
        m.columns[i] = udon_quat_rotate(turn, m.columns[i]);
        m.columns[3].at[i] = from.at[i];
    }
    return own(call, m);
}

// This and the next take (left, right, bottom, top, near, far), and follow OpenGL.
static UdonValue ortho(UdonCall *call) {
    Matrix m = IDENTITY;
    for (uint32_t i = 0; i < 3; i++) {
        const double low = call->args[2 * i].single;
        const double high = call->args[2 * i + 1].single;
        m.columns[i].at[i] = (i == 2 ? -2 : 2) / (high - low);
        m.columns[3].at[i] = -(high + low) / (high - low);
    }
    return own(call, m);
}

static Matrix projection(const double sides[6]) {
    const double near = sides[4];
    const double far = sides[5];
    Matrix m = {{{{0, 0, 0, 0}}}};
    for (uint32_t i = 0; i < 2; i++) {
        const double width = sides[2 * i + 1] - sides[2 * i];
        m.columns[i].at[i] = 2 * near / width;
        m.columns[2].at[i] = (sides[2 * i + 1] + sides[2 * i]) / width;
    }
    m.columns[2].z = (far + near) / (near - far);
    m.columns[2].w = -1;
    m.columns[3].z = 2 * far * near / (near - far);
    return m;
}

static UdonValue frustum(UdonCall *call) {
    double sides[6];
    for (uint32_t i = 0; i < US_COUNT(sides); i++) {
        sides[i] = call->args[i].single;
    }
    return own(call, projection(sides));
}

static UdonValue perspective(UdonCall *call) {
    const double near = call->args[2].single;
    const double top = near * udon_tan(call->args[0].single * UDON_DEGREE / 2);
    const double right = top * call->args[1].single;
    return own(call,
               projection((const double[]){-right, right, -top, top, near, call->args[3].single}));
}

static UdonValue multiply(UdonCall *call) {
    Matrix product = arg(call, 1);
    for (uint32_t i = 0; i < 4; i++) {
        product.columns[i] = apply(arg(call, 0), product.columns[i]);
    }
    return own(call, product);
}

typedef enum Operand {
    PROJECTED_POINT,
    POINT,
    VECTOR
} Operand;

static UdonValue transform(UdonCall *call) {
    UdonVec v = udon_vec(call->args[1]);
    v.w += call->variant != VECTOR;
    v = apply(arg(call, 0), v);
    return udon_vec_value(udon_kind(call->args[1]),
                          udon_vec_scale(v, call->variant == PROJECTED_POINT ? 1 / v.w : 1));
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

typedef enum Line {
    COLUMN,
    ROW
} Line;

static UdonValue line(UdonCall *call) {
    const bool is_row = call->variant == ROW;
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
    if (call->variant == ROTATION) {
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
    return udon_bool(same != (call->variant == UDON_UNEQUAL));
}

static const UdonCaveat last_row_only = {UDON_APPROXIMATE, NULL,
                                         .text = "only the last row is looked at"};

static const UdonRow rows[] = {
    {"LookAt", "333>@", .run = look_at},
    {"Ortho", "ffffff>@", .run = ortho},
    {"Frustum", "ffffff>@", .run = frustum},
    {"Perspective", "ffff>@", .run = perspective},
    {"Inverse3DAffine", "@@&>b", .run = inverse_affine},
    {"ValidTRS", ".", .run = is_valid_trs, .caveat = &last_row_only},
    {"TransformPlane", ".P", .run = transform_plane},
    {"get_identity", "", .run = create, .variant = ONES_ON_DIAGONAL},
    {"get_zero", "", .run = create, .variant = ZEROS},
    {"ctor", "?4444", .run = create, .variant = ZEROS},
    {"Translate", "3", .run = compose, .variant = TRANSLATION},
    {"Rotate", "q", .run = compose, .variant = ROTATION},
    {"Scale", "3", .run = compose, .variant = SCALE},
    {"TRS", "3q3>@", .run = compose, .variant = ALL_THREE},
    {"SetTRS", ".3q3", .run = compose, .variant = ALL_THREE},
    {"get_determinant", ".|@", .run = determinant},
    {"Determinant", ".|@", .run = determinant},
    {"get_inverse", ".|@", .run = inverse},
    {"Inverse", ".|@", .run = inverse},
    {"get_transpose", ".|@", .run = transpose},
    {"Transpose", ".|@", .run = transpose},
    {"op_Multiply", "@@", .run = multiply},
    {"MultiplyPoint", ".3|@4", .run = transform, .variant = PROJECTED_POINT},
    {"MultiplyPoint3x4", ".3|@4", .run = transform, .variant = POINT},
    {"MultiplyVector", ".3|@4", .run = transform, .variant = VECTOR},
    {"op_Multiply", ".3|@4", .run = transform, .variant = VECTOR},
    {"get_m00", ".", .run = cell, .variant = M00},
    {"get_m10", ".", .run = cell, .variant = M10},
    {"get_m20", ".", .run = cell, .variant = M20},
    {"get_m30", ".", .run = cell, .variant = M30},
    {"get_m01", ".", .run = cell, .variant = M01},
    {"get_m11", ".", .run = cell, .variant = M11},
    {"get_m21", ".", .run = cell, .variant = M21},
    {"get_m31", ".", .run = cell, .variant = M31},
    {"get_m02", ".", .run = cell, .variant = M02},
    {"get_m12", ".", .run = cell, .variant = M12},
    {"get_m22", ".", .run = cell, .variant = M22},
    {"get_m32", ".", .run = cell, .variant = M32},
    {"get_m03", ".", .run = cell, .variant = M03},
    {"get_m13", ".", .run = cell, .variant = M13},
    {"get_m23", ".", .run = cell, .variant = M23},
    {"get_m33", ".", .run = cell, .variant = M33},
    {"get_Item", ".i?i", .run = cell},
    {"set_m00", ".f", .run = cell, .variant = M00},
    {"set_m10", ".f", .run = cell, .variant = M10},
    {"set_m20", ".f", .run = cell, .variant = M20},
    {"set_m30", ".f", .run = cell, .variant = M30},
    {"set_m01", ".f", .run = cell, .variant = M01},
    {"set_m11", ".f", .run = cell, .variant = M11},
    {"set_m21", ".f", .run = cell, .variant = M21},
    {"set_m31", ".f", .run = cell, .variant = M31},
    {"set_m02", ".f", .run = cell, .variant = M02},
    {"set_m12", ".f", .run = cell, .variant = M12},
    {"set_m22", ".f", .run = cell, .variant = M22},
    {"set_m32", ".f", .run = cell, .variant = M32},
    {"set_m03", ".f", .run = cell, .variant = M03},
    {"set_m13", ".f", .run = cell, .variant = M13},
    {"set_m23", ".f", .run = cell, .variant = M23},
    {"set_m33", ".f", .run = cell, .variant = M33},
    {"set_Item", ".if|.iif", .run = cell},
    {"GetColumn", ".i", .run = line, .variant = COLUMN},
    {"GetRow", ".i", .run = line, .variant = ROW},
    {"SetColumn", ".i4", .run = line, .variant = COLUMN},
    {"SetRow", ".i4", .run = line, .variant = ROW},
    {"GetPosition", ".", .run = line, .variant = COLUMN},
    {"get_rotation", ".", .run = decompose, .variant = ROTATION},
    {"get_lossyScale", ".", .run = decompose, .variant = SCALE},
    {"op_Equality", "@@|.", .run = equality, .variant = UDON_EQUAL},
    {"op_Inequality", "@@|.", .run = equality, .variant = UDON_UNEQUAL},
    {"get_isIdentity", "@@|.", .run = equality, .variant = UDON_EQUAL},
};

const UdonTable udon_matrix4x4_tables[] = {
    {"UnityEngineMatrix4x4", UDON_ROWS(rows)},
    {0},
};
