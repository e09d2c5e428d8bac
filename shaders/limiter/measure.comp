// Samples each cell, and finds the transitions of its mean colour and of a few single pixels.
//
// TRIAL  measures the blend that is about to be drawn, and remembers nothing.
#include "memory.glsl"
#include "blend.glsl"

layout(local_size_x = 32) in;
uniform bool is_first;  // picture of all
uniform int warning;    // how many pictures ahead a cell counts as NEARLY

const int SAMPLES = 48;
const vec3 STEP = vec3(0.095, 19.0 / 320.0, 0.9);  // a transition, less a margin for sampling
const float BRIGHT = 0.81, SATURATED = 0.79;
const vec2 PURE_RED = vec2(0.4507, 0.5229);
const float FLARE = 0.0002;     // gives black a hue, which is grey
const float SLOWEST_LEG = 0.3;  // seconds between transitions, beyond which they need no calming
const float CALMING = 0.65;     // leaves three quarters of a STEP of a square wave, and less of any other

// Within 0.003 of sRGB's curve, and 0.0005 among the dark levels, where hue is most sensitive.
vec3 linear(ivec3 levels) {
    vec3 v = vec3(levels) * (1.0 / 255.0);
    return v * (0.0487 + v * (0.4572 + v * (0.7032 - v * 0.2091)));
}

// A lattice, shifted in each cell, and nudged to fall equally on every place of a 4x4 dither.
vec3 sampled(ivec2 cell, int index) {
    ivec2 start = cell * size / CELLS, stop = (cell + 1) * size / CELLS;
    vec2 shift = vec2(0.7549, 0.5698) * float(cell.x + 37 * cell.y);
    vec2 within = fract(vec2(1.0 / float(SAMPLES), 0.618034) * float(index) + shift);
    ivec2 pixel = (start + ivec2(within * vec2(stop - start))) & ~3 | ivec2(index, index >> 2) & 3;
    pixel += 4 * (ivec2(lessThan(pixel, start)) - ivec2(greaterThanEqual(pixel, stop)));
    pixel = clamp(pixel, ivec2(0), size - 1);
#if TRIAL
    return linear(to_levels(blended(pixel)));
#else
    return linear(asked(pixel));
#endif
}

// The hue is 1 if it is a saturated red, 0 if it is far enough from one to flash against it, and otherwise a half.
vec3 measures(vec3 light) {
    vec3 flared = light + FLARE;
    float luminance = dot(light, vec3(0.2126, 0.7152, 0.0722));
    vec2 hue = vec2(4.0 * dot(flared, vec3(0.4124, 0.3576, 0.1805)), 9.0 * (luminance + FLARE));
    hue /= dot(flared, vec3(3.6593, 11.4432, 4.115));
    bool is_red = flared.r >= SATURATED * (flared.r + flared.g + flared.b);
    float redness = is_red ? 1.0 : distance(hue, PURE_RED) > 0.19 ? 0.0 : 0.5;
    return vec3(luminance, max(light.r - light.g - light.b, 0.0), redness);
}

// Returns 1 for a rise and -1 for a fall.
vec3 follow(int cell, int which, vec3 light, inout float need) {
    vec3 now = measures(light);
    Swing swing = cells[cell].swings[which];
    vec3 low = is_first ? now : min(swing.low.xyz, now), high = is_first ? now : max(swing.high.xyz, now);
    float is_red = step(1.0, now.z), was_red = max(swing.high.w, is_red), leg = min(swing.low.w + seconds, 1.0);
    vec3 rose = step(swing.direction.xyz, vec3(0)) * step(STEP, now - low) * vec3(low.x < BRIGHT, was_red, 1);
    vec3 fell = step(vec3(0), swing.direction.xyz) * step(STEP, high - now) * vec3(now.x < BRIGHT, was_red, 1);
    vec3 turn = rose - fell * (1.0 - rose);
    bvec3 turned = bvec3(turn);
    vec3 steps = abs(turn) * (high - low) / STEP;
    need = max(need, leg < SLOWEST_LEG ? CALMING * leg * max(steps.x, max(steps.y, steps.z)) : 0.0);
#if !TRIAL
    cells[cell].swings[which] = Swing(
        vec4(mix(low, now, turned), any(turned) ? 0.0 : leg),
        vec4(mix(high, now, turned), turned.y ? is_red : was_red),
        vec4(mix(swing.direction.xyz, turn, turned), 0));
#endif
    return turn;
}

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    if (place.x >= CELLS) return;
    int cell = place.y * CELLS + place.x;
    float need = 0.0;
    uvec3 found = uvec3(0);
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        vec3 turn = follow(cell, pixel, sampled(place, (7 * cell + 13 * pixel) % SAMPLES), need);
        found += uvec3(greaterThan(turn, vec3(0))) << ROSE | uvec3(lessThan(turn, vec3(0))) << FELL;
    }

    vec3 sum = vec3(0);
    for (int index = 0; index < SAMPLES; index++) sum += sampled(place, index);
    bvec3 turned = bvec3(follow(cell, PIXELS, sum / float(SAMPLES), need));
    vec3 carried = vec3(SECOND);
    ivec3 transitions = ivec3(0);
    for (int entry = 0; entry < 7; entry++) {
        vec3 left = aged(cells[cell].transitions[entry], turned, carried);
        transitions += ivec3(greaterThan(left, vec3(0)));
#if !TRIAL
        cells[cell].transitions[entry].xyz = left;
#endif
    }
    found |= uvec3(greaterThan(transitions, ivec3(6))) << TOO_OFTEN;
    found |= uvec3(greaterThan(transitions + warning, ivec3(6))) << NEARLY;
    counts[cell].xyz = found;
    needs[cell] = need;
}
