// What a meter remembers of the last second. Lists of transitions start with the latest.
#include "grid.glsl"

struct Swing {
    vec4 low;        // since the last transition; w is the time since any
    vec4 high;       // w is 1 if the colour has been a saturated red since then
    vec4 direction;  // of the last transition
};

struct Cell {
    Swing swings[PIXELS + 1];  // the last follows the cell's mean
    vec4 transitions[7];       // of the mean
    vec4 together[2][4];       // rises, then falls, of many pixels at once in the window that starts here
};

layout(std430, binding = 0) restrict buffer Memory { Cell cells[]; };

// Ages one entry of a list. Where there is a new transition, the entries move down through `carried`.
vec3 aged(vec4 entry, bvec3 is_new, inout vec3 carried) {
    vec3 left = max(entry.xyz - seconds, 0.0), result = mix(left, carried, is_new);
    carried = left;
    return result;
}
