// One level of a prefix sum, `fan` entries a thread. Going up, it totals them. Going DOWN, it turns them into running
// totals from the level above, and zeroes the counts for the next step.
#include "thread.glsl"

layout(r32i, binding = 5) uniform restrict iimage2D counts;
layout(r32i, binding = 6) uniform restrict writeonly iimage2D starts;
layout(r32i, binding = 7) uniform restrict iimage2D above;

uniform int fan;  // not a constant: nouveau cannot compile the unrolled loop

void main() {
    int index = thread();
    if (index >= count) return;
    int total = DOWN != 0 ? imageLoad(above, texel_of(index)).x : 0;
    for (int part = 0; part < fan; part++) {
        ivec2 entry = texel_of(index * fan + part);
        int here = imageLoad(counts, entry).x;
#if DOWN
        imageStore(starts, entry, ivec4(total));
        imageStore(counts, entry, ivec4(0));
#endif
        total += here;
    }
#if !DOWN
    imageStore(above, texel_of(index), ivec4(total));
#endif
}
