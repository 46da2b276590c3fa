#include "model/udon/checks/locate.h"

#include "model/udon/engine/shown.h"

#include <udonsim/words.h>

#include <assert.h>

enum {
    PLAYERS_TOLD_MAX = 4,
    WRITE_FRAMES_MAX = 4
};

// Something that one player's code did.
typedef struct Deed {
    uint64_t turn; // Counts deeds and packets from 1; 0 if there has been none.
    UsTime time;
    UsPlayer owner; // As that player believed.
    CallStack stack;
} Deed;

typedef struct Packet {
    uint64_t turn;
    UsTime time;
    UsPlayer sender;
    uint32_t serial;
    bool was_refused;
} Packet;

typedef struct Write {
    Deed deed;
    Packet packet; // The first that its player sent afterwards, before any other replaced it,
    Deed request;  // and the last RequestSerialization before that.
} Write;

// One player's copy of a behaviour.
typedef struct History {
    UsPlayer player;
    Write *writes; // By field.
    Deed request;
    Packet received;
} History;

struct Locator {
    UsJudge *judge;
    History **histories; // By placement, and then by seat; null until needed.
    UsPlayer *present;   // By seat; US_NOBODY once they have gone.
    uint64_t turn;
};

Locator *locator_new(UsJudge *judge) {
    Locator *locator = US_NEW(judge->arena, Locator, 1);
    *locator = (Locator){judge, US_NEW(judge->arena, History *, judge->layout->behaviour_count),
                         .present = US_NEW(judge->arena, UsPlayer, judge->seat_count)};
    for (uint32_t seat = 0; seat < judge->seat_count; seat++) {
        locator->present[seat] = US_NOBODY;
    }
    return locator;
}

static const UsScript *script_of(const Locator *locator, uint32_t placement) {
    return locator->judge->layout->behaviours[placement].script;
}

// Whoever rejoins has fresh behaviours.
static History *history_of(Locator *locator, uint32_t placement, UsPlayer player) {
    UsArena *arena = locator->judge->arena;
    if (locator->histories[placement] == NULL) {
        locator->histories[placement] = US_NEW(arena, History, locator->judge->seat_count);
    }
    History *history = &locator->histories[placement][us_seat(player)];
    if (history->writes == NULL || history->player != player) {
        *history = (History){
            player, .writes = US_NEW(arena, Write, script_of(locator, placement)->field_count + 1)};
    }
    return history;
}

static void on_code(Locator *locator, const UsObservation *seen) {
    const ShownCode *code = seen->code;
    const Deed deed = {++locator->turn, seen->time, seen->owner, code->stack};
    if (code->kind == CODE_REQUEST) {
        history_of(locator, seen->target, seen->player)->request = deed;
    } else if (code->kind != CODE_FAULT) {
        assert(code->field < script_of(locator, seen->target)->field_count);
        history_of(locator, seen->target, seen->player)->writes[code->field] =
            code->kind == CODE_WRITE ? (Write){.deed = deed} : (Write){0};
    }
}

static void on_own_packet(Locator *locator, const UsObservation *seen) {
    History *history = history_of(locator, seen->target, seen->player);
    locator->turn++;
    for (uint32_t i = 0; i < script_of(locator, seen->target)->field_count; i++) {
        Write *write = &history->writes[i];
        if (seen->kind == US_SEEN_PACKET_REFUSED) {
            write->packet.was_refused |= write->packet.serial == seen->serial;
        } else if (write->deed.turn > history->received.turn &&
                   (write->packet.turn == 0 || write->packet.was_refused)) {
            write->packet =
                (Packet){locator->turn, seen->time, seen->player, .serial = seen->serial};
            write->request = history->request;
        }
    }
}

