// Draws what a line does, who does it, and when.
#include "fuzz/draw.h"

enum {
    NESTING_MAX = 2,
    WEIGHT_SCALE = 4096
};

// Leaving some kinds of action out, and favouring others, reaches states that an even mix would
// keep undoing.
static uint32_t weigh(UsDrawer *drawer, const UsAction *action, UsSet assumed, bool as_subset) {
    static const uint8_t factors[] = {0, 0, 1, 1, 1, 3};
    const uint32_t factor =
        as_subset ? factors[us_random_below(drawer->draw.random, US_COUNT(factors))] : 1;
    const bool stays = action->essential || action->needs != 0;
    return (action->needs & ~assumed) != 0 ? 0 : action->weight * (factor + (stays && factor == 0));
}

static uint32_t sum_of(const uint32_t *weights, uint32_t count) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += weights[i];
    }
    return sum;
}

// Scales the weights so that they come to `percent` of the whole.
static void spread(uint32_t *weights, uint32_t count, uint32_t percent) {
    const uint32_t sum = sum_of(weights, count);
    const uint32_t share = WEIGHT_SCALE * percent / 100;
    for (uint32_t i = 0; sum > 0 && i < count; i++) {
        weights[i] = (weights[i] * share + sum - 1) / sum;
    }
}

void us_weigh_actions(UsDrawer *drawer, bool as_subset) {
    static const uint8_t platform_percents[] = {5, 20, 30, 45};
    const UsModel *model = drawer->draw.model;
    const UsSet assumed = us_assumed_set(&drawer->scenario->config);
    const uint32_t count = us_action_count(model);
    uint32_t *weights = us_alloc_raw(drawer->draw.arena, count * sizeof *weights);
    for (uint32_t id = 0; id < count; id++) {
        weights[id] =
            id != US_WAIT ? weigh(drawer, drawer->space->actions[id], assumed, as_subset) : 0;
    }
    uint32_t *own_weights = weights + US_MODEL_ACTION(0);
    if (as_subset && sum_of(own_weights, model->action_count) == 0) {
        us_weigh_actions(drawer, false);
        return;
    }
    const uint32_t percent =
        platform_percents[as_subset ? us_random_below(drawer->draw.random, 4) : 2];
    spread(weights, US_PLATFORM_ACTION_COUNT, percent);
    spread(own_weights, model->action_count, 100 - percent);
    drawer->actions = us_new_odds(drawer->draw.arena, weights, count);
}

static bool draw_nested_act(UsDrawer *drawer, uint32_t action, UsAct *act, uint32_t depth);

static bool draw_reaction(UsDrawer *drawer, UsArg *arg, uint32_t depth) {
    UsAct *nested = US_NEW(drawer->draw.arena, UsAct, 1);
    const uint32_t action = us_pick(&drawer->actions, US_MODEL_ACTION(0), drawer->draw.random);
    arg->data = nested;
    return depth < NESTING_MAX && draw_nested_act(drawer, action, nested, depth + 1);
}

static bool draw_object(const UsDraw *draw, UsArg *arg) {
    const UsLayout *layout = us_layout(draw->model, draw->config, draw->arena);
    if (layout->object_count == 0) {
        return false;
    }
    arg->number = us_random_below(draw->random, layout->object_count);
    arg->text = layout->objects[arg->number].name;
    return true;
}

static bool draw_sample(const UsDraw *draw, const UsParam *param, UsArg *arg) {
    const uint32_t count = us_word_count(param->words);
    if (count > 0) {
        *arg = us_sample_arg(draw->model, draw->arena, param, us_random_below(draw->random, count));
    }
    return count > 0;
}

