// Follows the stream of observations: keeps the stack of open calls, credits each effect to the
// innermost one, and hands over to the rules.
#include "model/memory/checks/checks.h"

#include <assert.h>

void *memory_begin_checks(UsJudge *judge) {
    Checks *checks = US_NEW(judge->arena, Checks, 1);
    checks->judge = judge;
    checks->clients = US_NEW(judge->arena, Client, judge->seat_count);
    checks->unnamed = (History){.seed = memory_absent(), .last_set = memory_absent()};
    return checks;
}

static void read_arguments(Checks *checks, Client *client, Call *call, const UsValue *args) {
    call->key = memory_find_key(checks, client, args[0].text);
    call->tier = call->key->now.tier;
    call->before = call->key->now.view;
    if (is_method(call, MEMORY_SET) || is_method(call, MEMORY_ADD)) {
        call->argument = memory_to_token(args[1]);
    } else if (is_method(call, MEMORY_REGISTER) && args[1].integer != args[2].integer) {
        call->tier_asked = args[1].integer != 0 ? MEMORY_PERSISTENT : MEMORY_SYNCED;
    }
}

static void enter(Checks *checks, Client *client, const UsObservation *seen) {
    assert(checks->depth + 1 < OPEN_CALLS_MAX);
    Call *caller = &checks->calls[checks->depth];
    Call *call = &checks->calls[++checks->depth];
    *call = (Call){.what = seen->what,
                   .other = seen->other,
                   .is_in_increment = is_method(caller, MEMORY_INCREMENT),
                   .was_owner = seen->owner == seen->player,
                   .json_before = seen->fields[MEMORY_JSON].text};
    if (call->what >= US_METHOD_CALL(0) && call->what < US_METHOD_CALL(MEMORY_CLEAR)) {
        read_arguments(checks, client, call, seen->values);
    } else if (is_method(call, MEMORY_SYNCED_CHANGED)) {
        caller->events++;
        memory_note_change_event(client);
    }
    call->is_write = memory_is_write(checks, client, call);
}

static void leave(Checks *checks, Client *client, const UsObservation *seen) {
    Call *call = &checks->calls[checks->depth--];
    call->json = seen->fields[MEMORY_JSON].text;
    if (call->what == US_ON_DESERIALIZATION) {
        memory_check_packet(checks, client, call);
        return;
    }
    CHECK(checks, CHANGE_EVENT_ONLY_FROM_NETWORK, call->events == 0,
          "%s raised OnSyncedChanged on %s, with no packet.",
          us_call_name(checks->judge->layout->behaviours[0].script, call->what),
          name_of(checks, client));
    if (call->what == US_ON_PLAYER_RESTORED) {
        memory_check_restore(checks, client, call);
    } else {
        memory_check_call(checks, client, call);
        memory_note_change(checks, client, call);
    }
}

static void change_view(Checks *checks, Client *client, Call *call, const char *name,
                        DataToken view) {
    Key *key = memory_find_key(checks, client, name);
    us_reach_if(checks->judge, PACKET_ERASES_DEFAULT,
                call->what == US_ON_DESERIALIZATION && key->now.is_only_added &&
                    !memory_is_present(view));
    key->now.view = view;
    if (call->events > 0) {
        call->changed_after_event = key;
    }
    if (key != call->key) {
        call->changed[key->now.tier] = key;
    }
}

static void take_shown(Checks *checks, Client *client, Call *call, const UsObservation *seen) {
    const UsValue *values = seen->values;
    switch ((MemoryShown)seen->what) {
    case MEMORY_SHOWN_HOLDS:
        change_view(checks, client, call, values[0].text, memory_to_token(values[1]));
        break;
    case MEMORY_SHOWN_LACKS:
        change_view(checks, client, call, values[0].text, memory_absent());
        break;
    case MEMORY_SHOWN_RESTORED:
        client->visit.shows_restored = values[0].integer != 0;
        CHECK(checks, RESTORE_BY_TYPE,
              call->what == US_ON_PLAYER_RESTORED && call->other == seen->player,
              "IsPlayerRestored changed on %s outside its own restore.", name_of(checks, client));
        break;
    case MEMORY_SHOWN_RESULT: call->result = memory_to_token(values[0]); break;
    }
}

static void credit_save(Call *call, const UsObservation *seen) {
    call->saves++;
    if (call->key != NULL && us_same(call->key->name, seen->text)) {
        call->saved = seen->values[0];
        call->key->now.unsent = (Save){call->saved, call->argument};
    }
}

static void halt(Checks *checks, Client *client, Call *call) {
    call->halted = true;
    client->interruptions++;
    us_reach_if(checks->judge, WATCHER_HALTS,
                checks->depth > 0 && is_method(call - 1, MEMORY_SYNCED_CHANGED));
}

static void arrive(Checks *checks, Client *client, UsPlayer player) {
    client->visit = (Visit){.player = player, .may_seed = true};
    checks->network_was_idle = false;
    for (uint32_t i = 0; i < client->keys.count; i++) {
        client->keys.items[i]->now = (KeyState){.view = memory_absent()};
    }
}

void memory_observe(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Client *client = &checks->clients[us_seat(seen->player)];
    Call *call = &checks->calls[checks->depth];
    switch (seen->kind) {
    case US_SEEN_ENTER: enter(checks, client, seen); break;
    case US_SEEN_EXIT: leave(checks, client, seen); break;
    case US_SEEN_SHOW: take_shown(checks, client, call, seen); break;
    case US_SEEN_WARNING: call->warnings++; break;
    case US_SEEN_ERROR: call->errors++; break;
    case US_SEEN_HALT: halt(checks, client, call); break;
    case US_SEEN_SEND_REQUESTED: call->requests++; break;
    case US_SEEN_SET_OWNER:
        call->claims++;
        call->claimed_in_order = seen->other == seen->player && call->requests == 0;
        break;
    case US_SEEN_PACKET_APPLIED: client->visit.arrived = seen->values[MEMORY_JSON].text; break;
    case US_SEEN_PACKET_SKIPPED: us_reach_if(checks->judge, WRITER_SKIPS_PACKET, true); break;
    case US_SEEN_MARK_DROPPED: us_reach_if(checks->judge, WRITE_IS_DROPPED, true); break;
    case US_SEEN_DATA_WRITTEN: credit_save(call, seen); break;
    case US_SEEN_DATA_SENT: memory_note_data_sent(client); break;
    case US_SEEN_DATA_RESTORED: memory_note_data_restored(client); break;
    case US_SEEN_ACTION:
        checks->network_was_idle = seen->number != 0;
        client->visit.may_seed = false;
        break;
    case US_SEEN_STARTED: arrive(checks, client, seen->player); break;
    case US_SEEN_SUSPENDED:
    case US_SEEN_GONE: client->interruptions++; break;
    case US_SEEN_FINAL: client->visit.is_reader = seen->number == 0; break;
    case US_SEEN_END: memory_check_outcome(checks); break;
    default: break;
    }
}
