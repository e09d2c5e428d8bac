// Covers a 9x9 sprite around every centre, by shifting whole words of centres.
layout(local_size_x = 4, local_size_y = 16) in;
layout(r32ui, binding = 1) uniform restrict readonly uimage2D centres;
layout(r32ui, binding = 2) uniform restrict writeonly uimage2D covered;

uniform uint sprite[9];  // rows of bits, the same from left and right

void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint bits = 0u;
    for (int row = 0; row < 9; row++) {
        ivec2 source = word + ivec2(0, 4 - row);
        uint left = imageLoad(centres, source - ivec2(1, 0)).x;
        uint here = imageLoad(centres, source).x;
        uint right = imageLoad(centres, source + ivec2(1, 0)).x;
        bits |= here * (sprite[row] >> 4 & 1u);
        for (int off = 1; off <= 4; off++) {
            uint shifted = here << off | left >> (32 - off) | here >> off | right << (32 - off);
            bits |= shifted * (sprite[row] >> (4 + off) & 1u);
        }
    }
    imageStore(covered, word, uvec4(bits));
}
