// Assembly after parsing, with its code encoded: all that the Odin streams are written from.
#ifndef TESTS_TOOLS_LISTING_H
#define TESTS_TOOLS_LISTING_H

#include "tests/tools/words.h"

// A variable, or a label if it has no type. A word of quoted text keeps only its opening quote.
typedef struct ListingSymbol {
    const char *name;
    const char *type;
    uint32_t address;
    UsStrings value;
    UsStrings inspector_value;
    bool is_exported;
    bool is_synced;
    uint32_t interpolation;
} ListingSymbol;

typedef US_LIST(ListingSymbol) ListingSymbols;

typedef struct ListingCallable {
    const char *name;
    uint32_t rate;
    ListingSymbols parameters;
} ListingCallable;

typedef struct Listing {
    ListingSymbols variables; // Constants written as operands have no name.
    ListingSymbols labels;
    US_LIST(ListingCallable) callables;
    UsText code;
    uint32_t sync_method;
    uint32_t update_order;
} Listing;

bool listing_parse(UsArena *arena, WordLines lines, Listing *listing, UsError *error);

#endif
