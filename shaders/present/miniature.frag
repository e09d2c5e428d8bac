// A small copy of the finished picture: each pixel is the mean light of TAPS by TAPS samples, with a gamma of 2.
#include "pixels.glsl"

layout(PIXELS, binding = 0) uniform restrict readonly uimage2D picture;
uniform vec2 cell;  // in the picture's pixels
out uint result;

void main() {
    vec2 corner = floor(gl_FragCoord.xy);
    uvec3 light = uvec3(0);
    for (int tap = 0; tap < TAPS * TAPS; tap++) {
        ivec2 place = ivec2((corner + (vec2(tap % TAPS, tap / TAPS) + 0.5) / TAPS) * cell);
        uvec3 levels = uvec3(lane_of(imageLoad(picture, texel_of(place)), place)) >> uvec3(16, 8, 0) & 0xffu;
        light += levels * levels;
    }
    uvec3 mean = uvec3(sqrt(vec3(light)) / TAPS + 0.5);
    result = mean.r << 16 | mean.g << 8 | mean.b;
}
