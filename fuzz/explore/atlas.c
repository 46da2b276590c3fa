#include "fuzz/explore/atlas.h"

#include <assert.h>
#include <string.h>

enum {
    RIVALS = 6,
    CALLS_PERCENT = 20,
    CODE_PERCENT = 30,
    SCORE_UNIT = 1 << 20
};

static Shelf *shelf_for(Atlas *atlas, uint64_t key) {
    for (uint32_t i = 0; i < atlas->shelves.count; i++) {
        if (atlas->shelves.items[i].key == key) {
            return &atlas->shelves.items[i];
        }
    }
    US_PUSH(&atlas->arena, atlas->shelves, (Shelf){.key = key});
    return &atlas->shelves.items[atlas->shelves.count - 1];
}

static void shelve(Atlas *atlas, Place *place, uint64_t key) {
    Places *places = &shelf_for(atlas, key)->places;
    if (places->count == 0 || places->items[places->count - 1] != place) {
        US_PUSH(&atlas->arena, *places, place);
    }
}

static Place *add_place(Atlas *atlas, Place place) {
    place.index = atlas->places.count;
    Place *kept = us_copy(&atlas->arena, &place, sizeof place);
    US_PUSH(&atlas->arena, atlas->places, kept);
    return kept;
}

Place *us_add_root(Atlas *atlas, const UsScenario *header) {
    UsScenario *kept = us_copy(&atlas->arena, header, sizeof *header);
    kept->lines = (UsLines){0};
    shelf_for(atlas, SHELF_OF_CALLS); // So that their keys are their indexes.
    shelf_for(atlas, SHELF_OF_CODE);
    return add_place(atlas, (Place){.header = kept, .attention.last_move = NO_MOVE});
}

static bool is_wanted(const Atlas *atlas, Feature feature) {
    return us_table_get(&atlas->features, feature.key) == 0 &&
           us_has_room_on(feature.shelf, atlas->places.count);
}

static bool has_wanted_feature(const Atlas *atlas, const Features *features) {
    bool has_one = false;
    for (uint32_t i = 0; i < features->count && !has_one; i++) {
        has_one = is_wanted(atlas, features->items[i]);
    }
    return has_one;
}

static UsLines lines_among(UsArena *arena, const LogEntry *first, const LogEntry *end) {
    UsLines lines = {0};
    for (const LogEntry *entry = first; entry < end; entry++) {
        lines.capacity += entry->line != NULL;
    }
    lines.items = US_NEW(arena, UsLine, lines.capacity);
    for (const LogEntry *entry = first; entry < end; entry++) {
        if (entry->line != NULL) {
            lines.items[lines.count++] = *entry->line;
        }
    }
    return lines;
}

// The entries from `first` up to the look lead there from the parent.
static Place *keep(Atlas *atlas, const Place *parent, const LogEntry *first, const LogEntry *look,
                   uint64_t route_work) {
    assert(look->line == NULL && look->time >= parent->time);
    const UsLines lines = lines_among(&atlas->arena, first, look);
    Place *place = add_place(atlas, (Place){.parent = parent,
                                            .header = parent->header,
                                            .lines = lines,
                                            .time = look->time,
                                            .depth = parent->depth + lines.count,
                                            .route_work = route_work,
                                            .attention = *look->attention});
    for (uint32_t i = 0; i < look->features.count; i++) {
        const Feature feature = look->features.items[i];
        if (us_table_add(&atlas->arena, &atlas->features, feature.key, 1) == 0) {
            place->has_new_code |= feature.shelf <= SHELF_OF_CODE;
            shelve(atlas, place, feature.shelf);
        }
    }
    return place;
}

Place *us_take_log(Atlas *atlas, Place *start, const Log *log) {
    Place *last = start;
    uint32_t unkept = 0;
    MoveRecord *latest = NULL;
    for (uint32_t i = 0; i < log->count; i++) {
        const LogEntry *entry = &log->items[i];
        if (entry->line != NULL) {
            latest = entry->move != NO_MOVE ? &atlas->moves.records[entry->move] : NULL;
            if (latest != NULL) {
                latest->tries++;
            }
        } else if (has_wanted_feature(atlas, &entry->features)) {
            last = keep(atlas, last, &log->items[unkept], entry, start->route_work + entry->work);
            unkept = i;
            if (latest != NULL) {
                latest->gains++;
            }
            latest = NULL;
        }
    }
    return last;
}

void us_count_visit(Atlas *atlas, Place *place, uint64_t work, bool gained) {
    place->gains += gained;
    place->visit_work += work;
    atlas->visits++;
    atlas->roaming.work += work;
}

// What it has given for what it has cost, where a dear visit counts as several.
static uint64_t promise_of(const Atlas *atlas, const Place *place, bool to_disturb) {
    const uint64_t worth = place->has_new_code ? 2 : 1;
    if (to_disturb) {
        return SCORE_UNIT * worth / (1 + place->disturbances);
    }
    const uint64_t usual_work = us_usual_work(atlas);
    return SCORE_UNIT * (worth + place->gains) /
           (2 + place->visits + place->visit_work / usual_work);
}

// Half the time from the newest few, which are the frontier.
static Place *draw_place(const Atlas *atlas, UsRandom *random, uint32_t percentile) {
    const uint64_t shelf = percentile < CALLS_PERCENT ? SHELF_OF_CALLS
                           : percentile < CALLS_PERCENT + CODE_PERCENT
                               ? SHELF_OF_CODE
                               : us_random_below(random, atlas->shelves.count);
    const Places *places = &atlas->shelves.items[shelf].places;
    const uint32_t reach = us_random_one_in(random, 2) ? (places->count + 7) / 8 : places->count;
    return places->count > 0 ? places->items[places->count - 1 - us_random_below(random, reach)]
                             : NULL;
}

Place *us_choose_place(Atlas *atlas, UsRandom *random, bool to_disturb) {
    const uint32_t percentile = us_random_below(random, 100);
    Place *best = NULL;
    for (uint32_t i = 0; i < RIVALS; i++) {
        const bool is_last_chance = best == NULL && i + 1 == RIVALS;
        Place *rival = draw_place(atlas, random, is_last_chance ? CALLS_PERCENT : percentile);
        if (rival != NULL && (best == NULL || promise_of(atlas, rival, to_disturb) >
                                                  promise_of(atlas, best, to_disturb))) {
            best = rival;
        }
    }
    if (best != NULL) {
        ++*(to_disturb ? &best->disturbances : &best->visits);
    }
    return best;
}

const Place *us_place_before(const Place *place, uint32_t line_count, UsTime time) {
    while (place->parent != NULL && (place->depth > line_count || place->time > time)) {
        place = place->parent;
    }
    return place;
}

UsLines us_route_to(UsArena *arena, const Place *place) {
    const UsLines route = {US_NEW(arena, UsLine, place->depth), place->depth, place->depth};
    for (; place->parent != NULL; place = place->parent) {
        assert(place->depth == place->parent->depth + place->lines.count);
        memcpy(route.items + place->parent->depth, place->lines.items,
               place->lines.count * sizeof(UsLine));
    }
    return route;
}
