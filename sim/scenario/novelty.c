#include "sim/scenario/novelty.h"

#include "sim/scenario/conditions.h"
#include "sim/scenario/play.h"

#include <string.h>

enum {
    SLOT_COUNT = 1 << 16,
    ELEMENTS_APART_MAX = 256
};

// Whether it is new. Once the set is full, whatever is not in it stays so.
static bool add_fact(Facts *facts, uint64_t place, uint64_t value) {
    const uint64_t fact = us_mix(us_mix(place) + value) | 1;
    uint32_t slot = (uint32_t)(fact >> 32) % SLOT_COUNT;
    while (facts->slots[slot] != 0 && facts->slots[slot] != fact) {
        slot = (slot + 1) % SLOT_COUNT;
    }
    const bool is_new = facts->slots[slot] == 0;
    if (is_new && facts->count < SLOT_COUNT / 2) {
        facts->slots[slot] = fact;
        facts->count++;
    }
    return is_new;
}

static bool is_named(const UsCondition *rule, uint32_t object) {
    bool named = false;
    for (uint32_t i = 0; i < rule->objects.count; i++) {
        named |= rule->objects.items[i] == object;
    }
    return named;
}

// An array's elements are facts by themselves, or a few seats would give news for ever.
static void look_at_field(Facts *facts, uint64_t place, UsValue value, bool is_near,
                          Novelty *novelty) {
    const bool is_split = value.is_array && value.count <= ELEMENTS_APART_MAX;
    for (uint32_t i = 0; i < (is_split ? value.count : 1); i++) {
        const UsValue element = is_split ? us_value_element(value, i) : value;
        if (add_fact(facts, place + i, us_value_hash(element))) {
            novelty->has_news = true;
            novelty->has_near_news |=
                is_near && add_fact(facts, ~(place + i), us_coarse_value(element));
        }
    }
    novelty->near += is_near ? us_mix(place + us_coarse_value(value)) : 0;
}

static uint64_t hash_parts(const UsExperiment *experiment, const Quest *quest) {
    const Sim *sim = experiment->play->sim;
    UsArena scratch = {0};
    uint64_t hash = 0;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        const char *account = "";
        if (quest->is_waiting[seat] && is_started(sim->seats[seat].client)) {
            us_test_rule(sim->seats[seat].client, quest->rule, &scratch, &account);
            hash = us_mix(hash + us_hash_bytes(account, strlen(account)));
        }
    }
    us_arena_free(&scratch);
    return hash;
}

Novelty us_look_for_news(UsExperiment *experiment, const Quest *quest, Facts *facts) {
    const Sim *sim = experiment->play->sim;
    const uint64_t parts = hash_parts(experiment, quest);
    Novelty novelty = {.parts = parts, .near = parts};
    if (facts->slots == NULL) {
        facts->slots = US_NEW(&experiment->scratch, uint64_t, SLOT_COUNT);
    }
    for (uint32_t i = 0; i < sim->layout->behaviour_count; i++) {
        const UsMessage *packet = &sim->server.stored[i];
        for (uint32_t field = 0; packet->sender != US_NOBODY && field < packet->count; field++) {
            look_at_field(facts, us_mix(((uint64_t)i + 1) << 32 | field), packet->values[field],
                          is_named(quest->rule, sim->layout->behaviours[i].object), &novelty);
        }
    }
    novelty.is_landmark = add_fact(facts, 0, novelty.near);
    us_list_synced_states(experiment->play, &experiment->scratch, &facts->states);
    for (uint32_t i = 0; i < facts->states.count; i++) {
        novelty.is_landmark |=
            add_fact(facts, facts->states.items[i].values, facts->states.items[i].count);
    }
    return novelty;
}
