// What a meter remembers of the last second, in a grid of cells for each slot. llvmpipe is slower with a buffer.
// In a TRIAL, it stays as it is.
#include "grid.glsl"

layout(rgba32f, binding = 3) uniform restrict image2D memory;

// The first slots of each part. Lists of transitions start with the latest.
const int SWINGS = 0;                             // three slots for each single pixel, then for the cell's mean
const int TRANSITIONS = SWINGS + 3 * FOLLOWED + 3;  // seven, of the mean
const int RISES = TRANSITIONS + 7;                // four, of many pixels at once in the window that starts here
const int FALLS = RISES + 4;

// A transition is remembered as the time that it has left to count. One that is a whole second old does not.
const float SECOND = 0.9999;

vec4 recall(ivec2 cell, int slot) { return imageLoad(memory, cell + ivec2(0, slot * CELLS)); }

void remember(ivec2 cell, int slot, vec4 value) {
#if !TRIAL
    imageStore(memory, cell + ivec2(0, slot * CELLS), value);
#endif
}

// Ages a list of transitions, adds the new ones, and counts those of the last second.
ivec3 count_transitions(ivec2 cell, int first_slot, int slots, bvec3 is_new) {
    vec3 newer = vec3(SECOND);
    ivec3 count = ivec3(0);
    for (int slot = first_slot; slot < first_slot + slots; slot++) {
        vec3 old = recall(cell, slot).xyz, aged = max(old - seconds, 0.0), entry = mix(aged, newer, is_new);
        if (old + entry == vec3(0)) break;  // the rest is empty too
        remember(cell, slot, vec4(entry, 0));
        count += ivec3(greaterThan(entry, vec3(0)));
        newer = aged;
    }
    return count;
}
