// Empties every cell, so that the stamps can start again.
layout(local_size_x = 64) in;
layout(r32i, binding = 2) uniform restrict writeonly iimage2D heads;
layout(r32i, binding = 3) uniform restrict writeonly iimage2D next_heads;

void main() {
    imageStore(heads, ivec2(gl_GlobalInvocationID.xy), ivec4(0));
    imageStore(next_heads, ivec2(gl_GlobalInvocationID.xy), ivec4(0));
}
