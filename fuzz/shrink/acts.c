// The pass that makes each action plainer: no reaction, an earlier row of its table, fewer and
// simpler arguments.
#include "fuzz/shrink/shrinker.h"

#include <math.h>

// Startup actions are numbered first, then the lines' actions.
typedef struct Place {
    uint32_t index;
    uint32_t depth;
} Place;

static UsAct *act_at(const UsScenario *scenario, Place place) {
    const uint32_t line = place.index - scenario->startup.count;
    UsAct *act = place.index < scenario->startup.count ? &scenario->startup.items[place.index]
                 : line < scenario->lines.count        ? &scenario->lines.items[line].act
                                                       : NULL;
    for (uint32_t depth = 0; act != NULL && depth < place.depth; depth++) {
        act = us_nested_act(scenario->model, act);
    }
    return act;
}

static bool try_act(Shrinker *shrinker, Place place, UsAct act) {
    *act_at(us_propose(shrinker), place) = act;
    return us_try_proposal(shrinker);
}

static bool try_arg(Shrinker *shrinker, Place place, uint32_t index, UsArg arg) {
    act_at(us_propose(shrinker), place)->args[index] = arg;
    return us_try_proposal(shrinker);
}

// Whether a search may use it, with no arguments.
static bool can_be_substitute(const UsAction *action) {
    for (uint32_t i = 0; i < us_param_count(action->params); i++) {
        if (!action->params[i].optional && action->params[i].type != US_PARAM_FLAG) {
            return false;
        }
    }
    return action->weight > 0;
}

static bool replace_action(Shrinker *shrinker, Place place) {
    const UsModel *model = shrinker->best.model;
    const uint32_t action = act_at(&shrinker->best, place)->action;
    UsAct *proposed = act_at(us_propose(shrinker), place);
    if (us_nested_act(model, proposed) != NULL) {
        *proposed = *us_nested_act(model, proposed);
        if (us_try_proposal(shrinker)) {
            return true;
        }
    }
    for (uint32_t id = action < US_MODEL_ACTION(0) ? 0 : US_MODEL_ACTION(0); id < action; id++) {
        const UsAction *plainer = us_action(model, id);
        if (can_be_substitute(plainer) && try_act(shrinker, place, (UsAct){.action = id})) {
            return true;
        }
    }
    return false;
}

// The values to try for an argument, best first. False past the last.
static bool simple_arg(Shrinker *shrinker, const UsParam *param, const UsArg *now, uint32_t rank,
                       UsArg *arg) {
    *arg = (UsArg){.given = true, .number = rank};
    switch (param->type) {
    case US_PARAM_CHOICE: return rank < now->number;
    case US_PARAM_INT: return rank < 4;
    case US_PARAM_FLOAT: arg->real = rank < 2 ? (float)rank : truncf(now->real); return rank < 3;
    case US_PARAM_DURATION:
        arg->number = us_round_times[rank % us_round_time_count];
        return rank < us_round_time_count;
    case US_PARAM_TEXT:
    case US_PARAM_LITERAL:
        if (rank >= us_word_count(param->words) || us_same(param->words[rank], now->text)) {
            return false;
        }
        *arg = us_sample_arg(shrinker->best.model, shrinker->arena, param, rank);
        return true;
    default: return false;
    }
}

typedef struct Renaming {
    const UsParam *like;
    UsArg from;
    UsArg to;
    bool swaps;
} Renaming;

static void rename_in(const UsModel *model, UsAct *act, const Renaming *renaming) {
    for (; act != NULL; act = us_nested_act(model, act)) {
        const UsParam *params = us_action(model, act->action)->params;
        for (uint32_t i = 0; i < us_param_count(params); i++) {
            UsArg *arg = &act->args[i];
            if (params[i].words != renaming->like->words || params[i].type != US_PARAM_TEXT ||
                !arg->given) {
                continue;
            }
            if (us_same(arg->text, renaming->from.text)) {
                *arg = renaming->to;
            } else if (renaming->swaps && us_same(arg->text, renaming->to.text)) {
                *arg = renaming->from;
            }
        }
    }
}

// A key is of use only if every line that names it changes too.
static bool try_renaming(Shrinker *shrinker, Renaming renaming) {
    UsScenario *proposal = us_propose(shrinker);
    for (Place place = {0}; act_at(proposal, place) != NULL; place.index++) {
        rename_in(proposal->model, act_at(proposal, place), &renaming);
    }
    return us_try_proposal(shrinker);
}

static bool try_everywhere(Shrinker *shrinker, const UsParam *param, UsArg from, UsArg to) {
    return try_renaming(shrinker, (Renaming){param, from, to, false}) ||
           try_renaming(shrinker, (Renaming){param, from, to, true});
}

// A choice often names an action, as a hook does the call that runs it. Both tables list them in
// one order, so this steps back through both at once.
static bool try_choice_with_actions(Shrinker *shrinker, Place place, uint32_t index) {
    for (Place other = {0}; act_at(&shrinker->best, other) != NULL; other.index++) {
        UsScenario *proposal = us_propose(shrinker);
        const uint32_t action = act_at(proposal, other)->action;
        if (other.index != place.index && action > US_MODEL_ACTION(0) &&
            can_be_substitute(us_action(proposal->model, action - 1))) {
            act_at(proposal, place)->args[index].number--;
            *act_at(proposal, other) = (UsAct){.action = action - 1};
            if (us_try_proposal(shrinker)) {
                return true;
            }
        }
    }
    return false;
}

static bool simplify_arg(Shrinker *shrinker, Place place, const UsParam *param, uint32_t index) {
    const UsArg now = act_at(&shrinker->best, place)->args[index];
    if ((param->optional || param->type == US_PARAM_FLAG) &&
        try_arg(shrinker, place, index, (UsArg){0})) {
        return true;
    }
    UsArg arg;
    for (uint32_t rank = 0; simple_arg(shrinker, param, &now, rank, &arg); rank++) {
        if ((param->type == US_PARAM_TEXT && try_everywhere(shrinker, param, now, arg)) ||
            try_arg(shrinker, place, index, arg)) {
            return true;
        }
    }
    return param->type == US_PARAM_CHOICE && now.number > 0 &&
           try_choice_with_actions(shrinker, place, index);
}

static bool simplify(Shrinker *shrinker, Place place) {
    const UsAct act = *act_at(&shrinker->best, place);
    const UsParam *params = us_action(shrinker->best.model, act.action)->params;
    if (replace_action(shrinker, place)) {
        return true;
    }
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        if (act.args[i].given && simplify_arg(shrinker, place, &params[i], i)) {
            return true;
        }
    }
    return false;
}

void us_shrink_acts(Shrinker *shrinker) {
    Place place = {0};
    while (act_at(&shrinker->best, (Place){.index = place.index}) != NULL && has_budget(shrinker)) {
        if (act_at(&shrinker->best, place) == NULL) {
            place = (Place){.index = place.index + 1};
        } else if (!simplify(shrinker, place)) {
            place.depth++;
        }
    }
}
