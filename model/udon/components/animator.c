// Animator. It holds its parameters, by the hashes of their names, and plays nothing.
#include "model/udon/components/components.h"

#include "model/udon/engine/members.h"
#include "model/udon/link/assets.h"
#include "model/udon/link/presets.h"

static UdonValue set_parameter(UdonCall *call) {
    return store_member(call, member_key_of_id(arg_name_id(call, 1)), call->args[2]);
}

// For a parameter that the controller lacks, Unity warns and gives zero. The row's data names the
// field that has a parameter's first value.
static UdonValue from_controller(UdonCall *call, UdonValue animator, int32_t id) {
    Engine *engine = caller_engine(call);
    const MemberName name = {"", member_key("runtimeAnimatorController"), "m_Controller"};
    UdonValue controller = udon_null();
    member_get(engine, animator, name, &udon_builtin[UDON_OBJECT], &controller);
    const UnityProperty *parameters = presets_parameters(engine->world, controller);
    if (parameters == NULL) {
        udon_cannot_answer(call, "the animator's controller could not be read");
    }
    for (uint32_t i = 0; i < unity_count(parameters); i++) {
        if (name_id(unity_text(&parameters->items[i], "m_Name")) == id) {
            return number_result(call,
                                 unity_real(&parameters->items[i], call->external->row->data));
        }
    }
    return udon_default(call->external->result);
}

static UdonValue get_parameter(UdonCall *call) {
    const UdonValue animator = component_handle(arg_component(call, 0));
    const int32_t id = arg_name_id(call, 1);
    const UdonValue *set = member_find(caller_engine(call), animator, member_key_of_id(id));
    return set != NULL && set->type == call->external->result ? *set
                                                              : from_controller(call, animator, id);
}

static const UdonCaveat plays_nothing = {
    UDON_APPROXIMATE, "animation",
    .text = "an animator stores its parameters, but plays nothing and sends no events"};

#define SETS_PARAMETER                                                                             \
    .run = set_parameter, .effects = UDON_SETS, .needs = NEEDS_CONTROLLERS, .caveat = &plays_nothing
#define GETS_PARAMETER(first)                                                                      \
    .run = get_parameter, .effects = UDON_READS, .needs = NEEDS_CONTROLLERS, .data = (first)
#define PLAYS .run = do_nothing, .caveat = &plays_nothing

static const UdonRow rows[] = {
    {"SetBool", ".sb|.ib", SETS_PARAMETER},
    {"SetInteger", ".si|.ii", SETS_PARAMETER},
    {"SetFloat", ".sf*|.if*", SETS_PARAMETER},
    {"GetBool", ".s>b|.i>b", GETS_PARAMETER("m_DefaultBool")},
    {"GetInteger", ".s>i|.i>i", GETS_PARAMETER("m_DefaultInt")},
    {"GetFloat", ".s>f|.i>f", GETS_PARAMETER("m_DefaultFloat")},
    {"StringToHash", "s", .run = name_to_id},
    {"SetTrigger", ".*", PLAYS},
    {"ResetTrigger", ".*", PLAYS},
    {"Play", ".*", PLAYS},
    {"CrossFade", ".*", PLAYS},
    {"CrossFadeInFixedTime", ".*", PLAYS},
    {"SetLayerWeight", ".*", PLAYS},
    {"Rebind", ".", PLAYS},
    {"Update", ".f", PLAYS},
    PROPERTY_ROWS("speed"),
    PROPERTY_ROWS("keepAnimatorStateOnDisable"),
    PROPERTY_ROWS_WITH("runtimeAnimatorController", .data = "m_Controller"),
};

static const UdonTable externs[] = {{"UnityEngineAnimator", UDON_ROWS(rows)}, {0}};

const ComponentClass animator_class = {"Animator", .externs = externs};
