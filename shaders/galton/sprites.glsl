// The layer of balls: one bit a pixel, from `stamp.comp`.
layout(r32ui, binding = 2) uniform restrict readonly uimage2D covered;
uniform uint ball_colour;

uint layer_index(ivec2 pixel) {
    return (imageLoad(covered, ivec2(pixel.x >> 5, pixel.y)).x >> (pixel.x & 31) & 1u) * ball_colour;
}
