// What an `expect` line can read of a Process.
#include "model/process/behaviour.h"
#include "model/process/vocabulary.h"

static const ProcessState *state_of(UsClient *client) {
    return us_behaviour(client, 0)->state;
}

static UsValue field(UsClient *client, ProcessField index) {
    return us_behaviour(client, 0)->fields[index];
}

static UsValue hook_count(UsClient *client, ProcessMethod hook) {
    return us_int(state_of(client)->hook_counts[hook - PROCESS_STARTED]);
}

#define READER(name, value)                                                                        \
    static UsValue name(UsClient *client, const UsArg *args) {                                     \
        (void)args;                                                                                \
        return (value);                                                                            \
    }

READER(running, field(client, PROCESS_RUNNING))
READER(run, field(client, PROCESS_RUN))
READER(token_set, us_bool(field(client, PROCESS_TOKEN).integer != 0))
READER(started, hook_count(client, PROCESS_STARTED))
READER(stopped, hook_count(client, PROCESS_STOPPED))
READER(completed, hook_count(client, PROCESS_COMPLETED))
READER(cleanups, hook_count(client, PROCESS_CLEANUP))
READER(updates, hook_count(client, PROCESS_UPDATE))
READER(takeovers, hook_count(client, PROCESS_TAKEOVER))
READER(rejected, us_int(state_of(client)->rejected))
READER(rejected_stale, us_int(state_of(client)->rejected_stale))

static UsValue hooks(UsClient *client, const UsArg *args) {
    (void)args;
    const ProcessState *state = state_of(client);
    UsText text = {.arena = us_arena(client)};
    for (uint32_t i = 0; i < state->hook_history.count; i++) {
        us_text_add(&text, i > 0 ? "," : "");
        us_text_add(&text, process_hook_words[state->hook_history.items[i]]);
    }
    return us_string(text.length > 0 ? text.chars : "none");
}

static bool hooks_equal(UsArena *arena, UsValue actual, const UsArg *expected) {
    (void)arena;
    return us_same_word(actual.text, expected->text);
}

const UsObservable process_observables[PROCESS_OBSERVABLE_COUNT] = {
    {"running", .value = US_BOOL_VALUE, running, .about = "Whether this player sees a run"},
    {"run", .value = US_INT_VALUE, run, .about = "The run number"},
    {"token-set", .value = US_BOOL_VALUE, token_set, .about = "Whether the token is not 0"},
    {"started", .value = US_INT_VALUE, started, .about = "Start hooks run here"},
    {"stopped", .value = US_INT_VALUE, stopped, .about = "Stop hooks run here"},
    {"completed", .value = US_INT_VALUE, completed, .about = "Completion hooks run here"},
    {"cleanups", .value = US_INT_VALUE, cleanups, .about = "Cleanup hooks run here"},
    {"updates", .value = US_INT_VALUE, updates, .about = "Update hooks run here"},
    {"takeovers", .value = US_INT_VALUE, takeovers, .about = "Takeover hooks run here"},
    {"rejected", .value = US_INT_VALUE, rejected, .about = "Requests refused here"},
    {"rejected-stale", .value = US_INT_VALUE, rejected_stale,
     .about = "Requests refused here for their run number"},
    {"hooks", .value = {"LIST", .type = US_PARAM_TEXT}, hooks, hooks_equal,
     .about = "The hooks so far but updates, joined by commas, or none"},
};
