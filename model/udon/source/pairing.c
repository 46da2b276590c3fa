#include "model/udon/source/pairing.h"

#include "model/udon/source/chain.h"

enum {
    FOREIGN_COST = 4,
    NAMED_WEIGHT = 1000, // An entry point's name outweighs any likeness.
    HELPER_DEPTH_MAX = 4
};

// What can be counted in both a body and a method.
typedef struct Shape {
    uint32_t returns;
    uint32_t branches;
} Shape;

typedef struct Candidate {
    Method method;
    Keys words;
    Shape shape;
    bool is_taken;
} Candidate;

typedef struct Profile {
    Shape shape;
    US_LIST(const Clues *) needs; // Steps, of which no two need the same names.
    US_LIST(uint64_t) hints;      // Each once.
} Profile;

typedef struct Pairer {
    UsArena *arena;
    Family *family;
    const Steps *steps;
    Profile *profiles; // By body.
    US_LIST(Candidate) candidates;
    Pair *pairs;
} Pairer;

static Shape shape_of_method(const Method *method) {
    Shape shape = {.returns =
                       method->form == BODY_AUTOMATIC && method->kind == METHOD_GETTER ? 2 : 1};
    for (uint32_t at = method->body.first; at < method->body.end; at++) {
        shape.returns += syntax_is(method->syntax, at, "return");
        shape.branches +=
            syntax_is_among(method->syntax, at, "if while for foreach case && || ? ??");
    }
    return shape;
}

static void add_candidate(Pairer *pairer, const Method *method) {
    Candidate candidate = {*method, .shape = shape_of_method(method),
                           .is_taken = method->form == BODY_NONE};
    keys_add_range(pairer->arena, &candidate.words, method->syntax, method->head);
    keys_add_range(pairer->arena, &candidate.words, method->syntax, method->body);
    US_PUSH(pairer->arena, pairer->candidates, candidate);
}

static void add_hint(UsArena *arena, Profile *profile, Keys *seen, uint64_t key) {
    if (key != 0 && !keys_have(seen, key)) {
        keys_add(arena, seen, key);
        US_PUSH(arena, profile->hints, key);
    }
}

static void add_to_profile(Pairer *pairer, Profile *profile, Keys *seen, const Step *step,
                           const Clues *clues) {
    const uint32_t hint_count = profile->hints.count;
    profile->shape.returns += step->kind == STEP_RETURN || step->kind == STEP_TAIL_CALL;
    profile->shape.branches += step->kind == STEP_BRANCH;
    add_hint(pairer->arena, profile, seen, name_key(clues->member));
    for (uint32_t i = 0; i < clues->variables.count; i++) {
        add_hint(pairer->arena, profile, seen, name_key(clues->variables.items[i]));
    }
    if (profile->hints.count > hint_count) {
        US_PUSH(pairer->arena, profile->needs, clues);
    }
    for (uint32_t i = 0; i < clues->strings.count; i++) {
        add_hint(pairer->arena, profile, seen, clues->strings.items[i]);
    }
    for (uint32_t i = 0; i < step_slot_count(step); i++) {
        const SlotName slot = name_slot(pairer->steps, step_slot(pairer->steps, step, i));
        add_hint(pairer->arena, profile, seen, name_key(slot.name));
    }
}

static void profile_bodies(Pairer *pairer, const Clues *clues) {
    const Steps *steps = pairer->steps;
    pairer->profiles = US_NEW(pairer->arena, Profile, steps->bodies.count);
    for (uint32_t body = 0; body < steps->bodies.count; body++) {
        Keys seen = {0};
        for (uint32_t i = steps->bodies.items[body].first; i < steps->bodies.items[body].end; i++) {
            add_to_profile(pairer, &pairer->profiles[body], &seen, &steps->list.items[i],
                           &clues[i]);
        }
    }
}

static uint32_t count_foreign(const Profile *profile, const Candidate *candidate) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < profile->needs.count; i++) {
        count += clues_find_foreign(profile->needs.items[i], &candidate->words).length > 0;
    }
    return count;
}

static int64_t likeness(const Profile *profile, const Candidate *candidate) {
    int64_t sum = (profile->shape.returns == candidate->shape.returns ? 3 : -1) +
                  (profile->shape.branches == candidate->shape.branches ? 2 : -1);
    for (uint32_t i = 0; i < profile->hints.count; i++) {
        sum += keys_have(&candidate->words, profile->hints.items[i]) ? 2 : 0;
    }
    return sum - FOREIGN_COST * (int64_t)count_foreign(profile, candidate);
}

// Start, as an event, is _start.
static bool is_entry_of(const char *entry, const Method *method) {
    const Name plain = name_without_number(name_of(entry));
    if (method->kind != METHOD_PLAIN) {
        return us_starts_with(plain.chars, method->kind == METHOD_GETTER ? "get_" : "set_") &&
               name_is(name_without_accessor(plain), method->name);
    }
    return name_is(plain, method->name) || (entry[0] == '_' && entry[1] == (method->name[0] | 32) &&
                                            us_same(entry + 2, method->name + 1));
}

