// Puts a diagram together: the story, then from the top its title, key, lanes, rows and sketches.
#include "reports/assets.h"
#include "reports/diagram/canvas.h"

enum {
    WHO_WIDTH = 52,
    WHO_COLUMNS = 6,
    WORDS_WIDTH = 420,
    LANE_NAME_COLUMNS = 12,
    HEAD_HEIGHT = 26,
    TITLE_COLUMN_WIDTH = 9,
    SUBTITLE_COLUMN_WIDTH = 7
};

static bool is_climax(const Story *story, const UsTraceLine *line) {
    const UsDiagramRequest *request = story->request;
    const UsViolation *violation = line->violation;
    return request->property == NULL
               ? line->weight == US_FAILURE
               : violation != NULL && us_same(violation->subject, request->subject) &&
                     us_same(us_property(story->trace->model, violation->property)->name,
                             request->property);
}

static void find_climax(Story *story) {
    for (uint32_t i = 0; i < story->trace->steps.count && story->climax == NULL; i++) {
        const UsStep *step = &story->trace->steps.items[i];
        story->climax_step = i;
        for (uint32_t j = 0; j < step->lines.count && story->climax == NULL; j++) {
            story->climax = is_climax(story, &step->lines.items[j]) ? &step->lines.items[j] : NULL;
        }
    }
}

static const char *gather_failure_words(const Story *story) {
    UsText words = {.arena = story->arena};
    for (uint32_t i = 0; i < story->step_count; i++) {
        const UsStep *step = &story->trace->steps.items[i];
        for (uint32_t j = 0; j < step->lines.count; j++) {
            if (is_climax(story, &step->lines.items[j])) {
                us_text_format(&words, "%s\n", step->lines.items[j].text);
            }
        }
    }
    return us_text_string(&words);
}

// Rows that page.js can stop at are numbered by their order.
static void draw_row_ground(Canvas *canvas, const Row *row) {
    if (row->kind == ROW_FOLD) {
        us_markup(&canvas->text, "<path class=\"fold\" d=\"M%d %dH%d\"/>\n", MARGIN,
                  row->top + row->height / 2, canvas->words_x + WHO_WIDTH - 8);
    } else if (row->kind != ROW_RELAY) {
        us_markup(&canvas->text,
                  "<rect class=\"stop%s\" x=\"4\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\"/>\n",
                  row->kind == ROW_FAILURE ? " failure" : "", row->top, canvas->width - 8,
                  row->height);
    }
}

static void draw_row_words(Canvas *canvas, const Row *row) {
    const Story *story = canvas->story;
    const uint32_t lane = story->trace->steps.items[row->step].lane;
    const int32_t y = row->top + LINE_HEIGHT;
    if (row->kind == ROW_STEP && row->failure == NULL) {
        us_markup(&canvas->text,
                  "<path class=\"guide\" d=\"M%d %dH%d\"/>"
                  "<text class=\"time\" x=\"%d\" y=\"%d\">%s</text>"
                  "<text class=\"who\" x=\"%d\" y=\"%d\">%s</text>\n",
                  canvas_lane_x(canvas, lane), y - 4, canvas->words_x - 6, TIME_RIGHT, y,
                  story_time(story, row->step), canvas->words_x, y,
                  us_clipped(story->arena, story_lane_name(story, lane), WHO_COLUMNS));
    }
    for (uint32_t i = 0; row->kind != ROW_RELAY && i < row->captions.count; i++) {
        us_markup(&canvas->text, "<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>\n",
                  row->captions.items[i].style, canvas->words_x + WHO_WIDTH,
                  y + (int32_t)i * LINE_HEIGHT, row->captions.items[i].text);
    }
}

