// Fades one row in eight of the density. A thread takes ten of them.
layout(local_size_x = 64) in;
layout(r32ui, binding = 0) uniform restrict uimage2D density;
uniform int phase;

void main() {
    for (int turn = 0; turn < 10; turn++) {
        ivec2 pixel = ivec2(gl_GlobalInvocationID.x, (int(gl_GlobalInvocationID.y) * 10 + turn) * 8 + phase);
        imageStore(density, pixel, imageLoad(density, pixel) >> 1);
    }
}
