// Adds each bird's light to the picture: an antialiased streak that tapers to its tail if STREAKS, else a point.
// A pixel holds two sums, between which a bird's heading divides its light. Integer sums do not depend on thread order.
#include "boids/thread.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D boids;
layout(r32ui, binding = 1) uniform restrict uimage2D birds;  // warm << 16 | cool
uniform float zoom, weight;
uniform vec2 corner;  // of the world, in the picture
uniform vec2 streak;  // its length and width

void add(ivec2 pixel, float cover, float warmth) {
    int light = int(cover * weight + 0.5), warm = int(float(light) * warmth + 0.5);
    if (light > 0) imageAtomicAdd(birds, pixel, uint(warm << 16 | light - warm));
}

void main() {
    if (thread() >= count) return;
    vec4 boid = vec4(imageLoad(boids, texel_of(thread()))) / 32768.0;
    vec2 middle = corner + boid.xy * zoom;
    vec2 heading = normalize(boid.zw + vec2(1e-6, 0.0));
    float warmth = 0.5 + 0.5 * dot(heading, vec2(0.8, 0.6));
#if STREAKS
    // Walk along whichever axis the streak follows more closely, and a little way to each side.
    bool steep = abs(heading.y) > abs(heading.x);
    vec2 from = steep ? middle.yx : middle, way = steep ? heading.yx : heading;
    float reach = 0.5 * streak.x * abs(way.x) + 0.35 * streak.y, aside = (0.5 * streak.y + 0.5) / abs(way.x);
    for (float major = floor(from.x - reach) + 0.5; major < from.x + reach + 0.5; major++) {
        float axis = from.y + (major - from.x) * way.y / way.x;
        for (float minor = floor(axis - aside + 0.5) + 0.5; minor < axis + aside; minor++) {
            vec2 place = vec2(major, minor) - from;
            float ahead = dot(place, way), off_axis = abs(place.x * way.y - place.y * way.x);
            float forward = clamp(ahead / streak.x + 0.6, 0.0, 1.0);
            float past_head = max(ahead - 0.5 * (streak.x - streak.y), 0.0);
            float cover = clamp(0.5 + mix(0.5, 0.5 * streak.y, forward) - length(vec2(past_head, off_axis)), 0.0, 1.0);
            add(ivec2(floor(steep ? vec2(minor, major) : vec2(major, minor))), cover * forward, warmth);
        }
    }
#else
    add(ivec2(floor(middle)), 1.0, warmth);
#endif
}