static void draw_lane_head(Canvas *canvas, uint32_t lane) {
    const int32_t x = canvas_lane_x(canvas, lane);
    const char *name = story_lane_name(canvas->story, lane);
    UsArena *arena = canvas->text.arena;
    name = us_columns(name) <= 2 ? us_format(arena, "Player %s", name) : name;
    us_markup(&canvas->text,
              "<g class=\"head%s\"><rect x=\"%d\" y=\"%d\" width=\"96\" height=\"%d\" rx=\"5\"/>"
              "<text x=\"%d\" y=\"-9\">%s</text></g>\n",
              lane == US_SERVER_LANE ? " server" : "", x - 48, -HEAD_HEIGHT, HEAD_HEIGHT, x,
              us_clipped(arena, name, LANE_NAME_COLUMNS));
}

// Under each lane, the lines that its player sees when the story ends. Returns their height.
static int32_t draw_sketches(Canvas *canvas) {
    const Story *story = canvas->story;
    if (!story->projection.has_lines) {
        return 0;
    }
    StateTable table = story_new_table(story);
    story_advance_table(story, &table, story->step_count - 1);
    for (uint32_t seat = 0; seat < story->request->names->count; seat++) {
        if (!table.is_present[seat]) {
            continue;
        }
        us_markup(&canvas->text,
                  "<g class=\"sketch\" transform=\"translate(%d %d)\">"
                  "<rect width=\"%d\" height=\"%d\" rx=\"5\"/>",
                  canvas_lane_x(canvas, seat) - SKETCH_SIZE / 2, story->height, SKETCH_SIZE,
                  SKETCH_SIZE);
        for (uint32_t i = 0; i < table.columns.count; i++) {
            const char *points = story_sketch(story, table.values[seat * table.columns.count + i]);
            if (table.columns.items[i].is_drawn && points[0] != '\0') {
                us_markup(&canvas->text, "<polyline points=\"%s\"/>", points);
            }
        }
        us_markup(&canvas->text, "</g>\n");
    }
    us_markup(&canvas->text,
              "<text class=\"faint\" x=\"%d\" y=\"%d\">← the lines that each player sees at the "
              "end</text>\n",
              canvas->words_x, story->height + SKETCH_SIZE / 2);
    return SKETCH_SIZE;
}

// They stand above y = 0.
static const char *draw_heads(Canvas canvas) {
    canvas.text = (UsText){.arena = canvas.text.arena};
    for (uint32_t seat = 0; seat < canvas.story->request->names->count; seat++) {
        draw_lane_head(&canvas, seat);
    }
    draw_lane_head(&canvas, US_SERVER_LANE);
    us_markup(&canvas.text, "<text class=\"time\" x=\"%d\" y=\"-9\">time ↓</text>\n", TIME_RIGHT);
    return canvas.text.chars;
}

// Returns its height, below the lanes' heads.
static int32_t draw_body(Canvas *canvas) {
    const Story *story = canvas->story;
    for (uint32_t i = 0; i < story->rows.count; i++) {
        draw_row_ground(canvas, &story->rows.items[i]);
    }
    for (uint32_t i = 0; i < story->rows.count; i++) {
        draw_row_words(canvas, &story->rows.items[i]);
    }
    canvas_draw_bands(canvas);
    canvas_reserve_marks(canvas);
    canvas_draw_arrows(canvas);
    canvas_draw_marks(canvas);
    return story->height + draw_sketches(canvas);
}

static int32_t draw_heading(Canvas *canvas, const char *style, const char *text,
                            int32_t column_width, int32_t top) {
    const uint32_t columns = (uint32_t)((canvas->width - 2 * MARGIN) / column_width);
    const UsStrings lines = story_wrap(canvas->text.arena, text, columns, 3);
    for (uint32_t i = 0; text[0] != '\0' && i < lines.count; i++) {
        top += 2 * column_width + 3;
        us_markup(&canvas->text, "<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>\n", style, MARGIN,
                  top - 5, lines.items[i]);
    }
    return top;
}

