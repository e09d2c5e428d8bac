// The glass of a board's case: a neck under the hopper, a roof along the outer pegs, and sides round the bins.
// board.py has its measurements, for a ball's middle.
#include "ball.glsl"

uniform ivec4 glass;  // the neck's top; its half width; the roof's half width at y = 0; the sides' half width

// The glass stops a ball's climb, and turns it back with a quarter of its speed across. A true mirror would lead bouncy
// balls down the lane outside the pegs, and into the end bins.
void confine(inout Ball ball) {
    int across = ball.at.x - 320 * ONE, room = clamp(ball.at.y + glass.z, glass.y, glass.w);
    bool beside = abs(across) > room;
    if (beside || ball.at.y < glass.x) ball.velocity.y = max(ball.velocity.y, 0);
    if (beside) ball.velocity.x = -sign(across) * (abs(ball.velocity.x) >> 2);
    ball.at = ivec2(320 * ONE + clamp(across, -room, room), max(ball.at.y, glass.x));
    if (ball.landed_x != NOT_LANDED) ball.landed_x = clamp(ball.landed_x, 320 * ONE - glass.w, 320 * ONE + glass.w);
}
