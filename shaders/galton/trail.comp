// Draws ball 0's path as a smooth line, with PIECES threads for each step of it.
layout(local_size_x = 64) in;

#include "galton/ball.glsl"
#include "bead.glsl"
#include "layout.glsl"

layout(r32ui, binding = 3) uniform restrict uimage2D beads;
layout(std430, binding = 1) restrict readonly buffer Path { ivec2 path[PATH_LENGTH]; };
uniform bool lingers;  // the path holds one fall only, and stays when the ball has gone

void main() {
    int back = int(gl_GlobalInvocationID.x) / PIECES, piece = int(gl_GlobalInvocationID.x) % PIECES;
    int latest = load(ivec2(0)).age;
    int age = (lingers && latest < 0 ? PATH_LENGTH - 1 : latest) - back;
    if (age < 1 || back == PATH_LENGTH - 1) return;
    ivec2 start = path[(age - 1) % PATH_LENGTH], end = path[age % PATH_LENGTH];
    if (start == ivec2(0) || end == ivec2(0)) return;  // from before the tracing began
    if (start.y - end.y > 200 * ONE) return;           // where a very long fall went round the ring

    vec2 span = (in_picture(end) - in_picture(start)) / float(PIECES);
    vec2 from = in_picture(start) + span * float(piece);
    float half_width = clamp(0.85 * board_zoom.x, 0.7, (base - bins_top) / 130.0 + 0.7);
    ivec2 first = max(ivec2(min(from, from + span) - half_width - 1.0), 0);
    ivec2 last = min(ivec2(max(from, from + span) + half_width + 1.0), imageSize(beads) - 1);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            vec2 place = vec2(x, y) + 0.5 - from;
            float along = clamp(dot(place, span) / max(dot(span, span), 1e-6), 0.0, 1.0);
            float trail = inside(length(place - along * span) - half_width) * presence(float(y) + 0.5);
            if (trail > 0.0) imageAtomicMax(beads, ivec2(x, y), from_bead(Bead(0.0, 0, vec2(0.0), trail, 0.0)));
        }
    }
}
