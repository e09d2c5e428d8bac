// Draws ball 0's path on the canvas, a thread for each step of it, and the ball itself as a disc.
layout(local_size_x = 64) in;

#define PLOT 0
#include "galton/plot.glsl"

layout(r8ui, binding = 2) uniform restrict writeonly uimage2D canvas;
layout(std430, binding = 1) restrict readonly buffer Path { ivec2 path[PATH_LENGTH]; };
uniform uint colour;

void mark(ivec2 pixel) {
    if (pixel.y < plot_bottom) imageStore(canvas, pixel, uvec4(colour));
}

void main() {
    Ball ball = load(ivec2(0));
    int back = int(gl_GlobalInvocationID.x), age = ball.age - back;
    if (back < 81 && ball.age >= 0) {
        ivec2 offset = ivec2(back % 9, back / 9) - 4;
        if (offset.x * offset.x + offset.y * offset.y <= 20) mark(on_screen(ball.at) + offset);
    }
    if (age < 1 || back == PATH_LENGTH - 1) return;

    ivec2 start = path[(age - 1) % PATH_LENGTH], end = path[age % PATH_LENGTH];
    if (start == ivec2(0) || end == ivec2(0)) return;  // from before the tracing began
    ivec2 from = on_screen(start), span = on_screen(end) - from;
    int pixels = clamp(max(abs(span.x), abs(span.y)), 1, 256);
    for (int along = 0; along <= pixels; along++) {
        mark(from + ivec2(floor(vec2(span * along) / float(pixels) + 0.5)));
    }
}
