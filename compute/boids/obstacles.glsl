// Keeps boids off the non-zero texels of an image. OBSTACLES is 1, 2 or 3 for an unsigned, signed or float one.
#include "fix15.glsl"

#if OBSTACLES == 1
layout(binding = 1) uniform usampler2D obstacles;
#elif OBSTACLES == 2
layout(binding = 1) uniform isampler2D obstacles;
#else
layout(binding = 1) uniform sampler2D obstacles;
#endif
uniform int obstacle_scale, obstacle_look, obstacle_turn;

const ivec2 COMPASS[8] = ivec2[](
    ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1), ivec2(1, 1), ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1));

// Past its edge, the image is like its edge.
bool blocked(ivec2 place) {
    ivec2 texel = ivec2(fix_mul(place.x >> 7, obstacle_scale), fix_mul(place.y >> 7, obstacle_scale)) >> 8;
    return float(texelFetch(obstacles, clamp(texel, ivec2(0), textureSize(obstacles, 0) - 1), 0).x) != 0.0;
}

ivec2 shunning(ivec2 place) {
    ivec2 away = ivec2(0);
    for (int way = 0; way < 8; way++) away -= COMPASS[way] * int(blocked(place + COMPASS[way] * obstacle_look));
    return sign(away) * obstacle_turn;
}

// A boulder may land on a boid. It comes out at the first clear spot, on rings of doubling size.
ivec2 freed(ivec2 place, ivec2 far_corner) {
    ivec2 spot = place;
    for (int probe = 0; blocked(spot); probe++) {
        if (probe == 96) return place;
        spot = clamp(place + COMPASS[probe & 7] * (2 * ONE << (probe >> 3)), ivec2(0), far_corner);
    }
    return spot;
}
