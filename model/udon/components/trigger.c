// A trigger collider or a contact receiver, as something that a player walks into and out of.
#include "model/udon/components/collider.h"
#include "model/udon/components/contact.h"
#include "model/udon/components/occupancy.h"
#include "model/udon/components/player_body.h"
#include "model/udon/components/targets.h"
#include "model/udon/engine/members.h"

static const char *cannot_enter(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_named_by(engine->world, args);
    return occupancy_find(engine, us_local_player(client), object, false) != NULL
               ? "they are inside already"
           : contact_feels_players(engine, object) ? out_of_sight(engine, object)
                                                   : collider_obstacle(engine, object, true);
}

static void enter(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_named_by(engine->world, args);
    player_body_cross(engine, object, true);
    occupancy_enter(engine, object, false);
}

static const char *cannot_exit(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_named_by(engine->world, args);
    if (occupancy_find(engine, us_local_player(client), object, true) == NULL) {
        return occupancy_find(engine, us_local_player(client), object, false) != NULL
                   ? NULL
                   : "they are not inside";
    }
    const uint32_t station = engine_find(engine, object, UNITY_KIND_STATION);
    return station != UNITY_NONE && member_flag(engine, station, "disableStationExit")
               ? "the station does not let them out"
               : NULL;
}

static void leave(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_named_by(engine->world, args);
    const bool is_seated = occupancy_find(engine, us_local_player(client), object, true) != NULL;
    if (!is_seated) {
        player_body_cross(engine, object, false);
    }
    occupancy_exit(engine, object, is_seated);
}

static bool draw_enter(const UsDraw *draw, UsArg *args) {
    return targets_draw(draw, ACTION_ENTER, args) != NULL;
}

// A player sits down by interacting.
static bool draw_exit(const UsDraw *draw, UsArg *args) {
    const bool tries_seat = us_random_one_in(draw->random, 3);
    return (!tries_seat && draw_enter(draw, args)) ||
           targets_draw(draw, ACTION_INTERACT, args) != NULL;
}

static bool has_places_to_leave(const World *world) {
    bool has_any = world->targets->by_action[ACTION_ENTER].count > 0;
    for (uint32_t i = 0; i < world->scene_component_count; i++) {
        has_any |= world->components.items[i].saved->kind == UNITY_KIND_STATION;
    }
    return has_any;
}

static void offer_targets(Survey *survey, uint32_t component) {
    const EventSet taken = world_events_taken_by(survey_subject(survey), component);
    if ((taken & (TRIGGER_EVENTS | CONTACT_EVENTS)) != 0) {
        survey_add_target(survey, ACTION_ENTER, component);
    }
}

static const UsAction enter_action = {
    "enter",
    {OBJECT_PARAM},
    enter,
    cannot_enter,
    "Walk into a trigger or touch a contact receiver, leaving any other",
    .weight = 8,
    .next = "exit",
    .draw = draw_enter};
static const UsAction exit_action = {
    "exit",      {OBJECT_PARAM},   leave, cannot_exit, "Leave a trigger or a station",
    .weight = 4, .draw = draw_exit};
static const ComponentAction actions[] = {
    {ACTION_ENTER, &enter_action, .is_essential = true},
    {ACTION_EXIT, &exit_action, has_places_to_leave, .is_essential = false}};

const ComponentClass trigger_class = {"trigger", .actions = actions,
                                      .action_count = US_COUNT(actions),
                                      .offer_targets = offer_targets};
