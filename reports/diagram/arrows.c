// Messages, as arrows from the step that sent them to the step that they began.
#include "reports/diagram/canvas.h"

#include <stdlib.h>

enum {
    ARROWS_MAX = 600,
    LABEL_COLUMNS = 15,
    LABEL_COLUMN_WIDTH = 6
};

typedef struct Look {
    Symbol symbol;
    const char *label; // Null where the arrow before it has said enough.
} Look;

static const Look looks[US_DOWN_DATA + 1] = {[US_UP_JOIN] = {SYMBOL_NEWS, "joining"},
                                             [US_UP_LEAVE] = {SYMBOL_NEWS, "leaving"},
                                             [US_UP_CRASH] = {SYMBOL_NEWS, "silence"},
                                             [US_UP_SUSPEND] = {SYMBOL_NEWS, "suspended"},
                                             [US_UP_WAKE] = {SYMBOL_NEWS, "awake"},
                                             [US_UP_EVENT] = {SYMBOL_EVENT, "event"},
                                             [US_UP_PACKET] = {SYMBOL_PACKET, "packet"},
                                             [US_UP_REQUEST] = {SYMBOL_OWNERSHIP, "SetOwner"},
                                             [US_UP_ANSWER] = {SYMBOL_OWNERSHIP, "answer"},
                                             [US_UP_RESTORED] = {SYMBOL_NEWS, NULL},
                                             [US_UP_DATA] = {SYMBOL_NEWS, "PlayerData"},
                                             [US_DOWN_WELCOME] = {SYMBOL_NEWS, "welcome"},
                                             [US_DOWN_JOINED] = {SYMBOL_NEWS, NULL},
                                             [US_DOWN_LEFT] = {SYMBOL_NEWS, NULL},
                                             [US_DOWN_SUSPEND_CHANGED] = {SYMBOL_NEWS, NULL},
                                             [US_DOWN_EVENT] = {SYMBOL_EVENT, NULL},
                                             [US_DOWN_PACKET] = {SYMBOL_PACKET, NULL},
                                             [US_DOWN_ASK] = {SYMBOL_OWNERSHIP, "ask"},
                                             [US_DOWN_VERDICT] = {SYMBOL_OWNERSHIP, "verdict"},
                                             [US_DOWN_RESTORED] = {SYMBOL_NEWS, NULL},
                                             [US_DOWN_DATA] = {SYMBOL_NEWS, NULL}};

static const char *style_of(Symbol symbol) {
    static const char *const styles[] = {[SYMBOL_PACKET] = "packet",
                                         [SYMBOL_EVENT] = "event",
                                         [SYMBOL_OWNERSHIP] = "ownership",
                                         [SYMBOL_NEWS] = "news"};
    return styles[symbol];
}

// The line runs from the box's left and top to its right and bottom, and stops short of the mark
// there. Its length is estimated in integers, to be the same on every machine.
void canvas_draw_arrow(Canvas *canvas, Symbol symbol, Box line, bool is_lost) {
    const int32_t dx = line.right - line.left;
    const int32_t dy = line.bottom - line.top;
    const int32_t length =
        abs(dx) > abs(dy) ? abs(dx) + abs(dy) * 3 / 8 : abs(dy) + abs(dx) * 3 / 8;
    const int32_t short_by = is_lost ? 20 : 6;
    const int32_t x = line.right - dx * short_by / length;
    const int32_t y = line.bottom - dy * short_by / length;
    us_markup(&canvas->text, "<g class=\"arrow %s\"><path d=\"M%d %dL%d %d\"/>", style_of(symbol),
              line.left, line.top, x, y);
    if (is_lost) {
        us_markup(&canvas->text, "<path class=\"lost\" d=\"M%d %dl10 10m0-10l-10 10\"/></g>\n",
                  x - 5, y - 5);
    } else {
        us_markup(&canvas->text, "<polygon points=\"%d,%d %d,%d %d,%d\"/></g>\n", x, y,
                  x - (dx * 9 + dy * 4) / length, y - (dy * 9 - dx * 4) / length,
                  x - (dx * 9 - dy * 4) / length, y - (dy * 9 + dx * 4) / length);
    }
    canvas->symbols |= US_BIT(symbol);
}

static bool is_free(const Canvas *canvas, Box box) {
    for (uint32_t i = 0; i < canvas->taken.count; i++) {
        const Box other = canvas->taken.items[i];
        if (box.left < other.right && other.left < box.right && box.top < other.bottom &&
            other.top < box.bottom) {
            return false;
        }
    }
    return true;
}

// On the arrow, between its first two lanes. With no free place it is left out: the words at the
// side say the same.
static void draw_label(Canvas *canvas, const UsMessage *message, Box line) {
    static const int32_t distances[] = {LANE_PITCH / 2, LANE_PITCH * 3 / 8, LANE_PITCH * 5 / 8};
    const Story *story = canvas->story;
    const char *label = looks[message->kind].label;
    if (message->kind == US_UP_EVENT) {
        const UsScript *script = story->trace->layout->behaviours[message->target].script;
        label = us_clipped(story->arena, script->methods[message->detail].name, LABEL_COLUMNS);
    }
    // A flat arrow would vanish under its label.
    const int32_t lift = 3 * (line.bottom - line.top) < abs(line.right - line.left) ? 10 : 0;
    for (uint32_t i = 0; label != NULL && i < US_COUNT(distances); i++) {
        const int32_t half = (int32_t)us_columns(label) * LABEL_COLUMN_WIDTH / 2 + 2;
        const int32_t x = line.left + (line.right > line.left ? distances[i] : -distances[i]);
        const int32_t y = -lift + line.top +
                          (line.bottom - line.top) * distances[i] / abs(line.right - line.left);
        const Box box = {x - half, y - 7, x + half, y + 7};
        if (is_free(canvas, box)) {
            US_PUSH(story->arena, canvas->taken, box);
            us_markup(&canvas->text, "<text class=\"label %s\" x=\"%d\" y=\"%d\">%s</text>\n",
                      style_of(looks[message->kind].symbol), x, y + 3, label);
            return;
        }
    }
}

static bool is_drawn(const Story *story, const UsFlight *flight) {
    if (flight->from_step >= story->step_count || us_is_small_talk(&flight->message) ||
        !story_concerns(story, us_object_of_message(story->trace->layout, &flight->message))) {
        return false;
    }
    // One that is still on its way when the story ends plays no part in it.
    return flight->to_step < story->step_count &&
           (story->is_shown[flight->from_step] || story->is_shown[flight->to_step]);
}

static Box line_of(const Canvas *canvas, const UsFlight *flight) {
    const Story *story = canvas->story;
    return (Box){canvas_lane_x(canvas, story->trace->steps.items[flight->from_step].lane),
                 story->step_y[flight->from_step], canvas_lane_x(canvas, flight->to_lane),
                 story->step_y[flight->to_step]};
}

void canvas_draw_arrows(Canvas *canvas) {
    const Story *story = canvas->story;
    US_LIST(const UsFlight *) drawn = {0};
    for (uint32_t i = 0; i < story->trace->flights.count && drawn.count < ARROWS_MAX; i++) {
        const UsFlight *flight = &story->trace->flights.items[i];
        if (is_drawn(story, flight)) {
            US_PUSH(story->arena, drawn, flight);
            canvas_draw_arrow(canvas, looks[flight->message.kind].symbol, line_of(canvas, flight),
                              flight->fate == US_LOST);
        }
    }
    for (uint32_t i = 0; i < drawn.count; i++) {
        draw_label(canvas, &drawn.items[i]->message, line_of(canvas, drawn.items[i]));
    }
}
