// The histogram's bars, over the balls.
#include BALLS

layout(r32ui, binding = 3) uniform restrict readonly uimage2D bar_heights;  // for each column
uniform uint bar_base, bar_colour;

uint layer_index(ivec2 pixel) {
    uint above_base = bar_base - 1u - uint(pixel.y);
    return above_base < imageLoad(bar_heights, ivec2(pixel.x, 0)).x ? bar_colour : ball_index(pixel);
}
