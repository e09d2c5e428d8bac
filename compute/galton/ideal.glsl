// The textbook board: a fresh coin at every peg, and a hop to the peg that it chose.
//
// The note is COUNTED | coins << 6 | rights. It alone decides the bin, so turning a knob in mid-hop biases nothing.
#include "ball.glsl"

uniform uint bias;  // p * 2^31
uniform ivec2 hop;  // the velocity of a hop to the right

void spawn(inout Ball ball, uint random) {
    ball.at = ivec2(320, 50) * ONE;
    ball.velocity = ivec2(0);
}

// It falls to the nearest peg of the row beneath it.
int note_at(ivec2 at) {
    int row = clamp(over_19((at.y >> 15) - top_peg_y + 29), 0, rows);
    return row << 6 | clamp(column_near(at.x, row), 0, row);
}

bool move(inout Ball ball, uint random) {
    int coins = ball.note >> 6 & 63;
    ivec2 target = peg_at(coins, ball.note & 63) - ivec2(0, 10 * ONE);
    ball.velocity.y += gravity;
    ball.at += ball.velocity;
    if ((ball.at.x - target.x) * sign(ball.velocity.x) > 0) {
        ball.at.x = target.x;
        ball.velocity.x = 0;
    }

    if (coins < rows && ball.at.y >= target.y) {
        bool right = random >> 1 < bias;
        ball.at = target;
        ball.velocity = ivec2(right ? hop.x : -hop.x, hop.y);
        ball.note += 64 + int(right);
        ball.struck = true;
    } else if (ball.at.y > floor_y && (ball.note & COUNTED) == 0) {
        ball.landed_x = target.x;
        ball.note |= COUNTED;
    }
    return ball.at.y > exit_y;
}
