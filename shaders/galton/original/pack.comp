// Packs the balls' centres into bits, 32 pixels a word, the leftmost lowest.
layout(local_size_x = 4, local_size_y = 16) in;
layout(r8, binding = 0) uniform restrict readonly image2D marks;
layout(r32ui, binding = 1) uniform restrict writeonly uimage2D centres;

void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint bits = 0u;
    for (int bit = 0; bit < 32; bit++) {
        bits |= uint(imageLoad(marks, ivec2(word.x * 32 + bit, word.y)).x > 0.5) << bit;
    }
    imageStore(centres, word, uvec4(bits));
}
