// The cursor's row at each column of the picture: the curve, then its envelope, each as a share of the graph's swing.
//
// The graph is linear. A row that would overflow it is scaled down as a whole, until its peak just fits.
// There is one work group.
layout(local_size_x = 64) in;

#include "cells.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D now;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D intensity;
layout(rg32f, binding = 2) uniform restrict image2D columns;
uniform int row;
uniform ivec2 ends;  // the first and last cells in sight
uniform float first_cell, zoom, gain;
uniform bool waves, envelope;  // Without `waves` it plots the intensity.

shared uint highest;  // a float's bits, which for positive floats are in the same order

vec2 at_cell(int x) {
    ivec2 cell = ivec2(clamp(x, ends.x, ends.y), row);
    float crest = gain * amplitudes(vec4(CELL(intensity, cell))).x;
    return waves ? vec2(gain * float(CELL(now, cell)), envelope ? crest : 0.0) : vec2(0.9 * crest * crest, 0.0);
}

// A Catmull-Rom curve through the cells.
vec2 at_column(int x) {
    float place = first_cell + (float(x) + 0.5) / zoom - 0.5, t = fract(place);
    int cell = int(floor(place));
    vec2 a = at_cell(cell - 1), b = at_cell(cell), c = at_cell(cell + 1), d = at_cell(cell + 2);
    return b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
}

void main() {
    int first = int(gl_LocalInvocationIndex), width = imageSize(columns).x;
    if (first == 0) highest = 0u;
    memoryBarrierShared();
    barrier();
    // The envelope, where there is one, keeps the scale steady while the waves pass.
    float peak = 1.0;
    for (int x = first; x < width; x += 64) {
        vec2 values = at_column(x);
        imageStore(columns, ivec2(x, 0), values.xyxy);
        peak = max(peak, max(abs(values.x), values.y));
    }
    atomicMax(highest, floatBitsToUint(peak));
    memoryBarrierShared();
    barrier();
    for (int x = first; x < width; x += 64)
        imageStore(columns, ivec2(x, 0), imageLoad(columns, ivec2(x, 0)) / uintBitsToFloat(highest));
}
