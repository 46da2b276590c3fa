#include "model/udon/experiments/view.h"

#include "model/udon/checks/rounding.h"
#include "model/udon/engine/behaviour.h"
#include "model/udon/link/wire.h"

#include <assert.h>

static UdonValue value_in(const Behaviour *behaviour, uint32_t slot) {
    return behaviour->heap.values != NULL ? behaviour->heap.values[slot]
                                          : behaviour_linked(behaviour)->image.values[slot];
}

static bool is_known_on(Behaviour *behaviour, uint32_t slot) {
    const uint32_t seat = engine_component(behaviour->engine, behaviour->component)->file->seat;
    return !behaviour->is_halted &&
           (seat == UNITY_NONE ||
            us_player_in_seat(behaviour->engine->client, seat) != US_NOBODY) &&
           (behaviour->heap.values == NULL || behaviour_mark(behaviour, slot) == 0);
}

static Facet synced_facet(UsExperiment *experiment, uint32_t index, uint32_t field, uint32_t first,
                          uint32_t end) {
    const LinkedBehaviour *linked = &experiment_world(experiment)->behaviours.items[index];
    const LinkedVariable *variable = linked->program->synced.items[field];
    UsArena *arena = &experiment->scratch;
    Facet facet = {facet_key(FACET_SYNCED, index, field),
                   FACET_SYNCED,
                   variable->name,
                   linked->object,
                   UNITY_NONE,
                   index,
                   .has_first = true,
                   .first = to_wire(arena, variable->type, linked->image.values[variable->slot])};
    bool has_value = false;
    for (uint32_t player = first; player < end; player++) {
        const UsClient *client = us_side_client(experiment, player);
        if (client == NULL) {
            continue;
        }
        Behaviour *behaviour = engine_of(client)->behaviours.items[index];
        const UdonValue value = value_in(behaviour, variable->slot);
        facet.value = has_value ? facet.value : to_wire(arena, variable->type, value);
        facet.is_unknown |= !is_known_on(behaviour, variable->slot) ||
                            (has_value && !wire_is_current(variable->type, value, facet.value));
        has_value = true;
    }
    facet.is_unknown |= !has_value;
    return facet;
}

View view_synced(UsExperiment *experiment, uint32_t first, uint32_t end) {
    const World *world = experiment_world(experiment);
    View view = {0};
    for (uint32_t i = 0; i < world->scene_behaviour_count; i++) {
        const uint32_t placement =
            world->components.items[world->behaviours.items[i].component].placement;
        const uint32_t count =
            placement != UNITY_NONE ? world->layout.behaviours[placement].script->field_count : 0;
        for (uint32_t field = 0; field < count; field++) {
            const Facet facet = synced_facet(experiment, i, field, first, end);
            US_PUSH(&experiment->scratch, view.facets, facet);
        }
    }
    return view;
}

const Facet *view_find(const View *view, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = view->facets.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (view->facets.items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < view->facets.count && view->facets.items[low].key == key ? &view->facets.items[low]
                                                                          : NULL;
}

static bool counts_in(const View *view, const Facet *facet) {
    return facet->under == UNITY_NONE || (view->is_shown != NULL && view->is_shown[facet->under]);
}

// One of the two may be null.
static bool find_difference(const Facet *left, const Facet *right, Difference *difference) {
    const Facet *facet =
        left != NULL && (right == NULL || left->behaviour != UNITY_NONE) ? left : right;
    assert(facet != NULL);
    *difference = (Difference){facet, left != NULL ? left->value : facet->first,
                               right != NULL ? right->value : facet->first};
    return (left != NULL ? !left->is_unknown : facet->has_first) &&
           (right != NULL ? !right->is_unknown : facet->has_first) &&
           !are_within(difference->left, difference->right,
                       is_visible(facet) ? UNSEEN_MAX : ROUNDING_MAX);
}

Differences view_compare(UsArena *arena, const View *left, const View *right) {
    Differences differences = {0};
    for (uint32_t l = 0, r = 0; l < left->facets.count || r < right->facets.count;) {
        const uint64_t left_key = l < left->facets.count ? left->facets.items[l].key : UINT64_MAX;
        const uint64_t right_key =
            r < right->facets.count ? right->facets.items[r].key : UINT64_MAX;
        const Facet *ours = left_key <= right_key ? &left->facets.items[l++] : NULL;
        const Facet *theirs = right_key <= left_key ? &right->facets.items[r++] : NULL;
        Difference difference;
        if (find_difference(ours, theirs, &difference) && counts_in(left, difference.facet) &&
            counts_in(right, difference.facet)) {
            US_PUSH(arena, differences, difference);
        }
    }
    return differences;
}

uint32_t view_count_halts(const UsExperiment *experiment) {
    uint32_t count = 0;
    for (uint32_t player = 0; player < experiment->header->names.count; player++) {
        const UsClient *client = us_side_client(experiment, player);
        for (uint32_t i = 0; client != NULL && i < engine_of(client)->behaviours.count; i++) {
            count += engine_of(client)->behaviours.items[i]->is_halted;
        }
    }
    return count;
}

const bool *view_halted_groups(UsExperiment *experiment) {
    const World *world = experiment_world(experiment);
    bool *has_halt = US_NEW(&experiment->scratch, bool, world->objects.count);
    for (uint32_t player = 0; player < experiment->header->names.count; player++) {
        const UsClient *client = us_side_client(experiment, player);
        for (uint32_t i = 0; client != NULL && i < world->scene_behaviour_count; i++) {
            has_halt[group_of(world, i)] |= engine_of(client)->behaviours.items[i]->is_halted &&
                                            world->behaviours.items[i].is_networked;
        }
    }
    return has_halt;
}
