// Rules on the tick loop and its deadlines. A deadline is judged when it is met, when it stops
// applying, and when timers stop; never after that.
#include "model/process/checks/checks.h"

#define UNSENT_STRETCH_MAX (6 * US_SECOND)

static double seconds(UsTime time) {
    return (double)time / (double)US_SECOND;
}

void process_check_timer(Checks *checks, const Client *client, const Call *timer) {
    const bool began_in_stint = in_stint(timer->entry);
    if (!began_in_stint) {
        CHECK(checks, LOOP_STOPS, is_inert(timer),
              "%s no longer owns a run, so this tick should do nothing.", name_of(checks, client));
    } else if (is_method(timer->first_hook, PROCESS_UPDATE) && !timer->hook_left_stint) {
        us_reach_if(checks->judge, UPDATE_ENDS_RUN, true);
        CHECK(checks, LOOP_STOPS, timer->timers + timer->requests == 0,
              "%s's update hook ended its part in the run, so the tick should have stopped there.",
              name_of(checks, client));
    }
    if (timer->timer_was_leftover || timer->warnings > 0) {
        CHECK(
            checks, LEFTOVER_TICK, only_warns(timer) && !began_in_stint,
            "On %s, a tick should warn, once and with no other effect, just when its run is over.",
            name_of(checks, client));
    }
    us_reach_if(checks->judge, SECOND_TICK_CHAIN,
                began_in_stint && is_inert(timer) && !client->slipped);
}

static bool is_overdue(const Checks *checks, UsTime due) {
    return checks->judge->now > due && checks->timers_stopped_at == US_NEVER;
}

bool process_has_missed_a_deadline(const Checks *checks, const Client *client) {
    return is_overdue(checks, client->update_due) || is_overdue(checks, client->heartbeat_due) ||
           is_overdue(checks, checks->unsent_since + UNSENT_STRETCH_MAX);
}

void process_check_deadlines(Checks *checks, Client *client) {
    if (is_overdue(checks, client->update_due)) {
        CHECK(checks, UPDATE_CADENCE, false, "%s should have had an update by %.3fs.",
              name_of(checks, client), seconds(client->update_due));
        client->update_due = US_NEVER;
    }
    if (is_overdue(checks, client->heartbeat_due)) {
        CHECK(checks, HEARTBEAT, false, "%s should have requested serialization by %.3fs.",
              name_of(checks, client), seconds(client->heartbeat_due));
        client->heartbeat_due = US_NEVER;
    }
}

// A deadline that already runs is left alone.
void process_reset_deadlines(Checks *checks, Client *client) {
    const UsJudge *judge = checks->judge;
    const bool loops = client->awake && !client->slipped && in_stint(client->sample);
    const UsTime heartbeat_due =
        judge->now + PROCESS_HEARTBEAT_PERIOD + judge->config->settings[US_FRAME];
    client->heartbeat_due = loops ? us_earlier(client->heartbeat_due, heartbeat_due) : US_NEVER;
    client->update_due = loops && client->sample.wants_update
                             ? us_earlier(client->update_due, judge->now + PROCESS_TICK_PERIOD)
                             : US_NEVER;
}

static void meet_deadline(Checks *checks, Client *client, ProcessProperty property, UsTime *due) {
    process_check_deadlines(checks, client);
    checks->judge->checks[property] += *due != US_NEVER;
    *due = US_NEVER;
    process_reset_deadlines(checks, client);
}

void process_check_update(Checks *checks, Client *client) {
    const UsTime now = checks->judge->now;
    if (client->last_update_at != US_NEVER) {
        CHECK(checks, SINGLE_LOOP, now - client->last_update_at >= PROCESS_TICK_PERIOD,
              "%s's updates should be 0.5s apart, but the last was %.3fs ago.",
              name_of(checks, client), seconds(now - client->last_update_at));
    }
    client->last_update_at = in_stint(client->sample) ? now : US_NEVER;
    meet_deadline(checks, client, UPDATE_CADENCE, &client->update_due);
}

void process_check_request(Checks *checks, Client *client, const Call *caller) {
    const UsTime now = checks->judge->now;
    if (is_tick(caller)) {
        const UsTime previous = client->last_timer_request_at;
        if (previous != US_NEVER) {
            CHECK(checks, HEARTBEAT, now - previous >= PROCESS_HEARTBEAT_PERIOD,
                  "%s's heartbeats should be 5s apart, but the last was %.3fs ago.",
                  name_of(checks, client), seconds(now - previous));
        }
        client->last_timer_request_at = now;
    }
    meet_deadline(checks, client, HEARTBEAT, &client->heartbeat_due);
    if (client->sample.owner) {
        process_check_unsent_stretch(checks, true);
    }
}

void process_check_unsent_stretch(Checks *checks, bool was_sent) {
    const UsTime now = checks->judge->now;
    const Client *owner = &checks->clients[us_seat(checks->owner_of_record)];
    const bool applies =
        owner->player == checks->owner_of_record && owner->awake && checks->awake_and_idle == 0;
    const bool is_late = is_overdue(checks, checks->unsent_since + UNSENT_STRETCH_MAX);
    if (is_late || (was_sent && checks->unsent_since != US_NEVER)) {
        CHECK(checks, HEARTBEAT_ACROSS_HANDOFFS, !is_late,
              "Some owner should have sent the run's state within 6s, but none has since %.3fs.",
              seconds(checks->unsent_since));
        checks->unsent_since = US_NEVER;
    }
    checks->unsent_since = applies ? us_earlier(checks->unsent_since, now) : US_NEVER;
}
