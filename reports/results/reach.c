// Sums up a world's coverage: how much of what it does on the network was put to the test.
#include "reports/results/results.h"

#include <assert.h>

static void count_in(UsShare *share, bool is_reached) {
    share->all++;
    share->reached += is_reached;
}

// A behaviour's entry points lie side by side.
static UsShare count_behaviours(const UsModelResult *model) {
    UsShare behaviours = {0};
    const char *group = NULL;
    bool ran = false;
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        if (row->kind != US_COVERS_EVENT) {
            continue;
        }
        if (group == NULL || !us_same(group, row->group)) {
            group = row->group;
            ran = false;
            behaviours.all++;
        }
        behaviours.reached += !ran && row->count > 0;
        ran |= row->count > 0;
    }
    behaviours.all = model->networked > behaviours.all ? model->networked : behaviours.all;
    return behaviours;
}

UsReach us_measure_reach(const UsModelResult *model) {
    UsReach reach = {.networked = count_behaviours(model)};
    bool is_narrowed = false;
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        const bool is_reached = row->count > 0;
        reach.has_calls |= row->kind == US_COVERS_NETWORK_CALL;
        is_narrowed |= row->is_out_of_scope;
        if (row->kind == US_COVERS_EVENT) {
            count_in(&reach.events, is_reached);
        } else if (row->kind == US_COVERS_NETWORK_CALL && !row->is_out_of_scope) {
            count_in(&reach.calls, is_reached);
            reach.calls_with_caller += is_reached || !row->has_no_caller;
        } else if (row->kind == US_COVERS_CONTROL && !row->is_out_of_scope) {
            count_in(&reach.controls, is_reached);
        } else if (row->kind == US_COVERS_SEARCH && us_same(row->group, "players") &&
                   !us_same(row->name, "1")) {
            reach.runs_with_company += row->count;
        }
    }
    reach.has_nothing_in_scope =
        is_narrowed && reach.calls_with_caller == 0 && reach.controls.reached == 0;
    assert(reach.calls.reached <= reach.calls_with_caller &&
           reach.calls_with_caller <= reach.calls.all);
    return reach;
}

bool us_is_unreached(const UsCoverage *row) {
    return (row->kind == US_COVERS_NETWORK_CALL || row->kind == US_COVERS_CONTROL) &&
           row->count == 0 && !row->is_out_of_scope;
}

const char *us_why_unreached(const UsCoverage *row) {
    return row->obstacle != NULL ? row->obstacle : row->has_no_caller ? "nothing calls it" : NULL;
}
