// A user's script around the class: it makes the calls and subscribes to the change event. After
// each call and callback it asks Get for every key that it has ever named, and shows the answers
// that differ. That is all that the checkers learn of the stores.
#include "model/memory/behaviour.h"

static MemoryCaller *caller_of(const UsBehaviour *self) {
    return &((MemoryState *)self->state)->caller;
}

static const MemoryClass *class_of(const UsBehaviour *self) {
    return ((const MemoryShared *)self->data)->design;
}

static void show_view(UsBehaviour *self, const char *key, DataToken view) {
    const UsValue values[] = {us_string(key), memory_to_value(us_arena(self->client), view)};
    if (memory_is_present(view)) {
        us_show(self, MEMORY_SHOWN_HOLDS, "holds", values, 2);
    } else {
        us_show(self, MEMORY_SHOWN_LACKS, "lacks", values, 1);
    }
}

static void show_changes(UsBehaviour *self) {
    MemoryCaller *caller = caller_of(self);
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(&caller->views, &cursor)) != NULL;) {
        const DataToken view = memory_get(self, entry->key.string);
        // By content: whether two lines share one parsed list must not show in a run.
        if (!data_same(view, entry->value) && !data_equal(view, entry->value)) {
            data_dict_set(us_arena(self->client), &caller->views, entry->key, view);
            show_view(self, entry->key.string, view);
        }
    }
    const bool restored = ((const MemoryState *)self->state)->restored;
    if (restored != caller->saw_restored) {
        const UsValue flag = us_bool(restored);
        caller->saw_restored = restored;
        us_show(self, MEMORY_SHOWN_RESTORED, "restored", &flag, 1);
    }
}

void memory_emit_synced_changed(UsBehaviour *self) {
    show_changes(self);
    us_call(self, MEMORY_SYNCED_CHANGED, NULL, 0);
}

static void get_as(UsBehaviour *self, const char *key, DataType type) {
    const DataToken result = memory_get_as(self, key, type);
    caller_of(self)->result = result;
    if (!self->halted) {
        const UsValue value = memory_to_value(us_arena(self->client), result);
        us_show(self, MEMORY_SHOWN_RESULT, "returns", &value, 1);
    }
}

static void set(UsBehaviour *self, const char *key, DataToken value) {
    (caller_of(self)->is_incrementing ? class_of(self)->set_incremented
                                      : class_of(self)->set)(self, key, value);
}

static void increment(UsBehaviour *self, UsValue key) {
    us_call(self, MEMORY_GET_INT, &key, 1);
    const uint32_t sum = (uint32_t)caller_of(self)->result.integer + 1; // C# wraps around.
    caller_of(self)->is_incrementing = true;
    us_call(self, MEMORY_SET, (const UsValue[]){key, us_int((int32_t)sum)}, 2);
    caller_of(self)->is_incrementing = false;
}

void memory_call_on_key(UsBehaviour *self, const UsCall *call) {
    UsArena *arena = us_arena(self->client);
    MemoryCaller *caller = caller_of(self);
    const UsValue *args = call->args;
    const char *key = args[0].text;
    if (data_dict_find(&caller->views, data_string(key)) == NULL) {
        data_dict_set(arena, &caller->views, data_string(key), memory_absent());
    }
    switch (call->method) {
    case MEMORY_REGISTER:
        memory_register(self, key, args[1].integer != 0, args[2].integer != 0);
        break;
    case MEMORY_SET: set(self, key, memory_to_token(args[1])); break;
    case MEMORY_ADD: class_of(self)->add(self, key, memory_to_token(args[1])); break;
    case MEMORY_REMOVE: class_of(self)->remove(self, key); break;
    case MEMORY_GET_STRING: get_as(self, key, DATA_STRING); break;
    case MEMORY_GET_INT: get_as(self, key, DATA_INT); break;
    case MEMORY_GET_FLOAT: get_as(self, key, DATA_FLOAT); break;
    case MEMORY_GET_BOOL: get_as(self, key, DATA_BOOL); break;
    case MEMORY_GET_DICT: get_as(self, key, DATA_DICT); break;
    case MEMORY_GET_LIST: get_as(self, key, DATA_LIST); break;
    case MEMORY_INCREMENT: increment(self, args[0]); break;
    default: data_dict_set(arena, &caller->watched, data_string(key), data_null());
    }
    show_changes(self);
}

void memory_call_clear(UsBehaviour *self, const UsCall *call) {
    (void)call;
    class_of(self)->clear(self);
    show_changes(self);
}

void memory_call_publish_raw(UsBehaviour *self, const UsCall *call) {
    class_of(self)->publish_raw(self, call->args[0].text);
    show_changes(self);
}

void memory_on_synced_changed(UsBehaviour *self, const UsCall *call) {
    (void)call;
    MemoryCaller *caller = caller_of(self);
    caller->changes++;
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(&caller->watched, &cursor)) != NULL;) {
        const UsValue key = us_string(entry->key.string);
        us_call(self, MEMORY_GET_INT, &key, 1);
    }
}

void memory_pass_on_packet(UsBehaviour *self) {
    class_of(self)->on_deserialization(self);
    show_changes(self);
}

void memory_pass_on_restore(UsBehaviour *self, UsPlayer player) {
    class_of(self)->on_player_restored(self, player);
    show_changes(self);
}

static const UsField fields[] = {[MEMORY_JSON] = {"json", {.type = US_STRING, .text = "{}"}}};

static const UsMethod methods[MEMORY_METHOD_COUNT] = {MEMORY_CALLER_METHODS};

const UsScript memory_script = {
    .name = "TsvrcMemory",
    .sync = US_SYNC_MANUAL,
    .fields = fields,
    .field_count = US_COUNT(fields),
    .methods = methods,
    .method_count = MEMORY_METHOD_COUNT,
    .state_size = sizeof(MemoryState),
    .hash_state = memory_hash_state,
    .on_player_restored = memory_pass_on_restore,
    .on_deserialization = memory_pass_on_packet,
};
