#include "model/udon/components/targets.h"

static const Target *pick(const TargetList *targets, UsRandom *random) {
    return targets->count > 0 ? targets->items[us_random_below(random, targets->count)] : NULL;
}

// The focus chooses a lead, and so its group. Most draws are among three of that group's targets,
// some are anywhere in it, and a few are anywhere at all, such as the button that opens its menu.
// A lead that starts hidden is chosen more often, and shares its draws with what might show it.
// For an action that the group lacks, the focus chooses one target from elsewhere.
static const Target *choose(const Targets *targets, const UsDraw *draw, ActionId action) {
    UsRandom focus = {draw->focus};
    const bool wanders = targets->leads.count == 0 || us_random_one_in(&focus, 8);
    const bool digs = targets->hidden_leads.count > 0 && us_random_one_in(&focus, 3);
    const TargetList *leads = digs ? &targets->hidden_leads : &targets->leads;
    const Target *lead = pick(wanders ? &targets->everything : leads, &focus);
    const uint32_t roll = us_random_below(draw->random, 16);
    if (lead == NULL || roll == 0) {
        return pick(&targets->by_action[action], draw->random);
    }
    const TargetList *near = &targets->groups[lead->group].by_action[action];
    const TargetList *openers = &targets->groups[lead->opener].by_action[action];
    if (lead->opener != lead->group && openers->count > 0 && us_random_one_in(draw->random, 2)) {
        return pick(openers, &focus);
    }
    if (near->count == 0) {
        return pick(&targets->by_action[action], &focus);
    }
    if (roll < 5) {
        return pick(near, draw->random);
    }
    focus.state += roll % 3;
    return lead->action == action && roll >= 10 ? lead : pick(near, &focus);
}

const Target *targets_draw(const UsDraw *draw, ActionId action, UsArg *args) {
    const World *world = draw->model->data;
    const Target *target = choose(world->targets, draw, action);
    if (target != NULL) {
        const LinkedObject *object = &world->objects.items[target->object];
        args[0] = (UsArg){.given = true, .number = object->place, .text = object->path};
    }
    return target;
}
