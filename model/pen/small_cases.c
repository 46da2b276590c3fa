// What `check --exhaustive` needs of the scripts: the lines to try, and their states' hashes.
#include "model/pen/behaviour.h"
#include "model/pen/vocabulary.h"

#include <udonsim/state_hash.h>

// The slow move adds enough points for a stroke to be published while it is drawn.
const char *const pen_small_acts[] = {
    "grab", "drop", "press", "release", "move 1 0 0", "move 0 1 0 over 120ms", NULL};

void pen_hash_state(const UsBehaviour *self, UsStateHash *hash) {
    const PenState *pen = self->state;
    us_hash_pair(hash, pen->drawing, pen->point_count);
    us_hash_number(hash, pen->line != NULL ? pen->line->index : UINT64_MAX);
    us_hash_vector3(hash, pen->anchor);
}

// Left out: capacity and shared_count, which decide only when the points are copied.
void pen_hash_line(const UsBehaviour *self, UsStateHash *hash) {
    const LineRenderer *line = self->state;
    us_hash_number(hash, line->count);
    for (uint32_t i = 0; i < line->count; i++) {
        us_hash_vector3(hash, line->points[i]);
    }
}
