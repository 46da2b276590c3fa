// The pass that rounds gaps and settings.
#include "fuzz/shrink/shrinker.h"

// The round times, and then the present value to one and to two digits, down and up.
static bool rounder_time(UsTime now, uint32_t rank, UsTime *time) {
    if (rank < us_round_time_count) {
        *time = us_round_times[rank];
        return true;
    }
    rank -= us_round_time_count;
    UsTime unit = 1;
    while (now / unit >= (rank < 2 ? 10 : 100)) {
        unit *= 10;
    }
    *time = (now / unit + rank % 2) * unit;
    return rank < 4;
}

// Either the later lines keep their gaps, or they keep their times.
static bool try_gap(Shrinker *shrinker, uint32_t index, UsTime gap) {
    us_set_gap(us_propose(shrinker), index, gap);
    if (us_try_proposal(shrinker)) {
        return true;
    }
    UsScenario *proposal = us_propose(shrinker);
    UsLine *line = &proposal->lines.items[index];
    line->time += gap - us_gap_before(proposal, index);
    return index + 1 < proposal->lines.count && line->time <= line[1].time &&
           us_try_proposal(shrinker);
}

static void round_gap(Shrinker *shrinker, uint32_t index) {
    const UsTime now = us_gap_before(&shrinker->best, index);
    UsTime gap = 0;
    if (index == 0 && try_gap(shrinker, 0, 0)) {
        return;
    }
    for (uint32_t rank = 0; rounder_time(now, rank, &gap) && gap != now; rank++) {
        if (try_gap(shrinker, index, gap)) {
            return;
        }
    }
}

static void round_setting(Shrinker *shrinker, uint32_t id) {
    const UsSetting *setting = us_setting(shrinker->best.model, id);
    const UsTime now = shrinker->best.config.settings[id];
    UsTime value = 0;
    if (setting->type == US_SETTING_SEED || now == setting->standard) {
        return;
    }
    for (uint32_t rank = setting->type == US_SETTING_DURATION ? 0 : us_round_time_count;
         rounder_time(now, rank, &value) && value != now; rank++) {
        us_propose(shrinker)->config.settings[id] = value;
        if (value >= setting->min && value <= setting->max && us_try_proposal(shrinker)) {
            return;
        }
    }
}

void us_shrink_times(Shrinker *shrinker) {
    for (uint32_t id = 0; id < us_setting_count(shrinker->best.model); id++) {
        round_setting(shrinker, id);
    }
    for (uint32_t i = 0; i < shrinker->best.lines.count && has_budget(shrinker); i++) {
        round_gap(shrinker, i);
    }
}
