// Advances one bank of balls by `steps`, in registers: memory is read and written once however many steps there are.
//
// A thread takes RUN balls in turn, or RUN pairs if PAIRED. Both are for llvmpipe, where starting a thread is costly and
// two independent balls fill the processor's pipelines.
layout(local_size_x = GROUP_X, local_size_y = GROUP_Y) in;

#include "life.glsl"
#include "plot.glsl"
#include "tally.glsl"

uniform int steps, first_row;

bool finish(ivec2 texel, Ball ball, bool real) {
    if (real) {
        store(texel, ball);
        plot(ball, step_key(steps));
    }
    return real && ball.struck;
}

void main() {
    int stripe = stripe_of(gl_WorkGroupID.xy);
    bool struck = false;
    for (int turn = 0; turn < RUN; turn++) {
        ivec2 here = ivec2(gl_GlobalInvocationID.x, first_row + int(gl_GlobalInvocationID.y) * RUN + turn);
        if (place_of(here) >= bank_count) break;
        Ball ball = load(here);
#if PAIRED
        ivec2 there = here + ivec2(BANK_WIDTH / 2, 0);
        bool has_twin = place_of(there) < bank_count;
        Ball twin = load(there);
#endif
        int done = 0;
        while (done < steps) {
            int until = min(done + SHORTER_THAN_A_FALL, steps);
            do {
                uint now = step_key(done);
                advance(ball, now);
#if PAIRED
                advance(twin, now);
#endif
            } while (++done < until);
            count(stripe, ball);
#if PAIRED
            if (has_twin) count(stripe, twin);
#endif
        }
        struck = finish(here, ball, true) || struck;
#if PAIRED
        struck = finish(there, twin, has_twin) || struck;
#endif
    }
    thunk(stripe, struck);
}
