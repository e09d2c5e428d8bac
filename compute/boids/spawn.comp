// Copies the first `kept` boids, and scatters the rest at random.
#include "thread.glsl"
#include "fix15.glsl"
#include "hash.glsl"

layout(rgba32i, binding = 0) uniform restrict writeonly iimage2D boids;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D old;
uniform int kept, fastest;
uniform uint key;
uniform ivec2 world;

void main() {
    int index = thread();
    if (index >= count) return;
    uint own = hash(uint(index) ^ key);
    uvec4 share, rest;
    uvec4 dice = uvec4(hash(own), hash(own + 1u), hash(own + 2u), hash(own + 3u));
    umulExtended(dice, uvec4(world * ONE, ivec2(2 * fastest)), share, rest);
    ivec4 fresh = ivec4(share) - ivec4(0, 0, fastest, fastest);
    imageStore(boids, texel_of(index), index < kept ? imageLoad(old, texel_of(index)) : fresh);
}
