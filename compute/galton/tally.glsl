// The counters that balls add to: one for each place to land, and one that says that a peg was struck.
// They come in STRIPES copies, so that atomics do not queue on one address.
#include "ball.glsl"

const int COUNTERS = 64, THUNKS = 63;

layout(std430, binding = 0) restrict buffer Tally { uint counters[]; };

// The first counter for a patch of threads that run together.
int stripe_of(uvec2 patch_at) { return int((patch_at.x + patch_at.y * 7u) % uint(STRIPES)) * COUNTERS; }

void count(int stripe, inout Ball ball) {
    if (ball.landed_x != NOT_LANDED) atomicAdd(counters[stripe + counter_at(ball.landed_x)], 1u);
    ball.landed_x = NOT_LANDED;
}

void thunk(int stripe, bool struck) {
    if (struck) counters[stripe + THUNKS] = 1u;
}
