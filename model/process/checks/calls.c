// Rules judged as a call returns, on its own effects and the state that it was entered in.
#include "model/process/checks/checks.h"

#include <inttypes.h>

static bool acts_quietly(const Call *call, ProcessMethod hook) {
    return is_method(call->first_hook, hook) && call->warnings == 0 && call->events == 0;
}

static void check_end_request(Checks *checks, const Client *client, const Call *call,
                              ProcessMethod hook) {
    const Sample entry = call->entry;
    const bool is_valid = in_stint(entry) && call->argument == entry.run;
    const Departure *sent = process_find_departure(checks, call->serial);
    CHECK(checks, GENERATION_REJECTION, is_valid ? acts_quietly(call, hook) : only_warns(call),
          "%s is %s, %s run %" PRId32 ", so a request for run %" PRId32 " should %s.",
          name_of(checks, client), entry.owner ? "the owner" : "not the owner",
          entry.running ? "in" : "after", entry.run, call->argument,
          is_valid ? "end it" : "only log a warning");
    us_reach_if(checks->judge, REQUEST_AT_NON_OWNER, !entry.owner);
    us_reach_if(checks->judge, STALE_STOP_ARRIVES,
                in_stint(entry) && call->argument < entry.run && sent != NULL &&
                    sent->by_public_call);
}

static void check_start_request(Checks *checks, const Client *client, const Call *call) {
    const bool is_valid = call->entry.owner && !call->entry.running;
    CHECK(checks, START_REQUEST, is_valid ? acts_quietly(call, PROCESS_STARTED) : only_warns(call),
          "On %s, this request should %s.", name_of(checks, client),
          is_valid ? "start a run" : "only log a warning");
}

static bool only_asks(const Call *call, ProcessMethod request, int32_t argument) {
    return call->events == 1 && call->event_method == request &&
           call->event_target == US_TO_OWNER && call->event_argument == argument &&
           call->hook_count + call->timers + call->claims + call->requests + call->warnings == 0;
}

static void check_public_call(Checks *checks, const Client *client, const Call *call,
                              ProcessMethod hook, ProcessMethod request) {
    const bool starts = hook == PROCESS_STARTED;
    if (call->entry.running == starts) {
        CHECK(checks, WRONG_STATE_WARNS, only_warns(call),
              "%s sees %s, so this call should only log a warning.", name_of(checks, client),
              starts ? "a run already" : "no run");
    } else if (call->entry.owner) {
        CHECK(checks, OWNER_ACTS_AT_ONCE, acts_quietly(call, hook),
              "%s is the owner, so the hook should have run inside this call.",
              name_of(checks, client));
    } else {
        CHECK(checks, NON_OWNER_ONLY_ASKS,
              only_asks(call, request, starts ? call->argument : call->entry.run),
              "%s is not the owner, so this call should only have sent the matching request.",
              name_of(checks, client));
    }
}

static void check_cleanup(Checks *checks, const Client *client, const Call *call) {
    if (!is_end_hook(call->first_hook)) {
        if (call->cleanup_count > 0) {
            CHECK(checks, CLEANUP_SKIP, false, "%s cleaned up, though this call ended no run.",
                  name_of(checks, client));
        }
    } else if (call->hook_left_running) {
        us_reach_if(checks->judge, RESTART_IN_END_HOOK, true);
        CHECK(checks, CLEANUP_SKIP, call->hook_count == 1,
              "%s's end hook started a new run, so cleanup should have been skipped.",
              name_of(checks, client));
    } else {
        const bool completed = is_method(call->first_hook, PROCESS_COMPLETED);
        CHECK(checks, CLEANUP_SKIP,
              call->hook_count == 2 && call->cleanup_count == 1 &&
                  call->cleanup_argument == completed,
              "%s's end hook should have been followed by one OnProcessCleanup(%s).",
              name_of(checks, client), us_bool_words[completed]);
    }
}

