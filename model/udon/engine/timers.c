// The list is in order of firing from its end, so that the next to fire is the cheapest to take.
#include "model/udon/engine/timers.h"

#include <assert.h>

void timers_add(Engine *engine, UsTime delay, Timer timer) {
    timer.due = us_now(engine->client) + us_later(delay, us_frame_period(engine->client));
    US_PUSH(engine->arena, engine->timers, timer);
    Timer *timers = engine->timers.items;
    uint32_t at = engine->timers.count - 1;
    for (; at > 0 && timers[at - 1].due <= timer.due; at--) {
        timers[at] = timers[at - 1];
    }
    timers[at] = timer;
    us_call_delayed(engine->loop.placed, TIMERS_METHOD, delay);
}

void timers_fire_earliest(UsBehaviour *self, const UsCall *call) {
    (void)call;
    Engine *engine = engine_of(self->client);
    assert(engine->timers.count > 0);
    const Timer timer = engine->timers.items[--engine->timers.count];
    timer.fire(engine, &timer);
}
