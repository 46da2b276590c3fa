// Adds up shards. Counts are summed and each lead keeps its lowest seed, as within one sweep, so
// merged shards equal the sweep that they were cut from.
#include "reports/results/results.h"

#include <inttypes.h>

static const char *spell_options(UsArena *arena, const UsModelResult *model) {
    UsText text = {.arena = arena};
    for (uint32_t i = 0; i < model->options.count; i++) {
        us_text_format(&text, "%s%s", i > 0 ? " " : "", model->options.items[i]);
    }
    return text.length > 0 ? text.chars : "none";
}

static bool has_same_shape(const UsModelResult *a, const UsModelResult *b) {
    bool same =
        a->properties.count == b->properties.count && a->coverage.count == b->coverage.count;
    for (uint32_t i = 0; same && i < a->properties.count; i++) {
        same = us_same(a->properties.items[i].name, b->properties.items[i].name);
    }
    for (uint32_t i = 0; same && i < a->coverage.count; i++) {
        same = us_same(a->coverage.items[i].group, b->coverage.items[i].group) &&
               us_same(a->coverage.items[i].name, b->coverage.items[i].name);
    }
    return same;
}

static const char *spell_rules(UsArena *arena, const UsModelResult *model) {
    UsText text = {.arena = arena};
    for (uint32_t i = 0; i < model->coverage.count; i++) {
        if (model->coverage.items[i].kind == US_COVERS_RULE) {
            us_text_format(&text, "%s\n", model->coverage.items[i].name);
        }
    }
    return us_text_string(&text);
}

// Shards take parts by turns, so only those of one set are sure to have none in common.
static bool have_other_parts(const UsModelResult *into, const UsModelResult *from, UsError *error) {
    const uint64_t ours = into->exhaustion.parts;
    const uint64_t theirs = from->exhaustion.parts;
    if (ours == 0 || theirs == 0) {
        return us_fail(error, "it, or a search before it, was stopped at its start");
    }
    if (ours != theirs) {
        return us_fail(error, "it was run on another version of %s", us_model_title(from));
    }
    bool differ = into->shards.count > 0 && from->shards.count > 0;
    for (uint32_t i = 0; i < into->shards.count; i++) {
        for (uint32_t j = 0; j < from->shards.count; j++) {
            differ &= into->shards.items[i].count == from->shards.items[j].count &&
                      into->shards.items[i].index != from->shards.items[j].index;
        }
    }
    return differ || us_fail(error,
                             "its schedules of %s may be counted already: give each shard of one "
                             "set once",
                             us_model_title(from));
}

static bool can_merge(UsArena *arena, const UsModelResult *into, const UsModelResult *from,
                      UsError *error) {
    if (!us_have_same_options(into, from)) {
        return us_fail(error, "its options (%s) differ from those before it (%s)",
                       spell_options(arena, from), spell_options(arena, into));
    }
    if (into->has_former_keys != from->has_former_keys) {
        return us_fail(error, "it was made by another version of udonsim than those before it");
    }
    if (!us_same(spell_rules(arena, into), spell_rules(arena, from))) {
        return us_fail(error, "its rules differ from those before it");
    }
    if (into->fingerprint != from->fingerprint || !has_same_shape(into, from)) {
        return us_fail(error, "it was run on another version of %s, or of its programs",
                       us_model_title(from));
    }
    for (uint32_t i = 0; i < into->seeds.count; i++) {
        for (uint32_t j = 0; j < from->seeds.count; j++) {
            const UsSeedRange a = into->seeds.items[i];
            const UsSeedRange b = from->seeds.items[j];
            if (a.first <= b.last && b.first <= a.last) {
                return us_fail(error,
                               "its seeds %" PRIu64 "..%" PRIu64 " of %s overlap %" PRIu64
                               "..%" PRIu64 ", which are already counted",
                               b.first, b.last, us_model_title(from), a.first, a.last);
            }
        }
    }
    return into->exhaustion.lines == 0 || have_other_parts(into, from, error);
}

// Keeps the ranges in order, and joins those that touch.
static void add_seeds(UsArena *arena, UsModelResult *model, UsSeedRange range) {
    US_PUSH(arena, model->seeds, range);
    UsSeedRange *ranges = model->seeds.items;
    for (uint32_t i = model->seeds.count - 1; i > 0 && ranges[i - 1].first > range.first; i--) {
        ranges[i] = ranges[i - 1];
        ranges[i - 1] = range;
    }
    uint32_t kept = 1;
    for (uint32_t i = 1; i < model->seeds.count; i++) {
        if (ranges[kept - 1].last + 1 == ranges[i].first) {
            ranges[kept - 1].last = ranges[i].last;
        } else {
            ranges[kept++] = ranges[i];
        }
    }
    model->seeds.count = kept;
}

static bool is_numbered(const UsFinding *lead) {
    return lead->has_seed || lead->part > 0;
}

static void add_lead(UsArena *arena, UsFindings *leads, const UsFinding *lead) {
    for (uint32_t i = 0; is_numbered(lead) && i < leads->count; i++) {
        UsFinding *rival = &leads->items[i];
        if (is_numbered(rival) && us_same(rival->origin, lead->origin) &&
            us_same(rival->subject, lead->subject)) {
            *rival = lead->seed < rival->seed || lead->part < rival->part ? *lead : *rival;
            return;
        }
    }
    US_PUSH(arena, *leads, *lead);
}

