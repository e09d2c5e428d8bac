// Looks down through the surface at the bed, which is lit through the surface a little way toward the sun.
#include "colours.glsl"

layout(r8ui, binding = 2) uniform restrict readonly uimage2D cover;     // a palette index, or 0 over water
layout(r16ui, binding = 3) uniform restrict readonly uimage2D bed;      // sunshine << 10 | ramp << 8 | paleness
layout(r32ui, binding = 4) uniform restrict readonly uimage2D surface;  // see surface.comp
uniform float fineness;

#if FISH
layout(r32ui, binding = 5) uniform restrict readonly uimage2D fish;  // see koi.comp
uniform uint frame;
#endif

uint layer_index(ivec2 pixel) {
    ivec2 last = imageSize(bed) - 1;
    int here = int(imageLoad(surface, pixel / ZOOM).x);
    ivec2 seen = clamp(pixel + (ivec2(here, here >> 8) & 255) - 128, ivec2(0), last);
    int under = int(imageLoad(bed, seen).x), ramp = under >> 8 & 3;
    ivec2 lit_through = max(seen - ivec2(vec2(3.0, 4.0) * fineness), 0);
    float caustic = float(int(imageLoad(surface, lit_through / ZOOM).x >> 24)) / 60.0;
    float paleness = float(under & 255) / 255.0, sunshine = float(under >> 10) / 63.0;

    float light = paleness * 0.68 + (0.13 + 0.05 * paleness) * caustic * sunshine;
#if FISH
    // They swim half-way down, so they are bent half as far.
    uint koi = imageLoad(fish, (pixel + seen) >> 1).x;
    if (imageLoad(fish, seen - ivec2(vec2(5.0, 7.0) * fineness)).x >> 16 == frame) light = paleness * 0.6;
    if (koi >> 16 == frame) {
        ramp = 4 + int(koi >> 8 & 1u);
        light = float(koi & 255u) / 255.0 + 0.06 * (caustic - 1.0);
    }
#endif
    light += float((here >> 16 & 255) - 64) / 128.0 + (dither(pixel) - 0.5) / float(SHADES);
    uint over = imageLoad(cover, pixel).x;
    return over != 0u ? over : uint(shade_of(ivec2(ramp * SHADES, SHADES), light));
}
