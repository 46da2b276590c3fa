// Pen's tables, and its layout in the original design or the hardened one.
#include "model/pen/behaviour.h"
#include "model/pen/checks/checks.h"
#include "model/pen/hardened/hardened.h"
#include "model/pen/vocabulary.h"

static const char *const line_names[PEN_LINES_MAX] = {
    "line0", "line1", "line2",  "line3",  "line4",  "line5",  "line6",  "line7",
    "line8", "line9", "line10", "line11", "line12", "line13", "line14", "line15"};

static const UsLayout *lay_out(const UsModel *model, const int64_t *settings, UsArena *arena) {
    (void)model;
    const uint32_t count = PEN_FIRST_LINE + (uint32_t)settings[PEN_LINES];
    const bool is_hardened = settings[PEN_HARDENED] != 0;
    UsObject *objects = US_NEW(arena, UsObject, count);
    UsPlacement *behaviours = US_NEW(arena, UsPlacement, count);
    objects[PEN_OBJECT] = (UsObject){"pen", PEN_OBJECT, 1, .pickup = US_SYNCED_PICKUP};
    behaviours[PEN_OBJECT] =
        (UsPlacement){is_hardened ? &pen_hardened_script : &pen_script, .object = PEN_OBJECT};
    for (uint32_t i = PEN_FIRST_LINE; i < count; i++) {
        objects[i] = (UsObject){line_names[i - PEN_FIRST_LINE], i, 1, .pickup = US_NOT_A_PICKUP};
        behaviours[i] =
            (UsPlacement){is_hardened ? &pen_hardened_line_script : &pen_line_script, .object = i};
    }
    const UsLayout layout = {objects, count, behaviours, .behaviour_count = count};
    return us_copy(arena, &layout, sizeof layout);
}

static const UsLayout *mutate_layout(const UsLayout *layout, uint32_t mutant, UsArena *arena) {
    if (mutant != CONTINUOUS_LINES && mutant != UNSYNCED_LINES) {
        return layout;
    }
    UsScript *script = us_copy(arena, layout->behaviours[PEN_FIRST_LINE].script, sizeof *script);
    script->sync = mutant == CONTINUOUS_LINES ? US_SYNC_CONTINUOUS : US_SYNC_NONE;
    UsPlacement *behaviours =
        us_copy(arena, layout->behaviours, layout->behaviour_count * sizeof *behaviours);
    for (uint32_t i = PEN_FIRST_LINE; i < layout->behaviour_count; i++) {
        behaviours[i].script = script;
    }
    UsLayout *mutated = us_copy(arena, layout, sizeof *layout);
    mutated->behaviours = behaviours;
    return mutated;
}

static const UsSetting settings[] = {
    [PEN_MIN_MOVE_DISTANCE] = {"min-move-distance", US_SETTING_DECIMAL, 5000, 0, 1000000000, 0,
                               1500000,
                               .about = "How far the tip must move for a new point, in metres"},
    [PEN_POINTS_PER_UPDATE] = {"points-per-update", US_SETTING_COUNT, 10, 1, LINE_POINTS_MAX, 1, 10,
                               .about =
                                   "A stroke is published each time it gains this many points"},
    [PEN_LINES] = {"lines", US_SETTING_COUNT, 5, 1, PEN_LINES_MAX, 2, 5,
                   .about = "The size of the pool"},
    [PEN_HARDENED] = {"hardened", US_SETTING_CHOICE, .words = pen_design_words,
                      .about =
                          "on: run a design with every cure. without-CURE: the same, less one"},
};

static const UsMutant mutants[] = {
    [LATE_WRAP - 1] = {"late-wrap", "The index runs one past the last line", INDEX_WRAPS},
    [ONE_START_POINT - 1] = {"one-start-point", "A stroke begins with a single point",
                             STROKE_STARTS_WITH_TWO_POINTS},
    [NO_CLAIM - 1] = {"no-claim", "A press does not claim its line", PRESS_CLAIMS_LINE},
    [ANCHOR_STUCK - 1] = {"anchor-stuck", "Moves are always measured from the press",
                          POINT_SPACING},
    [SEND_OFF_BY_ONE - 1] = {"send-off-by-one", "A stroke is published at points 1, 11, 21...",
                             SEND_EVERY_NTH_POINT},
    [SILENT_FINISH - 1] = {"silent-finish", "A finished stroke is not published", FINISH_SENDS},
    [NO_RESIZE - 1] = {"no-resize", "A packet leaves the renderer at its old length",
                       RECEIVER_SHOWS_PACKET},
    [LINE_REFUSES - 1] = {"line-refuses", "A line never approves a new owner", ALWAYS_HANDS_OVER},
    [CONTINUOUS_LINES - 1] = {"continuous-lines", "The lines are set to continuous sync",
                              LINES_SYNC_MANUALLY},
    [UNSYNCED_LINES - 1] = {"unsynced-lines", "The lines are set to no sync", LINES_SYNC_MANUALLY},
};

const UsModel pen_model = {
    .name = "pen",
    .about = "VRChat's Simple Pen: a pickup that draws on a pool of synced lines",
    .lay_out = lay_out,
    .actions = pen_actions,
    .action_count = PEN_ACTION_COUNT,
    .observables = pen_observables,
    .observable_count = PEN_OBSERVABLE_COUNT,
    .settings = settings,
    .setting_count = US_COUNT(settings),
    .properties = pen_properties,
    .property_count = PEN_PROPERTY_COUNT,
    .mutants = mutants,
    .mutant_count = US_COUNT(mutants),
    .checker = {pen_begin_checks, pen_observe},
    .variant = &pen_hardened,
    // It has no network events, delayed events or player callbacks.
    .idle_assumptions = US_BIT(US_SLEEPER_EVENTS_DROPPED) | US_BIT(US_OWNER_TARGET_SENDER) |
                        US_BIT(US_TIMER_CLOCK_DRIFTING) | US_BIT(US_LEAVE_ORDER),
    .mutate_layout = mutate_layout,
    .show_state = pen_show_state,
    .checker_ignores_assumptions = true,
    .small_acts = pen_small_acts,
    .hash_checker = pen_hash_checks,
};
