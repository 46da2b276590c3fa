// The author's names within those that a compiler makes up.
#ifndef MODEL_UDON_SOURCE_NAMES_H
#define MODEL_UDON_SOURCE_NAMES_H

#include "model/udon/source/steps.h"

// Part of a longer text. Empty for none.
typedef struct Name {
    const char *chars;
    uint32_t length;
} Name;

typedef enum SlotRole {
    SLOT_TEMPORARY,
    SLOT_CONSTANT, // Or `this`, or a return address.
    SLOT_FIELD,
    SLOT_LOCAL,
    SLOT_PARAMETER,
    SLOT_RESULT // Of the method that it names.
} SlotRole;

typedef struct SlotName {
    SlotRole role;
    Name name; // A property's backing field has the property's.
} SlotName;

Name name_of(const char *text);
bool name_is(Name name, const char *text);
uint64_t name_key(Name name); // 0 for none.
const char *name_text(UsArena *arena, Name name);

Name name_without_number(Name name);      // "Open" for __0_Open.
Name name_without_accessor(Name name);    // "Score" for get_Score.
SlotName name_symbol(const char *symbol); // Of UdonSharp 1.x, and no local.
bool name_may_be_event_parameter(const char *symbol);
SlotName name_slot(const Steps *steps, uint32_t slot);

// The method of an extern step, such as "get_position".
Name name_extern(const Steps *steps, const Step *step);
// What the step names by a constant, if it calls another behaviour or uses its variable; else null.
const char *name_sent(const Steps *steps, const Step *step);
// C#'s mark for "op_Addition" and its kin; null for any other name.
const char *name_operator(Name method);

#endif
