// What the parts of the platform offer one another, by the file that implements it. A function
// named us_on_* handles one kind of message; dispatch.c has the table.
#ifndef SIM_PLATFORM_PLATFORM_H
#define SIM_PLATFORM_PLATFORM_H

#include "sim/platform/observe.h"

typedef void Handler(UsClient *client, const UsMessage *message);

// observe.c
void us_begin_checker(Sim *sim);
void us_end_step(UsClient *client);
// The value may point into `scratch`. Reading uses up none of the run's budget of memory.
UsValue us_read_observable(UsClient *client, const UsObservable *observable, const UsArg *args,
                           UsArena *scratch);

// dispatch.c
void us_schedule(Sim *sim, UsTime time, const UsMessage *message);
uint32_t us_schedule_frame(Sim *sim, UsTime time); // Returns its slot in the queue.
void us_set_alarm(UsClient *client, UsTime time, UsMessage alarm);
bool us_message_disturbs(UsMessageKind kind);
void us_handle(UsClient *client, const UsMessage *message); // As one step, on an awake client.
void us_run_until(Sim *sim, UsTime time);
void us_run_away(Sim *sim, const char *subject, const char *reason);

// links.c
void us_send_up(UsClient *client, UsMessage message);
void us_send_down(UsClient *client, UsMessage message);
void us_broadcast(Sim *sim, UsMessage message, UsPlayer except);
void us_send_crash(UsClient *client);
void us_keep_packets_behind(UsClient *client);
void us_clear_lags(Sim *sim);

// calls.c. Each callback runs only if the script has it and the behaviour has not halted.
void us_run_method(SimBehaviour *behaviour, const UsCall *call, UsCause cause, UsPlayer caller,
                   uint32_t serial);
void us_run_callback(SimBehaviour *behaviour, UsCallId id, UsPlayer player);
void us_run_callbacks(BehaviourSpan behaviours, UsCallId id, UsPlayer player);
void us_run_post_serialization(SimBehaviour *behaviour, bool success, uint64_t byte_count);
void us_run_field_changed(SimBehaviour *behaviour, uint32_t field, UsValue old);
bool us_run_ownership_request(BehaviourSpan behaviours, UsPlayer requester, UsPlayer new_owner);
bool us_vets_claims(const UsLayout *layout, uint32_t object); // It has an OnOwnershipRequest.
void us_fail_send(SimBehaviour *behaviour, const char *reason);

// timers.c
Handler us_on_timer;
void us_fire_held_timers(UsClient *client);
void us_slip(UsClient *client, UsTime amount);

// frames.c
void us_run_frame(Sim *sim);
void us_want_frame(UsClient *client);
void us_rouse_for_action(UsClient *client);
void us_rouse_for_message(UsClient *client);

// limits.c
enum {
    US_EVENTS_PER_SECOND = 100 // Of all methods together.
};
int64_t us_debt_at(const Bucket *bucket, UsTime now, int64_t rate); // In millionths of a token.
void us_queue_event(SimBehaviour *behaviour, const UsMessage *event, uint64_t size);
void us_queue_for_budget(UsClient *client, const UsMessage *due_send);
void us_spend_budget(UsClient *client, uint64_t size);
Handler us_on_method_token, us_on_shared_token, us_on_budget;

// events.c
bool us_is_lost_while_loading(const Sim *sim, const UsMessage *message);
Handler us_on_event_at_server, us_on_event;

// sync.c
void us_mark_continuous(UsClient *client, uint32_t object);
void us_mark_if_owner(SimBehaviour *behaviour);
void us_poll_if_owner(SimBehaviour *behaviour);
void us_drop_marks(UsClient *client, uint32_t object);
void us_flush(UsClient *client, uint32_t object);
void us_release_held_sends(BehaviourSpan behaviours);
void us_send_if_still_due(UsClient *client, const UsMessage *due_send);
Handler us_on_send_due;

// packets.c
void us_export_fields(SimBehaviour *behaviour);
void us_serialize(SimBehaviour *behaviour);
void us_send_stored_packets(UsClient *joiner);
void us_replace_lost_snapshots(Sim *sim, uint32_t object); // Its owner can no longer be asked.
Handler us_on_packet_at_server, us_on_packet;

// ownership.c
void us_hear_of_owner(UsClient *client, uint32_t object, UsPlayer owner, uint32_t term,
                      bool with_callback);
Handler us_on_ask, us_on_answer_due, us_on_verdict;

// arbiter.c
void us_record_owner(Sim *sim, uint32_t object, UsPlayer owner);
void us_grant_asks_of(UsClient *owner);
void us_take_all_requests(Sim *sim);
bool us_waits_on_sleeper(const Sim *sim, uint32_t object);
Handler us_on_request, us_on_answer;

// roster.c
typedef struct Welcome {
    const Acquaintance *acquaintances; // By seat.
    const Belief *beliefs;             // By object.
} Welcome;
typedef struct Inherited {
    uint32_t object;
    uint32_t term;
} Inherited;
// For PlayerObjects: the server's side and then a client's of a join, and whether one is in use.
void us_hand_out_player_objects(UsClient *joiner);
void us_restore_player_objects(UsClient *joiner);
void us_renew_player_objects(UsClient *client, UsPlayer joiner);
bool us_is_vacant_at_server(const Sim *sim, uint32_t object);
bool us_is_vacant(const UsClient *client, uint32_t object);
void us_make_behaviour(UsClient *client, uint32_t index);
void us_admit(UsClient *client);
UsMessage us_welcome(Sim *sim);
Handler us_on_join, us_on_leave, us_on_suspend, us_on_wake, us_on_removal;

// players.c
void us_seat_first_players(Sim *sim, uint32_t count);
UsClient *us_new_client(Sim *sim, uint32_t seat);
void us_depart(UsClient *client, UsDeparture how, uint32_t heir_seat);
Handler us_on_welcome, us_on_joined, us_on_left, us_on_suspend_changed;

// suspension.c
void us_suspend(UsClient *client);
void us_wake(UsClient *client);

// player_data.c
void us_await_restore(UsClient *client);
void us_tell_of_own_data(UsClient *client); // At the end of a frame.
void us_send_player_data(UsClient *client);
void us_send_restored_players(UsClient *joiner);
Handler us_on_restore_due, us_on_restored_at_server, us_on_restored;
Handler us_queue_player_data, us_on_data_at_server, us_on_data;

// pickups.c
bool us_carries_position(const SimBehaviour *behaviour);
void us_take_position(UsClient *client, uint32_t object, UsValue position);
void us_advance_move(UsClient *client);
void us_check_theft(UsClient *client, uint32_t object);

// quiet.c
bool us_network_is_idle(const Sim *sim);
void us_settle(Sim *sim, UsTime last_line_at);

// run_on.c
void us_glimpse_while_settling(Sim *sim);
bool us_run_on(Sim *sim); // For as long as the checker asks. Returns whether it did.

// consistency.c
void us_check_consistency(Sim *sim);
// Breaks `platform-consistent`, and cuts the run off. The fault follows the player's name.
void us_break_platform(Sim *sim, UsPlayer player, const char *fault);

// hash.c
bool us_can_hash_state(const Sim *sim);
void us_hash_sim(UsStateHash *hash, const Sim *sim);

// traffic.c: counts a packet or an event that the client sends or handles.
void us_measure_traffic(UsClient *client, const UsMessage *message);

#endif