static void add_property(UsArena *arena, UsPropertyResult *into, const UsPropertyResult *from) {
    into->checks += from->checks;
    into->violations += from->violations;
    for (uint32_t i = 0; i < from->leads.count; i++) {
        add_lead(arena, &into->leads, &from->leads.items[i]);
    }
    for (uint32_t i = 0; i < from->subjects.count; i++) {
        const UsSubject *theirs = &from->subjects.items[i];
        UsSubject *ours = us_subject_named(arena, into, theirs->subject);
        ours->runs += theirs->runs;
        ours->known_runs = ours->known_runs > 0 ? ours->known_runs : theirs->known_runs;
        ours->was_violated |= theirs->was_violated;
    }
}

static bool are_of_one_set(const UsShard *a, const UsShard *b) {
    return a->count == b->count && a->first_seed == b->first_seed && a->seed_count == b->seed_count;
}

// A set that is complete is forgotten, since it is now the search that it was cut from.
static void add_shard(UsArena *arena, UsModelResult *model, UsShard shard) {
    uint32_t fellows = 0;
    for (uint32_t i = 0; i < model->shards.count; i++) {
        if (are_of_one_set(&model->shards.items[i], &shard)) {
            if (model->shards.items[i].index == shard.index) {
                return;
            }
            fellows++;
        }
    }
    if (fellows + 1 < shard.count) {
        US_PUSH(arena, model->shards, shard);
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < model->shards.count; i++) {
        if (!are_of_one_set(&model->shards.items[i], &shard)) {
            model->shards.items[kept++] = model->shards.items[i];
        }
    }
    model->shards.count = kept;
}

const char *us_missing_shards(UsArena *arena, const UsModelResult *model) {
    enum {
        NAMED_MAX = 5
    };
    UsText text = {.arena = arena};
    const UsShard *set = model->shards.items;
    for (uint64_t index = 1, named = 0;
         model->shards.count > 0 && index <= set->count && named <= NAMED_MAX; index++) {
        bool is_there = false;
        for (uint32_t i = 0; i < model->shards.count; i++) {
            is_there |= set[i].index == index && are_of_one_set(&set[i], set);
        }
        if (!is_there) {
            us_text_add(&text, named > 0 ? ", " : "");
            us_text_add(&text, named++ < NAMED_MAX
                                   ? us_format(arena, "%" PRIu64 "/%" PRIu64, index, set->count)
                                   : "and more");
        }
    }
    return text.length > 0 ? text.chars : NULL;
}

static void add_model(UsArena *arena, UsModelResult *into, const UsModelResult *from) {
    into->baseline = into->baseline.runs > 0 ? into->baseline : from->baseline;
    for (uint32_t i = 0; i < from->shards.count; i++) {
        add_shard(arena, into, from->shards.items[i]);
    }
    into->exhaustion.parts_asked += from->exhaustion.parts_asked;
    into->exhaustion.parts_done += from->exhaustion.parts_done;
    into->runs += from->runs;
    into->actions += from->actions;
    into->events += from->events;
    into->simulated_us += from->simulated_us;
    into->digest += from->digest;
    into->elapsed_us += from->elapsed_us;
    for (uint32_t i = 0; i < from->seeds.count; i++) {
        add_seeds(arena, into, from->seeds.items[i]);
    }
    for (uint32_t i = 0; i < from->properties.count; i++) {
        add_property(arena, &into->properties.items[i], &from->properties.items[i]);
    }
    for (uint32_t i = 0; i < from->coverage.count; i++) {
        into->coverage.items[i].count += from->coverage.items[i].count;
    }
    for (uint32_t i = 0; i < from->notes.count; i++) {
        US_PUSH(arena, into->notes, from->notes.items[i]);
    }
    us_merge_listings(arena, &into->listings, &from->listings);
}

static UsModelResult *find_model(const UsResults *results, const UsResults *from,
                                 const UsModelResult *like) {
    for (uint32_t i = 0; i < results->models.count; i++) {
        UsModelResult *model = &results->models.items[i];
        if (us_are_counterparts(results, model, from, like) &&
            us_same(model->search, like->search)) {
            return model;
        }
    }
    return NULL;
}

bool us_merge_results(UsArena *arena, UsResults *into, const UsResults *from, const char *from_name,
                      UsError *error) {
    if (into->version == NULL) {
        *into = *from;
        return true;
    }
    if (!us_same(into->version, from->version)) {
        return us_fail(error, "%s: made by udonsim %s, and those before it by %s", from_name,
                       from->version, into->version);
    }
    into->strict |= from->strict;
    into->is_unfinished |= from->is_unfinished;
    for (uint32_t i = 0; i < from->models.count; i++) {
        const UsModelResult *theirs = &from->models.items[i];
        UsModelResult *ours = find_model(into, from, theirs);
        if (ours == NULL) {
            US_PUSH(arena, into->models, *theirs);
        } else if (can_merge(arena, ours, theirs, error)) {
            add_model(arena, ours, theirs);
        } else {
            return us_fail_within(error, "%s: ", from_name);
        }
    }
    return true;
}
