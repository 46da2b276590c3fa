#include "model/props/publisher.h"

#include <udonsim/state_hash.h>

#define REPEAT_PERIOD (3 * US_SECOND)
#define SILENCE_MAX (8 * US_SECOND) // Two periods and more, so that one lost packet is no silence.
// A new owner gets time to send, and more with each retry, or rivals could rob each other for ever.
#define PATIENCE (3 * US_SECOND)
#define PATIENCE_MAX (12 * US_SECOND)

void publisher_claim(Publisher *publisher, UsBehaviour *self) {
    publisher->has_claimed = true;
    publisher->is_in_claim = true;
    us_set_owner(self->client, self->object, us_local_player(self->client));
    publisher->is_in_claim = false;
}

void publisher_send_now(Publisher *publisher, UsBehaviour *self) {
    publisher->is_ahead = true;
    if (!us_is_owner(self)) {
        publisher_claim(publisher, self);
    }
    us_request_serialization(self);
}

void publisher_note_sent(Publisher *publisher, const UsBehaviour *self) {
    publisher->is_ahead = false;
    publisher->news_at = us_now(self->client);
}

void publisher_note_packet(Publisher *publisher, const UsBehaviour *self, bool is_ahead) {
    publisher->is_ahead = is_ahead;
    publisher->retries = is_ahead ? publisher->retries : 0;
    publisher->news_at = us_now(self->client);
}

bool publisher_note_owner(Publisher *publisher, const UsBehaviour *self) {
    publisher->has_claimed = false;
    publisher->news_at = publisher->owner_changed_at = us_now(self->client);
    return publisher->is_ahead && us_is_owner(self) && !publisher->is_in_claim;
}

bool publisher_take_turn(Publisher *publisher, UsBehaviour *self, bool repeats) {
    const UsTime now = us_now(self->client);
    const UsTime patience = us_earlier(PATIENCE * (1 + publisher->retries), PATIENCE_MAX);
    publisher->is_ahead |=
        repeats && now - publisher->news_at >= (us_is_owner(self) ? REPEAT_PERIOD : SILENCE_MAX);
    if (publisher->is_ahead && !us_is_owner(self) && !publisher->has_claimed &&
        now - publisher->owner_changed_at >= patience) {
        publisher->retries++;
        publisher_claim(publisher, self);
    }
    return publisher->is_ahead && us_is_owner(self);
}

void publisher_hash(const Publisher *publisher, UsStateHash *hash) {
    US_HASH_FLAGS(hash, publisher->is_ahead, publisher->is_in_claim, publisher->has_claimed);
    us_hash_number(hash, publisher->retries);
    us_hash_time(hash, publisher->news_at);
    us_hash_time(hash, publisher->owner_changed_at);
}
