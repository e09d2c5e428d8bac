// Puts a bank's new balls at the spawn point, each with a wait of its own, so that they fall as a steady stream.
//
// When `dropping`, it lets spare balls go at once instead, unless they are still falling. From the spawn point they are
// like any other. From a `hand` among the pegs they are not part of the experiment, and are not counted.
// When `unsticking`, it drops again only those that are stuck, so that a ball which falls once is sure to land.
layout(local_size_x = 256) in;

#include "life.glsl"

uniform int first_new, past_new;
uniform uint spread;  // the steps of a usual fall
uniform bool dropping, by_hand, unsticking;
uniform ivec2 hand;

// One with no speed across is balanced on a peg. The slowest of the others take about five times as long as usual.
bool stuck(Ball ball) {
    return (ball.note & COUNTED) == 0 && ball.age > int(spread) * (ball.velocity.x == 0 ? 2 : 12);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.x, first_new / BANK_WIDTH + gl_GlobalInvocationID.y);
    if (place_of(texel) < first_new || place_of(texel) >= past_new) return;
    Ball ball = load(texel);
    if (unsticking ? !stuck(ball) : dropping && ball.age >= 0) return;
    uint random = hash(ball.key ^ step_key(-1));
    spawn(ball, random);
    // Multiples of the golden ratio are evenly spaced, however many of them there are.
    uint phase = (bank_start + uint(place_of(texel))) * 0x9e3779b9u;
    ball.age = dropping ? 0 : min(-int((phase >> 16) * spread >> 16), ball.new_age);
    ball.note = 0;
    if (by_hand) {
        uint aside = hash(random);
        ball.at = hand + (ivec2(aside & 0xffffu, aside >> 16) - ONE) * 5;
        ball.note = note_at(ball.at) | COUNTED;
    }
    store(texel, ball);
}
