// Sums over any number of neighbours, as high << 16 | low. 32 bits would overflow in a crowd.
struct Sum { ivec4 high, low; };

void add(inout Sum sum, ivec4 part) {
    sum.low += part & 0xffff;
    sum.high += (part >> 16) + (sum.low >> 16);
    sum.low &= 0xffff;
}

// Held within +-2^28.
ivec4 saturated(Sum sum) {
    return clamp(clamp(sum.high, -4097, 4096) << 16 | sum.low, -(1 << 28), 1 << 28);
}

// floor(sum / n): a float estimate, corrected by the remainder, whose wrapped value is its true one.
ivec4 mean(Sum sum, int n) {
    ivec4 low_guess = ivec4((vec4(sum.high) * 65536.0 + vec4(sum.low)) / float(n)) - 8;
    return low_guess + ivec4(uvec4((sum.high << 16 | sum.low) - low_guess * n) / uint(n));
}
