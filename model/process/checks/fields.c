// Rules on the synced fields: when they may change, and what packets do with them.
#include "model/process/checks/checks.h"

#include <inttypes.h>

static bool flags_step_properly(Sample before, Sample now, uint32_t entered, const Call *caller) {
    if (is_method(entered, PROCESS_STARTED)) {
        return !before.running && now.running && now.wants_update == (caller->argument != 0);
    }
    if (is_end_hook(entered)) {
        return before.running && !now.running && now.wants_update == before.wants_update;
    }
    const bool is_cleanup = is_method(entered, PROCESS_CLEANUP);
    return now.running == before.running &&
           now.wants_update == (before.wants_update && !is_cleanup);
}

void process_check_fields(Checks *checks, const Client *client, Sample now, const Call *entered,
                          const Call *caller) {
    const Sample before = client->sample;
    const uint32_t what = entered != NULL ? entered->what : US_ON_START;
    const bool starts = is_method(what, PROCESS_STARTED);
    if (starts || now.run != before.run) {
        CHECK(checks, RUN_NUMBER_STEP, starts && now.run == before.run + 1,
              "%s's run number went from %" PRId32 " to %" PRId32
              "; a start should add one, and nothing else change it.",
              name_of(checks, client), before.run, now.run);
    }
    const bool is_proper = flags_step_properly(before, now, what, caller);
    if (starts || is_end_hook(what) || is_method(what, PROCESS_CLEANUP) || !is_proper) {
        CHECK(checks, STATE_STEPS, is_proper,
              "%s's running and update flags should change only as a start, an end or a cleanup "
              "changes them.",
              name_of(checks, client));
    }
}

void process_note_departure(Checks *checks, const Client *client, uint32_t serial,
                            bool by_public_call) {
    const Departure departure = {client->player, client->sample, by_public_call,
                                 checks->start_count};
    while (checks->departures.count < serial) {
        US_PUSH(checks->judge->arena, checks->departures, departure);
    }
}

const Departure *process_find_departure(const Checks *checks, uint32_t serial) {
    return serial > 0 && serial <= checks->departures.count ? &checks->departures.items[serial - 1]
                                                            : NULL;
}

static bool is_inside_end_hook(const Checks *checks) {
    for (const Call *call = checks->call; call != NULL; call = call->caller) {
        if (is_end_hook(call->what)) {
            return true;
        }
    }
    return false;
}

void process_check_packet_sent(Checks *checks, const Client *client, Sample packet) {
    if (packet.running) {
        CHECK(checks, PACKETS_ARE_WHOLE, packet.token != 0,
              "%s sent a running process without its token.", name_of(checks, client));
    } else if (!client->applied_packet_since_hook && !is_inside_end_hook(checks)) {
        CHECK(checks, PACKETS_ARE_WHOLE, packet.token == 0 && !packet.wants_update,
              "%s sent an idle process that still has its token or update flag.",
              name_of(checks, client));
    }
}

void process_check_packet_applied(Checks *checks, Client *client, Sample now, uint32_t serial) {
    const Departure *sent = process_find_departure(checks, serial);
    if (sent != NULL) {
        CHECK(checks, STATE_TRAVELS,
              now.running == sent->sample.running && now.run == sent->sample.run &&
                  now.wants_update == sent->sample.wants_update,
              "%s should now have the state that the packet's sender had.",
              name_of(checks, client));
    }
    CHECK(checks, RUN_NUMBER_NEVER_FALLS, now.run >= client->sample.run,
          "The run number should only rise, but this packet took %s's from %" PRId32 " to %" PRId32
          ".",
          name_of(checks, client), client->sample.run, now.run);
    if (now.running) {
        CHECK(checks, NO_REVIVAL, !process_has_ended(checks, now.token, client->player),
              "%s has already ended this run, so it should not be running again.",
              name_of(checks, client));
    }
    client->applied_packet_since_hook = true;
    process_set_state(checks, client, now, client->awake);
}
