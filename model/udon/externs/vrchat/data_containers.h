// What DataList and DataDictionary share.
#ifndef MODEL_UDON_EXTERNS_VRCHAT_DATA_CONTAINERS_H
#define MODEL_UDON_EXTERNS_VRCHAT_DATA_CONTAINERS_H

#include "model/udon/externs/families.h"

UdonFunction udon_deep_clone;
// TryGetValue, with the arguments (_, _, type?, out token). `found` is null if it is not there.
UdonValue udon_try_get(UdonCall *call, const DataToken *found, DataError if_absent);

// What is not there is an error token, not an exception.
static inline UdonValue udon_token_or(const DataToken *found, DataError if_absent) {
    return udon_token(found != NULL ? *found : data_error(if_absent, NULL));
}

#endif
