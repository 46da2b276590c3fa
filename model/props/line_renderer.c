#include "model/props/line_renderer.h"

#include <math.h>
#include <string.h>

typedef struct Offset {
    double x;
    double y;
    double z;
} Offset;

static Offset offset_between(UsVector3 from, UsVector3 to) {
    return (Offset){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static double dot(Offset a, Offset b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static float length(Offset offset) {
    return (float)sqrt(dot(offset, offset));
}

float point_distance(UsVector3 a, UsVector3 b) {
    return length(offset_between(a, b));
}

// Makes the points from `first` up to `end` safe to write.
static void make_writable(UsArena *arena, LineRenderer *line, uint32_t first, uint32_t end) {
    if (first >= line->shared_count && end <= line->capacity) {
        return;
    }
    const UsVector3 *old = line->points;
    line->capacity = 2 * (end > line->count ? end : line->count) + 4;
    line->points = us_alloc_raw(arena, line->capacity * sizeof(UsVector3));
    line->shared_count = 0;
    if (line->count > 0) {
        memcpy(line->points, old, line->count * sizeof(UsVector3));
    }
}

bool line_resize(UsArena *arena, LineRenderer *line, uint32_t count) {
    if (count > LINE_POINTS_MAX) {
        return false;
    }
    if (count > line->count) {
        make_writable(arena, line, line->count, count);
        memset(line->points + line->count, 0, (count - line->count) * sizeof(UsVector3));
    }
    line->count = count;
    return true;
}

void line_write(UsArena *arena, LineRenderer *line, uint32_t first, const UsVector3 *points,
                uint32_t count) {
    if (first < line->count && count > 0) {
        const uint32_t written = count < line->count - first ? count : line->count - first;
        make_writable(arena, line, first, first + written);
        memcpy(line->points + first, points, written * sizeof(UsVector3));
    }
}

void line_adopt(LineRenderer *line, UsValue points) {
    // All of it counts as handed out, so it is never written.
    *line = (LineRenderer){(UsVector3 *)points.data, points.count, points.count, points.count};
}

static float distance_to_segment(UsVector3 point, UsVector3 start, UsVector3 end) {
    const Offset segment = offset_between(start, end);
    const Offset to_point = offset_between(start, point);
    const double along = dot(to_point, segment);
    const double span = dot(segment, segment);
    const double share = along <= 0 ? 0 : along >= span ? 1 : along / span;
    return length((Offset){to_point.x - segment.x * share, to_point.y - segment.y * share,
                           to_point.z - segment.z * share});
}

// The point to keep between two kept ones, or `end` if there is none.
static uint32_t farthest_beyond(const UsVector3 *points, uint32_t start, uint32_t end,
                                float tolerance) {
    uint32_t farthest = end;
    float distance_max = tolerance;
    for (uint32_t i = start + 1; i < end; i++) {
        const float distance = distance_to_segment(points[i], points[start], points[end]);
        if (distance > distance_max) {
            distance_max = distance;
            farthest = i;
        }
    }
    return farthest;
}

// Works from left to right, with a stack of the kept points that are still ahead: a zigzag would
// recurse as deep as it is long.
void line_simplify(UsArena *arena, LineRenderer *line, float tolerance) {
    if (line->count < 3) {
        return;
    }
    uint32_t *ahead = us_alloc_raw(arena, line->count * sizeof(uint32_t));
    UsVector3 *kept = us_alloc_raw(arena, line->count * sizeof(UsVector3));
    uint32_t ahead_count = 1;
    uint32_t kept_count = 1;
    ahead[0] = line->count - 1;
    kept[0] = line->points[0];
    for (uint32_t start = 0; ahead_count > 0;) {
        const uint32_t end = ahead[ahead_count - 1];
        const uint32_t farthest = farthest_beyond(line->points, start, end, tolerance);
        if (farthest != end) {
            ahead[ahead_count++] = farthest;
        } else {
            kept[kept_count++] = line->points[end];
            start = end;
            ahead_count--;
        }
    }
    *line = (LineRenderer){.points = kept, .count = kept_count, .capacity = line->count};
}

UsValue line_points(LineRenderer *line) {
    static const UsVector3 none = {0};
    if (line->count > line->shared_count) {
        line->shared_count = line->count;
    }
    return (UsValue){.type = US_VECTOR3,
                     .is_array = true,
                     .count = line->count,
                     .data = line->count > 0 ? line->points : &none};
}
