// A ball, the board that it falls through, and where balls are stored.
//
// Positions are fix15 pixels of the originals' 640x480 screen. Row r has r + 1 pegs, 38 apart and centred on x = 320.
// Each ball takes 20 bytes: x, y, vx, vy in `motions`, and age << 16 | note in `notes`.
#include "fix15.glsl"
#include "hash.glsl"

const int BANK_WIDTH = 256;
const int NOT_LANDED = 1 << 31;
const int COUNTED = 1 << 15;  // in a note: this fall adds to no further bin

layout(rgba32i, binding = 0) uniform restrict iimage2D motions;
layout(r32i, binding = 1) uniform restrict iimage2D notes;

uniform uint seed;
uniform uint bank_start;  // the number of this bank's first ball
uniform int bank_count;
uniform uint first_spare; // balls from this number on wait until they are dropped
uniform int rows;
uniform int gravity;
uniform int bounciness;
uniform int top_peg_y;    // whole pixels
uniform int floor_y;      // a ball is counted past this
uniform int exit_y;       // and starts again past this

struct Ball {
    ivec2 at;
    ivec2 velocity;
    int age;       // steps since it spawned; negative while it waits for its turn
    int new_age;   // what its waiting counts up to: 0, or for a spare -1
    int note;      // 16 bits that the rule keeps
    uint key;      // its own random stream
    int landed_x;  // where it landed, until the kernel counts it
    bool struck;   // it made a thunk during this dispatch
};

// Flooring quotients for 0 <= pixels < 4660. Negative stays negative, and larger stays far off the board.
int over_19(int pixels) { return (pixels * 3450) >> 16; }
int over_38(int pixels) { return (pixels * 1725) >> 16; }

int column_near(int x, int row) { return over_38((x >> 15) - 301 + 19 * row); }
ivec2 peg_at(int row, int column) { return ivec2(320 - 19 * row + 38 * column, top_peg_y + 19 * row) << 15; }

// A bin's counter. The first and the last are for balls that land beyond the outer bins.
int counter_at(int x) { return clamp(column_near(x, rows), -1, rows + 1) + 1; }

ivec2 scaled(ivec2 v, int unit) { return ivec2(fix_scale(v.x, unit), fix_scale(v.y, unit)); }
ivec2 along(ivec2 normal, int size) { return ivec2(fix_scale(size, normal.x), fix_scale(size, normal.y)); }
ivec2 normal_of(ivec2 offset, int size) { return ivec2(fix_ratio(offset.x, size), fix_ratio(offset.y, size)); }

// What a mirror bounce adds along the normal: positive only if the ball approaches.
int rebound(ivec2 velocity, ivec2 normal) {
    return -2 * (fix_scale(velocity.x, normal.x) + fix_scale(velocity.y, normal.y));
}

int place_of(ivec2 texel) { return texel.y * BANK_WIDTH + texel.x; }

Ball load(ivec2 texel) {
    ivec4 motion = imageLoad(motions, texel);
    int both = imageLoad(notes, texel).x;
    uint number = bank_start + uint(place_of(texel));
    int new_age = number < first_spare ? 0 : -1;
    return Ball(motion.xy, motion.zw, both >> 16, new_age, both & 0xffff, hash(number + seed), NOT_LANDED, false);
}

ivec4 motion_of(Ball ball) { return ivec4(ball.at, ball.velocity); }
int note_of(Ball ball) { return ball.age << 16 | ball.note; }

void store(ivec2 texel, Ball ball) {
    imageStore(motions, texel, motion_of(ball));
    imageStore(notes, texel, ivec4(note_of(ball)));
}
