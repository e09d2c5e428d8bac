// Directions, as vectors of length UNIT. Their products with velocities fit 32 bits, and are rounded to nearest: floors
// would add up to a pull to the left.
const int UNIT = 1 << 12;

int rounded(int value, int bits) { return (value + (1 << (bits - 1))) >> bits; }
ivec2 rounded(ivec2 value, int bits) { return (value + (1 << (bits - 1))) >> bits; }

// Halves go away from zero. Where few bits are dropped, they are common enough to matter.
int rounded_evenly(int value, int bits) { return rounded(value + (value >> 31), bits); }
ivec2 rounded_evenly(ivec2 value, int bits) { return rounded(value + (value >> 31), bits); }

int inner(ivec2 one, ivec2 other) { return one.x * other.x + one.y * other.y; }
int along(ivec2 vector, ivec2 way) { return rounded(inner(vector, way), 12); }
ivec2 across(ivec2 way) { return ivec2(-way.y, way.x); }

// As in fix15.glsl, a float's estimate is biased low and then corrected.
int root(int square) {
    int guess = int(sqrt(float(square)) - 0.5);
    return guess + int(square - guess * guess > 2 * guess);
}

// For a vector whose length, `span`, is from UNIT to 2^16.
ivec2 way_of(ivec2 vector, int span) {
    int inverse = int(536870912.0 / float(span) - 0.5);
    inverse += int((1 << 29) - inverse * span >= span);
    return rounded(vector * inverse, 17);
}

struct Heading {
    ivec2 way;
    int span;
};

// For any vector, to 15 bits. One of no length points up.
Heading heading_of(ivec2 vector) {
    ivec2 size = abs(vector);
    int excess = findMSB(size.x | size.y | 1) - 14, down = max(excess, 0), up = max(-excess, 0);
    size = size >> down << up;
    int span = root(inner(size, size));
    ivec2 way = way_of(size, max(span, UNIT)) * sign(vector);
    return Heading(span == 0 ? ivec2(0, -UNIT) : way, span << down >> up);
}
