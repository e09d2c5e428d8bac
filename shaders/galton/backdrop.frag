// All that stands still, from back to front: a sky with ranges of bell-shaped hills, the board's case, its bins and
// pegs, the hopper, and the shelf that it stands on.
#include "../colour.glsl"
#include "../grain.glsl"
#include "layout.glsl"
#include "sphere.glsl"
#include "../theme.glsl"

uniform float top_peg, peg_radius;
uniform float headroom;  // from the outer pegs to the gable
uniform bool glowing;
uniform float ceiling;  // the hopper's top
uniform vec4 figures;   // a panel for words: left, top, width and height
out uint word;

// Places are measured across from the board's middle, and down from the picture's top.
float unit() { return min(picture_size.x, picture_size.y) / 100.0; }
float half_bins() { return (last_bin + 1.0) * 0.5 * pitch(); }
vec3 steel() { return mix(mix(text, second, 0.22), mix(panel, second, 0.42), daylight); }
vec3 shaded(vec3 colour, float shadow) { return colour * (1.0 - shadow * mix(0.55, 0.22, daylight)); }

vec3 scenery(vec2 place) {
    vec2 at = vec2(place.x, base - place.y) / picture_size.y;
    vec3 haze = mix(background, second, mix(0.46, 0.22, daylight));
    vec3 colour = mix(haze, background, smoothstep(-0.1, 1.05, at.y + 0.08 * abs(at.x)));
    colour = mix(colour, mix(second, panel, daylight), 0.5 * exp(-5.0 * max(at.y - 0.08, 0.0)));
    vec3 land = mix(mix(background, second, 0.03), mix(background, second, 0.55), daylight);
    for (int range = 0; range < 4; range++) {
        float near = float(range), spacing = 1.25 - 0.17 * near;
        float along = at.x / spacing + 0.37 * near + 0.1, hill = floor(along);
        float tall = (0.58 - 0.135 * near) * (0.7 + 0.3 * fract(0.618 * hill + 0.4 * near));
        float sds = (along - hill - 0.5) * 6.4, height = tall * (exp(-0.5 * sds * sds) - 0.006);
        float slope = height * sds * 6.4 / spacing;
        float outside = (at.y - height - 0.04 * (3.0 - near)) * inversesqrt(1.0 + slope * slope) * picture_size.y;
        vec3 tone = mix(haze, land, 0.36 + 0.19 * near + 0.42 * at.y);
        tone = mix(tone, mix(second, panel, daylight), 0.3 * soft(-outside, 0.5 * unit()));
        colour = mix(colour, tone, soft(outside, 0.7 + (3.0 - near) * 0.12 * unit()));
    }
    return colour;
}

// A gable over the pegs, on a box round the bins.
float outside_case(vec2 place) {
    float margin = 8.0 * board_zoom.x, rounding = 14.0 * board_zoom.x;
    vec2 roof = normalize(vec2(board_zoom.y, -board_zoom.x));
    float gable = dot(vec2(abs(place.x), place.y - top_peg), roof) - headroom;
    float wall = abs(place.x) - half_bins() - margin;
    float neck = length(vec2(place.x, min(place.y - spout - 8.0 * board_zoom.x, 0.0))) - 24.0 * board_zoom.x;
    gable = max(gable, spout - place.y);
    float blend = max(rounding - abs(gable - neck), 0.0);
    gable = min(gable, neck) - blend * blend / (4.0 * rounding);
    blend = max(rounding - abs(gable - wall), 0.0);
    return max(gable, wall) + blend * blend / (4.0 * rounding);
}

vec3 with_case(vec3 colour, vec2 place) {
    colour = shaded(colour, soft(outside_case(place - vec2(0.6, 1.0) * unit()), 3.0 * unit()));
    float outside = outside_case(place);
    float lamp = exp(-2.2 * length((place - vec2(0.0, top_peg)) / vec2(2.0 * half_bins(), base)));
    vec3 face = mix(mix(background * 0.72, panel * 1.3, lamp), mix(background, panel, 0.5 + lamp * 0.5), daylight);
    if (glowing) face = mix(background * 0.55, face, daylight);
    face = shaded(face, 0.7 * (1.0 - soft(outside + 0.3 * unit(), 1.5 * unit())));
    colour = mix(colour, face, inside(outside));
    return mix(colour, steel(), 0.45 * inside(abs(outside) - max(0.14 * unit(), 0.4)));
}

vec3 with_bins(vec3 colour, vec2 place) {
    float last_row = top_peg + 19.0 * board_zoom.y * (last_bin - 1.0);
    float divider = clamp(floor((place.x + half_bins()) / pitch() + 0.5), 0.0, last_bin + 1.0);
    vec2 off = vec2(place.x + half_bins() - divider * pitch(), min(place.y - last_row, 0.0));
    float outside = length(off) - clamp(0.7 * board_zoom.x, 0.4, 0.3 * unit() + 0.4);
    return mix(colour, steel(), mix(0.26, 0.6, daylight) * inside(outside));
}

