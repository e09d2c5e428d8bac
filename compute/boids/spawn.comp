// Copies the first `kept` boids, their places scaled, and scatters the rest over the middle of the world.
#include "thread.glsl"
#include "fix15.glsl"
#include "hash.glsl"

layout(rgba32i, binding = 0) uniform restrict writeonly iimage2D boids;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D old;
uniform int kept, fastest;
uniform int scale, spread;  // fix15
uniform uint key;
uniform ivec2 world;

void main() {
    int index = thread();
    if (index >= count) return;
    uint own = hash(uint(index) ^ key);
    uvec4 share, rest;
    uvec4 dice = uvec4(hash(own), hash(own + 1u), hash(own + 2u), hash(own + 3u));
    umulExtended(dice, uvec4(world * spread, ivec2(2 * fastest)), share, rest);
    ivec4 fresh = ivec4(share) + ivec4(world * (ONE - spread) >> 1, -fastest, -fastest);
    ivec4 held = imageLoad(old, texel_of(index));
    held.xy = min(ivec2(fix_mul(held.x, scale), fix_mul(held.y, scale)), world * ONE - 1);
    imageStore(boids, texel_of(index), index < kept ? held : fresh);
}