void locator_observe(Locator *locator, const UsObservation *seen) {
    const size_t bytes_handed = locator->judge->arena->bytes_handed; // Not the run's to pay for.
    switch (seen->kind) {
    case US_SEEN_CODE: on_code(locator, seen); break;
    case US_SEEN_PACKET_SENT:
    case US_SEEN_PACKET_REFUSED: on_own_packet(locator, seen); break;
    case US_SEEN_PACKET_APPLIED:
        history_of(locator, seen->target, seen->player)->received =
            (Packet){++locator->turn, seen->time, .sender = seen->other};
        break;
    case US_SEEN_STARTED: locator->present[us_seat(seen->player)] = seen->player; break;
    case US_SEEN_GONE: locator->present[us_seat(seen->player)] = US_NOBODY; break;
    default: break;
    }
    locator->judge->arena->bytes_handed = bytes_handed;
}

// What is being told of one variable.
typedef struct Telling {
    const Locator *locator;
    UsArena *arena;
    UsViolation *violation;
    uint32_t field;
} Telling;

static void add_remark(Telling telling, UsCodeRole role, const char *remark) {
    US_PUSH(telling.arena, telling.violation->places,
            ((UsCodePlace){role, "", "", "", 0, "", remark}));
}

static void add_stack(Telling telling, UsCodeRole role, const char *remark, const CallStack *stack,
                      uint32_t count_max) {
    UsCodePlaces places =
        methods_place_stack(telling.arena, telling.locator->judge->model->data, stack);
    assert(places.count > 0);
    places.items[0].role = role;
    places.items[0].remark = remark;
    for (uint32_t i = 0; i < places.count && i < count_max; i++) {
        US_PUSH(telling.arena, telling.violation->places, places.items[i]);
    }
}

static const char *name(Telling telling, UsPlayer player) {
    return us_name(telling.locator->judge, player);
}

static const char *when(Telling telling, UsTime time) {
    UsText text = {.arena = telling.arena};
    us_text_add_seconds(&text, time / US_MS * US_MS);
    return text.chars;
}

static const char *name_packet(Telling telling, const History *history) {
    const UsPlayer sender = history->received.sender;
    return sender == US_NOBODY ? "the server's snapshot"
           : us_seat(sender) == us_seat(history->player)
               ? "a packet that they had sent earlier"
               : us_format(telling.arena, "a packet of %s's", name(telling, sender));
}

static void tell_of_packet(Telling telling, const History *history, const Write *write) {
    const char *player = name(telling, history->player);
    const char *time = when(telling, write->packet.time);
    const char *fate = write->packet.was_refused ? ", but the server refused it" : "";
    const UsCodeRole role = write->packet.was_refused ? US_CODE_UNSENT : US_CODE_SEND;
    const bool was_asked_for =
        script_of(telling.locator, telling.violation->behaviour)->sync == US_SYNC_MANUAL &&
        write->request.turn > 0 && write->request.owner == history->player;
    if (was_asked_for) {
        add_stack(telling, role,
                  us_format(telling.arena, "%s asked here to send it, and it went out at %s%s",
                            player, time, fate),
                  &write->request.stack, 1);
    } else {
        add_remark(telling, role,
                   us_format(telling.arena, "%s sent it at %s%s", player, time, fate));
    }
}

static void tell_of_no_packet(Telling telling, const History *history, const Write *write) {
    UsArena *arena = telling.arena;
    const char *player = name(telling, history->player);
    const Deed *request = &history->request;
    if (script_of(telling.locator, telling.violation->behaviour)->sync != US_SYNC_MANUAL) {
        add_remark(telling, US_CODE_UNSENT, us_format(arena, "%s sent nothing after that", player));
    } else if (request->turn == 0 || request->time < write->deed.time) {
        add_remark(
            telling, US_CODE_UNSENT,
            us_format(arena, "%s did not call RequestSerialization on it after that", player));
    } else {
        const char *outcome = request->owner != history->player
                                  ? us_format(arena, "while %s owned it, so nothing was sent",
                                              name(telling, request->owner))
                                  : "but no packet carried that value";
        add_stack(telling, US_CODE_UNSENT,
                  us_format(arena, "%s called RequestSerialization here at %s, %s", player,
                            when(telling, request->time), outcome),
                  &request->stack, 1);
    }
}

