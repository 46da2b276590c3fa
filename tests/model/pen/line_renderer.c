#include "tests/support/scenarios.h"

#include "model/props/line_renderer.h"

#include <udonsim/random.h>

static LineRenderer line_of(const UsVector3 *points, uint32_t count) {
    LineRenderer line = {0};
    cr_assert(line_resize(&test_arena, &line, count));
    line_write(&test_arena, &line, 0, points, count);
    return line;
}

static void expect_simplified(const UsVector3 *points, uint32_t count, float tolerance,
                              const char *expected) {
    LineRenderer line = line_of(points, count);
    UsText text = {.arena = &test_arena};
    line_simplify(&test_arena, &line, tolerance);
    us_text_add_value(&text, line_points(&line), count);
    cr_expect_str_eq(text.chars, expected);
}

Test(line_renderer, simplifying_keeps_what_is_strictly_beyond_the_tolerance) {
    const UsVector3 peak[] = {{0, 0, 0}, {1, 1, 0}, {2, 0, 0}};
    expect_simplified(peak, 3, 1, "[(0, 0, 0), (2, 0, 0)]");
    expect_simplified(peak, 3, 0.99F, "[(0, 0, 0), (1, 1, 0), (2, 0, 0)]");
    expect_simplified(peak, 2, 9, "[(0, 0, 0), (1, 1, 0)]");
}

Test(line_renderer, simplifying_keeps_the_first_of_two_equally_far) {
    const UsVector3 ridge[] = {{0, 0, 0}, {4, 1, 0}, {5, 1, 0}, {9, 0, 0}};
    expect_simplified(ridge, 4, 0.5F, "[(0, 0, 0), (4, 1, 0), (9, 0, 0)]");
}

Test(line_renderer, simplifying_measures_to_the_segment_and_not_its_line) {
    const UsVector3 overshoot[] = {{0, 0, 0}, {0, 0, 1}, {0, 0, 5}, {0, 0, 2}};
    const UsVector3 loop[] = {{0, 0, 0}, {3, 0, 0}, {0, 0, 0}};
    expect_simplified(overshoot, 4, 0.5F, "[(0, 0, 0), (0, 0, 5), (0, 0, 2)]");
    expect_simplified(loop, 3, 0.5F, "[(0, 0, 0), (3, 0, 0), (0, 0, 0)]");
}

Test(line_renderer, refuses_to_grow_past_its_limit) {
    LineRenderer line = {0};
    cr_expect(line_resize(&test_arena, &line, LINE_POINTS_MAX));
    cr_expect(!line_resize(&test_arena, &line, LINE_POINTS_MAX + 1));
    cr_expect_eq(line.count, LINE_POINTS_MAX);
}

Test(line_renderer, acts_as_a_plain_array_and_never_changes_what_it_handed_out) {
    enum {
        STEPS = 2000,
        LENGTH_MAX = 12
    };
    UsValue *handed_out = US_NEW(&test_arena, UsValue, STEPS);
    UsValue *copies = US_NEW(&test_arena, UsValue, STEPS);
    UsVector3 plain[LENGTH_MAX] = {0};
    LineRenderer line = {0};
    UsRandom random = {1};
    for (uint32_t step = 0; step < STEPS; step++) {
        const uint32_t at = us_random_below(&random, LENGTH_MAX);
        const UsVector3 point = {(float)step, 1, 2};
        if (us_random_one_in(&random, 3)) {
            line_resize(&test_arena, &line, at);
            memset(plain + at, 0, (LENGTH_MAX - at) * sizeof(UsVector3));
        } else {
            line_write(&test_arena, &line, at, &point, 1);
            plain[at] = at < line.count ? point : plain[at];
        }
        handed_out[step] = line_points(&line);
        copies[step] = us_array(&test_arena, US_VECTOR3, plain, line.count);
    }
    for (uint32_t step = 0; step < STEPS; step++) {
        cr_assert(us_value_equal(handed_out[step], copies[step]), "step %u", step);
    }
}

Test(line_renderer, adopts_points_without_copying_or_changing_them) {
    static const UsVector3 points[] = {{1, 0, 0}, {2, 0, 0}};
    LineRenderer line = {0};
    line_adopt(&line, (UsValue){US_VECTOR3, true, .count = 2, .data = points});
    cr_expect_eq(line_points(&line).data, points);
    line_resize(&test_arena, &line, 1);
    line_resize(&test_arena, &line, 2);
    line_write(&test_arena, &line, 0, &points[1], 1);
    cr_expect(line.points[0].x == 2 && line.points[1].x == 0);
    cr_expect(points[0].x == 1 && points[1].x == 2);
}
