// Puts a bank's new balls at the spawn point, each with a wait of its own, so that they fall as a steady stream.
layout(local_size_x = 256) in;

#include "life.glsl"

uniform int first_new;
uniform uint spread;  // steps

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.x, first_new / BANK_WIDTH + gl_GlobalInvocationID.y);
    if (place_of(texel) < first_new) return;
    Ball ball = load(texel);
    spawn(ball, hash(ball.key ^ step_key(-1)));
    // Multiples of the golden ratio are evenly spaced, however many of them there are.
    uint phase = (bank_start + uint(place_of(texel))) * 0x9e3779b9u;
    ball.age = -int((phase >> 16) * spread >> 16);
    ball.note = 0;
    store(texel, ball);
}
