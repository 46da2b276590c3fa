// Rules judged as a hook begins.
#include "model/process/checks/checks.h"

#include <inttypes.h>

// What the sender looked like, if the call is a request sent by start, stop or complete.
static const Departure *public_request(const Checks *checks, const Call *call) {
    const Departure *sent = process_find_departure(checks, call->serial);
    return sent != NULL && sent->by_public_call ? sent : NULL;
}

static void announce_stint(const Checks *checks, Client *client) {
    client->stint_was_announced = in_stint(client->sample);
    client->rested = false;
    client->resting_since = client->resting_since != US_NEVER ? checks->judge->now : US_NEVER;
}

static void check_start(Checks *checks, Client *client, const Call *caller) {
    const Departure *sent = public_request(checks, caller);
    if (sent != NULL) {
        CHECK(checks, NO_UNWANTED_START, sent->start_count == checks->start_count,
              "Another run has begun since %s asked for one, so the request should not start this.",
              us_name(checks->judge, sent->player));
    }
    checks->start_count++;
    client->applied_packet_since_hook = false;
    announce_stint(checks, client);
}

static const Ending *endings_of(const Checks *checks, int32_t token) {
    return (uint32_t)token < checks->endings.count ? checks->endings.items[token] : NULL;
}

bool process_has_ended(const Checks *checks, int32_t token, UsPlayer player) {
    for (const Ending *end = endings_of(checks, token); end != NULL; end = end->earlier) {
        if (end->player == player) {
            return true;
        }
    }
    return false;
}

static void record_ending(Checks *checks, int32_t token, UsPlayer player) {
    const Ending ending = {player, endings_of(checks, token)};
    while (checks->endings.count <= (uint32_t)token) {
        US_PUSH(checks->judge->arena, checks->endings, NULL);
    }
    checks->endings.items[token] = us_copy(checks->judge->arena, &ending, sizeof ending);
}

static void check_end(Checks *checks, Client *client, const Call *caller) {
    const int32_t token = client->sample.token;
    const Departure *sent = public_request(checks, caller);
    if (sent != NULL) {
        CHECK(checks, STOP_HITS_ITS_RUN, sent->sample.token == token,
              "%s asked to end the run with token %" PRId32 ", but this one has token %" PRId32 ".",
              us_name(checks->judge, sent->player), sent->sample.token, token);
    }
    if (token > 0) {
        const Ending *earlier = endings_of(checks, token);
        CHECK(checks, RUN_ENDS_ONCE, earlier == NULL,
              "This run should end once, but %s has already ended it.",
              us_name(checks->judge, earlier->player));
        record_ending(checks, token, client->player);
    }
    client->applied_packet_since_hook = false;
    client->cleaned_up_since_end = false;
}

static void check_cleanup(Checks *checks, Client *client) {
    CHECK(checks, CLEANUP_ON_OWNER, client->sample.owner,
          "Cleanup should run on the owner, but %s has given the object away.",
          name_of(checks, client));
    CHECK(checks, CLEANUP_ONCE, !client->cleaned_up_since_end,
          "%s has already cleaned up since the last run ended.", name_of(checks, client));
    client->cleaned_up_since_end = true;
    client->timers_are_leftover = true;
    client->rested = true;
    process_set_slipped(checks, client, false);
}

static void check_takeover(Checks *checks, Client *client) {
    checks->takeover_count++;
    CHECK(
        checks, SINGLE_TAKEOVER, !client->stint_was_announced,
        "%s has been in charge ever since starting or taking over, so should not take over again.",
        name_of(checks, client));
    CHECK(checks, ONE_HEIR, checks->takeover_count <= checks->handoff_count,
          "Each handoff should cause one takeover, but this is takeover %" PRIu32 " after %" PRIu32
          ".",
          checks->takeover_count, checks->handoff_count);
    client->takeover_owed = false;
    announce_stint(checks, client);
}

static void check_update(Checks *checks, Client *client, const Call *caller) {
    CHECK(checks, UPDATES_FROM_TIMER, is_tick(caller), "Only a tick should run %s's update hook.",
          name_of(checks, client));
    CHECK(checks, TAKEOVER_BEFORE_UPDATE, client->stint_was_announced,
          "%s should have had a start or takeover hook before this update.",
          name_of(checks, client));
    process_check_update(checks, client);
}

static bool may_run(ProcessMethod hook, Sample sample) {
    switch (hook) {
    case PROCESS_UPDATE: return in_stint(sample) && sample.wants_update;
    case PROCESS_TAKEOVER: return in_stint(sample);
    default: return sample.owner;
    }
}

void process_check_hook(Checks *checks, Client *client, const Call *hook, const Call *caller) {
    const ProcessMethod method = hook->what - US_CALLBACK_COUNT;
    if (method != PROCESS_CLEANUP) {
        CHECK(checks, OWNER_ONLY_HOOKS, may_run(method, client->sample),
              "This hook should not run on %s, who is not the owner of a run that calls for it.",
              name_of(checks, client));
    }
    switch (method) {
    case PROCESS_STARTED: check_start(checks, client, caller); break;
    case PROCESS_CLEANUP: check_cleanup(checks, client); break;
    case PROCESS_UPDATE: check_update(checks, client, caller); break;
    case PROCESS_TAKEOVER: check_takeover(checks, client); break;
    default: check_end(checks, client, caller); break;
    }
}

void process_check_owed_takeover(Checks *checks, Client *client) {
    if (client->takeover_owed) {
        client->takeover_owed = false;
        us_violate(checks->judge, EVERY_HANDOFF_TAKES_OVER, "",
                   "%s has become the owner during a run, so should have had the takeover hook.",
                   name_of(checks, client));
    }
}