static void check_handoff(Checks *checks, Client *client, const Call *call) {
    if (!in_stint(call->entry)) {
        return;
    }
    const bool is_left = call->what == US_ON_PLAYER_LEFT;
    const bool took_over = is_method(call->first_hook, PROCESS_TAKEOVER);
    if (call->was_rested) {
        CHECK(checks, TAKEOVER_HAPPENS, took_over,
              "%s is the owner of a run and not yet in charge of it, so should have taken over.",
              name_of(checks, client));
    }
    us_reach_if(checks->judge, BOTH_CALLBACKS_SEE_HANDOFF,
                is_left && client->took_over_on_transfer_at == checks->judge->now);
    if (took_over && !is_left) {
        client->took_over_on_transfer_at = checks->judge->now;
    }
}

static void check_claims(Checks *checks, const Client *client, const Call *call) {
    const bool sees_suspension = call->what == US_ON_PLAYER_SUSPEND_CHANGED;
    if (sees_suspension && call->argument != 0 && call->other == call->believed_owner &&
        call->entry.running) {
        CHECK(checks, SUSPENSION_CLAIM, call->claims == 1 && call->claimed_for == client->player,
              "The owner of a run was suspended, so %s should have claimed it once.",
              name_of(checks, client));
        us_reach_if(checks->judge, RIVAL_CLAIMS,
                    checks->last_claimed_from == call->other &&
                        checks->last_claimant != client->player);
        checks->last_claimed_from = call->other;
        checks->last_claimant = client->player;
    } else if (sees_suspension || (call->claims > 0 && !is_method(call->what, PROCESS_SET_OWNER))) {
        CHECK(checks, SUSPENSION_CLAIM, call->claims == 0, "%s had no cause to call SetOwner here.",
              name_of(checks, client));
    }
}

static void check_changes_are_sent(Checks *checks, const Client *client, const Call *call) {
    if (is_method(call->first_hook, PROCESS_STARTED) || is_end_hook(call->first_hook)) {
        CHECK(checks, CHANGES_ARE_SENT, call->requested_after_hooks,
              "%s should have requested serialization after this call's last hook.",
              name_of(checks, client));
    }
}

static void check_by_entry_point(Checks *checks, Client *client, const Call *call) {
    switch (call->what) {
    case US_METHOD_CALL(PROCESS_START):
        check_public_call(checks, client, call, PROCESS_STARTED, PROCESS_REQUEST_START);
        break;
    case US_METHOD_CALL(PROCESS_STOP):
        check_public_call(checks, client, call, PROCESS_STOPPED, PROCESS_REQUEST_STOP);
        break;
    case US_METHOD_CALL(PROCESS_COMPLETE):
        check_public_call(checks, client, call, PROCESS_COMPLETED, PROCESS_REQUEST_COMPLETE);
        break;
    case US_METHOD_CALL(PROCESS_REQUEST_START): check_start_request(checks, client, call); break;
    case US_METHOD_CALL(PROCESS_REQUEST_STOP):
        check_end_request(checks, client, call, PROCESS_STOPPED);
        break;
    case US_METHOD_CALL(PROCESS_REQUEST_COMPLETE):
        check_end_request(checks, client, call, PROCESS_COMPLETED);
        break;
    case US_ON_PLAYER_LEFT:
    case US_ON_OWNERSHIP_TRANSFERRED: check_handoff(checks, client, call); break;
    case US_ON_DESERIALIZATION:
        us_reach_if(checks->judge, PACKET_RESTARTS_LOOP, call->timers > 0);
        break;
    default: break;
    }
}

void process_check_call(Checks *checks, Client *client, const Call *call) {
    if (is_tick(call)) {
        process_check_timer(checks, client, call);
    } else {
        check_by_entry_point(checks, client, call);
    }
    if (call->hook_count > 0) {
        check_cleanup(checks, client, call);
    }
    check_claims(checks, client, call);
    check_changes_are_sent(checks, client, call);
}
