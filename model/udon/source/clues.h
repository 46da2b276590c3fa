// What each step shows of the text that it was compiled from.
#ifndef MODEL_UDON_SOURCE_CLUES_H
#define MODEL_UDON_SOURCE_CLUES_H

#include "model/udon/source/names.h"
#include "model/udon/source/syntax.h"

// A step's keys, any of which may be 0.
typedef enum ClueKey {
    CLUE_OWN,        // Its member, operator or kind of jump.
    CLUE_SPELT_OUT,  // The extern's own name, which an author may also write: Concat for "+".
    CLUE_EVENT,      // "OnDrop", if it sends _onDrop.
    CLUE_ASSIGNMENT, // The variable that it writes.
    CLUE_KEY_COUNT
} ClueKey;

// Its part in a call. Only another behaviour's is given its arguments by ERRAND_ARGUMENT.
typedef enum Errand {
    ERRAND_NONE,
    ERRAND_CALL,
    ERRAND_ARGUMENT, // For the next.
    ERRAND_RESULT    // Of the last.
} Errand;

typedef struct Clues {
    uint64_t keys[CLUE_KEY_COUNT];
    Errand errand;
    Name member;               // Its own key, if no compiler would emit that unasked.
    US_LIST(Name) variables;   // Its statement must name all of these,
    US_LIST(uint64_t) strings; // and is likely to hold these literals.
    US_LIST(uint64_t) values;  // Numbers, and the words true and false.
    bool has_decimal;          // Which is not among them.
} Clues;

// By step. A call within the program has KEY_CALL until clues_name_call() is told better.
Clues *clues_of(UsArena *arena, const Steps *steps);
void clues_name_call(Clues *clues, const char *callee);

// A set of keys.
typedef UnityIndex Keys;

void keys_add(UsArena *arena, Keys *keys, uint64_t key);
void keys_add_range(UsArena *arena, Keys *keys, const Syntax *syntax, Range range);

static inline bool keys_have(const Keys *keys, uint64_t key) {
    return key != 0 && unity_index_get(keys, key) != NULL;
}

// The first name that the step needs and that is not among the words; empty if there is none.
Name clues_find_foreign(const Clues *clues, const Keys *words);

#endif
