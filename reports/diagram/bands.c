// Each player's lane: a line while present, with bands for suspension, queueing and ownership.
#include "reports/diagram/canvas.h"

typedef struct Band {
    UsSpell spell;
    uint32_t object;
    const char *style;
    int32_t offset; // From the lane, to its left edge.
    int32_t width;
    UsSet symbols;
} Band;

static void draw_stretch(Canvas *canvas, uint32_t seat, const Band *band, int32_t top,
                         int32_t bottom) {
    if (bottom > top) {
        us_markup(&canvas->text,
                  "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
                  band->style, canvas_lane_x(canvas, seat) + band->offset, top, band->width,
                  bottom - top);
        canvas->symbols |= band->symbols;
    }
}

static void draw_band(Canvas *canvas, const Band *band) {
    const Story *story = canvas->story;
    const uint32_t seats = story->request->names->count;
    bool is_on[US_PLAYERS_MAX] = {0};
    int32_t tops[US_PLAYERS_MAX] = {0};
    for (uint32_t i = 0; i < story->trace->turns.count; i++) {
        const UsTurn *turn = &story->trace->turns.items[i];
        const uint32_t seat = story->trace->steps.items[turn->step].lane;
        const bool applies = (turn->spell == band->spell && turn->object == band->object) ||
                             (turn->spell == US_PRESENT && !turn->begins);
        if (applies && turn->step < story->step_count && turn->begins != is_on[seat]) {
            if (is_on[seat]) {
                draw_stretch(canvas, seat, band, tops[seat], story->step_y[turn->step]);
            }
            is_on[seat] = turn->begins;
            tops[seat] = story->step_y[turn->step];
        }
    }
    for (uint32_t seat = 0; seat < seats; seat++) {
        draw_stretch(canvas, seat, band, is_on[seat] ? tops[seat] : story->height, story->height);
    }
}

static bool is_synced(const UsLayout *layout, uint32_t index) {
    const UsObject *object = &layout->objects[index];
    bool found = object->pickup == US_SYNCED_PICKUP;
    for (uint32_t i = 0; i < object->behaviour_count; i++) {
        found |= layout->behaviours[object->first_behaviour + i].script->sync != US_SYNC_NONE;
    }
    return found;
}

static bool changes_hands(const Story *story, uint32_t object) {
    for (uint32_t i = 0; i < story->trace->turns.count; i++) {
        const UsTurn *turn = &story->trace->turns.items[i];
        if (turn->spell == US_OWNING && turn->object == object && !turn->begins &&
            turn->step < story->step_count) {
            return true;
        }
    }
    return false;
}

// The first of the cast, which the failure names, counts as contested whatever happens to it.
static void draw_owners(Canvas *canvas, bool of_contested) {
    const Story *story = canvas->story;
    for (uint32_t i = 0; i < story->cast.count && canvas->banded.count < BANDS_MAX; i++) {
        const uint32_t place = canvas->banded.count;
        const Protagonist *protagonist = &story->cast.items[i];
        if (is_synced(story->trace->layout, protagonist->object) &&
            (i == 0 || changes_hands(story, protagonist->object)) == of_contested) {
            US_PUSH(story->arena, canvas->banded, protagonist);
            draw_band(canvas, &(Band){US_OWNING, protagonist->object,
                                      us_format(story->arena, "owning%u", place),
                                      -4 - 9 * (int32_t)place, 8, US_BIT(SYMBOL_OWNING + place)});
        }
    }
}

void canvas_draw_bands(Canvas *canvas) {
    static const Band standing[] = {
        {US_SUSPENDED, US_NO_OBJECT, "suspended", -26, 52, US_BIT(SYMBOL_SUSPENDED)},
        {US_QUEUEING, US_NO_OBJECT, "queueing", 10, 6, US_BIT(SYMBOL_QUEUEING)},
        {US_PRESENT, US_NO_OBJECT, "life", -1, 2, 0}};
    const Story *story = canvas->story;
    for (uint32_t i = 0; i < US_COUNT(standing); i++) {
        draw_band(canvas, &standing[i]);
    }
    draw_stretch(canvas, US_SERVER_LANE, &standing[US_COUNT(standing) - 1], 0, story->height);
    draw_owners(canvas, true);
    draw_owners(canvas, false);
}
