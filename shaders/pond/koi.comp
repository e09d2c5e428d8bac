// Stamps each fish, a work group to a fish. A word is frame << 16 | layer << 9 | white << 8 | paleness. The greatest
// wins, so this frame's words bury the last one's, and fish overlap in the same order on any GPU.
layout(local_size_x = 64) in;

#include "boids/rows.glsl"
#include "hash.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D boids;
layout(r32ui, binding = 1) uniform restrict uimage2D fish;
uniform float fineness;  // pixels in the flock's unit of length
uniform float beat;      // of the tails, in turns
uniform uint frame;

void main() {
    uint own = hash(gl_WorkGroupID.x + 1u);
    vec4 traits = unpackUnorm4x8(own), boid = vec4(imageLoad(boids, texel_of(int(gl_WorkGroupID.x)))) / 32768.0;
    vec2 centre = boid.xy * fineness, ahead = normalize(boid.zw + vec2(1e-6, 0.0)), aside = vec2(-ahead.y, ahead.x);
    float size = (10.0 + 6.0 * traits.x) * fineness, effort = min(0.12 + 0.12 * length(boid.zw), 0.3);
    int side = 2 * int(1.1 * size) + 2;
    for (int index = int(gl_LocalInvocationIndex); index < side * side; index += 64) {
        int row = int((float(index) + 0.5) / float(side));
        ivec2 pixel = ivec2(centre) - side / 2 + ivec2(index - row * side, row);
        vec2 offset = (vec2(pixel) + 0.5 - centre) / size;
        // `along` runs from 0 at the nose to 1 at the tail's tip, and a bend travels down it.
        float along = 0.5 - 0.5 * dot(offset, ahead);
        float across = dot(offset, aside) - effort * along * along * sin(6.2832 * (beat + traits.y - 0.8 * along));
        float wide = abs(across), girth = 0.95 * sqrt(max(along, 0.0)) * max(0.82 - along, 0.0) * (0.75 + along * 0.2);
        bool body = wide < girth + 0.03 * float(along > 0.0 && along < 0.82);
        bool tail = wide < (along - 0.76) * 1.15 && along < 0.93 + 0.35 * wide && along < 1.0;
        bool fins = along > 0.14 + 0.45 * wide && along < 0.27 + 0.3 * wide && wide < 0.48;

        float blotch = sin(11.0 * along + 6.28 * traits.z) + 0.7 * sin(9.0 * across + 5.0 * along + 6.28 * traits.y);
        bool white = blotch > 3.2 * traits.w - 1.0;
        float round_off = 1.0 - wide * wide / (girth * girth + 0.01);
        float paleness = body ? 0.42 + 0.2 * max(round_off, 0.0) : 0.3;
        uint word = frame << 16 | (own >> 9 & 127u) << 9 | uint(white || fins && !body) << 8 | uint(255.0 * paleness);
        if (body || tail || fins) imageAtomicMax(fish, pixel, word);
    }
}
