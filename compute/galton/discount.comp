// Marks the balls in flight as counted already, so that they fall on but land in no bin.
layout(local_size_x = 256) in;

#include "ball.glsl"

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int both = imageLoad(notes, texel).x;
    if (both >> 16 > 0) imageStore(notes, texel, ivec4(both | COUNTED));
}
