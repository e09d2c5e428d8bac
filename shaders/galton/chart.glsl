// The bars in their bins, and over them the normal curve with a dot at each of the binomial's values.
// In a LAB the bars of a kept run are outlined too. `HistogramChart.changed_since` knows how far each part reaches.
#include "layout.glsl"
#include "../theme.glsl"

layout(rgba32f, binding = 1) uniform restrict readonly image2D heights;  // for each bin: its bar, dot and outline
uniform bool curves;
uniform float half_line;
uniform vec3 bell;  // its middle, sd and height

// `fill` is the bars' colour at this height.
vec3 with_chart(vec3 colour, vec2 place, vec3 fill) {
    float bins = (place.x - board_origin.x) / pitch() + last_bin * 0.5;
    float bin = clamp(floor(bins + 0.5), 0.0, last_bin);
    vec3 height = imageLoad(heights, ivec2(bin, 0)).xyz;
    float across = (bins - bin) * pitch(), up = base - place.y;

    float half_width = 0.41 * pitch(), corner = min(min(0.14 * pitch(), 0.03 * (base - bins_top)), height.x);
    vec2 out_by = vec2(abs(across) - half_width, up - height.x) + corner;
    float outside = length(max(out_by, 0.0)) + min(max(out_by.x, out_by.y), 0.0) - corner;
    float side = across / half_width + 0.35;
    float sheen = max(1.0 - abs(side + 0.25) * 4.0, 0.0);
    vec3 bar = fill * (1.0 - 0.15 * side * side) + 0.09 * sheen * sheen;
    colour = mix(colour, bar, inside(outside) * clamp(up + 0.5, 0.0, 1.0) * min(height.x, 1.0));

#if LAB
    float off_kept = max(abs(across) - 0.3 * pitch(), up - height.z);
    float shown = clamp(up + 0.5, 0.0, 1.0) * min(height.z, 1.0);
    colour = mix(colour, background, 0.7 * inside(abs(off_kept) - 1.5 * half_line) * shown);
    colour = mix(colour, second, max(0.2 * inside(off_kept), inside(abs(off_kept) - 0.8 * half_line)) * shown);
#endif

    if (curves) {
        float sds = (place.x - bell.x) / bell.y, curve = bell.z * exp(-0.5 * sds * sds), slope = curve * sds / bell.y;
        float line = abs(up - curve) * inversesqrt(1.0 + slope * slope) - half_line;
        line = max(line, max(abs(across) - 0.5 * pitch(), up - bell.z - half_line));
        float spot = length(vec2(across, up - height.y)) - min(2.3 * half_line, 0.3 * pitch());
        float mark = min(line, spot);
        colour = mix(colour, background, 0.7 * inside(mark - 0.7 * half_line));
        colour = mix(colour, text, inside(mark));
    }
    return colour;
}
