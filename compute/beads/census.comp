// Counts the beads, RUN to a thread, into the counters that census.py names. Those in the bins below `paint_line` also
// take their bin's number, plus 1, as their colour.
#include "boids/thread.glsl"
#include "bead.glsl"
#include "heading.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D beads;
layout(r32i, binding = 5) uniform restrict iimage2D tags;
layout(std430, binding = 0) restrict buffer Counters { int counters[STRIPES][FIRST_BAR + MOST_BARS]; };
uniform int total, width;
uniform int gate_line, bins_line, paint_line;
uniform int bar_width, bars;
uniform bool by_speed;

const int STILL = ONE / 512;

void main() {
    int stripe = thread() / GROUP % STRIPES;
    int sums[FIRST_BAR] = int[](0, 0, 0, 0, 0, 0, 0);
    int slot = thread() * RUN, end = min(slot + RUN, total);
    if (slot >= end) return;
    do {
        Bead bead = unpacked(imageLoad(beads, texel_of(slot)));
        ivec2 coarse = rounded(bead.velocity, 2);
        int square = inner(coarse, coarse), speed = 4 * root(square), level = bead.knock >> 1;
        sums[0] += int(bead.at.y < gate_line);
        sums[1] += int(speed > STILL);
        sums[2] += int(level > 0) & bead.knock;
        sums[3] += int(level > 0) & ~bead.knock;
        sums[4] += level;
        sums[5] += level * int(uint(bead.at.x >> 11) / uint(width));
        sums[6] += rounded(square, 14);
        if (by_speed || bead.at.y >= bins_line) {
            int bar = min(int(uint(by_speed ? speed : bead.at.x) / uint(bar_width)), bars - 1);
            atomicAdd(counters[stripe][FIRST_BAR + bar], 1);
            if (bead.at.y >= paint_line) {
                int number = imageLoad(tags, texel_of(slot)).x & 0xffffff;
                imageStore(tags, texel_of(slot), ivec4((bar + 1) << 24 | number));
            }
        }
    } while (++slot < end);
    for (int counter = 0; counter < FIRST_BAR; counter++) atomicAdd(counters[stripe][counter], sums[counter]);
}
