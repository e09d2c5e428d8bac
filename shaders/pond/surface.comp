// Three measures of the surface at each sample, from -1 to 1, packed as surface.glsl reads them.
//
// SUNLIT: its slope across and down, and how it gathers light. A curved surface is a lens: the patch of bed that a cell
// lights has the area det(I + depth * curvature), so light gathers in thin bright lines where that passes through 0.
// Otherwise: its slope toward the light, nothing, and its place on the ramp of colours.
// A thread sweeps down ROWS rows, four samples wide.
layout(local_size_x = 32) in;

#include "cells.glsl"

layout(r32ui, binding = 0) uniform restrict writeonly uimage2D surface;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D field;
uniform float gain;
uniform float length_unit;  // in samples

const float STEEPNESS = 5.5, DEPTH = 60.0;

// Each is along the row.
struct Row {
    vec4 height, slope, curvature;
};

Row row_at(int texel, int y) {
#if STRIDE == 1
    vec4 own = vec4(imageLoad(field, ivec2(texel, y)));
#else
    vec4 own;
    for (int i = 0; i < 4; i++) own[i] = float(CELL(field, ivec2(4 * texel + i, y) * STRIDE));
#endif
    vec2 ends = vec2(CELL(field, ivec2(4 * texel - 1, y) * STRIDE), CELL(field, ivec2(4 * texel + 4, y) * STRIDE));
#if AVERAGED
    own = amplitudes(own);
    ends = amplitudes(ends.xyxy).xy;
#endif
    vec4 west = vec4(ends.x, own.xyz), east = vec4(own.yzw, ends.y);
    return Row(own, 0.5 * (east - west), east + west - 2.0 * own);
}

// Linear near 0, and never past 1 either way.
vec4 softened(vec4 value) { return value * inversesqrt(1.0 + value * value); }

ivec4 levels(vec4 value, int most) { return ivec4((clamp(value, -1.0, 1.0) + 1.0) * float(most / 2) + 0.5); }

void main() {
    int texel = int(gl_GlobalInvocationID.x), top = int(gl_GlobalInvocationID.y) * ROWS;
    float to_slope = gain * length_unit;
    Row above = row_at(texel, top - 1), middle = row_at(texel, top);
    for (int y = top; y < top + ROWS; y++) {
        Row below = row_at(texel, y + 1);
        vec4 across = middle.slope * to_slope, down = 0.5 * (below.height - above.height) * to_slope;
#if SUNLIT
        // Steep water is shown less steep than it is, so that a storm does not wash the picture out.
        vec4 ease = STEEPNESS * inversesqrt(1.0 + STEEPNESS * STEEPNESS * (across * across + down * down));
        // Each curvature is averaged the other way, which hides the grid's own chequered chop.
        float to_lens = DEPTH * to_slope * length_unit;
        vec4 chop = 0.25 * (below.curvature + above.curvature - 2.0 * middle.curvature);
        vec4 xx = (middle.curvature + chop) * to_lens;
        vec4 yy = (below.height + above.height - 2.0 * middle.height + chop) * to_lens;
        vec4 xy = 0.5 * (below.slope - above.slope) * to_lens;
        vec4 first = across * ease, second = down * ease;
        vec4 third = 0.25 * ((1.0 + xx) * (1.0 + yy) - xy * xy);
#else
        vec4 first = softened(1.6 * across + 2.2 * down), second = vec4(0.0);
        vec4 third = AVERAGED == 1 ? 2.0 * softened(0.7 * gain * middle.height) - 1.0 : softened(gain * middle.height);
#endif
        ivec4 words = levels(first, 2047) | levels(second, 2047) << 11 | levels(third, 1023) << 22;
        for (int i = 0; i < 4; i++) imageStore(surface, ivec2(4 * texel + i, y), uvec4(words[i]));
        above = middle;
        middle = below;
    }
}
