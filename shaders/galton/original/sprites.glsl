// The balls: one bit a pixel, from `stamp.comp`. Of every four pixels, `dimmed` take the dimmer colour.
layout(r32ui, binding = 2) uniform restrict readonly uimage2D covered;
uniform uint ball_colour, dim_colour;
uniform int dimmed;

uint ball_index(ivec2 pixel) {
    int turn = ((pixel.x ^ pixel.y) & 1) << 1 | pixel.y & 1;
    uint colour = turn < dimmed ? dim_colour : ball_colour;
    return (imageLoad(covered, ivec2(pixel.x >> 5, pixel.y)).x >> (pixel.x & 31) & 1u) * colour;
}
