// A fuzzer's bytes as a draft: a seed for the header, and then four bytes for each line. So a small
// change to the bytes is mostly a small change to the scenario.
#include "fuzz/draw.h"
#include "fuzz/generate.h"

enum {
    HEADER_SIZE = US_SEED_SIZE,
    LINE_SIZE = 4
};

// One byte each: the action, its arguments, who acts, and the gap before it.
static bool decode_line(UsDrawer *drawer, const uint8_t *bytes, UsLine *line) {
    const UsOdds *odds = &drawer->actions;
    UsRandom *random = drawer->draw.random;
    const uint32_t action = us_pick_at(odds, bytes[0] * odds->sum / 256);
    random->state = us_mix(bytes[1]);
    if (!us_draw_act(drawer, action, &line->act)) {
        return false;
    }
    us_roll_actor(drawer, &(UsDice){us_mix(bytes[2])}, line);
    random->state = us_mix(bytes[3]);
    line->time += us_draw_gap(drawer, bytes[3] % US_GAP_SCALE_COUNT);
    return true;
}

UsScenario us_decode(UsArena *arena, const UsSpace *space, const uint8_t *bytes, size_t size) {
    UsRandom random = {0};
    for (size_t i = 0; i < HEADER_SIZE && i < size; i++) {
        random.state = random.state << 8 | bytes[i];
    }
    if (size == US_SEED_SIZE) {
        return us_generate(arena, space, random.state);
    }
    UsScenario draft;
    UsDrawer drawer = us_new_drawer(arena, space, &draft, &random);
    us_draw_header(&drawer);
    us_weigh_actions(&drawer, false);
    UsTime time = 0;
    for (size_t at = HEADER_SIZE; at + LINE_SIZE <= size && draft.lines.count < US_FUZZED_LINES_MAX;
         at += LINE_SIZE) {
        UsLine line = {.time = time};
        if (decode_line(&drawer, bytes + at, &line)) {
            US_PUSH(arena, draft.lines, line);
            time = line.time;
        }
    }
    return draft;
}
