// Lines with round ends. A row of `marks` is: start and end; colour and opacity; radius, blur and roundness.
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

void main() {
    vec2 away = offset - half_line * clamp(dot(offset, half_line) / (dot(half_line, half_line) + 1e-6), -1.0, 1.0);
    float radius = shape.x, soft = 0.7 + shape.y;
    float opacity = paint.a * smoothstep(-soft, soft, radius - length(away)) * min(2.0 * radius, 1.0);
    vec3 normal = vec3(away / radius, sqrt(max(1.0 - dot(away, away) / (radius * radius), 0.0)));
    float light = mix(1.0, 0.4 + 0.85 * max(dot(normal, SUN), 0.0), shape.z);
    layer = vec4(min(paint.bgr * light, 1.0), 1.0) * opacity;
}
#endif
