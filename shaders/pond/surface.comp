// What the surface does to light, a byte each: how far it bends the view across and down, its gleam, and its caustic.
//
// A curved surface is a lens. The patch of bed that a cell lights has the area det(I - depth * curvature), so the light
// there is one over that, and gathers in thin bright lines where it passes through 0.
// A thread sweeps down ROWS rows, four samples wide.
layout(local_size_x = 32) in;

#include "cells.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D now;
layout(r32ui, binding = 4) uniform restrict writeonly uimage2D surface;
uniform float gain, fineness;

const float BEND = 30.0, DEPTH = 52.0, TILT = 7.0;

struct Row {
    vec4 west, own, east;
};

Row row_at(int texel, int y) {
#if STRIDE == 1
    vec4 own = vec4(imageLoad(now, ivec2(texel, y)));
#else
    vec4 own;
    for (int i = 0; i < 4; i++) own[i] = float(CELL(now, ivec2(4 * texel + i, y) * STRIDE));
#endif
    int west = CELL(now, ivec2(4 * texel - 1, y) * STRIDE), east = CELL(now, ivec2(4 * texel + 4, y) * STRIDE);
    return Row(vec4(west, own.xyz), own, vec4(own.yzw, east));
}

uvec4 byte(vec4 value) { return uvec4(ivec4(clamp(value, 0.0, 255.0))); }

void main() {
    int texel = int(gl_GlobalInvocationID.x), top = int(gl_GlobalInvocationID.y) * ROWS;
    float to_slope = 0.5 * gain * fineness, to_lens = DEPTH * gain * fineness * fineness;
    float to_pixels = BEND * fineness * float(ZOOM);
    Row above = row_at(texel, top - 1), middle = row_at(texel, top);
    for (int y = top; y < top + ROWS; y++) {
        Row below = row_at(texel, y + 1);
        vec4 across = (middle.east - middle.west) * to_slope, down = (below.own - above.own) * to_slope;
        // Steep water is shown less steep than it is, so that a storm does not wash the picture out.
        vec4 ease = inversesqrt(1.0 + 30.0 * (across * across + down * down));
        across *= ease;
        down *= ease;

        vec4 xx = (middle.east + middle.west - 2.0 * middle.own) * to_lens;
        vec4 yy = (below.own + above.own - 2.0 * middle.own) * to_lens;
        vec4 xy = (below.east - below.west - above.east + above.west) * (0.25 * to_lens);
        vec4 area = (1.0 + xx) * (1.0 + yy) - xy * xy;
        vec4 caustic = 1.04 * inversesqrt(area * area + 0.09);

        vec4 facing = TILT * (0.6 * across + 0.8 * down), aside = TILT * (0.8 * across - 0.6 * down);
        vec4 glint = max(1.0 - 22.0 * ((facing - 1.0) * (facing - 1.0) + aside * aside), 0.0);
        vec4 gleam = 0.13 * facing + 0.02 * facing * facing + 0.55 * glint * glint;

        uvec4 words = byte(128.5 + across * to_pixels) | byte(128.5 + down * to_pixels) << 8 |
                      byte(64.5 + 128.0 * gleam) << 16 | byte(60.0 * caustic) << 24;
        for (int i = 0; i < 4; i++) imageStore(surface, ivec2(4 * texel + i, y), uvec4(words[i]));
        above = middle;
        middle = below;
    }
}
