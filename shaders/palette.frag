// Picks each pixel's palette index from the canvas, else a histogram bar, else the scene's layer, and looks it up.
//
// Colours travel as 0x00RRGGBB in an integer image, which llvmpipe fills five times as fast as an RGBA one.
layout(r8ui, binding = 0) uniform restrict readonly uimage2D canvas;
layout(r32ui, binding = 1) uniform restrict readonly uimage2D columns;  // colour << 24 | height << 12 | base
uniform uint palette[256];
out uint colour;

#include LAYER

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint index = layer_index(pixel);
#if BARS
    uint bar = imageLoad(columns, ivec2(pixel.x, 0)).x;
    if ((bar & 0xfffu) - 1u - uint(pixel.y) < (bar >> 12 & 0xfffu)) index = bar >> 24;
#endif
    uint ink = imageLoad(canvas, pixel).x;
    colour = palette[ink != 0u ? ink : index & 255u];
}