vec2 from_peg(vec2 place) {
    float row_pitch = 19.0 * board_zoom.y, upper = floor((place.y - top_peg) / row_pitch);
    vec2 nearest = vec2(1e5);
    for (int lower = 0; lower < 2; lower++) {
        float row = clamp(upper + float(lower), 0.0, last_bin - 1.0);
        float column = clamp(floor(place.x / pitch() + 0.5 * row + 0.5), 0.0, row);
        vec2 off = place - vec2((column - 0.5 * row) * pitch(), top_peg + row * row_pitch);
        if (dot(off, off) < dot(nearest, nearest)) nearest = off;
    }
    return nearest;
}

vec3 with_pegs(vec3 colour, vec2 place) {
    float radius = peg_radius * board_zoom.x * (glowing ? 1.08 : 1.0);
    vec2 off = from_peg(place);
    colour = shaded(colour, soft(length(off - vec2(0.35, 0.55) * radius) - radius, 0.6 * radius));
    // A flat head with a bevel, so that nobody takes it for a ball.
    vec2 on_peg = off / max(length(off), radius);
    float bevel = smoothstep(0.55, 0.8, length(on_peg)), lamp = dot(on_peg, vec2(-0.58, -0.81));
    vec3 metal = mix(mix(panel, mix(second, text, 0.45), glowing ? 0.12 : 0.46), steel(), daylight);
    vec3 peg = metal * (1.0 + lamp * mix(0.14, 0.5, bevel)) + 0.4 * bevel * pow(max(lamp, 0.0), 5.0);
    return mix(colour, peg, inside(length(off) - radius));
}

// A funnel that is full of balls, or of light.
vec3 with_hopper(vec3 colour, vec2 place) {
    float radius = 4.2 * board_zoom.x, up = spout - place.y;
    float slope = clamp(0.19 * picture_size.x / (spout - ceiling), 0.2, 1.7), flare = max(up - 2.0 * radius, 0.0);
    float bend = flare * flare / (flare + 2.0 * radius);
    float lean = slope * (1.0 - pow(2.0 * radius / (flare + 2.0 * radius), 2.0));
    float outside = (abs(place.x) - 1.6 * radius - slope * bend) * inversesqrt(1.0 + lean * lean);
    float above = clamp(up + 0.5, 0.0, 1.0);
    colour = shaded(colour, 0.8 * soft(max(outside - 0.5 * unit(), -up), 1.5 * unit()));

    vec2 spacing = vec2(2.0, 3.464) * radius, from_spout = vec2(place.x, -up);
    vec2 even = mod(from_spout + 0.5 * spacing, spacing) - 0.5 * spacing;
    vec2 odd = mod(from_spout, spacing) - 0.5 * spacing;
    vec2 off = dot(even, even) < dot(odd, odd) ? even : odd;
    vec3 ball = vivid(accent);
    vec3 store = lit(ball, sphere_light(off / max(length(off), radius)));
    store = mix(ball * ball * 0.2, store, inside(length(off) - 0.97 * radius));
    if (glowing) store = lit(ball, vec2(1.0 - 0.3 * up / spout, exp(-2.5 * length(from_spout) / spout)));
    if (!glowing) store = shaded(store, 1.0 - soft(outside + 0.3 * radius, 1.5 * radius));
    colour = mix(colour, store, inside(outside) * above);

    float rim = max(0.32 * radius, 0.6);
    float lip = length(vec2(max(abs(place.x) - 1.7 * radius, 0.0), up - 0.2 * radius)) - 1.5 * rim;
    float frame = min(max(abs(outside) - rim, -up), lip);
    return mix(colour, steel() * (0.9 - 0.12 * clamp(place.x / radius, -1.0, 1.0)), inside(frame));
}

vec3 with_shelf(vec3 colour, vec2 place) {
    float down = place.y - base;
    vec3 shelf = mix(background * 0.6, panel, daylight);  // plain, so that the counts can be read through a dither
    shelf = mix(shelf, steel(), 0.45 * inside(down - max(0.2 * unit(), 0.8)));
    return mix(colour, shelf, inside(-down));
}

vec3 with_panel(vec3 colour, vec2 pixel) {
    float rounding = 0.04 * figures.w;
    float outside = outside_box(pixel - figures.xy - 0.5 * figures.zw, 0.5 * figures.zw - rounding) - rounding;
    return mix(colour, panel, inside(outside) * float(figures.w > 0.0));
}

void main() {
    vec2 place = gl_FragCoord.xy - vec2(board_origin.x, 0.0);
    vec3 colour = with_case(scenery(place), place);
    colour = with_pegs(with_bins(colour, place), place);
    if (place.y > ceiling && place.y < spout + 6.0 * board_zoom.x + 2.0 * unit()) colour = with_hopper(colour, place);
    colour = with_panel(with_shelf(colour, place), gl_FragCoord.xy);
    word = to_word(colour + grain(gl_FragCoord.xy));
}
