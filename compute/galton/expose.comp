// A long exposure: runs a copy of each ball ahead, adding it to a density at every step.
layout(local_size_x = 256) in;

#define PLOT 2
#include "life.glsl"
#include "plot.glsl"

uniform int steps, first_row;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.x, first_row + gl_GlobalInvocationID.y);
    if (place_of(texel) >= bank_count) return;
    Ball ball = load(texel);
    for (int done = 0; done < steps; done++) {
        plot(ball, step_key(done));
        advance(ball, step_key(done));
    }
}
