// Three measures of the surface at each sample, from -1 to 1, packed as surface.glsl reads them.
//
// SUNLIT: its slope across and down, and how it gathers light. A curved surface is a lens: the patch of bed that a cell
// lights has the area det(I + depth * curvature), so light gathers in thin bright lines where that passes through 0.
// Otherwise: its slope toward the light, nothing, and its height or amplitude.
// NIGHT: that slope, its amplitude, and its height as a share of that.
// A fragment is four samples wide, as a texel of the water is.
#include "cells.glsl"

layout(rgba32i, binding = 1) uniform restrict readonly iimage2D field;
#if NIGHT
layout(rgba32i, binding = 2) uniform restrict readonly iimage2D intensity;
#endif
uniform float gain;
uniform float length_unit;  // in samples
out ivec4 words;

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

ivec4 levels(vec4 value, int bits) { return ivec4(value * float((1 << bits - 1) - 1)) & (1 << bits) - 1; }

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Row above = row_at(texel.x, texel.y - 1), middle = row_at(texel.x, texel.y), below = row_at(texel.x, texel.y + 1);
    float to_slope = gain * length_unit;
    vec4 across = middle.slope * to_slope, down = (below.height - above.height) * (0.5 * to_slope);
#if SUNLIT
    // Steep water is shown less steep than it is, so that a storm does not wash the picture out.
    vec4 ease = inversesqrt(1.0 / (STEEPNESS * STEEPNESS) + across * across + down * down);
    // Each curvature is averaged the other way, which hides the grid's own chequered chop.
    float to_lens = DEPTH * to_slope * length_unit;
    vec4 chop = 0.25 * (below.curvature + above.curvature - 2.0 * middle.curvature);
    vec4 xx = (middle.curvature + chop) * to_lens;
    vec4 yy = (below.height + above.height - 2.0 * middle.height + chop) * to_lens;
    vec4 xy = (below.slope - above.slope) * (0.5 * to_lens);
    vec4 spread = clamp(0.25 * (xx + yy + xx * yy - xy * xy), -1.0, 1.0);  // a quarter of the area, less 1
    words = levels(across * ease, 11) | levels(down * ease, 11) << 11 | levels(spread, 10) << 22;
#elif NIGHT
    vec4 mean;
    for (int i = 0; i < 4; i++) mean[i] = float(CELL(intensity, ivec2(4 * texel.x + i, texel.y) * STRIDE));
    vec4 height = gain * middle.height, amplitude = gain * amplitudes(mean);
    amplitude = sqrt(0.9 * amplitude * amplitude + 0.15 * height * height);  // a wave that has just come has no mean yet
    vec4 share = clamp(height / (amplitude + 0.02), -1.0, 1.0);
    words = levels(softened(1.6 * across + 2.2 * down), 11) | levels(softened(0.7 * amplitude), 11) << 11;
    words |= levels(share, 10) << 22;
#else
    vec4 shade = softened((AVERAGED == 1 ? 0.7 : 1.0) * gain * middle.height);
    words = levels(softened(1.6 * across + 2.2 * down), 11) | levels(shade, 10) << 22;
#endif
}
