// Adds a shape to the wet cells round a point or along a line. Lengths are in sixteenths of a cell.
#include "patch.glsl"
#include "fix15.glsl"

uniform ivec2 centre, direction;  // the line's, as a unit vector in 4,096ths
uniform int half_length, radius, strength, highest;
uniform bool pushes;  // Changes the water's speed. Otherwise the water is lifted and let go.

int weight_at(ivec2 cell) {
    ivec2 offset = cell * 16 - centre;
    int along = abs(offset.x * direction.x + offset.y * direction.y) >> 12;
    int across = abs(offset.x * direction.y - offset.y * direction.x) >> 12;
    ivec2 apart = min(ivec2(max(along - half_length, 0), across), radius);
    int squared = fix_ratio(min(apart.x * apart.x + apart.y * apart.y, radius * radius), radius * radius);
    int inside = ONE - squared, dome = fix_scale(inside, inside), hoop = 4 * fix_scale(inside, squared);
    int weights[] = {
        ONE - fix_ratio(max(apart.x, apart.y), radius),       // pyramid
        fix_scale(dome, inside),                              // round
        fix_scale(hoop, hoop),                                // ring
        fix_scale(ONE - 6 * squared, fix_scale(dome, dome)),  // crater: its rim holds what its middle lost
    };
#if TAPERED
    int from_the_middle = fix_ratio(min(along, half_length), max(half_length, 1));
    int share = ONE - fix_scale(from_the_middle, from_the_middle);
    return fix_scale(weights[SHAPE], fix_scale(share, share));
#else
    return weights[SHAPE];
#endif
}

void main() {
    ivec2 texel = own_texel();
    ivec4 added;
    for (int i = 0; i < 4; i++) added[i] = fix_scale(strength, weight_at(ivec2(4 * texel.x + i, texel.y)));
    added *= wetness(texel);
    imageStore(now, texel, clamp(imageLoad(now, texel) + added, -highest, highest));
    if (!pushes) imageStore(before, texel, clamp(imageLoad(before, texel) + added, -highest, highest));
}
