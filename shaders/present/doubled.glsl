// A picture at twice its size: an even column or row is its own, and an odd one is the mean of two.
layout(r32ui, binding = 0) uniform restrict readonly uimage2D coarse;
uniform ivec2 last;  // of its pixels

uint coarse_at(int x, int y) { return imageLoad(coarse, min(ivec2(x, y), last)).x; }

// Of each channel, rounded down.
uint mean(uint one, uint other) { return (one & other) + ((one ^ other) >> 1 & 0x7f7f7fu); }

uint doubled_at(ivec2 pixel) {
    ivec2 low = pixel >> 1, high = pixel + 1 >> 1;
    return mean(mean(coarse_at(low.x, low.y), coarse_at(low.x, high.y)),
                mean(coarse_at(high.x, low.y), coarse_at(high.x, high.y)));
}
