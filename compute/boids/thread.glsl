// One thread for each of the `count` items of a list.
#include "rows.glsl"

#ifndef GROUP
#define GROUP 64
#endif
layout(local_size_x = GROUP) in;
uniform int count;

int thread() { return int(gl_GlobalInvocationID.y) * ROW + int(gl_GlobalInvocationID.x); }
