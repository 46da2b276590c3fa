// The records of the synced keys, and how a packet is merged by them. hardened.h has their form.
#include "model/memory/hardened/hardened.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    TIME,
    ADDS,
    AUTHOR,
    STAMP_SIZE
};

static const DataList *find_record(const DataDict *ledger, const char *key) {
    static const DataList blank;
    const DataToken record = memory_look_up(ledger, key);
    return record.type == DATA_LIST ? record.list : &blank;
}

// Past its end, a record is all zeros.
static double item(const DataList *record, uint32_t index) {
    return index < record->count ? record->items[index].real : 0;
}

static const DataList *own_record(const UsBehaviour *self, const char *key) {
    return find_record(&((const HardenedMemory *)self->state)->ledger, key);
}

static DataList *new_record(UsBehaviour *self, const char *key) {
    UsArena *arena = us_arena(self->client);
    const DataToken record = data_new_list(arena);
    data_dict_set(arena, &((HardenedMemory *)self->state)->ledger, data_string(key), record);
    return record.list;
}

static void put_value(UsBehaviour *self, const char *key, DataToken value) {
    HardenedMemory *state = self->state;
    if (memory_is_present(value)) {
        memory_store(self, MEMORY_SYNCED, key, value);
        data_dict_set(us_arena(self->client), &state->values, data_string(key), value);
    } else {
        data_dict_remove(&state->base.stores[MEMORY_SYNCED], data_string(key));
        data_dict_remove(&state->values, data_string(key));
    }
}

static int compare_stamps(const DataList *a, const DataList *b) {
    for (uint32_t i = 0; i < STAMP_SIZE; i++) {
        if (item(a, i) != item(b, i)) {
            return item(a, i) > item(b, i) ? 1 : -1;
        }
    }
    return 0;
}

static void stamp(UsBehaviour *self, const char *key, const double numbers[STAMP_SIZE]) {
    const DataList *old = own_record(self, key);
    DataList *record = new_record(self, key);
    for (uint32_t i = 0; i < STAMP_SIZE; i++) {
        data_list_add(us_arena(self->client), record, data_double(numbers[i]));
    }
    assert(compare_stamps(record, old) > 0);
}

static uint32_t local_id(const UsBehaviour *self) {
    return us_player_id(self->client, us_local_player(self->client));
}

void memory_write_value(UsBehaviour *self, const char *key, DataToken value) {
    put_value(self, key, value);
    const double time = fmax((double)us_now(self->client), item(own_record(self, key), TIME) + 1);
    stamp(self, key, (const double[]){time, 0, local_id(self)});
}

// It comes just after the removal that it fills, and so before any later Set. Its author is a hash
// of the value, so that all who add one default hold one record, and their counts add up.
void memory_write_default(UsBehaviour *self, const char *key, DataToken value) {
    put_value(self, key, value);
    const DataList *old = own_record(self, key);
    const char *text = memory_spell(us_arena(self->client), value);
    const uint32_t hash = (uint32_t)us_hash_bytes(text, strlen(text));
    stamp(self, key, (const double[]){item(old, TIME), item(old, ADDS) + 1, hash});
}

void memory_write_increment(UsBehaviour *self, const char *key, DataToken sum) {
    put_value(self, key, sum);
    const uint32_t place = STAMP_SIZE + local_id(self) - 1;
    const DataList *old = own_record(self, key);
    DataList *record = new_record(self, key);
    for (uint32_t i = 0; i < old->count || i <= place; i++) {
        data_list_add(us_arena(self->client), record, data_double(item(old, i) + (i == place)));
    }
}

// How many increments the first record has that the second lacks.
static uint32_t count_surplus(const DataList *a, const DataList *b) {
    double surplus = 0;
    for (uint32_t i = STAMP_SIZE; i < a->count; i++) {
        surplus += fmax(item(a, i) - item(b, i), 0);
    }
    return (uint32_t)surplus;
}

static void take_record(UsBehaviour *self, const char *key, const DataList *a, const DataList *b) {
    DataList *record = new_record(self, key);
    for (uint32_t i = 0; i < a->count || i < b->count; i++) {
        data_list_add(us_arena(self->client), record, data_double(fmax(item(a, i), item(b, i))));
    }
}

static void merge_key(UsBehaviour *self, const char *key, const DataList *theirs, DataToken value) {
    const DataList *ours = own_record(self, key);
    const DataToken held = memory_look_up(&((const HardenedMemory *)self->state)->values, key);
    const int order = compare_stamps(theirs, ours);
    if (order > 0) {
        put_value(self, key, value);
        take_record(self, key, theirs, theirs);
    } else if (order == 0 && count_surplus(theirs, ours) > 0 && data_is_number(held)) {
        const uint32_t whole = (uint32_t)memory_cut_to_int(data_number(held));
        put_value(self, key, data_int((int32_t)(whole + count_surplus(theirs, ours))));
        take_record(self, key, theirs, ours);
    }
}

bool memory_merge(UsBehaviour *self, const DataDict *store, const DataDict *ledger) {
    HardenedMemory *state = self->state;
    if (lacks(self, WITHOUT_MERGE)) {
        data_dict_clear(&state->ledger);
        data_dict_clear(&state->values);
        data_dict_clear(&state->base.stores[MEMORY_SYNCED]);
    }
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(ledger, &cursor)) != NULL;) {
        const char *key = entry->key.string;
        merge_key(self, key, entry->value.list, memory_look_up(store, key));
    }
    bool is_ahead = false;
    cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(&state->ledger, &cursor)) != NULL;) {
        const DataList *theirs = find_record(ledger, entry->key.string);
        is_ahead |= compare_stamps(entry->value.list, theirs) > 0 ||
                    count_surplus(entry->value.list, theirs) > 0;
    }
    return is_ahead;
}
