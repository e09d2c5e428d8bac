// Moves each boid by what its neighbours did in the last step. They lie in three runs of the sorted list, one for each
// row of cells, and are summed in chunks small enough for 32 bits.
//
// In a crowd that could be more work than a dispatch may do. Where it is RATIONED, a dispatch takes only so many chunks;
// a boid with more keeps its sums in `carried` for the next.
#include "thread.glsl"
#include "fix15.glsl"
#include "grid.glsl"
#include "sums.glsl"
#if OBSTACLES
#include "obstacles.glsl"
#endif
#if BODIES
#include "bodies.glsl"
#endif

layout(rgba32i, binding = 0) uniform restrict writeonly iimage2D boids;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D sorted;
layout(r32i, binding = 2) uniform restrict readonly iimage2D owners;
layout(r32i, binding = 3) uniform restrict readonly iimage2D starts;
#if RATIONED
layout(rgba32i, binding = 4) uniform restrict iimage2D carried;
layout(std430, binding = 0) restrict writeonly buffer Crowds { int crowds[SIZES]; };  // set for each power of 2 of chunks
uniform int first_chunk, ration;
#else
const int first_chunk = 0;
#endif

uniform int first_row;
uniform ivec2 world;
uniform int visual_range, protected_range, margin;  // pixels
uniform int centring, avoidance, matching, turn, slowest, fastest;
uniform int threat_count;
uniform ivec4 threats[MOST_THREATS];  // x, y, range in pixels, turn

// Distances are compared in 128ths of a pixel, whose squares fit 32 bits.
int squared(ivec2 gap) {
    ivec2 coarse = min(abs(gap) >> 8, 32767);
    return coarse.x * coarse.x + coarse.y * coarse.y;
}

int reach(int range) { return range * range << 14; }

ivec2 times(ivec2 pair, int factor) { return ivec2(fix_mul(pair.x, factor), fix_mul(pair.y, factor)); }

ivec2 run_of(ivec2 cell, int row) {
    int first = clamp(row, 0, cells.y - 1) * cells.x;
    ivec2 ends = first + ivec2(max(cell.x - 1, 0), min(cell.x + 2, cells.x));
    ivec2 run = ivec2(imageLoad(starts, texel_of(ends.x)).x, imageLoad(starts, texel_of(ends.y)).x);
    return row < 0 || row >= cells.y ? ivec2(0) : run;
}

int chunks_in(ivec2 run) { return int(uint(run.y - run.x + CHUNK - 1) / uint(CHUNK)); }

ivec2 fleeing(ivec2 place) {
    ivec2 push = ivec2(0);
    for (int index = 0; index < threat_count; index++) {
        ivec4 threat = threats[index];
        ivec2 gap = place - threat.xy;
        int longer = max(max(abs(gap.x), abs(gap.y)), 1);
        ivec2 away = ivec2(fix_ratio(gap.x, longer), fix_ratio(gap.y, longer));
        int coarser = max(findMSB(threat.z) - 7, 0);  // so that the range fits eight bits
        if (squared(abs(gap) >> coarser) < reach(threat.z >> coarser)) push += times(away, threat.w);
    }
    return push;
}

ivec2 paced(ivec2 velocity) {
    velocity = clamp(velocity, -127 * ONE, 127 * ONE);
    int speed = fix_sqrt(fix_mul(velocity.x, velocity.x) + fix_mul(velocity.y, velocity.y));
    int wanted = clamp(speed, slowest, fastest), whole = max(speed, 1);
    ivec2 heading = speed == 0 ? ivec2(ONE, 0) : ivec2(fix_ratio(velocity.x, whole), fix_ratio(velocity.y, whole));
    return speed == wanted ? velocity : times(heading, wanted);
}

ivec4 moved(ivec2 place, ivec2 velocity) {
    ivec2 far_corner = world * ONE - 1;
    velocity += turn * (ivec2(lessThan(place, ivec2(margin * ONE))) - ivec2(greaterThan(place, (world - margin) * ONE)));
    velocity += fleeing(place);
#if OBSTACLES
    place = freed(place, far_corner);
    velocity += shunning(place);
#endif
#if BODIES
    velocity += round_bodies(place, velocity);
#endif
    velocity = paced(velocity);
    ivec2 next = clamp(place + velocity, ivec2(0), far_corner);
    velocity *= 1 - 2 * ivec2(notEqual(next, place + velocity));
#if OBSTACLES
    if (blocked(next) && !blocked(place)) return ivec4(place, -velocity);
#endif
    return ivec4(next, velocity);
}

void main() {
    int slot = first_row * ROW + thread();
    if (slot >= count) return;
    ivec4 boid = imageLoad(sorted, texel_of(slot));
    ivec2 cell = cell_at(boid.xy);
    ivec2 upper = run_of(cell, cell.y - 1), level = run_of(cell, cell.y), lower = run_of(cell, cell.y + 1);
    int level_from = chunks_in(upper), lower_from = level_from + chunks_in(level);
    int chunks = lower_from + chunks_in(lower), until = chunks;

    Sum seen = Sum(ivec4(0), ivec4(0));  // of places and velocities, less this boid's
    Sum near = seen;                     // of gaps to those too close; z counts those seen
#if RATIONED
    if (first_chunk >= chunks) return;
    if (first_chunk == 0 && chunks > 3) crowds[findMSB(chunks)] = 1;
    until = min(chunks, first_chunk + ration);
    ivec2 store = texel_of(slot) * ivec2(4, 1);
    if (first_chunk > 0) {
        seen = Sum(imageLoad(carried, store), imageLoad(carried, store + ivec2(1, 0)));
        near = Sum(imageLoad(carried, store + ivec2(2, 0)), imageLoad(carried, store + ivec2(3, 0)));
    }
#endif
    int sight = reach(visual_range), comfort = reach(protected_range);
    for (int chunk = first_chunk; chunk < until; chunk++) {
        ivec3 run = chunk < level_from ? ivec3(upper, 0)
            : chunk < lower_from ? ivec3(level, level_from) : ivec3(lower, lower_from);
        int other = run.x + (chunk - run.z) * CHUNK, end = min(other + CHUNK, run.y);
        ivec4 seen_part = ivec4(0), near_part = ivec4(0);
        do {
            ivec4 gap = imageLoad(sorted, texel_of(other)) - boid;
            int apart = squared(gap.xy);
            int too_close = -int(apart < comfort), in_sight = -int(apart < sight) & ~too_close;
            seen_part += gap & in_sight;
            near_part.xyz -= ivec3(gap.xy & too_close, in_sight);
        } while (++other < end);
        add(seen, seen_part);
        add(near, near_part);
    }
#if RATIONED
    if (until < chunks) {
        imageStore(carried, store, seen.high);
        imageStore(carried, store + ivec2(1, 0), seen.low);
        imageStore(carried, store + ivec2(2, 0), near.high);
        imageStore(carried, store + ivec2(3, 0), near.low);
        return;
    }
#endif
    ivec4 crowding = saturated(near), pull = mean(seen, max(crowding.z, 1));
    ivec2 velocity = boid.zw + times(pull.xy, centring) + times(pull.zw, matching) + times(crowding.xy, avoidance);
    imageStore(boids, texel_of(imageLoad(owners, texel_of(slot)).x), moved(boid.xy, velocity));
}
