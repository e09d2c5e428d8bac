// The RP2040 board, bit for bit: collide with a square around the nearest peg, then update the ball.
// Distance is the alpha-max-plus-beta-min estimate, so the normal is only roughly of unit length.
#include "ball.glsl"

#ifndef PAIRED
#define PAIRED 0
#endif
const int ALPHA = 31471, BETA = 13035;

void spawn(inout Ball ball, uint random) {
    ball.at = ivec2(320, 66) * ONE;
    ball.velocity = ivec2(ONE - int(random & 0xffffu), 0);
}

int note_at(ivec2 at) { return 0; }

void collide(inout Ball ball) {
    int row = clamp(over_19((ball.at.y >> 15) - top_peg_y + 9), 0, rows - 1);
    ivec2 peg = peg_at(row, clamp(column_near(ball.at.x, row), 0, row));
    ivec2 offset = ball.at - peg, size = abs(offset);
    int longer = max(size.x, size.y);
    bool inside = longer < 8 * ONE;
#if !PAIRED
    // A pair goes on, and selects. Mesa 25's llvmpipe would really branch, and the two would no longer overlap.
    if (!inside) return;
#endif

    // Inside the square these products fit in 32 bits. Outside it they are not used.
    int apart = longer + (longer * (ALPHA - ONE) >> 15) + int(uint(min(size.x, size.y)) * uint(BETA) >> 15);
    ivec2 normal = normal_of(offset, max(apart, 1));
    int push = rebound(ball.velocity, normal);
    ivec2 at = peg + along(normal, apart + ONE), velocity = scaled(ball.velocity + along(normal, push), bounciness);

    bool bounces = inside && push > 0;
    ball.at = bounces ? at : ball.at;
    ball.velocity = bounces ? velocity : ball.velocity;
    ball.struck = ball.struck || inside;
}

bool move(inout Ball ball, uint random) {
    collide(ball);
    bool landed = ball.at.y > floor_y;
    if (landed && ball.note != COUNTED) ball.landed_x = ball.at.x;

    int overhang = 19 * ONE * max(rows - 16, 0);
    int nudge = ball.at.x > 640 * ONE + overhang ? -5 * ONE : ball.at.x < -overhang ? 5 * ONE : 0;
    ball.at.x += nudge;
    if (nudge != 0) ball.velocity.x = -ball.velocity.x;
    if (ball.at.y < 40 * ONE) {
        ball.velocity.y = -ball.velocity.y;
        ball.at.y += 5 * ONE;
    }
    ball.velocity.y += gravity;
    ball.at += ball.velocity;
    return landed;
}
