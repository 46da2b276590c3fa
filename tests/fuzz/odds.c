#include "tests/fuzz/models.h"

#include "fuzz/odds.h"

Test(odds, each_index_has_as_many_points_as_its_weight) {
    UsRandom random = {1};
    for (uint32_t count = 2; count <= 21; count++) {
        uint32_t weights[21];
        for (uint32_t i = 0; i < count; i++) {
            const bool is_left_out = us_random_one_in(&random, 3);
            weights[i] = is_left_out ? 0 : us_random_below(&random, US_ODDS_SUM_MAX / count + 1);
        }
        const UsOdds odds = us_new_odds(&test_arena, weights, count);
        uint32_t picks[21] = {0};
        for (uint32_t point = 0; point < odds.sum; point++) {
            picks[us_pick_at(&odds, point)]++;
        }
        cr_expect_arr_eq(picks, weights, count * sizeof *picks, "of %u", count);
    }
}

Test(odds, a_pick_can_leave_out_the_first_few) {
    const UsOdds odds =
        us_new_odds(&test_arena, (const uint32_t[]){900, 0, 900, 900, 900, 0, 1}, 7);
    UsRandom random = {1};
    for (uint32_t i = 0; i < 100; i++) {
        cr_assert_eq(us_pick(&odds, 5, &random), 6);
    }
}
