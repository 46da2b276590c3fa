#include "model/udon/experiments/walk.h"

#include "model/udon/components/control.h"
#include "model/udon/components/targets.h"

enum {
    NEARNESS_MAX = 8,
    FRESH_FACTOR = 4,
    KNOWN_FACTOR = 16,
    WEIGHT_UNIT = 1 << 12
};

static void add_move(const World *world, UsActs *moves, ActionId action, const Target *target,
                     const char *value) {
    UsAct act = {.action = US_MODEL_ACTION(action)};
    if (target != NULL) {
        const LinkedObject *object = &world->objects.items[target->object];
        act.args[0] = (UsArg){.given = true, .number = object->place, .text = object->path};
        act.args[1] = (UsArg){.given = value != NULL, .text = value};
    }
    US_PUSH(world->arena, *moves, act);
}

static bool has_station(const World *world, uint32_t object) {
    const UnityIndexes *components = &world->objects.items[object].components;
    bool has_one = false;
    for (uint32_t i = 0; i < components->count; i++) {
        has_one |= world->components.items[components->items[i]].saved->kind == UNITY_KIND_STATION;
    }
    return has_one;
}

static void add_moves_for(const World *world, UsActs *moves, const Target *target) {
    const UnityComponentKind kind = world->components.items[target->component].saved->kind;
    if (target->action == ACTION_INPUT && kind == UNITY_KIND_TOGGLE) {
        add_move(world, moves, ACTION_CLICK, target, NULL);
    } else if (target->action == ACTION_INPUT) {
        add_move(world, moves, ACTION_INPUT, target,
                 kind == UNITY_KIND_URL_INPUT_FIELD ? "https://example.com/a" : "1");
    } else if (target->action <= ACTION_ENTER) {
        add_move(world, moves, target->action, target, NULL);
    }
    if (target->action == ACTION_ENTER ||
        (target->action == ACTION_INTERACT && has_station(world, target->object))) {
        add_move(world, moves, ACTION_EXIT, target, NULL);
    }
}

UsActs walk_list_moves(const World *world) {
    static const ActionId with_the_hand[] = {ACTION_PRESS, ACTION_RELEASE, ACTION_DROP};
    const TargetList *targets = &world->targets->unscoped;
    UsActs moves = {0};
    for (uint32_t i = 0; i < targets->count; i++) {
        add_moves_for(world, &moves, targets->items[i]);
    }
    for (uint32_t i = 0; i < US_COUNT(with_the_hand); i++) {
        add_move(world, &moves, with_the_hand[i], NULL, NULL);
    }
    return moves;
}

UsActs walk_list_rare_moves(const World *world) {
    const TargetList *targets = &world->targets->unscoped;
    UsActs moves = {0};
    for (uint32_t i = 0; i < targets->count; i++) {
        const Target *target = targets->items[i];
        if (target->action > ACTION_ENTER) {
            add_move(world, &moves, target->action, target, NULL);
        } else if (target->action == ACTION_INPUT &&
                   world->components.items[target->component].saved->kind != UNITY_KIND_TOGGLE) {
            add_move(world, &moves, ACTION_INPUT, target, "0");
        }
    }
    for (uint32_t i = 0; i < world->key_names.count; i++) {
        const UsArg name = {.given = true, .text = world->key_names.items[i]};
        US_PUSH(world->arena, moves, ((UsAct){US_MODEL_ACTION(ACTION_KEY), {name}}));
    }
    add_move(world, &moves, ACTION_THROW, NULL, NULL);
    add_move(world, &moves, ACTION_RESPAWN, NULL, NULL);
    return moves;
}

static uint32_t object_of(const UsModel *model, const UsAct *act) {
    return us_action(model, act->action)->params[0].type == US_PARAM_OBJECT && act->args[0].given
               ? object_named_by(model->data, act->args)
               : UNITY_NONE;
}

// How many folders their paths share, and one more if they are the same.
static uint32_t count_shared(const char *left, const char *right) {
    uint32_t shared = 0;
    for (; *left == *right && *left != '\0'; left++, right++) {
        shared += *left == '/';
    }
    return shared + (*left == *right);
}

static void note_use(Walk *walk, uint32_t player, const UsAct *act) {
    const UsModel *model = walk->experiment->scenario->model;
    const LinkedObject *objects = experiment_world(walk->experiment)->objects.items;
    const uint32_t used = object_of(model, act);
    Walker *walker = &walk->walkers[player];
    for (uint32_t move = 0; used != UNITY_NONE && move < walk->moves.count; move++) {
        const uint32_t object = object_of(model, &walk->moves.items[move]);
        const uint32_t shared =
            object != UNITY_NONE ? count_shared(objects[used].path, objects[object].path) : 1;
        walker->nearness[move] =
            (uint8_t)us_later(walker->nearness[move], us_earlier(shared, NEARNESS_MAX));
        walk->is_known[move] |=
            object != UNITY_NONE && us_same(objects[used].name, objects[object].name);
    }
    walker->has_place |= used != UNITY_NONE;
}

