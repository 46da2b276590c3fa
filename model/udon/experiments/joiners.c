// `joiners-see-the-same`. Two idle watchers are there from the start, and two more join once the
// scenario is over. Each has its own Random, so what a pair agrees on is not chance, nor anything
// of a player's own. A finding is a value that each pair agrees on, that the pairs differ on, and
// that stays so.
#include "model/udon/experiments/view.h"

#include "model/udon/checks/rounding.h"

#include <inttypes.h>

typedef enum Watcher {
    EARLY,
    OTHER_EARLY,
    LATE,
    OTHER_LATE,
    WATCHER_COUNT
} Watcher;

#define QUIET_TIME (7 * US_SECOND)
#define LOADING_TIME (2 * US_SECOND)
#define LOOK_PERIOD (500 * US_MS)
#define BETWEEN_JOINS (1300 * US_MS)

// A video may still be loading, or an introduction playing, at the first two looks.
static const UsTime before_looks[] = {7 * US_SECOND, 3300 * US_MS, 60 * US_SECOND};

typedef struct Audience {
    UsExperiment *experiment;
    uint32_t players[WATCHER_COUNT];
} Audience;

static View sight_of(const Audience *audience, Watcher watcher) {
    return view_sight(&audience->experiment->scratch,
                      us_side_client(audience->experiment, audience->players[watcher]));
}

static View synced_for_early(const Audience *audience) {
    return view_synced(audience->experiment, audience->players[EARLY],
                       audience->players[OTHER_EARLY] + 1);
}

static const Difference *find(const Differences *differences, uint64_t key) {
    for (uint32_t i = 0; i < differences->count; i++) {
        if (differences->items[i].facet->key == key) {
            return &differences->items[i];
        }
    }
    return NULL;
}

static bool has_halted(const Audience *audience, uint32_t behaviour) {
    bool has = false;
    for (Watcher watcher = 0; watcher < WATCHER_COUNT; watcher++) {
        const UsClient *client = us_side_client(audience->experiment, audience->players[watcher]);
        has |= client == NULL || engine_of(client)->behaviours.items[behaviour]->is_halted;
    }
    return has;
}

// It is meant to tell what its player was there for.
static bool is_a_log(const World *world, const Facet *facet) {
    static const char *const words[] = {"log",      "logs",    "logger", "debug",
                                        "debugger", "console", NULL};
    return facet->value.type == US_STRING &&
           (has_word(script_name(world, facet->behaviour), words) ||
            has_word(world->objects.items[facet->object].name, words));
}

static bool is_alike(const Difference *a, const Difference *b) {
    return b != NULL && are_within(a->left, b->left, UNSEEN_MAX) &&
           are_within(a->right, b->right, UNSEEN_MAX);
}

// The early pair's values are on the left. With `earlier`, only those that have not changed since.
static Differences look(const Audience *audience, const Differences *earlier) {
    UsExperiment *experiment = audience->experiment;
    UsArena *arena = &experiment->scratch;
    View views[WATCHER_COUNT];
    for (Watcher watcher = 0; watcher < WATCHER_COUNT; watcher++) {
        views[watcher] = sight_of(audience, watcher);
    }
    const Differences ones = view_compare(arena, &views[EARLY], &views[LATE]);
    const Differences others = view_compare(arena, &views[OTHER_EARLY], &views[OTHER_LATE]);
    Differences kept = {0};
    for (const Difference *at = ones.items; ones.count > 0 && at < ones.items + ones.count; at++) {
        const Facet *facet = at->facet;
        if (is_visible(facet) && facet->behaviour != UNITY_NONE &&
            is_alike(at, find(&others, facet->key)) &&
            (earlier == NULL || is_alike(at, find(earlier, facet->key))) &&
            !has_halted(audience, facet->behaviour) &&
            !is_a_log(experiment_world(experiment), facet) &&
            us_is_sought(experiment, script_name(experiment_world(experiment), facet->behaviour),
                         true)) {
            US_PUSH(arena, kept, *at);
        }
    }
    return kept;
}

static void report_sights(UsExperiment *experiment, const Differences *differences) {
    const World *world = experiment_world(experiment);
    for (const Difference *at = differences->items;
         differences->count > 0 && at < differences->items + differences->count; at++) {
        const char *script = script_name(world, at->facet->behaviour);
        uint32_t others = 0;
        for (const Difference *other = at + 1; other < differences->items + differences->count;
             other++) {
            others += us_same(script_name(world, other->facet->behaviour), script);
        }
        const Wording wording = word_difference(&experiment->scratch, world, at);
        UsViolation violation = {
            WORLD_JOINERS_SEE_THE_SAME, script,
            .warning = "a world may mean to show some things only to those who were there"};
        point_at(experiment, at->facet, &violation);
        us_report(&experiment->judge, violation,
                  "For players who were there all along, %s is %s. For players who join "
                  "afterwards, it is %s, and "
                  "stays so.%s",
                  wording.what, wording.left, wording.right,
                  others == 0
                      ? ""
                      : us_format(&experiment->scratch, " %s sets %" PRIu32 " more that differ%s.",
                                  script, others, others == 1 ? "s" : ""));
    }
}

