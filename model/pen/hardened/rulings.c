// What the hardened pen is not held to. It must keep every property that is not listed.
#include "model/pen/hardened/hardened.h"
#include "model/pen/properties.h"

const char *const pen_design_words[] = {[PEN_ORIGINAL] = "off",
                                        [PEN_ALL_CURES] = "on",
                                        [WITHOUT_PRESS_EVENTS] = "without-press-events",
                                        [WITHOUT_END_ON_DROP] = "without-end-on-drop",
                                        [WITHOUT_STROKE_GUARD] = "without-stroke-guard",
                                        [WITHOUT_RECLAIM] = "without-reclaim",
                                        [WITHOUT_REPAIR] = "without-repair",
                                        [WITHOUT_REPEAT] = "without-repeat",
                                        NULL};

static const UsRuling rulings[PEN_PROPERTY_COUNT] = {
    [RECEIVER_SHOWS_PACKET] = {.cannot_apply = "a line shows a packet only if it is the newest, "
                                               "and not while the local player draws on it"},
    [NO_FRESH_STROKE_OVERWRITTEN] =
        {.cause = "A press draws at once, so two players who press within one trip through the "
                  "server cannot know of each other, and pick the same line."},
    [PEN_ONLY_OWNER_PUBLISHES] = {"The claim before a send does not show at once, so that request "
                                  "does nothing. The line is sent once the claim is granted.",
                                  .known_under = US_BIT(US_SET_OWNER_CONFIRMED)},
    [LINES_AGREE] = {"Only an owner can send, and nobody can get a line while its owner sleeps.",
                     .known_under = US_BIT(US_SLEEPER_CLAIM_WAITS)},
};

// It sends no event to an owner.
const UsVariant pen_hardened = {PEN_HARDENED, rulings, US_BIT(US_OWNER_TARGET_SENDER)};
