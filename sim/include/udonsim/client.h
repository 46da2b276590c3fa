// What Udon offers a script. Every answer is this client's belief: nothing here can see the server,
// another client or a checker.
#ifndef UDONSIM_CLIENT_H
#define UDONSIM_CLIENT_H

#include <udonsim/config.h>
#include <udonsim/script.h>

enum {
    US_CALL_DEPTH_MAX = 1000 // A deeper call halts its behaviour and breaks `no-runaway`.
};

UsBehaviour *us_behaviour(UsClient *client, uint32_t index);
void *us_client_state(const UsClient *client); // From the layout's new_client_state().
UsArena *us_arena(const UsClient *client);     // Lasts until the run ends.
// For the value that an observable gives, which need last only until it has been judged.
UsArena *us_observing_arena(const UsClient *client);
UsTime us_now(const UsClient *client);
UsTime us_frame_period(const UsClient *client);  // At the full rate.
bool us_frames_back_off(const UsClient *client); // Whether `idle-frame` can lengthen them.
UsTime us_frame_length(UsClient *client);        // From the frame before the latest to the latest.
uint64_t us_frame_count(UsClient *client);       // Rises by one in each frame, asked for or not.
// The assumption's value, for a model that itself simulates the part of VRChat that it is about.
uint32_t us_assumed(const UsClient *client, UsAssumptionId assumption);
// Stands in for a GUID: 1, 2, 3 and so on, over all clients.
uint32_t us_unique_number(UsClient *client);
// The place that the model's probe stands for has been reached. No script can read the count.
void us_count_probe(UsClient *client, uint32_t probe);
// Where to set a bit for each way that a branch has gone, for a search to steer by. It has the
// model's `edge_words` words, or is null.
uint64_t *us_edges(const UsClient *client);
// What scripts have cost, in instructions, so that a search can share out its time.
void us_count_work(UsClient *client, uint64_t instructions);

// Calls. A halted behaviour ignores them.

void us_call(UsBehaviour *self, uint32_t method, const UsValue *args, uint32_t arg_count);
// Calls the method after the delay or one frame, whichever is longer. It cannot be cancelled.
void us_call_delayed(UsBehaviour *self, uint32_t method, UsTime delay);
// The same, but if frames have backed off it also waits for that many of them. With 0, it is a
// delay by the clock, which waits for one.
void us_call_after_frames(UsBehaviour *self, uint32_t method, UsTime delay, uint32_t frames);
// Runs Update once, on the next frame. Moving a pickup does this for its behaviours.
void us_request_update(UsBehaviour *self);
// An exception: the behaviour runs no more code on this client. The caller must return by itself.
void us_halt(UsBehaviour *self, const char *reason);
// Halts it, and breaks `no-runaway`: for a script that has met an endless loop.
void us_halt_runaway(UsBehaviour *self, const char *subject, const char *reason);
// Only breaks it, for code that has no behaviour of its own to halt.
void us_report_runaway(UsClient *client, const char *subject, const char *reason);
// The latest place at which any client's script looped without end, so that an interpreter need
// not wait as long there again. It bounds the cost of a run, and must change nothing else.
void us_note_endless(UsClient *client, const void *place);
bool us_was_endless(const UsClient *client, const void *place);

// The text is kept, not copied.
void us_log_warning(UsBehaviour *self, const char *text);
void us_log_error(UsBehaviour *self, const char *text);
// Tells checkers and the trace of an effect that the platform cannot see, such as a line being
// redrawn or a getter's result. `what` is the model's own code, and `label` its name in the trace.
// There the values follow the label, unless it has {0}, {1} and so on, to stand for those strings.
void us_show(UsBehaviour *self, uint32_t what, const char *label, const UsValue *values,
             uint32_t value_count);
// For a script with `tells_runs`: around each piece of its code that really runs, if anyone is
// watching. `object` is null unless `self` only speaks for a behaviour that has no placement.
bool us_is_watched(const UsClient *client);
void us_tell_run(UsBehaviour *self, const char *object, const char *event, bool is_frame);
void us_tell_return(UsBehaviour *self);
// Whether the run is to find places in the author's code. That must change nothing else in it.
bool us_is_locating(const UsClient *client);
// Tells the checker, and neither the digest nor a trace, where the code is, in the model's own
// form.
void us_show_code(UsBehaviour *self, const void *code);

// Players.

UsPlayer us_local_player(const UsClient *client);
UsPlayer us_master(const UsClient *client);
// The local player is running their last callbacks, and nothing that they do goes out.
bool us_is_leaving(const UsClient *client);
// A leaver is still valid, and listed, during OnPlayerLeft.
bool us_player_is_valid(const UsClient *client, UsPlayer player);
bool us_player_is_suspended(const UsClient *client, UsPlayer player);
uint32_t us_player_id(const UsClient *client, UsPlayer player);
const char *us_player_name(const UsClient *client, UsPlayer player);
// These two give US_NOBODY if the client knows of no such player.
UsPlayer us_player_by_id(const UsClient *client, uint32_t id);
UsPlayer us_player_in_seat(const UsClient *client, uint32_t seat);
// Fills `players` in order of id, and returns how many there are.
uint32_t us_list_players(const UsClient *client, UsPlayer players[US_PLAYERS_MAX]);

// Ownership.

UsPlayer us_owner(const UsClient *client, uint32_t object);
bool us_is_owner(const UsBehaviour *self);
void us_set_owner(UsClient *client, uint32_t object, UsPlayer player);

// Synced fields.

void us_set_field(UsBehaviour *self, uint32_t field, UsValue value);
void us_request_serialization(UsBehaviour *self);
// The script's is_inactive() may have turned false, so a send that waited for that can go.
void us_resume_send(UsBehaviour *self);
bool us_is_clogged(UsClient *client);

// Network events.

typedef enum UsEventTarget {
    US_TO_ALL,
    US_TO_OWNER,
    US_TO_OTHERS,
    US_TO_SELF
} UsEventTarget;

void us_send_event(UsBehaviour *self, UsEventTarget target, uint32_t method, const UsValue *args,
                   uint32_t arg_count);
UsPlayer us_calling_player(const UsClient *client); // US_NOBODY outside a network call.
uint32_t us_queued_events(const UsBehaviour *self, uint32_t method);
uint32_t us_all_queued_events(const UsClient *client);

// PlayerData.

// The key is kept, not copied. Setting the value that it already has does nothing.
void us_player_data_set(UsClient *client, const char *key, UsValue value);
// US_NOTHING for a missing key.
UsValue us_player_data_find(const UsClient *client, UsPlayer player, const char *key);
// The type's default if the key is missing or holds another type.
UsValue us_player_data_get(const UsClient *client, UsPlayer player, const char *key, UsType type);
// The keys in the order they were first written; null past the last.
const char *us_player_data_key(const UsClient *client, UsPlayer player, uint32_t index);
// The OnPlayerDataUpdated now running tells of saved data, and OnPlayerRestored is next.
bool us_player_data_is_restoring(const UsClient *client);
// What the server holds for the local player. For observables: no script could know this.
UsValue us_player_data_saved(const UsClient *client, const char *key);

#endif
