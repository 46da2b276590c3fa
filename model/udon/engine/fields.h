// Synced variables live in a behaviour's heap. These keep the platform's copy of them up to date,
// and write what arrives; a data mark travels as the value's tag. A packet for a behaviour that has
// not started is written at once, so that other scripts can read it, but taken back for Start and
// then delivered properly. The assumption `early-packet` has the other readings.
#ifndef MODEL_UDON_ENGINE_FIELDS_H
#define MODEL_UDON_ENGINE_FIELDS_H

#include "model/udon/engine/engine.h"

// For a UsScript.
void fields_export(UsBehaviour *self);
UsValue fields_peek(const UsBehaviour *self, uint32_t field, UsValue known, UsArena *arena);
void fields_expect_packet(UsBehaviour *self, UsPacket packet);
bool fields_is_inactive(const UsBehaviour *self);
void fields_import(UsBehaviour *self, uint32_t field);
void fields_on_changed(UsBehaviour *self, uint32_t field, UsValue old);
void fields_on_deserialization(UsBehaviour *self);

// After anything that may have written the heap: continuous sync sends unasked.
void fields_note_changes(Behaviour *behaviour);

// Around Start. The first puts back what a held packet overwrote, and gives its values, or null.
const UdonValue *fields_withdraw_packet(Behaviour *behaviour);
void fields_deliver_packet(Behaviour *behaviour, const UdonValue *values);

#endif
