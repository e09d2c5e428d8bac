// A ball's life under any rule: wait, fall, start again.
//
// A rule gives `spawn`; `move`, which takes one step and says whether the ball has left the board; and `note_at`, for a
// ball that starts among the pegs.
#include "ball.glsl"
#include "glass.glsl"
#include RULE

// Some balls balance on a peg for ever. The slowest seen to land took 2,519 steps.
const uint STUCK_AGE = 20000u;

uniform uint first_step;

uint step_key(int ahead) { return hash((first_step + uint(ahead)) ^ seed); }

void advance(inout Ball ball, uint now) {
    uint random = hash(ball.key ^ now);
    bool gone = move(ball, random);
    if (GLASS != 0) confine(ball);
    // As an unsigned number a waiting ball's age is huge too, which holds it at the spawn point.
    if (gone || uint(ball.age) >= STUCK_AGE) {
        spawn(ball, random);
        ball.note = 0;
        ball.age = min(ball.age + 1, ball.new_age);
    } else {
        ball.age++;
    }
}
