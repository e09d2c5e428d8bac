// Samples each cell, and finds the transitions of its mean colour and of a few single pixels.
//
// TRIAL  measures the blend that is about to be drawn, and remembers nothing.
#include "memory.glsl"
#include "blend.glsl"

layout(local_size_x = 32) in;
uniform bool is_first;  // picture of all
uniform int warning;    // how many pictures ahead a cell counts as NEARLY

const int SAMPLES = 48;
const int AT_ONCE = TRIAL != 0 ? 1 : 4;  // keeps several loads in flight. nouveau cannot compile a trial with more
const vec3 STEP = vec3(0.095, 19.0 / 320.0, 0.9);  // a transition, less a margin for sampling
const float BRIGHT = 0.81, SATURATED = 0.79;
const vec2 PURE_RED = vec2(0.4507, 0.5229);
const float FLARE = 0.0002;  // gives black a hue, which is grey

// A place needs calming once it keeps turning at about 3 Hz, which one that a ball crosses does not.
const float UNREST_SECONDS = 0.7, RESTLESS = 4.6, SLOWEST_LEG = 0.2, LEAST_NEED = 0.001;
// The time constant, in legs for each STEP of swing, that leaves most of one STEP. A square wave jumps, and needs more.
const float CALMING_SWING = 0.3, CALMING_JUMP = 0.35;

// Within 0.003 of sRGB's curve, and 0.0005 among the dark levels, where hue is most sensitive.
vec3 linear(ivec3 levels) {
    vec3 v = vec3(levels) * (1.0 / 255.0);
    return v * (0.0487 + v * (0.4572 + v * (0.7032 - v * 0.2091)));
}

// A cell's pixels, and the lattice on which they are sampled: it is shifted in each cell, and nudged to fall equally on
// every place of a 4x4 dither. In a small cell the lattice meets most pixels, and a nudge would only favour some.
struct Lattice {
    ivec2 start, stop, nudged_bits;
    vec2 shift;
};

Lattice lattice_in(ivec2 cell) {
    ivec2 nudged_bits = 3 * ivec2(greaterThanEqual(size, ivec2(12 * CELLS)));
    vec2 shift = vec2(0.7549, 0.5698) * float(cell.x + 37 * cell.y);
    return Lattice(cell * size / CELLS, (cell + 1) * size / CELLS, nudged_bits, shift);
}

vec3 sampled(Lattice lattice, int index) {
    ivec2 start = lattice.start, stop = lattice.stop, nudged_bits = lattice.nudged_bits;
    vec2 within = fract(vec2(1.0 / float(SAMPLES), 0.618034) * float(index) + lattice.shift);
    ivec2 pixel = (start + ivec2(within * vec2(stop - start))) & ~nudged_bits | ivec2(index, index >> 2) & nudged_bits;
    pixel += 4 * (ivec2(lessThan(pixel, start)) - ivec2(greaterThanEqual(pixel, stop)));
    pixel = clamp(pixel, ivec2(0), size - 1);
    int word = int(lane_of(TRIAL != 0 ? blended(texel_of(pixel)) : imageLoad(picture, texel_of(pixel)), pixel));
    return linear(ivec3(word >> 16, word >> 8, word) & 255);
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

struct Motion {
    vec3 turn;     // 1 for a rise and -1 for a fall
    float need;    // the time constant of a blend that would calm it, if it has turned
    float unrest;  // counts its transitions, and fades
};

// Its slots hold the lowest and the highest measures since its last transition, and then the seconds since, plus one,
// with the sign of that transition. Beside the lowest is its unrest, and beside the highest whether it has been red.
Motion follow(ivec2 cell, int which, vec3 light) {
    int slot = SWINGS + 3 * which;
    vec4 lowest = recall(cell, slot), highest = recall(cell, slot + 1), since = recall(cell, slot + 2);
    vec3 now = measures(light);
    vec3 low = is_first ? now : min(lowest.xyz, now), high = is_first ? now : max(highest.xyz, now);
    float is_red = step(1.0, now.z), was_red = max(highest.w, is_red);
    vec3 direction = sign(since.xyz), leg = abs(since.xyz) + seconds;
    vec3 rose = step(direction, vec3(0)) * step(STEP, now - low) * vec3(low.x < BRIGHT, was_red, 1);
    vec3 fell = step(vec3(0), direction) * step(STEP, high - now) * vec3(now.x < BRIGHT, was_red, 1);
    vec3 turn = rose - fell * (1.0 - rose);
    bvec3 turned = bvec3(turn);
    float unrest = lowest.w * exp(-seconds / UNREST_SECONDS) + float(any(turned));
    remember(cell, slot, vec4(mix(low, now, turned), unrest));
    remember(cell, slot + 1, vec4(mix(high, now, turned), turned.y ? is_red : was_red));
    remember(cell, slot + 2, vec4(mix(direction * leg, turn, turned), 0));

    vec3 jump = rose * (now - low) + fell * (high - now);
    vec3 lags = (CALMING_SWING * (high - low) + CALMING_JUMP * jump) / STEP * min(leg - 1.0, SLOWEST_LEG) * abs(turn);
    return Motion(turn, max(lags.x, max(lags.y, lags.z)), unrest);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (cell.x >= CELLS) return;
    int number = cell.y * CELLS + cell.x;

    vec3 sum = vec3(0);
    Lattice lattice = lattice_in(cell);
    for (int index = 0; index < SAMPLES; index += AT_ONCE)
        for (int more = 0; more < AT_ONCE; more++) sum += sampled(lattice, index + more);
    Motion mean = follow(cell, FOLLOWED, sum / float(SAMPLES));
    ivec3 transitions = count_transitions(cell, TRANSITIONS, 7, bvec3(mean.turn));
    uvec3 found = uvec3(greaterThan(transitions, ivec3(6))) << TOO_OFTEN;
    found |= uvec3(greaterThan(transitions + warning, ivec3(6))) << NEARLY;

    float need = max(mean.need, LEAST_NEED), unrest = 0.0;
    for (int which = 0; which < FOLLOWED; which++) {
        Motion pixel = follow(cell, which, sampled(lattice, (7 * number + 13 * which) % SAMPLES));
        found += uvec3(greaterThan(pixel.turn, vec3(0))) << ROSE | uvec3(lessThan(pixel.turn, vec3(0))) << FELL;
        need = max(need, pixel.need);
        unrest += pixel.unrest / float(FOLLOWED);
    }
    counts[number].xyz = found;
    imageStore(needs, cell, vec4(max(mean.unrest, unrest) > RESTLESS ? need : 0.0));
}
