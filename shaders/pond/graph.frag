// The slice's graph: a curve that is filled to its axis, between the two lines of its envelope.
#include "../colour.glsl"

layout(rg32f, binding = 2) uniform restrict readonly image2D columns;  // see slice.comp
uniform float top, zero, swing, pen;                                   // in pixels; `pen` is half the curve's width
uniform vec2 ends;                                                     // of the curve
uniform float first_mark, marks_apart, level;                          // the faint lines that the axes' figures stand by
uniform bool waves, envelope;
uniform vec3 background, quiet, accent, ink;
out uint word;

vec2 heights_at(int x) { return swing * imageLoad(columns, ivec2(clamp(x, 0, imageSize(columns).x - 1), 0)).xy; }

// From a point, `above` the curve, to the stretch of it that goes `along`.
float squared_distance(float above, vec2 along) {
    vec2 away = vec2(0.0, above) - along * clamp(above * along.y / dot(along, along), 0.0, 1.0);
    return dot(away, away);
}

float line(float half_width, float far) { return clamp(half_width + 0.5 - far, 0.0, 1.0); }

float curve(float half_width, float above, float run, float rise_before, float rise_after) {
    float before = squared_distance(above, vec2(run, rise_before));
    float after = squared_distance(above, vec2(run, rise_after));
    return line(half_width, sqrt(min(before, after)));
}

vec3 ruled(float x, float y) {
    float to_a_mark = abs(fract((x - first_mark) / marks_apart + 0.5) - 0.5) * marks_apart;
    float nearest = min(to_a_mark, min(abs(y), abs(abs(y) - level)));
    bool inside = y <= swing + 1.0 && y >= (waves ? -swing : 0.0) - 1.0;
    return mix(background, quiet, inside ? 0.25 * line(0.4 * pen, nearest) : 0.0);
}

vec3 plot(vec3 colour, float y, float run, vec2 here, vec2 before, vec2 after) {
    if (envelope) {
        float outside = abs(y) - here.y;
        float edge = curve(0.45 * pen, outside, run, before.y, after.y);
        colour = mix(colour, accent, 0.07 * line(0.0, outside) + 0.6 * edge);
    }
    float filled = line(0.0, abs(y) - abs(here.x)) * step(0.0, y * here.x);
    colour = mix(colour, ink, filled * (0.16 + 0.3 * abs(y) / swing));
    return mix(colour, ink, curve(pen, y - here.x, run, before.x, after.x));
}

void main() {
    vec2 pixel = gl_FragCoord.xy;
    int x = int(pixel.x), run = int(pen + 1.3);
    vec2 here = heights_at(x), before = heights_at(x - run) - here, after = heights_at(x + run) - here;
    float y = zero - pixel.y;

    vec2 highest = max(abs(here), max(abs(here + before), abs(here + after)));
    bool between_the_ends = pixel.x > ends.x && pixel.x < ends.y;
    vec3 colour = between_the_ends ? ruled(pixel.x, y) : background;
    bool near_a_curve = abs(y) < max(highest.x, highest.y) + pen + 1.0;
    if (near_a_curve && between_the_ends) colour = plot(colour, y, float(run), here, before, after);
    word = to_word(mix(colour, quiet, 0.3 * line(0.6 * pen, pixel.y - top)));
}
