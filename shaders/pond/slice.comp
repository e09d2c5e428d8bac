// The cursor's row from the side, a column to a thread, in the band beneath the top view.
//
// The graph is linear. A row that would overflow the band is scaled down as a whole, until its peak just fits.
layout(local_size_x = 64) in;

#include "cells.glsl"
#include "colours.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D now;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D intensity;
layout(r8ui, binding = 2) uniform restrict writeonly uimage2D cover;
uniform int cursor, top;
uniform float gain;
uniform bool waves, envelope;  // Without `waves` it plots the intensity.

// Shares of the band's height, from its top.
const float LEVEL = 0.62, SWING = 0.35, FLOOR = 0.98;

shared uint highest;  // a float's bits, which for positive floats are in the same order

float height_at(int x) { return gain * float(CELL(now, ivec2(x / ZOOM * STRIDE, cursor))); }

float crest_at(int x) { return gain * amplitude(CELL(intensity, ivec2(x / ZOOM * STRIDE, cursor))); }

float power_at(int x) { return 0.45 * crest_at(x) * crest_at(x); }

// The envelope, where there is one, keeps the scale steady while the waves pass.
float extent_at(int x) { return waves ? max(abs(height_at(x)), envelope ? crest_at(x) : 0.0) : power_at(x); }

// Each work group finds it for itself.
float full_scale() {
    if (gl_LocalInvocationIndex == 0u) highest = 0u;
    memoryBarrierShared();
    barrier();
    float own = 1.0;
    for (int x = int(gl_LocalInvocationIndex); x < imageSize(cover).x; x += 64) own = max(own, extent_at(x));
    atomicMax(highest, floatBitsToUint(own));
    memoryBarrierShared();
    barrier();
    return uintBitsToFloat(highest);
}

float curve_at(int x, float full) {
    return waves ? LEVEL - SWING * height_at(x) / full : FLOOR - 2.0 * SWING * power_at(x) / full;
}

void main() {
    int x = int(gl_GlobalInvocationID.x), rows = imageSize(cover).y - top;
    float band = float(rows), line = max(band / 96.0, 0.5), full = full_scale();
    float here = curve_at(x, full) * band, last = curve_at(max(x - 1, 0), full) * band;
    float crest = (LEVEL - SWING * crest_at(x) / full) * band;
    for (int row = 0; row < rows; row++) {
        float y = float(row) + 0.5;
        int colour = y < here ? SKY.x : shade_of(SKY, 0.9 - (y - here) / band + 0.1 * dither(ivec2(x, row)));
        if (waves && envelope && abs(y - crest) <= line && (x & 1) == 0) colour = AMBER;
        if (y >= min(here, last) - line && y <= max(here, last) + line) colour = waves ? WATERLINE : AMBER;
        imageStore(cover, ivec2(x, top + row), uvec4(row == 0 ? SKY.x + 5 : colour));
    }
}
