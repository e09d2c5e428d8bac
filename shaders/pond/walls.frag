// Paints a tank's layer of walls, shallows and surround. Shallows are a sheet of tinted glass with a bright edge.
#include "noise.glsl"

layout(binding = 0) uniform sampler2D outlines;  // dry, shallows, free walls (or for a COAST, inland), absorbing walls
uniform vec4 relief;                             // where that lies, in pixels: left, top, width, height
uniform vec4 bounds;                             // of a tank that is shown WHOLE: left, top, right, bottom
uniform float sample_width, border;
uniform vec3 background, quiet, text, accent;
out vec4 layer;

const vec3 GLASS = vec3(0.45, 0.95, 0.72), FREE_WALL = vec3(0.93, 0.5, 0.36), FELT = vec3(0.2, 0.19, 0.24);

vec4 lay(vec4 below, vec3 colour, float opacity) { return mix(below, vec4(colour, 1.0), clamp(opacity, 0.0, 1.0)); }

vec4 fields_at(vec2 pixel) { return textureLod(outlines, (pixel - relief.xy) / relief.zw, 0.0); }

// A beach, and behind it grass with a house or a tree on each plot.
vec3 coast(vec2 pixel, float inland) {
    float plot = 13.0 * sample_width, soft = 1.0 / plot;
    vec4 grain = noise(pixel / sample_width / 3.0);
    vec3 colour = mix(vec3(0.93, 0.84, 0.6), vec3(0.33, 0.55, 0.26), smoothstep(0.8, 0.86, inland + 0.06 * grain.x));
    vec4 land = vec4(colour * (0.93 + 0.1 * grain.y), 1.0);
    vec2 square = floor(pixel / plot);
    vec4 chance = chances(square, 7u);
    vec2 middle = square + 0.5 + 0.2 * (chance.xy - 0.5), at = pixel / plot - middle;
    if (fields_at(middle * plot).z < 0.93) return land.rgb;
    if (chance.z < 0.3) return lay(land, vec3(0.13, 0.36, 0.18) * (1.1 - 1.5 * at.y), (0.24 - length(at)) / soft).rgb;
    at.x = abs(at.x);
    land = lay(land, mix(vec3(0.98, 0.96, 0.9), vec3(0.96, 0.82, 0.55), step(0.6, chance.w)), min(0.27 - at.x, 0.17 - abs(at.y - 0.15)) / soft);
    land = lay(land, vec3(0.2, 0.26, 0.36), min(0.055 - abs(at.x - 0.13), 0.055 - abs(at.y - 0.13)) / soft);
    return lay(land, vec3(0.6 + 0.25 * chance.w, 0.24, 0.18), min(at.y + 0.33 - 0.92 * at.x, -at.y) / soft).rgb;
}

void main() {
    vec2 pixel = gl_FragCoord.xy;
    vec4 fields = fields_at(pixel);
    // Near an outline a field changes by about 0.2 in a sample, so these are pixels inside it.
    float in_wall = (fields.x - 0.5) * sample_width / 0.2, in_glass = (fields.y - 0.25) * sample_width / 0.1;
    float pen = max(0.4 * sample_width, 0.5), sheer = smoothstep(0.03, 0.07, fwidth(fields.y) * sample_width);

    vec4 colour = lay(vec4(0.0), GLASS, 0.5 * fields.y);
    colour = lay(colour, mix(GLASS, text, 0.6), 0.8 * sheer * clamp(pen + 0.5 - abs(in_glass), 0.0, 1.0));
#if COAST
    colour = lay(lay(colour, text, 1.6 * fields.x), coast(pixel, fields.z), in_wall + 0.5);
#else
    colour = lay(colour, background, 1.7 * fields.x);
    // No wall looks like a crest. One that absorbs is dark felt, with a pale edge.
    float inside = smoothstep(0.5, 1.0, fields.x);
    vec2 kinds = smoothstep(0.05, 0.25, fields.zw);
    vec3 wall = mix(accent, FREE_WALL, kinds.x) * mix(1.0, 0.72, inside);
    colour = lay(colour, mix(wall, mix(quiet, FELT, smoothstep(0.5, 0.75, fields.x)), kinds.y), in_wall + 0.5);
#endif

#if WHOLE
    vec2 beyond = max(bounds.xy - pixel, pixel - bounds.zw);
    float outside = max(beyond.x, beyond.y) + 0.5;
    colour = lay(colour, mix(background, quiet, 0.5), outside);
    colour = lay(colour, background, outside - border);
#endif
    layer = colour.bgra;
}
