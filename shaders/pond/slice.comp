// The cursor's row from the side, a column to a thread, in the band beneath the top view.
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

float crest_at(int x) { return gain * amplitude(CELL(intensity, ivec2(x / ZOOM * STRIDE, cursor))); }

float curve_at(int x) {
    float height = gain * float(CELL(now, ivec2(x / ZOOM * STRIDE, cursor))), crest = crest_at(x);
    return waves ? LEVEL - SWING * softened(height) : FLOOR - 2.0 * SWING * softened(0.45 * crest * crest);
}

void main() {
    int x = int(gl_GlobalInvocationID.x), rows = imageSize(cover).y - top;
    float band = float(rows), line = max(band / 96.0, 0.5);
    float here = curve_at(x) * band, last = curve_at(max(x - 1, 0)) * band;
    float crest = (LEVEL - SWING * softened(crest_at(x))) * band;
    for (int row = 0; row < rows; row++) {
        float y = float(row) + 0.5;
        int colour = y < here ? SKY.x : shade_of(SKY, 0.9 - (y - here) / band + 0.1 * dither(ivec2(x, row)));
        if (waves && envelope && abs(y - crest) <= line && (x & 1) == 0) colour = AMBER;
        if (y >= min(here, last) - line && y <= max(here, last) + line) colour = waves ? WATERLINE : AMBER;
        imageStore(cover, ivec2(x, top + row), uvec4(row == 0 ? SKY.x + 5 : colour));
    }
}
