// Lines with round ends. A row of `marks` is: start and end; colour and opacity; radius, blur, roundness, and 1 for a jet.
// JETS is 0 if there is none, since llvmpipe would work one out for every pixel.
#include "sprite.glsl"
#include "sun.glsl"

layout(binding = 0) uniform sampler2D marks;
PASSED vec2 offset;  // in pixels from the middle
flat PASSED vec2 half_line;
flat PASSED vec4 paint, shape;

#ifdef VERTEX
void main() {
    vec4 ends = texelFetch(marks, ivec2(0, gl_InstanceID), 0);
    paint = texelFetch(marks, ivec2(1, gl_InstanceID), 0);
    shape = texelFetch(marks, ivec2(2, gl_InstanceID), 0);
    half_line = 0.5 * (ends.zw - ends.xy);
    vec2 ahead = length(half_line) > 0.001 ? normalize(half_line) : vec2(1.0, 0.0);
    float reach = shape.x + shape.y + 1.0;
    offset = own_corner().x * (half_line + reach * ahead) + own_corner().y * reach * vec2(-ahead.y, ahead.x);
    place_corner(ends.xy + half_line + offset);
}
#else
out vec4 layer;

const vec2 JET[11] = vec2[](vec2(0.95, 0.0), vec2(0.62, 0.09), vec2(0.25, 0.13), vec2(-0.36, 0.66), vec2(-0.5, 0.66),
                            vec2(-0.4, 0.15), vec2(-0.58, 0.13), vec2(-0.8, 0.34), vec2(-0.9, 0.34), vec2(-0.84, 0.08),
                            vec2(-0.84, 0.0));  // the outline of one side

float inside_jet(vec2 place) {
    float nearest = 1.0, side = -1.0;
    for (int corner = 0; corner < 10; corner++) {
        vec2 run = JET[corner + 1] - JET[corner], to = place - JET[corner];
        nearest = min(nearest, length(to - run * clamp(dot(to, run) / dot(run, run), 0.0, 1.0)));
        bool is_under = (to.x < 0.0) != (to.x < run.x) && (to.y * run.x - to.x * run.y) * run.x < 0.0;
        side = is_under ? -side : side;
    }
    return side * nearest;
}

vec4 jet(vec2 place, float pixel) {
    float inside = inside_jet(place);
    vec3 colour = paint.rgb * (place.y < 0.11 ? 1.2 - 2.5 * place.y : 0.9);
    colour = mix(colour, vec3(0.85, 0.24, 0.2), smoothstep(-pixel, pixel, place.y - (place.x < -0.6 ? 0.2 : 0.46)));
    colour = mix(colour, vec3(0.1, 0.2, 0.4), smoothstep(1.2, 0.8, length((place - vec2(0.5, 0.0)) / vec2(0.17, 0.05))));
    colour = mix(vec3(0.03, 0.05, 0.1), colour, smoothstep(-pixel, pixel, inside));
    return vec4(min(colour.bgr, 1.0), 1.0) * smoothstep(-pixel, pixel, inside + 0.04);
}

void main() {
    if (JETS != 0 && shape.w > 0.0) {
        layer = jet(vec2(offset.x, abs(offset.y)) / shape.x, 0.7 / shape.x);
        return;
    }
    vec2 away = offset - half_line * clamp(dot(offset, half_line) / (dot(half_line, half_line) + 1e-6), -1.0, 1.0);
    float radius = shape.x, soft = 0.7 + shape.y;
    float opacity = paint.a * smoothstep(-soft, soft, radius - length(away)) * min(2.0 * radius, 1.0);
    vec3 normal = vec3(away / radius, sqrt(max(1.0 - dot(away, away) / (radius * radius), 0.0)));
    float light = mix(1.0, 0.4 + 0.85 * max(dot(normal, SUN), 0.0), shape.z);
    layer = vec4(min(paint.bgr * light, 1.0), 1.0) * opacity;
}
#endif