// 0 if the body cannot be that method's.
static int64_t weigh(const Pairer *pairer, uint32_t body, const Candidate *candidate) {
    const char *entry = pairer->steps->bodies.items[body].entry;
    const Method *method = &candidate->method;
    const bool is_named = entry != NULL && !us_starts_with(entry, "_onVarChange_");
    if (candidate->is_taken || (entry != NULL && method->is_static) ||
        (entry != NULL && !is_named && method->kind != METHOD_SETTER) ||
        (is_named && !is_entry_of(entry, method))) {
        return 0;
    }
    const int64_t weight = likeness(&pairer->profiles[body], candidate) + is_named * NAMED_WEIGHT;
    return weight > 0 ? weight : 0;
}

static void pair(Pairer *pairer, uint32_t body, Candidate *candidate, bool is_in_order) {
    pairer->pairs[body] = (Pair){candidate->method, candidate->words, is_in_order};
    candidate->is_taken = true;
}

static void pair_in_order(Pairer *pairer) {
    const uint32_t body_count = pairer->steps->bodies.count;
    Links links = {0};
    if ((uint64_t)body_count * pairer->candidates.count > CHAIN_LINKS_MAX) {
        return;
    }
    for (uint32_t body = 0; body < body_count; body++) {
        const bool is_exported = pairer->steps->bodies.items[body].entry != NULL;
        for (uint32_t i = 0; i < pairer->candidates.count; i++) {
            const Candidate *candidate = &pairer->candidates.items[i];
            const int64_t weight =
                is_exported || !candidate->method.is_public ? weigh(pairer, body, candidate) : 0;
            if (weight > 0) {
                US_PUSH(pairer->arena, links, ((Link){body, i, (uint32_t)weight}));
            }
        }
    }
    const uint32_t *partners =
        chain_partners(pairer->arena, &links, body_count, pairer->candidates.count);
    for (uint32_t body = 0; body < body_count; body++) {
        if (partners[body] != CHAIN_NONE) {
            pair(pairer, body, &pairer->candidates.items[partners[body]], true);
        }
    }
}

// Only a candidate that accounts for all of the body, and does so better than any other.
static void pair_alone(Pairer *pairer, uint32_t body, const Pair *caller) {
    const Profile *profile = &pairer->profiles[body];
    Candidate *best = NULL;
    int64_t best_weight = 0;
    for (uint32_t i = 0; i < pairer->candidates.count; i++) {
        Candidate *candidate = &pairer->candidates.items[i];
        const bool is_named =
            caller == NULL || keys_have(&caller->words, name_key(name_of(candidate->method.name)));
        const int64_t weight = is_named && profile->shape.returns == candidate->shape.returns
                                   ? weigh(pairer, body, candidate)
                                   : 0;
        if (weight > 0 && weight >= best_weight && count_foreign(profile, candidate) == 0) {
            best = weight > best_weight ? candidate : NULL;
            best_weight = weight;
        }
    }
    if (best != NULL) {
        pair(pairer, body, best, false);
    }
}

// Any word before a dot may be a class with static methods.
static void add_helpers(Pairer *pairer, const Method *caller) {
    Family *family = pairer->family;
    const uint32_t known_count = family->others.count;
    for (uint32_t at = caller->body.first; at < caller->body.end; at++) {
        if (syntax_kind(caller->syntax, at) == CSHARP_WORD &&
            syntax_is(caller->syntax, at + 1, ".") &&
            syntax_is_among(caller->syntax, at + 3, "( <")) {
            family_add_helper(family, syntax_text(caller->syntax, at), caller->syntax->file);
        }
    }
    for (uint32_t i = known_count; i < family->others.count; i++) {
        add_candidate(pairer, &family->others.items[i]);
    }
}

static void pair_callees(Pairer *pairer, bool *has_looked) {
    const Steps *steps = pairer->steps;
    const Pair *pairs = pairer->pairs;
    for (uint32_t i = 0; i < steps->list.count; i++) {
        const Step *step = &steps->list.items[i];
        if (step->kind != STEP_CALL && step->kind != STEP_TAIL_CALL) {
            continue;
        }
        const uint32_t callee = steps->list.items[step->target].body;
        if (pairs[callee].method.syntax == NULL && pairs[step->body].method.syntax != NULL) {
            if (!has_looked[step->body]) {
                add_helpers(pairer, &pairs[step->body].method);
                has_looked[step->body] = true;
            }
            pair_alone(pairer, callee, &pairs[step->body]);
        }
    }
}

const Pair *pairing_find(Family *family, const Steps *steps, const Clues *clues) {
    UsArena *arena = family->arena;
    Pairer pairer = {arena, family, steps, .pairs = US_NEW(arena, Pair, steps->bodies.count)};
    profile_bodies(&pairer, clues);
    for (uint32_t i = 0; i < family->ordered.count; i++) {
        add_candidate(&pairer, &family->ordered.items[i]);
    }
    pair_in_order(&pairer);
    for (uint32_t body = 0; body < steps->bodies.count; body++) {
        if (pairer.pairs[body].method.syntax == NULL && steps->bodies.items[body].entry != NULL) {
            pair_alone(&pairer, body, NULL);
        }
    }
    for (uint32_t i = 0; i < family->others.count; i++) {
        add_candidate(&pairer, &family->others.items[i]);
    }
    bool *has_looked = US_NEW(arena, bool, steps->bodies.count);
    for (uint32_t depth = 0; depth < HELPER_DEPTH_MAX; depth++) {
        pair_callees(&pairer, has_looked);
    }
    return pairer.pairs;
}
