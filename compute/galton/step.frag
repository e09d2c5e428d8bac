// One step of `step.comp`, as a pass that draws over the bank. Unless `moving`, it only plots.
//
// It is for llvmpipe, which stores to an image one word at a time but writes fragments whole, which is far faster.
// A fragment reads only the texel that it replaces, which OpenGL allows from 4.5, llvmpipe's version.
#include "life.glsl"
#include "plot.glsl"
#include "tally.glsl"

const uint TILE = 64u;  // the side of the square that one of llvmpipe's threads takes

uniform bool moving;
layout(location = 0) out ivec4 motion;
layout(location = 1) out int note;

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    Ball ball = load(here);
    if (moving) advance(ball, step_key(0));
    if (place_of(here) < bank_count) {
        int stripe = stripe_of(uvec2(here) / TILE);
        count(stripe, ball);
        thunk(stripe, ball.struck);
        plot(ball, step_key(int(moving)));
    }
    motion = motion_of(ball);
    note = note_of(ball);
}
