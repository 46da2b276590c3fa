// `races-are-orderly`: which actions race, what kind of fault a race has, and its words.
#include "model/udon/experiments/race.h"

#include <assert.h>

// Null unless the scenario ends with one of the model's actions.
static const UsLine *find_last_action(const UsLines *lines) {
    uint32_t end = lines->count;
    while (end > 0 && lines->items[end - 1].act.action == US_WAIT) {
        end--;
    }
    return end > 0 && lines->items[end - 1].act.action >= US_MODEL_ACTION(0)
               ? &lines->items[end - 1]
               : NULL;
}

static bool races_with(const UsLine *first, const UsLine *second) {
    return first->act.action >= US_MODEL_ACTION(0) && first->player != second->player &&
           second->time - first->time <= US_RACE_GAP_MAX;
}

typedef enum Fault {
    TORN,
    TORN_IN_SIGHT,
    ERASED,
    LOST,
    TORN_IN_SERIAL
} Fault;

static const struct {
    const char *name;
    const char *warning;
} faults[] = {[TORN] = {"torn", NULL},
              [TORN_IN_SIGHT] = {"looks torn", "only positions or what players see are wrong"},
              [ERASED] = {"erased", CAN_TRY_AGAIN},
              [LOST] = {"two count as one", CAN_TRY_AGAIN},
              [TORN_IN_SERIAL] = {
                  "torn", "only a serial number differs, and udonsim sees no effect of that"}};

typedef struct Diagnosis {
    Fault fault;
    Order order; // The nearer of the two.
    Contrast orderly;
    Order partial; // The nearest of the rest.
    Contrast with_partial;
    const char *subject;
} Diagnosis;

static bool is_nearer(Contrast a, Contrast b) {
    return a.lasting_count != b.lasting_count ? a.lasting_count < b.lasting_count
                                              : a.passing_count < b.passing_count;
}

static Order nearest(Race *race, Order first, Order last, Contrast *found) {
    Order best = first;
    *found = race_contrast(race, AT_ONCE, first);
    for (Order order = first + 1; order <= last; order++) {
        const Contrast other = race_contrast(race, AT_ONCE, order);
        if (is_nearer(other, *found)) {
            *found = other;
            best = order;
        }
    }
    return best;
}

// Whether all that `own` has is a whole number which nobody sees, beside the variable that `other`
// has. Such is a serial number, which goes up with each change or each new owner.
static bool is_mere_bookkeeping(const Contrast *own, const Contrast *other) {
    const Facet *facet = own->first.facet;
    const UsValue value = own->first.left;
    return own->lasting_count == 1 && own->passing_count == 0 && other->lasting_count == 1 &&
           facet->kind == FACET_SYNCED && other->first.facet->kind == FACET_SYNCED &&
           facet->key != other->first.facet->key &&
           facet->behaviour == other->first.facet->behaviour && !value.is_array &&
           value.type >= US_INT8 && value.type <= US_UINT64;
}

// What an action does elsewhere in the world, as when its player walks through a trigger, does not
// make it half done. So each alone is compared only within the group where the race went wrong.
static Diagnosis diagnose(Race *race) {
    Diagnosis found;
    found.order = nearest(race, FIRST_THEN_SECOND, SECOND_THEN_FIRST, &found.orderly);
    const Facet *facet = found.orderly.first.facet;
    assert(facet != NULL);
    race->group = group_of(experiment_world(race->experiment), facet->behaviour);
    race->has_halt |= view_halted_groups(race->experiment)[race->group];
    found.partial = nearest(race, FIRST_ALONE, NEITHER, &found.with_partial);
    if (found.orderly.lasting_count > 0 && found.with_partial.lasting_count > 0 &&
        !is_mere_bookkeeping(&found.with_partial, &found.orderly)) {
        found.fault =
            is_mere_bookkeeping(&found.orderly, &found.with_partial) ? TORN_IN_SERIAL : TORN;
    } else if (found.orderly.lasting_count == 0 && !is_match(found.with_partial)) {
        found.fault = TORN_IN_SIGHT;
    } else {
        const Contrast between = race_contrast(race, FIRST_ALONE, SECOND_ALONE);
        const bool are_alike =
            found.orderly.lasting_count > 0 ? between.lasting_count == 0 : is_match(between);
        found.fault = are_alike && found.partial != NEITHER ? LOST : ERASED;
    }
    race->group = UNITY_NONE;
    found.subject = us_format(race->experiment->judge.arena, "%s: %s",
                              script_name(experiment_world(race->experiment), facet->behaviour),
                              faults[found.fault].name);
    return found;
}

