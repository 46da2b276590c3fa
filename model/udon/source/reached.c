#include "model/udon/source/reached.h"

static bool is_set(Edges edges, uint32_t word) {
    const uint32_t bit = edges.first + word;
    return (edges.bits[bit / 64] >> bit % 64 & 1) != 0;
}

// A call within the program enters its callee's first step part of the way through.
static bool is_entered(Edges edges, const Step *step) {
    bool is = false;
    for (uint32_t word = step->first; word <= step->last; word += 2) {
        is |= is_set(edges, word);
    }
    return is;
}

static bool has_halted(Edges edges, const Step *step) {
    return step->kind == STEP_EXTERN && is_set(edges, step->last + 1);
}

// STEP_NONE where the VM itself notes what comes next.
static uint32_t next_step(const Steps *steps, uint32_t index) {
    const Step *step = &steps->list.items[index];
    switch (step->kind) {
    case STEP_JUMP:
    case STEP_CALL:
    case STEP_TAIL_CALL: return step->target;
    case STEP_BRANCH:
    case STEP_SWITCH:
    case STEP_RETURN: return STEP_NONE;
    default: return index + 1 < steps->list.count ? index + 1 : STEP_NONE;
    }
}

// Only the branch or call that ends this straight run can have led to the step after it.
static bool is_seen_to_go_on(const Steps *steps, Edges edges, uint32_t index) {
    while (next_step(steps, index) == index + 1) {
        index++;
    }
    const StepKind kind = steps->list.items[index].kind;
    return (kind == STEP_BRANCH || kind == STEP_CALL) && index + 1 < steps->list.count &&
           is_set(edges, steps->list.items[index + 1].first);
}

const uint8_t *reached_steps(UsArena *arena, const Steps *steps, Edges edges) {
    uint8_t *marks = us_alloc_raw(arena, steps->list.count + 1);
    for (uint32_t i = 0; i < steps->list.count; i++) {
        marks[i] = US_LINE_NEVER_RAN;
    }
    for (uint32_t first = 0; first < steps->list.count; first++) {
        const Step *step = &steps->list.items[first];
        uint8_t mark =
            is_entered(edges, step) || has_halted(edges, step) ? US_LINE_RAN : US_LINE_NEVER_RAN;
        for (uint32_t at = first; at != STEP_NONE && marks[at] < mark; at = next_step(steps, at)) {
            marks[at] = mark;
            if (has_halted(edges, &steps->list.items[at]) && !is_seen_to_go_on(steps, edges, at)) {
                mark = US_LINE_MAY_HAVE_RUN;
            }
        }
    }
    return marks;
}
