#include "model/udon/engine/data_news.h"

#include "model/udon/engine/members.h"

// The SDK's PlayerData.State, but for Removed.
enum {
    STATE_UNCHANGED,
    STATE_ADDED,
    STATE_CHANGED = 3,
    STATE_RESTORED
};

static UsValue *heard_of(Behaviour *behaviour, UsPlayer player, const char *key) {
    const uint64_t id = us_mix(member_key(key) + player);
    UsValue *heard = unity_index_get(&behaviour->heard_data, id);
    if (heard == NULL) {
        heard = US_NEW(behaviour->engine->arena, UsValue, 1);
        unity_index_add(behaviour->engine->arena, &behaviour->heard_data, id, heard);
    }
    return heard;
}

static uint32_t key_count(const UsClient *client, UsPlayer player) {
    uint32_t count = 0;
    while (us_player_data_key(client, player, count) != NULL) {
        count++;
    }
    return count;
}

static UdonValue info_of(Behaviour *behaviour, UsPlayer player, const char *key) {
    Engine *engine = behaviour->engine;
    UsValue *heard = heard_of(behaviour, player, key);
    const UsValue value = us_player_data_find(engine->client, player, key);
    const int32_t state = us_player_data_is_restoring(engine->client) ? STATE_RESTORED
                          : heard->type == US_NOTHING                 ? STATE_ADDED
                          : !us_value_equal(*heard, value)            ? STATE_CHANGED
                                                                      : STATE_UNCHANGED;
    const Member members[] = {{member_key("Key"), udon_from_utf8(engine->arena, key)},
                              {member_key("State"), udon_int(state)}};
    *heard = value;
    return engine_new_object(engine, NULL, members, US_COUNT(members));
}

UdonValue data_news_infos(Behaviour *behaviour, UsPlayer player) {
    const Engine *engine = behaviour->engine;
    const UdonValue infos = udon_array(engine->arena, engine->world->info_type->array,
                                       key_count(engine->client, player));
    for (uint32_t i = 0; i < infos.array.length; i++) {
        udon_array_set(infos, i,
                       info_of(behaviour, player, us_player_data_key(engine->client, player, i)));
    }
    return infos;
}