static const char *name_of(const Race *race, uint32_t player) {
    return race->experiment->scenario->names.items[player];
}

static Wording word_contrast(const Race *race, const Contrast *found) {
    UsArena *arena = &race->experiment->scratch;
    Wording wording = word_difference(arena, experiment_world(race->experiment), &found->first);
    if (found->player < race->player_count) {
        const char *name = name_of(race, found->player);
        wording.what = is_visible(found->first.facet)
                           ? us_format(arena, "%s, as %s sees it,", wording.what, name)
                           : us_format(arena, "%s's %s", name, wording.what);
    }
    return wording;
}

static const char *word_partial(const Race *race, Order order) {
    return order == NEITHER ? "neither had acted"
                            : us_format(&race->experiment->scratch, "only %s had acted",
                                        name_of(race, race->lines[order == SECOND_ALONE].player));
}

static const char *word_consequence(const Race *race, const Diagnosis *found) {
    UsArena *arena = &race->experiment->scratch;
    if (found->fault == LOST) {
        return ": the two count as one.";
    }
    if (found->fault == ERASED) {
        return us_format(arena, ", as if %s.", word_partial(race, found->partial));
    }
    if (found->fault == TORN_IN_SIGHT) {
        return ". The other order does not look like this either.";
    }
    const Contrast *other = &found->with_partial;
    const Wording yet = word_contrast(race, other);
    if (other->first.facet->key == found->orderly.first.facet->key &&
        other->player == found->orderly.player) {
        return ". Neither the other order nor one action alone ends like this.";
    }
    return us_format(arena, ". Nor is it as if %s, for then %s would be %s, and it is %s.",
                     word_partial(race, found->partial), yet.what, yet.right, yet.left);
}

static void report(Race *race, const Diagnosis *found) {
    UsExperiment *experiment = race->experiment;
    const Wording wording = word_contrast(race, &found->orderly);
    UsViolation violation = {WORLD_RACES_ARE_ORDERLY, found->subject,
                             .warning = faults[found->fault].warning};
    point_at(experiment, found->orderly.first.facet, &violation);
    us_report(&experiment->judge, violation,
              "%s and %s act %s apart. One after the other (%s first), %s ends as %s. Together, it "
              "ends as %s%s",
              name_of(race, race->lines[0].player), name_of(race, race->lines[1].player),
              word_duration(&experiment->scratch, race->lines[1].time - race->lines[0].time),
              name_of(race, race->lines[found->order == SECOND_THEN_FIRST].player), wording.what,
              wording.right, wording.left, word_consequence(race, found));
}

static void experiment_with_pair(UsExperiment *experiment, const UsLine *pair) {
    Race race;
    if (!race_begin(&race, experiment, pair)) {
        return;
    }
    for (uint32_t repeat = 1; race_mask_chance(&race, repeat); repeat++) {
        const Diagnosis found = diagnose(&race);
        if (race.has_halt || !us_is_sought(experiment, found.subject, found.fault != TORN)) {
            return;
        }
        if (!race.has_drawn ||
            repeat >= (found.fault == TORN ? LUCKY_REPEATS : LUCKY_REPEATS / 2)) {
            report(&race, &found);
            return;
        }
    }
}

void experiment_with_race(UsExperiment *experiment) {
    const UsLines *lines = &experiment->scenario->lines;
    const UsLine *last = find_last_action(lines);
    if (last != NULL && last > lines->items && races_with(last - 1, last)) {
        experiment_with_pair(experiment, last - 1);
    } else if (last != NULL) {
        experiment_with_lone_action(experiment, last);
    }
}
