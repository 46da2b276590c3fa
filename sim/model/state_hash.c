#include <udonsim/state_hash.h>

#include <udonsim/model.h>

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

UsStateKey us_fold_state_hash(UsStateHash *hash) {
    const XXH128_hash_t key = XXH3_128bits(hash->words, hash->count * sizeof(uint64_t));
    hash->words[0] = key.low64;
    hash->words[1] = key.high64;
    hash->count = 2;
    return (UsStateKey){key.low64, key.high64};
}

static void hash_bytes(UsStateHash *hash, const void *bytes, size_t size) {
    us_hash_number(hash, size);
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        us_hash_number(hash, word);
    }
}

void us_hash_text(UsStateHash *hash, const char *text) {
    hash_bytes(hash, text, text != NULL ? strlen(text) + 1 : 0);
}

void us_hash_value(UsStateHash *hash, UsValue value) {
    us_hash_pair(hash, (uint32_t)value.tag << 16 | (uint32_t)value.type << 1 | value.is_array,
                 value.count);
    if (us_value_is_inline(value)) {
        us_hash_number(hash, (uint64_t)value.integer);
    } else if (value.data == NULL) {
        us_hash_number(hash, UINT64_MAX);
    } else if (value.type < US_STRING) {
        hash_bytes(hash, value.data, us_value_field_size(value));
    } else if (!value.is_array) {
        us_hash_text(hash, value.text);
    } else {
        for (uint32_t i = 0; i < value.count; i++) {
            us_hash_text(hash, us_value_element(value, i).text);
        }
    }
}

void us_hash_vector3(UsStateHash *hash, UsVector3 vector) {
    uint32_t bits[3];
    memcpy(bits, &vector, sizeof bits);
    us_hash_pair(hash, bits[0], bits[1]);
    us_hash_number(hash, bits[2]);
}

// A text's `data` follows from the text.
void us_hash_act(UsStateHash *hash, const UsAct *act) {
    const UsParam *params = us_action(hash->model, act->action)->params;
    us_hash_number(hash, act->action);
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        const UsArg *arg = &act->args[i];
        uint32_t real_bits;
        memcpy(&real_bits, &arg->real, sizeof real_bits);
        us_hash_pair(hash, arg->given, real_bits);
        us_hash_number(hash, (uint64_t)arg->number);
        us_hash_text(hash, arg->text);
        if (params[i].type == US_PARAM_ACTION && arg->given) {
            us_hash_act(hash, arg->data);
        }
    }
}
