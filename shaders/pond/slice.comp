// The slice at each column of the picture: the curve, then its envelope, each as a share of the graph's swing.
layout(local_size_x = 64) in;

#include "cells.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D now;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D intensity;
layout(rg32f, binding = 2) uniform restrict writeonly image2D columns;
uniform vec2 origin, way;  // The samples are a cell apart.
uniform int samples;
uniform float first_column, zoom, gain;
uniform bool waves, envelope;  // Without `waves` it plots the intensity.

vec2 at_cell(ivec2 cell) { return vec2(CELL(now, cell), CELL(intensity, cell)); }

vec2 at_sample(int number) {
    vec2 place = origin + way * float(clamp(number, 0, samples - 1)), beyond = fract(place);
    ivec2 cell = ivec2(floor(place));
    vec2 above = mix(at_cell(cell), at_cell(cell + ivec2(1, 0)), beyond.x);
    vec2 here = mix(above, mix(at_cell(cell + ivec2(0, 1)), at_cell(cell + 1), beyond.x), beyond.y);
    return gain * (waves ? vec2(here.x, envelope ? amplitudes(here.yyyy).x : 0.0) : vec2(here.y, 0.0));
}

// A Catmull-Rom curve through the samples.
void main() {
    int x = int(gl_GlobalInvocationID.x);
    float place = (float(x) + 0.5 - first_column) / zoom - 0.5, t = fract(place);
    int near = int(floor(place));
    vec2 a = at_sample(near - 1), b = at_sample(near), c = at_sample(near + 1), d = at_sample(near + 2);
    vec2 values = b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
    imageStore(columns, ivec2(x, 0), clamp(values, -1.1, 1.1).xyxy);
}
