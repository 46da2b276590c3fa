#include "reports/trace/mirror.h"

#include <assert.h>
#include <string.h>

enum {
    GARBAGE_BYTES_MAX = 1 << 20 // For each client.
};

static void add_row(Mirror *mirror, UsChange row) {
    const bool needs_label = row.object != US_NO_OBJECT && mirror->layout->object_count > 1;
    row.row = mirror->rows.count;
    row.label = needs_label ? mirror->layout->objects[row.object].name : NULL;
    US_PUSH(mirror->arena, mirror->rows, row);
}

static void add_object(Mirror *mirror, uint32_t index) {
    const UsObject *object = &mirror->layout->objects[index];
    bool has_owner = false;
    for (uint32_t i = 0; i < object->behaviour_count; i++) {
        const UsScript *script = mirror->layout->behaviours[object->first_behaviour + i].script;
        if (script->sync != US_SYNC_NONE && !has_owner) {
            has_owner = true;
            US_PUSH(mirror->arena, mirror->owner_rows, mirror->rows.count);
            add_row(mirror, (UsChange){.object = index, .name = "owner", .is_owner = true});
        }
        mirror->first_rows[object->first_behaviour + i] = mirror->rows.count;
        for (uint32_t field = 0; field < script->field_count; field++) {
            add_row(mirror, (UsChange){.object = index, .name = script->fields[field].name});
        }
    }
}

void mirror_begin(Mirror *mirror, const UsJudge *judge) {
    mirror->model = judge->model;
    mirror->layout = judge->layout;
    mirror->first_rows = US_NEW(mirror->arena, uint32_t, judge->layout->behaviour_count);
    for (uint32_t i = 0; i < judge->layout->object_count; i++) {
        add_object(mirror, i);
    }
    mirror->first_shown_row = mirror->rows.count;
}

void mirror_free(Mirror *mirror) {
    for (uint32_t seat = 0; seat < US_PLAYERS_MAX; seat++) {
        us_arena_free(&mirror->seats[seat].own_values);
    }
}

static void make_room(Mirror *mirror, Reflection *reflection) {
    while (reflection->values.count < mirror->rows.count) {
        US_PUSH(mirror->arena, reflection->values, (UsValue){0});
    }
}

void mirror_begin_visit(Mirror *mirror, UsPlayer player) {
    Reflection *reflection = &mirror->seats[us_seat(player)];
    reflection->player = player;
    reflection->values.count = 0;
    make_room(mirror, reflection);
}

// Null for a client that has not started, and so has no state.
static Reflection *reflection_of(Mirror *mirror, const UsClient *client) {
    Reflection *reflection = &mirror->seats[us_seat(us_local_player(client))];
    return reflection->player == us_local_player(client) ? reflection : NULL;
}

// A row that changes twice in a step keeps its first `before`, and one that changes back drops out.
static void add_change(UsArena *arena, UsChanges *changes, UsChange change) {
    uint32_t at = changes->count;
    while (at > 0 && changes->items[at - 1].row >= change.row) {
        at--;
    }
    if (at == changes->count || changes->items[at].row != change.row) {
        US_PUSH(arena, *changes, change);
        memmove(&changes->items[at + 1], &changes->items[at],
                (changes->count - 1 - at) * sizeof change);
        changes->items[at] = change;
    } else if (us_value_equal(changes->items[at].before, change.value)) {
        changes->count--;
        memmove(&changes->items[at], &changes->items[at + 1],
                (changes->count - at) * sizeof change);
    } else {
        changes->items[at].value = change.value;
    }
}

static bool compare(Mirror *mirror, Reflection *reflection, uint32_t row, UsValue value,
                    UsChanges *changes) {
    assert(row < reflection->values.count);
    UsValue *known = &reflection->values.items[row];
    const bool is_identical =
        known->type == value.type && known->count == value.count && known->integer == value.integer;
    if (is_identical || us_value_equal(*known, value)) {
        return false;
    }
    UsChange change = mirror->rows.items[row];
    change.before = *known;
    change.value = *known = value;
    add_change(mirror->arena, changes, change);
    return true;
}

