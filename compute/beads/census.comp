// Counts the beads, RUN to a thread, into the counters that stats.py names. Those in the bins below `paint_line` also
// take their bin's number, plus 1, as their colour.
#include "heading.glsl"
#include "neighbours.glsl"

layout(r32i, binding = 5) uniform restrict iimage2D tags;
layout(std430, binding = 0) restrict buffer Counters { int counters[STRIPES][FIRST_BAR + MOST_BARS]; };
uniform int total, width;
uniform int gate_line, bins_line, paint_line;
uniform int bar_width, bars;

const int STILL = ONE / 512;
const bool BY_SPEED = GAS != 0;

// Closing speed times distance, over the beads that this one is about to collide with.
int virial(int slot, Bead bead) {
    int sum = 0;
    Walk walk = walk_round(slot, bead, 0);
    Bead other;
    do {
        other = bead_in(walk.link - 1);
        ivec2 gap = other.at - bead.at;
        int closing = inner(bead.velocity - other.velocity, rounded_evenly(gap, 3));
        sum += squeeze(walk, gap) > 0 ? rounded(max(closing, 0), 17) : 0;
    } while (go_on(walk, other));
    return sum;
}

void main() {
    int stripe = thread() / GROUP % STRIPES;
    int sums[FIRST_BAR] = int[](0, 0, 0, 0, 0, 0, 0, 0);
    int slot = thread() * RUN, end = min(slot + RUN, total);
    if (slot >= end) return;
    do {
        Bead bead = bead_in(slot);
        ivec2 coarse = rounded(bead.velocity, 2);
        int square = inner(coarse, coarse), speed = 4 * root(square), level = bead.knock >> 1;
        sums[0] += int(bead.at.y < gate_line);
        sums[1] += int(speed > STILL);
        sums[2] += int(level > 0) & bead.knock;
        sums[3] += int(level > 0) & ~bead.knock;
        sums[4] += level;
        sums[5] += level * int(uint(bead.at.x >> 11) / uint(width));
        sums[6] += rounded(square, 14);
        if (BY_SPEED) sums[7] += virial(slot, bead);
        if (BY_SPEED || bead.at.y >= bins_line) {
            int bar = min(int(uint(BY_SPEED ? speed : bead.at.x) / uint(bar_width)), bars - 1);
            atomicAdd(counters[stripe][FIRST_BAR + bar], 1);
            if (bead.at.y >= paint_line) {
                int number = imageLoad(tags, texel_of(slot)).x & 0xffffff;
                imageStore(tags, texel_of(slot), ivec4((bar + 1) << 24 | number));
            }
        }
    } while (++slot < end);
    for (int counter = 0; counter < FIRST_BAR; counter++) atomicAdd(counters[stripe][counter], sums[counter]);
}
