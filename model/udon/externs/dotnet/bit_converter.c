// BitConverter and Buffer. Values and arrays already lie in memory as .NET has them.
#include "model/udon/externs/families.h"

static UdonValue get_bytes(UdonCall *call) {
    const uint8_t size = call->args[0].type->packed_size;
    const UdonValue array = udon_new_array(call, udon_builtin[UDON_BYTE].array, size);
    memcpy(array.array.items, call->args[0].bytes, size);
    return array;
}

static UdonValue read_value(UdonCall *call) {
    const UdonArray array = udon_required(call, 0).array;
    const UdonType *type = call->external->result;
    const int64_t start = udon_within(call, call->args[1].integer, 0, array.length - 1);
    udon_check_range(call, start, type->packed_size, array.length);
    uint64_t aligned = 0;
    return udon_unpack(type, memcpy(&aligned, (uint8_t *)array.items + start, type->packed_size));
}

static UdonValue reinterpret(UdonCall *call) {
    return udon_unpack(call->external->result, call->args[0].bytes);
}

static UdonValue is_little_endian(UdonCall *call) {
    (void)call;
    return udon_bool(true);
}

static UdonArray bytes_arg(UdonCall *call, uint32_t index) {
    const UdonValue array = udon_required(call, index);
    if (!udon_is_primitive(array.type->element->kind)) {
        udon_throw_bad_argument(call, "the array is not of a primitive type");
    }
    return (UdonArray){array.array.items, array.array.length * array.type->element->packed_size};
}

static UdonValue block_copy(UdonCall *call) {
    udon_required(call, 2);
    const UdonArray from = bytes_arg(call, 0);
    const UdonArray to = bytes_arg(call, 2);
    const int64_t count = call->args[4].integer;
    udon_within(call, call->args[3].integer, 0, INT32_MAX);
    udon_check_range(call, call->args[1].integer, count, from.length);
    udon_check_range(call, call->args[3].integer, count, to.length);
    memmove((uint8_t *)to.items + call->args[3].integer,
            (uint8_t *)from.items + call->args[1].integer, (size_t)count);
    return udon_null();
}

static UdonValue byte_length(UdonCall *call) {
    return udon_int(bytes_arg(call, 0).length);
}

static UdonValue byte_at(UdonCall *call) {
    const UdonArray array = bytes_arg(call, 0);
    uint8_t *byte =
        (uint8_t *)array.items + udon_within(call, call->args[1].integer, 0, array.length - 1);
    *byte = (uint8_t)udon_integer_or(call, 2, *byte);
    return udon_integer(UDON_BYTE, *byte);
}

static const UdonRow rows[] = {
    {"GetBytes", "n|b", .run = get_bytes},
    {"ToBoolean", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToChar", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToInt16", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToUInt16", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToInt32", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToUInt32", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToInt64", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToUInt64", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToSingle", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"ToDouble", "Yi>n|Yi>b", .run = read_value, .effects = UDON_READS},
    {"DoubleToInt64Bits", "n>n", .run = reinterpret},
    {"Int64BitsToDouble", "n>n", .run = reinterpret},
    {"SingleToInt32Bits", "n>n", .run = reinterpret},
    {"Int32BitsToSingle", "n>n", .run = reinterpret},
    {"get_IsLittleEndian", "", .run = is_little_endian},
    {"BlockCopy", "aiaii", .run = block_copy, .effects = UDON_READS | UDON_WRITES},
    {"ByteLength", "a", .run = byte_length},
    {"GetByte", "ai", .run = byte_at, .effects = UDON_READS},
    {"SetByte", "aiy", .run = byte_at, .effects = UDON_WRITES},
};

const UdonTable udon_bit_converter_tables[] = {
    {"SystemBitConverter SystemBuffer", UDON_ROWS(rows)},
    {0},
};
