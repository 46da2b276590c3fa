#include "sim/scenario/pace.h"

#include <assert.h>

// What a player last did, and so how soon they can do more.
typedef struct Latest {
    uint32_t lines_through; // One more than that line's index; 0 for being there from the start.
    bool is_action;         // Else they entered.
} Latest;

// Crashes, sleep and lag befall a player at any moment. Leaving takes a click, though a player who
// has done nothing may be gone at once. But those who are there from the start stand for players
// who came earlier, so they do not vanish before their Start has reached the others.
static bool takes_time(const UsLine *line, Latest latest) {
    const uint32_t action = line->act.action;
    const bool vanishes = action == US_LEAVE || action == US_CRASH || action == US_SUSPEND;
    return action >= US_PLATFORM_ACTION_COUNT || (action == US_LEAVE && latest.is_action) ||
           (vanishes && latest.lines_through == 0);
}

static UsTime time_of(const UsLines *lines, Latest latest) {
    return latest.lines_through > 0 ? lines->items[latest.lines_through - 1].time : 0;
}

// How long after their latest line the player can perform that one.
static UsTime least_wait(const UsOutcome *outcome, uint32_t line, Latest latest, Pace pace) {
    const UsTime joining = outcome->entered_at[line] - time_of(&outcome->scenario.lines, latest);
    return latest.is_action ? pace.between_actions : us_later(joining, 0) + pace.after_entering;
}

static void delay_from(UsLines *lines, uint32_t first, UsTime delay) {
    for (uint32_t i = first; i < lines->count; i++) {
        lines->items[i].time += delay;
    }
}

UsLines us_lines_at_pace(UsArena *arena, const UsOutcome *outcome, Pace pace, PauseAt pause_at) {
    const UsScenario *scenario = &outcome->scenario;
    UsLines lines = scenario->lines;
    Latest *latest = US_NEW(arena, Latest, scenario->names.count);
    for (uint32_t i = 0; i < lines.count; i++) {
        const UsLine line = lines.items[i];
        assert(line.aim == US_AIM_NAMED && line.player < scenario->names.count);
        Latest *own = &latest[line.player];
        if (line.expect == NULL && line.act.action == US_JOIN) {
            *own = (Latest){i + 1, false};
        } else if (line.expect == NULL && takes_time(&line, *own)) {
            const UsTime too_soon_by =
                time_of(&lines, *own) + least_wait(outcome, i, *own, pace) - line.time;
            if (too_soon_by > 0 && lines.items == scenario->lines.items) {
                lines.items = us_copy(arena, lines.items, lines.count * sizeof(UsLine));
                lines.capacity = lines.count;
            }
            if (too_soon_by > 0) {
                delay_from(&lines, pause_at == PAUSE_LATE ? i : own->lines_through, too_soon_by);
            }
            *own = (Latest){i + 1, true};
        }
    }
    return lines;
}