static UsActs moves_within(UsExperiment *experiment, const bool *groups) {
    const UsModel *model = experiment->scenario->model;
    const World *world = model->data;
    const UsLines *lines = &experiment->header->lines;
    bool *is_used = US_NEW(&experiment->scratch, bool, world->objects.count);
    for (uint32_t i = 0; i < lines->count; i++) {
        const uint32_t object = object_of(model, &lines->items[i].act);
        if (object != UNITY_NONE) {
            is_used[world->targets->group_of[object]] = true;
        }
    }
    UsActs moves = {0};
    for (uint32_t i = 0; i < model->moves.count; i++) {
        const uint32_t object = object_of(model, &model->moves.items[i]);
        const uint32_t group = object != UNITY_NONE ? world->targets->group_of[object] : UNITY_NONE;
        if (group == UNITY_NONE || is_used[group] || (groups != NULL && groups[group])) {
            US_PUSH(&experiment->scratch, moves, model->moves.items[i]);
        }
    }
    return moves;
}

Walk walk_begin(UsExperiment *experiment, const bool *groups) {
    const UsScenario *header = experiment->header;
    const UsActs moves = moves_within(experiment, groups);
    UsArena *arena = &experiment->scratch;
    Walk walk = {experiment, moves, US_NEW(arena, bool, moves.count),
                 .walkers = US_NEW(arena, Walker, header->names.count)};
    for (uint32_t player = 0; player < header->names.count; player++) {
        walk.walkers[player] = (Walker){.nearness = US_NEW(arena, uint8_t, moves.count),
                                        .tries = US_NEW(arena, uint8_t, moves.count)};
    }
    for (uint32_t i = 0; i < header->lines.count; i++) {
        note_use(&walk, header->lines.items[i].player, &header->lines.items[i].act);
    }
    return walk;
}

static uint64_t weigh(const Walk *walk, const Walker *walker, uint32_t move) {
    const uint64_t near = 1U + 2U * walker->nearness[move];
    const uint64_t tried = 1U + walker->tries[move];
    return 1 + WEIGHT_UNIT * near * near *
                   (walker->was_enabled == NULL || walker->was_enabled[move] ? 1 : FRESH_FACTOR) *
                   (walk->is_known[move] ? KNOWN_FACTOR : 1) / (tried * tried * tried);
}

static bool is_allowed(const Walker *walker, uint32_t move, Leeway leeway) {
    switch (leeway) {
    case WALK_NEARBY:
        return walker->tries[move] < 2 &&
               (!walker->first_enabled[move] || walker->nearness[move] > 0);
    case WALK_UNTRIED: return walker->tries[move] == 0;
    default: return true;
    }
}

static uint32_t choose_for(Walk *walk, uint32_t player, Leeway leeway) {
    Walker *walker = &walk->walkers[player];
    bool *is_enabled = US_NEW(&walk->experiment->scratch, bool, walk->moves.count);
    us_find_enabled(walk->experiment->play, player, &walk->moves, is_enabled);
    walker->first_enabled = walker->first_enabled != NULL ? walker->first_enabled : is_enabled;
    uint32_t chosen = UNITY_NONE;
    uint64_t total = 0;
    for (uint32_t move = 0; move < walk->moves.count; move++) {
        if (is_enabled[move] && is_allowed(walker, move, leeway)) {
            const uint64_t weight = weigh(walk, walker, move);
            total += weight;
            chosen = us_random_bits(&walk->random) % total < weight ? move : chosen;
        }
    }
    walker->was_enabled = is_enabled;
    return chosen;
}

bool walk_choose(Walk *walk, Leeway leeway, UsLine *step) {
    const uint32_t count = walk->experiment->header->names.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t player = walk->turn++ % count;
        const uint32_t move = choose_for(walk, player, leeway);
        if (move != UNITY_NONE) {
            Walker *walker = &walk->walkers[player];
            walk->latest_move = move;
            *step =
                (UsLine){us_side_time(walk->experiment), player, .act = walk->moves.items[move]};
            walker->tries[move] = (uint8_t)us_earlier(walker->tries[move] + 1, UINT8_MAX);
            if (!walker->has_place) {
                note_use(walk, player, &step->act);
            }
            return true;
        }
    }
    return false;
}

void walk_note_progress(Walk *walk) {
    Walker *walker = &walk->walkers[(walk->turn - 1) % walk->experiment->header->names.count];
    for (uint32_t move = 0; move < walk->moves.count; move++) {
        walker->tries[move] = move == walk->latest_move ? walker->tries[move] : 0;
    }
}
