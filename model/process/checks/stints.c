// Every change in what a client is, and all that follows from it: stints, rest and deadlines.
#include "model/process/checks/checks.h"

bool process_is_rested(const Checks *checks, const Client *client) {
    return client->rested || checks->judge->now - client->resting_since > PROCESS_TICK_PERIOD;
}

static void follow_rest(const Checks *checks, Client *client) {
    const bool resting = client->awake && !client->slipped && !in_stint(client->sample);
    client->rested = process_is_rested(checks, client);
    client->resting_since =
        resting ? us_earlier(client->resting_since, checks->judge->now) : US_NEVER;
}

// Adds the client to the head counts, or with -1 takes it out.
static void count_heads(Checks *checks, const Client *client, int32_t sign) {
    if (client->awake) {
        checks->awake_and_idle += client->sample.running ? 0 : (uint32_t)sign;
        checks->awake_in_stint += in_stint(client->sample) ? (uint32_t)sign : 0;
    }
}

static void change_state(Checks *checks, Client *client, Sample sample, bool awake) {
    const bool was_driving = client->awake && in_stint(client->sample);
    process_check_deadlines(checks, client);
    if (in_stint(client->sample) && !in_stint(sample)) {
        process_check_owed_takeover(checks, client);
        client->stint_was_announced = false;
        client->last_update_at = US_NEVER;
    }
    count_heads(checks, client, -1);
    client->sample = sample;
    client->awake = awake;
    count_heads(checks, client, 1);
    if (!was_driving && awake && in_stint(sample)) {
        checks->stint_count++;
        us_reach_if(checks->judge, TWO_OWNERS_RUN, checks->awake_in_stint > 1);
    }
    follow_rest(checks, client);
    process_reset_deadlines(checks, client);
    process_check_unsent_stretch(checks, false);
}

// Many packets leave things as they were. Then only a missed deadline is news.
void process_set_state(Checks *checks, Client *client, Sample sample, bool awake) {
    const Sample *before = &client->sample;
    const int32_t changes = (sample.owner != before->owner) + (sample.running != before->running) +
                            (sample.wants_update != before->wants_update) +
                            (awake != client->awake);
    if (changes > 0 || process_has_missed_a_deadline(checks, client)) {
        change_state(checks, client, sample, awake);
    } else {
        client->sample = sample;
    }
}

void process_set_slipped(Checks *checks, Client *client, bool slipped) {
    process_check_deadlines(checks, client);
    client->slipped = slipped;
    follow_rest(checks, client);
    process_reset_deadlines(checks, client);
}
