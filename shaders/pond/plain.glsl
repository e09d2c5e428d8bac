// The ripple tank: height, or time-averaged intensity, as colour.
#include "cells.glsl"
#include "colours.glsl"

layout(r8ui, binding = 2) uniform restrict readonly uimage2D cover;  // a palette index, or 0 over water
layout(r16ui, binding = 3) uniform restrict readonly uimage2D bed;   // 1 in the shallows
layout(rgba32i, binding = 4) uniform restrict readonly iimage2D field;
uniform float gain;
uniform bool averaged;

uint layer_index(ivec2 pixel) {
    int value = CELL(field, pixel / ZOOM * STRIDE);
    float level = softened(gain * (averaged ? 0.7 * amplitude(value) : float(value)));
    float light = (averaged ? level : 0.5 + 0.5 * level) + (dither(pixel) - 0.5) / 48.0;
    uint over = imageLoad(cover, pixel).x;
    int ramp = int(imageLoad(bed, pixel).x) * PLAIN_SHADES;
    return over != 0u ? over : uint(shade_of(ivec2(ramp, PLAIN_SHADES), light));
}
