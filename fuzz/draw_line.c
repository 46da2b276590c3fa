// Draws what a line does, who does it, and when.
#include "fuzz/draw.h"

enum {
    NESTING_MAX = 2,
    WEIGHT_SCALE = 4096
};

uint32_t us_pick_at(const UsOdds *odds, uint32_t point) {
    uint32_t index = 0;
    for (uint32_t i = 0; i < odds->count; i++) {
        index += odds->totals[i] <= point;
    }
    return index;
}

uint32_t us_pick(const UsOdds *odds, uint32_t first, UsRandom *random) {
    const uint32_t low = first > 0 ? odds->totals[first - 1] : 0;
    return us_pick_at(odds, low + us_random_below(random, odds->totals[odds->count - 1] - low));
}

// Leaving some kinds of action out, and favouring others, reaches states that an even mix would
// keep undoing.
static uint32_t weigh(UsDrawer *drawer, const UsAction *action, UsSet assumed, bool as_subset) {
    static const uint8_t factors[] = {0, 0, 1, 1, 1, 3};
    const uint32_t factor =
        as_subset ? factors[us_random_below(drawer->draw.random, US_COUNT(factors))] : 1;
    const bool stays = action->essential || action->needs != 0;
    return (action->needs & ~assumed) != 0 ? 0 : action->weight * (factor + (stays && factor == 0));
}

// Turns a stretch of weights into running totals that add `share` in all.
static void spread(UsOdds *odds, uint32_t first, uint32_t end, uint32_t share) {
    uint32_t sum = 0;
    for (uint32_t id = first; id < end; id++) {
        sum += odds->totals[id];
    }
    for (uint32_t id = first; id < end; id++) {
        const uint32_t scaled = sum > 0 ? (odds->totals[id] * share + sum - 1) / sum : 0;
        odds->totals[id] = scaled + (id > 0 ? odds->totals[id - 1] : 0);
    }
}

void us_weigh_actions(UsDrawer *drawer, bool as_subset) {
    static const uint8_t platform_percents[] = {5, 20, 30, 45};
    const UsModel *model = drawer->draw.model;
    const UsSet assumed = us_assumed_set(&drawer->scenario->config);
    UsOdds *odds = &drawer->actions;
    odds->count = us_action_count(model);
    odds->totals = US_NEW(drawer->draw.arena, uint32_t, odds->count);
    uint32_t model_weight = 0;
    for (uint32_t id = 0; id < odds->count; id++) {
        odds->totals[id] =
            id != US_WAIT ? weigh(drawer, us_action(model, id), assumed, as_subset) : 0;
        model_weight += id >= US_PLATFORM_ACTION_COUNT ? odds->totals[id] : 0;
    }
    if (model_weight == 0 && as_subset) {
        us_weigh_actions(drawer, false);
        return;
    }
    const uint32_t percent =
        platform_percents[as_subset ? us_random_below(drawer->draw.random, 4) : 2];
    spread(odds, 0, US_PLATFORM_ACTION_COUNT, WEIGHT_SCALE * percent / 100);
    spread(odds, US_PLATFORM_ACTION_COUNT, odds->count, WEIGHT_SCALE * (100 - percent) / 100);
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

static bool draw_arg(UsDrawer *drawer, const UsParam *param, UsArg *arg, uint32_t depth) {
    const UsDraw *draw = &drawer->draw;
    const uint32_t word_count = us_word_count(param->words);
    const bool optional = param->optional || param->type == US_PARAM_FLAG;
    arg->given = !optional || us_random_one_in(draw->random, 2);
    if (!arg->given) {
        return true;
    }
    switch (param->type) {
    case US_PARAM_CHOICE: arg->number = us_random_below(draw->random, word_count); break;
    case US_PARAM_PLAYER:
        arg->number = us_random_below(draw->random, drawer->scenario->names.count);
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
    case US_PARAM_LITERAL:
        if (word_count > 0) {
            const uint32_t sample = us_random_below(draw->random, word_count);
            *arg = us_sample_arg(draw->model, draw->arena, param, sample);
        }
        return word_count > 0;
    case US_PARAM_OBJECT: return draw_object(draw, arg);
    case US_PARAM_ACTION: return draw_reaction(drawer, arg, depth);
    default: break;
    }
    return true;
}

static bool draw_nested_act(UsDrawer *drawer, uint32_t action, UsAct *act, uint32_t depth) {
    const UsAction *row = us_action(drawer->draw.model, action);
    *act = (UsAct){.action = action};
    if (row->draw != NULL) {
        return row->draw(&drawer->draw, act->args);
    }
    for (uint32_t i = 0; i < US_ARGS_MAX && row->params[i].type != US_PARAM_END; i++) {
        if (!draw_arg(drawer, &row->params[i], &act->args[i], depth)) {
            return false;
        }
    }
    return true;
}

bool us_draw_act(UsDrawer *drawer, uint32_t action, UsAct *act) {
    return draw_nested_act(drawer, action, act, 0);
}

void us_draw_actor(UsDrawer *drawer, UsLine *line) {
    static const UsAim aims[] = {US_AIM_ABLE, US_AIM_ABLE,  US_AIM_ABLE,  US_AIM_ABLE,
                                 US_AIM_ABLE, US_AIM_OWNER, US_AIM_OWNER, US_AIM_PREVIOUS};
    const uint32_t actors = us_action(drawer->draw.model, line->act.action)->actors;
    const UsAim aim = aims[us_random_below(drawer->draw.random, US_COUNT(aims))];
    line->aim = actors == 0 || (actors & US_BY_AWAKE) != 0 ? aim : US_AIM_ABLE;
    line->player = us_random_below(drawer->draw.random, drawer->scenario->names.count);
}

UsTime us_draw_gap(UsDrawer *drawer, UsGapScale scale) {
    const int64_t *settings = drawer->scenario->config.settings;
    const UsTime longest[US_GAP_SCALE_COUNT] = {[US_GAP_FRAME] = 3 * settings[US_FRAME],
                                                [US_GAP_LATENCY] = 3 * settings[US_LATENCY] +
                                                                   settings[US_SYNC_DELAY],
                                                [US_GAP_TICK] = 700 * US_MS,
                                                [US_GAP_SECONDS] = 5 * US_SECOND};
    // Capped, so that pinned settings cannot push a scenario past its limit of a day.
    const UsTime longest_ms = us_earlier(longest[scale], 300 * US_SECOND) / US_MS;
    return US_MS * us_random_below(drawer->draw.random, (uint32_t)longest_ms + 1);
}
