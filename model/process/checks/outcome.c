// Rules judged among the awake clients once the run has settled.
#include "model/process/checks/checks.h"

#include <inttypes.h>

void process_note_wish(Checks *checks, Client *client, const Call *call) {
    if (is_method(call->what, PROCESS_START) && !call->entry.running) {
        // A stint that is already under way counts as one that has come since.
        client->awaits_start = true;
        client->stints_when_start_asked = checks->stint_count - (checks->awake_in_stint > 0);
    } else if ((is_method(call->what, PROCESS_STOP) || is_method(call->what, PROCESS_COMPLETE)) &&
               call->entry.running) {
        US_PUSH(checks->judge->arena, client->tokens_asked_to_end, call->entry.token);
    }
}

static const Client *find_running(const Checks *checks, int32_t token) {
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        const Client *client = &checks->clients[seat];
        if (client->awake && client->sample.running && client->sample.token == token) {
            return client;
        }
    }
    return NULL;
}

static void check_wishes(Checks *checks, const Client *client) {
    if (client->awaits_start) {
        CHECK(checks, START_IS_SERVED, checks->stint_count != client->stints_when_start_asked,
              "%s asked for a start, but no awake owner has had a run since.",
              name_of(checks, client));
    }
    for (uint32_t i = 0; i < client->tokens_asked_to_end.count; i++) {
        const Client *runner = find_running(checks, client->tokens_asked_to_end.items[i]);
        CHECK(checks, STOP_IS_SERVED, runner == NULL,
              "%s asked for this run to end, but %s still sees it running.",
              name_of(checks, client), name_of(checks, runner));
    }
}

static bool was_ticking(const Checks *checks, const Client *client) {
    return in_stint(client->sample) && client->last_timer_at != US_NEVER &&
           checks->timers_stopped_at - client->last_timer_at <= PROCESS_TICK_PERIOD;
}

static const char *describe(const Checks *checks, const Client *client) {
    return us_format(checks->judge->arena, "%s is %s run %" PRId32 " with token %" PRId32,
                     name_of(checks, client), client->sample.running ? "in" : "idle after",
                     client->sample.run, client->sample.token);
}

static void check_agreement(Checks *checks, const Client *first, const Client *client) {
    const bool agrees = first->sample.running == client->sample.running &&
                        first->sample.run == client->sample.run &&
                        first->sample.token == client->sample.token;
    const bool explains = checks->judge->explains;
    CHECK(checks, CLIENTS_AGREE, agrees, "Everyone should see the same, but %s, and %s.",
          explains ? describe(checks, first) : "", explains ? describe(checks, client) : "");
}

void process_check_outcome(Checks *checks) {
    const Client *first = NULL;
    const Client *runner = NULL;
    bool is_driven = false;
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        const Client *client = &checks->clients[seat];
        if (!client->awake) {
            continue;
        }
        check_wishes(checks, client);
        if (first != NULL) {
            check_agreement(checks, first, client);
        }
        first = first != NULL ? first : client;
        runner = client->sample.running ? client : runner;
        is_driven |= was_ticking(checks, client);
    }
    if (runner != NULL) {
        CHECK(checks, RUN_IS_DRIVEN, is_driven,
              "%s still sees a run, but no awake owner is ticking it.", name_of(checks, runner));
    }
}
