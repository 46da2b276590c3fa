// What the pen is held to. checks/ has the exact conditions.
#include "model/pen/properties.h"

const UsProperty pen_properties[PEN_PROPERTY_COUNT] = {
    [STROKE_STARTS_WITH_TWO_POINTS] = {"stroke-starts-with-two-points", US_ALWAYS,
                                       .sentence = "A press begins a stroke: the next line shows "
                                                   "the tip twice, and nothing is published yet."},
    [PRESS_CLAIMS_LINE] = {"press-claims-line", US_ALWAYS,
                           .sentence = "A press makes one call of SetOwner, to claim its line."},
    [INDEX_WRAPS] =
        {"index-wraps", US_ALWAYS,
         .sentence =
             "A press moves next-line on by one, and from the last line back to the first."},
    [POINT_SPACING] =
        {"point-spacing", US_ALWAYS,
         .sentence =
             "Update draws exactly when the tip is far enough from the stroke's last point, and "
             "the line then ends at the tip, with as many points as the stroke has."},
    [SEND_EVERY_NTH_POINT] = {"send-every-nth-point", US_ALWAYS,
                              .sentence = "Update publishes the whole line after every "
                                          "points-per-update points, and at no other time."},
    [FINISH_SENDS] =
        {"finish-sends", US_ALWAYS,
         .sentence = "A release ends the stroke, simplifies its line and publishes that once."},
    [RECEIVER_SHOWS_PACKET] =
        {"receiver-shows-packet", US_ALWAYS,
         .sentence = "A client that applies a line's packet shows exactly its points."},
    [LINES_SYNC_MANUALLY] = {"lines-sync-manually", US_ALWAYS,
                             .sentence =
                                 "A line is sent when its owner has asked for that, at no other "
                                 "time, and with room for as many points as manual sync allows."},
    [ALWAYS_HANDS_OVER] = {"always-hands-over", US_ALWAYS,
                           .sentence = "The pen and its lines approve every ownership request."},
    [PEN_NO_HALT] = {"no-halt", US_ALWAYS, .sentence = "Neither the pen nor a line ever halts."},

    [NO_FRESH_STROKE_OVERWRITTEN] =
        {"no-fresh-stroke-overwritten", US_ALWAYS,
         .sentence = "A line is drawn on again only once the rest of the pool has had its turn.",
         .cause = "A player who has just taken the pen can press before the last holder's "
                  "next-line has reached them."},
    [STROKE_IS_INTACT] = {"stroke-is-intact", US_ALWAYS,
                          .sentence =
                              "When a stroke ends, its line shows the points that its drawer made.",
                          .cause = "Another drawer's packet replaces the line in mid-stroke, and "
                                   "the next point fills any gap with the world's origin."},
    [PEN_ONLY_OWNER_PUBLISHES] =
        {"only-owner-publishes", US_ALWAYS,
         .sentence = "A client publishes a line only while it believes that it owns it.",
         .cause = "The pen never checks its claim. Claiming a line that one already owns does "
                  "nothing, so another's earlier claim still takes it away."},
    [LINES_AGREE] = {"lines-agree", US_EVENTUALLY,
                     .sentence = "All awake clients end up seeing the same lines, but for one that "
                                 "they are still drawing.",
                     .cause = "A finished stroke is published once, so it is lost if its drawer "
                              "does not own the line just then. A joiner may also be sent an "
                              "unused line's ten points at the origin."},
    [DRAWING_ENDS] = {"drawing-ends", US_ALWAYS,
                      .sentence = "A player who no longer holds the pen is no longer drawing.",
                      .cause = "Nothing but OnPickupUseUp ends a stroke, so a player robbed "
                               "without it goes on drawing wherever the thief takes the pen.",
                      .known_under = US_BIT(US_THEFT_SILENT)},
    [NEXT_LINE_AGREES] = {"next-line-agrees", US_EVENTUALLY,
                          .sentence = "All awake clients end up with the same next-line, but for "
                                      "those that sleeper-catches-up judges.",
                          .cause = "A pen at rest sends nothing, so an index that was never sent, "
                                   "was missed or came late is never put right.",
                          .known_under = US_BIT(US_SLEEPER_CLAIM_WAITS) |
                                         US_BIT(US_PACKET_LOSS_POSSIBLE) |
                                         US_BIT(US_LANES_SEPARATE) | US_BIT(US_FIRST_CLAIM_WINS) |
                                         US_BIT(US_UNSENT_SNAPSHOT_SENT)},
    [SLEEPER_CATCHES_UP] =
        {"sleeper-catches-up", US_EVENTUALLY,
         .sentence = "A player who slept, and lost the pen with a write unsent, ends up with the "
                     "others' next-line even if its new owner sleeps too.",
         .cause = "A sleeper is not asked for the pen, so its last press is never sent. Only the "
                  "new owner's packet would undo that, and a sleeping owner sends none."},

    [POOL_WRAPS] = {"pool-wraps", US_SOMETIMES,
                    .sentence = "A press takes the last line of the pool."},
    [SMALL_MOVE_IGNORED] =
        {"small-move-ignored", US_SOMETIMES,
         .sentence = "The tip moves too little from a stroke's last point to add another."},
    [SENT_IN_MID_STROKE] = {"sent-in-mid-stroke", US_SOMETIMES,
                            .sentence =
                                "A stroke grows long enough to be published before it ends."},
    [STROKE_SIMPLIFIED] = {"stroke-simplified", US_SOMETIMES,
                           .sentence = "Simplifying a stroke removes some of its points."},
    [ROBBED_IN_MID_STROKE] = {"robbed-in-mid-stroke", US_SOMETIMES,
                              .sentence = "The pen is taken from a player who is drawing."},
    [DRAWER_GOES_AWAY] = {"drawer-goes-away", US_SOMETIMES,
                          .sentence = "A player leaves, crashes or is suspended while drawing."},
    [TWO_DRAW_ON_ONE_LINE] = {"two-draw-on-one-line", US_SOMETIMES,
                              .sentence = "Two awake players are drawing on the same line."},
    [PACKET_HITS_STROKE] = {"packet-hits-stroke", US_SOMETIMES,
                            .sentence =
                                "A client applies a packet for the line that it is drawing on."},
    [SEND_WAITS_FOR_CLAIM] = {"send-waits-for-claim", US_SOMETIMES,
                              .sentence =
                                  "A line's send falls due before the claim on it is answered."},
};
