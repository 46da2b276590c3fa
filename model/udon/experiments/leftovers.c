#include "model/udon/experiments/leftovers.h"

enum {
    ID_OFFSET = 40
};

#define TIME_TO_TIDY (20 * US_SECOND)

const UsLine *find_departure(const UsLines *lines, bool or_sleep) {
    bool comes_back[US_PLAYERS_MAX] = {0};
    for (uint32_t i = lines->count; i-- > 0;) {
        const UsLine *line = &lines->items[i];
        const uint32_t action = line->act.action;
        if (!comes_back[line->player] &&
            (action == US_LEAVE || action == US_CRASH || (or_sleep && action == US_SUSPEND))) {
            return line;
        }
        comes_back[line->player] |= action == US_JOIN || action == US_WAKE;
    }
    return NULL;
}

Identity identity_of(const UsExperiment *experiment, const UsLine *departure) {
    for (uint32_t player = 0; player < experiment->header->names.count; player++) {
        const UsClient *client =
            player != departure->player ? us_side_client(experiment, player) : NULL;
        const UsPlayer leaver =
            client != NULL ? us_player_in_seat(client, departure->player) : US_NOBODY;
        if (leaver != US_NOBODY) {
            return (Identity){us_player_id(client, leaver),
                              experiment->header->names.items[departure->player]};
        }
    }
    return (Identity){0};
}

bool holds_identity(UsValue value, Identity identity) {
    bool holds = false;
    for (uint32_t i = 0; value.is_array && i < value.count && !holds; i++) {
        holds = holds_identity(us_value_element(value, i), identity);
    }
    if (value.is_array) {
        return holds;
    }
    if (value.type == US_STRING) {
        return value.text != NULL && strstr(value.text, identity.name) != NULL;
    }
    return value.type >= US_INT8 && value.type <= US_UINT64 && value.integer == identity.id;
}

// Leaves the side play 20 seconds after its last line. An array of small numbers, such as a deck of
// cards, holds many ids by chance: so one that holds the id of a player who never came is left out.
static View play_and_look(UsExperiment *experiment, const UsLine *departure, UsSideCast cast,
                          Identity *identity) {
    const uint32_t index = (uint32_t)(departure - experiment->scenario->lines.items);
    View found = {0};
    if (!us_begin_side_play(experiment, cast, index, departure->time)) {
        return found;
    }
    *identity = identity_of(experiment, departure);
    us_side_play_rest(experiment, index);
    us_side_wait(experiment,
                 TIME_TO_TIDY + (departure->act.action == US_CRASH ? UNTIL_ALL_HAVE_HEARD : 0));
    const View all = view_synced(experiment, 0, experiment->header->names.count);
    const Identity stranger = {ID_OFFSET - 1, "\n\n\n"};
    for (uint32_t i = 0; identity->id != 0 && i < all.facets.count; i++) {
        const Facet *facet = &all.facets.items[i];
        if (!facet->is_unknown && holds_identity(facet->value, *identity) &&
            !holds_identity(facet->value, stranger)) {
            US_PUSH(&experiment->scratch, found.facets, *facet);
        }
    }
    return found;
}

View find_leftovers(UsExperiment *experiment, const UsLine *departure) {
    const UsSideCast disguised = {.id_offset = ID_OFFSET, .has_odd_names = true, .is_long = true};
    Identity identity = {0};
    const View found = play_and_look(experiment, departure, disguised, &identity);
    experiment->judge.checks[WORLD_NO_DEPARTED_PLAYER] += identity.id != 0;
    return found;
}

static void report(UsExperiment *experiment, const Facet *facet, Identity identity) {
    const World *world = experiment_world(experiment);
    UsViolation violation = {WORLD_NO_DEPARTED_PLAYER,
                             .subject = script_name(world, facet->behaviour)};
    point_at(experiment, facet, &violation);
    if (us_is_sought(experiment, violation.subject, true)) {
        us_report(&experiment->judge, violation,
                  "20 seconds after %s has gone, %s of %s still holds their %s: it is %s.",
                  identity.name, facet->name, world->behaviours.items[facet->behaviour].label,
                  facet->value.type == US_STRING
                      ? "name"
                      : us_format(&experiment->scratch, "id, %u", identity.id),
                  word_value(&experiment->scratch, facet->value));
    }
}

void experiment_with_leftovers(UsExperiment *experiment) {
    const UsLine *departure = find_departure(&experiment->scenario->lines, false);
    const View suspects = departure != NULL ? find_leftovers(experiment, departure) : (View){0};
    if (suspects.facets.count == 0) {
        return;
    }
    Identity identity = {0};
    const View plain =
        play_and_look(experiment, departure, (UsSideCast){.is_long = true}, &identity);
    for (uint32_t i = 0; i < plain.facets.count; i++) {
        const Facet *suspect = view_find(&suspects, plain.facets.items[i].key);
        if (suspect != NULL && !us_value_equal(suspect->value, plain.facets.items[i].value)) {
            report(experiment, &plain.facets.items[i], identity);
        }
    }
}
