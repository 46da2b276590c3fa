// What a search can see of a play between two steps. None of it changes how the run goes on.
#include "sim/scenario/play.h"

#include "sim/platform/platform.h"

#include <stdlib.h>
#include <string.h>

enum {
    EXACT_NUMBER_MAX = 8,
    EXACT_TEXT_MAX = 12, // Longer than the name of a phase, and it is data.
    ELEMENTS_READ_MAX = 128
};

bool us_is_cut_off(const UsPlay *play) {
    return play->sim->cut_off;
}

UsActor us_presence(const UsPlay *play, uint32_t player) {
    return us_cast_client(&play->cast, player)->presence;
}

void us_find_enabled(UsPlay *play, uint32_t player, const UsActs *acts, bool *is_enabled) {
    UsClient *client = us_cast_client(&play->cast, player);
    for (uint32_t i = 0; i < acts->count; i++) {
        const UsAct *act = &acts->items[i];
        const UsAction *action = us_action(play->sim->judge.model, act->action);
        is_enabled[i] = client->presence == US_BY_AWAKE &&
                        (action->obstacle == NULL || action->obstacle(client, act->args) == NULL);
    }
}

UsTime us_pending_timer(const UsPlay *play, uint64_t choice) {
    Sim *sim = play->sim;
    UsTime chosen = US_NEVER;
    uint64_t lowest_lot = UINT64_MAX;
    for (UsQueueWalk walk = us_queue_walk(&sim->queue); us_queue_step(&sim->queue, &walk);) {
        const UsTime due = walk.entry.time;
        const uint64_t lot = us_mix(choice + (uint64_t)due);
        if (sim->waiting.items[walk.entry.slot].kind == US_DUE_TIMER && lot < lowest_lot) {
            chosen = due;
            lowest_lot = lot;
        }
    }
    return chosen;
}

bool us_hash_play(const UsPlay *play, UsStateKey *key) {
    const Sim *sim = play->sim;
    if (!us_can_hash_state(sim)) {
        return false;
    }
    UsStateHash hash; // Its words need not be cleared.
    hash.model = sim->judge.model;
    hash.now = sim->now;
    hash.count = 0;
    us_hash_number(&hash, play->cast.names.count);
    for (uint32_t seat = 0; seat < play->cast.names.count; seat++) {
        us_hash_number(&hash, play->cast.player_in[seat]);
    }
    us_hash_sim(&hash, sim);
    *key = us_fold_state_hash(&hash);
    return true;
}

// Small numbers are phases, seats and turns. Of larger ones, only the size matters.
static uint64_t coarse_number(int64_t number) {
    if (number <= EXACT_NUMBER_MAX) {
        return number < 0 ? UINT64_MAX : (uint64_t)number;
    }
    return EXACT_NUMBER_MAX + (number < 32 ? 1U : number < 1024 ? 2U : 3U);
}

static uint64_t coarse_scalar(UsValue value) {
    if (value.type <= US_UINT64) {
        return coarse_number(value.integer);
    }
    if (value.type == US_FLOAT || value.type == US_DOUBLE) {
        return value.real > 0;
    }
    if (value.type < US_STRING || value.text == NULL) {
        return 0;
    }
    const size_t length = strlen(value.text);
    return length > 0 && length <= EXACT_TEXT_MAX && strpbrk(value.text, "0123456789") == NULL
               ? us_hash_bytes(value.text, length)
               : coarse_number((int64_t)(length + 3) / 4);
}

// Of an array, how many elements are set: seats taken, or cards dealt.
uint64_t us_coarse_value(UsValue value) {
    if (!value.is_array) {
        return coarse_scalar(value);
    }
    int64_t set_count = 0;
    for (uint32_t i = 0; i < value.count && i < ELEMENTS_READ_MAX; i++) {
        const uint64_t element = coarse_scalar(us_value_element(value, i));
        set_count += element != 0 && element != UINT64_MAX;
    }
    return coarse_number(set_count);
}

static int compare_states(const void *left, const void *right) {
    const UsSyncedState *a = left;
    const UsSyncedState *b = right;
    return (a->values > b->values) - (a->values < b->values);
}

static void count_alike(UsSyncedStates *states) {
    uint32_t kept = 0;
    if (states->count > 1) {
        qsort(states->items, states->count, sizeof *states->items, compare_states);
    }
    for (uint32_t i = 0; i < states->count; i++) {
        if (kept == 0 || states->items[kept - 1].values != states->items[i].values) {
            states->items[kept++] = states->items[i];
        }
        states->items[kept - 1].count++;
    }
    states->count = kept;
}

void us_list_synced_states(const UsPlay *play, UsArena *arena, UsSyncedStates *states) {
    const Sim *sim = play->sim;
    states->count = 0;
    for (uint32_t i = 0; i < sim->layout->behaviour_count; i++) {
        const UsMessage *packet = &sim->server.stored[i];
        if (packet->sender == US_NOBODY) {
            continue;
        }
        const char *name = sim->layout->behaviours[i].script->name;
        UsSyncedState state = {.script = us_hash_bytes(name, strlen(name))};
        state.values = state.script;
        for (uint32_t field = 0; field < packet->count; field++) {
            state.values = us_mix(state.values + us_coarse_value(packet->values[field]));
        }
        US_PUSH(arena, *states, state);
    }
    count_alike(states);
}
