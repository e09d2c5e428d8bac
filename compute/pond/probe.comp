// Notes the height under each probe, in one row of the traces.
layout(local_size_x = PROBES) in;

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D now;
layout(r32i, binding = 1) uniform restrict writeonly iimage2D traces;
uniform ivec2 cells[PROBES];
uniform int row;

void main() {
    int probe = int(gl_LocalInvocationIndex);
    ivec2 cell = cells[probe];
    ivec4 four = imageLoad(now, ivec2(cell.x >> 2, cell.y));
    imageStore(traces, ivec2(probe, row), ivec4(four[cell.x & 3]));
}
