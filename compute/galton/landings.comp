// Runs a copy of each ball ahead of `step.comp`, to note the step at which it will land and the counter that it adds to.
// The steps are too few for a ball to land twice. One that does not land gets 0.
layout(local_size_x = 256) in;

#include "life.glsl"

layout(r32ui, binding = 2) uniform restrict writeonly uimage2D landings;
uniform int steps, first_row;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.x, first_row + gl_GlobalInvocationID.y);
    Ball ball = load(texel);
    int taken = 0;
    while (taken < steps && ball.landed_x == NOT_LANDED) advance(ball, step_key(taken++));
    bool landed = ball.landed_x != NOT_LANDED && place_of(texel) < bank_count;
    imageStore(landings, texel, uvec4(landed ? taken << 8 | counter_at(ball.landed_x) : 0));
}
