// A world's reach in words: the shares reached, and what never was.
#include "reports/phrases.h"
#include "reports/text/text.h"

#include <inttypes.h>

static const char *share_of(UsArena *arena, UsShare share, const char *noun) {
    return us_format(arena, "%s of %s", us_with_commas(arena, share.reached),
                     us_counted(arena, share.all, noun));
}

static const char *calls_phrase(UsArena *arena, const UsReach *reach) {
    const UsShare calls = reach->calls;
    UsText text = {.arena = arena};
    if (calls.all == 0) {
        return reach->has_calls ? "No network call is within --only" : "It makes no network call";
    }
    us_text_format(&text, "%s reached (%" PRIu64 "%%)", share_of(arena, calls, "network call"),
                   100 * calls.reached / calls.all);
    if (reach->calls_with_caller < calls.all) {
        us_text_format(&text, ", %" PRIu64 " with no caller", calls.all - reach->calls_with_caller);
    }
    return text.chars;
}

const char *us_reach_phrase(UsArena *arena, const UsModelResult *model) {
    const UsReach reach = us_measure_reach(model);
    UsStrings parts = {0};
    if (model->is_world && !model->has_former_keys) {
        US_PUSH(arena, parts, calls_phrase(arena, &reach));
    }
    if (reach.networked.all > 0) {
        const char *absent =
            model->absent > 0 ? us_format(arena, ", %" PRIu64 " absent", model->absent) : "";
        US_PUSH(arena, parts,
                us_format(arena, "%s ran%s",
                          share_of(arena, reach.networked, "networked behaviour"), absent));
    }
    if (reach.controls.all > 0) {
        US_PUSH(arena, parts,
                us_format(arena, "%s used", share_of(arena, reach.controls, "control")));
    }
    return parts.count > 0 ? us_joined(arena, &parts, "; ") : NULL;
}

const char *us_events_phrase(UsArena *arena, const UsModelResult *model) {
    const UsShare events = us_measure_reach(model).events;
    return events.all > 0 ? us_format(arena, "%s ran", share_of(arena, events, "entry point"))
                          : NULL;
}

static const char *with_reason(UsArena *arena, const UsCoverage *row) {
    const char *why = us_why_unreached(row);
    return why != NULL ? us_format(arena, "%s (%s)", row->name, why) : row->name;
}

// Keeps the longest first, and equals in the order in which they grew.
static void add_call(UsArena *arena, UsUnreachedList *list, const UsCoverage *row) {
    uint32_t at = 0;
    while (at < list->count && !us_same(list->items[at].heading, row->group)) {
        at++;
    }
    if (at == list->count) {
        US_PUSH(arena, *list, (UsUnreached){.heading = row->group});
    }
    UsUnreached script = list->items[at];
    US_PUSH(arena, script.items, with_reason(arena, row));
    for (; at > 0 && list->items[at - 1].items.count < script.items.count; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = script;
}

UsUnreachedList us_list_unreached(UsArena *arena, const UsModelResult *model) {
    UsUnreachedList list = {0};
    UsUnreached controls = {.heading = "controls never used"};
    for (uint32_t i = 0; model->runs > 0 && i < model->coverage.count; i++) {
        const UsCoverage *row = &model->coverage.items[i];
        if (us_is_unreached(row) && row->kind == US_COVERS_CONTROL) {
            US_PUSH(arena, controls.items, with_reason(arena, row));
        } else if (us_is_unreached(row)) {
            add_call(arena, &list, row);
        }
    }
    if (controls.items.count > 0) {
        US_PUSH(arena, list, controls);
    }
    return list;
}