// What a join may have undone.
typedef struct Rewind {
    Difference change; // From before the joins to after.
    bool is_joiners;   // One of them now owns its object.
    bool is_toggle;    // The next join changes it again.
} Rewind;

typedef US_LIST(Rewind) Rewinds;

static const char *rewind_subject(UsExperiment *experiment, const Facet *facet) {
    return us_format(experiment->judge.arena, "%s: reset by a join",
                     script_name(experiment_world(experiment), facet->behaviour));
}

static Rewinds find_rewinds(const Audience *audience, const View *at_start, const View *before) {
    UsExperiment *experiment = audience->experiment;
    const UsClient *client = us_side_client(experiment, audience->players[EARLY]);
    const View after = synced_for_early(audience);
    const Differences changes = view_compare(&experiment->scratch, before, &after);
    Rewinds rewinds = {0};
    for (const Difference *at = changes.items;
         client != NULL && changes.count > 0 && at < changes.items + changes.count; at++) {
        const Facet *started = view_find(at_start, at->facet->key);
        const uint32_t place = experiment_world(experiment)->objects.items[at->facet->object].place;
        const uint32_t owner = us_seat(us_owner(client, place));
        if ((us_value_equal(at->right, started->value) ||
             us_value_equal(at->right, started->first)) &&
            us_is_sought(experiment, rewind_subject(experiment, at->facet), false)) {
            US_PUSH(&experiment->scratch, rewinds,
                    ((Rewind){*at, .is_joiners = owner >= audience->players[LATE]}));
        }
    }
    return rewinds;
}

// A variable that goes round by itself may pass its first value just as somebody joins.
static void wait_and_drop_changing(const Audience *audience, Rewinds *rewinds, UsTime until) {
    UsExperiment *experiment = audience->experiment;
    while (us_side_time(experiment) < until && !experiment->is_spoilt) {
        us_side_wait_until(experiment, us_earlier(us_side_time(experiment) + LOOK_PERIOD, until));
        const View now = synced_for_early(audience);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < rewinds->count; i++) {
            const Difference *change = &rewinds->items[i].change;
            rewinds->items[kept] = rewinds->items[i];
            kept += us_value_equal(view_find(&now, change->facet->key)->value, change->left);
        }
        rewinds->count = kept;
    }
}

static const char *find_warning(const Rewind *rewind, bool is_felt) {
    if (rewind->is_toggle) {
        return "each join toggles it, which may be meant, as when joiners are dealt into two teams";
    }
    return is_felt ? NULL : "the owner does it, and the script shows nothing of it";
}

// `joined` is what an early watcher saw after the joins, at `time`.
static void report_rewinds(const Audience *audience, Rewinds *rewinds, const View *joined,
                           UsTime time) {
    UsExperiment *experiment = audience->experiment;
    us_back_to_fork(experiment);
    wait_and_drop_changing(audience, rewinds, time);
    const View sight = sight_of(audience, EARLY);
    const Differences seen = view_compare(&experiment->scratch, joined, &sight);
    wait_and_drop_changing(audience, rewinds, time + QUIET_TIME);
    for (const Rewind *at = rewinds->items;
         rewinds->count > 0 && at < rewinds->items + rewinds->count; at++) {
        const Facet *facet = at->change.facet;
        bool is_felt = at->is_joiners && !at->is_toggle;
        for (uint32_t i = 0; i < seen.count; i++) {
            is_felt |= seen.items[i].facet->behaviour == facet->behaviour;
        }
        if (at->is_toggle && !is_felt) { // A script may flip a variable merely to have it sent.
            continue;
        }
        const Wording wording =
            word_difference(&experiment->scratch, experiment_world(experiment), &at->change);
        UsViolation violation = {WORLD_JOINERS_SEE_THE_SAME, rewind_subject(experiment, facet),
                                 .warning = find_warning(at, is_felt)};
        point_at(experiment, facet, &violation);
        us_report(&experiment->judge, violation,
                  "When a player then joins, %s goes from %s back to %s, its first value, for "
                  "everyone. "
                  "If nobody joins, it stays %s.",
                  wording.what, wording.left, wording.right, wording.left);
    }
}

// The others hear of a joiner well before their world has loaded, and may greet them too early.
static void join_slowly(UsExperiment *experiment, uint32_t player) {
    const UsAct lag = {
        US_LAG, {{.given = true, .number = US_LAG_DOWN}, {.given = true, .number = LOADING_TIME}}};
    let_join(experiment, player);
    us_side_act(experiment, player, lag);
}

