#include "model/udon/experiments/walk.h"

#include "model/udon/components/control.h"
#include "model/udon/components/targets.h"

enum {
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
        (target->action == ACTION_INTERACT && kind == UNITY_KIND_STATION)) {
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

static void note_scenario(Walk *walk, bool *is_kept_to) {
    const UsScenario *header = walk->experiment->header;
    const Targets *targets = experiment_world(walk->experiment)->targets;
    for (uint32_t i = 0; i < header->lines.count; i++) {
        const uint32_t object = object_of(header->model, &header->lines.items[i].act);
        if (object != UNITY_NONE) {
            is_kept_to[targets->group_of[object]] = true;
            walk->walkers[header->lines.items[i].player].object = object;
        }
    }
}

static bool is_like_an_action(const Walk *walk, uint32_t object) {
    const UsScenario *header = walk->experiment->header;
    const LinkedObject *objects = experiment_world(walk->experiment)->objects.items;
    bool is_like = false;
    for (uint32_t i = 0; object != UNITY_NONE && i < header->lines.count && !is_like; i++) {
        const uint32_t used = object_of(header->model, &header->lines.items[i].act);
        is_like = used != UNITY_NONE && us_same(objects[used].name, objects[object].name);
    }
    return is_like;
}

Walk walk_begin(UsExperiment *experiment, const bool *groups) {
    const World *world = experiment_world(experiment);
    const UsModel *model = experiment->scenario->model;
    const uint32_t player_count = experiment->header->names.count;
    UsArena *arena = &experiment->scratch;
    Walk walk = {experiment, .is_known = US_NEW(arena, bool, model->moves.count),
                 .walkers = US_NEW(arena, Walker, player_count)};
    bool *is_kept_to = groups != NULL ? us_copy(arena, groups, world->objects.count * sizeof(bool))
                                      : US_NEW(arena, bool, world->objects.count);
    for (uint32_t player = 0; player < player_count; player++) {
        walk.walkers[player] =
            (Walker){UNITY_NONE, .tries = US_NEW(arena, uint8_t, model->moves.count)};
    }
    note_scenario(&walk, is_kept_to);
    for (uint32_t i = 0; i < model->moves.count; i++) {
        const uint32_t object = object_of(model, &model->moves.items[i]);
        if (object == UNITY_NONE || is_kept_to[world->targets->group_of[object]]) {
            walk.is_known[walk.moves.count] = is_like_an_action(&walk, object);
            US_PUSH(arena, walk.moves, model->moves.items[i]);
        }
    }
    return walk;
}

// How many folders their paths share.
static uint64_t nearness(const World *world, uint32_t a, uint32_t b) {
    if (a == UNITY_NONE || b == UNITY_NONE) {
        return a == UNITY_NONE;
    }
    const char *left = world->objects.items[a].path;
    const char *right = world->objects.items[b].path;
    uint64_t shared = 0;
    for (; *left == *right && *left != '\0'; left++, right++) {
        shared += *left == '/';
    }
    return shared + (*left == *right);
}

static uint64_t weigh(const Walk *walk, const Walker *walker, uint32_t move) {
    const UsModel *model = walk->experiment->scenario->model;
    const uint64_t near =
        1 + 2 * nearness(model->data, object_of(model, &walk->moves.items[move]), walker->object);
    const uint64_t tried = 1U + walker->tries[move];
    return 1 + WEIGHT_UNIT * near * near *
                   (walker->was_enabled == NULL || walker->was_enabled[move] ? 1 : FRESH_FACTOR) *
                   (walk->is_known[move] ? KNOWN_FACTOR : 1) / (tried * tried * tried);
}

static bool is_allowed(const Walk *walk, const Walker *walker, uint32_t move, Leeway leeway) {
    const UsModel *model = walk->experiment->scenario->model;
    switch (leeway) {
    case WALK_NEARBY:
        return !walker->first_enabled[move] ||
               nearness(model->data, object_of(model, &walk->moves.items[move]), walker->object) >
                   0;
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
        if (is_enabled[move] && is_allowed(walk, walker, move, leeway)) {
            const uint64_t weight = weigh(walk, walker, move);
            total += weight;
            chosen = us_random_bits(&walk->random) % total < weight ? move : chosen;
        }
    }
    walker->was_enabled = is_enabled;
    return chosen;
}

bool walk_choose(Walk *walk, Leeway leeway, Step *step) {
    const uint32_t count = walk->experiment->header->names.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t player = walk->turn++ % count;
        const uint32_t move = choose_for(walk, player, leeway);
        if (move != UNITY_NONE) {
            Walker *walker = &walk->walkers[player];
            walk->latest_move = move;
            *step = (Step){player, walk->moves.items[move]};
            walker->tries[move] = (uint8_t)us_earlier(walker->tries[move] + 1, UINT8_MAX);
            if (walker->object == UNITY_NONE) {
                walker->object = object_of(walk->experiment->scenario->model, &step->act);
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