static UsValue peek(Mirror *mirror, Reflection *reflection, const UsBehaviour *behaviour,
                    uint32_t field, UsValue known) {
    const UsScript *script = mirror->layout->behaviours[behaviour->index].script;
    return script->peek_field == NULL
               ? behaviour->fields[field]
               : script->peek_field(
                     behaviour, field, known.type != US_NOTHING ? known : behaviour->fields[field],
                     mirror->kept_values != NULL ? mirror->kept_values : &reflection->own_values);
}

bool mirror_look_at(Mirror *mirror, UsClient *client, uint32_t behaviour, UsChanges *changes) {
    Reflection *reflection = reflection_of(mirror, client);
    const uint32_t count = mirror->layout->behaviours[behaviour].script->field_count;
    bool has_changed = false;
    for (uint32_t field = 0; reflection != NULL && field < count; field++) {
        const uint32_t row = mirror->first_rows[behaviour] + field;
        const UsValue known = reflection->values.items[row];
        const UsValue value =
            peek(mirror, reflection, us_behaviour(client, behaviour), field, known);
        has_changed |= compare(mirror, reflection, row, value, changes) && known.type != US_NOTHING;
    }
    return has_changed;
}

static void add_shown_row(Mirror *mirror, const UsStateRow *shown) {
    const char *name = us_copy_string(mirror->arena, shown->name);
    UsChange row = {.object = US_NO_OBJECT, .name = name, .is_drawn = shown->is_drawn};
    for (uint32_t i = 0; i < mirror->layout->object_count; i++) {
        const char *object = mirror->layout->objects[i].name;
        if (us_starts_with(name, object) && us_starts_with(name + strlen(object), ": ")) {
            row.object = i;
            row.name = name + strlen(object) + strlen(": ");
        }
    }
    US_PUSH(mirror->arena, mirror->shown_names, name);
    add_row(mirror, row);
}

// A model most likely names the same rows in the same order every time.
static uint32_t find_shown_row(Mirror *mirror, const UsStateRow *shown, uint32_t likely) {
    const uint32_t count = mirror->shown_names.count;
    for (uint32_t i = 0; i < count; i++) {
        if (us_same(mirror->shown_names.items[(likely + i) % count], shown->name)) {
            return mirror->first_shown_row + (likely + i) % count;
        }
    }
    add_shown_row(mirror, shown);
    return mirror->rows.count - 1;
}

static void look_at_shown(Mirror *mirror, Reflection *reflection, UsClient *client,
                          UsChanges *changes) {
    mirror->shown.count = 0;
    mirror->model->show_state(client, &mirror->shown);
    for (uint32_t i = 0; i < mirror->shown.count; i++) {
        const uint32_t row = find_shown_row(mirror, &mirror->shown.items[i], i);
        make_room(mirror, reflection);
        compare(mirror, reflection, row, mirror->shown.items[i].value, changes);
    }
}

void mirror_look_at_all(Mirror *mirror, UsClient *client, UsChanges *changes) {
    Reflection *reflection = reflection_of(mirror, client);
    if (reflection == NULL) {
        return;
    }
    for (uint32_t i = 0; i < mirror->owner_rows.count; i++) {
        const uint32_t row = mirror->owner_rows.items[i];
        const UsPlayer owner = us_owner(client, mirror->rows.items[row].object);
        compare(mirror, reflection, row, us_string(us_player_name(client, owner)), changes);
    }
    for (uint32_t i = 0; i < mirror->layout->behaviour_count; i++) {
        if (mirror->layout->behaviours[i].script->field_count > 0) {
            mirror_look_at(mirror, client, i, changes);
        }
    }
    if (mirror->model->show_state != NULL) {
        look_at_shown(mirror, reflection, client, changes);
    }
}

// Every value has just been looked at, so making them all again loses no change.
void mirror_tidy(Mirror *mirror, UsClient *client) {
    Reflection *reflection = reflection_of(mirror, client);
    if (reflection == NULL ||
        reflection->own_values.bytes_handed < 2 * reflection->live_bytes + GARBAGE_BYTES_MAX) {
        return;
    }
    us_arena_reset(&reflection->own_values);
    for (uint32_t i = 0; i < mirror->layout->behaviour_count; i++) {
        for (uint32_t field = 0; field < mirror->layout->behaviours[i].script->field_count;
             field++) {
            reflection->values.items[mirror->first_rows[i] + field] =
                peek(mirror, reflection, us_behaviour(client, i), field, (UsValue){0});
        }
    }
    reflection->live_bytes = reflection->own_values.bytes_handed;
}
