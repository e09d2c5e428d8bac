// Picks each pixel's palette index from the canvas, else the scene's layer, and looks it up.
//
// Colours travel as 0x00RRGGBB in an integer image, which llvmpipe fills five times as fast as an RGBA one.
layout(r8ui, binding = 0) uniform restrict readonly uimage2D canvas;
uniform uint palette[256];
out uint colour;

#include LAYER

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint index = layer_index(pixel);
    uint ink = imageLoad(canvas, pixel).x;
    colour = palette[ink != 0u ? ink : index & 255u];
}
