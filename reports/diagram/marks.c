// What stands on a lane at each row, and the key that explains every symbol used.
#include "reports/diagram/canvas.h"

enum {
    ACTION_COLUMN_WIDTH = 7,
    KEY_COLUMN_WIDTH = 6,
    KEY_SAMPLE_WIDTH = 32,
    KEY_LINE_HEIGHT = 20,
    KEY_NAME_COLUMNS = 40
};

static Box action_box(const char *action, int32_t x, int32_t y) {
    const int32_t half = (int32_t)us_columns(action) * ACTION_COLUMN_WIDTH / 2 + 8;
    return (Box){x - half, y - 10, x + half, y + 10};
}

static void draw_action(Canvas *canvas, const char *action, int32_t x, int32_t y) {
    const Box box = action_box(action, x, y);
    us_markup(&canvas->text,
              "<g class=\"action\"><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"20\" rx=\"10\"/>"
              "<text x=\"%d\" y=\"%d\">%s</text></g>\n",
              box.left, box.top, box.right - box.left, x, y + 4, action);
    canvas->symbols |= US_BIT(SYMBOL_ACTION);
}

static void draw_mark(Canvas *canvas, UsWeight weight, int32_t x, int32_t y) {
    UsText *text = &canvas->text;
    if (weight == US_FAILURE) {
        us_markup(text,
                  "<g class=\"blast\"><circle cx=\"%d\" cy=\"%d\" r=\"9\"/>"
                  "<path d=\"M%d %dl8 8m0-8l-8 8\"/></g>\n",
                  x, y, x - 4, y - 4);
    } else if (weight == US_SETBACK) {
        us_markup(text, "<path class=\"mark setback\" d=\"M%d %dl8 14h-16z\"/>\n", x, y - 8);
        canvas->symbols |= US_BIT(SYMBOL_SETBACK);
    } else if (weight == US_HOOK) {
        us_markup(text, "<path class=\"mark hook\" d=\"M%d %dl8 8-8 8-8-8z\"/>\n", x, y - 8);
        canvas->symbols |= US_BIT(SYMBOL_HOOK);
    } else {
        us_markup(text, "<circle class=\"mark\" cx=\"%d\" cy=\"%d\" r=\"%d\"/>\n", x, y,
                  weight == US_NOTABLE ? 4 : 3);
    }
}

static int32_t row_x(const Canvas *canvas, const Row *row) {
    return canvas_lane_x(canvas, canvas->story->trace->steps.items[row->step].lane);
}

void canvas_reserve_marks(Canvas *canvas) {
    const Story *story = canvas->story;
    for (uint32_t i = 0; i < story->rows.count; i++) {
        const Row *row = &story->rows.items[i];
        if (row->kind != ROW_FOLD) {
            US_PUSH(story->arena, canvas->taken,
                    action_box(row->action != NULL ? row->action : "", row_x(canvas, row),
                               story->step_y[row->step]));
        }
    }
}

static void draw_row_marks(Canvas *canvas, const Row *row) {
    const int32_t x = row_x(canvas, row);
    const int32_t y = canvas->story->step_y[row->step];
    const bool is_on_client = canvas->story->trace->steps.items[row->step].lane != US_SERVER_LANE;
    if (row->kind == ROW_FAILURE && is_on_client) {
        draw_mark(canvas, US_FAILURE, x, row->top + row->height / 2);
    } else if (row->action != NULL) {
        draw_action(canvas, row->action, x, y);
        if (row->weight >= US_HOOK) {
            draw_mark(canvas, row->weight, x, y + LINE_HEIGHT + 3);
        }
    } else if (row->failure == NULL && row->kind != ROW_FOLD) {
        draw_mark(canvas, row->kind == ROW_RELAY ? US_DETAIL : row->weight, x, y);
    }
}

void canvas_draw_marks(Canvas *canvas) {
    for (uint32_t i = 0; i < canvas->story->rows.count; i++) {
        draw_row_marks(canvas, &canvas->story->rows.items[i]);
    }
}

static void draw_sample(Canvas *canvas, Symbol symbol, int32_t x, int32_t y) {
    if (symbol == SYMBOL_ACTION) {
        draw_action(canvas, "…", x + 14, y);
    } else if (symbol <= SYMBOL_NEWS) {
        canvas_draw_arrow(canvas, symbol, (Box){x, y, x + 32, y}, false);
    } else if (symbol <= SYMBOL_SETBACK) {
        draw_mark(canvas, symbol == SYMBOL_HOOK ? US_HOOK : US_SETBACK, x + 18, y);
    } else {
        us_markup(&canvas->text,
                  "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"10\" height=\"16\"/>",
                  symbol == SYMBOL_SUSPENDED ? "suspended"
                  : symbol == SYMBOL_QUEUEING
                      ? "queueing"
                      : us_format(canvas->text.arena, "owning%d", (int)symbol - SYMBOL_OWNING),
                  x + 16, y - 8);
    }
}

static const char *meaning_of(const Canvas *canvas, Symbol symbol) {
    static const char *const meanings[SYMBOL_OWNING] = {"what a player does",
                                                        "synced variables",
                                                        "network event",
                                                        "ownership message",
                                                        "other news",
                                                        "a hook runs",
                                                        "a loss, delay or warning",
                                                        "suspended (headset off)",
                                                        "events wait for the rate limit"};
    UsArena *arena = canvas->text.arena;
    return symbol < SYMBOL_OWNING
               ? meanings[symbol]
               : us_format(arena, "believes it owns %s",
                           us_clipped(arena,
                                      canvas->banded.items[symbol - SYMBOL_OWNING]->short_name,
                                      KEY_NAME_COLUMNS));
}

int32_t canvas_draw_key(Canvas *canvas, int32_t top) {
    int32_t x = MARGIN;
    int32_t y = top + KEY_LINE_HEIGHT / 2;
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        if ((canvas->symbols & US_BIT(symbol)) == 0) {
            continue;
        }
        const char *meaning = meaning_of(canvas, symbol);
        const int32_t width =
            KEY_SAMPLE_WIDTH + (int32_t)us_columns(meaning) * KEY_COLUMN_WIDTH + 14;
        if (x + width > canvas->width) {
            x = MARGIN;
            y += KEY_LINE_HEIGHT;
        }
        draw_sample(canvas, symbol, x, y);
        us_markup(&canvas->text, "<text class=\"key\" x=\"%d\" y=\"%d\">%s</text>\n",
                  x + KEY_SAMPLE_WIDTH, y + 4, meaning);
        x += width;
    }
    return y + KEY_LINE_HEIGHT / 2 - top;
}

void canvas_list_key(Canvas *canvas) {
    us_markup(&canvas->text, "<div class=\"legend\">");
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        if ((canvas->symbols & US_BIT(symbol)) != 0) {
            us_markup(&canvas->text, "<span><svg class=\"diagram\" width=\"%d\" height=\"%d\">",
                      KEY_SAMPLE_WIDTH, KEY_LINE_HEIGHT);
            draw_sample(canvas, symbol, 0, KEY_LINE_HEIGHT / 2);
            us_markup(&canvas->text, "</svg>%s</span>\n", meaning_of(canvas, symbol));
        }
    }
    us_markup(&canvas->text, "</div>\n");
}
