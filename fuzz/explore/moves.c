#include "fuzz/explore/moves.h"

#include "fuzz/draw.h"
#include "fuzz/explore/table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    VARIANTS_MAX = 6, // Of one action on one subject.
    // The rarest of N subjects is drawn about once in 16 N times.
    PATIENCE_PER_MOVE = 80,
    PATIENCE_MIN = 200,
    DRAWS_MAX = 2000000,
    AVERAGE_FAVOUR = 16,
    FAVOUR_SPREAD = 4
};

typedef struct Found {
    UsAct act;
    uint64_t subject;
    uint32_t serial;
} Found;

typedef struct Finder {
    UsArena *arena;
    UsArena scratch;
    const UsSpace *space;
    US_LIST(Found) found;
    Table acts;     // Those found.
    Table variants; // These two are by subject.
    Table draws;
} Finder;

static uint64_t hash_arg(const UsArg *arg) {
    const uint64_t text = arg->text != NULL ? us_hash_bytes(arg->text, strlen(arg->text)) : 0;
    return arg->given ? us_mix(text + (uint64_t)arg->number) + (uint64_t)(int64_t)arg->real + 1 : 0;
}

static uint64_t hash_act(const UsAct *act, uint32_t arg_count) {
    uint64_t hash = us_mix(act->action + 1);
    for (uint32_t i = 0; i < arg_count; i++) {
        hash = us_mix(hash + hash_arg(&act->args[i]));
    }
    return hash;
}

// What is acted on. A number is only a variant.
static uint64_t subject_of(const UsAction *action, const UsAct *act) {
    const UsParamType type = action->params[0].type;
    return hash_act(act, type == US_PARAM_OBJECT || type == US_PARAM_TEXT ||
                             type == US_PARAM_LITERAL || type == US_PARAM_CHOICE);
}

static bool suits_any_player(const UsAction *action) {
    bool suits = action->weight > 0 && action->needs == 0;
    for (uint32_t i = 0; i < US_ARGS_MAX; i++) {
        const UsParamType type = action->params[i].type;
        suits &= type != US_PARAM_PLAYER && type != US_PARAM_ACTION;
    }
    return suits;
}

static bool draw_act(const Finder *finder, UsArena *arena, uint32_t action, uint32_t serial,
                     UsAct *act) {
    UsRandom random = {us_mix((uint64_t)action << 32 | serial)};
    UsScenario header;
    UsDrawer drawer = us_new_drawer(arena, finder->space, &header, &random);
    return us_draw_act(&drawer, action, act);
}

// One that is new is drawn again, in the arena that lasts.
static bool try_draw(Finder *finder, UsArena *draft_arena, uint32_t action, uint32_t serial) {
    UsArena *scratch = &finder->scratch;
    UsAct act;
    us_arena_reset(draft_arena);
    if (!draw_act(finder, draft_arena, action, serial, &act)) {
        return false;
    }
    const uint64_t subject = subject_of(us_action(finder->space->base.model, action), &act);
    us_table_add(scratch, &finder->draws, subject, 1);
    if (us_table_get(&finder->variants, subject) == VARIANTS_MAX ||
        us_table_add(scratch, &finder->acts, hash_act(&act, US_ARGS_MAX), 1) > 0) {
        return false;
    }
    us_table_add(scratch, &finder->variants, subject, 1);
    draw_act(finder, finder->arena, action, serial, &act);
    US_PUSH(scratch, finder->found, ((Found){act, subject, serial}));
    return true;
}

static int compare_found(const void *left, const void *right) {
    const Found *a = left;
    const Found *b = right;
    const int64_t order = a->act.args[0].number != b->act.args[0].number
                              ? a->act.args[0].number - b->act.args[0].number
                              : (int64_t)a->serial - b->serial;
    return (order > 0) - (order < 0);
}

static void find_for_action(Finder *finder, uint32_t action) {
    UsArena draft_arena = {0};
    finder->found.count = 0;
    finder->acts = finder->variants = finder->draws = (Table){0};
    uint32_t last_new = 0;
    for (uint32_t serial = 0;
         serial < DRAWS_MAX &&
         serial - last_new < PATIENCE_MIN + PATIENCE_PER_MOVE * finder->found.count;
         serial++) {
        last_new = try_draw(finder, &draft_arena, action, serial) ? serial : last_new;
    }
    us_arena_free(&draft_arena);
    if (finder->found.count > 1) {
        qsort(finder->found.items, finder->found.count, sizeof(Found), compare_found);
    }
}

// A subject's variants share its favour.
static uint32_t favour_of(const Finder *finder, const Found *found, uint64_t draw_count) {
    assert(draw_count > 0);
    const int64_t favour = (int64_t)((uint64_t)AVERAGE_FAVOUR * finder->draws.used *
                                     us_table_get(&finder->draws, found->subject) / draw_count);
    const int64_t bounded = us_earlier(us_later(favour, AVERAGE_FAVOUR / FAVOUR_SPREAD),
                                       (int64_t)AVERAGE_FAVOUR * FAVOUR_SPREAD);
    return 1 + (uint32_t)bounded * 2 / (1 + us_table_get(&finder->variants, found->subject));
}

static uint64_t count_draws(const Table *draws) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < draws->capacity; i++) {
        count += draws->entries[i].count;
    }
    return count;
}

Moves us_find_moves(UsArena *arena, const UsSpace *space) {
    const UsModel *model = space->base.model;
    Finder finder = {.arena = arena, .space = space};
    Moves moves = {0};
    US_LIST(MoveRecord) records = {0};
    for (uint32_t action = US_MODEL_ACTION(0); action < us_action_count(model); action++) {
        if (!suits_any_player(us_action(model, action))) {
            continue;
        }
        find_for_action(&finder, action);
        const uint64_t draw_count = count_draws(&finder.draws);
        for (uint32_t i = 0; i < finder.found.count; i++) {
            const Found *found = &finder.found.items[i];
            US_PUSH(arena, moves.acts, found->act);
            US_PUSH(arena, records, (MoveRecord){.favour = favour_of(&finder, found, draw_count)});
        }
    }
    moves.records = records.items;
    us_arena_free(&finder.scratch);
    return moves;
}
