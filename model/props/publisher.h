// Keeps a state that can be merged flowing between clients, on a manually synced object that any of
// them may own. Whoever holds more than the last packet did claims the object and sends; the owner
// repeats itself, and a silent owner is replaced. So a client stays ahead only until a send of its
// own has left, and learns from the next packet if that was not enough.
#ifndef MODEL_PROPS_PUBLISHER_H
#define MODEL_PROPS_PUBLISHER_H

#include <udonsim/client.h>

#define PUBLISHER_TURN_PERIOD US_SECOND

// Zeroed, it has nothing to send.
typedef struct Publisher {
    bool is_ahead;
    bool is_in_claim; // Inside SetOwner, whose caller will see to the send.
    bool has_claimed; // And has had no news of the owner since, so another claim would only queue.
    uint32_t retries; // Claims made in its turns since it last heard all that it holds.
    UsTime news_at;   // Of the latest packet, sent or received, or change of owner.
    UsTime owner_changed_at;
} Publisher;

void publisher_claim(Publisher *publisher, UsBehaviour *self);
// For a local write: claims the object if need be, and requests a send.
void publisher_send_now(Publisher *publisher, UsBehaviour *self);
void publisher_note_sent(Publisher *publisher, const UsBehaviour *self);
void publisher_note_packet(Publisher *publisher, const UsBehaviour *self, bool is_ahead);
// These two return whether this client is the owner and should send. The first is for when the
// owner may have changed. Call the second, which may claim, in every period once there is a state.
bool publisher_note_owner(Publisher *publisher, const UsBehaviour *self);
bool publisher_take_turn(Publisher *publisher, UsBehaviour *self, bool repeats);

void publisher_hash(const Publisher *publisher, UsStateHash *hash);

#endif
