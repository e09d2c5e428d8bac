// Sums the cells' counts over every window, and marks those that break a rule. One group does it all.
//
// TRIAL  remembers nothing.
#include "memory.glsl"

layout(local_size_x = 32) in;
layout(std430, binding = 2) restrict buffer Alarm { uint alarm; };
uniform int warning;  // how many pictures before a window could offend the alarm is raised

// Of a window: a quarter, less a margin for sampling. A picture that is being limited anyway gets a wider margin.
const float MOST_AREA = 0.225, MOST_AREA_LIMITED = 0.185;
const uint MOST_PIXELS = uint(0.21 * WINDOW * WINDOW * FOLLOWED);
// Where more than this is about to flash too often, as under fast waves, what already does counts a third more.
const uint MOST_NEARLY = uint(0.75 * WINDOW * WINDOW);

shared uvec3 across[CELLS][WINDOWS];  // sums along a row, as wide as a window
shared uint marks[WINDOWS];

uvec3 field(uvec3 sum, int start, int stop) { return sum >> start & (1u << stop - start) - 1u; }

uint most_cells() {
    uint marked = 0u;
#if TRIAL
    for (int y = 0; y < WINDOWS; y++) marked |= offending[y];  // still those of the picture asked for
#endif
    return uint((marked == 0u ? MOST_AREA : MOST_AREA_LIMITED) * float(WINDOW * WINDOW));
}

void sum_row(int y) {
    uvec3 sum = uvec3(0);
    for (int x = 0; x < WINDOW - 1; x++) sum += counts[y * CELLS + x].xyz;
    for (int x = 0; x < WINDOWS; x++) {
        sum += counts[y * CELLS + x + WINDOW - 1].xyz;
        across[y][x] = sum;
        sum -= counts[y * CELLS + x].xyz;
    }
}

void judge_column(int x) {
    uvec3 sum = uvec3(0), allowed = uvec3(most_cells());
    bool is_near = false;
    for (int y = 0; y < WINDOW - 1; y++) sum += across[y][x];
    for (int y = 0; y < WINDOWS; y++) {
        sum += across[y + WINDOW - 1][x];
        ivec3 rises = count_transitions(ivec2(x, y), RISES, 4, greaterThan(field(sum, ROSE, FELL), uvec3(MOST_PIXELS)));
        ivec3 falls = count_transitions(ivec2(x, y), FALLS, 4, greaterThan(sum >> FELL, uvec3(MOST_PIXELS)));
        ivec3 flashes = min(rises, falls);
        int most = max(flashes.x, max(flashes.y, flashes.z));
        uvec3 too_often = field(sum, TOO_OFTEN, NEARLY), nearly = field(sum, NEARLY, ROSE);
        uvec3 spreading = too_often * uvec3(greaterThan(nearly, uvec3(MOST_NEARLY))) / 3u;
        if (most > 3 || any(greaterThan(too_often + spreading, allowed))) atomicOr(marks[y], 1u << x);
        if (most + warning > 3 || any(greaterThan(nearly, allowed))) is_near = true;
        sum -= across[y][x];
    }
    if (is_near) alarm = 1u;
}

void main() {
    int lane = int(gl_LocalInvocationIndex);
    if (lane < WINDOWS) marks[lane] = 0u;
    if (lane < CELLS) sum_row(lane);
    barrier();
    if (lane < WINDOWS) judge_column(lane);
    memoryBarrierBuffer();
    barrier();
    if (lane < WINDOWS) offending[lane] = marks[lane];
}
