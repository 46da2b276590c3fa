// VRCPhysBone, which nobody grabs and nothing swings.
#include "model/udon/components/components.h"

static UdonValue at_rest(UdonCall *call) {
    const UdonValue zero = give_default(call);
    udon_guess(call, "a PhysBone is taken to be at rest");
    return zero;
}

static const UdonCaveat stays_at_rest = {UDON_APPROXIMATE, "PhysBones",
                                         .text = "they stay at rest"};

static const UdonRow rows[] = {
    {"get_Stretch", ".>o", .run = at_rest, .caveat = &stays_at_rest},
    {"get_Squish", ".>o", .run = at_rest, .caveat = &stays_at_rest},
    {"get_Angle", ".>o", .run = at_rest, .caveat = &stays_at_rest},
    {"get_IsGrabbed", ".>o", .run = at_rest, .caveat = &stays_at_rest},
    {"get_IsPosed", ".>o", .run = at_rest, .caveat = &stays_at_rest},
    {"ReleaseGrabs", ".", .run = do_nothing, .caveat = &stays_at_rest},
    {"ReleasePoses", ".", .run = do_nothing, .caveat = &stays_at_rest},
};

static const UdonTable externs[] = {
    {"VRCSDK3DynamicsPhysBoneComponentsVRCPhysBone", UDON_ROWS(rows)}, {0}};

const ComponentClass phys_bone_class = {"VRCPhysBone", .externs = externs};
