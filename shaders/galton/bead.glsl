// What a pixel holds of the balls, in one word. Where balls overlap the greatest word wins, whatever the thread order,
// so the fields stand in order of precedence.
struct Bead {
    float cover;
    int rank;    // which ball is in front; TRACED is the highest
    vec2 light;  // from `sphere_light`
    float trail;
    float shadow;
};

const int TRACED = 31;

uint from_bead(Bead bead) {
    ivec4 levels = ivec4(vec4(bead.cover, bead.light.y, bead.trail, bead.shadow) * 31.0 + 0.5);
    int diffuse = int(bead.light.x * 63.0 + 0.5);
    return uint(levels.x << 26 | bead.rank << 21 | diffuse << 15 | levels.y << 10 | levels.z << 5 | levels.w);
}

Bead to_bead(uint bits) {
    int word = int(bits);
    vec4 levels = vec4(ivec4(word >> 26, word >> 10, word >> 5, word) & 31) * (1.0 / 31.0);
    return Bead(levels.x, word >> 21 & 31, vec2(float(word >> 15 & 63) * (1.0 / 63.0), levels.y), levels.z, levels.w);
}