static const char *as_file(UsArena *arena, Canvas canvas, int32_t body_height) {
    const UsDiagramRequest *request = canvas.story->request;
    const char *body = us_text_string(&canvas.text);
    int32_t top = MARGIN;
    canvas.text = (UsText){.arena = canvas.text.arena};
    top = draw_heading(&canvas, "title", request->title, TITLE_COLUMN_WIDTH, top);
    top = draw_heading(&canvas, "subtitle", request->subtitle, SUBTITLE_COLUMN_WIDTH, top) + 8;
    top += canvas_draw_key(&canvas, top) + MARGIN + HEAD_HEIGHT;
    const int32_t height = top + body_height + MARGIN;
    UsText svg = {.arena = canvas.text.arena};
    us_markup(&svg,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" viewBox=\"0 0 %d %d\" "
              "width=\"%d\" height=\"%d\" role=\"img\" aria-label=\"Sequence diagram: %s\">\n",
              canvas.width, height, canvas.width, height, request->title);
    return us_format(arena,
                     "%s<style>\n%s</style>\n"
                     "<rect class=\"ground\" width=\"100%%\" height=\"100%%\" rx=\"8\"/>\n"
                     "%s<g transform=\"translate(0 %d)\">\n%s%s</g>\n</svg>\n",
                     svg.chars, us_diagram_css, us_text_string(&canvas.text), top, body,
                     draw_heads(canvas));
}

// The heads are a picture of their own, which a page keeps in view while the rows scroll.
static const char *as_html(UsArena *arena, Canvas canvas, int32_t body_height) {
    const char *body = us_text_string(&canvas.text);
    const int32_t heads_height = HEAD_HEIGHT + 6;
    const int32_t height = body_height + MARGIN;
    UsText *html = &canvas.text;
    *html = (UsText){.arena = canvas.text.arena};
    canvas_list_key(&canvas);
    us_text_format(html,
                   "<div class=\"sheet\" style=\"--width:%d;--lanes:%d\">"
                   "<svg class=\"diagram heads\" viewBox=\"0 0 %d %d\" "
                   "width=\"%d\" height=\"%d\"><rect class=\"ground\" width=\"100%%\" "
                   "height=\"100%%\"/><g transform=\"translate(0 %d)\">\n%s</g></svg>\n",
                   canvas.width, canvas.words_x, canvas.width, heads_height, canvas.width,
                   heads_height, heads_height - 1, draw_heads(canvas));
    us_markup(html,
              "<svg class=\"diagram rows\" viewBox=\"0 0 %d %d\" width=\"%d\" height=\"%d\" "
              "role=\"img\" aria-label=\"Sequence diagram: %s\">\n",
              canvas.width, height, canvas.width, height, canvas.story->request->title);
    return us_format(arena, "%s%s</svg></div>\n", html->chars, body);
}

bool us_draw_diagram(UsArena *arena, const UsDiagramRequest *request, UsDiagram *diagram) {
    const UsTrace *trace = request->trace;
    Story story = {.arena = trace->arena, .request = request, .trace = trace};
    find_climax(&story);
    if (request->property != NULL && story.climax == NULL) {
        return false;
    }
    story.step_count = request->property != NULL ? story.climax_step + 1 : trace->steps.count;
    story.failure_words = gather_failure_words(&story);
    if (story.step_count > 0) {
        story_choose_cast(&story);
        story_choose_steps(&story);
    }
    story_lay_out_rows(&story);
    story.projection = story_fit_lines(&story);
    Canvas canvas = {.story = &story, .text.arena = story.arena};
    canvas.words_x = FIRST_LANE_X + (int32_t)request->names->count * LANE_PITCH + 76;
    canvas.width = canvas.words_x + WHO_WIDTH + WORDS_WIDTH;
    const int32_t body_height = draw_body(&canvas);
    *diagram = (UsDiagram){.html = as_html(arena, canvas, body_height),
                           .file = as_file(arena, canvas, body_height),
                           .steps = us_copy_string(arena, story_steps_json(&story))};
    return true;
}
