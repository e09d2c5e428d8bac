// Marks a ball on an image while it is still in registers.
// PLOT is 0 for nothing, 1 to set its centre, 2 to add to a density.
#include "ball.glsl"

uniform ivec2 origin;     // the pixel that shows the board's top centre
uniform ivec2 zoom;       // fix15 pixels for each pixel of the board, across and down
uniform int plot_bottom;  // rows from here down stay clear
uniform uint weight;

// The product's high word is whole pixels, so no ball is far enough away to wrap round into the picture.
ivec2 on_screen(ivec2 at) {
    ivec2 pixels, fraction;
    imulExtended(at - ivec2(peg_at(0, 0).x, 0), zoom << 2, pixels, fraction);
    return origin + pixels;
}

#if PLOT == 1
layout(r8, binding = 2) uniform restrict writeonly image2D marks;
#elif PLOT == 2
layout(r32ui, binding = 2) uniform restrict uimage2D marks;
#endif

void plot(Ball ball, uint now) {
#if PLOT == 2
    // Balls of one age share a height. A random moment within the step turns those bands into a flow.
    ball.at += scaled(ball.velocity, int(((ball.key ^ now) * 0x9e3779b9u) >> 17) - ONE / 2);
#endif
    ivec2 pixel = on_screen(ball.at);
    if (ball.age < 0 || pixel.y >= plot_bottom) return;
#if PLOT == 1
    imageStore(marks, pixel, vec4(1.0));
#elif PLOT == 2
    imageAtomicAdd(marks, pixel, weight);
#endif
}
