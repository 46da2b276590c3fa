// A hardened line: see hardened.h.
#include "model/pen/hardened/hardened.h"
#include "model/props/publisher.h"

#include <assert.h>

enum {
    STAMP = PEN_POINTS + 1,
    AUTHORS = 1024 // A stamp is a server time multiplied by this, plus a player's id.
};

typedef struct HardenedLine {
    LineRenderer renderer;
    bool is_drawn_on; // By the local player.
    UsValue points;   // The newest.
    int64_t stamp;    // Theirs; 0 if the line has never been published.
    Publisher publisher;
} HardenedLine;

static void keep(UsBehaviour *self, UsValue points, int64_t stamp) {
    HardenedLine *line = self->state;
    assert(stamp > line->stamp);
    if (line->stamp == 0) {
        us_call_delayed(self, HARDENED_LINE_TAKE_TURN, PUBLISHER_TURN_PERIOD);
    }
    line->points = points;
    line->stamp = stamp;
}

// Also just before each send, since an older packet may have overwritten the fields.
static void write_fields(UsBehaviour *self) {
    const HardenedLine *line = self->state;
    us_set_field(self, PEN_POINTS, line->points);
    us_set_field(self, STAMP, (UsValue){.type = US_INT64, .integer = line->stamp});
}

static void begin(UsBehaviour *self, const UsCall *call) {
    (void)call;
    HardenedLine *line = self->state;
    line->is_drawn_on = true;
    publisher_claim(&line->publisher, self);
}

static void publish(UsBehaviour *self, const UsCall *call) {
    (void)call;
    HardenedLine *line = self->state;
    const UsClient *client = self->client;
    const UsTime time = us_later(us_now(client), line->stamp / AUTHORS + 1);
    keep(self, line_points(&line->renderer),
         time * AUTHORS + us_player_id(client, us_local_player(client)) % AUTHORS);
    write_fields(self);
    if (lacks(self, WITHOUT_RECLAIM)) {
        us_request_serialization(self);
    } else {
        publisher_send_now(&line->publisher, self);
    }
}

static void finish(UsBehaviour *self, const UsCall *call) {
    HardenedLine *line = self->state;
    line->is_drawn_on = false;
    line_simplify(us_arena(self->client), &line->renderer, PEN_SIMPLIFY_TOLERANCE);
    pen_show_renderer(self);
    publish(self, call);
}

static void merge_packet(UsBehaviour *self) {
    HardenedLine *line = self->state;
    const int64_t stamp = self->fields[STAMP].integer;
    publisher_note_packet(&line->publisher, self,
                          stamp < line->stamp && !lacks(self, WITHOUT_REPAIR));
    if (stamp > line->stamp) {
        keep(self, self->fields[PEN_POINTS], stamp);
        if (!line->is_drawn_on || lacks(self, WITHOUT_STROKE_GUARD)) {
            line_adopt(&line->renderer, line->points);
            pen_show_renderer(self);
        }
    }
}

static void take_turn(UsBehaviour *self, const UsCall *call) {
    HardenedLine *line = self->state;
    if (publisher_take_turn(&line->publisher, self, !lacks(self, WITHOUT_REPEAT))) {
        us_request_serialization(self);
    }
    us_call_delayed(self, call->method, PUBLISHER_TURN_PERIOD);
}

static void note_owner(UsBehaviour *self, UsPlayer player) {
    (void)player;
    if (publisher_note_owner(&((HardenedLine *)self->state)->publisher, self)) {
        us_request_serialization(self);
    }
}

static void note_sent(UsBehaviour *self, bool success, uint64_t byte_count) {
    (void)success;
    (void)byte_count;
    publisher_note_sent(&((HardenedLine *)self->state)->publisher, self);
}

static const UsField fields[] = {[PEN_POINTS] = {"points", {US_VECTOR3, true, .data = ""}},
                                 [STAMP] = {"stamp", {.type = US_INT64}}};

static const UsMethod methods[] = {
    [HARDENED_LINE_ON_START] = {"OnStart", .run = begin},
    [HARDENED_LINE_ON_UPDATE] = {"OnUpdate", .run = publish},
    [HARDENED_LINE_ON_FINISH] = {"OnFinish", .run = finish},
    [HARDENED_LINE_TAKE_TURN] = {"TakeTurn", .run = take_turn},
};

const UsScript pen_hardened_line_script = {
    .name = "HardenedLine",
    .sync = US_SYNC_MANUAL,
    .fields = fields,
    .field_count = US_COUNT(fields),
    .methods = methods,
    .method_count = US_COUNT(methods),
    .state_size = sizeof(HardenedLine),
    .on_player_left = note_owner,
    .on_ownership_request = pen_approve,
    .on_ownership_transferred = note_owner,
    .on_pre_serialization = write_fields,
    .on_post_serialization = note_sent,
    .on_deserialization = merge_packet,
};
