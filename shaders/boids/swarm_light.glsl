// The birds' light, as `swarm_plot.comp` summed it.
layout(r32ui, binding = 1) uniform restrict readonly uimage2D birds;
uniform float gain;

// How much there is, where 1 is about one bird's, and the share of it that is warm.
vec2 birds_at(ivec2 pixel) {
    uint word = imageLoad(birds, pixel).x;
    float warm = float(int(word >> 16)), sum = warm + float(int(word & 0xffffu));
    return vec2(sum * gain, warm / max(sum, 1.0));
}

float light_at(ivec2 pixel) {
    float light = birds_at(pixel).x;
    return light / (1.0 + light);
}