// Kept out of line, so that the usual arguments do not pay for its preparations.
__attribute__((noinline)) static bool draw_value(UsDrawer *drawer, const UsParam *param, UsArg *arg,
                                                 uint32_t depth) {
    const UsDraw *draw = &drawer->draw;
    switch (param->type) {
    case US_PARAM_CHOICE:
        arg->number = us_random_below(draw->random, us_word_count(param->words));
        break;
    case US_PARAM_INT:
    case US_PARAM_FLOAT:
        arg->number = us_random_between(draw->random, param->drawn_min, param->drawn_max);
        arg->real = (float)arg->number;
        break;
    case US_PARAM_DURATION:
        arg->number = US_MS * us_random_between(draw->random, param->drawn_min / US_MS,
                                                param->drawn_max / US_MS);
        break;
    case US_PARAM_TEXT:
    case US_PARAM_LITERAL: return draw_sample(draw, param, arg);
    case US_PARAM_OBJECT: return draw_object(draw, arg);
    case US_PARAM_ACTION: return draw_reaction(drawer, arg, depth);
    default: break;
    }
    return true;
}

// Most actions take nothing, a flag or a player. A processor cannot foresee which, so all three go
// the same way. Returns whether the argument still needs draw_value().
static bool begin_arg(UsDrawer *drawer, const UsParam *param, UsArg *arg) {
    const UsSet simple = US_BIT(US_PARAM_FLAG) | US_BIT(US_PARAM_PLAYER);
    UsDice dice = us_draw_dice(drawer);
    const uint32_t is_optional = param->optional | (param->type == US_PARAM_FLAG);
    const uint32_t is_given = (param->type != US_PARAM_END) & ~(is_optional & us_roll(&dice, 1, 2));
    const uint32_t is_player = is_given & (param->type == US_PARAM_PLAYER);
    arg->given = is_given;
    arg->number = us_roll(&dice, 32, is_player * drawer->scenario->names.count);
    return (is_given << param->type & ~simple) != 0;
}

static bool draw_nested_act(UsDrawer *drawer, uint32_t action, UsAct *act, uint32_t depth) {
    const UsAction *row = drawer->space->actions[action];
    *act = (UsAct){.action = action};
    if (row->draw != NULL) {
        return row->draw(&drawer->draw, act->args);
    }
    uint32_t i = 0;
    do { // Even where there is no parameter: see begin_arg().
        if (begin_arg(drawer, &row->params[i], &act->args[i]) &&
            !draw_value(drawer, &row->params[i], &act->args[i], depth)) {
            return false;
        }
    } while (++i < US_ARGS_MAX && row->params[i].type != US_PARAM_END);
    return true;
}

bool us_draw_act(UsDrawer *drawer, uint32_t action, UsAct *act) {
    return draw_nested_act(drawer, action, act, 0);
}

void us_roll_actor(const UsDrawer *drawer, UsDice *dice, UsLine *line) {
    static const UsAim aims[] = {US_AIM_ABLE, US_AIM_ABLE,  US_AIM_ABLE,  US_AIM_ABLE,
                                 US_AIM_ABLE, US_AIM_OWNER, US_AIM_OWNER, US_AIM_PREVIOUS};
    const uint32_t actors = drawer->space->actions[line->act.action]->actors;
    const UsAim aim = aims[us_roll(dice, 3, US_COUNT(aims))];
    line->aim = actors == 0 || (actors & US_BY_AWAKE) != 0 ? aim : US_AIM_ABLE;
    line->player = us_roll(dice, 16, drawer->scenario->names.count);
}

uint32_t us_count_gaps(const UsDrawer *drawer, UsGapScale scale) {
    const int64_t *settings = drawer->scenario->config.settings;
    const UsTime longest[US_GAP_SCALE_COUNT] = {[US_GAP_FRAME] = 3 * settings[US_FRAME],
                                                [US_GAP_LATENCY] = 3 * settings[US_LATENCY] +
                                                                   settings[US_SYNC_DELAY],
                                                [US_GAP_TICK] = 700 * US_MS,
                                                [US_GAP_SECONDS] = 5 * US_SECOND};
    // Capped, so that pinned settings cannot push a scenario past its limit of a day.
    return (uint32_t)(us_earlier(longest[scale], 300 * US_SECOND) / US_MS) + 1;
}

UsTime us_draw_gap(UsDrawer *drawer, UsGapScale scale) {
    return US_MS * us_draw_below(drawer, us_count_gaps(drawer, scale));
}
