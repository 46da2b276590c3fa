// What the files of the world's checker share.
#ifndef MODEL_UDON_CHECKS_CHECKER_H
#define MODEL_UDON_CHECKS_CHECKER_H

#include "model/udon/checks/checks.h"
#include "model/udon/link/world.h"

// One player's copy of a behaviour when the run ends.
typedef struct Final {
    UsPlayer player;
    UsPlayer owner;
    const UsValue *fields;
} Final;

typedef US_LIST(Final) Finals;

typedef struct Watched {
    Finals finals;
    bool has_doubted_halt; // On some client, so that its copies may differ through no fault of its
                           // own.
} Watched;

typedef struct Checker {
    UsJudge *judge;
    Watched *watched; // By placement.
} Checker;

// Null for a script of the simulator's own.
static inline const LinkedBehaviour *checked_behaviour(const Checker *checker, uint32_t placement) {
    return checker->judge->layout->behaviours[placement].data;
}

const char *checks_subject(const Checker *checker, const LinkedBehaviour *behaviour,
                           const char *detail);

// agreement.c
void checks_on_final(Checker *checker, const UsObservation *seen);
void checks_compare_fields(Checker *checker);

// shown.c
void checks_on_shown(Checker *checker, const UsObservation *seen);

#endif
