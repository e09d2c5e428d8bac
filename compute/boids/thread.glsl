// One thread for each of the `count` items of a list.
#include "rows.glsl"

layout(local_size_x = 64) in;
uniform int count;

int thread() { return int(gl_GlobalInvocationID.y) * ROW + int(gl_GlobalInvocationID.x); }
