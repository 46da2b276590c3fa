// The hardened pen: see hardened.h. Its count of presses goes out as an event, which needs no owner
// and no wait for a send. The synced copy serves a joiner when nobody is awake to tell it.
#include "model/pen/hardened/hardened.h"

enum {
    PRESSES = PEN_NEXT_LINE + 1
};

enum {
    HEAR_PRESSES,
    PRESS_RATE = 100
};

typedef struct HardenedPen {
    PenState base; // First, for the drawing and the observables.
    int32_t presses;
} HardenedPen;

static void raise_count(UsBehaviour *self, int64_t presses) {
    HardenedPen *pen = self->state;
    pen->presses = (int32_t)us_later(pen->presses, presses);
    us_set_field(self, PRESSES, us_int(pen->presses));
    us_set_field(self, PEN_NEXT_LINE, us_int((int32_t)(pen->presses % self->settings[PEN_LINES])));
}

static void tell_count(UsBehaviour *self) {
    const UsValue presses = us_int(((const HardenedPen *)self->state)->presses);
    if (presses.integer > 0 && !lacks(self, WITHOUT_PRESS_EVENTS)) {
        us_send_event(self, US_TO_OTHERS, HEAR_PRESSES, &presses, 1);
    }
}

static void hear_count(UsBehaviour *self, const UsCall *call) {
    raise_count(self, call->args[0].integer);
}

// Events come first, so a packet is news only to a joiner, and perhaps to other joiners too.
static void merge_packet(UsBehaviour *self) {
    const bool is_news =
        self->fields[PRESSES].integer > ((const HardenedPen *)self->state)->presses;
    raise_count(self, self->fields[PRESSES].integer);
    if (is_news) {
        tell_count(self);
    }
}

static void greet(UsBehaviour *self, UsPlayer player) {
    if (!us_player_is_suspended(self->client, player)) {
        tell_count(self);
    }
}

static void start_stroke(UsBehaviour *self) {
    HardenedPen *pen = self->state;
    UsBehaviour *line =
        us_behaviour(self->client, PEN_FIRST_LINE + (uint32_t)self->fields[PEN_NEXT_LINE].integer);
    us_call(line, HARDENED_LINE_ON_START, NULL, 0);
    raise_count(self, pen->presses + 1);
    tell_count(self);
    pen_put_down(self, line);
}

static void continue_stroke(UsBehaviour *self) {
    if (pen_draw(self)) {
        us_call(((const PenState *)self->state)->line, HARDENED_LINE_ON_UPDATE, NULL, 0);
    }
}

static void finish_stroke(UsBehaviour *self) {
    pen_set_drawing(self, false);
    us_call(((const PenState *)self->state)->line, HARDENED_LINE_ON_FINISH, NULL, 0);
}

static void on_drop(UsBehaviour *self) {
    if (((const PenState *)self->state)->drawing && !lacks(self, WITHOUT_END_ON_DROP)) {
        finish_stroke(self);
    }
}

static const UsField fields[] = {[PEN_NEXT_LINE] = {"next-line", {.type = US_INT32}},
                                 [PRESSES] = {"presses", {.type = US_INT32}}};

static const UsMethod methods[] = {
    [HEAR_PRESSES] = {"HearPresses", hear_count, .rate = PRESS_RATE}};

const UsScript pen_hardened_script = {
    .name = "HardenedPen",
    .sync = US_SYNC_CONTINUOUS,
    .fields = fields,
    .field_count = US_COUNT(fields),
    .methods = methods,
    .method_count = US_COUNT(methods),
    .state_size = sizeof(HardenedPen),
    .update = continue_stroke,
    .on_player_joined = greet,
    .on_player_suspend_changed = greet,
    .on_ownership_request = pen_approve,
    .on_deserialization = merge_packet,
    .on_drop = on_drop,
    .on_pickup_use_down = start_stroke,
    .on_pickup_use_up = finish_stroke,
};
