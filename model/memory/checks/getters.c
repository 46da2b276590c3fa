// Rules on what the typed getters give, judged against the key's view as the call began.
#include "model/memory/checks/checks.h"

#include <math.h>

typedef struct Getter {
    MemoryMethod method;
    MemoryProperty property;
    DataType type;
} Getter;

static const Getter getters[] = {
    {MEMORY_GET_STRING, GET_STRING, DATA_STRING}, {MEMORY_GET_INT, GET_INT, DATA_INT},
    {MEMORY_GET_FLOAT, GET_FLOAT, DATA_FLOAT},    {MEMORY_GET_BOOL, GET_BOOL, DATA_BOOL},
    {MEMORY_GET_DICT, GET_DICT, DATA_DICT},       {MEMORY_GET_LIST, GET_LIST, DATA_LIST}};

static bool is_cut_from(DataToken result, DataToken number) {
    const double whole = trunc(data_number(number));
    const bool fits = whole >= INT32_MIN && whole <= INT32_MAX; // Past that nothing is established.
    return result.type == DATA_INT && (!fits || data_number(result) == whole);
}

static bool is_right(const Call *call, DataType type) {
    const DataToken view = call->before;
    if (data_is_number(view) && type == DATA_INT) {
        return !call->halted && is_cut_from(call->result, view);
    }
    if (data_is_number(view) && type == DATA_FLOAT) {
        return !call->halted && data_same(call->result, data_float((float)data_number(view)));
    }
    if (!memory_is_present(view) && type == DATA_STRING) {
        return !call->halted && call->result.type == DATA_NULL;
    }
    return view.type == type ? !call->halted && data_equal(call->result, view) : call->halted;
}

void memory_check_getter(Checks *checks, const Client *client, const Call *call) {
    for (const Getter *getter = getters; getter < getters + US_COUNT(getters); getter++) {
        if (is_method(call, getter->method)) {
            CHECK(checks, getter->property, is_right(call, getter->type),
                  "%s has %s under %s, but %s %s%s.", name_of(checks, client),
                  memory_say(checks, call->before), memory_say_key(checks, call->key),
                  us_call_name(checks->judge->layout->behaviours[0].script, call->what),
                  call->halted ? "halted" : "gave ",
                  call->halted ? "" : memory_say(checks, call->result));
        }
    }
    us_reach_if(checks->judge, GET_INT_CUTS_DOUBLE,
                is_method(call, MEMORY_GET_INT) && call->before.type == DATA_DOUBLE &&
                    call->before.real != trunc(call->before.real));
}
