// Moves each cell's intensity a sixteenth of the way to its mean square height, in units of 2^-24.
//
// The velocity stands in for the height a quarter of a period later, so a steady wave gives a steady figure.
#include "patch.glsl"
#include "fix15.glsl"

layout(rgba32i, binding = 3) uniform restrict iimage2D intensity;
uniform int updates_a_radian;  // fix15, divided by 64

void main() {
    ivec2 texel = own_texel();
    ivec4 heights = imageLoad(now, texel), earlier = imageLoad(before, texel);
    ivec4 height = (heights + earlier + 8192) >> 14, velocity = (heights - earlier + 64) >> 7, later;
    for (int i = 0; i < 4; i++) later[i] = min(fix_mul(abs(velocity[i]), updates_a_radian), 16384);
    ivec4 so_far = imageLoad(intensity, texel);
    imageStore(intensity, texel, so_far + ((((height * height + later * later) >> 1) - so_far) >> 4));
}
