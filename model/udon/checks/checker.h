// What the files of the world's checker share.
#ifndef MODEL_UDON_CHECKS_CHECKER_H
#define MODEL_UDON_CHECKS_CHECKER_H

#include "model/udon/checks/checks.h"
#include "model/udon/checks/locate.h"
#include "model/udon/engine/shown.h"

// One player's copy of a behaviour. Each list of fields is null until that time has come.
typedef struct Copy {
    UsPlayer player;
    uint32_t last_serial; // Of the packet that they last sent or applied.
    const UsValue *last_packet;
    // As the owner they called RequestSerialization, and have not sent since.
    bool has_unmet_request;
    const UsValue *while_settling;
    const UsValue *when_quiet;
    const UsValue *after_quiet; // A glimpse later, since a cycling value may end as it was then.
    const UsValue *fields;      // These two are as the run ends.
    UsPlayer owner;
} Copy;

typedef US_LIST(const Copy *) Finals;

// What is known of one behaviour, across all players.
typedef struct Watched {
    Copy *copies;  // By seat; null until one is needed.
    Finals finals; // Those of them that are compared.
    // The last packet that anyone sent.
    const UsValue *last_sent;
    uint32_t last_serial;
    UsTime last_sent_at;
    UsPlayer lone_sender;           // Who sent it, if nobody else was there; else US_NOBODY.
    bool has_failed_send;           // The OnPostSerialization under way is told so.
    bool *is_changed_after_sending; // By field; null if none is.
    bool has_doubted_halt;          // On some client, so the others may differ through no fault.
} Watched;

typedef struct Checker {
    UsJudge *judge;
    CallStack stack;   // Of the fault or the RequestSerialization in hand; else empty.
    Locator *locator;  // Null unless the run locates.
    Watched *watched;  // By placement.
    UsTime quiet_at;   // When the run would have ended, had nothing been changing.
    bool *is_in_world; // By seat: its player has started and not gone.
    UsPlayer leaver;   // The latest to go. All that they still do is their last callbacks.
} Checker;

// Null for a script of the simulator's own.
static inline const LinkedBehaviour *checked_behaviour(const Checker *checker, uint32_t placement) {
    return checker->judge->layout->behaviours[placement].data;
}

const char *checks_subject(const Checker *checker, const LinkedBehaviour *behaviour,
                           const char *detail);

// agreement.c
void checks_on_request(Checker *checker, const UsObservation *seen);
void checks_on_packet(Checker *checker, const UsObservation *seen); // Sent or applied.
void checks_on_new_instance(Checker *checker);
void checks_after_sending(Checker *checker, const UsObservation *seen);
void checks_on_final(Checker *checker, const UsObservation *seen);
void checks_compare_fields(Checker *checker);

// shown.c
void checks_on_shown(Checker *checker, const UsObservation *seen);

#endif
