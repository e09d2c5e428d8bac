// The RP2350 board: substeps of about 4 pixels, a true unit normal, and energy lost only on a new peg.
//
// Two quirks of the original set the width of its bell curve, and are kept: the substep is not refreshed after a bounce
// (else sd 2.12), and the peg tested is that of the ball's cell, not quite the nearest (else sd 1.83).
// The note is the last peg's number, from 1, and the COUNTED bit.
#include "ball.glsl"

struct Contact {
    ivec2 offset;
    int square;
    int peg;
};

void spawn(inout Ball ball, uint random) {
    ball.at = ivec2(320 * ONE - ONE / 2 + int(random & 0x7fffu), 50 * ONE);
    ball.velocity = ivec2((int(random) >> 18) | 1, 0);
}

int note_at(ivec2 at) { return 0; }

bool touches(ivec2 at, out Contact contact) {
    int row = over_19((at.y >> 15) - top_peg_y + 9);
    int column = column_near(at.x, row);
    ivec2 offset = at - peg_at(row, column);
    contact = Contact(offset, fix_mul(offset.x, offset.x) + fix_mul(offset.y, offset.y), row * 32 + column + 1);
    return uint(row) < uint(rows) && uint(column) <= uint(row) && contact.square > 0 && contact.square < 100 * ONE;
}

void bounce(inout Ball ball, Contact contact) {
    ivec2 normal = normal_of(contact.offset, fix_sqrt_small(contact.square));
    ball.at += 11 * normal - contact.offset;
    int push = rebound(ball.velocity, normal);
    if (push <= 0) return;

    ball.velocity += along(normal, push);
    if (contact.peg != (ball.note & ~COUNTED)) {
        ball.velocity = scaled(ball.velocity, bounciness);
        ball.note = ball.note & COUNTED | contact.peg;
        ball.struck = true;
    }
}

bool move(inout Ball ball, uint random) {
    ivec2 speed = abs(ball.velocity);
    int substeps = (max(speed.x, speed.y) >> 17) + 1;
    ivec2 stride = ivec2(vec2(speed) * (1.0 / float(substeps)) - 0.25);
    stride += ivec2(greaterThanEqual(speed - stride * substeps, ivec2(substeps)));
    stride *= sign(ball.velocity);

    // Neighbouring threads fly on until each has a contact, and then share the costly bounce.
    do {
        Contact contact;
        bool touching;
        do {
            ball.at += stride;
            substeps--;
            touching = touches(ball.at, contact);
        } while (substeps > 0 && !touching);
        if (touching) bounce(ball, contact);
    } while (substeps > 0);

    ball.velocity.y += gravity;
    if (ball.at.y > floor_y && (ball.note & COUNTED) == 0) {
        ball.landed_x = ball.at.x;
        ball.note |= COUNTED;
    }
    return ball.at.y > exit_y;
}
