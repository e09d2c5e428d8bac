// Colours travel as 0x00RRGGBB in integer images, which llvmpipe fills five times as fast as RGBA ones.

uint to_word(vec3 colour) {
    ivec3 levels = ivec3(clamp(colour, 0.0, 1.0) * 255.0 + 0.5);
    return uint(levels.r << 16 | levels.g << 8 | levels.b);
}

vec3 from_word(uint word) { return vec3(ivec3(int(word) >> 16, int(word) >> 8, int(word)) & 255) * (1.0 / 255.0); }
