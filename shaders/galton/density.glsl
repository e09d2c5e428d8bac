// The balls' density as light from 0 to 1, on a logarithmic scale that spans a factor of 2^STOPS.
layout(r32ui, binding = 2) uniform restrict readonly uimage2D density;
uniform float log_gain[8];  // for each row in eight; brings a typical density to 1

const float STOPS = 11.0, TYPICAL = 0.52;

float light_at(ivec2 pixel) {
    uint count = imageLoad(density, pixel).x;
    // A float's bits are its logarithm, near enough.
    float stops = float(floatBitsToInt(float(count))) / 8388608.0 - 127.0 + log_gain[pixel.y & 7];
    return clamp(stops / STOPS + TYPICAL, 0.0, 1.0);
}
