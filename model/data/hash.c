#include "model/data/hash.h"

#include <assert.h>

void data_hash_dict(UsStateHash *hash, const DataDict *dict) {
    assert(dict == NULL || dict->vacant.count == 0); // Those would decide where new keys go.
    uint32_t cursor = 0;
    us_hash_number(hash, dict != NULL ? dict->count : UINT64_MAX);
    for (const DataEntry *entry; dict != NULL && (entry = data_dict_next(dict, &cursor)) != NULL;) {
        data_hash_token(hash, entry->key);
        data_hash_token(hash, entry->value);
    }
}

void data_hash_token(UsStateHash *hash, DataToken token) {
    assert(token.type != DATA_REFERENCE);
    us_hash_pair(hash, token.type, token.type == DATA_ERROR ? token.error : 0);
    switch (token.type) {
    case DATA_NULL: break;
    case DATA_BOOL: us_hash_number(hash, token.boolean); break;
    case DATA_STRING:
    case DATA_ERROR: us_hash_text(hash, token.string); break;
    case DATA_DICT: data_hash_dict(hash, token.dict); break;
    case DATA_LIST:
        us_hash_number(hash, token.list->count);
        for (uint32_t i = 0; i < token.list->count; i++) {
            data_hash_token(hash, token.list->items[i]);
        }
        break;
    default: us_hash_number(hash, (uint64_t)token.integer); // A float too, by its bits.
    }
}
