// A gas's speeds as bars in the colours of their beads, under Maxwell's curve for two dimensions.
#include "materials.glsl"

layout(r32f, binding = 0) uniform restrict readonly image2D heights;  // as shares of the plot's
uniform vec4 plot;
uniform float typical, tallest;  // the root of the mean square speed, in bars; the share that fills the plot
uniform bool curve;
out uint word;

void main() {
    float pitch = plot.z / float(BARS), bars = (gl_FragCoord.x - plot.x) / pitch, bar = floor(bars);
    float up = plot.y + plot.w - gl_FragCoord.y, line = max(0.0017 * min(picture_size.x, picture_size.y), 0.8);
    float height = min(imageLoad(heights, ivec2(bar, 0)).x, 1.0) * plot.w, across = (bars - bar - 0.5) * pitch;
    float outside = outside_box(vec2(across, up), vec2(0.3 * pitch, height - 0.12 * pitch)) - 0.12 * pitch;
    vec3 ground = mix(background * 0.6, panel, daylight), fill = speed_colour((bar + 0.5) / float(BARS));
    fill = mix(fill * fill * 0.7, fill, min(0.45 + 0.55 * up / max(height, 1.0), 1.0)) * (1.0 - 0.2 * across / pitch);
    vec3 colour = mix(ground, fill, inside(outside) * min(height, 1.0));
    colour = mix(colour, steel(), 0.6 * inside(up - line));
    if (curve) {
        float speed = bars / typical, scale = 2.0 * exp(-speed * speed) / (typical * tallest) * plot.w;
        float slope = scale * (1.0 - 2.0 * speed * speed) / (typical * pitch);
        float off_curve = abs(up - scale * speed) * inversesqrt(1.0 + slope * slope) - line;
        colour = mix(mix(colour, ground, 0.7 * inside(off_curve - line)), text, inside(off_curve));
    }
    word = to_word(colour);
}
