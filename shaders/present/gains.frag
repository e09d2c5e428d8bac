// One projector's gains: how much of the picture's level each of its pixels shows, in 256ths. Drawn once for a layout.
//
// Where projectors overlap, each takes a share of the light: the square of how deep the place is inside its own
// outline, over the sum of those squares. Light is the level to the power gamma, so the gain is the share's root.
layout(binding = 0) uniform sampler2D mask;

uniform float right;           // its monitor's edge, which may fall within a texel
uniform mat3 to_wall, to_picture;
uniform vec3 edges[8];         // of its part and of the picture, as lines that give a distance in pixels
uniform vec3 ramps[32];        // eight for each projector, this one first: lines on the wall, 0 at an edge and 1 well inside
uniform int projectors;        // that are blended
uniform float inverse_gamma;
uniform float masked;          // the gain where the mask is black

out uvec4 result;

float depth_squared(int projector, vec3 place) {
    float depth = 1.0;
    for (int ramp = 0; ramp < 8; ramp++) depth *= clamp(dot(ramps[8 * projector + ramp], place), 0.0, 1.0);
    return depth * depth;
}

float gain_at(vec3 pixel) {
    float light = 1.0;
    for (int edge = 0; edge < 8; edge++) light = min(light, dot(edges[edge], pixel) + 0.5);
    if (light <= 0.0 || pixel.x > right) return 0.0;

    vec3 on_wall = to_wall * pixel, in_picture = to_picture * pixel;
    on_wall /= on_wall.z;
    float others = 0.0;
    for (int projector = 1; projector < projectors; projector++) others += depth_squared(projector, on_wall);
    if (others > 0.0) {
        float own = depth_squared(0, on_wall);
        light *= own / (own + others);
    }
    return pow(max(light, 1e-9), inverse_gamma) * mix(masked, 1.0, textureLod(mask, in_picture.xy / in_picture.z, 0.0).r);
}

void main() {
    vec3 first = vec3(floor(gl_FragCoord.x) * float(LANES) + 0.5, gl_FragCoord.y, 1.0);
    result = uvec4(0);
    for (int lane = 0; lane < LANES; lane++) result[lane] = uint(gain_at(first + vec3(lane, 0, 0)) * 256.0 + 0.5);
}