static void tell_of_write(Telling telling, const History *history) {
    const Write *write = &history->writes[telling.field];
    const Packet *received = &history->received;
    UsText remark = {.arena = telling.arena};
    us_text_format(&remark, "%s last wrote %s here, at %s", name(telling, history->player),
                   telling.violation->variable, when(telling, write->deed.time));
    if (write->deed.owner != history->player) {
        us_text_format(&remark, ", while %s owned it", name(telling, write->deed.owner));
    }
    if (received->turn > write->deed.turn) {
        us_text_format(&remark, "; %s has replaced it since", name_packet(telling, history));
    }
    add_stack(telling, US_CODE_WRITE, remark.chars, &write->deed.stack, WRITE_FRAMES_MAX);
    if (write->packet.turn > 0) {
        tell_of_packet(telling, history, write);
    } else if (received->turn < write->deed.turn) {
        tell_of_no_packet(telling, history, write);
    }
}

static void tell_of_no_write(Telling telling, const History *history) {
    const Packet *received = &history->received;
    const char *player = name(telling, history->player);
    const char *variable = telling.violation->variable;
    add_remark(
        telling, US_CODE_WRITE,
        received->turn == 0
            ? us_format(telling.arena, "%s neither wrote %s nor received it", player, variable)
            : us_format(telling.arena, "%s has %s from %s, which came at %s", player, variable,
                        name_packet(telling, history), when(telling, received->time)));
}

// Greater for the likelier culprit: a write that still stands and was never sent, then any that
// stands, and the later of two alike. 0 if there is nothing to tell.
static uint64_t suspicion(Telling telling, const History *history) {
    if (history->writes == NULL) {
        return 0;
    }
    const Write *write = &history->writes[telling.field];
    const bool is_present = telling.locator->present[us_seat(history->player)] == history->player;
    const bool stands = write->deed.turn > history->received.turn;
    const bool is_unsent = write->packet.turn == 0 || write->packet.was_refused;
    const uint64_t rank = is_present && stands ? 2U + is_unsent : write->deed.turn > 0;
    return rank * (telling.locator->turn + 1) + write->deed.turn + is_present;
}

static void tell_of_variable(Locator *locator, Telling telling) {
    const uint32_t seat_count = locator->judge->seat_count;
    for (uint32_t seat = 0; seat < seat_count; seat++) {
        if (locator->present[seat] != US_NOBODY) {
            history_of(locator, telling.violation->behaviour, locator->present[seat]);
        }
    }
    const History *histories = locator->histories[telling.violation->behaviour];
    bool *is_told = US_NEW(telling.arena, bool, seat_count);
    for (uint32_t count = 0; histories != NULL && count < PLAYERS_TOLD_MAX; count++) {
        uint32_t next = 0;
        uint64_t greatest = 0;
        for (uint32_t seat = 0; seat < seat_count; seat++) {
            const uint64_t own = is_told[seat] ? 0 : suspicion(telling, &histories[seat]);
            next = own > greatest ? seat : next;
            greatest = own > greatest ? own : greatest;
        }
        if (greatest > 0) {
            is_told[next] = true;
            const bool has_written = histories[next].writes[telling.field].deed.turn > 0;
            (has_written ? tell_of_write : tell_of_no_write)(telling, &histories[next]);
        }
    }
}

void locator_add_places(Locator *locator, UsViolation *violation) {
    Telling telling = {locator, locator->judge->arena, .violation = violation};
    if (violation->behaviour >= locator->judge->layout->behaviour_count) {
        return; // It is not in the scene, and so has no placement.
    }
    const UsScript *script = script_of(locator, violation->behaviour);
    for (; telling.field < script->field_count; telling.field++) {
        if (us_same(script->fields[telling.field].name, violation->variable)) {
            tell_of_variable(locator, telling);
        }
    }
}
