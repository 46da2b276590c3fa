// The pen and its lines, step for step and flaws included. The pen draws on a line's renderer
// directly, and calls the line only to have it published.
#include "model/pen/behaviour.h"

#include <udonsim/pickup.h>

typedef enum LineMethod {
    LINE_ON_UPDATE,
    LINE_ON_FINISH
} LineMethod;

void pen_show_renderer(UsBehaviour *line) {
    const UsValue points = line_points(line->state);
    us_show(line, PEN_SHOW_RENDERER, "LineRenderer", &points, 1);
}

static void publish(UsBehaviour *self, const UsCall *call) {
    (void)call;
    us_set_field(self, PEN_POINTS, line_points(self->state));
    us_request_serialization(self);
}

static void finish(UsBehaviour *self, const UsCall *call) {
    line_simplify(us_arena(self->client), self->state, PEN_SIMPLIFY_TOLERANCE);
    pen_show_renderer(self);
    if (self->mutant != SILENT_FINISH) {
        publish(self, call);
    }
}

static void show_packet(UsBehaviour *self) {
    const UsValue points = self->fields[PEN_POINTS];
    if (self->mutant != NO_RESIZE) {
        line_adopt(self->state, points);
    } else {
        line_write(us_arena(self->client), self->state, 0, points.data, points.count);
    }
    pen_show_renderer(self);
}

bool pen_approve(UsBehaviour *self, UsPlayer requester, UsPlayer new_owner) {
    (void)requester;
    (void)new_owner;
    return self->mutant != LINE_REFUSES || self->object == PEN_OBJECT;
}

void pen_set_drawing(UsBehaviour *self, bool drawing) {
    PenState *pen = self->state;
    const UsValue shown = us_bool(drawing);
    pen->drawing = drawing;
    us_show(self, PEN_SHOW_DRAWING, "drawing", &shown, 1);
}

static void advance_index(UsBehaviour *self) {
    const int32_t next = (int32_t)self->fields[PEN_NEXT_LINE].integer + 1;
    const int64_t wraps_at = self->settings[PEN_LINES] + (self->mutant == LATE_WRAP);
    us_set_field(self, PEN_NEXT_LINE, us_int(next < wraps_at ? next : 0));
}

void pen_put_down(UsBehaviour *self, UsBehaviour *line) {
    PenState *pen = self->state;
    UsArena *arena = us_arena(self->client);
    pen_set_drawing(self, true);
    pen->line = line;
    pen->anchor = us_pickup_position(self->client, self->object);
    pen->point_count = 0;
    line_resize(arena, line->state, self->mutant == ONE_START_POINT ? 1 : 2);
    line_write(arena, line->state, 0, (UsVector3[]){pen->anchor, pen->anchor}, 2);
    pen_show_renderer(line);
}

static void start_stroke(UsBehaviour *self) {
    UsClient *client = self->client;
    const int64_t index = self->fields[PEN_NEXT_LINE].integer;
    if (index >= self->settings[PEN_LINES]) {
        us_halt(self, "IndexOutOfRangeException: there is no such line in the pool");
        return;
    }
    UsBehaviour *line = us_behaviour(client, PEN_FIRST_LINE + (uint32_t)index);
    if (self->mutant != NO_CLAIM) {
        us_set_owner(client, line->object, us_local_player(client));
    }
    advance_index(self);
    pen_put_down(self, line);
}

bool pen_draw(UsBehaviour *self) {
    PenState *pen = self->state;
    UsArena *arena = us_arena(self->client);
    const UsVector3 tip = us_pickup_position(self->client, self->object);
    if (!pen->drawing ||
        point_distance(tip, pen->anchor) <= pen_min_move_distance(self->settings)) {
        return false;
    }
    if (!line_resize(arena, pen->line->state, pen->point_count + 1)) {
        us_halt_runaway(self, "", "A stroke went past the limit of 65536 points.");
        return false;
    }
    line_write(arena, pen->line->state, pen->point_count++, &tip, 1);
    pen_show_renderer(pen->line);
    if (self->mutant != ANCHOR_STUCK) {
        pen->anchor = tip;
    }
    const int64_t remainder = pen->point_count % self->settings[PEN_POINTS_PER_UPDATE];
    return remainder == (self->mutant == SEND_OFF_BY_ONE ? 1 : 0);
}

static void continue_stroke(UsBehaviour *self) {
    const PenState *pen = self->state;
    if (pen_draw(self)) {
        us_call(pen->line, LINE_ON_UPDATE, NULL, 0);
    }
}

static void finish_stroke(UsBehaviour *self) {
    const PenState *pen = self->state;
    pen_set_drawing(self, false);
    us_call(pen->line, LINE_ON_FINISH, NULL, 0);
}

static const UsField next_line = {"next-line", {.type = US_INT32}};

const UsScript pen_script = {
    .name = "SimplePen",
    .sync = US_SYNC_CONTINUOUS,
    .fields = &next_line,
    .field_count = 1,
    .state_size = sizeof(PenState),
    .hash_state = pen_hash_state,
    .update = continue_stroke,
    .on_ownership_request = pen_approve,
    .on_pickup_use_down = start_stroke,
    .on_pickup_use_up = finish_stroke,
};

// As the prefab has it.
static const UsVector3 first_points[10];
static const UsField points = {
    "points", {US_VECTOR3, true, .count = US_COUNT(first_points), .data = first_points}};

static const UsMethod line_methods[] = {
    [LINE_ON_UPDATE] = {"OnUpdate", .run = publish},
    [LINE_ON_FINISH] = {"OnFinish", .run = finish},
};

const UsScript pen_line_script = {
    .name = "PenLine",
    .sync = US_SYNC_MANUAL,
    .fields = &points,
    .field_count = 1,
    .methods = line_methods,
    .method_count = US_COUNT(line_methods),
    .state_size = sizeof(LineRenderer),
    .hash_state = pen_hash_line,
    .on_ownership_request = pen_approve,
    .on_deserialization = show_packet,
};
