// One projector's gains: how much of the picture's level each of its pixels shows, in 256ths. Drawn once for a layout.
//
// Where projectors overlap, each takes a share of the light: the square of how deep the place is inside its own
// outline, over the sum of those squares. Light is the level to the power gamma, so the gain is the share's root.
//
// BLENDED  some other projector is on.
layout(binding = 0) uniform sampler2D mask;

uniform float right;                            // its monitor's edge, which may fall within a texel
uniform vec4 part_x, part_y, part_1;            // how many pixels inside each edge of its part: x * _x + y * _y + _1
uniform vec4 frame_x, frame_y, frame_1;         // the same for the picture's edges
uniform vec3 picture_x, picture_y, picture_1;   // the place in the picture, projectively
uniform vec3 wall_x, wall_y, wall_1;            // and on the wall
uniform vec3 ramps[32];                         // eight lines on the wall for each projector, this one first
uniform float inverse_gamma;
uniform float masked;                           // the gain where the mask is black

out uvec4 result;

float depth_squared(int projector, vec3 place) {
    float depth = 1.0;
    for (int ramp = 0; ramp < 8; ramp++) depth *= clamp(dot(ramps[8 * projector + ramp], place), 0.0, 1.0);
    return depth * depth;
}

float gain_at(float x, float y) {
    vec4 inside = min(x * part_x + y * part_y + part_1, x * frame_x + y * frame_y + frame_1);
    float light = min(min(min(inside.x, inside.y), min(inside.z, inside.w)) + 0.5, 1.0);
    if (light <= 0.0 || x > right) return 0.0;
#if BLENDED
    vec3 on_wall = x * wall_x + y * wall_y + wall_1;
    on_wall /= on_wall.z;
    float own = depth_squared(0, on_wall), others = 0.0;
    for (int projector = 1; projector < 4; projector++) others += depth_squared(projector, on_wall);
    if (others > 0.0) light *= own / (own + others);
#endif
    vec3 place = x * picture_x + y * picture_y + picture_1;
    return pow(max(light, 1e-9), inverse_gamma) * mix(masked, 1.0, textureLod(mask, place.xy / place.z, 0.0).r);
}

void main() {
    float first = floor(gl_FragCoord.x) * float(LANES) + 0.5;
    result = uvec4(0);
    for (int lane = 0; lane < LANES; lane++) result[lane] = uint(gain_at(first + float(lane), gl_FragCoord.y) * 256.0 + 0.5);
}
