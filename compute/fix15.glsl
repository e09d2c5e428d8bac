// fix15: a signed 32-bit integer with 15 fraction bits.
//
// A product floors and a quotient truncates toward zero, as the 64-bit C does. Quotients and roots start from a float
// estimate that is biased low and then corrected in integers, so no result depends on a float's last bits.

const int ONE = 1 << 15;

int fix_mul(int a, int b) {
    int high, low;
    imulExtended(a, b, high, low);
    return (high << 17) | int(uint(low) >> 15);
}

// fix_mul without the wide product, for |unit| <= 2.
int fix_scale(int a, int unit) {
    return (a >> 15) * unit + (((a & (ONE - 1)) * unit) >> 15);
}

// floor((n << 15) / d) for n <= 2 d. The remainder lies in [0, 2 d), so its wrapped value is its true one.
int fix_fraction(uint n, uint d, float estimate) {
    int q = int(estimate - 0.25);
    return q + int((n << 15) - uint(q) * d >= d);
}

// fix_div without the integer division, for b > 0 and |a| <= 2 b.
int fix_ratio(int a, int b) {
    int n = abs(a);
    int q = fix_fraction(uint(n), uint(b), float(n) * (32768.0 / float(b)));
    return a < 0 ? -q : q;
}

// Division by zero gives zero.
int fix_div(int a, int b) {
    uint n = a < 0 ? 0u - uint(a) : uint(a);
    uint d = max(b < 0 ? 0u - uint(b) : uint(b), 1u);
    uint whole = n / d, rest = n - whole * d;
    int q = int(whole << 15) + fix_fraction(rest, d, float(rest) * (32768.0 / float(d)));
    return b == 0 ? 0 : (a ^ b) < 0 ? -q : q;
}

// The root of `a`, given a guess that is right or one too low.
int fix_root_from(int a, int guess) {
    return guess + int((a << 15) - guess * guess > 2 * guess);
}

// fix_sqrt with one correction, for 0 <= a < 128.
int fix_sqrt_small(int a) {
    return fix_root_from(a, int(sqrt(float(a) * 32768.0) - 0.5));
}

// floor(sqrt(a << 15)) for a >= 0. A float can be several counts off here, so one Newton step comes first.
int fix_sqrt(int a) {
    int rough = max(int(sqrt(float(a) * 32768.0)), 1);
    float error = float((a << 15) - rough * rough) / float(2 * rough);
    return fix_root_from(a, rough + int(floor(error - 0.5)));
}
