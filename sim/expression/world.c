// What an expression reads of a client: the model's observables, and what it believes of players.
#include "sim/expression/evaluation.h"

#include "sim/platform/platform.h"

#include <string.h>

// The name of a PlayerObject's template stands for the player's own copy.
static bool locate(Evaluation *evaluation, const Node *node, UsArg args[US_ARGS_MAX]) {
    const UsClient *client = evaluation->question.client;
    const UsObject *named = &client->sim->layout->objects[node->args[0].number];
    memcpy(args, node->args, US_ARGS_MAX * sizeof *args);
    if (named->copies != NULL) {
        args[0].number = named->copies[us_seat(client->player)];
    }
    if (us_is_vacant(client, (uint32_t)args[0].number)) {
        us_give_up(evaluation, ENDED_UNKNOWN, node, "belongs to a player who is not there");
    }
    return !has_ended(evaluation);
}

// Another script can put anything in a variable, whatever its declared type.
static UsValue as_declared(Evaluation *evaluation, const Node *node, UsValue value) {
    static const float zeros[4];
    const Type type = node->type;
    const Type held = type_of_value(value);
    if (is_type(type, TYPE_OBJECT) ||
        (held.element == type.element && held.is_array == type.is_array)) {
        return value;
    }
    if (!is_null(value)) {
        return us_give_up(evaluation, ENDED_BY_THROWING, node, "holds a value of another type");
    }
    const bool is_vector = !type.is_array && type.element > US_DOUBLE && type.element < US_STRING;
    return (UsValue){(uint8_t)type.element, type.is_array, .data = is_vector ? zeros : NULL};
}

UsValue us_run_observable(Evaluation *evaluation, const Node *node) {
    UsClient *client = evaluation->question.client;
    const UsObservable *observable = us_observable(client->sim->judge.model, node->number);
    UsArg args[US_ARGS_MAX];
    if (!locate(evaluation, node, args) ||
        (observable->is_unknown != NULL && observable->is_unknown(client, args))) {
        return us_give_up(evaluation, ENDED_UNKNOWN, node, "is not known");
    }
    const size_t bytes_before = evaluation->question.scratch->bytes_handed;
    const UsValue value =
        us_read_observable(client, observable, args, evaluation->question.scratch);
    us_spend(evaluation,
             (evaluation->question.scratch->bytes_handed - bytes_before) / BYTES_PER_STEP);
    return as_declared(evaluation, node, value);
}

static UsValue id_of(const UsClient *client, UsPlayer player) {
    return us_int(player != US_NOBODY ? (int32_t)us_player_id(client, player) : -1);
}

UsValue us_run_owner(Evaluation *evaluation, const Node *node) {
    const UsClient *client = evaluation->question.client;
    UsArg args[US_ARGS_MAX];
    if (!locate(evaluation, node, args)) {
        return (UsValue){0};
    }
    const UsObject *object = &client->sim->layout->objects[args[0].number];
    return id_of(client, object->is_player_object ? us_player_in_seat(client, object->seat)
                                                  : us_owner(client, (uint32_t)args[0].number));
}

UsValue us_run_is_present(Evaluation *evaluation, const Node *node) {
    const int64_t id = operand(evaluation, node, 0).integer;
    return us_bool(id > 0 && id <= INT32_MAX &&
                   us_player_by_id(evaluation->question.client, (uint32_t)id) != US_NOBODY);
}

UsValue us_run_player_count(Evaluation *evaluation, const Node *node) {
    UsPlayer players[US_PLAYERS_MAX];
    (void)node;
    return us_int((int32_t)us_list_players(evaluation->question.client, players));
}

UsValue us_run_local_id(Evaluation *evaluation, const Node *node) {
    (void)node;
    return id_of(evaluation->question.client, evaluation->question.client->player);
}

UsValue us_run_master_id(Evaluation *evaluation, const Node *node) {
    (void)node;
    return id_of(evaluation->question.client, evaluation->question.client->master);
}

// On another player's client. Its parts are that player's, so they are kept only if it fails.
static UsValue share_of(Evaluation *evaluation, const Node *sum, UsClient *client) {
    UsClient *asked = evaluation->question.client;
    const uint32_t part_count = evaluation->parts.count;
    if (client->presence != US_BY_AWAKE && evaluation->question.needs_all_awake) {
        return us_give_up(evaluation, ENDED_UNKNOWN, sum, "takes in a player who is asleep");
    }
    evaluation->question.client = client;
    const UsValue share = operand(evaluation, sum, 0);
    evaluation->question.client = asked;
    evaluation->parts.count = has_ended(evaluation) ? evaluation->parts.count : part_count;
    return share;
}

UsValue us_run_sum_over_players(Evaluation *evaluation, const Node *node) {
    const Sim *sim = evaluation->question.client->sim;
    UsText shares = {.arena = evaluation->question.scratch};
    UsValue total = us_empty_total(node);
    for (uint32_t seat = 0; seat < sim->seat_count && !has_ended(evaluation); seat++) {
        UsClient *client = sim->seats[seat].client;
        if (!is_started(client)) {
            continue;
        }
        const UsValue share = share_of(evaluation, node, client);
        total = us_add_to_total(evaluation, node, total, share);
        if (evaluation->question.explains) {
            us_text_format(&shares, "%s%s has %s", shares.length > 0 ? ", " : "",
                           sim->judge.names[seat], us_show_part(evaluation, share));
        }
    }
    total = us_convert_number(total, node->type.element);
    if (evaluation->question.explains) {
        us_add_part(evaluation, node,
                    us_format(shares.arena, "%s (%s)", us_show_part(evaluation, total),
                              us_text_string(&shares)));
    }
    return total;
}
