// What a report says of an exhaustive search. It names every bound, since beyond any of them the
// search says nothing.
#include "reports/phrases.h"
#include "reports/text/text.h"

#include <inttypes.h>

bool us_is_exhausted(const UsModelResult *model) {
    return model->exhaustion.parts > 0 && model->exhaustion.parts_done == model->exhaustion.parts;
}

// a, b or c
static const char *alternatives(UsArena *arena, UsStrings items) {
    if (items.count < 2) {
        return us_joined(arena, &items, "");
    }
    const char *last = items.items[--items.count];
    return us_format(arena, "%s or %s", us_joined(arena, &items, ", "), last);
}

static const char *share_phrase(UsArena *arena, const UsExhaustion *done) {
    return done->parts == 0 ? "stopped at its start"
                            : us_format(arena, "%s of %s", us_with_commas(arena, done->parts_done),
                                        us_counted(arena, done->parts, "part"));
}

const char *us_exhaustion_headline(UsArena *arena, const UsModelResult *model) {
    const UsExhaustion *done = &model->exhaustion;
    const char *bounds =
        us_format(arena, "of up to %s for %s", us_counted(arena, done->lines, "line"),
                  us_counted(arena, done->players, "player"));
    return us_is_exhausted(model)
               ? us_format(arena, "Covered every schedule %s, of the listed actions and gaps.",
                           bounds)
               : us_format(arena, "Covered only some schedules %s (%s).", bounds,
                           share_phrase(arena, done));
}

const char *us_exhaustion_paragraph(UsArena *arena, const UsModelResult *model) {
    const UsExhaustion *done = &model->exhaustion;
    UsText text = {.arena = arena};
    us_text_add(&text, us_exhaustion_headline(arena, model));
    us_text_add(&text, done->present_min == done->players
                           ? " Everyone is there from the start"
                           : us_format(arena, " From %" PRIu64 " to %" PRIu64 " are there at first",
                                       done->present_min, done->players));
    if (done->startup.count > 0) {
        us_text_format(&text, ", and each starts up with: %s",
                       us_joined(arena, &done->startup, ", "));
    }
    us_text_format(&text, ". A line comes %s after the one before, or after the start.",
                   alternatives(arena, done->gaps));
    us_text_format(&text,
                   " In it, any player who can does one of: %s. PLAYER is any other "
                   "who has joined.",
                   us_joined(arena, &done->acts, ", "));
    us_text_format(&text,
                   " Settings and assumptions are at their defaults%s. Schedules that lead to the "
                   "same state share one run. Longer schedules were not tried, nor other gaps, "
                   "arguments, settings or assumptions.",
                   us_has_option(model, "--set") || us_has_option(model, "--assume")
                       ? ", except as the command pins them"
                       : "");
    return text.chars;
}
