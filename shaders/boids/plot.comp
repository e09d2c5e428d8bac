// Marks each boid as a short streak, coloured by its heading. Where streaks cross, the higher index, which is the
// brighter, wins whatever the thread order.
#include "boids/thread.glsl"
#include "fix15.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D boids;
layout(r32ui, binding = 1) uniform restrict uimage2D marks;
uniform int shrink;

// From green to pink and back round the compass. Red is left to the predator.
int hue_of(ivec2 heading) {
    return 10 + ((heading.x * 3 + heading.y * 2 + ONE / 2) >> 15);
}

void main() {
    if (thread() >= count) return;
    ivec4 boid = imageLoad(boids, texel_of(thread()));
    ivec2 place = ivec2(fix_mul(boid.x, shrink), fix_mul(boid.y, shrink));
    int longer = max(max(abs(boid.z), abs(boid.w)), 1);
    ivec2 heading = ivec2(fix_ratio(boid.z, longer), fix_ratio(boid.w, longer));
    for (int back = 0; back < 4; back++) {
        imageAtomicMax(marks, (place - back * heading) >> 15, uint(FIRST_STREAK + 16 * (3 - back) + hue_of(heading)));
    }
}