static UsTime time_to_go_quiet(const UsExperiment *experiment) {
    const UsLines *lines = &experiment->scenario->lines;
    bool has_crash = false;
    for (uint32_t i = 0; i < lines->count; i++) {
        has_crash |= lines->items[i].act.action == US_CRASH;
    }
    return QUIET_TIME + time_to_be_heard(experiment) + (has_crash ? UNTIL_ALL_HAVE_HEARD : 0);
}

static void wait_for_joiners(UsExperiment *experiment) {
    us_side_wait(experiment, LOADING_TIME + time_to_be_heard(experiment));
    us_side_end_lags(experiment);
    us_side_wait(experiment, before_looks[0] + time_to_be_heard(experiment));
}

// What comes back once the joiners have gone was never lost. It tells who is there, as "all are
// ready" does. That is no excuse for a joiner who has taken the object.
static void drop_head_counts(const Audience *audience, Rewinds *rewinds) {
    UsExperiment *experiment = audience->experiment;
    for (Watcher watcher = LATE; watcher < WATCHER_COUNT; watcher++) {
        us_side_act(experiment, audience->players[watcher], (UsAct){.action = US_LEAVE});
    }
    us_side_wait(experiment, QUIET_TIME + time_to_be_heard(experiment));
    const View now = synced_for_early(audience);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rewinds->count; i++) {
        const Difference *change = &rewinds->items[i].change;
        rewinds->items[kept] = rewinds->items[i];
        kept += rewinds->items[i].is_joiners ||
                !us_value_equal(view_find(&now, change->facet->key)->value, change->left);
    }
    rewinds->count = kept;
}

// Whether the second join has put back something that the first had changed.
static bool has_flipped_twice(const Audience *audience, const View *before, const View *between) {
    const View after = synced_for_early(audience);
    const Differences changes = view_compare(&audience->experiment->scratch, before, between);
    bool has = false;
    for (uint32_t i = 0; i < changes.count; i++) {
        const Facet *facet = view_find(&after, changes.items[i].facet->key);
        has |= facet != NULL && us_value_equal(facet->value, changes.items[i].left);
    }
    return has;
}

// Two joins hide what each join toggles.
static void try_one_joiner(const Audience *audience, const View *at_start, const View *before) {
    UsExperiment *experiment = audience->experiment;
    us_back_to_fork(experiment);
    join_slowly(experiment, audience->players[LATE]);
    wait_for_joiners(experiment);
    Rewinds rewinds = find_rewinds(audience, at_start, before);
    for (uint32_t i = 0; i < rewinds.count; i++) {
        rewinds.items[i].is_toggle = true;
    }
    if (rewinds.count > 0) {
        const View joined = sight_of(audience, EARLY);
        report_rewinds(audience, &rewinds, &joined, us_side_time(experiment));
    }
}

void experiment_with_joiners(UsExperiment *experiment) {
    const UsSideCast cast = {.early_guests = 2, .late_guests = 2, .is_long = true};
    const uint32_t early = experiment->scenario->present_count;
    if (!us_begin_side_play(experiment, cast, 0, 0)) {
        return;
    }
    const Audience audience = {
        experiment, {early, early + 1, us_late_guest(experiment, 1), us_late_guest(experiment, 0)}};
    const View at_start = synced_for_early(&audience);
    us_side_play_rest(experiment, 0);
    us_side_wait(experiment, time_to_go_quiet(experiment));
    const View before = synced_for_early(&audience);
    us_set_fork(experiment);
    join_slowly(experiment, audience.players[LATE]);
    us_side_wait(experiment, BETWEEN_JOINS);
    const View between = synced_for_early(&audience);
    join_slowly(experiment, audience.players[OTHER_LATE]);
    wait_for_joiners(experiment);
    experiment->judge.checks[WORLD_JOINERS_SEE_THE_SAME]++;

    const UsTime first_look_at = us_side_time(experiment);
    Rewinds rewinds = find_rewinds(&audience, &at_start, &before);
    const bool may_toggle = has_flipped_twice(&audience, &before, &between);
    const View joined = rewinds.count > 0 ? sight_of(&audience, EARLY) : (View){0};
    Differences differences = look(&audience, NULL);
    for (uint32_t i = 1; i < US_COUNT(before_looks) && differences.count > 0; i++) {
        us_side_wait(experiment, before_looks[i]);
        differences = look(&audience, &differences);
    }
    report_sights(experiment, &differences);
    if (rewinds.count > 0) {
        drop_head_counts(&audience, &rewinds);
        report_rewinds(&audience, &rewinds, &joined, first_look_at);
    } else if (may_toggle) {
        try_one_joiner(&audience, &at_start, &before);
    }
}
